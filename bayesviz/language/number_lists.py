"""Splits a typed list of numbers into its items. A comma may separate items, decimals or thousands."""

import re
from fractions import Fraction

from bayesviz.errors import InputError
from bayesviz.language.arithmetic import has_arithmetic, remove_spaces_around_operators
from bayesviz.language.messages import quoted, say
from bayesviz.language.number_parsing import FULL_WIDTH, MAX_NUMBER_LENGTH, possible_values


def split_numbers(text: str) -> list[str]:
    """Split a list at its spaces and semicolons, or else at its commas. Raise an `InputError` if that is ambiguous."""
    # Chinese full-width characters become ASCII, except the comma “，”. It separates items only if nothing else does.
    text = re.sub(r"\s*，", "，", text.replace("、", "; ").translate(FULL_WIDTH | {ord("，"): "，"}))
    # Spaces inside a fraction, a percentage or a calculation do not separate items.
    text = re.sub(r"\s*([/%])", r"\1", re.sub(r"/\s*", "/", text.strip()))
    text = remove_spaces_around_operators(text)
    text = re.sub(r"(?<=\d)[\u00a0\u202f](?=\d{3}(?!\d))", "", text)  # A non-breaking space separates thousands.
    has_separators = re.search(r"[^\s;，][\s;]+[^\s;]", text)
    text = text.replace("，", "," if has_separators else "; ")
    # In “1 000”, or in “52 300;” before a semicolon, the space may separate either items or thousands.
    spaced = re.search(r"(?<![\d.,/])[1-9]\d{0,2} 0\d\d\b", text) or re.search(r"(?:^|; *)\d{1,2} \d{3};", text)
    if spaced:
        raise InputError(
            say("{text} could be one number or two. Leave spaces out of a number.", text=quoted(spaced[0].strip("; ")))
        )
    items = [item for item in re.split(r",?[\s;]+|,$", text) if item]
    if len(items) == 1 and _may_be_two_numbers(items[0]):
        raise InputError(
            say(
                "{text} could be one number or two. Write it without a comma, or put a space after the comma.",
                text=quoted(items[0]),
            )
        )
    groups = (item.split(",") if _is_list(item, is_only_item=len(items) == 1) else [item] for item in items)
    return _resolve_commas([number for group in groups for number in group if number])


def split_weights(text: str) -> list[str]:
    """Split a typed list of weights, such as “1 2 3”, “0.2, 0.8” or the ratio “1:2:3”, into a text for each weight."""
    return split_numbers(re.sub("[:：]", " ", text))


def _values_of(item: str) -> list[Fraction]:
    """Return the ways to read the item as one plain number: none, one, or two for an item such as 1,200."""
    return possible_values(item.removesuffix("%")) if len(item) <= MAX_NUMBER_LENGTH else []


def _may_be_two_numbers(item: str) -> bool:
    if has_arithmetic(item):
        return "," in item and "." not in item
    return item.count(",") == 1 and bool(_values_of(item))


def _is_list(item: str, is_only_item: bool) -> bool:
    """Return whether the commas in an item separate numbers."""
    if has_arithmetic(item):
        return "." in item  # Without a point, the commas are decimal commas, as in 0,2*0,2.
    if _values_of(item):
        # 100,200,300 is a list, but 1,000,000 is not.
        return is_only_item and item.count(",") > 1 and ",0" not in item
    return item.count(",") > 1 or "." in item or item.count("/") > 1 or "%," in item


def _resolve_commas(items: list[str]) -> list[str]:
    """Rewrite items such as 1,200 where the other items show which decimal separator the list uses."""
    unambiguous = [item for item in items if len(_values_of(item)) == 1]
    # A list uses a decimal comma if it has an item like 0,5, and a decimal point if it has one like 0.5 or 1,000,000.
    uses_comma = any(re.search(r"^[^,]*,\d+%?$", item) for item in unambiguous)
    uses_point = any(re.search(r"^[^.]*\.\d+%?$|,.*,", item) for item in unambiguous)
    if uses_comma == uses_point:
        return items
    return [item.replace(",", "." if uses_comma else "") if len(_values_of(item)) == 2 else item for item in items]
