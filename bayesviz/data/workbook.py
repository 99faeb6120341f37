"""From a workbook's bytes to the rows of one sheet: .xlsx, .xls or .ods."""

import io
import json
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bayesviz.data.reading import MOST_BYTES, Report, Rows
from bayesviz.errors import InputError
from bayesviz.language.messages import joined, quoted, say, sentences

PROGRAM, SECONDS = str(Path(__file__).with_name("sheet_dump.py")), 60
DAMAGED = say("The file is a damaged workbook, one with a password, or an archive that is no workbook.")


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def _dumped(content: bytes, sheet: int | str | None) -> Iterator[Any]:
    try:
        if (
            content.startswith(b"PK")
            and sum(p.file_size for p in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MOST_BYTES
        ):
            raise InputError(say("Unpacked, the workbook is over the limit of 20 MB. Save the sheet as CSV."))
        command = [sys.executable, "-P", "-X", "utf8", PROGRAM, json.dumps(sheet)]
        done = subprocess.run(command, input=content, capture_output=True, timeout=SECONDS)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError, subprocess.TimeoutExpired):
        raise InputError(DAMAGED) from None
    if done.returncode and (done.returncode < 0 or re.search(rb"(?i)memory|cell limit", done.stderr)):
        raise InputError(
            say(
                "The sheet is too large to read, perhaps because of a stray cell far from the table. Copy the table to "
                "a new sheet, or save it as CSV."
            )
        )
    if done.returncode:
        raise InputError(DAMAGED)
    return map(json.loads, io.BytesIO(done.stdout))


def sheet_names(content: bytes) -> list[str]:
    return next(_dumped(content, 0))["sheets"]


def workbook_rows(content: bytes, sheet: int | str | None, report: Report) -> Rows:
    """Of the sheet with this name or number, or else of the first visible one that holds a table."""
    lines = _dumped(content, sheet)
    about = next(lines)
    if not about["sheet"] and sheet is not None:
        raise InputError(
            say(
                "The workbook has no sheet {sheet}. It has {sheets}.",
                sheet=quoted(sheet),
                sheets=joined(map(quoted, about["sheets"][:20])),
            )
        )
    report.sheet = about["sheet"] or ""
    if about["sheet"] and len(about["sheets"]) > 1:
        number = about["sheets"].index(about["sheet"]) + 1
        report.losses.append(say("Read sheet {number} of {total}.", number=number, total=len(about["sheets"])))
    rows = 0
    for row in lines:
        rows += 1
        yield row
    if formulas := about["formulas"]:
        advice = say("Open the workbook in a spreadsheet program, and save it again.")
        if 2 * formulas >= rows - 1:
            raise InputError(sentences(say("The sheet has formulas that were saved without their values."), advice))
        loss = say("Formulas saved without their values count as missing: {count:,} of them.", count=formulas)
        report.losses.append(sentences(loss, advice))
