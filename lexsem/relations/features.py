"""Pairs joined with all that is known of them without labels, and that join as a table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from os.path import commonprefix
from typing import NotRequired, TypedDict, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.relations import evidence as corpus
from lexsem.relations.evidence import CountColumns, PairCounts
from lexsem.relations.graph import Columns, graph_features
from lexsem.store import Run
from lexsem.vectors.encoder import Encoder
from lexsem.vectors.senses import Entries, Senses
from lexsem.vectors.similarities import CHOOSING, NAMES, Similarities, similarities
from lexsem.vectors.words import norms

TABLE = "pair_features"
_SIMILARITY_COLUMNS = [f"sim_{name}" for name in NAMES]
_NODE_COLUMNS = [f"node{side}_{name}" for name in CHOOSING for side in (1, 2)]


class Coverage(TypedDict):
    """How many pairs there are, and of how many both words have each kind of entry."""

    pairs: int
    has_vector: int
    in_wordnet: int
    in_corpus: NotRequired[int]
    seen_together: NotRequired[int]


@dataclass
class PairFeatures:
    """Pair `i` is the words `entries[first[i]]` and `entries[second[i]]`."""

    senses: Senses
    entries: Entries
    first: np.ndarray
    second: np.ndarray
    similarities: Similarities
    evidence: PairCounts | None
    _groups: dict[str, tuple[list[str], np.ndarray]] = field(default_factory=dict)
    encoded: np.ndarray | None = None  # an encoder's vector for each word

    def __len__(self) -> int:
        return len(self.first)

    def encoded_by(self, encoder: Encoder | None) -> "PairFeatures":
        return replace(self, encoded=encoder.encode(self.entries.words)) if encoder else self

    def group(self, name: str) -> tuple[list[str], np.ndarray]:
        """The names and values of one group of columns, worked out once."""
        if name not in self._groups:
            columns = [(label, values.astype(np.float32)) for label, values in self._columns(name)]
            matrix = np.array([values for _, values in columns], np.float32).reshape(-1, len(self))
            self._groups[name] = [label for label, _ in columns], np.ascontiguousarray(matrix.T)
        return self._groups[name]

    def _columns(self, group: str) -> Iterable[tuple[str, np.ndarray]]:
        if group == "similarities":
            return zip(_SIMILARITY_COLUMNS, self.similarities.values.T, strict=True)
        if group == "graph":
            return graph_features(self.senses, self.entries, self.first, self.second)
        if group == "words":
            return self._word_columns()
        return (
            corpus.corpus_features(self.evidence, self.first, self.second) if self.evidence else ()
        )

    def _word_columns(self) -> Columns:
        """What needs neither WordNet nor a corpus."""
        words, first, second = self.entries.words, self.first, self.second
        yield "cosine of the words", self.similarities.values[:, -1]
        if self.encoded is not None:
            products = np.einsum("ij,ij->i", self.encoded[first], self.encoded[second])
            yield "cosine in the encoder", products
        lengths = np.array([len(word) for word in words])
        for name, values in (("letters", lengths), ("vector's norm", norms(self.entries.vectors))):
            yield f"word1: {name}", values[first]
            yield f"word2: {name}", values[second]
            yield f"word2 less word1: {name}", values[second] - values[first]
        for name, spelled in (("start", words), ("end", [word[::-1] for word in words])):
            pairs = zip(first.tolist(), second.tolist(), strict=True)
            shared = np.array([len(commonprefix((spelled[a], spelled[b]))) for a, b in pairs])
            yield f"share of word1 that is a common {name}", shared / lengths[first]
            yield f"share of word2 that is a common {name}", shared / lengths[second]

    def _flags(self) -> dict[str, np.ndarray]:
        flags = {"has_vector": self.entries.has_vector, "in_wordnet": self.entries.in_wordnet}
        return flags | ({"in_corpus": self.evidence.in_corpus} if self.evidence else {})

    def coverage(self) -> Coverage:
        counts = {"pairs": len(self)}
        for name, flags in self._flags().items():
            counts[name] = int(np.count_nonzero(flags[self.first] & flags[self.second]))
        if self.evidence:
            counts["seen_together"] = int(np.count_nonzero(self.evidence.pairs.any(axis=1)))
        return cast(Coverage, counts)

    def tables(self, rows_each: int = 1 << 16) -> Iterator[pa.Table]:
        """The rows of `pair_features`, in pieces."""
        words, by_word = pa.array(self.entries.words, pa.string()), self._flags()
        if self.evidence:
            names, values = self.evidence.header.word_columns, self.evidence.words.T.copy()
            by_word |= dict(zip(names, values, strict=True))
        for start in range(0, len(self), rows_each):
            rows = slice(start, start + rows_each)
            sides = {"word1": self.first[rows], "word2": self.second[rows]}
            columns = {side: words.take(chosen) for side, chosen in sides.items()}
            nodes = self.similarities.nodes[rows].reshape(-1, len(_NODE_COLUMNS))
            blocks = [(_SIMILARITY_COLUMNS, self.similarities.values[rows]), (_NODE_COLUMNS, nodes)]
            if self.evidence:
                blocks.append((self.evidence.header.pair_columns, self.evidence.pairs[rows]))
            for names, block in blocks:
                columns |= dict(zip(names, block.T.copy(), strict=True))
            for side, chosen in sides.items():
                columns |= {f"{side}_{name}": values[chosen] for name, values in by_word.items()}
            yield pa.table(columns)


def _numbered(word1: Sequence[str], word2: Sequence[str]) -> tuple[list[str], np.ndarray]:
    both = pa.concat_arrays([pa.array(word1, pa.string()), pa.array(word2, pa.string())])
    encoded = both.dictionary_encode()
    return encoded.dictionary.to_pylist(), encoded.indices.to_numpy().astype(int).reshape(2, -1)


def join_pairs(
    word1: Sequence[str], word2: Sequence[str], senses: Senses, run: Run | None = None
) -> PairFeatures:
    """The one join behind the Spark job, training and prediction. Unknown words get zeros."""
    words, (first, second) = _numbered(word1, word2)
    entries = senses.entries(words)
    evidence = corpus.gather(run, words, first, second) if run else None
    found = similarities(senses, entries, first, second)
    return PairFeatures(senses, entries, first, second, found, evidence)


def _is_stored(senses: Senses, run: Run) -> bool:
    if not run.is_whole(TABLE) or run.change_since(step := run.step(TABLE)):
        return False
    return step.settings.options.get("senses") == senses.fingerprint


def stored_or_joined(
    word1: Sequence[str], word2: Sequence[str], senses: Senses, run: Run | None
) -> PairFeatures:
    """The pairs' rows of `pair_features` if it is current and has them all, or else a new join."""
    if not (run and _is_stored(senses, run)):
        return join_pairs(word1, word2, senses, run)
    words, (first, second) = _numbered(word1, word2)
    known, keys = pa.array(words), pa.array(first * len(words) + second)

    def keys_of(rows: pa.RecordBatch | pa.Table) -> pa.Array:
        a, b = (pc.index_in(rows[side], known).cast(pa.int64()) for side in ("word1", "word2"))
        return pc.add(pc.multiply(a, len(words)), b)

    table = pa.Table.from_batches(
        [batch.filter(pc.is_in(keys_of(batch), keys)) for batch in run.batches(TABLE)]
    )
    places = pc.index_in(keys, keys_of(table))
    if places.null_count:
        return join_pairs(word1, word2, senses, run)
    table = table.take(places)

    def matrix(names: Iterable[str]) -> np.ndarray:
        return np.stack([table[name].to_numpy() for name in names], axis=1)

    header = CountColumns.of(run)
    by_word = np.empty((len(words), len(header.word_columns)), np.float32)
    for side, chosen in (("word1", first), ("word2", second)):
        by_word[chosen] = matrix(f"{side}_{name}" for name in header.word_columns)
    nodes = matrix(_NODE_COLUMNS).reshape(len(first), -1, 2)
    found = Similarities(matrix(_SIMILARITY_COLUMNS), nodes)
    evidence = PairCounts(header, by_word, matrix(header.pair_columns))
    return PairFeatures(senses, senses.entries(words), first, second, found, evidence)
