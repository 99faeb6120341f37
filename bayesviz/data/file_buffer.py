"""Storing the bytes of visitors' files, within limits on the total memory and disk space that they take."""

import hashlib
import io
import tempfile
import threading
import weakref
from contextlib import suppress
from typing import IO

from bayesviz.errors import InputError
from bayesviz.language.messages import say
from bayesviz.progress import Cancelled

MAX_SMALL_FILE_BYTES = 2**20  # A larger file is always stored on disk.
# These totals let each student in a class of 500 bring ten files, or 8 MB.
MAX_FILES = 5_000
MAX_BYTES_IN_MEMORY = 32 * 2**20
MAX_BYTES_ON_DISK = 4 * 2**30

_buffers = weakref.WeakSet["FileBuffer"]()
_lock = threading.Lock()


def _close_quietly(file: IO[bytes]) -> None:
    """Close a file even if the disk is full. Writing its buffer then fails, but the file is closed all the same."""
    with suppress(OSError):
        file.close()


class FileBuffer:
    """Space for `size` bytes that arrive in chunks. They are kept in memory if they fit, or in a temporary file."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.received = 0
        self.hash = hashlib.sha256()
        self._lock = threading.Lock()
        with _lock:
            others = [each for each in _buffers if not each.closed]
            in_memory = sum(each.size for each in others if each.is_in_memory)
            on_disk = sum(each.size for each in others) - in_memory
            self.is_in_memory: bool = size <= MAX_SMALL_FILE_BYTES and in_memory + size <= MAX_BYTES_IN_MEMORY
            if len(others) >= MAX_FILES or (not self.is_in_memory and on_disk + size > MAX_BYTES_ON_DISK):
                raise InputError(say("The server is full of other visitors’ files. Try again in a few minutes."))
            self._file: IO[bytes] = io.BytesIO() if self.is_in_memory else tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, _close_quietly, self._file)
            _buffers.add(self)

    @property
    def closed(self) -> bool:
        return self._file.closed

    def append(self, chunk: bytes) -> None:
        self._file.write(chunk)
        self._file.flush()  # A full disk is then found now, and not in the middle of a lesson.
        self.hash.update(chunk)
        self.received += len(chunk)

    def read(self, length: int = -1) -> bytes:
        """Return the first `length` bytes, or by default all of them."""
        with self._lock:
            if self.closed:
                raise Cancelled  # The file was dropped, so nobody wants the result of the computation that reads it.
            self._file.seek(0)
            return self._file.read(length)

    def close(self) -> None:
        with self._lock:
            _close_quietly(self._file)
