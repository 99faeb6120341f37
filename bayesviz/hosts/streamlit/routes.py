"""Calls over HTTP: GET for what anyone may have, and POST for all that needs a visitor."""

import asyncio
import gzip
from collections.abc import AsyncIterator

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse

from bayesviz.hosts.calls import Answer, Call
from bayesviz.hosts.course_file import course_of
from bayesviz.hosts.jobs import WAITING
from bayesviz.hosts.streamlit import Website
from bayesviz.language.messages import say

PATH = "/{prefix:path}_bayesviz/{build}/{kind}"  # Streamlit does not put `server.baseUrlPath` before a route.
MEDIA_TYPE = "application/vnd.bayesviz"  # By this the browser tells our answers from those of a proxy.
MOST_HELD, OVERHEAD = 50 * 2**20, 20_000  # bytes for all calls under way, and for each besides its body
SENDING = 120  # seconds for a body to arrive
CHUNK = 2**17

_held = 0


def gzipped_response(request: Request, answer: Answer, media_type: str = MEDIA_TYPE) -> Response:
    """A long body goes in chunks, or the server would keep a copy of it for each phone on a slow line."""
    headers = {"Cache-Control": answer.cache_control, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        body, headers["Content-Encoding"] = answer.body, "gzip"
    else:
        body = gzip.decompress(answer.body)
    if len(body) <= CHUNK:
        return Response(body, answer.status, headers, media_type)

    async def chunks() -> AsyncIterator[bytes]:
        for start in range(0, len(body), CHUNK):
            yield body[start : start + CHUNK]

    return StreamingResponse(chunks(), answer.status, headers | {"Content-Length": str(len(body))}, media_type)


def _is_from_another_site(request: Request) -> bool:
    """Only a page of ours can post JSON: a browser asks leave for any other, and is never given it."""
    is_json = request.headers.get("content-type") == "application/json"
    return not is_json or request.headers.get("sec-fetch-site", "same-origin") != "same-origin"


async def _answer(site: Website, request: Request) -> Answer:
    global _held
    call = Call(
        f"{request.scope['path']}?{request.scope['query_string'].decode('latin-1')}", "x-prefetch" in request.headers
    )
    is_post = request.method == "POST"
    if is_post and _is_from_another_site(request):
        return call.failure(say("The server takes requests only from its own pages."), 403)
    if int(request.headers.get("content-length", 0)) > call.most_bytes:
        return call.too_large()
    body, counted = bytearray(), OVERHEAD
    _held += counted
    try:
        async with asyncio.timeout(SENDING):
            async for chunk in request.stream():
                body += chunk
                counted += len(chunk)
                _held += len(chunk)
                if len(body) > call.most_bytes:
                    return call.too_large()
                if _held > MOST_HELD:
                    return call.unfinished(WAITING)
        return await asyncio.wrap_future(
            call.submit(bytes(body) if is_post else None, lambda: course_of(site.file, site.beside))
        )
    except (TimeoutError, ClientDisconnect):
        return call.failure(say("The request took too long to arrive. Try again."), 408)
    finally:
        _held -= counted


async def answer(site: Website, request: Request) -> Response:
    return gzipped_response(request, await _answer(site, request))
