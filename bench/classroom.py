"""A class on a server with one core. Each student fetches the page and its scripts, and then makes changes."""

import asyncio
import re
import resource
from contextlib import contextmanager

import numpy as np
import psutil

from bench.attend import Lecture
from bench.sliders import chromium
from bench.student import BaselineStudent, Student
from bench.tools import Memory, baseline_server, our_server, report
from tests.browser.harness import Visitor

CHANGES = 24
CALL = re.compile(r"/_bayesviz/\w+/(page|sweep|ping)\?")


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


def _first_visit(browser, server, is_baseline):
    """The path, Accept header and status of each file that a browser with nothing cached fetches, the page first."""
    responses = []
    with browser.new_page() as page:
        page.on("response", lambda response: responses.append(response))
        page.set_default_timeout(90_000)
        if is_baseline:
            page.goto(server.address)
            page.wait_for_selector(".js-plotly-plot .xtick", state="attached")
        else:
            Visitor(page, server.address).open("boundaries").wait_for_sweep("k")
        page.wait_for_load_state("networkidle")
        return [
            (each.url.removeprefix(server.address), each.request.header_value("accept") or "*/*", each.status)
            for each in responses
            if each.url.startswith(server.address) and not CALL.search(each.url)
        ]


def _files(server, is_baseline):
    """The second visit counts, as Streamlit fetches more to show that a cold server is slow."""
    with chromium() as browser:
        _first_visit(browser, server, is_baseline)
        return _first_visit(browser, server, is_baseline)


def _waits(waits):
    return "median {:.2f} s, 95% {:.2f} s".format(*np.percentile(waits, [50, 95])) if waits else "none"


def _report_details(record, files):
    came = [sweep for sweep in record["sweeps"] if sweep["wait"] is not None]
    different, missed = len({sweep["key"] for sweep in came}), len(record["sweeps"]) - len(came)
    waits = _waits([sweep["wait"] for sweep in came])
    report("  Sweeps", f"{len(came):,} delivered, {different:,} different, {waits}; {missed:,} declined or given up")
    report("  Other requests", f"{len(files)} files each; {record['pings']:,} pings, {record['alarms']:,} too late")
    lag, worst = np.percentile(record["client_lags"], [99, 100])
    load = (
        f"{record['client_cpu'] / record['seconds']:.0%} busy; 99% of timers within {lag:.2f} s, all in {worst:.2f} s"
    )
    report("  The clients' own process", load, lag <= 0.1)
    if record["errors"]:
        report("  The first error", record["errors"][0], False)


def _run_class(students, changes, is_baseline=False, may_give_up=False):
    """Report on one class. Returns the processor time for each answer, and whether the class was served well."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # A student has up to seven sockets.
    with baseline_server() if is_baseline else our_server() as server:
        files, student_class = _files(server, is_baseline), BaselineStudent if is_baseline else Student
        lecture = Lecture(server.port, student_class, students, changes, files, may_give_up)
        with on_one_core(server) as process, Memory(process.pid) as memory:
            before = sum(process.cpu_times()[:2])
            record = asyncio.run(lecture.give())
            spent = sum(process.cpu_times()[:2]) - before
        process.kill()  # It would first work off its queue.
    is_served = not record["errors"] and np.percentile(record["waits"], 95) <= 1 and memory.peak < 690
    report(
        f"{students} students{', stock Streamlit' * is_baseline}{', stopped early' * record['gave_up']}",
        f"{len(record['waits']):,} answers, {_waits(record['waits'])}; {len(record['errors'])} errors; "
        f"{memory.peak:.0f} MB; {spent:.1f} s of processor, {spent / record['seconds']:.0%} busy",
        is_served or is_baseline,
    )
    _report_details(record, files)
    return spent / len(record["waits"]), is_served


def classroom(students=(100,), changes=CHANGES):
    """A server that is full declines sweeps, so the ratio has to be read with the number of sweeps delivered."""
    for size in students:
        ours, stock = (_run_class(size, changes, is_baseline)[0] for is_baseline in (False, True))
        figure = f"{1000 * ours:.0f} ms; stock Streamlit {1000 * stock:.0f} ms: {ours / stock:.2f}"
        report(f"Processor time for each answer, with {size} students", figure)


def _largest(sizes, changes, is_baseline=False):
    """The last of these sizes before the first that is not served well."""
    largest = 0
    for size in sorted(sizes):
        if not _run_class(size, changes, is_baseline, may_give_up=True)[1]:
            break
        largest = size
    return largest


def capacity(students=(250, 375, 500), baseline_students=(10, 25, 50), changes=CHANGES):
    stock, ours = _largest(baseline_students, changes, is_baseline=True), _largest(students, changes)
    figure = f"{ours or 'none'} of {list(students)}; stock Streamlit {stock or 'none'} of {list(baseline_students)}"
    report("Largest class with 95% within 1 s, under 690 MB", figure, ours >= 500)
