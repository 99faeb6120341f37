"""Taking turns at computing, so that a crowd needs no more memory than a few."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from bayesviz.lessons.settings import Settings

_places = threading.Semaphore(4)
_large_file = threading.Lock()  # so visitors with large files fill one place at most


@contextmanager
def turn(settings: Settings) -> Iterator[None]:
    with _large_file if settings.upload and settings.upload.large else nullcontext(), _places:
        yield
