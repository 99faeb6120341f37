"""Prints messages in the command's language, and keeps them readable on a console or pipe that lacks Unicode."""

import argparse
import codecs
import io
import sys
import time
from typing import Self, TextIO
from unicodedata import east_asian_width

from bayesviz.language.languages import ENGLISH
from bayesviz.language.messages import translated

language = ENGLISH  # This can be global, because a command has only one user.
STATUS_INTERVAL_SECONDS = 0.25  # A status line first appears after this long, and is updated at most this often.

_ASCII_SPELLINGS = str.maketrans({
    "“": '"', "”": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "…": "...", "–": "-", "—": "-", "−": "-", "×": "x",
    "·": "*", "±": "+/-", "≈": "~", "≤": "<=", "≥": ">=", "→": "->", "∞": "infinity", "²": "^2", "₀": "0", "₁": "1",
    "₂": "2", "α": "alpha", "ε": "epsilon", "λ": "lambda", "ρ": "rho", "σ": "sigma", "τ": "tau",
    "\N{NO-BREAK SPACE}": " ",
})  # fmt: skip


def _replace_with_ascii(error: UnicodeError) -> tuple[bytes, int]:
    """Spell our own symbols in ASCII. Other characters become escapes, from which a name can still be recognised."""
    assert isinstance(error, UnicodeEncodeError)
    spelling = error.object[error.start : error.end].translate(_ASCII_SPELLINGS)
    return spelling.encode("ascii", "backslashreplace"), error.end


def allow_limited_encodings() -> None:
    """Make standard output and standard error replace the characters that they cannot encode, instead of failing."""
    codecs.register_error("ascii-spelling", _replace_with_ascii)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # A notebook's streams are of another type.
            stream.reconfigure(errors="ascii-spelling")


def translate(message: str) -> str:
    return translated(message, language)


def print_message(message: str, stream: TextIO | None = None) -> None:
    print(translate(message), file=stream)


class StatusLine:
    """One line on standard error that shows the progress of long work, and is erased when the work ends.

    It appears only on a terminal, so that logs and pipes stay clean.
    """

    def __enter__(self) -> Self:
        self._written_at, self._width = time.monotonic(), 0
        return self

    def show(self, message: str) -> None:
        if sys.stderr.isatty() and time.monotonic() - self._written_at >= STATUS_INTERVAL_SECONDS:
            self._replace(translate(message))

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._replace("")

    def _replace(self, text: str) -> None:
        # Spaces erase the line on every console. An escape sequence would not work on older versions of Windows.
        print("\r" + " " * self._width + "\r" + text, end="", file=sys.stderr, flush=True)
        self._written_at = time.monotonic()
        # Wide and full-width characters, such as Chinese ones, take two columns.
        self._width = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


class TranslatingHelpFormatter(argparse.HelpFormatter):
    def start_section(self, heading: str | None) -> None:
        super().start_section(heading and translate(heading))

    def add_text(self, text: str | None) -> None:
        super().add_text(text and translate(text))

    def _get_help_string(self, action: argparse.Action) -> str:
        return translate(action.help or "")
