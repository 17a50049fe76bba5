"""The default method: ridge regression on the features of `space`, helped by unlabelled nouns.

A few hundred non-members cannot show all that a class is not. Most nouns are outside any one
class, so random nouns join them at a low weight, but for those that look like members.

In a whole vocabulary, near misses outnumber a rare class's members. So for a lexicon a second
regression is added, against many more nouns and with the lookalikes left in.
"""

import numpy as np
from scipy.sparse import csr_array

from lexsem.errors import LexsemError
from lexsem.learn.ridge import BackgroundRidge, dot_products, iterative_duals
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
        near = features[np.arange(min(len(features), len(member) + BACKGROUND_NOUNS))]
        dots = dot_products(near.sparse, near.dense)
        is_member = np.append(member, np.zeros(len(features) - len(member), bool))

        def train(rows: np.ndarray) -> Arrays:
            used = rows[rows < len(near)]
            ridge = BackgroundRidge(PENALTY, BACKGROUND_WEIGHT, LIKELY_MEMBER)
            ridge.fit(dots[used][:, used], is_member[used], background=used >= len(member))
            duals = np.zeros(len(features), np.float32)
            duals[used], (slope, intercept) = ridge.model_.duals, ridge.model_.sigmoid.tolist()
            if len(features) > len(near):
                # A few seeds must not be outweighed by the members among the random nouns.
                weight = min(BACKGROUND_WEIGHT, member.sum() / 1000)
                penalties = PENALTY / np.where(rows < len(member), 1, weight)
                x = features[rows]
                contrast = iterative_duals([x.sparse, x.dense], is_member[rows], penalties)
                duals[rows] += CONTRAST_WEIGHT * contrast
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
