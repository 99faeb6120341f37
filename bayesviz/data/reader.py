"""Reading a table from a text file, pasted cells or a workbook. The app and the library both use this reader."""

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

from bayesviz.data.conversion import convert_columns
from bayesviz.data.dates import as_dates
from bayesviz.data.delimited import arff_rows, decode, is_arff, text_rows
from bayesviz.data.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS
from bayesviz.data.number_columns import possible_floats
from bayesviz.data.options import MissingCodes, ReadKeywords, ReadOptions
from bayesviz.data.report import AmbiguousError, Report
from bayesviz.data.selection import check_columns
from bayesviz.data.table_finder import TOO_MANY_ROWS, FileRow, find_table
from bayesviz.data.text_column import TEXT_DTYPE, TextColumn
from bayesviz.data.workbook import is_workbook, workbook_rows
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import plural, quoted, say
from bayesviz.progress import checkpoint, with_progress

MAX_CHUNK_ROWS = 5_000
MAX_CHUNK_CELLS = 100_000
MAX_NOTES = 10  # `read_table` warns of at most this many questions, and notes at most this many remarks.
TOTAL_TOLERANCE = 0.005  # A stated total may have been rounded, so it may be off by this fraction.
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
    missing: MissingCodes = (),
    missing_in: Sequence[MissingCodes | None] | Mapping[str, MissingCodes] = (),
    dayfirst: bool | None = None,
    parse_dates: Sequence[str] = (),
) -> pd.DataFrame:
    r"""Read a table from a text file or a workbook, detecting whatever is not given.

    If the file can be read in two ways, the cells stay as they are written, and a warning asks which way is meant and
    names the options that answer it. If no table is possible without the answer, an `InputError` asks instead.

    Parameters
    ----------
    source : str, path or open file
        Delimited or aligned text, ARFF, .xlsx, .xls or .ods, of at most 20 MB.
    encoding : str, optional
        The encoding of a text file.
    decimal : {".", ","}, optional
        The decimal mark, for columns in which either would fit.
    header : bool, optional
        Whether the table's first row names the columns.
    separator : str, optional
        The character between cells. " " means any run of spaces and tabs.
    sheet : str or int, optional
        The name of a sheet, or its number from 1. The default is the first visible sheet that holds a table.
    skip : collection of int, optional
        The numbers, from 1, of all the rows to leave out. By default, titles, comments and totals are left out.
    names : sequence of str or None, optional
        New names for the columns, by position. None keeps a column's name.
    kinds : sequence or dict of {"number", "text", "caseless"}, optional
        The types of columns, by position or by name. In "caseless" text, “m” is “M”. None leaves a type to be detected.
    verbatim : bool, default=False
        Whether to keep all text as it is, so that “Yes” is not “yes” and “N/A” is not missing.
    missing : collection of str or float, optional
        Further codes that mean missing in every column.
    missing_in : sequence or dict of collections, optional
        Such codes for single columns, as in {"health": [8, 9]}. An empty list says that the column has none.
    dayfirst : bool, optional
        Whether 01/02/2024 is in February.
    parse_dates : sequence of str, optional
        The columns to convert to dates. In other columns, dates stay text.

    Returns
    -------
    pandas.DataFrame
        The table. Its `attrs["notes"]` lists what was skipped or merged, and any open questions.

    Examples
    --------
    >>> import io
    >>> import bayesviz as bv
    >>> table = bv.read_table(io.StringIO("My garden\nheight;kind\n1,5;rose\n2,25;tulip\n"))
    >>> table["height"].tolist()
    [1.5, 2.25]
    >>> table.attrs["notes"]
    ['Skipped row 1: a title above the table.']
    """
    options = ReadOptions(
        encoding, decimal, header, separator, sheet, skip, names, kinds, verbatim, missing, missing_in, dayfirst
    )
    try:
        table, report = read_content(_read_source(source), options)
        for name in as_list(parse_dates, "parse_dates"):
            if not isinstance(name, str) or name not in table or (dates := as_dates(table[name], dayfirst)) is None:
                raise InputError(say("The table has no column {name} of dates.", name=quoted(name)))
            table[name] = dates
    except AmbiguousError as error:
        raise InputError(error.question.with_options(_format_keywords)) from None
    questions = [question.with_options(_format_keywords) for question in report.questions]
    if questions:
        warnings.warn("\n".join(questions[:MAX_NOTES]), stacklevel=2)
    table.attrs["notes"] = [*report.warnings, *questions, *report.remarks[:MAX_NOTES]]
    return table


def _format_keywords(options: ReadKeywords) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def _read_source(source: str | PathLike[str] | IO[Any]) -> bytes | str:
    try:
        if isinstance(source, str | PathLike):
            with Path(source).open("rb") as file:
                return _read_source(file)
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


def read_content(content: bytes | str, options: ReadOptions) -> tuple[pd.DataFrame, Report]:
    """Return the table in a file's content, and the report of how it was read."""
    if len(content) > MAX_BYTES:
        raise InputError(say("The file is over the limit of 20 MB."))
    report = Report()
    if isinstance(content, bytes) and not is_workbook(content):
        content = decode(content, options.encoding, report)
    if isinstance(content, bytes):
        cells = workbook_rows(content, options.sheet, report)
    elif is_arff(content):
        cells = arff_rows(content, report)
        options = replace(options, header=True, skip=options.skip or ())
    else:
        cells = text_rows(content, options.separator, set(options.skip or ()), report)
    del content  # This frees a large file's text as soon as its last row is read.
    columns, row_numbers = _collect_columns(*find_table(cells, options, report))
    columns = _apply_column_options(columns, options, report)
    captions = _find_total_captions(columns) if options.skip is None else {}
    last = len(row_numbers) - 1
    if last > 0 and last in captions and _ends_in_total(columns, captions[last], options, report):
        report.skipped[row_numbers[last]] = say("totals of the rows above")
        columns = [column.without_last_row() for column in columns]
        del captions[last]
    table = convert_columns(columns, options, report)
    if any(map(is_numeric_dtype, table.dtypes)):
        report.doubtful_rows |= {row_numbers[row]: column.cell(row) for row, column in captions.items()}
    report.add_row_notes()
    return table, report


def _collect_columns(names: list[str], rows: Iterator[FileRow]) -> tuple[list[TextColumn], list[int]]:
    """Return the columns, and the number that each of their rows has in the file.

    The cells are moved into Arrow one chunk at a time, because there they take a tenth of the memory.
    """
    arrays_by_column: list[list[pa.Array]] = [[] for _ in names]
    numbers: list[int] = []
    while chunk := list(islice(rows, min(MAX_CHUNK_ROWS, MAX_CHUNK_CELLS // len(names)))):
        for arrays, cells in zip(arrays_by_column, zip(*chunk, strict=True), strict=True):
            arrays.append(pa.array(cells, pa.large_string()))
        numbers += [row.number for row in chunk]
        if len(numbers) > MAX_ROWS:
            raise InputError(TOO_MANY_ROWS)
        if len(numbers) * len(names) > MAX_CELLS:
            raise InputError(say("The table has more than {most:,} cells, which is the limit.", most=MAX_CELLS))
        checkpoint(plural("Reading the file: {n:,} row", "Reading the file: {n:,} rows", len(numbers)))
    if not numbers:
        raise InputError(say("The table has a header but no rows."))
    columns = [
        TextColumn.from_cells(name, pd.Series(pa.chunked_array(arrays_by_column.pop(0)), dtype=TEXT_DTYPE))
        for name in with_progress(names, say("Sorting out the columns"))
    ]
    return columns, numbers


def _apply_column_options(columns: list[TextColumn], options: ReadOptions, report: Report) -> list[TextColumn]:
    """Give the columns their names and options. Drop those that are empty, or only number the rows, as R's do."""
    if report.has_row_names and columns[0].values.str.fullmatch(r"\d+").all():
        report.remarks.append(say("The first column only numbers the rows, and is left out."))
        columns = columns[1:]
    columns = [column for column in columns if column.name or (column.values != "").any()]
    by_position = [each for each in (options.names, options.kinds, options.missing_in) if not isinstance(each, Mapping)]
    if any(any(each[len(columns) :]) for each in by_position):
        raise InputError(say("There are more names, kinds or codes than the table has columns: {n}.", n=len(columns)))
    named: dict[str, TextColumn] = {}
    for position, column in enumerate(columns, 1):
        name = str(_column_option(options.names, position) or "").strip() or column.name or f"column {position}"
        if name in named:
            report.remarks.append(say("Two columns are called {name}, so one has its number added.", name=quoted(name)))
        while name in named:
            name += f" ({position})"
        kind = _column_option(options.kinds, position, name) or _column_option(report.declared_kinds, position)
        named[name] = replace(column, name=name, kind=kind, missing=_column_option(options.missing_in, position, name))
    for by_name in options.kinds, options.missing_in:
        if isinstance(by_name, Mapping):
            check_columns(pd.DataFrame(columns=list(named)), by_name)
    return list(named.values())


def _column_option(choices: Sequence[Any] | Mapping[str, Any], position: int, name: str = "") -> Any:
    """Return the option that was given for one column, by its name or its position from 1, or else None."""
    if isinstance(choices, Mapping):
        return choices.get(name)
    return choices[position - 1] if position <= len(choices) else None


def _find_total_captions(columns: list[TextColumn]) -> dict[int, TextColumn]:
    """Find captions such as “Total” that occur only once in their column, and map each one's row to its column."""
    found: dict[int, TextColumn] = {}
    for column in columns:
        # `values` has a column's distinct cells, `counts` how often each occurs, and `indices` which one each row has.
        # A column of many values may hold sentences that end in “total”, so there only the last row counts.
        for caption in column.values if len(column.values) <= 50 else [column.cell(-1)]:
            # In a column of ratings that repeat, “average” is just another rating.
            is_mean = _MEAN.fullmatch(caption) and (column.counts.max() == 1 or possible_floats([column.cell(0)]))
            # “Max” is a name, unless a total or mean precedes it.
            is_statistic = found and _STATISTIC.fullmatch(caption)
            if is_mean or is_statistic or _TOTAL.fullmatch(caption):
                rows = (column.values.str.lower() == caption.lower()).to_numpy()[column.indices]
                if rows.sum() == 1:
                    found[int(rows.argmax())] = column
    return found


def _ends_in_total(columns: list[TextColumn], caption_column: TextColumn, options: ReadOptions, report: Report) -> bool:
    """Return whether the last row's caption is in a numeric column, or the row holds the sum or mean it claims."""
    above = convert_columns(
        [column.without_last_row() for column in columns], options, Report(separator=report.separator)
    )
    numbers = above.select_dtypes("number")
    expected = numbers.mean() if _MEAN.fullmatch(caption_column.cell(-1)) else numbers.sum()
    if _STATISTIC.fullmatch(caption_column.cell(-1)):
        return False
    stated = {column.name: column.cell(-1) for column in columns if column.name in numbers}
    return caption_column.name in numbers or any(
        math.isclose(number / (100 if cell.endswith("%") else 1), expected[name], rel_tol=TOTAL_TOLERANCE)
        for name, cell in stated.items()
        for number in possible_floats([cell.removesuffix("%")])
    )
