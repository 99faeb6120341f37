"""Every word that a page shows is a gettext message: a whole sentence or label, with named fields.

A message is its English text, and remembers how it was made. So results are computed and cached in no language, and
`translated` puts them into one as they leave. Text that is glued together by other means stays English.
"""

from collections.abc import Iterable
from gettext import NullTranslations as Language
from typing import Any, Self, TypeVar, cast

Content = TypeVar("Content")
ENGLISH = Language()
__all__ = ["ENGLISH", "Language", "Message", "joined", "listed", "plural", "quoted", "say", "sentences", "translated"]


class Message(str):
    """`forms` is the message, or its singular and plural, which then go by the field `n`."""

    forms: tuple[str, ...]
    fields: dict[str, Any]

    @classmethod
    def of(cls, forms: tuple[str, ...], fields: dict[str, Any]) -> Self:
        message = cls(_form(forms, fields, ENGLISH).format_map(fields))
        message.forms, message.fields = forms, fields
        return message

    def __str__(self) -> str:
        return self  # so that `str(error)` can still be translated

    def said_in(self, language: Language) -> str:
        return _form(self.forms, self.fields, language).format_map(translated(self.fields, language))


class _Joined(Message):
    def said_in(self, language: Language) -> str:
        fields = translated(self.fields, language)
        return fields["between"].join(fields["parts"])


def _form(forms: tuple[str, ...], fields: dict[str, Any], language: Language) -> str:
    return language.gettext(forms[0]) if len(forms) == 1 else language.ngettext(forms[0], forms[1], fields["n"])


def say(message: str, /, **fields: object) -> str:
    return Message.of((message,), fields)


def plural(one: str, many: str, n: int, /, **fields: object) -> str:
    return Message.of((one, many), {"n": n, **fields})


def joined(parts: Iterable[str], between: str = say(", ")) -> str:
    """Messages or users' words in a row, without the empty ones."""
    parts = [part for part in parts if part]
    message = _Joined(between.join(parts))
    message.fields = {"between": between, "parts": parts}
    return message


def sentences(*each: str) -> str:
    return joined(each, " ")


def listed(items: Iterable[object], most: int = 6) -> str:
    texts = [str(item) for item in items]
    if len(texts) > most:
        rest = len(texts) - most + 1
        return plural("{items} and {n:,} more", "{items} and {n:,} more", rest, items=joined(texts[: most - 1]))
    return say("{items} and {last}", items=joined(texts[:-1]), last=texts[-1]) if len(texts) > 1 else joined(texts)


def quoted(text: object, longest: int = 40) -> str:
    """A user's value, short enough to stand in a message."""
    text = str(text)
    return say("“{text}”", text=text if len(text) <= longest else text[:longest] + "…")


def translated(content: Content, language: Language) -> Content:
    """Text, or lists and dicts of it, with each message in this language. Keys stay as they are."""
    if language is ENGLISH:
        return content
    if isinstance(content, Message):
        return cast(Content, content.said_in(language))
    if isinstance(content, dict):
        return cast(Content, {key: translated(value, language) for key, value in content.items()})
    if isinstance(content, list | tuple):
        return cast(Content, [translated(each, language) for each in content])
    return content
