"""Deciding whether a visitor is amending a built-in table or typing their own table over it."""

from collections.abc import Sequence

from bayesviz import kit
from bayesviz.topics.records.columns import TableSettings

# Each example starts with this row to classify.
EXAMPLE_ROWS = {
    "gym": ("sun",),
    "tennis": ("sunny", "cool", "high", "true"),
    "veto": ("has",),
    "iris": ("6.3", "2.8", "5.1", "1.5"),
    "bus": ("12",),
}


def _cells(settings: TableSettings, column: str) -> list[str]:
    position = settings.column_names().index(column)
    return [row[position].strip() for row in settings.table[1:]]


def _english(settings: TableSettings) -> dict[str, str]:
    """Map each translation of the example's words to English. A table keeps the language of its first edit."""
    return {
        shown: word for word, message in settings.data.example.words.items() for shown in kit.in_every_language(message)
    }


def has_chosen_label(settings: TableSettings) -> bool:
    """Tell whether the visitor chose the label. A link also names the example's label once that is translated."""
    label = settings.chosen.get("label")
    example = settings.data.example_cells[0][-1]
    return label is not None and (label == example or _english(settings).get(label) != example)


def keeps_label(earlier: TableSettings, later: TableSettings, column: str) -> bool:
    """Tell whether a label that nobody has chosen stays with its column, which is called `column` after the edit.

    It stays in an example that has only been amended, and in a table that the visitor has already typed. While a new
    table is taking the example's place, the label is found afresh, as it is for a file.
    """
    names, *rows = later.data.example_cells
    english = _english(later)
    if 2 * len(set(names) & set(map(english.get, later.column_names()))) >= len(names):
        return True
    if english.get(earlier.label) == names[-1] or set(kit.translate_cells(earlier.table[1:], english)) <= set(rows):
        return False
    if later.column_names() != earlier.column_names():
        return True
    # A last column of 1, 2 and 3 must not lose the label to a column of text, which the guess for a file prefers.
    classes = set(_cells(later, column)) - {""}
    return column == later.column_names()[-1] and 2 <= len(classes) <= max(2, len(later.table) // 2)


def is_left_over(row: Sequence[str | None], settings: TableSettings) -> bool:
    """Tell whether the row to classify has a value of the example's that the visitor's own table does not have."""
    names, *rows = settings.data.example_cells
    english = _english(settings)
    if 2 * sum(each in rows for each in kit.translate_cells(settings.table[1:], english)) >= len(rows):
        return False  # The example has only been amended, perhaps to see what an unseen value does.
    for column, cell in zip(settings.others(), row, strict=False):
        is_examples = cell in english or (cell in EXAMPLE_ROWS[settings.data.name] and english.get(column) not in names)
        if is_examples and cell not in _cells(settings, column):
            return True
    return False
