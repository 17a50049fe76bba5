"""Files of a stored corpus -> segments of the index, and their rows of the table of documents."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.batch import TokenBatch
from lexsem.corpus.documents import document_starts, documents_of, join_documents
from lexsem.corpus.index import codec
from lexsem.corpus.index.arrays import as_record, record_writer
from lexsem.corpus.index.segment import FORMAT_VERSION, Segment
from lexsem.corpus.index.strings import distinct, keys_of, part_keys_of
from lexsem.corpus.stored import PartReader
from lexsem.interning import Interner

# A query pays a millisecond or two for each segment, and building one takes 15 bytes a token.
SEGMENT_TOKENS = 1 << 25
# A segment ends early at this many times the size of an ordinary vocabulary.
_VOCABULARIES = 4


def group_parts(tokens: Sequence[int], size: int) -> list[int]:
    """Files of these sizes -> the first file of each group. Groups are even, and near `size`."""
    total, ends = sum(tokens), np.cumsum(tokens)
    groups = (ends - np.array(tokens) / 2) * math.ceil(total / size) // max(total, 1)
    return np.flatnonzero(np.diff(groups, prepend=-1)).tolist()


def build_segments(parts: Sequence[str], before: str | None) -> Iterator[pa.RecordBatch]:
    """`before` is the file that precedes the parts, if any. Nearly always there is one segment."""
    last = document_starts(PartReader().read(before, True)[0])[1][-1] if before else None
    reader = PartReader(_VOCABULARIES)
    batches = (reader.read(uri, True)[0] for uri in parts)
    for _, group in groupby(batches, lambda batch: batch.vocabulary):
        record, last = _segment(list(group), last)
        yield record


def write_segment(uri: str, record: pa.RecordBatch) -> None:
    with record_writer(uri, record.schema, FORMAT_VERSION) as writer:
        writer.write_batch(record)


def _segment(batches: list[TokenBatch], last: str | None) -> tuple[pa.RecordBatch, str | None]:
    offsets = np.cumsum([0, *(len(batch.types) for batch in batches)])
    sentences = [batch.sentences[:-1] + at for batch, at in zip(batches, offsets, strict=False)]
    documents, continues = _documents(batches, last)
    vocabulary = batches[0].vocabulary.since()
    counts = sum(np.bincount(batch.types, minlength=len(vocabulary)) for batch in batches)
    order = np.argsort(-counts, kind="stable")
    ranks, types = np.argsort(order).astype(np.int32), np.empty(offsets[-1], np.int32)
    for start, end in zip(offsets, offsets[1:], strict=False):
        types[start:end] = ranks.take(batches.pop(0).types)
    counts, vocabulary = np.take(counts, order).astype(np.int32), vocabulary.take(order)
    codes, rare, blocks = codec.pack_tokens(types, int(counts[codec.COMMON :].sum()))
    postings, posting_offsets = codec.pack_postings(types, len(counts))
    spellings, tags = Interner(), vocabulary["pos"].cast(pa.string()).dictionary_encode()
    words, lemmas = (spellings.intern_strings(vocabulary[name]) for name in ("word", "lemma"))
    strings, tokens = spellings.values().cast(pa.string()), documents["tokens"]
    arrays = {
        **{"codes": codes, "rare": rare, "blocks": blocks, "counts": counts},
        **{"postings": postings, "posting_offsets": posting_offsets},
        **{"word": words, "lemma": lemmas, "strings": strings, "keys": _keys(vocabulary)},
        "pos": tags.indices.to_numpy().astype(np.min_scalar_type(len(tags.dictionary))),
        "tags": tags.dictionary,
        "tag_counts": np.bincount(tags.indices, counts).astype(np.int32),
        "sentences": np.concatenate([*sentences, offsets[-1:]]).astype(np.int32),
        "documents": documents.to_struct_array().combine_chunks(),
        "document_starts": (np.cumsum(tokens) - tokens.to_numpy()).astype(np.int32),
        "continues": np.array([continues], np.int8),
    }
    return as_record(arrays), documents["document"][-1].as_py()


def _keys(vocabulary: pa.RecordBatch) -> np.ndarray:
    """They find a type by its word, its lemma, or a part of either."""
    words, lemmas = pc.utf8_lower(vocabulary["word"]), pc.utf8_lower(vocabulary["lemma"])
    inflected = pc.indices_nonzero(pc.not_equal(words, lemmas)).to_numpy().astype(np.int64)
    texts, ids = pa.concat_arrays([words, lemmas.take(inflected)]), np.r_[: len(words), inflected]
    return distinct(np.concatenate([keys_of(texts, ids), part_keys_of(texts, ids)]))


def _documents(batches: list[TokenBatch], last: str | None) -> tuple[pa.Table, bool]:
    """One row for a document that spans batches, and whether the first began before them."""
    tables, is_new = [], []
    for batch in batches:
        tables.append(rows := documents_of(batch))
        is_open = 0 not in batch.documents[:1] and batch.open_document == last
        is_new.append(np.arange(len(rows)) >= is_open)
        last = rows["document"][-1].as_py()
    joined, news = join_documents(tables), np.concatenate(is_new)
    firsts = np.flatnonzero(np.r_[True, news[1:]])
    tokens = np.add.reduceat(joined["tokens"].to_numpy(), firsts)
    return joined.take(firsts).set_column(1, "tokens", pa.array(tokens)), not news[0]


def documents_from(segments: Sequence[str], schema: pa.Schema) -> pa.Table:
    """The documents that start in the first of some segments, each with all of its tokens."""
    segment = Segment(segments[0])
    rows = segment.documents[segment.continues :]
    tokens = rows["tokens"].to_numpy().copy()
    for later in map(Segment, segments[1:] if len(rows) else ()):
        tokens[-1] += later.documents["tokens"][0].as_py() if later.continues else 0
        if not later.continues or len(later.documents) > 1:
            break
    rows = rows.set_column(1, "tokens", pa.array(tokens))
    return join_documents([schema.empty_table(), rows])
