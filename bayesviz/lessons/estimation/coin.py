"""A coin with a Beta prior."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.figures.charts import count_axis, cursor
from bayesviz.figures.densities import curves, estimate
from bayesviz.figures.marks import Axis, Line, Panel
from bayesviz.inference.conjugate import Coin
from bayesviz.language.messages import listed
from bayesviz.language.writing import Measured, both, brief, decimal, latex
from bayesviz.lessons.counted import counted
from bayesviz.lessons.estimation.settings import EstimationSettings
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step, Table

CHANCES = {0: "0", 0.25: "1/4", 0.5: "1/2", 0.75: "3/4", 1: "1"}


@dataclass(frozen=True)
class Tossing:
    settings: EstimationSettings
    tosses: Array
    coin: Coin


def compute(settings: EstimationSettings) -> Tossing:
    tosses, seen = settings.tosses(), settings.seen
    if seen > len(tosses):
        raise InputError(f"The runs hold {counted(len(tosses), 'toss', 'tosses')}, so {seen:,} cannot have been seen.")
    heads = int(tosses[:seen].sum())
    return Tossing(settings, tosses, Coin(heads, seen - heads, settings.a, settings.b))


def _map(coin: Coin) -> str:
    return listed(map(brief, coin.modes)) or "anywhere"


def _peak(coin: Coin) -> float:
    """A curve that rises without end at an edge counts with its height at the mean."""
    at = coin.modes[0] if coin.modes and min(coin.a, coin.b) >= 1 else coin.mean
    return float(coin.density(np.array(float(at))))


def frame(tossing: Tossing) -> Frame:
    settings, tosses, coin = tossing.settings, tossing.tosses, tossing.coin
    a, b, seen = float(settings.a), float(settings.b), settings.seen
    bells = {
        "prior": Coin(0, 0, settings.a, settings.b),
        "likelihood": Coin(coin.heads, coin.tails),
        "posterior": coin,
    }
    # Each curve gets points of its own, however narrow it is.
    own = [np.linspace(low, high, 50) for low, high in (bell.interval(0.9999) for bell in bells.values())]
    t = np.unique(np.clip(np.concatenate([np.linspace(0, 1, 101), *own]), 1e-6, 1 - 1e-6))
    heights = {tone: bell.density(t) for tone, bell in bells.items()}
    # Room for the posterior after the last toss, so that the curve grows into a still axis.
    final = Coin(int(tosses.sum()), int((1 - tosses).sum()), settings.a, settings.b)
    y = Axis(0, max(1.35 * _peak(final), 2.7, *(1.05 * _peak(bell) for bell in bells.values())), ticks={})
    marks = [*curves(t, heights, coin.interval()), *estimate("mean", float(coin.mean), "ink", y, 2)]
    marks += [] if coin.mle is None else estimate("MLE", float(coin.mle), "likelihood", y, 0)
    marks += [mark for mode in coin.modes for mark in estimate("MAP", float(mode), "posterior", y, 1)]
    n = np.unique(np.linspace(0, seen, 200).round().astype(int))
    heads, chance = np.r_[0, tosses.cumsum()][n], Axis(-0.03, 1.03, ticks=CHANCES, grid=True)
    running = [
        Line(n[1:], heads[1:] / n[1:], tone="likelihood", name="frequency"),
        Line(n, (a + heads) / (a + b + n), tone="posterior", name="posterior mean"),
        *cursor(seen, chance, {"posterior": float(coin.mean)}),
    ]
    return Frame(
        f"After {counted(coin.heads, 'head')} in {counted(seen, 'toss', 'tosses')}, the MLE is "
        f"{'undefined' if coin.mle is None else both(coin.mle)} and the MAP is {_map(coin)}. The chance of heads next "
        f"is the mean, {both(coin.mean)}.",
        [
            Panel(
                "",
                Axis(-0.1, 1.1, "t, the coin’s chance of heads", ticks=CHANCES),
                y,
                marks,
                box=(0, 0, 0.62, 1),
                tall=0.85,
            ),
            Panel("Toss by toss", count_axis(0, max(len(tosses), 1), "tosses"), chance, running, box=(0.64, 0, 1, 1)),
        ],
        "MLE: the top of the likelihood. MAP: the top of the posterior. Only the counts are given, so the order "
        "within a run is made up.",
    )


def scene(tossing: Tossing) -> Scene:
    settings, coin = tossing.settings, tossing.coin
    low, high = coin.interval()
    rows: list[list[Any]] = [
        ["MLE", "undefined" if coin.mle is None else coin.mle],
        ["MAP", _map(coin)],
        ["posterior mean: heads next", coin.mean],
        ["95% credible interval", " to ".join(decimal(Measured(end, (high - low) / 4)) for end in (low, high))],
    ]
    return Scene(
        setup=f"A coin gives {counted(coin.heads, 'head')} and {counted(coin.tails, 'tail')}. The prior on its chance "
        f"of heads is Beta({brief(settings.a)}, {brief(settings.b)}).",
        answer=Answer(
            "What is the probability of heads on the next toss?",
            coin.mean,
            {} if coin.mle is None else {"That is the MLE, which leaves out the prior.": coin.mle},
        ),
        tables=[Table("Estimates of t", ["estimate", "value"], rows)],
        working=[
            Step(
                "The prior Beta(a, b) acts like a − 1 heads and b − 1 tails seen before. H heads and T tails add to "
                "them. The sign ∝ means “in proportion to”.",
                r"p(t \mid D) \propto t^{a - 1 + H} (1 - t)^{b - 1 + T}",
            ),
            Step(
                "The next toss is heads with the posterior’s mean. With a = b = 1 this is Laplace’s rule: add one to "
                "each count.",
                rf"\frac{{a + H}}{{a + b + H + T}} = {latex(coin.a)} \div {latex(coin.a + coin.b)} = "
                rf"{latex(coin.mean)}",
            ),
        ],
        script=f"coin = bv.Coin({coin.heads}, {coin.tails}, a='{settings.a}', b='{settings.b}')\nprint(coin.mle, "
        f"coin.modes, coin.interval())\nanswer = coin.mean",
    )
