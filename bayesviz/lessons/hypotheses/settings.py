"""A problem of one's own: its words, its table, and the one number that the slider sets."""

from dataclasses import replace
from fractions import Fraction
from typing import Self

from bayesviz import kit
from bayesviz.inference.table import with_share
from bayesviz.kit import plural, say, vocabulary
from bayesviz.lessons.hypotheses.likelihoods import (
    HIGHEST_DENSITY,
    CellSlider,
    are_densities,
    read_likelihoods,
    slider_end,
)

HYPOTHESES = kit.Lines(
    2,
    12,
    lambda number: say("hypothesis {number}", number=number),
    say("Add hypothesis"),
    say("The number of hypotheses"),
)
OBSERVATIONS = kit.Lines(
    2, 22, lambda number: say("column {number}", number=number), say("Add observation"), say("The number of columns")
)
PRIOR = "prior"
WORDS = vocabulary(
    "in an example’s table of hypotheses and observations",
    "hypothesis, prior, host opens door 3, door 1, door 2, door 3, witness says blue, blue taxi, green taxi, "
    "positive, then negative, first test positive, second test positive, ill, healthy, observation 1, "
    "factory A, factory B, factory C, the part is faulty",
)


def _observation(number: int | str) -> str:
    return say("observation {number}", number=number)


class OwnSettings(kit.Settings):
    chance = CellSlider(
        lambda s: s.chance_name(),
        lambda s: s.typed_chance(),
        lambda s: kit.steps(0, s.slider_end(), s.slider_end() / 100, s.typed_chance()),
        limits=(0, HIGHEST_DENSITY),
        check=lambda s: s.check_chance(),
        lead=True,
        show=lambda value: kit.decimal(value, 6) if value > 1 else kit.brief(value),
        help=say("It sets one cell of the table. If that is a prior, the others share the rest."),
    )
    seen = kit.Checklist(
        say("Observed, in this order"),
        (),
        items=lambda s: [name.strip() for name in s.table[0][2:]],
        when=lambda s: len(s.table[0]) > 2,
        help=say("An observation that is switched off is left out. It does not count as having failed to happen."),
    )
    focus = kit.Choice(
        say("Hypothesis on the slider"), "1", lambda s: {str(n): name for n, name in enumerate(s.names(), 1)}
    )
    cell = kit.Choice(say("The slider sets"), lambda s: "1" if len(s.table[0]) > 2 else PRIOR, lambda s: s.cells())
    question = kit.Text(say("Your question"), "", placeholder=say("What do you want to know?"), longest=120, rare=True)
    story = kit.Text(say("Your story"), "", placeholder=say("What has happened?"), longest=400, lines=3, rare=True)
    table = kit.Grid(
        say("Hypotheses and observations"),
        kit.read_cells("hypothesis_prior_host opens door 3~door 1_1/3_1/2~door 2_1/3_1~door 3_1/3_0"),
        rows=HYPOTHESES,
        columns=OBSERVATIONS,
        spare_names=[_observation(number) for number in range(1, 21)],
        blank="1",
        words=WORDS | {name: name for name in map(HYPOTHESES.name, range(1, 2 * HYPOTHESES.most))},
        kept=2,
        copies_rows=True,
        row_name=HYPOTHESES.name("{number}"),
        as_typed=[0],
        in_use=lambda s: s.written_in() if "chance" in s.chosen else None,
        resets=("chance",),  # an edit starts from the cells in use, which hold the slider's value
        note=lambda s: s.priors_note(),
        help=say(
            "A name and a prior for each hypothesis. Then a column for each observation: its name on top, and below "
            "that its probability, or its probability density, if each hypothesis is true. A cell may hold arithmetic "
            "such as 0.2*0.2, (1/2)^3 or 1 - 0.99."
        ),
    )

    @classmethod
    def read(
        cls, query: kit.Query, uploads: kit.Uploads | None = None, before: kit.Query | None = None
    ) -> tuple[Self, dict[str, str]]:
        """The slider's range depends on the table, so its `check` applies to a link as to a change by hand."""
        return super().read(query, uploads, before or {})

    def names(self) -> list[str]:
        return kit.distinct_names([row[0] for row in self.table[1:]], HYPOTHESES)

    def observations(self) -> list[str]:
        return kit.distinct_names(self.table[0][2:], replace(OBSERVATIONS, name=_observation))

    def observed(self) -> list[int]:
        """Those that are switched on, by their numbers from 0."""
        return [number - 1 for number in OwnSettings.seen.order(self) if number > 0]

    def cells(self) -> dict[str, str]:
        likelihoods = (say("likelihood: {observation}", observation=name) for name in self.observations())
        return {PRIOR: say("prior")} | {str(number): label for number, label in enumerate(likelihoods, 1)}

    def slid(self) -> tuple[int, int | None]:
        """The hypothesis on the slider, and the observation, or None for its prior."""
        if self.focus not in map(str, range(1, len(self.table))) or self.cell not in (
            PRIOR,
            *map(str, range(1, len(self.table[0]) - 1)),
        ):
            raise kit.InputError(
                say("The slider is on a cell that the table lacks. Choose another beside the picture.")
            )
        return int(self.focus) - 1, None if self.cell == PRIOR else int(self.cell) - 1

    def chance_name(self) -> str:
        hypothesis, observation = self.slid()
        name = kit.shorten(self.names()[hypothesis])
        if observation is None:
            return say("Prior of {name}", name=name)
        symbol = "p(" if self.slider_end() > 1 else "P("
        return kit.concatenated(symbol, kit.shorten(self.observations()[observation]), " | ", name, ")")

    def typed_priors(self) -> list[Fraction]:
        typed = [row[1] for row in self.table[1:]]
        counted = plural("{n} hypothesis", "{n} hypotheses", len(typed))
        return kit.read_priors(typed if "".join(typed).strip() else [], list(map(kit.quoted, self.names())), counted)

    def priors_note(self) -> str:
        typed = [row[1] for row in self.table[1:]]
        if "chance" in self.chosen and self.slid()[1] is None:
            return ""  # the table shows the priors as the slider has them
        if not "".join(typed).strip():
            return say(
                "No prior is given, so each hypothesis has the prior {prior}.", prior=kit.brief(self.priors()[0])
            )
        return kit.normalisation_note(typed, self.priors())

    def typed_likelihoods(self, observation: int) -> list[Fraction]:
        header, *rows = self.table
        return list(read_likelihoods(header[observation + 2], tuple((row[0], row[observation + 2]) for row in rows)))

    def has_densities(self, observation: int) -> bool:
        return are_densities(self.typed_likelihoods(observation))

    def slider_end(self) -> Fraction:
        observation = self.slid()[1]
        return Fraction(1) if observation is None else slider_end(self.typed_likelihoods(observation))

    def check_chance(self) -> None:
        """Only the table can make a column one of densities, so that 90 in the slider's box never passes for 90%."""
        try:
            observation, end = self.slid()[1], self.slider_end()
        except kit.InputError:
            return  # The picture tells of the fault in the table, and the slider keeps its value meanwhile.
        if end == 1 and self.chance > 1:
            raise kit.InputError(say("A probability is from 0 to 1. For per cent, add the % sign."))
        if observation is None and self.chance.denominator > kit.MAX_DENOMINATOR:
            raise kit.InputError(
                say("It may be no finer than {step}.", step=kit.brief(Fraction(1, kit.MAX_DENOMINATOR)))
            )

    def typed_chance(self) -> Fraction:
        hypothesis, observation = self.slid()
        return (self.typed_priors() if observation is None else self.typed_likelihoods(observation))[hypothesis]

    def is_moved(self) -> bool:
        """Whether the slider stands anywhere but on the stop of the value that was typed."""
        write = OwnSettings.chance.write
        return "chance" in self.chosen and write(self.chance) != write(self.typed_chance())

    def priors(self) -> list[Fraction]:
        hypothesis, observation = self.slid()
        return with_share(self.typed_priors(), hypothesis, self.chance) if observation is None else self.typed_priors()

    def likelihoods(self, observation: int) -> list[Fraction]:
        values, (hypothesis, slid) = self.typed_likelihoods(observation), self.slid()
        if observation == slid and self.is_moved():
            values[hypothesis] = self.chance
        return values

    def written_in(self) -> kit.Cells:
        """The table with the slider's value in its cell."""
        hypothesis, observation = self.slid()
        cells = [list(row) for row in self.table]
        if observation is None:
            for row, prior in zip(cells[1:], kit.write_weights(self.priors()), strict=True):
                row[1] = prior
        elif self.is_moved():
            cells[hypothesis + 1][observation + 2] = OwnSettings.chance.write(self.chance)
        return tuple(map(tuple, cells))

    def after_change(self, earlier: Self) -> Self:
        if self.table != earlier.table:
            return self._reshaped(earlier)
        if "chance" not in earlier.chosen or self.slid() == earlier.slid():
            return self
        dragged = self.chosen.get("chance") != earlier.chance
        return (self if dragged else self.without("chance")).with_values(table=earlier.written_in())

    def _reshaped(self, earlier: Self) -> Self:
        """The slider and the ticks stay with their rows and columns. The slider yields to a new value in its cell."""
        origins = kit.trace_edit("table", earlier, self)
        rows, columns = origins.rows, [None if was is None else was - 2 for was in origins.columns[2:]]
        settings = self.with_values(table=kit.name_new_rows(self.table, earlier.table, HYPOTHESES.name))
        if self.seen:
            kept = (number for number in self.seen if abs(number) - 1 in columns)
            settings = settings.with_values(seen=tuple((columns.index(abs(n) - 1) + 1) * (n // abs(n)) for n in kept))
        if (self.focus, self.chosen.get("cell")) != (earlier.focus, earlier.chosen.get("cell")):
            return settings
        row, column = earlier.slid()
        if row not in rows or (column is not None and column not in columns):
            return settings.without("focus", "cell", "chance")
        settings = settings.with_values(focus=str(rows.index(row) + 1))
        cell = PRIOR if column is None else str(columns.index(column) + 1)
        settings = settings if cell == settings.cell else settings.with_values(cell=cell)
        if kit.changed_after_edit("chance", "table", earlier):
            return settings
        known = [earlier._slid_text()]
        if "chance" in earlier.chosen and self.chosen.get("chance") != earlier.chance:
            shown = earlier.with_values(
                table=earlier.written_in()
            )  # The table still showed the slider's earlier value.
            known.append(shown._slid_text())
        return settings if settings._slid_text() in known else settings.without("chance")

    def _slid_text(self) -> str:
        hypothesis, observation = self.slid()
        return self.table[hypothesis + 1][1 if observation is None else observation + 2]
