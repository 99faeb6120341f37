"""A pseudo-language, which "translates" by making letters full-width and replacing the separators in numbers.

Any Latin word or English decimal that is left on one of its pages was never translated.
"""

import re
from string import ascii_letters

from bayesviz.language.languages import Language

FULL_WIDTH_LETTERS = str.maketrans({letter: chr(ord(letter) + 0xFEE0) for letter in ascii_letters})
FIELDS_AND_COMMANDS = re.compile(r"(\{\{|\{\w+(?:[:!][^{}]*)?\}|\\[a-zA-Z]+)")  # fields, and LaTeX's commands


def pseudo_translation(message):
    parts = FIELDS_AND_COMMANDS.split(message)  # The fields and commands are at the odd positions.
    text = "".join(part if i % 2 else part.translate(FULL_WIDTH_LETTERS) for i, part in enumerate(parts))
    return re.sub(r"(?<=[\d}])[.,](?=[\d{])", "·", text)


class PseudoLanguage(Language):
    def __init__(self):
        super().__init__("en")
        self.decimal_mark = ","
        self.looked_up = set()  # the context and text of each message that was translated

    def wording(self, forms, n=1, context=""):
        self.looked_up.add((context or None, forms[0]))
        return pseudo_translation(super().wording(forms, n))

    def numeral(self, text):
        return text.replace(".", "·").replace(",", "’")


def latin_words(text):
    """Return the Latin words in the text. Single letters are symbols, as is the e of 1e-5."""
    return set(re.findall("[A-Za-z]{2,}", text))


def english_decimals(text):
    return set(re.findall(r"\d+[.,]\d+", text))
