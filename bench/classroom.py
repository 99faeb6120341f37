"""Measures how well a server on one core serves a class, for bayesviz and for stock Streamlit."""

import asyncio
import re
import resource

import numpy as np

from bench.common import (
    MEMORY_LIMIT_MB,
    MemoryMonitor,
    baseline_server,
    chromium,
    cpu_seconds,
    on_one_core,
    our_server,
    report,
)
from bench.simulated_class import SimulatedClass
from bench.student import BaselineStudent, Student
from tests.browser.visitor import Visitor

CHANGES = 24  # per student
API_CALL = re.compile(r"/_bayesviz/\w+/(page|sweep|ping)\?")


def _first_visit(browser, server, is_baseline):
    """Return the path, Accept header and status of each file that a new browser fetches, starting with the page."""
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
        files = []
        for response in responses:
            if response.url.startswith(server.address) and not API_CALL.search(response.url):
                accept = response.request.header_value("accept") or "*/*"
                files.append((response.url.removeprefix(server.address), accept, response.status))
        return files


def _describe_waits(waits):
    return "median {:.2f} s, 95% {:.2f} s".format(*np.percentile(waits, [50, 95])) if waits else "none"


def _report_details(results, files):
    delivered = [sweep for sweep in results.sweeps if sweep["wait"] is not None]
    different, missed = len({sweep["key"] for sweep in delivered}), len(results.sweeps) - len(delivered)
    waits = _describe_waits([sweep["wait"] for sweep in delivered])
    sweeps = f"{len(delivered):,} delivered, {different:,} different, {waits}; {missed:,} declined or given up"
    report("  Sweeps", sweeps)
    report("  Other requests", f"{len(files)} files each; {results.pings:,} pings, {results.slow_pings:,} too late")
    lag, worst_lag = np.percentile(results.client_lags, [99, 100])
    busy = results.client_cpu_seconds / results.seconds
    load = f"{busy:.0%} busy; 99% of timers within {lag:.2f} s, all in {worst_lag:.2f} s"
    report("  The clients' own process", load, lag <= 0.1)
    if results.errors:
        report("  The first error", results.errors[0], goal_met=False)


def _run_class(students, changes, is_baseline=False, may_stop_early=False):
    """Report on one class. Return the processor time per response, and whether the class was served well."""
    _, max_open_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max_open_files, max_open_files))  # A student has up to seven sockets.
    with baseline_server() if is_baseline else our_server() as server:
        with chromium() as browser:
            _first_visit(browser, server, is_baseline)  # Streamlit fetches extra files while a cold server is slow.
            files = _first_visit(browser, server, is_baseline)
        student_class = BaselineStudent if is_baseline else Student
        simulation = SimulatedClass(server.port, student_class, students, changes, files, may_stop_early)
        with on_one_core(server), MemoryMonitor(server.process.pid) as memory:
            cpu_before = cpu_seconds(server)
            results = asyncio.run(simulation.run())
            cpu = cpu_seconds(server) - cpu_before
        server.process.kill()  # A normal shutdown would first answer all queued requests.
    is_served_well = not results.errors and np.percentile(results.waits, 95) <= 1 and memory.peak < MEMORY_LIMIT_MB
    report(
        f"{students} students{', stock Streamlit' * is_baseline}{', stopped early' * results.stopped_early}",
        f"{len(results.waits):,} answers, {_describe_waits(results.waits)}; {len(results.errors)} errors; "
        f"{memory.peak:.0f} MB; {cpu:.1f} s of processor, {cpu / results.seconds:.0%} busy",
        is_served_well or is_baseline,
    )
    _report_details(results, files)
    return cpu / len(results.waits), is_served_well


def cpu_per_response(students=(100,), changes=CHANGES):
    """A busy server declines sweeps, so the ratio has to be read with the number of sweeps delivered."""
    for size in students:
        ours, _ = _run_class(size, changes)
        stock, _ = _run_class(size, changes, is_baseline=True)
        result = f"{1000 * ours:.0f} ms; stock Streamlit {1000 * stock:.0f} ms: {ours / stock:.2f}"
        report(f"Processor time for each answer, with {size} students", result)


def _largest_class(sizes, changes, is_baseline=False):
    """Try the sizes in increasing order until one is not served well, and return the size before it."""
    largest = 0
    for size in sorted(sizes):
        _, is_served_well = _run_class(size, changes, is_baseline, may_stop_early=True)
        if not is_served_well:
            break
        largest = size
    return largest


def capacity(students=(250, 375, 500), baseline_students=(10, 25, 50), changes=CHANGES):
    stock, ours = _largest_class(baseline_students, changes, is_baseline=True), _largest_class(students, changes)
    result = f"{ours or 'none'} of {list(students)}; stock Streamlit {stock or 'none'} of {list(baseline_students)}"
    report("Largest class with 95% within 1 s, under 690 MB", result, ours >= 500)
