"""Finding a table among a file's rows: its header, and what stands above, within and below it.

A row is left out only on clear signs, and always with a note. A doubtful row is kept, and asked about.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, compress, islice, pairwise, takewhile
from statistics import mode

from bayesviz.data.columns import MISSING, NO_NUMBER
from bayesviz.data.delimited import COMMENT_MARKS
from bayesviz.data.reading import MOST_COLUMNS, MOST_ROWS, AmbiguousError, Question, Reading, Report, Rows, named_rows
from bayesviz.errors import InputError
from bayesviz.language.messages import plural, quoted, say

Numbered = tuple[int, list[str]]
SAMPLE, MOST_TITLES = 100, 30  # rows from which the header is found, and among which
PREAMBLE = 500  # rows in which the table must start, apart from comments
TOO_LONG = say("The table has more than {most:,} rows, which is the limit.", most=MOST_ROWS)
_NUMBER = re.compile(r"[(+−－-]?[$€£¥₽₹]?[.,]?\d[\d.,．。' ]*(e[+-]?\d+)? ?[%$€£¥₽₹]?[)-]?", re.IGNORECASE)
_NO_NUMBER = re.compile(NO_NUMBER)
_YEAR = re.compile(r"(19|20)\d\d")


class Layout:
    """`names` has a name for each column, blank where the file gives none. `rows` gives their cells, once."""

    def __init__(self, rows: Rows, reading: Reading, report: Report) -> None:
        self.report, self.deciding = report, reading.skip is None
        self.padded: dict[int, int] = {}  # how many cells each row has, with empty ones at the end
        self.row_names = False  # the first column only names the rows
        self.numbers: list[int] = []  # of the rows given so far
        self.doubtful: dict[int, str] = {}  # rows that are kept, but may be no data, each with a cell to show
        filled = self._filled(rows, set(reading.skip or ()))
        if self.deciding:
            filled = self._without_comments(filled)
        if not (sample := list(islice(filled, PREAMBLE))):
            raise InputError(say("The file holds no table."))
        if self.deciding:
            sample = self._below_titles(sample, reading.header)
        (number, first), *body = sample[len(self.doubtful) : SAMPLE]
        self.body = [row for _, row in body]
        report.header = self._has_header(number, first) if reading.header is None else reading.header
        if report.header:
            self.header, self.names, sample = first, self._names(first, self.body), sample[1:]
        else:
            widths = (self.padded[number] for number, _ in sample[:SAMPLE])
            self.header, self.names = [], [""] * min(mode(widths), MOST_COLUMNS)
        if self.deciding and report.header and self.body:
            if (units := _is_units(self.body[0], self.body[1:])) is None:
                self.doubtful[sample[0][0]] = ", ".join(self.body[0])
            elif units:
                report.skip([sample.pop(0)[0]], say("units under the header"))
        self.spill = self._spill(number, [row for _, row in sample[:SAMPLE]])
        self.rows = self._body(chain(sample, filled))

    def _filled(self, rows: Rows, skip: set[int]) -> Iterator[Numbered]:
        """Rows with anything in them, numbered as in a spreadsheet, without padding or empty cells at the end."""
        skipped = []
        for number, row in enumerate(rows, 1):
            if number > 2**20 or len(self.padded) > 2 * MOST_ROWS:
                raise InputError(TOO_LONG)
            if number in skip:
                skipped.append(number)
            elif "".join(row).strip():
                self.padded[number] = len(row)
                row = list(map(str.strip, row))
                while not row[-1]:
                    row.pop()
                if len(row) > MOST_COLUMNS:
                    limit = say(
                        "Row {row:,} has {columns}, and the limit is {most}.",
                        row=number,
                        columns=plural("{n:,} column", "{n:,} columns", len(row)),
                        most=MOST_COLUMNS,
                    )
                    raise InputError(limit)
                yield number, row
        self.report.skip(skipped, say("as chosen"))

    def _is_comment(self, row: list[str]) -> bool:
        """A first cell such as #ff0000 or #1 is data."""
        return row[0].startswith(COMMENT_MARKS) and (" " in row[0] or len(row) == 1 or self.report.separator == " ")

    def _unmarked(self, row: list[str]) -> list[str]:
        """NumPy writes its header as a comment, and NIST writes “Data:” before it."""
        return row[1:] if self.report.separator == " " and row[0] in (*COMMENT_MARKS, "Data:") else row

    def _without_comments(self, rows: Iterator[Numbered]) -> Iterator[Numbered]:
        """A comment stays if it has the shape of the header of the rows below it, or of the data above it."""
        comments, above = [], 0
        for (number, row), (_, following) in pairwise(chain(rows, [(0, ["#"])])):
            if self._is_comment(row):
                is_header = len(self._unmarked(row)) == len(following) != above and not self._is_comment(following)
                is_data = self.padded[number] == above and self.report.separator != " "
                if len(row) == 1 or not (is_header or is_data):
                    comments.append(number)
                    continue
            above = self.padded[number]
            yield number, row
        self.report.skip(comments, say("comments"))

    def _below_titles(self, sample: list[Numbered], header: bool | None) -> list[Numbered]:
        start = self._description(sample)
        start += self._titles([row for _, row in sample[start:]], header)
        (number, title), rows = sample[start - 1], [row for _, row in sample[start : start + SAMPLE]]
        # Directly above data, a title with a separator after it may be a row whose other cells are empty.
        names, data = _signs(rows[0], rows[1:])
        is_above_data = start > 0 and data > names and not header
        if is_above_data and self.padded[number] == len(rows[0]) and not _is_remark(title, rows):
            self.doubtful[number] = title[-1]
            start -= 1
        self.report.skip([number for number, _ in sample[:start]], say("a title above the table"))
        return sample[start:]

    def _description(self, sample: list[Numbered]) -> int:
        """How many of the first rows are a long description of a table of numbers. Such text has no shape to go by."""
        rows = [row for _, row in sample]
        numeric = [len(row) > 1 and sum(bool(_NUMBER.fullmatch(cell)) for cell in row) == len(row) for row in rows]
        start = next((i for i in range(len(rows) - 2) if all(numeric[i : i + 3])), 0)
        width = self.padded[sample[start][0]]
        uneven = [i for i in range(start) if width not in (self.padded[sample[i][0]], len(self._unmarked(rows[i])))]
        is_prose = len(uneven) > max(3, start / 2) and not _NUMBER.fullmatch(rows[uneven[-1]][0])
        return uneven[-1] + 1 if is_prose else 0

    def _titles(self, rows: list[list[str]], header: bool | None) -> int:
        """How many of the first rows stand above the table."""
        width = mode(map(len, reversed(rows[:SAMPLE])))
        signs = cache(lambda i: _signs(self._unmarked(rows[i]), rows[i + 1 : i + SAMPLE]))
        for i, row in enumerate(rows[:-1]):
            # Later rows that could be the header. None stands below a row of data.
            later = takewhile(lambda j: signs(j)[0] >= signs(j)[1], range(i + 1, min(len(rows), i + MOST_TITLES)))
            rivals = [rows[j] for j in later if header is not False and signs(j)[0] > signs(j)[1]]
            uneven = self.report.separator == " " and len(self._unmarked(row)) != width
            outdone = any(uneven or self._is_comment(row) or _fullness(rival) > _fullness(row) for rival in rivals)
            is_title = _fullness(row) == 1 < width or (row[0].endswith(":") and len(row) <= 2)
            if not is_title and (not outdone or signs(i)[1] > signs(i)[0]):
                return i
        return 0

    def _has_header(self, number: int, first: list[str]) -> bool:
        names, data = _signs(self._unmarked(first), self.body)
        numbers = [cell for cell in first if _NUMBER.fullmatch(cell)]
        counting = len(numbers) > 1 and numbers == [str(n) for n in range(len(numbers))]
        text = say("Does row {row}, {cells}, name the columns?", row=number, cells=quoted(", ".join(first)))
        question = Question(text, {"header": True}, {"header": False})
        if data > names and data == len(numbers) and (names or counting):
            raise AmbiguousError(question)
        if data > names:
            self.report.losses.append(say("No header was found, so the columns are numbered."))
        elif self.body and (data or not names):
            self.report.questions.append(question)
        return data <= names

    def _names(self, header: list[str], body: list[list[str]]) -> list[str]:
        names = [" ".join(name.split()) for name in self._unmarked(header)]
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
        repeats, spilt = [], []
        lone: list[Numbered] = []  # rows of one phrase: data, unless they turn out to end the table
        for count, (number, row) in enumerate(rows, 1):
            if count > MOST_ROWS:
                raise InputError(TOO_LONG)
            if self.deciding and row == self.header:
                repeats.append(number)
            elif self.deciding and len(row) < width and _is_phrase(row):
                lone.append((number, row))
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
                yield from self._padded([*lone, (number, row)])
                lone = []
        doubtful = list(takewhile(lambda each: not _is_remark(each[1], self.body), lone))
        self.doubtful |= {number: row[-1] for number, row in doubtful}
        yield from self._padded(doubtful)
        self.report.skip(repeats, say("the header again"))
        self.report.skip([number for number, _ in lone[len(doubtful) :]], say("a remark below the table"))
        if spilt:
            self.report.losses.append(
                say("In {rows}, cells beyond the last column are joined to it.", rows=named_rows(spilt))
            )

    def _padded(self, rows: list[Numbered]) -> Rows:
        for number, row in rows:
            self.numbers.append(number)
            yield row + [""] * (len(self.names) - len(row))


def _fullness(row: list[str]) -> int:
    """A table saved with its index has no name for its first column, so a blank one counts before two others."""
    filled = sum(map(bool, row))
    return filled + (not row[0] and filled > 1)


def _is_gap(cell: str) -> bool:
    return cell in MISSING or bool(_NO_NUMBER.fullmatch(cell))


def _column(rows: Sequence[list[str]], position: int) -> list[str]:
    return [row[position] for row in rows if position < len(row) and not _is_gap(row[position])]


def _is_numeric(column: list[str]) -> bool:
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
        if _is_gap(cell) or not (column := _column(below, position)):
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


def _is_phrase(row: list[str]) -> bool:
    """Whether the row is only some words, in a cell of their own."""
    return not any(row[:-1]) and " " in row[-1] and not _NUMBER.fullmatch(row[-1])


def _is_remark(row: list[str], body: list[list[str]]) -> bool:
    """Whether a row's last cell clearly cannot be a value of its column, as “Los Angeles” could."""
    column, phrase = _column(body, len(row) - 1), row[-1]
    is_sentence = ": " in phrase or phrase.count(" ") > 7 or phrase.startswith("*")
    return _is_numeric(column) or (is_sentence and not _is_prose([cell for cell in column if cell != phrase]))


def _is_units(row: list[str], below: list[list[str]]) -> bool | None:
    """Whether a row has short words over the columns of numbers. None if it could also be data, as “Ann, ill, ill”."""
    numeric = [_is_numeric(_column(below, position)) for position in range(len(row))]
    words = [cell for cell in compress(row, numeric) if cell == "-" or not _is_gap(cell)]
    if not words or any(len(cell) > 12 or _NUMBER.fullmatch(cell) for cell in words):
        return False
    if all(is_numeric or _is_gap(cell) for cell, is_numeric in zip(row, numeric, strict=True)):
        return True
    if len(words) - words.count("-") < 2 or _signs(row, below)[1]:
        return False
    return True if re.search(r"[(\[%°²³^/]", "".join(words)) else None
