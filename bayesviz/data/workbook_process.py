"""A program that reads a workbook from its standard input, and prints one sheet as lines of JSON.

It prints its process id, then a summary of the workbook, and then one line for each row. The calamine library
allocates memory for every cell up to the furthest one, and cannot be interrupted. So it runs in this separate process,
which workbook.py kills if it grows too large. This file imports nothing from bayesviz, so that it starts quickly.
Raising MemoryError makes workbook.py report that the workbook is too large.
"""

import io
import json
import os
import re
import sys
import zipfile
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_OUTPUT_BYTES = 40 * 2**20  # A small file can print a lot, as any number of cells may share one long text.


def cell_text(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def holds_table(sheet: CalamineSheet) -> bool:
    """Return whether at least two of the sheet's first 100 rows have two or more filled cells."""
    if not sheet.start:  # `start` is the row and column at which the filled cells begin.
        return False
    rows = islice(sheet.iter_rows(), sheet.start[0], sheet.start[0] + 100)
    return sum(sum(cell != "" for cell in row) > 1 for row in rows) > 1


def count_formulas_without_values(content: bytes, sheet_index: int) -> int:
    """Count a sheet's formulas that have no saved value, which calamine reads as blanks.

    Only .xlsx files that a script has written contain such formulas.
    """
    with suppress(zipfile.BadZipFile, KeyError, IndexError), zipfile.ZipFile(io.BytesIO(content)) as archive:
        # The workbook lists each sheet with an id, and a second file maps that id to the sheet's own XML file.
        sheet_id = re.findall(rb'<(?:\w+:)?sheet\b[^>]*:id="([^"]*)"', archive.read("xl/workbook.xml"))[sheet_index]
        relations = re.findall(rb"<Relationship\b[^>]*>", archive.read("xl/_rels/workbook.xml.rels"))
        target = [
            re.findall(rb'Target="(?:/xl/)?([^"]*)"', each)[0] for each in relations if b'"%s"' % sheet_id in each
        ]
        # This matches a cell <c> with a formula <f>, whose value <v> is absent or empty, and not an empty text.
        formula = rb'<c(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
        return len(re.findall(formula, archive.read(f"xl/{target[0].decode()}")))
    return 0


def print_sheet(content: bytes, wanted: int | str | None) -> None:
    """Print the sheet with the `wanted` name or number, or else the first visible sheet that holds a table."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except CalamineError:
        # calamine gives no reason for refusing an .ods file. If its XML is sound, it has too many cells.
        if b"opendocument.spreadsheet" in content[:100]:
            ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(content)).read("content.xml"))
            raise MemoryError from None
        raise
    # The list of files at the end of an .ods archive names content.xml.
    load_merged = b"content.xml" not in content[-10_000:]  # calamine cannot list the merged cells of an .ods file.
    visible = [
        each.name
        for each in book.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    load = partial(book.get_sheet_by_name, load_merged_cells=load_merged)
    if wanted is not None:
        sheet = next((load(name) for number, name in enumerate(book.sheet_names, 1) if wanted in (number, name)), None)
    else:
        # A sheet of formulas without values looks empty, so the first sheet is taken if none holds a table.
        sheet = next(filter(holds_table, map(load, visible)), None) or next(map(load, visible), None)
    formulas = count_formulas_without_values(content, book.sheet_names.index(sheet.name)) if sheet else 0
    rows = sheet.to_python(skip_empty_area=False) if sheet else []
    summary = {"sheets": book.sheet_names, "sheet": sheet and sheet.name, "n_rows": len(rows)}
    print(json.dumps(summary | {"formulas_without_values": formulas}))
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if sheet and load_merged else []:
        for row in rows[top + 1 : bottom + 1]:  # A cell that is merged downwards applies to each of its rows.
            row[column : column + 1] = rows[top][column : column + 1]
    size = 0
    for row in rows:
        line = json.dumps(list(map(cell_text, row)), ensure_ascii=False, separators=(",", ":"))
        if (size := size + len(line.encode())) > MAX_OUTPUT_BYTES:
            raise MemoryError
        print(line)


if __name__ == "__main__":
    print(os.getpid(), flush=True)
    print_sheet(sys.stdin.buffer.read(), json.loads(sys.argv[1]))
