"""The bytes of all visitors' files, within totals for memory and for the disk."""

import hashlib
import io
import tempfile
import threading
import weakref
from contextlib import suppress
from typing import IO

from bayesviz.errors import InputError
from bayesviz.language.messages import say
from bayesviz.progress import Abandoned

LARGE = 2**20  # bytes, past which a file always waits on disk
# A class of 500 can each bring ten files, or 8 MB.
MAX_FILES, MAX_IN_MEMORY, MAX_ON_DISK = 5_000, 32 * 2**20, 4 * 2**30

_spools = weakref.WeakSet["Spool"]()
_lock = threading.Lock()


def _discard(file: IO[bytes]) -> None:
    """Closing writes what is still buffered, which fails on a full disk. The file is closed all the same."""
    with suppress(OSError):
        file.close()


class Spool:
    """Room for `size` bytes, which arrive in chunks: in memory while that has room, or else in a nameless file."""

    def __init__(self, size: int) -> None:
        self.size, self.received, self.hash = size, 0, hashlib.sha256()
        self._lock = threading.Lock()
        with _lock:
            others = [each for each in _spools if not each.closed]
            in_memory = sum(each.size for each in others if each.is_in_memory)
            on_disk = sum(each.size for each in others) - in_memory
            self.is_in_memory: bool = size <= LARGE and in_memory + size <= MAX_IN_MEMORY
            if len(others) >= MAX_FILES or (not self.is_in_memory and on_disk + size > MAX_ON_DISK):
                raise InputError(say("The server is full of other visitors’ files. Try again in a few minutes."))
            self._file: IO[bytes] = io.BytesIO() if self.is_in_memory else tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, _discard, self._file)
            _spools.add(self)

    @property
    def closed(self) -> bool:
        return self._file.closed

    def append(self, chunk: bytes) -> None:
        self._file.write(chunk)
        self._file.flush()  # A full disk is then found now, and not in the middle of a lesson.
        self.hash.update(chunk)
        self.received += len(chunk)

    def read(self, length: int = -1) -> bytes:
        """From the start."""
        with self._lock:
            if self.closed:
                raise Abandoned
            self._file.seek(0)
            return self._file.read(length)

    def close(self) -> None:
        with self._lock:
            _discard(self._file)
