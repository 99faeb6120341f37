"""Tests the nginx configuration of docs/deploying.md in front of real servers."""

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
from tests.browser.sample_files import FLOWERS
from tests.browser.server import SERVER_OPTIONS, Server, open_without_proxy
from tests.browser.visitor import K_SLIDER
from tests.test_docs import code_block

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not on PATH")]

TEMP_FOLDERS = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
# A server that is always too busy for a prefetch.
BUSY_SERVER = (
    "from bayesviz import cli; from bayesviz.hosts import sweep_queue; "
    "sweep_queue.MAX_SWEEPS_FOR_PREFETCH = 0; cli.main()"
)


class Nginx(Server):
    def __init__(self, folder, first, second):
        super().__init__(["nginx", "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"])
        self.folder = folder
        site = code_block("deploying.md", "nginx").replace("listen 80", f"listen 127.0.0.1:{self.port}")
        site = site.replace(":8501;", f":{first.port};").replace(":8502;", f":{second.port};")
        site = site.replace("/var/cache/bayesviz", "cache")
        temp_paths = "".join(f"{name}_temp_path {name};" for name in TEMP_FOLDERS)
        log = "log_format plain '$upstream_addr $request_uri'; access_log access.log plain;"
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {log} {temp_paths} {site} }}"
        )

    def fetch(self, path, body=None, **headers):
        request = urllib.request.Request(self.address + path, body, headers)
        with open_without_proxy(request) as response:
            return response.headers, response.read()

    def were_forwarded(self, matches):
        """For each request whose address matches, return whether nginx passed it on to Python."""
        self.fetch(f"/{self.health_path}")  # After this, nginx has logged all earlier requests.
        lines = (line.split(" ", 1) for line in (self.folder / "access.log").read_text().splitlines())
        return [upstream != "-" for upstream, address in lines if matches(address)]

    def cached_addresses(self):
        files = (self.folder / "cache").iterdir()
        return {re.search(rb"\nKEY: (.*)\n", path.read_bytes())[1].decode() for path in files}


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    with (
        Server([sys.executable, "-c", BUSY_SERVER, *SERVER_OPTIONS]) as busy,
        Nginx(tmp_path_factory.mktemp("nginx"), busy, busy) as proxy,
    ):
        yield proxy


def request_path(kind, **details):
    return f"/_bayesviz/{BUILD_ID}/{kind}?{urlencode({'details': json.dumps(details)})}"


def details_in(address):
    return json.loads(parse_qs(urlsplit(address).query).get("details", ["{}"])[0])


def has_connection(replica):
    return any(each.status == "ESTABLISHED" for each in psutil.Process(replica.process.pid).net_connections())


def test_two_students_who_reach_a_picture_by_different_moves_cause_one_request_to_python(new_visitor, nginx):
    for start, key in ("4", "ArrowRight"), ("6", "ArrowLeft"):
        visitor = new_visitor(nginx.address).open(f"boundaries?n=60&k={start}")
        visitor.slider(K_SLIDER).press(key)
        expect(visitor.page).to_have_url(re.compile("k=5"))
        expect(visitor.wait_until_idle().headline).to_contain_text("k = 5")
    picture = {"n": "60", "k": "5"}
    assert nginx.were_forwarded(lambda address: details_in(address).get("values") == picture) == [True, False]
    assert sum(nginx.were_forwarded(lambda address: address.endswith("/frontend.js"))) == 1


def test_a_class_that_asks_at_once_in_different_browsers_causes_one_request_to_python(nginx):
    sweep = request_path("sweep", lesson="boundaries", name="k", other_values={"n": "150"})
    encodings = ["gzip, deflate", "gzip, deflate, br", "gzip, deflate, br, zstd"] * 10
    with ThreadPoolExecutor(30) as pool:
        bodies = set(pool.map(lambda each: nginx.fetch(sweep, **{"Accept-Encoding": each})[1], encodings))
    assert len(bodies) == 1
    assert sorted(nginx.were_forwarded(sweep.__eq__)) == [False] * 29 + [True]


def test_a_page_with_the_longest_address_is_cached_without_cookies(nginx):
    page = request_path("page", slug="urns", values={}, base=None)
    page += "&padding=".ljust(7900 - len(page), "x")
    for name in "ann", "ben":
        assert "Set-Cookie" not in nginx.fetch(page, Cookie=f"visitor={name}")[0]
        assert f"visitor={name};" in nginx.fetch("/urns", Cookie=f"visitor={name}", Accept="text/html")[0]["Set-Cookie"]
    assert nginx.were_forwarded(page.__eq__) == [True, False]


def test_a_declined_prefetch_is_not_cached(nginx):
    sweep = request_path("sweep", lesson="boundaries", name="k", other_values={"n": "40"})
    empty, full = nginx.fetch(sweep, **{"X-Prefetch": "1"})[1], nginx.fetch(sweep)[1]
    assert len(empty) < 200 < len(full)
    assert nginx.fetch(sweep, **{"X-Prefetch": "1"})[1] == full
    assert nginx.were_forwarded(sweep.__eq__) == [True, True, False]


def test_an_upload_in_several_chunks_passes_and_is_not_cached(new_visitor, nginx):
    visitor = new_visitor(nginx.address).open("boundaries")
    posted = []
    visitor.page.on("response", lambda each: each.request.method == "POST" and posted.append(each))
    rows = (f"{i % 7},{i % 5},{'x' * 999},{'ab'[i % 2]}\n" for i in range(1500))
    visitor.upload(f"petal,sepal,remark,class\n{''.join(rows)}".encode())
    expect(visitor.x_axis_title).to_have_text("petal")
    fingerprint = visitor.query["file"]
    assert [each.status for each in posted if "/chunk?" in each.url] == [200, 200]
    assert nginx.were_forwarded(lambda address: fingerprint in address and "/_bayesviz/" in address) == []
    assert all("details=" in key or "/static/" in key or key.endswith(".js") for key in nginx.cached_addresses())


def test_the_largest_request_that_the_app_accepts_passes_through_nginx(nginx):
    body = json.dumps({"visitor": "0" * 32, "details": {"content": ""}}).ljust(max(MAX_BYTES_BY_KIND.values())).encode()
    with pytest.raises(urllib.error.HTTPError, match="422"):  # The app has read it, and found no lecture.
        nginx.fetch(f"/_bayesviz/{BUILD_ID}/open-lecture", body, **{"Content-Type": "application/json"})


def test_a_visitor_moves_to_the_other_replica_with_the_same_picture(new_visitor, tmp_path):
    with Server() as first, Server() as second, Nginx(tmp_path, first, second) as nginx:
        visitor = new_visitor(nginx.address).open("boundaries?n=60")
        visitor.wait_for_sweep("k")
        picture = visitor.picture()
        (active,) = filter(has_connection, (first, second))
        active.stop()
        visitor.click("Pin")
        expect(visitor.page.locator(".pinned")).to_contain_text("k = 12")
        visitor.click("Unpin")
        assert visitor.query == {"n": "60"}
        assert visitor.picture() == picture
        visitor.upload(FLOWERS.encode())
        expect(visitor.x_axis_title).to_have_text("длина")
