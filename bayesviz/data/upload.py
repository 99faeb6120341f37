"""A visitor's files. Their browser owns them, the server has copies, and a link holds only a fingerprint."""

import threading
import weakref

import pandas as pd
from pandas.api.types import is_integer_dtype, is_numeric_dtype

from bayesviz.cache import FILES_BUDGET, forget_files, remember, weigh
from bayesviz.data.reader import read
from bayesviz.data.reading import MAX_BYTES, Reading, Report
from bayesviz.data.spool import Spool
from bayesviz.data.workbook import is_workbook, sheet_names
from bayesviz.errors import InputError
from bayesviz.language.messages import plural, quoted, say, sentences
from bayesviz.progress import holding

FILES_KEPT, BYTES_KEPT = 10, 3 * MAX_BYTES  # for each visitor
LONGEST_NAME = 255  # as on a disk; names are kept too, and count towards no total
DISK_FULL = say(
    "The server could not store it, most likely because its disk is full. Tell whoever runs the server. A file of up "
    "to 1 MB needs no disk space."
)


class Upload:
    def __init__(self, name: str, content: bytes | Spool) -> None:
        if isinstance(content, Spool):
            self._spool = content
        else:
            self._spool = Spool(len(content))
            self._spool.append(content)
        self.digest = self._spool.hash.hexdigest()
        self.name, self.key, self.fingerprint = name, (name, self.digest), self.digest[:12]
        self.size, self.is_workbook = self._spool.size, is_workbook(self._spool.read(8))
        _held[object()] = self

    @property
    def closed(self) -> bool:
        return self._spool.closed

    def content(self) -> bytes:
        return self._spool.read()

    def close(self) -> None:
        self._spool.close()


_held = weakref.WeakValueDictionary[object, Upload]()


def forget_closed() -> None:
    """Drop all that was made from closed files, unless another visitor has the same file."""
    uploads = (reference() for reference in _held.valuerefs())
    forget_files(with_values={each.digest for each in uploads if each and not each.closed}.__contains__)


class UploadStore:
    """One visitor's files by fingerprint, the newest last. A file arrives in chunks, one file at a time."""

    def __init__(self) -> None:
        self.files: dict[str, Upload] = {}
        self._lock = threading.Lock()
        self._arriving: Spool | None = None
        self._arriving_as = "", "", 0  # its upload_id, name and size

    def receive(self, upload_id: str, name: str, size: int, start: int, chunk: bytes) -> int | Upload:
        """The file once it is whole, and until then how many bytes are here. A chunk out of turn is passed over."""
        with self._lock:
            try:
                return self._add(upload_id[:LONGEST_NAME], name[:LONGEST_NAME], size, start, chunk)
            except (InputError, OSError) as error:
                self._drop_arriving()
                cause = DISK_FULL if isinstance(error, OSError) else str(error)
                raise InputError(sentences(say("{name} was not used.", name=quoted(name)), cause)) from None

    def _add(self, upload_id: str, name: str, size: int, start: int, chunk: bytes) -> int | Upload:
        if not 0 <= size <= MAX_BYTES:  # A size below 0 would be taken off the totals.
            raise InputError(say("The file is over the limit of 20 MB."))
        if not self._arriving or self._arriving_as != (upload_id, name, size):
            self._drop_arriving()
            self._arriving, self._arriving_as = Spool(size), (upload_id, name, size)
        if start == self._arriving.received:
            self._arriving.append(chunk[: size - start])
        if self._arriving.received < size:
            return self._arriving.received
        upload, self._arriving = Upload(name, self._arriving), None
        if (same := self.files.get(upload.fingerprint)) and same.key == upload.key:
            upload.close()
            upload = same  # Work on it may be under way.
        kept = [each for each in self.files.values() if each.fingerprint != upload.fingerprint][1 - FILES_KEPT :]
        while sum(each.size for each in kept) + size > BYTES_KEPT:
            del kept[0]
        self._keep([*kept, upload])
        return upload

    def is_in_use(self) -> bool:
        return bool(self.files or self._arriving)

    def clear(self) -> None:
        with self._lock:
            self._drop_arriving()
            self._keep([])

    def _keep(self, uploads: list[Upload]) -> None:
        dropped = [each for each in self.files.values() if each not in uploads]
        self.files = {each.fingerprint: each for each in uploads}
        for upload in dropped:
            upload.close()
        if dropped:
            forget_closed()

    def _drop_arriving(self) -> None:
        if self._arriving:
            self._arriving.close()
        self._arriving = None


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
