"""Checks how every public estimator responds to shifting and rescaling the features."""

from decimal import Decimal

import numpy as np
import pytest
from scipy import stats
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression

import bayesviz as bv
from bayesviz.estimator import Estimator

UNIT_INVARIANT_MODELS = [
    *(bv.LeastSquares(), bv.LeastSquares(5), bv.LeastSquares(3, ridge=2), bv.Scale()),
    *(bv.GaussianNB(), bv.KernelNB(), bv.NaiveBayes(), bv.NaiveBayes(categorical=[0], kernel=[1])),
    *(bv.BayesianLogistic(draws=200), bv.NeuralNetwork(3, draws=2)),
    *(bv.CategoricalNB(), bv.TAN(), bv.SPODE(0), bv.AODE()),
]
UNIT_DEPENDENT_MODELS = [bv.KNN(), bv.MultinomialNB(), bv.BernoulliNB()]
# These turn the two features into small numbers, years, timestamps, large numbers, and a mix.
SCALES_AND_SHIFTS = [(1e-5, 0), (1, 2010), (1, 1.7e9), (1e6, -3e7), ([1e-9, 1e9], [0, 1e12])]


def sample(seed):
    """Return points and labels. The points are whole numbers, so that a large shift loses none of their digits."""
    rng = np.random.RandomState(seed)
    y = np.arange(60) % (2 + seed % 2)
    return (3 * rng.randn(3, 2)[y] + 3 * rng.randn(60, 2)).round(), y


def outputs(model, X, y):
    """Fit to the first three quarters of the rows, and return the model's outputs for all rows."""
    fitted = clone(model).fit(X[:45], y[:45])
    method = next(name for name in ("predict_proba", "decision_function", "transform") if hasattr(fitted, name))
    return getattr(fitted, method)(X)


def test_every_public_estimator_is_covered():
    everything = [getattr(bv, name) for name in bv.__all__]
    public = {each for each in everything if isinstance(each, type) and issubclass(each, Estimator)}
    # A curve has tests of its own, and a vocabulary takes no numbers.
    assert public - {*map(type, UNIT_INVARIANT_MODELS + UNIT_DEPENDENT_MODELS)} == {bv.BayesianCurve, bv.Vocabulary}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("model", UNIT_INVARIANT_MODELS, ids=lambda model: type(model).__name__)
def test_scaling_and_shifting_change_nothing(model, seed):
    X, y = sample(seed)
    expected = outputs(model, X, y)
    for scale, shift in SCALES_AND_SHIFTS:
        assert outputs(model, X * scale + shift, y) == pytest.approx(expected, rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("model", UNIT_DEPENDENT_MODELS, ids=lambda model: type(model).__name__)
def test_a_model_that_depends_on_units_says_so(model):
    X, y = sample(0)
    X -= X.min(axis=0)
    assert outputs(model, X * [1, 100] + [0, 5], y) != pytest.approx(outputs(model, X, y), abs=1e-3)
    assert "Units matter by definition" in type(model).__doc__


@pytest.mark.parametrize(("scale", "shift"), SCALES_AND_SHIFTS[:-1])
def test_neighbours_stay_the_same_under_one_unit_for_all_features(scale, shift):
    X, y = sample(1)
    assert outputs(bv.KNN(), X * scale + shift, y) == pytest.approx(outputs(bv.KNN(), X, y))


def robust_std(X):
    return np.minimum(X.std(axis=0), stats.iqr(X, axis=0) / 1.349)


@pytest.mark.parametrize("intercept", [True, False])
def test_the_default_logistic_prior_has_std_two_and_a_half_on_standardised_features(intercept):
    X, y = sample(1)
    X = X * [1e-4, 1e6] + [0, 2e6]
    scales = robust_std(X if intercept else np.vstack([X, -X]))
    expected = LogisticRegression(C=2.5**2, fit_intercept=intercept, solver="newton-cholesky", tol=1e-12)
    expected.fit(X / scales, y)
    ours = bv.BayesianLogistic(fit_intercept=intercept, draws=1).fit(X, y)
    assert ours.coef_ * scales == pytest.approx(expected.coef_, rel=1e-4)
    assert ours.intercept_ == pytest.approx(expected.intercept_, abs=1e-4)


def test_the_default_network_prior_has_std_one_on_standardised_features():
    X, y = sample(0)
    standardised = (X - X[:45].mean(axis=0)) / robust_std(X[:45])
    expected = outputs(bv.NeuralNetwork(3, prior_width=1, draws=2), standardised, y)
    assert outputs(bv.NeuralNetwork(3, draws=2), 1e4 * X, y) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("degree", [3, 8, 14])
def test_least_squares_of_high_degree_on_years(degree):
    years = np.arange(1980.0, 2025)
    y = np.random.RandomState(0).rand(len(years)) < 0.5
    expected = np.polynomial.Chebyshev.fit(years, y, degree)(years) - 0.5
    fitted = bv.LeastSquares(degree).fit(np.c_[years], y)
    assert fitted.decision_function(np.c_[years]) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(("scale", "shift"), SCALES_AND_SHIFTS[2:])
def test_a_boundary_is_drawn_in_the_same_place(scale, shift):
    def boundary(X):
        figure = bv.plot_boundary(bv.BayesianLogistic(draws=20).fit(X, y), X, y)
        line = max((each for each in figure.data if getattr(each, "mode", "") == "lines"), key=lambda each: len(each.x))
        return np.array([line.x, line.y], float).T

    X, y = sample(0)
    assert (boundary(X * scale + shift) - shift) / scale == pytest.approx(boundary(X), abs=0.01, nan_ok=True)


def test_naive_bayes_treats_decimal_objects_as_numbers():
    X, y = sample(0)
    assert outputs(bv.NaiveBayes(), np.vectorize(Decimal)(X), y) == pytest.approx(outputs(bv.GaussianNB(), X, y))


@pytest.mark.parametrize("model", [bv.KNN(), bv.GaussianNB(), bv.KernelNB(), bv.LeastSquares(), bv.BayesianLogistic()])
def test_features_too_small_to_square_are_refused(model):
    X, y = sample(0)
    with pytest.raises(bv.InputError, match="too little to compute with"):
        model.fit(X * 1e-170, y)


@pytest.mark.parametrize("model", [bv.BayesianLogistic(), bv.NeuralNetwork()], ids=repr)
def test_one_outlier_does_not_flatten_the_default_prior(model):
    x = np.r_[0:20, 999]
    assert model.fit(x[:, None], x >= 10).predict([[3], [16]]).tolist() == [False, True]


def test_the_default_prior_lets_a_rare_class_be_predicted():
    x = np.arange(200)
    assert bv.BayesianLogistic().fit(x[:, None], x >= 190).predict([[170], [198]]).tolist() == [False, True]


@pytest.mark.parametrize("model", [bv.GaussianNB(), bv.KNN(1), bv.LeastSquares(), bv.Scale()], ids=repr)
def test_dates_are_refused_as_features(model):
    days = np.arange("2020-01-01", "2020-01-05", dtype="datetime64[D]")[:, None]
    with pytest.raises(bv.InputError, match="dates or durations"):
        model.fit(days, [0, 0, 1, 1])


def test_a_masked_value_is_missing():
    with pytest.raises(bv.InputError, match="Row 3 has no value"):
        bv.KNN(1).fit(np.ma.masked_equal([[1], [2], [-999], [4]], -999), [0, 0, 1, 1])
