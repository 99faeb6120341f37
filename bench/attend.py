"""A class attends a running server. This reads its plan as JSON from its argument, and prints what happened as JSON.

It runs with one checkout on the path, whose own student speaks that version's protocol. So it imports nothing else
from `bench`.
"""

import asyncio
import json
import random
import sys
import time
from contextlib import AsyncExitStack
from itertools import pairwise

import aiohttp
from websockets.exceptions import WebSocketException

ARRIVAL, PAUSE = 10, 5  # seconds
CONNECTIONS = 6  # as many as a browser keeps to one server
TICK = 0.05  # seconds between looks at this process's own load


def baseline_student():
    """The baseline's own student, who here also notes what became of each sweep."""
    from bench.classroom import Student

    class Swept(asyncio.Event):
        """The student sets this when a sweep comes, and also when it keeps one that it had."""

        record = None

        def set(self):
            if self.record:
                self.record["wait"] = time.perf_counter() - self.asked
            self.record = None
            super().set()

    class Noting(Student):
        pings, alarms = (), 0

        def __init__(self, port):
            super().__init__(port)
            self.swept, self.sweeps = Swept(), []

        async def ask(self, values, sweep=None):
            self.swept.record, self.swept.asked = None, time.perf_counter()
            if sweep:
                others = sorted(item for item in values.items() if item[0] != sweep["name"])
                self.swept.record = {"key": str(others), "wait": None}
                self.sweeps.append(self.swept.record)
            return await super().ask(values, sweep)

        async def prefetch(self):
            """Only the pictures that a student waits for count as answers."""
            await super().prefetch()
            return []

    return Noting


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
    def __init__(self, port, students, changes, files, is_baseline, may_give_up):
        self.port, self.size, self.changes, self.files, self.may_give_up = port, students, changes, files, may_give_up
        if is_baseline:
            self.kind = baseline_student()
        else:
            from bench.student import Student

            self.kind = Student
        self.students, self.waits, self.errors, self.ticks = [], [], [], []
        self.late = 0

    def note(self, waits):
        self.waits += waits
        self.late += sum(wait > 1 for wait in waits)

    @property
    def has_given_up(self):
        """Once 5% of all the answers that are planned have been late, the rest cannot save the class."""
        return self.may_give_up and self.late > 0.05 * self.size * (2 + self.changes)

    async def attend(self, number, hall):
        dice = random.Random(number)
        await asyncio.sleep(ARRIVAL * number / self.size)
        start = time.perf_counter() + dice.uniform(0, PAUSE)
        try:
            self.note([await fetch_files(self.port, self.files)])
            me = await hall.enter_async_context(self.kind(self.port))
            self.students.append(me)
            self.note(await me.arrive())
            for change in range(self.changes):
                if me.errors or self.has_given_up or time.perf_counter() > start + PAUSE * self.changes:
                    break
                await asyncio.sleep(start + PAUSE * (change + 1) - time.perf_counter())
                self.note(await me.change(dice, 1 + number * self.changes + change))
        except (aiohttp.ClientError, WebSocketException, OSError) as error:
            self.errors.append(repr(error))

    async def watch_load(self):
        while True:
            self.ticks.append((time.perf_counter(), time.process_time()))
            await asyncio.sleep(TICK)

    async def give(self):
        watcher = asyncio.create_task(self.watch_load())
        async with AsyncExitStack() as hall:  # Everyone stays connected until the end.
            await asyncio.gather(*(self.attend(number, hall) for number in range(self.size)))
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
            "client_lags": [later - earlier - TICK for (earlier, _), (later, _) in pairwise(self.ticks)],
        }


if __name__ == "__main__":
    print(json.dumps(asyncio.run(Lecture(**json.loads(sys.argv[1])).give())))
