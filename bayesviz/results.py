"""Text and HTML summaries of the library's results, for the Python prompt and for notebooks."""

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import islice
from typing import Any

import numpy as np

from bayesviz.language.number_formatting import brief

MAX_ITEMS_SHOWN = 8


def summary_repr(result: object, **fields: object) -> str:
    """Return a one-line repr. The angle brackets show that it is a summary, and cannot be run as code."""
    return f"<{type(result).__name__} {', '.join(f'{name}={short_repr(value)}' for name, value in fields.items())}>"


def short_repr(value: Any) -> str:
    """Return a short repr, in which long fractions become decimals and long collections are cut off."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Fraction) or (isinstance(value, float) and math.isfinite(value)):
        return brief(value, digits=6)
    if isinstance(value, Mapping):
        entries = (f"{short_repr(key)}: {short_repr(item)}" for key, item in value.items())
        return "{" + _join_first(entries, len(value)) + "}"
    if isinstance(value, Sequence) and not isinstance(value, str | tuple):
        return "[" + _join_first(map(short_repr, value), len(value)) + "]"
    return repr(value)


def _join_first(texts: Iterable[str], count: int) -> str:
    return ", ".join(islice(texts, MAX_ITEMS_SHOWN)) + (", …" if count > MAX_ITEMS_SHOWN else "")


def html_table(headers: Iterable[str], rows: Mapping[Any, Iterable[str]], caption: str) -> str:
    body = "".join(f"<tr>{_html_cells('th', [name])}{_html_cells('td', row)}</tr>" for name, row in rows.items())
    # The two CSS classes keep Jupyter from typesetting names that contain dollar signs as maths.
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f'<caption style="caption-side: bottom">{escape(caption)}</caption>'
        f"<thead><tr>{_html_cells('th', headers)}</tr></thead><tbody>{body}</tbody></table>"
    )


def _html_cells(tag: str, values: Iterable[object]) -> str:
    return "".join(f"<{tag}>{escape(str(value))}</{tag}>" for value in values)
