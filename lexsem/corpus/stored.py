"""The stored corpus: Parquet files with one row a token, which any tool can read.

Three columns are for lexsem. `fields` has a document's fields as JSON, at its first token in the
file; the first release did not write it. `type` numbers a file's distinct tokens, and `new_type`
spells each one out where it first occurs. Those two read several times faster than the strings.
"""

from collections.abc import Iterable, Iterator

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lexsem import storage
from lexsem.batch import TokenBatch, Vocabulary, is_full
from lexsem.corpus.documents import document_starts
from lexsem.corpus.parquet import open_parquet
from lexsem.errors import LexsemError
from lexsem.interning import Interner
from lexsem.kernels import kernel

FORMAT_VERSION = 1
_VERSION_KEY = b"lexsem.corpus"
SENTENCE, PARAGRAPH, DOCUMENT = 1, 2, 4  # The bits of the column `starts`.
_TAB = pa.scalar("\t", pa.large_string())


def is_part(uri: str) -> bool:
    with open_parquet(uri) as file:
        version = (file.metadata.metadata or {}).get(_VERSION_KEY)
    if version and int(version) > FORMAT_VERSION:
        raise LexsemError(f"{uri} was written by a later lexsem. Upgrade lexsem to read it.")
    return version is not None


def start_flags(batch: TokenBatch) -> np.ndarray:
    """What starts at each token, and (one more entry) at the token after the batch."""
    starts = np.zeros(len(batch.types) + 1, np.int8)
    starts[batch.sentences[:-1]] = SENTENCE
    starts[batch.paragraphs] |= PARAGRAPH
    starts[batch.documents] |= DOCUMENT
    return starts


def write_part(uri: str, batch: TokenBatch, first_sentence: int) -> None:
    numbers, firsts = _renumber(batch.types, len(batch.vocabulary))
    types = batch.vocabulary.since().take(batch.types[firsts])
    lengths = np.diff(batch.sentences)
    sentences = np.repeat(np.arange(len(lengths)), lengths)
    is_old = np.ones(len(numbers), bool)
    is_old[firsts] = False
    spelled = pc.binary_join_element_wise(*types.columns, _TAB).cast(pa.string())
    columns = {
        "document": batch.documents_at(batch.sentences[:-1]).take(sentences),
        "sentence": sentences + first_sentence,
        "position": (np.arange(1, len(numbers) + 1) - batch.sentences[sentences]).astype(np.int16),
        **{
            name: types[name].cast(pa.string()).dictionary_encode().take(numbers)
            for name in types.schema.names
        },
        "starts": start_flags(batch)[:-1],
        "type": numbers,
        "new_type": spelled.take(pa.array(numbers, mask=is_old)),
        "fields": _fields_column(batch),
    }
    table = pa.table(columns)
    filesystem, path = storage.locate(uri)
    with pq.ParquetWriter(
        path,
        table.schema,
        filesystem,
        compression="zstd",
        use_dictionary=["document", "word", "pos", "lemma", "starts"],
        column_encoding={
            "sentence": "DELTA_BINARY_PACKED",
            "position": "DELTA_BINARY_PACKED",
            "type": "PLAIN",
        },
        write_statistics=["sentence"],
        dictionary_pagesize_limit=1 << 28,
        store_schema=False,  # So that readers see plain strings.
    ) as writer:
        writer.write_table(table, row_group_size=len(table))
        writer.add_key_value_metadata({_VERSION_KEY: str(FORMAT_VERSION)})


def _fields_column(batch: TokenBatch) -> pa.Array:
    starts, _, fields = document_starts(batch)
    rows = np.full(len(batch.types), -1, np.int32)
    rows[starts] = np.arange(len(starts))
    return pa.array(list(map(orjson.dumps, fields)), pa.string()).take(
        pa.array(rows, mask=rows < 0)
    )


@kernel
def _renumber(types: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Number types by first appearance. Also gives the offset of each first appearance."""
    known = np.full(size, -1, np.int32)
    numbers, firsts = np.empty(len(types), np.int32), np.empty(len(types), np.int64)
    count = 0
    for token in range(len(types)):
        if known[types[token]] < 0:
            known[types[token]], firsts[count] = count, token
            count += 1
        numbers[token] = known[types[token]]
    return numbers, firsts[:count]


def join_batches(batches: Iterable[TokenBatch], tokens: int) -> Iterator[TokenBatch]:
    """Batches of about `tokens` tokens or more, and none that is empty."""
    held: TokenBatch | None = None
    for batch in batches:
        if (
            held
            and len(held.types)
            and (len(held.types) >= tokens or held.vocabulary is not batch.vocabulary)
        ):
            yield held
            held = _tail(held)
        held = _joined(held, batch) if held else batch
    if held and len(held.types):
        yield held


def _tail(batch: TokenBatch) -> TokenBatch:
    """The paragraph and document that start after the last token."""
    end = len(batch.types)
    names = [batch.open_document, *batch.document_ids]
    fields = [batch.open_fields, *batch.document_fields]
    documents = batch.documents[batch.documents == end][-1:] - end
    paragraphs = batch.paragraphs[batch.paragraphs == end] - end
    return TokenBatch(
        batch.vocabulary,
        batch.types[:0],
        batch.sentences[:1],
        paragraphs,
        documents,
        names[-1:] * len(documents),
        names[-1],
        document_fields=fields[-1:] * len(documents),
        open_fields=fields[-1],
    )


def _joined(first: TokenBatch, second: TokenBatch) -> TokenBatch:
    shift = len(first.types)
    return TokenBatch(
        second.vocabulary,
        np.r_[first.types, second.types],
        np.r_[first.sentences[:-1], second.sentences + shift],
        np.r_[first.paragraphs, second.paragraphs + shift],
        np.r_[first.documents, second.documents + shift],
        first.document_ids + second.document_ids,
        first.open_document if shift else second.open_document,
        document_fields=first.document_fields + second.document_fields,
        open_fields=first.open_fields if shift else second.open_fields,
    )


class PartReader:
    """Reads stored files into one shared vocabulary, of up to `room` times the usual size."""

    def __init__(self, room: int = 1) -> None:
        self._room = room
        self._spellings, self._vocabulary = Interner(), Vocabulary()

    def read(self, uri: str, with_ids: bool) -> tuple[TokenBatch, bytes]:
        """The file's tokens, and bytes that stand for its content."""
        if is_full(len(self._spellings) // self._room, self._spellings.nbytes // self._room):
            self._spellings, self._vocabulary = Interner(), Vocabulary()
        with open_parquet(uri, ("document",)) as file:
            names = ["starts", "type", "new_type"]
            if with_ids:
                names += [name for name in ("document", "fields") if name in file.schema.names]
            table = file.read(names, use_threads=False)
        spelled = table["new_type"].drop_null().combine_chunks()
        ids = self._spellings.intern_strings(spelled)
        new = self._spellings.values(len(self._vocabulary)).cast(pa.large_string())
        cells = pc.split_pattern(new, "\t")
        self._vocabulary.extend(*(pc.list_element(cells, i) for i in range(3)))
        numbers, starts = table["type"].to_numpy(), table["starts"].to_numpy()
        sentences = np.flatnonzero(starts != 0)
        batch = TokenBatch(self._vocabulary, ids.take(numbers), np.r_[sentences, len(numbers)])
        if with_ids:
            batch.paragraphs = sentences[starts[sentences] & PARAGRAPH > 0]
            batch.documents = sentences[starts[sentences] & DOCUMENT > 0]
            firsts = np.r_[0, batch.documents]
            batch.open_document, *batch.document_ids = table["document"].take(firsts).to_pylist()
            if "fields" in names:
                fields = map(orjson.loads, table["fields"].take(firsts).to_pylist())
                batch.open_fields, *batch.document_fields = fields
        return batch, b"".join([numbers.data, sentences.data, self._spellings.hashes(ids).data])
