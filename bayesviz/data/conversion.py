"""Converting a file's columns of text into a table of numbers and words."""

import pandas as pd

from bayesviz.data.missing import missing_code_questions
from bayesviz.data.number_columns import choose_decimal_mark, find_numbers, parse_numbers
from bayesviz.data.options import ReadOptions
from bayesviz.data.report import Report
from bayesviz.data.text_column import TextColumn
from bayesviz.data.word_columns import clean_words
from bayesviz.language.messages import say
from bayesviz.progress import with_progress


def convert_columns(columns: list[TextColumn], options: ReadOptions, report: Report) -> pd.DataFrame:
    """Return a table with numbers in the columns that clearly hold numbers, and text in the others."""
    # All columns are examined before any is parsed, because one column can settle the decimal mark of another.
    # Each result maps the decimal marks that fit the column, "." or ",", to its numeric cells.
    found = [find_numbers(column, options, report) for column in with_progress(columns, say("Finding the numbers"))]
    certain_marks = {mark for cells_by_mark in found if len(cells_by_mark) == 1 for mark in cells_by_mark}
    converted, may_hold_missing_codes = {}, []
    for column, cells_by_mark in with_progress(list(zip(columns, found, strict=True)), say("Reading the numbers")):
        if not cells_by_mark:
            converted[column.name] = clean_words(column, options, report).array.take(column.row_indices)
            continue
        mark = options.decimal
        if mark is None or mark not in cells_by_mark:
            mark = choose_decimal_mark(column.name, cells_by_mark, report.separator, certain_marks)
        converted[column.name] = parse_numbers(cells_by_mark[mark], mark, column, options)[column.row_indices]
        if column.declared_codes is None:  # The user has not said which values mean missing in this column.
            may_hold_missing_codes.append(column.name)
    table = pd.DataFrame(converted, copy=False)
    # The user is asked these questions first, because a missing-value code such as −999 spoils a fit unnoticed.
    report.questions[:0] = missing_code_questions(table, may_hold_missing_codes)
    return table
