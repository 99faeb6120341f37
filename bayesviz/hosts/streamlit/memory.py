"""Tunes the process to use little memory. A small server is killed for the memory that it holds, even if unused."""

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

TRIM_ABOVE_BYTES = 450 * 10**6  # Below this size, reusing freed memory is quicker than returning it to the system.
TRIM_INTERVAL_SECONDS = 0.25
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # These options are defined in glibc's malloc.h.


@cached({}, condition=threading.Condition())
def reduce_memory_use() -> None:
    """Apply the tuning. Only the first call does anything."""
    threadpool_limits(1)  # On matrices as small as ours, extra threads only spin, which doubles the cost.
    gc.freeze()  # Imported objects live forever, and scanning them again would stall every visitor.
    gc.set_threshold(20_000)  # Little of our garbage has cycles, and a full collection scans all the caches.
    # Requests are answered in many threads. Arrow's allocator and glibc's would both keep a heap for each thread.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        # Use one heap, map blocks of 16 MB or more separately, and shrink the heap once 64 MB at its end are free.
        for option, value in (M_ARENA_MAX, 1), (M_MMAP_THRESHOLD, 16 * 2**20), (M_TRIM_THRESHOLD, 64 * 2**20):
            libc.mallopt(option, value)
        threading.Thread(target=_keep_trimming, args=(libc,), daemon=True).start()


def _keep_trimming(libc: ctypes.CDLL) -> None:
    """Return freed memory to the system. Left alone, glibc returns only the end of its heap, not the holes in it."""
    while True:
        time.sleep(TRIM_INTERVAL_SECONDS)
        resident_pages = int(Path("/proc/self/statm").read_bytes().split()[1])
        if resident_pages * mmap.PAGESIZE > TRIM_ABOVE_BYTES:
            libc.malloc_trim(0)
