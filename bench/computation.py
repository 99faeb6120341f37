"""Times two computations without a server: the pictures for all positions of a slider, and kNN for every k."""

import time
from functools import partial
from timeit import repeat, timeit

from sklearn.neighbors import KNeighborsClassifier

import bayesviz as bv
from bayesviz.engine.packing import pack
from bayesviz.engine.sweeps import frames_along
from bayesviz.hosts.streamlit.memory import reduce_memory_use
from bayesviz.language.languages import ENGLISH
from bench.common import MB, VIEW_LINKS, report
from tests.links import open_link, render_page


def sweep_costs():
    """Report the cost of each view's first picture and of its sweep, the pictures along its main slider."""
    reduce_memory_use()  # This also limits NumPy to one thread, as on the server.
    for address in VIEW_LINKS:
        link = open_link(address)
        slider = next(control for control in link.settings.describe() if control.get("lead"))
        start = time.process_time()
        render_page(link)
        page_seconds = time.process_time() - start
        start = time.process_time()
        sweep = pack(frames_along(link.lesson, link.settings, slider["name"]), ENGLISH)
        sweep_seconds = time.process_time() - start
        report(
            f"Sweep of {address}",
            f"picture {page_seconds:.2f} s; {len(slider['widget']['stops'])} stops, "
            f"{sweep_seconds:.2f} s, {len(sweep) / MB:.2f} MB",
            page_seconds <= 0.5 and sweep_seconds <= 3 and len(sweep) <= MB,
        )


def _predict_with_bayesviz(X, y, grid):
    return bv.KNN(100).fit(X, y).rank(grid).winners_by_k()


def _predict_with_scikit_learn(X, y, grid):
    return [KNeighborsClassifier(k).fit(X, y).predict(grid) for k in range(1, 101)]


def knn_against_scikit_learn():
    grid = open_link("boundaries").settings.population_parameters().plot_area().cells()
    for n, speedup_goal in (200, 30), (2_000, 10):
        X, y = bv.population("mixture", 30).sample(n, 0)
        ours = min(repeat(partial(_predict_with_bayesviz, X, y, grid), number=1, repeat=3))
        theirs = timeit(partial(_predict_with_scikit_learn, X, y, grid), number=1)
        result = f"{ours:.3f} s, scikit-learn {theirs:.1f} s: {theirs / ours:.0f}×"
        report(f"kNN for k = 1…100 at {n:,} points", result, theirs / ours >= speedup_goal)
