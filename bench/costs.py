"""Tables that are within the limits and still costly. Each case runs in a new process, and times are its CPU's."""

import asyncio
import io
import os
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd

from bayesviz.hosts.streamlit.memory import reduce_memory_use
from bench.classroom import on_one_core
from bench.client import Client
from bench.tools import Memory, report
from tests.browser.harness import Server
from tests.links import changed, opened, page


def _csv(table, classes, rng):
    labels = np.array(list("abcdefgh"))[rng.randint(classes, size=len(table))]
    table.assign(label=labels).to_csv(file := io.BytesIO(), index=False)
    return file.getvalue()


def categories(rows, columns=20, values=50, classes=8, seed=0):
    rng = np.random.RandomState(seed)
    names = np.array([f"v{value}" for value in range(values)])
    return _csv(pd.DataFrame(names[rng.randint(values, size=(rows, columns))]).add_prefix("c"), classes, rng)


def chinese(rows):
    """Characters drawn evenly, so that nearly every pair of them is a new word."""
    rng = np.random.RandomState(0)
    texts = (0x4E00 + rng.randint(3_000, size=(rows, 60))).astype(np.uint32).view("U60").ravel()
    return _csv(pd.DataFrame({"text": texts}), 8, rng)


def english(rows):
    rng = np.random.RandomState(0)
    words = (97 + rng.randint(26, size=(50_000, 5))).astype(np.uint32).view("U5").ravel()
    texts = [" ".join(row) for row in words[rng.randint(len(words), size=(rows, 30))].tolist()]
    return _csv(pd.DataFrame({"text": texts}), 2, rng)


def ratings(rows, scale="12345"):
    rng = np.random.RandomState(0)
    return _csv(pd.DataFrame(np.array(list(scale))[rng.randint(5, size=(rows, 499))]).add_prefix("q"), 2, rng)


def grades(rows):
    return ratings(rows, "ABCDE")


# What, its link, its file and rows, then a change; and the goals for seconds, MB, and seconds after the change.
CASES = [
    ("Repair, 20 columns of 50 values", "dependence?view=repair", categories, 10_000, {"links": "7"}, (5, 690, 5)),
    ("Text, Chinese in 8 classes", "text", chinese, 35_000, {"message": "今天天气很好"}, (8, 200, 0.3)),
    ("Text, 30 words each", "text", english, 100_000, {"message": "free lunch"}, (15, 690, 0.3)),
    ("Naive Bayes, 500 ratings", "naive-bayes", ratings, 20_000, {"alpha": "0.3"}, (15, 690, 0.5)),
    ("Naive Bayes, 500 letter grades", "naive-bayes", grades, 20_000, {"alpha": "0.3"}, (15, 690, 0.5)),
]


def _cpu(link):
    start = time.process_time()
    assert "<table>" in page(link)["html"]
    return time.process_time() - start


def _measure(text, warm_up, file, change):
    reduce_memory_use()
    page(opened(text, warm_up))
    link = opened(text, file)
    with Memory(os.getpid()) as memory:
        first, second = _cpu(link), _cpu(changed(link, **change))
    return first, memory.peak - memory.start, second


def costs():
    for what, link, make, rows, change, goals in CASES:
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            tenth, whole = (
                pool.submit(_measure, link, make(200), make(n), change).result() for n in (rows // 10, rows)
            )
        figure = "{:.1f} s, {:.0f} MB extra, then {:.2f} s".format(*whole) + f"; {whole[0] / tenth[0]:.1f}× a tenth"
        met = all(np.less_equal(whole, goals)) and whole[0] <= 12 * tenth[0]
        report(f"{what}, {rows:,} rows", figure, met)


async def _repair(port, file):
    async with Client(port) as me:
        await me.open("dependence?view=repair")
        await me.ask({"view": "repair", "data": "file", "file": await me.upload("d.csv", file)})
        await me.sweep()
        return me.errors + me.page["notices"]


async def _beside(port, files):
    async with Client(port) as me:
        await me.open("urns")
        others, waits = asyncio.gather(*(_repair(port, file) for file in files)), []
        while not others.done():
            waits.append(await me.ask({"prior": f"{len(waits)}/9973"}))
            await asyncio.sleep(0.1)
        return max(waits), len(me.errors) + sum(map(len, await others))


def neighbours():
    files = [categories(10_000, 2, 1_000, 2, seed) for seed in range(4)]
    with Server() as server, on_one_core(server), Memory(server.process.pid) as memory:
        slowest, errors = asyncio.run(_beside(server.port, files))
    figure = f"peak {memory.peak:.0f} MB; a fifth answered within {slowest:.2f} s; {errors} errors"
    report(
        "Four visitors repair 1,000 categories, on one core", figure, memory.peak < 690 and slowest < 1 and not errors
    )
