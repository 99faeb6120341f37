"""Large uploads, and a server's memory after many links and with its heaviest visitors."""

import asyncio
import io
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from threading import Event

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from bayesviz.data.limits import MAX_ROWS
from bench.classroom import on_one_core
from bench.client import Client
from bench.sliders import chromium
from bench.tools import Memory, report
from tests.browser.harness import Server, Visitor
from tests.needs import REFERENCE

LINKS, VISITORS = 2_000, 10
VARIED = [
    "boundaries?seed={n}&n={size}",
    "urns?urns=red_black~{small}_3~2_4~5_1&draws={draws}",
    "overfitting?population={n}",
    "apples?red={digit}&largest={small}",
    "estimation?values=1+2+{n}",
    "text?message=free+lunch+{n}",
    "naive-bayes?row=sun_{n}_yes",
    "sampling?seed={n}",
    "overfitting?view=degree&seed={n}",
    "base-rates?if_a=0.{n}",
]
FULL_URNS = "red_black_white_green_blue_yellow" + "".join(f"~1000_1000_1000_1000_1000_{990 - i}" for i in range(12))


def table(rows, columns=2, seed=0):
    rng = np.random.RandomState(seed)
    labels = rng.randint(3, size=rows)
    numbers = pd.DataFrame(rng.normal(size=(rows, columns)) + labels[:, None]).add_prefix("x")
    numbers.assign(label=np.array(["a", "b", "c"])[labels]).to_csv(
        file := io.BytesIO(), index=False, float_format="%.5f"
    )
    return file.getvalue()


def _ready(browser, server, link):
    me = Visitor(browser.new_page(), server.address)
    me.page.set_default_timeout(180_000)
    me.open(link).page.get_by_text("Your own data", exact=True).click()
    return me


def _timed_upload(browser, link, file, sign):
    """Seconds from choosing the file to its picture, and the MB that this takes until the sweep is there too."""
    with Server() as server:
        me = _ready(browser, server, link)
        me.page.wait_for_selector(".bv:not([data-sweeps=''])")
        with Memory(server.process.pid) as memory:
            start = time.perf_counter()
            me.upload(file)
            me.page.wait_for_function("sign => document.querySelector('.bv').innerText.includes(sign)", arg=sign)
            took = time.perf_counter() - start
            me.page.wait_for_selector(".bv:not([data-sweeps=''])")
        me.page.close()
    return took, memory.peak - memory.start


def uploads():
    with chromium() as browser:
        (few, _), (many, extra) = (
            _timed_upload(browser, "boundaries", table(n), "rows train") for n in (5_000, 50_000)
        )
        report("50,000 rows uploaded and drawn", f"{many:.1f} s, {extra:.0f} MB extra", many < 5 and extra < 300)
        report("The same, against 5,000 rows", f"{many / few:.1f} times as long", many / few <= 12)
        if (messages := REFERENCE / "sms_spam.csv").exists():
            took, _ = _timed_upload(browser, "text", messages, "Held-out accuracy")
            report("The SMS collection uploaded and classified", f"{took:.1f} s", took < 3)
        else:
            report("The SMS collection uploaded and classified", "skipped, as the outside reference data is missing")


async def _browse(port, numbers):
    errors = []
    for n, link in islice(enumerate(cycle(VARIED)), numbers.start, numbers.stop):
        sizes = {"size": (200, 200, 1000, 5000)[n // 10 % 4], "small": 12 + n // 10 % 189, "digit": n % 7}
        async with Client(port) as me:
            await me.open(link.format(n=n, draws=f"{n:b}".replace("0", "r").replace("1", "b"), **sizes))
            if n % 3 == 0 and not await me.sweep():
                errors.append("An idle server declined a sweep.")
            errors += me.errors + me.page["notices"]
    return errors


def _light_visitor(port, done):
    async def visit():
        async with Client(port) as me:
            waits = [await me.open("urns")]
            while not done.wait(0.3):
                waits.append(await me.ask({"prior": f"{len(waits)}/9973"}))
            assert not me.errors, me.errors
            return waits

    return asyncio.run(visit())


def _heavy_visits(browser, server):
    """Each uploads a file of its own, at the limits of both rows and bytes, and then all open their heaviest links."""
    files = [table(MAX_ROWS, 24, seed) for seed in range(VISITORS)]
    pages = islice(cycle(["boundaries", "overfitting", "naive-bayes", "dependence?view=repair"]), VISITORS)
    visitors = [_ready(browser, server, link) for link in pages]
    for me, file in zip(visitors, files, strict=True):
        me.upload(file)
    for me in visitors:
        expect(me.page.get_by_text("100,000 rows and 25 columns")).to_be_visible(timeout=90_000)
        expect(me.page.locator(".headline:not(.problem)")).to_be_visible()

    async def extremes(n):
        async with Client(server.port) as me:
            for link in (
                f"urns?urns={FULL_URNS}&draws={'r' * n + 'b' * (2000 - n)}",
                f"apples?largest=200&red={n + 1}",
                f"boundaries?n=5000&model=all&seed={n + 1}",
                f"overfitting?view=variance&n=5000&seed={n + 1}",
            ):
                await me.open(link)
                await me.sweep(prefetch=True)
            return me.errors

    async def together():
        return await asyncio.gather(*map(extremes, range(VISITORS)))

    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
        return [error for errors in thread.submit(asyncio.run, together()).result() for error in errors]


def memory():
    with Server() as server, Memory(server.process.pid) as watched:
        errors, levels = [], []
        for start in range(0, LINKS, 400):
            errors += asyncio.run(_browse(server.port, range(start, start + 400)))
            levels.append(f"{watched.now():.0f}")
        figure = f"{', '.join(levels)} MB; peak {watched.peak:.0f}; {len(errors)} errors"
        report(f"{LINKS:,} different links, after every 400", figure, watched.peak < 690 and not errors)
        with chromium() as browser:
            errors = _heavy_visits(browser, server)
        figure = f"peak {watched.peak:.0f} MB; {len(errors)} errors"
        report(f"Then {VISITORS} visitors at the limits, all at once", figure, watched.peak < 690 and not errors)


def fairness():
    with Server() as server, chromium() as browser, ThreadPoolExecutor(1) as thread, on_one_core(server):
        heavy, file, done = _ready(browser, server, "overfitting"), table(MAX_ROWS, 24), Event()
        waits = thread.submit(_light_visitor, server.port, done)
        heavy.upload(file)
        expect(heavy.page.get_by_text("100,000 rows and 25 columns")).to_be_visible(timeout=90_000)
        heavy.wait_for_sweep("k")
        done.set()
        slowest = max(waits.result())
    report("Slowest answer beside a 20 MB upload, on one core", f"{slowest:.2f} s", slowest < 1)
