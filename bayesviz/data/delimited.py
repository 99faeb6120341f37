"""Splitting a text file into rows of cells, which may be delimited, aligned by spaces, or in Weka's ARFF format."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import arff

from bayesviz.data.file_rows import COMMENT_PREFIXES
from bayesviz.data.options import Rows
from bayesviz.data.report import Report, describe_rows
from bayesviz.errors import InputError
from bayesviz.language.messages import quoted, say

SEPARATORS = "\t;|,"  # In a tie the earlier one wins, since commas also occur inside cells.
SAMPLE_ROWS = 200  # The separator is detected from this many rows.
MAX_LINE_LENGTH = 1_000_000


def text_rows(text: str, separator: str | None, skip: Collection[int], report: Report) -> Rows:
    """Yield the rows of the text. The separator is detected if it is None, and " " means any run of spaces and tabs.

    `skip` has the numbers, from 1, of the rows that the caller will drop. They are yielded too.
    """
    text = text.lstrip("\ufeff").rstrip("\x1a")  # a byte order mark, and the end-of-file mark of DOS
    if re.match(r"\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)?<(!doctype html|html)[\s>]", text[:2_000], re.I | re.S):
        raise InputError(
            say(
                "This is a web page, not a table. The download may have saved the page instead of the file: look on it "
                "for a link called “raw” or “download”."
            )
        )
    if re.match(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:', text[:2_000]):
        raise InputError(say("This is JSON, which is not read. Save the table as CSV."))
    if text.startswith("```"):  # The table was copied from a chat or a README, with its code fence.
        text = re.sub(r"(?m)^```\w*", "", text)
    # Excel lets a first line such as “sep=;” declare the separator.
    if declared := re.match(r'"?sep=([^\r\n"])"?\s*?(\r\n?|\n)', text):
        text = text[declared.end() :]
        separator = separator or declared[1]
    report.separator = separator = separator or _detect_separator(_table_start(text, skip))
    quote = _detect_quote(text, separator)
    if not quote:
        report.warnings.append(say("Quotation marks are taken as part of the text."))
    multiline_rows = []
    for number, row in enumerate(_parse_rows(text, separator, quote, skip), 1):
        cells = "".join(row)
        if "\n" in cells and separator in cells:
            multiline_rows.append(number)
        yield row
    if multiline_rows:
        report.warnings.append(
            say("Quotation marks join several lines into one in {rows}.", rows=describe_rows(multiline_rows))
        )


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+\Z", text):
        if line.end() - line.start() > MAX_LINE_LENGTH:
            raise InputError(say("A line has over {most:,} characters, which is the limit.", most=MAX_LINE_LENGTH))
        yield line[0]


def _parse_rows(text: str, separator: str, quote: str, skip: Collection[int] = ()) -> Rows:
    """Yield the rows as the csv module parses them. If `quote` is empty, quotation marks are ordinary text."""
    rows_done, start_line = 0, 1  # The next row starts on `start_line`.
    delimiter = re.escape(separator)
    spaces_after_quote = re.compile(rf"{quote} +(?={delimiter}|[\r\n]|$)")
    quoted_cell = re.compile(rf"{delimiter} ?({quote}[^{quote}]*+{quote})++ *(?={delimiter}|[\r\n]|$)" if quote else "")

    def lines() -> Iterator[str]:
        for number, line in enumerate(_lines(text), 1):
            # Quotation marks in prose need not pair up, so we remove them from skipped rows and comments. There are two
            # exceptions: a skipped row that opens a cell of several lines, and a comment with properly quoted cells.
            skipped = rows_done + 1 in skip and (separator == " " or line.count(quote) % 2 == 0)
            first_cell = line.partition(separator.strip() or "\n")[0]
            is_comment = line.startswith(COMMENT_PREFIXES) and " " in first_cell  # "#,name" is not a comment.
            if number == start_line and (skipped or (is_comment and quote in quoted_cell.sub("", line))):
                line = line.replace(quote, "")
            if quote and quote + " " in line:
                line = spaces_after_quote.sub(quote, line)
            yield line.strip().replace("\t", " ") if separator == " " else line

    quoting: Any = csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE
    # Prose above aligned numbers may contain "a phrase", with text right after the closing quotation mark.
    strict = separator != " " or text.count(quote) % 2 == 1
    reader = csv.reader(
        lines(), delimiter=separator, quotechar=quote or None, quoting=quoting, skipinitialspace=True, strict=strict
    )
    try:
        for row in reader:
            rows_done, start_line = rows_done + 1, reader.line_num + 1
            yield row
    except csv.Error:
        message = say(
            "A cell in line {n:,} has a quotation mark that is not closed, or over 130,000 characters.", n=start_line
        )
        raise InputError(message) from None


def _detect_quote(text: str, separator: str) -> str:
    """Return the character that encloses cells, or "" for tab-separated text whose quotation marks do not pair up."""
    start, delimiter = text[:20_000], re.escape(separator)
    enclosed = re.findall(rf"(?:^|(?<={delimiter})) *'[^'\r\n]*' *(?={delimiter}|\r|$)", start, re.M)
    # Single quotes win if the cells that they enclose outnumber both half the lines and the pairs of double quotes.
    if 2 * len(enclosed) > max(start.count("\n"), start.count('"')):
        return "'"
    if separator != "\t" or '"' not in text:
        return '"'
    try:
        joins_rows = any("\t" in cell and "\n" in cell for row in _parse_rows(text, separator, '"') for cell in row)
    except InputError:
        return ""
    # If every line is already a full row, quotation marks that would join lines are ordinary text, such as inches.
    has_equal_tab_counts = len({line.count("\t") for line in _lines(text) if line.strip()}) == 1
    return "" if joins_rows and has_equal_tab_counts and not text.startswith('"') else '"'


def _sample_rows(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(InputError):
        rows.extend(islice(_parse_rows(text, separator, _detect_quote(text, separator)), SAMPLE_ROWS))
    return [row for row in rows if "".join(row).strip()]


def _count_regular_rows(rows: list[list[str]]) -> int:
    """Count the rows that have the commonest number of cells, ignoring rows of one cell."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _table_start(text: str, skip: Collection[int]) -> str:
    """Return the start of the table, without comments, skipped rows, or any prose above rows of numbers."""
    lines = (line for number, line in enumerate(_lines(text), 1) if number not in skip)
    uncommented = (line for line in lines if not line.startswith(COMMENT_PREFIXES))
    start = ("".join(islice(uncommented, 1_000)) or text)[:500_000]
    three_numeric_lines = re.search(r"(?m)(^(?=.*\d)[-+.,;|*\deE \t]+\r?\n){3}", start)
    return start[three_numeric_lines.start() :] if three_numeric_lines else start


def _detect_separator(text: str) -> str:
    regular_rows = {separator: _count_regular_rows(_sample_rows(text, separator)) for separator in SEPARATORS}
    best = max(regular_rows, key=regular_rows.__getitem__)
    rows_by_spaces = _sample_rows(text, " ")
    regular_by_spaces = _count_regular_rows(rows_by_spaces)
    # Spaces are a candidate only if they give 70% of the rows one width, and trail `best` by at most two rows.
    if regular_by_spaces < max(0.7 * len(rows_by_spaces), regular_rows[best] - 2, 1):
        return best
    # Spaces also occur after separators and inside cells, so they win only if they do clearly better.
    cells = (cell for row in rows_by_spaces for cell in row)
    commas_are_decimal = best == "," and not any(re.search(r"(?<!\d),|,(?!\d+$)", cell) for cell in cells)
    is_aligned = all(re.search(r"\d {2,}-?\d", line) for line in islice(_lines(text), 1, 20))
    tabs_only_align = best == "\t" and (is_aligned or regular_by_spaces > regular_rows[best] + 2)
    return " " if regular_by_spaces > 2 * regular_rows[best] or commas_are_decimal or tabs_only_align else best


def is_arff(text: str) -> bool:
    return bool(re.match(r"(?:\ufeff|\s|%[^\r\n]*+)*+@relation\s", text, re.I))


def arff_rows(text: str, report: Report) -> Rows:
    """Yield the names of the columns and then the rows, and put the declared kind of each column into the report."""
    # The arff library cannot parse dates, which we read as text anyway, and it would cut the decimals off an “integer”.
    text = re.sub(r"(?im)^(@attribute\s.*\s)date\b(\s+[^{}\r\n]*)?\r?$", r"\1string", text.lstrip("\ufeff"))
    text = re.sub(r"(?im)^(@attribute\s.*\s)(integer|real)\s*(\[[^\]\r\n]*\])?[ \t]*\r?$", r"\1numeric", text)
    try:
        content = arff.load((line.strip().replace("\t", " ", 1) for line in _lines(text)), return_type=arff.DENSE_GEN)
        report.declared_kinds = ["number" if kind == "NUMERIC" else "text" for _, kind in content["attributes"]]
        yield [name for name, _ in content["attributes"]]
        for row in content["data"]:
            yield ["" if cell is None else str(cell) for cell in row]
    except (arff.ArffException, ValueError, OverflowError, csv.Error) as error:
        reason = quoted(str(error).rstrip("."), max_length=200)
        raise InputError(say("The ARFF file is damaged: {reason}.", reason=reason)) from None
