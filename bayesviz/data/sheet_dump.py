"""A program that prints its process id, a line of JSON about one sheet of the workbook on its input, and its rows.

calamine takes memory for every cell up to the furthest one, and cannot be interrupted. So it runs in this process,
which workbook.py ends if it grows too large. It imports nothing of ours, so that it starts at once.
"""

import io
import json
import os
import re
import sys
import zipfile
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_OUTPUT = 40 * 2**20  # bytes: one long text may be shared by any number of cells


def text(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def holds_table(sheet: CalamineSheet) -> bool:
    rows = islice(sheet.iter_rows(), sheet.start[0], sheet.start[0] + 100) if sheet.start else ()
    return sum(sum(cell != "" for cell in row) > 1 for row in rows) > 1


def unsaved_formulas(content: bytes, position: int) -> int:
    """calamine reads these as blanks. Only .xlsx files that a script has written have them."""
    with suppress(zipfile.BadZipFile, KeyError, IndexError), zipfile.ZipFile(io.BytesIO(content)) as archive:
        relation = re.findall(rb'<(?:\w+:)?sheet\b[^>]*:id="([^"]*)"', archive.read("xl/workbook.xml"))[position]
        relations = re.findall(rb"<Relationship\b[^>]*>", archive.read("xl/_rels/workbook.xml.rels"))
        target = [
            re.findall(rb'Target="(?:/xl/)?([^"]*)"', each)[0] for each in relations if b'"%s"' % relation in each
        ]
        formula = rb'<c(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
        return len(re.findall(formula, archive.read(f"xl/{target[0].decode()}")))
    return 0


def dump(content: bytes, wanted: int | str | None) -> None:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except CalamineError:
        # calamine gives no reason for refusing an .ods file. If its XML is sound, it has too many cells.
        if b"opendocument.spreadsheet" in content[:100]:
            ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read("content.xml"))
            raise MemoryError from None
        raise
    merges = b"content.xml" not in content[-10_000:]  # calamine does not tell them for .ods
    visible = [
        each.name
        for each in book.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    named = [name for number, name in enumerate(book.sheet_names, 1) if wanted in (number, name)]
    sheets = (book.get_sheet_by_name(name, load_merged_cells=merges) for name in (visible if wanted is None else named))
    sheet = next((each for each in sheets if wanted is not None or holds_table(each)), None)
    if not sheet and wanted is None and visible:  # it may be all formulas
        sheet = book.get_sheet_by_name(visible[0], load_merged_cells=merges)
    formulas = unsaved_formulas(content, book.sheet_names.index(sheet.name)) if sheet else 0
    rows = sheet.to_python(skip_empty_area=False) if sheet else []
    about = {"sheets": book.sheet_names, "sheet": sheet and sheet.name, "formulas": formulas, "rows": len(rows)}
    print(json.dumps(about))
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if sheet and merges else []:
        for row in rows[top + 1 : bottom + 1]:  # a cell merged down holds for each of its rows
            row[column : column + 1] = rows[top][column : column + 1]
    size = 0
    for row in rows:
        line = json.dumps(list(map(text, row)), ensure_ascii=False, separators=(",", ":"))
        if (size := size + len(line.encode())) > MAX_OUTPUT:
            raise MemoryError
        print(line)


if __name__ == "__main__":
    print(os.getpid(), flush=True)
    dump(sys.stdin.buffer.read(), json.loads(sys.argv[1]))
