"""Playing the machines by hand."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say, say_as
from bayesviz.lessons.bandits.beliefs import Beliefs
from bayesviz.lessons.bandits.figures import hidden_chances, machines_panel
from bayesviz.lessons.bandits.luck import MAX_ROUNDS
from bayesviz.lessons.bandits.race import REGRET, Race, race_on, regret_panel, regret_table
from bayesviz.lessons.bandits.scene import scene_of
from bayesviz.lessons.bandits.settings import PlaySettings, exercise

HORIZONS = 20, 50, 100, 200, 500, MAX_ROUNDS  # the axis of rounds grows in these jumps


@dataclass(frozen=True)
class Game:
    settings: PlaySettings
    chances: tuple[Fraction, ...]
    played: kit.Array  # in all rounds, also those not yet seen
    won: kit.Array
    beliefs: Beliefs

    @property
    def horizon(self) -> int:
        return next(rounds for rounds in HORIZONS if rounds >= len(self.played))

    def regret(self) -> kit.Array:
        chances = np.array(self.chances, float)
        return np.r_[0, (chances.max() - chances[self.played]).cumsum()]

    def race(self) -> Race:
        return race_on(self.chances, self.settings.records(), self.settings.epsilon, self.settings.game)


def compute(settings: PlaySettings) -> Game:
    chances, played, seen = settings.hidden_chances(), np.array(settings.played(), int), settings.seen
    if seen > len(played):
        raise kit.InputError(
            plural(
                "You have played {n:,} round, so {seen:,} cannot have been seen.",
                "You have played {n:,} rounds, so {seen:,} cannot have been seen.",
                len(played),
                seen=seen,
            )
        )
    won = settings.outcomes()
    return Game(settings, chances, played, won, Beliefs.after(settings, played[:seen], won[:seen]))


def _levers(game: Game) -> list[kit.Mark]:
    """A play goes after the last round, also while the slider looks back."""
    levers: list[kit.Mark] = []
    for row, name in enumerate(game.beliefs.names if len(game.played) < MAX_ROUNDS else []):
        says, sets = say("Play {name}", name=name), {"plays": f"{game.settings.plays}{row + 1}"}
        levers += [
            kit.Handle([0, 1], [row - 0.45, row + 0.45], f"machine {row}", says, sets, tab=False),
            kit.Handle(
                [-0.17], [row], f"lever {row}", says, sets, sign=say_as("a slot machine", "Play"), tone="orange"
            ),
        ]
    return levers


def _history(game: Game, box: kit.Box) -> kit.Panel:
    seen, names = game.settings.seen, game.beliefs.short_names
    rounds, played, won = np.arange(1, seen + 1), game.played[:seen], game.won[:seen]
    size = max(0.3, min(0.9, 25 / game.horizon))
    marks = [
        kit.Dots(rounds[won], played[won] - 0.12, size=size, shape="triangle", tone="green", name=say("win")),
        kit.Dots(rounds[~won], played[~won] + 0.12, size=size, shape="cross", tone="red", name=say("loss")),
    ]
    x = kit.count_axis(1, game.horizon, say("rounds"))
    return kit.Panel(say("Round by round"), x, kit.name_axis(names), marks, box=box, aspect=0.35 + 0.06 * len(names))


def _last_round(game: Game) -> str:
    if not (seen := game.settings.seen):
        return say("Tap a machine to play it.")
    name = game.beliefs.names[game.played[seen - 1]]
    if game.won[seen - 1]:
        return say("Round {round:,}: a win on {name}.", round=seen, name=name)
    return say("Round {round:,}: a loss on {name}.", round=seen, name=name)


def _shuffle_note(game: Game) -> str:
    names, unshuffled = game.beliefs.short_names, game.settings.unshuffled()
    shuffled = [name for machine, name in enumerate(names) if machine not in unshuffled]
    if len(shuffled) < 2:
        return ""
    if len(shuffled) < len(names):
        return say("Only the chances of {names} are shuffled.", names=kit.listed(shuffled))
    return say("The table’s chances are shuffled.")


def _late_best_note(game: Game) -> str:
    best = game.chances.index(max(game.chances))
    if best < len(game.chances) - game.settings.added:
        return ""
    return say("Both are measured against {name}, as if it had been there from round 1.", name=game.beliefs.names[best])


def _note(game: Game) -> str:
    settings, seen = game.settings, game.settings.seen
    won = int(game.won[:seen].sum())
    wins = plural("You have won {wins:,} of {n:,} round.", "You have won {wins:,} of {n:,} rounds.", seen, wins=won)
    full = say("A game ends after {most:,} rounds.", most=MAX_ROUNDS) if len(game.played) == MAX_ROUNDS else ""
    regret = ""
    if settings.revealed and seen:
        regret = say(
            "Your regret, in wins lost, is {own}. Thompson sampling averages {thompson}.",
            own=kit.decimal(float(game.regret()[seen])),
            thompson=kit.decimal(float(game.race()["thompson"].regret[seen])),
        )
        regret = kit.sentences(regret, _late_best_note(game))
    return kit.sentences(full, wins if seen else "", regret, _shuffle_note(game))


def frame(game: Game) -> kit.Frame:
    settings, beliefs, over = game.settings, game.beliefs, _levers(game)
    beside = [_history(game, (0.62, 0, 1, 0.46 if settings.revealed else 1))]
    if settings.revealed:
        over += hidden_chances(beliefs.names, game.chances, settings.machines, settings.dealt())
        beside.append(regret_panel(game.race(), settings.seen, game.horizon, (0.62, 0.48, 1, 1), game.regret()))
    machines = machines_panel(beliefs, over, (0, 0, 0.6, 1), left=-0.33)
    return kit.Frame(kit.sentences(_last_round(game), beliefs.verdict()), [machines, *beside], _note(game))


def scene(game: Game) -> kit.Scene:
    if game.settings.revealed and game.settings.seen:
        return scene_of(game.beliefs, [regret_table(game.race(), game.settings.seen)], [REGRET])
    return scene_of(game.beliefs)


def actions(settings: PlaySettings) -> list[kit.Action]:
    return [
        kit.Action("back", say("Take back a round"), plays=settings.plays[:-1]),
        kit.Action("again", say("Start again"), plays=""),
    ]


def prompts(settings: PlaySettings) -> list[kit.Action]:
    everyone = "".join(str(number) for number in range(1, len(settings.machines)))
    return [
        kit.Action("each", say("Play each machine five times"), plays=settings.plays + 5 * everyone),
        kit.Action("reveal", say("Compare yourself with the strategies"), revealed=True),
    ]


VIEW = kit.View(
    say("Can you find the best machine?"),
    PlaySettings,
    compute,
    frame,
    scene,
    slug="play",
    name=say_as("a slot machine", "Play"),
    problem=say(
        "Each machine wins with a hidden chance, and you learn about it only by playing it. Win as often as you can."
    ),
    picture=say(
        "For each machine, a button to play it, the posterior over its chance of a win and its probability of being "
        "the best. Beside them, the win or loss of each round."
    ),
    idea=say(
        "Each play has two uses: it may win, and it teaches you about that machine. Playing the best so far is called "
        "exploiting, and trying another is called exploring. A wide posterior shows where there is still something to "
        "learn."
    ),
    mistake=say(
        "Giving up on a machine after a loss or two. A machine that wins 70% of the time loses its first two rounds "
        "with chance 9%, and only more plays can show how good it is."
    ),
    prompts=prompts,
    actions=actions,
    exercise=exercise,
)
