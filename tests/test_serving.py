"""What keeps a server light under a class."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor

from bayesviz.hosts.streamlit.static import StaticFiles
from starlette.responses import Response

from bayesviz.course import COURSE
from bayesviz.hosts import sweeper, turns
from bayesviz.language.languages import ENGLISH
from tests.links import opened

SCRIPT = b"let a = 1;" * 500


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # after a browser test, Playwright has this thread's event loop
        return thread.submit(asyncio.run, coroutine).result()


class Streamlit:
    """As it does, this sends its page for a file that it lacks."""

    def __init__(self):
        self.asked = 0
        self.served = StaticFiles(self)

    async def __call__(self, scope, receive, send):
        self.asked += 1
        is_script = scope["path"].endswith("index.js")
        response = Response(SCRIPT, media_type="text/javascript") if is_script else Response("", media_type="text/html")
        await response(scope, receive, send)

    async def get(self, path, encodings=b"gzip, br"):
        sent = []

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "method": "GET", "path": path, "headers": [(b"accept-encoding", encodings)]}
        await self.served(scope, None, send)
        return dict(sent[0]["headers"]), sent[1]["body"]


def test_a_class_gets_a_script_that_was_compressed_once_and_is_kept_for_good():
    streamlit = Streamlit()

    async def arrive():
        return await asyncio.gather(*(streamlit.get("/prefix/static/js/index.js") for _ in range(20)))

    for headers, body in run(arrive()):
        assert (gzip.decompress(body), headers[b"content-encoding"]) == (SCRIPT, b"gzip")
        assert b"immutable" in headers[b"cache-control"]
    assert streamlit.asked == 1


def test_a_missing_file_is_not_kept_and_gzip_goes_only_where_it_is_taken():
    streamlit = Streamlit()
    assert b"cache-control" not in run(streamlit.get("/static/js/gone.js"))[0]
    assert run(streamlit.get("/static/js/index.js", b"identity"))[1] == SCRIPT


def test_a_crowd_gets_only_the_sweeps_that_it_reaches_for(monkeypatch):
    monkeypatch.setattr(turns, "_recent", {})
    for visitor in range(40):
        with turns.urgently(visitor):
            pass
    arguments = COURSE.lessons["urns"], opened("urns?draws=rbbrb").settings
    assert sweeper.begin(*arguments, {"name": "prior", "unasked": True}, ENGLISH) is None
    assert sweeper.begin(*arguments, {"name": "prior", "unasked": False}, ENGLISH).result()
