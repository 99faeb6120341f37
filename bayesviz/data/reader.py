"""The one table reader: text files, pasted cells and workbooks, as people really save them."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa
from pandas.api.types import is_numeric_dtype

from bayesviz.data.columns import TEXT, Column, as_numbers, typed
from bayesviz.data.dates import as_dates
from bayesviz.data.delimited import arff_rows, decode, is_arff, text_rows
from bayesviz.data.layout import Layout
from bayesviz.data.reading import (
    MOST_BYTES,
    MOST_CELLS,
    AmbiguousError,
    Options,
    Question,
    Reading,
    Report,
    Rows,
    named_rows,
)
from bayesviz.data.workbook import is_workbook, workbook_rows
from bayesviz.errors import InputError
from bayesviz.language.messages import listed, plural, quoted, say
from bayesviz.progress import checkpoint, stepwise

CELLS_AT_A_TIME = 100_000
_TOTAL = re.compile(r"(?i)((.+ )?totals?|sum|summe|gesamt|итого|всего|合计|总计):?")
_MEAN = re.compile(r"(?i)(average|mean):?")


def read_table(
    source: str | PathLike[str] | IO[Any],
    encoding: str | None = None,
    decimal: str | None = None,
    *,
    header: bool | None = None,
    separator: str | None = None,
    sheet: int | str | None = None,
    skip: Collection[int] | None = None,
    names: Sequence[str | None] = (),
    kinds: Sequence[str | None] | Mapping[str, str] = (),
    verbatim: bool = False,
    missing: Collection[str | float] = (),
    not_missing: Collection[str | float] = (),
    dayfirst: bool | None = None,
    parse_dates: Collection[str] = (),
) -> pd.DataFrame:
    """Read a path or an open file. `attrs["notes"]` of the result says what was skipped or merged.

    Where the file can be read in two ways, the cells stay as they are written, and a note asks which is meant and
    names the options that answer it. Where no table is possible without the answer, the InputError does that.

    What is not given is decided from the file. `decimal` is "." or ",", and a `separator` of " " is any white space.
    `sheet` is a name, or a number from 1. `skip` has the numbers of all the rows to leave out, from 1. `names` and
    `kinds` ("number", "text", or "caseless" for text in which “m” is “M”) go by position, with None to leave one as
    it is; `kinds` may also go by name. `missing` lists codes that mean missing, and `not_missing` some that do not.
    With `verbatim`, all text stays as it is: “Yes” is not “yes”, and “N/A” is not missing.
    Dates stay text, except in the columns named in `parse_dates`; `dayfirst` says whether 01/02/2024 is in February.
    """
    reading = Reading(
        encoding, decimal, header, separator, sheet, skip, names, kinds, verbatim, missing, not_missing, dayfirst
    )
    try:
        table, report = read(_content(source), reading)
        for name in parse_dates:
            if name not in table or (dates := as_dates(table[name], dayfirst)) is None:
                raise InputError(say("The table has no column {name} of dates.", name=quoted(name)))
            table[name] = dates
    except AmbiguousError as error:
        raise InputError(error.question.with_options(_keywords)) from None
    questions = [question.with_options(_keywords) for question in report.questions]
    table.attrs["notes"] = [*report.losses, *questions, *report.remarks[:10]]
    return table


def _keywords(options: Options) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def _content(source: str | PathLike[str] | IO[Any]) -> bytes | str:
    try:
        if isinstance(source, str | PathLike):
            with Path(source).open("rb") as file:
                return _content(file)
        if not hasattr(source, "read"):
            raise InputError(say("Give the path of a table, or an open file, not {text}.", text=quoted(source)))
        return source.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(
            say("Cannot read {file}: {reason}.", file=quoted(source, 200), reason=error.strerror)
        ) from None
    except UnicodeError:
        raise InputError(
            say("The file is not in the encoding that it was opened with. Give its path instead.")
        ) from None


def read(content: bytes | str, reading: Reading) -> tuple[pd.DataFrame, Report]:
    if len(content) > MOST_BYTES:
        raise InputError(say("The file is over the limit of 20 MB."))
    report = Report()
    rows, reading, declared = _rows(content, reading, report)
    del content  # a large file's bytes need not wait for its table
    layout = Layout(rows, reading, report)
    columns = _named(_columns(layout), layout, reading)
    if isinstance(reading.kinds, Mapping):
        if absent := reading.kinds.keys() - {column.name for column in columns}:
            raise InputError(say("The table has no column {name} to give a kind.", name=quoted(min(absent))))
        chosen = [reading.kinds.get(column.name) for column in columns]
    else:
        chosen = _for_each(columns, reading.kinds)
    for column, kind, usual in zip(columns, chosen, _for_each(columns, declared), strict=True):
        column.kind = kind or usual
    totals, last = _called_totals(columns) if layout.deciding else {}, len(layout.numbers) - 1
    if last and last in totals:
        above = [column.without_last() for column in columns]
        if _is_total(columns, typed(above, reading, Report(separator=report.separator)), totals[last]):
            report.skip([layout.numbers[last]], say("totals of the rows above"))
            columns = above
            del totals[last]
    table = typed(columns, reading, report)
    if any(map(is_numeric_dtype, table.dtypes)):
        layout.doubtful |= {layout.numbers[row]: each.values[each.codes[row]] for row, each in totals.items()}
    if layout.doubtful:
        _ask_about_rows(layout.doubtful, report)
    return table, report


def _rows(content: bytes | str, reading: Reading, report: Report) -> tuple[Rows, Reading, list[str]]:
    """With what the format itself settles: the way to read them, and any kinds of their columns."""
    if isinstance(content, bytes) and is_workbook(content):
        return workbook_rows(content, reading.sheet, report), reading, []
    text = content if isinstance(content, str) else decode(content, reading.encoding, report)
    if is_arff(text):
        rows, declared = arff_rows(text)
        return rows, replace(reading, header=True, skip=reading.skip or ()), declared
    return text_rows(text, reading.separator, set(reading.skip or ()), report), reading, []


def _columns(layout: Layout) -> list[Column]:
    """Cells go into Arrow a chunk at a time, where they take a tenth of the memory."""
    width, rows = len(layout.names), 0
    pieces: list[list[pa.Array]] = [[] for _ in layout.names]
    while chunk := list(islice(layout.rows, CELLS_AT_A_TIME // width)):
        for own, cells in zip(pieces, zip(*chunk, strict=True), strict=True):
            own.append(pa.array(cells, pa.large_string()))
        if (rows := rows + len(chunk)) * width > MOST_CELLS:
            raise InputError(say("The table has more than {most:,} cells, which is the limit.", most=MOST_CELLS))
        checkpoint(plural("Reading the file: {n:,} row", "Reading the file: {n:,} rows", rows))
    if not rows:
        raise InputError(say("The table has a header but no rows."))
    names = stepwise(layout.names, say("Sorting out the columns"))
    return [Column.of(name, pd.Series(pa.chunked_array(pieces.pop(0)), dtype=TEXT)) for name in names]


def _for_each(columns: list[Column], given: Sequence[str | None]) -> list[str | None]:
    if any(given[len(columns) :]):
        raise InputError(say("There are more names or kinds than columns, of which the table has {n}.", n=len(columns)))
    return [*given, *[None] * len(columns)][: len(columns)]


def _named(columns: list[Column], layout: Layout, reading: Reading) -> list[Column]:
    """Without those that have neither a name nor a value, or that only number the rows as R does."""
    if layout.row_names and columns[0].values.str.fullmatch(r"\d+").all():
        layout.report.remarks.append(say("The first column only numbers the rows, and is left out."))
        columns = columns[1:]
    columns = [column for column in columns if column.name or (column.values != "").any()]
    names = set()
    for position, (column, name) in enumerate(zip(columns, _for_each(columns, reading.names), strict=True), 1):
        column.name = str(name or "").strip() or column.name or f"column {position}"
        if column.name in names:
            layout.report.remarks.append(
                say("Two columns are called {name}, so one has its number added.", name=quoted(column.name))
            )
        while column.name in names:
            column.name += f" ({position})"
        names.add(column.name)
    return columns


def _called_totals(columns: list[Column]) -> dict[int, Column]:
    """The rows whose caption, such as “Total”, stands only once, each with the column of that caption."""
    found = {}
    for column in columns:
        # A column of many values may hold sentences that end in “total”, so there only the last row counts.
        for code in range(len(column.values)) if len(column.values) <= 50 else [column.codes[-1]]:
            caption, row = column.values[code], int((column.codes == code).argmax())
            # Among ratings that repeat, “average” is one of them.
            is_mean = _MEAN.fullmatch(caption) and (column.counts.max() == 1 or as_numbers([column.values[0]]))
            called = is_mean or _TOTAL.fullmatch(caption)
            if called and column.counts[column.values.str.lower() == caption.lower()].sum() == 1:
                found[row] = column
    return found


def _is_total(columns: list[Column], above: pd.DataFrame, caption: Column) -> bool:
    """Whether the last row has its caption under numbers, or really holds the sum or the mean that it claims."""
    numbers = above.select_dtypes("number")
    true = numbers.mean() if _MEAN.fullmatch(caption.last) else numbers.sum()
    stated = {column.name: column.last for column in columns if column.name in numbers}
    return caption.name in numbers or any(
        math.isclose(number / (100 if cell.endswith("%") else 1), true[name], rel_tol=0.005)
        for name, cell in stated.items()
        for number in as_numbers([cell.removesuffix("%")])
    )


def _ask_about_rows(doubtful: dict[int, str], report: Report) -> None:
    rows, cells = named_rows(doubtful), listed(map(quoted, doubtful.values()), 4)
    text = say("The table may include a total or a remark, in {rows}: {cells}. Leave that out?", rows=rows, cells=cells)
    report.questions.insert(
        0, Question(text, {"skip": sorted([*report.skipped, *doubtful])}, {"skip": sorted(report.skipped)})
    )
