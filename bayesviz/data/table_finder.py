"""Finding the table among a file's rows: its header, its data, and the titles, comments and remarks around them.

A row is skipped only on clear evidence, and always with a note. A doubtful row is kept, and the user is asked about it.
"""

import re
from collections.abc import Iterator
from itertools import chain, compress, islice, pairwise
from statistics import mode

from bayesviz.data.delimited import COMMENT_MARKS
from bayesviz.data.limits import MAX_COLUMNS, MAX_ROWS
from bayesviz.data.missing import MISSING_CELLS, MISSING_NUMBER_PATTERN
from bayesviz.data.options import ReadOptions, Rows
from bayesviz.data.report import AmbiguousError, Question, Report, describe_rows
from bayesviz.errors import InputError
from bayesviz.language.messages import plural, quoted, say

SAMPLE_ROWS = 100  # This many rows are examined to see what the values of each column look like.
MAX_TITLE_ROWS = 30  # how far below a possible title to look for a better header
MAX_PREAMBLE_ROWS = 500  # The table must start within this many rows, not counting comments.
MAX_DOUBTFUL_ROWS = 100
MAX_SHEET_ROWS = 2**20  # Excel's limit, against which empty rows count too
MAX_UNIT_LENGTH = 12
TOO_MANY_ROWS = say("The table has more than {most:,} rows, which is the limit.", most=MAX_ROWS)
_NUMBER = re.compile(r"[(+−－-]?[$€£¥₽₹]?[.,]?\d[\d.,．。' ]*(e[+-]?\d+)? ?[%$€£¥₽₹]?[)*#-]?", re.IGNORECASE)
_MISSING = re.compile("|".join([MISSING_NUMBER_PATTERN, *map(re.escape, MISSING_CELLS)]))
_YEAR = re.compile(r"(19|20)\d\d")


class FileRow(list[str]):
    """The cells of a row, up to the last non-empty one. `width` also counts the empty cells after that one."""

    __slots__ = "is_space_separated", "number", "width"

    def __init__(self, cells: list[str], number: int, separator: str) -> None:
        super().__init__(map(str.strip, cells))
        self.number = number
        self.width = min(len(cells), MAX_COLUMNS)
        self.is_space_separated = separator == " "
        while self and not self[-1]:
            self.pop()
        if len(self) > MAX_COLUMNS:
            fields = {"row": number, "columns": plural("{n:,} column", "{n:,} columns", len(self))}
            raise InputError(say("Row {row:,} has {columns}, and the limit is {most}.", most=MAX_COLUMNS, **fields))

    def count_filled(self) -> int:
        """Count the non-empty cells.

        If there are two or more, an empty first cell counts too, because pandas leaves its index column unnamed.
        """
        filled = sum(map(bool, self))
        return filled + (not self[0] and filled > 1)

    def is_comment(self) -> bool:
        # A first cell such as #ff0000 or #1 is data.
        return self[0].startswith(COMMENT_MARKS) and (" " in self[0] or len(self) == 1 or self.is_space_separated)

    def is_caption(self, table_width: int) -> bool:
        """Return whether the row is a lone cell, or a label with its value, as in “Exported:, 2020”."""
        return self.count_filled() == 1 < table_width or (self[0].endswith(":") and len(self) <= 2)

    def as_header(self) -> list[str]:
        """Return the cells without a prefix that headers can have: NumPy writes “#”, and NIST's files “Data:”."""
        has_prefix = self.is_space_separated and len(self) > 1 and self[0] in (*COMMENT_MARKS, "Data:")
        return self[1:] if has_prefix else self


def find_table(cells: Rows, options: ReadOptions, report: Report) -> tuple[list[str], Iterator[FileRow]]:
    """Return the names of the columns, blank where the file gives none, and a lazy iterator over the rows of data."""
    rows = _non_empty_rows(cells, set(options.skip or ()), report)
    may_skip = options.skip is None  # If the user has listed the rows to skip, we skip no others.
    if may_skip:
        rows = _skip_comments(rows, report)
    if not (sample := list(islice(rows, MAX_PREAMBLE_ROWS))):
        raise InputError(say("The file holds no table."))
    if may_skip:
        sample = _skip_titles(sample, options.header, report)
    first, *body = sample[:SAMPLE_ROWS]
    report.header = _is_header(first, body, report) if options.header is None else options.header
    if report.header:
        names = _column_names(first, body, report)
        sample = sample[1:]
    else:
        if may_skip and first.is_space_separated and first[0] in COMMENT_MARKS:
            # This comment was kept only because it might have been the header.
            report.skipped[sample.pop(0).number] = say("comments")
        names = [""] * mode(row.width for row in sample[:SAMPLE_ROWS])
    join_extra = _last_column_overflows(sample[:SAMPLE_ROWS], len(names), first.width, report.separator)
    if not join_extra and not first.is_space_separated:
        names += [""] * (first.width - len(names))  # Empty cells at the end of the header are columns without a name.
    if may_skip and report.header and body and _is_units_row(body[0], body[1:], report):
        report.skipped[sample.pop(0).number] = say("units under the header")
    rows = chain(sample, rows)
    if may_skip:
        header = first.as_header() if report.header else []
        rows = _skip_remarks(rows, header, len(names), body, report)
    return names, _fit_to_width(rows, len(names), join_extra, may_skip, report)


def _non_empty_rows(cells: Rows, skip: set[int], report: Report) -> Iterator[FileRow]:
    """Yield the rows that are neither empty nor in `skip`, numbered as in a spreadsheet."""
    count, reason = 0, say("as chosen")
    for number, row_cells in enumerate(cells, 1):
        # This limit is loose, because titles and comments count here. The reader counts the table's own rows later.
        if number > MAX_SHEET_ROWS or count > 2 * MAX_ROWS:
            raise InputError(TOO_MANY_ROWS)
        if number in skip:
            report.skipped[number] = reason
        elif row := FileRow(row_cells, number, report.separator):
            count += 1
            yield row


def _skip_comments(rows: Iterator[FileRow], report: Report) -> Iterator[FileRow]:
    """Drop the comments, except those that could be the header of the rows below or belong to the data above."""
    width_above, reason = 0, say("comments")
    sentinel = FileRow(["#"], 0, "")  # The last row needs a row below it, too.
    for row, below in pairwise(chain(rows, [sentinel])):
        if row.is_comment():
            is_header = not below.is_comment() and len(row.as_header()) == len(below) != width_above
            is_data = row.width == width_above and not row.is_space_separated
            if len(row) == 1 or not (is_header or is_data):
                report.skipped[row.number] = reason
                continue
        width_above = row.width
        yield row


def _skip_titles(rows: list[FileRow], has_header: bool | None, report: Report) -> list[FileRow]:
    start = _count_description_rows(rows)
    table_width = mode(map(len, reversed(rows[start : start + SAMPLE_ROWS])))  # In a tie, the later rows win.
    start = next((i for i in range(start, len(rows) - 1) if not _is_title(rows[i:], table_width, has_header)), start)
    if start and not has_header and _caption_may_be_data(last := rows[start - 1], rows[start : start + SAMPLE_ROWS]):
        report.doubtful_rows[last.number] = last[-1]
        start -= 1
    report.skipped |= {row.number: say("a title above the table") for row in rows[:start]}
    return rows[start:]


def _count_description_rows(rows: list[FileRow]) -> int:
    """Count the rows of a long description above a table of numbers.

    Prose has no regular shape to recognise, so we find the first three rows of numbers and look back from there.
    """
    is_numeric = [len(row) > 1 and all(map(_NUMBER.fullmatch, row)) for row in rows]
    start = next((i for i in range(len(rows) - 2) if all(is_numeric[i : i + 3])), 0)
    uneven = [i for i, row in enumerate(rows[:start]) if rows[start].width not in (row.width, len(row.as_header()))]
    # The rows above are prose if more than three, and more than half of them, differ in width from the table.
    is_prose = len(uneven) > max(3, start / 2) and not _NUMBER.fullmatch(rows[uneven[-1]][0])
    return uneven[-1] + 1 if is_prose else 0


def _is_title(rows: list[FileRow], table_width: int, has_header: bool | None) -> bool:
    """Return whether the first row is a caption, or has a better header between itself and the data."""
    row = rows[0]
    if row.is_caption(table_width):
        return True
    is_poor_header = row.is_comment() or (row.is_space_separated and len(row.as_header()) != table_width)
    for i, candidate in enumerate(rows[:MAX_TITLE_ROWS]):
        n_names, n_values = _count_names_and_values(candidate, rows[i + 1 : i + SAMPLE_ROWS])
        if n_values > n_names or has_header is False:
            break
        if i and n_names > n_values and (is_poor_header or candidate.count_filled() > row.count_filled()):
            return True
    return False


def _caption_may_be_data(row: FileRow, below: list[FileRow]) -> bool:
    """Return whether a caption directly above the data may instead be a row of data whose other cells are empty."""
    if not below or row.width != len(below[0]) or not row.is_caption(row.width):
        return False
    n_names, n_values = _count_names_and_values(below[0], below[1:])
    return n_values > n_names and not _is_remark(row, below)


def _is_header(first: FileRow, body: list[FileRow], report: Report) -> bool:
    """Decide whether the first row names the columns, and ask the user if the evidence is mixed."""
    if _caption_may_be_data(first, body):
        first, *body = body  # A nearly empty row gives no evidence, so the next row decides.
    n_names, n_values = _count_names_and_values(first, body)
    numbers = [cell for cell in first if _NUMBER.fullmatch(cell)]
    counts_from_zero = len(numbers) > 1 and numbers == [str(n) for n in range(len(numbers))]
    text = say("Does row {row}, {cells}, name the columns?", row=first.number, cells=quoted(", ".join(first)))
    question = Question(text, {"header": True}, {"header": False})
    # Numbers beside names, or the numbers 0, 1, 2 that pandas writes, may well be a header.
    if n_values > n_names and n_values == len(numbers) and (n_names or counts_from_zero):
        raise AmbiguousError(question)
    if n_values > n_names:
        report.warnings.append(say("No header was found, so the columns are numbered."))
    elif body and (n_values or not n_names):
        report.questions.append(question)
    return n_values <= n_names


def _column_names(header: FileRow, body: list[FileRow], report: Report) -> list[str]:
    names = [" ".join(name.split()) for name in header.as_header()]
    # R and pandas start each row with the row's name, and leave that column out of the header.
    has_extra_cell = len(body) > 1 and all(len(row) == len(names) + 1 for row in body)
    first_cells = [row[0] for row in body]
    are_numbered = first_cells == [str(n) for n in range(1, len(body) + 1)]
    are_named = report.separator in (" ", "\t") and len(set(first_cells)) == len(body)
    report.has_row_names = has_extra_cell and (are_numbered or are_named)
    return ["", *names] if report.has_row_names else names


def _last_column_overflows(rows: list[FileRow], width: int, header_width: int, separator: str) -> bool:
    """Return whether extra cells belong to the last column, because a few of its sentences contain the separator."""
    holds_sentences = separator not in ("", " ") and _is_prose(_column_values(rows, width - 1))
    few_are_too_long = 4 * sum(len(row) > width for row in rows) <= len(rows)
    return holds_sentences and (header_width > width or width == 2) and few_are_too_long


def _is_units_row(row: FileRow, below: list[FileRow], report: Report) -> bool:
    """Return whether a row has short words above the numeric columns. A row like “Ann, ill, ill” is only doubtful."""
    numeric = [_is_numeric(_column_values(below, position)) for position in range(len(row))]
    words = [cell for cell in compress(row, numeric) if cell == "-" or not _MISSING.fullmatch(cell)]
    if not words or any(len(cell) > MAX_UNIT_LENGTH or _NUMBER.fullmatch(cell) for cell in words):
        return False
    if all(is_numeric or _MISSING.fullmatch(cell) for cell, is_numeric in zip(row, numeric, strict=True)):
        return True
    _, n_values = _count_names_and_values(row, below)
    if len(words) - words.count("-") < 2 or n_values:
        return False
    if not (has_symbols := bool(re.search(r"[(\[%°²³^/]", "".join(words)))):
        report.doubtful_rows[row.number] = ", ".join(row)
    return has_symbols


def _skip_remarks(
    rows: Iterator[FileRow], header: list[str], width: int, body: list[FileRow], report: Report
) -> Iterator[FileRow]:
    """Drop repetitions of the header, and remarks below the table."""
    # Rows that hold only a phrase are held back. They are data if another row of data follows them.
    pending: list[FileRow] = []
    for row in rows:
        if row == header:
            report.skipped[row.number] = say("the header again")
        elif len(row) < width and not any(row[:-1]) and " " in row[-1] and not _NUMBER.fullmatch(row[-1]):
            pending.append(row)
        else:
            yield from (*pending, row)
            pending = []
    for i, row in enumerate(pending):
        if _is_remark(row, body):
            report.skipped |= {remark.number: say("a remark below the table") for remark in pending[i:]}
            break
        report.doubtful_rows[row.number] = row[-1]
        yield row


def _fit_to_width(
    rows: Iterator[FileRow], width: int, join_extra: bool, may_skip: bool, report: Report
) -> Iterator[FileRow]:
    """Yield rows with one cell for each column. If only a few rows cannot be made to fit, offer to skip them."""
    joined_rows, n_fitting = [], 0
    for row in rows:
        if len(row) > width and join_extra:
            row[width - 1 :] = [f"{report.separator} ".join(row[width - 1 :])]
            joined_rows.append(row.number)
        if len(row) > width or (len(row) < width and row.is_space_separated):
            report.doubtful_rows[row.number] = row[0]
            report.width_error = report.width_error or say(
                "Row {row:,} has {cells}, but the table has {columns}. Name every column, and put quotation "
                "marks around any cell that holds the separator, or skip that row.",
                row=row.number,
                cells=plural("{n} cell", "{n} cells", len(row)),
                columns=plural("{n} column", "{n} columns", width),
            )
            if not may_skip or len(report.doubtful_rows) > MAX_DOUBTFUL_ROWS:
                raise InputError(report.width_error)
        else:
            row += [""] * (width - len(row))
            n_fitting += 1
            yield row
    if report.width_error and len(report.doubtful_rows) >= n_fitting:
        raise InputError(report.width_error)
    if joined_rows:
        warning = say("In {rows}, cells beyond the last column are joined to it.", rows=describe_rows(joined_rows))
        report.warnings.append(warning)


def _column_values(rows: list[FileRow], position: int) -> list[str]:
    return [row[position] for row in rows if position < len(row) and not _MISSING.fullmatch(row[position])]


def _is_numeric(column: list[str]) -> bool:
    return bool(column) and 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in column) >= len(column)


def _is_prose(column: list[str]) -> bool:
    half = len(column) / 2
    return sum(" " in cell for cell in column) > half and len(set(column)) > half and not _is_numeric(column)


def _count_names_and_values(row: FileRow, below: list[FileRow]) -> tuple[int, int]:
    """Count the cells of a row that look like the name of their column, and those that look like one of its values."""
    n_names = n_values = 0
    below = [other for other in below if other != row.as_header()]
    for position, cell in enumerate(row.as_header()):
        if _MISSING.fullmatch(cell) or not (column := _column_values(below, position)):
            continue
        if _is_numeric(column):
            # A year above numbers that are mostly not years is the name of the column.
            is_year = _YEAR.fullmatch(cell) and 2 * sum(bool(_YEAR.fullmatch(other)) for other in column) < len(column)
            if _NUMBER.fullmatch(cell) and not is_year:
                n_values += 1
            else:
                n_names += 1
        # A value of a text column occurs again below, or is a sentence among sentences.
        elif cell in column or (_is_prose(column) and cell.count(" ") > 3):
            n_values += 1
        # A name is absent from a column whose values repeat, or is a single word above sentences.
        elif 2 * len(set(column)) <= len(column) + 1 or (_is_prose(column) and " " not in cell):
            n_names += 1
    return n_names, n_values


def _is_remark(row: FileRow, body: list[FileRow]) -> bool:
    """Return whether a row's last cell clearly is no value of its column. A phrase like “Los Angeles” could be one."""
    column, phrase = _column_values(body, len(row) - 1), row[-1]
    is_sentence = ": " in phrase or phrase.count(" ") > 7 or phrase.startswith("*")
    return _is_numeric(column) or (is_sentence and not _is_prose([cell for cell in column if cell != phrase]))
