"""Independent solutions of the word problems. Each reads only the statement, and counts cases or uses a library."""

import math
import re
from itertools import combinations, permutations, product

import numpy as np
from scipy import optimize, special, stats
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.naive_bayes import BernoulliNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from bayesviz.engine.markup import cell_text


def parse_cell(cell):
    text = cell_text(cell).replace("−", "-")
    return float(text) if re.fullmatch(r"-?[\d.]+", text) else text


def numbers(text):
    return [float(each.replace(",", "")) for each in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)]


class Statement:
    """The parts of a problem that a student sees. The solutions below call it `s`, and may use nothing else."""

    def __init__(self, scene):
        self.setup, self.question = scene.setup, scene.answer.question
        self.tables = [[list(map(parse_cell, row)) for row in table.rows] for table in scene.given]
        self.rows = self.tables[0] if scene.given else []
        self.columns = list(scene.given[0].columns) if scene.given else []
        self.rows_by_name = {row[0]: row[1:] for row in self.rows}
        self.quoted_names = re.findall("“(.*?)”", self.question)
        self.asked_letter = "".join(re.findall(r"\b[ABC]\b", self.question)[-1:])

    def column(self, index):
        return np.array([row[index] for row in self.rows])

    def x(self):
        return self.column(0)[:, None]


def normalised(weights, key):
    return weights[key] / sum(weights.values())


def posterior_after_two_draws(s):
    contents = {name: [1] * int(a) + [0] * int(b) for name, (a, b) in s.rows_by_name.items()}
    likelihoods = {name: np.mean([x * y for x, y in permutations(items, 2)]) for name, items in contents.items()}
    return normalised(likelihoods, s.asked_letter)


def success_shares(s):
    return s.column(1) / (s.column(1) + s.column(2))


def clue_joints(s, second_factor):
    return {h: prior * first * second_factor(second) for h, (prior, first, second) in s.rows_by_name.items()}


def posterior_after_test(s, likelihood):
    base, sensitivity, false_positive = (n / 100 for n in numbers(s.setup))
    return normalised({True: base * likelihood(sensitivity), False: (1 - base) * likelihood(false_positive)}, True)


def posterior_mean(s):
    prior_mean, prior_std, _, noise, *values = numbers(s.setup)
    grid = np.linspace(0, 80, 4001)
    logs = stats.norm.logpdf(grid, prior_mean, prior_std) + stats.norm.logpdf(np.c_[values], grid, noise).sum(axis=0)
    return special.softmax(logs) @ grid


def mode_of(log_density):
    return optimize.minimize_scalar(lambda p: -log_density(p), bounds=(0, 1), options={"xatol": 1e-9}).x


def beta_posterior(s):
    a, b = numbers(s.setup)
    return a + s.column(1).sum(), b + s.column(2).sum()


def sample_likelihood(s, h):
    (a, b, *_), (x, y) = s.rows_by_name[h], s.tables[1][0]
    return np.mean([sum(each) == x for each in combinations([1] * int(a) + [0] * int(b), int(x + y))])


def map_error(s):
    _, followed = max(s.rows_by_name.values())
    return sum(weight for weight, label in s.rows_by_name.values() if label != followed)


def transitions(s):
    """Return the chain's transition matrix, followed by the index of each state that the question names."""
    joints = s.column(1) * s.column(2)
    matrix = np.minimum(1, joints / joints[:, None]) * (np.eye(5, k=1) + np.eye(5, k=-1)) / 2
    return matrix + np.diag(1 - matrix.sum(axis=1)), *(list(s.column(0)).index(n) for n in numbers(s.question))


def from_transitions(solve):
    return lambda s: solve(*transitions(s))


def epsilon_greedy(s):
    (epsilon,) = numbers(s.question)
    leader = np.argmax(success_shares(s))
    return (epsilon / 3 + (1 - epsilon) * np.eye(3)[leader]) @ s.column(3)


def neighbours_mean(s):
    k, at = numbers(s.question)
    return KNeighborsRegressor(int(k)).fit(s.x(), s.column(1)).predict([[at]])[0]


def ridge_slope(s):
    noise, _, prior_std = numbers(s.setup)
    return Ridge(noise**2 / prior_std**2, fit_intercept=False).fit(s.x(), s.column(1)).coef_[0]


def predicted_probability(model, case, label):
    return model.predict_proba(case)[0][list(model.classes_).index(label)]


def neighbours_vote(s):
    model = KNeighborsClassifier(int(numbers(s.question)[0])).fit(np.c_[s.column(1), s.column(2)], s.column(3))
    return predicted_probability(model, s.tables[1], s.quoted_names[0])


def least_squares_boundary(s):
    line = LinearRegression().fit(s.x(), s.column(2))
    return (0.5 - line.intercept_) / line.coef_[0]


def bayes_error(s):
    joint = [[prior * p for p in likelihoods] for prior, *likelihoods in s.rows_by_name.values()]
    return min(
        sum(joint[1 - predicted][value] for value, predicted in enumerate(rule)) for rule in product([0, 1], repeat=3)
    )


def leave_one_out(s):
    model = KNeighborsClassifier(int(numbers(s.question)[0])).fit(s.x(), s.column(1))
    return np.mean(model.predict(None) != s.column(1))  # Given None, it predicts each point from the others.


def bias_or_variance(s):
    return np.var(s.column(1)) if "variance" in s.question else (s.column(1).mean() - numbers(s.setup)[0]) ** 2


def threshold(s):
    costs = {decision: float(cost) for decision, cost in re.findall(r"for “(\w+)” costs (\d+)", s.setup)}
    false_alarm_cost = costs.pop(s.quoted_names[0])
    (miss_cost,) = costs.values()
    return optimize.brentq(lambda p: (1 - p) * false_alarm_cost - p * miss_cost, 0, 1)


def forward_pass(s):
    hidden = np.tanh(np.array(list(s.rows_by_name.values())) @ [1, *s.tables[2][0]])
    return special.expit(np.dot(s.tables[1][0], [1, *hidden]))


def naive_bayes_posterior(s, alpha):
    """Fit scikit-learn's naive Bayes to made-up rows that have the counts of the problem."""
    case = s.tables[1][0]
    known = [feature for feature, value in enumerate(case) if value != "unknown"]
    rows = [
        ([row < counts[i] for i in known], c) for c, (n, *counts) in s.rows_by_name.items() for row in range(int(n))
    ]
    model = BernoulliNB(alpha=alpha).fit(*zip(*rows, strict=True))
    return predicted_probability(model, [[case[i] == "yes" for i in known]], s.quoted_names[0])


def gaussian_posterior(s):
    ((value,),) = s.tables[1]
    return normalised(
        {c: p * stats.norm.pdf(value, mean, std) for c, (p, mean, std) in s.rows_by_name.items()}, s.quoted_names[0]
    )


def fit_texts(s, model):
    words = CountVectorizer().fit(s.column(0))
    return words, model.fit(words.transform(s.column(0)), s.column(1))


def text_posterior(s, model):
    words, model = fit_texts(s, model)
    return predicted_probability(model, words.transform(s.quoted_names[1:]), s.quoted_names[0])


def word_probability(s):
    words, model = fit_texts(s, MultinomialNB())
    label = re.search(r"\| (\w+)\)", s.question)[1]
    return math.exp(model.feature_log_prob_[list(model.classes_).index(label), words.vocabulary_[s.quoted_names[0]]])


def parameter_count(s):
    """Count the free parameters as the rank of the model's matrix of indicator variables, less one for the constant."""
    cells = list(product(*(range(int(n)) for n in s.column(1))))
    groups = [[0], [1], [2]] if "naive" in s.setup else [[0, 1], [1, 2]] if "above it" in s.setup else [[0, 1, 2]]
    keys = [[(*group, *(cell[i] for i in group)) for group in groups] for cell in cells]
    columns = list({key for each in keys for key in each})
    indicators = [[key in each for key in columns] for each in keys]
    return 2 * (np.linalg.matrix_rank(np.array(indicators, float)) - 1)


SOLUTIONS = {
    "urns": {
        "evidence": lambda s: success_shares(s).mean(),
        "without-replacement": posterior_after_two_draws,
        "next-draw": lambda s: (success_shares(s) ** 2).sum() / success_shares(s).sum(),
    },
    "hypotheses": {
        "two-clues": lambda s: normalised(clue_joints(s, lambda p: p), s.quoted_names[0]),
        "absent-clue": lambda s: normalised(clue_joints(s, lambda p: 1 - p), s.quoted_names[0]),
        "odds": lambda s: np.divide(*(normalised(clue_joints(s, lambda p: 1), h) for h in s.quoted_names)),
    },
    "base-rates": {
        "all-clear": lambda s: posterior_after_test(s, lambda p: 1 - p),
        "false-alarms": lambda s: numbers(s.question)[0] * (100 - numbers(s.setup)[0]) * numbers(s.setup)[2] / 100**2,
        "second-test": lambda s: posterior_after_test(s, lambda p: p * p),
    },
    "estimation": {
        "posterior-mean": posterior_mean,
        "mle": lambda s: mode_of(lambda p: stats.binom.logpmf(s.column(1), s.column(1) + s.column(2), p).sum()),
        "map": lambda s: mode_of(lambda p: stats.beta.logpdf(p, *beta_posterior(s))),
        "next-trial": lambda s: stats.beta.mean(*beta_posterior(s)),
    },
    "apples": {
        "likelihood": lambda s: sample_likelihood(s, "A"),
        "bayes-factor": lambda s: sample_likelihood(s, "A") / sample_likelihood(s, "B"),
        "shortlist": lambda s: normalised(
            {h: row[-1] * sample_likelihood(s, h) for h, row in s.rows_by_name.items()}, s.asked_letter
        ),
    },
    "voting": {
        "map-error": map_error,
        "gibbs-error": lambda s: sum(p * q for (p, a), (q, b) in product(s.rows_by_name.values(), repeat=2) if a != b),
        "update-and-vote": lambda s: np.average(s.column(3), weights=s.column(1) * s.column(2)),
    },
    "sampling": {
        "acceptance": from_transitions(lambda matrix, state, proposal: 2 * matrix[state, proposal]),
        "staying": from_transitions(lambda matrix, state: matrix[state, state]),
        "long-run": from_transitions(lambda matrix, state: np.linalg.matrix_power(matrix, 2**16)[0, state]),
    },
    "bandits": {
        "two-wins": lambda s: stats.beta.moment(2, *(n + 1 for n in s.rows_by_name[s.asked_letter])),
        "epsilon-greedy": epsilon_greedy,
        "regret": lambda s: (s.column(1) + s.column(2)) @ (s.column(3).max() - s.column(3)),
    },
    "curves": {
        "test-error": lambda s: mean_squared_error(s.column(1), np.polyval(numbers(s.setup)[::-1], s.column(0))),
        "neighbours": neighbours_mean,
        "slope": ridge_slope,
        "occam": lambda s: special.softmax(s.column(1) + s.column(2))[int(numbers(s.question)[0]) - 1],
    },
    "boundaries": {"vote": neighbours_vote, "cut": least_squares_boundary, "bayes-error": bayes_error},
    "overfitting": {
        "leave-one-out": leave_one_out,
        "cross-validation": lambda s: min(sum(folds) for _, *folds in s.rows_by_name.values()) / numbers(s.setup)[0],
        "bias-variance": bias_or_variance,
        "threshold": threshold,
    },
    "network": {
        "forward-pass": forward_pass,
        "committee": lambda s: special.expit(s.column(1)).mean(),
        "probability": lambda s: special.expit(np.dot(s.rows[0], [1, *s.tables[1][0]])),
    },
    "naive-bayes": {
        "smoothing": lambda s: naive_bayes_posterior(s, numbers(s.setup)[0]),
        "missing-value": lambda s: naive_bayes_posterior(s, 0),
        "bell-curves": gaussian_posterior,
    },
    "text": {
        "word": word_probability,
        "multinomial": lambda s: text_posterior(s, MultinomialNB()),
        "bernoulli": lambda s: text_posterior(s, BernoulliNB()),
    },
    "dependence": {
        "copies": lambda s: normalised(
            {c: p * q ** numbers(s.setup)[0] for c, (p, q) in s.rows_by_name.items()}, s.quoted_names[0]
        ),
        "link": lambda s: normalised(dict(zip(s.columns[2:], s.rows[0][2:], strict=True)), s.quoted_names[0]),
        "parameters": parameter_count,
    },
}
