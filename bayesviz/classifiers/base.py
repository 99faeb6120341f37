"""What all classifiers share: checked input, class labels, and Bayes' rule in log space."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.language.messages import joined, plural, quoted, say, sentences


class Classifier(ABC):
    classes_: Array
    features_: Sequence[Any]
    _takes_sparse = False

    @abstractmethod
    def scores(self, X: Any) -> Array:
        """A column for each class. The highest wins, and a tie goes to the first."""

    def predict(self, X: Any) -> Array:
        winners = self.scores(X).argmax(axis=1)
        return self.classes_[winners]

    def score(self, X: Any, y: Any) -> float:
        """The share of rows predicted correctly."""
        answers = self.predict(X)
        return float(np.mean(answers == flat_labels(y, len(answers))))

    def _start(self, X: Any, labels: Any) -> None:
        """Note the features and the classes."""
        self._named = isinstance(X, pd.DataFrame)
        self.features_ = list(X.columns) if self._named else range(_table(X).shape[1])
        if not self.features_:
            raise InputError(say("There are no features to learn from."))
        if self._named and X.columns.has_duplicates:
            raise InputError(say("Two features have the same name. Rename one."))
        classes = pd.Series(flat_labels(labels)).drop_duplicates()
        self.classes_ = classes.sort_values(key=lambda c: c.map(lambda v: (isinstance(v, str), v))).to_numpy()

    def _encode(self, y: Any, rows: int) -> Array:
        """Labels as positions in `classes_`."""
        labels = flat_labels(y, rows)
        codes = pd.Index(self.classes_).get_indexer(labels)
        if (codes < 0).any():
            raise InputError(
                say("The label {label} is not among the model's classes.", label=quoted(labels[codes.argmin()]))
            )
        return codes

    def _rows(self, X: Any) -> Any:
        """X with the fitted features, in their order."""
        if not hasattr(self, "classes_"):
            raise InputError(say("The model has not seen any data yet. Call fit first."))
        if self._named and isinstance(X, pd.DataFrame):
            if absent := [name for name in self.features_ if name not in X]:
                raise InputError(say("The column {name} is missing.", name=quoted(absent[0])))
            return X if list(X.columns) == self.features_ else X[self.features_]
        if sparse.issparse(X) and not self._takes_sparse:
            raise InputError(
                say(
                    "{model} takes no sparse matrix. Call toarray(), or use MultinomialNB or BernoulliNB.",
                    model=type(self).__name__,
                )
            )
        X = _table(X)
        if X.shape[1] != len(self.features_):
            raise InputError(
                plural(
                    "The model has {n} feature, but these rows have {given}.",
                    "The model has {n} features, but these rows have {given}.",
                    len(self.features_),
                    given=X.shape[1],
                )
            )
        return X

    def _columns(self, X: Any) -> Iterator[tuple[Any, pd.Series]]:
        columns = (column for _, column in pd.DataFrame(self._rows(X)).items())
        return zip(self.features_, columns, strict=True)

    def _points(self, X: Any) -> Array:
        points = numbers(self._rows(X))
        if np.isnan(points).any():
            row, column = np.argwhere(np.isnan(points))[0]
            raise InputError(
                say("Row {row} has no value for the feature {name}.", row=row + 1, name=quoted(self.features_[column]))
            )
        return points


class Generative(Classifier):
    """A model of P(class, x). It supplies that joint probability, and the rest follows."""

    @abstractmethod
    def joint_log_likelihood(self, X: Any) -> Array:
        """log P(class, x), with a column for each class."""

    @abstractmethod
    def _vetoes(self, X: Any, row: int) -> list[Any]:
        """The features that rule some class out in this row."""

    def scores(self, X: Any) -> Array:
        joint = self.joint_log_likelihood(X)
        best = joint.max(axis=1)
        if np.isneginf(best).any():
            row = int(best.argmin())
            features = joined(map(quoted, self._vetoes(X, row)[:10]))
            if len(joint) > 1:
                cause = say(
                    "The posterior is undefined for row {row}: zero counts for {features} rule out every class.",
                    row=row + 1,
                    features=features,
                )
            else:
                cause = say(
                    "The posterior is undefined: zero counts for {features} rule out every class.", features=features
                )
            raise InputError(sentences(cause, say("Raise α above 0.")))
        return behind_best(joint)

    def predict_log_proba(self, X: Any) -> Array:
        return normalised(self.scores(X))

    def predict_proba(self, X: Any) -> Array:
        return np.exp(self.predict_log_proba(X))


def behind_best(joint: Array) -> Array:
    """Logarithms less the best of their row. Equal products, which can differ in their last bits here, all get 0."""
    best = joint.max(axis=1, keepdims=True)
    return np.where(best - joint < 1e-12, 0, joint - best)


def normalised(logs: Array) -> Array:
    return logs - np.log(np.exp(logs).sum(axis=1, keepdims=True))


def numbers(values: Any) -> Array:
    """Floats, with NaN for what is missing."""
    if sparse.issparse(values):
        raise InputError(say("This takes no sparse matrix. Call toarray() on it first."))
    try:
        floats = np.asarray(values)
        if floats.dtype == object:
            floats = np.where(pd.isna(floats), np.nan, floats)
        floats = floats.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(say("This model needs numbers as features ({reason}).", reason=str(error))) from None
    if (np.abs(floats) > 1e100).any():
        raise InputError(say("A feature is infinite or beyond 1e100, too large to compute with."))
    return floats


def log(values: Any) -> Array:
    """A logarithm in which 0 is an ordinary argument."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def _table(X: Any) -> Any:
    table = X if hasattr(X, "shape") else np.array(X, dtype=object)
    if table.ndim != 2 or not table.shape[1]:
        raise InputError(say("X must be a table: a row for each example, with a value for each feature."))
    return table


def flat_labels(y: Any, rows: int | None = None) -> Array:
    if getattr(y, "ndim", 1) != 1 or (isinstance(y, list) and y and isinstance(y[0], list)):
        raise InputError(say("y must be a flat list, with one label for each row."))
    labels = pd.Series(y).to_numpy()
    if rows is not None and len(labels) != rows:
        given = plural("{n} label", "{n} labels", len(labels))
        raise InputError(
            plural("There is {n} row but {labels}.", "There are {n} rows but {labels}.", rows, labels=given)
        )
    if not len(labels):
        raise InputError(say("There are no rows to learn from."))
    if pd.isna(labels).any():
        raise InputError(say("Row {row} has no label.", row=pd.isna(labels).argmax() + 1))
    return labels
