"""From a file's bytes to its rows of text, within the limits on size."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from bayesviz.errors import InputError, quoted

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 20 * 2**20, 100_000, 500
SEPARATORS = "\t;|,"  # on a draw the first wins, since commas also turn up inside cells
Rows = Iterator[list[str]]


def decode(content: bytes, encoding: str | None) -> str:
    from bs4 import UnicodeDammit  # slow to import, and the first picture should not wait for it

    try:
        text = content.decode(encoding) if encoding else UnicodeDammit(content, user_encodings=["utf-8"]).unicode_markup
    except (LookupError, UnicodeError):
        raise InputError(f"The file is not text in the encoding {quoted(encoding)}. Choose another.") from None
    if text is None or "\0" in text:
        raise InputError("The file is neither text nor an .xlsx workbook. Save it as one, or choose its encoding.")
    return text.lstrip("\ufeff").rstrip("\x1a")


def text_rows(text: str) -> tuple[Rows, str]:
    """The rows, and the separator between their cells."""
    declared = re.match(r'"?sep=([^\r\n"])"?\s*?[\r\n]', text)
    if declared:
        return _split(text[declared.end() :], declared[1]), declared[1]
    separator = max(SEPARATORS, key=lambda each: _regularity(text[:500_000], each))
    return _split(text, separator), separator


def _split(text: str, separator: str) -> Rows:
    text = re.sub(rf'" +(?={re.escape(separator)}|[\r\n]|$)', '"', text)
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+\Z", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for row in reader:
            yield row
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"A cell in line {start:,} has a quotation mark that is not closed, or over 130,000 characters."
        ) from None


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into equally many cells."""
    widths: Counter[int] = Counter()
    with suppress(InputError):
        widths.update(len(row) for row in islice(_split(text, separator), 200) if len(row) > 1)
    return max(widths.values(), default=0)


def workbook_rows(content: bytes, notes: list[str]) -> Rows:
    """The first visible sheet that holds a table."""
    import openpyxl  # slow to import, and seldom needed

    try:
        _check_unpacked(zipfile.ZipFile(io.BytesIO(content)))
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # programs often state them wrongly
            rows = ([_text(cell) for cell in row] for row in sheet.iter_rows(values_only=True))
            first = list(islice(rows, 100))
            if sheet.sheet_state == "visible" and sum(sum(map(bool, row)) > 1 for row in first) > 1:
                notes += [f"Read the sheet {quoted(sheet.title)}."] * (len(book.worksheets) > 1)
                yield from first
                yield from rows
                return
    except InputError:
        raise
    except Exception:  # a damaged workbook fails in many ways, deep inside its reader
        raise InputError("The file is a damaged workbook, or an archive that is not an .xlsx workbook.") from None


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    """Refuse a large workbook before parsing it, which takes seconds."""
    if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
        raise InputError("Unpacked, the workbook is over the limit of 20 MB. Save the sheet as CSV.")
    for name in archive.namelist():
        if "worksheets/" in name and len(re.findall(rb"</(?:v|is)></c></row>", archive.read(name))) > MOST_ROWS + 100:
            raise too_many_rows()


def _text(cell: object) -> str:
    return "" if cell is None else str(cell).upper() if isinstance(cell, bool) else str(cell).removesuffix(" 00:00:00")


def too_many_rows() -> InputError:
    return InputError(f"The table has more than {MOST_ROWS:,} rows, which is the limit.")
