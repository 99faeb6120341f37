"""From the bytes of a text file to its rows: with a separator, aligned by spaces, or in Weka's ARFF."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import arff

from bayesviz.data.reading import Report, Rows, named_rows
from bayesviz.errors import InputError
from bayesviz.language.messages import quoted, say

SEPARATORS = "\t;|,"  # on a draw the first wins, since commas also turn up inside cells
SAMPLE = 200  # rows that decide the separator
LONGEST_LINE = 1_000_000
COMMENT_MARKS = "#", "%", "//"
# What Excel, R and text editors write. Among all that exist, a short file is often taken for a museum piece.
LIKELY = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("mac-roman", "koi8-r", "cp866", "cp874", "gb18030", "big5", "cp932", "cp949", "euc-jp"),
    *(f"cp125{n}" for n in range(9)),
)


def decode(content: bytes, encoding: str | None, report: Report) -> str:
    import chardet  # slow to import, and the first picture should not wait for it

    guess = encoding or chardet.detect(content, max_bytes=len(content) + 1, include_encodings=LIKELY)["encoding"]
    used, text = guess or "utf-8", None
    with suppress(LookupError, UnicodeError):
        text = content.decode(used)
    if text is None and encoding:
        raise InputError(
            say("The file is not text in the encoding {encoding}. Choose another.", encoding=quoted(encoding))
        )
    if text is None or "\0" in text:
        raise InputError(say("The file is neither text nor a workbook. Save it as one, or choose its encoding."))
    report.encoding = used
    if not encoding and not text.isascii() and used.lower() not in ("utf-8", "utf-8-sig"):
        report.warnings.append(say("The encoding is taken to be {encoding}.", encoding=used))
    return text


def text_rows(text: str, separator: str | None, skip: Collection[int], report: Report) -> Rows:
    """A separator of " " stands for any run of spaces and tabs."""
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if re.match(r"\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)?<(!doctype html|html)[\s>]", text[:2_000], re.I | re.S):
        raise InputError(
            say(
                "This is a web page, not a table. The download may have saved the page instead of the file: look on it "
                "for a link called “raw” or “download”."
            )
        )
    if re.match(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:', text[:2_000]):
        raise InputError(say("This is JSON, which is not read. Save the table as CSV."))
    if text.startswith("```"):  # as copied from a chat or a README
        text = re.sub(r"(?m)^```\w*", "", text)
    if declared := re.match(r'"?sep=([^\r\n"])"?\s*?(\r\n?|\n)', text):
        text, separator = text[declared.end() :], separator or declared[1]
    report.separator = separator = separator or _likely_separator(_table_lines(text, skip))
    quote, spanning = _quote(text, separator), []
    if not quote:
        report.warnings.append(say("Quotation marks are taken as part of the text."))
    for number, row in enumerate(_split(text, separator, quote, skip), 1):
        cells = "".join(row)
        if "\n" in cells and separator in cells:
            spanning.append(number)
        yield row
    if spanning:
        report.warnings.append(say("Quotation marks join several lines into one in {rows}.", rows=named_rows(spanning)))


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+\Z", text):
        if line.end() - line.start() > LONGEST_LINE:
            raise InputError(say("A line has over {most:,} characters, which is the limit.", most=LONGEST_LINE))
        yield line[0]


def _split(text: str, separator: str, quote: str, skip: Collection[int] = ()) -> Rows:
    """Without a `quote`, quotation marks are text like any other."""
    rows, start = 0, 1  # how many rows are done, and the line on which the next one starts
    gap = re.escape(separator)
    padding = re.compile(rf"{quote} +(?={gap}|[\r\n]|$)")
    enclosed = re.compile(rf"{gap} ?({quote}[^{quote}]*+{quote})++ *(?={gap}|[\r\n]|$)" if quote else "")

    def lines() -> Iterator[str]:
        for number, line in enumerate(_lines(text), 1):
            # Quotation marks in prose follow no rules. But a skipped row may still hold a cell of several lines, and
            # what begins like a comment may be a row with cells in proper quotation marks.
            skipped = rows + 1 in skip and (separator == " " or line.count(quote) % 2 == 0)
            is_comment = line.startswith(COMMENT_MARKS) and " " in line.partition(separator.strip() or "\n")[0]
            if number == start and (skipped or (is_comment and quote in enclosed.sub("", line))):
                line = line.replace(quote, "")
            if quote and quote + " " in line:
                line = padding.sub(quote, line)
            yield line.strip().replace("\t", " ") if separator == " " else line

    quoting: Any = csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE
    strict = separator != " " or text.count(quote) % 2 == 1  # prose above aligned numbers may have "this", too
    reader = csv.reader(
        lines(), delimiter=separator, quotechar=quote or None, quoting=quoting, skipinitialspace=True, strict=strict
    )
    try:
        for row in reader:
            rows, start = rows + 1, reader.line_num + 1
            yield row
    except csv.Error:
        fault = say(
            "A cell in line {n:,} has a quotation mark that is not closed, or over 130,000 characters.", n=start
        )
        raise InputError(fault) from None


def _quote(text: str, separator: str) -> str:
    """The mark that encloses cells. Tab-separated text often has none, and then its quotation marks do not pair up."""
    start, gap = text[:20_000], re.escape(separator)
    enclosed = re.findall(rf"(?:^|(?<={gap})) *'[^'\r\n]*' *(?={gap}|\r|$)", start, re.M)
    if 2 * len(enclosed) > max(start.count("\n"), start.count('"')):
        return "'"
    if separator != "\t" or '"' not in text:
        return '"'
    try:
        joins_rows = any("\t" in cell and "\n" in cell for row in _split(text, separator, '"') for cell in row)
    except InputError:
        return ""
    even = len({line.count("\t") for line in _lines(text) if line.strip()}) == 1
    return "" if joins_rows and even and not text.startswith('"') else '"'


def _sample(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(InputError):
        rows.extend(islice(_split(text, separator, _quote(text, separator)), SAMPLE))
    return [row for row in rows if "".join(row).strip()]


def _regularity(rows: list[list[str]]) -> int:
    """How many are cut into equally many cells."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _table_lines(text: str, skip: Collection[int]) -> str:
    """The start of the table, without comments and skipped rows, and without any prose above rows of numbers."""
    lines = (line for number, line in enumerate(_lines(text), 1) if number not in skip)
    start = ("".join(islice((line for line in lines if not line.startswith(COMMENT_MARKS)), 1_000)) or text)[:500_000]
    numbers = re.search(r"(?m)(^(?=.*\d)[-+.,;|*\deE \t]+\r?\n){3}", start)
    return start[numbers.start() :] if numbers else start


def _likely_separator(text: str) -> str:
    regular = {separator: _regularity(_sample(text, separator)) for separator in SEPARATORS}
    best, spaced = max(regular, key=regular.__getitem__), _sample(text, " ")
    if _regularity(spaced) < max(0.7 * len(spaced), regular[best] - 2, 1):
        return best
    # Spaces also stand after separators and within cells, so they must do clearly better.
    only_decimal = best == "," and not any(re.search(r"(?<!\d),|,(?!\d+$)", cell) for row in spaced for cell in row)
    aligned = all(re.search(r"\d {2,}-?\d", line) for line in islice(_lines(text), 1, 20))
    uneven_tabs = best == "\t" and (aligned or _regularity(spaced) > regular[best] + 2)
    return " " if 2 * regular[best] < _regularity(spaced) or only_decimal or uneven_tabs else best


def is_arff(text: str) -> bool:
    return bool(re.match(r"(?:\ufeff|\s|%[^\r\n]*+)*+@relation\s", text, re.I))


def arff_rows(text: str, report: Report) -> Rows:
    """The rows under their names. The report gets each column's kind, which such a file declares."""
    # The library knows no dates, which we read as text anyway, and it would cut the decimals off an “integer”.
    text = re.sub(r"(?im)^(@attribute\s.*\s)date\b(\s+[^{}\r\n]*)?\r?$", r"\1string", text.lstrip("\ufeff"))
    text = re.sub(r"(?im)^(@attribute\s.*\s)(integer|real)\s*(\[[^\]\r\n]*\])?[ \t]*\r?$", r"\1numeric", text)
    try:
        content = arff.load((line.strip().replace("\t", " ", 1) for line in _lines(text)), return_type=arff.DENSE_GEN)
        report.declared = ["number" if kind == "NUMERIC" else "text" for _, kind in content["attributes"]]
        yield [name for name, _ in content["attributes"]]
        for row in content["data"]:
            yield ["" if cell is None else str(cell) for cell in row]
    except (arff.ArffException, ValueError, OverflowError, csv.Error) as error:
        reason = quoted(str(error).rstrip("."), 200)
        raise InputError(say("The ARFF file is damaged: {reason}.", reason=reason)) from None
