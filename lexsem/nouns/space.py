"""The default method's features. They are fitted on the corpus's frequent nouns, without labels."""

from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, hstack

from lexsem.errors import LexsemError, TooLittleData
from lexsem.nouns.corpus import Corpus, Evidence
from lexsem.nouns.method import Arrays, Features
from lexsem.vectors import WordVectors

REFERENCE_NOUNS = 20_000
MAX_COLLOCATES = 150_000
DIMENSIONS = 80
SUFFIX_LENGTHS = (1, 2, 3, 4, 5)
LOG_FREQUENCIES = np.arange(0, 15, 1.5)
# These mostly record verbs and function words, so they do not say which nouns keep a noun company.
NOT_COMPANY = ("left", "right", "preposition", "subject_of", "object_of")
# Each block of features has this length. They were chosen on lists that exclude the reported ones.
WEIGHTS = {
    "collocates": 1.0,
    "contexts": 0.3,
    "suffixes": 0.16,
    "profile": 0.22,
    "company": 0.35,
    "coordination": 0.22,
    "frequency": 0.2,
    "vectors": 0.5,
    "similarities": 0.2,
}


class Space:
    """`names` lists the collocates (as relation=word), then the contexts, then the suffixes."""

    def __init__(
        self,
        about: dict[str, Any],
        arrays: Arrays,
        names: pa.Array,
        vectors: WordVectors | None = None,
    ) -> None:
        self.about, self.arrays, self.names, self.vectors = about, arrays, names, vectors

    @classmethod
    def prepare(
        cls,
        corpus: Corpus,
        rows: np.ndarray,
        seed: int,
        vectors: WordVectors | None = None,
        similarities: bool = False,
    ) -> tuple[Self, Evidence]:
        """Fit the space, and read `rows` in the same pass over the tables."""
        about: dict[str, Any] = {
            "method": "default",
            "contexts": corpus.queries("counts"),
            "relations": corpus.queries("collocates"),
            "vectors": vectors.fingerprint if vectors else None,
            "similarities": _similarity_columns(corpus) if similarities else [],
        }
        size = min(REFERENCE_NOUNS, max(int(np.sum(corpus.freq >= 3)), 1))
        both = np.union1d(np.arange(size), rows)
        evidence = _read(about, corpus, both)
        relations = pa.array([relation["name"] for relation in about["relations"]])
        nouns_with = np.bincount(evidence.collocates.indices[: evidence.collocates.indptr[size]])
        keys = np.flatnonzero(nouns_with >= (6 if size == REFERENCE_NOUNS else 2))
        keys = np.sort(keys[np.argsort(-nouns_with[keys], kind="stable")[:MAX_COLLOCATES]])
        if len(keys) < 2:
            raise TooLittleData(f"{corpus.folder} has too few collocates. Count a larger corpus.")
        evidence.collocates = evidence.collocates[:, keys]
        words, kinds = np.divmod(keys, len(relations))
        endings = pc.value_counts(pa.concat_arrays(_suffixes(evidence.nouns[:size])).drop_null())
        endings = endings.field(0).filter(pc.greater_equal(endings.field(1), 3))
        collocates = corpus.words.values().take(words).cast(pa.string())
        names = [
            pc.binary_join_element_wise(relations.take(kinds), collocates, "="),
            pa.array([context["name"] for context in about["contexts"]]),
            pc.binary_join_element_wise("-", endings.cast(pa.string()), ""),
        ]
        arrays = {"relation": kinds, "noun": np.where(words < size, words, -1)}
        space = cls(about, arrays, pa.concat_arrays(names), vectors)
        space._fit(evidence[np.arange(size)], seed)
        return space, evidence[np.searchsorted(both, rows)]

    def _fit(self, reference: Evidence, seed: int) -> None:
        from sklearn.utils.extmath import randomized_svd

        arrays, size = self.arrays, len(reference.freq)
        arrays["collocates"] = _expected(reference.collocates)
        arrays["contexts"] = _expected(reference.counts)
        weighted = _association(reference.collocates, arrays["collocates"])
        frequent = weighted[: max(size * 3 // 5, 1)]
        rank = min(DIMENSIONS, *frequent.shape)
        _, values, axes = randomized_svd(frequent, rank, n_iter=2, random_state=seed)
        arrays["axes"] = np.ascontiguousarray(axes.T / np.maximum(values, 1e-3) ** 0.2)
        profiles = _unit(weighted @ arrays["axes"])
        arrays["centre"] = profiles.mean(0)
        arrays["profiles"] = profiles - arrays["centre"]
        for name, company in self._company(reference.collocates).items():
            arrays[name] = _expected(company)
        if self.vectors:
            found, known = self.vectors.lookup(reference.nouns.to_pylist())
            arrays["vector_centre"] = _unit(found).sum(0) / max(int(known.sum()), 1)
        arrays["similarity_centre"] = reference.similarities.mean(0)
        arrays["similarity_scale"] = reference.similarities.std(0) + 1e-6

    def read(self, corpus: Corpus, rows: np.ndarray) -> Evidence:
        corpus.require("counts", self.about["contexts"])
        corpus.require("collocates", self.about["relations"])
        if missing := set(self.about["similarities"]):
            missing -= set(_similarity_columns(corpus))
        if missing:
            raise LexsemError(f"{corpus.folder}/noun_similarities lacks {min(missing)}. Remake it.")
        kinds = self.arrays["relation"]
        words = pc.list_element(pc.split_pattern(self.names[: len(kinds)], "=", max_splits=1), 1)
        ids = corpus.words.intern_strings(words).astype(np.int64)
        evidence = _read(self.about, corpus, rows)
        evidence.collocates = evidence.collocates[:, ids * len(self.about["relations"]) + kinds]
        return evidence

    def features(self, evidence: Evidence) -> Features:
        arrays = self.arrays
        sparse = {
            "collocates": _association(evidence.collocates, arrays["collocates"]),
            "contexts": _association(evidence.counts, arrays["contexts"]),
            "suffixes": self._suffix_matrix(evidence.nouns),
        }
        dense = {
            "profile": _centred(sparse["collocates"] @ arrays["axes"], arrays["centre"]),
            "frequency": _unit(
                np.exp(-((np.log(evidence.freq)[:, None] - LOG_FREQUENCIES) ** 2) / 2)
            ),
        }
        # Second-order evidence: the mean profile of the nouns that a noun is seen with.
        for name, company in self._company(evidence.collocates).items():
            dense[name] = _unit(_association(company, arrays[name]) @ arrays["profiles"])
        if self.vectors:
            found, _ = self.vectors.lookup(evidence.nouns.to_pylist())
            dense["vectors"] = _centred(found, arrays["vector_centre"])
        if columns := evidence.similarities.shape[1]:
            centred = evidence.similarities - arrays["similarity_centre"]
            dense["similarities"] = centred / arrays["similarity_scale"] / columns**0.5
        return Features(
            hstack([block * WEIGHTS[name] for name, block in sparse.items()], "csr", np.float32),
            np.hstack([block * WEIGHTS[name] for name, block in dense.items()], dtype=np.float32),
        )

    def _company(self, collocates: csr_array) -> dict[str, csr_array]:
        """Counts of the collocates that are reference nouns, summed over relations."""
        names = np.array([relation["name"] for relation in self.about["relations"]])
        nouns, shape = self.arrays["noun"], (collocates.shape[1], len(self.arrays["profiles"]))
        kinds = {"company": ~np.isin(names, NOT_COMPANY), "coordination": names == "coordination"}
        sums = {}
        for name, wanted in kinds.items():
            at = np.flatnonzero(wanted[self.arrays["relation"]] & (nouns >= 0))
            places = (at.astype(np.int32), nouns[at].astype(np.int32))
            sums[name] = collocates @ csr_array((np.ones(len(at), np.float32), places), shape)
        return sums

    def _suffix_matrix(self, nouns: pa.Array) -> csr_array:
        first = len(self.arrays["collocates"]) + len(self.arrays["contexts"])
        known = pc.utf8_slice_codeunits(self.names[first:], 1).cast(nouns.type)
        found = [pc.index_in(ends, known).fill_null(-1).to_numpy() for ends in _suffixes(nouns)]
        columns = np.column_stack(found)
        starts = np.append(0, np.cumsum(np.sum(columns >= 0, 1))).astype(np.int32)
        parts = (np.ones(starts[-1], np.float32), columns[columns >= 0], starts)
        return _unit_rows(csr_array(parts, (len(nouns), len(known))))


def _read(about: dict[str, Any], corpus: Corpus, rows: np.ndarray) -> Evidence:
    names = about["similarities"]
    return Evidence(
        corpus.nouns.take(rows),
        corpus.freq[rows],
        corpus.counts(rows, [context["name"] for context in about["contexts"]]),
        corpus.collocates(rows, [relation["name"] for relation in about["relations"]]),
        corpus.columns("noun_similarities", rows, names) if names else np.zeros((len(rows), 0)),
    )


def _similarity_columns(corpus: Corpus) -> list[str]:
    schema = next(corpus.run.batches("noun_similarities")).schema
    return [name for name in schema.names if name.startswith("sim_")]


def _suffixes(nouns: pa.Array) -> list[pa.Array]:
    """The endings of each length; null where a noun is shorter."""
    lengths = pc.utf8_length(nouns)
    return [
        pc.if_else(pc.greater_equal(lengths, size), pc.utf8_slice_codeunits(nouns, -size), None)
        for size in SUFFIX_LENGTHS
    ]


def _expected(counts: csr_array) -> np.ndarray:
    """Each column's share of all counts, flattened so that rare columns do not dominate."""
    smoothed = (counts.sum(0, dtype=np.float64) + 1) ** 0.75
    return (smoothed / smoothed.sum()).astype(np.float32)


def _association(counts: csr_array, expected: np.ndarray) -> csr_array:
    """log(1 + observed / expected), a smooth PPMI, discounted for small counts. Unit rows."""
    totals = np.repeat(counts.sum(1), np.diff(counts.indptr))
    values = np.log1p(counts.data / (totals * expected[counts.indices]))
    values *= counts.data / (counts.data + 1)
    return _unit_rows(csr_array((values, counts.indices, counts.indptr), counts.shape))


def _unit_rows(matrix: csr_array) -> csr_array:
    squares = csr_array((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    matrix.data /= np.repeat(np.sqrt(squares.sum(1)), np.diff(matrix.indptr))
    return matrix


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-12)[:, None]


def _centred(rows: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Unit rows that point away from the average. Rows of zeros stay so."""
    return _unit(_unit(rows) - centre * rows.any(1, keepdims=True))
