"""The caches: which results are shared, how their bytes are counted, and when they are dropped."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pytest

from bayesviz import cache, kit
from bayesviz.course import COURSE
from bayesviz.engine.link import Link
from bayesviz.engine.page import build_page


@pytest.fixture(autouse=True)
def clear_file_cache():
    cache.forget_files(keep=lambda digest: False)
    yield
    cache.forget_files(keep=lambda digest: False)


def array_of_size(fraction_of_limit):
    return np.zeros(int(fraction_of_limit * cache.BUILT_IN_CACHE_BYTES), np.uint8)


def test_an_array_that_entries_share_is_counted_once():
    shared = array_of_size(0.6)
    cached_entry = cache.remember(lambda number: {"number": number, "points": shared[number:]})
    for number in range(5):
        cached_entry(number)
    assert all(cache.is_remembered(cached_entry, number) for number in range(5))


def test_a_shared_array_counts_until_its_last_entry_is_evicted():
    shared = array_of_size(0.6)
    cached_entry, other = cache.remember(lambda number: [shared]), cache.remember(array_of_size)
    cached_entry(0), cached_entry(1), other(0.5)
    assert [cache.is_remembered(cached_entry, 0), cache.is_remembered(cached_entry, 1)] == [False, False]
    other(0.4)
    assert [cache.is_remembered(other, 0.5), cache.is_remembered(other, 0.4)] == [True, True]


def test_a_result_over_the_limit_is_returned_and_evicts_nothing():
    remembered = cache.remember(array_of_size)
    remembered(0.1)
    assert len(remembered(2)) == 2 * cache.BUILT_IN_CACHE_BYTES
    assert [cache.is_remembered(remembered, 0.1), cache.is_remembered(remembered, 2)] == [True, False]


def test_the_cache_is_bounded_in_bytes_and_shares_work():
    calls, barrier = [], threading.Barrier(4)

    @cache.remember
    def allocate(number):
        calls.append(number)
        return {"view": np.zeros(cache.BUILT_IN_CACHE_BYTES // 3, np.uint8)[:1]}

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (barrier.wait(), allocate(0)), range(4)))
    for number in 1, 2, 0:
        allocate(number)
    assert calls == [0, 1, 2, 0]


@dataclass(frozen=True)
class File:
    digest: str


def test_built_in_data_is_evicted_to_make_room_for_files():
    megabytes = cache.remember(lambda source, size: np.zeros(size * 2**20, np.uint8))
    older, newer, first, second = ("older", 50), ("newer", 35), (File("a"), 65), (File("b"), 65)
    for arguments in older, newer, first:
        megabytes(*arguments)
    assert cache.is_remembered(megabytes, *older)  # The caches hold 150 MB, and their limit is 170 MB.
    megabytes(*second)
    assert [cache.is_remembered(megabytes, *each) for each in (older, newer, first, second)] == [False, *[True] * 3]


class Sample(kit.Settings):
    n = kit.Count("Points", 10, range(1, 100))


class Fitting(Sample):
    k = kit.Count("Neighbours", 3, [1, 3, 5])


class Growing(Fitting):
    n = Sample.n.copy_with(default=lambda settings: 7 * settings.k)


def test_a_subset_of_the_settings_follows_each_change_that_affects_it():
    fitting, growing = Fitting({"n": 40}), Growing()
    assert (fitting.only(Sample).n, growing.only(Sample).n) == (40, 21)
    assert fitting.with_values(k=5).only(Sample) is fitting.only(Sample)
    assert fitting.with_values(n=41).only(Sample).n == 41
    assert growing.with_values(k=5).only(Sample).n == 35


def test_a_typed_value_is_added_to_the_slider_only_for_its_own_link():
    def stops(k):
        return [text for text, _ in Fitting.k.widget(Fitting({"k": k}))["stops"]]

    assert [stops(3), stops(4), stops(5)] == [["1", "3", "5"], ["1", "3", "4", "5"], ["1", "3", "5"]]


def test_a_page_computes_its_result_once():
    computed = []
    view = kit.View(
        "How many?",
        Fitting,
        lambda settings: computed.append(settings.k) or settings.k,
        lambda k: kit.Frame(f"{k} neighbours", []),
        lambda k: kit.Scene("Count them.", kit.Answer("How many?", k)),
    )
    page = build_page(COURSE, Link.read(kit.Lesson("counting", "Counting", view), {"k": "5", "answered": "1"}))
    assert (page["answer_key"]["text"], computed) == ("5", [5])
