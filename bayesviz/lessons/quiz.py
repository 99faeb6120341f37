"""Judging a guess, and posing seeded problems."""

import re
from fractions import Fraction
from typing import Any

from numpy.random import RandomState

from bayesviz.errors import InputError
from bayesviz.language.reading import fraction
from bayesviz.language.writing import Number
from bayesviz.lessons.lesson import Answer, Lesson
from bayesviz.lessons.settings import Settings


def matches(guess: str, value: Number) -> bool:
    """A fraction must be exact. A decimal or percentage may be rounded, to two significant digits or more."""
    number = fraction(guess)
    written = re.fullmatch(r"[+−-]?(\d*)[.,]?(\d*)(?:[eE]([+-]?\d+))?\s*(%?)", guess.strip())
    if not written or len((written[1] + written[2]).lstrip("0")) < 2:
        return abs(number - Fraction(value)) <= (abs(value) * 1e-9 if isinstance(value, float) else 0)
    last_digit = Fraction(10) ** (int(written[3] or 0) - len(written[2]) - 2 * bool(written[4]))
    return abs(number - Fraction(value)) <= last_digit / 2


def verdict(guess: str, answer: Answer) -> str:
    said = f"You said {guess.strip()}"
    if matches(guess, answer.value):
        return f"{said}. Right: the answer is {answer.text}."
    slip = next((sentence for sentence, value in answer.slips.items() if matches(guess, value)), "")
    return f"{said}. The answer is {answer.text}. {slip}".strip()


def problem(lesson: Lesson[Any, Any], seed: int) -> Settings:
    """A problem whose answer is a fraction with small terms, and that no classic slip gets right by luck."""
    if not lesson.exercise:
        raise InputError(f"The lesson {lesson.slug} has no exercises.")
    stream = RandomState(seed)
    while True:
        settings = lesson.settings(lesson.exercise(stream))
        answer = lesson.scene_at(settings).answer
        lucky = answer.value in list(answer.slips.values())[:1]
        if 0 < answer.value < 1 and Fraction(answer.value).denominator <= 500 and not lucky:
            return settings
