"""A student at /boundaries, who asks for sweeps when the page would. See link/link.js and controls/prefetch.js."""

import asyncio
import time

from bayesviz.kit.settings import with_changes
from bench.client import Client, as_json

QUIET, KEPT = 0.25, 12  # seconds before a prefetch, and the sweeps that a page holds


class Student(Client):
    """Its changes, and the way in which it draws them, are those of the baseline's student."""

    def __init__(self, port):
        super().__init__(port)
        self.sweeps = []  # each that was asked for, with its wait if it came
        self.held = []
        self.is_reaching = False  # The latest change was a move of the lead slider.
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

    async def change(self, dice, unique):
        kind = dice.choices(["data", "preset", "lead"], [1, 1, 3])[0]
        self.is_reaching = kind == "lead"
        if self.is_reaching:
            self.fetch_sweep()
            values = self.values | {"k": str(dice.randint(1, 100))}
        else:
            values = {"seed": str(unique)} if kind == "data" else dice.choice(self.presets())
        waited = await self.ask(values)
        if self.is_reaching:
            self.fetch_sweep()
        await self.prefetch(QUIET)
        return [waited]

    def presets(self):
        prompted = [with_changes(self.values, prompt["changes"]) for prompt in self.page["prompts"]]
        return prompted + [values for _, values in self.page["examples"]]

    @property
    def wanted_sweep(self):
        return as_json(self.sweep_request()) if self.lead else None

    async def prefetch(self, delay):
        if not self.is_reaching and self.wanted_sweep not in (None, *self.held):
            await asyncio.sleep(delay)
            self.fetch_sweep()

    def fetch_sweep(self):
        """Nothing waits for a sweep, and one for other settings is given up."""
        if self.wanted_sweep in (None, self.under_way, *self.held):
            return
        if self.sweeping:
            self.sweeping.cancel()
        self.under_way = self.wanted_sweep
        self.sweeping = asyncio.create_task(self._take_sweep(self.under_way, prefetch=not self.is_reaching))

    async def _take_sweep(self, key, prefetch):
        start, record = time.perf_counter(), {"key": key, "wait": None}
        self.sweeps.append(record)
        if await self.sweep(prefetch):
            record["wait"] = time.perf_counter() - start
            self.held = [key, *self.held][:KEPT]
        self.sweeping = self.under_way = None
        if prefetch and self.is_reaching:
            self.fetch_sweep()
