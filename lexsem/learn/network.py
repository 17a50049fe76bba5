"""A network with one hidden layer. scikit-learn's has no dropout, which these inputs need."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from lexsem.kernels import kernel
from lexsem.learn.classifier import Classifier

_BATCH, _LEARNING_RATE, _WEIGHT_DECAY = 128, 1e-3, 1.0


class Layers(NamedTuple):
    """Each matrix has a last row of biases."""

    hidden: np.ndarray
    output: np.ndarray

    def activations(self, inputs: np.ndarray) -> np.ndarray:
        return np.maximum(inputs @ self.hidden[:-1] + self.hidden[-1], 0)

    def probabilities(self, inputs: np.ndarray) -> np.ndarray:
        return softmax(self.activations(inputs) @ self.output[:-1] + self.output[-1], axis=1)


@dataclass(eq=False, repr=False)
class Network(Classifier):
    """AdamW on the cross-entropy, with dropout on both layers. Inputs should be standardised.

    `epochs` is stretched or cut to take between `min_steps` and `max_steps` batches.
    """

    units: int = 256
    dropout: float = 0.55
    epochs: int = 10
    min_steps: int = 150
    max_steps: int = 2500
    random_state: int = 0

    def _fit(self, x: np.ndarray, targets: np.ndarray) -> Layers:
        return self.train(x.__getitem__, targets)

    def train(self, inputs_of: Callable[[np.ndarray], np.ndarray], targets: np.ndarray) -> Layers:
        """For inputs too large to hold at once: `inputs_of(rows)` makes a batch of them."""
        rng = np.random.default_rng(self.random_state)
        width = inputs_of(np.arange(1)).shape[1]
        shapes = ((width + 1, self.units), (self.units + 1, int(targets.max()) + 1))
        layers = Layers(*(rng.standard_normal(s, np.float32) * s[0] ** -0.5 for s in shapes))
        states = [np.zeros((3, *shape), np.float32) for shape in shapes]
        # Drawing new masks for each batch would cost more than the products do.
        kept = np.float32(1 - self.dropout)
        masks = [
            (rng.random((16 * _BATCH, size), np.float32) >= self.dropout) / kept
            for size in (width, self.units)
        ]
        steps = int(np.clip(self.epochs * len(targets) // _BATCH, self.min_steps, self.max_steps))
        epochs = -(-steps * _BATCH // len(targets))
        order = np.concatenate([rng.permutation(len(targets)) for _ in range(epochs)])
        for step in range(1, steps + 1):
            rows = order[(step - 1) * _BATCH : step * _BATCH]
            input_mask, hidden_mask = (mask[rng.integers(15 * _BATCH) :][:_BATCH] for mask in masks)
            inputs = inputs_of(rows) * input_mask
            active = layers.activations(inputs) * hidden_mask
            errors = softmax(active @ layers.output[:-1] + layers.output[-1], axis=1)
            errors[np.arange(_BATCH), targets[rows]] -= 1
            hidden_errors = errors @ layers.output[:-1].T * (active > 0) * hidden_mask
            rate = _LEARNING_RATE * min(step / 50, 1) * (1 - step / steps)
            corrected = rate * (1 - 0.99**step) ** 0.5
            for layer, state, below, above in zip(
                layers, states, (inputs, active), (hidden_errors, errors), strict=True
            ):
                np.matmul(below.T, above, out=state[0, :-1])
                state[0, -1] = above.sum(axis=0)
                _adam(layer.ravel(), *state.reshape(3, -1), corrected, rate * _WEIGHT_DECAY)
        return layers


@kernel
def _adam(
    weights: np.ndarray,
    gradient: np.ndarray,
    mean: np.ndarray,
    square: np.ndarray,
    rate: float,
    decay: float,
) -> None:
    step_size, keep, tiny = np.float32(rate), np.float32(1 - decay), np.float32(1e-12)
    for at in range(len(weights)):
        # `tiny` also keeps idle weights clear of subnormal numbers, which are slow.
        mean[at] += np.float32(0.1) * (gradient[at] - mean[at]) + tiny
        square[at] += np.float32(0.01) * (gradient[at] * gradient[at] - square[at]) + tiny
        weights[at] = keep * weights[at] - step_size * mean[at] / np.sqrt(square[at])
