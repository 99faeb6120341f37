"""Why a model gives a clicked point its class."""

from dataclasses import dataclass

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.naive_bayes import NaiveBayes
from bayesviz.kit import say
from bayesviz.topics.plane.dataset import Dataset
from bayesviz.topics.plane.fits import fitted
from bayesviz.topics.plane.regions import spokes, star


@dataclass(frozen=True)
class Reason:
    sentence: str
    table: kit.Table
    marks: list[kit.Mark]


def _place(data: Dataset, point: kit.Array) -> str:
    return kit.format_pair(*map(kit.decimal, data.plane.measured(point)))


def _vote(data: Dataset, point: kit.Array, k: int) -> Reason:
    model, seen = fitted("knn", data, k), data.seen(point)
    rows, distances = model.neighbours(seen)
    votes, winner = model.scores([seen])[0], data.names[model.predict([seen])[0]]
    ranked = sorted(zip(votes.tolist(), model.classes_, strict=True), key=lambda pair: -pair[0])
    tally = kit.listed(
        (say("{votes} for {label}", votes=n, label=kit.quoted(data.names[c])) for n, c in ranked if n), len(ranked)
    )
    fields = {"star": _place(data, point), "tally": tally, "winner": kit.quoted(winner)}
    return Reason(
        say(
            "At the star, {star}, the vote is {tally}, so kNN says {winner}, as a tie goes to the first class.",
            **fields,
        )
        if (votes == votes.max()).sum() > 1
        else say("At the star, {star}, the vote is {tally}, so kNN says {winner}.", **fields),
        kit.Table(
            say("The star’s nearest neighbours"),
            [say("rank"), *data.plane.features, say("distance"), say("class")],
            [
                [i + 1, *data.plane.measured(data.points[row]), float(distances[i]), data.names[data.labels[row]]]
                for i, row in enumerate(rows)
            ],
        ),
        spokes(point, data.points[rows]),
    )


def _score(data: Dataset, point: kit.Array) -> Reason:
    model, seen = fitted("linear", data), data.seen(point)
    (intercepts, slopes), scores = model.line(), model.scores([seen])[0].tolist()
    names, winner = [data.names[c] for c in model.classes_], data.names[model.predict([seen])[0]]
    fields = {"star": _place(data, point), "winner": kit.quoted(winner)}
    if len(names) == 2:
        score = kit.decimal(kit.Measured(scores[1], abs(scores[1] - 0.5) * 10))
        sentence = say(
            "At the star, {star}, {label} scores {score} against the cut of 0.5, so least squares says {winner}.",
            label=kit.quoted(names[1]),
            score=score,
            **fields,
        )
    else:
        sentence = say(
            "At the star, {star}, the best score is {score}, so least squares says {winner}.",
            score=kit.decimal(max(scores)),
            **fields,
        )
    return Reason(
        sentence,
        kit.Table(
            say("The star’s linear score"),
            [
                say("class"),
                say("intercept"),
                *(say("+ slope × {feature}", feature=name) for name in data.plane.features),
                say("= score"),
            ],
            [[name, float(intercepts[i]), *(slopes[:, i] * seen).tolist(), scores[i]] for i, name in enumerate(names)],
        ),
        [star(point)],
    )


def product(model: NaiveBayes, data: Dataset, point: kit.Array) -> Reason:
    seen = [data.seen(point)]
    logs = np.vstack([model.class_log_prior_, model.log_factors(seen)[0], model.joint_log_likelihood(seen)]).T
    posterior, winner = kit.decimals_from_logs(model.predict_log_proba(seen)[0]), int(model.scores(seen).argmax())
    names = [data.names[c] for c in model.classes_]
    best, second = (
        say(
            "{factors} for {label}",
            factors=kit.joined(map(kit.decimal_from_log, logs[i, :3]), " × "),
            label=kit.quoted(names[i]),
        )
        for i in np.argsort(-logs[:, 3], kind="stable")[:2]
    )
    return Reason(
        say(
            "At the star, {star}, it is {best} against {second}, so naive Bayes says {winner}.",
            star=_place(data, point),
            best=best,
            second=second,
            winner=kit.quoted(names[winner]),
        ),
        kit.Table(
            say("The star’s factors"),
            [
                say("class"),
                say("prior"),
                *(say("× density of {feature}", feature=name) for name in data.plane.features),
                say("= product"),
                say("posterior"),
            ],
            [[name, *map(kit.decimal_from_log, logs[i]), posterior[i]] for i, name in enumerate(names)],
            {winner},
        ),
        [star(point)],
    )


def _truth(data: Dataset, point: kit.Array) -> Reason:
    truth = fitted("bayes", data).predict_proba([point])[0]
    winner, texts = int(truth.argmax()), kit.decimals_from_logs(np.log(np.maximum(truth, 1e-300)))
    return Reason(
        say(
            "At the star, {star}, the true probability of {winner} is {chance}, so the Bayes rule says that.",
            star=_place(data, point),
            winner=kit.quoted(data.names[winner]),
            chance=texts[winner],
        ),
        kit.Table(
            say("The star under the true density"),
            [say("class"), say("posterior")],
            list(zip(data.names, texts, strict=True)),
            {winner},
        ),
        [star(point)],
    )


def reason(model: str, data: Dataset, point: tuple[float, ...], k: int) -> Reason:
    if model == "knn":
        return _vote(data, np.array(point), k)
    if model == "naive":
        return product(fitted(model, data), data, np.array(point))
    return {"linear": _score, "bayes": _truth}[model](data, np.array(point))
