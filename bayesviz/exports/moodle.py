"""Exports homework as numerical questions in Moodle XML, which Moodle grades. Each exercise gets a category."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import combinations
from numbers import Integral

from bayesviz.engine.markup import render_template
from bayesviz.exports.homework import Problem
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.scene import Answer
from bayesviz.language.languages import ENGLISH, Language
from bayesviz.language.messages import plural, say, translated
from bayesviz.language.number_formatting import Number, decimal

SIGNIFICANT_DIGITS = range(3, 8)  # A question may ask for any of these precisions.
CORRECT_FEEDBACK = say("Right.")
MAX_NAME_LENGTH = 200  # Moodle keeps only 255 characters.
INVALID_XML_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# MathJax would typeset from \( or \[ or $$, and Moodle puts the answer box in place of five underscores.
SPECIAL_SEQUENCE = re.compile(r"\\(?=[()\[\]a-z$])|\$(?=\$)|_(?=____)")
WORD_JOINER = "\u2060"  # This invisible character breaks up such a sequence.


@dataclass(frozen=True)
class GradedRange:
    """Moodle gives a response the grade and the feedback of the first range that holds it."""

    centre: Decimal
    tolerance: Decimal
    feedback: str
    grade_percent: int = 0

    @classmethod
    def around(cls, value: Number, digits: int, feedback: str, grade_percent: int = 0) -> "GradedRange":
        """Allow one unit of the last digit in either direction, which forgives rounding in intermediate steps."""
        centre = Decimal(f"{float(value):.12g}")
        if abs(centre) < Decimal("1e-12"):  # zero, but for floating-point error
            centre = Decimal(0)
        first_digit = centre.adjusted() if centre else -1  # as a power of ten; zero is treated like 0.1
        return cls(centre, Decimal(1).scaleb(first_digit - digits + 1), feedback, grade_percent)

    def overlaps(self, other: "GradedRange") -> bool:
        return abs(self.centre - other.centre) <= self.tolerance + other.tolerance


def _grading(answer: Answer) -> tuple[str, list[GradedRange]]:
    """Return the instruction on rounding, and the ranges for the answer and for the common mistakes.

    The instruction asks for the fewest digits that keep all the ranges apart.
    """
    mistakes = answer.distinct_slips()
    if isinstance(answer.value, Integral):
        wrong = [GradedRange(Decimal(round(mistake.value)), Decimal(0), mistake.remark) for mistake in mistakes]
        right = GradedRange(Decimal(int(answer.value)), Decimal(0), CORRECT_FEEDBACK, grade_percent=100)
        return say("Give a whole number."), [right, *wrong]
    for digits in SIGNIFICANT_DIGITS:
        right = GradedRange.around(answer.value, digits, CORRECT_FEEDBACK, grade_percent=100)
        wrong = [GradedRange.around(mistake.value, digits, mistake.remark) for mistake in mistakes]
        if not any(one.overlaps(other) for one, other in combinations([right, *wrong], 2)):
            break
    rounding = plural(
        "Give a decimal with at least {n} significant digit, unless it ends sooner: 2/3 is {example}. Fractions and "
        "per cent are not read.",
        "Give a decimal with at least {n} significant digits, unless it ends sooner: 2/3 is {example}. Fractions and "
        "per cent are not read.",
        digits,
        example=decimal(2 / 3, digits),
    )
    return rounding, [right, *wrong]


def _literal_text(text: str, language: Language) -> str:
    """Translate the text, and keep Moodle and MathJax from interpreting it. The template escapes any HTML."""
    return SPECIAL_SEQUENCE.sub(rf"\g<0>{WORD_JOINER}", translated(text, language))


def _category_path(names: Sequence[str], language: Language) -> str:
    """A slash separates nested categories, so a slash within a name is doubled. Moodle trims the spaces.

    "top" is Moodle's name for the root category.
    """
    return " / ".join(["top", *(translated(name, language)[:MAX_NAME_LENGTH].replace("/", "//") for name in names)])


def _question(problem: Problem) -> dict[str, object]:
    rounding, ranges = _grading(problem.solution.answer)
    return {
        "name": say("{exercise}, problem {number}", exercise=problem.exercise, number=problem.number),
        "solution": problem.solution,
        "rounding": rounding,
        "ranges": ranges,
        "answer_sentence": say("The answer is {answer}.", answer=problem.solution.answer.text),
    }


def question_bank(lesson: Lesson, problems: Sequence[Problem], seed: int, language: Language = ENGLISH) -> str:
    title = say("{lesson}, seed {seed}", lesson=lesson.name, seed=seed)
    categories = defaultdict(list)
    for problem in problems:
        categories[_category_path([title, problem.title], language)].append(_question(problem))
    default_feedback = say("That is wrong. Check your working, and how you rounded.")
    text = partial(_literal_text, language=language)
    bank = render_template("moodle.xml", language, categories=categories, default_feedback=default_feedback, text=text)
    return INVALID_XML_CHARACTER.sub("\ufffd", bank) + "\n"
