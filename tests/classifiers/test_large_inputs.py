"""Large inputs are processed in blocks, and long computations can be cancelled."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import bayesviz as bv
from bayesviz.progress import Cancelled, listening


@pytest.mark.parametrize(("degree", "ridge", "n_rows"), [(1, 0, 1_001), (3, 0, 4_321), (8, 2.5, 30_000)])
def test_least_squares_on_many_rows_agrees_with_scikit_learn(degree, ridge, n_rows):
    rng = np.random.RandomState(8)
    y = np.sort(rng.randint(3, size=n_rows))
    X = (rng.randn(n_rows, 2) + np.array([[0, 0], [2, 1], [0, 2]])[y]) * [40, 0.3] + [1_900, 7]
    solver = Ridge(ridge, solver="svd") if ridge else LinearRegression()
    theirs = make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler(), solver)
    expected = theirs.fit(X, np.eye(3)[y]).predict(X[::50])
    np.testing.assert_allclose(bv.LeastSquares(degree, ridge).fit(X, y).scores(X[::50]), expected, atol=1e-8)


@pytest.mark.parametrize(
    "work",
    [
        lambda: bv.play_bandit([0.3, 0.4], 50),
        lambda: bv.basket_posterior(3, 4, (1, 40)),
        lambda: bv.LeastSquares(3).fit(*bv.population("xor").sample(40)),
        lambda: bv.knn_decomposition([np.eye(3)] * 2, lambda X: X[:, 0], np.eye(3), np.ones(3), 2),
    ],
    ids=["bandits", "baskets", "least squares", "bias and variance"],
)
def test_long_computations_can_be_cancelled(work):
    def stop(message):
        raise Cancelled

    with listening(stop), pytest.raises(Cancelled):
        work()
