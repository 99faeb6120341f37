"""The tab in which three strategies play the slot machines: Thompson sampling, greedy and ε-greedy.

A machine's record is its wins and losses from before the first round. A run is one simulated game.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.inference.conjugate import Coin
from bayesviz.kit import plural, say
from bayesviz.lessons.bandits.machines_panel import hidden_rate_marks, machines_panel, next_play_marks
from bayesviz.lessons.bandits.posteriors import Posteriors
from bayesviz.lessons.bandits.settings import MAX_ROUNDS, STRATEGIES, WatchSettings, draw_practice_settings
from bayesviz.lessons.bandits.simulation import (
    N_RUNS,
    Simulations,
    play_counts_panel,
    regret_panel,
    regret_table,
    simulate_all,
)
from bayesviz.lessons.bandits.solution import best_machine_solution
from bayesviz.topics.density_curves import DRAWN_MASS


@dataclass(frozen=True)
class WatchResult:
    settings: WatchSettings
    posteriors: Posteriors  # from the first run of the chosen strategy


def _simulations(settings: WatchSettings) -> Simulations:
    return simulate_all(settings, settings.win_rates(), settings.seed)


def compute(settings: WatchSettings) -> WatchResult:
    played, won = np.empty(0, int), np.empty(0, bool)
    if settings.rounds:  # Practice problems have no rounds, so they skip the simulation.
        runs = _simulations(settings)[settings.strategy].runs
        # The arrays are indexed by [round, run].
        played, won = runs.played[: settings.rounds, 0], runs.won[: settings.rounds, 0]
    return WatchResult(settings, Posteriors.after_rounds(settings, played, won))


def _max_rate_shown(settings: WatchSettings) -> float:
    """Return where the axis of win rates ends. It ends below 1 if the records already show that wins are rare."""
    upper_ends = (Coin(*record).interval(DRAWN_MASS)[1] for record in settings.records())
    needed = max(1.2 * float(max(settings.win_rates())), *upper_ends)
    return next((end for end in (0.01, 0.02, 0.05, 0.1, 0.2, 0.5) if needed <= end), 1)


def _describe_next_play(strategy: str, name: str, scores: kit.Array) -> str:
    if strategy == "thompson":
        return say("Thompson sampling plays its highest draw next: {name}.", name=name)
    if strategy == "greedy" and np.sum(scores == scores.max()) > 1:
        return say("The highest means are equal, so greedy picks one at random: {name}.", name=name)
    if strategy == "greedy":
        return say("Greedy plays its highest mean next: {name}.", name=name)
    return say("ε-greedy plays {name} next.", name=name)


def frame(result: WatchResult) -> kit.Frame:
    settings, posteriors = result.settings, result.posteriors
    simulations = _simulations(settings)
    rounds, runs = settings.rounds, simulations[settings.strategy].runs
    next_machine = int(runs.played[rounds, 0])
    scores = runs.scores[rounds]  # what the strategy ranks the machines by: posterior draws or means
    overlay = hidden_rate_marks(posteriors.names, settings.win_rates(), settings.machines, range(len(scores)))
    overlay += next_play_marks(scores, next_machine, say("draw") if settings.strategy == "thompson" else say("mean"))
    panels = [  # Each box is (left, top, right, bottom), as shares of the figure.
        machines_panel(posteriors, overlay, box=(0, 0, 0.58, 1), max_rate=_max_rate_shown(settings)),
        play_counts_panel(simulations, posteriors.short_names, rounds, box=(0.6, 0, 1, 0.36)),
        regret_panel(simulations, rounds, MAX_ROUNDS, box=(0.6, 0.39, 1, 1)),
    ]
    note = say(
        "Mean regret, in wins lost: Thompson {thompson}, greedy {greedy}, ε-greedy {epsilon}. In {stuck} of "
        "{runs} runs, greedy has mostly played a worse machine.",
        **{strategy: kit.decimal(float(simulations[strategy].mean_regret[rounds])) for strategy in STRATEGIES},
        stuck=simulations["greedy"].runs.count_stuck_runs(rounds),
        runs=N_RUNS,
    )
    next_play = _describe_next_play(settings.strategy, posteriors.names[next_machine], scores)
    return kit.Frame(kit.sentences(posteriors.describe_leaders(), next_play), panels, note)


def solution(result: WatchResult) -> kit.Scene:
    settings = result.settings
    if not settings.rounds:
        return best_machine_solution(result.posteriors)
    simulations = _simulations(settings)
    epsilon = simulations[settings.strategy].epsilon
    script = kit.code(
        """
        chances, records = {win_rates}, {records}
        runs = bv.play_bandit(chances, {s.rounds}, epsilon={epsilon!r}, records=records, runs={runs}, seed={s.seed})
        print('mean regret', runs.regret().mean())
        arms = [[1 + wins, 1 + losses] for wins, losses in records]
        for machine, won in zip(runs.played[:, 0], runs.won[:, 0]):
            arms[machine][0 if won else 1] += 1
        """,
        win_rates=[float(rate) for rate in settings.win_rates()],
        records=list(settings.records()),
        epsilon=None if epsilon is None else float(epsilon),
        runs=N_RUNS,
        s=settings,
    )
    progress = plural(
        "{strategy} has played {n:,} round.",
        "{strategy} has played {n:,} rounds.",
        settings.rounds,
        strategy=STRATEGIES[settings.strategy],
    )
    return best_machine_solution(result.posteriors, regret_table(simulations, settings.rounds), script, progress)


VIEW = kit.View(
    say("Which machine should you play next?"),
    WatchSettings,
    compute,
    frame,
    solution,
    slug="watch",
    name=say("Watch"),
    problem=say(
        "Each machine wins with a hidden chance, and you learn about it only by playing it. Do you stay with the best "
        "so far, or try another?"
    ),
    picture=say(
        "For each machine, the posterior over its chance of a win and its probability of being the best. Beside them, "
        "how often three strategies have played each machine, and their regret over the rounds."
    ),
    idea=say(
        "Keep a posterior for each machine. Draw one value from each, and play the machine with the highest draw. This "
        "is Thompson sampling. It plays each machine with the probability that it is the best, so it explores while it "
        "is in doubt and stops as the doubt goes."
    ),
    mistake=say(
        "Always playing the machine with the highest posterior mean, which is called greedy. A good machine that "
        "starts with bad luck may never be played again, so the mistake is never found. ε-greedy finds it by playing "
        "at random with chance ε, but goes on paying for that after it knows."
    ),
    prompts=[
        kit.Action("long", say("Play 1,000 rounds"), rounds=MAX_ROUNDS),
        kit.Action("greedy", say("See what greedy has learnt"), strategy="greedy"),
        kit.Action("explore", say("Let ε-greedy explore half the time"), epsilon=Fraction(1, 2)),
    ],
    exercise=lambda rng: draw_practice_settings(rng) | {"rounds": 0},
)
