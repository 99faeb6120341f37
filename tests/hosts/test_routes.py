"""The HTTP routes are public. These tests check what they accept, what may be cached, and who can read a file."""

import asyncio
import gzip
import json
import threading
import time
import urllib.request
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from hashlib import sha256
from secrets import token_hex
from urllib.error import HTTPError
from urllib.parse import urlencode

import msgspec.inspect as types
import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.routing import Router

from bayesviz import cache
from bayesviz.data import file_buffer
from bayesviz.data.upload import read_upload
from bayesviz.frontend.protocol import CALLS
from bayesviz.hosts import sources, sweep_queue, visit
from bayesviz.hosts.calls import BUILD_ID
from bayesviz.hosts.handlers import CallHandlers
from bayesviz.hosts.streamlit import Website, routes
from tests.browser.server import Server
from tests.links import open_link

APP = Router(Website().routes())
JSON = {"content-type": "application/json"}
ANN, BEN = "a" * 32, "b" * 32  # the tokens of two visitors
FILE = b"salary,age,class\n1,1,a\n2,1,a\n5,5,b\n5,7,b\n"
FINGERPRINT = sha256(FILE).hexdigest()[:12]
FILE_QUERY = {"data": "file", "file": FINGERPRINT}
URNS_PAGE = {"slug": "urns", "values": {}, "base": None}
FILE_PAGE = {"slug": "boundaries", "values": FILE_QUERY, "base": None}
FILE_SWEEP = {"lesson": "boundaries", "name": "k", "other_values": FILE_QUERY}


@pytest.fixture(autouse=True)
def empty_server(monkeypatch):
    # This would tune the whole process that runs the tests.
    monkeypatch.setattr(routes, "reduce_memory_use", lambda: None)
    # Without this, saving a source file during the tests would reload all modules.
    monkeypatch.setattr(sources, "CHECK_INTERVAL_SECONDS", 10**9)
    yield
    visit.expire_visits(time.monotonic() + 1000)
    assert all(size <= 0 for size in routes._bytes_in_flight.values())


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes

    @property
    def result(self):
        return json.loads(self.body.partition(b"\n")[0])

    @property
    def is_cacheable(self):
        assert self.headers["cache-control"].startswith(("public", "no-store"))
        return self.headers["cache-control"] != "no-store"


async def send_request(method, url, headers=JSON, chunks=()):
    """Send one request. The body is read lazily from `chunks`, and pauses at any asyncio.Event among them."""
    path, _, query = url.partition("?")
    headers = [(name.encode(), str(value).encode()) for name, value in headers.items()]
    scope = {"type": "http", "method": method, "path": path, "query_string": query.encode(), "headers": headers}
    chunks, sent = iter(chunks), []

    async def receive():
        if isinstance(chunk := next(chunks, None), asyncio.Event):
            await chunk.wait()
        return {"type": "http.request", "body": chunk if isinstance(chunk, bytes) else b"", "more_body": bool(chunk)}

    async def send(message):
        sent.append(message)

    await APP(scope | {"asgi": {"spec_version": "2.4"}}, receive, send)
    headers = {name.decode(): value.decode() for name, value in sent[0]["headers"]}
    return Reply(sent[0]["status"], headers, b"".join(each["body"] for each in sent[1:]))


def run(coroutine):
    with ThreadPoolExecutor(1) as thread:  # After a browser test, Playwright has this thread's event loop.
        return thread.submit(asyncio.run, coroutine).result()


def url_of(kind, details=None, build=BUILD_ID, **query):
    if details is not None:
        query["details"] = json.dumps(details)
    return f"/_bayesviz/{build}/{kind}?{urlencode(query)}"


def get(kind, details=None, headers=JSON, **url_parts):
    return run(send_request("GET", url_of(kind, details, **url_parts), headers))


def body_of(details, visitor=ANN):
    return json.dumps({"visitor": visitor, "details": details}).encode()


def post_once(kind, details, visitor=ANN, headers=JSON):
    return run(send_request("POST", url_of(kind), headers, [body_of(details, visitor)]))


def post(kind, details, visitor=ANN):
    """Like the browser, this asks again while the server is working."""
    deadline = time.monotonic() + 60
    while (reply := post_once(kind, details, visitor)).status == 202:
        assert time.monotonic() < deadline
    return reply


def chunk(content=FILE, **changes):
    details = {
        "upload_id": "p",
        "name": "a.csv",
        "size": len(content),
        "start": 0,
        "content": b64encode(content).decode(),
    }
    return details | changes


def has_file(visitor):
    return not post("page", FILE_PAGE, visitor).result["page"]["missing"]


# Sizes


@pytest.mark.parametrize(("kind", "limit"), [("ping", 1_500_000), ("preview", 5_000_000), ("open-lecture", 14_000_000)])
@pytest.mark.parametrize("declared", [True, False])
def test_a_body_may_reach_its_limit_and_not_pass_it(kind, limit, declared):
    def status(size):
        body = body_of({"notes": [], "content": ""}).ljust(size)
        return run(
            send_request("POST", url_of(kind), JSON | ({"content-length": size} if declared else {}), [body])
        ).status

    assert status(limit) != 413
    assert status(limit + 1) == 413


@pytest.mark.parametrize(("headers", "chunks_read"), [({"content-length": 10**7}, 0), ({}, 16)])
def test_a_body_that_is_too_large_is_not_read_to_its_end(headers, chunks_read):
    chunks = iter([b" " * 100_000] * 100)
    reply = run(send_request("POST", url_of("chunk"), JSON | headers, chunks))
    assert reply.result["problem"] == "That is more than the server takes at once, which is 1.5 MB."
    assert len(list(chunks)) == 100 - chunks_read


def test_a_body_that_never_arrives_times_out(monkeypatch):
    monkeypatch.setattr(routes, "TRANSFER_TIMEOUT_SECONDS", 0.2)
    assert run(send_request("POST", url_of("ping"), JSON, [b"{", asyncio.Event()])).status == 408


def test_a_small_request_gets_no_more_pictures_or_notes_than_a_lecture_holds():
    assert len(post("covers", {"links": ["urns"] * 1000}).result["covers"]) == 200
    assert len(post("preview", {"notes": [""] * 1000}).result["notes"]) == 400


# The protocol


@pytest.mark.parametrize(
    ("kind", "body", "status"),
    [
        ("page", b"", 400),
        ("page", b"\xff{", 400),
        ("ping", b'{"other": ' + b"[" * 100_000, 400),
        ("page", body_of(URNS_PAGE | {"values": {"draws": 1}}), 400),
        ("page", body_of({"slug": "urns"}), 400),
        ("page", body_of(URNS_PAGE, visitor="short"), 400),
        ("page", body_of(URNS_PAGE, visitor=None), 400),
        ("chunk", body_of(chunk() | {"content": "not base 64"}), 400),
        ("chunk", body_of(chunk(size=-(10**12))), 422),
        ("export", body_of({"link": "urns", "suffix": ".exe"}), 422),
        ("run", body_of({}), 404),
        ("_link", body_of("urns"), 404),
        ("frontend.js", body_of({}), 404),
    ],
    ids=range(13),
)
def test_a_call_outside_the_protocol_gets_an_error_message(kind, body, status):
    reply = run(send_request("POST", url_of(kind), JSON, [body]))
    assert (reply.status, reply.is_cacheable) == (status, False)
    assert "Error" not in reply.result["problem"]


@pytest.mark.parametrize("kind", sorted(CALLS.keys() - {"page", "sweep", "site", "contents"}))
def test_private_calls_are_refused_by_get(kind):
    assert get(kind, {}).status == 404


LESSONS = "urns", "hypotheses", "naive-bayes", "boundaries", "lecture", ""
NAMES = "data file prior draws table label row k pin view slide lecture step as-left practice exercise present guess"
EDGE_CASES = (
    "",
    "0",
    "1",
    "2",
    "-1",
    "1e999",
    "nan",
    "9" * 5000,
    "file",
    "own",
    FINGERPRINT,
    "?k=1",
    "a_b~1_2",
    "%",
    "\0",
    "é",
)
VALUES = st.sampled_from(EDGE_CASES) | st.text(max_size=5)
QUERIES = st.builds(
    dict.__or__, st.sampled_from([{}, FILE_QUERY]), st.dictionaries(st.sampled_from(NAMES.split()), VALUES, max_size=3)
)
LINKS = st.builds(lambda lesson, query: f"{lesson}?{urlencode(query)}", st.sampled_from(LESSONS), QUERIES) | VALUES
LECTURES = st.builds(
    lambda version, slide: json.dumps({"format": "bayesviz lecture", "version": version, "scenes": [slide]}),
    st.sampled_from([1, 2, None, [], "2"]),
    st.dictionaries(st.sampled_from(["title", "note", "speaker"]), VALUES | st.none()) | st.none(),
)
# For each field, these values pass its first validation, so that the code behind that is tested too.
REALISTIC_VALUES = {
    **dict.fromkeys(["slug", "lesson"], st.sampled_from(LESSONS)),
    **dict.fromkeys(["link", "links"], LINKS),
    **dict.fromkeys(["name", "grid_edits", "changed_after"], st.sampled_from(["prior", "k", "table", "urns", ""])),
    "visited_lessons": st.sampled_from(LESSONS),
    "file": st.sampled_from([FINGERPRINT, ""]),
    "page": st.sampled_from(["https://demo.example/urns?lang=ru", "http://[::1]/", "//[x]/urns", "?", ""]),
    "suffix": st.sampled_from([".csv", ".tex", ".json", ".py", ""]),
    "content": LECTURES | VALUES,
}


def values_of_type(kind, name=""):
    """Return a strategy for values of a protocol type. Realistic values are used for the fields in REALISTIC_VALUES."""
    match kind:
        case types.TypedDictType():
            required = {each.name: values_of_type(each.type, each.name) for each in kind.fields if each.required}
            optional = {each.name: values_of_type(each.type, each.name) for each in kind.fields if not each.required}
            return st.fixed_dictionaries(required, optional=optional)
        case types.DictType(value_type=types.StrType()):
            return QUERIES
        case types.DictType():
            return st.dictionaries(values_of_type(kind.key_type, name), values_of_type(kind.value_type), max_size=2)
        case types.ListType():
            return st.lists(values_of_type(kind.item_type, name), max_size=3)
        case types.TupleType():
            return st.tuples(*(values_of_type(each, name) for each in kind.item_types))
        case types.UnionType():
            return st.one_of([values_of_type(each, name) for each in kind.types])
        case types.StrType():
            return REALISTIC_VALUES.get(name, VALUES)
        case types.BytesType():
            return REALISTIC_VALUES[name].map(lambda text: b64encode(text.encode()).decode())
        case types.IntType():
            return st.sampled_from([0, 1, 2, 7, -1, -9, 10**30])
    return {types.BoolType: st.booleans(), types.NoneType: st.none()}[type(kind)]


ANY_JSON = st.recursive(
    st.none() | st.floats() | VALUES, lambda each: st.lists(each) | st.dictionaries(VALUES, each), max_leaves=3
)


@pytest.mark.parametrize("kind", CALLS)
@given(data=st.data())
def test_no_call_makes_the_server_fail_or_blames_a_lesson(kind, data):
    details = data.draw(values_of_type(types.type_info(CALLS[kind][0])))
    if details and data.draw(st.integers(0, 4)) == 4:
        details[data.draw(st.sampled_from(sorted(details)))] = data.draw(ANY_JSON)
    post("chunk", chunk())
    for reply in post(kind, details), get(kind, details, lang=data.draw(VALUES)):
        assert reply.status < 500
        assert "gave bayesviz something" not in reply.result.get("problem", "")


# Other sites


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"content-type": "text/plain"},
        {"content-type": "text/plain; application/json"},
        {"content-type": "application/x-www-form-urlencoded"},
        JSON | {"sec-fetch-site": "cross-site"},
        JSON | {"sec-fetch-site": "same-site"},
    ],
)
def test_a_post_from_another_site_is_refused_and_does_nothing(headers):
    assert post_once("chunk", chunk(), headers=headers).status == 403
    assert not has_file(ANN)


def test_the_real_server_answers_under_a_prefix_and_gives_no_other_site_permission_to_post():
    open_url = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    preflight = {"Origin": "https://other.example", "Access-Control-Request-Method": "POST"}
    with Server(prefix="/stats/week-2") as server:
        with open_url(server.address + url_of("page", URNS_PAGE)) as page:
            assert json.load(page)["page"]["lesson"] == "urns"
        with open_url(urllib.request.Request(server.address + url_of("chunk"), body_of(chunk()), JSON)) as received:
            assert json.load(received)["fingerprint"] == FINGERPRINT
        with open_url(urllib.request.Request(f"{server.address}/urns", headers={"Accept": "text/html"})) as index_page:
            assert b"bv-too-old" in index_page.read()
        with pytest.raises(HTTPError) as refused:
            open_url(urllib.request.Request(server.address + url_of("chunk"), headers=preflight, method="OPTIONS"))
        assert "Access-Control-Allow-Origin" not in refused.value.headers


# Caches


@pytest.mark.parametrize(
    ("kind", "details"),
    [
        ("page", URNS_PAGE),
        ("sweep", {"lesson": "urns", "name": "prior", "other_values": {}}),
        ("site", {"slug": "urns", "values": {}}),
        ("contents", {}),
    ],
)
def test_a_cache_may_keep_only_a_get_of_this_build_and_course(kind, details):
    assert get(kind, details).is_cacheable
    others = get(kind, details, build="older"), get(kind, details, course="edited"), post(kind, details)
    assert [(each.status, each.is_cacheable) for each in others] == [(200, False)] * 3


def test_a_script_is_cached_forever_only_under_the_current_build_id():
    gzipped, plain = get("frontend.js", headers={"accept-encoding": "gzip"}), get("frontend.js", build="older")
    assert "immutable" in gzipped.headers["cache-control"]
    assert not plain.is_cacheable
    assert gzip.decompress(gzipped.body) == plain.body


def test_errors_and_skipped_sweeps_are_not_cacheable(monkeypatch):
    monkeypatch.setattr(sweep_queue, "MAX_SWEEPS_FOR_PREFETCH", 0)
    skipped = get("sweep", {"lesson": "urns", "name": "prior", "other_values": {"draws": "rrbr"}}, {"x-prefetch": 1})
    assert skipped.body.endswith(b"}\n")
    problems = get("page", URNS_PAGE | {"slug": "nowhere"}), get("page", {}), get("sweep", FILE_SWEEP | {"name": "x"})
    assert not any(each.is_cacheable for each in (skipped, *problems))


# Files


def test_only_the_owners_token_reaches_a_file_and_its_results_are_not_cacheable():
    link = f"boundaries?{urlencode(FILE_QUERY)}"
    calls = {"page": FILE_PAGE, "export": {"link": link, "suffix": ".csv"}, "covers": {"links": [link]}}
    calls |= {"sweep": FILE_SWEEP, "use-file": {"link": "boundaries", "file": FINGERPRINT, "read_options": None}}
    before = {kind: (post(kind, details, BEN).body, get(kind, details).body) for kind, details in calls.items()}
    assert not post("chunk", chunk()).is_cacheable
    for kind, details in calls.items():
        owners_reply = post(kind, details)
        assert (owners_reply.status, owners_reply.is_cacheable) == (200, False)
        assert owners_reply.body not in before[kind]
        assert (post(kind, details, BEN).body, get(kind, details, visitor=ANN).body) == before[kind]
    assert not get("page", FILE_PAGE).is_cacheable


def test_a_file_and_its_parsed_table_are_dropped_when_the_visitor_leaves():
    options = open_link("boundaries").settings.data.file.options
    post("chunk", chunk(FILE + b"9,9,b\n"))
    (upload,) = visit.get_or_create_visit(ANN).store.files.values()
    read_upload(upload, options)
    post("leave", {}, BEN)
    assert (upload.closed, cache.is_remembered(read_upload, upload, options)) == (False, True)
    post("leave", {})
    assert (upload.closed, cache.is_remembered(read_upload, upload, options)) == (True, False)


def test_a_file_is_dropped_ninety_seconds_after_its_visitors_last_call():
    for visitor in ANN, BEN:
        post("chunk", chunk(), visitor)
        visit.get_or_create_visit(visitor).last_seen -= 60
    post("ping", {}, ANN)
    visit.expire_visits(time.monotonic() + 31)
    assert (has_file(ANN), has_file(BEN)) == (True, False)


def test_the_server_ends_a_silent_visit_by_itself(monkeypatch):
    monkeypatch.setattr(visit, "FILE_TIMEOUT_SECONDS", 0)
    monkeypatch.setattr(visit, "IDLE_TIMEOUT_SECONDS", 0)
    monkeypatch.setattr(visit.Visit, "end", lambda self: ended.set())
    ended = threading.Event()
    post("ping", {})
    assert ended.wait(30)


# Limits on resources


def test_a_visitor_keeps_sixty_megabytes_of_files_and_long_names_are_truncated():
    store, size = visit.get_or_create_visit(ANN).store, 16 * 2**20
    for letter in "abcd":
        store.receive("p", letter, size, 0, letter.encode() * size)
    assert [each.name for each in store.files.values()] == ["b", "c", "d"]
    post("chunk", chunk(name="n" * 10**6))
    assert len(store.files[FINGERPRINT].name) == 255


@pytest.mark.parametrize(("limit_name", "limit"), [("MAX_FILES", 1), ("MAX_BYTES_ON_DISK", 3 * 2**20)])
def test_a_full_server_refuses_a_file_until_another_visitor_has_left(limit_name, limit, monkeypatch):
    monkeypatch.setattr(file_buffer, "_buffers", type(file_buffer._buffers)())
    monkeypatch.setattr(file_buffer, limit_name, limit)
    first = chunk(size=2 * 2**20)
    assert post("chunk", first, ANN).result["received"] == len(FILE)
    assert "full of other visitors’ files" in post("chunk", first, BEN).result["problem"]
    post("leave", {}, ANN)
    assert post("chunk", first, BEN).result["received"] == len(FILE)


def test_small_files_go_to_disk_once_the_memory_for_them_is_full(monkeypatch):
    monkeypatch.setattr(file_buffer, "_buffers", type(file_buffer._buffers)())
    buffers = [file_buffer.FileBuffer(2**20) for _ in range(33)]
    assert [each.is_in_memory for each in buffers] == [True] * 32 + [False]


def test_a_new_visitor_waits_while_the_server_is_at_its_limit(monkeypatch):
    monkeypatch.setattr(visit, "MAX_VISITS", 1)
    post("chunk", chunk(), ANN)
    assert [post_once("ping", {}, each).status for each in (BEN, ANN)] == [202, 200]
    assert get("page", URNS_PAGE).status == 200


def test_exports_are_limited_to_one_per_visitor_and_two_in_total(monkeypatch):
    begun, finish = [], threading.Event()

    def export(self, details):
        begun.append(details["link"])
        return {"content": finish.wait(60)}

    monkeypatch.setattr(CallHandlers, "export", export)
    for visitor, link in (ANN, "Ann’s"), (ANN, "Ann’s second"), (BEN, "Ben’s"), (token_hex(16), "a third visitor’s"):
        assert post_once("export", {"link": link, "suffix": ""}, visitor).status == 202
    assert begun == ["Ann’s", "Ben’s"]
    finish.set()
    assert post("export", {"link": "Ann’s second", "suffix": ""}).result["content"]


@pytest.mark.parametrize("kind", ["chunk", "page"])
def test_slow_uploads_are_limited_in_total_and_do_not_block_a_built_in_page(kind):
    async def send_all():
        arrived, headers = asyncio.Event(), JSON | {"content-length": 1_500_000}
        slow = [asyncio.create_task(send_request("POST", url_of(kind), headers, [arrived])) for _ in range(20)]
        picture = await asyncio.create_task(send_request("GET", url_of("page", URNS_PAGE)))
        arrived.set()
        return picture.status, [each.status for each in await asyncio.gather(*slow)]

    # Thirteen such bodies are within 20 MB, so one more is let in. They turn out to be empty.
    assert run(send_all()) == (200, [400] * 14 + [202] * 6)
