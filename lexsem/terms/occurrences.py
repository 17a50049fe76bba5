"""Where candidates occur in a batch, whether longer ones hold them, and how they are spelled."""

from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.interning import Interner
from lexsem.kernels import inlined, kernel, lowest_bit, with_room
from lexsem.terms import spelling
from lexsem.terms.index import hash_texts
from lexsem.terms.spelling import TEXT, among, mask


class Kind(IntEnum):
    """What a row counts. The first four are candidates, by the tag of their last token."""

    NOUN = 0
    PLURAL_NOUN = 1
    NAME = 2
    ADJECTIVE = 3
    WORD = 4  # A word with any tag, for comparing with general English.
    DEFINITION = 5  # The hash is an acronym's, and the form is the term that it stands for.


# The roles of tokens. No candidate starts or ends with a mark, which is any from _HYPHEN on.
PLAIN_WORD, _OF, _PREMODIFIER, _GERUND, _NAME = range(5)
_HYPHEN, _POSSESSIVE, OPENING, CLOSING, _STRAY = range(5, 10)
_PLAIN, _SINGULAR, _ALONE, _FACTOR = range(4)
EXTENDED_LEFT, EXTENDED_RIGHT = 1, 2
_SPACE = ord(" ")
_LONGEST_PREFIX = 4  # In bytes: the hyphen of "beta-Amyloid" joins.


class TypeSpellings:
    """What is worked out once for each type of a vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.roles, self.kinds = np.empty(0, np.int8), np.empty(0, np.int8)
        self.is_title = np.empty(0, bool)
        self.hashes = np.empty((0, 4), np.uint64)  # _PLAIN, _SINGULAR, _ALONE and _FACTOR
        self.text, self.bounds = np.empty(0, np.uint8), np.zeros(1, np.int64)  # The words.
        # Each type's key as a term by itself, and its word in the singular, as ids in `keys`.
        self.keys = Interner()
        self.key_ids, self.singular_ids = np.empty(0, np.int32), np.empty(0, np.int32)
        self.has_parts = np.empty(0, bool)  # As "T-cell" has, which "T cell" may join.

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
        singulars, keys = spelling.singular_heads(plain), spelling.word_names(words, tags, lemmas)
        self.key_ids = np.r_[self.key_ids, self.keys.intern_strings(keys)]
        self.singular_ids = np.r_[self.singular_ids, self.keys.intern_strings(singulars)]
        self.has_parts = np.r_[self.has_parts, spelling.has_space(keys)]
        known, self.hashes = len(self.bounds) - 1, with_room(self.hashes, len(self.roles))
        hashes = self.hashes[known : len(self.roles)]
        hashes[:, [_PLAIN, _FACTOR]] = hash_texts(plain)
        hashes[:, _SINGULAR], hashes[:, _ALONE] = (hash_texts(t)[:, 0] for t in (singulars, keys))
        data, offsets = spelling.buffers(words)
        self.bounds = np.r_[self.bounds, offsets[1:] + len(self.text)]
        self.text = np.r_[self.text, data]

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
        letters = self.bounds[before + 1] - self.bounds[before]
        roles[hyphens[self.is_title[after] & ~is_named & (letters > _LONGEST_PREFIX)]] = _STRAY
        return roles

    def hash_spans(self, types: np.ndarray, roles: np.ndarray, spans: np.ndarray) -> np.ndarray:
        """The hash of each span's key, without spelling the key out."""
        return _hash_spans(types, spans, roles, self.hashes)

    def spell(self, types: np.ndarray, roles: np.ndarray, spans: np.ndarray) -> pa.Array:
        room, offsets = 16 * len(spans), np.empty(0)
        while not len(offsets):
            room *= 2
            offsets, data = _spell(types, spans, roles, self.bounds, self.text, room)
        return pa.Array.from_buffers(TEXT, len(spans), [None, *map(pa.py_buffer, (offsets, data))])


@inlined
def _is_candidate(lengths: np.ndarray, start: int, head: int) -> bool:
    return head < len(lengths) and bool(np.int64(lengths[head]) >> head - start & 1)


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
    """Rows of first token, last token, and the sides on which a longer candidate adds a word."""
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
                sides = left * EXTENDED_LEFT + right * EXTENDED_RIGHT
                found[count, 0], found[count, 1], found[count, 2] = start, head, sides
                count += 1
    return found[:count]


@kernel
def _hash_spans(
    types: np.ndarray, spans: np.ndarray, roles: np.ndarray, hashes: np.ndarray
) -> np.ndarray:
    values = np.empty(len(spans), np.uint64)
    for span in range(len(spans)):
        start, head = spans[span, 0], spans[span, 1]
        value, is_head = hashes[types[head], _ALONE if start == head else _SINGULAR], False
        for at in range(head - 1, start - 1, -1):
            if not _HYPHEN <= roles[at + 1] <= _POSSESSIVE:
                is_head = roles[at + 1] == _OF
            kind = types[at]
            value = value * hashes[kind, _FACTOR] + hashes[kind, _SINGULAR if is_head else _PLAIN]
        values[span] = value
    return values


@kernel
def _spell(
    types: np.ndarray,
    spans: np.ndarray,
    roles: np.ndarray,
    bounds: np.ndarray,
    text: np.ndarray,
    room: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Each span's form, as an Arrow array's offsets and bytes. No offsets if out of room."""
    offsets, data = np.zeros(len(spans) + 1, np.int64), np.empty(room, np.uint8)
    used = 0
    for span in range(len(spans)):
        for at in range(spans[span, 0], spans[span, 1] + 1):
            first, end = bounds[types[at]], bounds[types[at] + 1]
            if used + end - first >= room:
                return offsets[:0], data
            is_joined = _HYPHEN <= roles[at] <= _POSSESSIVE or roles[at - 1] == _HYPHEN
            data[used] = _SPACE
            used += at > spans[span, 0] and not is_joined
            for byte in range(np.uint64(end - first)):
                data[np.uint64(used) + byte] = text[np.uint64(first) + byte]
            used += end - first
        offsets[span + 1] = used
    return offsets, data
