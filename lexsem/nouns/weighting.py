"""How much each block of features counts, and how much each training entry does."""

from collections.abc import Collection
from typing import NamedTuple


class Weighting(NamedTuple):
    importance: dict[str, float]  # of each block, in the dot product of two entries
    # The higher an entry's penalty, the less its target counts.
    label_penalty: float
    background_penalty: float

    def of(self, blocks: Collection[str]) -> "Weighting":
        """For only these blocks, with importances that sum to 1."""
        found = {name: weight for name, weight in self.importance.items() if name in blocks}
        total = sum(found.values())
        return self._replace(importance={name: weight / total for name, weight in found.items()})


# For the classes that users define, mostly by a few seeds. Chosen on the classes of
# `benchmarks/seeds.py`.
WITH_WORDNET = Weighting(
    {
        "collocates": 0.6,
        "profile": 0.15,
        "company": 0.25,
        "coordination": 0.15,
        "contexts": 0.05,
        "suffixes": 0.08,
        "head": 0.05,
        "words": 0.02,
        "ancestors": 0.5,
        "definitions": 1.0,
        "knowledge": 1.3,
        "vectors": 0.6,
        "similarities": 0.1,
        "encoder": 1.0,
    },
    label_penalty=1.0,
    background_penalty=10.0,
)
# For labels that are or may be WordNet's. They come by the hundred, which is enough to learn from
# single collocates.
WITHOUT_WORDNET = Weighting(
    {
        "collocates": 1.0,
        "profile": 0.05,
        "company": 0.12,
        "coordination": 0.05,
        "contexts": 0.09,
        "frequency": 0.04,
        "suffixes": 0.03,
        "head": 0.03,
        "knowledge": 0.3,
        "vectors": 0.25,
        "similarities": 0.04,
        "encoder": 0.25,
    },
    label_penalty=0.2,
    background_penalty=1.5,
)
