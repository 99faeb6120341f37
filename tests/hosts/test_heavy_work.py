"""Slow work on large tables is scheduled, cancelled and freed properly, and its optimisations change no result."""

import contextlib
import math
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn import naive_bayes

import bayesviz as bv
from bayesviz import cache
from bayesviz.course import COURSE
from bayesviz.data.upload import UploadStore, read_upload
from bayesviz.hosts import jobs, scheduling
from bayesviz.progress import Cancelled, checkpoint
from tests.links import changed, frame, opened, rows, scene

FILE = b"u,v,class\n0,0,a\n0,1,a\n5,5,b\n5,6,b\n"
RNG = np.random.RandomState(0)


@given(st.integers(0, 999), st.sampled_from([2, 3, 9]), st.sampled_from([0.5, 1]), st.sets(st.integers(0, 3)))
def test_tan_sums_out_what_is_unknown_as_counting_by_hand_does(seed, values, alpha, unknown):
    rng = np.random.RandomState(seed)
    X, y = rng.randint(values, size=(30, 4)), np.arange(30) % 2
    model, seen = bv.TAN(alpha=alpha).fit(X, y), [np.unique(column) for column in X.T]

    def joint(row, label):
        chance = (15 + alpha) / (30 + 2 * alpha)
        for j in range(4):
            parent = model.parents_.get(j)
            alike = (y == label) & (True if parent is None else X[:, parent] == row[parent])
            chance *= ((X[alike, j] == row[j]).sum() + alpha) / (alike.sum() + alpha * len(seen[j]))
        return chance

    unknown = sorted(unknown)[:3]
    fillings = list(product(*(seen[j] if j in unknown else [X[0, j]] for j in range(4))))
    asked = [[None if j in unknown else X[0, j] for j in range(4)], X[1].tolist()]
    expected = [[sum(joint(row, label) for row in each) for label in (0, 1)] for each in (fillings, [X[1]])]
    assert np.exp(model.joint_log_likelihood(asked)) == pytest.approx(np.array(expected), rel=1e-9, abs=0)


@given(st.integers(0, 999), st.sampled_from([bv.TAN, bv.AODE, lambda: bv.SPODE(1)]), st.sampled_from([3, 20]))
def test_taking_a_fold_off_the_counts_is_fitting_without_it(seed, make, values):
    X, y = np.random.RandomState(seed).randint(values, size=(40, 3)).astype(float), np.arange(40) % 2
    X[::7, 2] = 0 if make is bv.TAN else np.nan
    held = np.arange(40) % 5 == 0
    assert make().fit(X, y).without(held).predict_proba(X) == pytest.approx(
        make().fit(X[~held], y[~held]).predict_proba(X)
    )


def test_repair_states_its_bound():
    file = "wide,u,v,class\n" + "".join(f"w{i // 2},{i % 3},{i % 5},{'ab'[i % 2]}\n" for i in range(5_002))
    assert "and 2 features of at most 2,500 values" in frame("dependence?view=repair", file.encode()).note


def test_columns_of_a_thousand_categories_are_repaired():
    table = pd.DataFrame({"a": RNG.randint(1_000, size=4_000), "label": np.arange(4_000) % 8})
    table = table.assign(a="a" + table.a.astype(str), b="b" + (table.a // 2 * 2 + table.label % 2).astype(str))
    file = table[["a", "b", "label"]].to_csv(index=False).encode()
    scores = rows(scene("dependence?view=repair&links=0&label=label&kinds=category_category", file), "Cross")
    assert scores["TAN"] == pytest.approx(scores["naive Bayes"])
    assert math.isfinite(scores["AODE"][1])


@pytest.mark.parametrize(
    ("ours", "theirs"), [(bv.MultinomialNB, naive_bayes.MultinomialNB), (bv.BernoulliNB, naive_bayes.BernoulliNB)]
)
def test_another_alpha_on_the_same_counts_of_a_large_vocabulary(ours, theirs):
    X, y = (
        sparse.random_array((2_500, 70_000), density=0.0005, random_state=0, format="csr").ceil(),
        np.arange(2_500) % 3,
    )
    counted = ours().fit(X, y)
    for alpha in 0.1, 3:
        assert counted.smoothed_by(alpha).predict_proba(X) == pytest.approx(
            theirs(alpha=alpha).fit(X, y).predict_proba(X), abs=1e-7
        )


@pytest.mark.parametrize(
    ("link", "change"),
    [
        ("naive-bayes", {"alpha": "0.3"}),
        ("text", {"alpha": "0.3", "message": "x"}),
        ("dependence?view=repair", {"links": "0"}),
    ],
)
def test_a_lead_slider_counts_nothing_again(link, change, monkeypatch):
    file = "colour,words,class\n" + "".join(f"{'rgb'[i % 3]},word{i % 7} x,{'ab'[i % 2]}\n" for i in range(60))
    first = opened(link, file.encode())
    before = first.scene()
    monkeypatch.setattr("bayesviz.classifiers.counting.CountingClassifier.partial_fit", None)
    assert changed(first, **change).scene().tables != before.tables


@given(st.text(st.characters(max_codepoint=127)))
def test_plain_text_has_the_words_that_it_has_beside_another_script(text):
    assert [*bv.tokenise(text), "é"] == bv.tokenise(f"{text} é")


@pytest.mark.parametrize(
    "make", [bv.GaussianNB, bv.NaiveBayes, bv.CategoricalNB, bv.LeastSquares, lambda: bv.KNN(1), bv.TAN, bv.AODE]
)
@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csc_matrix, sparse.coo_array])
def test_a_dense_model_refuses_sparse_input_with_a_sentence(make, form):
    X, y = np.eye(4), [0, 0, 1, 1]
    for misuse in (
        lambda: make().fit(form(X), y),
        lambda: make().fit(X, y).predict(form(X)),
        lambda: bv.cross_validate(make, form(X), y, np.arange(4) % 2),
    ):
        with pytest.raises(bv.InputError, match="sparse"):
            misuse()


def test_heavy_work_takes_turns_and_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(scheduling, "LIGHT_WORK_SECONDS", 0)
    file, running, finish = opened("boundaries", FILE).settings, threading.Semaphore(0), threading.Event()

    def heavy():
        checkpoint()
        running.release()
        return finish.wait(30)

    with ThreadPoolExecutor(6) as pool:
        results = [pool.submit(scheduling.run_in_slot, file, heavy) for _ in range(6)]
        assert running.acquire(timeout=30)
        assert scheduling.run_in_slot(COURSE.lessons["urns"].settings(), lambda: "urns") == "urns"
        assert scheduling.run_in_slot(file, lambda: "light") == "light"
        assert not running.acquire(blocking=False)
        finish.set()
        assert [each.result() for each in results] == [True] * 6


def test_long_work_tells_its_progress_and_stops_when_something_else_is_wanted():
    worker, started, stopped = jobs.Worker(), threading.Event(), threading.Event()
    slots = threading.Semaphore(3)

    def endless():
        try:
            while not stopped.wait(0.01):
                checkpoint("Counting: 40%")
                started.set()
        except Cancelled:
            stopped.set()

    with pytest.raises(jobs.Unfinished):
        worker.result("first", endless, slots, group="table")
    assert started.wait(30)
    with pytest.raises(jobs.Unfinished, match="Counting: 40%"):
        worker.result("a slider moved", lambda: 1, slots, group="table")
    assert not stopped.is_set()
    with contextlib.suppress(jobs.Unfinished):
        worker.result("other data", lambda: 2, slots, group="other")
    assert stopped.wait(30)


def test_what_was_read_goes_with_the_last_visitor_who_has_the_file():
    content = FILE + b"7,7,b\n"
    shelves, reading = [UploadStore(), UploadStore()], opened("boundaries").settings.data.file.options
    mine, _ = (store.receive("p", "a.csv", len(content), 0, content) for store in shelves)
    read_upload(mine, reading)
    remembered = []
    for store in shelves:
        store.clear()
        remembered.append(cache.is_remembered(read_upload, mine, reading))
    assert (remembered, mine.closed) == ([True, False], True)


def test_built_in_work_does_not_evict_a_file():
    settings = opened("boundaries", FILE).settings
    assert len(settings.data.table)
    block = cache.remember(lambda number: np.zeros(cache.BUILT_IN_CACHE_BYTES // 2, np.uint8))
    for number in range(8):
        block(number)
    assert cache.is_remembered(read_upload, settings.upload, settings.data.file.options)
