"""Text that can be translated after it has been made.

All text on a page is a gettext message: a whole sentence or label, with named fields. `say` returns the English text,
as a string that remembers its template and fields. So results are computed and cached once for all languages, and
`translated` translates them as they are sent. Text that is put together with `+` or an f-string stays in English.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self, TypeVar, cast

from bayesviz.language.languages import CODES, ENGLISH, Language, language_of

Content = TypeVar("Content")
# This Unicode noncharacter stands for a template's own spaces, to tell them from spaces in the fields' values.
_SPACE = "\ufdd0"
_CHINESE = "\u3400-\u9fff"
_CHINESE_PUNCTUATION = "。！？；：，、"
_UNWANTED_SPACE = re.compile(f"(?<=[{_CHINESE}”）]){_SPACE}(?=[{_CHINESE}“（])|(?<=[{_CHINESE_PUNCTUATION}]){_SPACE}")

_PLAIN_TYPES = {str, int, float, bool, type(None)}  # Most values on a page have these types, and need no translation.


class Message(str):
    """An English string that remembers how it was made, so that it can be translated. `say` and `plural` return one.

    `forms` holds the template, or a singular and a plural template between which the field `n` chooses. `fields` holds
    the values that fill the template. A subclass may translate itself in its own way by overriding `in_language`.
    """

    forms: tuple[str, ...]
    fields: Mapping[str, Any] = {}
    context = ""  # tells a translator which meaning of the English text is intended

    @classmethod
    def from_template(cls, forms: tuple[str, ...], fields: dict[str, Any]) -> Self:
        template = forms[-1] if len(forms) > 1 and fields["n"] != 1 else forms[0]
        message = cls(template.format_map(fields))
        message.forms, message.fields = forms, fields
        return message

    def __str__(self) -> str:
        return self  # This keeps `str(error)` translatable.

    def strip(self, chars: str | None = None) -> str:
        stripped = super().strip(chars)
        return self if stripped == self else stripped

    def in_language(self, language: Language) -> str:
        """Return the message in this language, with its fields translated and filled in."""
        template = language.wording(self.forms, self.fields["n"] if len(self.forms) > 1 else 1, self.context)
        fields = {name: _Field(value, language) for name, value in self.fields.items()}
        if language.has_spaces:
            return template.format_map(fields)
        return _with_chinese_spacing(template.replace(" ", _SPACE).format_map(fields))


class Numeral(Message):
    """A number or a calculation as text, such as `Numeral("1,250.5")`, which each language shows in its own style.

    Write it as in English: each point is taken for a decimal point, and each comma for a thousands separator.
    """

    def in_language(self, language: Language) -> str:
        return language.numeral(self)


class StoredMessage(Message):
    """A message that was read from a file, such as a built-in lecture. It has no fields, so braces are plain text."""

    def in_language(self, language: Language) -> str:
        return language.wording((self,)) if self else ""


class _Joined(Message):
    """Several texts with a separator between them, each of which is translated by itself."""

    def in_language(self, language: Language) -> str:
        separator = translated(self.fields["separator"], language)
        parts = translated(self.fields["parts"], language)
        if separator == ", " and language.decimal_mark == "," and any(map(_has_numeral, self.fields["parts"])):
            separator = "; "  # A comma could be taken for a decimal comma.
        if separator == " " and not language.has_spaces:
            return _with_chinese_spacing(_SPACE.join(parts))
        return separator.join(parts)


def _has_numeral(text: str) -> bool:
    return any(map(_has_numeral, text.fields["parts"])) if isinstance(text, _Joined) else isinstance(text, Numeral)


def _with_chinese_spacing(text: str) -> str:
    """Keep a space only beside a digit or a Latin letter. That cannot be decided until the fields are filled in."""
    return _UNWANTED_SPACE.sub("", text).replace(_SPACE, " ")


@dataclass
class _Field:
    """A field's value, which translates itself when `str.format_map` fills it in."""

    value: Any
    language: Language

    def __format__(self, spec: str) -> str:
        # A translator writes {balls:шар|шара|шаров} for the word form that goes with a number. A fraction takes
        # the same form as 2, as it does in Russian.
        if "|" in spec:
            digits = str(self.value).replace(",", "")
            return spec.split("|")[self.language.plural_form(int(digits) if digits.isdecimal() else 2)]
        text = format(translated(self.value, self.language), spec)
        return self.language.numeral(text) if isinstance(self.value, Real) else text

    def __repr__(self) -> str:
        return repr(self.value)


def say(message: str, /, **fields: object) -> str:
    """Return text that can be translated, as in `say("Urn {number}", number=3)`.

    The fields are filled in as by `str.format`. Give a whole sentence or label, and combine messages with `sentences`,
    `listed` or `joined`, because `+` and f-strings lose the translation.
    """
    return Message.from_template((message,), fields)


def plural(one: str, many: str, n: int, /, **fields: object) -> str:
    """Like `say`, but choose the singular or the plural by `n`, as in `plural("{n} ball", "{n} balls", 3)`."""
    return Message.from_template((one, many), {"n": n, **fields})


def say_as(context: str, message: str, /, **fields: object) -> str:
    """Like `say`, for English text that has several meanings. The context tells a translator which one is meant."""
    result = Message.from_template((message,), fields)
    result.context = context
    return result


def vocabulary(context: str, words: str) -> dict[str, str]:
    """Make the words of an example translatable, as in `vocabulary("colour", "red, blue")`.

    The result maps each English word, which a URL holds, to the message that a page shows.
    """
    return {word: say_as(context, word) for word in words.split(", ")}


def untranslated(text: str) -> str:
    """Return a message as a plain English string that is never translated, as a value in a URL must be."""
    return str.__str__(text)


def joined(parts: Iterable[str], separator: str = say(", ")) -> str:
    """Join texts as `str.join` does, but keep them translatable and leave out the empty ones."""
    parts = [part for part in parts if part]
    message = _Joined(separator.join(parts))
    message.fields = {"separator": separator, "parts": parts}
    return message


def concatenated(*parts: object) -> str:
    """Join messages and symbols whose order is the same in every language, as in `concatenated("P(", rain, ")")`."""
    return joined(map(str, parts), "")


def sentences(*texts: str) -> str:
    """Join sentences with spaces, keeping them translatable and leaving out the empty ones."""
    return joined(texts, " ")


def listed(items: Iterable[object], max_items: int = 6) -> str:
    """Write items as “a, b and c”. A list with more than `max_items` items ends as in “a, b and 7 more”."""
    texts = [Numeral(item) if isinstance(item, Real) else str(item) for item in items]
    if len(texts) > max_items:
        rest = len(texts) - max_items + 1
        return plural("{items} and {n:,} more", "{items} and {n:,} more", rest, items=joined(texts[: max_items - 1]))
    return say("{items} and {last}", items=joined(texts[:-1]), last=texts[-1]) if len(texts) > 1 else joined(texts)


def quoted(text: object, max_length: int = 40) -> str:
    """Put a user's value in quotation marks for a message, cutting it off after `max_length` characters."""
    text = str(text)
    return say("“{text}”", text=text if len(text) <= max_length else text[:max_length] + "…")


def in_every_language(text: str) -> set[str]:
    """Return a message's text in all the languages, so that it can be recognised whichever one a page was in."""
    return {translated(text, language_of(code) or ENGLISH) for code in CODES}


def translated(content: Content, language: Language) -> Content:
    """Translate a message, or all the messages in nested lists and dicts. Keys and other values stay as they are."""
    if language is ENGLISH or type(content) in _PLAIN_TYPES:
        return content
    if isinstance(content, Message):
        return cast(Content, content.in_language(language))
    if isinstance(content, dict):
        return cast(Content, {key: translated(value, language) for key, value in content.items()})
    if isinstance(content, list | tuple):
        return cast(Content, [translated(each, language) for each in content])
    return content
