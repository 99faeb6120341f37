"""The points of the curves lesson before any painting. They come from a known curve, a typed table or a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pandas as pd

from bayesviz import kit
from bayesviz.kit import say, vocabulary
from bayesviz.topics.plane.dataset import Dataset
from bayesviz.topics.plane.regions import Plane

MAX_MAGNITUDE = 10**30
MIN_RANGE = 1e-50  # A column that is not constant must span at least this much.
MARGIN = 0.15  # The x axis extends past the points by this share of their range, to show extrapolation.
DEFAULT_PLANE = Plane((-MARGIN, 1 + MARGIN), (-2, 2), ("x", "y"))
GOLDEN_STEP = 0.618034  # Steps of this size spread any number of points evenly, and more points extend a sample.
BISHOP_Y = [0.349486, 0.830839, 1.007332, 0.971507, 0.133066, 0.166823, -0.848307, -0.445686, -0.563567, 0.261502]
BISHOP_NOISE = Fraction(3, 10)
GRID_ROWS = kit.Lines(
    1, 200, lambda n: say("point {number}", number=n), say("Add a point"), say("The number of points")
)
GRID_COLUMNS = kit.Lines(2, 2, kit.COLUMNS.name, kit.COLUMNS.add, kit.COLUMNS.number)
DEPENDENT_SETTINGS = "paint", "noise", "at", "rescale", "seen"  # Other points reset these settings.


@dataclass(frozen=True)
class TrueCurve:
    """A curve from which points are generated."""

    name: str
    height: Callable[[kit.Array], kit.Array]
    formula: str  # This is the same function as Python code, for scripts.


TRUE_CURVES = {
    "sine": TrueCurve(say("A sine wave"), lambda x: np.sin(2 * np.pi * x), "np.sin(2 * np.pi * x)"),
    "line": TrueCurve(say("A straight line"), lambda x: 2 * x - 1, "2 * x - 1"),
    "parabola": TrueCurve(say("A parabola"), lambda x: 8 * (x - 0.5) ** 2 - 1, "8 * (x - 0.5) ** 2 - 1"),
    "step": TrueCurve(say("A step"), lambda x: np.sign(x - 0.5), "np.sign(x - 0.5)"),
}


def is_generated(source: "SourceSettings") -> bool:
    return source.data.name in TRUE_CURVES


def is_own(source: "SourceSettings") -> bool:
    """Tell whether the points are the visitor's own, and so may be in any units."""
    return source.data.name in ("typed", "file")


def _axis_columns(data: kit.Data, axis: int) -> list[str]:
    """Return the columns that can be on an axis. Dates can only be on the x axis, which is number 0."""
    columns = kit.series_columns(data)
    return [*(columns.dates if axis == 0 else ()), *columns.numbers]


def _check_file(source: "SourceSettings") -> None:
    columns = kit.series_columns(source.data)
    if not {"x", "y"} <= source.chosen.keys():
        columns.default()


def _column(label: str, axis: int) -> kit.Column:
    return kit.Column(
        label,
        lambda s: s.likely_column(axis),
        lambda s: kit.as_options(_axis_columns(s.data, axis)),
        first_guess=lambda s: kit.series_columns(s.data).first_guess()[axis],
        when=lambda s: s.data.is_file,
        resets=DEPENDENT_SETTINGS,
    )


class SourceSettings(kit.Settings):
    data = kit.DataSource(
        say("Data"),
        "bishop",
        {
            "bishop": say("Bishop’s ten points"),
            **{key: truth.name for key, truth in TRUE_CURVES.items()},
            "blank": say("Blank canvas"),
            "typed": say("Typed points"),
        },
        resets=("x", "y", *DEPENDENT_SETTINGS),
        discloses=say("the names of the two columns in use, and the two values of each point"),
        check_file=_check_file,
        # The order of day and month is asked only for the dates that are drawn.
        questions=lambda s: kit.series_columns(s.data).questions(s.x),
    )
    seed = kit.Seed(say("Sample"), 0, say("New sample"), when=is_generated)
    n = kit.Count(
        say("Points, n"),
        10,
        [*range(1, 16), 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500, 1000],
        limits=(1, 5_000),
        when=is_generated,
        resets=("seen",),
    )
    scatter = kit.Slider(say("True noise"), BISHOP_NOISE, kit.steps(0, "0.6", "0.05"), when=is_generated, rare=True)
    points = kit.Grid(
        say("Your points"),
        (("hours", "mark"), ("1", "52"), ("2", "58"), ("3", "71"), ("5", "74"), ("6", "85"), ("8", "83")),
        rows=GRID_ROWS,
        words=vocabulary("hours of study, and the mark in an exam", "hours, mark"),
        columns=GRID_COLUMNS,
        fixed_columns=2,
        when=lambda s: s.data.name == "typed",
        resets=("paint", "seen"),
    )
    x = _column(say("Across, x"), 0)
    y = _column(say("Up, y"), 1)

    def likely_column(self, axis: int) -> str:
        """Guess an axis's column. If the link gives that column to the other axis, the two guesses swap."""
        names, other = kit.series_columns(self.data).default(), self.chosen.get("yx"[axis])
        return names[1 - axis] if names[axis] == other else names[axis]

    def truth(self) -> TrueCurve | None:
        return TRUE_CURVES.get("sine" if self.data.name == "bishop" else self.data.name)

    def true_noise(self) -> Fraction:
        return self.scatter if is_generated(self) else BISHOP_NOISE


@kit.remember
def unpainted_points(source: SourceSettings) -> Dataset:
    """Return the points before any painting. Their script defines `x` and `y`."""
    if source.data.name == "typed":
        return _typed(source)
    if source.data.is_file:
        return replace(_from_file(source), columns=(source.x, source.y))
    if source.data.name == "blank":
        return _dataset(np.empty((0, 2)), DEFAULT_PLANE, "x, y = np.empty((2, 0))")
    if source.data.name == "bishop":
        script = f"# Bishop, Pattern Recognition and Machine Learning\nx, y = np.arange(10) / 9, np.array({BISHOP_Y})"
        return _dataset(np.c_[np.arange(10) / 9, BISHOP_Y], DEFAULT_PLANE, script)
    rng, truth = np.random.RandomState(source.seed), TRUE_CURVES[source.data.name]
    x = (rng.random_sample() + GOLDEN_STEP * np.arange(source.n)) % 1
    y = truth.height(x) + float(source.scatter) * rng.standard_normal(source.n)
    script = kit.code(
        """
        stream = np.random.RandomState({s.seed})
        x = (stream.random_sample() + {golden} * np.arange({s.n})) % 1
        y = {truth.formula} + {noise} * stream.standard_normal({s.n})
        """,
        s=source,
        golden=GOLDEN_STEP,
        truth=truth,
        noise=float(source.scatter),
    )
    return _dataset(np.c_[x, y], DEFAULT_PLANE, script)


def _dataset(points: kit.Array, plane: Plane, script: str, note: str = "") -> Dataset:
    return Dataset(points, np.zeros(len(points), int), (say("points"),), plane, script, note=note)


def _typed(source: SourceSettings) -> Dataset:
    names, *rows = source.points
    filled = {number: row for number, row in enumerate(rows, 1) if "".join(row).strip()}

    def value(number: int, axis: int) -> Fraction:
        what = say("In point {number}, {name}", number=number, name=kit.quoted(names[axis]))
        return kit.fraction(filled[number][axis], what)

    cells = [row[0] for row in filled.values()]
    if (dates := kit.read_dates(cells)) is not None:
        y = _checked_floats(np.array([[value(number, 1)] for number in filled], object))[:, 0]
        written = [str(kit.Moment(moment)) for moment in kit.moments_of(dates).tolist()]
        return _time_series(
            dates, y, names, f'dates = np.array({written}, "datetime64[us]")\ny = np.array({y.tolist()})'
        )
    if any(kit.read_dates([cell]) is not None for cell in cells):
        raise kit.InputError(
            say(
                "Write every {name} as a date in one spelling, such as 2024-01-31, or every one as a number.",
                name=kit.quoted(names[0]),
            )
        )
    points = _checked_floats(
        np.array([[value(number, 0), value(number, 1)] for number in filled], object).reshape(-1, 2)
    )
    return _dataset(points, plane_around(points, *names), f"x, y = np.array({points.T.tolist()})")


def _from_file(source: SourceSettings) -> Dataset:
    columns, candidates = [source.x, source.y], kit.series_columns(source.data)
    if source.x == source.y:
        raise kit.InputError(
            say("Both x and y are {column}. Choose another column for one.", column=kit.quoted(source.x))
        )
    table, left_out = source.data.complete_rows(*columns)
    has_dates = source.x in candidates.dates
    kit.check_numbers(columns[has_dates:], candidates.numbers)
    if has_dates:
        dates = candidates.dates_in(source.x)
        y = _checked_floats(table[[source.y]].to_numpy(float))[:, 0]
        script = kit.code(
            """
            table = {call}[{columns!r}].dropna()
            dates, y = table[{s.x!r}].to_numpy("datetime64[us]"), table[{s.y!r}].to_numpy(float)
            """,
            call=source.data.file.script(parse_dates=[source.x]),
            columns=columns,
            s=source,
        )
        dates = dates[table.index]
        return _time_series(dates, y, columns, script, kit.sentences(_century_note(table[source.x], dates), left_out))
    points = _checked_floats(table[columns].to_numpy(float))
    script = f"x, y = {source.data.file.script()}[{columns!r}].dropna().to_numpy(float).T"
    return _dataset(points, plane_around(points, *columns), script, left_out)


def _century_note(written: pd.Series, dates: pd.Series) -> str:
    """Say which years are used, if the file gives only their last two digits."""
    if str(dates.iloc[0].year) in str(written.iloc[0]) or dates.dt.tz:
        return ""
    first, last = str(dates.min().year), str(dates.max().year)
    return say("The years have two digits, and are taken to run from {first} to {last}.", first=first, last=last)


def _time_series(dates: pd.Series, y: kit.Array, names: Sequence[str], script: str, note: str = "") -> Dataset:
    """Return points whose x stands for dates. The `script` must define `dates` and `y`."""
    moments = kit.moments_of(dates)
    timeline = kit.Timeline.of(moments)
    points = np.c_[timeline.x(moments), y]
    plane = plane_around(points, *names)
    plane = replace(plane, x=within_calendar(plane.x, timeline), timeline=timeline)
    zones = say("The times are in different time zones, so they are all given in UTC.") if dates.dt.tz else ""
    return _dataset(points, plane, f"{script}\n{timeline.script()}", kit.sentences(note, zones))


def within_calendar(ends: tuple[float, float], timeline: kit.Timeline | None) -> tuple[float, float]:
    """Clip the ends of an axis of dates to the years 1 and 9999."""
    low, high = timeline.limits() if timeline else ends
    return max(ends[0], low), min(ends[1], high)


def _checked_floats(points: kit.Array) -> kit.Array:
    if (np.abs(points) > MAX_MAGNITUDE).any():
        raise kit.InputError(say("A value is beyond 1e30. Give it in a larger unit."))
    points = points.astype(float)
    if len(points) and any(0 < each < MIN_RANGE for each in np.ptp(points, axis=0)):
        raise kit.InputError(say("The values of a column differ by less than 1e-50. Give them in a smaller unit."))
    return points


def plane_around(points: kit.Array, across: str, up: str) -> Plane:
    if not len(points):
        return DEFAULT_PLANE
    low, high = points.min(axis=0), points.max(axis=0)
    margin = np.maximum(np.where(high > low, (high - low) * [MARGIN, 0.35], 1), 1e-9 * np.abs(high))
    x, y = zip((low - margin).tolist(), (high + margin).tolist(), strict=True)
    return Plane(x, y, (across, up))
