"""Every public estimator, on features that are shifted and rescaled."""

from decimal import Decimal

import numpy as np
import pytest
from scipy import stats
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression

import bayesviz as bv
from bayesviz.estimator import Estimator

FREE_OF_UNITS = [
    *(bv.LeastSquares(), bv.LeastSquares(5), bv.LeastSquares(3, ridge=2), bv.Scale()),
    *(bv.GaussianNB(), bv.KernelNB(), bv.NaiveBayes(), bv.NaiveBayes(categorical=[0], kernel=[1])),
    *(bv.BayesianLogistic(draws=200), bv.NeuralNetwork(3, draws=2)),
    *(bv.CategoricalNB(), bv.TAN(), bv.SPODE(0), bv.AODE()),
]
BOUND_TO_UNITS = [bv.KNN(), bv.MultinomialNB(), bv.BernoulliNB()]
# A unit and an origin for each of two features: small numbers, years, timestamps, large numbers, and a mix.
CHANGES = [(1e-5, 0), (1, 2010), (1, 1.7e9), (1e6, -3e7), ([1e-9, 1e9], [0, 1e12])]


def sample(seed):
    """Whole numbers, so that a large shift loses none of their digits."""
    rng = np.random.RandomState(seed)
    y = np.arange(60) % (2 + seed % 2)
    return (3 * rng.randn(3, 2)[y] + 3 * rng.randn(60, 2)).round(), y


def answers(model, X, y):
    """On all rows, from a fit to the first three quarters."""
    fitted = clone(model).fit(X[:45], y[:45])
    method = next(name for name in ("predict_proba", "decision_function", "transform") if hasattr(fitted, name))
    return getattr(fitted, method)(X)


def test_every_public_estimator_is_here():
    everything = [getattr(bv, name) for name in bv.__all__]
    public = {each for each in everything if isinstance(each, type) and issubclass(each, Estimator)}
    # A curve has tests of its own, and a vocabulary takes no numbers.
    assert public - {*map(type, FREE_OF_UNITS + BOUND_TO_UNITS)} == {bv.BayesianCurve, bv.Vocabulary}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("model", FREE_OF_UNITS, ids=lambda model: type(model).__name__)
def test_units_and_origins_change_nothing(model, seed):
    X, y = sample(seed)
    expected = answers(model, X, y)
    for unit, origin in CHANGES:
        assert answers(model, X * unit + origin, y) == pytest.approx(expected, rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("model", BOUND_TO_UNITS, ids=lambda model: type(model).__name__)
def test_a_model_that_depends_on_units_says_so(model):
    X, y = sample(0)
    X -= X.min(axis=0)
    assert answers(model, X * [1, 100] + [0, 5], y) != pytest.approx(answers(model, X, y), abs=1e-3)
    assert "Units matter by definition" in type(model).__doc__


@pytest.mark.parametrize(("unit", "origin"), CHANGES[:-1])
def test_neighbours_stay_the_same_under_one_unit_for_all_features(unit, origin):
    X, y = sample(1)
    assert answers(bv.KNN(), X * unit + origin, y) == pytest.approx(answers(bv.KNN(), X, y))


def spread(X):
    return np.minimum(X.std(axis=0), stats.iqr(X, axis=0) / 1.349)


@pytest.mark.parametrize("intercept", [True, False])
def test_the_default_prior_has_width_two_and_a_half_on_features_divided_by_their_spread(intercept):
    X, y = sample(1)
    X = X * [1e-4, 1e6] + [0, 2e6]
    units = spread(X if intercept else np.vstack([X, -X]))
    expected = LogisticRegression(C=2.5**2, fit_intercept=intercept, solver="newton-cholesky", tol=1e-12)
    expected.fit(X / units, y)
    ours = bv.BayesianLogistic(fit_intercept=intercept, draws=1).fit(X, y)
    assert ours.coef_ * units == pytest.approx(expected.coef_, rel=1e-4)
    assert ours.intercept_ == pytest.approx(expected.intercept_, abs=1e-4)


def test_a_default_network_is_the_one_of_width_one_on_features_divided_by_their_spread():
    X, y = sample(0)
    standard = (X - X[:45].mean(axis=0)) / spread(X[:45])
    expected = answers(bv.NeuralNetwork(3, prior_width=1, draws=2), standard, y)
    assert answers(bv.NeuralNetwork(3, draws=2), 1e4 * X, y) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("degree", [3, 8, 14])
def test_least_squares_of_high_degree_on_years(degree):
    years = np.arange(1980.0, 2025)
    y = np.random.RandomState(0).rand(len(years)) < 0.5
    expected = np.polynomial.Chebyshev.fit(years, y, degree)(years) - 0.5
    fitted = bv.LeastSquares(degree).fit(np.c_[years], y)
    assert fitted.decision_function(np.c_[years]) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize(("unit", "origin"), CHANGES[2:])
def test_a_boundary_is_drawn_in_the_same_place(unit, origin):
    def boundary(X):
        figure = bv.plot_boundary(bv.BayesianLogistic(draws=20).fit(X, y), X, y)
        line = max((each for each in figure.data if getattr(each, "mode", "") == "lines"), key=lambda each: len(each.x))
        return np.array([line.x, line.y], float).T

    X, y = sample(0)
    assert (boundary(X * unit + origin) - origin) / unit == pytest.approx(boundary(X), abs=0.01, nan_ok=True)


def test_decimals_are_numbers_to_naive_bayes():
    X, y = sample(0)
    assert answers(bv.NaiveBayes(), np.vectorize(Decimal)(X), y) == pytest.approx(answers(bv.GaussianNB(), X, y))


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
def test_dates_are_not_counted_in_whichever_unit_they_have(model):
    days = np.arange("2020-01-01", "2020-01-05", dtype="datetime64[D]")[:, None]
    with pytest.raises(bv.InputError, match="dates or durations"):
        model.fit(days, [0, 0, 1, 1])


def test_a_masked_value_is_missing():
    with pytest.raises(bv.InputError, match="Row 3 has no value"):
        bv.KNN(1).fit(np.ma.masked_equal([[1], [2], [-999], [4]], -999), [0, 0, 1, 1])
