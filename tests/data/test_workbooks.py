"""Workbooks in all three formats: the memory that they may take, and their dates."""

import io
import json
import os
import subprocess
import sys
import zipfile
from datetime import date, datetime, time
from pathlib import Path

import openpyxl
import pytest
import xlwt

import bayesviz as bv
from bayesviz.data import workbook
from bayesviz.data.report import Report

LONG_TEXT = "x" * 32_000


def zip_archive(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def to_bytes(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(*sheets):
    """Return a workbook with this XML in its sheets, and LONG_TEXT as its one shared string."""
    book = openpyxl.Workbook()
    for _ in sheets[1:]:
        book.create_sheet()
    with zipfile.ZipFile(io.BytesIO(to_bytes(book))) as empty:
        parts = {name: empty.read(name) for name in empty.namelist()}
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{LONG_TEXT}</t></si></sst>"
    for number, sheet in enumerate(sheets, 1):
        parts[f"xl/worksheets/sheet{number}.xml"] = f"<worksheet>{sheet}</worksheet>"
    return zip_archive(parts)


def xlsx_table(rows_below=""):
    """Return the XML of the rows 1, 2 and 3, 4. Their cells have no addresses, which the format allows."""
    rows = "<row><c><v>1</v></c><c><v>2</v></c></row><row><c><v>3</v></c><c><v>4</v></c></row>"
    return f"<sheetData>{rows}{rows_below}</sheetData>"


def xlsx_with_stray_cell(column):
    return xlsx_table(f'<row r="1048576"><c r="{column}1048576"><v>5</v></c></row>')


def xls(*sheets):
    """Each sheet maps a row and a column to a value."""
    book = xlwt.Workbook()
    for number, cells in enumerate(sheets):
        sheet = book.add_sheet(str(number))
        for (row, column), value in cells.items():
            sheet.write(row, column, value)
    return to_bytes(book)


def ods(*sheets):
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table")
    )
    tables = "".join(f'<table:table table:name="{n}">{rows}</table:table>' for n, rows in enumerate(sheets))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zip_archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {namespaces}>{body}</office:document-content>",
        }
    )


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods_cell(value=None, kind="float", repeats=1):
    attribute = "value" if kind == "float" else f"{kind}-value"
    content = "" if value is None else f'office:value-type="{kind}" office:{attribute}="{value}"'
    return f'<table:table-cell table:number-columns-repeated="{repeats}" {content}/>'


ODS_TABLE = ods_row(ods_cell(1) + ods_cell(2)) + ods_row(ods_cell(3) + ods_cell(4))


def ods_with_stray_cell(column):
    return ODS_TABLE + ods_row(ods_cell(), 1_048_573) + ods_row(ods_cell(repeats=column - 1) + ods_cell(5))


def rows_of(content, sheet=None):
    return list(workbook.workbook_rows(content, sheet, Report()))


SHARED_CELL = '<c t="s"><v>0</v></c>'
XLS_TABLE = {(0, 0): 1, (0, 1): 2, (1, 0): 3, (1, 1): 4}
# Each of these small files makes calamine take 1.9 GB or more.
MEMORY_HUNGRY_FILES = {
    "stray cell.xlsx": lambda: xlsx(xlsx_with_stray_cell("BZ")),
    "stray cell outside the declared dimension.xlsx": lambda: xlsx(
        '<dimension ref="A1:B2"/>' + xlsx_with_stray_cell("BZ")
    ),
    "no addresses.xlsx": lambda: xlsx(xlsx_table("<row/>" * 10**6 + f"<row>{'<c/>' * 77}<c><v>5</v></c></row>")),
    "shared text down.xlsx": lambda: xlsx(xlsx_table(f"<row>{SHARED_CELL * 2}</row>" * 30_000)),
    "shared text across.xlsx": lambda: xlsx(xlsx_table(f"<row>{SHARED_CELL * 16_000}</row>" * 4)),
    "stray cells on other sheets.xls": lambda: xls(XLS_TABLE, *[{(0, 0): 1, (65_535, 255): 5}] * 4),
    "shared text.xls": lambda: xls({(row, column): LONG_TEXT for row in range(300) for column in range(200)}),
    "stray cell.ods": lambda: ods(ods_with_stray_cell(78)),
    "stray cell on another sheet.ods": lambda: ods(ODS_TABLE, ods_with_stray_cell(78)),
    "repeated numbers.ods": lambda: ods(ods_row(ods_cell(5, repeats=70), 10**6)),
    "repeated text.ods": lambda: ods(ods_row(ods_cell(LONG_TEXT, "string", repeats=2), 30_000)),
}
PEAK_MEMORY_SCRIPT = """
import json, resource, sys
import bayesviz as bv

for path in sys.argv[1:]:
    try:
        outcome = f"read {bv.read_table(path).shape}"
    except bv.InputError as error:
        outcome = str(error)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps([outcome, peak]))
"""


def test_memory_is_bounded_without_the_limit_that_only_linux_enforces(tmp_path):
    pytest.importorskip("resource")
    (tmp_path / "sitecustomize.py").write_text("import resource\nresource.setrlimit = lambda *limits: None\n")
    for name, make in MEMORY_HUNGRY_FILES.items():
        (tmp_path / name).write_bytes(make())
    # We measure in a fresh process, because the peak covers all the children that a process has ever had.
    paths = os.pathsep.join([str(tmp_path), str(Path(bv.__file__).parents[1])])
    command = [sys.executable, "-c", PEAK_MEMORY_SCRIPT, *MEMORY_HUNGRY_FILES]
    output = subprocess.check_output(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": paths})
    for name, (outcome, peak) in zip(MEMORY_HUNGRY_FILES, map(json.loads, output.splitlines()), strict=True):
        assert peak < 2**30, name  # The limit is 300 MB, but a busy machine notices it late.
        assert "too large to read" in outcome, name


def test_the_reading_process_is_watched_when_a_launcher_starts_it(monkeypatch, tmp_path):
    """In a virtual environment on Windows, python.exe stays small and runs the real interpreter as its child."""
    launcher = tmp_path / "launcher.py"
    launcher.write_text(
        "import subprocess, sys\n"
        f"sys.exit(subprocess.call([sys.executable, '-P', {workbook.PROGRAM!r}, *sys.argv[1:]]))\n"
    )
    monkeypatch.setattr(workbook, "PROGRAM", str(launcher))
    assert rows_of(xlsx(xlsx_table())) == [["1", "2"], ["3", "4"]]
    monkeypatch.setattr(workbook, "MAX_MEMORY_BYTES", 60 * 2**20)
    with pytest.raises(bv.InputError, match="too large to read"):
        rows_of(xlsx(xlsx_with_stray_cell("C")))


@pytest.mark.parametrize(
    "content", [xlsx(xlsx_with_stray_cell("XFD")), ods(ods_with_stray_cell(16_384))], ids=["xlsx", "ods"]
)
def test_a_stray_cell_in_the_last_corner_is_named_as_the_cause(content):
    with pytest.raises(bv.InputError, match="stray cell"):
        rows_of(content)


def test_a_damaged_ods_file_is_not_called_too_large():
    with pytest.raises(bv.InputError, match="damaged"):
        rows_of(ods("<table:table-row><table:table-cell table:number-columns-repeated=>"))


def test_a_workbook_that_takes_too_long_is_not_called_damaged(monkeypatch):
    monkeypatch.setattr(workbook, "TIMEOUT_SECONDS", 0)
    with pytest.raises(bv.InputError, match="too large to read"):
        rows_of(xlsx(xlsx_with_stray_cell("B")))


def test_the_text_that_reaches_the_server_is_bounded_in_bytes():
    """These 12 million characters take 48 MB."""
    with pytest.raises(bv.InputError, match="too large to read"):
        rows_of(ods(ods_row(ods_cell("🌹" * 6_000, "string", repeats=2), 1_000)))


FILES_THAT_ONLY_LOOK_HUGE = {
    "a false dimension": lambda: xlsx('<dimension ref="A1:XFD1048576"/>' + xlsx_table()),
    "a huge merged range": lambda: xlsx(xlsx_table() + '<mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>'),
    "a stray cell on a later sheet": lambda: xlsx(xlsx_table(), xlsx_with_stray_cell("BZ")),
    "an empty sheet first": lambda: xlsx("<sheetData/>", xlsx_table()),
    "empty cells to the last corner": lambda: ods(ODS_TABLE + ods_row(ods_cell(repeats=16_384), 1_048_574)),
}


@pytest.mark.parametrize("name", FILES_THAT_ONLY_LOOK_HUGE)
def test_a_sheet_that_only_looks_huge_is_read(name):
    assert rows_of(FILES_THAT_ONLY_LOOK_HUGE[name]()) == [["1", "2"], ["3", "4"]]


def test_the_other_sheets_of_an_xlsx_file_with_a_stray_cell_can_be_read():
    content = xlsx(xlsx_with_stray_cell("BZ"), xlsx_table(), "<sheetData/>")
    assert workbook.sheet_names(content) == ["Sheet", "Sheet1", "Sheet2"]
    assert (rows_of(content, 2), rows_of(content, 3)) == ([["1", "2"], ["3", "4"]], [])


DATES_AND_TIMES = [date(2020, 1, 31), datetime(2020, 1, 31), datetime(2020, 1, 31, 14, 30), time(14, 30)]
TEXT_LIKE_A_TIME = "opens at 00:00:00"


def dated_xlsx(epoch=datetime(1899, 12, 30), iso_dates=False):
    book = openpyxl.Workbook(iso_dates=iso_dates)
    book.epoch = epoch
    book.active.append([*DATES_AND_TIMES, TEXT_LIKE_A_TIME])
    return to_bytes(book)


def dated_xls(dates_1904=False):
    book = xlwt.Workbook()
    book.dates_1904 = dates_1904
    sheet = book.add_sheet("Dates")
    for column, number_format in enumerate(["mmm-yy", "m/d/yy h:mm", "dd.mm.yyyy hh:mm", "h:mm AM/PM"]):
        sheet.write(0, column, DATES_AND_TIMES[column], xlwt.easyxf(num_format_str=number_format))
    sheet.write(0, len(DATES_AND_TIMES), TEXT_LIKE_A_TIME)
    return to_bytes(book)


def dated_ods():
    dates = "".join(ods_cell(value.isoformat(), "date") for value in DATES_AND_TIMES[:3])
    return ods(ods_row(dates + ods_cell("PT14H30M00S", "time") + ods_cell(TEXT_LIKE_A_TIME, "string")))


FILES_WITH_DATES = {
    "xlsx": dated_xlsx,
    "xlsx counting from 1904": lambda: dated_xlsx(epoch=datetime(1904, 1, 1)),
    "xlsx with ISO dates": lambda: dated_xlsx(iso_dates=True),
    "xls": dated_xls,
    "xls counting from 1904": lambda: dated_xls(dates_1904=True),
    "ods": dated_ods,
}


@pytest.mark.parametrize("name", FILES_WITH_DATES)
def test_dates_arrive_as_iso_text_and_text_as_it_is_written(name):
    assert rows_of(FILES_WITH_DATES[name]()) == [
        ["2020-01-31", "2020-01-31", "2020-01-31 14:30:00", "14:30:00", TEXT_LIKE_A_TIME]
    ]
