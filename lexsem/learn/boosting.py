"""Gradient-boosted trees, trained by LightGBM."""

import logging
import threading
from dataclasses import dataclass
from functools import cache

import numpy as np

from lexsem.learn.classifier import Classifier
from lexsem.learn.trees import Trees, rounded_down

_importing = threading.Lock()


def can_boost() -> bool:
    """LightGBM's wheels need the system's OpenMP, which a stock Mac or a slim image lacks."""
    with _importing:  # A thread that waits for another's failed import gets half a module.
        return _lightgbm_loads()


@cache
def _lightgbm_loads() -> bool:
    try:
        import lightgbm  # noqa: F401
    except OSError:
        logging.getLogger(__name__).warning(
            "Warning: LightGBM needs OpenMP, so a forest stands in for it and scores a little "
            "lower. To add OpenMP: `brew install libomp`, or `apt-get install libgomp1`."
        )
        return False
    return True


@dataclass(eq=False, repr=False)
class BoostedTrees(Classifier):
    """Each tree sees the share `max_features` of the columns.

    `random_cuts`, as in extremely randomised trees, carry over better to new kinds of example.
    """

    rounds: int = 200
    leaves: int = 15
    max_features: float = 0.1
    random_cuts: bool = False
    n_jobs: int = 1
    random_state: int = 0

    def _fit(self, x: np.ndarray, targets: np.ndarray) -> Trees:
        import lightgbm

        if len(self.classes_) < 2:
            raise ValueError("Boosting needs more than one class.")
        settings = {
            "objective": "multiclass",
            "num_class": len(self.classes_),
            "learning_rate": 0.06,
            "num_leaves": self.leaves,
            "feature_fraction": self.max_features,
            "extra_trees": self.random_cuts,
            "max_bin": 63,
            "min_data_in_leaf": 5,
            "lambda_l2": 1,
            "force_col_wise": True,
            "deterministic": True,
            "feature_pre_filter": False,
            "seed": self.random_state,
            # More threads than this only wait for each other.
            "num_threads": min(self.n_jobs, 1 + len(targets) // 20_000),
            "verbose": -1,
        }
        booster = lightgbm.train(settings, lightgbm.Dataset(x, targets), self.rounds)
        return as_trees(booster.dump_model()["tree_info"], len(self.classes_))


def as_trees(dumped: list[dict], labels: int) -> Trees:
    nodes: list[dict] = []
    left: list[int] = []
    roots = []
    for tree in dumped:
        roots.append(len(nodes))
        nodes.append(tree["tree_structure"])
        while len(left) < len(nodes):
            node = nodes[len(left)]
            left.append(len(nodes))
            nodes += [node[side] for side in ("left_child", "right_child") if side in node]
    values = [node.get("leaf_value", node.get("internal_value")) for node in nodes]
    return Trees(
        np.array(roots, np.int32),
        np.arange(len(roots), dtype=np.int32) % labels,
        np.array([node.get("split_feature", -1) for node in nodes], np.int32),
        rounded_down(np.array([node.get("threshold", 0.0) for node in nodes], np.float64)),
        np.array(left, np.int32),
        np.array(values, np.float32)[:, None],
    )
