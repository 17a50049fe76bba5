"""The one step of ridge regression that costs anything. It does not import scikit-learn."""

import numpy as np
from scipy.linalg import cholesky, get_lapack_funcs


def inverse_of(dots: np.ndarray, penalties: np.ndarray | float) -> np.ndarray:
    """The inverse of a matrix of dot products with `penalties` added to its diagonal.

    The dual weights are `inverse @ targets`. An example that was left out would have scored its
    target less its dual weight over its entry on the diagonal.
    """
    penalised = dots.copy()
    penalised[np.diag_indices(len(dots))] += penalties
    root = cholesky(penalised, overwrite_a=True, check_finite=False)
    upper, _ = get_lapack_funcs("potri", [root])(root, overwrite_c=True)
    return upper + np.triu(upper, 1).T
