"""The place at which the curve is asked for a prediction: a number, or a date where x stands for dates."""

import math
from fractions import Fraction
from typing import Self

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.curves.sample import SampleSettings
from bayesviz.lessons.curves.settings import exactly
from bayesviz.lessons.curves.source import MAX_MAGNITUDE, SourceSettings, unpainted_points

MAX_DATES = 60  # stops of the slider


class Asked(SampleSettings):
    at = kit.DateSlider(
        lambda s: say("Predict at date") if s.timeline() else say("Predict at x"),
        lambda s: s.middle(),
        lambda s: s.places(),
        limits=(-MAX_MAGNITUDE, MAX_MAGNITUDE),
        decimals=80,
        show=exactly,
        rare=True,
        check=lambda s: s.place(),
    )

    def place(self) -> Fraction:
        """The value of `at`. Among dates, a number such as 2030 is a year."""
        at, has_dates = self.at, self.timeline() is not None
        if isinstance(at, kit.Moment) == has_dates:
            return at
        if not has_dates:
            raise kit.InputError(say("These points have numbers for x, so predict at a number and not at a date."))
        if at.denominator != 1 or not 1_000 <= at <= 9_999:
            raise kit.InputError(say("These points have dates for x, so predict at a date such as 2024-01-31."))
        return kit.Moment.of(np.datetime64(str(at)))

    def place_x(self) -> float:
        timeline, at = self.timeline(), self.place()
        return float(timeline.x(at) if timeline else at)

    def after_change(self, earlier: Self) -> Self:
        """A place is dropped when typed points change between dates and numbers."""
        settings = super().after_change(earlier)
        if "at" not in settings.chosen:
            return settings
        if isinstance(settings.at, kit.Moment) == (settings.timeline() is not None):
            return settings
        return (
            settings.without("at")
            if settings.at == earlier.chosen.get("at")
            else settings.with_values(at=settings.place())
        )

    def _step(self) -> Fraction:
        size = np.ptp(self.unpainted().plane.x) / 25
        return max(step for step in kit.nice_steps(size)[:-1] if step <= size * 1.001)

    def middle(self) -> Fraction:
        if self.timeline():
            dates = self.places()
            return dates[len(dates) // 2]
        step = self._step()
        return round(sum(self.unpainted().plane.x) / 2 / step) * step

    def places(self) -> list[Fraction]:
        ends = self.unpainted().plane.x
        if self.timeline():
            return list(_stops(self.only(SourceSettings), *ends))
        step = self._step()
        low, high = (end / step for end in ends)
        return [number * step for number in range(math.ceil(low - 1e-9), math.floor(high + 1e-9) + 1)]

    def track(self, low: float, high: float) -> kit.Track:
        """For a handle that moves the place between these two x."""
        if not self.timeline():
            return kit.Track(self.place_x(), low, high, float(self._step()))
        stops = list(_stops(self.only(SourceSettings), low, high).values())
        return kit.Track(self.place_x(), low, high, (high - low) / len(stops), stops=stops)


@kit.remember
def _stops(source: SourceSettings, low: float, high: float) -> dict[Fraction, tuple[float, str]]:
    """The round dates between two x, each with its x and its text. They are no finer than the points' own."""
    data = unpainted_points(source)
    timeline = data.plane.timeline
    assert timeline
    dates = map(kit.Moment.of, timeline.round_dates(low, high, MAX_DATES, timeline.precision(data.points[:, 0])))
    return {date: (float(timeline.x(date)), str(date)) for date in dates}
