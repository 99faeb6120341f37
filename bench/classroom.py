"""A class on a server with one core. Each student fetches the page and its scripts, and then makes changes."""

import json
import re
import resource
import subprocess
import sys
from contextlib import contextmanager

import numpy as np
import psutil

from bench.sliders import chromium
from bench.tools import RELEASE, Memory, command, released, report
from tests.browser.harness import ROOT, Visitor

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


def _first_visit(browser, server):
    """The path, Accept header and status of each file that a browser with nothing cached fetches, the page first."""
    responses = []
    with browser.new_page() as page:
        page.on("response", lambda response: responses.append(response))
        page.set_default_timeout(90_000)
        Visitor(page, server.address).open("boundaries").swept("k")
        page.wait_for_load_state("networkidle")
        return [
            (each.url.removeprefix(server.address), each.request.header_value("accept") or "*/*", each.status)
            for each in responses
            if each.url.startswith(server.address) and not CALL.search(each.url)
        ]


def _files(server):
    """The second visit counts, as Streamlit fetches more to show that a cold server is slow."""
    with chromium() as browser:
        _first_visit(browser, server)
        return _first_visit(browser, server)


def _waits(waits):
    return "median {:.2f} s, 95% {:.2f} s".format(*np.percentile(waits, [50, 95])) if waits else "none"


def _report_details(told, files):
    came = [sweep for sweep in told["sweeps"] if sweep["wait"] is not None]
    different, missed = len({sweep["key"] for sweep in came}), len(told["sweeps"]) - len(came)
    waits = _waits([sweep["wait"] for sweep in came])
    report("  Sweeps", f"{len(came):,} delivered, {different:,} different, {waits}; {missed:,} passed over or given up")
    report("  Other requests", f"{len(files)} files each; {told['pings']:,} pings, {told['alarms']:,} too late")
    lag, worst = np.percentile(told["client_lags"], [99, 100])
    load = f"{told['client_cpu'] / told['seconds']:.0%} busy; 99% of timers within {lag:.2f} s, all in {worst:.2f} s"
    report("  The clients' own process", load, lag <= 0.1)
    if told["errors"]:
        report("  The first error", told["errors"][0], False)


def _attended(checkout, students, changes, may_give_up=False):
    """Reports on one class. Returns the server's processor time, and whether the class was well served."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # A student has up to seven sockets.
    is_baseline = checkout != ROOT
    with command(checkout) as server:
        plan = {"port": server.port, "students": students, "changes": changes, "files": _files(server)}
        plan |= {"is_baseline": is_baseline, "may_give_up": may_give_up}
        words = [sys.executable, "-P", ROOT / "bench/attend.py", json.dumps(plan)]
        with on_one_core(server) as process, Memory(process.pid) as memory:
            before = sum(process.cpu_times()[:2])
            printed = subprocess.run(words, env=server.environment, cwd=checkout, check=True, stdout=subprocess.PIPE)
            spent = sum(process.cpu_times()[:2]) - before
        process.kill()  # It would first work off its queue.
    told = json.loads(printed.stdout)
    holds = not told["errors"] and np.percentile(told["waits"], 95) <= 1 and memory.peak < 690
    report(
        f"{students} students, {RELEASE if is_baseline else 'now'}{', stopped early' if told['gave_up'] else ''}",
        f"{len(told['waits']):,} answers, {_waits(told['waits'])}; {len(told['errors'])} errors; "
        f"{memory.peak:.0f} MB; {spent:.1f} s of processor, {spent / told['seconds']:.0%} busy",
        holds or is_baseline,
    )
    _report_details(told, plan["files"])
    return spent, holds


def classroom(students=(100,), changes=CHANGES):
    """A server that is full passes over sweeps, so the ratio has to be read with the numbers of those."""
    for size in students:
        ours, theirs = (_attended(checkout, size, changes)[0] for checkout in (ROOT, released()))
        what = f"Processor time for {size}, against {RELEASE}"
        report(what, f"{ours / theirs:.2f}; must be 0.5, goal 0.25", ours <= theirs / 2)


def _largest(checkout, sizes, changes):
    """The last of these sizes before the first that is not well served."""
    largest = 0
    for size in sorted(sizes):
        if not _attended(checkout, size, changes, may_give_up=True)[1]:
            break
        largest = size
    return largest


def capacity(students=(250, 375, 500), baseline_students=(125, 175, 250), changes=CHANGES):
    theirs, ours = _largest(released(), baseline_students, changes), _largest(ROOT, students, changes)
    figure = f"{ours or 'none'} of {list(students)}; {RELEASE} {theirs or 'none'} of {list(baseline_students)}"
    report("Largest class with 95% within 1 s, under 690 MB", figure, ours > 0 and ours >= 2 * theirs)
