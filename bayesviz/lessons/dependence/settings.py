"""What the two views of a table share."""

from fractions import Fraction
from itertools import islice
from typing import Self

from pandas.api.types import is_numeric_dtype

from bayesviz.cache import remember
from bayesviz.errors import InputError
from bayesviz.kit.view import Action
from bayesviz.language.messages import say
from bayesviz.topics.records.columns import Columns
from bayesviz.topics.records.records import records
from bayesviz.topics.records.row import Asked

MOST_FEATURES, MOST_VALUES = 20, 2_500


@remember
def linkable(columns: Columns) -> list[str]:
    """The features that Repair works on. Numbers are cut into ranges, and so have few values."""
    features = records(columns).features.items()
    names = (name for name, column in features if is_numeric_dtype(column) or column.nunique() <= MOST_VALUES)
    if not (first := list(islice(names, MOST_FEATURES))):
        raise InputError(
            say("Repair takes columns of at most {most:,} different values, and this table has none.", most=MOST_VALUES)
        )
    return first


class Features(Asked):
    data = Asked.data.changed(resets=(*Asked.data.resets, "copied", "parent", "links"))
    held = Asked.held.changed(default=Fraction(0), when=False)

    def following(self, earlier: Self) -> Self:
        """The columns that either view has chosen keep their meaning when the table is edited."""
        settings = super().following(earlier)
        if settings.data != earlier.data or settings.only(Columns).key == earlier.only(Columns).key:
            return settings
        renamed = settings.renamed(earlier)
        for name in settings.chosen.keys() & {"copied", "parent"}:
            column = renamed.get(settings.chosen[name])
            settings = settings.but(**{name: column}) if column in settings.features() else settings.without(name)
        return settings if settings.chosen.get("links", 0) < len(settings.linkable()) else settings.without("links")

    def features(self) -> list[str]:
        return list(records(self.only(Columns)).features)

    def linkable(self) -> list[str]:
        return linkable(self.only(Columns))


COPY = Action("copy", say("Copy a feature twice"), view="copy", copies=2)
CORRELATE = Action("correlate", say("Estimate badly, at correlation 0.95"), view="correlation", correlation="0.95")
REPAIR = Action("repair", say("Repair it with links"), view="repair")
