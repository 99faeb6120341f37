"""Simulates a class of students who use a running server, and records how long each waits."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from itertools import pairwise

import aiohttp
from websockets.exceptions import WebSocketException

from bench.client import CONNECTIONS

ARRIVAL_SECONDS = 10  # All students arrive within this time.
PAUSE_SECONDS = 5  # between one student's changes
TICK_SECONDS = 0.05  # between checks of this process's own load


async def fetch_files(port, files):
    """Seconds for all that a first visit fetches. The files stay compressed, as unpacking is no work of the server."""
    start = time.perf_counter()
    connector = aiohttp.TCPConnector(limit=CONNECTIONS)
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", connector=connector, auto_decompress=False) as http:

        async def fetch(path, accept, status):
            async with http.get(path, headers={"Accept": accept}) as response:
                if response.status != status:
                    raise aiohttp.ClientError(f"{path} gave {response.status}, and {status} to the browser.")
                async for _ in response.content.iter_any():
                    pass

        page, *others = files
        await fetch(*page)
        await asyncio.gather(*(fetch(*file) for file in others))
    return time.perf_counter() - start


class Lecture:
    def __init__(self, port, student_class, students, changes, files, may_give_up):
        self.port, self.student_class, self.size = port, student_class, students
        self.changes, self.files, self.may_give_up = changes, files, may_give_up
        self.students, self.waits, self.errors, self.ticks = [], [], [], []
        self.late = 0

    def note(self, waits):
        self.waits += waits
        self.late += sum(wait > 1 for wait in waits)

    @property
    def has_given_up(self):
        """Once 5% of all the answers that are planned have been late, the rest cannot save the class."""
        return self.may_give_up and self.late > 0.05 * self.size * (2 + self.changes)

    async def attend(self, number, connections):
        rng = random.Random(number)
        await asyncio.sleep(ARRIVAL_SECONDS * number / self.size)
        start = time.perf_counter() + rng.uniform(0, PAUSE_SECONDS)
        try:
            self.note([await fetch_files(self.port, self.files)])
            me = await connections.enter_async_context(self.student_class(self.port))
            self.students.append(me)
            self.note(await me.arrive())
            for change in range(self.changes):
                if me.errors or self.has_given_up or time.perf_counter() > start + PAUSE_SECONDS * self.changes:
                    break
                await asyncio.sleep(start + PAUSE_SECONDS * (change + 1) - time.perf_counter())
                self.note(await me.change(rng, 1 + number * self.changes + change))
        except (aiohttp.ClientError, WebSocketException, OSError) as error:
            self.errors.append(repr(error))

    async def watch_load(self):
        while True:
            self.ticks.append((time.perf_counter(), time.process_time()))
            await asyncio.sleep(TICK_SECONDS)

    async def give(self):
        watcher = asyncio.create_task(self.watch_load())
        async with AsyncExitStack() as connections:  # Everyone stays connected until the end.
            await asyncio.gather(*(self.attend(number, connections) for number in range(self.size)))
            await asyncio.sleep(1)  # for the last sweeps
            watcher.cancel()
        (began, cpu_before), (ended, cpu_after) = self.ticks[0], self.ticks[-1]
        return {
            "waits": self.waits,
            "errors": self.errors + [error for me in self.students for error in me.errors],
            "sweeps": [sweep for me in self.students for sweep in me.sweeps],
            "pings": sum(len(me.pings) for me in self.students),
            "alarms": sum(me.alarms for me in self.students),
            "gave_up": self.has_given_up,
            "seconds": ended - began,
            "client_cpu": cpu_after - cpu_before,
            "client_lags": [later - earlier - TICK_SECONDS for (earlier, _), (later, _) in pairwise(self.ticks)],
        }
