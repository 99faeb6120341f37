"""The HTTP route for calls: GET for answers that anyone may have, and POST for those that belong to one visitor.

A call is a request from our browser code, such as for a page, a sweep (the pictures at all values of a slider) or the
upload of a chunk of a file.
"""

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

from bayesviz.hosts.calls import SCRIPTS, Call, EncodedAnswer
from bayesviz.hosts.course_file import served_course
from bayesviz.hosts.jobs import BUSY_MESSAGE
from bayesviz.hosts.streamlit import Website
from bayesviz.hosts.streamlit.memory import reduce_memory_use
from bayesviz.language.messages import say

MEDIA_TYPE = "application/vnd.bayesviz"  # The browser uses this to tell our answers from a proxy's error pages.
TRANSFER_TIMEOUT_SECONDS = 120  # A request's body has this long to arrive, and its answer has this long to leave.
CHUNK_BYTES = 2**17

# The bytes of the calls in flight are counted by method and category. When a category is full, further calls in it are
# told to ask again. So slow uploads and exports never hold up a picture, and no POST holds up a GET.
_CATEGORIES = {"page": "pages", "ping": "pages", "leave": "pages", "sweep": "sweeps", "chunk": "uploads"}
_CATEGORIES |= dict.fromkeys(SCRIPTS, "scripts")  # our JavaScript files
MAX_BYTES_PER_CATEGORY = 20 * 2**20
CALL_OVERHEAD_BYTES = 20_000  # Each call counts for this much besides its body.
_bytes_in_flight = Counter[str]()


def _is_full(category: str) -> bool:
    return _bytes_in_flight[category] > MAX_BYTES_PER_CATEGORY


@contextmanager
def _count_in_flight(category: str, size: int) -> Iterator[None]:
    _bytes_in_flight[category] += CALL_OVERHEAD_BYTES + size
    try:
        yield
    finally:
        _bytes_in_flight[category] -= CALL_OVERHEAD_BYTES + size


def gzipped_response(request: Request, answer: EncodedAnswer, media_type: str = MEDIA_TYPE) -> Response:
    """Build the response. A long body is streamed, or else the server would keep a copy for each slow connection."""
    headers = {"Cache-Control": answer.cache_control, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
    body: io.BufferedIOBase = io.BytesIO(answer.body)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
    else:
        body = gzip.GzipFile(fileobj=body)
    if len(answer.body) <= CHUNK_BYTES:
        return Response(body.read(), answer.status, headers, media_type)

    async def chunks() -> AsyncIterator[bytes]:
        while chunk := body.read(CHUNK_BYTES):
            yield chunk

    return StreamingResponse(chunks(), answer.status, headers, media_type)


def _is_from_our_page(request: Request) -> bool:
    """Only our own pages can post JSON. For another site, the browser sends a CORS preflight, which we never allow."""
    is_json = request.headers.get("content-type") == "application/json"
    return is_json and request.headers.get("sec-fetch-site", "same-origin") == "same-origin"


async def _read_body(request: Request, max_bytes: int) -> bytes:
    """Read the body, but stop as soon as it is known to be too large."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > max_bytes:
            break
    return bytes(body)


async def _answer(website: Website, request: Request, call: Call, category: str) -> EncodedAnswer:
    is_post = request.method == "POST"
    if is_post and not _is_from_our_page(request):
        return call.failure(say("The server takes requests only from its own pages."), 403)
    size = int(request.headers.get("content-length", call.max_bytes)) if is_post else 0
    if size > call.max_bytes:
        return call.too_large()
    if _is_full(category) and category != "GET scripts":  # All visitors share one copy of a script.
        return call.unfinished(BUSY_MESSAGE)
    with _count_in_flight(category, size):
        try:
            body = await asyncio.wait_for(_read_body(request, size), TRANSFER_TIMEOUT_SECONDS) if is_post else None
        except (TimeoutError, ClientDisconnect):
            return call.failure(say("The request took too long to arrive. Try again."), 408)
        answer = await asyncio.wrap_future(call.submit(body, partial(served_course, website.file, website.beside)))
    # A sweep is large. A whole class may have waited for the same one, and a copy must now be sent to each student, so
    # the limit is checked again.
    return call.unfinished(BUSY_MESSAGE) if call.kind == "sweep" and _is_full(category) else answer


async def serve(website: Website, scope: Scope, receive: Receive, send: Send) -> None:
    reduce_memory_use()  # This tunes the process, on the first request only.
    request = Request(scope, receive)
    call = Call(f"{scope['path']}?{scope['query_string'].decode('latin-1')}", "x-prefetch" in request.headers)
    category = f"{request.method} {_CATEGORIES.get(call.kind, 'other')}"
    answer = await _answer(website, request, call, category)
    with _count_in_flight(category, len(answer.body)), suppress(TimeoutError):
        await asyncio.wait_for(gzipped_response(request, answer)(scope, receive, send), TRANSFER_TIMEOUT_SECONDS)
