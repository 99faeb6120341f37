"""What the frontend shows under “Your own data”: the choices on reading a file, and what was read."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import chain, repeat

import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.cache import remember
from bayesviz.data.reading import MAX_BYTES, Report, spans
from bayesviz.data.roles import as_text
from bayesviz.data.upload import sheets
from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.kit.tabular import Tabular
from bayesviz.kit.uploaded import SEPARATORS, Uploaded
from bayesviz.language.messages import Numeral, plural, quoted, say, say_as, sentences

ENCODINGS = {
    "utf-8": say("UTF-8"),
    "utf-16": say("UTF-16"),
    "cp1252": say("Western (Windows-1252)"),
    "cp1250": say("Central European (Windows-1250)"),
    "cp1251": say("Cyrillic (Windows-1251)"),
    "cp866": say("Cyrillic (MS-DOS)"),
    "koi8-r": say("Cyrillic (KOI8-R)"),
    "cp1253": say("Greek (Windows-1253)"),
    "cp1254": say("Turkish (Windows-1254)"),
    "gb18030": say("Simplified Chinese (GBK)"),
    "big5": say("Traditional Chinese (Big5)"),
    "cp932": say("Japanese (Shift JIS)"),
    "cp949": say("Korean (Windows-949)"),
    "mac-roman": say("Mac Roman"),
}
MARKS = {"point": say("A point: 1,234 is over a thousand"), "comma": say("A comma: 1,234 is under two")}
HEADERS = {"yes": say("The first row has names"), "no": say("The first row is data")}
GAPS = {
    "comma": say("Comma"),
    "semicolon": say("Semicolon"),
    "tab": say("Tab"),
    "bar": say("Vertical bar"),
    "space": say("Spaces"),
}
DATE_ORDERS = {"yes": say("01/02/2024 is in February"), "no": say("01/02/2024 is in January")}
SPELLINGS = {"": say("Tidied: Yes is yes, N/A is missing"), "1": say("Exactly as written")}
PREVIEW = 5  # rows


def describe(settings: Tabular) -> protocol.OwnData:
    return {
        "wanted": settings.wants_file(),
        "fingerprint": settings.fingerprint(),
        "most": MAX_BYTES,
        "reading": {**_reading(settings.only(Uploaded)), "question": _question(settings)} if settings.upload else None,
    }


def _picker(name: str, label: str, options: Mapping[str, str] | None, decided: str = "") -> protocol.Picker:
    """The first option, whose value is empty, leaves the choice to the reader."""
    return {
        "name": name,
        "label": label,
        "options": None if options is None else list({"": "", **options}.items()),
        "decided": decided,
    }


@remember
def _reading(settings: Uploaded) -> protocol.FileReading:
    upload, report, preview = settings.upload, None, None
    assert upload
    with suppress(InputError):  # a message names the cause
        report = settings.report()
        preview = _preview(settings.uploaded(), upload.name, report, settings.types)
    skipped = (
        (", ".join(spans(report.skipped)) or say_as("typed for no rows: this word or a dash", "none")) if report else ""
    )
    pickers = [
        _picker("header", say("Header"), HEADERS, HEADERS["yes" if report.header else "no"] if report else ""),
        _picker("skip", say("Rows to skip, as in 1-3, 250"), None, skipped),
        _picker("decimal", say("Decimal mark"), MARKS),
        _picker("missing", say("Codes for missing, as in -99; n.d."), None),
        _picker("verbatim", say("Text in cells"), SPELLINGS),
    ]
    # This is set by answering a question, and is shown so that the answer can be changed.
    if settings.reading.dayfirst is not None:
        pickers.append(_picker("dayfirst", say("Order in dates"), DATE_ORDERS))
    if upload.is_workbook:
        with suppress(InputError):
            names = {str(number): name for number, name in enumerate(sheets(upload), 1)}
            pickers.insert(0, _picker("sheet", say("Sheet"), names, report.sheet if report else ""))
    else:
        gap = next((GAPS[name] for name in GAPS if report and SEPARATORS[name] == report.separator), "")
        pickers.insert(0, _picker("separator", say("Separator"), GAPS, gap))
        pickers.append(_picker("encoding", say("Encoding"), ENCODINGS, report.encoding if report else ""))
    return {"values": settings.without("file").query, "pickers": pickers, "preview": preview, "question": None}


def _question(settings: Tabular) -> protocol.Question | None:
    if not (questions := settings.questions()):
        return None
    first = questions[0]
    return {"text": first.text, "yes": settings.answer(first.yes), "no": settings.answer(first.no)}


def _preview(table: pd.DataFrame, file: str, report: Report, kinds: Sequence[str | None]) -> protocol.Preview:
    def cells(column: pd.Series) -> list[str]:
        written = Numeral if is_numeric_dtype(column) else str
        return [say("(missing)") if pd.isna(cell) else written(cell[:60]) for cell in as_text(column).tolist()]

    rows, columns = (
        plural("{n:,} row", "{n:,} rows", len(table)),
        plural("{n:,} column", "{n:,} columns", table.shape[1]),
    )
    return {
        "title": say("Read from {file}: {rows} and {columns}", file=quoted(file), rows=rows, columns=columns),
        "columns": [
            {"name": name, "kind": kind or ("number" if is_numeric_dtype(column) else "text"), "cells": cells(column)}
            for (name, column), kind in zip(table[:PREVIEW].items(), chain(kinds, repeat(None)), strict=False)
        ],
        "notes": sentences(*report.warnings, *report.remarks[:10]),
    }
