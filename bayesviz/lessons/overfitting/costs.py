"""Unequal costs: say the class whose probability × the cost of missing it is greatest."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.overfitting.settings import Points
from bayesviz.topics.plane.dataset import Dataset, TestSet
from bayesviz.topics.plane.fits import call, fitted, trainable
from bayesviz.topics.plane.maps import BESIDE, MAP, bayes_boundary, unfitted
from bayesviz.topics.plane.regions import Regions, point_marks
from bayesviz.topics.plane.settings import PlaneSettings

COSTS = kit.fractions("1/20 1/15 1/10 1/7 1/5 1/4 1/3 1/2 2/3 1 3/2 2 3 4 5 7 10 15 20")


class CostSettings(Points):
    costly = kit.Choice(
        say("Class that is costly to miss"),
        lambda s: kit.untranslated(s.unpainted().names[1]),
        lambda s: kit.as_options(s.unpainted().names),
    )
    cost = kit.Slider(say("Cost of a miss, in false alarms"), Fraction(3), COSTS, show=kit.brief, lead=True)


@dataclass(frozen=True)
class Beliefs:
    """Naive Bayes's probabilities at [class, cell] and at [class, point of the trial], for every class of the data."""

    data: Dataset
    sought: int  # the class that is costly to miss
    test_set: TestSet
    cells: kit.Array
    tested: kit.Array
    points: list[kit.Mark]  # the training points as they are drawn

    def stakes(self, cost: Fraction) -> kit.Array:
        """What it costs to miss each class."""
        return np.where(np.arange(len(self.data.names)) == self.sought, float(cost), 1)

    def mistakes(self, cost: Fraction) -> tuple[float, float]:
        """The share of the sought class that is missed, and the share of the others that is taken for it."""
        alarm = (self.tested.T * self.stakes(cost)).argmax(axis=1) == self.sought
        sought, others = _masses(self.test_set, self.sought)
        return float(sought[~alarm].sum() / sought.sum()), float(others[alarm].sum() / others.sum())


def _masses(test_set: TestSet, sought: int) -> tuple[kit.Array, kit.Array]:
    """At each point, the probability of the sought class, and that of all the others."""
    return test_set.mass[:, sought], np.delete(test_set.mass, sought, axis=1).sum(axis=1)


@kit.remember
def _beliefs(sample: PlaneSettings, costly: str) -> Beliefs:
    data = trainable(sample)
    if costly not in data.names:
        raise kit.InputError(
            say("There is no class {label}. Choose another to be costly to miss.", label=kit.quoted(costly))
        )
    sought = data.names.index(costly)
    if sought not in data.labels:
        raise kit.InputError(
            say(
                "No training point is {label}, so the model never predicts it. Paint some, or choose another class to "
                "be costly to miss.",
                label=kit.quoted(data.names[sought]),
            )
        )
    model, test_set = fitted("naive", data), data.test_set
    # A rate is undefined without test points on its side, as when a class is too small to have a row held out.
    if not test_set or not all(mass.any() for mass in _masses(test_set, sought)):
        test_set = TestSet.of(data.points, data.labels, len(data.names))

    def probabilities(points: kit.Array) -> kit.Array:
        """The model has no column for a class whose points were all erased. Such a class gets 0."""
        by_class = np.zeros((len(data.names), len(points)))
        by_class[model.classes_] = model.predict_proba(data.seen(points)).T
        return by_class

    points = point_marks(data.points, data.labels, data.names, data.shown)
    return Beliefs(data, sought, test_set, probabilities(data.plane.cells()), probabilities(test_set.points), points)


@kit.remember
def _curves(sample: PlaneSettings, costly: str) -> list[tuple[float, float]]:
    return [_beliefs(sample, costly).mistakes(cost) for cost in COSTS]


def compute(settings: CostSettings) -> tuple[Fraction, Beliefs, list[tuple[float, float]]]:
    sample, costly = settings.sample(), settings.costly
    return settings.cost, _beliefs(sample, costly), _curves(sample, costly)


def frame(result: tuple[Fraction, Beliefs, list[tuple[float, float]]]) -> kit.Frame:
    cost, beliefs, curves = result
    data, (missed, alarms), stakes = beliefs.data, beliefs.mistakes(cost), beliefs.stakes(cost)
    weighed = beliefs.cells * stakes[:, None]
    regions = Regions(data.plane, weighed / weighed.sum(axis=0), np.arange(len(weighed)))
    marks = [regions.shading(levels=8), regions.boundary(width=0.2), *beliefs.points]
    marks += [bayes_boundary(data.mixture, data.plane, tuple(stakes))] if data.mixture else []
    label = kit.quoted(data.names[beliefs.sought])
    ticks = {0.05: "1/20", 0.25: "1/4", 1: "1", 4: "4", 20: "20"}
    x = kit.Axis(1 / 22, 22, say("cost of missing {label}", label=label), log=True, ticks=ticks)
    y, stops = kit.percent_axis(), [float(stop) for stop in COSTS]
    own_tone = kit.class_tone(beliefs.sought)
    other_tone = kit.class_tone(1 - beliefs.sought) if len(data.names) == 2 else "muted"
    lines = [
        kit.Line(stops, [row[0] for row in curves], tone=own_tone, name=say("missed")),
        kit.Line(stops, [row[1] for row in curves], tone=other_tone, name=say("false alarms")),
    ]
    return kit.Frame(
        say(
            "When missing {label} costs {cost} times a false alarm, {missed} of it is missed and {alarms} of the rest "
            "raises a false alarm.",
            label=label,
            cost=kit.brief(cost),
            missed=kit.percent(missed),
            alarms=kit.percent(alarms),
        ),
        [
            data.plane.panel(say("Naive Bayes, weighing the costs"), marks, box=MAP, pointer=True),
            kit.Panel(
                say("The two mistakes"),
                x,
                y,
                [*lines, *kit.cursor(float(cost), y, {own_tone: missed, other_tone: alarms})],
                box=BESIDE,
            ),
        ],
        kit.sentences(
            say("The probabilities stay as they are; only the cut moves."),
            say("Rates are of the test points.")
            if beliefs.test_set is data.test_set
            else say("Rates are of the training points."),
            data.remarks,
        ),
    )


def scene(result: tuple[Fraction, Beliefs, list[tuple[float, float]]]) -> kit.Scene:
    cost, beliefs, curves = result
    sought, cut = kit.quoted(beliefs.data.names[beliefs.sought]), 1 / (1 + cost)
    if len(beliefs.data.names) == 2:
        question = say("Above what probability should you say {label}?", label=sought)
        rule = kit.Step(
            say(
                "Let p be the probability of {label} and C the cost of missing it. Keeping quiet costs pC on average, "
                "and raising the alarm costs 1 − p. Raise it when that is cheaper.",
                label=sought,
            ),
            rf"pC > 1 - p \iff p > \frac{{1}}{{1 + C}} = {kit.latex(cut)}",
        )
    else:
        question = say(
            "Between {label} and its likeliest rival, above what share of their probability should you say {label}?",
            label=sought,
        )
        rule = kit.Step(
            say(
                "Let p be the probability of {label}, C the cost of missing it, and q the probability of the likeliest "
                "other class. Saying {label} saves pC on average, and saying that class saves q. Say what saves more.",
                label=sought,
            ),
            rf"pC > q \iff \frac{{p}}{{p + q}} > \frac{{1}}{{1 + C}} = {kit.latex(cut)}",
        )
    return kit.Scene(
        setup=say(
            "Missing {label} costs {cost} times as much as any other mistake.", label=sought, cost=kit.brief(cost)
        ),
        answer=kit.Answer(question, cut),
        tables=[
            kit.Table(
                say("Each cost"),
                [say("cost of a miss"), say("cut, against one rival"), say("missed"), say("false alarms")],
                [[stop, 1 / (1 + stop), *row] for stop, row in zip(COSTS, curves, strict=True)],
                {i for i, stop in enumerate(COSTS) if stop == cost},
            )
        ],
        working=[rule],
        script=kit.code(
            """
            {data}
            model = {model}.fit(X, y)
            stakes = np.where(model.classes_ == {sought}, {cost}, 1)
            decisions = model.classes_[(model.predict_proba(X) * stakes).argmax(axis=1)]
            print(decisions)
            answer = 1 / (1 + {cost})
            """,
            data=beliefs.data.program(),
            model=call("naive", beliefs.data),
            sought=beliefs.sought,
            cost=float(cost),
        ),
    )


VIEW = kit.View(
    say("What if one mistake costs more than the other?"),
    CostSettings,
    compute,
    frame,
    scene,
    slug="costs",
    name=say("Costs"),
    problem=say(
        "Missing one class is worse than raising a false alarm, as with an illness. Where should the boundary go then?"
    ),
    picture=say(
        "A map of the regions in which each answer is cheapest, beside the shares of misses and false alarms for each "
        "cost."
    ),
    idea=say(
        "Probabilities say what to believe, and costs say what to do. Give the answer with the lowest expected cost. "
        "When a miss is dear, it pays to raise the alarm even where the other class is more probable."
    ),
    mistake=say(
        "Always cutting at 1/2. That is right only when both mistakes cost the same. If a miss costs three false "
        "alarms, raise the alarm from a probability of 1/4."
    ),
    prompts=[
        kit.Action("dear", say("Make a miss cost 20 false alarms"), cost="20"),
        kit.Action("even", say("Make both mistakes cost the same"), cost="1"),
    ],
    unfitted=unfitted,
)
