"""What the stage shows under “Your own data”: the choices on reading a file, and what was read."""

from contextlib import suppress
from typing import Any

import pandas as pd

from bayesviz.data.cells import MOST_BYTES
from bayesviz.errors import InputError, quoted
from bayesviz.lessons.lesson import Table
from bayesviz.lessons.tabular import Tabular
from bayesviz.lessons.wording import counted
from bayesviz.stage.markup import tables_html

ENCODINGS = {
    "": "Detect it",
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "gb18030": "Simplified Chinese (GBK)",
    "big5": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
    "mac-roman": "Mac Roman",
}
MARKS = {"auto": "Detect it", "point": "A point: 1,234 is over a thousand", "comma": "A comma: 1,234 is under two"}
PREVIEW = 5, 12  # rows and columns


def describe(settings: Tabular) -> dict[str, Any]:
    described = {
        "wanted": settings.wants_file(),
        "fingerprint": settings.fingerprint(),
        "most": MOST_BYTES,
        "pickers": [
            ("encoding", "Encoding, if the preview looks garbled", list(ENCODINGS.items()), settings.encoding),
            ("decimal", "Decimal mark, if 1,234 could be read both ways", list(MARKS.items()), settings.decimal),
        ],
    }
    with suppress(InputError):  # the headline names the cause
        if settings.upload:
            described |= _preview(settings.uploaded(), settings.upload.name)
    return described


def _preview(table: pd.DataFrame, name: str) -> dict[str, str]:
    corner = table.iloc[: PREVIEW[0], : PREVIEW[1]]
    rows = [
        ["(missing)" if pd.isna(cell) else str(cell)[:80] for cell in row] for row in corner.itertuples(index=False)
    ]
    title = f"Read from {quoted(name)}: {counted(len(table), 'row')} and {counted(len(table.columns), 'column')}"
    return {
        "preview": tables_html([Table(title, list(corner.columns), rows)]),
        "notes": " ".join(table.attrs["notes"][:10]),
    }
