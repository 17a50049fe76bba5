"""Where in a segment a noun or term may be: at tokens that have its words, in any spelling.

What passes here is only a candidate. `lexsem.terms` decides what is an occurrence.
"""

import heapq
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexsem.contexts.syntax import Comparison
from lexsem.corpus.index import codec
from lexsem.corpus.index.segment import Segment
from lexsem.corpus.index.strings import hashes_of, parts_of, places_of
from lexsem.explore.locator import PART
from lexsem.kernels import kernel
from lexsem.terms import general, spelling

TOKENS_PER_PART = 3  # A term may have a possessive and a hyphen between two of its words.
_MOST_PARTS = 8  # That are looked for together.


def inflected(singular: str) -> list[str]:
    """A word or phrase, and all that may be its plural."""
    start, space, head = singular.rpartition(" ")
    plurals = [f"{head}s", f"{head}es", *_irregular_plurals().get(head, ())]
    plurals += [f"{head[:-1]}ies"] if head.endswith("y") else []
    return [start + space + form for form in dict.fromkeys([head, *plurals])]


@cache
def _irregular_plurals() -> dict[str, list[str]]:
    plurals: dict[str, list[str]] = {}
    table = pq.ParquetFile(general.DATA / "plurals.parquet").read(use_threads=False).to_pydict()
    for word, singular in zip(table["word"], table["singular"], strict=True):
        plurals.setdefault(singular, []).append(word)
    return plurals


def words_of(names: Sequence[str]) -> list[list[str]]:
    """The words of nouns or collocates as the tables spell them, with each head in the singular."""
    keys = pc.utf8_lower(spelling.noun_keys(spelling.as_text(list(names))))
    parts = (list(filter(None, each)) for each in parts_of(keys).to_pylist())
    return [each or [name] if name else [] for each, name in zip(parts, names, strict=True)]


def is_one_word(texts: pa.Array) -> np.ndarray:
    """Whether each has at most one part, besides the s of a possessive."""
    parts = parts_of(pc.utf8_lower(texts))
    is_word = pc.invert(pc.is_in(parts.flatten(), pa.array(["", "s"])))
    owners = pc.list_parent_indices(parts).filter(is_word).to_numpy()
    return np.bincount(owners, minlength=len(texts)) <= 1


@lru_cache(1024)
def part_tests(name: str) -> tuple[Comparison, ...]:
    """For each of its words, a test that some token of each occurrence passes."""
    return tuple(Comparison(PART, values=frozenset(inflected(w))) for w in words_of([name])[0])


def any_part_of(name: str) -> Comparison:
    return Comparison(PART, values=frozenset().union(*(test.values for test in part_tests(name))))


class Meetings:
    """For many groups of words at once, the sentences in which all of a group's words meet."""

    def __init__(self, groups: list[list[str]], reaches: np.ndarray) -> None:
        """A group's words are at most its reach apart."""
        lists = pa.array([group[:_MOST_PARTS] for group in groups], pa.list_(pa.string()))
        words = lists.flatten().dictionary_encode()
        self._groups = lists.offsets.to_numpy(), words.indices.to_numpy(), reaches
        forms = pa.array(map(inflected, words.dictionary.to_pylist()), pa.list_(pa.string()))
        self._hashes = hashes_of(forms.flatten(), or_parts=True)
        self._firsts = 2 * forms.offsets.to_numpy()  # Of each word's hashes.
        self._segment: Segment | None = None

    def first(
        self, segment: Segment, groups: np.ndarray, starts: np.ndarray, counts: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """For some groups, up to `counts` sentences from `starts` on: a mask, and their ends."""
        if segment is not self._segment:
            places, offsets = places_of(segment.keys, self._hashes)
            types, offsets = segment.keys[places].astype(np.int32), offsets[self._firsts]
            sums = np.r_[0, np.cumsum(segment.counts[types])]
            self._segment, self._words = segment, (offsets, types, np.diff(sums[offsets]))
        text = segment.tokens, segment.sentences, *segment.postings
        return _first_meetings(*text, self._words, self._groups, groups, starts, counts)


@kernel
def _first_meetings(
    tokens: codec.Tokens,
    sentences: np.ndarray,
    postings: np.ndarray,
    posting_offsets: np.ndarray,
    words: tuple[np.ndarray, np.ndarray, np.ndarray],
    groups: tuple[np.ndarray, np.ndarray, np.ndarray],
    chosen: np.ndarray,
    starts: np.ndarray,
    counts: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Walk through the tokens of each group's rarest word, and look for the others near them."""
    (word_offsets, types, freq), (group_offsets, members, reaches) = words, groups
    found, stops = np.zeros(len(sentences) - 1, np.bool_), np.full(len(chosen), sentences[-1])
    marks = np.zeros(len(posting_offsets), np.uint8)  # A bit for each word that a type may be.
    for number, group in enumerate(chosen):
        own = members[group_offsets[group] : group_offsets[group + 1]]
        for bit, word in enumerate(own):
            for kind in types[word_offsets[word] : word_offsets[word + 1]]:
                marks[kind] |= 1 << bit
        rarest = own[np.argmin(freq[own])]
        waiting = [(np.int64(0), np.int64(0), np.int64(0))][:0]  # Position, next byte, last byte.
        for kind in types[word_offsets[rarest] : word_offsets[rarest + 1]]:
            gap, at = codec.read_gap(postings, posting_offsets[kind])
            heapq.heappush(waiting, (gap, at, np.int64(posting_offsets[kind + 1])))
        done, left = starts[number], counts[number]
        while waiting and left:
            position, at, end = heapq.heappop(waiting)
            if at < end:
                gap, at = codec.read_gap(postings, at)
                heapq.heappush(waiting, (position + gap, at, end))
            if position < done:
                continue
            first, last = position - reaches[group], position + reaches[group] + 1
            if last - first > 64:  # Or else looking for the sentence costs more than it saves.
                sentence = np.searchsorted(sentences, position, "right") - 1
                first, last = max(first, sentences[sentence]), min(last, sentences[sentence + 1])
            seen = 0
            for token in range(max(first, 0), min(last, sentences[-1])):
                seen |= marks[codec.type_at(tokens, token)]
            if seen == (1 << len(own)) - 1:
                sentence = np.searchsorted(sentences, position, "right") - 1
                found[sentence], done, left = True, sentences[sentence + 1], left - 1
        if waiting:
            stops[number] = done
        for word in own:
            for kind in types[word_offsets[word] : word_offsets[word + 1]]:
                marks[kind] = 0
    return found, stops
