"""Slow work on uploaded files is scheduled and cancelled properly, and its memory is freed."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bayesviz import cache
from bayesviz.course import COURSE
from bayesviz.data.upload import UploadStore, read_upload
from bayesviz.hosts import jobs, scheduling
from bayesviz.progress import Cancelled, checkpoint
from tests.links import open_link

FILE = b"u,v,class\n0,0,a\n0,1,a\n5,5,b\n5,6,b\n"


def test_heavy_work_runs_one_at_a_time_and_does_not_block_light_work(monkeypatch):
    monkeypatch.setattr(scheduling, "LIGHT_WORK_SECONDS", 0)
    settings, running, finish = open_link("boundaries", FILE).settings, threading.Semaphore(0), threading.Event()

    def heavy():
        checkpoint()
        running.release()
        return finish.wait(30)

    with ThreadPoolExecutor(6) as pool:
        results = [pool.submit(scheduling.run_in_slot, settings, heavy) for _ in range(6)]
        assert running.acquire(timeout=30)
        assert scheduling.run_in_slot(COURSE.lessons["urns"].settings(), lambda: "urns") == "urns"
        assert scheduling.run_in_slot(settings, lambda: "light") == "light"
        assert not running.acquire(blocking=False)
        finish.set()
        assert [each.result() for each in results] == [True] * 6


def test_a_job_reports_progress_and_is_cancelled_by_an_unrelated_job():
    worker, started, stopped = jobs.Worker(), threading.Event(), threading.Event()
    slots = threading.Semaphore(3)

    def endless():
        try:
            while not stopped.wait(0.01):
                checkpoint("Counting: 40%")
                started.set()
        except Cancelled:
            stopped.set()

    with pytest.raises(jobs.Unfinished):
        worker.result("first", endless, slots, group="table")
    assert started.wait(30)
    with pytest.raises(jobs.Unfinished, match="Counting: 40%"):
        worker.result("a slider moved", lambda: 1, slots, group="table")
    assert not stopped.is_set()
    with contextlib.suppress(jobs.Unfinished):
        worker.result("other data", lambda: 2, slots, group="other")
    assert stopped.wait(30)


def test_a_parsed_table_is_dropped_when_the_last_visitor_with_the_file_leaves():
    content = FILE + b"7,7,b\n"
    stores, options = [UploadStore(), UploadStore()], open_link("boundaries").settings.data.file.options
    upload, _ = (store.receive("p", "a.csv", len(content), 0, content) for store in stores)
    read_upload(upload, options)
    remembered = []
    for store in stores:
        store.clear()
        remembered.append(cache.is_remembered(read_upload, upload, options))
    assert (remembered, upload.closed) == ([True, False], True)


def test_built_in_work_does_not_evict_a_file():
    settings = open_link("boundaries", FILE).settings
    assert len(settings.data.table)
    allocate = cache.remember(lambda number: np.zeros(cache.BUILT_IN_CACHE_BYTES // 2, np.uint8))
    for number in range(8):
        allocate(number)
    assert cache.is_remembered(read_upload, settings.upload, settings.data.file.options)
