"""Missing values: how files write them, which numbers may be codes for one, and dropping the rows that have one."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np
import pandas as pd

from bayesviz.data.options import ReadKeywords
from bayesviz.data.report import Question
from bayesviz.errors import InputError
from bayesviz.language.arguments import check_columns
from bayesviz.language.messages import Numeral, joined, listed, plural, quoted, say

_EXCEL_ERRORS = {"#N/A", "#NAME?", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NULL!", "#SPILL!", "#CALC!"}
MISSING_CELLS = {"", "?", "？", "NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null", *_EXCEL_ERRORS}
# These cells are missing in a column of numbers, but not in a column of words. In pandas 2, `fullmatch` needs a group
# around the alternatives.
MISSING_NUMBER_PATTERN = r"(?:[-–—－.…*?_#/]+|None|(?i:nan|[+−-]?(inf|infinity|∞)))"

# Many files use a run of nines, such as 99, 9999 or 99.99.
_NINES = [float("9" * whole + "." + "9" * decimals) for whole in range(9) for decimals in range(4) if whole or decimals]
# Surveys use these codes for “refused” and “don’t know”.
_SURVEY_CODES = [66, 77, 88, 96, 97, 98, 777, 888, *(10**n - k for n in range(3, 9) for k in (2, 3))]
_COMMON_CODES = [*range(-9, 0), *(sign * code for code in (*_NINES, *_SURVEY_CODES) for sign in (1, -1))]


def missing_code_questions(table: pd.DataFrame, numeric_columns: Collection[str]) -> list[Question]:
    """Ask whether suspicious numbers mean “missing”. Columns with the same suspicious numbers share one question."""
    columns_by_codes = defaultdict(list)
    for name in numeric_columns:
        if codes := _likely_codes(table[name]):
            columns_by_codes[codes].append(name)
    questions = []
    for codes, names in columns_by_codes.items():
        cells = [f"{code:.15g}" for code in codes]
        text = plural(
            "In {names}, {n:,} cell holds {codes}, far from the other values. Does that mean “missing”?",
            "In {names}, {n:,} cells hold {codes}, far from the other values. Does that mean “missing”?",
            int(table[names].isin(codes).sum().sum()),
            names=listed(map(quoted, names), max_items=4),
            codes=listed(map(Numeral, cells)),
        )
        # A 9 that means missing among ratings is still an age in the next column.
        used_elsewhere = any(table[name].isin([*codes, *cells]).any() for name in table if name not in names)
        yes: ReadKeywords = {"missing_in": dict.fromkeys(names, cells)} if used_elsewhere else {"missing": cells}
        questions.append(Question(text, yes, no={"missing_in": {name: [] for name in names}}, columns=tuple(names)))
    return questions


def _likely_codes(column: pd.Series) -> tuple[float, ...]:
    """Return the common codes that lie far from the other values, and any repeated extreme that lies very far."""
    values, counts = np.unique(column.dropna().to_numpy(float), return_counts=True)
    if len(values) < 4:
        return ()
    # A small code such as 9 or −1 is an everyday number too, so it counts only if it occurs more than once.
    is_common_code = np.isin(values, _COMMON_CODES) & ((counts > 1) | (np.abs(values) > 10))
    ordinary = values[~is_common_code] if (~is_common_code).sum() > 2 else values
    distances = np.maximum(ordinary[0] - values, values - ordinary[-1])  # from the range of the ordinary values
    typical_step = np.median(np.diff(ordinary))
    # Where no ordinary value is negative, a negative code need not lie as far away.
    is_stray_negative = (values < 0) & (ordinary[0] >= 0) & ((distances >= 2 * typical_step) | (values <= -99))
    likely = is_common_code & ((distances >= np.ptp(ordinary)) | is_stray_negative)
    # The lowest or highest value may be any code, if it repeats and lies over three ranges away from the others.
    for end, others in (0, values[1:]), (-1, values[:-1]):
        likely[end] |= counts[end] > 1 and values[end] != 0 and np.abs(others - values[end]).min() > 3 * np.ptp(others)
    return tuple(values[likely].tolist())


def complete_rows(table: pd.DataFrame, columns: Collection[str]) -> tuple[pd.DataFrame, str]:
    """Return the rows that have a value in each of these columns, and a sentence about any rows left out."""
    check_columns(table, columns)
    missing = table[list(dict.fromkeys(columns))].isna()
    left_out = missing.any(axis=1)
    if left_out.all():
        raise InputError(say("No row has a value in each of {columns}.", columns=joined(map(quoted, columns))))
    if not left_out.any():
        return table, ""
    incomplete_columns = joined([quoted(name) for name in missing if missing[name].any()], say(" or "))
    return table[~left_out], plural(
        "{n:,} of {total:,} rows is left out for having no {columns}.",
        "{n:,} of {total:,} rows are left out for having no {columns}.",
        int(left_out.sum()),
        total=len(table),
        columns=incomplete_columns,
    )
