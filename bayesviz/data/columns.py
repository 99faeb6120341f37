"""Giving columns of text their types. Each different value is looked at once, however often it stands."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Self
from unicodedata import is_normalized

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.data.codes import questions_on_codes
from bayesviz.data.reading import AmbiguousError, Question, Reading, Report
from bayesviz.language.messages import Numeral, listed, quoted, say
from bayesviz.language.reading import possible_values
from bayesviz.progress import with_progress

TEXT = pd.StringDtype("pyarrow", na_value=np.nan)
_ERRORS = {"#N/A", "#NAME?", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NULL!", "#SPILL!", "#CALC!"}  # Excel's
MISSING = {"", "?", "？", "NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null", *_ERRORS}
# These are missing among numbers, but not among words. In pandas 2, `fullmatch` needs a group around alternatives.
NO_NUMBER = r"(?:[-–—－.…*?_#/]+|None|(?i:nan|[+−-]?(inf|infinity|∞)))"
_PLAIN = str.maketrans("０１２３４５６７８９－＋．。％（）", "0123456789-+..%()")
_SPACES = " '’\u00a0\u202f"
_LONG_CODE = r"[+-]?[1-9][0-9]{14,}[1-9]0*"  # more digits than a float can tell apart


def _pattern(mark: str) -> str:
    groups = f"[{',' if mark == '.' else '.'}{_SPACES}]"
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{groups}[0-9]{{3}})+)"
    return rf"[+−-]?(?:{whole}(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE](?:-[0-9]{{1,3}}|\+?[0-2]?[0-9]{{1,2}}))?"


@dataclass
class Column:
    """`values` are its different cells in their first order, and `codes` has each row's place among them."""

    name: str
    values: pd.Series
    codes: Array
    kind: str | None = None  # as chosen or declared
    missing: Collection[str | float] | None = None  # its own codes for missing, once the user has said which

    @classmethod
    def of(cls, name: str, cells: pd.Series) -> Self:
        codes, values = pd.factorize(cells)
        return cls(name, pd.Series(values), codes.astype(np.min_scalar_type(len(values))))

    @property
    def counts(self) -> Array:
        return np.bincount(self.codes, minlength=len(self.values))

    def cell(self, row: int) -> str:
        return self.values.iloc[self.codes[row]]

    def missing_codes(self, reading: Reading) -> list[str]:
        return [str(code) for code in (*reading.missing, *(self.missing or ()))]

    def question(self, text: str, option: str, yes: Any, no: Any) -> Question:
        """One that is answered by giving this column a value of the `option`."""
        return Question(text, {option: {self.name: yes}}, {option: {self.name: no}}, (self.name,))

    def without_last(self) -> Self:
        return replace(self, values=self.values[: int(self.codes[:-1].max()) + 1], codes=self.codes[:-1])


def typed(columns: list[Column], reading: Reading, report: Report) -> pd.DataFrame:
    """Numbers where a column clearly holds them, and otherwise text."""
    found = [_numbers(column, reading, report) for column in with_progress(columns, say("Finding the numbers"))]
    proven = {mark for numbers in found if len(numbers) == 1 for mark in numbers}
    table = {}
    for column, numbers in with_progress(list(zip(columns, found, strict=True)), say("Reading the numbers")):
        if numbers:
            mark = reading.decimal if reading.decimal in numbers else _likely_mark(column.name, numbers, report, proven)
            table[column.name] = _parsed(numbers[mark], mark, column, reading)[column.codes]
        else:
            table[column.name] = _words(column, reading, report).array.take(column.codes)
    whole = pd.DataFrame(table, copy=False)
    unsettled = [
        column.name for column, numbers in zip(columns, found, strict=True) if numbers and column.missing is None
    ]
    report.questions[:0] = questions_on_codes(whole, unsettled)  # first, since such a code spoils a fit unseen
    return whole


def _parsed(bare: pd.Series, mark: str, column: Column, reading: Reading) -> Array:
    """A number for each of the column's values, of which `bare` has those that are not missing."""
    plain = bare.str.replace(f"[^0-9eE+−{mark}-]", "", regex=True).str.replace(mark, ".").str.replace("−", "-")
    values = np.full(len(column.values), np.nan)
    values[plain.index] = plain.astype("float64[pyarrow]").to_numpy(float)
    if len(bare) and re.search("[%％]", column.values[bare.index[0]]):  # then all of them have it
        values /= 100
    values[np.isin(values, [np.inf, -np.inf, *as_numbers(column.missing_codes(reading))])] = np.nan
    is_whole = (values == np.floor(values)).all() and np.abs(values).max() < 2**53
    return values.astype(int) if is_whole else values


def as_numbers(codes: Collection[str | float]) -> list[float]:
    """A code such as -999 also matches the cell -999.0."""
    return [float(Decimal(n.numerator) / n.denominator) for code in codes for n in possible_values(str(code)[:60])]


def _bare(values: pd.Series) -> pd.Series:
    """With plain digits and any minus in front, and without a footnote's star or a % or currency that all carry."""
    if values.empty or not values.str.contains(r"[%$€£¥₽₹()％-９。]|[-*#]$").any():
        return values
    wide = values.str.match("[0-9.,(+-]*[％-９。]")
    values = values.mask(wide, values[wide].str.translate(_PLAIN)).str.rstrip("*#")
    sign = re.search("[%$€£¥₽₹]", values.iloc[0])
    if sign and values.str.contains(sign[0], regex=False).all():
        values = values.str.replace(sign[0], "", n=1).str.strip()
    negative = values.str.fullmatch(r"(?:\([0-9][0-9., ]*\)|[0-9][0-9., ]*-)")  # as accountants write it
    return values if negative.all() else values.mask(negative, "-" + values.str.strip("()-"))


def _numbers(column: Column, reading: Reading, report: Report) -> dict[str, pd.Series]:
    """The values that are numbers, under each decimal mark that fits them. Empty for text, and while we are asking."""
    name, forced = quoted(column.name), column.kind == "number"
    values = column.values[~column.values.isin([*MISSING, *column.missing_codes(reading)])]
    if column.kind in (None, "number") and values.str.fullmatch("(?:0|[1-9][0-9]{0,14})").all():
        return dict.fromkeys(".,", values)  # plain whole numbers are common, and need none of the slower checks
    is_gap = values.str.fullmatch(NO_NUMBER).to_numpy(bool)
    if not forced and (column.kind or 2 * is_gap.sum() > len(values)):
        return {}
    gaps, values = values[is_gap], values[~is_gap]
    bare = _bare(values)
    fits = {mark: bare.str.fullmatch(_pattern(mark)).to_numpy(bool) for mark in ".,"}
    counts = column.counts[values.index]
    best = max(fits.values(), key=lambda fit: counts[fit].sum())
    marks = [mark for mark, fit in fits.items() if (fit == best).all()]
    other_mark = bare[~best & bare.str.fullmatch("-?[0-9]*[.,][0-9]+")]  # 22.5 among 20,5 and 18,5
    if len(other_mark):
        best = best | bare.index.isin(other_mark.index)
        bare = bare.mask(bare.index.isin(other_mark.index), other_mark.str.replace("[.,]", marks[0], regex=True))
    if not forced and not best.all() and 2 * counts[best].sum() <= counts.sum():
        return {}
    if not forced and bare.str.fullmatch(_LONG_CODE).any():
        report.remarks.append(say("The column {name} is text, as a number would lose some of its digits.", name=name))
        return {}
    changes = [
        say("{cell} is {number}", cell=quoted(cell), number=Numeral(f"{as_numbers([bare[i]])[0]:.15g}"))
        for i, cell in pd.concat([_possible_names(values[best]), other_mark]).head(3).items()
    ]
    changes += [say("{cell} is missing", cell=quoted(cell)) for cell in values[~best].head(3)]
    if changes and not forced:
        text = say("Does the column {name} hold numbers, so that {changes}?", name=name, changes=listed(changes))
        report.questions.append(column.question(text, "kinds", "number", "text"))
        return {}
    changes += [say("{cell} is missing", cell=quoted(cell)) for cell in gaps.head(3)]
    if changes:
        report.remarks.append(say("In {name}, {changes}.", name=name, changes=listed(changes)))
    return dict.fromkeys(marks, bare[best])


def _possible_names(numbers: pd.Series) -> pd.Series:
    """The cells that could also be a grade (5-, 5*), a code (00501, or 01 beside 1) or a version (1.10 beside 1.1)."""
    if not numbers.str.fullmatch(
        r"(?:[0-9]+-|.*[*#]|0[0-9]+|[0-9]+\.[1-9]0)"
    ).any():  # one quick look settles most columns
        return numbers.head(0)
    doubtful = numbers.str.fullmatch("(?:[0-9]+-|.*[*#]|0[0-9]{3,})")
    if numbers.str.isdigit().all():
        if len(numbers) > 3 and numbers.astype(float).diff().nunique() == 1:
            return numbers.head(0)  # a counter, such as 0000, 0005, 0010
        doubtful |= numbers.str.match("0[0-9]") & numbers.str.lstrip("0").duplicated(keep=False)
    elif numbers.str.fullmatch(r"[0-9]+\.(0|[1-9][0-9]?)").all():
        doubtful |= numbers.str.endswith("0") & numbers.str.rstrip("0").duplicated(keep=False)
    return numbers[doubtful]


def _likely_mark(name: str, numbers: dict[str, pd.Series], report: Report, proven: set[str]) -> str:
    """Values like 1,234 or 1.234 read both ways. Then the mark `proven` by other columns decides, or the separator."""
    if len(numbers) == 1:
        return next(iter(numbers))
    values, separator = numbers["."], report.separator
    marked = values[values.str.contains("[.,]")]
    if marked.empty or (not separator and "." in marked.iloc[0]):
        return "."
    if len(proven) == 1:
        return next(iter(proven))
    usual = "," if separator == ";" else "."
    hundreds = separator != "," and values.str.fullmatch("[1-9][0-9]{2}").any()  # 980 beside 1.200
    if marked.str.contains(usual, regex=False).all() and not hundreds:
        return usual
    cell = marked.iloc[0]
    written, other = (",", ".") if "," in cell else (".", ",")
    text = say("In {name}, is {cell} a whole number, over a thousand?", name=quoted(name), cell=quoted(cell))
    raise AmbiguousError(Question(text, {"decimal": other}, {"decimal": written}))


def _words(column: Column, reading: Reading, report: Report) -> pd.Series:
    """The values of a column of text, without those that mean missing, and with one spelling for each word."""
    values = column.values.mask(column.values.isin(["", *column.missing_codes(reading)]))
    if reading.verbatim:
        return values
    # Among other abbreviations, NA may be North America or Namibia.
    abbreviations = 2 * values.str.fullmatch("(?:[A-Z]{2,5}|[a-z]{2})").sum() > values.count() + 1
    kept = set(values[values.isin(["NA", "na"])]) if abbreviations else set()
    if kept and column.missing is None:
        text = say("In {name}, does {cell} mean “missing”?", name=quoted(column.name), cell=quoted(min(kept)))
        report.questions.append(column.question(text, "missing_in", sorted(kept), []))
    values = values.mask(values.isin(MISSING - kept))
    return _one_spelling(values.str.normalize("NFC").str.replace("\r\n", "\n"), column, report)


def _one_spelling(values: pd.Series, column: Column, report: Report) -> pd.Series:
    """Categories that differ only in case take their commonest spelling, unless the case may matter."""
    folded, chosen = values.str.casefold(), column.kind == "caseless"
    if not chosen and folded.nunique() > max(20, len(column.codes) / 2):
        return values  # free text
    folded = folded.str.normalize("NFKC").str.removesuffix(".")  # these differences are always asked about
    if (different := folded.nunique()) == values.count():
        return values
    varying = values[folded.duplicated(keep=False) & folded.notna()]
    doubtful = varying[~varying.map(_is_word).astype(bool)]
    example = varying.index[0] if doubtful.empty else doubtful.index[0]
    fields = {"name": quoted(column.name), "cells": listed(map(quoted, values[folded == folded[example]]), 4)}
    if chosen or (doubtful.empty and different > 1):
        if (
            merged := say("Different spellings of a word, as in its letter case, count as one value.")
        ) not in report.warnings:
            report.warnings.append(merged)
        report.remarks.append(say("In {name}, spellings such as {cells} count as one.", **fields))
        commonest = pd.Series(column.counts).groupby(folded, dropna=False).transform("idxmax")
        return values.take(commonest).set_axis(values.index)
    if not column.kind and (different > 1 or doubtful.empty):  # in a column of only AA, Aa and aa, it surely matters
        text = say("In {name}, do {cells} mean the same?", **fields)
        report.questions.append(column.question(text, "kinds", "caseless", "text"))
    return values


def _is_word(text: str) -> bool:
    """Whether it is spelt like an ordinary word, unlike a symbol (Co), a unit (mW) or a genotype (Aabb)."""
    lower = text.lower()
    short = len(text) < 3 and lower not in ("no", "да", "ja", "ne", "si", "sí", "ok")
    doubled = re.fullmatch(r"(?:(.)\1++)+", lower)
    plain = is_normalized("NFKC", text) and not text.endswith(".")
    return plain and not short and not doubled and text in (lower, text.upper(), text.title(), text.capitalize())
