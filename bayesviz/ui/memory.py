"""Making freed memory go back to the system. A small server is stopped for what it holds, used or not."""

import ctypes
import platform
import threading
import time

import pyarrow
from cachetools import cached
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

M_ARENA_MAX = -8  # from glibc's malloc.h


@cached({}, condition=threading.Condition())
def be_thrifty() -> None:
    # Streamlit starts a thread for each run, and both allocators would keep a heap for each thread.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        threading.Thread(target=_trim, args=(libc,), daemon=True).start()


def _trim(libc: ctypes.CDLL) -> None:
    """By itself glibc gives back only the end of its heap, and not the holes that a large table leaves."""
    while True:
        time.sleep(1)
        libc.malloc_trim(0)


def drop(file: UploadedFile) -> None:
    """Streamlit would keep every file until its visitor leaves."""
    file.truncate(0)
    if run := get_script_run_ctx():
        run.uploaded_file_mgr.remove_session_files(run.session_id)
