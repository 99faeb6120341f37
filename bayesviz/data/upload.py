"""A visitor's file. It lives in that visitor's session; a link holds only its fingerprint."""

import hashlib
import io
import threading
import zlib
from dataclasses import dataclass, field
from typing import Self

import pandas as pd

from bayesviz.cache import BUDGET, remember, weigh
from bayesviz.data.reader import read_table
from bayesviz.errors import InputError


@dataclass(frozen=True)
class Upload:
    name: str
    packed: bytes = field(repr=False)
    digest: str

    @classmethod
    def of(cls, name: str, content: bytes) -> Self:
        return cls(name, zlib.compress(content, 1), hashlib.sha256(content).hexdigest())

    @property
    def key(self) -> tuple[str, str]:
        return self.name, self.digest

    @property
    def fingerprint(self) -> str:
        return self.digest[:12]


_reading = threading.Lock()  # one file at a time, as reading takes several times its size in memory


@remember
def read_upload(upload: Upload, encoding: str, decimal: str) -> pd.DataFrame:
    with _reading:
        table = read_table(io.BytesIO(zlib.decompress(upload.packed)), encoding or None, decimal or None)
    if weigh(table) > 0.9 * BUDGET:
        raise InputError(f"The table has {table.size:,} cells, too many to keep in memory. Remove some columns.")
    return table
