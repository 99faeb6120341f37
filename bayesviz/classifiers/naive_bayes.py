"""Naive Bayes over the columns of a table: P(class, x) = P(class) Π P(xⱼ | class)."""

from collections.abc import Collection, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import compress
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_list_like

from bayesviz.arrays import Array
from bayesviz.classifiers.factors import CategoricalFactor, GaussianFactor, code_dtype
from bayesviz.classifiers.generative import ClassPrior, GenerativeClassifier
from bayesviz.classifiers.kernel_density import DistinctValues, KernelFactor, read_bandwidth
from bayesviz.errors import InputError
from bayesviz.estimator import check_fitted
from bayesviz.language.arguments import as_list, random_state
from bayesviz.language.messages import quoted, say
from bayesviz.language.number_parsing import NumberLike, whole_number
from bayesviz.progress import with_progress

NUMERIC_DTYPES = "floating", "integer", "mixed-integer-float", "decimal"  # as pandas' `infer_dtype` names them
Factor = TypeVar("Factor")


@dataclass(frozen=True)
class EncodedRows:
    """Rows that a fitted model has preprocessed, so that it can score them quickly under any α and bandwidth."""

    gaussian: Array  # the sum of the Gaussian columns' log factors, with shape (rows, classes)
    codes: dict[Any, Array]  # the category codes of each categorical column
    values: dict[Any, DistinctValues]  # the distinct values of each column that has a kernel density


def _as_column_names(columns: Any) -> list[Any]:
    """Return a list, given one name or several."""
    return list(columns) if is_list_like(columns) else [columns]


class NaiveBayes(GenerativeClassifier):
    """Naive Bayes for a table that mixes numeric and categorical columns.

    A column of numbers is Gaussian within each class, unless it is named in `categorical` or `kernel`. Every other
    column is categorical. A missing value or an unseen category drops its factor from the product.

    Parameters
    ----------
    alpha : float, default=1
        The pseudo-count α that is added to the count of each category in each class.
    priors : list or dict, default=None
        The prior weight of each class, in the order of `classes_` or by label. None estimates the prior from the data.
    prior_alpha : float, default=0
        The pseudo-count that is added to each class's number of rows, if `priors` is None.
    categorical : list of column names or positions, default=()
        The columns of numbers to treat as categories. A DataFrame's columns are given by name.
    ddof : {0, 1}, default=0
        A Gaussian's variance divides by n − `ddof`, where n is the class's number of rows.
    kernel : list of column names or positions, default=()
        The columns that get a kernel density instead of a Gaussian.
    bandwidth : float, default=None
        A kernel's standard deviation, as a multiple of the feature's standard deviation within the class, as in SciPy's
        `gaussian_kde`. None is Scott's rule of thumb, n^(−1/5) for a class with n rows.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The sorted class labels.
    class_count_, class_prior_ : ndarray of shape (n_classes,)
        The weighted number of training rows in each class, and each class's prior probability.
    factors_ : dict
        The fitted distribution P(value | class) of each feature, by column name or position.
    n_features_in_ : int
        The number of features seen in `fit`.

    Examples
    --------
    Both classes have the same ages, so only the weather counts: P(sun | no) = 2/4 and P(sun | yes) = 3/4.

    >>> import bayesviz as bv
    >>> X = [["sun", 20], ["sun", 40], ["sun", 20], ["rain", 40]]
    >>> model = bv.NaiveBayes().fit(X, ["yes", "yes", "no", "no"])
    >>> model.predict_proba([["sun", 25]]).round(2).tolist()
    [[0.4, 0.6]]
    """

    def __init__(
        self,
        alpha: float = 1,
        priors: ClassPrior = None,
        prior_alpha: float = 0,
        categorical: Collection[Any] = (),
        ddof: int = 0,
        kernel: Collection[Any] = (),
        bandwidth: NumberLike | None = None,
    ) -> None:
        super().__init__(alpha, priors, prior_alpha)
        self.categorical, self.ddof, self.kernel, self.bandwidth = categorical, ddof, kernel, bandwidth

    def _read_parameters(self) -> None:
        super()._read_parameters()
        self._categorical, self._kernel = _as_column_names(self.categorical), _as_column_names(self.kernel)
        self._ddof, self._bandwidth = whole_number(self.ddof, "ddof", 0, 1), read_bandwidth(self.bandwidth)

    def _new_factor(self, name: Any, column: pd.Series, n_classes: int) -> CategoricalFactor | GaussianFactor:
        if name in self._kernel:
            return KernelFactor(n_classes, self._bandwidth)
        if name not in self._categorical and infer_dtype(column) in NUMERIC_DTYPES:
            return GaussianFactor(n_classes, self._ddof)
        return CategoricalFactor(n_classes, self._alpha)

    def _factors_of_type(self, factor_type: type[Factor]) -> dict[Any, Factor]:
        return {name: factor for name, factor in self.factors_.items() if isinstance(factor, factor_type)}

    def _reset_counts(self, X: Any) -> None:
        if absent := [name for name in self._categorical if name not in self.features_]:
            raise InputError(say("There is no column {name} to treat as categories.", name=quoted(absent[0])))
        for name in self._kernel:
            if name not in self.features_:
                raise InputError(say("There is no column {name} to give a kernel density.", name=quoted(name)))
            if name in self._categorical:
                raise InputError(
                    say("The column {name} cannot be both categories and a kernel density.", name=quoted(name))
                )
        self.factors_ = {
            name: self._new_factor(name, column, len(self.classes_)) for name, column in self._read_columns(X)
        }

    def _learn(self, X: Any, one_hot_weights: Array) -> None:
        # The factors are copied, because a batch that fails halfway must leave the model unchanged.
        factors = {name: copy(factor) for name, factor in self.factors_.items()}
        for name, column in with_progress(list(self._read_columns(X)), say("Counting")):
            factors[name].learn(column, one_hot_weights)
        self.factors_ = factors

    def log_factors(self, X: Any) -> Array:
        """Return the logarithm of each factor P(xⱼ | class) that the prediction multiplies.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The rows to classify.

        Returns
        -------
        ndarray of shape (n_samples, n_features, n_classes)
            The log probabilities or log densities, with 0 where a factor is dropped.
        """
        return np.stack([self.factors_[name].log_factors(column) for name, column in self._read_columns(X)], axis=1)

    def smoothed_by(self, alpha: float, priors: ClassPrior = None) -> Self:
        model = super().smoothed_by(alpha, priors)
        model.factors_ = {name: copy(factor) for name, factor in self.factors_.items()}
        for factor in model._factors_of_type(CategoricalFactor).values():
            factor.alpha = model.alpha
        return model

    def with_bandwidth(self, bandwidth: NumberLike | None) -> Self:
        """Return a copy of the fitted model with another bandwidth, without fitting again."""
        check_fitted(self)
        model = self.smoothed_by(self._alpha)
        model.bandwidth = model._bandwidth = read_bandwidth(bandwidth)
        for factor in model._factors_of_type(KernelFactor).values():
            factor.bandwidth = model.bandwidth
        return model

    def encode(self, X: Any) -> EncodedRows:
        """Preprocess X for repeated calls of `joint_log_likelihood`. Rows that are already encoded stay as they are."""
        if isinstance(X, EncodedRows):
            return X
        # Column-major order keeps each class contiguous, which makes comparing the classes several times as fast.
        gaussian = np.zeros((self._read_table(X).shape[0], len(self.classes_)), order="F")
        codes = {}
        values = {}
        for name, column in self._read_columns(X):
            if isinstance(factor := self.factors_[name], KernelFactor):
                values[name] = DistinctValues.of(column)
            elif isinstance(factor, GaussianFactor):
                gaussian += factor.log_factors(column)
            else:
                codes[name] = factor.codes(column).astype(code_dtype(len(factor.values)))
        return EncodedRows(gaussian, codes, values)

    def joint_log_likelihood(self, X: Any) -> Array:
        rows = self.encode(X)
        return self._non_kernel_terms(rows) + self._kernel_terms(rows)

    def joint_by_bandwidth(self, X: Any, bandwidths: Iterable[NumberLike]) -> Iterator[Array]:
        """Yield `joint_log_likelihood(X)` for each bandwidth. The columns without kernels are computed only once."""
        rows = self.encode(X)
        others = self._non_kernel_terms(rows)
        bandwidths = as_list(bandwidths, "bandwidths")
        return (others + self.with_bandwidth(bandwidth)._kernel_terms(rows) for bandwidth in bandwidths)

    def _kernel_terms(self, rows: EncodedRows) -> Array | int:
        return sum(
            factor.log_factors_of(rows.values[name]) for name, factor in self._factors_of_type(KernelFactor).items()
        )

    def _non_kernel_terms(self, rows: EncodedRows) -> Array:
        joint = rows.gaussian + self.class_log_prior_
        for name, factor in self._factors_of_type(CategoricalFactor).items():
            joint += factor.log_table().T.take(rows.codes[name], axis=1).T
        return joint

    def _zero_probability_features(self, X: Any, row: int) -> list[Any]:
        return list(compress(self.features_, np.isneginf(self.log_factors(X)[row]).any(axis=1)))

    def sample(self, n: int, seed: int = 0) -> tuple[pd.DataFrame, Array]:
        """Draw new rows and their labels from the fitted model.

        Parameters
        ----------
        n : int
            The number of rows.
        seed : int, default=0
            The seed of the draws.

        Returns
        -------
        X : DataFrame of shape (n, n_features)
        y : ndarray of shape (n,)
        """
        check_fitted(self)
        uniforms = random_state(seed).random_sample((whole_number(n, "n"), 1 + len(self.features_))).T
        labels = self.class_prior_.cumsum()[:-1].searchsorted(uniforms[0], side="right")
        columns = {name: self.factors_[name].sample(labels, uniforms[j]) for j, name in enumerate(self.factors_, 1)}
        return pd.DataFrame(columns), self.classes_[labels]


class CategoricalNB(NaiveBayes):
    """Naive Bayes in which every column is categorical, even a column of numbers.

    Categories may be strings or numbers, and need no encoding. A missing value or an unseen category drops its factor
    from the product.

    Parameters
    ----------
    alpha : float, default=1
        The pseudo-count α that is added to the count of each category in each class.
    priors : list or dict, default=None
        The prior weight of each class, in the order of `classes_` or by label. None estimates the prior from the data.
    prior_alpha : float, default=0
        The pseudo-count that is added to each class's number of rows, if `priors` is None.
    categorical, ddof, kernel, bandwidth
        Inherited from `NaiveBayes`, and without effect here.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The sorted class labels.
    class_count_, class_prior_ : ndarray of shape (n_classes,)
        The weighted number of training rows in each class, and each class's prior probability.
    factors_ : dict
        The fitted distribution P(value | class) of each feature, by column name or position.
    n_features_in_ : int
        The number of features seen in `fit`.

    Examples
    --------
    With α = 1, P(rain | no) = 2/4 and P(rain | yes) = 1/4.

    >>> import bayesviz as bv
    >>> model = bv.CategoricalNB().fit([["sun"], ["sun"], ["sun"], ["rain"]], ["yes", "yes", "no", "no"])
    >>> model.predict_proba([["rain"]]).round(2).tolist()
    [[0.67, 0.33]]
    """

    _input_tags = ("allow_nan", "categorical")

    def _new_factor(self, name: Any, column: pd.Series, n_classes: int) -> CategoricalFactor:
        return CategoricalFactor(n_classes, self._alpha)


class KernelNB(NaiveBayes):
    """Naive Bayes in which every column has a Gaussian kernel density estimate within each class.

    The kernels scale with the data, so shifting or rescaling a column does not change the probabilities. A missing
    value drops its factor from the product.

    Parameters
    ----------
    bandwidth : float, default=None
        A kernel's standard deviation, as a multiple of the feature's standard deviation within the class, as in SciPy's
        `gaussian_kde`. None is Scott's rule of thumb, n^(−1/5) for a class with n rows.
    priors : list or dict, default=None
        The prior weight of each class, in the order of `classes_` or by label. None estimates the prior from the data.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The sorted class labels.
    class_count_, class_prior_ : ndarray of shape (n_classes,)
        The weighted number of training rows in each class, and each class's prior probability.
    widths_ : ndarray of shape (n_classes, n_features)
        The standard deviation of the kernels, in each feature's own unit.
    factors_ : dict
        The fitted distribution P(value | class) of each feature, by column name or position.
    n_features_in_ : int
        The number of features seen in `fit`.

    Examples
    --------
    Each class has a sample standard deviation of 2, and 6 lies halfway between the classes.

    >>> import bayesviz as bv
    >>> model = bv.KernelNB(bandwidth=0.25).fit([[0], [2], [4], [8], [10], [12]], list("aaabbb"))
    >>> model.widths_.round(2).tolist()
    [[0.5], [0.5]]
    >>> model.predict_proba([[3], [6]]).round(2).tolist()
    [[1.0, 0.0], [0.5, 0.5]]
    """

    def __init__(self, bandwidth: NumberLike | None = None, priors: ClassPrior = None) -> None:
        super().__init__(priors=priors, bandwidth=bandwidth)

    def _new_factor(self, name: Any, column: pd.Series, n_classes: int) -> KernelFactor:
        return KernelFactor(n_classes, self._bandwidth)

    @property
    def widths_(self) -> Array:
        return np.transpose([factor.widths for factor in self._factors_of_type(KernelFactor).values()])


class GaussianNB(NaiveBayes):
    """Naive Bayes in which every column is Gaussian within each class.

    Shifting or rescaling a column does not change the probabilities. A missing value or a constant column drops its
    factor from the product.

    Parameters
    ----------
    priors : list or dict, default=None
        The prior weight of each class, in the order of `classes_` or by label. None estimates the prior from the data.
    ddof : {0, 1}, default=0
        A Gaussian's variance divides by n − `ddof`, where n is the class's number of rows.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The sorted class labels.
    class_count_, class_prior_ : ndarray of shape (n_classes,)
        The weighted number of training rows in each class, and each class's prior probability.
    theta_, var_ : ndarray of shape (n_classes, n_features)
        The mean and the variance of each feature in each class. A variance is at least 1e-9 of its whole column's.
    factors_ : dict
        The fitted distribution P(value | class) of each feature, by column name or position.
    n_features_in_ : int
        The number of features seen in `fit`.

    Examples
    --------
    The classes have means 1 and 5 and variance 1, so the log odds at 3.5 are (2.5² − 1.5²) / 2 = 2.

    >>> import bayesviz as bv
    >>> model = bv.GaussianNB().fit([[0], [2], [4], [6]], ["a", "a", "b", "b"])
    >>> model.theta_.tolist()
    [[1.0], [5.0]]
    >>> model.predict_proba([[3.5]]).round(3).tolist()
    [[0.119, 0.881]]
    """

    def __init__(self, priors: ClassPrior = None, ddof: int = 0) -> None:
        super().__init__(priors=priors, ddof=ddof)

    def _new_factor(self, name: Any, column: pd.Series, n_classes: int) -> GaussianFactor:
        return GaussianFactor(n_classes, self._ddof)

    @property
    def theta_(self) -> Array:
        return np.transpose([factor.means for factor in self._factors_of_type(GaussianFactor).values()])

    @property
    def var_(self) -> Array:
        return np.transpose([factor.variances for factor in self._factors_of_type(GaussianFactor).values()])
