"""Points in the plane to learn from and to be tested on: generated, read from a table, or painted."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.classifiers.base import numbers
from bayesviz.classifiers.evaluation import hold_out
from bayesviz.classifiers.scaling import Scale
from bayesviz.data.examples import iris
from bayesviz.data.mixture import Mixture
from bayesviz.data.painting import Stroke, by_row, paint
from bayesviz.data.populations import population
from bayesviz.data.roles import as_text, complete_rows
from bayesviz.errors import InputError
from bayesviz.figures.regions import Plane
from bayesviz.language.messages import quoted
from bayesviz.lessons.cells import Paint
from bayesviz.lessons.controls import Choice, Count, Seed, Slider, Switch, amounts, as_percent, steps
from bayesviz.lessons.tabular import DIVISORS, FILE, ColumnChoice, Roles, Tabular, as_options, check_label, credit
from bayesviz.lessons.uploaded import Uploaded

SHAPES = {
    "mixture": "Gaussian mixture",
    "gaussian": "One Gaussian a class",
    "correlated": "Correlated features",
    "xor": "XOR",
}
SIZES = (20, 30, 40, 60, 80, 100, 150, 200, 300, 400, 600, 800, 1000, 1500, 2000, 3000, 5000)
MOST_SHOWN = 5_000
COLOURS = ("blue", "salmon")


def generated(settings: "World") -> bool:
    return settings.data in SHAPES


def tabled(settings: "World") -> bool:
    return settings.data in ("iris", "file")


class Source(Tabular):
    data = Choice(
        "Data",
        "mixture",
        {**SHAPES, "iris": "Iris flowers", "blank": "Blank canvas", **FILE},
        resets=("x", "y", "label", "paint", "point", *Uploaded.controls),
    )
    discloses = "the names of the columns and classes in use, and the two values and the class of each point"

    def table(self) -> pd.DataFrame:
        return iris() if self.data == "iris" else self.uploaded()

    def roles(self) -> Roles:
        return _roles(self.only(Source))


@remember
def _roles(source: Source) -> Roles:
    return Roles.of(source.table())


class World(Source):
    """The population behind generated data."""

    population = Seed("Population", 30, "New population", when=lambda s: s.data == "mixture")
    centres = Count("Centres a class", 10, range(1, 21), rare=True, when=lambda s: s.data == "mixture")
    variance = Slider(
        "Spread (variance)",
        Fraction(1, 5),
        amounts("0.02 0.03 0.05 0.07 0.1 0.13 0.16 0.2 0.25 0.3 0.4 0.5 0.6 0.8 1 1.25 1.5"),
        rare=True,
        when=generated,
    )
    separation = Slider("Separation", Fraction(1), steps(0, 3, "0.2"), rare=True, when=generated)
    balance = Slider(
        "Share of salmon", Fraction(1, 2), steps("0.05", "0.95", "0.05"), show=as_percent, rare=True, when=generated
    )
    correlation = Slider(
        "Correlation",
        lambda s: Fraction(9, 10) * (s.data == "correlated"),
        steps("-0.9", "0.9", "0.1"),
        limits=("-0.99", "0.99"),
        rare=True,
        when=generated,
    )

    def plane(self) -> Plane:
        """Fitted to the population as it is by default, so that the axes stay still whatever the sliders do."""
        centres = population(self.data if generated(self) else "xor", self.population).centres
        middle, (width, height) = (centres.max(axis=0) + centres.min(axis=0)) / 2, np.ptp(centres, axis=0)
        reach = max(height / 2 + 1.3, 0.75 * (width / 2 + 1.3), 2.4) * np.array([4 / 3, 1])
        across, up = zip((middle - reach).tolist(), (middle + reach).tolist(), strict=True)
        return Plane(across, up)

    def recipe(self) -> dict[str, Any]:
        shaping = {name: float(getattr(self, name)) for name in ("variance", "separation", "balance", "correlation")}
        return {"shape": self.data, "seed": self.population, "centres": self.centres, **shaping}


class Sample(World):
    seed = Seed(
        "Sample", 0, "New sample", when=lambda s: s.data != "blank", help="For a table, this picks the held-out rows."
    )
    n = Count("Training points, n", 200, SIZES, limits=(2, 5_000), when=generated)
    label = ColumnChoice(
        "Label", lambda s: s.likely_label(), lambda s: as_options(s.roles().labels), when=tabled, resets=("paint",)
    )
    x = ColumnChoice(
        "Across", lambda s: s.guess(0), lambda s: as_options(s.roles().numbers), when=tabled, resets=("paint", "point")
    )
    y = ColumnChoice(
        "Up", lambda s: s.guess(1), lambda s: as_options(s.roles().numbers), when=tabled, resets=("paint", "point")
    )
    held = Slider(
        "Held out for testing",
        Fraction(1, 4),
        steps(0, "0.5", "0.05"),
        show=as_percent,
        when=tabled,
        help="At 0 the models are fitted to all rows.",
    )
    standardise = Switch(
        "Standardise the features", False, when=tabled, help="Measure distances in standard deviations."
    )
    divisor = Choice("Naive Bayes’s deviations divide by", "n", DIVISORS, rare=True)

    def likely_label(self) -> str:
        """The likeliest that leaves two columns of numbers to draw."""
        roles = self.roles()
        return next((name for name in roles.labels if len(set(roles.numbers) - {name}) >= 2), roles.labels[0])

    def guess(self, axis: int) -> str:
        names = [name for name in self.roles().numbers if name != self.label]
        if len(names) < 2:
            notes = " ".join(self.report().wordy[:2]) if self.upload else ""
            raise InputError(f"The table needs two columns of numbers besides the label, {quoted(self.label)}. {notes}")
        return names[axis]

    def check_data(self) -> None:
        self.without("label").guess(0)


class Painted(Sample):
    paint = Paint("Paint", (), brushes=lambda s: s.class_names())

    def class_names(self) -> tuple[str, ...]:
        return dataset(self.only(Sample)).names

    def following(self, earlier: Self) -> Self:
        """The hand names a point by its place, which would tell of a file and miss once the sample moves."""
        if not self.paint or self.only(Painted).key == earlier.only(Painted).key:
            return self
        data = dataset(earlier.only(Sample))
        strokes = by_row(data.points, data.labels, self.paint, data.reach, data.numbering())
        if generated(self) and (self.seed, self.population) != (earlier.seed, earlier.population):
            strokes = [(tool, place) for tool, place in strokes if tool.isdigit()]  # the other points are gone
        if self.upload and self.reading != earlier.reading:
            strokes = self._reread(earlier, strokes)
        return self.but(paint=tuple(strokes))

    def _reread(self, earlier: Self, strokes: list[Stroke]) -> list[Stroke]:
        """Read in another way, a file numbers its rows anew, and may put other columns on the map."""
        now, then = (
            [list(each.table()).index(name) for name in (each.x, each.y, each.label)] for each in (self, earlier)
        )
        old, new = dataset(earlier.only(Sample)), dataset(self.only(Sample))
        if now != then:
            return []
        places = dict(zip(old.numbering().tolist(), old.points.tolist(), strict=True))
        brushes = {str(i): str(new.names.index(name)) for i, name in enumerate(old.names) if name in new.names}
        by_place = [
            (brushes[tool], numbers) if tool in brushes else (tool, (*places[numbers[0]], *numbers[1:]))
            for tool, numbers in strokes
            if tool in brushes or (not tool.isdigit() and numbers[0] in places)
        ]
        return by_row(
            new.points, new.labels, tuple(by_place), (new.reach[0] / 1e9, new.reach[1] / 1e9), new.numbering()
        )


@dataclass(frozen=True)
class Trial:
    """Test points. At [point, class], `mass` is the probability of that pair, and `costs` is what that answer
    adds to the error's `floor`."""

    points: Array
    mass: Array
    costs: Array
    floor: float = 0

    @classmethod
    def of(cls, points: Array, labels: Array, classes: int) -> "Trial":
        truth = np.eye(classes)[labels]
        return cls(points, truth / len(labels), (1 - truth) / len(labels))

    def error(self, answers: Array) -> Any:
        """For one answer at each point, or for many rows of them."""
        return self.floor + sum((answers == label) @ cost for label, cost in enumerate(self.costs.T))


@dataclass(frozen=True)
class Dataset:
    """Labels are positions in `names`. Models see points through `scale`; pictures show them as they are."""

    points: Array
    labels: Array
    names: tuple[str, ...]
    plane: Plane
    script: str  # leaves X and y
    trial: Trial | None = None
    world: Mixture | None = None
    scale: Scale | None = None
    note: str = ""
    held: Array | None = None  # marks a table's rows that are not among the points
    ddof: int = 0  # for naive Bayes

    @property
    def reach(self) -> tuple[float, float]:
        """How near a stroke must come to a point."""
        return (self.plane.x[1] - self.plane.x[0]) / 100, (self.plane.y[1] - self.plane.y[0]) / 100

    def numbering(self) -> Array:
        """Before any painting: each point's row, which stays the same whatever is held out."""
        return np.arange(len(self.points)) if self.held is None else np.flatnonzero(~self.held)

    def seen(self, points: Array) -> Array:
        return self.scale(points) if self.scale else points

    @property
    def shown(self) -> Array:
        """Rows to draw. Too many are thinned at random, as sorted rows would be thinned unevenly by steps."""
        rows = len(self.points)
        return np.arange(rows) if rows <= MOST_SHOWN else np.random.RandomState(0).permutation(rows)[: MOST_SHOWN // 2]

    def remarks(self) -> str:
        rows, outside = len(self.points), int((~self.plane.holds(self.points)).sum())
        thinned = f"{len(self.shown):,} of {rows:,} training points are drawn; the fit uses all." * (rows > MOST_SHOWN)
        return " ".join(
            filter(None, [self.note, thinned, f"Outside the view: {outside:,} of the points." * bool(outside)])
        )

    def program(self) -> str:
        """Python that rebuilds the points as the models see them."""
        return self.script + "X = bv.Scale.of(X)(X)\n" * bool(self.scale)


@remember
def world_of(settings: World) -> tuple[Mixture, Trial]:
    world = population(**settings.recipe())
    points, weights = world.spread_points()
    return world, Trial(
        points, weights[:, None] * world.predict_proba(points), world.regret(points, weights), world.bayes_error()
    )


@remember
def dataset(settings: Sample) -> Dataset:
    if isinstance(settings, Painted):
        return _painted(dataset(settings.only(Sample)), settings.paint)
    data = _from_table(settings) if tabled(settings) else _drawn(settings)
    return replace(data, ddof=int(settings.divisor == "n-1"))


def _drawn(settings: Sample) -> Dataset:
    if not generated(settings):
        return Dataset(
            np.empty((0, 2)), np.empty(0, int), COLOURS, settings.plane(), "X, y = np.empty((0, 2)), np.empty(0, int)\n"
        )
    world, trial = world_of(settings.only(World))
    recipe = ", ".join(f"{name}={value!r}" for name, value in settings.recipe().items())
    script = f"world = bv.population({recipe})\nX, y = world.sample({settings.n}, seed={settings.seed})\n"
    return Dataset(*world.sample(settings.n, settings.seed), COLOURS, settings.plane(), script, trial, world)


def _from_table(settings: Sample) -> Dataset:
    features, label = [settings.x, settings.y], settings.label
    table, left_out = complete_rows(settings.table().filter(dict.fromkeys([*features, label])), [*features, label])
    if wordy := [name for name in features if name not in settings.roles().numbers]:
        raise InputError(f"The column {quoted(wordy[0])} does not hold numbers. Choose another.")
    check_label(label, table[label])
    labels, classes = pd.factorize(table[label], sort=True)
    points, held = numbers(table[features]), hold_out(labels, settings.held, settings.seed)
    low, high = points.min(axis=0), points.max(axis=0)
    margin = np.maximum(np.where(high > low, 0.06 * (high - low), 1), 1e-9 * np.abs(high))
    across, up = zip((low - margin).tolist(), (high + margin).tolist(), strict=True)
    source = "bv.examples.iris()" if settings.data == "iris" else settings.call()
    script = (
        f"table = {source}.dropna(subset={[*features, label]!r})\n"
        f"X, y = table[{features!r}].to_numpy(float), table[{label!r}].factorize(sort=True)[0]\n"
        f"held = bv.hold_out(y, {str(settings.held)!r}, seed={settings.seed})\nX, y = X[~held], y[~held]\n"
    )
    split = (
        f"{(~held).sum():,} rows train and {held.sum():,} are held out."
        if held.any()
        else f"All {len(held):,} rows train."
    )
    return Dataset(
        points[~held],
        labels[~held],
        tuple(as_text(pd.Series(classes))),
        Plane(across, up, (settings.x, settings.y), square=False),
        script,
        Trial.of(points[held], labels[held], len(classes)) if held.any() else None,
        scale=Scale.of(points[~held]) if settings.standardise else None,
        note=" ".join(filter(None, [f"The label is {quoted(label)}.", credit(settings.data), left_out, split])),
        held=held,
    )


def _painted(data: Dataset, strokes: tuple[Stroke, ...]) -> Dataset:
    if not strokes:
        return data
    if any(tool.isdigit() and int(tool) >= len(data.names) for tool, _ in strokes):
        raise InputError("A painted point has a class that this data lacks. Undo it, or clear the painting.")
    points, labels = paint(data.points, data.labels, strokes, data.reach, data.numbering())
    rows = "" if data.held is None else ", rows=np.flatnonzero(~held)"
    return replace(
        data,
        points=points,
        labels=labels,
        note=f"{data.note} With the painting, {len(points):,} points train." if data.note else "",
        scale=Scale.of(points) if data.scale and len(points) else None,
        script=f"{data.script}X, y = bv.paint(X, y, {list(strokes)!r}, reach={data.reach!r}{rows})\n",
    )
