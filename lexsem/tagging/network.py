"""The tagger's network in floating point: a training step, and quantisation to a Model."""

from collections.abc import Callable

import numpy as np

from lexsem.kernels import kernel
from lexsem.tagging.decoder import BEFORE, HIDDEN, MEMORIES, WINDOW
from lexsem.tagging.model import EMBEDDING, Model

DENSE_LEARNING_RATE, SPARSE_LEARNING_RATE, WEIGHT_DECAY = 3e-3, 0.08, 0.02
PRIOR_WEIGHT = 0.3  # of the second task, which guesses the tag from the word alone
CANDIDATE_ODDS = 300  # A tag this much less likely than a word's best is never tried.
DROPOUT = 0.1


class Network:
    """A feature's embedding is its own row plus a learnt projection of what is `known` of it."""

    def __init__(self, tags: int, features: int, known: int, rng: np.random.Generator) -> None:
        def weights(rows: int, columns: int, fan_in: int) -> np.ndarray:
            return rng.standard_normal((rows, columns), np.float32) * fan_in**-0.5

        self.rng = rng
        self.own = weights(features + 1, EMBEDDING, 10_000)
        self.own[-1] = 0
        self._own_squares = np.full(features + 1, 1e-3, np.float32)
        self.dense = {
            "known": weights(known, EMBEDDING, 16 * max(known, 1)),
            "window": weights(WINDOW * EMBEDDING, HIDDEN, WINDOW * EMBEDDING),
            "history": weights(MEMORIES * (tags + 1), HIDDEN, 100),
            "output": weights(HIDDEN, tags, HIDDEN),
            "bias": np.zeros((1, tags), np.float32),
            "prior": weights(EMBEDDING, tags, EMBEDDING),
        }
        self._moments = {n: np.zeros((2, w.size), np.float32) for n, w in self.dense.items()}
        self._steps = 0

    def train_step(
        self,
        features: np.ndarray,
        known: np.ndarray,
        windows: np.ndarray,
        memory: np.ndarray,
        targets: np.ndarray,
        schedule: float,
    ) -> None:
        """One step on some tokens. `features` and `known` have a last row for the sentence's edge.

        `windows` holds the rows around each token, and `targets` its probability of each tag.
        `schedule` scales the learning rates.
        """
        w, (tokens, tags) = self.dense, targets.shape
        embedded = known @ w["known"]
        _gather(features, self.own, embedded)
        inputs = embedded[windows].reshape(tokens, -1)
        hidden = inputs @ w["window"]
        remembered = memory + np.arange(MEMORIES, dtype=np.int32) * np.int32(tags + 1)
        _gather(remembered, w["history"], hidden)
        kept = self.rng.integers(256, size=hidden.shape, dtype=np.uint8) >= 256 * DROPOUT
        slope = ((hidden > 0) & kept) * np.float32(1 / (1 - DROPOUT))
        hidden *= slope

        d_scores = _softmax(hidden @ w["output"] + w["bias"]) - targets
        d_prior = PRIOR_WEIGHT * (_softmax(embedded[:-1] @ w["prior"]) - targets)
        d_hidden = (d_scores @ w["output"].T) * slope
        d_embedded, d_history = np.zeros_like(embedded), np.zeros_like(w["history"])
        d_embedded[:-1] = d_prior @ w["prior"].T
        d_inputs = (d_hidden @ w["window"].T).reshape(-1, EMBEDDING)
        _scatter(windows.reshape(-1, 1), d_inputs, d_embedded)
        _scatter(remembered, d_hidden, d_history)
        gradients = {
            "known": known.T @ d_embedded,
            "window": inputs.T @ d_hidden,
            "history": d_history,
            "output": hidden.T @ d_scores,
            "bias": d_scores.sum(0),
            "prior": embedded[:-1].T @ d_prior,
        }
        self._steps += 1
        dense_rate = DENSE_LEARNING_RATE * schedule * min(1, self._steps / 100)
        for name, gradient in gradients.items():
            _adam(w[name].ravel(), gradient.ravel(), self._moments[name], dense_rate, WEIGHT_DECAY)
        _adagrad(features, d_embedded, self.own, self._own_squares, SPARSE_LEARNING_RATE * schedule)

    def quantised(
        self, tags: list[str], keys: np.ndarray, known: np.ndarray, sample: np.ndarray
    ) -> Model:
        """The model in integers. `sample` holds the features of typical tokens."""
        w = self.dense
        table = self.own + known @ w["known"]
        window = np.hstack(np.split(w["window"], WINDOW))
        embedded = np.zeros((len(sample), EMBEDDING), np.float32)
        _gather(sample, table, embedded)

        embeddings, table_unit = _to_bytes(table, lambda values: np.quantile(values, 0.99999))
        window_bytes, window_unit = _to_bytes(window, np.max)
        prior_bytes, prior_unit = _to_bytes(w["prior"], np.max)
        output, output_unit = _to_bytes(w["output"].T, np.max)
        _, unit = _to_bytes(embedded @ window, lambda values: np.quantile(values, 0.9998))
        scales = table_unit * window_unit / unit, np.log(CANDIDATE_ODDS) / table_unit / prior_unit
        return Model(
            tags,
            keys,
            embeddings,
            np.hstack([window_bytes, prior_bytes]),
            np.array(scales, np.float32),
            np.rint(w["history"] / unit).astype(np.int16).reshape(MEMORIES, -1, HIDDEN),
            np.ascontiguousarray(output, np.int16),
            np.rint(w["bias"][0] / unit / output_unit).astype(np.int32),
        )


def windows_of(lengths: np.ndarray) -> np.ndarray:
    """For sentences laid end to end, each token's neighbours. The edge is one past the last."""
    ends = np.cumsum(lengths)
    around = np.arange(ends[-1])[:, None] + np.arange(WINDOW) - BEFORE
    first, end = (np.repeat(bounds, lengths)[:, None] for bounds in (ends - lengths, ends))
    return np.where((first <= around) & (around < end), around, ends[-1]).astype(np.int32)


def _to_bytes(values: np.ndarray, largest: Callable) -> tuple[np.ndarray, float]:
    unit = float(largest(np.abs(values))) / 127
    return np.rint(values / unit).clip(-127, 127).astype(np.int8), unit


def _softmax(scores: np.ndarray) -> np.ndarray:
    # The floor keeps out subnormal numbers, which are slow.
    shares = np.exp(np.maximum(scores - scores.max(1, keepdims=True), -25))
    return shares / shares.sum(1, keepdims=True)


@kernel
def _gather(rows: np.ndarray, table: np.ndarray, sums: np.ndarray) -> None:
    for i in range(len(rows)):
        for k in range(rows.shape[1]):
            row = np.uint32(rows[i, k])
            for d in range(table.shape[1]):
                sums[i, d] += table[row, d]


@kernel
def _scatter(rows: np.ndarray, values: np.ndarray, table: np.ndarray) -> None:
    for i in range(len(rows)):
        for k in range(rows.shape[1]):
            row = np.uint32(rows[i, k])
            for d in range(table.shape[1]):
                table[row, d] += values[i, d]


@kernel
def _adagrad(
    rows: np.ndarray, gradients: np.ndarray, table: np.ndarray, squares: np.ndarray, rate: float
) -> None:
    for i in range(len(rows)):
        square = np.float32(0)
        for d in range(EMBEDDING):
            square += gradients[i, d] * gradients[i, d]
        for k in range(rows.shape[1]):
            row = np.uint32(rows[i, k])
            if row < len(table) - 1:
                squares[row] += square / EMBEDDING
                step = np.float32(rate) / np.sqrt(squares[row])
                for d in range(EMBEDDING):
                    table[row, d] -= step * gradients[i, d]


@kernel
def _adam(
    weights: np.ndarray, gradient: np.ndarray, moments: np.ndarray, rate: float, decay: float
) -> None:
    step, kept, tiny = np.float32(rate), np.float32(1 - rate * decay), np.float32(1e-8)
    for i in range(len(weights)):
        moments[0, i] += np.float32(0.1) * (gradient[i] + tiny * tiny - moments[0, i])
        moments[1, i] += np.float32(0.01) * (gradient[i] * gradient[i] + tiny - moments[1, i])
        weights[i] = weights[i] * kept - step * moments[0, i] / np.sqrt(moments[1, i])
