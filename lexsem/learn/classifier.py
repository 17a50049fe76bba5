"""The contract of lexsem's estimators, which adds one thing to scikit-learn's.

All that an estimator has learnt is `model_`, a named tuple of plain arrays. So it is stored without
pickle, and `type(model_)(**arrays)` predicts the same under any version of scikit-learn.
"""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data


class Classifier(ClassifierMixin, BaseEstimator, ABC):
    _dtype: ClassVar[Any] = np.float32

    def fit(self, X: ArrayLike, y: ArrayLike, **params: Any) -> Self:
        x, y = validate_data(self, X, y, dtype=self._dtype)
        check_classification_targets(y)
        self.classes_, targets = np.unique(y, return_inverse=True)
        self.model_ = self._fit(x, targets, **params)
        return self

    @abstractmethod
    def _fit(self, x: np.ndarray, targets: np.ndarray) -> Any:
        """A named tuple with a method `probabilities(x)`. `targets` are places in `classes_`."""

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self.model_.probabilities(validate_data(self, X, dtype=self._dtype, reset=False))

    def predict(self, X: ArrayLike) -> np.ndarray:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]
