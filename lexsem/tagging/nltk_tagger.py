"""NLTK's sentence splitter, tokenizer and tagger, for matching earlier work."""

import re
from collections.abc import Iterator
from itertools import pairwise

import nltk
import numpy as np
import pyarrow as pa

from lexsem.batch import MAX_SENTENCE_TOKENS
from lexsem.errors import LexsemError
from lexsem.tagging.sentences import BLOCK_TOKENS, Block
from lexsem.tagging.tagger import Tagger

_PENN = {"(": "-LRB-", ")": "-RRB-"}
_QUOTES = ("``", "''")
_QUOTE = re.compile(rb"``|''|\"")
_Token = tuple[int, int, str]  # start, end, and NLTK's spelling


class NltkTagger(Tagger):
    def __init__(self) -> None:
        try:
            self._splitter = nltk.PunktTokenizer()
            self._tagger = nltk.PerceptronTagger()
        except LookupError as error:
            raise LexsemError(
                "NLTK's models are missing. Run `python -m nltk.downloader punkt_tab "
                "averaged_perceptron_tagger_eng`, or point NLTK_DATA at a folder that has them."
            ) from error
        self._tokenizer = nltk.NLTKWordTokenizer()
        self._tag_ids = {tag: k for k, tag in enumerate(sorted(self._tagger.classes))}
        super().__init__(f"nltk-{nltk.__version__}", [_PENN.get(t, t) for t in self._tag_ids])

    def _split(self, text: np.ndarray, paragraphs: np.ndarray) -> Iterator[Block]:
        held: list[tuple[int, list[_Token]]] = []
        size = 0
        for paragraph, (start, end) in enumerate(pairwise(paragraphs)):
            for sentence in self._sentences(text[start:end].tobytes(), int(start)):
                held.append((paragraph, sentence))
                size += len(sentence)
                if size >= BLOCK_TOKENS:
                    yield _block(held)
                    held, size = [], 0
        if held:
            yield _block(held)

    def _sentences(self, paragraph: bytes, offset: int) -> Iterator[list[_Token]]:
        at = 0
        for sentence in self._splitter.tokenize(" ".join(paragraph.decode().split())):
            tokens = []
            for form in self._tokenizer.tokenize(sentence):
                # NLTK rewrites double quotes, and nothing else.
                quote = _QUOTE.search(paragraph, at) if form in _QUOTES else None
                start = quote.start() if quote else paragraph.index(form.encode(), at)
                at = quote.end() if quote else start + len(form.encode())
                tokens.append((offset + start, offset + at, form))
            for first in range(0, len(tokens), MAX_SENTENCE_TOKENS):
                yield tokens[first : first + MAX_SENTENCE_TOKENS]

    def _tag(self, words: np.ndarray, block: Block, seen: int) -> np.ndarray:
        given = self._table.words.values().take(words).view(pa.large_string()).to_pylist()
        tags = []
        for start, end in pairwise(block.sentences):
            sentence = block.forms[start:end] if block.forms else _rewrite_quotes(given[start:end])
            tags += [self._tag_ids[tag] for _, tag in self._tagger.tag(sentence)]
        return np.array(tags, np.uint8)


def _block(sentences: list[tuple[int, list[_Token]]]) -> Block:
    starts, ends, forms = zip(*(token for _, tokens in sentences for token in tokens), strict=True)
    offsets = np.cumsum([0, *(len(tokens) for _, tokens in sentences)])
    paragraphs = np.array([paragraph for paragraph, _ in sentences])
    return Block(np.array(starts), np.array(ends), offsets, paragraphs, list(forms))


def _rewrite_quotes(words: list[str]) -> list[str]:
    """The tagger knows double quotes only as `` and '', which are taken to alternate."""
    result, is_open = [], False
    for k, word in enumerate(words):
        if word == '"':
            is_open = not is_open and k < len(words) - 1
            word = _QUOTES[not is_open]
        result.append(word or "_")
    return result
