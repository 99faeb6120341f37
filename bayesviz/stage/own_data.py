"""What the stage shows under “Your own data”: the choices on reading a file, and what was read."""

from contextlib import suppress
from typing import Any

import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.cache import remember
from bayesviz.data.reading import MOST_BYTES, spans
from bayesviz.data.roles import as_text
from bayesviz.data.upload import sheets
from bayesviz.errors import InputError
from bayesviz.language.messages import quoted
from bayesviz.lessons.counted import counted
from bayesviz.lessons.tabular import Tabular
from bayesviz.lessons.uploaded import SEPARATORS, Uploaded

ENCODINGS = {
    "": "",
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp866": "Cyrillic (MS-DOS)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "gb18030": "Simplified Chinese (GBK)",
    "big5": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "mac-roman": "Mac Roman",
}
MARKS = {"": "", "point": "A point: 1,234 is over a thousand", "comma": "A comma: 1,234 is under two"}
HEADERS = {"": "", "yes": "The first row has names", "no": "The first row is data"}
GAPS = {"": "", "comma": "Comma", "semicolon": "Semicolon", "tab": "Tab", "bar": "Vertical bar", "space": "Spaces"}
PREVIEW = 5  # rows


def losses(settings: Tabular) -> str:
    """What the reader may have left out or garbled, to stand beside the picture."""
    with suppress(InputError):
        return " ".join(settings.report().losses) if settings.upload else ""
    return ""


def describe(settings: Tabular) -> dict[str, Any]:
    described: dict[str, Any] = {
        "wanted": settings.wants_file(),
        "fingerprint": settings.fingerprint(),
        "most": MOST_BYTES,
    }
    return described | _reading(settings.only(Uploaded)) if settings.upload else described


@remember
def _reading(settings: Uploaded) -> dict[str, Any]:
    """Each picker is a name, a label, its options or None, and what the reader decided by itself."""
    upload, report, described = settings.upload, None, dict[str, Any]()
    assert upload
    with suppress(InputError):  # a message names the cause
        report = settings.report()
        described |= {"preview": _preview(settings.uploaded(), upload.name), "notes": " ".join(report.notes)}
    gap = next((GAPS.get(name, "") for name, mark in SEPARATORS.items() if report and mark == report.separator), "")
    pickers: list[tuple[str, str, dict[str, str] | None, str]] = [
        ("header", "Header", HEADERS, HEADERS["yes" if report.header else "no"] if report else ""),
        ("skip", "Rows to skip, as in 1-3, 250", None, ", ".join(spans(report.skipped)) or "none" if report else ""),
        ("decimal", "Decimal mark", MARKS, ""),
    ]
    if upload.is_workbook:
        with suppress(InputError):
            options = {"": ""} | {str(number): name for number, name in enumerate(sheets(upload), 1)}
            pickers.insert(0, ("sheet", "Sheet", options, report.sheet if report else ""))
    else:
        pickers.insert(0, ("separator", "Separator", GAPS, gap))
        pickers.append(("encoding", "Encoding", ENCODINGS, report.encoding if report else ""))
    reading = settings.without("file").query
    listed = [(name, label, options and list(options.items()), decided) for name, label, options, decided in pickers]
    return described | {"reading": reading, "pickers": listed}


def _preview(table: pd.DataFrame, name: str) -> dict[str, Any]:
    def cells(column: pd.Series) -> list[str]:
        return ["(missing)" if pd.isna(cell) else cell[:60] for cell in as_text(column).tolist()]

    return {
        "title": f"Read from {quoted(name)}: {counted(len(table), 'row')} and {counted(len(table.columns), 'column')}",
        "columns": [
            (name, "number" if is_numeric_dtype(column) else "text", cells(column))
            for name, column in table[:PREVIEW].items()
        ],
    }
