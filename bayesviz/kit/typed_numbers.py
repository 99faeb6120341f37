"""Reads and checks the weights and lists of numbers that visitors type."""

import math
from collections.abc import Sequence
from fractions import Fraction

from bayesviz.errors import InputError
from bayesviz.inference.table import normalise
from bayesviz.kit.sliders import is_exact_decimal
from bayesviz.language.messages import joined, plural, quoted, say
from bayesviz.language.number_formatting import brief, decimal
from bayesviz.language.number_lists import split_numbers
from bayesviz.language.number_parsing import fraction, non_negative


def read_priors(typed: Sequence[str], names: Sequence[str], counted: str) -> list[Fraction]:
    """A prior for each name, normalised to add up to 1. If none is typed, they are equal.

    `counted` says how many names there are, as in “3 urns”, for the error message.
    """
    typed = typed or ["1"] * len(names)
    if len(typed) != len(names):
        priors = plural("{n:,} prior", "{n:,} priors", len(typed))
        raise InputError(say("There are {counted} but {priors}. Give one for each.", counted=counted, priors=priors))
    if blank := [name for name, each in zip(names, typed, strict=True) if not each.strip()]:
        raise InputError(say("Give {name} a prior too, or clear them all.", name=blank[0]))
    return read_weights(
        [(say("The prior of {name}", name=name), text) for name, text in zip(names, typed, strict=True)]
    )


def read_weights(typed: Sequence[tuple[str, str]]) -> list[Fraction]:
    """Weights, normalised to add up to 1. Each comes as a pair: its name for error messages, and the typed text."""
    weights = [non_negative(text, what) for what, text in typed]
    texts = [text.strip() for _, text in typed]
    non_percentages = [text for text, each in zip(texts, weights, strict=True) if "%" not in text and each > 1]
    if non_percentages and any("%" in text for text in texts):
        raise InputError(
            say(
                "Some of these are percentages, but {text} is not. Give all a % sign, or none.",
                text=quoted(non_percentages[0]),
            )
        )
    if any(max(each.numerator, each.denominator) > 10**12 for each in weights):
        raise InputError(say("A weight may have at most twelve digits."))
    return [Fraction(each) for each in normalise(dict(enumerate(weights))).values()]


def normalisation_note(typed: Sequence[str], used: Sequence[Fraction], what: str = "prior") -> str:
    """Say which numbers are used in place of typed weights, unless these add up to 1 or are all blank.

    `what` is their kind, "prior" or "weight", which chooses the message.
    """
    total = Fraction(sum(fraction(text) for text in typed if text.strip()))
    if total in (0, 1):
        return ""
    # A total such as 0.9999 needs enough digits to be told from 1.
    digits = max(6, 2 - math.floor(math.log10(abs(total - 1))))
    written = decimal(total, digits) if is_exact_decimal(total) else brief(total, digits)
    fields = {"total": written, "values": joined(map(brief, used))}
    if what == "prior":
        return say("The priors add up to {total}, so they are normalised: divided by that sum, to {values}.", **fields)
    return say("The weights add up to {total}, so they are normalised: divided by that sum, to {values}.", **fields)


def numbers(text: str) -> list[Fraction]:
    """The numbers in a typed list, such as “1.2  2.9, 1/3”."""
    return [fraction(item, say("Value {number}", number=n)) for n, item in enumerate(split_numbers(text), 1)]


def write_weights(weights: Sequence[Fraction]) -> list[str]:
    """The weights as text for a URL. Long fractions are rounded, or each drag of a weight would lengthen them."""
    return [str(each) if each.denominator <= 10**6 else f"{float(each):.6g}" for each in weights]
