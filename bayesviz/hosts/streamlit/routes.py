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
from starlette.types import ASGIApp, Receive, Scope, Send

from bayesviz.hosts.calls import FILES, Answer, Call
from bayesviz.hosts.course_file import course_of
from bayesviz.hosts.jobs import WAITING
from bayesviz.hosts.streamlit import Website
from bayesviz.hosts.streamlit.memory import save_memory
from bayesviz.language.messages import say

PATH = "/{prefix:path}_bayesviz/{build}/{kind}"  # Streamlit does not put `server.baseUrlPath` before a route.
MEDIA_TYPE = "application/vnd.bayesviz"  # By this the browser tells our answers from those of a proxy.
MOST_HELD, OVERHEAD = 20 * 2**20, 20_000  # bytes for the calls under way in one lane, and for each besides its body
SENDING = 120  # seconds for a body to arrive, and again for its answer to leave
CHUNK = 2**17

# Calls count in lanes, so that files and exports on slow lines never hold up a picture.
_LANES = {"page": "pages", "ping": "pages", "leave": "pages", "sweep": "sweeps", "piece": "uploads"}
_held = Counter[str]()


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


def _is_from_another_site(request: Request) -> bool:
    """Only a page of ours can post JSON: for any other the browser first asks permission, which we never give."""
    is_json = request.headers.get("content-type") == "application/json"
    return not is_json or request.headers.get("sec-fetch-site", "same-origin") != "same-origin"


async def _answer(site: Website, request: Request, call: Call) -> Answer:
    course = partial(course_of, site.file, site.beside)
    if request.method != "POST" or call.kind in FILES:
        return await asyncio.wrap_future(call.submit(None, course))
    if _is_from_another_site(request):
        return call.failure(say("The server takes requests only from its own pages."), 403)
    body = bytearray()
    try:
        async with asyncio.timeout(SENDING):
            async for chunk in request.stream():
                body += chunk
                if len(body) > call.most_bytes:
                    return call.too_large()
    except (TimeoutError, ClientDisconnect):
        return call.failure(say("The request took too long to arrive. Try again."), 408)
    return await asyncio.wrap_future(call.submit(bytes(body), course))


@contextmanager
def _holding(lane: str, size: int) -> Iterator[None]:
    _held[lane] += OVERHEAD + size
    try:
        yield
    finally:
        _held[lane] -= OVERHEAD + size


async def _serve(site: Website, scope: Scope, receive: Receive, send: Send) -> None:
    request = Request(scope, receive)
    call = Call(f"{scope['path']}?{scope['query_string'].decode('latin-1')}", "x-prefetch" in request.headers)
    size = int(request.headers.get("content-length", call.most_bytes if request.method == "POST" else 0))
    lane = "scripts" if call.kind in FILES else _LANES.get(call.kind, "tasks")
    if size > call.most_bytes:
        answer = call.too_large()
    elif _held[lane] > MOST_HELD and lane != "scripts":  # All visitors share one copy of a script.
        answer = call.unfinished(WAITING)
    else:
        with _holding(lane, size):
            answer = await _answer(site, request, call)
        if _held[lane] > MOST_HELD and lane == "sweeps":  # A whole class may have been waiting for this one.
            answer = call.unfinished(WAITING)
    with _holding(lane, len(answer.body)), suppress(TimeoutError):
        await asyncio.wait_for(gzipped_response(request, answer)(scope, receive, send), SENDING)


async def answer(site: Website, request: Request) -> ASGIApp:
    save_memory()
    return partial(_serve, site)
