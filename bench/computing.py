"""What needs no server: the size of sweeps, and kNN against scikit-learn."""

from functools import partial

from sklearn.neighbors import KNeighborsClassifier

import bayesviz as bv
from bayesviz.engine.packing import pack
from bayesviz.engine.sweeps import frames_along
from bayesviz.language.messages import ENGLISH
from bench.tools import MB, VIEWS, report, seconds
from tests.links import opened


def _sweep(link, name):
    return pack(frames_along(link.lesson, link.settings, name), ENGLISH)


def sweeps():
    for text in VIEWS:
        link = opened(text)
        lead = next(control for control in link.settings.describe() if control.get("lead"))
        sweep = partial(_sweep, link, lead["name"])
        took, size = seconds(sweep), len(sweep()) / MB
        report(f"Sweep of {text}", f"{size:.2f} MB, {len(lead['widget']['stops'])} stops, {took:.2f} s", size <= 1)


def _ours(X, y, cells):
    return bv.KNN(100).fit(X, y).rank(cells).winners_by_k()


def _theirs(X, y, cells):
    return [KNeighborsClassifier(k).fit(X, y).predict(cells) for k in range(1, 101)]


def knn():
    cells = opened("boundaries").settings.plane().cells()
    for n, goal in (200, 30), (2_000, 10):
        sample = *bv.population("mixture", 30).sample(n, 0), cells
        ours, theirs = seconds(partial(_ours, *sample), 3), seconds(partial(_theirs, *sample))
        figure = f"{ours:.3f} s, scikit-learn {theirs:.1f} s: {theirs / ours:.0f}×"
        report(f"kNN for k = 1…100 at {n:,} points", figure, theirs / ours >= goal)
