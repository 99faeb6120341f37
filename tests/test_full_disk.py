"""A server whose disk is full says so, blames no lesson, and goes on once there is room."""

import errno
import tempfile
from base64 import b64encode
from pathlib import Path

import pytest
from bayesviz.hosts.errands import Errands
from streamlit.testing.v1 import AppTest

from bayesviz.course import COURSE
from bayesviz.data.upload import LARGE, Shelf
from bayesviz.hosts.streamlit import components
from bayesviz.language.languages import ENGLISH

FULL_DEVICE = Path("/dev/full")


def send(errands, name, content):
    piece = {"parcel": name, "name": name, "size": len(content), "start": 0, "content": b64encode(content).decode()}
    return errands.run({"id": name, "kind": "piece", "details": piece})


@pytest.mark.skipif(not FULL_DEVICE.exists(), reason="this system has no device that is always full")
def test_a_large_file_is_refused_with_the_cause_and_a_small_one_still_works(monkeypatch):
    errands, large = Errands(COURSE, Shelf(), ENGLISH), b"1,2\n" * (LARGE // 2)
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "TemporaryFile", lambda **_: FULL_DEVICE.open("w+b"))
        problem = send(errands, "large.csv", large)["problem"]
        assert problem.startswith("“large.csv” was not used. The server could not store it")
        assert "disk is full" in problem
        assert send(errands, "small.csv", b"1,2\n")["fingerprint"]
    fingerprint = send(errands, "large.csv", large)["fingerprint"]
    assert errands.shelf.files[fingerprint].content() == large


def test_a_page_whose_scripts_cannot_be_written_says_why_and_leaves_no_half_written_file(monkeypatch):
    def write_half(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(components, "_folder", None)
    monkeypatch.setattr(Path, "write_bytes", write_half)
    app = AppTest.from_file(str(Path(__file__).parents[1] / "app.py"), default_timeout=60).run()
    assert not app.exception
    assert "disk is full" in app.error[0].value
    assert components._folder is None
