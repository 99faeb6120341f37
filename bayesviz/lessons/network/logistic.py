"""Logistic regression with two weights, so that each line on the map is a point in a picture of the posterior."""

import numpy as np
from scipy.special import expit

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.network.lines import Lines, LogisticSettings, compute
from bayesviz.lessons.network.training import dots
from bayesviz.lessons.network.two_weights import STEPS
from bayesviz.topics.plane.maps import unfitted
from bayesviz.topics.plane.regions import Regions, ellipse
from bayesviz.topics.plane.settings import PlaneSettings, is_generated

GREY = kit.MAX_CLASSES - 1  # the class whose tone stands for all the rest


def _map(lines: Lines) -> kit.Panel:
    problem, data = lines.problem, lines.problem.data
    chance = expit(problem.centred(data.plane.cells()) @ lines.picked)
    rest = 1 - problem.target if len(data.names) == 2 else GREY
    marks = [
        Regions(data.plane, np.array([1 - chance, chance]), np.array([rest, problem.target])).shading(),
        kit.Line(
            *problem.lines(lines.draws), tone="posterior", width=0.06, opacity=0.6, name=say("draws"), part="draws"
        ),
        kit.Line(*problem.lines(lines.picked[None]), width=0.2, name=say("the ring’s line")),
        *dots(lines.settings.only(PlaneSettings)),
    ]
    return data.plane.panel(say("Lines on the map"), marks, box=(0, 0, 0.55, 1), pointer=True)


def _weights_panel(lines: Lines) -> kit.Panel:
    plane, posterior = lines.problem.plane, lines.posterior
    w1, w2 = float(np.clip(lines.picked[0], *plane.x)), float(np.clip(lines.picked[1], *plane.y))
    step = 10 ** np.floor(np.log10(np.ptp(plane.x) / 50))
    across, up = kit.Track(w1, *plane.x, step), kit.Track(w2, *plane.y, step)
    marks: list[kit.Mark] = [
        lines.problem.likelihood,
        kit.Line([*plane.x, np.nan, 0, 0], [0, 0, np.nan, *plane.y], tone="muted", width=0.05, smooth=True),
        kit.Line(*ellipse(np.zeros(2), posterior.width * np.eye(2)).T, tone="prior", width=0.12, name=say("prior")),
        kit.Line(*posterior.grid.outline(0.95).T, tone="posterior", fill=0.2, name=say("posterior")),
        kit.Line(
            *ellipse(posterior.peak, posterior.root).T, dashed=True, width=0.1, name=say("Laplace"), part="laplace"
        ),
        kit.Dots(*lines.draws.T, tone="posterior", size=0.38, name=say("draws"), part="draws"),
        kit.Dots(posterior.peak[:1], posterior.peak[1:], shape="star", size=0.8, edge="paper"),
        kit.Handle(
            [w1],
            [w2],
            "weights",
            say("Drag the weights, and see their line"),
            {"weights": "{x}_{y}"},
            across=across,
            up=up,
        ),
    ]
    return kit.Panel(
        say("The weights behind each line"), *plane.axes, marks, box=(0.56, 0, 1, 1), square=True, aspect=1.05
    )


def _pair(weights: kit.Array) -> str:
    return say("({first}, {second})", first=kit.decimal(weights[0]), second=kit.decimal(weights[1]))


def frame(lines: Lines) -> kit.Frame:
    posterior, reason = lines.posterior, ""
    headline = say(
        "With a prior of width {width}, the most probable weights are {weights}.",
        width=kit.decimal(posterior.width),
        weights=_pair(posterior.rounded(posterior.peak, 6)),
    )
    if lines.problem.separable:
        runaway = say("A line separates the classes, so without the prior they would grow without end.")
        headline = kit.sentences(headline, runaway)
    if lines.settings.weights:
        reason = say(
            "The ring is at {weights}. Its line is {ratio} times as probable as the best one, at the star.",
            weights=_pair(lines.picked),
            ratio=kit.decimal_from_log(posterior.log_density(lines.picked) - posterior.log_density(posterior.peak), 2),
        )
    note = say("Drag the ring: its direction turns the line, and its distance from 0 sharpens it. Outlines hold 95%.")
    return kit.Frame(
        headline, [_map(lines), _weights_panel(lines)], kit.sentences(note, lines.problem.data.remarks), reason
    )


def scene(lines: Lines) -> kit.Scene:
    problem, posterior, data = lines.problem, lines.posterior, lines.problem.data
    ways = {
        say("Exact, on a grid"): posterior.grid.moments(),
        say("Laplace’s approximation"): (posterior.peak, posterior.deviations),
        say("A Metropolis chain of {steps:,} steps", steps=STEPS): (posterior.chain.mean(0), posterior.chain.std(0)),
    }
    rows = [
        [way, *np.c_[posterior.rounded(means, 6), posterior.rounded(deviations, 6)].ravel().tolist()]
        for way, (means, deviations) in ways.items()
    ]
    setup = plural(
        "Logistic regression tells {label} from the rest, on {n:,} point. Each of its two weights has a normal prior "
        "of width {width}.",
        "Logistic regression tells {label} from the rest, on {n:,} points. Each of its two weights has a normal prior "
        "of width {width}.",
        len(data.points),
        label=kit.quoted(data.names[problem.target]),
        width=kit.decimal(posterior.width),
    )
    return kit.Scene(
        setup,
        kit.Answer(say("What is the most probable value of w₁?"), float(posterior.rounded(posterior.peak, 10)[0])),
        [kit.Table(say("Three ways to the posterior"), ["", say("mean of w₁"), "±", say("mean of w₂"), "±"], rows)],
        [
            kit.Step(
                say(
                    "This is a network with no hidden units. To leave just two weights, its line is held to the place "
                    "midway between the classes’ means, and x is measured from there."
                ),
                r"P(y = 1 \mid x) = \frac{1}{1 + e^{-(w_1 x_1 + w_2 x_2)}}",
            ),
            kit.Step(
                say(
                    "Training looks for the peak of the log posterior, where the prior of width τ acts as weight decay."
                ),
                r"\sum \ln P(y \mid x) - \frac{w_1^2 + w_2^2}{2 \tau^2} = "
                + kit.latex(float(posterior.log_density(posterior.peak))),
            ),
            kit.Step(
                say(
                    "With two weights, a grid can try every pair. With more, it cannot. Laplace’s approximation takes "
                    "the normal with the same peak and curvature, and a chain wanders over the posterior itself."
                )
            ),
        ],
        kit.code(
            """
            {data}
            y = y == {target}
            X = X - (X[y].mean(axis=0) + X[~y].mean(axis=0)) / 2
            model = bv.BayesianLogistic(prior_width={width}, fit_intercept=False).fit(X, y)
            answer = model.coef_[0, 0]
            """,
            data=data.program(),
            target=problem.target,
            width=posterior.width,
        ),
    )


def _prompts(settings: LogisticSettings) -> list[kit.Action]:
    apart = kit.Action("apart", say("Load two classes that lie apart"), data="gaussian", separation="2", width="10")
    many = kit.Action("many", say("Take 200 points"), n=200)
    return [apart, many] if is_generated(settings) else [apart]


VIEW = kit.View(
    say("Is the best line the only one that fits?"),
    LogisticSettings,
    compute,
    frame,
    scene,
    slug="logistic",
    name=say("Two weights"),
    problem=say(
        "Training gives one set of weights, and no word on how good the others are. With only two weights we can look "
        "at them all: which lines do the points allow?"
    ),
    picture=say(
        "Points on a map with lines drawn from the posterior, beside the plane of the two weights with the likelihood, "
        "the prior, the exact posterior, Laplace’s ellipse and a chain’s draws."
    ),
    idea=say(
        "Each pair of weights is a hypothesis, and Bayes’ rule scores them all. If some line separates the classes, "
        "doubling its weights always fits better, so maximum likelihood runs off to infinity and is sure of "
        "everything. The prior is what stops it."
    ),
    mistake=say(
        "Trusting Laplace’s approximation when there are few points. It is symmetric about the peak, while the true "
        "posterior leans towards large weights. With more points the two agree."
    ),
    prompts=_prompts,
    sketch=lambda lines: unfitted(lines.settings),
    unfitted=unfitted,
)
