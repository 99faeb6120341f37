"""Naive Bayes over the columns of a table: P(class, x) = P(class) Π P(xⱼ | class)."""

from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_list_like

from bayesviz.arrays import Array
from bayesviz.classifiers.counting import ClassPrior, Counting
from bayesviz.classifiers.factors import Categorical, Gaussian
from bayesviz.classifiers.kernel import Distinct, Kernel, checked_bandwidth
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list, random_state
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import Written, whole_number
from bayesviz.progress import with_progress

NUMERIC = "floating", "integer", "mixed-integer-float", "decimal"


@dataclass(frozen=True)
class Encoded:
    """Rows as a fitted model sees them, whatever its α and bandwidth."""

    gaussian: Array  # the terms of the bell curves, added up
    codes: dict[Any, Array]  # of the categories
    values: dict[Any, Distinct]  # for the kernel densities


def _names(columns: Any) -> list[Any]:
    """Of one column or of several."""
    return list(columns) if is_list_like(columns) else [columns]


class NaiveBayes(Counting):
    """Columns of numbers are Gaussian, unless named in `categorical` or `kernel`. All others are categories.

    A Gaussian's variance divides by n − `ddof`, where n counts the class's rows. `bandwidth` is as in KernelNB.
    """

    def __init__(
        self,
        alpha: float = 1,
        priors: ClassPrior = None,
        prior_alpha: float = 0,
        categorical: Collection[Any] = (),
        ddof: int = 0,
        kernel: Collection[Any] = (),
        bandwidth: Written | None = None,
    ) -> None:
        super().__init__(alpha, priors, prior_alpha)
        self.categorical, self.ddof, self.kernel, self.bandwidth = categorical, ddof, kernel, bandwidth

    def _read_parameters(self) -> None:
        super()._read_parameters()
        self._categorical, self._kernel = _names(self.categorical), _names(self.kernel)
        self._ddof, self._bandwidth = whole_number(self.ddof, "ddof", 0, 1), checked_bandwidth(self.bandwidth)

    def _factor(self, name: Any, column: pd.Series, classes: int) -> Categorical | Gaussian:
        if name in self._kernel:
            return Kernel(classes, self._bandwidth)
        if name not in self._categorical and infer_dtype(column) in NUMERIC:
            return Gaussian(classes, self._ddof)
        return Categorical(classes, self._alpha)

    def _clear(self, X: Any) -> None:
        if absent := [name for name in self._categorical if name not in self.features_]:
            raise InputError(say("There is no column {name} to treat as categories.", name=quoted(absent[0])))
        for name in self._kernel:
            if name not in self.features_:
                raise InputError(say("There is no column {name} to give a kernel density.", name=quoted(name)))
            if name in self._categorical:
                raise InputError(
                    say("The column {name} cannot be both categories and a kernel density.", name=quoted(name))
                )
        self.factors_ = {name: self._factor(name, column, len(self.classes_)) for name, column in self._columns(X)}

    def _learn(self, X: Any, membership: Array) -> None:
        # These are copies, because a batch that fails halfway must leave no trace.
        factors = {name: copy(factor) for name, factor in self.factors_.items()}
        for name, column in with_progress(list(self._columns(X)), say("Counting")):
            factors[name].learn(column, membership)
        self.factors_ = factors

    def log_factors(self, X: Any) -> Array:
        """log P(xⱼ | class) at [row, feature, class], and 0 where the factor is dropped."""
        return np.stack([self.factors_[name].log_factors(column) for name, column in self._columns(X)], axis=1)

    def smoothed_by(self, alpha: float, priors: ClassPrior = None) -> Self:
        model = super().smoothed_by(alpha, priors)
        model.factors_ = {name: copy(factor) for name, factor in self.factors_.items()}
        for factor in model.factors_.values():
            if isinstance(factor, Categorical):
                factor.alpha = model.alpha
        return model

    def with_bandwidth(self, bandwidth: Written | None) -> Self:
        """The same values under another bandwidth, at no cost."""
        self._check_fitted()
        model = self.smoothed_by(self._alpha, self._priors)
        model.bandwidth = model._bandwidth = checked_bandwidth(bandwidth)
        for factor in model.factors_.values():
            if isinstance(factor, Kernel):
                factor.bandwidth = model.bandwidth
        return model

    def encode(self, X: Any) -> Encoded:
        # Each class is contiguous, which makes comparing the classes of a row several times as fast.
        gaussian, codes, values = np.zeros((self._rows(X).shape[0], len(self.classes_)), order="F"), {}, {}
        for name, column in self._columns(X):
            if isinstance(factor := self.factors_[name], Kernel):
                values[name] = Distinct.of(column)
            elif isinstance(factor, Gaussian):
                gaussian += factor.log_factors(column)
            else:
                codes[name] = factor.codes(column).astype(np.min_scalar_type(-len(factor.values) - 1))
        return Encoded(gaussian, codes, values)

    def joint_log_likelihood(self, X: Any) -> Array:
        rows = X if isinstance(X, Encoded) else self.encode(X)
        return self._without_kernels(rows) + self._kernels(rows)

    def joint_by_bandwidth(self, X: Any, bandwidths: Iterable[Written]) -> Iterator[Array]:
        """`joint_log_likelihood` under each bandwidth. The other columns are worked out once."""
        rows = X if isinstance(X, Encoded) else self.encode(X)
        others, bandwidths = self._without_kernels(rows), as_list(bandwidths, "bandwidths")
        return (others + self.with_bandwidth(bandwidth)._kernels(rows) for bandwidth in bandwidths)

    def _kernels(self, rows: Encoded) -> Array | int:
        kernels = {name: factor for name, factor in self.factors_.items() if isinstance(factor, Kernel)}
        return sum(kernel.log_factors_of(rows.values[name]) for name, kernel in kernels.items())

    def _without_kernels(self, rows: Encoded) -> Array:
        joint = rows.gaussian + self.class_log_prior_
        for name, factor in self.factors_.items():
            if isinstance(factor, Categorical):
                joint += factor.log_table().T.take(rows.codes[name], axis=1).T
        return joint

    def _vetoes(self, X: Any, row: int) -> list[Any]:
        vetoed = np.isneginf(self.log_factors(X)[row]).any(axis=1)
        return [name for name, veto in zip(self.features_, vetoed, strict=True) if veto]

    def sample(self, n: int, seed: int = 0) -> tuple[pd.DataFrame, Array]:
        """New rows and their labels, as the model believes them to arise."""
        self._check_fitted()
        uniforms = random_state(seed).random_sample((whole_number(n, "n"), 1 + len(self.features_))).T
        labels = self.class_prior_.cumsum()[:-1].searchsorted(uniforms[0], side="right")
        columns = zip(self.factors_.items(), uniforms[1:], strict=True)
        return pd.DataFrame({name: factor.sample(labels, u) for (name, factor), u in columns}), self.classes_[labels]


class CategoricalNB(NaiveBayes):
    """Every column holds categories, even one of numbers."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = True
        return tags

    def _factor(self, name: Any, column: pd.Series, classes: int) -> Categorical:
        return Categorical(classes, self._alpha)


class KernelNB(NaiveBayes):
    """Every column has a kernel density within each class: the average of a normal bump on each of its values.

    A bump's width is `bandwidth` times the class's deviation, so a column's unit changes nothing. None is Scott's
    rule of thumb, n^(−1/5) for a class with n values. Both are as in SciPy's `gaussian_kde`.
    """

    def __init__(self, bandwidth: Written | None = None, priors: ClassPrior = None) -> None:
        super().__init__(priors=priors, bandwidth=bandwidth)

    def _factor(self, name: Any, column: pd.Series, classes: int) -> Kernel:
        return Kernel(classes, self._bandwidth)

    @property
    def widths_(self) -> Array:
        """Of the bumps at [class, feature], in the feature's unit."""
        return np.array([each.widths for each in self.factors_.values() if isinstance(each, Kernel)]).T


class GaussianNB(NaiveBayes):
    """Every column is normal within each class. Shifting or rescaling a column changes no probability."""

    def __init__(self, priors: ClassPrior = None, ddof: int = 0) -> None:
        super().__init__(priors=priors, ddof=ddof)

    def _factor(self, name: Any, column: pd.Series, classes: int) -> Gaussian:
        return Gaussian(classes, self._ddof)

    @property
    def theta_(self) -> Array:
        """Means at [class, feature]."""
        return np.array([each.means for each in self.factors_.values() if isinstance(each, Gaussian)]).T

    @property
    def var_(self) -> Array:
        """Variances at [class, feature]."""
        return np.array([each.variances for each in self.factors_.values() if isinstance(each, Gaussian)]).T
