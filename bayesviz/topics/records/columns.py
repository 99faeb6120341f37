"""Which table, and what each of its columns is for. It is built in, edited in the page, or uploaded."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pandas as pd

from bayesviz import kit
from bayesviz.data import examples
from bayesviz.data.reading import Report
from bayesviz.data.roles import is_identifier
from bayesviz.kit import say
from bayesviz.topics.records.typed_table import read_typed

BUILT_IN = {
    "gym": say("The gym"),
    "tennis": say("Play tennis"),
    "veto": say("One A and nine B"),
    "iris": say("Iris flowers"),
    "clinic": say("A clinic"),
    "bus": say("Bus rides"),
}
KINDS = {
    "category": say("categories"),
    "number": say("bell curve"),
    "kernel": say("kernel density"),
    "left out": say("left out"),
}
RESETS = ("table", "label", "kinds", "identifiers", "row", "held", *kit.Uploaded.controls)


@kit.remember
def built_in_cells(name: str) -> kit.Cells:
    table = getattr(examples, name)()
    return (tuple(table.columns), *map(tuple, table.astype(str).to_numpy()))


class Source(kit.Tabular):
    data = kit.Choice(say("Data"), "gym", BUILT_IN | kit.FILE, resets=RESETS)
    table = kit.Grid(
        say("The rows"),
        lambda s: built_in_cells(s.data),
        rows=replace(kit.ROWS, least=2),
        columns=replace(kit.COLUMNS, least=2),
        when=lambda s: s.editable(),
        words=kit.Tabular.vocabulary,
        help=say("Change any cell. A blank or ? is a missing value. Edits travel in the link, up to its 7,800 bytes."),
    )
    discloses = say(
        "the names of its columns, classes and categories, counts and averages, and the row to classify, which starts "
        "as one of its own"
    )

    def editable(self) -> bool:
        return self.data not in ("file", "clinic")

    def vocabulary(self) -> dict[str, str]:
        return {} if kit.is_users_table(self.chosen.get("table", ())) else super().vocabulary()

    def column_names(self) -> list[str]:
        """The columns' names, which a typed table has even while it cannot be read."""
        return [name.strip() for name in self.table[0]] if self.editable() else list(self.whole())

    def whole(self) -> pd.DataFrame:
        return self.uploaded() if self.data == "file" else _typed(self.only(Source))[0]

    def report(self) -> Report:
        return super().report() if self.data == "file" else _typed(self.only(Source))[1]

    def doubts(self) -> str:
        """What the reader would ask about a file with the typed cells. Here the answer is to retype them."""
        with suppress(kit.InputError):
            if "table" in self.chosen and self.editable() and (questions := self.report().questions):
                advice = say("If so, retype those cells. Until then, they stay as they are written.")
                return kit.sentences(questions[0].text, advice)
        return ""

    def file_warnings(self) -> str:
        return self.doubts() or super().file_warnings()

    def roles(self) -> kit.Roles:
        return _roles(self.only(Source))


@kit.remember
def _typed(source: Source) -> tuple[pd.DataFrame, Report]:
    return read_typed(source.table if source.editable() else built_in_cells(source.data))


@kit.remember
def _roles(source: Source) -> kit.Roles:
    return kit.Roles.of(source.whole())


@kit.remember
def _identifiers(source: Source) -> tuple[int, ...]:
    table = source.whole()
    names = kit.with_progress(table.columns, say("Sizing up the columns"))
    return tuple(position for position, name in enumerate(names, 1) if is_identifier(table[name], table))


class Columns(Source):
    table = Source.table.changed(note=lambda s: s.doubts() or s.label_note())
    label = kit.GuessedColumn(say("Label"), lambda s: s.likely_label(), lambda s: s.options_for(s.roles().labels))
    kinds = kit.Row(
        say("Treat each column as"),
        ("",),
        fields=lambda s: dict.fromkeys(map(s.named, s.others()), KINDS),
        blank=say("automatic"),
        rare=True,
    )
    identifiers = kit.Identifiers(say("Taken for identifiers"), lambda s: _identifiers(s.only(Source)), when=False)
    held = kit.Slider(
        say("Held out for testing"),
        lambda s: Fraction(len(s.whole()) >= 50, 4),
        kit.steps(0, "0.5", "0.05"),
        show=kit.as_percent,
        rare=True,
    )

    def label_note(self) -> str:
        label = kit.quoted(self.named(self.label))
        return say("The label is {label}. To predict another column, choose it under Label.", label=label)

    def likely_label(self) -> str:
        built_in = built_in_cells(self.data)[0][-1] if self.data != "file" else ""
        return built_in if built_in in self.whole() else self.roles().labels[0]

    def others(self) -> list[str]:
        label = self.label
        return [name for name in self.whole() if name != label]

    def chosen_kinds(self) -> dict[str, str]:
        """For each column but the label, with "" for automatic."""
        others = self.others()
        return {name: kind or "" for name, kind in zip(others, [*self.kinds, *[""] * len(others)], strict=False)}

    def kinds_with(self, columns: Collection[str], kind: str) -> kit.RowValues:
        return tuple(kind if name in columns else old for name, old in self.chosen_kinds().items())

    def has_kernels(self) -> bool:
        return "kernel" in self.chosen_kinds().values()

    def disclosure(self, what: str) -> str:
        told = super().disclosure(what)
        if told and "kernel" in self.kinds:
            return kit.sentences(told, say("A kernel density can also reveal single values, with their class."))
        return told
