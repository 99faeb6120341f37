"""Validation of X, the table with a row for each example and a column for each feature."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.estimator import check_fitted
from bayesviz.language.arguments import float_array, require_columns
from bayesviz.language.messages import plural, quoted, say


class FeatureCheckMixin:
    """A mixin that records the features seen in `fit`, and checks that later input has the same features."""

    features_: Sequence[Any]
    _input_tags: tuple[str, ...] = ()  # the scikit-learn input tags that hold for the model, such as "sparse"

    @property
    def n_features_in_(self) -> int:
        """The number of features seen in `fit`."""
        return len(self.features_)

    @property
    def feature_names_in_(self) -> Array:
        """The names of the features seen in `fit`. As in scikit-learn, it exists only if all names are strings."""
        if not all(isinstance(name, str) for name in self.features_):
            raise AttributeError("feature_names_in_")
        return np.array(self.features_, dtype=object)

    @property
    def column_names(self) -> list[Any]:
        """The columns of the DataFrame seen in `fit`. The list is empty if the model has not been fitted to one."""
        return list(self.features_) if hasattr(self, "features_") and self._has_column_names else []

    def _record_features(self, X: Any) -> None:
        self._has_column_names = isinstance(X, pd.DataFrame)
        self.features_ = list(X.columns) if self._has_column_names else range(as_table(X).shape[1])
        if not self.features_:
            raise InputError(say("There are no features to learn from."))
        if self._has_column_names and X.columns.has_duplicates:
            raise InputError(say("Two features have the same name. Rename one."))

    def _read_table(self, X: Any) -> Any:
        """Return X as a table that has exactly the features seen in `fit`, in the same order."""
        check_fitted(self)
        if self._has_column_names and isinstance(X, pd.DataFrame):
            require_columns(X, self.features_)
            return X if list(X.columns) == self.features_ else X[self.features_]
        if sparse.issparse(X) and "sparse" not in self._input_tags:
            raise InputError(
                say(
                    "{model} takes no sparse matrix. Call toarray(), or use MultinomialNB or BernoulliNB.",
                    model=type(self).__name__,
                )
            )
        X = as_table(X)
        if X.shape[1] != len(self.features_):
            raise InputError(
                plural(
                    "X has {given} features, but {model} is expecting {n} feature as input.",
                    "X has {given} features, but {model} is expecting {n} features as input.",
                    len(self.features_),
                    given=X.shape[1],
                    model=type(self).__name__,
                )
            )
        return X

    def _read_columns(self, X: Any) -> Iterator[tuple[Any, pd.Series]]:
        """Return the name and the column of each feature."""
        columns = (column for _, column in pd.DataFrame(self._read_table(X)).items())
        return zip(self.features_, columns, strict=True)

    def _read_points(self, X: Any) -> Array:
        """Return X as an array of floats in which no value is missing."""
        return require_complete(as_float_array(self._read_table(X)), self.features_)


def as_table(X: Any) -> Any:
    """Check that X has two dimensions and at least one column. Nested lists become an array."""
    table = X if hasattr(X, "shape") else np.array(X, dtype=object)
    if table.ndim != 2:
        raise InputError(say("X must be a table. Reshape your data into a row for each example."))
    if not table.shape[1]:
        raise InputError(
            say("X has 0 feature(s) (shape={shape}) while a minimum of 1 is required.", shape=str(table.shape))
        )
    return table


def as_float_array(values: Any) -> Array:
    """Convert the values to an array of floats, with NaN for each missing value."""
    floats = float_array(values, "X", lambda why: say("This model needs numbers as features ({reason}).", reason=why))
    if (np.abs(floats) > 1e100).any():
        raise InputError(say("A feature is infinite or beyond 1e100, too large to compute with."))
    return floats


def check_range(ranges: Any) -> None:
    """Refuse a feature whose range (maximum minus minimum) is so small that squared differences would round to 0."""
    if np.any((ranges > 0) & (ranges < 1e-140)):
        raise InputError(say("A feature varies by less than 1e-140, too little to compute with. Scale it up."))


def require_complete(points: Array, features: Sequence[Any]) -> Array:
    """Return the points unchanged, or raise an error that names the first missing value."""
    if np.isnan(points).any():
        row, column = np.argwhere(np.isnan(points))[0]
        raise InputError(
            say("Row {row} has no value (NaN) for the feature {name}.", row=row + 1, name=quoted(features[column]))
        )
    return points
