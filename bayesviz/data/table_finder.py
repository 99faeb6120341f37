"""Finding the table among a file's rows: its header, its data, and the titles, comments and remarks around them.

A row is skipped only on clear evidence, and always with a note. A doubtful row is kept, and the user is asked about it.
"""

from collections.abc import Iterator
from itertools import chain, islice, pairwise
from statistics import mode

from bayesviz.data.file_rows import COMMENT_PREFIXES, NUMBER_CELL, FileRow, column_values, is_prose_column, is_remark
from bayesviz.data.header import SAMPLE_ROWS, column_names, is_header, is_units_row, skip_titles
from bayesviz.data.limits import MAX_ROWS, TOO_MANY_ROWS
from bayesviz.data.options import ReadOptions, Rows
from bayesviz.data.report import Report, describe_rows
from bayesviz.errors import InputError
from bayesviz.language.messages import plural, say

MAX_PREAMBLE_ROWS = 500  # The table must start within this many rows, not counting comments.
MAX_DOUBTFUL_ROWS = 100
MAX_SHEET_ROWS = 2**20  # Excel's limit, against which empty rows count too


def find_table(cells: Rows, options: ReadOptions, report: Report) -> tuple[list[str], Iterator[FileRow]]:
    """Return the names of the columns, blank where the file gives none, and a lazy iterator over the rows of data."""
    rows = _non_empty_rows(cells, set(options.skip or ()), report)
    may_skip = options.skip is None  # If the user has listed the rows to skip, we skip no others.
    if may_skip:
        rows = _skip_comments(rows, report)
    if not (sample := list(islice(rows, MAX_PREAMBLE_ROWS))):
        raise InputError(say("The file holds no table."))
    if may_skip:
        sample = skip_titles(sample, options.header, report)
    first, *body = sample[:SAMPLE_ROWS]
    report.header = is_header(first, body, report) if options.header is None else options.header
    if report.header:
        names = column_names(first, body, report)
        sample = sample[1:]
    else:
        if may_skip and first.is_space_separated and first[0] in COMMENT_PREFIXES:
            # This comment was kept only because it might have been the header.
            report.skipped[sample.pop(0).number] = say("comments")
        names = [""] * mode(row.width for row in sample[:SAMPLE_ROWS])  # Unlike `len`, `width` counts trailing blanks.
    join_extra = _last_column_overflows(sample[:SAMPLE_ROWS], len(names), first.width, report.separator)
    if not join_extra and not first.is_space_separated:
        names += [""] * (first.width - len(names))  # Empty cells at the end of the header are columns without a name.
    if may_skip and report.header and body and is_units_row(body[0], body[1:], report):
        report.skipped[sample.pop(0).number] = say("units under the header")
    rows = chain(sample, rows)
    if may_skip:
        header = first.as_header() if report.header else []
        rows = _skip_remarks(rows, header, len(names), body, report)
    return names, _fit_to_width(rows, len(names), join_extra, may_skip, report)


def _non_empty_rows(cells: Rows, skip: set[int], report: Report) -> Iterator[FileRow]:
    """Yield the rows that are neither empty nor in `skip`, numbered as in a spreadsheet."""
    n_rows, reason = 0, say("as chosen")
    for number, row_cells in enumerate(cells, 1):
        # The limit is doubled, because titles and comments count here. The table's own rows are counted later.
        if number > MAX_SHEET_ROWS or n_rows > 2 * MAX_ROWS:
            raise InputError(TOO_MANY_ROWS)
        if number in skip:
            report.skipped[number] = reason
        elif row := FileRow(row_cells, number, report.separator):
            n_rows += 1
            yield row


def _skip_comments(rows: Iterator[FileRow], report: Report) -> Iterator[FileRow]:
    """Drop the comments, except those that could be the header of the rows below or belong to the data above."""
    width_above, reason = 0, say("comments")
    sentinel = FileRow(["#"], 0, "")  # The last row needs a row below it, too.
    for row, below in pairwise(chain(rows, [sentinel])):
        if row.is_comment():
            may_be_header = not below.is_comment() and len(row.as_header()) == len(below) != width_above
            may_be_data = row.width == width_above and not row.is_space_separated
            if len(row) == 1 or not (may_be_header or may_be_data):
                report.skipped[row.number] = reason
                continue
        width_above = row.width
        yield row


def _last_column_overflows(rows: list[FileRow], width: int, header_width: int, separator: str) -> bool:
    """Return whether extra cells belong to the last column, because a few of its sentences contain the separator."""
    holds_sentences = separator not in ("", " ") and is_prose_column(column_values(rows, width - 1))
    few_are_too_long = sum(len(row) > width for row in rows) <= len(rows) / 4
    return holds_sentences and (header_width > width or width == 2) and few_are_too_long


def _skip_remarks(
    rows: Iterator[FileRow], header: list[str], width: int, body: list[FileRow], report: Report
) -> Iterator[FileRow]:
    """Drop repetitions of the header, and remarks below the table."""
    # Rows that hold only a phrase are held back. They are data if another row of data follows them.
    pending: list[FileRow] = []
    for row in rows:
        if row == header:
            report.skipped[row.number] = say("the header again")
        elif len(row) < width and not any(row[:-1]) and " " in row[-1] and not NUMBER_CELL.fullmatch(row[-1]):
            pending.append(row)
        else:
            yield from (*pending, row)
            pending = []
    for i, row in enumerate(pending):
        if is_remark(row, body):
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
