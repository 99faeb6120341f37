"""Settings of lessons that can work on a visitor's own table."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.classifiers.base import behind_best
from bayesviz.classifiers.evaluation import confusion
from bayesviz.data import examples
from bayesviz.data.roles import label_columns, number_columns
from bayesviz.errors import InputError
from bayesviz.figures.palette import MOST_CLASSES
from bayesviz.language.messages import quoted
from bayesviz.language.writing import percent
from bayesviz.lessons.controls import Choice, resolve, steps
from bayesviz.lessons.lesson import Table
from bayesviz.lessons.settings import Changes, Query
from bayesviz.lessons.uploaded import RESHAPING, Uploaded

ALPHAS = steps(0, 1, "0.02", *steps("1.1", 2, "0.1"), "2.5", 3, 4, 5, 7, 10)
FILE = {"file": "Your own file"}
DIVISORS = {"n": "n, as maximum likelihood does", "n-1": "n − 1, as most textbooks do"}


class ColumnChoice(Choice):
    """One of a table's columns, by name."""


class Tabular(Uploaded):
    """Where the table comes from. Subclasses declare `data` with their own built-in options, and FILE."""

    data = Choice("Data", "file", FILE)
    discloses: ClassVar[str]  # the most that a picture or an export shows of a file

    def takes_table(self) -> bool:
        return resolve(self.controls["data"].when, self)

    def wants_file(self) -> bool:
        return self.data == "file" and self.takes_table()

    def fingerprint(self) -> str:
        return self.file if self.wants_file() else ""

    def taking(self, file: str, reading: Query | None) -> Changes:
        """What working on this file, read in this way, does to the link. None leaves the way as it is."""
        same = file == self.fingerprint()
        before = self.only(Uploaded).query if same else {}
        wanted, faults = Uploaded.read({**(before if reading is None else reading), "file": file})
        for name, fault in faults.items():
            raise InputError(f"{self.label_of(name)}: {fault}")
        reshaped = any(before.get(name) != wanted.query.get(name) for name in RESHAPING)
        stale = self.controls["data"].resets if reshaped else ()
        return dict.fromkeys([*stale, *Uploaded.controls]) | wanted.query | {"data": "file"}

    def renamed_columns(self, earlier: "Tabular") -> Changes:
        """The columns that are chosen by name, under the names that they have been given since."""
        with suppress(InputError):
            if self.file == earlier.file and self.reading != earlier.reading:
                renamed = dict(zip(earlier.uploaded(), self.uploaded(), strict=False))
                chosen = (name for name in self.chosen if isinstance(self.controls[name], ColumnChoice))
                return {name: renamed.get(self.chosen[name]) for name in chosen}
        return {}

    def disclosure(self, what: str) -> str:
        return f"Of the file {quoted(self.upload.name)}, {what} holds at most {self.discloses}." if self.upload else ""

    def check_data(self) -> None:
        """Raise InputError if this lesson can do nothing with the table, whichever columns are chosen."""
        Roles.of(self.uploaded())


@dataclass(frozen=True)
class Roles:
    """What a table's columns could be used for, likeliest first."""

    labels: list[str]
    numbers: list[str]

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Roles":
        labels = label_columns(table, MOST_CLASSES)
        if not labels:
            raise InputError(f"No column can be the label: it needs from 2 to {MOST_CLASSES} different values.")
        return cls(labels, number_columns(table))


def as_options(names: list[str]) -> dict[str, str]:
    return {name: name for name in names}


def check_label(label: str, values: pd.Series) -> None:
    if not 2 <= values.nunique() <= MOST_CLASSES:
        raise InputError(
            f"The label needs from 2 to {MOST_CLASSES} classes, but {quoted(label)} has {values.nunique():,} in the "
            f"usable rows."
        )


def credit(data: str) -> str:
    """Where a built-in table comes from."""
    return "" if data == "file" else getattr(examples, data).__doc__


def held_out_report(joint: Array, classes: Array, y: Array, title: str = "Held-out rows") -> tuple[Fraction, Table]:
    """The accuracy and the confusion matrix, from log P(class, row). A row that rules out every class is wrong."""
    decided = np.flatnonzero(np.isfinite(joint).any(axis=1))
    counts = confusion(y[decided], classes[behind_best(joint[decided]).argmax(axis=1)], classes)
    accuracy, names = Fraction(int(counts.trace()), len(y)), [str(label) for label in classes]
    undecided = f", {len(y) - len(decided):,} undefined" * (len(decided) < len(y))
    return accuracy, Table(
        f"{title}: {percent(accuracy)} of {len(y):,} right{undecided}",
        ["true class", *(f"said {name}" for name in names)],
        [[name, *row] for name, row in zip(names, counts.tolist(), strict=True)],
    )
