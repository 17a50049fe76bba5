"""Step 2 of `make tagger`: what is known of each word without any treebank.

python tools/tagger/knowledge.py DATA BUILD
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lexsem.tagging.features import FOLDED, describe, fold
from lexsem.tagging.training import Knowledge
from lexsem.vectors import load_vectors
from lexsem.wordnet import POS, load_wordnet

VECTOR_DIMENSIONS = 150
MIN_CORPUS_COUNT = 20  # for a word that has no vector and is not in WordNet


def word_knowledge(data: Path, build: Path) -> Knowledge:
    """For each word in lower case: its vector, its WordNet entries and its use of capitals."""
    corpus = pq.read_table(build / "words.parquet").combine_chunks().to_batches()[0]
    total: Counter[str] = Counter()
    lower: Counter[str] = Counter()
    columns = corpus["word"], fold(corpus["word"]), corpus["count"]
    for word, folded, count in zip(*(column.to_pylist() for column in columns), strict=True):
        total[folded] += count
        lower[folded] += count * word.islower()

    vectors = load_vectors(data / "vectors.bin")
    rows = {word.lower(): row for row, word in reversed(list(enumerate(vectors.words)))}
    rows |= {word: row for row, word in enumerate(vectors.words) if word.islower()}
    matrix = vectors.matrix / np.linalg.norm(vectors.matrix, axis=1, keepdims=True).clip(1e-6)
    matrix -= matrix.mean(0)
    matrix = matrix @ np.linalg.eigh(matrix.T @ matrix)[1][:, -VECTOR_DIMENSIONS:]
    matrix *= 0.5 / matrix.std()

    wordnet = load_wordnet()
    frequencies = {pos: wordnet.frequencies(pos) for pos in POS}
    common = {wordnet.lemmas[lemma] for lemma in wordnet.sense_lemma[wordnet.sense_capital == 0]}
    words, known = [], []
    for word in sorted(rows.keys() | {word for word, count in total.items() if count >= 2}):
        entries, is_common = [], False
        for pos in POS:
            bases = wordnet.base_forms(word, pos)
            is_common |= not common.isdisjoint(bases)
            for forms in ([b for b in bases if b == word], [b for b in bases if b != word]):
                count = sum(frequencies[pos][base] for base in forms)
                entries += [bool(forms), np.log1p(count) / 3]
        if "_" in word or not (word in rows or is_common or total[word] >= MIN_CORPUS_COUNT):
            continue
        odds = (lower[word] + 0.5) / (total[word] - lower[word] + 0.5)
        usage = [np.log(odds) / 3, odds / (1 + odds), np.log1p(total[word]) / 5]
        vector = matrix[rows[word]] if word in rows else np.zeros(VECTOR_DIMENSIONS)
        words.append(word)
        known.append(np.append(vector, [1, word in rows, is_common, *entries, *usage]))
    keys = describe(pa.array(words, pa.large_string()))[0][:, FOLDED]
    keys, firsts = np.unique(keys, return_index=True)
    return Knowledge(keys, np.array(known, np.float32)[firsts])


if __name__ == "__main__":
    data, build = map(Path, sys.argv[1:])
    np.savez(build / "knowledge.npz", **vars(word_knowledge(data, build)))
