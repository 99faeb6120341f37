"""Standardisation of features: z = (x − mean) / standard deviation."""

from typing import Any, Self

import numpy as np

from bayesviz.arrays import Array
from bayesviz.classifiers.features import FeatureCheckMixin, check_range
from bayesviz.errors import InputError
from bayesviz.estimator import Estimator, check_fitted
from bayesviz.language.messages import say


class Scale(FeatureCheckMixin, Estimator):
    """Standardise each feature to mean 0 and standard deviation 1, as scikit-learn's `StandardScaler` does.

    The output does not depend on the origin or the unit of any feature. A constant feature becomes 0. There are no
    parameters.

    Attributes
    ----------
    centre_ : ndarray of shape (n_features,)
        The mean of each feature.
    spread_ : ndarray of shape (n_features,)
        The standard deviation of each feature, dividing by n. It is 1 for a constant feature.
    n_features_in_ : int
        The number of features seen in `fit`.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.Scale().fit_transform([[10, 5], [30, 5]]).tolist()
    [[-1.0, 0.0], [1.0, 0.0]]
    """

    @classmethod
    def of(cls, points: Any) -> Self:
        """Return a new `Scale` that is fitted to the points."""
        return cls().fit(points)

    def fit(self, X: Any, y: Any = None) -> Self:
        """Compute the mean and the standard deviation of each feature.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The training rows, without missing values.
        y : None, default=None
            Ignored. Pipelines pass it to every step.

        Returns
        -------
        self
        """
        with self._fitting():
            self._record_features(X)
            if not len(points := self._read_points(X)):
                raise InputError(say("There are no rows to learn from."))
            check_range(np.ptp(points, axis=0))
            # Rounding can give a constant column a tiny standard deviation, which must not be scaled up to 1.
            varies = np.ptp(points, axis=0) > 0
            self.centre_: Array = np.where(varies, points.mean(axis=0), points[0])
            self.spread_: Array = np.where(varies, points.std(axis=0), 1)
        return self

    def __call__(self, points: Array) -> Array:
        """Standardise an array of any shape whose last axis runs over the features, without validating it."""
        return (points - self.centre_) / self.spread_

    def transform(self, X: Any) -> Array:
        """Standardise rows by the means and standard deviations from `fit`.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows to standardise.

        Returns
        -------
        ndarray of shape (n_samples, n_features)
        """
        return self(self._read_points(X))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return the names of the output columns: `input_features`, or else the fitted names, or else x0, x1, …"""
        check_fitted(self)
        names = [name if isinstance(name, str) else f"x{i}" for i, name in enumerate(self.features_)]
        return np.array(names if input_features is None else input_features, dtype=object)

    def fit_transform(self, X: Any, y: Any = None) -> Array:
        """Fit to X, and return X standardised. The parameters are those of `fit`."""
        return self.fit(X).transform(X)
