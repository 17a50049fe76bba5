"""Boosted trees. LightGBM trains them; applying them needs only `Trees`."""

import numpy as np

from lexsem.relations.trees import Trees
from lexsem.vectors.threads import threads

_SETTINGS = {
    "objective": "multiclass",
    "learning_rate": 0.06,
    "feature_fraction": 0.1,
    "max_bin": 63,
    "min_data_in_leaf": 5,
    "lambda_l2": 1,
    "force_col_wise": True,
    "deterministic": True,
    "feature_pre_filter": False,
    "verbose": -1,
}


def train_boosted(
    inputs: np.ndarray, targets: np.ndarray, labels: int, seed: int, random_cuts: bool
) -> Trees:
    """Random cuts, as in extremely randomised trees, carry over better to new kinds of word."""
    import lightgbm

    settings = _SETTINGS | {
        "num_class": labels,
        "extra_trees": random_cuts,
        "num_leaves": int(np.clip(len(targets) ** 0.5 / (4 if random_cuts else 5), 4, 31)),
        "seed": seed,
        # More threads than this only wait for each other.
        "num_threads": min(threads(), 1 + len(targets) // 20_000),
    }
    rounds = 120 if len(targets) <= 1000 else 300 if random_cuts else 200
    booster = lightgbm.train(settings, lightgbm.Dataset(inputs, targets), rounds)
    return as_trees(booster.dump_model()["tree_info"], labels)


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
    exact = np.array([node.get("threshold", 0) for node in nodes], np.float64)
    rounded = exact.astype(np.float32)
    values = [node.get("leaf_value", node.get("internal_value")) for node in nodes]
    return Trees(
        np.array(roots, np.int32),
        np.arange(len(roots), dtype=np.int32) % labels,
        np.array([node.get("split_feature", -1) for node in nodes], np.int32),
        np.where(rounded > exact, np.nextafter(rounded, np.float32(-np.inf)), rounded),
        np.array(left, np.int32),
        np.array(values, np.float32)[:, None],
    )
