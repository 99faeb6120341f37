"""A line has two weights, so its whole posterior can be drawn, as it narrows point by point."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np
from scipy.special import fdtri

from bayesviz import kit
from bayesviz.kit import plural, say, say_as
from bayesviz.lessons.curves import telling
from bayesviz.lessons.curves.figures import DRAWS, band_factor, belief_marks, data_panel, sketch, unfitted
from bayesviz.lessons.curves.fits import Curve
from bayesviz.lessons.curves.sample import Sample
from bayesviz.lessons.curves.settings import WIDTHS, Believed
from bayesviz.lessons.curves.source import is_own
from bayesviz.topics.plane.regions import ellipse

STAGES = [*range(21), 25, 30, 40, 50, 70, 100, 150, 200, 300, 500, 1_000, 3_000, 10_000, 30_000]
STRAIGHT = range(1, 2)  # the degrees that σ and the prior's width are estimated from
MAX_WAITING = 300
MAX_SEEN = 101_000  # a file's rows, and any that were added


class LineSettings(Believed):
    data = Believed.data.copy_with(default="line")
    width = Believed.width.copy_with(
        default=lambda s: s.usual_width(STRAIGHT) if is_own(s) else Fraction(3, 2), stops=WIDTHS[:25], lead=False
    )
    noise = Believed.noise.copy_with(default=lambda s: s.usual_noise(STRAIGHT), stops=lambda s: s.noise_stops(STRAIGHT))
    seen = kit.Count(
        say("Points seen"),
        lambda s: len(s.sample().x),
        lambda s: stages(len(s.sample().x)),
        limits=(0, MAX_SEEN),
        lead=True,
        play=True,
    )

    def after_change(self, earlier: Self) -> Self:
        """A slider that was at its end stays there as points come and go."""
        settings = super().after_change(earlier)
        if self.paint != earlier.paint and self.seen >= min(len(each.sample().x) for each in (self, earlier)):
            return settings.without("seen")
        return settings


def stages(points: int) -> list[int]:
    return [*(size for size in STAGES if size < points), points]


@kit.remember
def _after(settings: Believed, seen: int) -> Curve:
    return Curve(settings.sample().first(seen, degree=1), 1, float(settings.noise), settings.prior_width())


@dataclass(frozen=True)
class Learning:
    """`history` has the prior, the stages since, and last the posterior now."""

    settings: LineSettings
    sample: Sample
    history: list[Curve]


def compute(settings: LineSettings) -> Learning:
    sample = settings.sample()
    if settings.prior_width() == np.inf:
        raise kit.InputError(say("Before any point is seen, a flat prior has no picture. Give the prior a width."))
    if settings.seen > len(sample.x):
        raise kit.InputError(
            plural(
                "There is only {n:,} point to see. Lower the slider.",
                "There are only {n:,} points to see. Lower the slider.",
                len(sample.x),
            )
        )
    return Learning(settings, sample, [_after(settings.only(Believed), seen) for seen in stages(settings.seen)])


def _in_own_units(sample: Sample, weights: kit.Array) -> kit.Array:
    """From rows of weights to the heights where x is 0 for the model, and the slopes."""
    return np.array([sample.up.back(weights[..., 0]), weights[..., 1] * sample.up.size / sample.across.size])


def _estimates(line: Curve) -> tuple[kit.Array, kit.Array]:
    """The means of the height and the slope, and their standard deviations."""
    sample, posterior = line.sample, line.posterior
    units = sample.up.size / np.array([1, sample.across.size])
    return _in_own_units(sample, posterior.weights), units * np.linalg.norm(posterior.weights_root(), axis=1)


def _freedom(learning: Learning, line: Curve) -> int | None:
    """The degrees of freedom of an estimated σ, once the points fix a line. Until then, the prior sets the spread."""
    return learning.settings.noise_freedom(STRAIGHT) if line.sample.summary.distinct_x_count > 1 else None


def _region(learning: Learning, line: Curve) -> kit.Array:
    """The outline of 95% of the belief. With an estimated σ, the F distribution gives its size in place of χ²."""
    root = line.posterior.weights_root()
    if freedom := _freedom(learning, line):
        root = root * np.sqrt(fdtri(2, freedom, 0.95) / -np.log(0.05))
    return _in_own_units(line.sample, ellipse(line.posterior.weights, root))


def _interval(slope: float, deviation: float, freedom: int) -> str:
    reach = band_factor(freedom) * deviation
    low, high = (kit.decimal(kit.Measured(end, reach)) for end in (slope - reach, slope + reach))
    return say("With σ estimated, Student’s t gives a 95% interval from {low} to {high}.", low=low, high=high)


def _slope_name(sample: Sample) -> str:
    return say("slope {per_time}", per_time=sample.timeline.rate()) if sample.timeline else say("slope")


def _height_name(sample: Sample) -> str:
    if sample.timeline:
        return say("height at {date}", date=str(sample.timeline.moment(sample.across.zero)))
    if not sample.across.zero:
        return say("intercept")
    return say("height at x = {x}", x=telling.place(sample, sample.across.zero))


def _weights_panel(learning: Learning) -> kit.Panel:
    sample, (prior, *since), now = learning.sample, learning.history, learning.history[-1]
    unpainted = learning.settings.only(Believed).without("paint")
    ending = _after(unpainted, len(unpainted.sample().x)).posterior.weights
    # Rescaled points along a line have a slope of about 3.5, and the outline around it needs room too.
    reach = max(8 if sample.is_rescaled else 4, 1.6 * np.abs(ending).max())
    (left, right), (low, high) = _in_own_units(sample, np.array([[-reach] * 2, [reach] * 2])).tolist()
    marks: list[kit.Mark] = [
        kit.Line(*_region(learning, prior), tone="prior", width=0.12, fill=0.08, name=say("prior"))
    ]
    if since:
        x, y = sample.across.into(now.sample.x[-1]), sample.up.into(now.sample.y[-1])
        slopes = reach * np.array([-1, 1, 1, -1])
        half_width = band_factor(learning.settings.noise_freedom(STRAIGHT)) * now.posterior.noise
        heights = y - slopes * x + half_width * np.array([-1, -1, 1, 1])
        stripe = _in_own_units(sample, np.c_[heights, slopes])
        marks += [
            kit.Line(*stripe, tone="likelihood", width=0, fill=0.25, name=say("newest point’s likelihood")),
            *(
                kit.Line(*_region(learning, each), tone="muted", width=0.05, opacity=0.6, part="earlier")
                for each in since[:-1]
            ),
            kit.Line(*_region(learning, now), tone="posterior", fill=0.35, name=say("posterior")),
        ]
    drawn = now.posterior.weights + DRAWS[:, :2] @ now.posterior.weights_root().T
    marks.append(kit.Dots(*_in_own_units(sample, drawn), size=0.3, part="draws"))
    x_axis, y_axis = kit.Axis(left, right, _height_name(sample)), kit.Axis(low, high, _slope_name(sample))
    return kit.Panel(say("All possible lines"), x_axis, y_axis, marks, box=(0.56, 0, 1, 1), aspect=0.95)


def frame(learning: Learning) -> kit.Frame:
    sample, now = learning.sample, learning.history[-1]
    seen, (means, deviations) = len(now.sample.x), _estimates(now)
    fields = {"slope": kit.decimal(means[1]), "doubt": kit.decimal(deviations[1])}
    if sample.timeline:
        fields["doubt"] = say("{amount} {per_time}", amount=fields["doubt"], per_time=sample.timeline.rate())
    headline = say("Before any point, the prior puts the slope at {slope} ± {doubt}.", **fields)
    if seen:
        headline = plural(
            "After {n:,} point, the slope is {slope} ± {doubt}.",
            "After {n:,} points, the slope is {slope} ± {doubt}.",
            seen,
            **fields,
        )
    if freedom := _freedom(learning, now):
        headline = kit.sentences(headline, _interval(means[1], deviations[1], freedom))
    waiting = np.arange(seen, len(sample.x))[:MAX_WAITING]
    marks = [
        *belief_marks(now, learning.settings.noise_freedom(STRAIGHT)),
        kit.Dots(*sample.data.points[waiting].T, hollow=True, tone="muted", movable=True, part="points"),
        kit.Dots(now.sample.x[-1:], now.sample.y[-1:], size=1.4, tone="likelihood"),
    ]
    note = say("Each dot in the plane of all lines is one of the thin lines. An outline holds 95% of the belief.")
    thinned = say("Of the points still to come, the next {most} are drawn.", most=MAX_WAITING)
    note = kit.sentences(telling.misfit(now) or note, thinned if seen + MAX_WAITING < len(sample.x) else "")
    counts = kit.point_counts(sample.data.points, shown=np.r_[now.sample.data.shown, waiting])
    panels = [data_panel(now.sample, say("Lines that fit"), marks, (0, 0, 0.55, 1), counts), _weights_panel(learning)]
    return kit.Frame(headline, panels, kit.sentences(note, sample.data.remarks))


def scene(learning: Learning) -> kit.Scene:
    sample, now = learning.sample, learning.history[-1]
    seen, slope = len(now.sample.x), float(_estimates(now)[0][1])
    x, variance = sample.across.into(now.sample.x), now.posterior.noise**2
    (a, b), (_, d) = np.eye(2) / now.width**2 + np.array([[seen, x.sum()], [x.sum(), x @ x]]) / variance
    rows = [[len(each.sample.x), *np.transpose(_estimates(each)).ravel().tolist()] for each in learning.history]
    setup = plural("A line is learnt from {n:,} point.", "A line is learnt from {n:,} points.", seen)
    question = say("What is the posterior mean of its slope?")
    if sample.timeline:
        question = say("What is the posterior mean of its slope {per_time}?", per_time=sample.timeline.rate())
    return kit.Scene(
        kit.sentences(setup, telling.belief(now)),
        kit.Answer(question, slope),
        [
            kit.Table(
                say("Point by point"),
                [say_as("how many", "points"), _height_name(sample), "±", _slope_name(sample), "±"],
                rows,
                {len(rows) - 1},
            )
        ],
        [
            telling.model_step(now),
            kit.Step(
                say(
                    "One point allows a whole stripe of lines: all that pass near it. Multiplying by it keeps the "
                    "belief normal, and adds to its precision, the inverse of its covariance S."
                ),
                r"S^{-1} = \frac{I}{\tau^2} + \frac{1}{\sigma^2} \sum \begin{pmatrix} 1 & x \\ x & x^2 \end{pmatrix} = "
                rf"\begin{{pmatrix}} {kit.latex(a)} & {kit.latex(b)} \\ "
                rf"{kit.latex(b)} & {kit.latex(d)} \end{{pmatrix}}",
            ),
            kit.Step(
                say("A sum does not depend on the order, so neither does the posterior. Its mean gives the slope."),
                r"m = \frac{S}{\sigma^2} \sum \begin{pmatrix} y \\ x y \end{pmatrix}, \qquad "
                rf"w_1 = {kit.latex(now.posterior.weights[1])}",
            ),
        ],
        kit.code(
            """
            {points}
            x, y = x[:{seen}], y[:{seen}]
            fit = {call}
            answer = fit.coef_[1]{units}
            """,
            points=sample.program(),
            seen=seen,
            call=now.call(),
            units=f" * {sample.up.size!r} / {sample.across.size!r}" if sample.is_rescaled else "",
        ),
        telling.points_tables(now.sample, telling.BY_HAND),
    )


VIEW = kit.View(
    say("What does each point tell us about a line?"),
    LineSettings,
    compute,
    frame,
    scene,
    slug="line",
    name=say("Line"),
    problem=say(
        "A line is two numbers, its intercept and its slope, so every possible line is one place in a plane. Which "
        "places are left as the points come in?"
    ),
    picture=say(
        "The points seen so far with lines drawn from the posterior, beside the plane of intercept and slope, where "
        "the posterior is an ellipse that shrinks with each point."
    ),
    idea=say(
        "This is the urns again, with a hypothesis for every line. Each point multiplies the belief by its likelihood, "
        "a stripe of the lines that pass near it. Two stripes that cross leave a small patch, and the posterior after "
        "one point is the prior for the next."
    ),
    mistake=say(
        "Reading the two ± as separate. The ellipse is tilted: a higher intercept goes with a lower slope, so most "
        "pairs within both ranges fit badly."
    ),
    prompts=[
        kit.Action("none", say("See the prior alone"), seen=0),
        kit.Action("one", say("See one point: a stripe of lines"), seen=1),
        kit.Action("two", say("See two: the stripes cross"), seen=2),
    ],
    sketch=lambda learning: sketch(learning.history[-1].sample),
    unfitted=unfitted,
)
