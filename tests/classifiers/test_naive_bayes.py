"""Checks naive Bayes and the one-dependence estimators against scikit-learn, Weka and hand calculations."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import metrics, naive_bayes

import bayesviz as bv

RNG = np.random.RandomState(0)
Y, WEIGHTS = RNG.randint(3, size=120), RNG.random_sample(120) * 3
X_FLOAT, X_INT = RNG.standard_normal((120, 4)) + Y[:, None], RNG.randint(3, size=(120, 4)) + (Y[:, None] == 1)
OURS_THEIRS_AND_DATA = [
    (bv.GaussianNB, lambda: naive_bayes.GaussianNB(var_smoothing=0), X_FLOAT),
    (
        lambda: bv.GaussianNB([0.2, 0.3, 0.5]),
        lambda: naive_bayes.GaussianNB(priors=[0.2, 0.3, 0.5], var_smoothing=0),
        X_FLOAT,
    ),
    (lambda: bv.CategoricalNB(0.5), lambda: naive_bayes.CategoricalNB(alpha=0.5), X_INT),
    (bv.MultinomialNB, naive_bayes.MultinomialNB, X_INT),
    (bv.MultinomialNB, naive_bayes.MultinomialNB, sparse.csr_matrix(X_INT)),
    (bv.BernoulliNB, naive_bayes.BernoulliNB, sparse.csr_array(X_INT)),
    (lambda: bv.BernoulliNB(2, binarize=1.5), lambda: naive_bayes.BernoulliNB(alpha=2, binarize=1.5), X_FLOAT),
]
COUNTING_MODELS = [
    bv.GaussianNB,
    bv.CategoricalNB,
    bv.NaiveBayes,
    bv.MultinomialNB,
    bv.BernoulliNB,
    bv.TAN,
    lambda: bv.SPODE(1),
    bv.AODE,
]


@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
@pytest.mark.parametrize(("ours", "theirs", "X"), OURS_THEIRS_AND_DATA)
def test_fit_and_partial_fit_agree_with_scikit_learn(ours, theirs, X, weights):
    expected = pytest.approx(theirs().fit(X, Y, sample_weight=weights).predict_proba(X), abs=1e-9)
    model = ours().fit(X, Y, sample_weight=weights)
    assert model.predict_proba(X) == expected
    assert model.log_factors(X).sum(axis=1) + model.class_log_prior_ == pytest.approx(model.joint_log_likelihood(X))
    model = ours()
    for batch in slice(0, 1), slice(1, 50), slice(50, None):
        model.partial_fit(X[batch], Y[batch], [0, 1, 2], None if weights is None else weights[batch])
    assert model.predict_proba(X) == expected


def test_a_negative_threshold_counts_zeros_as_present():
    expected = naive_bayes.BernoulliNB(binarize=0.5).fit(X_INT, Y).predict_proba(X_INT)
    assert bv.BernoulliNB(binarize=-0.5).fit(X_INT - 1, Y).predict_proba(X_INT - 1) == pytest.approx(expected)


def test_mixed_columns_multiply_both_kinds_of_factor():
    table = pd.DataFrame({"size": X_FLOAT[:, 0], "kind": np.array(list("abcd"))[X_INT[:, 0]], "code": X_INT[:, 1]})
    gaussian, categorical = (
        naive_bayes.GaussianNB(var_smoothing=0).fit(X_FLOAT[:, :1], Y),
        naive_bayes.CategoricalNB().fit(X_INT[:, :2], Y),
    )
    joint = (
        gaussian.predict_joint_log_proba(X_FLOAT[:, :1])
        + categorical.predict_joint_log_proba(X_INT[:, :2])
        - categorical.class_log_prior_
    )
    assert bv.NaiveBayes(categorical=["code"]).fit(table, Y).joint_log_likelihood(table) == pytest.approx(joint)


@pytest.mark.parametrize(
    ("file", "column", "model"),
    [
        ("all", "NaiveBayes", bv.CategoricalNB(prior_alpha=1)),
        ("all", "AODE", bv.AODE()),
        ("complete", "NaiveBayes", bv.CategoricalNB(prior_alpha=1)),
        ("complete", "AODE", bv.AODE()),
        ("complete", "TAN", bv.TAN(root="mx-missile")),
    ],
)
def test_agrees_with_weka_on_every_row(reference, votes, file, column, model):
    weka = pd.read_csv(reference / f"vote_weka_{file}_rows.csv")
    X, y = (part.iloc[weka.row - 1] for part in votes)
    assert model.fit(X, y).predict_proba(X)[:, 0] == pytest.approx(weka[f"weka_{column}"], abs=0.001)


def test_tan_learns_from_complete_rows_and_sums_out_what_is_missing(votes):
    X, y = votes
    complete = X.notna().all(axis=1)
    tan = bv.TAN("crime").fit(X, y)
    assert tan.predict_proba(X) == pytest.approx(bv.TAN("crime").fit(X[complete], y[complete]).predict_proba(X))
    row = X[complete].iloc[:1]
    for model in tan, bv.SPODE("crime").fit(X, y):
        filled = [np.exp(model.joint_log_likelihood(row.assign(crime=a, immigration=b))) for a in "ny" for b in "ny"]
        assert np.exp(model.joint_log_likelihood(row.assign(crime=None, immigration=None))) == pytest.approx(
            sum(filled), rel=1e-9, abs=0
        )


def test_aode_is_the_mean_of_its_spodes():
    spodes = [np.exp(bv.SPODE(parent).fit(X_INT, Y).joint_log_likelihood(X_INT)) for parent in range(4)]
    assert np.exp(bv.AODE().fit(X_INT, Y).joint_log_likelihood(X_INT)) == pytest.approx(np.mean(spodes, axis=0))


@pytest.mark.parametrize("make_model", [bv.TAN, bv.AODE, lambda: bv.SPODE(2)])
def test_one_dependence_models_learn_in_batches_and_with_weights(make_model):
    repeats = np.arange(120) % 3 + 1
    model = make_model()
    for batch in slice(0, 2), slice(2, None):
        model.partial_fit(X_INT[batch], Y[batch], [0, 1, 2], repeats[batch])
    assert model.predict_proba(X_INT) == pytest.approx(
        make_model().fit(X_INT.repeat(repeats, axis=0), Y.repeat(repeats)).predict_proba(X_INT)
    )


def test_conditional_mutual_information_agrees_with_scikit_learn():
    expected = sum((c == Y).mean() * metrics.mutual_info_score(*X_INT[c == Y, :2].T) for c in range(3))
    assert bv.AODE().fit(X_INT, Y).mutual_information()[0, 1] == pytest.approx(expected)


def test_tan_does_not_count_a_duplicated_feature_twice():
    gym = bv.examples.gym()
    X = pd.DataFrame({"weather": gym.weather, "copy": gym.weather})
    assert bv.TAN(alpha=0).fit(X, gym.goes).predict_proba(X[:1])[0, 1] == pytest.approx(3 / 4)


def test_a_constant_column_leaves_the_prior_unchanged():
    assert bv.GaussianNB().fit([[1]] * 4, [0, 0, 1, 1]).predict_proba([[1], [7]]) == pytest.approx(np.full((2, 2), 0.5))


def test_rescaling_the_features_changes_nothing():
    X, y, queries = np.array([[1, 5], [1, 6], [2, 5.5], [3, 7]]), [0, 0, 1, 1], np.array([[1.0001, 6]])
    scale = np.array([1e-6, 1e6])
    assert bv.GaussianNB().fit(X * scale, y).predict_proba(queries * scale) == pytest.approx(
        bv.GaussianNB().fit(X, y).predict_proba(queries)
    )


def test_an_unseen_category_drops_its_factor():
    model = bv.CategoricalNB().fit([["a", "x"], ["a", "x"], ["b", "y"]], [0, 0, 1])
    # The joint probabilities are 2/3 · 3/4 and 1/3 · 1/3.
    assert model.predict_proba([["c", "x"]])[0] == pytest.approx([9 / 11, 2 / 11])


@pytest.mark.parametrize(
    "make_model", [bv.MultinomialNB, bv.BernoulliNB, bv.CategoricalNB, bv.AODE, lambda alpha: bv.TAN(alpha=alpha)]
)
def test_alpha_zero_gives_certainty_or_names_the_features_with_zero_counts(make_model):
    X = pd.DataFrame([[1, 0], [0, 1]], columns=["left", "right"])
    model = make_model(0).fit(X, [0, 1])
    assert model.predict_proba([[0, 1]]).tolist() == [[0, 1]]
    with pytest.raises(bv.InputError, match="“left”, “right”"):
        model.predict_proba([[1, 1]])


@pytest.mark.parametrize("make_model", COUNTING_MODELS)
def test_a_row_with_every_value_missing_gets_the_prior(make_model):
    model = make_model().fit(X_INT, Y)
    counts = np.bincount(Y) + isinstance(model, bv.TAN | bv.SPODE | bv.AODE)  # These models add 1, as Weka does.
    assert model.predict_proba([[None, np.nan, None, None]])[0] == pytest.approx(counts / counts.sum())


def test_the_tennis_example_matches_the_published_table(reference):
    for table, windy in (bv.read_table(reference / "play_tennis.csv"), "TRUE"), (bv.examples.tennis(), "true"):
        model, row = (
            bv.NaiveBayes(alpha=0).fit(table.drop(columns="play"), table.play),
            [["sunny", "cool", "high", windy]],
        )
        assert np.exp(model.joint_log_likelihood(row))[0] == pytest.approx([0.02057, 0.00529], abs=5e-6)
    ours, published = bv.examples.tennis(), pd.read_csv(reference / "play_tennis.csv", dtype=str)
    for name in ours:
        assert (
            pd.crosstab(ours[name], ours.play).to_numpy().tolist()
            == pd.crosstab(published[name], published.play).to_numpy().tolist()
        )


def test_booleans_are_categories():
    model = bv.NaiveBayes(alpha=0).fit(pd.DataFrame({"windy": [True, True, False, True]}), [0, 0, 1, 1])
    assert model.predict_proba([[True]])[0] == pytest.approx([2 / 3, 1 / 3])


def test_sampled_rows_follow_the_model():
    gym = bv.examples.gym()
    X, y = bv.NaiveBayes(alpha=0).fit(gym.drop(columns="goes"), gym.goes).sample(20_000)
    assert (y[X.weather == "sun"] == "yes").mean() == pytest.approx(3 / 4, abs=0.02)
    assert X.age[y == "no"].mean() == pytest.approx(330 / 7, abs=0.3)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Привет, МИР! Ёлка", ["привет", "мир", "елка"]),
        ("Ďakujem, mäso a kôň", ["ďakujem", "mäso", "a", "kôň"]),
        ("ko\u0302n\u030c", ["kôň"]),
        ("免费领取，好", ["免费", "费领", "领取", "好"]),
        ("买iPhone手机", ["买", "iphone", "手机"]),
        ("Don’t pay £5", ["don't", "pay", "£", "5"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
    ],
)
def test_any_writing_system_is_tokenised(text, tokens):
    assert bv.tokenise(text) == tokens


@pytest.mark.parametrize(
    "make_model",
    [
        lambda alpha: bv.CategoricalNB(alpha, priors=[0.1, 0.2, 0.7]),
        lambda alpha: bv.MultinomialNB(alpha, priors=[0.1, 0.2, 0.7]),
        lambda alpha: bv.BernoulliNB(alpha, prior_alpha=2),
        lambda alpha: bv.TAN(alpha=alpha),
        lambda alpha: bv.SPODE(0, alpha),
        bv.AODE,
    ],
)
def test_smoothing_a_fitted_model_again_is_the_same_as_fitting_with_that_alpha(make_model):
    smoothed, refitted = make_model(1).fit(X_INT, Y).smoothed_by(5), make_model(5).fit(X_INT, Y)
    assert smoothed.get_params() == refitted.get_params()
    assert smoothed.class_prior_ == pytest.approx(refitted.class_prior_)
    assert smoothed.predict_proba(X_INT) == pytest.approx(refitted.predict_proba(X_INT))


@pytest.mark.parametrize("make_model", [bv.TAN, bv.AODE, lambda: bv.SPODE(0), bv.CategoricalNB, bv.BernoulliNB])
def test_a_further_batch_leaves_the_copies_of_a_model_unchanged(make_model):
    model = make_model().fit(X_INT, Y)
    copies = [model.smoothed_by(2), *([model.pruned(1)] if make_model is bv.TAN else [])]
    before = [each.predict_proba(X_INT) for each in copies]
    model.partial_fit(X_INT[:30] + 1, Y[:30])
    assert np.array_equal([each.predict_proba(X_INT) for each in copies], before)
