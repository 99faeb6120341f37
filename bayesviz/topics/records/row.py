"""The row to classify, whose cells stay with their columns as the table is edited."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from pandas.api.types import is_numeric_dtype

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.naive_bayes import DIVISORS
from bayesviz.topics.records.columns import TableSettings
from bayesviz.topics.records.records import records
from bayesviz.topics.records.retyping import EXAMPLE_ROWS, has_chosen_label, is_left_over, keeps_label


class RowSettings(TableSettings):
    row = kit.Row(
        say("The row to classify"),
        lambda s: s.first_row(),
        fields=lambda s: s.options(),
        private=lambda s: s.data.is_file,
    )
    divisor = kit.Choice(say("Deviations divide by"), "n", DIVISORS, rare=True, when=lambda s: s.has_numbers())

    @property
    def ddof(self) -> int:
        return int(self.divisor == "n-1")

    def has_numbers(self) -> bool:
        return any(map(is_numeric_dtype, records(self.only(TableSettings)).features.dtypes))

    def asked(self) -> list[str]:
        return RowSettings.row.cells(self)

    def row_with(self, column: str, cell: str) -> str:
        """Return the link's text for the row with one cell changed. No other cell of a file gets into it."""
        others = self.others()
        kept = self.chosen.get("row", (None,)) if self.data.is_file else self.row
        cells = [*kept, *[None if None in kept else ""] * len(others)][: len(others) + (None in kept)]
        cells[others.index(column)] = cell
        return RowSettings.row.write(tuple(cells))

    def renamed(self, earlier: Self) -> dict[str, str]:
        """Map the earlier name of each column of the same table to its name now."""
        if not self.data.is_editable:
            return {name: name for name in self.data.table}
        old, columns = earlier.column_names(), kit.trace_edit("table", earlier, self).columns
        return {old[was]: name for was, name in zip(columns, self.column_names(), strict=True) if was is not None}

    def with_translated_names(self, words: Mapping[str, str]) -> Self:
        if "row" not in self.chosen and not self.starts_from_example():
            return self  # The row is the table's first, so it is translated with the table.
        return self.with_values(row=tuple(cell and words.get(cell, cell) for cell in self.row))

    def after_change(self, earlier: Self) -> Self:
        """Keep each cell with its column when the columns or the label change."""
        now, then = ((each.data.name, each.data.file.file, each.data.file.encoding) for each in (self, earlier))
        if now != then:
            return self
        if self.chosen.get("label") != earlier.chosen.get("label"):
            return self._realign_cells(earlier)
        if not self.data.is_editable or self.table == earlier.table:
            return self
        settings = self
        with suppress(kit.InputError):  # A half-typed table may have no label yet.
            settings = self._keep_label(earlier)
        return settings._with_own_row()

    def _keep_label(self, earlier: Self) -> Self:
        """Keep the label with its column after an edit, unless a new table is being typed and has another label."""
        column = self.renamed(earlier).get(earlier.label)
        if column is None:
            return self.without("label", "kinds", "row")
        settings = self.without("label")
        if has_chosen_label(self) or (settings.label != column and keeps_label(earlier, self, column)):
            settings = self.with_values(label=column)
        if (settings.column_names(), settings.label) == (earlier.column_names(), earlier.label):
            return settings
        settings = settings._realign_cells(earlier)
        is_first_row = "row" not in self.chosen and not earlier.starts_from_example()
        return settings.without("row") if is_first_row or settings.label != column else settings

    def _realign_cells(self, earlier: Self) -> Self:
        """Move the cells of `row` and `kinds` along with their columns. Both have a cell for all but the label."""
        renamed = self.data.file.renamed_columns(earlier.data.file) if self.data.is_file else self.renamed(earlier)
        others = [name for name in earlier.column_names() if name != earlier.label]

        def moved(cells: kit.RowValues, blank: str | None) -> kit.RowValues:
            by_name = {renamed.get(was): cell for was, cell in zip(others, cells, strict=False)}
            return tuple(by_name.get(name, blank) for name in self.column_names() if name != self.label)

        kinds = moved(self.kinds, "")
        settings = self.without("row").with_values(kinds=kinds if any(kinds) else ("",))
        if self.data.is_file:
            row = (*moved(self.chosen.get("row", ()), None), None)
            return settings.with_values(row=row) if set(row) != {None} else settings
        return settings.with_values(row=moved(self.row if "row" in self.chosen else earlier.row, ""))

    def _with_own_row(self) -> Self:
        """Replace the example's row to classify with the first row of a table that was typed over the example."""
        with suppress(kit.InputError):
            if is_left_over(self.row, self):
                settings = self.without("row")
                return (
                    settings.with_values(row=records(self.only(TableSettings)).first)
                    if self.starts_from_example()
                    else settings
                )
        return self

    def options(self) -> dict[str, dict[str, str] | None]:
        options = records(self.only(TableSettings)).options
        return {
            self.data.display_name(name): None if values is None else self.data.as_options(values)
            for name, values in options.items()
        }

    def starts_from_example(self) -> bool:
        """Tell whether the table has the example's features, so that the example's row to classify is the default."""
        return self.data.name in EXAMPLE_ROWS and tuple(self.others()) == self.data.example_cells[0][:-1]

    def first_row(self) -> tuple[str, ...]:
        return EXAMPLE_ROWS[self.data.name] if self.starts_from_example() else records(self.only(TableSettings)).first
