"""Token batches -> rows of candidate terms, divided by the hashes of their keys.

Most phrases occur once in a whole task, so summing them here would gain little. Each occurrence
is a row, and `totals` adds them up. Single words are summed by batch.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexsem.batch import TokenBatch, Vocabulary
from lexsem.contexts.syntax import Context
from lexsem.kernels import kernel
from lexsem.terms.acronyms import definitions
from lexsem.terms.index import hash_texts
from lexsem.terms.occurrences import (
    CLOSING,
    OPENING,
    PLAIN_WORD,
    Kind,
    TypeSpellings,
    find_occurrences,
)
from lexsem.terms.patterns import PatternMatcher
from lexsem.terms.spelling import term_keys, with_plural_kept

ROWS = pa.schema(
    {
        "hash": pa.uint64(),
        "key": pa.binary(),  # Empty for several tokens, whose key follows from their form.
        "form": pa.binary(),
        "kind": pa.int8(),
        "extended": pa.int8(),  # As `find_occurrences` gives it.
        "freq": pa.int32(),
        # The document's number in the batch. A word's row for all documents but the first and the
        # last, which may go on in other batches, has -1, and counts them in `documents`.
        "document": pa.int32(),
        "documents": pa.int32(),
    }
)
FACTS = b"batch"  # The key of a piece's `BatchFacts` in its schema.
_START, _HEAD, _EXTENDED, _FREQ, _DOCUMENT, _DOCUMENTS = range(6)

Pieces = Iterator[tuple[int, bytes]]


class BatchFacts(NamedTuple):
    tokens: int = 0
    documents: int = 1
    first_document: str = ""
    last_document: str = ""
    continues: bool = False  # Whether the first document began in another batch.


class CandidateFinder:
    def __init__(self, patterns: Sequence[Context], partitions: int = 1) -> None:
        self._matcher, self._partitions = PatternMatcher(patterns), partitions
        self._types = TypeSpellings(Vocabulary())

    def pieces(self, batches: Iterable[TokenBatch]) -> Pieces:
        """Each batch gives every partition a piece, so that each learns the size of the corpus."""
        freq = np.zeros(0, np.int64)
        for batch in batches:
            if batch.vocabulary is not self._types.vocabulary:
                yield from self._words(freq)
                self._types, freq = TypeSpellings(batch.vocabulary), freq[:0]
            self._types.update()
            freq, earlier = np.bincount(batch.types, minlength=len(batch.vocabulary)), freq
            freq[: len(earlier)] += earlier
            if len(batch.types):
                yield from self._candidates(batch)
        yield from self._words(freq)

    def _words(self, type_freq: np.ndarray) -> Pieces:
        freq = np.bincount(self._types.singular_ids[: len(type_freq)], type_freq)
        if len(seen := np.flatnonzero(freq)):
            words = self._types.keys.values().take(seen)
            hashes = hash_texts(words)[:, 0]
            rows = _table(hash=hashes, key=words, kind=Kind.WORD, freq=freq[seen])
            yield from self._divided(rows.take(self._order(hashes)), BatchFacts())

    def _candidates(self, batch: TokenBatch) -> Pieces:
        types, tokens = self._types, np.ascontiguousarray(batch.types, np.int32)
        roles, lengths = types.token_roles(batch), self._matcher.lengths(batch)
        found = find_occurrences(lengths, roles, int(np.bitwise_count(lengths).sum()))
        last = len(tokens) - 1
        documents = np.unique(batch.documents[(batch.documents > 0) & (batch.documents <= last)])
        summed = _sum_words(found, tokens, types.key_ids, types.has_parts, documents)
        hashes = types.hash_spans(tokens, roles, summed)
        order = self._order(hashes)
        summed = summed.take(order, axis=0)
        heads = tokens.take(summed[:, _HEAD])
        key_ids = pa.array(types.key_ids.take(heads), mask=summed[:, _START] != summed[:, _HEAD])
        rows = _table(
            hash=hashes.take(order),
            key=types.keys.values().take(key_ids).fill_null(b""),
            form=types.spell(tokens, roles, summed),
            kind=types.kinds.take(heads),
            extended=summed[:, _EXTENDED],
            freq=summed[:, _FREQ],
            document=summed[:, _DOCUMENT],
            documents=summed[:, _DOCUMENTS],
        )
        first, final = batch.documents_at(np.r_[0, last]).to_pylist()
        facts = BatchFacts(len(tokens), len(documents) + 1, first, final, 0 not in batch.documents)
        yield from self._divided(rows, facts, self._definitions(tokens, roles, found))

    def _definitions(
        self, tokens: np.ndarray, roles: np.ndarray, found: np.ndarray
    ) -> pa.RecordBatch:
        types = self._types
        following = np.r_[roles, np.int8(PLAIN_WORD)].take(found[:, _HEAD] + 1)
        inside, before = found[following == CLOSING], found[following == OPENING]
        inside = inside[(inside[:, _START] > 0) & (roles[inside[:, _START] - 1] == OPENING)]
        short_forms, long_forms = (types.spell(tokens, roles, spans) for spans in (inside, before))
        short, long = definitions(
            short_forms, inside[:, _START] - 1, long_forms, before[:, _HEAD] + 1
        )
        is_name = types.kinds[tokens[before[long, _HEAD]]] == Kind.NAME
        terms = with_plural_kept(term_keys(long_forms.take(long)), long_forms.take(long), is_name)
        hashes = types.hash_spans(tokens, roles, inside[short])
        return _table(hash=hashes, form=terms, kind=Kind.DEFINITION, freq=1).take(
            self._order(hashes)
        )

    def _homes(self, hashes: np.ndarray) -> np.ndarray:
        return ((hashes >> np.uint64(32)) * np.uint64(self._partitions) >> np.uint64(32)).astype(
            np.uint16
        )

    def _order(self, hashes: np.ndarray) -> np.ndarray:
        return np.argsort(self._homes(hashes), kind="stable")

    def _divided(self, rows: pa.RecordBatch, facts: BatchFacts, *more: pa.RecordBatch) -> Pieces:
        """The rows are in the order of their partitions."""
        tables, edges = (rows, *more), np.arange(self._partitions + 1)
        bounds = [
            self._homes(each["hash"].to_numpy()).searchsorted(edges).tolist() for each in tables
        ]
        schema = ROWS.with_metadata({FACTS: json.dumps(facts)})
        for partition in range(self._partitions):
            parts = [
                each[at[partition] : at[partition + 1]]
                for each, at in zip(tables, bounds, strict=True)
            ]
            sink = pa.BufferOutputStream()
            options = pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
            with pa.ipc.new_stream(sink, schema, options=options) as writer:
                writer.write_batch(pa.concat_batches(parts))
            yield partition, sink.getvalue().to_pybytes()


def _table(**columns: pa.Array | np.ndarray | int) -> pa.RecordBatch:
    """ROWS, with empty texts and zeros in the columns that are not given."""
    size, arrays = np.size(columns["hash"]), []
    for field in ROWS:
        values = columns.get(field.name, b"" if field.type == pa.binary() else 0)
        if isinstance(values, int | bytes):
            values = pa.repeat(values, size)
        arrays.append(
            (values if isinstance(values, pa.Array) else pa.array(values)).cast(field.type)
        )
    return pa.record_batch(arrays, schema=ROWS)


@kernel
def _sum_words(
    found: np.ndarray,
    types: np.ndarray,
    key_ids: np.ndarray,
    has_parts: np.ndarray,
    documents: np.ndarray,
) -> np.ndarray:
    """Rows from _START to _DOCUMENTS: one for each phrase, and one for all like uses of a word."""
    rows, count, document = np.empty((len(found), _DOCUMENTS + 1), np.int32), 0, 0
    row_of = np.full((len(key_ids), 4), -1, np.int32)  # By type and by how it is extended.
    latest = np.full(2 * len(key_ids), -1, np.int32)  # Each key's last document.
    for occurrence in range(len(found)):
        start, head, extended = found[occurrence, 0], found[occurrence, 1], found[occurrence, 2]
        while document < len(documents) and documents[document] <= head:
            document += 1
        kind, is_inner = types[head], 0 < document < len(documents)
        is_word = start == head and not has_parts[kind]
        row, own = (
            row_of[kind, extended] if is_word else -1,
            -1 if is_word and is_inner else document,
        )
        if row < 0 or rows[row, _DOCUMENT] != own:
            row, count = count, count + 1
            rows[row, _START], rows[row, _HEAD], rows[row, _EXTENDED] = start, head, extended
            rows[row, _FREQ], rows[row, _DOCUMENT], rows[row, _DOCUMENTS] = 0, own, 0
        rows[row, _FREQ] += 1
        if is_word:
            row_of[kind, extended] = row
            rows[row, _DOCUMENTS] += is_inner and latest[key_ids[kind]] != document
            latest[key_ids[kind]] = document
    return rows[:count]
