"""Streamlit's own scripts are compressed once and cached, so that a whole class costs the server little."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

from bayesviz.hosts.streamlit import front_page

# The smallest script is sent in one chunk, so its response has a `body`.
SCRIPT = min(front_page.STATIC_FOLDER.glob("static/js/*.js"), key=lambda path: path.stat().st_size)


def responses(path, visitors=1, encodings=b"gzip, br"):
    scope = {"type": "http", "method": "GET", "path": path, "headers": [(b"accept-encoding", encodings)]}

    async def request_all():
        return await asyncio.gather(*(front_page.response_to(scope, "") for _ in range(visitors)))

    with ThreadPoolExecutor(1) as thread:  # After a browser test, Playwright has this thread's event loop.
        return thread.submit(asyncio.run, request_all()).result()


def test_a_script_is_compressed_once_for_many_visitors_and_cached_forever(monkeypatch):
    front_page._gzipped.cache_clear()
    monkeypatch.setattr(gzip, "compress", compress := Mock(wraps=gzip.compress))
    for response in responses(f"/static/js/{SCRIPT.name}", visitors=20):
        assert (gzip.decompress(response.body), response.headers["content-encoding"]) == (SCRIPT.read_bytes(), "gzip")
        assert "immutable" in response.headers["cache-control"]
    assert compress.call_count == 1


def test_a_missing_file_is_left_to_streamlit_and_gzip_goes_only_where_it_is_accepted():
    assert responses("/static/js/gone.js") == [None]
    (plain,) = responses(f"/static/js/{SCRIPT.name}", encodings=b"identity")
    assert plain.body == SCRIPT.read_bytes()
    assert "content-encoding" not in plain.headers
