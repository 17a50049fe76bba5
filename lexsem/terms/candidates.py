"""Token batches -> a row for each spelling of each candidate term, with its counts.

Most phrases occur once in a batch and once in a task, so batches are not summed here. Their rows
go straight to the partition of their key, where `totals` adds them up.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.contexts.syntax import Context
from lexsem.interning import Interner
from lexsem.kernels import inlined, kernel, lowest_bit, with_room
from lexsem.terms import spelling
from lexsem.terms.acronyms import definitions
from lexsem.terms.patterns import PatternMatcher
from lexsem.terms.spelling import TEXT, among, mask


class Kind(IntEnum):
    """What a row counts. The first four are candidates, by the tag of their last token."""

    NOUN = 0
    PLURAL_NOUN = 1
    NAME = 2
    ADJECTIVE = 3
    WORD = 4  # A word with any tag, for comparing with general English.
    DEFINITION = 5  # The key is an acronym, and the form is the term that it stands for.


# An occurrence is `extended_left` if a longer candidate adds a word before it, and `alone` if none
# adds a word on either side. The first and last document of a batch may go on in other batches, so
# `documents` leaves them out, and one row of each term that they hold is marked instead.
COUNTS = ("freq", "extended_left", "extended_right", "alone", "documents", "in_first", "in_last")
FREQ, EXTENDED_LEFT, EXTENDED_RIGHT, ALONE, DOCUMENTS, IN_FIRST, IN_LAST = range(len(COUNTS))
# The roles of tokens. No candidate starts or ends with a mark, which is any from _HYPHEN on.
_WORD, _OF, _PREMODIFIER, _GERUND, _HYPHEN, _POSSESSIVE, _OPENING, _CLOSING, _STRAY = range(9)
_WRITTEN, _PLAIN, _SINGULAR, _ALONE = range(4)
_SPACE = ord(" ")
_LONGEST_PREFIX = 4  # In bytes: the hyphen of "beta-Amyloid" joins.


@dataclass
class Rows:
    """Some rows, and what the partition that sums them must know of their batch."""

    table: pa.RecordBatch  # key, form, kind, is_one_token and COUNTS
    hashes: np.ndarray  # Of the keys.
    tokens: int = 0
    first_document: str = ""
    last_document: str = ""

    def pieces(self, partitions: int) -> Iterator[tuple[int, bytes]]:
        """A piece for every partition, so that each learns the size of the corpus."""
        homes = (self.hashes % np.uint64(partitions)).astype(np.uint16)
        table = self.table.take(np.argsort(homes, kind="stable")) if partitions > 1 else self.table
        about = {"tokens": str(self.tokens), "first": self.first_document}
        table = table.replace_schema_metadata(about | {"last": self.last_document})
        options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        bounds = np.cumsum(np.r_[0, np.bincount(homes, minlength=partitions)]).tolist()
        for partition in range(partitions):
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
                writer.write_batch(table[bounds[partition] : bounds[partition + 1]])
            yield partition, sink.getvalue().to_pybytes()


class _Types:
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
            _OPENING: among(words, ("(", "[")),
            _CLOSING: among(words, (")", "]", ";")),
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
        roles[lasts[np.isin(roles[lasts], (_HYPHEN, _OPENING))]] = _STRAY
        roles[lasts[roles[lasts] == _PREMODIFIER]] = _WORD
        # Tokens keep no spaces. "deafness - Short stature" has a dash, and "Sturge-Weber" none.
        hyphens = np.flatnonzero(roles == _HYPHEN)
        before, after = batch.types[hyphens - 1], batch.types[hyphens + 1]
        is_named = (self.kinds[before] == Kind.NAME) & (self.kinds[after] == Kind.NAME)
        letters = np.diff(self.bounds[before, _WRITTEN]).ravel()
        roles[hyphens[self.is_title[after] & ~is_named & (letters > _LONGEST_PREFIX)]] = _STRAY
        return roles

    def spell(self, types: np.ndarray, spans: np.ndarray, as_keys: bool) -> pa.Array:
        offsets, data = _spell(types, spans, self.roles, self.bounds, self.text, as_keys)
        return pa.Array.from_buffers(TEXT, len(spans), [None, *map(pa.py_buffer, (offsets, data))])


class CandidateFinder:
    def __init__(self, patterns: Sequence[Context]) -> None:
        self._matcher = PatternMatcher(patterns)
        self._types = _Types(Vocabulary())

    def rows(self, batches: Iterable[TokenBatch]) -> Iterator[Rows]:
        freq = np.zeros(0, np.int64)
        for batch in batches:
            if batch.vocabulary is not self._types.vocabulary:
                if freq.any():
                    yield self._words(freq)
                self._types, freq = _Types(batch.vocabulary), freq[:0]
            self._types.update()
            freq, earlier = np.bincount(batch.types, minlength=len(batch.vocabulary)), freq
            freq[: len(earlier)] += earlier
            if len(batch.types):
                yield self._candidates(batch)
        if freq.any():
            yield self._words(freq)

    def _words(self, freq: np.ndarray) -> Rows:
        seen, words = np.flatnonzero(freq), Interner()
        ids = words.intern_strings(pa.concat_arrays(self._types.singulars).take(seen))
        counts = np.zeros((len(COUNTS), len(words)), np.int32)
        counts[FREQ] = np.bincount(ids, freq[seen])
        table = _table(words.values(), pa.repeat("", len(words)), Kind.WORD, counts)
        return Rows(table, words.hashes(np.arange(len(words))))

    def _candidates(self, batch: TokenBatch) -> Rows:
        types, tokens = self._types, np.ascontiguousarray(batch.types, np.int32)
        roles, lengths = types.token_roles(batch), self._matcher.lengths(batch)
        found = _occurrences(lengths, roles, int(np.bitwise_count(lengths).sum()))
        starts, ends = found[:, 0].astype(np.int64), found[:, 1].astype(np.int64) + 1
        # A spelling is a run of type ids, so its bytes tell it from any other.
        size, spellings, terms = tokens.itemsize, Interner(), Interner()
        form_ids = spellings.intern(tokens.view(np.uint8), size * starts, size * ends)
        examples = np.empty(len(spellings), np.int64)
        examples[form_ids] = np.arange(len(found))
        spans = found.take(examples, axis=0)
        keys, forms = types.spell(tokens, spans, True), types.spell(tokens, spans, False)
        term_ids = terms.intern_strings(keys)
        last = len(tokens) - 1
        documents = np.unique(batch.documents[(batch.documents > 0) & (batch.documents <= last)])
        counts = _count(found, form_ids, term_ids, documents)
        kinds = types.kinds.take(tokens.take(spans[:, 1]))
        table = _table(keys, forms, kinds, counts, spans[:, 0] == spans[:, 1])

        beside = np.r_[roles, _WORD, _WORD]  # So that the tokens around the batch are words.
        in_brackets = (beside[starts - 1] == _OPENING) & (beside[ends] == _CLOSING)
        before_bracket = beside[ends] == _OPENING
        short, long = definitions(
            keys,
            forms,
            (starts[in_brackets] - 1, form_ids[in_brackets]),
            (ends[before_bracket], form_ids[before_bracket]),
        )
        ones = np.zeros((len(COUNTS), len(short)), np.int32)
        ones[FREQ] = 1
        table = pa.concat_batches(
            [table, _table(keys.take(short), keys.take(long), Kind.DEFINITION, ones)]
        )
        hashes = terms.hashes(np.r_[term_ids, term_ids[short]])
        return Rows(table, hashes, len(tokens), *batch.documents_at(np.r_[0, last]).to_pylist())


def _table(
    keys: pa.Array,
    forms: pa.Array,
    kinds: np.ndarray | Kind,
    counts: np.ndarray,
    is_one_token: np.ndarray | bool = False,
) -> pa.RecordBatch:
    columns = {
        "key": keys.cast(pa.binary()),
        "form": forms.cast(pa.binary()),
        "kind": np.full(len(keys), kinds, np.int8),
        "is_one_token": np.full(len(keys), is_one_token),
    }
    return pa.record_batch(columns | dict(zip(COUNTS, counts, strict=True)))


@kernel
def _occurrences(lengths: np.ndarray, roles: np.ndarray, most: int) -> np.ndarray:
    """Rows of first token, last token, and 1 if extended to the left plus 2 if to the right."""
    found, count, stray = np.empty((most, 3), np.int32), 0, -1
    for head in range(len(lengths)):
        bits = np.uint64(lengths[head])
        stray = head if roles[head] == _STRAY else stray
        if not bits or roles[head] >= _HYPHEN:
            continue
        following = roles[head + 1] if head + 1 < len(roles) else _WORD
        step = 2 if following == _POSSESSIVE else 1
        further = np.int64(lengths[head + step]) >> step if head + step < len(roles) else 0
        while bits:
            before = lowest_bit(bits)
            bits &= bits - np.uint64(1)
            start = head - before
            if roles[start] >= _HYPHEN or start < stray:
                continue
            preceding = roles[start - 1] if start else _WORD
            longer = np.int64(lengths[head]) >> before + (2 if preceding == _POSSESSIVE else 1)
            left = preceding == _HYPHEN or longer & 1 > 0 or lengths[start] & 2 > 0
            # "receiving aspirin" is the end of a clause, unlike "a working trot".
            left |= roles[start] == _GERUND and preceding != _PREMODIFIER and start < head
            right = following == _HYPHEN or (further | further >> before) & 1 > 0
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
) -> tuple[np.ndarray, np.ndarray]:
    """Each span's key or form, as the offsets and bytes of an Arrow array."""
    offsets, data, used = np.zeros(len(spans) + 1, np.int64), np.empty(32 * len(spans), np.uint8), 0
    for span in range(len(spans)):
        start, head = spans[span, 0], spans[span, 1]
        for at in range(start, head + 1):
            which, has_space = _piece(types, roles, start, at, head, as_keys)
            first, end = bounds[types[at], which, 0], bounds[types[at], which, 1]
            if used + end - first >= len(data):
                data = np.concatenate((data, np.empty(used + end - first, np.uint8)))
            data[used] = _SPACE
            used += has_space and end > first
            for byte in range(first, end):
                data[used] = text[byte]
                used += 1
        offsets[span + 1] = used
    return offsets, data


@kernel
def _count(
    found: np.ndarray, form_ids: np.ndarray, term_ids: np.ndarray, documents: np.ndarray
) -> np.ndarray:
    """COUNTS by form. A document counts for the form in which a term first occurs there."""
    counts = np.zeros((len(term_ids), 8), np.int32)
    latest, document = np.full(len(term_ids), -1, np.int32), 0
    for occurrence in range(len(found)):
        while document < len(documents) and documents[document] <= found[occurrence, 1]:
            document += 1
        form, extended = form_ids[occurrence], found[occurrence, 2]
        counts[form, FREQ] += 1
        counts[form, EXTENDED_LEFT] += extended & 1
        counts[form, EXTENDED_RIGHT] += extended >> 1
        counts[form, ALONE] += extended == 0
        if latest[term_ids[form]] != document:
            latest[term_ids[form]] = document
            is_last = document == len(documents)
            counts[form, IN_FIRST if document == 0 else IN_LAST if is_last else DOCUMENTS] += 1
    return np.ascontiguousarray(counts.T[: IN_LAST + 1])
