"""A simulated visitor, which sends the same requests as the frontend's hosts/calls.js and state/, without a browser."""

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
    """Equal values get equal text, as they do in the browser, so that caches can match them."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def depends_on_base(values, base, controls):
    """Return whether a request must include `base`, the values before the change.

    This follows state/requests.js, except for the slides of lectures and stories.
    """
    widgets = {control["name"]: control["widget"] for control in controls}
    is_painted = any(widget["kind"] == "paint" and name in values for name, widget in widgets.items())

    def is_slider_step(name):
        widget = widgets.get(name, {})
        return widget.get("kind") == "slider" and (name not in values or values[name] in dict(widget["stops"]))

    changed = [name for name in base | values if values.get(name) != base.get(name)]
    return any(is_painted or not is_slider_step(name) for name in changed)


class Client:
    def __init__(self, port):
        self.host, self.visitor_id = f"127.0.0.1:{port}", token_hex(16)
        self.values, self.page, self.fingerprints, self.errors = {}, None, [], []
        self.ping_times = []
        self.open_calls, self.last_reply_time, self.ping_task = 0, 0, None

    async def __aenter__(self):
        self.http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=CONNECTIONS), timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS)
        )
        self.socket = None
        return self

    async def __aexit__(self, *_):
        if self.ping_task:
            self.ping_task.cancel()
        if self.fingerprints:
            await self._send("leave", {})
        await self._disconnect()
        await self.http.close()

    async def open(self, link):
        """Load a page, and return the seconds until its picture arrives."""
        await self._disconnect()
        start = time.perf_counter()
        self.slug, _, query = link.partition("?")
        self.config = await asyncio.wait_for(self._run_page(query), TIMEOUT_SECONDS)
        self.page = None
        await self.request_page(dict(parse_qsl(query)))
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
        """Have Streamlit run the page, and return the frontend's configuration. The socket stays open."""
        await self.connect()
        context = {"locale": "en-US", "url": f"http://{self.host}/{self.slug}"}
        await self.send_rerun(page_name=self.slug, query_string=query, context_info=context)
        config = asyncio.get_running_loop().create_future()
        self.listener = asyncio.create_task(self._listen(config))
        return await config

    async def _listen(self, config):
        async for data in self.socket:
            element = ForwardMsg.FromString(data).delta.new_element
            payload = json.loads(element.bidi_component.json or "{}")
            if element.HasField("exception"):
                self.errors.append(element.exception.message)
            elif "site" in payload and not config.done():
                config.set_result(payload)

    async def _disconnect(self):
        if self.socket:
            await self.socket.close()

    async def request_page(self, values):
        """Change the settings, and return the seconds until the new picture arrives."""
        start = time.perf_counter()
        request = {"slug": self.slug, "values": values, "base": self.values if self.page else None}
        if self.page and not self._mentions_upload(request):
            request["base"] = self.values if depends_on_base(values, self.values, self.page["controls"]) else None
        if page := (await self.call("page", request)).get("page"):
            self.page, self.values = page, page["values"]
        return time.perf_counter() - start

    @property
    def lead_slider(self):
        return next((control for control in self.page["controls"] if control["lead"]), None)

    def sweep_request(self):
        """Describe the sweep of the page's main slider: the pictures for all of its positions."""
        name = self.lead_slider["name"]
        others = {other: value for other, value in self.values.items() if other != name}
        return {"lesson": self.page["lesson"], "name": name, "other_values": others}

    async def request_sweep(self, prefetch=False):
        """Return whether the sweep arrived, since a busy server may decline it."""
        return bool((await self.call("sweep", self.sweep_request(), prefetch)).get("frames"))

    async def upload(self, name, file):
        """Upload a file in chunks, and return its fingerprint, the hash by which links refer to it."""
        upload_id, result = token_hex(4), {"received": 0, "fingerprint": ""}
        while not result["fingerprint"]:
            start = result["received"]
            chunk = {"upload_id": upload_id, "name": name, "size": len(file), "start": start}
            chunk["content"] = b64encode(file[start : start + CHUNK_BYTES]).decode()
            result = await self.call("chunk", chunk)
            if "problem" in result:
                raise RuntimeError(result["problem"])
        self.fingerprints.append(result["fingerprint"])
        return result["fingerprint"]

    async def call(self, kind, details, prefetch=False):
        """Repeat a request for as long as the server replies that it is working, and ping it whenever it is silent."""
        if not self.open_calls:
            self.last_reply_time = time.perf_counter()
        self.open_calls += 1
        if not self.ping_task or self.ping_task.done():
            self.ping_task = asyncio.create_task(self._ping_in_silence())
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
            if now < self.last_reply_time + PING_AFTER_SECONDS:
                await asyncio.sleep(self.last_reply_time + PING_AFTER_SECONDS - now)
            else:
                await self._send("ping", {})
                self.ping_times.append(time.perf_counter() - now)

    @property
    def slow_pings(self):
        """The number of pings that were so slow that the page would have reported an outage."""
        return sum(wait > OUTAGE_AFTER_SECONDS for wait in self.ping_times)

    def _mentions_upload(self, details):
        return any(fingerprint in as_json(details) for fingerprint in self.fingerprints)

    def _encode_request(self, kind, details):
        """Return the address and the body. A request whose response is public has no body, so that it can be cached."""
        query = urlencode({"lang": self.config["site"]["setup"]["language"], "course": self.config["course_build"]})
        address = f"/_bayesviz/{self.config['build']}/{kind}?{query}"
        if kind in ("page", "sweep") and not self._mentions_upload(details):
            full_address = f"{address}&details={quote(as_json(details), safe='!*()')}"
            if len(full_address) < MAX_ADDRESS_LENGTH:
                return full_address, None
        return address, as_json({"visitor": self.visitor_id, "details": details})

    async def _send(self, kind, details, prefetch=False):
        address, body = self._encode_request(kind, details)
        headers = {"Content-Type": "application/json"} if body else {}
        if prefetch:
            headers["X-Prefetch"] = "1"
        try:
            header, _, frames = (await self._fetch(address, body, headers)).partition(b"\n")
            result = json.loads(header) | {"frames": frames}
        except (aiohttp.ClientError, TimeoutError) as error:
            result = {"problem": f"No answer to {kind}: {error!r}"}
        self.last_reply_time = time.perf_counter()
        if "problem" in result:
            self.errors.append(result["problem"])
        return result

    async def _fetch(self, address, body, headers):
        async def fetch_once():
            url = URL(f"http://{self.host}{address}", encoded=True)
            async with self.http.request("POST" if body else "GET", url, data=body, headers=headers) as response:
                return await response.read()

        try:
            return await fetch_once()
        except aiohttp.ClientConnectionError:  # A browser also tries again if an idle connection was just closing.
            return await fetch_once()
