"""Reading the lists of numbers that people type."""

import re
from fractions import Fraction

from bayesviz.errors import InputError
from bayesviz.language.arithmetic import has_arithmetic, without_spaces
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import FULL_WIDTH, MAX_NUMBER_LENGTH, possible_values


def split_numbers(text: str) -> list[str]:
    """Items apart by spaces or semicolons, or else by commas."""
    # The Chinese comma is kept until it is known whether anything else parts the items.
    text = re.sub(r"\s*，", "，", text.replace("、", "; ").translate(FULL_WIDTH | {ord("，"): "，"}))
    text = re.sub(r"\s*([/%])", r"\1", re.sub(r"/\s*", "/", text.strip()))
    text = without_spaces(text)
    text = re.sub(r"(?<=\d)[\u00a0\u202f](?=\d{3}(?!\d))", "", text)  # a space that does not break is within a number
    is_parted = re.search(r"[^\s;，][\s;]+[^\s;]", text)
    text = text.replace("，", "," if is_parted else "; ")
    spaced = re.search(r"(?<![\d.,/])[1-9]\d{0,2} 0\d\d\b", text) or re.search(r"(?:^|; *)\d{1,2} \d{3};", text)
    if spaced:
        raise InputError(
            say("{text} could be one number or two. Leave spaces out of a number.", text=quoted(spaced[0].strip("; ")))
        )
    items = [item for item in re.split(r",?[\s;]+|,$", text) if item]
    if len(items) == 1 and _may_be_two(items[0]):
        raise InputError(
            say(
                "{text} could be one number or two. Write it without a comma, or put a space after the comma.",
                text=quoted(items[0]),
            )
        )
    parts = (item.split(",") if _is_list(item, alone=len(items) == 1) else [item] for item in items)
    return _one_way([part for each in parts for part in each if part])


def split_weights(text: str) -> list[str]:
    """Also as a ratio, such as 1:2:3."""
    return split_numbers(re.sub("[:：]", " ", text))


def _readings(item: str) -> list[Fraction]:
    return possible_values(item.removesuffix("%")) if len(item) <= MAX_NUMBER_LENGTH else []


def _may_be_two(item: str) -> bool:
    if has_arithmetic(item):
        return "," in item and "." not in item
    return item.count(",") == 1 and bool(_readings(item))


def _is_list(item: str, alone: bool) -> bool:
    if has_arithmetic(item):
        return "." in item  # otherwise its commas are decimal marks, as in 0,2*0,2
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
