"""Tables of features with a label, for the lessons on naive Bayes: built in, edited in the page, or uploaded."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.classifiers.evaluation import hold_out
from bayesviz.data import examples
from bayesviz.data.columns import MISSING, TEXT, as_text, complete_rows, is_identifier, typed
from bayesviz.errors import InputError, quoted
from bayesviz.exact import fraction
from bayesviz.lessons.controls import Cells, Choice, Grid, Row, Slider, as_percent, steps
from bayesviz.lessons.edits import origins
from bayesviz.lessons.tabular import FILE, Roles, Tabular, as_options, check_label, credit
from bayesviz.lessons.wording import distinct_names, listed

BUILT_IN = {
    "gym": "The gym",
    "tennis": "Play tennis",
    "veto": "One A and nine B",
    "iris": "Iris flowers",
    "clinic": "A clinic",
}
FIRST_ROWS = {
    "gym": ("sun",),
    "tennis": ("sunny", "cool", "high", "true"),
    "veto": ("has",),
    "iris": ("6.3", "2.8", "5.1", "1.5"),
}
KINDS = ("category", "number", "left out")
MOST_OPTIONS = 50  # a category with more values is typed, not picked
RESETS = ("table", "label", "kinds", "row", "priors", "held", "copied", "parent", "links")


@remember
def _cells(name: str) -> Cells:
    table = getattr(examples, name)()
    return (tuple(table.columns), *map(tuple, table.astype(str).to_numpy()))


class Source(Tabular):
    data = Choice("Data", "gym", BUILT_IN | FILE, resets=RESETS)
    table = Grid(
        "The rows",
        lambda s: _cells(s.data),
        rows=(2, 200),
        columns=(2, 12),
        when=lambda s: s.editable(),
        help="Change any cell. A blank or ? is a missing value. Edits travel in the link, up to its 7,800 bytes.",
    )

    def editable(self) -> bool:
        return self.data not in ("file", "clinic")

    def whole(self) -> pd.DataFrame:
        return self.uploaded() if self.data == "file" else _typed(self.only(Source))

    def roles(self) -> Roles:
        return _roles(self.only(Source))


@remember
def _typed(source: Source) -> pd.DataFrame:
    header, *rows = source.table if source.editable() else _cells(source.data)
    cells = pd.DataFrame(
        [[cell.strip() for cell in row] for row in rows], columns=distinct_names(header, "column"), dtype=TEXT
    )
    return typed(cells, ",", None, [])


@remember
def _roles(source: Source) -> Roles:
    return Roles.of(source.whole())


class Columns(Source):
    label = Choice(
        "Label", lambda s: s.likely_label(), lambda s: as_options(s.roles().labels), resets=RESETS[2:], rare=True
    )
    kinds = Row(
        "Treat each column as", ("",), fields=lambda s: dict.fromkeys(s.others(), KINDS), blank="automatic", rare=True
    )
    held = Slider(
        "Held out for testing",
        lambda s: Fraction(len(s.whole()) >= 50, 4),
        steps(0, "0.5", "0.05"),
        show=as_percent,
        rare=True,
    )

    def likely_label(self) -> str:
        built_in = _cells(self.data)[0][-1] if self.data != "file" else ""
        return built_in if built_in in self.whole() else self.roles().labels[0]

    def others(self) -> list[str]:
        label = self.label
        return [name for name in self.whole() if name != label]

    def check_data(self) -> None:
        records(self.only(Columns))


class Asked(Columns):
    row = Row("The row to classify", lambda s: s.first_row(), fields=lambda s: s.options())

    def following(self, earlier: Self) -> Self:
        if self.data != earlier.data or not self.editable() or self.table[0] == earlier.table[0]:
            return self
        old, new = ([name.strip() for name in each.table[0]] for each in (earlier, self))
        renamed = {old[was]: name for was, name in zip(origins(old, new), new, strict=True) if was is not None}
        if earlier.label not in renamed:
            return self.without(*RESETS[1:])
        changes: dict[str, Any] = {"label": renamed[earlier.label]}
        for name in "row", "kinds":
            cells = {
                renamed.get(was): cell for was, cell in zip(earlier.others(), getattr(earlier, name), strict=False)
            }
            changes[name] = tuple(cells.get(column, "") for column in new if column != changes["label"])
        changes["kinds"] = changes["kinds"] if any(changes["kinds"]) else ("",)
        columns = {name: renamed.get(self.chosen.get(name, "")) for name in ("copied", "parent")}
        changes |= {name: column for name, column in columns.items() if column}
        return self.without(*columns).but(**changes)

    def options(self) -> dict[str, list[str] | None]:
        return records(self.only(Columns)).options

    def first_row(self) -> tuple[str, ...]:
        data = records(self.only(Columns))
        if self.data in FIRST_ROWS and tuple(data.options) == _cells(self.data)[0][:-1]:
            return FIRST_ROWS[self.data]
        first = data.features.iloc[[data.held.argmax()]]
        return tuple(as_text(first[name]).fillna("").iloc[0] if name in first else "" for name in data.options)


@dataclass(frozen=True)
class Records:
    """Categories and labels are text.

    `options` has every column but the label: its values, None where a value is typed, and [] where it is left out.
    """

    features: pd.DataFrame
    labels: Array
    held: Array
    options: dict[str, list[str] | None]
    script: str  # leaves X, y and held
    note: str

    def parse(self, cells: Sequence[str]) -> pd.DataFrame:
        """One typed row, in the spelling of the table."""
        row: dict[str, object] = dict.fromkeys(self.features)
        for name, cell in zip(self.options, map(str.strip, cells), strict=False):
            if cell in MISSING or name not in row:
                continue
            if not is_numeric_dtype(self.features[name]):
                known = self.options[name] or self.features[name].dropna().unique()
                row[name] = next((value for value in known if value.casefold() == cell.casefold()), cell)
            elif abs(number := fraction(cell, quoted(name))) > 1e30:
                raise InputError(f"{quoted(name)} is beyond 1e30, too large to compute with.")
            else:
                row[name] = float(number)
        return pd.DataFrame([row], dtype=object)


def _kind(column: pd.Series, chosen: str) -> str:
    if chosen not in ("", *KINDS) or (chosen == "number" and not is_numeric_dtype(column)):
        raise InputError(
            f"The column {quoted(column.name)} cannot be treated as {quoted(chosen)}. Change that under More settings."
        )
    if chosen or is_identifier(column) or column.isna().all():
        return chosen or "left out"
    return "number" if is_numeric_dtype(column) and column.nunique() > 2 else "category"


@remember
def records(settings: Columns) -> Records:
    label, others = settings.label, settings.others()
    table, left_out = complete_rows(settings.whole(), [label])
    check_label(label, table[label])
    chosen = dict(zip(others, [*settings.kinds, *[""] * len(others)], strict=False))
    kinds = {name: _kind(table[name], kind) for name, kind in chosen.items()}
    used = [name for name in others if kinds[name] != "left out"]
    if not used:
        raise InputError(
            f"No column is left to predict {quoted(label)} from. Add one, or include one under More settings."
        )
    categories = [name for name in used if kinds[name] == "category"]
    features = pd.DataFrame({name: as_text(table[name]) if name in categories else table[name] for name in used})
    options = {
        name: sorted(features[name].dropna().unique())
        for name in categories
        if features[name].nunique() <= MOST_OPTIONS
    }
    labels = as_text(table[label]).astype(object).to_numpy()
    labels = pd.unique(labels)[pd.factorize(labels)[0]]  # one string for each class, not one for each row
    unused = [quoted(name) for name in others if name not in used and not chosen[name]]
    notes = [
        credit(settings.data) * ("table" not in settings.chosen),
        left_out,
        *[note for note in settings.whole().attrs["notes"] if "read as text" in note][:2],
        f"Left out, as empty or an identifier: {listed(unused)}." * bool(unused),
    ]
    source = settings.reading() if settings.data == "file" else f"bv.examples.{settings.data}()"
    if "table" in settings.chosen and settings.editable():
        source = f"pd.DataFrame({table.astype(object).where(table.notna(), None).to_dict('list')!r})"
    script = (
        f"table = {source}.dropna(subset=[{label!r}])\nX, y = table[{used!r}].copy(), "
        f"bv.as_text(table[{label!r}]).to_numpy()\n"
        f"for name in {categories!r}:\n    X[name] = bv.as_text(X[name])\nheld = bv.hold_out(y, "
        f"{str(settings.held)!r})\n"
    )
    return Records(
        features,
        labels,
        hold_out(labels, settings.held),
        {name: options.get(name) if name in used else [] for name in others},
        script,
        " ".join(filter(None, notes)),
    )
