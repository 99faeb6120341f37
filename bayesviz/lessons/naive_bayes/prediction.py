"""One row's prediction, and its picture from the factors to the posterior."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.naive_bayes.figures import factor_panel
from bayesviz.lessons.naive_bayes.settings import NaiveSettings
from bayesviz.topics.evidence import Cell, waterfall_panel
from bayesviz.topics.naive_bayes import held_out_report
from bayesviz.topics.records.columns import TableSettings
from bayesviz.topics.records.records import Records, records
from bayesviz.topics.records.weighing import Factor, Weighing, fitted_to

MAX_FACTORS = 9  # in the picture; the table has all


@kit.remember
def _report(settings: NaiveSettings) -> tuple[Fraction, kit.Table] | None:
    data, model = records(settings.only(TableSettings)), settings.model()
    joint = model.joint_log_likelihood(fitted_to(settings.only(TableSettings), settings.ddof)[1])
    return (
        held_out_report(joint, model.classes_, data.labels[data.held], settings.data.display_name)
        if data.held.any()
        else None
    )


@kit.remember
def _outlook(settings: NaiveSettings) -> tuple[dict[int, str], list[int], float]:
    """The rival classes, the factors worth showing and the reach of the log-odds, all kept still as sliders move."""
    weighing = _weigh(settings.with_values(alpha=Fraction(1, 2)))
    rivals = weighing.rivals()
    pulls = np.nan_to_num(weighing.pulls(weighing.factors, rivals), posinf=0, neginf=0)
    shown = sorted(np.argsort(-np.abs(pulls[1:]), kind="stable")[:MAX_FACTORS].tolist())
    return rivals, shown, float(max(1.5 * np.abs(np.r_[pulls.cumsum(), pulls[0] + pulls[1:][shown].cumsum()]).max(), 2))


def _weigh(settings: NaiveSettings) -> Weighing:
    return Weighing(
        settings.model(),
        records(settings.only(TableSettings)).parse(settings.asked()),
        settings.alpha,
        settings.data.display_name,
    )


@dataclass(frozen=True)
class Prediction:
    settings: NaiveSettings
    data: Records
    weighing: Weighing
    report: tuple[Fraction, kit.Table] | None


def compute(settings: NaiveSettings) -> Prediction:
    return Prediction(
        settings, records(settings.only(TableSettings)), _weigh(settings), _report(settings.without("row", "seed"))
    )


def unreported(settings: NaiveSettings) -> Prediction:
    """Without the cost of the held-out rows."""
    return Prediction(settings, records(settings.only(TableSettings)), _weigh(settings), None)


def _given(weighing: Weighing) -> str:
    given = kit.joined(kit.shorten(factor.name, 34) for factor in weighing.used) or say("nothing known")
    return given if len(given) <= 70 else plural("{n} feature", "{n} features", len(weighing.used))


def headline(weighing: Weighing, alpha: Fraction | None) -> str:
    """`alpha` is None where it is beside the point."""
    (winner, *tied), texts, short = weighing.winners, weighing.posterior_texts(), kit.shorten_all(weighing.names, 40)
    # A posterior that would round to 1 is written as a bound, which brings its own sign.
    belief = kit.concatenated("" if weighing.is_nearly_sure(winner) else "= ", texts[winner])
    fields = {"label": short[winner], "given": _given(weighing), "belief": belief, "alpha": kit.decimal(alpha or 0)}
    rivals = kit.listed(weighing.names[c] for c in tied)
    if alpha is None and tied:
        verdict = say("P({label} | {given}) {belief}, level with {rivals}.", rivals=rivals, **fields)
    elif alpha is None:
        verdict = say("P({label} | {given}) {belief}.", **fields)
    elif tied:
        verdict = say("P({label} | {given}) {belief} at α = {alpha}, level with {rivals}.", rivals=rivals, **fields)
    else:
        verdict = say("P({label} | {given}) {belief} at α = {alpha}.", **fields)
    if vetoes := [factor.name for factor in weighing.used if np.isneginf(factor.logs).any()]:
        return kit.sentences(verdict, say("A zero count for {values} vetoes a class.", values=kit.listed(vetoes, 2)))
    if strays := weighing.strays():
        return kit.sentences(
            verdict,
            say("But {value} is far outside the table’s numbers: check its unit.", value=kit.shorten(strays[0], 40)),
        )
    if len(texts) == 2 and not tied and alpha is not None:
        return kit.sentences(
            verdict, say("That leaves {chance} for {label}.", chance=texts[1 - winner], label=short[1 - winner])
        )
    return verdict


def _cells(factor: Factor, classes: dict[int, str], alpha: Fraction) -> list[Cell] | str:
    return factor.dropped or [factor.cell(c, alpha) for c in classes]


def posterior_top(weighing: Weighing) -> float:
    return max(0.84 - 0.045 * len(weighing.names), 0.6)


def posterior_panel(title: str, weighing: Weighing, box: kit.Box) -> kit.Panel:
    chances = dict(zip(weighing.names, np.exp(weighing.log_posterior), strict=True))
    tones = [kit.class_tone(c) for c in range(len(chances))]
    return kit.chance_bars(title, chances, weighing.posterior_texts(), tones, box=box)


def frame(prediction: Prediction) -> kit.Frame:
    weighing, alpha = prediction.weighing, prediction.settings.alpha
    rivals, shown, reach = _outlook(prediction.settings.without("alpha", "bandwidth", "seed"))
    if not np.isfinite(weighing.log_posterior[list(rivals)]).any():
        rivals = weighing.rivals()
    unknown = [factor.column for factor in weighing.factors if factor.value is None]
    factors = [weighing.factors[j] for j in shown if weighing.factors[j].value is not None]
    names, cells = [factor.name for factor in factors], [_cells(factor, rivals, alpha) for factor in factors]
    if rest := [factor for j, factor in enumerate(weighing.factors) if j not in shown and factor.value is not None]:
        factors.append(Factor("", None, np.sum([factor.logs for factor in rest], axis=0)))
        names.append(plural("{n} weaker feature", "{n} weaker features", len(rest)))
        cells.append(
            [(0, say("together {product}", product=kit.decimal_from_log(factors[-1].logs[c]))) for c in rivals]
        )
    cells = [[weighing.prior_cell(c) for c in rivals], *cells, [weighing.product_cell(c) for c in rivals]]
    split = posterior_top(weighing)
    panels = [
        factor_panel([say("prior"), *names, say("product")], rivals, cells, (0, 0, 0.58, split)),
        waterfall_panel(
            [say("prior"), *(f.column or say("the rest") for f in factors)],
            weighing.pulls(factors, rivals),
            rivals,
            reach,
            (0.59, 0, 1, split),
        ),
        posterior_panel(say("Posterior: each product as a share of their sum"), weighing, (0, split, 1, 1)),
    ]
    report = prediction.report
    note = kit.sentences(
        say("Not given, and so left out: {features}.", features=kit.listed(unknown)) if unknown else "",
        say("Log-odds is the logarithm of one product over the other, so factors add up in it."),
        say("Held-out accuracy: {accuracy}.", accuracy=kit.percent(report[0])) if report else "",
        prediction.data.note,
    )
    return kit.Frame(headline(weighing, alpha), panels, note)
