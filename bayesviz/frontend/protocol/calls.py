"""Every kind of call that the browser can make to Python."""

from typing import Any, TypedDict

from bayesviz.frontend.protocol.controls import Query
from bayesviz.frontend.protocol.files import Chunk, ChunkReceipt, FileChanges, UseFileRequest
from bayesviz.frontend.protocol.lectures import (
    Covers,
    CoversRequest,
    LectureExport,
    LectureFile,
    LectureUpload,
    NotePreviews,
    PreviewRequest,
)
from bayesviz.frontend.protocol.page import PageRequest, Reply
from bayesviz.frontend.protocol.site import Contents, Site, SiteRequest


class Empty(TypedDict):
    pass


class InProgress(TypedDict):
    """The work is not finished. The browser polls for the result by sending the same call again."""

    working: str  # a progress message


class SweepRequest(TypedDict):
    """Asks for a sweep, which is the pictures at all the positions of one slider."""

    lesson: str
    name: str  # the slider's name
    other_values: Query  # all of the link's values except the slider's


class Sweep(TypedDict):
    """The header of a sweep. The pictures follow it as bytes, unless the server is too busy to send any."""

    scope: str  # The pictures are valid only for a page with the same `scope`.
    default_stop: str  # the slider's position when the link has no value for it


class ShareRequest(TypedDict):
    link: str
    page: str  # the URL of the page, or on Streamlit Community Cloud that of the app's iframe
    title: str
    note: str


class ShareResult(TypedDict):
    url: str  # the full URL to share
    qr_code: str  # a QR code as a data URL, or "" if the link is too long for one
    remarks: list[str]
    contents: list[str]  # a line for each value that the link reveals
    figure_disclosure: str  # a sentence on how much of the visitor's file a saved figure would reveal


class ExportRequest(TypedDict):
    link: str
    suffix: str  # the format, such as ".csv"


class Download(TypedDict):
    name: str
    content: str


# Each kind of call has a type for its details and a type for its result. Any call may instead get a failure or a
# progress message.
CALLS: dict[str, tuple[Any, Any]] = {
    "page": (PageRequest, Reply),
    "sweep": (SweepRequest, Sweep),
    "site": (SiteRequest, Site),  # what the app needs before its first picture
    "contents": (Empty, Contents),  # the list of lessons
    "ping": (Empty, Empty),  # This checks that the server answers, and tells it that the visitor is still there.
    "leave": (Empty, Empty),  # The visitor has gone, so the server can drop their files.
    "chunk": (Chunk, ChunkReceipt),  # one piece of an upload
    "use-file": (UseFileRequest, FileChanges),
    "share": (ShareRequest, ShareResult),
    "export": (ExportRequest, Download),
    "covers": (CoversRequest, Covers),  # the thumbnails of a lecture's slides
    "open-lecture": (LectureUpload, LectureFile),
    "export-lecture": (LectureExport, Download),
    "preview": (PreviewRequest, NotePreviews),  # the slides' notes, formatted
}
