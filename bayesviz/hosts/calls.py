"""From a call, as the browser wrote it, to its answer in bytes. The routes, the relay and the notebook all come here.

A call's address is `_bayesviz/<build>/<kind>?lang=…&course=…`. Its details are in the address too if anyone may have
the answer, and otherwise in its body, beside the visitor's token.
"""

import gzip
import json
import logging
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Annotated, Any, NamedTuple

import msgspec

from bayesviz.engine.course import LANG, Course
from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import assets, protocol
from bayesviz.hosts import sources
from bayesviz.hosts.visit import Visit, visit_of
from bayesviz.kit.settings import parse_query
from bayesviz.language.languages import ENGLISH, language_of
from bayesviz.language.messages import say, translated
from bayesviz.progress import Abandoned, Unfinished

BUILD = sources.build
FILES = {"frontend.js": assets.packed_bundle, "plotly.js": assets.packed_plotly}
PUBLIC = "page", "sweep", "site", "contents"  # the kinds that need no visitor
# A browser asks again after ten seconds, and so learns of a new build. A shared cache need not: the address names it.
SHARED, LASTING, PRIVATE = "public, max-age=10, s-maxage=604800", "public, max-age=31536000, immutable", "no-store"
# A lecture's file has up to 10 MB, which is a third more in base 64. Any other call has room for 1 MB of a table.
MAX_BYTES = {"open-lecture": 14_000_000, "export-lecture": 14_000_000, "preview": 5_000_000}
Token = Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]
_BODIES = {
    kind: msgspec.defstruct("Body", [("visitor", Token), ("details", details)])
    for kind, (details, _) in protocol.CALLS.items()
}

# Each kind has its own threads, so that a picture never waits behind sweeps or files, nor a ping behind anything.
_pools = defaultdict[tuple[str, bool], ThreadPoolExecutor](lambda: ThreadPoolExecutor(16, "call"))
_packing = threading.Lock()


class Answer(NamedTuple):
    body: bytes  # gzipped: a file, or a line of JSON, after which a sweep has its frames
    status: int = 200
    cache_control: str = PRIVATE


class Call:
    def __init__(self, address: str, prefetch: bool = False) -> None:
        """Nobody is waiting for a `prefetch` yet, so a busy server may pass over it."""
        path, _, query = address.partition("?")
        *_, self.build, self.kind = f"/{path}".split("/")
        self.query, self.prefetch = parse_query(query), prefetch
        self.language = language_of(self.query.get(LANG)) or ENGLISH
        self.most_bytes = MAX_BYTES.get(self.kind, 1_500_000)

    def answer(self, result: Any, status: int = 200, cache_control: str = PRIVATE) -> Answer:
        frames = result.pop("frames", b"")  # They are deflated already.
        line = json.dumps({**result, "build": BUILD}).encode() + b"\n"
        return Answer(gzip.compress(line + frames, 0 if frames else 2, mtime=0), status, cache_control)

    def failure(self, problem: str, status: int) -> Answer:
        return self.answer({"problem": translated(problem, self.language)}, status)

    def unfinished(self, doing: str) -> Answer:
        return self.answer({"working": translated(doing, self.language)}, 202)

    def too_large(self) -> Answer:
        size = self.most_bytes / 10**6
        return self.failure(say("That is more than the server takes at once, which is {size:g} MB.", size=size), 413)

    def submit(self, body: bytes | None, course: Callable[[], Course], visit: Visit | None = None) -> Future[Answer]:
        """A host with only one visitor gives their `visit`."""
        pool = _pools[self.kind if self.kind in protocol.CALLS else "", body is None]
        return pool.submit(self._run, body, course, visit)

    def _run(self, body: bytes | None, course: Callable[[], Course], visit: Visit | None) -> Answer:
        if self.kind in FILES and body is None:
            with _packing:  # A class arrives at once, and only the first has the file packed.
                content = FILES[self.kind]()
            return Answer(content, cache_control=LASTING if self.build == BUILD else PRIVATE)
        if self.kind not in (PUBLIC if body is None else protocol.CALLS):
            return self.failure(say("The server does not know this request. Reload the page."), 404)
        if len(body or self.query.get("details", "")) > self.most_bytes:
            return self.too_large()
        try:
            return self._public(course()) if body is None else self._private(body, course(), visit)
        except (Unfinished, Abandoned) as stop:  # Work is abandoned when a later call has replaced it, or its file.
            return self.unfinished(str(stop) or say("Computing"))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            return self.failure(say("The server cannot read this request: {fault}", fault=str(error)[:200]), 400)
        except (InputError, LessonError) as error:
            return self.failure(str(error), 422)
        except Exception:
            logging.getLogger(__name__).exception("A request failed.")
            return self.failure(say("The server failed at this request. Its log tells why."), 500)

    def _public(self, course: Course) -> Answer:
        """A visit without files answers it, so nothing that is made from an upload can reach a shared cache."""
        details = msgspec.json.decode(self.query.get("details", ""), type=protocol.CALLS[self.kind][0])
        result = Visit().run(course, self.kind, details, self.language, self.prefetch)
        is_current = (self.build, self.query.get("course", "")) == (BUILD, course.edition)
        is_whole = not (result.get("problem") or result.get("frames") == b"" or result.get("page", {}).get("missing"))
        return self.answer(result, cache_control=SHARED if is_current and is_whole else PRIVATE)

    def _private(self, body: bytes, course: Course, visit: Visit | None) -> Answer:
        read: Any = msgspec.json.decode(body, type=_BODIES[self.kind])
        visit = visit or visit_of(read.visitor)
        return self.answer(visit.run(course, self.kind, read.details, self.language, self.prefetch))


def submit_relayed(call: protocol.Relayed, course: Callable[[], Course], visit: Visit | None = None) -> Future[Answer]:
    body = None if call["body"] is None else call["body"].encode()
    return Call(call["address"], call["prefetch"]).submit(body, course, visit)
