"""Cleaning a column of words: finding the missing values, and merging spellings such as “Yes” and “yes”."""

import re
from unicodedata import is_normalized

import pandas as pd

from bayesviz.data.missing import MISSING_CELLS
from bayesviz.data.options import ReadOptions
from bayesviz.data.report import Report
from bayesviz.data.text_column import TextColumn
from bayesviz.language.messages import listed, quoted, say

# "Yes" and "no" in several languages. Any other text of two letters may be a symbol, in which the case matters.
_TWO_LETTER_WORDS = "no", "да", "ja", "ne", "si", "sí", "ok"


def clean_words(column: TextColumn, options: ReadOptions, report: Report) -> pd.Series:
    """Return `column.distinct` with NaN for the cells that mean missing, and with one spelling for each word."""
    values = column.distinct.mask(column.distinct.isin(["", *column.missing_codes(options)]))
    if options.verbatim:
        return values
    # Among other abbreviations, NA may be North America or Namibia.
    are_abbreviations = values.str.fullmatch("(?:[A-Z]{2,5}|[a-z]{2})").sum() > (values.count() + 1) / 2
    ambiguous = set(values[values.isin(["NA", "na"])]) if are_abbreviations else set()
    if ambiguous and column.declared_codes is None:
        text = say("In {name}, does {cell} mean “missing”?", name=quoted(column.name), cell=quoted(min(ambiguous)))
        report.questions.append(column.question(text, option="missing_in", yes=sorted(ambiguous), no=[]))
    values = values.mask(values.isin(MISSING_CELLS - ambiguous))
    return _merge_spellings(values.str.normalize("NFC").str.replace("\r\n", "\n"), column, report)


def _merge_spellings(values: pd.Series, column: TextColumn, report: Report) -> pd.Series:
    """Give categories that differ only in letter case their commonest spelling. If the case may matter, ask first."""
    keys = values.str.casefold()
    is_declared_caseless = column.declared_kind == "caseless"
    if not is_declared_caseless and keys.nunique() > max(20, len(column.row_indices) / 2):
        return values  # The column holds free text, and not categories.
    # Spellings that differ in character width (Ａ and A) or in a final full stop are merged only after asking.
    keys = keys.str.normalize("NFKC").str.removesuffix(".")
    if (n_categories := keys.nunique()) == values.count():
        return values
    spellings = values[keys.duplicated(keep=False) & keys.notna()]
    doubtful = spellings[~spellings.map(_is_ordinary_word).astype(bool)]
    example = spellings.index[0] if doubtful.empty else doubtful.index[0]
    fields = {"name": quoted(column.name), "cells": listed(map(quoted, values[keys == keys[example]]), max_items=4)}
    if is_declared_caseless or (doubtful.empty and n_categories > 1):
        warning = say("Different spellings of a word, as in its letter case, count as one value.")
        if warning not in report.warnings:
            report.warnings.append(warning)
        report.remarks.append(say("In {name}, spellings such as {cells} count as one.", **fields))
        # For each value, find the position of the most frequent value with the same key.
        commonest = pd.Series(column.row_counts).groupby(keys, dropna=False).transform("idxmax")
        return values.take(commonest).set_axis(values.index)
    # In a column of only AA, Aa and aa, the case surely matters, so there is nothing to ask.
    if not column.declared_kind and (n_categories > 1 or doubtful.empty):
        text = say("In {name}, do {cells} mean the same?", **fields)
        report.questions.append(column.question(text, option="kinds", yes="caseless", no="text"))
    return values


def _is_ordinary_word(text: str) -> bool:
    """Return whether the text is spelt like a word, and not like a symbol (Co), a unit (mW) or a genotype (Aabb)."""
    lower = text.lower()
    is_short = len(text) < 3 and lower not in _TWO_LETTER_WORDS
    repeats_each_letter = re.fullmatch(r"(?:(.)\1++)+", lower)
    is_plain = is_normalized("NFKC", text) and not text.endswith(".")
    has_usual_case = text in (lower, text.upper(), text.title(), text.capitalize())
    return is_plain and has_usual_case and not is_short and not repeats_each_letter
