"""Uploaded files: receiving them, keeping a few for each visitor, and reading them as tables.

The visitor's browser keeps the original, and the server has only a copy. A shared URL never contains a file, but
only its fingerprint, which is the start of its SHA-256 hash.
"""

import threading
import weakref

import pandas as pd
from pandas.api.types import is_integer_dtype, is_numeric_dtype

from bayesviz.cache import FILE_CACHE_BYTES, forget_files, remember, size_in_bytes
from bayesviz.data.file_buffer import FileBuffer
from bayesviz.data.limits import FILE_TOO_LARGE, MAX_BYTES
from bayesviz.data.options import ReadOptions
from bayesviz.data.reader import read_content
from bayesviz.data.report import Report
from bayesviz.data.workbook import is_workbook, sheet_names
from bayesviz.errors import InputError
from bayesviz.language.messages import plural, quoted, say, sentences
from bayesviz.progress import acquire_interruptibly

MAX_FILES_PER_VISITOR = 10
MAX_BYTES_PER_VISITOR = 3 * MAX_BYTES
MAX_NAME_LENGTH = 255  # Names need their own limit, because the limits on bytes count only the files' contents.
DISK_FULL = say(
    "The server could not store it, most likely because its disk is full. Tell whoever runs the server. A file of up "
    "to 1 MB needs no disk space."
)


class Upload:
    """A file that has arrived in full."""

    def __init__(self, name: str, content: bytes | FileBuffer) -> None:
        if isinstance(content, FileBuffer):
            self._buffer = content
        else:
            self._buffer = FileBuffer(len(content))
            self._buffer.append(content)
        self.digest = self._buffer.hash.hexdigest()
        self.fingerprint = self.digest[:12]
        self.name, self.size = name, self._buffer.size
        self.key = name, self.digest  # identifies the file in the cache
        self.is_workbook = is_workbook(self._buffer.read(8))
        _all_uploads[object()] = self  # The key only has to be unique.

    @property
    def closed(self) -> bool:
        return self._buffer.closed

    def content(self) -> bytes:
        return self._buffer.read()

    def close(self) -> None:
        self._buffer.close()


_all_uploads = weakref.WeakValueDictionary[object, Upload]()


def forget_closed_uploads() -> None:
    """Drop all cached results that came from closed files, unless another visitor has the same file open."""
    uploads = (reference() for reference in _all_uploads.valuerefs())
    open_digests = {each.digest for each in uploads if each and not each.closed}
    forget_files(keep=lambda digest: digest in open_digests)


class UploadStore:
    """One visitor's files by fingerprint, with the newest last. Files arrive in chunks, one file at a time."""

    def __init__(self) -> None:
        self.files: dict[str, Upload] = {}
        self._lock = threading.Lock()
        self._incoming: FileBuffer | None = None
        self._incoming_key = "", "", 0  # the upload id, name and size of the incoming file

    def receive(self, upload_id: str, name: str, size: int, start: int, chunk: bytes) -> int | Upload:
        """Add a chunk. Return the file if it is complete, and otherwise the number of bytes received so far.

        A chunk that does not start where the previous one ended is ignored.
        """
        with self._lock:
            try:
                return self._add_chunk(upload_id[:MAX_NAME_LENGTH], name[:MAX_NAME_LENGTH], size, start, chunk)
            except (InputError, OSError) as error:
                self._drop_incoming()
                cause = DISK_FULL if isinstance(error, OSError) else str(error)
                raise InputError(sentences(say("{name} was not used.", name=quoted(name)), cause)) from None

    def _add_chunk(self, upload_id: str, name: str, size: int, start: int, chunk: bytes) -> int | Upload:
        if not 0 <= size <= MAX_BYTES:  # A negative size would lower the count of the bytes in use.
            raise InputError(FILE_TOO_LARGE)
        if not self._incoming or self._incoming_key != (upload_id, name, size):
            self._drop_incoming()
            self._incoming = FileBuffer(size)
            self._incoming_key = (upload_id, name, size)
        if start == self._incoming.received:
            self._incoming.append(chunk[: size - start])
        if self._incoming.received < size:
            return self._incoming.received
        upload, self._incoming = Upload(name, self._incoming), None
        if (existing := self.files.get(upload.fingerprint)) and existing.key == upload.key:
            upload.close()
            upload = existing  # A computation may still be using the existing copy.
        kept = [each for each in self.files.values() if each.fingerprint != upload.fingerprint] + [upload]
        while len(kept) > MAX_FILES_PER_VISITOR or sum(each.size for each in kept) > MAX_BYTES_PER_VISITOR:
            del kept[0]
        self._keep_only(kept)
        return upload

    def is_in_use(self) -> bool:
        return bool(self.files or self._incoming)

    def clear(self) -> None:
        with self._lock:
            self._drop_incoming()
            self._keep_only([])

    def _keep_only(self, uploads: list[Upload]) -> None:
        """Keep exactly these files, and close the others."""
        dropped = [each for each in self.files.values() if each not in uploads]
        self.files = {each.fingerprint: each for each in uploads}
        for upload in dropped:
            upload.close()
        if dropped:
            forget_closed_uploads()

    def _drop_incoming(self) -> None:
        if self._incoming:
            self._incoming.close()
        self._incoming = None


_read_lock = threading.Semaphore()  # Reading a file takes several times its size in memory, so files take turns.
_WAITING = say("Waiting for another file to be read")


@remember
def read_upload(upload: Upload, options: ReadOptions) -> tuple[pd.DataFrame, Report]:
    with acquire_interruptibly(_read_lock, _WAITING):
        table, report = read_content(upload.content(), options)
        table = pd.DataFrame({name: downcast(column) for name, column in table.items()}, copy=False)
    if size_in_bytes(table) > FILE_CACHE_BYTES / 2:  # What is computed from the table must fit in the cache too.
        raise InputError(
            plural(
                "The table has {n:,} cell, too many to keep in memory. Remove some columns.",
                "The table has {n:,} cells, too many to keep in memory. Remove some columns.",
                table.size,
            )
        )
    return table, report


def downcast(column: pd.Series) -> pd.Series:
    """Return the same values in a smaller dtype, so that a number from 1 to 5 takes one byte instead of eight."""
    if is_integer_dtype(column):
        return pd.to_numeric(column, downcast="integer")
    if is_numeric_dtype(column):
        # A float32 holds whole numbers up to 2**24 exactly, and unlike an integer it can be missing.
        return column.astype("float32") if column.equals(column.clip(-(2**24), 2**24).round()) else column
    return column.astype("category") if column.nunique() < len(column) / 2 else column


@remember
def sheet_names_of(upload: Upload) -> list[str]:
    """Return the names of a workbook's sheets. A text file has none."""
    if not upload.is_workbook:
        return []
    with acquire_interruptibly(_read_lock, _WAITING):
        return sheet_names(upload.content())
