"""One student of the simulated class, on our page and on the stock Streamlit page."""

import asyncio
import time

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from bayesviz.kit.settings import with_changes
from bench.client import Client, as_json

PREFETCH_DELAY_SECONDS = 0.25
MAX_SWEEPS_HELD = 12


class Student(Client):
    """A student at /boundaries, who asks for sweeps when the page would. See web/link and web/controls/prefetch.js."""

    def __init__(self, port):
        super().__init__(port)
        self.sweeps = []  # each that was asked for, with its wait if it came
        self.held = []
        self.is_dragging = False  # The latest change was a move of the lead slider.
        self.sweeping = self.under_way = None

    async def __aexit__(self, *_):
        if self.sweeping:
            await asyncio.wait([self.sweeping])
        await super().__aexit__()

    async def arrive(self):
        waited = await self.open("boundaries")
        if self.page:
            await self.prefetch(0)
        return [waited]

    async def change(self, rng, unique):
        kind = rng.choices(["data", "preset", "lead"], [1, 1, 3])[0]
        self.is_dragging = kind == "lead"
        if self.is_dragging:
            self.fetch_sweep()
            values = self.values | {"k": str(rng.randint(1, 100))}
        else:
            values = {"seed": str(unique)} if kind == "data" else rng.choice(self.presets())
        waited = await self.ask(values)
        if self.is_dragging:
            self.fetch_sweep()
        await self.prefetch(PREFETCH_DELAY_SECONDS)
        return [waited]

    def presets(self):
        prompted = [with_changes(self.values, prompt["changes"]) for prompt in self.page["prompts"]]
        return prompted + [values for _, values in self.page["examples"]]

    @property
    def wanted_sweep(self):
        return as_json(self.sweep_request()) if self.lead else None

    async def prefetch(self, delay):
        if not self.is_dragging and self.wanted_sweep not in (None, *self.held):
            await asyncio.sleep(delay)
            self.fetch_sweep()

    def fetch_sweep(self):
        """Nothing waits for a sweep, and one for other settings is given up."""
        if self.wanted_sweep in (None, self.under_way, *self.held):
            return
        if self.sweeping:
            self.sweeping.cancel()
        self.under_way = self.wanted_sweep
        self.sweeping = asyncio.create_task(self._take_sweep(self.under_way, prefetch=not self.is_dragging))

    async def _take_sweep(self, key, prefetch):
        start, record = time.perf_counter(), {"key": key, "wait": None}
        self.sweeps.append(record)
        if await self.sweep(prefetch):
            record["wait"] = time.perf_counter() - start
            self.held = [key, *self.held][:MAX_SWEEPS_HELD]
        self.sweeping = self.under_way = None
        if prefetch and self.is_dragging:
            self.fetch_sweep()


class BaselineStudent(Client):
    """A student on the stock Streamlit page. It has only the k slider, and every change reruns its script."""

    sweeps = ()

    async def arrive(self):
        start = time.perf_counter()
        await self.connect()
        await self._rerun([])
        return [time.perf_counter() - start]

    async def change(self, rng, unique):
        start = time.perf_counter()
        await self._rerun([{"id": self.slider_id, "double_array_value": {"data": [rng.randint(1, 100)]}}])
        return [time.perf_counter() - start]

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
