"""Settings of lessons that can work on a visitor's own table."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.classifiers.base import Generative
from bayesviz.classifiers.evaluation import confusion
from bayesviz.data import examples
from bayesviz.data.columns import label_columns, number_columns
from bayesviz.data.upload import read_upload
from bayesviz.errors import InputError, quoted
from bayesviz.exact import percent
from bayesviz.figures.palette import MOST_CLASSES
from bayesviz.lessons.controls import Choice, Text, resolve, steps
from bayesviz.lessons.lesson import Table
from bayesviz.lessons.settings import Changes, Query, Settings

ALPHAS = steps(0, 1, "0.02", *steps("1.1", 2, "0.1"), "2.5", 3, 4, 5, 7, 10)
FILE = {"file": "Your own file"}
DECIMALS = {"auto": "", "point": ".", "comma": ","}
DIVISORS = {"n": "n, as maximum likelihood does", "n-1": "n − 1, as most textbooks do"}


class Tabular(Settings):
    """Where the table comes from. Subclasses declare `data` with their own built-in options, and FILE."""

    data = Choice("Data", "file", FILE)
    file = Text("The file’s fingerprint", "", when=False, longest=12)
    encoding = Text("Encoding", "", when=False, longest=20)
    decimal = Choice("Decimal mark", "auto", {name: name for name in DECIMALS}, when=False)
    discloses: ClassVar[str]  # the most that a picture or an export shows of a file

    def takes_table(self) -> bool:
        return resolve(self.controls["data"].when, self)

    def wants_file(self) -> bool:
        return self.data == "file" and self.takes_table()

    def fingerprint(self) -> str:
        return self.file if self.wants_file() else ""

    def uploaded(self) -> pd.DataFrame:
        if self.upload:
            return read_upload(self.upload, self.encoding, DECIMALS[self.decimal])
        if self.file:
            raise InputError(
                "This link was made from a file, and files do not travel in links. Choose that file again. If the "
                "link is someone else’s, you will need their copy."
            )
        raise InputError("Choose a file, or paste cells under “Your own data” below.")

    def taking(self, file: str, reading: Query | None) -> Changes:
        """What working on this file does to the link. Columns chosen for it stay, unless their names may change."""
        same = file == self.fingerprint()
        if reading is None:
            reading = (
                {"encoding": self.encoding, "decimal": self.decimal} if same else {"encoding": "", "decimal": "auto"}
            )
        stale = () if same and reading["encoding"] == self.encoding else self.controls["data"].resets
        return dict.fromkeys(stale) | self.changes({"data": "file", "file": file, **reading})

    def disclosure(self, what: str) -> str:
        return f"Of the file {quoted(self.upload.name)}, {what} holds at most {self.discloses}." if self.upload else ""

    def reading(self) -> str:
        """The call that reads the upload, for scripts."""
        options = {"encoding": self.encoding, "decimal": DECIMALS[self.decimal]}
        keywords = "".join(f", {name}={value!r}" for name, value in options.items() if value)
        return f"bv.read_table({self.upload.name if self.upload else ''!r}{keywords})"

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


def held_out_report(model: Generative, X: Any, y: Array, title: str = "Held-out rows") -> tuple[Fraction, Table]:
    """The accuracy and the confusion matrix. A row in which every class is ruled out counts as wrong."""
    joint = model.joint_log_likelihood(X)
    decided = np.flatnonzero(np.isfinite(joint).any(axis=1))
    rows = X.iloc[decided] if isinstance(X, pd.DataFrame) else X[decided]
    counts = confusion(y[decided], model.predict(rows) if len(decided) else [], model.classes_)
    accuracy, names = Fraction(int(counts.trace()), len(y)), [str(label) for label in model.classes_]
    undecided = f", {len(y) - len(decided):,} undefined" * (len(decided) < len(y))
    return accuracy, Table(
        f"{title}: {percent(accuracy)} of {len(y):,} right{undecided}",
        ["true class", *(f"said {name}" for name in names)],
        [[name, *row] for name, row in zip(names, counts.tolist(), strict=True)],
    )
