"""The base class of controls, and the simplest kinds: seeds, menus, switches and text boxes.

A control is a descriptor on a Settings class. It reads and writes its value in a link, and tells the frontend which
widget to show. A link is a lesson's URL, with the settings as its query.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Generic, Literal, Self, TypeVar, overload

from bayesviz.errors import InputError, LessonError
from bayesviz.frontend import protocol
from bayesviz.kit.formulas import typeset, typeset_for
from bayesviz.language.messages import joined, plural, quoted, say, untranslated
from bayesviz.language.number_parsing import whole_number

T = TypeVar("T")
MAX_SEED = 2**32 - 1
ERROR_SUBJECT = say("It")  # as in "It must be a number", which is shown after the control's label
TYPED = "{typed}"  # In a link, this prefix marks a visitor's text that is the same as a built-in example's.


class Typed(str):
    """Text that a visitor typed. It is never translated, even if a built-in example has the same words.

    A whole table is marked as typed by making its first cell one of these.
    """


def resolve(value: T | Callable[[Any], T], settings: Any) -> T:
    """A label, default, list of slider values or the like, which may be a function of the other settings."""
    return value(settings) if callable(value) else value


@dataclass(eq=False)
class Control(ABC, Generic[T]):
    """The base class of controls. A new kind needs `read`, `widget` and usually `write`."""

    label: str | Callable[[Any], str]
    default: T | Callable[[Any], T]
    _: KW_ONLY
    help: str = ""  # a tooltip
    note: str | Callable[[Any], str] = ""  # a sentence under the control, on how its value is used
    when: bool | Callable[[Any], bool] = True  # whether the control is shown
    rare: bool = False  # It is shown under "More settings".
    resets: tuple[str, ...] = ()  # the controls that go back to their defaults when this one changes
    # This is given the settings when the visitor changes the control, and raises InputError to refuse the change.
    check: Callable[[Any], object] | None = None
    # The words of built-in examples that the value may hold, each with its translatable message.
    # `language.messages.vocabulary` builds such a mapping.
    translations: Mapping[str, str] | Callable[[Any], Mapping[str, str]] = field(default_factory=dict)
    name: str = field(init=False, default="")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, settings: None, owner: type) -> Self: ...
    @overload
    def __get__(self, settings: object, owner: type) -> T: ...
    def __get__(self, settings: Any, owner: type) -> Any:
        return self if settings is None else self.value_in(settings)

    def value_in(self, settings: Any) -> T:
        return (
            settings.non_defaults[self.name] if self.name in settings.non_defaults else resolve(self.default, settings)
        )

    @abstractmethod
    def read(self, text: str) -> T:
        """The value that this text in a link stands for. Raises InputError if there is none."""

    def write(self, value: T) -> str:
        return untranslated(str(value))

    def with_messages(self, value: T) -> T:
        """The value, with each word of a built-in example replaced by its translatable message."""
        return value

    def is_default(self, value: T) -> bool:
        return value == self.default and not isinstance(value, Typed)

    def in_words(self, settings: Any) -> str:
        """The value as a person would read it, for the list of what a shared link holds."""
        return self.write(getattr(settings, self.name))

    @abstractmethod
    def widget(self, settings: Any) -> protocol.Widget:
        """The widget that the frontend shows for this control."""

    def is_lead(self, settings: Any) -> bool:
        """Whether this is the main slider, which is shown above the picture."""
        return False

    def overridden_text(self, settings: Any) -> str:
        """The text to show in place of the value, if another control overrides part of it."""
        return ""

    def current_label(self, settings: Any) -> str:
        """The label, with any $…$ formula typeset as Unicode."""
        return typeset_for(settings, self.label(settings)) if callable(self.label) else typeset(self.label)

    def current_note(self, settings: Any) -> str:
        """If the note fails on a bad value, it is left out, as the control must still be shown to be corrected."""
        with suppress(InputError):
            return typeset_for(settings, resolve(self.note, settings))
        return ""

    def default_text(self, settings: Any) -> str | None:
        """The default as a link would write it, or None if the default depends on other settings."""
        return None if callable(self.default) else self.write(self.default)

    def copy_with(self, **changes: Any) -> Self:
        """A copy with some arguments changed, for use in a subclass of the settings."""
        return replace(self, **changes)

    def describe(self, settings: Any) -> protocol.Control:
        return {
            "name": self.name,
            "label": self.current_label(settings),
            "value": self.write(getattr(settings, self.name)),
            "displayed": self.overridden_text(settings),
            "default": self.default_text(settings),
            "help": typeset(self.help),
            "note": self.current_note(settings),
            "lead": self.is_lead(settings),
            "rare": self.rare,
            "resets": list(self.resets),
            "words": dict(resolve(self.translations, settings)),
            "widget": self.widget(settings),
        }


@dataclass(eq=False)
class Seed(Control[int]):
    """The seed of a random number generator. `button_label` is the label of the button that goes to the next seed."""

    button_label: str

    def read(self, text: str) -> int:
        return whole_number(text, ERROR_SUBJECT, 0, MAX_SEED)

    def widget(self, settings: Any) -> protocol.Widget:
        return {"kind": "seed", "button_label": self.button_label, "max_seed": MAX_SEED}


@dataclass(eq=False)
class Choice(Control[str]):
    """A menu. `options` maps each key in the link to its label.

    If `options` is a function of the settings, any key is accepted, and the lesson has to check it.
    """

    options: Mapping[str, str] | Callable[[Any], Mapping[str, str]]
    tabs: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if not callable(self.options) and not isinstance(self.options, Mapping):
            raise LessonError(
                say("Give the options of {label} as a dict from each key to its label.", label=quoted(self.label))
            )

    def read(self, text: str) -> str:
        if callable(self.options):
            return text
        if text.casefold() not in self.options:
            raise InputError(say("It must be one of {options}.", options=joined(self.options)))
        return text.casefold()

    def in_words(self, settings: Any) -> str:
        value = getattr(settings, self.name)
        return resolve(self.options, settings).get(value, value)

    def widget(self, settings: Any) -> protocol.Widget:
        options = dict(resolve(self.options, settings))
        value = getattr(settings, self.name)
        options.setdefault(value, value)
        return protocol.ChoiceWidget(
            kind="tabs" if self.tabs else "menu", options=option_pairs(typeset_for(settings, options))
        )


def as_options(names: Iterable[str]) -> dict[str, str]:
    """Options that are their own labels, such as a table's columns."""
    return {name: name for name in names}


def option_pairs(options: Mapping[str, str]) -> protocol.Options:
    return [(untranslated(value), label) for value, label in options.items()]


class Switch(Control[bool]):
    """A setting that is on or off."""

    def read(self, text: str) -> bool:
        answers = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
        if text.casefold() not in answers:
            raise InputError(say("It must be 1 or 0."))
        return answers[text.casefold()]

    def write(self, value: bool) -> str:
        return str(int(value))

    def in_words(self, settings: Any) -> str:
        return say("on") if getattr(settings, self.name) else say("off")

    def widget(self, settings: Any) -> protocol.Widget:
        return {"kind": "switch"}


@dataclass(eq=False, kw_only=True)
class Text(Control[str]):
    """A text box. The lesson parses the text itself, so a typing error gets a message and stays in the box.

    A `private` default comes from a visitor's file. It is only shown as a placeholder, so that editing the box does
    not copy it into the link.
    """

    longest: int = 200  # in characters
    lines: int = 1
    placeholder: str = ""
    private: bool | Callable[[Any], bool] = False
    content_type: Literal["words", "numbers", "letters"] = "words"  # tells the frontend how to translate the text
    overridden: Callable[[Any], str] = lambda settings: ""  # the text to show when a slider overrides part of it

    def __post_init__(self) -> None:
        if not callable(self.default):
            self.default = self.with_messages(self.default)

    def with_messages(self, value: str) -> str:
        return value if callable(self.translations) or isinstance(value, Typed) else self.translations.get(value, value)

    def overridden_text(self, settings: Any) -> str:
        with suppress(InputError):
            return self.overridden(settings)
        return ""

    def in_words(self, settings: Any) -> str:
        return getattr(settings, self.name)

    def read(self, text: str) -> str:
        if self.translations and text.startswith(TYPED):
            text = Typed(text.removeprefix(TYPED))
        if len(text) > self.longest:
            raise InputError(
                plural(
                    "It has {n:,} character, and the limit is {most:,}.",
                    "It has {n:,} characters, and the limit is {most:,}.",
                    len(text),
                    most=self.longest,
                )
            )
        return text

    def write(self, value: str) -> str:
        return TYPED + value if isinstance(value, Typed) else super().write(value)

    def default_text(self, settings: Any) -> str | None:
        return "" if resolve(self.private, settings) else super().default_text(settings)

    def widget(self, settings: Any) -> protocol.Widget:
        placeholder = resolve(self.default, settings) if resolve(self.private, settings) else self.placeholder
        return {"kind": "text", "lines": self.lines, "placeholder": placeholder, "content_type": self.content_type}


class HiddenControl(Control[T]):
    """The base class of controls that have no box of their own, such as those that are set on the picture."""

    def widget(self, settings: Any) -> protocol.Widget:
        return {"kind": "point"}  # The frontend builds no widget for this kind.
