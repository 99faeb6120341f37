"""Noticing numbers, such as −99.99, that may be codes for “missing”."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from bayesviz.data.reading import Options, Question
from bayesviz.language.messages import Numeral, listed, plural, quoted

_NINES = [float("9" * whole + "." + "9" * decimals) for whole in range(9) for decimals in range(4) if whole or decimals]
_SURVEY_CODES = [
    66,
    77,
    88,
    96,
    97,
    98,
    777,
    888,
    *(10**n - k for n in range(3, 9) for k in (2, 3)),
]  # “refused”, “don’t know”
USUAL_CODES = [*range(-9, 0), *(sign * code for code in (*_NINES, *_SURVEY_CODES) for sign in (1, -1))]


def questions_on_codes(table: pd.DataFrame, columns: Collection[str]) -> list[Question]:
    """About these columns of numbers. Those with the same likely codes share a question."""
    suspects = {name: _likely_codes(table[name]) for name in columns}
    questions = []
    for codes in filter(None, dict.fromkeys(suspects.values())):
        names, cells = [name for name in suspects if suspects[name] == codes], [f"{code:.15g}" for code in codes]
        text = plural(
            "In {names}, {n:,} cell holds {codes}, far from the other values. Does that mean “missing”?",
            "In {names}, {n:,} cells hold {codes}, far from the other values. Does that mean “missing”?",
            int(table[names].isin(codes).sum().sum()),
            names=listed(map(quoted, names), 4),
            codes=listed(map(Numeral, cells)),
        )
        # A 9 that means missing among ratings is still an age in the next column.
        elsewhere = any(table[name].isin([*codes, *cells]).any() for name in table if name not in names)
        yes: Options = {"missing_in": dict.fromkeys(names, cells)} if elsewhere else {"missing": cells}
        questions.append(Question(text, yes, {"missing_in": {name: [] for name in names}}, tuple(names)))
    return questions


def _likely_codes(column: pd.Series) -> tuple[float, ...]:
    """Usual codes that stand apart from the other values, and any repeated value that stands very far apart."""
    values, counts = np.unique(column.dropna().to_numpy(float), return_counts=True)
    if len(values) < 4:
        return ()
    is_usual = np.isin(values, USUAL_CODES) & ((counts > 1) | (np.abs(values) > 10))
    rest = values[~is_usual] if (~is_usual).sum() > 2 else values
    gaps = np.maximum(rest[0] - values, values - rest[-1])
    only_negative = (values < 0) & (rest[0] >= 0) & ((gaps >= 2 * np.median(np.diff(rest))) | (values <= -99))
    likely = is_usual & ((gaps >= np.ptp(rest)) | only_negative)
    for end, others in (0, values[1:]), (-1, values[:-1]):
        likely[end] |= counts[end] > 1 and values[end] != 0 and np.abs(others - values[end]).min() > 3 * np.ptp(others)
    return tuple(values[likely].tolist())
