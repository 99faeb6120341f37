"""Reloads the package when its source files change under a running server.

That happens on Streamlit Community Cloud, which pulls each push to the repository without restarting the app.

`build_id` is a hash of the package's files. When it changes, `import_latest` unloads every other module of the package.
This one stays loaded to do so, and therefore imports nothing from the package.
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
CHECK_INTERVAL_SECONDS = 1  # The package's files are checked for changes at most this often.
_LIBRARY_VERSIONS = " ".join(version(name) for name in ("numpy", "scipy", "pandas", "plotly"))


@lru_cache(4096)
def _digest(path: str, modified: int, size: int) -> bytes:
    """Hash a file. The modification time and the size are there only to invalidate the cached result."""
    return hashlib.sha256(Path(path).read_bytes()).digest()


def content_hash(files: Iterable[str | Path]) -> str:
    """Return a short hash of these files' contents.

    The versions of NumPy, SciPy, pandas and Plotly are hashed too, because an upgrade can change the pictures that
    browsers have cached under this hash.
    """
    digest = hashlib.sha256(_LIBRARY_VERSIONS.encode())
    for path in sorted(map(str, files)):
        with suppress(OSError):  # The file may have just been removed.
            status = os.stat(path)  # noqa: PTH116 (This is several times as fast as Path.stat.)
            digest.update(_digest(path, status.st_mtime_ns, status.st_size))
    return digest.hexdigest()[:12]


def unload(modules: Iterable[str]) -> None:
    """Make the next import read these modules again. Work that is already running finishes on the old code."""
    for name in list(modules):
        sys.modules.pop(name, None)
    importlib.invalidate_caches()


def _package_hash() -> str:
    """Hash every file of the package, including its JavaScript and data, but not Python's bytecode."""
    found = ((folder, files) for folder, _, files in os.walk(PACKAGE) if not folder.endswith("__pycache__"))
    return content_hash(f"{folder}/{file}" for folder, files in found for file in files)


build_id = _package_hash()
_checked_at = time.monotonic()
_import_lock = threading.Lock()


def import_latest(name: str) -> ModuleType:
    """Import one of the package's modules. If any of the package's files has changed, all modules are reloaded."""
    global build_id, _checked_at
    with _import_lock:
        if time.monotonic() > _checked_at + CHECK_INTERVAL_SECONDS:
            before = build_id
            build_id = _package_hash()
            _checked_at = time.monotonic()
            if build_id != before:
                unload(each for each in list(sys.modules) if each.partition(".")[0] == "bayesviz" and each != __name__)
        return importlib.import_module(name)
