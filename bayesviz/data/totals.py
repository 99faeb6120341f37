"""Recognising rows that hold a total, a mean or another statistic of the data, and so are not data themselves."""

import math
import re

from bayesviz.data.conversion import convert_columns
from bayesviz.data.number_columns import possible_floats
from bayesviz.data.options import ReadOptions
from bayesviz.data.report import Report
from bayesviz.data.text_column import TextColumn

TOTAL_TOLERANCE = 0.005  # A stated total may have been rounded, so it may be off by this fraction.
_TOTAL = re.compile(r"(?i)((.+ )?totals?|sum|summe|gesamt|итого|всего|合计|总计):?")
_MEAN = re.compile(r"(?i)(average|mean):?")
_STATISTIC = re.compile(r"(?i)(median|min(imum)?|max(imum)?|count|sd|st(an)?d\w*\.?( ?dev\w*)?):?")


def find_total_captions(columns: list[TextColumn]) -> dict[int, TextColumn]:
    """Find captions such as “Total” that occur only once in their column, and map each one's row to its column."""
    found: dict[int, TextColumn] = {}
    for column in columns:
        # A column of many values may hold sentences that end in “total”, so there only the last row counts.
        for caption in column.distinct if len(column.distinct) <= 50 else [column.cell(-1)]:
            # “Average” is just another rating if the column has repeats and does not start with a number.
            is_mean = _MEAN.fullmatch(caption) and (column.row_counts.max() == 1 or possible_floats([column.cell(0)]))
            # “Max” is a name, unless a total or mean precedes it.
            is_statistic = found and _STATISTIC.fullmatch(caption)
            if is_mean or is_statistic or _TOTAL.fullmatch(caption):
                rows = (column.distinct.str.lower() == caption.lower()).to_numpy()[column.row_indices]
                if rows.sum() == 1:
                    found[int(rows.argmax())] = column
    return found


def ends_in_total(columns: list[TextColumn], caption_column: TextColumn, options: ReadOptions, report: Report) -> bool:
    """Return whether the last row's caption is in a numeric column, or the row holds the sum or mean it claims."""
    above = [column.without_last_row() for column in columns]
    numbers = convert_columns(above, options, Report(separator=report.separator)).select_dtypes("number")
    expected = numbers.mean() if _MEAN.fullmatch(caption_column.cell(-1)) else numbers.sum()
    if _STATISTIC.fullmatch(caption_column.cell(-1)):
        return False
    stated = {column.name: column.cell(-1) for column in columns if column.name in numbers}
    return caption_column.name in numbers or any(
        math.isclose(number / (100 if cell.endswith("%") else 1), expected[name], rel_tol=TOTAL_TOLERANCE)
        for name, cell in stated.items()
        for number in possible_floats([cell.removesuffix("%")])
    )
