"""A server whose disk is full reports that as the cause, and accepts large files again once there is room."""

import tempfile
from pathlib import Path

import pytest

from bayesviz.data.file_buffer import MAX_SMALL_FILE_BYTES
from bayesviz.errors import InputError
from bayesviz.hosts.visit import Visit
from tests.engine.test_privacy import send_chunk

FULL_DEVICE = Path("/dev/full")


@pytest.mark.skipif(not FULL_DEVICE.exists(), reason="this system has no device that is always full")
def test_a_large_file_is_refused_with_the_cause_and_a_small_one_still_works(monkeypatch):
    visit, large = Visit(), b"1,2\n" * (MAX_SMALL_FILE_BYTES // 2)
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "TemporaryFile", lambda **_: FULL_DEVICE.open("w+b"))
        with pytest.raises(InputError, match=r"^“large.csv” was not used. The server could not store it.*disk is full"):
            send_chunk(visit, "large.csv", len(large), 0, large)
        assert send_chunk(visit, "small.csv", 4, 0, b"1,2\n")["fingerprint"]
    fingerprint = send_chunk(visit, "large.csv", len(large), 0, large)["fingerprint"]
    assert visit.store.files[fingerprint].content() == large
