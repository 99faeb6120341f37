"""The controls of all three views."""

from fractions import Fraction
from itertools import islice
from typing import Self

from pandas.api.types import is_numeric_dtype

from bayesviz.cache import remember
from bayesviz.errors import InputError
from bayesviz.lessons.controls import Choice, Count, Slider, steps
from bayesviz.lessons.records import Asked, Columns, Source, records
from bayesviz.lessons.tabular import ALPHAS, ColumnChoice, as_options

MOST_FEATURES, MOST_VALUES = 20, 2_500
MOST_COPIES = 8


@remember
def linkable(columns: Columns) -> list[str]:
    """The features that Repair works on. Numbers are cut into ranges, and so have few values."""
    features = records(columns).features.items()
    names = (name for name, column in features if is_numeric_dtype(column) or column.nunique() <= MOST_VALUES)
    if not (first := list(islice(names, MOST_FEATURES))):
        raise InputError(f"Repair takes columns of at most {MOST_VALUES:,} different values, and this table has none.")
    return first


class DependenceSettings(Asked):
    view = Choice(
        "View",
        "copy",
        {"copy": "Copy a feature", "correlation": "Correlation", "repair": "Repair"},
        tabs=True,
    )
    data = Source.data.changed(
        default=lambda s: "clinic" if s.view == "repair" and "table" not in s.chosen else "gym",
        when=lambda s: s.view != "correlation",
        resets=(*Source.data.resets, "copied", "parent", "links"),
    )
    table = Source.table.changed(when=lambda s: s.view != "correlation" and s.editable())
    label = Columns.label.changed(when=lambda s: s.view != "correlation")
    kinds = Columns.kinds.changed(when=lambda s: s.view != "correlation")
    held = Columns.held.changed(default=Fraction(0), when=False)
    row = Asked.row.changed(when=lambda s: s.view == "copy")
    divisor = Asked.divisor.changed(when=lambda s: s.view == "copy" and s.has_numbers())
    copies = Count("Extra copies of a feature", 1, range(MOST_COPIES + 1), lead=True, when=lambda s: s.view == "copy")
    copied = ColumnChoice(
        "Feature to copy",
        lambda s: s.features()[0],
        lambda s: as_options(s.features()),
        when=lambda s: s.view == "copy",
    )
    alpha = Slider(
        "Smoothing, α",
        lambda s: Fraction(s.data == "file"),
        ALPHAS,
        limits=(0, 1_000),
        when=lambda s: s.view == "copy",
        rare=True,
    )
    correlation = Slider(
        "Correlation within a class",
        Fraction(4, 5),
        steps("-0.5", "0.96", "0.02"),
        limits=("-0.9", "0.99"),
        lead=True,
        when=lambda s: s.view == "correlation",
    )
    links = Count(
        "Links that TAN may use",
        lambda s: len(s.linkable()) - 1,
        lambda s: range(max(len(s.linkable()), 2)),
        limits=(0, MOST_FEATURES - 1),
        lead=True,
        play=True,
        when=lambda s: s.view == "repair",
    )
    parent = ColumnChoice(
        "SPODE’s super-parent",
        lambda s: s.linkable()[0],
        lambda s: as_options(s.linkable()),
        when=lambda s: s.view == "repair",
    )

    def following(self, earlier: Self) -> Self:
        """Each view has its own example, but a table that has been worked on goes along to the next view."""
        settings, worked_on = self, self.chosen.keys() & self.controls["data"].resets
        if worked_on and "data" not in self.chosen and self.data != earlier.data:
            settings = self.but(data=earlier.data)
        settings = Asked.following(settings, earlier)
        if settings.data != earlier.data or settings.only(Columns).key == earlier.only(Columns).key:
            return settings
        renamed = settings.renamed(earlier)
        for name in settings.chosen.keys() & {"copied", "parent"}:
            column = renamed.get(settings.chosen[name])
            settings = settings.but(**{name: column}) if column in settings.features() else settings.without(name)
        return settings if settings.links < len(settings.linkable()) else settings.without("links")

    def features(self) -> list[str]:
        return list(records(self.only(Columns)).features)

    def linkable(self) -> list[str]:
        return linkable(self.only(Columns))
