"""A data source whose built-in examples the visitor can edit, cell by cell, in a grid on the page."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self, overload

import pandas as pd

from bayesviz import kit


@kit.remember
def _example_cells(example: kit.Example) -> kit.Cells:
    table = example.load()
    return (tuple(table.columns), *map(tuple, table.astype(str).to_numpy()))


@dataclass(frozen=True, eq=False)
class EditableData(kit.Data):
    """Data whose example the visitor can edit."""

    edited_cells: kit.Cells  # empty until the first edit

    @property
    def is_editable(self) -> bool:
        return not self.is_file and self.name != "clinic"  # Edits go in the URL, and the clinic example is too long.

    @property
    def is_edited(self) -> bool:
        return self.is_editable and bool(self.edited_cells)

    @property
    def example_cells(self) -> kit.Cells:
        return _example_cells(self.example)

    @property
    def key(self) -> Hashable:
        return (self.example, self.edited_cells) if self.is_edited else super().key

    @property
    def table(self) -> pd.DataFrame:
        return self.file.table if self.is_file else _read_cells(self)[0]

    @property
    def credit(self) -> str:
        return "" if self.edited_cells else super().credit

    @property
    def warnings(self) -> str:
        if not self.is_edited:
            return super().warnings
        with suppress(kit.InputError):  # The page's headline already shows this error.
            return _read_cells(self)[1]
        return ""

    @property
    def translations(self) -> Mapping[str, str]:
        """The example's words, each with its translatable message. The visitor's own table is not translated."""
        return {} if kit.is_users_table(self.edited_cells) else super().translations


class EditableSource(kit.DataSource):
    """The control that chooses the data. Its value is `EditableData`, with the edits from the `table` control."""

    if TYPE_CHECKING:  # This only tells the type checker what `settings.data` is.

        @overload  # type: ignore[override, no-overload-impl]
        def __get__(self, settings: None, owner: type) -> Self: ...
        @overload
        def __get__(self, settings: object, owner: type) -> EditableData: ...

    def select(self, settings: kit.Settings) -> EditableData:
        data = super().select(settings)
        return EditableData(data.name, data.example, data.file, settings.non_defaults.get("table", ()))


@kit.remember
def _read_cells(data: EditableData) -> tuple[pd.DataFrame, str]:
    """Return the example or its edited cells as a table, and any warnings on how the cells were read."""
    return kit.read_typed_table(data.edited_cells if data.is_edited else data.example_cells)
