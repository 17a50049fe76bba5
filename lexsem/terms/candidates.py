"""Token batches -> a row for each spelling of each candidate term, with its counts.

Most phrases occur once in a batch and once in a task, so batches are not summed here. Their rows
go straight to the partition of their key, where `totals` adds them up.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.contexts.syntax import Context
from lexsem.interning import Interner
from lexsem.kernels import kernel
from lexsem.terms.acronyms import definitions
from lexsem.terms.occurrences import (
    CLOSING,
    OPENING,
    PLAIN_WORD,
    Kind,
    TypeSpellings,
    find_occurrences,
)
from lexsem.terms.patterns import PatternMatcher
from lexsem.terms.spelling import with_plural_kept

# An occurrence is `extended_left` if a longer candidate adds a word before it, and `alone` if none
# adds a word on either side. The first and last document of a batch may go on in other batches, so
# `documents` leaves them out, and one row of each term that they hold is marked instead.
COUNTS = ("freq", "extended_left", "extended_right", "alone", "documents", "in_first", "in_last")
FREQ, EXTENDED_LEFT, EXTENDED_RIGHT, ALONE, DOCUMENTS, IN_FIRST, IN_LAST = range(len(COUNTS))
ABOUT = b"batch"


@dataclass
class Rows:
    """Some rows, and what the partition that sums them must know of their batch."""

    table: pa.RecordBatch  # key, form, kind, is_one_token and COUNTS
    hashes: np.ndarray  # Of the keys.
    tokens: int = 0
    first_document: str = ""
    last_document: str = ""
    continues: bool = False  # Whether the first document began in another batch.

    def pieces(self, partitions: int) -> Iterator[tuple[int, bytes]]:
        """A piece for every partition, so that each learns the size of the corpus."""
        homes = (self.hashes % np.uint64(partitions)).astype(np.uint16)
        table = self.table.take(np.argsort(homes, kind="stable")) if partitions > 1 else self.table
        about = self.tokens, self.first_document, self.last_document, self.continues
        table = table.replace_schema_metadata({ABOUT: json.dumps(about)})
        options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
        bounds = np.cumsum(np.r_[0, np.bincount(homes, minlength=partitions)]).tolist()
        for partition in range(partitions):
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
                writer.write_batch(table[bounds[partition] : bounds[partition + 1]])
            yield partition, sink.getvalue().to_pybytes()


class CandidateFinder:
    def __init__(self, patterns: Sequence[Context]) -> None:
        self._matcher = PatternMatcher(patterns)
        self._types = TypeSpellings(Vocabulary())

    def rows(self, batches: Iterable[TokenBatch]) -> Iterator[Rows]:
        freq = np.zeros(0, np.int64)
        for batch in batches:
            if batch.vocabulary is not self._types.vocabulary:
                if freq.any():
                    yield self._words(freq)
                self._types, freq = TypeSpellings(batch.vocabulary), freq[:0]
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
        found = find_occurrences(lengths, roles, int(np.bitwise_count(lengths).sum()))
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

        beside = np.r_[roles, PLAIN_WORD]  # For the offsets just outside the batch.
        in_brackets = (beside[starts - 1] == OPENING) & (beside[ends] == CLOSING)
        before_bracket = beside[ends] == OPENING
        short, long = definitions(
            keys,
            forms,
            (starts[in_brackets] - 1, form_ids[in_brackets]),
            (ends[before_bracket], form_ids[before_bracket]),
        )
        is_name = kinds[long] == Kind.NAME
        long_forms = with_plural_kept(keys.take(long), forms.take(long), is_name)
        ones = np.zeros((len(COUNTS), len(short)), np.int32)
        ones[FREQ] = 1
        table = pa.concat_batches(
            [table, _table(keys.take(short), long_forms, Kind.DEFINITION, ones)]
        )
        hashes = terms.hashes(np.r_[term_ids, term_ids[short]])
        first, final = batch.documents_at(np.r_[0, last]).to_pylist()
        return Rows(table, hashes, len(tokens), first, final, 0 not in batch.documents)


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
