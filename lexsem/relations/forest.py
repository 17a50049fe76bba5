"""Breiman's Random Forest, on features cut into 256 levels.

It has scikit-learn's defaults: bootstrap samples, Gini impurity, the square root of the features
at each split, and full depth. Counting levels instead of sorting values is what makes the paper's
13,222 features affordable.
"""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from lexsem.kernels import kernel, lowest_bit, prefetch
from lexsem.relations.trees import Trees

LEVELS = 256


def threads() -> int:
    """Every core, unless OMP_NUM_THREADS says otherwise, as for NumPy and LightGBM."""
    setting = os.environ.get("OMP_NUM_THREADS", "")
    return int(setting) if setting.isdecimal() and int(setting) else os.cpu_count() or 1


def train_forest(
    blocks: Iterable[np.ndarray], labels: np.ndarray, label_count: int, trees: int, seed: int
) -> Trees:
    """`blocks` are groups of columns, so that the float matrix is never whole in memory."""
    parts, lows, widths = [], [], []
    for block in blocks:
        block = np.ascontiguousarray(block, np.float32)
        lows.append(block.min(axis=0))
        widths.append((block.max(axis=0) - lows[-1]) / LEVELS)
        if widths[-1].any():
            parts.append(_levels(block, lows[-1], widths[-1]))
        else:
            parts.append(np.zeros(block.shape[::-1], np.uint8))
    levels, low, width = np.concatenate(parts), np.concatenate(lows), np.concatenate(widths)
    del parts

    def grow(tree: int) -> tuple[np.ndarray, ...]:
        rng = np.random.default_rng([seed, tree])
        weights = np.bincount(rng.integers(len(labels), size=len(labels)), minlength=len(labels))
        return _grow(levels, labels, weights, label_count, rng.integers(1 << 31))

    with ThreadPoolExecutor(threads()) as pool:
        grown = list(pool.map(grow, range(trees)))
    sizes = [len(tree[0]) for tree in grown]
    roots = np.cumsum(sizes) - sizes
    features, cuts, left, counts = map(np.concatenate, zip(*grown, strict=True))
    return Trees(
        roots.astype(np.int32),
        np.zeros(trees, np.int32),
        features,
        (low[features] + cuts * width[features]).astype(np.float32),
        (left + np.repeat(roots, sizes)).astype(np.int32),
        (counts / counts.sum(axis=1, keepdims=True) / trees).astype(np.float32),
    )


@kernel
def _levels(block: np.ndarray, low: np.ndarray, width: np.ndarray) -> np.ndarray:
    """Columns x rows: each value's level, in equal steps from its column's lowest."""
    levels = np.empty((block.shape[1], len(block)), np.uint8)
    scale = (1 / np.maximum(width, np.float32(1e-30))).astype(np.float32)
    tile = np.empty((64, block.shape[1]), np.uint8)
    for start in range(0, len(block), len(tile)):
        count = min(len(tile), len(block) - start)
        for row in range(count):
            for column in range(block.shape[1]):
                level = (block[start + row, column] - low[column]) * scale[column]
                tile[row, column] = min(np.int32(level), np.int32(LEVELS - 1))
        for column in range(block.shape[1]):
            for row in range(count):
                levels[column, start + row] = tile[row, column]
    return levels


@kernel
def _grow(
    levels: np.ndarray, labels: np.ndarray, weights: np.ndarray, label_count: int, seed: int
) -> tuple[np.ndarray, ...]:
    """One tree: its nodes' features, cuts (in levels), left children and label counts."""
    np.random.seed(seed)
    rows = np.flatnonzero(weights).astype(np.uint32)  # unsigned indices need no check for < 0
    room = 2 * len(rows)
    features, cuts = np.full(room, -1, np.int32), np.zeros(room, np.float32)
    left, counts = np.zeros(room, np.int32), np.zeros((room, label_count), np.float32)
    spans = np.zeros((room, 2), np.int64)
    spans[0, 1] = len(rows)
    candidates, wanted = np.arange(len(levels)), max(int(np.sqrt(len(levels))), 1)
    histogram = np.zeros(LEVELS * label_count, np.float32)
    gathered, below = np.empty(len(rows), np.uint8), np.zeros(label_count, np.float32)
    cells, node, nodes = levels.reshape(-1, 1), -1, 1
    while (node := node + 1) < nodes:
        members = rows[spans[node, 0] : spans[node, 1]]
        own_labels = labels[members].astype(np.uint32)
        own_weights = weights[members].astype(np.float32)
        totals = counts[node]
        for at in range(len(members)):
            totals[own_labels[at]] += own_weights[at]
        total = totals.sum()
        if totals.max() == total:
            continue
        present, best = np.flatnonzero(totals).astype(np.uint32), np.float32(-1)
        for drawn in range(len(candidates)):
            if drawn >= wanted and best >= 0:
                break
            # Features are drawn one ahead, to fetch the next one's levels from memory meanwhile.
            ahead = min(drawn + 1, len(candidates) - 1)
            for place in range(drawn + 1 if drawn else 0, ahead + 1):
                other = np.random.randint(place, len(candidates))
                candidates[other], candidates[place] = candidates[place], candidates[other]
            feature, following = candidates[drawn], candidates[ahead] * levels.shape[1]
            for at in range(len(members)):
                prefetch(cells, following + members[at])
                gathered[at] = levels[feature, members[at]]
                histogram[own_labels[at] * np.uint32(LEVELS) + gathered[at]] += own_weights[at]
            below[:] = 0
            size, previous = np.float32(0), 0
            left_squares = right_squares = np.float32(0)
            for word in range(LEVELS // 64):
                occupied = np.uint64(0)
                for at in range(len(members)):
                    inside = np.uint64(gathered[at] >> 6 == word)
                    occupied |= inside << np.uint64(gathered[at] & 63)
                while occupied:
                    level = 64 * word + lowest_bit(occupied)
                    occupied &= occupied - np.uint64(1)
                    if size:
                        purity = left_squares / size + right_squares / (total - size)
                        if purity > best:
                            best, features[node] = purity, feature
                            cuts[node] = (previous + 1 + level) / 2
                    size = left_squares = right_squares = np.float32(0)
                    for label in present:
                        cell = np.uint64(label * np.uint32(LEVELS) + level)
                        moved = below[label] + histogram[cell]
                        below[label], histogram[cell] = moved, 0
                        size += moved
                        left_squares += moved * moved
                        right_squares += (totals[label] - moved) * (totals[label] - moved)
                    previous = level
        if best >= 0:
            goes_left = levels[features[node]][members] < cuts[node]
            middle = spans[node, 0] + goes_left.sum()
            members[:] = np.concatenate((members[goes_left], members[~goes_left]))
            spans[nodes, 0], spans[nodes, 1] = spans[node, 0], middle
            spans[nodes + 1, 0], spans[nodes + 1, 1] = middle, spans[node, 1]
            left[node], nodes = nodes, nodes + 2
    return features[:nodes].copy(), cuts[:nodes].copy(), left[:nodes].copy(), counts[:nodes].copy()
