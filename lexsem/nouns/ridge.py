"""The default method: ridge regression on the features of `space`, helped by unlabelled nouns.

A few hundred non-members cannot show all that a class is not. Most nouns are outside any one
class, so random nouns join them at a low weight, but for those that look like members.
"""

import numpy as np
from scipy.linalg import cholesky, lapack, solve
from scipy.sparse import csr_array

from lexsem.errors import LexsemError
from lexsem.nouns.calibration import fit_sigmoid
from lexsem.nouns.method import Arrays, Features, Trainer
from lexsem.nouns.space import Space

PENALTY = 0.3
BACKGROUND_NOUNS = 1200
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
        dots = (features.sparse @ features.sparse.T).toarray() + 1
        dots += features.dense @ features.dense.T
        targets = np.full(len(dots), -1, np.float32)
        targets[np.flatnonzero(member)] = 1

        def train(rows: np.ndarray) -> tuple[Arrays, np.ndarray]:
            first = solve(_penalised(dots, rows, len(rows)), targets[rows], assume_a="pos")
            unlike = dots[len(member) :, rows] @ first < LIKELY_MEMBER
            used = np.append(rows, len(member) + np.flatnonzero(unlike))
            root, _ = lapack.strtri(cholesky(_penalised(dots, used, len(rows)), overwrite_a=True))
            duals = np.zeros(len(dots), np.float32)
            duals[used] = root @ (targets[used] @ root)
            # What each noun would score had it been left out, in closed form.
            left_out = targets[used] - duals[used] / np.einsum("ij,ij->i", root, root)
            slope, intercept = fit_sigmoid(left_out[: len(rows)], member[rows])
            influence = np.zeros(len(dots))
            influence[used] = slope * ((dots @ duals)[used] - left_out)
            classifier = {
                "sparse": slope * (duals @ features.sparse),
                "dense": slope * (duals @ features.dense),
                "bias": np.array([slope * duals.sum() + intercept]),
            }
            return classifier, influence

        return train

    def scores(self, classifier: Arrays, features: Features) -> np.ndarray:
        sparse = features.sparse @ classifier["sparse"]
        return sparse + features.dense @ classifier["dense"] + classifier["bias"]

    def contributions(self, classifier: Arrays, features: Features) -> csr_array:
        x = features.sparse
        return csr_array((x.data * classifier["sparse"][x.indices], x.indices, x.indptr), x.shape)


def _penalised(dots: np.ndarray, rows: np.ndarray, labelled: int) -> np.ndarray:
    chosen = dots[rows][:, rows]
    weights = np.where(np.arange(len(rows)) < labelled, 1, BACKGROUND_WEIGHT)
    chosen[np.diag_indices(len(rows))] += PENALTY / weights
    return chosen
