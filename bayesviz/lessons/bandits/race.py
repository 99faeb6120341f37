"""The three strategies on the same machines, and the regret of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.inference.bandits import Runs, play_bandit
from bayesviz.kit import plural, say
from bayesviz.lessons.bandits.luck import MAX_ROUNDS
from bayesviz.lessons.bandits.settings import STRATEGIES

RUNS = 200
SHORT_NAMES = STRATEGIES | {"thompson": say("Thompson")}
TONES = {"thompson": "posterior", "greedy": "test", "epsilon": "linear"}
REGRET = kit.Step(
    say(
        "Regret is the number of wins that you can expect to have lost by not always playing the best machine. Each "
        "round t adds the highest hidden chance, p*, less the hidden chance of the machine that was played."
    ),
    r"R_n = \sum_{t=1}^{n} \left( p^{*} - p_t \right)",
)


@dataclass(frozen=True)
class Entrant:
    epsilon: Fraction | None  # None for Thompson sampling
    runs: Runs
    regret: kit.Array  # the mean over the runs, after each number of rounds


Race = dict[str, Entrant]  # by strategy
Records = tuple[tuple[int, int], ...]


@kit.remember
def _entrant(chances: tuple[Fraction, ...], records: Records, epsilon: Fraction | None, seed: int) -> Entrant:
    """With one round to spare, since the picture shows the next play."""
    runs = play_bandit(chances, MAX_ROUNDS + 1, epsilon, records=records, runs=RUNS, seed=seed)
    return Entrant(epsilon, runs, runs.mean_regret())


def race_on(chances: tuple[Fraction, ...], records: Records, epsilon: Fraction, seed: int) -> Race:
    epsilons = {"thompson": None, "greedy": Fraction(0), "epsilon": epsilon}
    return {strategy: _entrant(chances, records, each, seed) for strategy, each in epsilons.items()}


def regret_panel(
    race: Race, rounds: int, horizon: int, box: kit.Box, own: Sequence[float] | kit.Array = ()
) -> kit.Panel:
    """The curves up to the `horizon`, so that the axes stay still. `own` is the visitor's regret after each round."""
    top = max(1, *own, *(entrant.regret[horizon] for entrant in race.values()))
    x = kit.Axis(0, 1.03 * horizon, say("rounds"), ticks={n: kit.thousands(n) for n in (0, horizon // 2, horizon)})
    y = kit.Axis(0, 1.06 * top, say("wins lost"), grid=True)
    n = np.unique(np.linspace(0, horizon, 101).round().astype(int))
    marks: list[kit.Mark] = [
        kit.Line(n, entrant.regret[n], tone=TONES[strategy], name=SHORT_NAMES[strategy], dashed=strategy == "epsilon")
        for strategy, entrant in race.items()
    ]
    readings = {TONES[strategy]: float(entrant.regret[rounds]) for strategy, entrant in race.items()}
    if len(own):
        marks.append(kit.Line(np.arange(len(own)), own, name=say("You"), width=0.25))
        readings["ink"] = float(own[rounds])
    title = say("Regret, mean of {runs} runs", runs=RUNS)
    return kit.Panel(title, x, y, [*marks, *kit.cursor(rounds, y, readings)], box=box)


def regret_table(race: Race, rounds: int) -> kit.Table:
    return kit.Table(
        plural("{runs} runs of {n:,} round", "{runs} runs of {n:,} rounds", rounds, runs=RUNS),
        [say("strategy"), say("mean regret"), say("its standard error"), say("runs mostly on a worse machine")],
        [
            [
                STRATEGIES[strategy],
                float(entrant.regret[rounds]),
                round(float(entrant.runs.regret(rounds).std(ddof=1)) / RUNS**0.5, 9),  # equal runs give 0, not 1e-16
                entrant.runs.astray(rounds),
            ]
            for strategy, entrant in race.items()
        ],
    )
