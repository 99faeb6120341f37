"""Settings of lessons that can work on a visitor's own table."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import pandas as pd

from bayesviz.data.examples import CREDITS, WORDS
from bayesviz.data.reading import MAX_COLUMNS, Question
from bayesviz.data.roles import label_columns, number_columns
from bayesviz.errors import InputError
from bayesviz.frontend.protocol import Changes, Widget
from bayesviz.kit.controls import THE_VALUE, Choice, Control, resolve
from bayesviz.kit.palette import MAX_CLASSES
from bayesviz.kit.settings import Query
from bayesviz.kit.uploaded import RESHAPING, Uploaded
from bayesviz.language.messages import joined, quoted, say
from bayesviz.language.reading import whole_number

FILE = {"file": say("Your own file")}


class ColumnChoice(Choice):
    """One of a table's columns, by name."""


@dataclass(eq=False, kw_only=True)
class GuessedColumn(ColumnChoice):
    """A column with a role of its own, such as the label. A link to a file names it even if it was only guessed.

    The default serves stored links that name no column. A newly taken file gets the `first` guess, if there is one.
    """

    first: Callable[[Any], str] | None = None

    def guess(self, settings: "Tabular", taken: Collection[str]) -> str:
        """The likeliest column among those that are not `taken` by another role."""
        default = resolve(self.default, settings)
        candidates = [self.first(settings) if self.first else default, default, *resolve(self.options, settings)]
        return next((column for column in candidates if column not in taken), default)


class Identifiers(Control[tuple[int, ...]]):
    """The columns that were taken for identifiers, by position from 1. Hundreds of names would not fit in a link."""

    def read(self, text: str) -> tuple[int, ...]:
        return (
            () if text == "none" else tuple(whole_number(each, THE_VALUE, 1, MAX_COLUMNS) for each in text.split("_"))
        )

    def write(self, value: tuple[int, ...]) -> str:
        return "_".join(map(str, value)) or "none"

    def among(self, table: pd.DataFrame, settings: Any) -> list[str]:
        positions = getattr(settings, self.name)
        return [name for position, name in enumerate(table, 1) if position in positions]

    def spelled(self, settings: Any) -> str:
        return joined(self.among(settings.uploaded(), settings)) or say("no column")

    def widget(self, settings: Any) -> Widget:
        return {"kind": "point"}  # like a point, it has no box of its own


class Tabular(Uploaded):
    """Where the table comes from. Subclasses declare `data` with their own built-in options, and FILE."""

    data = Choice(say("Data"), "file", FILE)
    discloses: ClassVar[str] = say("all of its cells")  # the most that a picture or an export shows of a file

    def wants_file(self) -> bool:
        return self.data == "file"

    def source(self) -> str:
        """The call that gives the table, for scripts."""
        return self.call() if self.wants_file() else f"bv.examples.{self.data}()"

    def credit(self) -> str:
        """Where a built-in table comes from."""
        return CREDITS.get(self.data, "")

    def vocabulary(self) -> dict[str, str]:
        return WORDS.get(self.data, {})

    @property
    def named(self) -> Callable[[str], str]:
        """Of a column, category or class. That of a built-in table becomes a message. It keeps no file alive."""
        words = self.vocabulary()
        return lambda word: words.get(word, word)

    def options_for(self, words: Iterable[str]) -> dict[str, str]:
        return {word: self.named(word) for word in words}

    def fingerprint(self) -> str:
        return self.file if self.wants_file() else ""

    def naming(self, file: str) -> dict[str, str]:
        """What sets a link to work on a file: this one, unless it names another."""
        return {"data": "file", "file": self.file or file}

    def taking(self, file: str, reading: Query | None) -> Changes:
        """What working on this file, read in this way, does to the link. None leaves the way as it is."""
        same = file == self.fingerprint()
        before = self.only(Uploaded).query if same else {}
        wanted, faults = Uploaded.read({**(before if reading is None else reading), "file": file})
        for name, fault in faults.items():
            raise InputError(say("{label}: {fault}", label=self.label_of(name), fault=fault))
        reshaped = any(before.get(name) != wanted.query.get(name) for name in RESHAPING)
        stale = self.controls["data"].resets if reshaped else ()
        return dict.fromkeys([*stale, *Uploaded.controls]) | wanted.query | {"data": "file"}

    def column_roles(self) -> dict[str, GuessedColumn]:
        """In the order in which they depend on each other: the label comes before the axes."""
        return {name: control for name, control in self.controls.items() if isinstance(control, GuessedColumn)}

    def named_columns(self) -> dict[str, str]:
        """The column that the link names for each role."""
        return {name: self.chosen[name] for name in self.column_roles() if name in self.chosen}

    def guessable(self) -> list[str]:
        """The settings whose defaults are guesses about a file."""
        return [name for name, control in self.controls.items() if isinstance(control, GuessedColumn | Identifiers)]

    def with_guesses(self) -> Self:
        """The same picture, with each guess about the file in the link, where no later release can change it."""
        guesses = {}
        for name in self.guessable():
            if self.upload and name not in self.chosen:
                with suppress(InputError):  # the picture tells what is wrong with the file
                    guesses[name] = getattr(self, name)
        return self.with_values(**guesses) if guesses else self

    def with_first_columns(self) -> Self:
        """For a newly taken file: with a column for each role that the link leaves open."""
        settings = self
        for name, control in self.column_roles().items():
            if name not in self.chosen:
                with suppress(InputError):
                    settings = settings.with_values(**{name: control.guess(settings, self.named_columns().values())})
        return settings.with_guesses()

    def questions(self) -> list[Question]:
        """Those on the whole file and on the columns in use come first."""
        used = set(self.with_guesses().named_columns().values())
        return sorted(super().questions(), key=lambda each: bool(each.columns) and used.isdisjoint(each.columns))

    def file_columns(self) -> list[str]:
        """There are none while the file cannot be read."""
        with suppress(InputError):
            return list(self.uploaded())
        return []

    def new_names(self, earlier: "Tabular") -> dict[str, str]:
        """What each of the earlier columns is called now. One that is gone has no entry."""
        old, new = earlier.file_columns(), self.file_columns()
        if len(old) == len(new) and self.has_shape_of(earlier):
            return dict(zip(old, new, strict=True))
        return {name: name for name in old if name in new}

    def has_shape_of(self, earlier: "Tabular") -> bool:
        """Whether this is the same file, cut into the same columns."""
        return all(getattr(self, name) == getattr(earlier, name) for name in RESHAPING)

    def disclosure(self, what: str) -> str:
        if not self.upload:
            return ""
        return say(
            "Of the file {file}, {what} holds at most {these}.",
            file=quoted(self.upload.name),
            what=what,
            these=self.discloses,
        )

    def check_data(self) -> None:
        """Raise InputError if this lesson can do nothing with the table, whichever columns are chosen."""
        Roles.of(self.uploaded())


@dataclass(frozen=True)
class Roles:
    """What a table's columns could be used for. The likeliest label comes first."""

    labels: list[str]
    numbers: list[str]

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Roles":
        labels = label_columns(table, MAX_CLASSES)
        if not labels:
            raise InputError(
                say("No column can be the label: it needs from 2 to {most} different values.", most=MAX_CLASSES)
            )
        return cls(labels, number_columns(table))


def check_not_feature(label: str, features: Iterable[str]) -> None:
    """A model that is given the answer among its features would seem perfect."""
    if label in features:
        raise InputError(
            say("The column {column} cannot be used to predict itself. Choose another.", column=quoted(label))
        )


def check_label(label: str, values: pd.Series) -> None:
    if not 2 <= values.nunique() <= MAX_CLASSES:
        raise InputError(
            say(
                "The label needs from 2 to {most} classes, but {label} has {found:,} in the usable rows.",
                most=MAX_CLASSES,
                label=quoted(label),
                found=values.nunique(),
            )
        )
