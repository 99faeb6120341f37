"""Settings for an editable table of hypotheses, in which a slider overrides one cell.

Each row holds a hypothesis's name, its weight (a prior or a posterior), and any further numbers. The slider's value
is a setting of its own, and is written into the table only when the slider moves to another cell.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import ClassVar, NamedTuple, Self

from bayesviz import kit
from bayesviz.inference.table import with_share
from bayesviz.kit import say
from bayesviz.topics.grids import reset_unless_dragged

HYPOTHESIS_ROWS = kit.Lines(
    min_count=2,
    max_count=12,
    name=lambda number: say("hypothesis {number}", number=number),
    add_label=say("Add hypothesis"),
    count_name=say("The number of hypotheses"),
)
WEIGHT_COLUMN = 0


class Cell(NamedTuple):
    """The position of a number in the table. Both count from 0, and leave out the header and the column of names."""

    row: int
    column: int = WEIGHT_COLUMN

    def text_in(self, table: kit.Cells) -> str:
        return table[self.row + 1][self.column + 1]


def focus_choice(rare: bool = False) -> kit.Choice:
    """The menu of the slider's row, which a HypothesisTable declares as `focus`. `rare` starts it folded away."""
    return kit.Choice(
        say("Hypothesis on the slider"), "1", lambda s: {str(n): name for n, name in enumerate(s.names(), 1)}, rare=rare
    )


class HypothesisTable(kit.Settings):
    """A subclass declares the controls, gives their names here, and defines `slider_cell` and `typed_weights`."""

    grid_name: ClassVar[str]  # the control that holds the table
    slider_name: ClassVar[str]
    cell_menus: ClassVar[tuple[str, ...]] = ("focus",)  # the controls that choose the slider's cell
    new_row_name: ClassVar[Callable[[int], str]]

    def slider_cell(self) -> Cell:
        """The cell that the slider overrides. Raises InputError if the table lacks that cell."""
        raise NotImplementedError

    def typed_weights(self) -> list[Fraction]:
        """The weights in the table, normalised to add up to 1."""
        raise NotImplementedError

    def slider_is_set(self) -> bool:
        return self.slider_name in self.non_defaults

    def typed_table(self) -> kit.Cells:
        return getattr(self, self.grid_name)

    def names(self) -> list[str]:
        return kit.distinct_names([row[0] for row in self.typed_table()[1:]], HYPOTHESIS_ROWS)

    def weight_texts(self) -> list[str]:
        return [row[1] for row in self.typed_table()[1:]]

    def weights(self) -> list[Fraction]:
        """The typed weights, as the slider has changed them."""
        row, column = self.slider_cell()
        typed = self.typed_weights()
        return with_share(typed, row, self.value_of(self.slider_name)) if column == WEIGHT_COLUMN else typed

    def displayed_table(self) -> kit.Cells:
        """The table with the slider's value written into it. The page shows this once the slider has moved."""
        header, *rows = self.typed_table()
        texts = kit.write_weights(self.weights())
        return header, *((row[0], text, *row[2:]) for row, text in zip(rows, texts, strict=True))

    def with_slider_on(self, cell: Cell) -> Self:
        return self.with_values(focus=str(cell.row + 1))

    def after_change(self, earlier: Self) -> Self:
        """Adjust these settings after the visitor has changed them from `earlier`."""
        if self.typed_table() != earlier.typed_table():
            return self._after_edit(earlier)
        if not earlier.slider_is_set() or self.slider_cell() == earlier.slider_cell():
            return self
        settings = reset_unless_dragged(self.slider_name, self, earlier)
        return settings.with_values(**{self.grid_name: earlier.displayed_table()})

    def _after_edit(self, earlier: Self) -> Self:
        """Name any new rows, and keep the slider on its cell. A new value typed into that cell resets the slider."""
        grid, slider = self.grid_name, self.slider_name
        table = kit.name_new_rows(self.typed_table(), earlier.typed_table(), type(self).new_row_name)
        settings = self.with_values(**{grid: table})
        if any(self.non_defaults.get(menu) != earlier.non_defaults.get(menu) for menu in self.cell_menus):
            return settings  # The same change also chose the slider's cell.

        old_cell = earlier.slider_cell()
        origins = kit.trace_edit(grid, earlier, self)
        # Like `origins.rows`, this lists the positions before the edit, counted as in Cell, with None for a new one.
        columns = [WEIGHT_COLUMN, *(None if old is None else old - 1 for old in origins.columns[2:])]
        if old_cell.row not in origins.rows or old_cell.column not in columns:
            return settings.without(slider, *self.cell_menus)
        cell = Cell(origins.rows.index(old_cell.row), columns.index(old_cell.column))
        settings = settings.with_slider_on(cell)
        if kit.changed_after_edit(slider, grid, earlier):  # The slider was moved after the edit, so its value stands.
            return settings

        unedited_texts = [old_cell.text_in(earlier.typed_table())]
        if earlier.slider_is_set() and self.non_defaults.get(slider) != earlier.non_defaults[slider]:
            # The table on the page still showed the slider's earlier value when the edit was made.
            unedited_texts.append(old_cell.text_in(earlier.displayed_table()))
        return settings if cell.text_in(table) in unedited_texts else settings.without(slider)
