"""NLTK's sentence splitter, tokenizer and tagger, for matching earlier work."""

import re
from collections.abc import Iterator

import nltk
import numpy as np
import pyarrow as pa

from lexsem.corpus.batch import MAX_SENTENCE_TOKENS
from lexsem.errors import LexsemError
from lexsem.tagging.sentences import BLOCK_TOKENS, Block
from lexsem.tagging.tagger import Tagger

_PENN = {"(": "-LRB-", ")": "-RRB-"}
_QUOTES = ("``", "''")
_QUOTE = re.compile(rb"``|''|\"")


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
        spans: list[tuple[int, int]] = []
        sentences: list[int] = [0]
        owners: list[int] = []

        def block() -> Block:
            starts, ends = np.array(spans).T.copy()
            return Block(starts, ends, np.array(sentences), np.array(owners))

        for paragraph, (start, end) in enumerate(zip(paragraphs, paragraphs[1:], strict=False)):
            for sentence in self._sentences(text[start:end].tobytes(), int(start)):
                spans += sentence
                sentences.append(len(spans))
                owners.append(paragraph)
                if len(spans) >= BLOCK_TOKENS:
                    yield block()
                    spans, sentences, owners = [], [0], []
        if spans:
            yield block()

    def _sentences(self, paragraph: bytes, offset: int) -> Iterator[list[tuple[int, int]]]:
        at = 0
        for sentence in self._splitter.tokenize(" ".join(paragraph.decode().split())):
            spans = []
            for word in self._tokenizer.tokenize(sentence):
                # NLTK rewrites double quotes, and nothing else.
                quote = _QUOTE.search(paragraph, at) if word in _QUOTES else None
                start = quote.start() if quote else paragraph.index(word.encode(), at)
                at = quote.end() if quote else start + len(word.encode())
                spans.append((offset + start, offset + at))
            for first in range(0, len(spans), MAX_SENTENCE_TOKENS):
                yield spans[first : first + MAX_SENTENCE_TOKENS]

    def _tag(self, words: np.ndarray, sentences: np.ndarray, seen: int) -> np.ndarray:
        tokens = self._table.words.values().take(words).view(pa.large_string()).to_pylist()
        tags = []
        for start, end in zip(sentences, sentences[1:], strict=False):
            sentence = _with_nltk_quotes(tokens[start:end])
            tags += [self._tag_ids[tag] for _, tag in self._tagger.tag(sentence)]
        return np.array(tags, np.uint8)


def _with_nltk_quotes(words: list[str]) -> list[str]:
    """The tagger knows double quotes only as `` and '', which are taken to alternate."""
    result, is_open = [], False
    for k, word in enumerate(words):
        if word == '"':
            is_open = not is_open and k < len(words) - 1
            word = _QUOTES[not is_open]
        result.append(word or "_")
    return result
