"""Reading the cells of a table that is typed on the page."""

import re

import pandas as pd

from bayesviz.data.conversion import convert_columns
from bayesviz.data.missing import MISSING_CELLS, MISSING_NUMBER_PATTERN
from bayesviz.data.options import ReadOptions
from bayesviz.data.report import AmbiguousError, Report
from bayesviz.data.text_column import TEXT_DTYPE, TextColumn
from bayesviz.errors import InputError
from bayesviz.kit.cells import Cells
from bayesviz.kit.grid import COLUMNS, distinct_names
from bayesviz.language.messages import say, sentences
from bayesviz.language.number_parsing import FULL_WIDTH, possible_values

# A number with at most one point or comma, such as -1,5 or 2e3 or 40%.
UNGROUPED_NUMBER = re.compile(r"[+−-]?\d*[.,]?\d+(e[+-]?\d+)?\s*%?", re.IGNORECASE)


def is_missing(cell: str) -> bool:
    """Tell whether a typed cell stands for a missing value."""
    return cell in MISSING_CELLS


def read_typed_table(table: Cells) -> tuple[pd.DataFrame, str]:
    """Read the cells as those of a file are read. Also return a warning if some could be read in another way."""
    header, *rows = table
    cells = [_with_plain_commas([cell.strip() for cell in column]) for column in zip(*rows, strict=True)]
    cells = _with_decimal_points(cells)
    names = distinct_names(header, COLUMNS)
    report = Report(separator=",")
    columns = [
        TextColumn.from_cells(name, pd.Series(each, dtype=TEXT_DTYPE)) for name, each in zip(names, cells, strict=True)
    ]
    try:
        frame = convert_columns(columns, ReadOptions(), report)
    except AmbiguousError as error:
        advice = say("If so, type it with digits only. If not, type it with a decimal point.")
        raise InputError(sentences(error.question.text, advice)) from None
    # The advice follows a yes-or-no question on how some of the cells are meant.
    advice = say("If so, retype those cells. Until then, they stay as they are written.")
    return frame, sentences(report.questions[0].text, advice) if report.questions else ""


def _with_plain_commas(column: list[str]) -> list[str]:
    """In a column of numbers, replace the full-width comma of a Chinese keyboard with an ordinary one."""
    return [cell.replace("，", ",") for cell in column] if all(map(_fits_among_numbers, column)) else column


def _with_decimal_points(columns: list[list[str]]) -> list[list[str]]:
    """Read 20,5 and 20.5 alike. A file has one decimal mark, but a table may be typed in two languages."""
    numeric = [column for column in columns if all(map(_fits_among_numbers, column))]
    with_comma = (cell.translate(FULL_WIDTH).rstrip("%") for column in numeric for cell in column if "," in cell)
    if all(len(possible_values(cell)) > 1 for cell in with_comma):
        return columns  # Every comma is like the one in 1,250, and may separate thousands.
    return [[cell.replace(",", ".") for cell in column] if column in numeric else column for column in columns]


def _fits_among_numbers(cell: str) -> bool:
    is_blank = is_missing(cell) or re.fullmatch(MISSING_NUMBER_PATTERN, cell)
    return bool(is_blank or UNGROUPED_NUMBER.fullmatch(cell.translate(FULL_WIDTH)))
