"""kNN, least squares, mixtures and evaluation, against scikit-learn and The Elements of Statistical Learning (ESL)."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn import linear_model, model_selection, naive_bayes, neighbors, pipeline, preprocessing

import bayesviz as bv
from bayesviz.classifiers.ranking import Ranking

MODEL_FACTORIES = [bv.LeastSquares, lambda: bv.KNN(3), bv.GaussianNB]
METRICS = ["euclidean", "manhattan", "chebyshev"]


def blobs(n, seed=0, classes=3, dimensions=2):
    """Return points and labels, with a Gaussian cluster for each class."""
    rng = np.random.RandomState(seed)
    y = np.arange(n) % classes
    return rng.standard_normal((n, dimensions)) + y[:, None] * [1, -0.5, 0.2][:dimensions], np.array(list("cab"))[y]


@pytest.fixture(scope="module")
def esl(reference):
    """Return the book's mixture example: training points, labels, the true mixture, and a grid of true densities."""
    train, means, grid = (pd.read_csv(reference / "esl" / f"{name}.csv") for name in ("train", "means", "grid"))
    return train[["x1", "x2"]].to_numpy(), train.y, bv.Mixture(means[["x1", "x2"]], means["class"], variance=0.2), grid


@pytest.mark.parametrize(
    ("model", "training_error", "grid_error", "true_error"),
    [
        (None, 0.150, 0.2101, 0.207),
        (bv.LeastSquares(), 0.270, 0.2863, 0.284),
        (bv.GaussianNB(), 0.265, 0.2837, 0.281),
        (bv.KNN(15), 0.155, 0.2506, 0.250),
        (bv.KNN(7), 0.145, 0.2245, 0.222),
        (bv.KNN(1), 0, 0.2955, 0.292),
    ],
)
def test_error_rates_match_the_esl_mixture_example(esl, model, training_error, grid_error, true_error):
    X, y, population, grid = esl
    model = model.fit(X, y) if model else population
    error_probability = np.where(model.predict(grid[["x1", "x2"]].to_numpy()), 1 - grid.prob, grid.prob)
    assert 1 - model.score(X, y) == pytest.approx(training_error)
    assert grid.marginal @ error_probability == pytest.approx(grid_error, abs=0.00005)
    # The tolerance covers the table's own error of ± 0.001, and its rounding.
    assert population.error(model, 100_000) == pytest.approx(true_error, abs=0.0015)
    assert population.error(model) == pytest.approx(true_error, abs=0.004)  # The default is 4,000 points.


def test_the_mixture_gives_the_true_probabilities_of_the_esl_example(esl):
    *_, population, grid = esl
    assert population.predict_proba(grid[["x1", "x2"]])[:, 1] == pytest.approx(grid.prob, abs=1e-12)


def test_the_bayes_error_of_two_gaussians():
    assert bv.Mixture([[1, 0], [0, 1]], ["a", "b"], 0.2).bayes_error() == pytest.approx(
        stats.norm.cdf(-(2.5**0.5)), abs=2e-4
    )
    assert bv.Mixture([[0], [2]], [0, 1], 1).bayes_error() == pytest.approx(stats.norm.cdf(-1), abs=2e-4)
    assert bv.Mixture([[0, 0, 0], [0, 0, 2]], [0, 1], 1).bayes_error() == pytest.approx(stats.norm.cdf(-1), abs=1e-3)


def test_a_mixture_respects_its_weights_and_covariances():
    covariances = [[[1, 0.8], [0.8, 1]], [[0.3, 0], [0, 2]]]
    population = bv.Mixture([[0, 0], [1, 1]], [0, 1], weights=[3, 1], covariances=covariances)
    X, y = population.sample(20_000, 1)
    joint = np.transpose([w * stats.multivariate_normal([c, c], covariances[c]).pdf(X) for c, w in enumerate([3, 1])])
    assert population.predict_proba(X) == pytest.approx(joint / joint.sum(axis=1, keepdims=True))
    assert y.mean() == 0.25
    assert np.cov(X[y == 0].T) == pytest.approx(np.array(covariances[0]), abs=0.04)


@given(st.integers(0, 60), st.integers(0, 2**32 - 1), st.sampled_from([0.05, 0.3, 0.5]))
def test_a_larger_sample_extends_a_smaller_one(n, seed, balance):
    population = bv.population(balance=balance)
    for small, large in zip(population.sample(n, seed), population.sample(100, seed), strict=True):
        assert (small == large[:n]).all()


@pytest.mark.parametrize("n", [300, 3_500], ids=["brute force", "tree"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", METRICS)
def test_knn_agrees_with_scikit_learn(metric, weights, n):
    X, y = blobs(n)
    queries = np.r_[blobs(200, 1)[0], X[:20]]
    ours, theirs = (
        bv.KNN(12, metric, weights).fit(X, y),
        neighbors.KNeighborsClassifier(12, metric=metric, weights=weights).fit(X, y),
    )
    assert ours.predict_proba(queries) == pytest.approx(theirs.predict_proba(queries), abs=1e-9)
    assert (ours.predict(queries) == theirs.predict(queries)).all()


@given(
    st.integers(0, 999),
    st.sampled_from([40, 3_200]),
    st.integers(1, 40),
    st.sampled_from(METRICS),
    st.sampled_from([2, 40]),
)
def test_equal_distances_are_ranked_in_a_fixed_random_order(seed, n, k, metric, grid_size):
    rng = np.random.RandomState(seed)
    X, point = rng.randint(grid_size, size=(n, 2)), rng.randint(grid_size, size=2)
    distances = cdist([point], X, metric.replace("manhattan", "cityblock"))[0]
    rows, _ = bv.KNN(k, metric).fit(X, np.arange(n) % 2).neighbours(point)
    assert rows.tolist() == np.lexsort((np.random.RandomState(1_763).random_sample(n), distances))[:k].tolist()


def test_one_ranking_gives_the_predictions_for_every_k():
    X, y = blobs(150)
    queries = blobs(100, 1)[0]
    model = bv.KNN(30).fit(X, y)
    for k, winners in enumerate(model.rank(queries).winners_by_k(), 1):
        assert (model.classes_[winners] == neighbors.KNeighborsClassifier(k).fit(X, y).predict(queries)).all()


def test_cross_validation_agrees_with_scikit_learn():
    X, y = blobs(123)
    fold = bv.folds(y)
    errors = bv.knn_fold_errors(bv.KNN(15), X, y, fold)
    split = model_selection.PredefinedSplit(fold)
    for k in 1, 2, 15:
        assert errors[:, k - 1] == pytest.approx(
            1 - model_selection.cross_val_score(neighbors.KNeighborsClassifier(k), X, y, cv=split)
        )
    probabilities = model_selection.cross_val_predict(
        naive_bayes.GaussianNB(var_smoothing=0), X, y, cv=split, method="predict_proba"
    )
    truth = np.unique(y) == y[:, None]
    expected = truth[np.arange(len(y)), probabilities.argmax(axis=1)].mean(), -np.log(probabilities[truth]).mean()
    assert bv.cross_validate(bv.GaussianNB, pd.DataFrame(X), y, fold) == pytest.approx(expected)
    assert np.ptp(pd.crosstab(y, fold).to_numpy(), axis=1).max() == 1


def test_the_test_set_is_stratified():
    y = np.repeat(["a", "b", "c"], [80, 20, 1])
    assert np.unique(y[bv.hold_out(y, 0.25)], return_counts=True)[1].tolist() == [20, 5]


def test_least_squares_agrees_with_scikit_learn():
    X, y = blobs(100, classes=2)
    theirs, ours = linear_model.LinearRegression().fit(X, y == "c"), bv.LeastSquares().fit(X, y)
    assert ours.decision_function(X) == pytest.approx(theirs.predict(X) - 0.5)
    intercepts, slopes = ours.line()
    assert [intercepts[1], *slopes[:, 1]] == pytest.approx([theirs.intercept_, *theirs.coef_])


@pytest.mark.parametrize(("degree", "ridge"), [(1, 5), (3, 0), (5, 0.1), (12, 0.3)])
def test_ridge_agrees_with_scikit_learn(degree, ridge):
    X, y = blobs(200)
    scale, terms = preprocessing.StandardScaler, preprocessing.PolynomialFeatures(degree, include_bias=False)
    theirs = pipeline.make_pipeline(scale(), terms, scale(), linear_model.Ridge(ridge, solver="svd")).fit(
        X, pd.get_dummies(y, dtype=float)
    )
    ours = bv.LeastSquares(degree, ridge).fit(X, y)
    assert ours.decision_function(X) == pytest.approx(theirs.predict(X), abs=1e-8)


@given(st.integers(0, 999))
def test_noise_bias_and_variance_add_up_to_the_squared_loss(seed):
    *predictions, truth = np.random.RandomState(seed).random_sample((8, 5))
    predictions = np.array(predictions)
    loss = (truth * (1 - predictions) ** 2 + (1 - truth) * predictions**2).mean(axis=0)
    assert sum(bv.brier_decomposition(predictions, truth)) == pytest.approx(loss)


@pytest.mark.parametrize("make_model", MODEL_FACTORIES)
def test_degenerate_data_has_a_sensible_result(make_model):
    x, y = np.arange(6.0), [0, 0, 0, 1, 1, 1]
    assert make_model().fit(np.c_[x, x], ["x"] * 6).predict([[9, 9]]).tolist() == ["x"]
    for X in np.c_[x, 2 * x], np.c_[x, np.full(6, 0.1)]:
        assert make_model().fit(X, y).predict(X).tolist() == y


@pytest.mark.parametrize("model", [bv.LeastSquares(), bv.KNN(4), bv.GaussianNB()])
def test_duplicates_with_different_labels_tie_for_the_first_class(model):
    assert model.fit([[1, 1]] * 4, [1, 0, 1, 0]).predict([[1, 1]]).tolist() == [0]


@pytest.mark.parametrize("make_model", MODEL_FACTORIES)
def test_columns_are_matched_by_name(make_model):
    X, y = blobs(60)
    table = pd.DataFrame(X, columns=["u", "v"])
    assert (make_model().fit(table, y).predict(table[["v", "u"]]) == make_model().fit(X, y).predict(X)).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bv.KNN(0).fit([[0]], [0]), "k must be"),
        (lambda: bv.KNN(3).fit([[0], [1]], [0, 1]), "k = 3.*2 training points"),
        (lambda: bv.KNN(1).fit([[0], [np.nan]], [0, 1]), "Row 2 has no value"),
        (lambda: bv.LeastSquares(4).fit([[0], [1], [3]], [0, 1, 0]).predict([[1e90]]), "too far from the training"),
        (lambda: bv.LeastSquares().fit([["a"], ["b"]], [0, 1]), "numbers"),
        (lambda: bv.GaussianNB().fit([[0], [1]], [0]), "2 rows but 1"),
        (lambda: bv.GaussianNB().predict([[0]]), "fit first"),
        (lambda: bv.GaussianNB().fit([[0], [1]], [0, None]), "Row 2 has no label"),
        (lambda: bv.KNN(1).fit([0, 1], [0, 1]), "table"),
        (lambda: bv.KNN(1).fit([[0]], [0]).predict([[0, 1]]), "1 feature"),
        (lambda: bv.Mixture([[0, 0]], [0], 0), "variance"),
    ],
)
def test_bad_input_raises_a_clear_error(call, message):
    with pytest.raises(bv.InputError, match=message):
        call()


def test_the_library_loads_no_streamlit():
    subprocess.run(
        [sys.executable, "-c", "import sys, bayesviz, bayesviz.cli; assert 'streamlit' not in sys.modules"], check=True
    )


@pytest.mark.parametrize("y", [pd.DataFrame({"y": [0, 1], "z": [0, 1]}), [[0, 1], [1, 0]], [0]])
def test_score_refuses_labels_of_the_wrong_shape(y):
    with pytest.raises(bv.InputError):
        bv.KNN(1).fit([[0], [1]], [0, 1]).score([[0], [1]], y)


@pytest.mark.parametrize("classes", [2, 3, 8])
def test_packed_votes_match_a_plain_count(classes):
    labels = np.random.RandomState(classes).randint(classes, size=(21, 50)).astype(np.uint8)
    packed = Ranking(labels, None, classes).compact()
    for k in range(1, 22):
        assert packed.votes(k).T.tolist() == [np.bincount(each[:k], minlength=classes).tolist() for each in labels.T]


def test_knn_fold_errors_leave_the_given_model_as_it_was():
    X, y = blobs(40)
    model = bv.KNN(3).fit(X, y)
    bv.knn_fold_errors(model, X, y, 2)
    assert np.array_equal(model.points_, X)


@pytest.mark.parametrize("weights", [[0.5, 0.5], [3, 3], None])
def test_the_knn_decomposition_is_a_mean_whatever_the_weights_add_up_to(weights):
    parts = bv.knn_decomposition([[[0.2], [0.8]]], lambda X: X[:, 0], [[0.4], [0.6]], weights, k=1)
    assert np.ravel(parts) == pytest.approx([0.4 * 0.6, 0.2**2, 0.2 * 0.8], abs=1e-6)


def test_the_knn_decomposition_needs_some_weight():
    with pytest.raises(bv.InputError, match="weight zero"):
        bv.knn_decomposition([[[0.2], [0.8]]], lambda X: X[:, 0], [[0.4]], [0], k=1)
