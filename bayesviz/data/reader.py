"""The one table reader: text files, pasted cells and workbooks, as people really save them."""

import math
import re
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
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
from bayesviz.data.layout import TOO_LONG, Row, find_table
from bayesviz.data.reading import MAX_BYTES, MAX_CELLS, MAX_ROWS, AmbiguousError, Codes, Options, Reading, Report
from bayesviz.data.roles import check_columns
from bayesviz.data.workbook import is_workbook, workbook_rows
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import plural, quoted, say
from bayesviz.progress import checkpoint, with_progress

ROWS_AT_A_TIME, CELLS_AT_A_TIME = 5_000, 100_000
_TOTAL = re.compile(r"(?i)((.+ )?totals?|sum|summe|gesamt|итого|всего|合计|总计):?")
_MEAN = re.compile(r"(?i)(average|mean):?")
_STATISTIC = re.compile(r"(?i)(median|min(imum)?|max(imum)?|count|sd|st(an)?d\w*\.?( ?dev\w*)?):?")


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
    missing: Codes = (),
    missing_in: Sequence[Codes | None] | Mapping[str, Codes] = (),
    dayfirst: bool | None = None,
    parse_dates: Sequence[str] = (),
) -> pd.DataFrame:
    """Read a path or an open file. `attrs["notes"]` of the result says what was skipped or merged.

    Where the file can be read in two ways, the cells stay as they are written, and a warning and a note ask which
    is meant and name the options that answer it. Where no table is possible without the answer, the error does.

    What is not given is decided from the file. `decimal` is "." or ",", and a `separator` of " " is any white space.
    `sheet` is a name, or a number from 1. `skip` has the numbers of all the rows to leave out, from 1. `names` and
    `kinds` ("number", "text", or "caseless" for text in which “m” is “M”) go by position, with None to leave one as
    it is; `kinds` may also go by name. `missing` lists codes that mean missing in every column, and `missing_in` those
    of single columns, as in {"health": [8, 9]}. An empty list there says that the column has none.
    With `verbatim`, all text stays as it is: “Yes” is not “yes”, and “N/A” is not missing.
    Dates stay text, except in the columns named in `parse_dates`; `dayfirst` says whether 01/02/2024 is in February.
    """
    reading = Reading(
        encoding, decimal, header, separator, sheet, skip, names, kinds, verbatim, missing, missing_in, dayfirst
    )
    try:
        table, report = read(_content(source), reading)
        for name in as_list(parse_dates, "parse_dates"):
            if not isinstance(name, str) or name not in table or (dates := as_dates(table[name], dayfirst)) is None:
                raise InputError(say("The table has no column {name} of dates.", name=quoted(name)))
            table[name] = dates
    except AmbiguousError as error:
        raise InputError(error.question.with_options(_keywords)) from None
    questions = [question.with_options(_keywords) for question in report.questions]
    if questions:
        warnings.warn("\n".join(questions[:10]), stacklevel=2)
    table.attrs["notes"] = [*report.warnings, *questions, *report.remarks[:10]]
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
        return source.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(
            say("Cannot read {file}: {reason}.", file=quoted(source, 200), reason=error.strerror)
        ) from None
    except UnicodeError:
        raise InputError(
            say("The file is not in the encoding that it was opened with. Give its path instead.")
        ) from None


def read(content: bytes | str, reading: Reading) -> tuple[pd.DataFrame, Report]:
    if len(content) > MAX_BYTES:
        raise InputError(say("The file is over the limit of 20 MB."))
    report = Report()
    if isinstance(content, bytes) and not is_workbook(content):
        content = decode(content, reading.encoding, report)
    if isinstance(content, bytes):
        cells = workbook_rows(content, reading.sheet, report)
    elif is_arff(content):
        cells, reading = arff_rows(content, report), replace(reading, header=True, skip=reading.skip or ())
    else:
        cells = text_rows(content, reading.separator, set(reading.skip or ()), report)
    del content  # a large file's text need not wait for its table
    columns, row_numbers = _columns(*find_table(cells, reading, report))
    columns = _named(columns, reading, report)
    captions, last = _total_captions(columns) if reading.skip is None else {}, len(row_numbers) - 1
    if last > 0 and last in captions and _ends_in_total(columns, captions[last], reading, report):
        report.skipped[row_numbers[last]] = say("totals of the rows above")
        columns = [column.without_last() for column in columns]
        del captions[last]
    table = typed(columns, reading, report)
    if any(map(is_numeric_dtype, table.dtypes)):
        report.doubtful |= {row_numbers[row]: column.cell(row) for row, column in captions.items()}
    report.explain_rows()
    return table, report


def _columns(names: list[str], rows: Iterator[Row]) -> tuple[list[Column], list[int]]:
    """With the number of each row. Cells go into Arrow a chunk at a time, where they take a tenth of the memory."""
    pieces: list[list[pa.Array]] = [[] for _ in names]
    numbers: list[int] = []
    while chunk := list(islice(rows, min(ROWS_AT_A_TIME, CELLS_AT_A_TIME // len(names)))):
        for own, cells in zip(pieces, zip(*chunk, strict=True), strict=True):
            own.append(pa.array(cells, pa.large_string()))
        numbers += [row.number for row in chunk]
        if len(numbers) > MAX_ROWS:
            raise InputError(TOO_LONG)
        if len(numbers) * len(names) > MAX_CELLS:
            raise InputError(say("The table has more than {most:,} cells, which is the limit.", most=MAX_CELLS))
        checkpoint(plural("Reading the file: {n:,} row", "Reading the file: {n:,} rows", len(numbers)))
    if not numbers:
        raise InputError(say("The table has a header but no rows."))
    steps = with_progress(names, say("Sorting out the columns"))
    return [Column.of(name, pd.Series(pa.chunked_array(pieces.pop(0)), dtype=TEXT)) for name in steps], numbers


def _named(columns: list[Column], reading: Reading, report: Report) -> list[Column]:
    """With their names and kinds, and without those that are empty or only number the rows as R does."""
    if report.row_names and columns[0].values.str.fullmatch(r"\d+").all():
        report.remarks.append(say("The first column only numbers the rows, and is left out."))
        columns = columns[1:]
    columns = [column for column in columns if column.name or (column.values != "").any()]
    by_position = [each for each in (reading.names, reading.kinds, reading.missing_in) if not isinstance(each, Mapping)]
    if any(any(each[len(columns) :]) for each in by_position):
        raise InputError(say("There are more names, kinds or codes than the table has columns: {n}.", n=len(columns)))
    named: dict[str, Column] = {}
    for position, column in enumerate(columns, 1):
        name = str(_choice(reading.names, position) or "").strip() or column.name or f"column {position}"
        if name in named:
            report.remarks.append(say("Two columns are called {name}, so one has its number added.", name=quoted(name)))
        while name in named:
            name += f" ({position})"
        kind = _choice(reading.kinds, position, name) or _choice(report.declared, position)
        named[name] = replace(column, name=name, kind=kind, missing=_choice(reading.missing_in, position, name))
    for by_name in reading.kinds, reading.missing_in:
        if isinstance(by_name, Mapping):
            check_columns(pd.DataFrame(columns=list(named)), by_name)
    return list(named.values())


def _choice(choices: Sequence[Any] | Mapping[str, Any], position: int, name: str = "") -> Any:
    """What was given for one column, by its name or by its position from 1. None if nothing was."""
    if isinstance(choices, Mapping):
        return choices.get(name)
    return choices[position - 1] if position <= len(choices) else None


def _total_captions(columns: list[Column]) -> dict[int, Column]:
    """The positions of rows with a caption such as “Total” that stands only once, each with the caption's column."""
    found: dict[int, Column] = {}
    for column in columns:
        # A column of many values may hold sentences that end in “total”, so there only the last row counts.
        for caption in column.values if len(column.values) <= 50 else [column.cell(-1)]:
            # Among ratings that repeat, “average” is one of them.
            is_mean = _MEAN.fullmatch(caption) and (column.counts.max() == 1 or as_numbers([column.cell(0)]))
            is_statistic = found and _STATISTIC.fullmatch(caption)  # without a mean above him, Max is a student
            if is_mean or is_statistic or _TOTAL.fullmatch(caption):
                rows = (column.values.str.lower() == caption.lower()).to_numpy()[column.codes]
                if rows.sum() == 1:
                    found[int(rows.argmax())] = column
    return found


def _ends_in_total(columns: list[Column], caption: Column, reading: Reading, report: Report) -> bool:
    """Whether the last row has its caption under numbers, or really holds the sum or the mean that it claims."""
    above = typed([column.without_last() for column in columns], reading, Report(separator=report.separator))
    numbers = above.select_dtypes("number")
    true = numbers.mean() if _MEAN.fullmatch(caption.cell(-1)) else numbers.sum()
    if _STATISTIC.fullmatch(caption.cell(-1)):
        return False
    stated = {column.name: column.cell(-1) for column in columns if column.name in numbers}
    return caption.name in numbers or any(
        math.isclose(number / (100 if cell.endswith("%") else 1), true[name], rel_tol=0.005)
        for name, cell in stated.items()
        for number in as_numbers([cell.removesuffix("%")])
    )
