"""Guesses whether a visitor is making small changes to a built-in example table, or is replacing it with their own.

The label is the column that holds the classes, and an example has it last. After a small change, the example's label
and its row to classify stay. A replacement gets a label and a row of its own.
"""

from collections.abc import Sequence

from bayesviz import kit
from bayesviz.topics.labelled_table.table_settings import TableSettings

# Each example starts with this row to classify.
EXAMPLE_ROWS = {
    "gym": ("sun",),
    "tennis": ("sunny", "cool", "high", "true"),
    "veto": ("has",),
    "iris": ("6.3", "2.8", "5.1", "1.5"),
    "bus": ("12",),
}


def _column_cells(settings: TableSettings, column: str) -> list[str]:
    position = settings.column_names().index(column)
    return [row[position].strip() for row in settings.table[1:]]


def _to_english(settings: TableSettings) -> dict[str, str]:
    """Map each translation of the example's words to English. A table keeps the language of its first edit."""
    return {
        shown: word
        for word, message in settings.data.example.translations.items()
        for shown in kit.in_every_language(message)
    }


def has_chosen_label(settings: TableSettings) -> bool:
    """Tell whether the visitor chose the label. A mere translation of the example's label is not a choice."""
    label = settings.non_defaults.get("label")
    example_label = settings.data.example_cells[0][-1]
    return label is not None and (label == example_label or _to_english(settings).get(label) != example_label)


def should_keep_label(earlier: TableSettings, later: TableSettings, column: str) -> bool:
    """Tell whether the column that was guessed to be the label stays the label. After the edit, it is called `column`.

    The label stays in a slightly changed example, and in a table that the visitor has already typed. While a new table
    is replacing the example, the label is guessed again, as it is for a file.
    """
    example_names, *example_rows = later.data.example_cells
    to_english = _to_english(later)
    if len(set(example_names) & set(map(to_english.get, later.column_names()))) >= len(example_names) / 2:
        return True  # At least half of the example's columns are still there.
    has_only_example_rows = set(kit.translate_cells(earlier.table[1:], to_english)) <= set(example_rows)
    if to_english.get(earlier.label) == example_names[-1] or has_only_example_rows:
        return False  # The example is still being replaced.
    if later.column_names() != earlier.column_names():
        return True
    # A last column of 1, 2 and 3 must not lose the label to a column of text, which the guess for a file prefers.
    classes = set(_column_cells(later, column)) - {""}
    return column == later.column_names()[-1] and 2 <= len(classes) <= max(2, len(later.table) // 2)


def has_stale_example_value(row: Sequence[str | None], settings: TableSettings) -> bool:
    """Tell whether the row to classify has a value from the example that the visitor's own table does not have."""
    example_names, *example_rows = settings.data.example_cells
    to_english = _to_english(settings)
    n_remaining = sum(each in example_rows for each in kit.translate_cells(settings.table[1:], to_english))
    if n_remaining >= len(example_rows) / 2:
        return False  # Half of the example's rows remain, so the visitor may be trying out an unseen value.
    for column, cell in zip(settings.feature_columns(), row, strict=False):
        is_in_new_column = cell in EXAMPLE_ROWS[settings.data.name] and to_english.get(column) not in example_names
        if (cell in to_english or is_in_new_column) and cell not in _column_cells(settings, column):
            return True
    return False
