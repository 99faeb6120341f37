"""Putting results into sentences, and reading the lists that people type."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from bayesviz.errors import InputError, quoted
from bayesviz.exact import weight
from bayesviz.inference.table import normalise


def listed(items: Iterable[object], most: int = 6) -> str:
    texts = [str(item) for item in items]
    if len(texts) > most:
        texts = [*texts[: most - 1], f"{len(texts) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def counted(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def split_numbers(text: str) -> list[str]:
    """Items apart by spaces or semicolons, where a comma within one is decimal; else apart by commas."""
    text = re.sub(r"\s*([/%])", r"\1", re.sub(r"/\s*", "/", text.strip()))
    items = [item for item in re.split(r",?[\s;]+|,$", text) if item]
    if len(items) == 1 and re.fullmatch(r"[+−-]?\d+,\d+", items[0]):
        raise InputError(
            f"{quoted(items[0])} could be one number or two. Use a decimal point, or put a space after the comma."
        )
    return [part for item in items for part in (item.split(",") if _is_list(item) else [item]) if part]


def typed_weights(text: str, names: Sequence[str], what: str) -> list[Fraction]:
    """Priors as people type them, one for each name, scaled to add up to 1. With none typed, they are equal."""
    typed = split_numbers(text) or ["1"] * len(names)
    if len(typed) != len(names):
        raise InputError(f"There are {len(names)} {what} but {counted(len(typed), 'prior')}. Give one for each.")
    return shares({name: weight(each, f"The prior of {name}") for name, each in zip(names, typed, strict=True)})


def shares(weights: Mapping[str, Fraction]) -> list[Fraction]:
    if any(max(each.numerator, each.denominator) > 10**12 for each in weights.values()):
        raise InputError("A weight may have at most twelve digits.")
    return [Fraction(each) for each in normalise(weights).values()]


def _is_list(item: str) -> bool:
    return item.count(",") > 1 or "." in item or item.count("/") > 1 or "%," in item


def distinct_names(cells: Sequence[str], what: str) -> list[str]:
    names = [cell.strip() for cell in cells]
    folded = [name.casefold() for name in names]
    if "" in names:
        raise InputError(f"{what.capitalize()} {names.index('') + 1} has no name.")
    for position, name in enumerate(folded):
        if name in folded[:position]:
            raise InputError(f"The {what} {quoted(names[position])} appears twice. Rename one.")
    return names
