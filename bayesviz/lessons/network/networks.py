"""The tab that shows the most probable (MAP) network beside networks drawn from the posterior and their average."""

from dataclasses import replace
from typing import Any

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.network.diagram import network_diagram
from bayesviz.lessons.network.ensemble import (
    AVERAGE,
    FIRST_DRAW,
    MAP_NETWORK,
    MIN_DISAGREEING,
    N_DRAWS,
    NetworkSettings,
    Predictions,
)
from bayesviz.lessons.network.settings import training_dots
from bayesviz.topics.error_curves import error_table
from bayesviz.topics.points_2d.marks import star
from bayesviz.topics.points_2d.panels import points_only, points_panel


def _explain_point(result: Predictions) -> str:
    return say(
        "At the star, the most probable network gives {label} {best}. Of the {draws} drawn networks, {backers} agree, "
        "and their vote gives it {vote}.",
        label=kit.quoted(result.ensemble.data.class_names[result.label]),
        best=kit.percent(result.probabilities[MAP_NETWORK]),
        draws=N_DRAWS,
        backers=result.n_agreeing,
        vote=kit.percent(result.probabilities[AVERAGE]),
    )


def _region_panels(result: Predictions) -> list[kit.Panel]:
    ensemble, data = result.ensemble, result.ensemble.data
    dots = training_dots(result.settings.data_settings())
    stars = [star(result.point)] if result.settings.point else []
    best_marks = [*ensemble.best_marks, *dots, *stars]
    # The dots lose their names on the second panel, so that its legend does not repeat the classes.
    drawn_marks = [*ensemble.drawn_marks, *(replace(each, name="") for each in dots), *stars]
    drawn_title = say("{draws} networks from the posterior", draws=N_DRAWS)
    return [
        points_panel(data, say("The most probable network"), best_marks, (0, 0, 0.39, 0.74), scale=0.85),
        points_panel(data, drawn_title, drawn_marks, (0.4, 0, 1, 1), first=True),
    ]


def frame(result: Predictions) -> kit.Frame:
    ensemble, data = result.ensemble, result.ensemble.data
    scores = ensemble.test_scores or ensemble.training_scores
    fields = {"best": scores[MAP_NETWORK].describe(), "vote": scores[AVERAGE].describe()}
    if ensemble.test_scores:
        headline = say("On new points, the most probable network has {best}. The vote has {vote}.", **fields)
    else:
        headline = say("On its own points, the most probable network has {best}. The vote has {vote}.", **fields)
    note = say(
        "Stipple marks the {share} of the map where at least {dissent} of the networks differ from the rest.",
        share=kit.percent(ensemble.disputed_share),
        dissent=MIN_DISAGREEING,
    )
    explanation = kit.sentences(_explain_point(result), data.remarks) if result.settings.point else ""
    panels = [*_region_panels(result), network_diagram(ensemble.network, (0.09, 0.74, 0.32, 1))]
    return kit.Frame(headline, panels, kit.sentences(note, data.remarks), reason=explanation)


def _table(result: Predictions) -> kit.Table:
    ensemble = result.ensemble
    label = kit.quoted(result.ensemble.data.class_names[result.label])
    names = [say("most probable"), say("the vote"), *(say("draw {number}", number=n + 1) for n in range(N_DRAWS))]
    columns: dict[str, Any] = {say("network"): names}
    columns[say("training error")] = [score.error for score in ensemble.training_scores]
    if ensemble.test_scores:
        columns[say("test error")] = [score.error for score in ensemble.test_scores]
        columns[say("test log loss")] = [score.log_loss for score in ensemble.test_scores]
    columns[say("P({label}) at the point", label=label)] = result.probabilities
    return error_table(say("Each network"), columns, highlight=names[AVERAGE])


def _solution_steps(result: Predictions) -> list[kit.Step]:
    network = result.ensemble.network
    if network.hidden:
        model = kit.Step(
            say(
                "Each hidden unit is a soft step across one line of the map. A score s adds them up, and gives the "
                "classes their probabilities. In all there are {weights} weights.",
                weights=network.layers_.n_weights,
            ),
            r"s = b + \sum_j v_j \tanh(a_j + u_{j1} x_1 + u_{j2} x_2)",
        )
    else:
        model = kit.Step(say("With no hidden units, this is logistic regression."), r"s = b + w_1 x_1 + w_2 x_2")
    first, second, *_, last = map(kit.latex, result.probabilities[FIRST_DRAW:])
    terms = rf"{first} + {second} + \dots + {last}"
    return [
        model,
        kit.Step(
            say(
                "Training walks downhill on minus the log posterior, in which the prior of width τ is weight decay. It "
                "finds the best network near its random start, and another start may find another."
            ),
            r"-\sum \ln P(y \mid x) + \frac{1}{2 \tau^2} \sum w^2, \qquad \tau = "
            + kit.latex(result.settings.prior_std),
        ),
        kit.Step(
            say(
                "The draws come from an approximation to the posterior, the weighted Bayesian bootstrap. Each network "
                "is trained anew, with a random count c for each point, and the prior centred on a draw w₀ from itself."
            ),
            r"-\sum c \ln P(y \mid x) + \frac{1}{2 \tau^2} \sum (w - w_0)^2",
        ),
        kit.Step(
            say("The vote is the mean of their probabilities."),
            rf"\frac{{{terms}}}{{{N_DRAWS}}} = {kit.latex(result.probabilities[AVERAGE])}",
        ),
    ]


def solution(result: Predictions) -> kit.Scene:
    settings, data = result.settings, result.ensemble.data
    x, y = map(kit.decimal, data.plot_area.rounded_coordinates(result.point))
    wrong_answer = kit.Slip(
        "best", say("That is the most probable network alone."), float(result.probabilities[MAP_NETWORK])
    )
    return kit.Scene(
        plural(
            "Networks with {n} hidden unit learn from {points:,} points, under a prior of width {width}.",
            "Networks with {n} hidden units learn from {points:,} points, under a prior of width {width}.",
            settings.hidden,
            points=len(data.points),
            width=kit.decimal(settings.width),
        ),
        kit.Probability(
            say(
                "What probability does their vote give to {label} at ({x}, {y})?",
                label=kit.quoted(data.class_names[result.label]),
                x=x,
                y=y,
            ),
            float(result.probabilities[AVERAGE]),
            [wrong_answer],
        ),
        [_table(result)],
        _solution_steps(result),
        kit.code(
            """
            {data.script}
            place = np.array([{point}])
            {scaling}
            model = bv.NeuralNetwork(hidden={s.hidden}, prior_width={s.prior_std}, seed={s.start}).fit(X, y)
            answer = model.predict_proba(place)[0, {column}]
            """,
            data=data,
            point=result.point.tolist(),
            scaling="X, place = map(bv.Scale.of(X), (X, place))" if data.scale else "",
            s=settings,
            column=result.ensemble.network.classes_.tolist().index(result.label),
        ),
    )


VIEW = kit.View(
    say("One network, or all that fit?"),
    NetworkSettings,
    Predictions,
    frame,
    solution,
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
        kit.Action("decay", say("Narrow the prior to 2: weight decay"), width="2"),
        kit.Action("narrow", say("Narrow it to 0.5: almost a line"), width="0.5"),
        kit.Action("none", say("No hidden units: logistic regression"), hidden=0),
    ],
    sketch=lambda result: points_only(result.settings),  # shown while a quiz hides the answer
    unfitted=points_only,  # shown when no model can be fitted
)
