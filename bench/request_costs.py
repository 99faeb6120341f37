"""The processor time of many kinds of request to the engine."""

import gc
import time
from functools import partial

import numpy as np
import pandas as pd
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from bayesviz.course import COURSE
from bayesviz.engine.sweeps import stops_along
from bayesviz.exports.homework import different_problems
from bayesviz.progress import listening
from bench.tools import VIEWS, report
from tests.links import changed, opened, page, prompted

MOVES = 8
OTHER_MACHINES = "name_chance_wins_losses~Bell_0.55_0_0~Cherry_0.7_0_0~Lemon_0.3_0_0"


def clouds(rows, classes, seed=0):
    """Four measurements in different units, and a class."""
    rng = np.random.RandomState(seed)
    labels = rng.randint(classes, size=rows)
    points = 1.2 * rng.randn(classes, 4)[labels] + rng.randn(rows, 4)
    table = pd.DataFrame(points * [3, 40, 0.2, 700] + [170, 2_000, 9, 50_000], columns=["cm", "grams", "pH", "price"])
    return table.round(5).assign(kind=np.array(list("abcdefgh"))[labels]).to_csv(index=False).encode()


def series(rows):
    rng = np.random.RandomState(1)
    x = np.sort(rng.uniform(50, 120, rows))
    table = pd.DataFrame({"depth": x, "level": 310 + 1.3 * x + 4 * np.sin(x / 5) + rng.randn(rows)})
    return table.round(4).to_csv(index=False).encode()


def measured(work):
    """Its seconds, and the longest stretch of them without a checkpoint."""
    times = [time.process_time()]
    with listening(lambda doing: times.append(time.process_time())):
        work()
    times.append(time.process_time())
    return times[-1] - times[0], float(np.diff(times).max())


def drawn(link):
    """The link, once its opening picture is in the cache."""
    page(link)
    return link


def change(link, **changes):
    def work():
        assert not page(changed(link, **changes))["notices"]

    return measured(work)


def slowest_slider(text):
    """Of the view's sliders, each moved by one stop."""
    link = drawn(opened(text))
    names = [control["name"] for control in link.settings.describe() if control["widget"]["kind"] == "slider"]
    neighbours = {name: [stop for stop, _ in stops_along(link.settings, name)][1:2] for name in names}
    return max(change(link, **{name: stop}) for name, stops in neighbours.items() for stop in stops)


def dragged_point(view, rows=None):
    """The median of some moves aslant."""
    link = drawn(opened(f"curves?view={view}", rows and series(rows)))
    data = link.settings.sample().data
    places = data.points[3] + np.arange(1, MOVES + 1)[:, None] * data.point_set.tolerance
    return np.median([change(link, paint=f"m_3_{x:.5f}_{y:.5f}") for x, y in places], axis=0).tolist()


def on_file(text, rows, classes, **changes):
    return change(drawn(opened(text, clouds(rows, classes))), **changes)


def kernels(rows, classes):
    link = prompted(drawn(opened("naive-bayes?view=density", clouds(rows, classes))), "Give all numbers")
    return measured(partial(page, link))


def homework(slug):
    return measured(partial(different_problems, COURSE.lessons[slug], 100, 3, 1))


def scikit_learn_map():
    """The work of the stock Streamlit page: 200 points, k = 12, and a grid of 150 × 150 cells."""
    rng = np.random.RandomState(0)
    KNeighborsClassifier(12).fit(rng.randn(200, 2), np.arange(200) % 2).predict_proba(rng.randn(150**2, 2))


def cases():
    """What is timed, how, and the goal in seconds. A slider leaves 15 ms of its 100 to the transport."""
    for text in VIEWS:
        yield f"Slowest slider of {text[:40]}", partial(slowest_slider, text), 0.085
    for view in "fit", "prior", "line", "evidence":
        yield f"A point dragged on curves?view={view}", partial(dragged_point, view), 0.02
        for rows, goal in (16, 0.05), (2_000, 0.05), (100_000, 0.5):
            yield f"    among {rows:,} points of a file", partial(dragged_point, view, rows), goal
    yield "A bandit's chance dragged", lambda: change(drawn(opened("bandits")), machines=OTHER_MACHINES), 0.1
    yield "Baskets of up to 200 apples", lambda: change(drawn(opened("apples")), largest="200"), 0.5
    yield "16 hidden units, 8 classes", partial(on_file, "network", 3_000, 8, hidden="16"), 2
    yield "Polynomials on 100,000 rows", partial(on_file, "overfitting?view=degree", 100_000, 3, ridge="1"), 2
    for classes in 3, 8:
        yield f"Four kernel densities, 100,000 rows, {classes} classes", partial(kernels, 100_000, classes), 5
    for slug in "bandits", "naive-bayes":
        yield f"300 problems on {slug}", partial(homework, slug), 3


def requests():
    """Each figure is the processor time of a whole page, and then its longest stretch without a checkpoint."""
    threadpool_limits(1)  # as on the server
    unit, _ = min(measured(scikit_learn_map) for _ in range(3))
    report("One kNN map with scikit-learn, as the unit", f"{1000 * unit:,.0f} ms")
    for what, case, goal in cases():
        gc.collect()  # Otherwise a collection that is due would count against whichever case it falls in.
        took, stretch = case()
        report(what, f"{1000 * took:,.0f} ms ({1000 * stretch:,.0f}): {took / unit:.2f} units", took <= goal)
