"""Finding a table among a file's rows: its header, and what stands above, within and below it.

A row is left out only on clear signs, and always with a note.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice, pairwise, takewhile

from bayesviz.data.columns import MISSING, MISSING_NUMBER
from bayesviz.data.reading import MOST_COLUMNS, MOST_ROWS, Reading, Report, Rows, named_rows, too_many_rows
from bayesviz.errors import InputError
from bayesviz.language.messages import plural, quoted, say

Numbered = tuple[int, list[str]]
SAMPLE, MOST_TITLES = 100, 30  # rows from which the header is found, and among which
_NUMBER = re.compile(r"[(+−－-]?[$€£¥₽₹]?[.,]?\d[\d.,．' ]*(e[+-]?\d+)? ?[%$€£¥₽₹]?[)-]?", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")


class Layout:
    """`names` has a name for each column, blank where the file gives none. `rows` gives their cells, once."""

    def __init__(self, rows: Rows, reading: Reading, report: Report) -> None:
        self.report, self.deciding = report, reading.skip is None
        self.padded: dict[int, int] = {}  # how many cells the first rows have, with empty ones at the end
        self.row_names = False  # the first column only names the rows
        self.last = 0  # the number of the last row given
        filled = self._filled(rows, set(reading.skip or ()))
        sample = list(islice(filled, SAMPLE))
        if not sample:
            raise InputError(say("The file holds no table."))
        self.width = Counter(len(row) for _, row in reversed(sample)).most_common(1)[0][0]
        if self.deciding:
            titles = self._titles([row for _, row in sample], reading.header)
            report.skip([number for number, _ in sample[:titles]], say("a title above the table"))
            sample = sample[titles:]
        (number, first), body = sample[0], [row for _, row in sample[1:]]
        report.header = self._has_header(number, first, body) if reading.header is None else reading.header
        if report.header:
            self.header, self.names, sample = first, self._names(first, body), sample[1:]
        else:
            self.header, self.names = [], [""] * self._widest(sample)
        if self.deciding and report.header and body and _is_units(body[0], body[1:]):
            report.skip([sample.pop(0)[0]], say("units under the header"))
        self.spill = self._spill(number, [row for _, row in sample])
        self.rows = self._body(chain(sample, filled))

    def _filled(self, rows: Rows, skip: set[int]) -> Iterator[Numbered]:
        """Rows with anything in them, numbered as in a spreadsheet, without padding or empty cells at the end."""
        skipped = []
        for number, row in enumerate(rows, 1):
            if number > 2**20:
                raise too_many_rows()
            if number in skip:
                skipped.append(number)
            elif "".join(row).strip():
                if len(self.padded) < SAMPLE:
                    self.padded[number] = len(row)
                row = list(map(str.strip, row))
                while not row[-1]:
                    row.pop()
                if len(row) > MOST_COLUMNS:
                    raise InputError(
                        plural(
                            "Row {row:,} has {n:,} column, and the limit is {most}.",
                            "Row {row:,} has {n:,} columns, and the limit is {most}.",
                            len(row),
                            row=number,
                            most=MOST_COLUMNS,
                        )
                    )
                yield number, row
        self.report.skip(skipped, say("as chosen"))

    def _widest(self, sample: list[Numbered]) -> int:
        """Without a header, the width that most rows agree on."""
        agreed = Counter(self.padded[number] for number, _ in sample).most_common(1)[0][0]
        return min(agreed, MOST_COLUMNS)

    def _is_comment(self, row: list[str]) -> bool:
        return row[0].startswith("#") and (self.report.separator == " " or len(row) == 1 or row[0][1:2] == " ")

    def _uncommented(self, row: list[str]) -> list[str]:
        """NumPy writes its header as a comment."""
        return row[1:] if self.report.separator == " " and row[0] == "#" else row

    def _titles(self, rows: list[list[str]], header: bool | None) -> int:
        """How many of the first rows stand above the table."""
        signs = cache(lambda i: _signs(rows[i], rows[i + 1 :]))
        for i, (row, following) in enumerate(pairwise(rows)):
            # Later rows that could be the header. None stands below a row of data.
            later = takewhile(lambda j: signs(j)[0] >= signs(j)[1], range(i + 1, min(len(rows), MOST_TITLES)))
            rivals = [rows[j] for j in later if header is not False and signs(j)[0] > signs(j)[1]]
            if self._is_comment(row):
                complete = len(self._uncommented(row)) == self.width and not self._is_comment(following)
                if complete and not rivals and header is not False:
                    return i
            elif not (_fullness(row) == 1 < self.width or (row[0].endswith(":") and len(row) <= 2)):
                uneven = self.report.separator == " " and len(row) != self.width
                if (
                    not any(uneven or _fullness(rival) > _fullness(row) for rival in rivals)
                    or signs(i)[1] > signs(i)[0]
                ):
                    return i
        return 0

    def _has_header(self, number: int, first: list[str], body: list[list[str]]) -> bool:
        names, data = _signs(self._uncommented(first), body)
        numbers = [cell for cell in first if _NUMBER.fullmatch(cell)]
        counting = len(numbers) > 1 and numbers == [str(n) for n in range(len(numbers))]
        if data > names and data == len(numbers) and (names or counting):
            raise InputError(
                say(
                    "Row {row}, {cells}, could be the names of the columns or a row of data. Say whether the file has "
                    "a header.",
                    row=number,
                    cells=quoted(", ".join(first)),
                )
            )
        if data > names:
            self.report.losses.append(say("No header was found, so the columns are numbered."))
        elif body and (data or not names):
            self.report.losses.append(say("Row {row} is taken for the header.", row=number))
        return data <= names

    def _names(self, header: list[str], body: list[list[str]]) -> list[str]:
        names = [" ".join(name.split()) for name in self._uncommented(header)]
        # R and pandas write a name for each row, and none for that column.
        longer = len(body) > 1 and all(len(row) == len(names) + 1 for row in body)
        firsts = [row[0] for row in body]
        numbered = firsts == [str(n) for n in range(1, len(body) + 1)]
        if longer and (numbered or (self.report.separator in (" ", "\t") and len(set(firsts)) == len(body))):
            self.row_names = True
            return ["", *names]
        return names

    def _spill(self, header: int, body: list[list[str]]) -> bool:
        """Whether cells beyond the last column belong to it, as its text held the separator.

        Otherwise they are columns without a name, if the header has left room for them.
        """
        columns, room = len(self.names), min(self.padded[header], MOST_COLUMNS)
        prose = self.report.separator not in ("", " ") and _is_prose(_column(body, columns - 1))
        if prose and (room > columns or columns == 2) and 4 * sum(len(row) > columns for row in body) <= len(body):
            return True
        if self.report.separator != " ":
            self.names += [""] * (room - columns)
        return False

    def _body(self, rows: Iterator[Numbered]) -> Rows:
        width, separator = len(self.names), self.report.separator
        repeats, comments, spilt = [], [], []
        lone: list[Numbered] = []  # rows of one sentence: data, unless they turn out to end the table
        for count, (number, row) in enumerate(rows, 1):
            if count > MOST_ROWS:
                raise too_many_rows()
            if self.deciding and row == self.header:
                repeats.append(number)
            elif self.deciding and separator == " " and self._is_comment(row):
                comments.append(number)
            elif self.deciding and _is_remark(row, width):
                lone.append((number, row + [""] * (width - len(row))))
            else:
                if len(row) > width and self.spill:
                    row[width - 1 :] = [f"{separator} ".join(row[width - 1 :])]
                    spilt.append(number)
                if len(row) > width or (len(row) < width and separator == " "):
                    raise InputError(
                        say(
                            "Row {row:,} has {cells}, but the table has {columns}. Name every column, and put "
                            "quotation marks around any cell that holds the separator, or skip that row.",
                            row=number,
                            cells=plural("{n} cell", "{n} cells", len(row)),
                            columns=plural("{n} column", "{n} columns", width),
                        )
                    )
                yield from (cells for _, cells in lone)
                lone, self.last = [], number
                yield row + [""] * (width - len(row))
        self.report.skip(repeats, say("the header again"))
        self.report.skip(comments, say("comments"))
        self.report.skip([number for number, _ in lone], say("a remark below the table"))
        if spilt:
            self.report.losses.append(
                say("In {rows}, cells beyond the last column are joined to it.", rows=named_rows(spilt))
            )


def _fullness(row: list[str]) -> int:
    """A table saved with its index has no name for its first column, so a blank one counts before two others."""
    filled = sum(map(bool, row))
    return filled + (not row[0] and filled > 1)


def _is_remark(row: list[str], width: int) -> bool:
    """Some words in a cell of their own, at the start of a row."""
    return len(row) < width and not any(row[:-1]) and " " in row[-1] and not _NUMBER.fullmatch(row[-1])


def _column(rows: Sequence[list[str]], position: int) -> list[str]:
    return [row[position] for row in rows if position < len(row) and row[position] not in MISSING]


def _is_numeric(column: list[str]) -> bool:
    column = [cell for cell in column if cell not in MISSING_NUMBER]
    return bool(column) and 2 * sum(bool(_NUMBER.fullmatch(cell)) for cell in column) >= len(column)


def _is_prose(column: list[str]) -> bool:
    return (
        2 * sum(" " in cell for cell in column) > len(column)
        and 2 * len(set(column)) > len(column)
        and not _is_numeric(column)
    )


def _signs(row: list[str], below: list[list[str]]) -> tuple[int, int]:
    """How many of a row's cells look like the name of their column, and how many like one of its values."""
    names = data = 0
    below = [other for other in below if other != row]
    for position, cell in enumerate(row):
        if cell in MISSING or cell in MISSING_NUMBER or not (column := _column(below, position)):
            continue
        if _is_numeric(column):
            year = _YEAR.fullmatch(cell) and 2 * sum(bool(_YEAR.fullmatch(other)) for other in column) < len(column)
            alike = _NUMBER.fullmatch(cell) and not year
            names, data = names + (not alike), data + bool(alike)
        elif cell in column or (_is_prose(column) and cell.count(" ") > 3):
            data += 1
        elif 2 * len(set(column)) <= len(column) + 1 or (_is_prose(column) and " " not in cell):
            names += 1
    return names, data


def _is_units(row: list[str], below: list[list[str]]) -> bool:
    """Short words over the columns of numbers, and nothing that a row of data would have."""
    numeric = [_is_numeric(_column(below, position)) for position in range(len(row))]
    filled = [
        (cell, numbers) for cell, numbers in zip(row, numeric, strict=True) if cell not in MISSING | MISSING_NUMBER
    ]
    if not filled:  # only dashes, for numbers without a unit
        return any(numeric)
    words, others = ([cell for cell, numbers in filled if numbers == wanted] for wanted in (True, False))
    short = all(len(cell) <= 12 and not _NUMBER.fullmatch(cell) for cell in words)
    return bool(words) and short and (not others or (len(words) > 1 and not _signs(row, below)[1]))
