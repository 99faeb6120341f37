"""Serves Streamlit's own index page and static files, with two changes.

The index page gets the scripts that must run before anything is shown: polyfills for an old browser, and a message for
one that is too old. The static files, which Streamlit would send uncompressed, are compressed once and then reused.
"""

import asyncio
import gzip
import mimetypes
import re
import threading
from pathlib import Path

import streamlit as st
from cachetools import cached
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import Scope

from bayesviz.engine.markup import render_template
from bayesviz.engine.urls import LANG, first_known_language
from bayesviz.hosts.calls import BUILD_ID, CACHE_FOREVER, EncodedAnswer
from bayesviz.hosts.streamlit.components import LOADER
from bayesviz.hosts.streamlit.routes import gzipped_response

STATIC_FOLDER = Path(st.__file__).with_name("static")
_INDEX = (STATIC_FOLDER / "index.html").read_text(encoding="utf-8")
# Each of these files has a hash of its content in its name, so a browser may cache it forever.
_STATIC_FILES = {f"/static/{path.parent.name}/{path.name}": path for path in STATIC_FOLDER.glob("static/*/*")}
_SHIMS = Path(__file__).with_name("shims.js").read_text(encoding="utf-8")
# LOADER defines `connection`, whose `start` fetches our browser code. As a module script it runs after Streamlit's own,
# while Streamlit connects and the network is idle.
_EARLY_LOADER = f'<script type="module">{LOADER}connection.start("{BUILD_ID}");</script>'


@cached({}, condition=threading.Condition())
def _gzipped(file: Path) -> EncodedAnswer:
    return EncodedAnswer(gzip.compress(file.read_bytes(), compresslevel=6), cache_control=CACHE_FOREVER)


def _index_page(request: Request, course_language: str) -> Response:
    preferred = request.headers.get("accept-language", "").partition(",")[0].partition(";")[0]
    language = first_known_language(request.query_params.get(LANG), course_language, preferred)
    body_start = f"<body>{render_template('too-old.html', language)}<script>{_SHIMS}</script>{_EARLY_LOADER}"
    return HTMLResponse(_INDEX.replace("<body>", body_start, 1), headers={"Cache-Control": "no-cache"})


async def response_to(scope: Scope, course_language: str) -> Response | None:
    """Return the response to a request, or None if Streamlit should handle the request itself.

    `course_language` is the code of the language that the server was started with, or "".
    """
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    if scope["type"] != "http" or scope["method"] != "GET" or not scope["path"].startswith(prefix):
        return None
    request = Request(scope)
    path = scope["path"].removeprefix(prefix)
    if path in _STATIC_FILES:
        media_type = mimetypes.guess_type(path)[0] or "application/octet-stream"
        return gzipped_response(request, await asyncio.to_thread(_gzipped, _STATIC_FILES[path]), media_type)
    is_page = re.fullmatch(r"/[\w-]*", path) and "text/html" in request.headers.get("accept", "")
    return _index_page(request, course_language) if is_page else None
