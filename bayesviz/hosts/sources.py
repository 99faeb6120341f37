"""Noticing that source files have changed under a running server.

This module imports nothing of ours, and is the only one that stays loaded when the package changes.
"""

import hashlib
import importlib
import os
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from types import ModuleType

PACKAGE = Path(__file__).parents[1]
INTERVAL = 1  # seconds between looks at the package's files
_LIBRARIES = " ".join(version(name) for name in ("numpy", "scipy", "pandas", "plotly"))


@lru_cache(4096)
def _digest(path: str, modified: int, size: int) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


def edition(files: Iterable[str | Path]) -> str:
    """A name for the content of these files, and for the libraries that compute and draw with them."""
    digest = hashlib.sha256(_LIBRARIES.encode())
    for path in sorted(map(str, files)):
        with suppress(OSError):  # It has just been removed.
            status = os.stat(path)  # noqa: PTH116 (several times as fast)
            digest.update(_digest(path, status.st_mtime_ns, status.st_size))
    return digest.hexdigest()[:12]


def forget(modules: Iterable[str]) -> None:
    """The next import reads them again. Work that is under way ends on the old code."""
    for name in list(modules):
        sys.modules.pop(name, None)
    importlib.invalidate_caches()


def _package_edition() -> str:
    found = ((folder, files) for folder, _, files in os.walk(PACKAGE) if not folder.endswith("__pycache__"))
    return edition(f"{folder}/{file}" for folder, files in found for file in files)


build, _looked, _importing = _package_edition(), time.monotonic(), threading.Lock()


def current(name: str) -> ModuleType:
    """One of our modules, imported afresh if the package has changed, as by a push to Community Cloud."""
    global build, _looked
    with _importing:
        if time.monotonic() > _looked + INTERVAL:
            before, build, _looked = build, _package_edition(), time.monotonic()
            if build != before:
                forget(each for each in list(sys.modules) if each.partition(".")[0] == "bayesviz" and each != __name__)
        return importlib.import_module(name)
