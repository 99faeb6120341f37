"""Taking a visitor's file or pasted cells, and showing what was read."""

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from bayesviz.data.upload import Upload
from bayesviz.errors import InputError, quoted
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lesson import Table
from bayesviz.lessons.tabular import DECIMALS, Tabular
from bayesviz.lessons.wording import counted
from bayesviz.stage.markup import tables_html
from bayesviz.stage.turns import turn
from bayesviz.ui import chrome, session
from bayesviz.ui.thrift import drop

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
PREVIEW = 5, 12  # rows and columns


@st.fragment
def own_data(link: Link, settings: Tabular) -> None:
    state = st.session_state
    if state.pop("adopted", False):
        st.rerun()
    box = st.expander(
        "Your own data", settings.data == "file", on_change="rerun", key=f"own-data-{settings.data == 'file'}"
    )
    if not box.open:
        return
    left, right = box.columns(2)
    # A new key empties the uploader, ready for the next file.
    key = f"file-{state.setdefault('files_taken', 0)}"
    left.file_uploader(
        "A CSV, TSV or Excel file",
        key=key,
        on_change=_take_file,
        args=(link, settings, key),
        help="Up to 20 MB, 100,000 rows and 500 columns. Only you see it.",
    )
    right.text_area(
        "Or paste cells from a spreadsheet, with their header",
        key="pasted",
        on_change=_take_paste,
        args=(link, settings),
    )
    if "offered" not in state:
        _pickers_from(settings)
    left.selectbox(
        "Encoding, if the preview looks garbled",
        ENCODINGS,
        format_func=ENCODINGS.__getitem__,
        key="encoding",
        on_change=_retry,
        args=(link, settings),
    )
    right.selectbox(
        "Decimal mark, if 1,234 could be read both ways",
        DECIMALS,
        key="decimal",
        on_change=_retry,
        args=(link, settings),
    )
    with box:
        if problem := state.get("upload_problem"):
            chrome.alert(problem)
        if settings.data == "file" and settings.upload:
            _preview(settings)


def _pickers_from(settings: Tabular) -> None:
    st.session_state.encoding = settings.encoding if settings.encoding in ENCODINGS else ""
    st.session_state.decimal = settings.decimal


def _take_file(link: Link, settings: Tabular, key: str) -> None:
    if isinstance(file := st.session_state[key], UploadedFile):  # once dropped, it comes back as a DeletedFile
        st.session_state.files_taken += 1
        upload = Upload(file.name, file.getvalue())
        drop(file)
        _offer(link, settings, upload)


def _take_paste(link: Link, settings: Tabular) -> None:
    if st.session_state.pasted.strip():
        _offer(link, settings, Upload("pasted.tsv", st.session_state.pasted.encode("utf-8-sig", "replace")))


def _offer(link: Link, settings: Tabular, upload: Upload) -> None:
    st.session_state.offered = upload
    _pickers_from(settings if upload.fingerprint == settings.file else Tabular())
    _retry(link, settings)


def _retry(link: Link, settings: Tabular) -> None:
    """Read the file last offered. If that fails, the link and its data stay as they are."""
    state = st.session_state
    upload = state.get("offered") or settings.upload
    if not upload:
        return
    reading = {"data": "file", "file": upload.fingerprint, "encoding": state.encoding, "decimal": state.decimal}
    same = all(getattr(settings, name) == value for name, value in reading.items() if name != "data")
    kept = settings if same and settings.data == "file" else settings.without(*settings.controls["data"].resets)
    wanted = type(settings)(kept.chosen | reading, upload)
    try:
        with turn(wanted):
            wanted.check_data()
    except InputError as error:
        state.upload_problem = f"{quoted(upload.name)} was not used. {error}"
        return
    other = settings.data == "file" and settings.file not in ("", upload.fingerprint) and not settings.upload
    state.upload_problem = (
        "This is not the file that the link was made from, so its sender saw another picture." * other
    )
    state.pop("offered", None)
    state.adopted = True
    session.keep(upload, reading)
    st.query_params.from_dict(wanted.query | link.hall.query)


def _preview(settings: Tabular) -> None:
    try:
        table = settings.uploaded()
    except InputError:  # the headline names the cause
        return
    corner = table.iloc[: PREVIEW[0], : PREVIEW[1]]
    rows = [
        ["(missing)" if pd.isna(cell) else str(cell)[:80] for cell in row] for row in corner.itertuples(index=False)
    ]
    name = quoted(settings.upload.name if settings.upload else "")
    title = f"Read from {name}: {counted(len(table), 'row')} and {counted(len(table.columns), 'column')}"
    st.html(tables_html([Table(title, list(corner.columns), rows)]))
    if notes := table.attrs["notes"]:
        chrome.prose(" ".join(notes[:10]))
