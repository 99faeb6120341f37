"""Fitting into a small server, which is stopped for the memory that it holds, used or not."""

import ctypes
import gc
import mmap
import platform
import threading
import time
from pathlib import Path

import pyarrow
from cachetools import cached
from threadpoolctl import threadpool_limits

ROOMY = 450 * 10**6  # bytes; below this, reusing the holes is quicker than giving them back
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h


@cached({}, condition=threading.Condition())
def save_memory() -> None:
    threadpool_limits(1)  # on matrices this small, more threads only spin, which doubles the cost
    gc.freeze()  # what has been imported stays for good, and looking through it again would stall every visitor
    gc.set_threshold(20_000)  # Little of our garbage has cycles, and a full collection looks through all the caches.
    # Calls are answered in many threads, and both allocators would keep a heap for each.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        for option, value in (M_ARENA_MAX, 1), (M_MMAP_THRESHOLD, 16 * 2**20), (M_TRIM_THRESHOLD, 64 * 2**20):
            libc.mallopt(option, value)
        threading.Thread(target=_trim, args=(libc,), daemon=True).start()


def _trim(libc: ctypes.CDLL) -> None:
    """By itself glibc gives back only the end of its heap, and not the holes that a large table leaves."""
    while True:
        time.sleep(0.25)
        if int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE > ROOMY:
            libc.malloc_trim(0)
