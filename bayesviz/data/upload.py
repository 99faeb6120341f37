"""A visitor's file. It lives in that visitor's session; a link holds only its fingerprint."""

import hashlib
import threading
import weakref
from tempfile import SpooledTemporaryFile

import pandas as pd

from bayesviz.cache import BUDGET, remember, weigh
from bayesviz.data.reader import read_table
from bayesviz.errors import InputError

LARGE = 2**20  # bytes, past which a file waits on disk, nameless, instead of in memory


class Upload:
    def __init__(self, name: str, content: bytes) -> None:
        digest = hashlib.sha256(content).hexdigest()
        self.name, self.key, self.fingerprint = name, (name, digest), digest[:12]
        self.large = len(content) > LARGE
        self.file = SpooledTemporaryFile(LARGE)  # noqa: SIM115 (closed with this object)
        self.file.write(content)
        weakref.finalize(self, self.file.close)


_reading = threading.Lock()  # one file at a time, as reading takes several times its size in memory


@remember
def read_upload(upload: Upload, encoding: str, decimal: str) -> pd.DataFrame:
    with _reading:
        upload.file.seek(0)
        table = read_table(upload.file, encoding or None, decimal or None)
    if weigh(table) > 0.9 * BUDGET:
        raise InputError(f"The table has {table.size:,} cells, too many to keep in memory. Remove some columns.")
    return table
