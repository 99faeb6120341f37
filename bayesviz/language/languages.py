"""The languages that pages can be shown in: English, and one for each gettext catalogue in `catalogues/`."""

from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

CATALOGUES = Path(__file__).with_name("catalogues")
CODES = ["en", *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


class Language:
    """One language's translations and its way of writing numbers. Pass it to `translated` to translate a message.

    A message that has no translation, such as one from an author's own lesson, stays in English.
    """

    def __init__(self, code: str) -> None:
        self.code = code
        self.decimal_mark, self.group_mark = get_decimal_symbol(code), get_group_symbol(code)
        self.has_spaces = code not in ("zh", "ja")  # whether words have spaces between them
        self._separators = str.maketrans({".": self.decimal_mark, ",": self.group_mark})
        self._messages: dict[tuple[str, str], tuple[str, ...]] = {}
        self.plural_form = c2py("n != 1")  # a function from a count to the index of its plural form
        if code != "en":
            with (CATALOGUES / f"{code}.po").open("rb") as file:
                catalogue = read_po(file)
            self.plural_form = c2py(catalogue.plural_expr)
            for message in catalogue:
                if not message.fuzzy and all(forms := forms_of(message.string)):
                    self._messages[message.context or "", forms_of(message.id)[0]] = forms

    def wording(self, forms: tuple[str, ...], n: int = 1, context: str = "") -> str:
        """Translate a message. `forms` has its English text, or a singular and a plural that `n` chooses between."""
        if translations := self._messages.get((context, forms[0])):
            return translations[self.plural_form(n) if len(forms) > 1 else 0]
        return forms[0 if n == 1 else -1]

    def numeral(self, text: str) -> str:
        """Rewrite a number such as 1,250.5 with this language's decimal and thousands separators."""
        return text.translate(self._separators)


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Return the text of a catalogue's entry as a tuple, whether or not it has plural forms."""
    return tuple(text) if isinstance(text, list | tuple) else (text or "",)


_load_language = cache(Language)


def language_of(tag: str | None) -> Language | None:
    """Return the language for a code or a browser's tag, such as ru or ru-RU, or None if there is no such language."""
    code = (tag or "").strip().lower().replace("_", "-").partition("-")[0]
    return _load_language(code) if code in CODES else None


@cache
def native_names() -> dict[str, str]:
    """Return the name of each language in that language, by its code."""
    return {code: str(Locale(code).display_name).capitalize() for code in CODES}


ENGLISH = _load_language("en")
