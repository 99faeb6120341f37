"""Thompson sampling beside greedy and ε-greedy."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.bandits.beliefs import Beliefs
from bayesviz.lessons.bandits.figures import hidden_chances, highest_chance, machines_panel, next_play
from bayesviz.lessons.bandits.luck import MAX_ROUNDS
from bayesviz.lessons.bandits.race import REGRET, RUNS, SHORT_NAMES, Race, race_on, regret_panel, regret_table
from bayesviz.lessons.bandits.scene import scene_of
from bayesviz.lessons.bandits.settings import STRATEGIES, WatchSettings, exercise


@dataclass(frozen=True)
class Watching:
    settings: WatchSettings
    beliefs: Beliefs  # of the chosen strategy, in its first run

    @property
    def race(self) -> Race:
        return _race(self.settings)


def _race(settings: WatchSettings) -> Race:
    return race_on(settings.chances(), settings.records(), settings.epsilon, settings.seed)


def compute(settings: WatchSettings) -> Watching:
    """Before the first round, as in every practice problem, the answer needs no simulation."""
    played, won = np.empty(0, int), np.empty(0, bool)
    if settings.rounds:
        runs = _race(settings)[settings.strategy].runs
        played, won = runs.played[: settings.rounds, 0], runs.won[: settings.rounds, 0]
    return Watching(settings, Beliefs.after(settings, played, won))


def _plays_panel(watching: Watching) -> kit.Panel:
    """A bar for each strategy, split among the machines."""
    names, rounds, rows = watching.beliefs.short_names, watching.settings.rounds, np.arange(len(STRATEGIES))
    played = (entrant.runs.played[:rounds, 0] for entrant in watching.race.values())
    counts = np.array([np.bincount(each, minlength=len(names)) for each in played])
    shares = counts / max(rounds, 1)
    starts, wide = shares.cumsum(axis=1) - shares, shares >= 0.1
    marks: list[kit.Mark] = [
        kit.Boxes(start, start + share, rows - 0.4, rows + 0.4, tone=kit.class_tone(machine), opacity=0.7, name=name)
        for machine, (name, start, share) in enumerate(zip(names, starts.T, shares.T, strict=True))
    ]
    marks.append(
        kit.Labels((starts + shares / 2)[wide], wide.nonzero()[0], [kit.thousands(n) for n in counts[wide]], bold=True)
    )
    y = kit.name_axis(list(SHORT_NAMES.values()))
    return kit.Panel(say("Plays in this run"), kit.Axis(0, 1, ticks={}), y, marks, box=(0.6, 0, 1, 0.36), aspect=0.45)


def _choice(strategy: str, name: str, scores: kit.Array) -> str:
    if strategy == "thompson":
        return say("Thompson sampling plays its highest draw next: {name}.", name=name)
    if strategy == "greedy" and np.sum(scores == scores.max()) > 1:
        return say("The highest means are equal, so greedy picks one at random: {name}.", name=name)
    if strategy == "greedy":
        return say("Greedy plays its highest mean next: {name}.", name=name)
    return say("ε-greedy plays {name} next.", name=name)


def frame(watching: Watching) -> kit.Frame:
    settings, race, beliefs = watching.settings, watching.race, watching.beliefs
    rounds, runs = settings.rounds, race[settings.strategy].runs
    machine, scores = int(runs.played[rounds, 0]), runs.scores[rounds]
    over = [
        *hidden_chances(beliefs.names, settings.chances(), settings.machines, range(len(beliefs.names))),
        *next_play(scores, machine, say("draw") if settings.strategy == "thompson" else say("mean")),
    ]
    return kit.Frame(
        kit.sentences(beliefs.verdict(), _choice(settings.strategy, beliefs.names[machine], scores)),
        [
            machines_panel(beliefs, over, (0, 0, 0.58, 1), end=highest_chance(settings.records(), settings.chances())),
            _plays_panel(watching),
            regret_panel(race, rounds, MAX_ROUNDS, (0.6, 0.39, 1, 1)),
        ],
        say(
            "Mean regret, in wins lost: Thompson {thompson}, greedy {greedy}, ε-greedy {epsilon}. In {astray} of "
            "{runs} runs, greedy has mostly played a worse machine.",
            **{strategy: kit.decimal(float(entrant.regret[rounds])) for strategy, entrant in race.items()},
            astray=race["greedy"].runs.astray(rounds),
            runs=RUNS,
        ),
    )


def scene(watching: Watching) -> kit.Scene:
    settings = watching.settings
    if not settings.rounds:
        return scene_of(watching.beliefs)
    epsilon = watching.race[settings.strategy].epsilon
    script = kit.code(
        """
        chances, records = {chances}, {records}
        runs = bv.play_bandit(chances, {s.rounds}, epsilon={epsilon!r}, records=records, runs={runs}, seed={s.seed})
        print('mean regret', runs.regret().mean())
        arms = [[1 + wins, 1 + losses] for wins, losses in records]
        for machine, won in zip(runs.played[:, 0], runs.won[:, 0]):
            arms[machine][0 if won else 1] += 1
        """,
        chances=[float(chance) for chance in settings.chances()],
        records=list(settings.records()),
        epsilon=None if epsilon is None else float(epsilon),
        runs=RUNS,
        s=settings,
    )
    shared = scene_of(watching.beliefs, [regret_table(watching.race, settings.rounds)], [REGRET], script)
    player = plural(
        "{strategy} has played {n:,} round.",
        "{strategy} has played {n:,} rounds.",
        settings.rounds,
        strategy=STRATEGIES[settings.strategy],
    )
    return replace(shared, setup=kit.sentences(shared.setup, player))


VIEW = kit.View(
    say("Which machine should you play next?"),
    WatchSettings,
    compute,
    frame,
    scene,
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
    exercise=lambda rng: exercise(rng) | {"rounds": 0},
)
