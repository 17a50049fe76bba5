"""Breiman's Random Forest, on features cut into 256 levels.

Trees grow to full depth on bootstrap samples, by Gini impurity, and a split tries the square root
of the features. Each block of features is drawn from about equally often, or the paper's 22
similarities would be lost among its 44 vectors. Two things make 13,222 features affordable: levels
are counted instead of values sorted, and a vector that many rows share is stored once.
"""

from collections.abc import Iterable

import numpy as np

from lexsem.kernels import equal_bytes, kernel, lowest_bit, prefetch
from lexsem.relations.trees import Trees
from lexsem.vectors.threads import in_threads

LEVELS = 256
# Some columns of all rows: their distinct values, and each row's place among those.
Shared = tuple[np.ndarray, np.ndarray]


def train_forest(
    blocks: Iterable[Shared], labels: np.ndarray, label_count: int, trees: int, seed: int
) -> Trees:
    parts, lows, widths, indices = [], [], [], []
    for values, index in blocks:
        lows.append(values.min(axis=0))
        widths.append((values.max(axis=0) - lows[-1]) / LEVELS)
        scaled = (values - lows[-1]) * (1 / np.maximum(widths[-1], 1e-30))
        parts.append(np.minimum(scaled, LEVELS - 1, out=scaled).astype(np.uint8).T)
        indices.append(index.astype(np.uint32))
    block_of = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    lengths = np.array([part.shape[1] for part in parts])[block_of]
    columns = np.column_stack([np.cumsum(lengths) - lengths, block_of])
    levels, places = np.concatenate(parts, axis=None), np.column_stack(indices)
    low, width = np.concatenate(lows), np.concatenate(widths)
    del parts
    # A narrow block's features stand in the draw several times.
    in_block = np.bincount(block_of)
    pool = np.repeat(np.arange(len(columns)), (in_block.max() // in_block)[block_of])
    columns, tried = columns[pool], int(np.sqrt(len(columns)))

    def grow(tree: int) -> tuple[np.ndarray, ...]:
        rng = np.random.default_rng([seed, tree])
        weights = np.bincount(rng.integers(len(labels), size=len(labels)), minlength=len(labels))
        own_seed = rng.integers(1 << 31)
        return _grow(levels, columns, places, labels, weights, label_count, tried, own_seed)

    grown = in_threads(grow, range(trees))
    sizes = [len(tree[0]) for tree in grown]
    roots = np.cumsum(sizes) - sizes
    features, cuts, left, counts = map(np.concatenate, zip(*grown, strict=True))
    features = np.where(features < 0, -1, pool[features])
    return Trees(
        roots.astype(np.int32),
        np.zeros(trees, np.int32),
        features.astype(np.int32),
        (low[features] + cuts * width[features]).astype(np.float32),
        (left + np.repeat(roots, sizes)).astype(np.int32),
        (counts / counts.sum(axis=1, keepdims=True) / trees).astype(np.float32),
    )


@kernel
def _grow(
    levels: np.ndarray,
    columns: np.ndarray,
    places: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    label_count: int,
    wanted: int,
    seed: int,
) -> tuple[np.ndarray, ...]:
    """One tree: its nodes' features, cuts (in levels), left children and label counts.

    With `start, block = columns[feature]`, a row's level is `levels[start + places[row, block]]`.
    """
    np.random.seed(seed)
    rows = np.flatnonzero(weights)
    room = 2 * len(rows)
    features, cuts = np.full(room, -1, np.int32), np.zeros(room, np.float32)
    left, counts = np.zeros(room, np.int32), np.zeros((room, label_count), np.int64)
    spans = np.zeros((room, 2), np.int64)
    spans[0, 1] = len(rows)
    candidates = np.arange(len(columns)).astype(np.int32)
    # The node's rows. Unsigned indices need no check for < 0.
    own_places = np.empty((places.shape[1], len(rows)), np.uint32)
    own_cells, own_weights = np.empty(len(rows), np.uint32), np.empty(len(rows), np.int32)
    histogram, occupied = np.zeros(LEVELS * label_count, np.int32), np.zeros(LEVELS, np.uint8)
    slots, totals = np.empty(label_count, np.int64), np.empty(label_count, np.int64)
    below, cells, node, nodes = np.empty(label_count, np.int64), levels.reshape(-1, 1), -1, 1
    while (node := node + 1) < nodes:
        first, count = spans[node, 0], spans[node, 1] - spans[node, 0]
        present = total = 0
        for at in range(first, first + count):
            counts[node, labels[rows[at]]] += weights[rows[at]]
        for label in range(label_count):
            slots[label], totals[present] = present, counts[node, label]
            present, total = present + (counts[node, label] > 0), total + counts[node, label]
        if present == 1:
            continue
        for at in range(count):
            row = rows[first + at]
            own_cells[at], own_weights[at] = slots[labels[row]] * LEVELS, weights[row]
            for block in range(places.shape[1]):
                own_places[block, at] = places[row, block]
        best, ordered = -1.0, 0
        for drawn in range(len(candidates)):
            if (drawn >= wanted and best >= 0) or best >= total:  # the latter is a perfect split
                break
            if drawn == ordered:  # Many are drawn at once, so that their cache misses overlap.
                ordered = min(drawn + wanted, len(candidates))
                for at in range(drawn, ordered):
                    other = at + int(np.random.random() * (len(candidates) - at))
                    candidates[other], candidates[at] = candidates[at], candidates[other]
                for at in range(drawn, ordered):
                    prefetch(columns, candidates[at])
            if drawn + 1 < ordered:
                start, block = columns[candidates[drawn + 1], 0], columns[candidates[drawn + 1], 1]
                for at in range(min(count, 12)):
                    prefetch(cells, start + own_places[block, at])
            feature = candidates[drawn]
            offset, block = np.uint64(columns[feature, 0]), columns[feature, 1]
            for at in range(count):
                cell = levels[offset + own_places[block, at]]
                histogram[own_cells[at] + cell] += own_weights[at]
                occupied[cell] = 1
            for slot in range(present):
                below[slot] = 0
            size = previous = left_squares = right_squares = 0
            for word in range(0, LEVELS, 64):
                waiting = equal_bytes(occupied, word, np.uint8(1))
                while waiting:
                    level = word + lowest_bit(waiting)
                    waiting &= waiting - np.uint64(1)
                    purity = float(left_squares) * (total - size) + float(right_squares) * size
                    if size and purity > best * (size * (total - size)):
                        best = purity / (size * (total - size)) * (1 + 1e-12)
                        features[node], cuts[node] = feature, (previous + 1 + level) / 2
                    size = left_squares = right_squares = 0
                    for slot in range(present):
                        place = np.uint64(slot * LEVELS + level)
                        moved = below[slot] + histogram[place]
                        below[slot], histogram[place] = moved, 0
                        size += moved
                        left_squares += moved * moved
                        right_squares += (totals[slot] - moved) * (totals[slot] - moved)
                    previous = level
            for level in range(LEVELS):
                occupied[level] = 0
        if best >= 0:
            start, block = columns[features[node], 0], columns[features[node], 1]
            members, middle, behind = rows[first : first + count].copy(), first, first + count
            for at in range(count):
                if levels[start + own_places[block, at]] < cuts[node]:
                    rows[middle], middle = members[at], middle + 1
                else:
                    rows[behind - 1], behind = members[at], behind - 1
            spans[nodes, 0], spans[nodes, 1] = first, middle
            spans[nodes + 1, 0], spans[nodes + 1, 1] = middle, first + count
            left[node], nodes = nodes, nodes + 2
    return features[:nodes].copy(), cuts[:nodes].copy(), left[:nodes].copy(), counts[:nodes].copy()
