"""The default method: ridge regression on the features of `space`, helped by unlabelled nouns.

A few hundred non-members cannot show all that a class is not. Most nouns are outside any one
class, so random nouns join them at a low weight, but for those that look like members.

In a whole vocabulary, near misses outnumber a rare class's members. So for a lexicon a second
regression is added, against many more nouns and with the lookalikes left in.
"""

import numpy as np
from scipy.linalg import cholesky, lapack, solve
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

from lexsem.errors import LexsemError
from lexsem.nouns.calibration import fit_sigmoid
from lexsem.nouns.method import Arrays, Features, Trainer
from lexsem.nouns.space import Space

PENALTY = 0.3
BACKGROUND_NOUNS, LEXICON_BACKGROUND_NOUNS = 1200, 6000
CONTRAST_WEIGHT = 3  # of the second regression, against 1 for the first
BACKGROUND_WEIGHT = 0.15
LIKELY_MEMBER = 0.35  # on the scale of the targets, -1 and 1
MAX_LABELS = 15_000


class RidgeMethod(Space):
    def trainer(self, name: str, features: Features, member: np.ndarray) -> Trainer:
        if len(member) > MAX_LABELS:
            raise LexsemError(
                f"{name} has {len(member):,} labelled nouns, and the default method takes "
                f"{MAX_LABELS:,}. Use a sample: a few thousand are plenty."
            )
        # Nouns are fewer than features, so it is solved from their dot products. The 1 is the bias.
        near = features[np.arange(min(len(features), len(member) + BACKGROUND_NOUNS))]
        dots = (near.sparse @ near.sparse.T).toarray() + 1
        dots += near.dense @ near.dense.T
        targets = np.full(len(features), -1, np.float32)
        targets[np.flatnonzero(member)] = 1

        def train(rows: np.ndarray) -> Arrays:
            labelled, others = rows[rows < len(member)], rows[rows >= len(member)]
            first = solve(
                _penalised(dots, labelled, len(member)), targets[labelled], assume_a="pos"
            )
            others = others[others < len(near)]
            used = np.append(labelled, others[dots[others][:, labelled] @ first < LIKELY_MEMBER])
            root, _ = lapack.strtri(cholesky(_penalised(dots, used, len(member)), overwrite_a=True))
            duals = np.zeros(len(features), np.float32)
            duals[used] = root @ (targets[used] @ root)
            # What each noun would score had it been left out, in closed form.
            left_out = targets[used] - duals[used] / np.einsum("ij,ij->i", root, root)
            slope, intercept = fit_sigmoid(left_out[: len(labelled)], member[labelled])
            if len(features) > len(near):
                # A few seeds must not be outweighed by the members among the random nouns.
                weight = min(BACKGROUND_WEIGHT, member.sum() / 1000)
                penalties = PENALTY / np.where(rows < len(member), 1, weight)
                duals[rows] += CONTRAST_WEIGHT * _solve(features[rows], targets[rows], penalties)
                duals /= 1 + CONTRAST_WEIGHT
            return {
                "sparse": slope * (duals @ features.sparse),
                "dense": slope * (duals @ features.dense),
                "bias": np.array([slope * duals.sum() + intercept]),
            }

        return train

    def scores(self, classifier: Arrays, features: Features) -> np.ndarray:
        sparse = features.sparse @ classifier["sparse"]
        return sparse + features.dense @ classifier["dense"] + classifier["bias"]

    def contributions(self, classifier: Arrays, features: Features) -> csr_array:
        x = features.sparse
        return csr_array((x.data * classifier["sparse"][x.indices], x.indices, x.indptr), x.shape)


def _solve(x: Features, targets: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    """The same regression by conjugate gradients, for more nouns than dot products would suit."""

    def times(duals: np.ndarray) -> np.ndarray:
        dotted = x.sparse @ (duals @ x.sparse) + x.dense @ (duals @ x.dense) + duals.sum()
        return (dotted + penalties * duals).astype(np.float32)

    return cg(LinearOperator((len(x), len(x)), times, dtype=np.float32), targets, rtol=1e-3)[0]


def _penalised(dots: np.ndarray, rows: np.ndarray, labelled: int) -> np.ndarray:
    chosen = dots[rows][:, rows]
    weights = np.where(rows < labelled, 1, BACKGROUND_WEIGHT)
    chosen[np.diag_indices(len(rows))] += PENALTY / weights
    return chosen
