"""Reading the lists that people type: numbers, weights and names."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from bayesviz.errors import InputError
from bayesviz.inference.table import normalise
from bayesviz.language.messages import quoted
from bayesviz.language.reading import LONGEST_NUMBER, readings, weight
from bayesviz.lessons.counted import counted


def split_numbers(text: str) -> list[str]:
    """Items apart by spaces or semicolons, or else by commas."""
    text = re.sub(r"\s*([/%])", r"\1", re.sub(r"/\s*", "/", text.strip()))
    spaced = re.search(r"(?<![\d.,/])[1-9]\d{0,2} 0\d\d\b", text) or re.search(r"(?:^|; *)\d{1,2} \d{3};", text)
    if spaced:
        raise InputError(f"{quoted(spaced[0].strip('; '))} could be one number or two. Leave spaces out of a number.")
    text = re.sub(r"(?<=\d)[\u00a0\u202f](?=\d{3}(?!\d))", "", text)  # a space that does not break is within a number
    items = [item for item in re.split(r",?[\s;]+|,$", text) if item]
    if len(items) == 1 and items[0].count(",") == 1 and _readings(items[0]):
        raise InputError(
            f"{quoted(items[0])} could be one number or two. Write it without a comma, or put a space after the comma."
        )
    parts = (item.split(",") if _is_list(item, alone=len(items) == 1) else [item] for item in items)
    return _one_way([part for each in parts for part in each if part])


def split_weights(text: str) -> list[str]:
    """Also as a ratio, such as 1:2:3."""
    return split_numbers(text.replace(":", " "))


def _readings(item: str) -> list[Fraction]:
    return readings(item.removesuffix("%")) if len(item) <= LONGEST_NUMBER else []


def _is_list(item: str, alone: bool) -> bool:
    if _readings(item):
        return alone and item.count(",") > 1 and ",0" not in item  # 100,200,300 but not 1,000,000
    return item.count(",") > 1 or "." in item or item.count("/") > 1 or "%," in item


def _one_way(items: list[str]) -> list[str]:
    """A list has one decimal mark. Where its other items show which, that settles one such as 1,200."""
    plain = [item for item in items if len(_readings(item)) == 1]
    comma = any(re.search(r"^[^,]*,\d+%?$", item) for item in plain)
    point = any(re.search(r"^[^.]*\.\d+%?$|,.*,", item) for item in plain)
    if comma == point:
        return items
    return [item.replace(",", "." if comma else "") if len(_readings(item)) == 2 else item for item in items]


def typed_weights(typed: Sequence[str], names: Sequence[str], what: str) -> list[Fraction]:
    """Priors, one for each name, scaled to add up to 1. With none typed, they are equal."""
    typed = typed or ["1"] * len(names)
    if len(typed) != len(names):
        raise InputError(f"There are {len(names)} {what} but {counted(len(typed), 'prior')}. Give one for each.")
    if blank := [name for name, each in zip(names, typed, strict=True) if not each.strip()]:
        raise InputError(f"Give {blank[0]} a prior too, or clear them all.")
    return shares(dict(zip(names, typed, strict=True)), "prior")


def shares(typed: Mapping[str, str], what: str) -> list[Fraction]:
    weights = {name: weight(text, f"The {what} of {name}") for name, text in typed.items()}
    bare = [text for name, text in typed.items() if "%" not in text and weights[name] > 1]
    if bare and any("%" in text for text in typed.values()):
        raise InputError(
            f"Some {what}s are percentages, but {quoted(bare[0].strip())} is not. Give all a % sign, or none."
        )
    if any(max(each.numerator, each.denominator) > 10**12 for each in weights.values()):
        raise InputError("A weight may have at most twelve digits.")
    return [Fraction(each) for each in normalise(weights).values()]


def distinct_names(cells: Sequence[str], what: str) -> list[str]:
    names = [cell.strip() for cell in cells]
    folded = [name.casefold() for name in names]
    if "" in names:
        raise InputError(f"{what.capitalize()} {names.index('') + 1} has no name.")
    for position, name in enumerate(folded):
        if name in folded[:position]:
            raise InputError(f"The {what} {quoted(names[position])} appears twice. Rename one.")
    return names
