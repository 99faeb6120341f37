"""The Data menu of a lesson, which offers example tables and the visitor's own file, and the data that it selects."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from os import PathLike
from typing import Any, ClassVar, Self, overload

import pandas as pd

from bayesviz.cache import remember
from bayesviz.data import examples
from bayesviz.data.column_guessing import axis_order, is_identifier, label_columns, number_columns
from bayesviz.data.missing import complete_rows
from bayesviz.data.report import Question
from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.controls import Choice, Control, option_pairs
from bayesviz.kit.data_file import NO_FILE, DataFile
from bayesviz.kit.formulas import typeset
from bayesviz.kit.palette import MAX_CLASSES
from bayesviz.kit.scripts import table_script
from bayesviz.kit.settings import FileControl, Settings
from bayesviz.language.arguments import check_columns
from bayesviz.language.messages import say, sentences

FILE = "file"  # the key of the option "Your own file"


@dataclass(frozen=True, eq=False)
class Example:
    """An option of a data source. Its `table` is a DataFrame, or a function that loads one when it is first needed."""

    label: str
    table: pd.DataFrame | Callable[[], pd.DataFrame] = pd.DataFrame
    _: KW_ONLY
    credit: str = ""  # a sentence on where the rows come from
    script: str = ""  # a Python expression that gives the table; without one, exported scripts list all the cells
    translations: Mapping[str, str] = field(default_factory=dict)  # the text that pages show for each word of the table

    def __post_init__(self) -> None:
        if isinstance(self.table, str | PathLike):
            raise LessonError(say("An example takes a DataFrame. Read the file first, as with pd.read_csv(…)."))

    @classmethod
    def built_in(cls, name: str, label: str) -> Self:
        """Return one of the tables in `bayesviz.examples`."""
        credit, translations = examples.CREDITS[name], examples.TRANSLATED_WORDS[name]
        return cls(
            label, getattr(examples, name), credit=credit, script=f"bv.examples.{name}()", translations=translations
        )

    @remember
    def load(self) -> pd.DataFrame:
        table = pd.DataFrame(self.table() if callable(self.table) else self.table)
        if table.empty:  # An option for which the lesson makes the data itself has no table.
            raise InputError(NO_FILE)
        return table.rename(columns=str)


@dataclass(frozen=True, eq=False)
class Data:
    """The value of a data source: one of its examples, or the visitor's file.

    Pass it to a `@remember` function to cache a step that depends on the data and on no other setting.
    """

    name: str  # the key of the chosen option, such as "iris" or "file"
    example: Example
    file: DataFile

    @property
    def is_file(self) -> bool:
        return self.name == FILE

    @property
    def key(self) -> Hashable:
        """The cache key. A file's key includes the upload, so nobody is served from another visitor's file."""
        return self.file.key if self.is_file else self.example

    @property
    def digest(self) -> str:
        """The hash of the upload, by which the cache finds and drops everything that was computed from the file."""
        return self.file.digest if self.is_file else ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Data) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def table(self) -> pd.DataFrame:
        """The whole table, which visitors share and nobody may change. An unreadable file raises InputError."""
        return self.file.table if self.is_file else self.example.load()

    @property
    def script(self) -> str:
        """The Python expression that gives the table."""
        return self.file.script() if self.is_file else self.example.script or table_script(self.table)

    @property
    def credit(self) -> str:
        return self.example.credit

    @property
    def warnings(self) -> str:
        """Sentences on what may have been left out or misread when the file was parsed."""
        return sentences(*self.file.report.warnings) if self.file.upload else ""

    @property
    def translations(self) -> Mapping[str, str]:
        return self.example.translations

    @property
    def display_name(self) -> Callable[[str], str]:
        """A function from the name of a column, category or class to the translatable text that pages show for it.

        The function does not refer to this object, so a cached result can hold it without keeping a file alive.
        """
        translations = self.translations
        return lambda word: translations.get(word, word)

    def as_options(self, names: Iterable[str]) -> dict[str, str]:
        """Return the options of a menu of these columns, categories or classes."""
        display_name = self.display_name
        return {name: display_name(name) for name in names}

    def label_columns(self) -> list[str]:
        """Return the columns that could hold the classes, the likeliest first. Raise InputError if there is none."""
        if not (names := _label_columns(self)):
            raise InputError(
                say("No column can be the label: it needs from 2 to {most} different values.", most=MAX_CLASSES)
            )
        return names

    def number_columns(self, excluding: str | None = None) -> list[str]:
        """Return the columns of numbers, with the likeliest x and y first and any identifiers last."""
        return _number_columns(self, excluding)

    def is_identifier(self, column: str) -> bool:
        """Tell whether a column names the rows instead of describing them."""
        return _is_identifier(self, column)

    def complete_rows(self, *columns: str) -> tuple[pd.DataFrame, str]:
        """Return these columns without the rows that lack a value, and a sentence on the rows that were dropped."""
        check_columns(self.table, columns)
        return complete_rows(self.table[list(dict.fromkeys(columns))], columns)


@remember
def _label_columns(data: Data) -> list[str]:
    return label_columns(data.table, MAX_CLASSES)


@remember
def _number_columns(data: Data, excluding: str | None) -> list[str]:
    return axis_order(data.table, [name for name in number_columns(data.table) if name != excluding])


@remember
def _is_identifier(data: Data, column: str) -> bool:
    return is_identifier(data.table[column], data.table)


@dataclass(eq=False)
class DataSource(Choice, FileControl):
    """A menu of examples, followed by "Your own file". A settings class must declare it as `data`.

    Each of the `options` is an `Example`, or only a label if the lesson makes that data itself. Reading
    `settings.data` gives the selected `Data`.
    """

    options: Mapping[str, Any]
    _: KW_ONLY
    # This completes the sentence "Of the file, an export holds at most…", and `also_discloses` may add another.
    discloses: str = say("all of its cells")
    also_discloses: Callable[[Any], str] = lambda settings: ""
    # This raises InputError to refuse a new file. By default, the file must have a column for each `Column` control.
    check_file: Callable[[Any], object] | None = None
    # This gives the lesson's own questions on how to read a file, which are asked before the parser's.
    questions: Callable[[Any], Sequence[Question]] = lambda settings: ()

    # These come with the menu without being declared, and are reset when it changes. They say how the file is read,
    # and "file" holds its fingerprint (short hash).
    hidden_controls: ClassVar[Mapping[str, Control[Any]]] = DataFile.controls

    def __post_init__(self) -> None:
        super().__post_init__()
        options = {**self.options, FILE: say("Your own file")}
        self.options = {key: _as_example(key, option) for key, option in options.items()}
        self.resets = tuple(dict.fromkeys([*self.resets, *self.hidden_controls]))

    @overload  # type: ignore[override]
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: object, owner: type) -> Data: ...
    def __get__(self, settings: Any, owner: type) -> Any:
        if settings is None:
            return self
        # As with `cached_property`, later reads find the value on the instance.
        return vars(settings).setdefault(self.name, self.select(settings))

    def select(self, settings: Settings) -> Data:
        """Return the data that the settings have chosen."""
        name = settings.value_of(self.name)
        return Data(name, self.options[name], settings.only(DataFile))

    def fingerprint(self, settings: Settings) -> str:
        return settings.value_of("file") if settings.value_of(self.name) == FILE else ""

    def write(self, value: str | Data) -> str:
        return super().write(value.name if isinstance(value, Data) else value)

    def in_words(self, settings: Any) -> str:
        return self.options[settings.value_of(self.name)].label

    def widget(self, settings: Any) -> protocol.Widget:
        labels = {key: example.label for key, example in self.options.items()}
        return protocol.ChoiceWidget(kind="tabs" if self.tabs else "menu", options=option_pairs(typeset(labels)))


def _as_example(key: str, option: Any) -> Example:
    if isinstance(option, Example):
        return option
    return Example(option) if isinstance(option, str) else Example(key, option)


def source_of(settings: Settings) -> DataSource | None:
    """Return the data source of the settings, if they have one. A control called `data` need not be one."""
    return control if isinstance(control := settings.controls.get("data"), DataSource) else None


def data_of(settings: Settings) -> Data:
    """Return the data of settings that have a data source."""
    return settings.data  # type: ignore[attr-defined]


def fingerprint_of(settings: Settings) -> str:
    """Return the fingerprint of the file that the settings name, or "" if they name none."""
    return source.fingerprint(settings) if (source := source_of(settings)) else ""
