"""How the corpus uses its nouns and terms. Nothing here depends on a wordnet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from lexsem.errors import TooLittleData
from lexsem.interning import Interner
from lexsem.store import Run
from lexsem.taxonomy.index import PATTERNS, REVERSED
from lexsem.taxonomy.matrices import rows_of, sparse
from lexsem.vectors.collocates import (
    association,
    expected_shares,
    fit_axes,
    read_collocates,
)
from lexsem.vectors.knowledge import WordKnowledge
from lexsem.vectors.words import centred, unit

# Only the most frequent terms have corpus evidence, and each has only its commonest hits of a
# pattern. That bounds the index however large the corpus is.
MAX_TERMS, MAX_HITS = 300_000, 40
PROFILE_DIMENSIONS, TOPIC_DIMENSIONS = 128, 160
REFERENCE_TERMS = 5000
# A term does not stand alone if more than this share of its uses end a longer one.
MAX_BOUND_SHARE = 0.8
# Neighbouring words and prepositions say little of what a term is about.
FUNCTION_RELATIONS = ("left", "right", "preposition")

_RELATIONS = [relation for relations in PATTERNS.values() for relation in relations]


@dataclass
class Usage:
    """A row for each term, from the most frequent down."""

    terms: pa.Table  # noun, freq, score, long_form, kind, entry, is_free
    profiles: np.ndarray  # the collocates, reduced by an SVD
    topics: np.ndarray  # the mean general vector of the collocates
    patterns: csr_array  # hits: a row for each pattern and term, and a column for each term


def read_usage(run: Run, knowledge: WordKnowledge) -> Usage:
    nouns = run.table("nouns", ["noun", "freq"])
    if not len(nouns):
        raise TooLittleData(f"{run.folder} has no nouns. Count a larger corpus.")
    terms = run.table("terms") if run.has("terms") else None
    return usage_of(nouns, terms, run.batches("collocates"), knowledge)


def usage_of(
    nouns: pa.Table,
    terms: pa.Table | None,
    collocates: Iterable[pa.RecordBatch],
    knowledge: WordKnowledge,
) -> Usage:
    """The first three are the tables of those names. The collocates are read once."""
    table = _described(nouns, terms)
    names = table["noun"].combine_chunks()
    hits: list[tuple[np.ndarray, ...]] = []
    batches = _noting_patterns(collocates, names, hits.append)
    found = read_collocates(batches, names, table["freq"].to_numpy())
    pa.default_memory_pool().release_unused()
    profiles = np.zeros((len(names), 1), np.float32)
    topics = np.zeros((len(names), TOPIC_DIMENSIONS), np.float32)
    if found.counts.nnz:
        weighted = association(found.counts, expected_shares(found.counts))
        # A sample of the frequent terms gives the same axes in a third of the time.
        reference = weighted[: 3 * REFERENCE_TERMS : 1 + min(len(names) // REFERENCE_TERMS, 2)]
        profiles = weighted @ fit_axes(reference, PROFILE_DIMENSIONS)
        profiles = centred(profiles, unit(profiles[: 3 * REFERENCE_TERMS]).mean(0))
        words = found.words.dictionary_encode()
        has_content = ~np.isin(found.relations.to_numpy(zero_copy_only=False), FUNCTION_RELATIONS)
        vectors = knowledge.lookup(words.dictionary.to_pylist())[0][:, :TOPIC_DIMENSIONS]
        topics = unit(weighted @ (vectors[words.indices.to_numpy()] * has_content[:, None]))
    return Usage(table, profiles, topics, _patterns(hits, len(names)))


def _described(nouns: pa.Table, terms: pa.Table | None) -> pa.Table:
    """A noun that the table `terms` lacks is an entry, and comes after its terms."""
    nouns = nouns.sort_by([("freq", "descending"), ("noun", "ascending")])[:MAX_TERMS]
    defaults = {"score": -np.inf, "long_form": "", "form": "", "kind": "noun", "entry": True}
    for name, default in defaults.items():
        column = pa.repeat(default, len(nouns))
        if terms:
            rows = pc.index_in(nouns["noun"], terms["term"].combine_chunks())
            column = terms[name].cast(column.type).take(rows).fill_null(default)
        nouns = nouns.append_column(name, column)
    # Where "cAMP" is defined but "camp" is commoner, the one noun is mostly the ordinary word.
    is_word = pc.equal(nouns["form"], pc.utf8_lower(nouns["form"]))
    long_forms = pc.if_else(is_word, "", nouns["long_form"])
    nouns = nouns.drop_columns(["form", "long_form"]).append_column("long_form", long_forms)
    return nouns.append_column("is_free", pa.array(_is_free(nouns))).combine_chunks()


def _is_free(nouns: pa.Table) -> np.ndarray:
    """Whether a term also occurs by itself. "Multiforme" only ends longer ones."""
    shorter = pc.replace_substring_regex(nouns["noun"], "^[^ ]* ?", "", max_replacements=1)
    rows = pc.index_in(shorter, nouns["noun"].combine_chunks()).fill_null(len(nouns)).to_numpy()
    freq = nouns["freq"].to_numpy()
    return np.bincount(rows, freq, len(nouns) + 1)[:-1] <= MAX_BOUND_SHARE * freq


def _noting_patterns(
    batches: Iterable[pa.RecordBatch],
    terms: pa.Array,
    note: Callable[[tuple[np.ndarray, ...]], None],
) -> Iterator[pa.RecordBatch]:
    """The vectors ignore rare collocates, but one hit of a pattern may be the best evidence."""
    rows_of_terms, wanted = Interner(), pa.array(_RELATIONS)
    rows_of_terms.intern_strings(terms)
    for batch in batches:
        relations = pc.index_in(batch["relation"], wanted)
        hits = batch.filter(relations.is_valid())
        nouns, others = (rows_of_terms.find_strings(hits[name]) for name in ("noun", "collocate"))
        kept = (nouns >= 0) & (others >= 0) & (nouns != others)
        columns = relations.drop_null().to_numpy(), nouns, others, hits["count"].to_numpy()
        note(tuple(column[kept].astype(np.int32) for column in columns))
        yield batch


def _patterns(hits: list[tuple[np.ndarray, ...]], size: int) -> csr_array:
    empty = (np.empty(0, np.int32),) * 4
    relations, nouns, others, counts = map(np.concatenate, zip(empty, *hits, strict=True))
    patterns = np.repeat(np.arange(len(PATTERNS)), list(map(len, PATTERNS.values())))[relations]
    is_reversed = np.isin(_RELATIONS, REVERSED)[relations]
    nouns, others = np.where(is_reversed, [others, nouns], [nouns, others])
    matrix = sparse(patterns * size + nouns, others, counts, len(PATTERNS) * size, size)
    rows = rows_of(matrix)
    order = np.argsort((rows << 32) - matrix.data.astype(np.int64), kind="stable")
    kept = order[np.arange(len(order)) - matrix.indptr[rows] < MAX_HITS]
    return sparse(rows[kept], matrix.indices[kept], matrix.data[kept], *matrix.shape)
