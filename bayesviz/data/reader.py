"""The one table reader: CSV, TSV, pasted cells or .xlsx, as people really save them."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import IO, Any

import pandas as pd

from bayesviz.data.cells import (
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    Rows,
    decode,
    text_rows,
    too_many_rows,
    workbook_rows,
)
from bayesviz.data.columns import MISSING, TEXT, typed
from bayesviz.errors import InputError, quoted

Numbered = tuple[int, list[str]]
SAMPLE = 100  # rows from which the header is found
CELLS_AT_A_TIME = 200_000
_TOTAL = re.compile(r"((grand )?totals?|sum|average|mean):?", re.IGNORECASE)
_NUMBER = re.compile(r"[+−-]?[.,]?\d[\d.,' ]*(e[+-]?\d+)?", re.IGNORECASE)


def read_table(
    source: str | PathLike[str] | IO[Any], encoding: str | None = None, decimal: str | None = None
) -> pd.DataFrame:
    """Read a path or an open file. `attrs["notes"]` of the result says what was skipped or merged.

    `encoding`, and `decimal` ("." or ","), settle what the file alone cannot. Raises InputError.
    """
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark is a point or a comma, not {quoted(decimal)}.")
    content = _content(source)
    notes: list[str] = []
    if isinstance(content, bytes) and content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, without one.")
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        rows, separator = workbook_rows(content, notes), ""
    else:
        rows, separator = text_rows(content.lstrip("\ufeff") if isinstance(content, str) else decode(content, encoding))
    return typed(_cells(rows, notes), separator, decimal, notes)


def _content(source: str | PathLike[str] | IO[Any]) -> bytes | str:
    try:
        if isinstance(source, str | PathLike):
            with Path(source).open("rb") as file:
                return _content(file)
        content = source.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {quoted(source, 200)}: {error.strerror}.") from None
    if len(content) > MOST_BYTES:
        raise InputError("The file is over the limit of 20 MB.")
    return content


def _filled(rows: Rows) -> Iterator[Numbered]:
    """Rows with anything in them, numbered as in a spreadsheet, without padding or empty cells at the end."""
    for number, row in enumerate(rows, 1):
        if number > 2**20:
            raise too_many_rows()
        if "".join(row).strip():
            row = [cell.strip() for cell in row]
            while not row[-1]:
                row.pop()
            if len(row) > MOST_COLUMNS:
                raise InputError(f"Row {number:,} has {len(row):,} columns, and the limit is {MOST_COLUMNS}.")
            yield number, row


def _cells(rows: Rows, notes: list[str]) -> pd.DataFrame:
    filled = _filled(rows)
    sample = list(islice(filled, SAMPLE))
    if not sample:
        raise InputError("The file holds no table.")
    position = _header_position([row for _, row in sample])
    number, header = sample[position]
    notes += [f"Skipped the title above the header in row {number}."] * (position > 0)
    body = _body(chain(sample[position + 1 :], filled), header, notes)
    chunks = []
    while chunk := list(islice(body, CELLS_AT_A_TIME // len(header))):
        chunks.append(pd.DataFrame(chunk, dtype=TEXT))
    if not chunks:
        raise InputError("The table has a header but no rows.")
    cells = pd.concat(chunks, ignore_index=True)
    if (
        len(cells) > 1
        and _TOTAL.fullmatch(last := cells[0].iloc[-1])
        and (cells[0].str.lower() == last.lower()).sum() == 1
    ):
        notes.append(f"Skipped the last row, {quoted(last)}.")
        cells = cells[:-1]
    kept = [j for j, name in enumerate(header) if name or (cells[j] != "").any()]
    names = [" ".join(header[j].split()) or f"column {i}" for i, j in enumerate(kept, 1)]
    if twice := [name for i, name in enumerate(names) if name in names[:i]]:
        raise InputError(f"Two columns are called {quoted(twice[0])}. Rename one.")
    return cells[kept].set_axis(names, axis=1)


def _body(rows: Iterator[Numbered], header: list[str], notes: list[str]) -> Rows:
    lone: list[list[str]] = []  # rows of one word or sentence: data, unless they turn out to end the table
    for count, (number, row) in enumerate(rows, 1):
        if count > MOST_ROWS:
            raise too_many_rows()
        if len(row) > len(header):
            raise InputError(
                f"Row {number:,} has {len(row)} cells, but the header names {len(header)} columns. Name every "
                "column, and put quotation marks around any cell that holds the separator."
            )
        if row == header:
            notes.append(f"Skipped the repeated header in row {number:,}.")
        elif len(row) == 1 < len(header) and " " in row[0] and not _NUMBER.fullmatch(row[0]):
            lone.append(row + [""] * (len(header) - 1))
        else:
            yield from lone
            lone = []
            yield row + [""] * (len(header) - len(row))
    notes += [f"Skipped the remark below the table, {quoted(row[0])}." for row in lone[:3]]


def _header_position(rows: list[list[str]]) -> int:
    """The fullest row above the first that looks like data."""
    above = next((i for i, row in enumerate(rows) if _is_data(row, rows[i + 1 :])), len(rows))
    if not above:
        raise InputError(
            f"The first row, {quoted(', '.join(rows[0]))}, looks like data. Put a row of column names above it."
        )

    def fullness(i: int) -> tuple[bool, int]:
        remark = rows[i][0].startswith("# ") or (rows[i][0].endswith(":") and len(rows[i]) <= 2)
        # A table saved with its index has no name for its first column.
        return not remark, 1 + sum(map(bool, rows[i][1:]))

    best = max(range(above), key=fullness)
    # A header short of one name must not lose to a row of data that merely looks like none.
    return next((i for i in range(best) if fullness(i)[0] and 2 < fullness(i)[1] == fullness(best)[1] - 1), best)


def _is_data(row: list[str], below: list[list[str]]) -> bool:
    """Most of its cells are numbers among numbers, or recur in their own column."""
    numbers, recurring, cells = [], 0, 0
    for j, cell in enumerate(row):
        column = [other[j] for other in below if j < len(other) and other != row and other[j] not in MISSING]
        cells += cell not in MISSING
        if _NUMBER.fullmatch(cell) and 2 * sum(bool(_NUMBER.fullmatch(other)) for other in column) >= len(column):
            numbers.append(cell)
        else:
            recurring += cell in column
    years = all(re.fullmatch(r"(19|20)\d\d", cell) for cell in numbers) and len(numbers) < cells and not recurring
    lone = len(row) == 1 and any(len(other) > 1 for other in below)
    return not years and not lone and (2 * (len(numbers) + recurring) > cells or len(numbers) == recurring == 1)
