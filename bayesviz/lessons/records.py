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
from bayesviz.data.columns import MISSING, TEXT, Column, typed
from bayesviz.data.reading import Report
from bayesviz.data.roles import as_text, class_names, complete_rows, is_identifier
from bayesviz.data.upload import compact
from bayesviz.errors import InputError
from bayesviz.language.messages import listed, quoted
from bayesviz.language.reading import LONGEST_NUMBER, fraction, readings
from bayesviz.lessons.cells import Cells, Entries, Grid, Row
from bayesviz.lessons.controls import Choice, Slider, as_percent, steps
from bayesviz.lessons.edits import origins
from bayesviz.lessons.lists import distinct_names
from bayesviz.lessons.tabular import DIVISORS, FILE, ColumnChoice, Roles, Tabular, as_options, check_label, credit
from bayesviz.lessons.uploaded import Uploaded
from bayesviz.progress import stepwise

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
RESETS = ("table", "label", "kinds", "row", "held", *Uploaded.controls)
NEAR = 30  # a typed number is of its column’s size within this factor, so only one meaning of 52,000 can be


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
    discloses = (
        "the names of its columns, classes and categories, counts and averages, and the row to classify, which starts "
        "as one of its own"
    )

    def editable(self) -> bool:
        return self.data not in ("file", "clinic")

    def whole(self) -> pd.DataFrame:
        return self.uploaded() if self.data == "file" else _typed(self.only(Source))[0]

    def report(self) -> Report:
        return super().report() if self.data == "file" else _typed(self.only(Source))[1]

    def roles(self) -> Roles:
        return _roles(self.only(Source))


@remember
def _typed(source: Source) -> tuple[pd.DataFrame, Report]:
    header, *rows = source.table if source.editable() else _cells(source.data)
    cells = pd.DataFrame(
        [[cell.strip() for cell in row] for row in rows], columns=distinct_names(header, "column"), dtype=TEXT
    )
    report = Report(separator=",")
    return typed([Column.of(name, cells[name]) for name in cells], None, report), report


@remember
def _roles(source: Source) -> Roles:
    return Roles.of(source.whole())


class Columns(Source):
    label = ColumnChoice("Label", lambda s: s.likely_label(), lambda s: as_options(s.roles().labels))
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


class Asked(Columns):
    row = Row("The row to classify", lambda s: s.first_row(), fields=lambda s: s.options(), private=Tabular.wants_file)
    divisor = Choice("Deviations divide by", "n", DIVISORS, rare=True, when=lambda s: s.has_numbers())

    @property
    def ddof(self) -> int:
        return int(self.divisor == "n-1")

    def has_numbers(self) -> bool:
        return any(map(is_numeric_dtype, records(self.only(Columns)).features.dtypes))

    def asked(self) -> list[str]:
        return Asked.row.cells(self)

    def renamed(self, earlier: Self) -> dict[str, str]:
        """The columns of the same table as they were called, and as they are called now."""
        if not self.editable():
            return {name: name for name in self.whole()}
        old, new = ([name.strip() for name in each.table[0]] for each in (earlier, self))
        return {old[was]: name for was, name in zip(origins(old, new), new, strict=True) if was is not None}

    def following(self, earlier: Self) -> Self:
        """Cells stay with their column when the columns or the label change."""
        if (self.data, self.file, self.encoding) != (earlier.data, earlier.file, earlier.encoding):
            return self
        relabelled = self.chosen.get("label") != earlier.chosen.get("label")
        if not relabelled and (not self.editable() or self.table[0] == earlier.table[0]):
            return self
        renamed = self.renamed(earlier)
        if not relabelled and earlier.label not in renamed:
            return self.without("label", "kinds", "row")
        label = self.label if relabelled else renamed[earlier.label]
        columns = [name.strip() for name in self.table[0]] if self.editable() else list(renamed)

        def moved(cells: Entries, blank: str | None) -> Entries:
            by_name = {renamed.get(was): cell for was, cell in zip(earlier.others(), cells, strict=False)}
            return tuple(by_name.get(name, blank) for name in columns if name != label)

        kinds = moved(earlier.kinds, "")
        settings = self.without("row").but(label=label, kinds=kinds if any(kinds) else ("",))
        if self.wants_file():
            row = (*moved(earlier.chosen.get("row", ()), None), None)
            return settings.but(row=row) if set(row) != {None} else settings
        return settings.but(row=moved(earlier.row, ""))

    def options(self) -> dict[str, list[str] | None]:
        return records(self.only(Columns)).options

    def first_row(self) -> tuple[str, ...]:
        data = records(self.only(Columns))
        if self.data in FIRST_ROWS and tuple(data.options) == _cells(self.data)[0][:-1]:
            return FIRST_ROWS[self.data]
        return data.first


@dataclass(frozen=True)
class Records:
    """Categories and labels are text.

    `options` has every column but the label: its values, None where a value is typed, and [] where it is left out.
    """

    features: pd.DataFrame
    labels: Array
    classes: list[str]  # in the model's order
    held: Array
    options: dict[str, list[str] | None]
    first: tuple[str, ...]  # a row to start from, held out if any is
    script: str  # leaves X, y and held
    note: str

    def parse(self, cells: Sequence[str]) -> dict[str, Any]:
        """One typed row, in the spelling of the table."""
        row: dict[str, Any] = dict.fromkeys(self.features)
        kinds = dict(zip(self.features, self.features.dtypes, strict=True))
        for name, cell in zip(self.options, map(str.strip, cells), strict=False):
            if cell in MISSING or name not in row:
                continue
            if not is_numeric_dtype(kinds[name]):
                known = self.options[name] or self.features[name].dropna().unique()
                row[name] = next((value for value in known if value.casefold() == cell.casefold()), cell)
            elif abs(number := self._number(name, cell)) > 1e30:
                raise InputError(f"{quoted(name)} is beyond 1e30, too large to compute with.")
            else:
                row[name] = float(number)
        return row

    def _number(self, name: str, cell: str) -> Fraction:
        if len(readings(cell[:LONGEST_NUMBER].removesuffix("%"))) < 2:
            return fraction(cell, quoted(name))
        sizes = self.features[name].astype(float).abs()
        least, most = float(sizes[sizes > 0].min()), float(sizes.max())
        return fraction(cell, quoted(name), lambda number: least / NEAR <= abs(number) <= most * NEAR)


def _kind(column: pd.Series, chosen: str | None) -> str:
    if chosen not in (None, "", *KINDS) or (chosen == "number" and not is_numeric_dtype(column)):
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
    # Judged on all rows, as leaving some out breaks a run of row numbers.
    kinds = {
        name: _kind(settings.whole()[name], kind) for name, kind in stepwise(chosen.items(), "Sizing up the columns")
    }
    used = [name for name in others if kinds[name] != "left out" and table[name].notna().any()]
    if not used:
        raise InputError(
            f"No column is left to predict {quoted(label)} from. Add one, or include one under More settings."
        )
    categories = [name for name in used if kinds[name] == "category"]
    features = pd.DataFrame(
        {name: compact(as_text(table[name])) if name in categories else table[name] for name in used}
    )
    options = {
        name: sorted(features[name].dropna().unique())
        for name in categories
        if features[name].nunique() <= MOST_OPTIONS
    }
    labels = class_names(table[label])
    unused = [quoted(name) for name in others if name not in used and not chosen[name]]
    notes = [
        f"The label is {quoted(label)}.",
        credit(settings.data) * ("table" not in settings.chosen),
        left_out,
        *settings.report().wordy[:2],
        f"Left out, as empty or an identifier: {listed(unused)}." * bool(unused),
    ]
    source = settings.call() if settings.data == "file" else f"bv.examples.{settings.data}()"
    if "table" in settings.chosen and settings.editable():
        source = f"pd.DataFrame({table.astype(object).where(table.notna(), None).to_dict('list')!r})"
    script = (
        f"table = {source}.dropna(subset=[{label!r}])\nX, y = table[{used!r}].copy(), "
        f"bv.as_text(table[{label!r}]).to_numpy()\n"
        f"for name in {categories!r}:\n    X[name] = bv.as_text(X[name])\nheld = bv.hold_out(y, "
        f"{str(settings.held)!r})\n"
    )
    held = hold_out(labels, settings.held)
    first = {name: as_text(column).iloc[0] for name, column in features.iloc[[held.argmax()]].items()}
    return Records(
        features,
        labels,
        sorted(pd.unique(labels)),
        held,
        {name: options.get(name) if name in used else [] for name in others},
        tuple("" if pd.isna(first.get(name)) else first[name] for name in others),
        script,
        " ".join(filter(None, notes)),
    )
