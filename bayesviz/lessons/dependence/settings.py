"""What the two views of a table share."""

from fractions import Fraction
from itertools import islice
from typing import Self

from pandas.api.types import is_numeric_dtype

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.records.columns import TableSettings
from bayesviz.topics.records.records import records
from bayesviz.topics.records.row import RowSettings

MAX_FEATURES, MAX_VALUES = 20, 2_500


@kit.remember
def linkable(columns: TableSettings) -> list[str]:
    """The features that Repair works on. Numbers are cut into ranges, and so have few values."""
    features = records(columns).features.items()
    names = (name for name, column in features if is_numeric_dtype(column) or column.nunique() <= MAX_VALUES)
    if not (first := list(islice(names, MAX_FEATURES))):
        raise kit.InputError(
            say("Repair takes columns of at most {most:,} different values, and this table has none.", most=MAX_VALUES)
        )
    return first


class Features(RowSettings):
    data = RowSettings.data.copy_with(resets=(*RowSettings.data.resets, "copied", "parent", "links"))
    held = RowSettings.held.copy_with(default=Fraction(0), when=False)

    def after_change(self, earlier: Self) -> Self:
        """The columns that either view has chosen keep their meaning when the table is edited."""
        settings = super().after_change(earlier)
        if (
            settings.data.name != earlier.data.name
            or settings.only(TableSettings).key == earlier.only(TableSettings).key
        ):
            return settings
        renamed = settings.renamed(earlier)
        for name in settings.chosen.keys() & {"copied", "parent"}:
            column = renamed.get(settings.chosen[name])
            settings = (
                settings.with_values(**{name: column}) if column in settings.features() else settings.without(name)
            )
        return settings if settings.chosen.get("links", 0) < len(settings.linkable()) else settings.without("links")

    def features(self) -> list[str]:
        return list(records(self.only(TableSettings)).features)

    def linkable(self) -> list[str]:
        return linkable(self.only(TableSettings))


COPY = kit.Action("copy", say("Copy a feature twice"), view="copy", copies=2)
CORRELATE = kit.Action("correlate", say("Estimate badly, at correlation 0.95"), view="correlation", correlation="0.95")
REPAIR = kit.Action("repair", say("Repair it with links"), view="repair")
