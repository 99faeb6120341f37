"""Measures uploaded tables that are within the size limits but still costly to fit."""

import asyncio
import os
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from bayesviz.hosts.streamlit.memory import reduce_memory_use
from bench.client import Client
from bench.common import MEMORY_LIMIT_MB, MemoryMonitor, on_one_core, report
from bench.random_tables import categories, chinese_texts, english_texts, letter_grades, ratings
from tests.browser.server import Server
from tests.links import change_settings, open_link, render_page

# A case has a label, a link, a table and its rows, a change of settings, and goals for the results of `_measure`.
CASES = [
    ("Repair, 20 columns of 50 values", "dependence?view=repair", categories, 10_000, {"links": "7"}, (5, 690, 5)),
    ("Text, Chinese in 8 classes", "text", chinese_texts, 35_000, {"message": "今天天气很好"}, (8, 200, 0.3)),
    ("Text, 30 words each", "text", english_texts, 100_000, {"message": "free lunch"}, (15, 690, 0.3)),
    ("Naive Bayes, 500 ratings", "naive-bayes", ratings, 20_000, {"alpha": "0.3"}, (15, 690, 0.5)),
    ("Naive Bayes, 500 letter grades", "naive-bayes", letter_grades, 20_000, {"alpha": "0.3"}, (15, 690, 0.5)),
]


def _page_cpu_seconds(link):
    start = time.process_time()
    assert "<table>" in render_page(link)["html"]
    return time.process_time() - start


def _measure(address, warm_up_file, file, change):
    """Return the processor seconds for the first page, the extra MB, and the seconds for the page after the change."""
    reduce_memory_use()
    render_page(open_link(address, warm_up_file))
    link = open_link(address, file)
    with MemoryMonitor(os.getpid()) as memory:
        first, second = _page_cpu_seconds(link), _page_cpu_seconds(change_settings(link, **change))
    return first, memory.peak - memory.start, second


def time_and_memory():
    """Run each case in a new process, and again with a tenth of the rows to check that the time grows linearly."""
    for label, address, make_table, rows, change, goals in CASES:
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            tenth = pool.submit(_measure, address, make_table(200), make_table(rows // 10), change).result()
            costs = pool.submit(_measure, address, make_table(200), make_table(rows), change).result()
        growth = costs[0] / tenth[0]
        result = "{:.1f} s, {:.0f} MB extra, then {:.2f} s; {:.1f}× a tenth".format(*costs, growth)
        report(f"{label}, {rows:,} rows", result, all(np.less_equal(costs, goals)) and growth <= 12)


async def _heavy_visit(port, file):
    async with Client(port) as client:
        await client.open("dependence?view=repair")
        fingerprint = await client.upload("d.csv", file)
        await client.request_page({"view": "repair", "data": "file", "file": fingerprint})
        await client.request_sweep()
        return client.errors + client.page["notices"]


async def _light_visit_among_heavy_ones(port, files):
    """Return the light visitor's longest wait, and the number of errors of all visitors."""
    async with Client(port) as client:
        await client.open("urns")
        heavy_visits, waits = asyncio.gather(*(_heavy_visit(port, file) for file in files)), []
        while not heavy_visits.done():
            waits.append(await client.request_page({"prior": f"{len(waits)}/9973"}))  # never a cached value
            await asyncio.sleep(0.1)
        return max(waits), len(client.errors) + sum(map(len, await heavy_visits))


def wait_of_another_visitor():
    files = [categories(10_000, columns=2, values=1_000, classes=2, seed=seed) for seed in range(4)]
    with Server() as server, on_one_core(server), MemoryMonitor(server.process.pid) as memory:
        slowest, errors = asyncio.run(_light_visit_among_heavy_ones(server.port, files))
    result = f"peak {memory.peak:.0f} MB; a fifth answered within {slowest:.2f} s; {errors} errors"
    goal_met = memory.peak < MEMORY_LIMIT_MB and slowest < 1 and not errors
    report("Four visitors repair 1,000 categories, on one core", result, goal_met)
