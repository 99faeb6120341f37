"""Making sense of the top of a table: the titles above it, the row that names its columns, and any row of units."""

import re
from itertools import compress
from statistics import mode

from bayesviz.data import file_rows
from bayesviz.data.file_rows import MISSING_CELL, NUMBER_CELL, FileRow, count_names_and_values
from bayesviz.data.report import AmbiguousError, Question, Report
from bayesviz.language.messages import quoted, say

SAMPLE_ROWS = 100  # This many rows are examined to see what the values of each column look like.
MAX_TITLE_ROWS = 30  # how far below a possible title to look for a better header
MAX_UNIT_LENGTH = 12


def skip_titles(rows: list[FileRow], has_header: bool | None, report: Report) -> list[FileRow]:
    """Return the rows from the start of the table on. `has_header` is None if the user has not said."""
    start = _count_description_rows(rows)
    table_width = mode(map(len, reversed(rows[start : start + SAMPLE_ROWS])))  # In a tie, the later rows win.
    start = next((i for i in range(start, len(rows) - 1) if not _is_title(rows[i:], table_width, has_header)), start)
    if start > 0 and not has_header and _caption_may_be_data(rows[start - 1], rows[start : start + SAMPLE_ROWS]):
        start -= 1
        report.doubtful_rows[rows[start].number] = rows[start][-1]  # The row is kept, and the user is asked about it.
    report.skipped |= {row.number: say("a title above the table") for row in rows[:start]}
    return rows[start:]


def _count_description_rows(rows: list[FileRow]) -> int:
    """Count the rows of a long description above a table of numbers.

    Prose has no regular shape to recognise, so we find the first three rows of numbers and look back from there.
    """
    is_numeric = [len(row) > 1 and all(map(NUMBER_CELL.fullmatch, row)) for row in rows]
    start = next((i for i in range(len(rows) - 2) if all(is_numeric[i : i + 3])), 0)
    uneven = [i for i, row in enumerate(rows[:start]) if rows[start].width not in (row.width, len(row.as_header()))]
    # The rows above are prose if more than three, and more than half of them, differ in width from the table.
    is_prose = len(uneven) > max(3, start / 2) and not NUMBER_CELL.fullmatch(rows[uneven[-1]][0])
    return uneven[-1] + 1 if is_prose else 0


def _is_title(rows: list[FileRow], table_width: int, has_header: bool | None) -> bool:
    """Return whether the first row is a caption, or has a better header between itself and the data."""
    row = rows[0]
    if row.is_caption(table_width):
        return True
    is_poor_header = row.is_comment() or (row.is_space_separated and len(row.as_header()) != table_width)
    for i, candidate in enumerate(rows[:MAX_TITLE_ROWS]):
        n_names, n_values = count_names_and_values(candidate, rows[i + 1 : i + SAMPLE_ROWS])
        if n_values > n_names or has_header is False:
            break
        if i > 0 and n_names > n_values and (is_poor_header or candidate.count_filled() > row.count_filled()):
            return True
    return False


def _caption_may_be_data(row: FileRow, below: list[FileRow]) -> bool:
    """Return whether a caption directly above the data may instead be a row of data whose other cells are empty."""
    if not below or row.width != len(below[0]) or not row.is_caption(row.width):
        return False
    n_names, n_values = count_names_and_values(below[0], below[1:])
    return n_values > n_names and not file_rows.is_remark(row, below)


def is_header(first: FileRow, body: list[FileRow], report: Report) -> bool:
    """Decide whether the first row names the columns, and ask the user if the evidence is mixed."""
    if _caption_may_be_data(first, body):
        first, *body = body  # A nearly empty row gives no evidence, so the next row decides.
    n_names, n_values = count_names_and_values(first, body)  # the cells that look like column names, and like data
    numbers = [cell for cell in first if NUMBER_CELL.fullmatch(cell)]
    counts_from_zero = len(numbers) > 1 and numbers == [str(n) for n in range(len(numbers))]
    text = say("Does row {row}, {cells}, name the columns?", row=first.number, cells=quoted(", ".join(first)))
    question = Question(text, yes={"header": True}, no={"header": False})
    # Numbers beside names, or the numbers 0, 1, 2 that pandas writes, may well be a header.
    if n_values > n_names and n_values == len(numbers) and (n_names or counts_from_zero):
        raise AmbiguousError(question)
    if n_values > n_names:
        report.warnings.append(say("No header was found, so the columns are numbered."))
    elif body and (n_values or not n_names):
        report.questions.append(question)
    return n_values <= n_names


def column_names(header: FileRow, body: list[FileRow], report: Report) -> list[str]:
    names = [" ".join(name.split()) for name in header.as_header()]
    # R and pandas start each row with the row's name, and leave that column out of the header.
    has_extra_cell = len(body) > 1 and all(len(row) == len(names) + 1 for row in body)
    first_cells = [row[0] for row in body]
    are_numbered = first_cells == [str(n) for n in range(1, len(body) + 1)]
    are_named = report.separator in (" ", "\t") and len(set(first_cells)) == len(body)
    report.has_row_names = has_extra_cell and (are_numbered or are_named)
    return ["", *names] if report.has_row_names else names


def is_units_row(row: FileRow, below: list[FileRow], report: Report) -> bool:
    """Return whether a row has units, such as kg, above the numeric columns. “Ann, ill, ill” is kept as doubtful."""
    numeric = [file_rows.is_numeric_column(file_rows.column_values(below, position)) for position in range(len(row))]
    words = [cell for cell in compress(row, numeric) if cell == "-" or not MISSING_CELL.fullmatch(cell)]
    if not words or any(len(cell) > MAX_UNIT_LENGTH or NUMBER_CELL.fullmatch(cell) for cell in words):
        return False
    if all(is_numeric or MISSING_CELL.fullmatch(cell) for cell, is_numeric in zip(row, numeric, strict=True)):
        return True
    _, n_values = count_names_and_values(row, below)
    if len(words) - words.count("-") < 2 or n_values:
        return False
    if not (has_symbols := bool(re.search(r"[(\[%°²³^/]", "".join(words)))):
        report.doubtful_rows[row.number] = ", ".join(row)
    return has_symbols
