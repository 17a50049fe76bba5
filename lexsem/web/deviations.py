"""How far each class's members lie from the average noun, in each unmarked context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexsem.contexts.files import UNMARKED
from lexsem.store import Run

_LEAST_REACH = 0.003  # Or the scale would blow up the noise of a context with next to no hits.


@dataclass
class Deviation:
    value: float  # The members' mean of Equation 1: their share of the context, less all nouns'.
    margin: float  # Half of its 95% interval.

    @property
    def is_sure(self) -> bool:
        """There is no interval where no member was seen in the context."""
        return abs(self.value) > self.margin > 1e-12


@dataclass
class ContextRow:
    name: str
    mean: float
    classes: dict[str, Deviation]

    @property
    def reach(self) -> float:
        return max(_LEAST_REACH, *(abs(d.value) + d.margin for d in self.classes.values()))


def deviations(run: Run, members: Mapping[str, Sequence[str]]) -> list[ContextRow]:
    """A row for each unmarked context. Classes with fewer than two members are left out."""
    means = dict(zip(*run.table("means").to_pydict().values(), strict=True))
    rows = [
        ContextRow(context.name, means[context.name], {})
        for context in run.step("counts").settings.contexts
        if context.group == UNMARKED
    ]
    wanted = pa.array([noun for nouns in members.values() for noun in nouns], pa.string())
    columns = ["noun", *(row.name for row in rows)]
    features = run.table("features", columns, pc.field("noun").isin(wanted))
    for name, nouns in members.items():
        chosen = features.filter(pc.is_in(features["noun"], pa.array(nouns, pa.string())))
        for row in rows if len(chosen) > 1 else ():
            values = chosen[row.name].to_numpy()
            margin = 1.96 * values.std(ddof=1) / np.sqrt(len(values))
            row.classes[name] = Deviation(float(values.mean()), float(margin))
    return [row for row in rows if row.classes]
