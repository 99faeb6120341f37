"""Describes the “Your own data” panel: the options for reading an uploaded file, and a preview of its table."""

from collections.abc import Mapping
from contextlib import suppress

import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.cache import remember
from bayesviz.data.categories import as_text
from bayesviz.data.limits import MAX_BYTES
from bayesviz.data.report import number_runs
from bayesviz.data.upload import sheet_names_of
from bayesviz.engine.upload_status import UploadStatus
from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.kit.data_file import MENUS, DataFile
from bayesviz.kit.data_source import data_of, fingerprint_of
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
DECIMAL_MARKS = {"point": say("A point: 1,234 is over a thousand"), "comma": say("A comma: 1,234 is under two")}
HEADERS = {"yes": say("The first row has names"), "no": say("The first row is data")}
SEPARATORS = {
    "comma": say("Comma"),
    "semicolon": say("Semicolon"),
    "tab": say("Tab"),
    "bar": say("Vertical bar"),
    "space": say("Spaces"),
}
DATE_ORDERS = {"yes": say("01/02/2024 is in February"), "no": say("01/02/2024 is in January")}
VERBATIM_OPTIONS = {"": say("Tidied: Yes is yes, N/A is missing"), "1": say("Exactly as written")}
PREVIEW_ROWS = 5
MAX_CELL_LENGTH = 60
MAX_REMARKS = 10


def describe_upload_panel(status: UploadStatus) -> protocol.OwnData:
    data = data_of(status.settings)
    question: protocol.Question | None = None
    if status.questions:
        first = status.questions[0]
        question = {"text": first.text, "yes": data.file.query_for(first.yes), "no": data.file.query_for(first.no)}
    return {
        "is_selected": data.is_file,
        "fingerprint": fingerprint_of(status.settings),
        "max_bytes": MAX_BYTES,
        "parsed": {**_describe_file(data.file), "question": question} if data.file.upload else None,
    }


def _reading_option(
    name: str, label: str, options: Mapping[str, str] | None, detected: str = ""
) -> protocol.ReadOption:
    """Describe a menu, or a text box if there are no options. With an empty value, the table reader decides."""
    return {
        "name": name,
        "label": label,
        "options": None if options is None else list({"": "", **options}.items()),
        "detected": detected,
    }


@remember
def _describe_file(file: DataFile) -> protocol.ParsedFile:
    upload, report, preview = file.upload, None, None
    assert upload
    with suppress(InputError):  # The page's headline already says why the file cannot be read.
        report = file.report
        preview = _preview(file, upload.name)
    header = skipped = separator = sheet = encoding = ""  # what the table reader has detected
    if report:
        header = HEADERS["yes" if report.header else "no"]
        skipped = ", ".join(number_runs(report.skipped)) or say_as("typed for no rows: this word or a dash", "none")
        separator = next((SEPARATORS[name] for name in SEPARATORS if MENUS["separator"][name] == report.separator), "")
        sheet, encoding = report.sheet, report.encoding
    fields = [
        _reading_option("header", say("Header"), HEADERS, header),
        _reading_option("skip", say("Rows to skip, as in 1-3, 250"), None, skipped),
        _reading_option("decimal", say("Decimal mark"), DECIMAL_MARKS),
        _reading_option("missing", say("Codes for missing, as in -99; n.d."), None),
        _reading_option("verbatim", say("Text in cells"), VERBATIM_OPTIONS),
    ]
    # The order in dates is set by answering a question. It is shown from then on, so that the answer can be changed.
    if file.options.dayfirst is not None:
        fields.append(_reading_option("dayfirst", say("Order in dates"), DATE_ORDERS))
    if upload.is_workbook:
        with suppress(InputError):
            names = {str(number): name for number, name in enumerate(sheet_names_of(upload), 1)}
            fields.insert(0, _reading_option("sheet", say("Sheet"), names, sheet))
    else:
        fields.insert(0, _reading_option("separator", say("Separator"), SEPARATORS, separator))
        fields.append(_reading_option("encoding", say("Encoding"), ENCODINGS, encoding))
    return {"values": file.without("file").query, "option_fields": fields, "preview": preview, "question": None}


def _preview(file: DataFile, file_name: str) -> protocol.Preview:
    def cells(column: pd.Series) -> list[str]:
        text_type = Numeral if is_numeric_dtype(column) else str  # A Numeral is shown in the language's number style.
        return [
            say("(missing)") if pd.isna(cell) else text_type(cell[:MAX_CELL_LENGTH])
            for cell in as_text(column).tolist()
        ]

    table = file.table
    chosen_kinds = file.by_column(file.types)
    rows = plural("{n:,} row", "{n:,} rows", len(table))
    columns = plural("{n:,} column", "{n:,} columns", table.shape[1])
    return {
        "title": say("Read from {file}: {rows} and {columns}", file=quoted(file_name), rows=rows, columns=columns),
        "columns": [
            {
                "name": name,
                "kind": chosen_kinds.get(name) or ("number" if is_numeric_dtype(column) else "text"),
                "cells": cells(column),
            }
            for name, column in table[:PREVIEW_ROWS].items()
        ],
        "notes": sentences(*file.report.warnings, *file.report.remarks[:MAX_REMARKS]),
    }
