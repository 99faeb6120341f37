"""Occam's razor: the evidence for each degree is its best fit less the price of its weights."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import log_softmax

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.curves import telling
from bayesviz.lessons.curves.figures import DEGREE_AXIS, along, belief_marks, data_panel, sketch, unfitted
from bayesviz.lessons.curves.fits import Curve
from bayesviz.lessons.curves.sample import DEGREES
from bayesviz.lessons.curves.settings import Believed, degree

SHARES = kit.Axis(0, 1, ticks={0: "0", 0.5: kit.decimal(0.5), 1: "1"}, grid=True)


class EvidenceSettings(Believed):
    degree = degree(9, say("Compare with degree"))


@dataclass(frozen=True)
class Contest:
    settings: EvidenceSettings
    curves: list[Curve]
    fits: kit.Array  # these three are logarithms, for each degree
    evidence: kit.Array
    posterior: kit.Array

    @property
    def winners(self) -> list[int]:
        return np.flatnonzero(self.posterior >= self.posterior.max() - 1e-9).tolist()


def compute(settings: EvidenceSettings) -> Contest:
    settings.sample().check_points()
    if settings.prior_width() == np.inf:
        raise kit.InputError(say("Under a flat prior every degree has evidence 0. Give the prior a width."))
    curves = settings.curve(DEGREES[-1]).at_each_degree()
    fits, evidence = np.array([(each.posterior.log_fit, each.posterior.log_evidence) for each in curves]).T
    best = curves[0].posterior
    for curve in curves:
        if curve.posterior.log_bayes_factor(best) > 0:
            best = curve.posterior
    factors = [curve.posterior.log_bayes_factor(best) for curve in curves]
    return Contest(settings, curves, fits, evidence, log_softmax(factors))


@kit.remember
def _log_axis(unpainted: Believed) -> kit.Axis:
    """From the best fit that any width allows, down past the best evidence of a wide prior."""
    sample, noise = unpainted.sample(), float(unpainted.noise)
    width = max(1e6, unpainted.prior_width())
    wide = [curve.posterior for curve in Curve(sample, DEGREES[-1], noise, width).at_each_degree()]
    top = max(each.log_fit for each in wide)
    depth = max(top - max(each.log_evidence for each in wide), 30, 1e-9 * abs(top))
    return kit.Axis(top - 1.1 * depth, top + 0.08 * depth, grid=True)


def _balance(contest: Contest) -> kit.Panel:
    settings, degrees, best = contest.settings, np.array(DEGREES), contest.winners
    y = _log_axis(settings.only(Believed).without("width"))
    if (highest := contest.evidence.max()) < y.low:  # The axis holds still unless the winner would fall below it.
        y = replace(y, low=highest - 0.1 * (y.high - highest))
    pick = kit.Track(settings.degree, 0, DEGREES[-1], 1)
    marks = [
        kit.Boxes(
            degrees - 0.22,
            degrees + 0.22,
            contest.evidence,
            contest.fits,
            tone="prior",
            opacity=0.45,
            name=say("Occam’s price"),
        ),
        kit.Line(degrees, contest.fits, tone="likelihood", name=say("fit")),
        kit.Line(degrees, contest.evidence, tone="posterior", width=0.22, name=say("evidence")),
        kit.Dots(
            [settings.degree], contest.evidence[[settings.degree]], tone="series1", size=0.8, edge="paper", part="rival"
        ),
        kit.Dots(best, contest.evidence[best], tone="posterior", shape="star", size=1.2, edge="paper"),
        kit.Handle(
            [DEGREE_AXIS.low, DEGREE_AXIS.high],
            [y.low, y.high],
            "rival",
            say("Pick a degree to compare"),
            {"degree": "{x}"},
            across=pick,
        ),
    ]
    x = kit.Axis(DEGREE_AXIS.low, DEGREE_AXIS.high, ticks=DEGREE_AXIS.ticks)
    return kit.Panel(say("Log evidence: the fit, less a price"), x, y, marks, box=(0.55, 0, 1, 0.64))


def _verdict(contest: Contest) -> str:
    rival, (best, *tied) = contest.settings.degree, contest.winners
    if tied:
        return say("The evidence ties between degrees {degrees}.", degrees=kit.listed(contest.winners))
    picked = say(
        "The evidence picks degree {best}, with posterior {chance}.",
        best=best,
        chance=kit.decimals_from_logs(contest.posterior, 2)[best],
    )
    if rival == best:
        return picked
    factor = kit.decimal_from_log(contest.posterior[best] - contest.posterior[rival])
    return kit.sentences(picked, say("It is {factor} times as probable as degree {rival}.", factor=factor, rival=rival))


def _exactness(settings: EvidenceSettings) -> str:
    if (exact := settings.exact_degree()) is None or settings.noise != settings.usual_noise():
        return ""
    return say("The points lie exactly on a polynomial of degree {degree}, so σ starts near 0.", degree=exact)


def frame(contest: Contest) -> kit.Frame:
    best, rival, degrees = (
        contest.curves[contest.winners[0]],
        contest.curves[contest.settings.degree],
        np.array(DEGREES),
    )
    x = along(best.sample)
    marks: list[kit.Mark] = belief_marks(best, contest.settings.noise_freedom(), draws=False)
    if rival is not best:
        name = say("degree {degree}", degree=rival.degree)
        marks.append(kit.Line(x, rival.at(x), tone="series1", width=0.12, name=name, part="rival"))
    bars = kit.Boxes(degrees - 0.38, degrees + 0.38, 0 * degrees, np.exp(contest.posterior), tone="posterior")
    panels = [
        data_panel(best.sample, say("The winner: degree {degree}", degree=best.degree), marks, (0, 0, 0.54, 1)),
        _balance(contest),
        kit.Panel(say("Posterior of each degree"), DEGREE_AXIS, SHARES, [bars], box=(0.55, 0.64, 1, 1), aspect=0.4),
    ]
    note = say("No test points are used. All sixteen degrees start equally probable.")
    note = telling.misfit(best) or kit.sentences(_exactness(contest.settings), note)
    return kit.Frame(_verdict(contest), panels, kit.sentences(note, best.sample.data.remarks))


def _logarithm(value: float) -> kit.Measured:
    return kit.Measured(value, 0.01)


def scene(contest: Contest) -> kit.Scene:
    best = contest.curves[contest.winners[0]]
    sample, posterior, shares = best.sample, best.posterior, kit.decimals_from_logs(contest.posterior)
    parts = [
        [_logarithm(value) for value in (each.posterior.log_fit, each.posterior.log_occam, each.posterior.log_evidence)]
        for each in contest.curves
    ]
    columns = [say("degree"), say("log fit"), say("log Occam factor"), say("log evidence"), say("posterior")]
    fit, occam, evidence = map(kit.latex, parts[best.degree])
    closest = kit.Slip("fit", say("That degree fits best, but pays more for its weights."), int(contest.fits.argmax()))
    setup = plural(
        "A polynomial of some degree from 0 to 15 is to explain {n:,} point.",
        "A polynomial of some degree from 0 to 15 is to explain {n:,} points.",
        len(sample.x),
    )
    return kit.Scene(
        kit.sentences(setup, telling.belief(best)),
        kit.Answer(
            say("Which degree has the highest evidence?"),
            best.degree,
            [closest] if closest.value != best.degree else [],
        ),
        [kit.Table(say("Each degree"), columns, [[d, *parts[d], shares[d]] for d in DEGREES], contest.winners)],
        [
            kit.Step(
                kit.sentences(
                    telling.rescaling(sample),
                    say(
                        "The evidence for a degree d is the likelihood of the points, averaged over all the curves "
                        "that its prior allows. It is what Bayes’ rule for the weights divides by."
                    ),
                ),
                r"P(D \mid d) = \int P(D \mid w) \, P(w) \, dw",
            ),
            kit.Step(
                say(
                    "That is the likelihood of the most probable curve, m, times the Occam factor: about the share of "
                    "the prior that the points leave standing. For degree {degree}, in natural logarithms:",
                    degree=best.degree,
                ),
                rf"\ln P(D \mid m) + \ln \frac{{P(m)}}{{P(m \mid D)}} = {fit} + ({occam}) = {evidence}",
            ),
            kit.Step(
                say("Each weight that the points pin down shrinks that share, and the more so the wider its prior was.")
            ),
        ],
        kit.code(
            """
            {points}
            fits = [bv.BayesianCurve(degree, noise={noise!r}, prior_width={width!r}).fit(x, y) for degree in range(16)]
            answer = np.argmax([fit.log_evidence_ for fit in fits])
            """,
            points=sample.program(),
            noise=posterior.noise,
            width=best.width,
        ),
        telling.points_tables(sample, telling.BY_HAND),
    )


VIEW = kit.View(
    say("Can the points choose the degree by themselves?"),
    EvidenceSettings,
    compute,
    frame,
    scene,
    slug="evidence",
    name=say("Evidence"),
    problem=say(
        "A higher degree fits better, and you have no new points to test it on. Take each degree as a hypothesis: "
        "which one made these points most likely?"
    ),
    picture=say(
        "Points with the curve of the winning degree, beside the fit, the Occam factor and the evidence for each "
        "degree, and the posterior over the degrees."
    ),
    idea=say(
        "A flexible model can explain almost any points, so it gives each set of points little probability. A simple "
        "model bets on few, and wins if it is right. Bayes’ rule therefore prefers the simplest model that fits, which "
        "is Occam’s razor, with no penalty added by hand."
    ),
    mistake=say(
        "Taking a very wide prior to be neutral. It hardly moves a curve, but it makes each weight dear, and at last "
        "the evidence picks a level line whatever the points show."
    ),
    prompts=[
        kit.Action("wide", say("Widen the prior to a million"), width="1000000"),
        kit.Action("narrow", say("Narrow it to 1"), width="1"),
        kit.Action("parabola", say("Load 30 points from a parabola"), data="parabola", n=30),
    ],
    sketch=lambda contest: sketch(contest.settings.sample()),
    unfitted=unfitted,
)
