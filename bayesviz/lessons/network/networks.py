"""The most probable network, beside networks drawn from the posterior and their vote."""

from dataclasses import replace

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.network.committee import DISSENT, DRAWS, NetworkSettings, Opinions, compute
from bayesviz.lessons.network.diagram import diagram
from bayesviz.lessons.network.training import dots
from bayesviz.topics.plane.maps import unfitted
from bayesviz.topics.plane.regions import star
from bayesviz.topics.plane.settings import PlaneSettings


def _reason(opinions: Opinions) -> str:
    return say(
        "At the star, the most probable network gives {label} {best}. Of the {draws} drawn networks, {backers} agree, "
        "and their vote gives it {vote}.",
        label=kit.quoted(opinions.committee.data.names[opinions.label]),
        best=kit.percent(opinions.chances[0]),
        draws=DRAWS,
        backers=opinions.backers,
        vote=kit.percent(opinions.chances[1]),
    )


def _maps(opinions: Opinions) -> list[kit.Panel]:
    committee, plane = opinions.committee, opinions.committee.data.plane
    points = dots(opinions.settings.only(PlaneSettings))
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


def frame(opinions: Opinions) -> kit.Frame:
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
        share=kit.percent(committee.disputed),
        dissent=DISSENT,
    )
    reason = kit.sentences(_reason(opinions), data.remarks) if opinions.settings.point else ""
    panels = [*_maps(opinions), diagram(committee.network, (0.09, 0.74, 0.32, 1))]
    return kit.Frame(scored, panels, kit.sentences(note, data.remarks), reason)


def _table(opinions: Opinions) -> kit.Table:
    committee, label = opinions.committee, kit.quoted(opinions.committee.data.names[opinions.label])
    columns = {say("training error"): [each.error for each in committee.training]}
    if committee.test:
        columns[say("test error")] = [each.error for each in committee.test]
        columns[say("test log loss")] = [each.log_loss for each in committee.test]
    columns[say("P({label}) at the point", label=label)] = opinions.chances.tolist()
    names = [say("most probable"), say("the vote"), *(say("draw {number}", number=n + 1) for n in range(DRAWS))]
    rows = [list(row) for row in zip(names, *columns.values(), strict=True)]
    return kit.Table(say("Each network"), [say("network"), *columns], rows, {1})


def _working(opinions: Opinions) -> list[kit.Step]:
    network, width = opinions.committee.network, float(opinions.settings.width)
    if network.hidden:
        model = kit.Step(
            say(
                "Each hidden unit is a soft step across one line of the map. A score s adds them up, and gives the "
                "classes their probabilities. In all there are {weights} weights.",
                weights=network.layers_.size,
            ),
            r"s = b + \sum_j v_j \tanh(a_j + u_{j1} x_1 + u_{j2} x_2)",
        )
    else:
        model = kit.Step(say("With no hidden units, this is logistic regression."), r"s = b + w_1 x_1 + w_2 x_2")
    terms = " + ".join([*map(kit.latex, opinions.chances[2:4]), r"\dots", kit.latex(opinions.chances[-1])])
    return [
        model,
        kit.Step(
            say(
                "Training walks downhill on minus the log posterior, in which the prior of width τ is weight decay. It "
                "finds the best network near its random start, and another start may find another."
            ),
            r"-\sum \ln P(y \mid x) + \frac{1}{2 \tau^2} \sum w^2, \qquad \tau = " + kit.latex(width),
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
            rf"\frac{{{terms}}}{{{DRAWS}}} = {kit.latex(opinions.chances[1])}",
        ),
    ]


def scene(opinions: Opinions) -> kit.Scene:
    settings, data = opinions.settings, opinions.committee.data
    x, y = map(kit.decimal, data.plane.measured(opinions.place))
    place = f"np.array([{opinions.place.tolist()}])"
    single = kit.Slip("best", say("That is the most probable network alone."), float(opinions.chances[0]))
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
                label=kit.quoted(data.names[opinions.label]),
                x=x,
                y=y,
            ),
            float(opinions.chances[1]),
            [single],
        ),
        [_table(opinions)],
        _working(opinions),
        kit.code(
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


VIEW = kit.View(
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
        kit.Action("decay", say("Narrow the prior to 2: weight decay"), width="2"),
        kit.Action("narrow", say("Narrow it to 0.5: almost a line"), width="0.5"),
        kit.Action("none", say("No hidden units: logistic regression"), hidden=0),
    ],
    sketch=lambda opinions: unfitted(opinions.settings),
    unfitted=unfitted,
)
