"""Controls that choose columns of a data source's table, and the guesses with which they start on a new file.

A role is the name of such a control, and the link is the page's URL, which holds the settings. The label is the column
of classes, but in the functions that make a menu, `label` is the menu's caption.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import pandas as pd

from bayesviz.data.categories import as_text
from bayesviz.data.limits import MAX_COLUMNS
from bayesviz.errors import InputError
from bayesviz.kit.controls import ERROR_SUBJECT, Choice, HiddenControl, resolve
from bayesviz.kit.data_source import Data, data_of
from bayesviz.kit.palette import MAX_CLASSES
from bayesviz.kit.settings import Settings
from bayesviz.language.messages import joined, quoted, say, sentences
from bayesviz.language.number_parsing import whole_number

AnySettings = TypeVar("AnySettings", bound=Settings)


class ColumnChoice(Choice):
    """A menu of a table's columns. The choice follows its column when the visitor renames that."""


@dataclass(eq=False, kw_only=True)
class Column(ColumnChoice):
    """A menu for the column in one role, such as x. With an upload, the link names even a guessed column.

    The `default` is used by saved links that name no column, so it must not change between releases. A newly chosen
    file gets the `first_guess` instead, if there is one.
    """

    first_guess: Callable[[Any], str] | None = None
    is_label: bool = False  # `read_columns` gives a label as text, and any other column as floats.
    preferred: str = ""  # the column that the author named as the default

    def guess(self, settings: Settings, taken: Collection[str]) -> str:
        """Return the likeliest column that is not `taken` by another role."""
        default = resolve(self.default, settings)
        first = self.first_guess(settings) if self.first_guess else default
        candidates = [first, default, *resolve(self.options, settings)]
        return next((column for column in candidates if column not in taken), default)


def number_column(label: str, default: str = "", **options: Any) -> Column:
    """Return a menu of the columns of numbers. A table that has no column called `default` gets a guess."""
    return _column_among(Data.number_columns, label, default, **options)


def label_column(label: str, default: str = "", **options: Any) -> Column:
    """Return a menu of the columns that could hold classes. A table that has no column `default` gets a guess."""
    return _column_among(Data.label_columns, label, default, is_label=True, **options)


def _column_among(candidates: Callable[[Data], list[str]], label: str, preferred: str, **options: Any) -> Column:
    def default(settings: Any) -> str:
        roles = list(column_controls(settings))
        earlier = [settings.value_of(role) for role in roles[: roles.index(control.name)]]
        free = [name for name in candidates(settings.data) if name not in earlier]
        if not free:
            raise InputError(say("The table has no suitable column left for {label}.", label=quoted(label)))
        named = named_columns(settings).values()
        # Take a column that the link gives to no other role if possible, and among those the author's preferred one.
        return min(free, key=lambda name: (name in named, name != preferred))

    control = Column(label, default, lambda s: s.data.as_options(candidates(s.data)), preferred=preferred, **options)
    return control


def read_columns(settings: Settings) -> tuple[pd.DataFrame, str]:
    """Return the chosen columns under the names of their controls, and a note for the picture.

    Rows with a missing value are dropped. The note says so, and gives the source of a built-in table.
    """
    data = data_of(settings)
    shown = {role: each for role, each in column_controls(settings).items() if resolve(each.when, settings)}
    table, dropped = data.complete_rows(*map(settings.value_of, shown))
    columns = {}
    for role, control in shown.items():
        name = settings.value_of(role)
        if control.is_label:
            check_label(name, table[name])
        else:
            check_numbers([name], data.number_columns())
        columns[role] = as_text(table[name]).astype(str) if control.is_label else table[name].astype(float)
    return pd.DataFrame(columns).reset_index(drop=True), sentences(data.credit, dropped)


class Identifiers(HiddenControl[tuple[int, ...]]):
    """The columns that only identify rows, such as an ID. They go by position from 1, as names could overfill links."""

    def read(self, text: str) -> tuple[int, ...]:
        positions = [] if text == "none" else text.split("_")
        return tuple(whole_number(position, ERROR_SUBJECT, 1, MAX_COLUMNS) for position in positions)

    def write(self, value: tuple[int, ...]) -> str:
        return "_".join(map(str, value)) or "none"

    def column_names(self, table: pd.DataFrame, settings: Any) -> list[str]:
        positions = getattr(settings, self.name)
        return [name for position, name in enumerate(table, 1) if position in positions]

    def in_words(self, settings: Any) -> str:
        return joined(self.column_names(settings.data.file.table, settings)) or say("no column")


def column_controls(settings: Settings) -> dict[str, Column]:
    """Return the `Column` controls in the order in which they depend on each other, such as the label before x."""
    return {name: control for name, control in settings.controls.items() if isinstance(control, Column)}


def named_columns(settings: Settings) -> dict[str, str]:
    """Return the column that the link names for each role."""
    return {role: settings.non_defaults[role] for role in column_controls(settings) if role in settings.non_defaults}


def guessed_controls(settings: Settings) -> list[str]:
    """Return the names of the controls whose defaults are guesses about a file."""
    return [name for name, control in settings.controls.items() if isinstance(control, Column | Identifiers)]


def with_guesses(settings: AnySettings) -> AnySettings:
    """Write the current guesses into the link, so that a release that guesses otherwise cannot change it."""
    guesses = {}
    for name in guessed_controls(settings) if settings.upload else ():
        if name not in settings.non_defaults:
            with suppress(InputError):  # The picture says what is wrong with the file.
                guesses[name] = settings.value_of(name)
    return settings.with_values(**guesses) if guesses else settings


def with_first_guesses(settings: AnySettings) -> AnySettings:
    """Choose a column of a new file for each role that the link leaves open."""
    for role, control in column_controls(settings).items():
        if role not in settings.non_defaults:
            with suppress(InputError):
                settings = settings.with_values(**{role: control.guess(settings, named_columns(settings).values())})
    return with_guesses(settings)


def check_not_feature(label: str, features: Iterable[str]) -> None:
    """Refuse a label that is also a feature, since a model that is given the answer would seem perfect."""
    if label in features:
        raise InputError(
            say("The column {column} cannot be used to predict itself. Choose another.", column=quoted(label))
        )


def check_numbers(columns: Iterable[str], number_columns: Collection[str]) -> None:
    """Refuse a column that is not among the `number_columns`."""
    for name in columns:
        if name not in number_columns:
            raise InputError(say("The column {column} does not hold numbers. Choose another.", column=quoted(name)))


def check_label(label: str, values: pd.Series) -> None:
    """Refuse a label column that has fewer than two classes, or more than the palette can tell apart."""
    if not 2 <= values.nunique() <= MAX_CLASSES:
        raise InputError(
            say(
                "The label needs from 2 to {most} classes, but {label} has {found:,} in the usable rows.",
                most=MAX_CLASSES,
                label=quoted(label),
                found=values.nunique(),
            )
        )
