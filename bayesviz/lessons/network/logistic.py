"""The tab on logistic regression with two weights.

One panel shows the training points and decision boundaries. The other has an axis for each weight, so that each
boundary is one point in it. The visitor drags a ring there to try other weights.
"""

import numpy as np
from scipy.special import expit

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.network.logistic_model import LogisticResult, LogisticSettings
from bayesviz.lessons.network.settings import training_dots
from bayesviz.lessons.network.two_weights import CHAIN_STEPS
from bayesviz.topics.points_2d.marks import ellipse, star
from bayesviz.topics.points_2d.panels import points_only, points_panel
from bayesviz.topics.points_2d.regions import Regions
from bayesviz.topics.points_2d.settings import is_generated

GREY_CLASS = kit.MAX_CLASSES - 1  # This class is drawn in grey, which here stands for all classes but the target.


def _boundaries_panel(result: LogisticResult) -> kit.Panel:
    problem, data = result.problem, result.problem.data
    p = expit(problem.centred(data.plot_area.cells()) @ result.chosen_weights)
    other_class = 1 - problem.target if len(data.class_names) == 2 else GREY_CLASS
    sampled_lines = problem.boundaries(result.draws)  # The draws are weights sampled from the posterior.
    marks = [
        Regions(data.plot_area, np.array([1 - p, p]), np.array([other_class, problem.target])).shading(),
        kit.Line(*sampled_lines, tone="posterior", width=0.06, opacity=0.6, name=say("draws"), part="draws"),
        kit.Line(*problem.boundaries(result.chosen_weights[None]), width=0.2, name=say("the ring’s line")),
        *training_dots(result.settings.data_settings()),
    ]
    return points_panel(data, say("Lines on the map"), marks, box=(0, 0, 0.55, 1))


def _weights_panel(result: LogisticResult) -> kit.Panel:
    plot_area, posterior = result.problem.weights_area, result.posterior
    w1 = float(np.clip(result.chosen_weights[0], *plot_area.x))
    w2 = float(np.clip(result.chosen_weights[1], *plot_area.y))
    step = float(kit.nice_steps(np.ptp(plot_area.x) / 50)[0])
    across, up = kit.Track(w1, *plot_area.x, step), kit.Track(w2, *plot_area.y, step)
    description = say("Drag the weights, and see their line")
    laplace = ellipse(posterior.mode, posterior.laplace_cholesky)
    changes = {"weights": "{x}_{y}"}  # A drag sets `weights`, with the ring's position in place of {x} and {y}.
    marks: list[kit.Mark] = [
        result.problem.likelihood_shading,
        kit.Line([*plot_area.x, np.nan, 0, 0], [0, 0, np.nan, *plot_area.y], tone="muted", width=0.05, smooth=True),
        kit.Line(*ellipse(np.zeros(2), posterior.prior_std * np.eye(2)).T, tone="prior", width=0.12, name=say("prior")),
        kit.Line(*posterior.grid.outline(0.95).T, tone="posterior", fill=0.2, name=say("posterior")),
        kit.Line(*laplace.T, dashed=True, width=0.1, name=say("Laplace"), part="laplace"),
        kit.Dots(*result.draws.T, tone="posterior", size=0.38, name=say("draws"), part="draws"),
        star(posterior.mode, size=0.8),
        kit.Handle([w1], [w2], "weights", description, changes, across=across, up=up),
    ]
    return kit.Panel(
        say("The weights behind each line"), *plot_area.axes, marks, box=(0.56, 0, 1, 1), square=True, aspect=1.05
    )


def _format_weights(weights: kit.Array) -> str:
    return say("({first}, {second})", first=kit.decimal(weights[0]), second=kit.decimal(weights[1]))


def frame(result: LogisticResult) -> kit.Frame:
    posterior, reason = result.posterior, ""
    headline = say(
        "With a prior of width {width}, the most probable weights are {weights}.",
        width=kit.decimal(posterior.prior_std),
        weights=_format_weights(posterior.rounded(posterior.mode, decimals=6)),
    )
    if result.problem.is_separable:
        warning = say("A line separates the classes, so without the prior they would grow without end.")
        headline = kit.sentences(headline, warning)
    if result.settings.weights:  # The visitor has moved the ring. A frame's `reason` explains such an action.
        reason = say(
            "The ring is at {weights}. Its line is {ratio} times as probable as the best one, at the star.",
            weights=_format_weights(result.chosen_weights),
            ratio=kit.decimal_from_log(
                posterior.log_density(result.chosen_weights) - posterior.log_density(posterior.mode), digits=2
            ),
        )
    note = say("Drag the ring: its direction turns the line, and its distance from 0 sharpens it. Outlines hold 95%.")
    return kit.Frame(
        headline,
        [_boundaries_panel(result), _weights_panel(result)],
        kit.sentences(note, result.problem.data.remarks),
        reason,
    )


def solution(result: LogisticResult) -> kit.Scene:
    problem, posterior, data = result.problem, result.posterior, result.problem.data
    chain = posterior.chain
    methods = {
        say("Exact, on a grid"): posterior.grid.moments(),
        say("Laplace’s approximation"): (posterior.mode, posterior.laplace_std),
        say("A Metropolis chain of {steps:,} steps", steps=CHAIN_STEPS): (chain.mean(axis=0), chain.std(axis=0)),
    }
    rows = [
        [method, *np.c_[posterior.rounded(means, 6), posterior.rounded(deviations, 6)].ravel().tolist()]
        for method, (means, deviations) in methods.items()
    ]
    setup = plural(
        "Logistic regression tells {label} from the rest, on {n:,} point. Each of its two weights has a normal prior "
        "of width {width}.",
        "Logistic regression tells {label} from the rest, on {n:,} points. Each of its two weights has a normal prior "
        "of width {width}.",
        len(data.points),
        label=kit.quoted(data.class_names[problem.target]),
        width=kit.decimal(posterior.prior_std),
    )
    return kit.Scene(
        setup,
        kit.Answer(say("What is the most probable value of w₁?"), float(posterior.rounded(posterior.mode, 10)[0])),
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
                + kit.latex(float(posterior.log_density(posterior.mode))),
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
            data=data.scaled_script(),
            target=problem.target,
            width=posterior.prior_std,
        ),
    )


def _try_this_buttons(settings: LogisticSettings) -> list[kit.Action]:
    apart = kit.Action("apart", say("Load two classes that lie apart"), data="gaussian", separation="2", width="10")
    many = kit.Action("many", say("Take 200 points"), n=200)
    return [apart, many] if is_generated(settings) else [apart]


VIEW = kit.View(
    say("Is the best line the only one that fits?"),
    LogisticSettings,
    LogisticResult,
    frame,
    solution,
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
    prompts=_try_this_buttons,
    sketch=lambda result: points_only(result.settings),  # shown while the answer is hidden
    unfitted=points_only,  # shown when there is no result
)
