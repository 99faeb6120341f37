"""A pseudo-language, in which any Latin letter that is left on a page has not passed through the catalogue."""

import re
from gettext import NullTranslations
from string import ascii_letters

WIDE = str.maketrans({letter: chr(ord(letter) + 0xFEE0) for letter in ascii_letters})
SYNTAX = re.compile(r"(\{\{|\{\w+(?:[:!][^{}]*)?\}|\\[a-zA-Z]+)")  # fields, and LaTeX's commands


class Pseudo(NullTranslations):
    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return "".join(part if i % 2 else part.translate(WIDE) for i, part in enumerate(SYNTAX.split(message)))

    def ngettext(self, one, many, n):
        return self.gettext(one if n == 1 else many)


LANGUAGE = Pseudo()


def words(text):
    """Single letters are symbols, as is the e of 1e-5."""
    return set(re.findall("[A-Za-z]{2,}", text))
