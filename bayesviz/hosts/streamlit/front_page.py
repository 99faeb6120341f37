"""Streamlit's own files, as a class needs them.

Its page gets the scripts that must run before any element is shown: polyfills for an old browser, and a sentence for
one that is too old. Its other files, which it would send uncompressed, are compressed once.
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

from bayesviz.engine.course import LANG
from bayesviz.engine.markup import html
from bayesviz.hosts.calls import BUILD, LASTING, Answer
from bayesviz.hosts.streamlit.components import LOADER
from bayesviz.hosts.streamlit.routes import gzipped_response
from bayesviz.language.languages import ENGLISH, language_of

FOLDER = Path(st.__file__).with_name("static")
_INDEX = (FOLDER / "index.html").read_text(encoding="utf-8")
# Each has its content's hash in its name, so a browser may keep it for good.
_FILES = {f"/static/{path.parent.name}/{path.name}": path for path in FOLDER.glob("static/*/*")}
_SHIMS = Path(__file__).with_name("shims.js").read_text(encoding="utf-8")
# A module runs after Streamlit's own. So our code is fetched while Streamlit connects, when the line would be idle.
_HEAD_START = f'<script type="module">{LOADER}connection.start("{BUILD}");</script>'


@cached({}, condition=threading.Condition())
def _packed(file: Path) -> Answer:
    return Answer(gzip.compress(file.read_bytes(), 6), cache_control=LASTING)


def _page(request: Request, usual: str) -> Response:
    preferred = request.headers.get("accept-language", "").partition(",")[0].partition(";")[0]
    language = language_of(request.query_params.get(LANG)) or language_of(usual) or language_of(preferred) or ENGLISH
    ours = f"<body>{html('too-old.html', language)}<script>{_SHIMS}</script>{_HEAD_START}"
    return HTMLResponse(_INDEX.replace("<body>", ours, 1), headers={"Cache-Control": "no-cache"})


async def response_to(scope: Scope, usual_language: str) -> Response | None:
    """None for all that is left to Streamlit."""
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    if scope["type"] != "http" or scope["method"] != "GET" or not scope["path"].startswith(prefix):
        return None
    request, path = Request(scope), scope["path"].removeprefix(prefix)
    if path in _FILES:
        media_type = mimetypes.guess_type(path)[0] or "application/octet-stream"
        return gzipped_response(request, await asyncio.to_thread(_packed, _FILES[path]), media_type)
    is_page = re.fullmatch(r"/[\w-]*", path) and "text/html" in request.headers.get("accept", "")
    return _page(request, usual_language) if is_page else None
