"""Giving columns of text their types, and guessing what each is for."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.errors import InputError, quoted

TEXT = pd.StringDtype("pyarrow", na_value=np.nan)
MISSING = {"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A"}
MISSING_NUMBER = {"-", "–", "—", ".", "None", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!"}  # among words, these may be words
LABEL_NAMES = ("label", "class", "target", "species", "outcome", "category", "y")
# What a column of row numbers is called: anything of the first kind, and a short run under a name of the second.
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|no|nr|index|row|#|№)\.?$|^(column|unnamed:) \d+$)|[a-z]I[dD]$")
_ROW_NAME = re.compile(
    r"(?i)n|num(ber)?|case|day|example|instance|item|obs\w*|patient|person|record|sample|student|subject"
)
LONG_RUN = 25  # whole numbers without a repeat or much of a gap; fewer could be hours, doses or ages
_SPACES = " '’\u00a0\u202f"


def _pattern(mark: str) -> str:
    groups = f"[{',' if mark == '.' else '.'}{_SPACES}]"
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{groups}[0-9]{{3}})+)"
    return rf"[+−-]?(?:{whole}(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE][+-]?[0-9]{{1,2}})?"


def typed(cells: pd.DataFrame, separator: str, decimal: str | None, notes: list[str]) -> pd.DataFrame:
    """Numbers where a whole column holds them, and else text. `separator` is "" for a workbook."""
    units = {name: _unit(cells[name]) for name in cells}
    cells = pd.DataFrame(
        {name: cells[name].str.replace(unit, "").str.strip() if unit else cells[name] for name, unit in units.items()}
    )
    marks = {name: _possible_marks(name, cells[name], notes) for name in cells}
    proven = {possible[0] for possible in marks.values() if len(possible) == 1}
    columns = {}
    for name, possible in marks.items():
        column = cells[name].mask(cells[name].isin(MISSING | MISSING_NUMBER if possible else MISSING))
        if not possible:
            columns[name] = _one_spelling(name, column, notes)
            continue
        mark = possible[0] if len(possible) == 1 else decimal or _likely_mark(name, column, separator, proven)
        plain = column.str.replace(f"[^0-9eE+−{mark}-]", "", regex=True).str.replace(mark, ".").str.replace("−", "-")
        numbers = plain.astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)
        if units[name] == "%":
            numbers = numbers / 100
        whole = (numbers % 1 == 0).all() and np.abs(numbers).max() < 2**53
        columns[name] = numbers.astype(int) if whole else numbers
    table = pd.DataFrame(columns)
    table.attrs["notes"] = notes
    return table


def _unit(column: pd.Series) -> str:
    """The per cent or currency sign that every number in a column carries, if there is one."""
    values = column[~column.isin(MISSING | MISSING_NUMBER)]
    if values.empty or not (sign := re.search("[%$€£¥₽₹]", values.iloc[0])):
        return ""
    bare = values.str.replace(sign[0], "", n=1).str.strip()
    numbers = any(bare.str.fullmatch(_pattern(mark)).all() for mark in ".,")
    return sign[0] if numbers and values.str.contains(sign[0], regex=False).all() else ""


def _possible_marks(name: str, column: pd.Series, notes: list[str]) -> list[str]:
    """The decimal marks under which every value is a number."""
    values = column[~column.isin(MISSING | MISSING_NUMBER)]
    fits = {mark: values.str.fullmatch(_pattern(mark)) for mark in ".,"}
    best = max(fits.values(), key=lambda fit: fit.sum())
    if 0.5 < best.mean() < 1:
        row = best.idxmin()
        notes.append(
            f"The column {quoted(name)} is read as text, because of {quoted(values[row])} in data row {row + 1:,}."
        )
    only_signs = values.empty and column.isin(MISSING_NUMBER).any()
    return [mark for mark, fit in fits.items() if fit.all() and not only_signs]


def _likely_mark(name: str, column: pd.Series, separator: str, proven: set[str]) -> str:
    """For a column of values like 1,234 or 1.234, which read both ways."""
    marked = column[column.str.contains("[.,]", na=False)]
    if marked.empty or (not separator and "." in marked.iloc[0]):
        return "."
    if len(proven) == 1:
        return next(iter(proven))
    usual = "," if separator == ";" else "."
    if marked.str.contains(usual, regex=False).all():
        return usual
    raise InputError(
        f"In the column {quoted(name)}, {quoted(marked.iloc[0])} could be a decimal or a number of thousands. "
        "Choose the file’s decimal mark, or write the numbers without one."
    )


def _one_spelling(name: str, column: pd.Series, notes: list[str]) -> pd.Series:
    """Values that differ only in case all take their commonest spelling."""
    column = column.str.normalize("NFC").str.replace("\r\n", "\n")
    spellings = column.value_counts(sort=False).sort_values(ascending=False, kind="stable").index.to_series()
    commonest = spellings.groupby(spellings.str.casefold().to_numpy()).transform("first")
    if (merged := commonest[commonest != spellings]).empty:
        return column
    notes.append(
        f"In {quoted(name)}, spellings such as {quoted(merged.index[0])} and {quoted(merged.iloc[0])} count as one."
    )
    return column.map(commonest).astype(TEXT)


def as_text(column: pd.Series) -> pd.Series:
    """A column as names of categories, so that 1.0 is “1”."""
    return column.map("{:.15g}".format, na_action="ignore").astype(TEXT) if is_numeric_dtype(column) else column


def _counts_up(values: pd.Series) -> bool:
    return len(values) >= 8 and bool((values.diff().iloc[1:] == 1).all())


def is_identifier(column: pd.Series) -> bool:
    """Names its row instead of describing it: row numbers in any order, or text that hardly repeats."""
    values, name = column.dropna(), str(column.name)
    if len(values) < 4 or values.nunique() < 0.9 * len(values):
        return False
    if not is_numeric_dtype(values):
        return len(values) >= 8
    if not (values % 1 == 0).all():
        return False
    numbering = values.is_unique and len(values) >= LONG_RUN and values.max() - values.min() < 1.5 * len(values)
    return bool(numbering or _ID_NAME.search(name) or (_counts_up(values) and _ROW_NAME.fullmatch(name)))


def label_columns(table: pd.DataFrame, most_classes: int) -> list[str]:
    """Columns that could be the label, likeliest first: by name, then text before numbers, then the outermost."""

    def unlikeliness(name: str) -> tuple[int, bool, bool]:
        by_name = (*LABEL_NAMES, name.casefold()).index(name.casefold())
        return by_name, is_numeric_dtype(table[name]), name not in (table.columns[0], table.columns[-1])

    return sorted(
        (name for name in table.columns[::-1] if 2 <= table[name].nunique() <= most_classes), key=unlikeliness
    )


def number_columns(table: pd.DataFrame) -> list[str]:
    """Columns of numbers, with those that count the rows and those of few values last."""
    names = [name for name in table if is_numeric_dtype(table[name]) and table[name].notna().any()]

    def unlikeliness(name: str) -> tuple[bool, bool]:
        return is_identifier(table[name]) or _counts_up(table[name].dropna()), table[name].nunique() <= 2

    return sorted(names, key=unlikeliness)


def complete_rows(table: pd.DataFrame, columns: Collection[str]) -> tuple[pd.DataFrame, str]:
    """The rows with a value in each of these columns, and a sentence on the others."""
    if absent := [name for name in columns if name not in table]:
        raise InputError(f"The table has no column {quoted(absent[0])}. Choose another.")
    missing = table[list(dict.fromkeys(columns))].isna()
    left_out = missing.any(axis=1)
    if left_out.all():
        raise InputError(f"No row has a value in each of {', '.join(map(quoted, columns))}.")
    where = " or ".join(quoted(name) for name in missing if missing[name].any())
    count = left_out.sum()
    reason = f"{count:,} of {len(table):,} rows {'is' if count == 1 else 'are'} left out for having no {where}."
    return table[~left_out], reason if count else ""


def as_categories(table: pd.DataFrame, ranges: int = 4) -> pd.DataFrame:
    """Columns of many different numbers, cut into ranges that hold about equally many rows."""
    wide = [name for name in table if is_numeric_dtype(table[name]) and table[name].nunique() > 2 * ranges]
    cut = table.copy()
    for name in wide:
        cut[name] = np.where(
            table[name].isna(), np.nan, table[name].rank(method="min", pct=True) * ranges // (1 + 1e-9)
        )
    return cut
