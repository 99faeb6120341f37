"""The benchmarks that need no server: the cost of each sweep, and kNN against scikit-learn."""

import time
from functools import partial

from sklearn.neighbors import KNeighborsClassifier

import bayesviz as bv
from bayesviz.engine.packing import pack
from bayesviz.engine.sweeps import frames_along
from bayesviz.hosts.streamlit.memory import reduce_memory_use
from bayesviz.language.languages import ENGLISH
from bench.tools import MB, VIEWS, report, seconds
from tests.links import opened, page


def _sweep(link, name):
    return pack(frames_along(link.lesson, link.settings, name), ENGLISH)


def _processor_seconds(work):
    start = time.process_time()
    return work(), time.process_time() - start


def sweeps():
    reduce_memory_use()  # one thread for the matrices, as on the server
    for text in VIEWS:
        link = opened(text)
        lead = next(control for control in link.settings.describe() if control.get("lead"))
        _, first = _processor_seconds(partial(page, link))
        sweep, took = _processor_seconds(partial(_sweep, link, lead["name"]))
        figure = f"picture {first:.2f} s; {len(lead['widget']['stops'])} stops, {took:.2f} s, {len(sweep) / MB:.2f} MB"
        report(f"Sweep of {text}", figure, first <= 0.5 and took <= 3 and len(sweep) <= MB)


def _ours(X, y, cells):
    return bv.KNN(100).fit(X, y).rank(cells).winners_by_k()


def _theirs(X, y, cells):
    return [KNeighborsClassifier(k).fit(X, y).predict(cells) for k in range(1, 101)]


def knn():
    cells = opened("boundaries").settings.population_parameters().plane().cells()
    for n, goal in (200, 30), (2_000, 10):
        sample = *bv.population("mixture", 30).sample(n, 0), cells
        ours, theirs = seconds(partial(_ours, *sample), 3), seconds(partial(_theirs, *sample))
        figure = f"{ours:.3f} s, scikit-learn {theirs:.1f} s: {theirs / ours:.0f}×"
        report(f"kNN for k = 1…100 at {n:,} points", figure, theirs / ours >= goal)
