"""Reading the cells of a table that is typed on the page."""

import re

import pandas as pd

from bayesviz.data.columns import MISSING, NO_NUMBER, TEXT, Column, typed
from bayesviz.data.reading import AmbiguousError, Reading, Report
from bayesviz.errors import InputError
from bayesviz.kit.cells import COLUMNS, Cells
from bayesviz.kit.typed import distinct_names
from bayesviz.language.messages import say, sentences
from bayesviz.language.reading import FULL_WIDTH, readings

UNGROUPED_NUMBER = re.compile(r"[+−-]?\d*[.,]?\d+(e[+-]?\d+)?\s*%?", re.IGNORECASE)


def read_typed(table: Cells) -> tuple[pd.DataFrame, Report]:
    header, *rows = table
    cells = pd.DataFrame(
        [[cell.strip() for cell in row] for row in rows], columns=distinct_names(header, COLUMNS), dtype=TEXT
    )
    cells, report = _with_decimal_points(cells), Report(separator=",")
    try:
        return typed([Column.of(name, cells[name]) for name in cells], Reading(), report), report
    except AmbiguousError as error:
        advice = say("If so, type it with digits only. If not, type it with a decimal point.")
        raise InputError(sentences(error.question.text, advice)) from None


def _with_decimal_points(cells: pd.DataFrame) -> pd.DataFrame:
    """Read 20,5 and 20.5 alike. A file has one decimal mark, but a table may be typed in two languages."""
    numeric = {}
    for name, column in cells.items():
        filled = column[~column.isin(MISSING) & ~column.str.fullmatch(NO_NUMBER)]
        numbers = [cell.translate(FULL_WIDTH) for cell in filled]
        if all(map(UNGROUPED_NUMBER.fullmatch, numbers)):
            numeric[name] = numbers
    with_comma = (number.rstrip("%") for numbers in numeric.values() for number in numbers if "," in number)
    if all(len(readings(number)) > 1 for number in with_comma):
        return cells  # any commas are as in 1,250, and may separate thousands
    return cells.apply(lambda column: column.str.replace(",", ".") if column.name in numeric else column)
