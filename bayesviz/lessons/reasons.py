"""Why a model gives a clicked point its class."""

from dataclasses import dataclass

import numpy as np

from bayesviz.arrays import Array
from bayesviz.figures.marks import Mark
from bayesviz.figures.regions import spokes, star
from bayesviz.language.messages import listed, quoted
from bayesviz.language.writing import Measured, chances, decimal, from_log
from bayesviz.lessons.fits import fitted
from bayesviz.lessons.lesson import Table
from bayesviz.lessons.samples import Dataset


@dataclass(frozen=True)
class Reason:
    sentence: str
    table: Table
    marks: list[Mark]


def _vote(data: Dataset, point: Array, k: int) -> Reason:
    model, seen = fitted("knn", data, k), data.seen(point)
    rows, distances = model.neighbours(seen)
    votes, winner = model.scores([seen])[0], data.names[model.predict([seen])[0]]
    ranked = sorted(zip(votes.tolist(), model.classes_, strict=True), key=lambda pair: -pair[0])
    tally = listed((f"{n} for {quoted(data.names[c])}" for n, c in ranked if n), len(ranked))
    tie = ", as a tie goes to the first class" * int((votes == votes.max()).sum() > 1)
    return Reason(
        f"the vote is {tally}, so kNN says {quoted(winner)}{tie}.",
        Table(
            "The star’s nearest neighbours",
            ["rank", *data.plane.features, "distance", "class"],
            [
                [i + 1, *data.plane.measured(data.points[row]), float(distances[i]), data.names[data.labels[row]]]
                for i, row in enumerate(rows)
            ],
        ),
        spokes(point, data.points[rows]),
    )


def _score(data: Dataset, point: Array) -> Reason:
    model, seen = fitted("linear", data), data.seen(point)
    (intercepts, slopes), scores = model.line(), model.scores([seen])[0].tolist()
    names, winner = [data.names[c] for c in model.classes_], data.names[model.predict([seen])[0]]
    against = (
        f"{quoted(names[1])} scores {decimal(Measured(scores[1], abs(scores[1] - 0.5) * 10))} against the cut of 0.5"
        if len(names) == 2
        else f"the best score is {decimal(max(scores))}"
    )
    return Reason(
        f"{against}, so least squares says {quoted(winner)}.",
        Table(
            "The star’s linear score",
            ["class", "intercept", *(f"+ slope × {name}" for name in data.plane.features), "= score"],
            [[name, float(intercepts[i]), *(slopes[:, i] * seen).tolist(), scores[i]] for i, name in enumerate(names)],
        ),
        [star(point)],
    )


def _product(data: Dataset, point: Array) -> Reason:
    model, seen = fitted("naive", data), [data.seen(point)]
    logs = np.vstack([model.class_log_prior_, model.log_factors(seen)[0], model.joint_log_likelihood(seen)]).T
    posterior, winner = chances(model.predict_log_proba(seen)[0]), int(model.scores(seen).argmax())
    names = [data.names[c] for c in model.classes_]
    products = " against ".join(
        f"{' × '.join(map(from_log, logs[i, :3]))} for {quoted(names[i])}"
        for i in np.argsort(-logs[:, 3], kind="stable")[:2]
    )
    return Reason(
        f"it is {products}, so naive Bayes says {quoted(names[winner])}.",
        Table(
            "The star’s factors",
            ["class", "prior", *(f"× density of {name}" for name in data.plane.features), "= product", "posterior"],
            [[name, *map(from_log, logs[i]), posterior[i]] for i, name in enumerate(names)],
            {winner},
        ),
        [star(point)],
    )


def _truth(data: Dataset, point: Array) -> Reason:
    truth = fitted("bayes", data).predict_proba([point])[0]
    winner, texts = int(truth.argmax()), chances(np.log(np.maximum(truth, 1e-300)))
    return Reason(
        f"the true probability of {quoted(data.names[winner])} is {texts[winner]}, so the Bayes rule says that.",
        Table(
            "The star under the true density",
            ["class", "posterior"],
            list(zip(data.names, texts, strict=True)),
            {winner},
        ),
        [star(point)],
    )


def reason(model: str, data: Dataset, point: tuple[float, ...], k: int) -> Reason:
    if model == "knn":
        return _vote(data, np.array(point), k)
    return {"linear": _score, "naive": _product, "bayes": _truth}[model](data, np.array(point))
