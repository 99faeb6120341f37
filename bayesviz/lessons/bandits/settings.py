"""The controls of the bandits lesson: the table of slot machines that both tabs share, and those of each tab.

Each machine has a hidden win rate, which the page calls its chance. It may also have a record of wins and losses from
before the first round. A game played by hand is stored in the URL: a seed, and in `plays` one digit for each round.
"""

from dataclasses import replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import plural, say, vocabulary
from bayesviz.topics.axes import spaced_integers
from bayesviz.topics.grids import default_row_names, row_numbers

Records = tuple[tuple[int, int], ...]  # (wins, losses) for each machine
MAX_ROUNDS, MAX_MACHINES, MAX_RECORD = 1_000, 6, 5_000_000
ROUND_SLIDER_VALUES = [*range(30), *range(30, 100, 5), *range(100, MAX_ROUNDS + 1, 20)]
MACHINE_ROWS = kit.Lines(
    min_count=2,
    max_count=MAX_MACHINES,
    name=lambda number: say("machine {number}", number=number),
    add_label=say("Add machine"),
    count_name=say("The number of machines"),
)
STRATEGIES = {"thompson": say("Thompson sampling"), "greedy": say("Greedy"), "epsilon": say("ε-greedy")}
TABLE_HEADER = "name_chance_wins_losses"
EXAMPLE_WORDS = vocabulary(
    "in an example’s table of slot machines",
    "name, chance, wins, losses, Bell, Cherry, Lemon, Old drug, New drug, Cat, Dog, Beach, Sale, Logo, Smile",
)


def _default_name(number: int | str) -> str:
    return say("Machine {number}", number=number)


def _reset_new_machines(table: kit.Cells, before: kit.Cells) -> kit.Cells:
    """Give each new machine its own name and an empty record, because the editor adds a row by copying the last."""
    table = kit.name_new_rows(table, before, _default_name)
    added = ((*row[:2], "0", "0") if row[2:] == before[-1][2:] else row for row in table[len(before) :])
    return *table[: len(before)], *added


class MachineSettings(kit.Settings):
    machines = kit.Grid(
        say("Machines"),
        kit.read_cells(f"{TABLE_HEADER}~Bell_0.5_0_0~Cherry_0.7_0_0~Lemon_0.3_0_0"),  # ~ separates rows, _ cells
        rows=MACHINE_ROWS,
        columns=replace(kit.COLUMNS, min_count=4, max_count=4),
        fixed_columns=4,
        copies_rows=True,
        row_name=_default_name("{number}"),
        as_typed=[0, 2, 3],  # In these columns, a comma is never a decimal mark.
        translations=EXAMPLE_WORDS | default_row_names(_default_name, MACHINE_ROWS),
        longest=24,
        check=lambda s: s.check_during_game(),
        help=say(
            "A name, the hidden chance of a win, and any wins and losses from before the first round, up to {most:,}. "
            "For a blank chance, simulated rounds use the posterior mean.",
            most=MAX_RECORD,
        ),
    )
    epsilon = kit.Slider(
        say("ε, for ε-greedy"),
        Fraction(1, 10),
        kit.fractions("0 0.01 0.02 0.04 0.06 0.08 0.1 0.12 0.14 0.16 0.18 0.2 0.25 0.3 0.4 0.5 0.75 1"),
        help=say("The chance that it plays a machine at random. Otherwise it is greedy."),
    )
    # These two have no widget (`when=False`), and only keep the state of a game in the URL.
    plays = kit.Text(say("Machines that you played"), "", longest=MAX_ROUNDS, when=False, resets=("seen",))
    added = kit.Count(say("Machines added during the game"), 0, range(MAX_MACHINES), when=False)

    def after_change(self, earlier: Self) -> Self:
        """Show a newly played round, and start a new game if the change would alter the rounds already played.

        `seen` is the slider of PlaySettings that goes back through the game. By default it is at the latest round.
        """
        settings = self.with_values(machines=_reset_new_machines(self.machines, earlier.machines))
        if self.plays != earlier.plays:
            settings = settings.without("seen")
        if not self.plays:
            return settings.without("added")
        settings = settings.with_values(added=max(0, self.added + len(self.machines) - len(earlier.machines)))
        old_rows = kit.trace_edit("machines", earlier, self).rows
        # The table can be edited in either tab, so the game is rebuilt as PlaySettings from the stored values.
        if PlaySettings(settings.non_defaults).continues_game(PlaySettings(earlier.non_defaults), old_rows):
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

    def check_during_game(self) -> None:
        """Raise InputError for a typo in the table while a game is under way. Accepting it would end the game."""
        if self.plays:
            self.win_rates()

    def names(self) -> list[str]:
        return kit.distinct_names([row[0] for row in self.machines[1:]], MACHINE_ROWS)

    def win_rates(self) -> tuple[Fraction, ...]:
        """Return the win rates in the table. A blank one, unknown as in a real trial, becomes the posterior mean."""
        rates = []
        for (name, text, _, _), (wins, losses) in zip(self.machines[1:], self.records(), strict=True):
            subject = say("The chance of {name}", name=kit.quoted(name))
            rates.append(kit.probability(text.strip() or Fraction(wins + 1, wins + losses + 2), subject))
        return tuple(rates)

    def has_records(self) -> bool:
        return any(cell.strip() not in ("", "0") for row in self.machines[1:] for cell in row[2:])

    def records(self) -> Records:
        return tuple(
            (
                _read_count(wins, say("The number of wins of {name}", name=kit.quoted(name))),
                _read_count(losses, say("The number of losses of {name}", name=kit.quoted(name))),
            )
            for name, _, wins, losses in self.machines[1:]
        )

    def played(self) -> kit.Array:
        """Return the machine that was played in each round, counting the machines from 0."""
        numbers = row_numbers(self.machines)
        if unknown := [play for play in self.plays if play not in numbers]:
            raise kit.InputError(
                say(
                    "The link plays machine {number}, which the table lacks. Start again.",
                    number=kit.quoted(unknown[0]),
                )
            )
        return np.array([numbers.index(play) for play in self.plays], int)


def _read_count(cell: str, subject: str) -> int:
    return kit.whole_number(cell.strip() or "0", subject, 0, MAX_RECORD)


class WatchSettings(MachineSettings):
    # With records in the table the default is 0, so that real results are not silently mixed with simulated ones.
    rounds = kit.Count(
        say("Simulated rounds"),
        lambda s: 0 if s.has_records() else 100,
        ROUND_SLIDER_VALUES,
        lead=True,  # the main slider of the page
        play=True,  # with a button that animates it
        help=say("When you change the machines or ε, the simulation runs again from its first round."),
    )
    strategy = kit.Choice(say("Whose posteriors to show"), "thompson", STRATEGIES)
    seed = kit.Seed(say("Run"), 10, say("New run"))


@kit.remember
def _draw_game(seed: int, n_machines: int) -> tuple[kit.Array, list[int]]:
    """Draw a uniform number for each round and machine, and a permutation that shuffles the machines' win rates.

    A play wins if its number is below the machine's win rate. The uniform numbers depend only on the seed.
    """
    rng = RandomState(seed)
    return rng.random_sample((MAX_ROUNDS, MAX_MACHINES)), rng.permutation(n_machines).tolist()


class PlaySettings(MachineSettings):
    epsilon = MachineSettings.epsilon.copy_with(rare=True)  # under “More settings”
    seen = kit.Count(
        say("Rounds seen"),
        lambda s: len(s.plays),
        lambda s: spaced_integers(len(s.plays)).tolist(),
        limits=(0, MAX_ROUNDS),
        lead=True,  # the main slider of the page
        play=True,  # with a button that animates it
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

    def _random_draws(self) -> tuple[kit.Array, list[int]]:
        n_original_machines = len(self.machines[1:]) - self.added  # Row 0 is the header.
        return _draw_game(self.game, max(0, n_original_machines))

    def unshuffled_machines(self) -> list[int]:
        """Return the machines that keep their own win rate, because they have a record or joined during the game."""
        records = self.records()
        # With shuffling switched off, every machine keeps its own win rate.
        first_unshuffled = len(records) - self.added if self.shuffled else 0
        return [machine for machine, record in enumerate(records) if any(record) or machine >= first_unshuffled]

    def source_rows(self) -> list[int]:
        """Return, for each machine, the row of the table that its hidden win rate comes from."""
        _, permutation = self._random_draws()
        rows = [*permutation, *range(len(permutation), len(self.machines) - 1)]
        # Give each unshuffled machine its own row back, and pass the row that it had drawn to the machine that had
        # drawn its row. Every order of the other machines stays equally likely.
        for machine in self.unshuffled_machines():
            rows[rows.index(machine)] = rows[machine]
            rows[machine] = machine
        return rows

    def hidden_win_rates(self) -> tuple[Fraction, ...]:
        win_rates = self.win_rates()
        return tuple(win_rates[row] for row in self.source_rows())

    def outcomes(self) -> kit.Array:
        """Return whether each round was won."""
        played = self.played()
        uniforms, _ = self._random_draws()
        return uniforms[np.arange(len(played)), played] < np.array(self.hidden_win_rates(), float)[played]

    def continues_game(self, earlier: Self, old_rows: list[int | None]) -> bool:
        """Return whether each round of the earlier game still has its machine, with the same win rate.

        `old_rows` gives the row that each machine had before the change, or None for a new machine.
        """
        try:
            played, old = earlier.played().tolist(), earlier.hidden_win_rates()
        except kit.InputError:
            return True  # The earlier settings were invalid, so no game was shown. This change may correct them.
        try:
            self.played()
            new = self.hidden_win_rates()
        except kit.InputError:
            return False  # A machine that was played has been removed.
        # The slice is empty, where an index would fail, if the table has lost that row.
        same_machines = all(old_rows[machine : machine + 1] == [machine] for machine in played)
        return self.game == earlier.game and same_machines and all(new[machine] == old[machine] for machine in played)


def draw_practice_settings(rng: RandomState) -> dict[str, Any]:
    """Draw two machines with short records, whose posteriors are polynomials that can be integrated by hand."""
    wins, losses, rival_wins, rival_losses = rng.randint(0, [4, 3, 3, 2])
    return {"machines": f"{TABLE_HEADER}~Bell_0.5_{wins}_{losses}~Cherry_0.5_{rival_wins}_{rival_losses}"}
