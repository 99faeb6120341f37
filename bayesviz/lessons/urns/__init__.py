"""Which urn did the ball come from?"""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.inference.table import BayesTable
from bayesviz.inference.urns import Urns
from bayesviz.kit import plural, say, say_as
from bayesviz.lessons.urns.exercises import EXERCISES
from bayesviz.lessons.urns.figures import draws_panel, rule_panel, shelf_panel
from bayesviz.lessons.urns.handles import content_handles, prior_handles
from bayesviz.lessons.urns.mystery import MysterySettings, hidden_draws
from bayesviz.lessons.urns.settings import GAPS, Drawing, UrnSettings, drawn_from
from bayesviz.lessons.urns.story import STORY
from bayesviz.topics.history import history_panel

EXACT_DRAWS = 20  # past this no fraction is short, so frames use floats


@dataclass(frozen=True)
class Belief:
    settings: MysterySettings
    urns: Urns
    prior: list[Fraction]
    table: BayesTable[int]
    history: kit.Array
    hidden: int | None

    def named(self) -> dict[str, Counter[str]]:
        return dict(zip(self.settings.headings(), self.urns.contents, strict=True))


def compute(settings: MysterySettings) -> Belief:
    hidden, draws = hidden_draws(settings) if settings.mystery else (None, settings.draws)
    urns = drawn_from(settings.with_values(draws=draws).only(Drawing))
    prior = settings.all_priors()
    return Belief(settings, urns, prior, urns.table(prior), urns.history(prior), hidden)


def _observed(urns: Urns) -> str:
    return kit.listed(say("{balls:,} {colour}", balls=n, colour=colour) for colour, n in Counter(urns.draws).items())


def sketch(belief: Belief) -> list[kit.Panel]:
    urns, balls = belief.urns, belief.settings.balls()
    return [shelf_panel(belief.named(), balls, (0, 0, 0.55, 0.9)), draws_panel(urns.draws, balls, (0.58, 0, 1, 0.2))]


def unfitted(settings: UrnSettings) -> list[kit.Panel]:
    """The urns alone, so that one which was emptied can be filled again."""
    contents = drawn_from(settings.with_values(draws="").only(Drawing)).contents
    urns = dict(zip(settings.headings(), contents, strict=True))
    return [rule_panel(urns, settings.balls(), {}, [], content_handles(settings.without("prior")), (0, 0, 0.68, 1))]


def frame(belief: Belief) -> kit.Frame:
    urns, table, logs = belief.urns, belief.table, belief.urns.log_likelihoods[-1]
    if len(urns.draws) <= EXACT_DRAWS:
        posterior = list(table.posterior.values())
        likelihoods, posteriors = [kit.both(p) for p in table.likelihood.values()], [kit.both(p) for p in posterior]
        short = [kit.brief(p) for p in posterior]
    else:
        posterior = [
            Fraction(2) ** math.floor(p) * Fraction(2 ** (p % 1)) if p > -np.inf else Fraction(0)
            for p in (belief.history[-1] / math.log(2)).tolist()
        ]
        likelihoods, posteriors = (
            [kit.decimal_from_log(each) for each in logs],
            kit.decimals_from_logs(belief.history[-1]),
        )
        short = posteriors
    stretched = logs.max() < math.log(0.1)
    columns: dict[str, Any] = {
        "prior": ([float(p) for p in belief.prior], [kit.both(p) for p in belief.prior]),
        "likelihood": (np.exp(logs - logs.max() * stretched), likelihoods),
        "posterior": (np.exp(belief.history[-1]), posteriors),
    }
    balls = belief.settings.balls()
    coming = urns.next_colour(posterior) or dict.fromkeys(balls, Fraction(0))
    handles = [*content_handles(belief.settings.without("prior")), *prior_handles(belief.settings, belief.prior)]
    split = 0.72 if len(balls) <= 3 else 0.62
    panels = [
        rule_panel(belief.named(), balls, columns, table.winners, handles, (0, 0, 0.68, 1)),
        draws_panel(urns.draws, balls, (0.69, 0, 1, 0.2)),
        history_panel(
            say("Posterior after each draw"),
            np.exp(belief.history),
            belief.settings.headings(),
            say_as("of balls", "draws"),
            (0.69, 0.2, 1, split),
        ),
        kit.chance_bars(
            say("The next ball") if any(coming.values()) else say("No ball is left"),
            coming,
            box=(0.69, split + 0.02, 1, 1),
        ),
    ]
    terms = say(
        "Prior: belief before the draws. Likelihood: the chance of these draws from that urn. Posterior: belief after "
        "them. Click a ball to take it out, or + to put one in."
    )
    stretching = say("Likelihood bars are stretched so that the longest fills its track.")
    return kit.Frame(_headline(belief, short), panels, kit.sentences(terms, stretching) if stretched else terms)


def _headline(belief: Belief, posteriors: list[str]) -> str:
    winners, called = belief.table.winners, belief.settings.called
    urns = kit.listed(map(called, winners), 12)
    if len(winners) > 1 and not any(belief.settings.names):
        urns = say("urns {numbers}", numbers=kit.listed((urn + 1 for urn in winners), 12))
    fields = {"urns": urns, "draws": _observed(belief.urns)}
    if belief.urns.draws and len(winners) == 1:
        verdict = say("After {draws}, {urns} is the most probable.", **fields)
    elif belief.urns.draws:
        verdict = say("After {draws}, {urns} tie.", **fields)
    elif len(winners) == 1:
        verdict = say("Before any draw, {urns} is the most probable.", **fields)
    else:
        verdict = say("Before any draw, {urns} tie.", **fields)
    if len(posteriors) <= 5:
        values = say("The posterior is {values}.", values=kit.joined(posteriors))
    else:
        values = say("The highest posterior is {value}.", value=posteriors[winners[0]])
    if belief.hidden is not None and belief.settings.revealed:
        return kit.sentences(verdict, values, say("The hidden urn was {urn}.", urn=called(belief.hidden)))
    return kit.sentences(verdict, values)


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
    return "" if product == kit.latex(urns.likelihood[urn]) else f"{product} = "


def _history_table(belief: Belief, names: list[str]) -> kit.Table:
    urns = belief.urns
    rows: list[list[Any]] = []
    for t, colour in enumerate(kit.interruptible(urns.draws), 1):
        if t <= EXACT_DRAWS:
            likelihood = Urns(urns.contents, urns.draws[:t], urns.replace).likelihood
            after: Any = BayesTable(belief.table.prior, likelihood).posterior.values()
        else:
            after = kit.decimals_from_logs(belief.history[t])
        rows.append([t, colour, *after])
    return kit.Table(say("Posterior after each draw"), [say_as("of a ball", "draw"), say("colour"), *names], rows)


def _setup(urns: Urns) -> str:
    picked = plural(
        "One of {n} urn is picked by the priors in the table.",
        "One of {n} urns is picked by the priors in the table.",
        len(urns.contents),
    )
    draws = kit.listed(urns.draws, 8) if len(urns.draws) <= 8 else _observed(urns)
    if not urns.draws:
        return kit.sentences(picked, say("Nothing is drawn from it yet."))
    if urns.replace:
        return kit.sentences(picked, say("Drawing from it with replacement gives {draws}.", draws=draws))
    return kit.sentences(picked, say("Drawing from it without replacement gives {draws}.", draws=draws))


def scene(belief: Belief) -> kit.Scene:
    urns, table, asked = belief.urns, belief.table, belief.settings.chosen_urn()
    names = dict(enumerate(belief.settings.headings()))
    contents: list[list[Any]] = [[names[i], *urn.values(), belief.prior[i]] for i, urn in enumerate(urns.contents)]
    tables = [kit.posterior_table(table, say("urn"), names)]
    if len(urns.draws) > 1:
        tables.append(_history_table(belief, list(names.values())))
    if urns.replace:
        product = say("This is the likelihood: multiply the chance of each ball in turn, with replacement.")
    else:
        product = say("This is the likelihood: multiply the chance of each ball in turn, without replacement.")
    return kit.Scene(
        setup=_setup(urns),
        given=[kit.Table(say("The urns"), [say("urn"), *urns.colours, say("prior")], contents)],
        answer=kit.Probability(
            say("What is the probability that it is {urn}?", urn=belief.settings.called(asked)),
            table.posterior[asked],
            kit.classic_slips(table, asked),
            hint=say(
                "For each urn, multiply its prior by the chance of these draws from it. Then divide this urn’s product "
                "by the sum of all the products."
            ),
        ),
        tables=tables,
        working=[
            kit.Step(
                kit.sentences(
                    say("Write D for the draws, and P(D | U) for “the probability of D, given that the urn is U”."),
                    product,
                ),
                r" \qquad ".join(
                    rf"P(D \mid U_{{{i + 1}}}) = {_likelihood_latex(urns, i)}{kit.latex(p)}"
                    for i, p in table.likelihood.items()
                ),
            ),
            *kit.rule_steps(table, asked, f"U_{{{asked + 1}}}", belief.settings.called(asked)),
        ],
        script=kit.code(
            """
            urns = {contents!r}
            table = bv.urn_posterior(urns, draws={urns.draws!r}, prior={prior!r}, replace={urns.replace})
            print(table)
            answer = table.posterior[{asked}]
            """,
            contents=[dict(urn) for urn in urns.contents],
            urns=urns,
            prior=[str(p) for p in belief.prior],
            asked=asked,
        ),
    )


def actions(settings: MysterySettings) -> list[kit.Action]:
    back = say("Take back a draw")
    if settings.mystery:
        return [
            kit.Action("draw", say("Draw from the hidden urn"), taken=settings.taken + 1),
            kit.Action("back", back, taken=max(settings.taken - 1, 0)),
        ]
    draws = [
        kit.Action(f"draw {letter}", say("Draw {colour}", colour=colour), draws=settings.draws + letter)
        for letter, colour in settings.letters().items()
    ]
    return [*draws, kit.Action("back", back, draws=settings.draws.rstrip(GAPS)[:-1])]


def _tie(settings: MysterySettings) -> list[kit.Action]:
    """The prior at which the urn on the slider is level with the best of the others."""
    belief, urn = compute(settings.with_values(prior=Fraction(1, 2))), settings.chosen_urn()
    joint = dict(belief.table.joint)
    own = joint.pop(urn)
    rival = max(joint, key=joint.__getitem__)
    prior = Fraction(joint[rival] / (own + joint[rival]))
    if not 0 < prior < 1 or prior.denominator > 10_000:
        return []
    return [
        kit.Action(
            "tie",
            say("Move {urn}’s prior to tie with {rival}", urn=settings.called(urn), rival=settings.called(rival)),
            prior=prior,
        )
    ]


def prompts(settings: MysterySettings) -> list[kit.Action]:
    if settings.mystery:
        return [*_tie(settings), kit.Action("typed", say("Go back to the typed draws"), mystery=False)]
    drawn = drawn_from(settings.only(Drawing)).draws
    colour = drawn[-1] if drawn else settings.urns[0][0].strip()
    letter = next(letter for letter, name in settings.letters().items() if name == colour)
    labels = (
        say("Draw a first {colour}", colour=colour),
        say("Draw a second {colour}", colour=colour),
        say("Draw one more {colour}", colour=colour),
    )
    return [
        *_tie(settings),
        kit.Action("again", labels[min(drawn.count(colour), 2)], draws=settings.draws + letter),
        kit.Action("mystery", say("Find a hidden urn by drawing from it"), mystery=True),
    ]


def exercise(rng: np.random.RandomState) -> dict[str, Any]:
    size = int(rng.choice([4, 5, 6, 8, 10]))
    reds = rng.choice(np.arange(1, size), 3, replace=False)
    return {
        "urns": (("red", "black"), *((str(red), str(size - red)) for red in reds)),
        "priors": " ".join(map(str, rng.permutation([1, 1, 2] if rng.randint(2) else [1, 2, 3]))),
        "draws": str(rng.choice(["r", "b", "rr", "rb", "bb"])),
        "focus": str(rng.randint(1, 4)),
    }


VIEW = kit.View(
    say("Which urn did the ball come from?"),
    settings=MysterySettings,
    compute=compute,
    frame=frame,
    scene=scene,
    sketch=sketch,
    unfitted=unfitted,
    actions=actions,
    exercise=exercise,
    problem=say(
        "Someone picks one of these urns in secret, and shows you balls drawn from it. You know what each urn holds, "
        "so which one was it?"
    ),
    picture=say(
        "A row for each urn with its balls and bars for its prior, likelihood and posterior. Beside them are the "
        "draws, the posterior after each draw and the chance of each colour next."
    ),
    idea=say(
        "You cannot see which urn was picked, but some urns produce what you drew more readily than others. Multiply "
        "your belief in each urn by the chance that it gives these draws, then rescale so that the beliefs add up to "
        "1. That is all of Bayes’ rule."
    ),
    mistake=say(
        "Pouring all the balls together and counting. Two boxes with 3 of 5 and 2 of 5 white give 3/5 for the first "
        "after one white ball. With 20 of 50 in the second box it is still 3/5, while pooling says 3/23: the box is "
        "picked first, however many balls it holds."
    ),
    prompts=prompts,
)
LESSON = kit.Lesson(
    "urns",
    say("Urns"),
    VIEW,
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("Three urns, one red"): "",
        say("Two reds, without replacement"): "draws=rr&replace=0",
        say("Two boxes, one white"): "urns=white_red~3_2~2_3&draws=w&focus=1",
        say("Two boxes, the second ten times as full"): "urns=white_red~3_2~20_30&draws=w&focus=1",
        say("Cookie bowls"): "urns=vanilla_chocolate~30_10~20_20&draws=vvc&focus=1",
    },
)
