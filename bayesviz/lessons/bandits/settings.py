"""The machines, which both views share, and what each view adds."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import plural, say, vocabulary
from bayesviz.lessons.bandits.luck import MAX_MACHINES, MAX_ROUNDS, draw_luck, with_fixed_points

MAX_EARLIER = 5_000_000
ROUNDS = [*range(30), *range(30, 100, 5), *range(100, MAX_ROUNDS + 1, 20)]
MACHINES = kit.Lines(
    2,
    MAX_MACHINES,
    lambda number: say("machine {number}", number=number),
    say("Add machine"),
    say("The number of machines"),
)
STRATEGIES = {"thompson": say("Thompson sampling"), "greedy": say("Greedy"), "epsilon": say("ε-greedy")}
HEADER = "name_chance_wins_losses"
WORDS = vocabulary(
    "in an example’s table of slot machines",
    "name, chance, wins, losses, Bell, Cherry, Lemon, Old drug, New drug, Cat, Dog, Beach, Sale, Logo, Smile",
)


def _numbered(number: int | str) -> str:
    return say("Machine {number}", number=number)


def _with_new_machines(table: kit.Cells, before: kit.Cells) -> kit.Cells:
    """The editor adds a row as a copy of the last. A new machine has its own name, and nobody has played it."""
    table = kit.name_new_rows(table, before, _numbered)
    added = ((*row[:2], "0", "0") if row[2:] == before[-1][2:] else row for row in table[len(before) :])
    return *table[: len(before)], *added


class Machines(kit.Settings):
    machines = kit.Grid(
        say("Machines"),
        kit.read_cells(f"{HEADER}~Bell_0.5_0_0~Cherry_0.7_0_0~Lemon_0.3_0_0"),
        rows=MACHINES,
        columns=replace(kit.COLUMNS, least=4, most=4),
        kept=4,
        copies_rows=True,
        row_name=_numbered("{number}"),
        as_typed=[0, 2, 3],
        words=WORDS | {name: name for name in map(_numbered, range(1, 2 * MACHINES.most))},
        longest=24,
        check=lambda s: s.plays and s.chances(),  # a typo must not cost the game
        help=say(
            "A name, the hidden chance of a win, and any wins and losses from before the first round, up to {most:,}. "
            "For a blank chance, simulated rounds use the posterior mean.",
            most=MAX_EARLIER,
        ),
    )
    epsilon = kit.Slider(
        say("ε, for ε-greedy"),
        Fraction(1, 10),
        kit.steps(0, "0.2", "0.02", "0.01", "0.25", "0.3", "0.4", "0.5", "0.75", 1),
        help=say("The chance that it plays a machine at random. Otherwise it is greedy."),
    )
    plays = kit.Text(say("Machines that you played"), "", longest=MAX_ROUNDS, when=False, resets=("seen",))
    added = kit.Count(say("Machines added during the game"), 0, range(MAX_MACHINES), when=False)

    def after_change(self, earlier: Self) -> Self:
        """A new play comes into view. A change that would alter the rounds already played starts a new game."""
        settings = self.with_values(machines=_with_new_machines(self.machines, earlier.machines))
        if self.plays != earlier.plays:
            settings = settings.without("seen")
        if not self.plays:
            return settings.without("added")
        settings = settings.with_values(added=max(0, self.added + len(self.machines) - len(earlier.machines)))
        origins = kit.trace_edit("machines", earlier, self).rows
        # The table can be edited in either view, so the game is read from the link and not from this view.
        if PlaySettings(settings.chosen).continues(PlaySettings(earlier.chosen), origins):
            return settings
        return settings.without("plays", "seen", "added")

    def change_notice(self, requested: Self) -> str:
        if self.plays == requested.plays:
            return ""
        return plural(
            "The machines have changed, so a new game has started. For your game of {n:,} round, press Undo until it "
            "is back.",
            "The machines have changed, so a new game has started. For your game of {n:,} rounds, press Undo until it "
            "is back.",
            len(requested.plays),
        )

    def names(self) -> list[str]:
        return kit.distinct_names([row[0] for row in self.machines[1:]], MACHINES)

    def chances(self) -> tuple[Fraction, ...]:
        """In a real test nobody knows them. Then the simulation takes the posterior mean."""
        return tuple(
            kit.probability(
                chance.strip() or Fraction(wins + 1, wins + losses + 2),
                say("The chance of {name}", name=kit.quoted(name)),
            )
            for (name, chance, _, _), (wins, losses) in zip(self.machines[1:], self.records(), strict=True)
        )

    def has_records(self) -> bool:
        return any(cell.strip() not in ("", "0") for row in self.machines[1:] for cell in row[2:])

    def records(self) -> tuple[tuple[int, int], ...]:
        """The wins and losses from before the first round."""
        return tuple(
            (
                _earlier(wins, say("The number of wins of {name}", name=kit.quoted(name))),
                _earlier(losses, say("The number of losses of {name}", name=kit.quoted(name))),
            )
            for name, _, wins, losses in self.machines[1:]
        )

    def played(self) -> list[int]:
        """The machines' numbers, from 0."""
        numbers = [str(number) for number in range(1, len(self.machines))]
        if unknown := [play for play in self.plays if play not in numbers]:
            raise kit.InputError(
                say(
                    "The link plays machine {number}, which the table lacks. Start again.",
                    number=kit.quoted(unknown[0]),
                )
            )
        return [numbers.index(play) for play in self.plays]


def _earlier(cell: str, what: str) -> int:
    return kit.whole_number(cell.strip() or "0", what, 0, MAX_EARLIER)


class WatchSettings(Machines):
    # Real results are not to be mixed with simulated ones unasked.
    rounds = kit.Count(
        say("Simulated rounds"),
        lambda s: 0 if s.has_records() else 100,
        ROUNDS,
        lead=True,
        play=True,
        help=say("When you change the machines or ε, the simulation runs again from its first round."),
    )
    strategy = kit.Choice(say("Whose posteriors to show"), "thompson", STRATEGIES)
    seed = kit.Seed(say("Run"), 10, say("New run"))


class PlaySettings(Machines):
    epsilon = Machines.epsilon.changed(rare=True)
    seen = kit.Count(
        say("Rounds seen"),
        lambda s: len(s.plays),
        lambda s: np.unique(np.linspace(0, len(s.plays), 101).round().astype(int)).tolist(),
        limits=(0, MAX_ROUNDS),
        lead=True,
        play=True,
    )
    revealed = kit.Switch(say("Reveal the chances"), False)
    shuffled = kit.Switch(
        say("Shuffle the chances"),
        True,
        help=say(
            "The table’s chances are dealt to the machines in secret, so that you cannot look them up. A machine keeps "
            "its own chance if it has earlier wins or losses, or was added during the game."
        ),
    )
    game = kit.Seed(say("Game"), 9, say("New game"), resets=("plays", "seen", "revealed"))

    def _luck(self) -> tuple[kit.Array, list[int]]:
        first_machines = len(self.machines) - 1 - self.added
        return draw_luck(self.game, max(0, first_machines))

    def unshuffled(self) -> list[int]:
        """The machines that keep their own chance: those with earlier results, and those added during the game."""
        records = self.records()
        first_added = len(records) - self.added if self.shuffled else 0
        return [machine for machine, record in enumerate(records) if any(record) or machine >= first_added]

    def dealt(self) -> list[int]:
        """For each machine, the row of the table that its hidden chance comes from."""
        _, order = self._luck()
        added = range(len(order), len(self.machines) - 1)
        return with_fixed_points([*order, *added], self.unshuffled())

    def hidden_chances(self) -> tuple[Fraction, ...]:
        typed = self.chances()
        return tuple(typed[row] for row in self.dealt())

    def outcomes(self) -> kit.Array:
        """Whether each round was won."""
        played = np.array(self.played(), int)
        uniforms, _ = self._luck()
        return uniforms[np.arange(len(played)), played] < np.array(self.hidden_chances(), float)[played]

    def continues(self, earlier: Self, origins: list[int | None]) -> bool:
        """Whether each round of the earlier game still has its machine, with the same chance.

        `origins` has the row in which each machine stood before.
        """
        try:
            played, old = earlier.played(), earlier.hidden_chances()
        except kit.InputError:
            return True  # The earlier link showed no game, and this change may mend it.
        try:
            self.played()
            new = self.hidden_chances()
        except kit.InputError:
            return False  # A machine that was played has been removed.
        same_machines = all(origins[machine : machine + 1] == [machine] for machine in played)
        return self.game == earlier.game and same_machines and all(new[machine] == old[machine] for machine in played)


def exercise(rng: RandomState) -> dict[str, Any]:
    """Two short records, whose posteriors are small polynomials."""
    wins, losses, rival_wins, rival_losses = rng.randint(0, [4, 3, 3, 2])
    return {"machines": f"{HEADER}~Bell_0.5_{wins}_{losses}~Cherry_0.5_{rival_wins}_{rival_losses}"}
