"""A visitor's files. Their browser owns them, the server has copies, and a link holds only a fingerprint."""

import hashlib
import threading
import weakref
from contextlib import suppress
from tempfile import SpooledTemporaryFile

import pandas as pd
from pandas.api.types import is_integer_dtype, is_numeric_dtype

from bayesviz.cache import FILES_BUDGET, forget_files, remember, weigh
from bayesviz.data.reader import read
from bayesviz.data.reading import MOST_BYTES, Reading, Report
from bayesviz.data.workbook import is_workbook, sheet_names
from bayesviz.errors import InputError
from bayesviz.language.messages import plural, quoted, say, sentences
from bayesviz.progress import Abandoned, holding

LARGE = 2**20  # bytes, past which a file waits on disk, nameless, instead of in memory
FILES_KEPT, BYTES_KEPT = 10, 3 * MOST_BYTES
DISK_FULL = say(
    "The server could not store it, most likely because its disk is full. Tell whoever runs the server. A file of up "
    "to 1 MB needs no disk space."
)


def _discard(file: SpooledTemporaryFile[bytes]) -> None:
    """Closing writes what is still buffered, which fails on a full disk. The file is closed all the same."""
    with suppress(OSError):
        file.close()


def _buffer_for(owner: object) -> SpooledTemporaryFile[bytes]:
    """A temporary file that is closed, at the latest, when its owner is collected."""
    file = SpooledTemporaryFile(LARGE)  # noqa: SIM115
    weakref.finalize(owner, _discard, file)
    return file


class Upload:
    def __init__(self, name: str, content: bytes) -> None:
        self.digest = hashlib.sha256(content).hexdigest()
        self.name, self.key, self.fingerprint = name, (name, self.digest), self.digest[:12]
        self.size, self.is_workbook = len(content), is_workbook(content)
        self._file, self._lock = _buffer_for(self), threading.Lock()
        self._file.write(content)
        self._file.flush()  # so that a full disk is found now, and not in the middle of a lesson
        _held[object()] = self

    @property
    def closed(self) -> bool:
        return self._file.closed

    def content(self) -> bytes:
        with self._lock:
            if self.closed:
                raise Abandoned
            self._file.seek(0)
            return self._file.read()

    def close(self) -> None:
        """Let go of the bytes, and of all that was made from them unless another visitor has the same file."""
        with self._lock:
            self._file.close()
        forget_closed()


_held = weakref.WeakValueDictionary[object, Upload]()


def forget_closed() -> None:
    uploads = (reference() for reference in _held.valuerefs())
    forget_files(but={each.digest for each in uploads if each and not each.closed}.__contains__)


class Shelf:
    """One visitor's files by fingerprint, the newest last. A file arrives in pieces, one file at a time."""

    def __init__(self) -> None:
        self.files: dict[str, Upload] = {}
        self._one_piece_at_a_time = threading.Lock()
        self._parcel = ""
        self._pieces = _buffer_for(self)

    def receive(self, parcel: str, name: str, size: int, start: int, piece: bytes) -> int | Upload:
        """The file once it is whole, and until then how many bytes are here. A piece out of turn is passed over."""
        if size > MOST_BYTES:
            raise InputError(
                sentences(say("{name} was not used.", name=quoted(name)), say("The file is over the limit of 20 MB."))
            )
        with self._one_piece_at_a_time:
            try:
                return self._add(parcel, name, size, start, piece)
            except OSError:
                self._begin("")
                raise InputError(sentences(say("{name} was not used.", name=quoted(name)), DISK_FULL)) from None

    def _add(self, parcel: str, name: str, size: int, start: int, piece: bytes) -> int | Upload:
        if parcel != self._parcel:
            self._begin(parcel)
        if start == self._pieces.tell():
            self._pieces.write(piece[: size - start])
        if self._pieces.tell() < size:
            return self._pieces.tell()
        self._pieces.seek(0)
        content = self._pieces.read()
        self._begin("")
        upload = Upload(name, content)
        if (same := self.files.get(upload.fingerprint)) and same.key == upload.key:
            upload = same  # work on it may be under way
        kept = [each for each in self.files.values() if each.fingerprint != upload.fingerprint][1 - FILES_KEPT :]
        while sum(each.size for each in kept) + size > BYTES_KEPT:
            del kept[0]
        self._keep([*kept, upload])
        return upload

    def is_in_use(self) -> bool:
        return bool(self.files or self._parcel)

    def clear(self) -> None:
        self._keep([])
        with self._one_piece_at_a_time:
            self._begin("")

    def _keep(self, uploads: list[Upload]) -> None:
        before, self.files = self.files, {each.fingerprint: each for each in uploads}
        for upload in before.values():
            if upload not in uploads:
                upload.close()

    def _begin(self, parcel: str) -> None:
        """Each file gets a new buffer, as one that has moved to the disk stays there."""
        _discard(self._pieces)
        self._parcel = parcel
        self._pieces = _buffer_for(self)


_reading = threading.Semaphore()  # one file at a time, as reading takes several times its size in memory


@remember
def read_upload(upload: Upload, reading: Reading) -> tuple[pd.DataFrame, Report]:
    with holding(_reading, say("Waiting for another file to be read")):
        table, report = read(upload.content(), reading)
        table = pd.DataFrame({name: compact(column) for name, column in table.items()}, copy=False)
    if weigh(table) > FILES_BUDGET / 2:
        raise InputError(
            plural(
                "The table has {n:,} cell, too many to keep in memory. Remove some columns.",
                "The table has {n:,} cells, too many to keep in memory. Remove some columns.",
                table.size,
            )
        )
    return table, report


def compact(column: pd.Series) -> pd.Series:
    """The same values in less memory: a rating takes one byte instead of eight."""
    if is_integer_dtype(column):
        return pd.to_numeric(column, downcast="integer")
    if is_numeric_dtype(column):
        return column.astype("float32") if column.equals(column.clip(-(2**24), 2**24).round()) else column
    return column.astype("category") if 2 * column.nunique() < len(column) else column


@remember
def sheets(upload: Upload) -> list[str]:
    if not upload.is_workbook:
        return []
    with holding(_reading, say("Waiting for another file to be read")):
        return sheet_names(upload.content())
