"""The tab "Evidence": the marginal likelihood (the evidence) of each degree chooses among the degrees.

The log evidence is the log likelihood of the best curve plus the log Occam factor, which penalises each weight.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import log_softmax

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.curves import figures, model, wording
from bayesviz.lessons.curves.figures import DEGREE_AXIS
from bayesviz.lessons.curves.noise import NoiseEstimate
from bayesviz.lessons.curves.regression import Curve
from bayesviz.lessons.curves.sample import DEGREES, MAX_DEGREE
from bayesviz.lessons.curves.settings import PointSettings
from bayesviz.lessons.curves.solution_parts import describe_assumptions, describe_units, points_table

POSTERIOR_AXIS = kit.Axis(0, 1, ticks={0: "0", 0.5: kit.decimal(0.5), 1: "1"}, grid=True)


class EvidenceSettings(PointSettings):
    width = model.prior_std_slider(model.default_prior_std)
    noise = model.noise_slider()
    degree = kit.Count(say("Compare with degree"), 9, DEGREES)


@dataclass(frozen=True)
class DegreeComparison:
    settings: EvidenceSettings
    noise: model.Noise
    curves: list[Curve]
    log_posterior: kit.Array  # indexed by degree, like the curves

    @property
    def winners(self) -> list[int]:
        """The most probable degree, or all the degrees that tie for it."""
        return np.flatnonzero(self.log_posterior >= self.log_posterior.max() - 1e-9).tolist()


def compute(settings: EvidenceSettings) -> DegreeComparison:
    sample, prior_std = settings.sample(), model.read_prior_std(settings)
    sample.check_not_empty()
    if prior_std == np.inf:
        raise kit.InputError(say("Under a flat prior every degree has evidence 0. Give the prior a width."))
    noise = model.read_noise(settings)
    curves = Curve(sample, MAX_DEGREE, noise.std, prior_std).at_each_degree()
    posteriors = [curve.posterior for curve in curves]
    # Bayes factors against the best degree keep the digits that a difference of huge log evidences would lose.
    best = posteriors[0]
    for posterior in posteriors:
        if posterior.log_bayes_factor(best) > 0:
            best = posterior
    log_bayes_factors = [posterior.log_bayes_factor(best) for posterior in posteriors]
    return DegreeComparison(settings, noise, curves, log_softmax(log_bayes_factors))


@kit.remember
def _log_axis(points: PointSettings, noise_std: float) -> kit.Axis:
    """Return the axis of the log evidence, which stays the same under every prior.

    Under a very wide prior, the best fit is at its highest and the best evidence is low. The axis spans the two.
    """
    prior_std = max(1e6, float(model.default_prior_std(points)))
    wide = [curve.posterior for curve in Curve(points.sample(), MAX_DEGREE, noise_std, prior_std).at_each_degree()]
    top = max(each.log_fit for each in wide)
    depth = max(top - max(each.log_evidence for each in wide), 30, 1e-9 * abs(top))
    return kit.Axis(top - 1.1 * depth, top + 0.08 * depth, grid=True)


def _evidence_panel(comparison: DegreeComparison) -> kit.Panel:
    degrees = np.array(DEGREES)
    best = comparison.winners
    other = comparison.settings.degree
    likelihood = np.array([curve.posterior.log_fit for curve in comparison.curves])
    evidence = np.array([curve.posterior.log_evidence for curve in comparison.curves])
    x = replace(DEGREE_AXIS, title="")
    y = _log_axis(comparison.settings.only(PointSettings), comparison.noise.std)
    if (highest := evidence.max()) < y.low:  # The axis holds still unless the winner would fall below it.
        y = replace(y, low=highest - 0.1 * (y.high - highest))
    instruction = say("Pick a degree to compare")
    track = kit.Track(other, low=0, high=MAX_DEGREE, step=1)
    marks = [
        kit.Boxes(
            degrees - 0.22, degrees + 0.22, evidence, likelihood, tone="prior", opacity=0.45, name=say("Occam’s price")
        ),
        kit.Line(degrees, likelihood, tone="likelihood", name=say("fit")),
        kit.Line(degrees, evidence, tone="posterior", width=0.22, name=say("evidence")),
        kit.Dots([other], evidence[[other]], tone="series1", size=0.8, edge="paper", part="rival"),
        kit.Dots(best, evidence[best], tone="posterior", shape="star", size=1.2, edge="paper"),
        # A click or a drag anywhere in the chart sets the degree to compare.
        kit.Handle([x.low, x.high], [y.low, y.high], "rival", instruction, {"degree": "{x}"}, across=track),
    ]
    return kit.Panel(say("Log evidence: the fit, less a price"), x, y, marks, box=(0.55, 0, 1, 0.64))


def _headline(comparison: DegreeComparison) -> str:
    best, *tied = comparison.winners
    other, log_posterior = comparison.settings.degree, comparison.log_posterior
    if tied:
        return say("The evidence ties between degrees {degrees}.", degrees=kit.listed(comparison.winners))
    probability = kit.decimals_from_logs(log_posterior, 2)[best]
    text = say("The evidence picks degree {best}, with posterior {probability}.", best=best, probability=probability)
    if other == best:
        return text
    factor = kit.decimal_from_log(log_posterior[best] - log_posterior[other])
    return kit.sentences(text, say("It is {factor} times as probable as degree {other}.", factor=factor, other=other))


def _exact_fit_note(estimate: NoiseEstimate | None) -> str:
    if not (estimate and estimate.is_exact):
        return ""
    return say("The points lie exactly on a polynomial of degree {degree}, so σ starts near 0.", degree=estimate.degree)


def frame(comparison: DegreeComparison) -> kit.Frame:
    degrees = np.array(DEGREES)
    best, other = comparison.curves[comparison.winners[0]], comparison.curves[comparison.settings.degree]
    marks = figures.posterior_marks(best, comparison.noise.dof, with_draws=False)
    if other is not best:
        x = figures.x_grid(best.sample)
        name = say("degree {degree}", degree=other.degree)
        marks.append(kit.Line(x, other.predict(x), tone="series1", width=0.12, name=name, part="rival"))
    bars = [kit.Boxes(degrees - 0.38, degrees + 0.38, 0 * degrees, np.exp(comparison.log_posterior), tone="posterior")]
    title = say("The winner: degree {degree}", degree=best.degree)
    bars_title = say("Posterior of each degree")
    panels = [
        figures.scatter_panel(best.sample, title, marks, (0, 0, 0.54, 1)),
        _evidence_panel(comparison),
        kit.Panel(bars_title, DEGREE_AXIS, POSTERIOR_AXIS, bars, box=(0.55, 0.64, 1, 1), aspect=0.4),
    ]
    note = say("No test points are used. All sixteen degrees start equally probable.")
    note = wording.overconfidence_warning(best) or kit.sentences(_exact_fit_note(comparison.noise.estimate), note)
    return kit.Frame(_headline(comparison), panels, kit.sentences(note, best.sample.data.remarks))


def solution(comparison: DegreeComparison) -> kit.Scene:
    best = comparison.curves[comparison.winners[0]]
    sample = best.sample
    probabilities = kit.decimals_from_logs(comparison.log_posterior)
    posteriors = [curve.posterior for curve in comparison.curves]
    logs = [[kit.Measured(log, step=0.01) for log in (p.log_fit, p.log_occam, p.log_evidence)] for p in posteriors]
    columns = [say("degree"), say("log fit"), say("log Occam factor"), say("log evidence"), say("posterior")]
    rows: list[list[Any]] = [[degree, *logs[degree], probabilities[degree]] for degree in DEGREES]
    fit, occam, evidence = map(kit.latex, logs[best.degree])
    best_fitting = int(np.argmax([posterior.log_fit for posterior in posteriors]))
    remark = say("That degree fits best, but pays more for its weights.")
    mistakes = [kit.Slip(id="fit", remark=remark, value=best_fitting)] if best_fitting != best.degree else []
    setup = plural(
        "A polynomial of some degree from 0 to 15 is to explain {n:,} point.",
        "A polynomial of some degree from 0 to 15 is to explain {n:,} points.",
        len(sample.x),
    )
    return kit.Scene(
        kit.sentences(setup, describe_assumptions(best)),
        kit.Answer(say("Which degree has the highest evidence?"), best.degree, mistakes),
        [kit.Table(say("Each degree"), columns, rows, comparison.winners)],
        [
            kit.Step(
                kit.sentences(
                    describe_units(sample),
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
            fits = [bv.BayesianCurve(degree, noise={noise!r}, prior_width={std!r}).fit(x, y) for degree in range(16)]
            answer = np.argmax([fit.log_evidence_ for fit in fits])
            """,
            points=sample.script(),
            noise=best.posterior.noise,
            std=best.prior_std,
        ),
        points_table(sample),
    )


VIEW = kit.View(
    say("Can the points choose the degree by themselves?"),
    EvidenceSettings,
    compute,
    frame,
    solution,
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
    sketch=lambda comparison: figures.points_without_answer(comparison.settings.sample()),
    unfitted=figures.points_without_fit,
)
