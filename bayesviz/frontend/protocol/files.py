"""The messages about a visitor's data file: its upload, and how it is read. Its fingerprint is a hash that names it."""

from typing import TypedDict

from bayesviz.frontend.protocol.controls import Changes, Options, Query


class ReadOption(TypedDict):
    """One option for reading a file, such as its separator."""

    name: str
    label: str
    options: Options | None  # None for a text box instead of a menu
    detected: str  # what the table reader has worked out by itself


class PreviewColumn(TypedDict):
    name: str
    kind: str  # such as "number" or "text"
    cells: list[str]


class Preview(TypedDict):
    title: str
    columns: list[PreviewColumn]
    notes: str


class Question(TypedDict):
    """A yes-or-no question about how to read a file. Each answer holds the URL parameters that it sets."""

    text: str
    yes: Query
    no: Query


class ParsedFile(TypedDict):
    """How a file is being read, and the options for reading it differently."""

    values: Query
    option_fields: list[ReadOption]
    preview: Preview | None  # None if the file cannot be read with these values
    question: Question | None  # the first question that has not been answered


class OwnData(TypedDict):
    """The state of the panel in which the visitor chooses a file."""

    is_selected: bool  # The link asks for a file instead of built-in data.
    fingerprint: str
    max_bytes: int
    parsed: ParsedFile | None  # None until the server has the file


class Chunk(TypedDict):
    """One piece of a file that is being uploaded. `size` is that of the whole file, and `start` is an offset in it."""

    upload_id: str
    name: str
    size: int
    start: int
    content: bytes


class ChunkReceipt(TypedDict):
    received: int  # The server has this many bytes so far.
    fingerprint: str  # "" until the file is complete


class UseFileRequest(TypedDict):
    """Asks which changes would make a link use an uploaded file."""

    link: str  # a lesson's path and query
    file: str  # the file's fingerprint
    read_options: Query | None  # None unless the visitor has chosen some


class FileChanges(TypedDict):
    changes: Changes
    notice: str
