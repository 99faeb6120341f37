"""Simulates a class of students who use a running server, and records how long each waits."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from itertools import pairwise
from typing import NamedTuple

import aiohttp
from websockets.exceptions import WebSocketException

from bench.client import CONNECTIONS

ARRIVAL_SECONDS = 10  # All students arrive within this time.
PAUSE_SECONDS = 5  # between one student's changes
LOAD_SAMPLE_SECONDS = 0.05  # between checks of this process's own load


async def fetch_files(port, files):
    """Fetch the files of a first visit, and return the seconds. They stay compressed, as only the server is timed."""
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


class Results(NamedTuple):
    waits: list[float]  # in seconds, for each response
    errors: list[str]
    sweeps: list[dict]
    pings: int
    slow_pings: int
    stopped_early: bool
    seconds: float
    client_cpu_seconds: float
    client_lags: list[float]  # how late this process's timers were, which shows whether it was overloaded


class SimulatedClass:
    def __init__(self, port, student_class, students, changes, files, may_stop_early):
        self.port, self.student_class, self.size = port, student_class, students
        self.changes, self.files, self.may_stop_early = changes, files, may_stop_early
        self.students, self.waits, self.errors, self.load_samples = [], [], [], []
        self.late_count = 0

    def record(self, wait):
        self.waits.append(wait)
        self.late_count += wait > 1

    @property
    def should_stop_early(self):
        """Once 5% of all planned responses have taken over a second, the goal can no longer be met."""
        return self.may_stop_early and self.late_count > 0.05 * self.size * (2 + self.changes)

    async def run_student(self, number, connections):
        rng = random.Random(number)
        await asyncio.sleep(ARRIVAL_SECONDS * number / self.size)
        start = time.perf_counter() + rng.uniform(0, PAUSE_SECONDS)
        try:
            self.record(await fetch_files(self.port, self.files))
            student = await connections.enter_async_context(self.student_class(self.port))
            self.students.append(student)
            self.record(await student.open_lesson())
            for change in range(self.changes):
                is_out_of_time = time.perf_counter() > start + PAUSE_SECONDS * self.changes
                if student.errors or self.should_stop_early or is_out_of_time:
                    break
                await asyncio.sleep(start + PAUSE_SECONDS * (change + 1) - time.perf_counter())
                self.record(await student.make_change(rng, unique_seed=1 + number * self.changes + change))
        except (aiohttp.ClientError, WebSocketException, OSError) as error:
            self.errors.append(repr(error))

    async def watch_load(self):
        while True:
            self.load_samples.append((time.perf_counter(), time.process_time()))
            await asyncio.sleep(LOAD_SAMPLE_SECONDS)

    async def run(self):
        watcher = asyncio.create_task(self.watch_load())
        async with AsyncExitStack() as connections:  # Everyone stays connected until the end.
            await asyncio.gather(*(self.run_student(number, connections) for number in range(self.size)))
            await asyncio.sleep(1)  # for the last sweeps
            watcher.cancel()
        (start_time, cpu_before), (end_time, cpu_after) = self.load_samples[0], self.load_samples[-1]
        times = [sample_time for sample_time, _ in self.load_samples]
        return Results(
            waits=self.waits,
            errors=self.errors + [error for student in self.students for error in student.errors],
            sweeps=[sweep for student in self.students for sweep in student.sweeps],
            pings=sum(len(student.ping_times) for student in self.students),
            slow_pings=sum(student.slow_pings for student in self.students),
            stopped_early=self.should_stop_early,
            seconds=end_time - start_time,
            client_cpu_seconds=cpu_after - cpu_before,
            client_lags=[later - earlier - LOAD_SAMPLE_SECONDS for earlier, later in pairwise(times)],
        )
