"""Output in the command’s language, which stays readable where the console, or a pipe, takes less than Unicode."""

import argparse
import codecs
import io
import sys
import time
from typing import Self, TextIO
from unicodedata import east_asian_width

from bayesviz.language.languages import ENGLISH
from bayesviz.language.messages import translated

language = ENGLISH  # a command has one user
STATUS_SECONDS = 0.25  # A status line appears after so long, and changes no more often.

_PLAIN = str.maketrans({
    "“": '"', "”": '"', "«": '"', "»": '"', "‘": "'", "’": "'", "…": "...", "–": "-", "—": "-", "−": "-", "×": "x",
    "·": "*", "±": "+/-", "≈": "~", "≤": "<=", "≥": ">=", "→": "->", "∞": "infinity", "²": "^2", "₀": "0", "₁": "1",
    "₂": "2", "α": "alpha", "ε": "epsilon", "λ": "lambda", "ρ": "rho", "σ": "sigma", "τ": "tau",
    "\N{NO-BREAK SPACE}": " ",
})  # fmt: skip


def _spelled_out(error: UnicodeError) -> tuple[bytes, int]:
    """Our own signs have a plain spelling. Other letters become escapes, from which a name can still be told."""
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_PLAIN).encode("ascii", "backslashreplace"), error.end


def spell_out_what_it_lacks() -> None:
    codecs.register_error("spelled-out", _spelled_out)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a notebook's is not
            stream.reconfigure(errors="spelled-out")


def said(message: str) -> str:
    return translated(message, language)


def tell(message: str, stream: TextIO | None = None) -> None:
    print(said(message), file=stream)


class StatusLine:
    """One line on standard error that says how far long work is, and is erased at its end.

    It appears only on a terminal, so that logs and pipes stay clean.
    """

    def __enter__(self) -> Self:
        self._written_at, self._width = time.monotonic(), 0
        return self

    def show(self, message: str) -> None:
        if sys.stderr.isatty() and time.monotonic() - self._written_at >= STATUS_SECONDS:
            self._replace(said(message))

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._replace("")

    def _replace(self, text: str) -> None:
        # Spaces erase the line on every console, whereas an escape sequence does not on older ones of Windows.
        print("\r" + " " * self._width + "\r" + text, end="", file=sys.stderr, flush=True)
        self._written_at = time.monotonic()
        self._width = sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


class Help(argparse.HelpFormatter):
    def start_section(self, heading: str | None) -> None:
        super().start_section(heading and said(heading))

    def add_text(self, text: str | None) -> None:
        super().add_text(text and said(text))

    def _get_help_string(self, action: argparse.Action) -> str:
        return said(action.help or "")
