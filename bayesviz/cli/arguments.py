"""The argument types and options that several commands use."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from bayesviz.cli import console
from bayesviz.errors import InputError
from bayesviz.kit.controls import ERROR_SUBJECT
from bayesviz.language.messages import say
from bayesviz.language.number_parsing import whole_number

Value = TypeVar("Value")


def argument_type(read: Callable[[str], Value]) -> Callable[[str], Value]:
    """Turn a parsing function into an argparse type, which reports an InputError as a usage error."""

    def checked(text: str) -> Value:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(console.translate(str(error))) from None

    return checked


def whole_number_type(minimum: int, maximum: int) -> Callable[[str], int]:
    return argument_type(lambda text: whole_number(text, ERROR_SUBJECT, minimum, maximum))


def strip_single_quotes(link: str) -> str:
    """Remove single quotes around a URL. Windows Command Prompt passes them on, and cuts the URL at the first &."""
    if not link.startswith("'"):
        return link
    if not link.endswith("'"):
        raise InputError(say("Only {link} arrived. Put the link in double quotes, not single ones.", link=link))
    return link[1:-1]


def add_writing_options(command: argparse.ArgumentParser) -> None:
    """Add the options that `bayesviz export` and `bayesviz exercises` share."""
    command.add_argument("--force", action="store_true", help=say("overwrite existing files"))
    command.add_argument("--course", type=Path, metavar="FILE", help=say("a file with lessons of your own"))
