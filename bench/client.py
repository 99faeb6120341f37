"""A visitor without a browser, who sends what the page would. See web/hosts/calls.js and web/link/ for the original."""

import asyncio
import json
import time
from base64 import b64encode
from secrets import token_hex
from urllib.parse import parse_qsl, quote, urlencode

import aiohttp
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect
from yarl import URL

TIMEOUT_SECONDS = 60
CONNECTIONS = 6  # A browser keeps this many open to one server.
# The rest are the browser's own values, from web/link and web/hosts.
PING_AFTER_SECONDS = 0.8
OUTAGE_AFTER_SECONDS = 1.4
POLL_SECONDS = 0.4
MAX_ADDRESS_LENGTH = 7900
CHUNK_BYTES = 2**20


def as_json(value):
    """Equal details get equal text, as they do in the browser."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def depends_on_base(values, base, controls):
    """As in link/requests.js, for pages that are no slide of a lecture or a story."""
    widgets = {control["name"]: control["widget"] for control in controls}
    is_painted = any(widget["kind"] == "paint" and name in values for name, widget in widgets.items())

    def is_at_stop(name):
        widget = widgets.get(name, {})
        return widget.get("kind") == "slider" and (name not in values or values[name] in dict(widget["stops"]))

    changed = [name for name in base | values if values.get(name) != base.get(name)]
    return any(is_painted or not is_at_stop(name) for name in changed)


class Client:
    def __init__(self, port):
        self.host, self.visitor = f"127.0.0.1:{port}", token_hex(16)
        self.values, self.page, self.fingerprints, self.errors = {}, None, [], []
        self.pings = []  # the wait for each
        self.open_calls, self.heard, self.watcher = 0, 0, None

    async def __aenter__(self):
        self.http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS), timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
        )
        self.socket = None
        return self

    async def __aexit__(self, *_):
        if self.watcher:
            self.watcher.cancel()
        if self.fingerprints:
            await self._send("leave", {})
        await self._disconnect()
        await self.http.close()

    async def open(self, link):
        """Load a page afresh. Returns the seconds until its picture has come."""
        await self._disconnect()
        start = time.perf_counter()
        self.address, _, query = link.partition("?")
        self.frontend = await asyncio.wait_for(self._run_page(query), TIMEOUT_SECONDS)
        self.page = None
        await self.ask(dict(parse_qsl(query)))
        return time.perf_counter() - start

    async def connect(self):
        self.socket = await connect(
            f"ws://{self.host}/_stcore/stream",
            origin=f"http://{self.host}",
            subprotocols=["streamlit"],
            max_size=None,
            proxy=None,
            open_timeout=None,
            ping_interval=None,
        )

    async def send_rerun(self, **state):
        await self.socket.send(BackMsg(rerun_script=state).SerializeToString())

    async def _run_page(self, query):
        """Have Streamlit run the page, and return what it gives to the frontend. The socket stays open."""
        await self.connect()
        context = {"locale": "en-US", "url": f"http://{self.host}/{self.address}"}
        await self.send_rerun(page_name=self.address, query_string=query, context_info=context)
        frontend = asyncio.get_running_loop().create_future()
        self.listener = asyncio.create_task(self._listen(frontend))
        return await frontend

    async def _listen(self, frontend):
        async for data in self.socket:
            element = ForwardMsg.FromString(data).delta.new_element
            given = json.loads(element.bidi_component.json or "{}")
            if element.HasField("exception"):
                self.errors.append(element.exception.message)
            elif "site" in given and not frontend.done():
                frontend.set_result(given)

    async def _disconnect(self):
        if self.socket:
            await self.socket.close()

    async def ask(self, values):
        """Change the settings. Returns the seconds until the picture has come."""
        start = time.perf_counter()
        request = {"slug": self.address, "values": values, "base": self.values if self.page else None}
        if self.page and not self._names_file(request):
            request["base"] = self.values if depends_on_base(values, self.values, self.page["controls"]) else None
        if page := (await self.call("page", request)).get("page"):
            self.page, self.values = page, page["values"]
        return time.perf_counter() - start

    @property
    def lead(self):
        return next((control for control in self.page["controls"] if control["lead"]), None)

    def sweep_request(self):
        """What names the lead slider's sweep on the present page."""
        name = self.lead["name"]
        others = {other: value for other, value in self.values.items() if other != name}
        return {"lesson": self.page["lesson"], "name": name, "other_values": others}

    async def sweep(self, prefetch=False):
        """Ask for the lead slider's sweep. Returns whether it came, as a busy server may decline it."""
        return bool((await self.call("sweep", self.sweep_request(), prefetch)).get("frames"))

    async def upload(self, name, file):
        """Returns the file's fingerprint."""
        upload_id, result = token_hex(4), {"received": 0, "fingerprint": ""}
        while not result["fingerprint"]:
            start = result["received"]
            chunk = {"upload_id": upload_id, "name": name, "size": len(file), "start": start}
            result = await self.call(
                "chunk", chunk | {"content": b64encode(file[start : start + CHUNK_BYTES]).decode()}
            )
            if "problem" in result:
                raise RuntimeError(result["problem"])
        self.fingerprints.append(result["fingerprint"])
        return result["fingerprint"]

    async def call(self, kind, details, prefetch=False):
        """Ask again for as long as the server is working, and ping it whenever it is silent."""
        if not self.open_calls:
            self.heard = time.perf_counter()
        self.open_calls += 1
        if not self.watcher or self.watcher.done():
            self.watcher = asyncio.create_task(self._ping_in_silence())
        try:
            while True:
                sent = time.perf_counter()
                result = await self._send(kind, details, prefetch)
                if "working" not in result:
                    return result
                await asyncio.sleep(sent + POLL_SECONDS - time.perf_counter())
        finally:
            self.open_calls -= 1

    async def _ping_in_silence(self):
        while self.open_calls:
            now = time.perf_counter()
            if now < self.heard + PING_AFTER_SECONDS:
                await asyncio.sleep(self.heard + PING_AFTER_SECONDS - now)
            else:
                await self._send("ping", {})
                self.pings.append(time.perf_counter() - now)

    @property
    def alarms(self):
        """How often the page would have said that the server does not answer."""
        return sum(wait > OUTAGE_AFTER_SECONDS for wait in self.pings)

    def _names_file(self, details):
        return any(fingerprint in as_json(details) for fingerprint in self.fingerprints)

    def written(self, kind, details):
        """A call's address, and its body unless anyone may have the answer."""
        query = urlencode({"lang": self.frontend["site"]["setup"]["language"], "course": self.frontend["course_build"]})
        address = f"/_bayesviz/{self.frontend['build']}/{kind}?{query}"
        if kind in ("page", "sweep") and not self._names_file(details):
            whole = f"{address}&details={quote(as_json(details), safe='!*()')}"
            if len(whole) < MAX_ADDRESS_LENGTH:
                return whole, None
        return address, as_json({"visitor": self.visitor, "details": details})

    async def _send(self, kind, details, prefetch=False):
        address, body = self.written(kind, details)
        headers = ({"Content-Type": "application/json"} if body else {}) | ({"X-Prefetch": "1"} if prefetch else {})
        try:
            line, _, frames = (await self._fetch(address, body, headers)).partition(b"\n")
            result = json.loads(line) | {"frames": frames}
        except (aiohttp.ClientError, TimeoutError) as error:
            result = {"problem": f"No answer to {kind}: {error!r}"}
        self.heard = time.perf_counter()
        if "problem" in result:
            self.errors.append(result["problem"])
        return result

    async def _fetch(self, address, body, headers):
        async def attempt():
            url = URL(f"http://{self.host}{address}", encoded=True)
            async with self.http.request("POST" if body else "GET", url, data=body, headers=headers) as response:
                return await response.read()

        try:
            return await attempt()
        except aiohttp.ClientConnectionError:  # A browser also tries again if an idle connection was just closing.
            return await attempt()
