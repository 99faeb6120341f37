"""Calls over HTTP: GET for what anyone may have, and POST for all that needs a visitor."""

import asyncio
import gzip
import io
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from bayesviz.hosts.calls import FILES, Answer, Call
from bayesviz.hosts.course_file import course_of
from bayesviz.hosts.jobs import WAITING
from bayesviz.hosts.streamlit import Website
from bayesviz.hosts.streamlit.memory import save_memory
from bayesviz.language.messages import say

MEDIA_TYPE = "application/vnd.bayesviz"  # By this the browser tells our answers from those of a proxy.
SENDING = 120  # seconds for a body to arrive, and again for its answer to leave
CHUNK = 2**17

# The bytes of the calls under way are counted in lanes, and a call that finds its lane full is told to ask again.
# So uploads and exports on slow lines never hold up a picture, nor does any POST hold up a GET.
_LANES = {"page": "pages", "ping": "pages", "leave": "pages", "sweep": "sweeps", "chunk": "uploads"}
MAX_HELD, OVERHEAD = 20 * 2**20, 20_000  # bytes for one lane, and for each call besides its body
_held = Counter[str]()


@contextmanager
def _holding(lane: str, size: int) -> Iterator[None]:
    _held[lane] += OVERHEAD + size
    try:
        yield
    finally:
        _held[lane] -= OVERHEAD + size


def gzipped_response(request: Request, answer: Answer, media_type: str = MEDIA_TYPE) -> Response:
    """A long body goes in chunks, or the server would keep a copy of it for each phone on a slow line."""
    headers = {"Cache-Control": answer.cache_control, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    body: io.BufferedIOBase = io.BytesIO(answer.body)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        body = gzip.GzipFile(fileobj=body)
    if len(answer.body) <= CHUNK:
        return Response(body.read(), answer.status, headers, media_type)

    async def chunks() -> AsyncIterator[bytes]:
        while chunk := body.read(CHUNK):
            yield chunk

    return StreamingResponse(chunks(), answer.status, headers, media_type)


def _is_from_our_page(request: Request) -> bool:
    """Only a page of ours can post JSON: for any other the browser first asks permission, which we never give."""
    is_json = request.headers.get("content-type") == "application/json"
    return is_json and request.headers.get("sec-fetch-site", "same-origin") == "same-origin"


async def _body(request: Request, most_bytes: int) -> bytes:
    """The body, or enough of it to tell that it is too large."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            break
    return bytes(body)


async def _answer(site: Website, request: Request, call: Call, lane: str) -> Answer:
    is_post = request.method == "POST"
    if is_post and not _is_from_our_page(request):
        return call.failure(say("The server takes requests only from its own pages."), 403)
    size = int(request.headers.get("content-length", call.most_bytes)) if is_post else 0
    if size > call.most_bytes:
        return call.too_large()
    if _held[lane] > MAX_HELD and lane != "GET scripts":  # All visitors share one copy of a script.
        return call.unfinished(WAITING)
    with _holding(lane, size):
        try:
            body = await asyncio.wait_for(_body(request, size), SENDING) if is_post else None
        except (TimeoutError, ClientDisconnect):
            return call.failure(say("The request took too long to arrive. Try again."), 408)
        answer = await asyncio.wrap_future(call.submit(body, partial(course_of, site.file, site.beside)))
    # A whole class may have waited for one sweep, and each of them now has a copy of it to be sent.
    return call.unfinished(WAITING) if call.kind == "sweep" and _held[lane] > MAX_HELD else answer


async def serve(site: Website, scope: Scope, receive: Receive, send: Send) -> None:
    save_memory()
    request = Request(scope, receive)
    call = Call(f"{scope['path']}?{scope['query_string'].decode('latin-1')}", "x-prefetch" in request.headers)
    lane = f"{request.method} {'scripts' if call.kind in FILES else _LANES.get(call.kind, 'tasks')}"
    answer = await _answer(site, request, call, lane)
    with _holding(lane, len(answer.body)), suppress(TimeoutError):
        await asyncio.wait_for(gzipped_response(request, answer)(scope, receive, send), SENDING)
