"""One student of the simulated class, on our page and on the stock Streamlit page."""

import asyncio
import time

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from bayesviz.kit.settings import with_changes
from bench.client import Client, as_json

PREFETCH_DELAY_SECONDS = 0.25
MAX_CACHED_SWEEPS = 12


class Student(Client):
    """A student at /boundaries. `open_lesson` and `make_change` return the seconds that the student waited.

    It requests sweeps, the pictures for all positions of a slider, when web/controls/prefetch.js would.
    """

    def __init__(self, port):
        super().__init__(port)
        self.sweeps = []  # every sweep that was requested, with its wait in seconds if it arrived
        self.cached_sweeps = []
        self.is_dragging = False  # The latest change was a move of the lead slider.
        self.sweep_task = self.pending_sweep = None

    async def __aexit__(self, *_):
        if self.sweep_task:
            await asyncio.wait([self.sweep_task])
        await super().__aexit__()

    async def open_lesson(self):
        wait = await self.open("boundaries")
        if self.page:
            await self.prefetch(0)
        return wait

    async def make_change(self, rng, unique_seed):
        kind = rng.choices(["new data", "preset", "slider"], [1, 1, 3])[0]
        self.is_dragging = kind == "slider"
        if self.is_dragging:
            self.start_sweep_download()
            values = self.values | {"k": str(rng.randint(1, 100))}
        else:
            values = {"seed": str(unique_seed)} if kind == "new data" else rng.choice(self.presets())
        wait = await self.request_page(values)
        if self.is_dragging:
            self.start_sweep_download()
        await self.prefetch(PREFETCH_DELAY_SECONDS)
        return wait

    def presets(self):
        suggestions = [with_changes(self.values, prompt["changes"]) for prompt in self.page["prompts"]]
        return suggestions + [values for _, values in self.page["examples"]]

    @property
    def needed_sweep(self):
        return as_json(self.sweep_request()) if self.lead_slider else None

    async def prefetch(self, delay):
        if not self.is_dragging and self.needed_sweep not in (None, *self.cached_sweeps):
            await asyncio.sleep(delay)
            self.start_sweep_download()

    def start_sweep_download(self):
        """Download the sweep in the background, and cancel any download for other settings."""
        if self.needed_sweep in (None, self.pending_sweep, *self.cached_sweeps):
            return
        if self.sweep_task:
            self.sweep_task.cancel()
        self.pending_sweep = self.needed_sweep
        self.sweep_task = asyncio.create_task(self._download_sweep(self.pending_sweep, prefetch=not self.is_dragging))

    async def _download_sweep(self, key, prefetch):
        start, record = time.perf_counter(), {"key": key, "wait": None}
        self.sweeps.append(record)
        if await self.request_sweep(prefetch):
            record["wait"] = time.perf_counter() - start
            self.cached_sweeps = [key, *self.cached_sweeps][:MAX_CACHED_SWEEPS]
        self.sweep_task = self.pending_sweep = None
        if prefetch and self.is_dragging:
            self.start_sweep_download()


class BaselineStudent(Client):
    """A student on the stock Streamlit page. It has only the k slider, and every change reruns its script."""

    sweeps = ()

    async def open_lesson(self):
        start = time.perf_counter()
        await self.connect()
        await self._rerun([])
        return time.perf_counter() - start

    async def make_change(self, rng, unique_seed):
        start = time.perf_counter()
        await self._rerun([{"id": self.slider_id, "double_array_value": {"data": [rng.randint(1, 100)]}}])
        return time.perf_counter() - start

    async def _rerun(self, widgets):
        await self.send_rerun(widget_states={"widgets": widgets})
        async for data in self.socket:
            message = ForwardMsg.FromString(data)
            if message.delta.new_element.HasField("slider"):
                self.slider_id = message.delta.new_element.slider.id
            elif message.delta.new_element.HasField("exception"):
                self.errors.append(message.delta.new_element.exception.message)
            elif message.HasField("script_finished"):
                return
