"""A coin with a Beta prior."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.conjugate import Coin
from bayesviz.kit import plural, say
from bayesviz.lessons.estimation.coin_settings import CoinSettings
from bayesviz.lessons.estimation.tosses import Tosses
from bayesviz.topics.estimates import MAP, MLE, coin_marks, heads_axis, highest_density, span, with_enough_digits


@dataclass(frozen=True)
class Tossing:
    settings: CoinSettings
    tosses: Tosses
    coin: Coin  # after the tosses that have been seen


def _coin_after(settings: CoinSettings, seen: int) -> Coin:
    heads = int(settings.tosses().heads_after(seen))
    return Coin(heads, seen - heads, settings.a, settings.b)


def compute(settings: CoinSettings) -> Tossing:
    tosses, seen = settings.tosses(), settings.seen
    if seen > tosses.total:
        raise kit.InputError(
            plural(
                "The runs hold {n:,} toss, so {seen:,} cannot have been seen.",
                "The runs hold {n:,} tosses, so {seen:,} cannot have been seen.",
                tosses.total,
                seen=seen,
            )
        )
    return Tossing(settings, tosses, _coin_after(settings, seen))


def _map(coin: Coin, interval: kit.Array) -> str:
    return kit.listed(kit.brief(with_enough_digits(mode, interval)) for mode in coin.modes) or say("anywhere")


def _heads(coin: Coin) -> str:
    return plural("{n:,} head", "{n:,} heads", coin.heads)


def _places(coin: Coin) -> list[float]:
    """The chances that a picture of this coin must show: most of the posterior, and the MLE."""
    return [*coin.interval(0.99), *([] if coin.mle is None else [float(coin.mle)])]


def _curves_panel(coin: Coin, final: Coin) -> kit.Panel:
    """The axes are those of the last toss for as long as they hold the curves, so that these grow into still axes."""
    last = heads_axis(final, _places(final))
    x = heads_axis(final, [*_places(final), *_places(coin)])
    y = kit.Axis(0, highest_density(coin, final if (x.low, x.high) == (last.low, last.high) else coin), ticks={})
    return kit.Panel("", x, y, coin_marks(coin, x, y), box=(0, 0, 0.62, 1), aspect=0.85)


def _running_panel(tossing: Tossing, chances: kit.Axis) -> kit.Panel:
    """Its vertical axis has the same chances as the curves' horizontal one."""
    settings, total = tossing.settings, tossing.tosses.total
    a, b = float(settings.a), float(settings.b)
    n = np.unique(np.linspace(0, settings.seen, 200).round().astype(int))
    heads = tossing.tosses.heads_after(n)
    x = kit.count_axis(0, max(total, 1), say("tosses"), most_steps=10 if total < 1_000 else 3)
    y = kit.Axis(max(chances.low, -0.03), min(chances.high, 1.03), ticks=chances.ticks, grid=True)
    marks = [
        kit.Line(n[1:], heads[1:] / n[1:], tone="likelihood", name=say("frequency")),
        kit.Line(n, (a + heads) / (a + b + n), tone="posterior", name=say("posterior mean")),
        *kit.cursor(settings.seen, y, {"posterior": float(tossing.coin.mean)}),
    ]
    return kit.Panel(say("Toss by toss"), x, y, marks, box=(0.64, 0, 1, 1))


def frame(tossing: Tossing) -> kit.Frame:
    coin, interval = tossing.coin, tossing.coin.interval()
    curves = _curves_panel(coin, _coin_after(tossing.settings, tossing.tosses.total))
    return kit.Frame(
        plural(
            "After {heads} in {n:,} toss, the MLE is {mle} and the MAP is {map}. The chance of heads next is the mean, "
            "{mean}.",
            "After {heads} in {n:,} tosses, the MLE is {mle} and the MAP is {map}. The chance of heads next is the "
            "mean, {mean}.",
            tossing.settings.seen,
            heads=_heads(coin),
            mle=say("undefined") if coin.mle is None else kit.both(with_enough_digits(coin.mle, interval)),
            map=_map(coin, interval),
            mean=kit.both(with_enough_digits(coin.mean, interval)),
        ),
        [curves, _running_panel(tossing, curves.x)],
        say(
            "MLE: the top of the likelihood. MAP: the top of the posterior. Only the counts are given, so the order "
            "within a run is made up."
        ),
    )


def scene(tossing: Tossing) -> kit.Scene:
    settings, coin = tossing.settings, tossing.coin
    low, high = interval = coin.interval()
    mean = with_enough_digits(coin.mean, interval)
    rows: list[list[Any]] = [
        [MLE, say("undefined") if coin.mle is None else with_enough_digits(coin.mle, interval)],
        [MAP, _map(coin, interval)],
        [say("posterior mean: heads next"), mean],
        [say("95% credible interval"), span(*(kit.Measured(end, (high - low) / 4) for end in (low, high)))],
    ]
    return kit.Scene(
        setup=say(
            "A coin gives {heads} and {tails}. The prior on its chance of heads is Beta({a}, {b}).",
            heads=_heads(coin),
            tails=plural("{n:,} tail", "{n:,} tails", coin.tails),
            a=kit.brief(settings.a),
            b=kit.brief(settings.b),
        ),
        answer=kit.Probability(
            say("What is the probability of heads on the next toss?"),
            coin.mean,
            []
            if coin.mle is None
            else [kit.Slip("mle", say("That is the MLE, which leaves out the prior."), coin.mle)],
            written=kit.both(mean),
        ),
        tables=[kit.Table(say("Estimates of t"), [say("estimate"), say("value")], rows)],
        working=[
            kit.Step(
                say(
                    "The prior Beta(a, b) acts like a − 1 heads and b − 1 tails seen before. H heads and T tails add "
                    "to them. The sign ∝ means “in proportion to”."
                ),
                r"p(t \mid D) \propto t^{a - 1 + H} (1 - t)^{b - 1 + T}",
            ),
            kit.Step(
                say(
                    "The next toss is heads with the posterior’s mean. With a = b = 1 this is Laplace’s rule: add one "
                    "to each count."
                ),
                rf"\frac{{a + H}}{{a + b + H + T}} = {kit.latex(coin.a)} \div {kit.latex(coin.a + coin.b)} = "
                rf"{kit.latex(mean)}",
            ),
        ],
        script=kit.code(
            """
            coin = bv.Coin({coin.heads}, {coin.tails}, a='{s.a}', b='{s.b}')
            print(coin.mle, coin.modes, coin.interval())
            answer = coin.mean
            """,
            coin=coin,
            s=settings,
        ),
    )


VIEW = kit.View(
    say("What is this coin’s chance of heads?"),
    CoinSettings,
    compute,
    frame,
    scene,
    slug="coin",
    name=say("A coin"),
    problem=say(
        "A coin may be bent, so its chance of heads is unknown. After these tosses, what is your best guess for that "
        "chance?"
    ),
    picture=say(
        "Curves of the prior, the likelihood and the posterior over the coin’s chance of heads, beside the running "
        "frequency and the posterior mean after each toss."
    ),
    idea=say(
        "Give every possible chance of heads its own urn, and each toss is a draw from it. The top of the likelihood "
        "is the maximum likelihood estimate, MLE, and the top of the posterior is the maximum a posteriori estimate, "
        "MAP. The prior acts like tosses seen before, so real tosses soon outweigh it."
    ),
    mistake=say(
        "Using the top of the curve to predict. After three heads in three tosses, the MLE says that tails cannot "
        "happen. The chance of heads next is the posterior’s mean, which under a flat prior is 4/5."
    ),
    prompts=[
        kit.Action("flat", say("Flatten the prior: MAP meets MLE"), a="1", b="1"),
        kit.Action("start", say("Go back to before the first toss"), seen=0),
    ],
)
