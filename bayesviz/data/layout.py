"""Finding a table among a file's rows: its header, and what stands above, within and below it.

A row is left out only on clear signs, and always with a note. A doubtful row is kept, and asked about.
"""

import re
from collections.abc import Iterator
from itertools import chain, compress, islice, pairwise
from statistics import mode

from bayesviz.data.columns import MISSING, NO_NUMBER
from bayesviz.data.delimited import COMMENT_MARKS
from bayesviz.data.reading import MAX_COLUMNS, MAX_ROWS, AmbiguousError, Question, Reading, Report, Rows, named_rows
from bayesviz.errors import InputError
from bayesviz.language.messages import plural, quoted, say

SAMPLE, MAX_TITLES = 100, 30  # rows from which the header is found, and among which
PREAMBLE = 500  # rows in which the table must start, apart from comments
TOO_LONG = say("The table has more than {most:,} rows, which is the limit.", most=MAX_ROWS)
_NUMBER = re.compile(r"[(+−－-]?[$€£¥₽₹]?[.,]?\d[\d.,．。' ]*(e[+-]?\d+)? ?[%$€£¥₽₹]?[)*#-]?", re.IGNORECASE)
_GAP = re.compile("|".join([NO_NUMBER, *map(re.escape, MISSING)]))
_YEAR = re.compile(r"(19|20)\d\d")


class Row(list[str]):
    """Its cells up to the last one that is filled. `width` counts the empty ones after that, too."""

    __slots__ = "number", "spaced", "width"

    def __init__(self, cells: list[str], number: int, separator: str) -> None:
        super().__init__(map(str.strip, cells))
        self.number, self.width, self.spaced = number, min(len(cells), MAX_COLUMNS), separator == " "
        while self and not self[-1]:
            self.pop()
        if len(self) > MAX_COLUMNS:
            fields = {"row": number, "columns": plural("{n:,} column", "{n:,} columns", len(self))}
            raise InputError(say("Row {row:,} has {columns}, and the limit is {most}.", most=MAX_COLUMNS, **fields))

    def fullness(self) -> int:
        """A table saved with its index has no name for its first column, so a blank one counts before two others."""
        filled = sum(map(bool, self))
        return filled + (not self[0] and filled > 1)

    def is_comment(self) -> bool:
        """A first cell such as #ff0000 or #1 is data."""
        return self[0].startswith(COMMENT_MARKS) and (" " in self[0] or len(self) == 1 or self.spaced)

    def is_caption(self, table_width: int) -> bool:
        """Whether it is a lone cell, or a label with its value, as in “Exported:, 2020”."""
        return self.fullness() == 1 < table_width or (self[0].endswith(":") and len(self) <= 2)

    def as_names(self) -> list[str]:
        """NumPy writes its header as a comment, and NIST writes “Data:” before it."""
        return self[1:] if self.spaced and len(self) > 1 and self[0] in (*COMMENT_MARKS, "Data:") else self


def find_table(cells: Rows, reading: Reading, report: Report) -> tuple[list[str], Iterator[Row]]:
    """A name for each column, blank where the file gives none, and the rows of data, which are read lazily."""
    rows = _filled(cells, set(reading.skip or ()), report)
    if deciding := reading.skip is None:
        rows = _without_comments(rows, report)
    if not (sample := list(islice(rows, PREAMBLE))):
        raise InputError(say("The file holds no table."))
    if deciding:
        sample = _below_titles(sample, reading.header, report)
    first, *body = sample[:SAMPLE]
    report.header = _has_header(first, body, report) if reading.header is None else reading.header
    if report.header:
        names, sample = _names(first, body, report), sample[1:]
    else:
        if deciding and first.spaced and first[0] in COMMENT_MARKS:  # it was only kept as a possible header
            report.skipped[sample.pop(0).number] = say("comments")
        names = [""] * mode(row.width for row in sample[:SAMPLE])
    spills = _spills(sample[:SAMPLE], len(names), first.width, report.separator)
    if not spills and not first.spaced:
        names += [""] * (first.width - len(names))  # the header has left room for columns without a name
    if deciding and report.header and body and _is_units(body[0], body[1:], report):
        report.skipped[sample.pop(0).number] = say("units under the header")
    rows = chain(sample, rows)
    if deciding:
        header = first.as_names() if report.header else []
        rows = _without_remarks(rows, header, len(names), body, report)
    return names, _fitted(rows, len(names), spills, deciding, report)


def _filled(cells: Rows, skip: set[int], report: Report) -> Iterator[Row]:
    """The rows with anything in them, numbered as in a spreadsheet."""
    filled, why = 0, say("as chosen")
    for number, each in enumerate(cells, 1):
        if number > 2**20 or filled > 2 * MAX_ROWS:  # the table's own rows are counted later
            raise InputError(TOO_LONG)
        if number in skip:
            report.skipped[number] = why
        elif row := Row(each, number, report.separator):
            filled += 1
            yield row


def _without_comments(rows: Iterator[Row], report: Report) -> Iterator[Row]:
    """A comment stays if it has the shape of the header of the rows below it, or of the data above it."""
    width_above, why = 0, say("comments")
    for row, below in pairwise(chain(rows, [Row(["#"], 0, "")])):  # so that the last row has one below it, too
        if row.is_comment():
            is_header = not below.is_comment() and len(row.as_names()) == len(below) != width_above
            is_data = row.width == width_above and not row.spaced
            if len(row) == 1 or not (is_header or is_data):
                report.skipped[row.number] = why
                continue
        width_above = row.width
        yield row


def _below_titles(rows: list[Row], header: bool | None, report: Report) -> list[Row]:
    start = _description_length(rows)
    table_width = mode(map(len, reversed(rows[start : start + SAMPLE])))  # on a draw, the lowest rows win
    start = next((i for i in range(start, len(rows) - 1) if not _is_title(rows[i:], table_width, header)), start)
    if start and not header and _may_be_data(last := rows[start - 1], rows[start : start + SAMPLE]):
        report.doubtful[last.number] = last[-1]
        start -= 1
    report.skipped |= {row.number: say("a title above the table") for row in rows[:start]}
    return rows[start:]


def _description_length(rows: list[Row]) -> int:
    """How many of the first rows are a long description of a table of numbers. Such text has no shape to go by."""
    numeric = [len(row) > 1 and all(map(_NUMBER.fullmatch, row)) for row in rows]
    start = next((i for i in range(len(rows) - 2) if all(numeric[i : i + 3])), 0)
    uneven = [i for i, row in enumerate(rows[:start]) if rows[start].width not in (row.width, len(row.as_names()))]
    is_prose = len(uneven) > max(3, start / 2) and not _NUMBER.fullmatch(rows[uneven[-1]][0])
    return uneven[-1] + 1 if is_prose else 0


def _is_title(rows: list[Row], table_width: int, header: bool | None) -> bool:
    """Whether the first row is a caption, or has a better header between it and the data."""
    row = rows[0]
    if row.is_caption(table_width):
        return True
    is_misfit = row.is_comment() or (row.spaced and len(row.as_names()) != table_width)
    for i, candidate in enumerate(rows[:MAX_TITLES]):
        names, values = _signs(candidate, rows[i + 1 : i + SAMPLE])
        if values > names or header is False:
            break
        if i and names > values and (is_misfit or candidate.fullness() > row.fullness()):
            return True
    return False


def _may_be_data(row: Row, below: list[Row]) -> bool:
    """Directly above data, a caption may be a row of the same width whose other cells are empty."""
    if not below or row.width != len(below[0]) or not row.is_caption(row.width):
        return False
    names, values = _signs(below[0], below[1:])
    return values > names and not _is_remark(row, below)


def _has_header(first: Row, body: list[Row], report: Report) -> bool:
    if _may_be_data(first, body):
        first, *body = body  # such a row tells nothing, so the next one decides
    names, values = _signs(first, body)
    numbers = [cell for cell in first if _NUMBER.fullmatch(cell)]
    counting = len(numbers) > 1 and numbers == [str(n) for n in range(len(numbers))]
    text = say("Does row {row}, {cells}, name the columns?", row=first.number, cells=quoted(", ".join(first)))
    question = Question(text, {"header": True}, {"header": False})
    if values > names and values == len(numbers) and (names or counting):
        raise AmbiguousError(question)
    if values > names:
        report.warnings.append(say("No header was found, so the columns are numbered."))
    elif body and (values or not names):
        report.questions.append(question)
    return values <= names


def _names(header: Row, body: list[Row], report: Report) -> list[str]:
    names = [" ".join(name.split()) for name in header.as_names()]
    # R and pandas write a name for each row, and none for that column.
    longer = len(body) > 1 and all(len(row) == len(names) + 1 for row in body)
    firsts = [row[0] for row in body]
    numbered = firsts == [str(n) for n in range(1, len(body) + 1)]
    report.row_names = longer and (numbered or (report.separator in (" ", "\t") and len(set(firsts)) == len(body)))
    return ["", *names] if report.row_names else names


def _spills(rows: list[Row], width: int, room: int, separator: str) -> bool:
    """Whether cells beyond the last column belong to it, because a few of its messages held the separator."""
    holds_messages = separator not in ("", " ") and _is_prose(_column(rows, width - 1))
    return holds_messages and (room > width or width == 2) and 4 * sum(len(row) > width for row in rows) <= len(rows)


def _is_units(row: Row, below: list[Row], report: Report) -> bool:
    """Whether a row has short words over the columns of numbers. One such as “Ann, ill, ill” is only doubtful."""
    numeric = [_is_numeric(_column(below, position)) for position in range(len(row))]
    words = [cell for cell in compress(row, numeric) if cell == "-" or not _GAP.fullmatch(cell)]
    if not words or any(len(cell) > 12 or _NUMBER.fullmatch(cell) for cell in words):
        return False
    if all(is_numeric or _GAP.fullmatch(cell) for cell, is_numeric in zip(row, numeric, strict=True)):
        return True
    if len(words) - words.count("-") < 2 or _signs(row, below)[1]:
        return False
    if not (has_symbols := bool(re.search(r"[(\[%°²³^/]", "".join(words)))):
        report.doubtful[row.number] = ", ".join(row)
    return has_symbols


def _without_remarks(
    rows: Iterator[Row], header: list[str], width: int, body: list[Row], report: Report
) -> Iterator[Row]:
    """Without the header where it stands again, and without remarks at the end."""
    phrases: list[Row] = []  # rows of only some words, which are data unless they turn out to end the table
    for row in rows:
        if row == header:
            report.skipped[row.number] = say("the header again")
        elif len(row) < width and not any(row[:-1]) and " " in row[-1] and not _NUMBER.fullmatch(row[-1]):
            phrases.append(row)
        else:
            yield from (*phrases, row)
            phrases = []
    for i, row in enumerate(phrases):
        if _is_remark(row, body):
            report.skipped |= {remark.number: say("a remark below the table") for remark in phrases[i:]}
            break
        report.doubtful[row.number] = row[-1]
        yield row


def _fitted(rows: Iterator[Row], width: int, spills: bool, may_ask: bool, report: Report) -> Iterator[Row]:
    """Each row with one cell for each column. If a few have too many or too few, the user may leave them out."""
    joined, fitting = [], 0
    for row in rows:
        if len(row) > width and spills:
            row[width - 1 :] = [f"{report.separator} ".join(row[width - 1 :])]
            joined.append(row.number)
        if len(row) > width or (len(row) < width and row.spaced):
            report.doubtful[row.number] = row[0]
            report.misfit = report.misfit or say(
                "Row {row:,} has {cells}, but the table has {columns}. Name every column, and put quotation "
                "marks around any cell that holds the separator, or skip that row.",
                row=row.number,
                cells=plural("{n} cell", "{n} cells", len(row)),
                columns=plural("{n} column", "{n} columns", width),
            )
            if not may_ask or len(report.doubtful) > SAMPLE:
                raise InputError(report.misfit)
        else:
            row += [""] * (width - len(row))
            fitting += 1
            yield row
    if report.misfit and len(report.doubtful) >= fitting:
        raise InputError(report.misfit)
    if joined:
        report.warnings.append(
            say("In {rows}, cells beyond the last column are joined to it.", rows=named_rows(joined))
        )


def _column(rows: list[Row], position: int) -> list[str]:
    return [row[position] for row in rows if position < len(row) and not _GAP.fullmatch(row[position])]


def _is_numeric(column: list[str]) -> bool:
    return bool(column) and 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in column) >= len(column)


def _is_prose(column: list[str]) -> bool:
    half = len(column) / 2
    return sum(" " in cell for cell in column) > half and len(set(column)) > half and not _is_numeric(column)


def _signs(row: Row, below: list[Row]) -> tuple[int, int]:
    """How many of a row's cells look like the name of their column, and how many like one of its values."""
    names = values = 0
    below = [other for other in below if other != row.as_names()]
    for position, cell in enumerate(row.as_names()):
        if _GAP.fullmatch(cell) or not (column := _column(below, position)):
            continue
        if _is_numeric(column):
            year = _YEAR.fullmatch(cell) and 2 * sum(bool(_YEAR.fullmatch(other)) for other in column) < len(column)
            alike = _NUMBER.fullmatch(cell) and not year
            names, values = names + (not alike), values + bool(alike)
        elif cell in column or (_is_prose(column) and cell.count(" ") > 3):
            values += 1
        elif 2 * len(set(column)) <= len(column) + 1 or (_is_prose(column) and " " not in cell):
            names += 1
    return names, values


def _is_remark(row: Row, body: list[Row]) -> bool:
    """Whether a row's last cell clearly cannot be a value of its column, as “Los Angeles” could."""
    column, phrase = _column(body, len(row) - 1), row[-1]
    is_sentence = ": " in phrase or phrase.count(" ") > 7 or phrase.startswith("*")
    return _is_numeric(column) or (is_sentence and not _is_prose([cell for cell in column if cell != phrase]))
