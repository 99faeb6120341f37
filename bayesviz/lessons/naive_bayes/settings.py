"""Smoothing, class priors and the bandwidth, on top of the table and its row."""

import math
from contextlib import suppress
from fractions import Fraction
from typing import Self

from pandas.api.types import is_numeric_dtype

from bayesviz import kit
from bayesviz.classifiers.naive_bayes import NaiveBayes
from bayesviz.kit import plural, say
from bayesviz.topics.bandwidth import bandwidth_slider, usual_bandwidth
from bayesviz.topics.naive_bayes import ALPHAS
from bayesviz.topics.records.columns import TableSettings
from bayesviz.topics.records.records import records
from bayesviz.topics.records.row import RowSettings
from bayesviz.topics.records.weighing import fitted_to

HUMPS = kit.Action("humps", say("Load a table with two humps"), view="density", data="bus", held="0.5")


class Shown(TableSettings):
    """Apart, so that its control stands above the row, which can be long."""

    column = kit.ColumnChoice(
        say("Column to show"), lambda s: s.first_numeric(), lambda s: s.data.as_options(s.numeric()), when=False
    )

    def numeric(self) -> list[str]:
        """The features that are numbers in the table, whatever they are treated as."""
        kinds = self.data.table.dtypes
        return [name for name in records(self.only(TableSettings)).features if is_numeric_dtype(kinds[name])]

    def first_numeric(self) -> str:
        if not (names := self.numeric()):
            raise kit.InputError(say("No column of numbers is in use, so there is no density. Choose other data."))
        return names[0]


class NaiveSettings(RowSettings, Shown):
    data = RowSettings.data.copy_with(resets=(*RowSettings.data.resets, "priors", "column"))
    label = RowSettings.label.copy_with(resets=("priors",))
    alpha = kit.Slider(
        say("Smoothing, α"),
        lambda s: Fraction(s.data.is_file),
        ALPHAS,
        limits=(0, 1_000),
        lead=True,
        help=say("Added to every count, as if each value had been seen α more times in each class."),
    )
    bandwidth = bandwidth_slider(lambda s: s.usual_bandwidth(), when=TableSettings.has_kernels)
    priors = kit.Weights(
        say("Class priors"),
        (),
        fields=lambda s: dict.fromkeys(map(s.data.display_name, s.classes())),
        blank=say("as in the rows"),
        note=lambda s: kit.normalisation_note([each or "" for each in s.priors], s.class_priors() or ()),
        rare=True,
    )
    seed = kit.Seed(say("Invented rows"), 0, say("Invent other rows"), rare=True)

    def classes(self) -> list[str]:
        return records(self.only(TableSettings)).classes

    def usual_bandwidth(self) -> Fraction:
        data = records(self.only(TableSettings))
        return usual_bandwidth(int((~data.held).sum()), len(data.classes))

    def after_change(self, earlier: Self) -> Self:
        return self._with_priors(super().after_change(earlier), earlier)._with_column(earlier)

    def _with_column(self, earlier: Self) -> Self:
        """The column that is shown keeps its place when it is renamed, and gives way when it is no longer in use."""
        if "column" not in self.chosen or self.chosen["column"] != earlier.chosen.get("column"):
            return self
        with suppress(kit.InputError):
            column = self.renamed(earlier).get(self.column) if self.data.name == earlier.data.name else self.column
            return self.with_values(column=column) if column in self.numeric() else self.without("column")
        return self

    def _with_priors(self, settings: Self, earlier: Self) -> Self:
        """A prior stays with its class."""
        if not self.priors or self.priors != earlier.priors or settings.classes() == earlier.classes():
            return settings
        if settings.label != self.renamed(earlier).get(earlier.label):
            return settings.without("priors")
        by_class = dict(zip(earlier.classes(), self.priors, strict=False))
        for old in earlier.classes() if self.upload else ():
            new = kit.find_class(old, settings.classes()) or old
            if new != old and (kept := by_class.get(new)) and (merged := by_class.get(old)):
                by_class[new] = str(kit.fraction(kept) + kit.fraction(merged))
        for old, new in settings._retyped_classes(earlier).items():
            by_class[new] = by_class.get(new) or by_class.get(old, "")
        priors = tuple(by_class.get(name, "") for name in settings.classes())
        return settings.with_values(priors=priors if any(priors) else ())

    def _retyped_classes(self, earlier: Self) -> dict[str, str]:
        """For each class whose last row has just been given another label, that label."""
        if not self.data.is_editable or self.data.name != earlier.data.name:
            return {}
        old, new = (kit.as_text(each.data.table[each.label]).tolist() for each in (earlier, self))
        origins = kit.trace_edit("table", earlier, self).rows
        pairs = [(old[was], label) for was, label in zip(origins, new, strict=True) if was is not None]
        return {was: label for was, label in pairs if was not in self.classes()}

    def class_priors(self) -> list[Fraction] | None:
        """None if the classes' shares of the rows are to be used."""
        if not self.priors:
            return None
        classes = [kit.quoted(self.data.display_name(name)) for name in self.classes()]
        counted = plural("{n} class", "{n} classes", len(classes))
        return kit.read_priors([each or "" for each in self.priors], classes, counted)

    def model(self) -> NaiveBayes:
        priors = self.class_priors()
        model = fitted_to(self.only(TableSettings), self.ddof)[0].smoothed_by(float(self.alpha), priors)
        return model.with_bandwidth(self.bandwidth) if model.kernel else model


class DensitySettings(NaiveSettings):
    alpha = NaiveSettings.alpha.copy_with(lead=lambda s: not s.draws_bumps(), when=lambda s: s.has_categories())
    bandwidth = NaiveSettings.bandwidth.copy_with(lead=True, when=lambda s: s.draws_bumps())
    column = NaiveSettings.column.copy_with(when=True)
    data = NaiveSettings.data.copy_with(
        discloses=say(
            "the names of its columns, classes and categories, counts and averages, the row to classify, which starts "
            "as one of its own, and each value of the column that is shown, with its class"
        )
    )

    def kind(self) -> str:
        """Of the column that is shown."""
        data = records(self.only(TableSettings))
        if self.column in data.kernels:
            return "kernel"
        return "number" if is_numeric_dtype(data.features[self.column]) else "category"

    def has_categories(self) -> bool:
        return not all(map(is_numeric_dtype, records(self.only(TableSettings)).features.dtypes))

    def draws_bumps(self) -> bool:
        """Beside a bell curve, the kernel density is drawn for comparison."""
        return self.has_kernels() or (self.column in self.numeric() and self.kind() == "number")

    def value(self) -> float:
        """The row's number in that column, or NaN."""
        value = records(self.only(TableSettings)).parse(self.asked())[self.column]
        with suppress(TypeError, ValueError):
            return float(value)
        return math.nan
