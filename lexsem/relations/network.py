"""A network with one hidden layer. scikit-learn's has no dropout, which these inputs need."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lexsem.kernels import kernel

_BATCH, _UNITS, _PASSES = 128, 256, 10
_RATE, _DECAY, _DROPOUT = 1e-3, 1.0, 0.55


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


@dataclass
class Network:
    """Each matrix has a last row of biases."""

    hidden: np.ndarray
    output: np.ndarray

    def activations(self, inputs: np.ndarray) -> np.ndarray:
        return np.maximum(inputs @ self.hidden[:-1] + self.hidden[-1], 0)

    def scores(self, inputs: np.ndarray) -> np.ndarray:
        return self.activations(inputs) @ self.output[:-1] + self.output[-1]


def train_network(
    inputs_of: Callable[[np.ndarray], np.ndarray],
    labels: np.ndarray,
    label_count: int,
    seed: int,
) -> Network:
    """AdamW on the cross-entropy. `inputs_of(rows)` gives a batch of standardised inputs."""
    rng = np.random.default_rng(seed)
    width = inputs_of(np.arange(1)).shape[1]
    shapes = ((width + 1, _UNITS), (_UNITS + 1, label_count))
    layers = [rng.standard_normal(shape, np.float32) * shape[0] ** -0.5 for shape in shapes]
    network, states = Network(*layers), [np.zeros((3, *shape), np.float32) for shape in shapes]
    # Drawing new masks for each batch would cost more than the products do.
    masks = [
        ((rng.random((16 * _BATCH, size), np.float32) >= _DROPOUT) / np.float32(1 - _DROPOUT))
        for size in (width, _UNITS)
    ]
    steps = int(np.clip(_PASSES * len(labels) // _BATCH, 150, 2500))
    passes = -(-steps * _BATCH // len(labels))
    order = np.concatenate([rng.permutation(len(labels)) for _ in range(passes)])
    for step in range(1, steps + 1):
        rows = order[(step - 1) * _BATCH : step * _BATCH]
        into, within = (mask[rng.integers(15 * _BATCH) :][:_BATCH] for mask in masks)
        inputs = inputs_of(rows) * into
        active = network.activations(inputs) * within
        errors = softmax(active @ network.output[:-1] + network.output[-1])
        errors[np.arange(_BATCH), labels[rows]] -= 1
        blame = errors @ network.output[:-1].T * (active > 0) * within
        pace = _RATE * min(step / 50, 1) * (1 - step / steps)
        for layer, state, below, above in zip(
            layers, states, (inputs, active), (blame, errors), strict=True
        ):
            np.matmul(below.T, above, out=state[0, :-1])
            state[0, -1] = above.sum(axis=0)
            _adam(
                layer.ravel(), *state.reshape(3, -1), pace * (1 - 0.99**step) ** 0.5, pace * _DECAY
            )
    return network


@kernel
def _adam(
    weights: np.ndarray,
    gradient: np.ndarray,
    mean: np.ndarray,
    square: np.ndarray,
    rate: float,
    decay: float,
) -> None:
    pace, keep, tiny = np.float32(rate), np.float32(1 - decay), np.float32(1e-12)
    for at in range(len(weights)):
        # `tiny` also keeps idle weights clear of subnormal numbers, which are slow.
        mean[at] += np.float32(0.1) * (gradient[at] - mean[at]) + tiny
        square[at] += np.float32(0.01) * (gradient[at] * gradient[at] - square[at]) + tiny
        weights[at] = keep * weights[at] - pace * mean[at] / np.sqrt(square[at])
