"""The nginx configuration of docs/deploying.md, in front of real servers."""

import json
import re
import shutil
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlencode, urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from bayesviz.hosts.calls import BUILD_ID, MAX_BYTES_BY_KIND
from tests.browser.harness import Server
from tests.browser.test_own_data import FLOWERS
from tests.test_docs import block

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not on PATH")]

SCRATCH = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
# A server that is always too busy for a prefetch.
BUSY = "from bayesviz import cli; from bayesviz.hosts import sweeper; sweeper.MAX_SWEEPS_FOR_PREFETCH = 0; cli.main()"


class Nginx(Server):
    def __init__(self, folder, first, second):
        super().__init__(["nginx", "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"])
        self.folder = folder
        site = block("deploying.md", "nginx").replace("listen 80", f"listen 127.0.0.1:{self.port}")
        site = site.replace(":8501;", f":{first.port};").replace(":8502;", f":{second.port};")
        site = site.replace("/var/cache/bayesviz", "cache")
        scratch = "".join(f"{name}_temp_path {name};" for name in SCRATCH)
        log = "log_format plain '$upstream_addr $request_uri'; access_log access.log plain;"
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {log} {scratch} {site} }}"
        )

    def ask(self, path, body=None, **headers):
        request = urllib.request.Request(self.address + path, body, headers)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return response.headers, response.read()

    def reached_python(self, is_meant):
        """For each request at such an address, whether nginx passed it on."""
        self.ask(f"/{self.health}")  # Its one process has then logged all that it answered before.
        lines = (line.split(" ", 1) for line in (self.folder / "access.log").read_text().splitlines())
        return [upstream != "-" for upstream, address in lines if is_meant(address)]

    def stored(self):
        """The addresses in the cache."""
        files = (self.folder / "cache").iterdir()
        return {re.search(rb"\nKEY: (.*)\n", path.read_bytes())[1].decode() for path in files}


@pytest.fixture(scope="module")
def front(tmp_path_factory):
    with (
        Server([sys.executable, "-c", BUSY, "--port", "{port}", "--no-browser"]) as busy,
        Nginx(tmp_path_factory.mktemp("nginx"), busy, busy) as nginx,
    ):
        yield nginx


def path_of(kind, **details):
    return f"/_bayesviz/{BUILD_ID}/{kind}?{urlencode({'details': json.dumps(details)})}"


def details_in(address):
    return json.loads(parse_qs(urlsplit(address).query).get("details", ["{}"])[0])


def serving(replica):
    return any(each.status == "ESTABLISHED" for each in psutil.Process(replica.process.pid).net_connections())


def test_two_students_who_reach_a_picture_by_different_moves_cause_one_request_to_python(visitor, front):
    for start, key in ("4", "ArrowRight"), ("6", "ArrowLeft"):
        me = visitor(front.address).open(f"boundaries?n=60&k={start}")
        me.slider(re.compile(r"\bk\b")).press(key)
        expect(me.page).to_have_url(re.compile("k=5"))
        expect(me.settle().headline).to_contain_text("k = 5")
    picture = {"n": "60", "k": "5"}
    assert front.reached_python(lambda address: details_in(address).get("values") == picture) == [True, False]
    assert sum(front.reached_python(lambda address: address.endswith("/frontend.js"))) == 1


def test_a_class_that_asks_at_once_in_different_browsers_causes_one_request_to_python(front):
    sweep = path_of("sweep", lesson="boundaries", name="k", other_values={"n": "150"})
    encodings = ["gzip, deflate", "gzip, deflate, br", "gzip, deflate, br, zstd"] * 10
    with ThreadPoolExecutor(30) as pool:
        bodies = set(pool.map(lambda each: front.ask(sweep, **{"Accept-Encoding": each})[1], encodings))
    assert len(bodies) == 1
    assert sorted(front.reached_python(sweep.__eq__)) == [False] * 29 + [True]


def test_a_picture_at_the_longest_address_is_cached_and_comes_with_nobodys_cookie(front):
    page = path_of("page", address="urns", values={}, base=None)
    page += "&padding=".ljust(7900 - len(page), "x")
    for name in "ann", "ben":
        assert "Set-Cookie" not in front.ask(page, Cookie=f"visitor={name}")[0]
        assert f"visitor={name};" in front.ask("/urns", Cookie=f"visitor={name}", Accept="text/html")[0]["Set-Cookie"]
    assert front.reached_python(page.__eq__) == [True, False]


def test_a_prefetch_that_was_skipped_is_not_stored(front):
    sweep = path_of("sweep", lesson="boundaries", name="k", other_values={"n": "40"})
    empty, whole = front.ask(sweep, **{"X-Prefetch": "1"})[1], front.ask(sweep)[1]
    assert len(empty) < 200 < len(whole)
    assert front.ask(sweep, **{"X-Prefetch": "1"})[1] == whole
    assert front.reached_python(sweep.__eq__) == [True, True, False]


def test_an_upload_of_several_pieces_passes_and_nothing_of_it_is_stored(visitor, front):
    me = visitor(front.address).open("boundaries")
    posted = []
    me.page.on("response", lambda each: each.request.method == "POST" and posted.append(each))
    rows = (f"{i % 7},{i % 5},{'x' * 999},{'ab'[i % 2]}\n" for i in range(1500))
    me.upload(f"petal,sepal,remark,class\n{''.join(rows)}".encode())
    expect(me.page.locator(".xtitle")).to_have_text("petal")
    fingerprint = me.query["file"]
    assert [each.status for each in posted if "/chunk?" in each.url] == [200, 200]
    assert front.reached_python(lambda address: fingerprint in address and "/_bayesviz/" in address) == []
    assert all("details=" in key or "/static/" in key or key.endswith(".js") for key in front.stored())


def test_the_largest_request_that_the_app_takes_passes(front):
    body = json.dumps({"visitor": "0" * 32, "details": {"content": ""}}).ljust(max(MAX_BYTES_BY_KIND.values())).encode()
    with pytest.raises(urllib.error.HTTPError, match="422"):  # The app has read it, and found no lecture.
        front.ask(f"/_bayesviz/{BUILD_ID}/open-lecture", body, **{"Content-Type": "application/json"})


def test_a_visitor_moves_to_the_other_replica_with_the_same_picture(visitor, tmp_path):
    with Server() as first, Server() as second, Nginx(tmp_path, first, second) as front:
        me = visitor(front.address).open("boundaries?n=60")
        me.wait_for_sweep("k")
        picture = me.picture()
        (mine,) = filter(serving, (first, second))
        mine.stop()
        me.press("Pin")
        expect(me.page.locator(".pinned")).to_contain_text("k = 12")
        me.press("Unpin")
        assert me.query == {"n": "60"}
        assert me.picture() == picture
        me.upload(FLOWERS.encode())
        expect(me.page.locator(".xtitle")).to_have_text("длина")
