"""The two inner loops of logistic model trees: LogitBoost and the C4.5 split."""

import numpy as np

from lexsem.kernels import kernel

MAX_RESPONSE = 3.0
MIN_GAP = 1e-5  # closer values are not cut apart


@kernel
def boost(
    x: np.ndarray, y: np.ndarray, fitted: int, model: np.ndarray, rounds: int, patience: int
) -> np.ndarray:
    """Add LogitBoost rounds to `model` (classes x features, then the intercept), in place.

    It learns from the first `fitted` rows. Returns the errors on the others after each round, and
    gives up `patience` rounds after their last minimum.
    """
    rows, features = x.shape
    classes = len(model)
    scores, odds = np.zeros((rows, classes)), np.zeros((fitted, classes))
    for row in range(rows):
        for k in range(classes):
            score = model[k, features]
            for j in range(features):
                score += model[k, j] * x[row, j]
            scores[row, k] = score
    errors = np.zeros(rounds, np.int64)
    best = 0
    for step in range(rounds):
        _softmax(scores, odds)
        # With two classes, the second regression is the first with its sign turned.
        for k in range(classes if classes > 2 else 1):
            feature, slope, intercept = _best_line(x, y, k, odds)
            for other in range(classes):
                share = (other == k) - 1 / classes
                if classes > 2:
                    share *= (classes - 1) / classes
                model[other, feature] += share * slope
                model[other, features] += share * intercept
                for row in range(rows):
                    scores[row, other] += share * (slope * x[row, feature] + intercept)
        for row in range(fitted, rows):
            top = 0
            for k in range(classes):
                top = k if scores[row, k] > scores[row, top] else top
            errors[step] += top != y[row]
        best = step if errors[step] < errors[best] else best
        if step - best >= patience:
            return errors[: step + 1]
    return errors


@kernel
def _softmax(scores: np.ndarray, out: np.ndarray) -> None:
    for row in range(len(out)):
        top, total = -np.inf, 0.0
        for k in range(out.shape[1]):
            top = max(top, scores[row, k])
        for k in range(out.shape[1]):
            out[row, k] = 1.0 if scores[row, k] == top else np.exp(scores[row, k] - top)
            total += out[row, k]
        for k in range(out.shape[1]):
            out[row, k] /= total


@kernel
def _best_line(x: np.ndarray, y: np.ndarray, k: int, p: np.ndarray) -> tuple[int, float, float]:
    """The single feature that best fits class k's working response, by weighted least squares."""
    features = x.shape[1]
    sum_x, sum_xx, sum_xz = np.zeros(features), np.zeros(features), np.zeros(features)
    sum_w = sum_z = 0.0
    for row in range(len(p)):
        if y[row] == k:
            residual = 1 - p[row, k]
            weight = residual * max(p[row, k], 1 / MAX_RESPONSE)
        else:
            residual = -p[row, k]
            weight = p[row, k] * max(1 - p[row, k], 1 / MAX_RESPONSE)
        sum_w += weight
        sum_z += residual  # the weight times the response
        for j in range(features):
            value = x[row, j]
            sum_x[j] += weight * value
            sum_xx[j] += weight * value * value
            sum_xz[j] += residual * value
    if sum_w < 1e-100:
        return 0, 0.0, 0.0
    best, best_gain, slope = 0, 0.0, 0.0
    for j in range(features):
        variance = sum_xx[j] - sum_x[j] * sum_x[j] / sum_w
        covariance = sum_xz[j] - sum_x[j] * sum_z / sum_w
        if variance > 1e-10 * sum_xx[j] and covariance * covariance > best_gain * variance:
            best, best_gain, slope = j, covariance * covariance / variance, covariance / variance
    return best, slope, (sum_z - slope * sum_x[best]) / sum_w


@kernel
def best_cuts(
    columns: np.ndarray, y: np.ndarray, order: np.ndarray, totals: np.ndarray, n_log_n: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each feature's best information gain, less the cost of choosing a cut, and its left size.

    `order[j]` holds a node's rows sorted by feature j, and `totals` its class counts.
    """
    features, rows = order.shape
    classes = len(totals)
    least = min(max(0.1 * rows / classes, 2.0), 25.0)
    gains, sizes = np.zeros(features), np.zeros(features, np.int64)
    left = np.zeros(classes, np.int64)
    entropy = n_log_n[rows]
    for k in range(classes):
        entropy -= n_log_n[totals[k]]
    for j in range(features):
        for k in range(classes):
            left[k] = 0
        cuts, lowest = 0, np.inf
        for size in range(1, rows):
            left[y[order[j, size - 1]]] += 1
            gap = columns[j, order[j, size]] - columns[j, order[j, size - 1]]
            if gap > MIN_GAP and min(size, rows - size) >= least:
                cuts += 1
                remaining = n_log_n[size] + n_log_n[rows - size]
                for k in range(classes):
                    remaining -= n_log_n[left[k]] + n_log_n[totals[k] - left[k]]
                if remaining < lowest:
                    lowest, sizes[j] = remaining, size
        if cuts:
            gains[j] = (entropy - lowest - np.log2(cuts)) / rows
    return gains, sizes
