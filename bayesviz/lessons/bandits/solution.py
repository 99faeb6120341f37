"""The worked solution that both bandit tabs share. It finds the probability that the leading machine is the best.

A machine's Beta posterior is held as a `Coin`, whose heads are wins and whose tails are losses.
"""

from math import comb

from bayesviz import kit
from bayesviz.inference.conjugate import Coin
from bayesviz.kit import say
from bayesviz.lessons.bandits.posteriors import Posteriors, format_percent

# The integrand is written out as a polynomial only if it is short.
MAX_LEADER_A_PLUS_B = 30  # the sum of the leader's Beta parameters
MAX_RIVAL_TERMS = 5  # the terms in the other machines' CDFs, where that of Beta(a, b) has b terms
REGRET_STEP = kit.Step(
    say(
        "Regret is the number of wins that you can expect to have lost by not always playing the best machine. Each "
        "round t adds the highest hidden chance, p*, less the hidden chance of the machine that was played."
    ),
    r"R_n = \sum_{t=1}^{n} \left( p^{*} - p_t \right)",
)


def best_machine_solution(
    posteriors: Posteriors, regret_table: kit.Table | None = None, script: str = "", progress: str = ""
) -> kit.Scene:
    """`progress` is a sentence on the play so far, and `script` is Python code that sets `arms`."""
    leader, coins = posteriors.leaders[0], posteriors.coins
    name, mean, probability = posteriors.names[leader], coins[leader].mean, posteriors.probability_best[leader]
    rows = []
    for machine, coin, best in zip(posteriors.names, coins, posteriors.probability_best, strict=True):
        best_cell = best if kit.is_short_fraction(best) else format_percent(best)
        rows.append((machine, coin.heads, coin.tails, say("Beta({a}, {b})", a=coin.a, b=coin.b), coin.mean, best_cell))
    columns = [say("machine"), say("wins"), say("losses"), say("posterior"), say("its mean"), say("is the best")]
    tables = [kit.Table(say("The machines"), columns, rows, marked=posteriors.leaders)]
    steps = _steps(posteriors)
    if regret_table:
        tables.append(regret_table)
        steps.append(REGRET_STEP)
    share = mean / sum(coin.mean for coin in coins)
    typical_mistakes = [
        kit.Slip("mean", say("That is its chance of winning the next round, not of being the best."), mean),
        kit.Slip("share", say("That compares only the means. How wide the posteriors are matters too."), share),
    ]
    script = script or f"arms = {[(int(coin.a), int(coin.b)) for coin in coins]}  # 1 + wins, 1 + losses"
    model = say("Each machine wins with a fixed, hidden chance. The prior on each chance is flat, Beta(1, 1).")
    return kit.Scene(
        setup=kit.sentences(model, progress),
        answer=kit.Probability(
            say("What is the probability that {name} is the best machine?", name=name),
            probability,
            typical_mistakes,
            written="" if probability < 1 - 1e-9 else format_percent(probability),  # It is never shown as certain.
            hint=say(
                "Each posterior is Beta(1 + wins, 1 + losses). Multiply this machine’s density at p by the probability "
                "that every other chance is below p, and integrate from 0 to 1."
            ),
        ),
        tables=tables,
        working=steps,
        script=f"{script}\nbest = bv.chance_best(arms)\nprint(best)\nanswer = best[{leader}]",
        given=[kit.Table(say("The records"), columns[:3], [row[:3] for row in rows])],
    )


def _steps(posteriors: Posteriors) -> list[kit.Step]:
    leader = posteriors.leaders[0]
    coin = posteriors.coins[leader]
    rivals = posteriors.coins[:leader] + posteriors.coins[leader + 1 :]
    name, probability = posteriors.names[leader], posteriors.probability_best[leader]
    is_exact = kit.is_short_fraction(probability)
    if coin.a + coin.b <= MAX_LEADER_A_PLUS_B and sum(rival.b for rival in rivals) <= MAX_RIVAL_TERMS and is_exact:
        integrand = r" \cdot ".join([_density_formula(coin), *map(_cdf_formula, rivals)])
    else:
        integrand = rf"f_{leader + 1}(p) \prod_{{j \ne {leader + 1}}} F_j(p)"
    result = f"= {kit.latex(probability)}" if is_exact else rf"\approx {kit.latex(round(float(probability), 4))}"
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


def _density_formula(coin: Coin) -> str:
    a, b = int(coin.a), int(coin.b)
    return _term(a * comb(a + b - 1, a), a - 1, b - 1)


def _cdf_formula(coin: Coin) -> str:
    """Write the CDF of Beta(a, b) at p, which equals P(X ≥ a) for X ~ Binomial(a + b − 1, p)."""
    a, n = int(coin.a), int(coin.a + coin.b) - 1
    terms = [_term(comb(n, k), k, n - k) for k in range(a, n + 1)]
    return terms[0] if len(terms) == 1 else rf"\left[ {' + '.join(terms)} \right]"


def _term(factor: int, wins: int, losses: int) -> str:
    """Write factor · p^wins · (1 − p)^losses, leaving out any part that equals 1."""
    powers = [base if n == 1 else f"{base}^{{{n}}}" for base, n in (("p", wins), ("(1 - p)", losses)) if n]
    return " ".join(powers if factor == 1 and powers else [str(factor), *powers])
