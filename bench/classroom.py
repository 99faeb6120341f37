"""A class of 100 on a server with one core."""

import asyncio
import random
import time
from contextlib import contextmanager
from itertools import chain

import numpy as np
import psutil

from bayesviz.kit.settings import with_changes
from bench.client import Client
from bench.tools import BASELINE, Memory, report
from tests.browser.harness import Server

STUDENTS, ARRIVAL, PAUSE, CHANGES = 100, 10, 5, 24


class Student(Client):
    """Asks for sweeps when the stage would. The waits for those count as answers too."""

    async def arrive(self):
        self.data = None
        return [await self.open("boundaries"), *await self.prefetch()]

    async def prefetch(self):
        data = {name: value for name, value in self.values.items() if name != "k"}
        if data == self.data:
            return []
        self.data = data
        await asyncio.sleep(0.25)
        return [await self.reach(unasked=True)]

    async def change(self, dice, unique):
        kind = dice.choices(["data", "preset", "lead"], [1, 1, 3])[0]
        if kind == "lead":
            had = self.swept.is_set()
            waited = await self.ask(
                self.values | {"k": str(dice.randint(1, 100))}, None if had else {"name": "k", "unasked": False}
            )
            if had:
                self.swept.set()
            return [waited]
        values = {"seed": str(unique)} if kind == "data" else dice.choice(self.presets())
        return [await self.ask(values), *await self.prefetch()]

    def presets(self):
        page = self.reply["page"]
        prompted = [with_changes(self.values, prompt["changes"]) for prompt in page["prompts"]]
        return prompted + [values for _, values in page["examples"]]


class BaselineStudent(Client):
    async def arrive(self):
        return [await self.open("")]

    async def change(self, dice, unique):
        return [await self.slide(dice.randint(1, 100))]


async def _attend(kind, port, number):
    dice = random.Random(number)
    await asyncio.sleep(ARRIVAL * number / STUDENTS)
    async with kind(port) as me:
        start, waits = time.perf_counter() + dice.uniform(0, PAUSE), await me.arrive()
        for change in range(CHANGES):
            if me.errors or time.perf_counter() > start + PAUSE * CHANGES:
                break
            await asyncio.sleep(start + PAUSE * (change + 1) - time.perf_counter())
            waits += await me.change(dice, 1 + number * CHANGES + change)
        return waits, me.errors


@contextmanager
def on_one_core(server):
    """The server gets the last core, and the clients the others."""
    *ours, theirs = range(psutil.cpu_count())
    process = psutil.Process(server.process.pid)
    for thread in process.threads():
        psutil.Process(thread.id).cpu_affinity([theirs])
    psutil.Process().cpu_affinity(ours)
    try:
        yield process
    finally:
        psutil.Process().cpu_affinity([])


async def _lecture(kind, port):
    return await asyncio.gather(*(_attend(kind, port, number) for number in range(STUDENTS)))


def classroom():
    baseline = Server(Server.streamlit(BASELINE), cwd=BASELINE.parent)
    for name, kind, server in ("", Student, Server()), (", baseline", BaselineStudent, baseline):
        with server, on_one_core(server) as process:
            with Memory(process.pid) as memory:
                process.cpu_percent()
                waits, errors = (
                    [*chain(*each)] for each in zip(*asyncio.run(_lecture(kind, server.port)), strict=True)
                )
                busy = process.cpu_percent()
            process.kill()  # the baseline would first work off its queue
        median, slow = np.percentile(waits, [50, 95])
        report(
            f"{STUDENTS} students{name}",
            f"{len(waits):,} answers, median {median:.2f} s, 95% {slow:.2f} s, worst {max(waits):.1f} s; "
            f"{len(errors)} errors; {memory.peak:.0f} MB; core {busy:.0f}% busy",
            server is baseline or (slow <= 1 and not errors and memory.peak < 690),
        )
