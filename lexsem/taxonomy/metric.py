"""Linear maps that are fitted in closed form on a wordnet's own words, in well under a second."""

import numpy as np
from scipy.sparse import csr_array

from lexsem.vectors.words import unit

# A unit vector's numbers rarely pass 127 / this.
_SCALE = 200
# A family counts fully up to this many words, or a few with hundreds of members would decide.
_FAMILY_SIZE = 20
# Variances are drawn towards those of a sphere, as if by this share of the words and by some for
# each dimension. So a small corpus, with few sisters to estimate from, keeps the plain cosine.
_SHRINKAGE, _PRIOR_WORDS = 0.3, 5


def sister_metric(vectors: np.ndarray, parents: csr_array, dimensions: int) -> np.ndarray:
    """A map under which words with the same hypernym lie close: linear discriminant analysis.

    Cosines of plain vectors favour words of the same topic, as surgeon and scalpel are. `parents`
    has the weight of each word under each hypernym.
    """
    width, parents = vectors.shape[1], parents[:, np.flatnonzero(parents.sum(0) > 0)]
    sizes, sums = parents.sum(0), parents.T @ vectors
    weights = np.minimum(1, np.sqrt(_FAMILY_SIZE / sizes)).astype(np.float32)
    total = (vectors.T * (parents @ weights)) @ vectors
    within = total - (sums.T * (weights / sizes)) @ sums
    freedom = weights @ (sizes - (parents * parents).sum(0) / sizes)
    prior = _SHRINKAGE * freedom + _PRIOR_WORDS * width
    sphere = np.eye(width) * prior / width
    within = (within + sphere) / (freedom + prior)
    total = (total + sphere) / (weights @ sizes + prior)
    whitening = np.linalg.inv(np.linalg.cholesky(within)).T
    ratios, axes = np.linalg.eigh(whitening.T @ total @ whitening)
    ratios, axes = ratios[::-1][:dimensions], axes[:, ::-1][:, :dimensions]
    # An axis weighs a little more if more of its variance lies between the families.
    between = np.maximum(ratios - 1, 0.05) / ratios.clip(1e-6)
    return (whitening @ axes * between**0.25).astype(np.float32)


def ridge(inputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    gram = inputs.T @ inputs + np.eye(inputs.shape[1])
    return np.linalg.solve(gram, inputs.T @ targets).astype(np.float32)


def packed(vectors: np.ndarray) -> np.ndarray:
    """Unit rows in a byte a number."""
    scaled = unit(vectors)
    scaled *= _SCALE
    return np.rint(scaled, out=scaled).clip(-127, 127, out=scaled).astype(np.int8)


def unpacked(vectors: np.ndarray) -> np.ndarray:
    return np.multiply(vectors, np.float32(1 / _SCALE), dtype=np.float32)
