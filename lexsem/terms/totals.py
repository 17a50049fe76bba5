"""The rows of one partition -> each candidate's counts and spellings in the whole corpus."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.terms import spelling
from lexsem.terms.acronyms import SHORT_FORM
from lexsem.terms.candidates import FACTS, BatchFacts
from lexsem.terms.occurrences import EXTENDED_RIGHT, Kind
from lexsem.terms.spelling import mask

MAX_FORMS = 20
# An acronym in 25 documents must be defined once, and one in 2,500 ten times.
_DEFINITION_RARITY = 5
_WORD_COLUMNS = ["word", "freq", "in_phrase"]


@dataclass
class Totals:
    candidates: pa.Table
    words: pa.Table  # A word may have several rows, here and in other partitions.
    tokens: int  # In the whole corpus.
    min_freq: int


def default_min_freq(tokens: int) -> int:
    """1 below 4 million tokens, 7 at 50 million, 44 at 2 billion."""
    return max(1, math.isqrt(tokens // 1_000_000))


def add_up(pieces: Iterable[bytes], min_freq: int | None = None) -> Totals | None:
    """None if the corpus has no tokens."""
    parts, batches = [], []
    for piece in pieces:
        stream = pa.ipc.open_stream(piece, options=pa.ipc.IpcReadOptions(use_threads=False))
        batches.append(BatchFacts(*json.loads(stream.schema.metadata[FACTS])))
        parts.append(stream.read_next_batch().replace_schema_metadata())
    if not (tokens := sum(batch.tokens for batch in batches)):
        return None
    min_freq, rows = min_freq or default_min_freq(tokens), pa.Table.from_batches(parts)
    ids = mask(rows["hash"].combine_chunks().dictionary_encode().indices)
    kinds, freq = rows["kind"].to_numpy(), rows["freq"].to_numpy()
    documents = np.concatenate(list(map(_renumbered, parts, _document_numbers(batches))))
    rows = rows.drop_columns(["hash", "document"]).append_column("id", pa.array(ids))
    is_candidate = kinds < Kind.WORD
    is_kept = is_candidate & (np.bincount(ids, freq * is_candidate) >= min_freq)[ids]
    candidates = _describe(
        rows.filter(is_kept), documents[is_kept], rows.filter(kinds == Kind.DEFINITION)
    )
    words = rows.filter(kinds == Kind.WORD).group_by("key", use_threads=False)
    words = words.aggregate([("freq", "sum")]).filter(pc.field("freq_sum") >= min_freq)
    listed = [spelling.as_text(words["key"]), words["freq_sum"], np.zeros(len(words), np.int64)]
    listed = pa.concat_tables([pa.table(listed, _WORD_COLUMNS), _words_in_phrases(candidates)])
    return Totals(candidates, listed, tokens, min_freq)


def _document_numbers(batches: list[BatchFacts]) -> Iterator[np.ndarray]:
    """For each batch, a number for each of its documents that holds in all batches.

    Two documents may share an id, so only the parts of one that is continued share a number.
    """
    continued = dict.fromkeys(batch.first_document for batch in batches if batch.continues)
    shared = {document: number for number, document in enumerate(continued)}
    used = len(shared)
    for batch in batches:
        numbers = np.arange(used, used := used + batch.documents)
        numbers[-1] = shared.get(batch.last_document, numbers[-1])
        if batch.continues:
            numbers[0] = shared[batch.first_document]
        yield numbers


def _renumbered(rows: pa.RecordBatch, numbers: np.ndarray) -> np.ndarray:
    return np.r_[numbers, -1].take(rows["document"].to_numpy())


def _words_in_phrases(candidates: pa.Table) -> pa.Table:
    """For each word, the frequency of the commonest two-word candidate that holds it."""
    pairs = candidates.filter(pc.count_substring(pc.field("key"), " ") == 1)
    words = spelling.singular(pc.split_pattern(spelling.as_text(pairs["key"]), " ").flatten())
    found = pa.table({"word": words, "freq": np.repeat(pairs["freq"].to_numpy(), 2)})
    found = found.group_by("word", use_threads=False).aggregate([("freq", "max")])
    return pa.table(
        [found["word"], np.zeros(len(found), np.int64), found["freq_max"]], _WORD_COLUMNS
    )


def _describe(rows: pa.Table, documents: np.ndarray, definitions: pa.Table) -> pa.Table:
    ids, forms, _ = _by_frequency(rows)
    shown, places = pc.list_element(forms, 0), np.zeros(ids.max(initial=0) + 1, np.int64)
    places[ids] = np.arange(len(ids))
    places, freq = places[rows["id"].to_numpy()], rows["freq"].to_numpy()
    kinds, sides = rows["kind"].to_numpy(), rows["extended"].to_numpy()

    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(places, values, len(ids)).astype(np.int64)

    pairs = pc.unique((documents * len(ids) + places)[documents >= 0]).to_numpy()
    holders = np.bincount(pairs % max(len(ids), 1), minlength=len(ids))
    holders += total(rows["documents"].to_numpy())
    is_one_token = pc.binary_length(rows["key"]).to_numpy() > 0
    with_key = np.full(len(ids), -1)
    with_key[places[is_one_token]] = np.flatnonzero(is_one_token)
    keys = spelling.as_text(rows["key"].take(pa.array(with_key, mask=with_key < 0)))
    table = pa.table(
        {
            "key": pc.coalesce(keys, spelling.term_keys(shown)),
            "form": shown,
            "forms": pc.list_slice(forms, 0, MAX_FORMS),
            "long_form": _long_forms(definitions, ids, shown, holders),
            "freq": total(freq),
            "documents": holders,
            "alone": total(freq * (sides == 0)),
            "extended_right": total(freq * (sides & EXTENDED_RIGHT > 0)),
            "as_plural": total(freq * (kinds == Kind.PLURAL_NOUN)),
            "as_name": total(freq * (kinds == Kind.NAME)),
            "as_adjective": total(freq * (kinds == Kind.ADJECTIVE)),
            "as_one_token": total(freq * is_one_token),
        }
    )
    return table.filter(pc.field("key") != "")


def _long_forms(
    definitions: pa.Table, ids: np.ndarray, forms: pa.Array, documents: np.ndarray
) -> pa.Array:
    """Each acronym's commonest definition. One text's own use of "USA" does not speak for all."""
    defined, long_forms, times = _by_frequency(definitions)
    places = pc.index_in(ids, pa.array(defined))
    times = pa.array(times).take(places).fill_null(0).to_numpy()
    is_usual = (times > 0) & (times >= np.sqrt(documents) / _DEFINITION_RARITY)
    is_usual[is_usual] = spelling.matches(forms.filter(is_usual), SHORT_FORM)
    return pc.if_else(is_usual, pc.list_element(long_forms, 0).take(places), None)


def _by_frequency(rows: pa.Table) -> tuple[np.ndarray, pa.ListArray, np.ndarray]:
    """The distinct ids, the forms of each from the commonest on, and that one's frequency.

    Lower case wins a tie.
    """
    sums = rows.group_by(["id", "form"], use_threads=False).aggregate([("freq", "sum")])
    sums = sums.sort_by([("id", "ascending"), ("freq_sum", "descending"), ("form", "descending")])
    ids, firsts = np.unique(sums["id"].to_numpy(), return_index=True)
    offsets = pa.array(np.r_[firsts, len(sums)], pa.int32())
    forms = pa.ListArray.from_arrays(offsets, sums["form"].combine_chunks().cast(pa.string()))
    return ids, forms, sums["freq_sum"].to_numpy()[firsts]
