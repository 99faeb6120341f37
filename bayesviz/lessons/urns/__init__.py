"""Which urn did the ball come from?"""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
from urllib.parse import urlencode

import numpy as np

from bayesviz.arrays import Array
from bayesviz.figures.charts import chance_bars
from bayesviz.figures.marks import Panel
from bayesviz.figures.urns import draws_panel, history_panel, rule_panel, shelf_panel
from bayesviz.inference.table import BayesTable
from bayesviz.inference.urns import Urns
from bayesviz.language.messages import listed
from bayesviz.language.writing import both, brief, chances, from_log, latex
from bayesviz.lessons.bayes_rule import classic_slips, posterior_table, rule_steps
from bayesviz.lessons.lesson import Answer, Frame, Lesson, Scene, Step, Table
from bayesviz.lessons.urns.settings import Drawing, UrnSettings, drawn_from, hidden_draws

EXACT_DRAWS = 20  # past this no fraction is short, so frames use floats


@dataclass(frozen=True)
class Belief:
    settings: UrnSettings
    urns: Urns
    prior: list[Fraction]
    table: BayesTable[int]
    history: Array
    hidden: int | None


def compute(settings: UrnSettings) -> Belief:
    hidden, draws = hidden_draws(settings) if settings.mystery else (None, settings.draws)
    urns = drawn_from(settings.but(draws=draws).only(Drawing))
    prior = settings.all_priors()
    return Belief(settings, urns, prior, urns.table(prior), urns.history(prior), hidden)


def _observed(urns: Urns) -> str:
    return listed(f"{n:,} {colour}" for colour, n in Counter(urns.draws).items())


def sketch(belief: Belief) -> list[Panel]:
    urns, balls = belief.urns, belief.settings.balls()
    return [shelf_panel(urns.contents, balls, (0, 0, 0.55, 0.9)), draws_panel(urns.draws, balls, (0.58, 0, 1, 0.2))]


def frame(belief: Belief) -> Frame:
    urns, table, logs = belief.urns, belief.table, belief.urns.log_likelihoods[-1]
    if len(urns.draws) <= EXACT_DRAWS:
        posterior = list(table.posterior.values())
        likelihoods, posteriors = [both(p) for p in table.likelihood.values()], [both(p) for p in posterior]
        short = [brief(p) for p in posterior]
    else:
        posterior = [
            Fraction(2) ** math.floor(p) * Fraction(2 ** (p % 1)) if p > -np.inf else Fraction(0)
            for p in (belief.history[-1] / math.log(2)).tolist()
        ]
        likelihoods, posteriors = [from_log(each) for each in logs], chances(belief.history[-1])
        short = posteriors
    stretched = logs.max() < math.log(0.1)
    columns: dict[str, Any] = {
        "prior": ([float(p) for p in belief.prior], [both(p) for p in belief.prior]),
        "likelihood": (np.exp(logs - logs.max() * stretched), likelihoods),
        "posterior": (np.exp(belief.history[-1]), posteriors),
    }
    balls = belief.settings.balls()
    coming = urns.next_colour(posterior) or dict.fromkeys(balls, Fraction(0))
    split = 0.72 if len(balls) <= 3 else 0.62
    panels = [
        rule_panel(urns.contents, balls, columns, table.winners, (0, 0, 0.68, 1)),
        draws_panel(urns.draws, balls, (0.69, 0, 1, 0.2)),
        history_panel(np.exp(belief.history), (0.69, 0.2, 1, split)),
        chance_bars(
            "The next ball" if any(coming.values()) else "No ball is left",
            list(coming),
            [float(p) for p in coming.values()],
            [both(p) for p in coming.values()],
            "posterior",
            box=(0.69, split, 1, 1),
        ),
    ]
    numbers = listed((urn + 1 for urn in table.winners), 12)
    verdict = f"urn {numbers} is the most probable" if len(table.winners) == 1 else f"urns {numbers} tie"
    lead = f"After {_observed(urns)}" if urns.draws else "Before any draw"
    values = (
        f"The posterior is {', '.join(short)}"
        if len(short) <= 5
        else f"The highest posterior is {short[table.winners[0]]}"
    )
    headline = f"{lead}, {verdict}. {values}."
    if belief.hidden is not None and belief.settings.revealed:
        headline += f" The hidden urn was urn {belief.hidden + 1}."
    note = (
        "Prior: belief before the draws. Likelihood: the chance of these draws from that urn. Posterior: belief "
        "after them."
    )
    return Frame(
        headline, panels, note + " Likelihood bars are stretched so that the longest fills its track." * bool(stretched)
    )


def _likelihood_latex(urns: Urns, urn: int) -> str:
    balls, drawn = urns.contents[urn], Counter(urns.draws)
    if not balls.total() or not urns.draws or (not urns.replace and (len(urns.draws) > 6 or not urns.likelihood[urn])):
        return ""
    if urns.replace:
        factors = [rf"\frac{{{balls[c]}}}{{{balls.total()}}}" for c in drawn]
        factors = [f if n == 1 else rf"\left({f}\right)^{{{n}}}" for f, n in zip(factors, drawn.values(), strict=True)]
    else:
        factors = [
            rf"\frac{{{balls[c] - urns.draws[:t].count(c)}}}{{{balls.total() - t}}}" for t, c in enumerate(urns.draws)
        ]
    product = r" \cdot ".join(factors)
    return "" if product == latex(urns.likelihood[urn]) else f"{product} = "


def _history_table(belief: Belief, names: list[str]) -> Table:
    urns = belief.urns
    rows: list[list[Any]] = []
    for t, colour in enumerate(urns.draws, 1):
        if t <= EXACT_DRAWS:
            after: Any = Urns(urns.contents, urns.draws[:t], urns.replace).table(belief.prior).posterior.values()
        else:
            after = chances(belief.history[t])
        rows.append([t, colour, *after])
    return Table("Posterior after each draw", ["draw", "colour", *names], rows)


def scene(belief: Belief) -> Scene:
    urns, table, asked = belief.urns, belief.table, belief.settings.chosen_urn()
    names = {i: f"Urn {i + 1}" for i in table.prior}
    manner = "with" if urns.replace else "without"
    drawn = listed(urns.draws, 8) if len(urns.draws) <= 8 else _observed(urns)
    contents: list[list[Any]] = [[names[i], *urn.values(), belief.prior[i]] for i, urn in enumerate(urns.contents)]
    return Scene(
        setup=f"One of {len(names)} urns is picked by the priors in the table. "
        + (f"Drawing from it {manner} replacement gives {drawn}." if urns.draws else "Nothing is drawn from it yet."),
        given=[Table("The urns", ["urn", *urns.colours, "prior"], contents)],
        answer=Answer(
            f"What is the probability that it is urn {asked + 1}?", table.posterior[asked], classic_slips(table, asked)
        ),
        tables=[
            posterior_table(table, "urn", names),
            *[_history_table(belief, list(names.values()))] * (len(urns.draws) > 1),
        ],
        working=[
            Step(
                f"Write D for the draws, and P(D | U) for “the probability of D, given that the urn is U”. This is "
                f"the likelihood: multiply the chance of each ball in turn, {manner} replacement.",
                r" \qquad ".join(
                    rf"P(D \mid U_{{{i + 1}}}) = {_likelihood_latex(urns, i)}{latex(p)}"
                    for i, p in table.likelihood.items()
                ),
            ),
            *rule_steps(table, asked, f"U_{{{asked + 1}}}", f"urn {asked + 1}"),
        ],
        script=f"urns = {[dict(urn) for urn in urns.contents]!r}\n"
        f"table = bv.urn_posterior(urns, draws={urns.draws!r}, prior={[str(p) for p in belief.prior]!r}, "
        f"replace={urns.replace})\n"
        f"print(table)\nanswer = table.posterior[{asked}]",
    )


def actions(settings: UrnSettings) -> dict[str, dict[str, Any]]:
    if settings.mystery:
        return {
            "Draw from the hidden urn": {"taken": settings.taken + 1},
            "Take back a draw": {"taken": max(settings.taken - 1, 0)},
        }
    draw = {f"Draw {colour}": {"draws": settings.draws + letter} for letter, colour in settings.letters().items()}
    return draw | {"Take back a draw": {"draws": settings.draws.rstrip(" ,;")[:-1]}}


def _tie(settings: UrnSettings) -> dict[str, str]:
    """The prior at which the urn on the slider is level with the best of the others."""
    belief, urn = compute(settings.but(prior=Fraction(1, 2))), settings.chosen_urn()
    joint = dict(belief.table.joint)
    own = joint.pop(urn)
    rival = max(joint, key=joint.__getitem__)
    prior = Fraction(joint[rival] / (own + joint[rival]))
    if not 0 < prior < 1 or prior.denominator > 10_000:
        return {}
    return {f"Move urn {urn + 1}’s prior to tie with urn {rival + 1}": f"prior={prior}"}


def prompts(settings: UrnSettings) -> dict[str, str]:
    if settings.mystery:
        return _tie(settings) | {"Go back to the typed draws": "mystery=0"}
    drawn = drawn_from(settings.only(Drawing)).draws
    colour = drawn[-1] if drawn else settings.urns[0][0].strip()
    letter = next(letter for letter, name in settings.letters().items() if name == colour)
    which = {0: "a first", 1: "a second"}.get(drawn.count(colour), "one more")
    return _tie(settings) | {
        f"Draw {which} {colour}": urlencode({"draws": settings.draws + letter}),
        "Find a hidden urn by drawing from it": "mystery=1",
    }


def exercise(stream: np.random.RandomState) -> dict[str, Any]:
    size = int(stream.choice([4, 5, 6, 8, 10]))
    reds = stream.choice(np.arange(1, size), 3, replace=False)
    return {
        "urns": (("red", "black"), *((str(red), str(size - red)) for red in reds)),
        "priors": " ".join(map(str, stream.permutation([1, 1, 2] if stream.randint(2) else [1, 2, 3]))),
        "draws": str(stream.choice(["r", "b", "rr", "rb", "bb"])),
        "focus": str(stream.randint(1, 4)),
    }


LESSON = Lesson(
    "urns",
    "Urns",
    "Which urn did the ball come from?",
    settings=UrnSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    sketch=sketch,
    actions=actions,
    exercise=exercise,
    picture="A row for each urn with its balls and bars for its prior, likelihood and posterior. "
    "Beside them are the draws, the posterior after each draw and the chance of each colour next.",
    idea="You cannot see which urn was picked, but some urns produce what you drew more readily than others. "
    "Multiply your belief in each urn by the chance that it gives these draws, then rescale so that the beliefs "
    "add up to 1. That is all of Bayes’ rule.",
    mistake="Pouring all the balls together and counting. Two boxes with 3 of 5 and 2 of 5 white give 3/5 for "
    "the first after one white ball. With 20 of 50 in the second box it is still 3/5, while pooling says 3/23: "
    "the box is picked first, however many balls it holds.",
    prompts=prompts,
    examples={
        "Three urns, one red": "",
        "Two reds, without replacement": "draws=rr&replace=0",
        "Two boxes, one white": "urns=white_red~3_2~2_3&draws=w&focus=1",
        "Two boxes, the second ten times as full": "urns=white_red~3_2~20_30&draws=w&focus=1",
        "Cookie bowls": "urns=vanilla_chocolate~30_10~20_20&draws=vvc&focus=1",
    },
)
