"""Nouns that keep the same company: the cosine of their weighted collocates."""

import numpy as np
import pyarrow as pa

from lexsem.corpus.index.arrays import spans
from lexsem.explore.pairs import Pairs, weights
from lexsem.explore.words import frequencies
from lexsem.store import Run

SIMILAR = pa.schema({"noun": pa.string(), "similarity": pa.float64(), "freq": pa.int64()})
TYPICAL = 1000  # The noun's collocates that are compared.
_COMPARED_PAIRS = 1_000_000  # Fewer collocates are compared if they have more nouns than this.


def similar_nouns(run: Run, pairs: Pairs, noun: str, top: int) -> pa.Table:
    """The most similar first. `freq` is null if the tables lack `nouns`."""
    word = pairs.strings.find(noun)
    if word is None or not pairs.norms[word]:
        return SIMILAR.empty_table()
    own = []
    for number, (_, hits, nouns, collocates) in enumerate(pairs.relations):
        at = nouns.pairs_of(word)
        counts, partners = nouns.counts[at], nouns.partners[at]
        weighted = weights(counts, counts.sum(), collocates.totals[partners], hits)
        sizes = collocates.offsets[partners + 1] - collocates.offsets[partners]
        own.append(np.array([weighted, np.full(len(counts), number), partners, sizes]))
    typical = np.hstack(own)
    typical = typical[:, np.argsort(-typical[0], kind="stable")[:TYPICAL]]
    typical = typical[:, (typical[0] > 0) & (np.cumsum(typical[3]) - typical[3] < _COMPARED_PAIRS)]
    products = np.zeros(len(pairs.norms))
    for number, (_, hits, nouns, collocates) in enumerate(pairs.relations):
        weighted, _, partners, sizes = typical[:, typical[1] == number]
        partners, sizes = partners.astype(np.int64), sizes.astype(np.int64)
        shared = spans(collocates.offsets[partners], collocates.offsets[partners + 1])[0]
        others, totals = collocates.partners[shared], collocates.totals[partners].repeat(sizes)
        theirs = weights(collocates.counts[shared], nouns.totals[others], totals, hits)
        np.add.at(products, nouns.words[others], theirs * weighted.repeat(sizes))
    products[word] = 0
    found = np.flatnonzero(products)
    cosines = products[found] / pairs.norms[found] / np.linalg.norm(typical[0])
    best = np.flatnonzero(cosines >= np.sort(cosines)[-top:][:1].max(initial=0))
    names = pairs.strings.values.take(found[best]).to_pylist()
    freq = frequencies(run, names) if run.has("nouns") else {}
    table = pa.table([names, np.minimum(cosines[best], 1), list(map(freq.get, names))], SIMILAR)
    return table.sort_by([("similarity", "descending"), ("noun", "ascending")])[:top]
