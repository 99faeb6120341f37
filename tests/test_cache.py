"""The caches: which results are shared, how their bytes are counted, and when they are dropped."""

from dataclasses import dataclass

import numpy as np
import pytest

from bayesviz import cache, kit
from bayesviz.course import COURSE
from bayesviz.engine.link import Link
from bayesviz.engine.page import page_of


@pytest.fixture(autouse=True)
def no_files():
    cache.forget_files(keep=lambda digest: False)
    yield
    cache.forget_files(keep=lambda digest: False)


def block(share_of_budget):
    return np.zeros(int(share_of_budget * cache.BUILT_IN_CACHE_BYTES), np.uint8)


def test_an_array_that_entries_share_takes_its_room_once():
    shared = block(0.6)
    holder = cache.remember(lambda number: {"number": number, "points": shared[number:]})
    for number in range(5):
        holder(number)
    assert all(cache.is_remembered(holder, number) for number in range(5))


def test_a_shared_array_takes_room_until_its_last_holder_goes():
    shared = block(0.6)
    holder, other = cache.remember(lambda number: [shared]), cache.remember(block)
    holder(0), holder(1), other(0.5)
    assert [cache.is_remembered(holder, 0), cache.is_remembered(holder, 1)] == [False, False]
    other(0.4)
    assert [cache.is_remembered(other, 0.5), cache.is_remembered(other, 0.4)] == [True, True]


def test_a_result_beyond_the_budget_is_returned_and_evicts_nothing():
    remembered = cache.remember(block)
    remembered(0.1)
    assert len(remembered(2)) == 2 * cache.BUILT_IN_CACHE_BYTES
    assert [cache.is_remembered(remembered, 0.1), cache.is_remembered(remembered, 2)] == [True, False]


@dataclass(frozen=True)
class File:
    digest: str


def test_built_in_data_gives_way_to_files_within_the_total():
    megabytes = cache.remember(lambda source, size: np.zeros(size * 2**20, np.uint8))
    older, newer, first, second = ("older", 50), ("newer", 35), (File("a"), 65), (File("b"), 65)
    for arguments in older, newer, first:
        megabytes(*arguments)
    assert cache.is_remembered(megabytes, *older)  # 150 MB of 170
    megabytes(*second)
    assert [cache.is_remembered(megabytes, *each) for each in (older, newer, first, second)] == [False, *[True] * 3]


class Sample(kit.Settings):
    n = kit.Count("Points", 10, range(1, 100))


class Fitting(Sample):
    k = kit.Count("Neighbours", 3, [1, 3, 5])


class Growing(Fitting):
    n = Sample.n.copy_with(default=lambda settings: 7 * settings.k)


def test_a_part_of_the_settings_follows_each_change_that_bears_on_it():
    fitting, growing = Fitting({"n": 40}), Growing()
    assert (fitting.only(Sample).n, growing.only(Sample).n) == (40, 21)
    assert fitting.with_values(k=5).only(Sample) is fitting.only(Sample)
    assert fitting.with_values(n=41).only(Sample).n == 41
    assert growing.with_values(k=5).only(Sample).n == 35


def test_a_value_between_the_stops_is_a_stop_only_for_its_own_link():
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
    page = page_of(COURSE, Link.read(kit.Lesson("counting", "Counting", view), {"k": "5", "answered": "1"}))
    assert (page["answer_key"]["text"], computed) == ("5", [5])
