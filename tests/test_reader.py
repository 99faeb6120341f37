import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

import bayesviz as bv
from bayesviz.data.columns import is_identifier

CLEAN = "length,width,kind\n1.5,20,rose\n2.25,,tulip\n-3,40,rose\n4,50,tulip\n"
TABLE = pd.DataFrame({"length": [1.5, 2.25, -3, 4], "width": [20, np.nan, 40, 50], "kind": ["rose", "tulip"] * 2})
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def read(content, **options):
    return bv.read_table(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)


def workbook(*sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


CELLS = [["length", "width", "kind"], [1.5, 20, "rose"], [2.25, None, "tulip"], [-3, 40, "rose"], [4, 50, "tulip"]]
SAVED = {
    "clean": CLEAN,
    "semicolons and decimal commas": EUROPEAN,
    "a declared separator": "sep=;\n" + EUROPEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("2.25", '"2,25"'),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "title rows": "Flowers, spring 2020\nMeasured in cm\n\n" + CLEAN,
    "a padded title": "Flowers;;\n;;\n" + EUROPEAN,
    "a dated title": "Exported:,2020\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "padded cells": CLEAN.replace(",", " , ").replace("rose", ' "rose" '),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "NA": CLEAN.replace(",,", ",NA,"),
    "question mark": CLEAN.replace(",,", ", ? ,"),
    "letter case": CLEAN.replace("40,rose", "40,ROSE "),
    "a remark below": CLEAN + "\nSource: our own garden\n",
    "a repeated header": CLEAN.replace("-3", "length,width,kind\n-3"),
    "a typographic minus": CLEAN.replace("-", "−"),
    "workbook": workbook(CELLS),
    "workbook with a cover and a title": workbook([["About"]], [["Flowers"], [], *([None, *row] for row in CELLS)]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_table(name):
    pd.testing.assert_frame_equal(read(SAVED[name]), TABLE, check_dtype=False)


@pytest.mark.parametrize(("encoding", "word"), [("cp1251", "роза"), ("gbk", "玫瑰")])
def test_the_encoding_can_be_chosen(encoding, word):
    assert read(CLEAN.replace("rose", word).encode(encoding), encoding=encoding).kind[0] == word


def test_thousands_are_settled_by_the_file_or_by_asking():
    assert read('a,b\n"1,234.5",x\n2,y\n').a.tolist() == [1234.5, 2]
    assert read("a;b\n1.234;0,5\n2.000;1,5\n").a.tolist() == [1234, 2000]
    assert read("a,b\n1.234,x\n2.000,y\n").a.tolist() == [1.234, 2]
    with pytest.raises(bv.InputError, match=r"“1\.234” could be a decimal"):
        read("a;b\n1.234;x\n2.000;y\n")
    assert read("a;b\n1.234;x\n2.000;y\n", decimal=",").a.tolist() == [1234, 2000]


def test_words_that_look_like_missing_values_or_numbers_stay():
    assert read("sign,cover\n+,None\n-,full\n-,None\n").to_numpy().tolist() == [
        ["+", "None"],
        ["-", "full"],
        ["-", "None"],
    ]
    assert list(read("country,2019,2020\nA,1,2\nB,3,4\n")) == ["country", "2019", "2020"]
    assert list(read(",x,y\n0,1.5,a\n1,2.5,b\n")) == ["column 1", "x", "y"]


def test_a_stray_word_among_numbers_is_reported():
    assert "“ten” in data row 3" in read(CLEAN.replace("-3", "ten")).attrs["notes"][0]


def packed_zeros():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(21 * 2**20))
    return file.getvalue()


REFUSED = {
    "no table": " \n\n",
    "no rows": "a,b\n",
    "looks like data": CLEAN.partition("\n")[2],
    "Row 3 has 4 cells": CLEAN.replace("2.25", "2,25"),
    "line 3 has a quotation mark": CLEAN.replace("2.25", '"2.25'),
    "Two columns are called “a”": "a,a\n1,2\n",
    "neither text": bytes(range(256)) * 9,
    "damaged workbook": workbook(CELLS)[:900],
    r"old \.xls": b"\xd0\xcf\x11\xe0" + bytes(99),
    "limit of 20 MB": b"a" * (20 * 2**20 + 1),
    "Unpacked": packed_zeros(),
    "100,000 rows": "a,b\n" + "1,2\n" * 100_001,
    "501 columns": "a," * 500 + "b\n" + "1," * 500 + "2\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(bv.InputError, match=cause):
        read(REFUSED[cause])


def test_the_limits_themselves_are_read():
    assert read("a,b\n" + "1,2\n" * 100_000).shape == (100_000, 2)
    assert read(",".join(f"c{i}" for i in range(500)) + "\n" + "1," * 499 + "2\n").shape == (1, 500)


@pytest.mark.parametrize("name", ["penguins.csv", "vote.csv", "esl/train.csv", "sms_spam.csv"])
def test_reference_files_read_as_pandas_reads_them(reference, name):
    ours, theirs = (
        bv.read_table(reference / name),
        pd.read_csv(reference / name, na_values="?"),
    )
    if "text" in ours:
        ours, theirs = (table.assign(text=table.text.str.strip().str.lower()) for table in (ours, theirs))
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, check_exact=True)


def test_identifiers():
    table = pd.DataFrame(
        {
            "n": range(10),
            "userId": np.arange(10) ** 2,
            "name": list("abcdefghij"),
            "paid": np.arange(10) ** 2,
            "kind": list("ab") * 5,
        }
    )
    assert [name for name in table if is_identifier(table[name])] == ["n", "userId", "name"]


@pytest.mark.parametrize("word", ["承尺潮隘", "啊黑悍酣" * 4, "ｓｐａｍ", "34 ℃"])
def test_utf_8_is_never_taken_for_another_encoding(word):
    content = f"label,text,weight\nspam,{word},1234.5\nham,Príď na obed,2.25\nham,See you café,3\n".encode()
    assert bv.read_table(io.BytesIO(content))["text"][0] == word


def test_a_row_of_totals_is_skipped_but_a_class_called_total_is_not():
    table = bv.read_table(io.StringIO("kind,x\na,1\nb,2\nTotal,3\n"))
    assert (table["x"].tolist(), table.attrs["notes"]) == ([1, 2], ["Skipped the last row, “Total”."])
    assert bv.read_table(io.StringIO("eclipse,x\nTotal,1\npartial,2\ntotal,3\n"))["x"].tolist() == [1, 2, 3]


def test_percentages_and_money_are_numbers():
    table = bv.read_table(io.StringIO("seen;fee;cost;remark\n94%;882,00 €;$5;5% off\n8,5 %;1.488,50 €;$7;none\n"))
    assert table.iloc[:, :3].to_numpy().tolist() == [[0.94, 882, 5], [0.085, 1488.5, 7]]
    assert table["remark"][0] == "5% off"
