"""The most probable network, beside networks drawn from the posterior and their vote."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import xlogy

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.classifiers.networks import NeuralNetwork
from bayesviz.kit.cells import Point
from bayesviz.kit.controls import Count, Seed
from bayesviz.kit.marks import Dots, Line, Mark, Panel
from bayesviz.kit.scene import Frame, Probability, Scene, Slip, Step, Table, code
from bayesviz.kit.view import Action, View
from bayesviz.language.messages import plural, quoted, say, sentences
from bayesviz.language.writing import decimal, latex, percent
from bayesviz.lessons.network.diagram import diagram
from bayesviz.lessons.network.training import Training, dots
from bayesviz.topics.plane.dataset import Dataset, Trial
from bayesviz.topics.plane.maps import unfitted
from bayesviz.topics.plane.painting import Painted
from bayesviz.topics.plane.regions import Regions, star

DRAWS, DISSENT = 12, 2  # networks, and how many must differ from the rest for a place to be marked


class Architecture(Training):
    n = Training.n.changed(default=100)
    hidden = Count(say("Hidden units"), 8, [0, 1, 2, 3, 4, 6, 8, 12, 16])
    start = Seed(say("Random start"), 0, say("Train again"), rare=True)


class NetworkSettings(Architecture):
    point = Point(say("Ask about a point"), ())


@dataclass(frozen=True)
class Score:
    error: float
    log_loss: float

    def __str__(self) -> str:
        return say("error {error}, log loss {loss}", error=percent(self.error), loss=decimal(self.log_loss))


@dataclass(frozen=True)
class Committee:
    """The scores are of the most probable network, of the vote, and then of each draw."""

    network: NeuralNetwork
    data: Dataset
    training: list[Score]
    test: list[Score]
    best_map: list[Mark]
    drawn_map: list[Mark]
    disputed: float  # share of the map


def _chances(network: NeuralNetwork, data: Dataset, points: Array) -> Array:
    """At [the most probable network, the vote and then each draw; point; class]."""
    drawn, chances = network.drawn_proba(data.seen(points)), np.zeros((2 + DRAWS, len(points), len(data.names)))
    chances[..., network.classes_] = [network.most_probable_proba(data.seen(points)), drawn.mean(axis=0), *drawn]
    return chances


def _scores(network: NeuralNetwork, data: Dataset, trial: Trial) -> list[Score]:
    return [
        Score(float(trial.error(each.round(12).argmax(axis=1))), -xlogy(trial.mass, each).sum() / trial.mass.sum())
        for each in _chances(network, data, trial.points)
    ]


@remember
def _committee(settings: Architecture) -> Committee:
    data = settings.training()
    network = NeuralNetwork(settings.hidden, settings.width, settings.start, DRAWS)
    network.fit(data.seen(data.points), data.labels)
    classes, plane = np.arange(len(data.names)), data.plane
    best, vote, *drawn = (Regions(plane, each.T.round(12), classes) for each in _chances(network, data, plane.cells()))
    agreeing = np.max([sum(each.winners == label for each in drawn) for label in classes], axis=0)
    disputed = (agreeing <= DRAWS - DISSENT).reshape(plane.shape)
    rows, columns = np.nonzero(disputed & (np.indices(plane.shape).sum(axis=0) % 2 == 0))
    edges = [each.boundary() for each in drawn]
    drawn_map = [
        vote.shading(),
        Dots(
            plane.centres[0][columns],
            plane.centres[1][rows],
            size=0.12,
            opacity=0.6,
            name=say("they disagree"),
            part="disputed",
        ),
        Line(
            np.concatenate([each.x for each in edges]),
            np.concatenate([each.y for each in edges]),
            tone="posterior",
            width=0.08,
            opacity=0.7,
            smooth=True,
            name=say("each network"),
            part="draws",
        ),
        vote.boundary(width=0.18, name=say("their vote"), part="vote"),
    ]
    return Committee(
        network,
        data,
        _scores(network, data, Trial.of(data.points, data.labels, len(classes))),
        _scores(network, data, data.trial) if data.trial else [],
        [best.shading(), best.boundary(width=0.18)],
        drawn_map,
        float(disputed.mean()),
    )


@dataclass(frozen=True)
class Opinions:
    """What the networks give to one class at one place, in the order of their scores."""

    settings: NetworkSettings
    committee: Committee
    place: Array
    label: int
    chances: Array
    backers: int


def compute(settings: NetworkSettings) -> Opinions:
    committee = _committee(settings.only(Architecture))
    plane = committee.data.plane
    place = np.array(settings.point or np.mean([plane.x, plane.y], axis=1))
    chances = _chances(committee.network, committee.data, place[None])[:, 0]
    label = int(chances[0].round(12).argmax())
    return Opinions(settings, committee, place, label, chances[:, label], int((chances[2:].argmax(1) == label).sum()))


def _reason(opinions: Opinions) -> str:
    return say(
        "At the star, the most probable network gives {label} {best}. Of the {draws} drawn networks, {backers} agree, "
        "and their vote gives it {vote}.",
        label=quoted(opinions.committee.data.names[opinions.label]),
        best=percent(opinions.chances[0]),
        draws=DRAWS,
        backers=opinions.backers,
        vote=percent(opinions.chances[1]),
    )


def _maps(opinions: Opinions) -> list[Panel]:
    committee, plane = opinions.committee, opinions.committee.data.plane
    points = dots(opinions.settings.only(Painted))
    asked = [star(opinions.place)] if opinions.settings.point else []
    drawn = [*committee.drawn_map, *(replace(each, name="") for each in points), *asked]
    return [
        plane.panel(
            say("The most probable network"),
            [*committee.best_map, *points, *asked],
            box=(0, 0, 0.39, 0.74),
            pointer=True,
            scale=0.85,
        ),
        plane.panel(
            say("{draws} networks from the posterior", draws=DRAWS),
            drawn,
            box=(0.4, 0, 1, 1),
            pointer=True,
            first=True,
        ),
    ]


def frame(opinions: Opinions) -> Frame:
    committee, data = opinions.committee, opinions.committee.data
    best, vote, *_ = map(str, committee.test or committee.training)
    if committee.test:
        scored = say("On new points, the most probable network has {best}. The vote has {vote}.", best=best, vote=vote)
    else:
        scored = say(
            "On its own points, the most probable network has {best}. The vote has {vote}.", best=best, vote=vote
        )
    note = say(
        "Stipple marks the {share} of the map where at least {dissent} of the networks differ from the rest.",
        share=percent(committee.disputed),
        dissent=DISSENT,
    )
    reason = sentences(_reason(opinions), data.remarks()) if opinions.settings.point else ""
    panels = [*_maps(opinions), diagram(committee.network, (0.05, 0.74, 0.39, 1))]
    return Frame(scored, panels, sentences(note, data.remarks()), reason)


def _table(opinions: Opinions) -> Table:
    committee, label = opinions.committee, quoted(opinions.committee.data.names[opinions.label])
    columns = {say("training error"): [each.error for each in committee.training]}
    if committee.test:
        columns[say("test error")] = [each.error for each in committee.test]
        columns[say("test log loss")] = [each.log_loss for each in committee.test]
    columns[say("P({label}) at the point", label=label)] = opinions.chances.tolist()
    names = [say("most probable"), say("the vote"), *(say("draw {number}", number=n + 1) for n in range(DRAWS))]
    rows = [list(row) for row in zip(names, *columns.values(), strict=True)]
    return Table(say("Each network"), [say("network"), *columns], rows, {1})


def _working(opinions: Opinions) -> list[Step]:
    network = opinions.committee.network
    if network.hidden:
        model = Step(
            say(
                "Each hidden unit is a soft step across one line of the map. A score adds them up, and gives the "
                "classes their probabilities. In all there are {weights} weights.",
                weights=network.layers_.size,
            ),
            r"\text{score} = b + \sum_j v_j \tanh(a_j + u_{j1} x_1 + u_{j2} x_2)",
        )
    else:
        model = Step(say("With no hidden units, this is logistic regression."), r"\text{score} = b + w_1 x_1 + w_2 x_2")
    terms = " + ".join([*map(latex, opinions.chances[2:4]), r"\dots", latex(opinions.chances[-1])])
    return [
        model,
        Step(
            say(
                "Training walks downhill on minus the log posterior, in which the prior of width τ is weight decay. It "
                "finds the best network near its random start, and another start may find another."
            ),
            r"-\sum \ln P(y \mid x) + \frac{1}{2 \tau^2} \sum w^2, \qquad \tau = " + latex(network.prior_width),
        ),
        Step(
            say(
                "The draws come from an approximation to the posterior, the weighted Bayesian bootstrap. Each network "
                "is trained anew, with a random count c for each point, and the prior centred on a draw w₀ from itself."
            ),
            r"-\sum c \ln P(y \mid x) + \frac{1}{2 \tau^2} \sum (w - w_0)^2",
        ),
        Step(
            say("The vote is the mean of their probabilities."),
            rf"\frac{{{terms}}}{{{DRAWS}}} = {latex(opinions.chances[1])}",
        ),
    ]


def scene(opinions: Opinions) -> Scene:
    settings, data = opinions.settings, opinions.committee.data
    x, y = map(decimal, data.plane.measured(opinions.place))
    place = f"np.array([{opinions.place.tolist()}])"
    single = Slip("best", say("That is the most probable network alone."), float(opinions.chances[0]))
    return Scene(
        plural(
            "Networks with {n} hidden unit learn from {points:,} points, under a prior of width {width}.",
            "Networks with {n} hidden units learn from {points:,} points, under a prior of width {width}.",
            settings.hidden,
            points=len(data.points),
            width=decimal(settings.width),
        ),
        Probability(
            say(
                "What probability does their vote give to {label} at ({x}, {y})?",
                label=quoted(data.names[opinions.label]),
                x=x,
                y=y,
            ),
            float(opinions.chances[1]),
            [single],
        ),
        [_table(opinions)],
        _working(opinions),
        code(
            """
            {data.script}
            place = {place}
            {scaling}
            model = bv.NeuralNetwork(hidden={s.hidden}, prior_width={width}, seed={s.start}).fit(X, y)
            answer = model.predict_proba(place)[0, {column}]
            """,
            data=data,
            place=place,
            scaling="X, place = map(bv.Scale.of(X), (X, place))" if data.scale else "",
            s=settings,
            width=float(settings.width),
            column=opinions.committee.network.classes_.tolist().index(opinions.label),
        ),
    )


VIEW = View(
    say("One network, or all that fit?"),
    NetworkSettings,
    compute,
    frame,
    scene,
    slug="network",
    name=say("Network"),
    problem=say(
        "A trained neural network has an answer for every place, even far from all its points. Would another network "
        "that fits as well say the same?"
    ),
    picture=say(
        "Two maps of the same points. One has the most probable network’s regions, beside a diagram of its weights. "
        "The other has the boundaries of twelve networks from the posterior and their vote, with stipple where they "
        "disagree."
    ),
    idea=say(
        "Many networks fit the points about equally well. They agree where the points are clear, and go their own ways "
        "where there are none. One network alone cannot show that doubt. Their vote does, as the vote of all "
        "hypotheses did for the apples."
    ),
    mistake=say(
        "Reading one network’s 99% as knowledge. Far from the data it is as sure as anywhere, and another that fits as "
        "well may be just as sure of the opposite."
    ),
    prompts=[
        Action("wide", say("Widen the prior to 20: overfit"), width="20"),
        Action("narrow", say("Narrow it to 0.5: almost a line"), width="0.5"),
        Action("none", say("No hidden units: logistic regression"), hidden=0),
    ],
    sketch=lambda opinions: unfitted(opinions.settings),
    unfitted=unfitted,
)
