"""The question, table and working that both views share: which machine is the best?"""

from collections.abc import Sequence
from math import comb

from bayesviz import kit
from bayesviz.inference.conjugate import Coin
from bayesviz.kit import say
from bayesviz.lessons.bandits.beliefs import Beliefs, as_share

MAX_TERMS = 5  # of all the rivals together, for the integral to be written out


def scene_of(
    beliefs: Beliefs, tables: Sequence[kit.Table] = (), steps: Sequence[kit.Step] = (), script: str = ""
) -> kit.Scene:
    """A view may add tables and steps, and a `script` that works out the posteriors as `arms`."""
    asked, coins = beliefs.leaders[0], beliefs.coins
    name, mean, chance = beliefs.names[asked], coins[asked].mean, beliefs.best[asked]
    columns = [say("machine"), say("wins"), say("losses")]
    records = [(each, coin.heads, coin.tails) for each, coin in zip(beliefs.names, coins, strict=True)]
    rows = [
        (
            *record,
            say("Beta({a}, {b})", a=coin.a, b=coin.b),
            coin.mean,
            best if kit.is_short_fraction(best) else as_share(best),
        )
        for record, coin, best in zip(records, coins, beliefs.best, strict=True)
    ]
    posteriors = kit.Table(
        say("The machines"), [*columns, say("posterior"), say("its mean"), say("is the best")], rows, beliefs.leaders
    )
    arms = script or f"arms = {[(int(coin.a), int(coin.b)) for coin in coins]}  # 1 + wins, 1 + losses"
    return kit.Scene(
        setup=say("Each machine wins with a fixed, hidden chance. The prior on each chance is flat, Beta(1, 1)."),
        answer=kit.Probability(
            say("What is the probability that {name} is the best machine?", name=name),
            chance,
            [
                kit.Slip("mean", say("That is its chance of winning the next round, not of being the best."), mean),
                kit.Slip(
                    "share",
                    say("That compares only the means. How wide the posteriors are matters too."),
                    mean / sum(coin.mean for coin in coins),
                ),
            ],
            written="" if chance < 1 - 1e-9 else as_share(chance),
            hint=say(
                "Each posterior is Beta(1 + wins, 1 + losses). Multiply this machine’s density at p by the probability "
                "that every other chance is below p, and integrate from 0 to 1."
            ),
        ),
        tables=[posteriors, *tables],
        working=[*_working(beliefs), *steps],
        script=f"{arms}\nbest = bv.chance_best(arms)\nprint(best)\nanswer = best[{asked}]",
        given=[kit.Table(say("The records"), columns, records)],
    )


def _working(beliefs: Beliefs) -> list[kit.Step]:
    asked = beliefs.leaders[0]
    coin, rivals = beliefs.coins[asked], beliefs.coins[:asked] + beliefs.coins[asked + 1 :]
    name, chance = beliefs.names[asked], beliefs.best[asked]
    if coin.a + coin.b <= 30 and sum(rival.b for rival in rivals) <= MAX_TERMS and kit.is_short_fraction(chance):
        integrand = r" \cdot ".join([_density(coin), *map(_below, rivals)])
    else:
        integrand = rf"f_{asked + 1}(p) \prod_{{j \ne {asked + 1}}} F_j(p)"
    result = (
        f"= {kit.latex(chance)}" if kit.is_short_fraction(chance) else rf"\approx {kit.latex(round(float(chance), 4))}"
    )
    return [
        kit.Step(
            say("Add a machine’s wins and losses to the flat prior. For {name}, the posterior is this.", name=name),
            say(
                r"\text{{Beta}}(1 + {wins}, 1 + {losses}) = \text{{Beta}}({a}, {b})",
                wins=coin.heads,
                losses=coin.tails,
                a=coin.a,
                b=coin.b,
            ),
        ),
        kit.Step(
            say(
                "{name} is the best if its chance is some p, and every other chance is below p. So multiply its "
                "density f by the probability F that each other one is below p, and add up over all p.",
                name=name,
            ),
            rf"\int_0^1 {integrand} \, \mathrm{{d}} p {result}",
        ),
        kit.Step(
            say(
                "Thompson sampling never works out this integral. It draws one value from each posterior and plays the "
                "highest, so it picks each machine with just this probability."
            )
        ),
    ]


def _density(coin: Coin) -> str:
    a, b = int(coin.a), int(coin.b)
    return _term(a * comb(a + b - 1, a), a - 1, b - 1)


def _below(coin: Coin) -> str:
    """Beta(a, b) is below p as often as a + b − 1 tosses at p give at least a heads."""
    a, n = int(coin.a), int(coin.a + coin.b) - 1
    terms = [_term(comb(n, k), k, n - k) for k in range(a, n + 1)]
    return terms[0] if len(terms) == 1 else rf"\left[ {' + '.join(terms)} \right]"


def _term(factor: int, wins: int, losses: int) -> str:
    powers = [base if n == 1 else f"{base}^{{{n}}}" for base, n in (("p", wins), ("(1 - p)", losses)) if n]
    return " ".join(powers if factor == 1 and powers else [str(factor), *powers])
