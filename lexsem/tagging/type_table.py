"""Tagged words -> the types of a Vocabulary, in bounded memory."""

import numpy as np
import pyarrow as pa

from lexsem.batch import MAX_TYPE_BYTES, MAX_TYPES, Vocabulary
from lexsem.interning import Interner
from lexsem.kernels import kernel, with_room
from lexsem.tagging.lemmas import lemmatize

MAX_WORDS = 250_000  # The tagger keeps a kilobyte for each.


class TypeTable:
    """Numbers words, and gives each pair of word and tag a type with its lemma."""

    def __init__(self, tags: list[str]) -> None:
        self._tags = pa.array(tags, pa.large_string())
        self._start_words()
        self._start_vocabulary()

    def _start_words(self) -> None:
        self.words = Interner()
        self.words.intern_strings(pa.array([""]))  # the edge of a sentence
        # Each word's types form a chain, in which 0 is the end and type t is t + 1.
        self._heads = np.zeros(MAX_WORDS, np.int32)

    def _start_vocabulary(self) -> None:
        self.vocabulary = Vocabulary()
        self._bytes = 0
        self._heads[:] = 0
        self._links = np.zeros((1, 3), np.int32)  # next, tag, word

    def start_batch(self) -> None:
        if len(self.vocabulary) >= MAX_TYPES or self._bytes >= MAX_TYPE_BYTES:
            self._start_vocabulary()

    def make_room(self, tokens: int) -> None:
        """Forget all words, but not the vocabulary, if this many new ones might not fit."""
        if len(self.words) + tokens > MAX_WORDS or self.words.nbytes > MAX_TYPE_BYTES // 2:
            self._start_words()

    def types(self, words: np.ndarray, tags: np.ndarray) -> np.ndarray:
        """The type of each token, given ids from `self.words` and indexes into the tags."""
        known = len(self.vocabulary)
        self._heads = with_room(self._heads, len(self.words))
        self._links = with_room(self._links, known + len(words) + 1)
        types = np.empty(len(words), np.int32)
        count = _find_types(words, tags, self._heads, self._links, known, types)
        if count > known:
            new = self._links[known + 1 : count + 1]
            word = self.words.values().take(new[:, 2]).view(pa.large_string())
            pos = self._tags.take(new[:, 1])
            self.vocabulary.extend(word, pos, lemmatize(word, pos))
            self._bytes += 2 * word.buffers()[2].size
        return types


@kernel
def _find_types(
    words: np.ndarray,
    tags: np.ndarray,
    heads: np.ndarray,
    links: np.ndarray,
    count: int,
    types: np.ndarray,
) -> int:
    for token in range(len(words)):
        word = np.uint32(words[token])
        link, last = np.uint32(heads[word]), np.uint32(0)
        while link and links[link, 1] != tags[token]:
            link, last = np.uint32(links[link, 0]), link
        if not link:
            count += 1
            link = np.uint32(count)
            links[link, 1], links[link, 2] = tags[token], word
            if last:
                links[last, 0] = link
            else:
                heads[word] = link
        types[token] = link - 1
    return count
