"""The rows of one partition -> each candidate's counts and spellings in the whole corpus."""

import json
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.interning import Interner
from lexsem.terms import spelling
from lexsem.terms.acronyms import SHORT_FORM
from lexsem.terms.candidates import ABOUT, COUNTS, IN_FIRST
from lexsem.terms.occurrences import Kind
from lexsem.terms.spelling import TEXT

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


class _SharedDocuments:
    """The terms of the documents that start or end a batch."""

    def __init__(self) -> None:
        self._terms: dict[str, list[np.ndarray]] = defaultdict(list)
        self._continued: set[str] = set()

    def add(self, document: str, terms: np.ndarray, continues: bool) -> None:
        self._terms[document].append(terms)
        if continues:
            self._continued.add(document)

    def counts(self, terms: int) -> np.ndarray:
        """Two documents may share an id, so only the parts of a continued one count once."""
        found = []
        for document, parts in self._terms.items():
            is_continued = document in self._continued
            found += [pc.unique(np.concatenate(parts)).to_numpy()] if is_continued else parts
        return np.bincount(np.concatenate(found), minlength=terms)


def add_up(pieces: Iterable[bytes], min_freq: int | None = None) -> Totals | None:
    """None if the corpus has no tokens."""
    keys, shared, parts, tokens = Interner(), _SharedDocuments(), [], 0
    for piece in pieces:
        stream = pa.ipc.open_stream(piece, options=pa.ipc.IpcReadOptions(use_threads=False))
        batch = stream.read_next_batch()
        size, first, last, continues = json.loads(batch.schema.metadata[ABOUT])
        ids, tokens = keys.intern_strings(batch["key"]), tokens + size
        shared.add(first, ids[batch["in_first"].to_numpy() > 0], continues)
        shared.add(last, ids[batch["in_last"].to_numpy() > 0], False)
        kept = batch.select(["form", "kind", "is_one_token", *COUNTS[:IN_FIRST]])
        parts.append(kept.append_column("id", pa.array(ids)))
    if not tokens:
        return None
    min_freq = min_freq or default_min_freq(tokens)
    rows = pa.Table.from_batches(parts)
    ids, kinds, freq = (rows[name].to_numpy() for name in ("id", "kind", "freq"))

    def totals(chosen: np.ndarray) -> np.ndarray:
        return np.bincount(ids[chosen], freq[chosen], len(keys)).astype(np.int64)

    word_freq, is_kept = totals(kinds == Kind.WORD), totals(kinds < Kind.WORD) >= min_freq
    words = np.flatnonzero(word_freq >= min_freq)
    texts = keys.values().cast(TEXT)
    candidates = _describe(
        texts,
        rows.filter(is_kept[ids] & (kinds < Kind.WORD)),
        rows.filter(kinds == Kind.DEFINITION),
        shared.counts(len(keys)),
    )
    listed = [texts.take(words), word_freq[words], np.zeros_like(words)]
    listed = pa.concat_tables([pa.table(listed, _WORD_COLUMNS), _words_in_phrases(candidates)])
    return Totals(candidates, listed, tokens, min_freq)


def _words_in_phrases(candidates: pa.Table) -> pa.Table:
    """For each word, the frequency of the commonest two-word candidate that holds it."""
    pairs = candidates.filter(pc.count_substring(pc.field("key"), " ") == 1)
    words = spelling.singular(pc.split_pattern(spelling.as_text(pairs["key"]), " ").flatten())
    found = pa.table({"word": words, "freq": np.repeat(pairs["freq"].to_numpy(), 2)})
    found = found.group_by("word", use_threads=False).aggregate([("freq", "max")])
    return pa.table(
        [found["word"], np.zeros(len(found), np.int64), found["freq_max"]], _WORD_COLUMNS
    )


def _describe(
    keys: pa.Array, rows: pa.Table, definitions: pa.Table, shared_documents: np.ndarray
) -> pa.Table:
    ids, forms, _ = _by_frequency(rows)
    places = np.zeros(len(keys), np.int64)
    places[ids] = np.arange(len(ids))
    places, kinds = places[rows["id"].to_numpy()], rows["kind"].to_numpy()

    def total(column: str, chosen: np.ndarray | bool = True) -> np.ndarray:
        return np.bincount(places, rows[column].to_numpy() * chosen, len(ids)).astype(np.int64)

    columns = {name: total(name) for name in COUNTS[:IN_FIRST]}
    columns["documents"] += shared_documents[ids]
    shown = pc.list_element(forms, 0)
    table = pa.table(
        {
            "key": keys.take(ids),
            "form": shown,
            "forms": pc.list_slice(forms, 0, MAX_FORMS),
            "long_form": _long_forms(definitions, ids, shown, columns["documents"]),
            **columns,
            "as_plural": total("freq", kinds == Kind.PLURAL_NOUN),
            "as_name": total("freq", kinds == Kind.NAME),
            "as_one_token": total("freq", rows["is_one_token"].to_numpy()),
            "as_adjective": total("freq", kinds == Kind.ADJECTIVE),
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
