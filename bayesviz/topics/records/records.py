"""Preparing a table for naive Bayes: its features by kind, its labels, and the rows that are held out."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz import kit
from bayesviz.classifiers.evaluation import hold_out
from bayesviz.data.text import normalise_text
from bayesviz.kit import say
from bayesviz.topics.records.columns import KINDS, TableSettings

MAX_OPTIONS = 50  # A category with more values gets a text box instead of a menu.
MAX_KERNELS, MAX_KERNEL_CELLS = 20, 400_000
# A typed 52,000 could be 52 or 52000. It is taken to be within this factor of the sizes in its column.
MAX_SIZE_RATIO = 30


@dataclass(frozen=True)
class Records:
    """A table that is ready for naive Bayes. Its categories and labels are text.

    `options` maps each column but the label to the values for its menu, to None if a value is typed, or to [] if the
    column is left out.
    """

    features: pd.DataFrame
    kernels: list[str]  # These features have a kernel density.
    labels: kit.Array
    classes: list[str]  # They are in the model's order.
    held: kit.Array
    options: dict[str, list[str] | None]
    first: tuple[str, ...]  # The row to classify starts as this one, which is held out if any row is.
    script: str  # This Python code defines X, y and held.
    note: str

    def parse(self, cells: Sequence[str]) -> dict[str, Any]:
        """Parse a typed row into values that are spelled as in the table."""
        row: dict[str, Any] = dict.fromkeys(self.features)
        kinds = dict(zip(self.features, self.features.dtypes, strict=True))
        for name, cell in zip(self.options, map(str.strip, cells), strict=False):
            if name not in row:
                continue
            if not is_numeric_dtype(kinds[name]):
                row[name] = self._category(name, cell)
            elif kit.is_missing(cell):
                continue
            elif abs(number := self._number(name, cell)) > 1e30:
                raise kit.InputError(
                    say("{column} is beyond 1e30, too large to compute with.", column=kit.quoted(name))
                )
            else:
                row[name] = float(number)
        return row

    def _category(self, name: str, cell: str) -> str | None:
        """Find a typed category. An exact match comes first, since a verbatim table may hold Aa, AA and NA."""
        known = list(self.options[name] or self.features[name].dropna().unique())
        if cell in known:
            return cell
        if kit.is_missing(cell):
            return None
        return next((value for value in known if normalise_text(value) == normalise_text(cell)), cell)

    def _number(self, name: str, cell: str) -> Fraction:
        if len(kit.possible_values(cell[: kit.MAX_NUMBER_LENGTH].removesuffix("%"))) < 2:
            return kit.fraction(cell, kit.quoted(name))
        sizes = self.features[name].astype(float).abs()
        smallest, most = float(sizes[sizes > 0].min()), float(sizes.max())
        return kit.fraction(
            cell, kit.quoted(name), lambda number: smallest / MAX_SIZE_RATIO <= abs(number) <= most * MAX_SIZE_RATIO
        )


def _kind(column: pd.Series, chosen: str | None, is_identifier: bool) -> str:
    if chosen not in (None, "", *KINDS) or (chosen in ("number", "kernel") and not is_numeric_dtype(column)):
        raise kit.InputError(
            say(
                "The column {column} cannot be treated as {kind}. Change that under More settings.",
                column=kit.quoted(column.name),
                kind=kit.quoted(KINDS.get(chosen or "", chosen)),
            )
        )
    if chosen or is_identifier or column.isna().all():
        return chosen or "left out"
    return "number" if is_numeric_dtype(column) and column.nunique() > 2 else "category"


def _check_cost(kernels: list[str], rows: int) -> None:
    if len(kernels) > (most := min(MAX_KERNELS, MAX_KERNEL_CELLS // rows)):
        raise kit.InputError(
            say(
                "With {rows:,} rows, at most {most} columns can have a kernel density, not {asked}. Change some under "
                "More settings.",
                rows=rows,
                most=most,
                asked=len(kernels),
            )
        )


@kit.remember
def records(settings: TableSettings) -> Records:
    label, others = settings.label, settings.others()
    labelled, left_out = settings.data.complete_rows(label)
    table = settings.data.table.loc[labelled.index] if left_out else settings.data.table
    kit.check_label(settings.data.display_name(label), table[label])
    chosen = settings.chosen_kinds()
    identifiers = TableSettings.identifiers.column_names(settings.data.table, settings)
    kinds = {
        name: _kind(settings.data.table[name], kind, name in identifiers)
        for name, kind in kit.with_progress(chosen.items(), say("Sizing up the columns"))
    }
    used = [name for name in others if kinds[name] != "left out" and table[name].notna().any()]
    if not used:
        raise kit.InputError(
            say(
                "No column is left to predict {label} from. Add one, or include one under More settings.",
                label=kit.quoted(label),
            )
        )
    categories = [name for name in used if kinds[name] == "category"]
    kernels = [name for name in used if kinds[name] == "kernel"]
    _check_cost(kernels, len(table))
    features = pd.DataFrame(
        {name: kit.downcast(kit.as_text(table[name])) if name in categories else table[name] for name in used}
    )
    options = {
        name: sorted(features[name].dropna().unique()) for name in categories if features[name].nunique() <= MAX_OPTIONS
    }
    labels = kit.class_names(table[label])
    unused = [kit.quoted(settings.data.display_name(name)) for name in others if name not in used and not chosen[name]]
    note = kit.sentences(
        say("The label is {label}.", label=kit.quoted(settings.data.display_name(label))),
        settings.data.credit,
        left_out,
        say("Left out, as empty or an identifier: {columns}.", columns=kit.listed(unused)) if unused else "",
    )
    source = kit.table_script(table) if settings.data.is_edited else settings.data.script
    script = kit.code(
        """
        table = {source}.dropna(subset=[{label!r}])
        X, y = table[{used!r}].copy(), bv.as_text(table[{label!r}]).to_numpy()
        for name in {categories!r}:
            X[name] = bv.as_text(X[name])
        held = bv.hold_out(y, '{held}')
        """,
        source=source,
        label=label,
        used=used,
        categories=categories,
        held=settings.held,
    )
    held = hold_out(labels, settings.held)
    first = {name: kit.as_text(column).iloc[0] for name, column in features.iloc[[held.argmax()]].items()}
    return Records(
        features,
        kernels,
        labels,
        sorted(pd.unique(labels)),
        held,
        {name: options.get(name) if name in used else [] for name in others},
        tuple("" if pd.isna(first.get(name)) else first[name] for name in others),
        script,
        note,
    )
