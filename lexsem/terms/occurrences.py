"""Where candidates occur in a batch, whether longer ones hold them, and how they are spelled."""

from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.kernels import inlined, kernel, lowest_bit, with_room
from lexsem.terms import spelling
from lexsem.terms.spelling import TEXT, among, mask


class Kind(IntEnum):
    """What a row counts. The first four are candidates, by the tag of their last token."""

    NOUN = 0
    PLURAL_NOUN = 1
    NAME = 2
    ADJECTIVE = 3
    WORD = 4  # A word with any tag, for comparing with general English.
    DEFINITION = 5  # The key is an acronym, and the form is the term that it stands for.


# The roles of tokens. No candidate starts or ends with a mark, which is any from _HYPHEN on.
PLAIN_WORD, _OF, _PREMODIFIER, _GERUND, _NAME = range(5)
_HYPHEN, _POSSESSIVE, OPENING, CLOSING, _STRAY = range(5, 10)
_WRITTEN, _PLAIN, _SINGULAR, _ALONE = range(4)
_SPACE = ord(" ")
_LONGEST_PREFIX = 4  # In bytes: the hyphen of "beta-Amyloid" joins.


class TypeSpellings:
    """What is worked out once for each type of a vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.roles, self.kinds = np.empty(0, np.int8), np.empty(0, np.int8)
        self.is_title = np.empty(0, bool)
        # The bounds in `text` of a type's four spellings: _WRITTEN, _PLAIN, _SINGULAR and _ALONE.
        self.bounds = np.empty((0, 4, 2), np.int32)
        self.text, self._used = np.empty(0, np.uint8), 0
        self.singulars: list[pa.Array] = []

    def update(self) -> None:
        if len(self.roles) == len(self.vocabulary):
            return
        words, tags, lemmas = self.vocabulary.since(len(self.roles)).columns
        plain = spelling.plain_words(words)
        is_joiner = spelling.is_joiner(plain, words, tags)
        roles = {
            _POSSESSIVE: is_joiner & among(tags, ("POS",)),
            _HYPHEN: is_joiner,
            _OF: among(plain, ("of",)),
            _PREMODIFIER: among(tags, ("DT", "PRP$", "JJ", "CD")),
            _GERUND: among(tags, ("VBG",)),
            _NAME: among(tags, spelling.NAME_TAGS),
            OPENING: among(words, ("(", "[")),
            CLOSING: among(words, (")", "]", ";")),
        }
        kinds = {
            Kind.PLURAL_NOUN: among(tags, ("NNS",)),
            Kind.NAME: among(tags, spelling.NAME_TAGS),
            Kind.ADJECTIVE: mask(pc.starts_with(tags, "JJ")),
        }
        self.roles = np.r_[self.roles, np.select([*roles.values()], [*roles]).astype(np.int8)]
        self.kinds = np.r_[self.kinds, np.select([*kinds.values()], [*kinds]).astype(np.int8)]
        self.is_title = np.r_[
            self.is_title, mask(pc.utf8_is_title(words)) & (mask(pc.utf8_length(words)) > 2)
        ]
        self.singulars.append(spelling.singular_heads(plain))
        spellings = words, plain, self.singulars[-1], spelling.word_names(words, tags, lemmas)
        self.bounds = np.r_[self.bounds, np.stack([*map(self._store, spellings)], axis=1)]

    def _store(self, texts: pa.Array) -> np.ndarray:
        data, offsets = spelling.buffers(texts)
        self.text = with_room(self.text, self._used + len(data))
        self.text[self._used : self._used + len(data)] = data
        offsets = (offsets + self._used).astype(np.int32)
        self._used += len(data)
        return np.stack([offsets[:-1], offsets[1:]], axis=1)

    def token_roles(self, batch: TokenBatch) -> np.ndarray:
        roles = self.roles.take(batch.types)
        # A mark at the edge of a sentence joins nothing, wherever the batch ends.
        firsts, lasts = batch.sentences[:-1], batch.sentences[1:] - 1
        roles[firsts[roles[firsts] >= _HYPHEN]] = _STRAY
        roles[lasts[np.isin(roles[lasts], (_HYPHEN, _POSSESSIVE, OPENING))]] = _STRAY
        roles[lasts[np.isin(roles[lasts], (_OF, _PREMODIFIER))]] = PLAIN_WORD
        # Tokens keep no spaces. "deafness - Short stature" has a dash, and "Sturge-Weber" none.
        hyphens = np.flatnonzero(roles == _HYPHEN)
        before, after = batch.types[hyphens - 1], batch.types[hyphens + 1]
        is_named = (self.roles[before] == _NAME) & (self.roles[after] == _NAME)
        letters = np.diff(self.bounds[before, _WRITTEN]).ravel()
        roles[hyphens[self.is_title[after] & ~is_named & (letters > _LONGEST_PREFIX)]] = _STRAY
        return roles

    def spell(self, types: np.ndarray, spans: np.ndarray, as_keys: bool) -> pa.Array:
        room, offsets = 16 * len(spans), np.empty(0)
        while not len(offsets):
            room *= 2
            offsets, data = _spell(types, spans, self.roles, self.bounds, self.text, as_keys, room)
        return pa.Array.from_buffers(TEXT, len(spans), [None, *map(pa.py_buffer, (offsets, data))])


@inlined
def _is_candidate(lengths: np.ndarray, start: int, head: int) -> bool:
    return head < len(lengths) and np.int64(lengths[head]) >> head - start & 1 > 0


@inlined
def _extends_left(lengths: np.ndarray, roles: np.ndarray, start: int, head: int) -> bool:
    preceding = roles[start - 1] if start else PLAIN_WORD
    # "receiving aspirin" is the end of a clause, unlike "a working trot".
    if preceding == _HYPHEN or (roles[start] == _GERUND and preceding != _PREMODIFIER):
        return True
    is_linked = preceding == _POSSESSIVE or (preceding == _OF and roles[start] == _NAME)
    if is_linked and (preceding == _POSSESSIVE or roles[start - 2] == _NAME):
        return _is_candidate(lengths, start - 2, head)
    return _is_candidate(lengths, start - 1, head) or _is_candidate(lengths, start - 1, start)


@inlined
def _extends_right(lengths: np.ndarray, roles: np.ndarray, start: int, head: int) -> bool:
    following = roles[head + 1] if head + 1 < len(roles) else PLAIN_WORD
    if following == _OF:  # "Department" goes on in "of Energy", but "risk" is whole in "risk of".
        return roles[head] == _NAME and _is_candidate(lengths, head, head + 2)
    if following == _HYPHEN or _is_candidate(lengths, start, head + 2):
        return True
    return _is_candidate(lengths, start, head + 1) or _is_candidate(lengths, head, head + 1)


@kernel
def find_occurrences(lengths: np.ndarray, roles: np.ndarray, most: int) -> np.ndarray:
    """Rows of first token, last token, and 1 if extended to the left plus 2 if to the right."""
    found, count, stray = np.empty((most, 3), np.int32), 0, -1
    for head in range(len(lengths)):
        stray = head if roles[head] == _STRAY else stray
        bits = np.uint64(lengths[head] * (roles[head] < _HYPHEN))
        while bits:
            start = head - lowest_bit(bits)
            bits &= bits - np.uint64(1)
            if roles[start] < _HYPHEN and start > stray:
                left = _extends_left(lengths, roles, start, head)
                right = _extends_right(lengths, roles, start, head)
                found[count, 0], found[count, 1], found[count, 2] = start, head, left + 2 * right
                count += 1
    return found[:count]


@inlined
def _piece(
    types: np.ndarray, roles: np.ndarray, start: int, at: int, head: int, as_keys: bool
) -> tuple[int, bool]:
    """Which spelling of the token at `at` a span takes, and whether a space goes before it."""
    if not as_keys:
        is_joined = at == start or _HYPHEN <= roles[types[at]] <= _POSSESSIVE
        return _WRITTEN, not (is_joined or roles[types[at - 1]] == _HYPHEN)
    if start == head:
        return _ALONE, False
    following = min(at + 1, head)
    following += roles[types[following]] == _HYPHEN
    is_head = at == head or roles[types[following]] == _OF
    return _SINGULAR if is_head else _PLAIN, at > start


@kernel
def _spell(
    types: np.ndarray,
    spans: np.ndarray,
    roles: np.ndarray,
    bounds: np.ndarray,
    text: np.ndarray,
    as_keys: bool,
    room: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Each span's key or form, as an Arrow array's offsets and bytes. No offsets if out of room."""
    offsets, data = np.zeros(len(spans) + 1, np.int64), np.empty(room, np.uint8)
    used = 0
    for span in range(len(spans)):
        start, head = spans[span, 0], spans[span, 1]
        for at in range(start, head + 1):
            which, has_space = _piece(types, roles, start, at, head, as_keys)
            first, end = bounds[types[at], which, 0], bounds[types[at], which, 1]
            if used + end - first >= room:
                return offsets[:0], data
            data[used] = _SPACE
            used += has_space and end > first
            for byte in range(np.uint64(end - first)):
                data[np.uint64(used) + byte] = text[np.uint64(first) + byte]
            used += end - first
        offsets[span + 1] = used
    return offsets, data
