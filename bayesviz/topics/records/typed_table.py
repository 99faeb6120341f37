"""Reading the cells of a table that is typed on the page."""

import re

import pandas as pd

from bayesviz import kit
from bayesviz.data.columns import MISSING, NO_NUMBER, TEXT, Column, typed
from bayesviz.data.reading import AmbiguousError, Reading, Report
from bayesviz.kit import say

UNGROUPED_NUMBER = re.compile(r"[+−-]?\d*[.,]?\d+(e[+-]?\d+)?\s*%?", re.IGNORECASE)


def read_typed(table: kit.Cells) -> tuple[pd.DataFrame, Report]:
    header, *rows = table
    cells = [_with_plain_commas([cell.strip() for cell in column]) for column in zip(*rows, strict=True)]
    cells = _with_decimal_points(cells)
    names, report = kit.distinct_names(header, kit.COLUMNS), Report(separator=",")
    columns = [Column.of(name, pd.Series(each, dtype=TEXT)) for name, each in zip(names, cells, strict=True)]
    try:
        return typed(columns, Reading(), report), report
    except AmbiguousError as error:
        advice = say("If so, type it with digits only. If not, type it with a decimal point.")
        raise kit.InputError(kit.sentences(error.question.text, advice)) from None


def _with_plain_commas(column: list[str]) -> list[str]:
    """In a column of numbers, the comma of a Chinese keyboard is read as any other. Words keep theirs."""
    return [cell.replace("，", ",") for cell in column] if all(map(_fits_among_numbers, column)) else column


def _with_decimal_points(columns: list[list[str]]) -> list[list[str]]:
    """Read 20,5 and 20.5 alike. A file has one decimal mark, but a table may be typed in two languages."""
    numeric = [column for column in columns if all(map(_fits_among_numbers, column))]
    with_comma = (cell.translate(kit.FULL_WIDTH).rstrip("%") for column in numeric for cell in column if "," in cell)
    if all(len(kit.possible_values(cell)) > 1 for cell in with_comma):
        return columns  # any commas are as in 1,250, and may separate thousands
    return [[cell.replace(",", ".") for cell in column] if column in numeric else column for column in columns]


def _fits_among_numbers(cell: str) -> bool:
    is_missing = cell in MISSING or re.fullmatch(NO_NUMBER, cell)
    return bool(is_missing or UNGROUPED_NUMBER.fullmatch(cell.translate(kit.FULL_WIDTH)))
