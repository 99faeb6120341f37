"""Every word that a page shows is a gettext message: a whole sentence or label, with named fields.

A message is its English text, and remembers how it was made. So results are computed and cached in no language, and
`translated` puts them into one as they leave. Text that is glued together by other means stays English.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self, TypeVar, cast

from bayesviz.language.languages import CODES, ENGLISH, Language, language_of

Content = TypeVar("Content")
GAP = "\ufdd0"  # no character of any text: it marks a space of ours while fields are filled in
_WIDE = "\u3400-\u9fff"
_STOPS = "。！？；：，、"
_NEEDLESS = re.compile(f"(?<=[{_WIDE}”）]){GAP}(?=[{_WIDE}“（])|(?<=[{_STOPS}]){GAP}")

_WORDLESS = {str, int, float, bool, type(None)}  # These are most of what a page holds, and none is a message.


class Message(str):
    """`forms` is the message, or its singular and plural, which then go by the field `n`."""

    forms: tuple[str, ...]
    fields: Mapping[str, Any] = {}
    context = ""

    @classmethod
    def of(cls, forms: tuple[str, ...], fields: dict[str, Any]) -> Self:
        message = cls(forms[-1 if len(forms) > 1 and fields["n"] != 1 else 0].format_map(fields))
        message.forms, message.fields = forms, fields
        return message

    def __str__(self) -> str:
        return self  # so that `str(error)` can still be translated

    def strip(self, chars: str | None = None) -> str:
        stripped = super().strip(chars)
        return self if stripped == self else stripped

    def said_in(self, language: Language) -> str:
        wording = language.wording(self.forms, self.fields["n"] if len(self.forms) > 1 else 1, self.context)
        fields = {name: _Field(value, language) for name, value in self.fields.items()}
        if language.has_spaces:
            return wording.format_map(fields)
        return _spaced(wording.replace(" ", GAP).format_map(fields))


class Numeral(Message):
    """A number or a sum as English writes it, in which each point is a decimal mark and each comma groups digits."""

    def said_in(self, language: Language) -> str:
        return language.numeral(self)


class Passage(Message):
    """A message that comes from a file of ours, and so has no fields. Its braces are text."""

    def said_in(self, language: Language) -> str:
        return language.wording((self,)) if self else ""


class _Joined(Message):
    def said_in(self, language: Language) -> str:
        between, parts = translated(self.fields["between"], language), translated(self.fields["parts"], language)
        if between == ", " and language.decimal_mark == "," and any(map(_has_a_numeral, self.fields["parts"])):
            between = "; "
        return between.join(parts) if language.has_spaces or between != " " else _spaced(GAP.join(parts))


def _has_a_numeral(text: str) -> bool:
    return any(map(_has_a_numeral, text.fields["parts"])) if isinstance(text, _Joined) else isinstance(text, Numeral)


def _spaced(text: str) -> str:
    """Chinese has a space beside a digit or a Latin letter, but only the field's value tells whether there is one."""
    return _NEEDLESS.sub("", text).replace(GAP, " ")


@dataclass
class _Field:
    value: Any
    language: Language

    def __format__(self, spec: str) -> str:
        if "|" in spec:  # {balls:шар|шара|шаров} is the form that goes with that number; a fraction counts as 2
            digits = str(self.value).replace(",", "")
            return spec.split("|")[self.language.plural_form(int(digits) if digits.isdecimal() else 2)]
        text = format(translated(self.value, self.language), spec)
        return self.language.numeral(text) if isinstance(self.value, Real) else text

    def __repr__(self) -> str:
        return repr(self.value)


def say(message: str, /, **fields: object) -> str:
    return Message.of((message,), fields)


def plural(one: str, many: str, n: int, /, **fields: object) -> str:
    return Message.of((one, many), {"n": n, **fields})


def say_as(context: str, message: str, /, **fields: object) -> str:
    """For English that has several meanings. The context tells a translator which."""
    said = Message.of((message,), fields)
    said.context = context
    return said


def vocabulary(context: str, words: str) -> dict[str, str]:
    """The words of a built-in example, given with commas between: each as a link holds it, and as a message."""
    return {word: say_as(context, word) for word in words.split(", ")}


def untranslated(text: str) -> str:
    """The same text, never to be translated, as for a link."""
    return str.__str__(text)


def joined(parts: Iterable[str], between: str = say(", ")) -> str:
    """Messages or users' words in a row, without the empty ones."""
    parts = [part for part in parts if part]
    message = _Joined(between.join(parts))
    message.fields = {"between": between, "parts": parts}
    return message


def concatenated(*parts: object) -> str:
    """Messages and signs that stand alike in every language, as in P(rain)."""
    return joined(map(str, parts), "")


def sentences(*each: str) -> str:
    return joined(each, " ")


def listed(items: Iterable[object], most: int = 6) -> str:
    texts = [Numeral(item) if isinstance(item, Real) else str(item) for item in items]
    if len(texts) > most:
        rest = len(texts) - most + 1
        return plural("{items} and {n:,} more", "{items} and {n:,} more", rest, items=joined(texts[: most - 1]))
    return say("{items} and {last}", items=joined(texts[:-1]), last=texts[-1]) if len(texts) > 1 else joined(texts)


def quoted(text: object, longest: int = 40) -> str:
    """A user's value, short enough to stand in a message."""
    text = str(text)
    return say("“{text}”", text=text if len(text) <= longest else text[:longest] + "…")


def in_every_language(text: str) -> set[str]:
    """All the ways in which a page may have shown a message."""
    return {translated(text, language_of(code) or ENGLISH) for code in CODES}


def translated(content: Content, language: Language) -> Content:
    """Text, or lists and dicts of it, with each message in this language. Keys stay as they are."""
    if language is ENGLISH or type(content) in _WORDLESS:
        return content
    if isinstance(content, Message):
        return cast(Content, content.said_in(language))
    if isinstance(content, dict):
        return cast(Content, {key: translated(value, language) for key, value in content.items()})
    if isinstance(content, list | tuple):
        return cast(Content, [translated(each, language) for each in content])
    return content
