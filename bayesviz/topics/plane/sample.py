"""A sample of points: drawn from the population, or two columns of a table with some rows held out."""

from dataclasses import replace
from fractions import Fraction
from typing import Self

import numpy as np
import pandas as pd

from bayesviz import kit
from bayesviz.classifiers.evaluation import hold_out
from bayesviz.classifiers.features import numbers
from bayesviz.classifiers.scaling import Scale
from bayesviz.data.roles import as_text, axis_order, check_columns, complete_rows, is_identifier
from bayesviz.kit import plural, say, say_as
from bayesviz.topics.naive_bayes import DIVISORS
from bayesviz.topics.plane.dataset import COLOURS, Dataset, TestSet
from bayesviz.topics.plane.regions import Plane
from bayesviz.topics.plane.world import Source, World, generated, tabled, world_of

SIZES = (20, 30, 40, 60, 80, 100, 150, 200, 300, 400, 600, 800, 1000, 1500, 2000, 3000, 5000)


class Sample(World):
    seed = kit.Seed(
        say("Sample"),
        0,
        say("New sample"),
        when=lambda s: s.data != "blank",
        help=say("For a table, this picks the held-out rows."),
    )
    n = kit.Count(say("Training points, n"), 200, SIZES, limits=(2, 5_000), when=generated)
    label = kit.GuessedColumn(
        say("Label"),
        lambda s: s.likely_label(),
        lambda s: s.options_for(s.roles().labels),
        when=tabled,
        resets=("paint",),
    )
    x = kit.GuessedColumn(
        say("Across"),
        lambda s: s.guess(0),
        lambda s: s.options_for(s.drawable()),
        when=tabled,
        resets=("paint", "point"),
    )
    y = kit.GuessedColumn(
        say_as("the vertical axis", "Up"),
        lambda s: s.guess(1),
        lambda s: s.options_for(s.drawable()),
        when=tabled,
        resets=("paint", "point"),
    )
    held = kit.Slider(
        say("Held out for testing"),
        Fraction(1, 4),
        kit.steps(0, "0.5", "0.05"),
        show=kit.as_percent,
        when=tabled,
        help=say("At 0 the models are fitted to all rows."),
    )
    standardise = kit.Switch(
        say("Standardise the features"), False, when=tabled, help=say("Measure distances in standard deviations.")
    )
    divisor = kit.Choice(say("Naive Bayes’s deviations divide by"), "n", DIVISORS, rare=True)

    def likely_label(self) -> str:
        """The likeliest that leaves two columns of numbers to draw."""
        roles = self.roles()
        return next((name for name in roles.labels if len(set(roles.numbers) - {name}) >= 2), roles.labels[0])

    def drawable(self) -> list[str]:
        """The columns that can be features, led by the likeliest x and y."""
        return _drawable(self.only(Source), self.label)

    def guess(self, axis: int) -> str:
        names = self.drawable()
        if len(names) < 2:
            label = kit.quoted(self.label)
            raise kit.InputError(say("The table needs two columns of numbers besides the label, {label}.", label=label))
        return names[0] if _has_one_feature(self.only(Source), self.label) else names[axis]

    def relabelled(self, earlier: Self) -> Self:
        """The axes stay when the label changes. If one of them has become the label, a spare column takes its place."""
        now, then = (each.only(Sample).without("label") for each in (self, earlier))
        if not tabled(self) or now.key != then.key or self.drawable() == earlier.drawable():
            return self
        axes = {"x": earlier.x, "y": earlier.y}
        if self.label not in axes.values():
            return self.with_values(**axes)
        spare = [name for name in self.drawable() if name not in axes.values()]
        if not spare:
            return self.without("x", "y", "point")
        axes = {axis: spare[0] if name == self.label else name for axis, name in axes.items()}
        return self.without("point").with_values(**axes)

    def check_data(self) -> None:
        self.without("label").guess(0)


@kit.remember
def _drawable(source: Source, label: str) -> list[str]:
    return axis_order(source.table(), [name for name in source.roles().numbers if name != label])


@kit.remember
def _has_one_feature(source: Source, label: str) -> bool:
    """Whether the second axis could only be an identifier. In a file sorted by class, that gives the label away."""
    table = source.table()
    return [is_identifier(table[name], table) for name in _drawable(source, label)[:2]] == [False, True]


@kit.remember
def sampled(settings: Sample) -> Dataset:
    data = _from_table(settings) if tabled(settings) else _drawn(settings)
    return replace(data, ddof=int(settings.divisor == "n-1"))


def _drawn(settings: Sample) -> Dataset:
    if not generated(settings):
        return Dataset(
            np.empty((0, 2)), np.empty(0, int), COLOURS, settings.plane(), "X, y = np.empty((0, 2)), np.empty(0, int)"
        )
    world, test_set = world_of(settings.only(World))
    script = kit.code(
        """
        world = bv.population({recipe})
        X, y = world.sample({n}, seed={seed})
        """,
        recipe=kit.keyword_arguments(settings.recipe()),
        n=settings.n,
        seed=settings.seed,
    )
    return Dataset(*world.sample(settings.n, settings.seed), COLOURS, settings.plane(), script, test_set, world)


def _from_table(settings: Sample) -> Dataset:
    features, label = [settings.x, settings.y], settings.label
    kit.check_not_feature(label, features)
    check_columns(settings.table(), [*features, label])
    table, left_out = complete_rows(settings.table().filter(dict.fromkeys([*features, label])), [*features, label])
    if wordy := [name for name in features if name not in settings.roles().numbers]:
        raise kit.InputError(
            say("The column {column} does not hold numbers. Choose another.", column=kit.quoted(wordy[0]))
        )
    kit.check_label(label, table[label])
    labels, classes = pd.factorize(table[label], sort=True)
    points, held = numbers(table[features]), hold_out(labels, settings.held, settings.seed)
    script = kit.code(
        """
        table = {source}.dropna(subset={columns!r})
        X, y = table[{features!r}].to_numpy(float), table[{label!r}].factorize(sort=True)[0]
        held = bv.hold_out(y, '{s.held}', seed={s.seed})
        X, y = X[~held], y[~held]
        """,
        source=settings.source(),
        columns=[*features, label],
        features=features,
        label=label,
        s=settings,
    )
    return Dataset(
        points[~held],
        labels[~held],
        tuple(map(settings.named, as_text(pd.Series(classes)))),
        Plane.around(points, (settings.named(settings.x), settings.named(settings.y))),
        script,
        TestSet.of(points[held], labels[held], len(classes)) if held.any() else None,
        scale=Scale.of(points[~held]) if settings.standardise else None,
        note=kit.sentences(
            say("The label is {label}.", label=kit.quoted(settings.named(label))),
            _repeated_axis(settings),
            settings.credit(),
            left_out,
            _split(held),
        ),
        held=held,
    )


def _repeated_axis(settings: Sample) -> str:
    is_repeated = settings.x == settings.y == settings.drawable()[0]
    if not is_repeated or not _has_one_feature(settings.only(Source), settings.label):
        return ""
    return say(
        "Both axes show {column}, because the other columns of numbers look like identifiers.",
        column=kit.quoted(settings.x),
    )


def _split(held: kit.Array) -> str:
    if not held.any():
        return plural("All {n:,} row trains.", "All {n:,} rows train.", len(held))
    rows, n = int((~held).sum()), int(held.sum())
    return plural(
        "{rows:,} rows train and {n:,} is held out.", "{rows:,} rows train and {n:,} are held out.", n, rows=rows
    )
