"""Where the points come from: a known curve, a typed table or a file."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.data.roles import axis_order, complete_rows, number_columns, x_and_y_first
from bayesviz.errors import InputError
from bayesviz.kit.cells import COLUMNS, Grid, Lines
from bayesviz.kit.controls import Choice, Count, Seed, Slider, steps
from bayesviz.kit.scene import code
from bayesviz.kit.tabular import FILE, GuessedColumn, Tabular
from bayesviz.kit.uploaded import Uploaded
from bayesviz.language.messages import listed, quoted, say, sentences, vocabulary
from bayesviz.language.reading import fraction
from bayesviz.topics.plane.dataset import Dataset
from bayesviz.topics.plane.regions import Plane

FURTHEST = 10**30
LEAST_RANGE = 1e-50  # of a column that is not constant
MARGIN = 0.15  # of the points' range, so that there is some place without data in view
SQUARE = Plane((-MARGIN, 1 + MARGIN), (-2, 2), ("x", "y"))
GOLDEN = 0.618034  # steps of this size spread any number of points evenly, and more points extend the same sample
BISHOP = [0.349486, 0.830839, 1.007332, 0.971507, 0.133066, 0.166823, -0.848307, -0.445686, -0.563567, 0.261502]
BISHOP_NOISE = Fraction(3, 10)
POINTS = Lines(1, 200, lambda n: say("point {number}", number=n), say("Add a point"), say("The number of points"))
TWO = Lines(2, 2, COLUMNS.name, COLUMNS.add, COLUMNS.number)
OF_THE_DATA = "paint", "noise", "at", "rescale", "seen"  # settings that make no sense for other points


@dataclass(frozen=True)
class Truth:
    name: str
    height: Callable[[Array], Array]
    formula: str  # the same, for scripts


TRUTHS = {
    "sine": Truth(say("A sine wave"), lambda x: np.sin(2 * np.pi * x), "np.sin(2 * np.pi * x)"),
    "line": Truth(say("A straight line"), lambda x: 2 * x - 1, "2 * x - 1"),
    "parabola": Truth(say("A parabola"), lambda x: 8 * (x - 0.5) ** 2 - 1, "8 * (x - 0.5) ** 2 - 1"),
    "step": Truth(say("A step"), lambda x: np.sign(x - 0.5), "np.sign(x - 0.5)"),
}


def generated(source: "Source") -> bool:
    return source.data in TRUTHS


def is_own(source: "Source") -> bool:
    """The numbers are the visitor's, in any units."""
    return source.data in ("typed", "file")


def _column(label: str, axis: int) -> GuessedColumn:
    return GuessedColumn(
        label,
        lambda s: s.likely_column(axis),
        lambda s: s.options_for(s.numeric()),
        when=lambda s: s.wants_file(),
        resets=OF_THE_DATA,
    )


class Source(Tabular):
    data = Choice(
        say("Data"),
        "bishop",
        {
            "bishop": say("Bishop’s ten points"),
            **{key: truth.name for key, truth in TRUTHS.items()},
            "blank": say("Blank canvas"),
            "typed": say("Typed points"),
            **FILE,
        },
        resets=("x", "y", *OF_THE_DATA, *Uploaded.controls),
    )
    seed = Seed(say("Sample"), 0, say("New sample"), when=generated)
    n = Count(
        say("Points, n"),
        10,
        [*range(1, 16), 20, 25, 30, 40, 50, 70, 100, 150, 200, 300, 500, 1000],
        limits=(1, 5_000),
        when=generated,
        resets=("seen",),
    )
    scatter = Slider(say("True noise"), BISHOP_NOISE, steps(0, "0.6", "0.05"), when=generated, rare=True)
    points = Grid(
        say("Your points"),
        (("hours", "mark"), ("1", "52"), ("2", "58"), ("3", "71"), ("5", "74"), ("6", "85"), ("8", "83")),
        rows=POINTS,
        words=vocabulary("hours of study, and the mark in an exam", "hours, mark"),
        columns=TWO,
        kept=2,
        when=lambda s: s.data == "typed",
        resets=("paint", "seen"),
    )
    x = _column(say("Across, x"), 0)
    y = _column(say("Up, y"), 1)
    discloses = say("the names of the two columns in use, and the two values of each point")

    def numeric(self) -> list[str]:
        return _numeric(self.only(Uploaded))

    def likely_column(self, axis: int) -> str:
        """If the link has given that column to the other axis, this one takes the column that is left over."""
        names, other = self.numeric(), self.chosen.get("yx"[axis])
        return names[1 - axis] if names[axis] == other else names[axis]

    def check_data(self) -> None:
        self.numeric()

    def truth(self) -> Truth | None:
        return TRUTHS.get("sine" if self.data == "bishop" else self.data)

    def true_noise(self) -> Fraction:
        return self.scatter if generated(self) else BISHOP_NOISE


@remember
def _numeric(settings: Uploaded) -> list[str]:
    """Led by the likeliest x and y. Of two columns the first is x, even if it only counts the rows."""
    table = settings.uploaded()
    names = number_columns(table)
    if len(names) < 2:
        texts = listed(quoted(name) for name in table if name not in names)
        others = say("These hold text or dates: {texts}. Give a date as a number, such as its year.", texts=texts)
        causes = settings.report().wordy[:2] or [others if texts else ""]
        raise InputError(sentences(say("The table needs two columns of numbers."), *causes))
    return x_and_y_first(names) if len(names) == 2 else axis_order(table, names)


@remember
def sampled(source: Source) -> Dataset:
    """Its script leaves `x` and `y`."""
    if source.data == "typed":
        return _typed(source)
    if source.wants_file():
        return _from_file(source)
    if source.data == "blank":
        return _dataset(np.empty((0, 2)), SQUARE, "x, y = np.empty((2, 0))")
    if source.data == "bishop":
        script = f"# Bishop, Pattern Recognition and Machine Learning\nx, y = np.arange(10) / 9, np.array({BISHOP})"
        return _dataset(np.c_[np.arange(10) / 9, BISHOP], SQUARE, script)
    stream, truth = np.random.RandomState(source.seed), TRUTHS[source.data]
    x = (stream.random_sample() + GOLDEN * np.arange(source.n)) % 1
    y = truth.height(x) + float(source.scatter) * stream.standard_normal(source.n)
    script = code(
        """
        stream = np.random.RandomState({s.seed})
        x = (stream.random_sample() + {golden} * np.arange({s.n})) % 1
        y = {truth.formula} + {noise} * stream.standard_normal({s.n})
        """,
        s=source,
        golden=GOLDEN,
        truth=truth,
        noise=float(source.scatter),
    )
    return _dataset(np.c_[x, y], SQUARE, script)


def _dataset(points: Array, plane: Plane, script: str, note: str = "") -> Dataset:
    return Dataset(points, np.zeros(len(points), int), (say("points"),), plane, script, note=note)


def _typed(source: Source) -> Dataset:
    names, *rows = source.points
    values = [
        fraction(cell, say("In point {number}, {name}", number=number, name=quoted(name)))
        for number, row in enumerate(rows, 1)
        if "".join(row).strip()
        for name, cell in zip(names, row, strict=True)
    ]
    points = _within_reach(np.array(values, object).reshape(-1, 2))
    return _dataset(points, plane_around(points, *names), f"x, y = np.array({points.T.tolist()})")


def _from_file(source: Source) -> Dataset:
    columns = [source.x, source.y]
    if source.x == source.y:
        raise InputError(say("Both x and y are {column}. Choose another column for one.", column=quoted(source.x)))
    table, left_out = complete_rows(source.uploaded().filter(columns), columns)
    if wordy := [name for name in columns if name not in source.numeric()]:
        raise InputError(say("The column {column} does not hold numbers. Choose another.", column=quoted(wordy[0])))
    points = _within_reach(table[columns].to_numpy(float))
    script = f"x, y = {source.call()}[{columns!r}].dropna().to_numpy(float).T"
    return _dataset(points, plane_around(points, *columns), script, left_out)


def _within_reach(points: Array) -> Array:
    if (np.abs(points) > FURTHEST).any():
        raise InputError(say("A value is beyond 1e30. Give it in a larger unit."))
    points = points.astype(float)
    if len(points) and any(0 < each < LEAST_RANGE for each in np.ptp(points, axis=0)):
        raise InputError(say("The values of a column differ by less than 1e-50. Give them in a smaller unit."))
    return points


def plane_around(points: Array, across: str, up: str) -> Plane:
    if not len(points):
        return SQUARE
    low, high = points.min(axis=0), points.max(axis=0)
    margin = np.maximum(np.where(high > low, (high - low) * [MARGIN, 0.35], 1), 1e-9 * np.abs(high))
    x, y = zip((low - margin).tolist(), (high + margin).tolist(), strict=True)
    return Plane(x, y, (across, up))
