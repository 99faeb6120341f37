"""Helpers for writing the Python script that a visitor can download to reproduce a lesson's answer."""

import re
from collections.abc import Mapping
from fractions import Fraction
from textwrap import dedent

import pandas as pd

from bayesviz.language.number_parsing import MAX_NUMBER_LENGTH

FIELD = re.compile(r"(?<!{){[^{}]+}")  # a {field} of a template, and not an escaped {{brace}}


def code(template: str, /, **fields: object) -> str:
    """Fill in and dedent a template of code, without empty lines. A visitor's text must be quoted, as {field!r}."""
    # Without brackets, the fraction 6/5 would make {ratio}**2 into 6/5**2, and 1/{ratio} into 1/6/5.
    template = FIELD.sub(lambda found: _bracketed(found, fields), dedent(template))
    lines = template.format_map(fields).split("\n")
    return "\n".join(line for line in lines if line)


def _bracketed(field: re.Match[str], values: Mapping[str, object]) -> str:
    """Put brackets round a field that holds a fraction or a negative number, where an operator would split that."""
    before = field.string[: field.start()].rstrip(" ")
    after = field.string[field.end() :].lstrip(" ")
    if before.endswith(("/", "**", "%")) or after.startswith("**"):
        value = field[0].format_map(values)
        if re.fullmatch(r"-?\d+/\d+|-[\d.]+(e[+-]?\d+)?", value):
            return f"({field[0]})"
    return field[0]


def exact_argument(value: Fraction) -> str | Fraction:
    """A fraction to insert in a script as {field!r}: text such as '1/25', or a Fraction if too long to parse."""
    value = Fraction(value)
    return str(value) if len(str(value)) <= MAX_NUMBER_LENGTH else value


def keyword_arguments(values: Mapping[str, object]) -> str:
    """The values as the keyword arguments of a call in a script, such as `k=5, metric='manhattan'`."""
    return ", ".join(f"{name}={value!r}" for name, value in values.items())


def table_script(table: pd.DataFrame) -> str:
    """Return a Python expression that lists all the cells of a table."""
    dates = dict.fromkeys(table.select_dtypes(["datetime", "datetimetz", "timedelta"]), str)
    cells = table.astype(dates).astype(object).where(table.notna(), None)
    return f"pd.DataFrame({cells.to_dict('list')!r})"
