"""What the benchmarks share: the outside probe, a server's memory, and the table that they print."""

import atexit
import runpy
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import psutil

from tests.browser.harness import ROOT, Server

SHARED = ROOT.parent / "shared"
BASELINE = SHARED / "probe" / "baseline_app.py"
MB = 10**6
RELEASE = "27c3ec5"  # the last commit in which every request was a run of the page

# Every view that has a lead slider of its own.
VIEWS = [
    "urns",
    "hypotheses",
    "base-rates",
    "estimation",
    "estimation?view=coin",
    "estimation?view=experiments",
    "estimation?view=die",
    "apples",
    "voting",
    "sampling",
    "bandits",
    "bandits?view=play&plays=" + "123" * 20,
    *(f"curves?view={view}" for view in ("fit", "prior", "line", "evidence")),
    "boundaries",
    "boundaries?model=kernel",
    *(f"overfitting?view={view}" for view in ("k", "variance", "curves", "degree", "noise", "costs")),
    "network",
    "network?view=logistic",
    "naive-bayes",
    "naive-bayes?view=density&data=bus&held=0.5&kinds=kernel",
    "text",
    *(f"dependence?view={view}" for view in ("copy", "correlation", "repair")),
]


@cache
def probe():
    return SimpleNamespace(**runpy.run_path(str(SHARED / "probe" / "feel.py")))


@cache
def released():
    """A checkout of the commit to compare with."""
    folder = Path(tempfile.mkdtemp(prefix="bayesviz-release-"))
    atexit.register(shutil.rmtree, folder)
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def app(checkout):
    """Its server as Community Cloud starts it."""
    return Server(Server.streamlit(checkout / "app.py"), cwd=checkout, environment={"PYTHONPATH": str(checkout)})


def command(checkout):
    words = [sys.executable, "-m", "bayesviz", "--no-browser", "--port={port}"]
    return Server(words, cwd=checkout, environment={"PYTHONPATH": str(checkout)})


def report(what, figure, met=True):
    print(f"{what:<58} {figure}{'' if met else '   MISSED'}", flush=True)


def seconds(work, repeats=1):
    """The best of some runs."""

    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


class Memory:
    """Watches a process's resident memory, in MB."""

    def __init__(self, pid):
        self.process, self.done = psutil.Process(pid), threading.Event()
        self.start = self.peak = self.now()

    def now(self):
        return self.process.memory_info().rss / MB

    def watch(self):
        while not self.done.wait(0.02):
            self.peak = max(self.peak, self.now())

    def __enter__(self):
        self.watcher = threading.Thread(target=self.watch)
        self.watcher.start()
        return self

    def __exit__(self, *_):
        self.done.set()
        self.watcher.join()
