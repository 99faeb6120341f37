"""A sweep computes the pictures at all stops (values) of a slider. Its cost is limited, and visitors share it."""

import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from bayesviz.engine.link import Link
from bayesviz.engine.sweeps import frames_along
from bayesviz.hosts import sweep_queue
from bayesviz.kit.settings import with_changes
from bayesviz.language.languages import ENGLISH
from bayesviz.progress import checkpoint
from tests.links import PRESETS, change_settings, open_link

FILE = b"length,weight,fish\n31,410,carp\n33,450,carp\n52,980,pike\n55,1040,pike\n58,1110,pike\n"


def sweep_of(link, name, prefetch=False):
    return sweep_queue.sweep_unless_busy(link.lesson, link.settings.without(name), name, ENGLISH, prefetch)


def test_a_sweep_stops_inside_a_slow_frame_once_its_seconds_are_used_up(monkeypatch):
    clock = SimpleNamespace(seconds=100, thread_time=lambda: clock.seconds)
    monkeypatch.setattr(sweep_queue, "time", clock)

    def frames(durations):
        for duration in durations:
            for _ in range(duration):
                clock.seconds += 1
                checkpoint()
            yield duration

    assert list(sweep_queue.within_time_limit(frames([1, 2, 60, 1]), seconds=4)) == [1, 2]
    assert clock.seconds == 105
    assert list(sweep_queue.within_time_limit(frames([60, 1]), seconds=4)) == [
        60
    ]  # The first frame is always computed.


def test_a_sweep_of_a_file_does_not_hold_up_one_of_built_in_data(monkeypatch):
    started, finish = threading.Event(), threading.Event()

    def slow_on_a_file(lesson, settings, name):
        if settings.upload:
            started.set()
            finish.wait()
        yield from frames_along(lesson, settings, name)

    monkeypatch.setattr(sweep_queue, "frames_along", slow_on_a_file)
    file_links = [
        open_link("boundaries", FILE + b"%d,700,carp\n" % length) for length in range(40, 40 + sweep_queue.MAX_SWEEPS)
    ]
    with ThreadPoolExecutor(len(file_links) + 1) as pool:
        try:
            slow = [pool.submit(sweep_of, link, "k") for link in file_links]
            assert started.wait(30)
            assert pool.submit(sweep_of, open_link("urns?draws=brbbrrb"), "prior").result(30)
        finally:
            finish.set()
        assert all(each.result() for each in slow)


def test_a_busy_server_skips_prefetches_but_not_sweeps_that_are_wanted_or_cached(monkeypatch):
    monkeypatch.setattr(sweep_queue, "MAX_RECENT_SWEEPS", 2)
    monkeypatch.setattr(sweep_queue, "_recent_sweeps", {})
    first, second, third = (open_link(f"urns?draws=rbbrb{draws}") for draws in ("rr", "rb", "bb"))
    assert sweep_of(first, "prior", prefetch=True)
    assert sweep_of(second, "prior", prefetch=True)
    assert sweep_of(third, "prior", prefetch=True) == b""
    assert sweep_of(third, "prior")
    assert sweep_of(third, "prior", prefetch=True)


@pytest.mark.parametrize("preset", PRESETS)
def test_moving_a_slider_gives_the_same_result_without_the_earlier_link(preset):
    """web/state/requests.js leaves the earlier link out of such a request, so that a shared cache can answer it."""
    link = open_link(preset)
    controls = link.settings.describe()
    if any(each["widget"]["kind"] == "paint" and each["name"] in link.query for each in controls):
        return  # The frontend sends the earlier link if points were added or edited.
    for control in controls:
        if control["widget"]["kind"] != "slider":
            continue
        stops = [stop for stop, _ in control["widget"]["stops"]]
        for stop in stops[0], stops[len(stops) // 2], stops[-1], None:
            with_earlier_link = change_settings(link, **{control["name"]: stop})
            without_it = Link.read(link.lesson, with_changes(link.query, {control["name"]: stop}))
            assert (without_it.query, without_it.notices) == (with_earlier_link.query, with_earlier_link.notices), (
                control["name"],
                stop,
            )
