"""Linear maps that are fitted in closed form on a wordnet's own words, in well under a second."""

import numpy as np
from scipy.sparse import csr_array

from lexsem.vectors.words import unit

_SCALE = 200
SHRINKAGE = 0.3
POWER = 0.25


def sister_metric(vectors: np.ndarray, parents: csr_array, dimensions: int) -> np.ndarray:
    """A map under which words with the same hypernym lie close: linear discriminant analysis.

    Cosines of plain vectors favour words of the same topic, as surgeon and scalpel are. `parents`
    has the weight of each word under each hypernym.
    """
    width = vectors.shape[1]
    sizes = parents.sum(0)
    families = np.flatnonzero(sizes > 0)
    # Without this, a few families with hundreds of members would decide.
    damping = np.minimum(1, (20 / sizes[families]) ** 0.5).astype(np.float32)
    parents = parents[:, families]
    sums = parents.T @ vectors
    squares = (parents * parents).T @ np.ones(len(vectors), np.float32)
    total = (vectors.T * (parents @ damping)) @ vectors
    within = total - (sums.T * (damping / sizes[families])) @ sums
    freedom = damping @ (sizes[families] - squares / sizes[families])
    # A small corpus has too few sisters to estimate from, and keeps the plain cosine.
    prior = np.eye(width) * (SHRINKAGE * freedom + 5 * width) / width
    within = (within + prior) / (freedom * (1 + SHRINKAGE) + 5 * width)
    total = (total + prior) / (damping @ sizes[families] + SHRINKAGE * freedom + 5 * width)
    whitening = np.linalg.inv(np.linalg.cholesky(within)).T
    ratios, axes = np.linalg.eigh(whitening.T @ total @ whitening)
    ratios, axes = ratios[::-1][:dimensions], axes[:, ::-1][:, :dimensions]
    weights = (np.maximum(ratios - 1, 0.05) / ratios.clip(1e-6)) ** POWER
    return (whitening @ axes * weights).astype(np.float32)


def ridge(inputs: np.ndarray, targets: np.ndarray, penalty: float = 1.0) -> np.ndarray:
    gram = inputs.T @ inputs + penalty * np.eye(inputs.shape[1])
    return np.linalg.solve(gram, inputs.T @ targets).astype(np.float32)


def packed(vectors: np.ndarray) -> np.ndarray:
    """Unit rows in a byte a number."""
    scaled = unit(vectors)
    scaled *= _SCALE
    return np.rint(scaled, out=scaled).clip(-127, 127, out=scaled).astype(np.int8)


def unpacked(vectors: np.ndarray) -> np.ndarray:
    return np.multiply(vectors, np.float32(1 / _SCALE), dtype=np.float32)
