"""The target, which is the x or the date at which y is predicted. Two tabs have a slider for it, named `at`.

The slider's positions, or stops, follow the `unpainted` points, as they were before the visitor edited the picture.
"""

import math
from fractions import Fraction
from typing import NamedTuple, TypeVar

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.curves.regression import Curve
from bayesviz.lessons.curves.settings import PointSettings
from bayesviz.lessons.curves.source import MAX_MAGNITUDE
from bayesviz.lessons.curves.wording import all_digits, slider_text

MAX_DATE_STOPS = 60
ViewSettings = TypeVar("ViewSettings", bound=PointSettings)


def target_slider() -> kit.DateSlider:
    return kit.DateSlider(
        lambda s: say("Predict at date") if s.timeline() else say("Predict at x"),
        _middle_stop,
        _stops,
        limits=(-MAX_MAGNITUDE, MAX_MAGNITUDE),
        decimals=80,  # The visitor's own x may be tiny.
        show=slider_text,
        rare=True,  # It is shown under "More settings".
        check=read_target,
    )


class Target(NamedTuple):
    value: Fraction  # a `kit.Moment` if the target is a date
    x: float
    text: str

    def predict(self, curve: Curve) -> kit.Measured:
        """Return the curve's y here, with the digits that the picture can show."""
        return kit.Measured(curve.predict(np.array([self.x]))[0], np.ptp(curve.sample.data.plot_area.y) / 100)

    def date_note(self) -> str:
        """Say which x a date stands for, since the formulas have x where the question has a date."""
        if not isinstance(self.value, kit.Moment):
            return ""
        return say("The date {date} is x = {x}.", date=self.text, x=kit.decimal(self.x, 7))


def read_target(settings: PointSettings) -> Target:
    """Check the value of `at` against the kind of x. Among dates, a number such as 2030 is a year."""
    at, timeline = settings.value_of("at"), settings.timeline()
    if not timeline:
        if isinstance(at, kit.Moment):
            raise kit.InputError(say("These points have numbers for x, so predict at a number and not at a date."))
        return Target(at, float(at), all_digits(at))
    if not isinstance(at, kit.Moment):
        if at.denominator != 1 or not 1_000 <= at <= 9_999:
            raise kit.InputError(say("These points have dates for x, so predict at a date such as 2024-01-31."))
        at = kit.Moment.of(np.datetime64(str(at)))
    return Target(at, float(timeline.x(at)), str(at))


def adjust_target(settings: ViewSettings, earlier: ViewSettings) -> ViewSettings:
    """Drop the target when typed points change between dates and numbers, and turn a newly typed year into a date."""
    at = settings.non_defaults.get("at")
    if at is None or isinstance(at, kit.Moment) == (settings.timeline() is not None):
        return settings
    if at == earlier.non_defaults.get("at"):
        return settings.without("at")
    return settings.with_values(at=read_target(settings).value)


def _step(settings: PointSettings) -> Fraction:
    """Return a round distance that gives at least 25 stops along the x axis."""
    largest = np.ptp(settings.unpainted().plot_area.x) / 25
    return max(step for step in kit.nice_steps(largest)[:-1] if step <= largest * 1.001)


def _stops(settings: PointSettings) -> list[Fraction]:
    low, high = settings.unpainted().plot_area.x
    if settings.timeline():
        return list(_date_stops(settings.only(PointSettings).source_settings, low, high))
    step = _step(settings)
    return [number * step for number in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _middle_stop(settings: PointSettings) -> Fraction:
    if settings.timeline():
        dates = _stops(settings)
        return dates[len(dates) // 2]
    step = _step(settings)
    return round(sum(settings.unpainted().plot_area.x) / 2 / step) * step


@kit.remember
def _date_stops(settings: PointSettings, low: float, high: float) -> dict[Fraction, tuple[float, str]]:
    """Return round dates between two x, each with its x and its text. They are no finer than the points' own dates."""
    timeline = settings.timeline()
    x = settings.unpainted().points[:, 0]
    assert timeline
    dates = map(kit.Moment.of, timeline.round_dates(low, high, MAX_DATE_STOPS, timeline.precision(x)))
    return {date: (float(timeline.x(date)), str(date)) for date in dates}


def target_track(settings: PointSettings, x: float, low: float, high: float) -> kit.Track:
    """Return the positions between `low` and `high` to which the target can be dragged from `x` on the picture."""
    if not settings.timeline():
        return kit.Track(x, low, high, float(_step(settings)))
    stops = list(_date_stops(settings.only(PointSettings).source_settings, low, high).values())
    return kit.Track(x, low, high, (high - low) / len(stops), stops=stops)
