"""Weighted sets of synsets or lemmas, one for each word, and how far two of them overlap."""

from dataclasses import dataclass

import numpy as np

from lexsem.kernels import kernel
from lexsem.wordnet.ragged import Ragged


@dataclass(frozen=True)
class Reach:
    """Sorted rows of distinct members. A member has a weight in each of several weightings."""

    members: Ragged
    weights: np.ndarray  # members x weightings

    @classmethod
    def of(cls, rows: np.ndarray, values: np.ndarray, weights: np.ndarray, length: int) -> "Reach":
        """A member that is given twice keeps its higher weights."""
        keys = rows.astype(np.int64) << 32 | values
        order = np.argsort(keys)
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        kept = order[firsts]
        members = Ragged.of_sizes(np.bincount(rows[kept], minlength=length), values[kept])
        return cls(members, np.maximum.reduceat(weights[order], firsts).astype(np.float32))

    @classmethod
    def unweighted(cls, members: Ragged) -> "Reach":
        return cls(members, np.ones((len(members.values), 1), np.float32))

    def __or__(self, other: "Reach") -> "Reach":
        a, b = self.members, other.members
        return Reach.of(
            np.concatenate([a.rows, b.rows]),
            np.concatenate([a.values, b.values]),
            np.concatenate([self.weights, other.weights]),
            len(a),
        )

    def scaled(self, factors: np.ndarray) -> "Reach":
        """Weigh each member by its entry in `factors`."""
        return Reach(self.members, self.weights * factors[self.members.values, None])

    def step(self, links: Ragged, decay: float = 1.0, by_place: float = 1.0) -> "Reach":
        """What the members link to. A link weighs `decay`, times `by_place` for each before it."""
        reached = links.take(self.members.values)
        source = reached.rows
        weights = self.weights[source] * (decay * by_place**reached.ranks)[:, None]
        return Reach.of(self.members.rows[source], reached.values, weights, len(self.members))

    def closure(self, links: Ragged, decay: float, steps: int) -> "Reach":
        """The members, and all that lies up to `steps` links away."""
        reached = frontier = self
        for _ in range(steps):
            frontier = frontier.step(links, decay)
            if not len(frontier.weights):
                break
            reached |= frontier
        return reached

    def overlap(self, rows: np.ndarray, other: "Reach", other_rows: np.ndarray) -> np.ndarray:
        """For pairs of rows, the highest product of a shared member's weights in each weighting.

        A last column has the sum of those products in the last weighting.
        """
        a, b = self.members, other.members
        found = np.zeros((len(rows), self.weights.shape[1] + 1), np.float32)
        _overlap(
            *(a.starts, a.values, self.weights, rows),
            *(b.starts, b.values, other.weights, other_rows),
            found,
        )
        return found

    def sum_of(self, vectors: np.ndarray) -> np.ndarray:
        """For each row, the sum of its members' vectors, in the last weighting."""
        sums = np.zeros((len(self.members), vectors.shape[1]), np.float32)
        _add_rows(self.members.starts, self.members.values, self.weights, vectors, sums)
        return sums


@kernel
def _overlap(
    starts_a: np.ndarray,
    members_a: np.ndarray,
    weights_a: np.ndarray,
    rows_a: np.ndarray,
    starts_b: np.ndarray,
    members_b: np.ndarray,
    weights_b: np.ndarray,
    rows_b: np.ndarray,
    found: np.ndarray,
) -> None:
    for pair in range(len(found)):
        a, b = starts_a[rows_a[pair]], starts_b[rows_b[pair]]
        end_a, end_b = starts_a[rows_a[pair] + 1], starts_b[rows_b[pair] + 1]
        while a < end_a and b < end_b:
            left, right = members_a[a], members_b[b]
            if left == right:
                for weighting in range(weights_a.shape[1]):
                    product = weights_a[a, weighting] * weights_b[b, weighting]
                    found[pair, weighting] = max(found[pair, weighting], product)
                found[pair, -1] += product
            a += left <= right
            b += right <= left


@kernel
def _add_rows(
    starts: np.ndarray,
    members: np.ndarray,
    weights: np.ndarray,
    vectors: np.ndarray,
    sums: np.ndarray,
) -> None:
    for row in range(len(sums)):
        total = sums[row]
        for at in range(starts[row], starts[row + 1]):
            vector, weight = vectors[members[at]], weights[at, -1]
            for column in range(len(total)):
                total[column] += weight * vector[column]
