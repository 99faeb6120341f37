"""A visitor's files. Their browser owns them, their session has copies, and a link holds only a fingerprint."""

import hashlib
import threading
import weakref
from tempfile import SpooledTemporaryFile

import pandas as pd

from bayesviz.cache import BUDGET, remember, weigh
from bayesviz.data.cells import MOST_BYTES
from bayesviz.data.reader import read_table
from bayesviz.errors import InputError, quoted

LARGE = 2**20  # bytes, past which a file waits on disk, nameless, instead of in memory
FILES_KEPT, BYTES_KEPT = 10, 3 * MOST_BYTES


class Upload:
    def __init__(self, name: str, content: bytes) -> None:
        digest = hashlib.sha256(content).hexdigest()
        self.name, self.key, self.fingerprint = name, (name, digest), digest[:12]
        self.size, self.large = len(content), len(content) > LARGE
        self.file = SpooledTemporaryFile(LARGE)  # noqa: SIM115 (closed with this object)
        self.file.write(content)
        weakref.finalize(self, self.file.close)


class Shelf:
    """One visitor's files by fingerprint, the newest last. A file arrives in pieces, one file at a time."""

    def __init__(self) -> None:
        self.files: dict[str, Upload] = {}
        self._parcel = ""
        self._pieces = SpooledTemporaryFile(LARGE)  # noqa: SIM115 (closed with this object)
        weakref.finalize(self, self._pieces.close)

    def receive(self, parcel: str, name: str, size: int, start: int, piece: bytes) -> int | Upload:
        """The file once it is whole, and until then how many bytes are here. A piece out of turn is passed over."""
        if size > MOST_BYTES:
            raise InputError(f"{quoted(name)} was not used. The file is over the limit of 20 MB.")
        if parcel != self._parcel:
            self._begin(parcel)
        if start == self._pieces.tell():
            self._pieces.write(piece[: size - start])
        if self._pieces.tell() < size:
            return self._pieces.tell()
        self._pieces.seek(0)
        upload = Upload(name, self._pieces.read())
        self._begin("")
        kept = [each for each in self.files.values() if each.fingerprint != upload.fingerprint][1 - FILES_KEPT :]
        while sum(each.size for each in kept) + size > BYTES_KEPT:
            del kept[0]
        self.files = {each.fingerprint: each for each in (*kept, upload)}
        return upload

    def _begin(self, parcel: str) -> None:
        self._parcel = parcel
        self._pieces.seek(0)
        self._pieces.truncate()


_reading = threading.Lock()  # one file at a time, as reading takes several times its size in memory


@remember
def read_upload(upload: Upload, encoding: str, decimal: str) -> pd.DataFrame:
    with _reading:
        upload.file.seek(0)
        table = read_table(upload.file, encoding or None, decimal or None)
    if weigh(table) > 0.9 * BUDGET:
        raise InputError(f"The table has {table.size:,} cells, too many to keep in memory. Remove some columns.")
    return table
