"""Exports the numbers of a worked solution as CSV or as JSON."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from bayesviz.engine.link import Link
from bayesviz.engine.upload_status import UploadStatus
from bayesviz.language.languages import Language
from bayesviz.language.messages import say, sentences, translated
from bayesviz.language.number_formatting import Number, decimal, translate_latex


def _serialisable(cell: str | Number) -> str | int | float:
    """Convert a fraction to a float, or to text if no float can hold it. Text and integers stay as they are."""
    if isinstance(cell, str | int):
        return cell
    return float(cell) if not cell or 1e-300 < max(cell, -cell) < 1e300 else decimal(cell, 9)


def _escape_formula(cell: str | Number) -> str | int | float:
    """Put an apostrophe before text that starts like a formula, which a spreadsheet would otherwise run."""
    is_formula = (
        isinstance(cell, str)
        and re.match(r"\s*[=+\-@]|[\t\r]", cell)
        and not re.fullmatch(r"[+-][\d.,]+(e-?\d+)?", cell)  # A signed number is harmless.
    )
    return f"'{cell}" if is_formula else _serialisable(cell)


def file_notes(link: Link) -> str:
    """Return the notes on the visitor's file, if any, such as the columns in use and the rows that were left out."""
    return sentences(UploadStatus(link.settings).warnings(), link.frame().note) if link.settings.upload else ""


def excel_csv(rows: Iterable[Sequence[str | Number]], language: Language) -> str:
    """Excel needs a byte order mark for UTF-8, and semicolons where decimals have a comma."""
    text = io.StringIO()
    lines = ([_escape_formula(cell) for cell in translated(row, language)] for row in rows)
    if language.decimal_mark == ".":
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
    else:
        written = ([cell if isinstance(cell, str) else language.numeral(str(cell)) for cell in line] for line in lines)
        csv.writer(text, delimiter=";").writerows(written)
    return "\ufeff" + text.getvalue()


def to_csv(link: Link, language: Language) -> str:
    """Write each table under its title, with an empty row between tables."""
    rows: list[Sequence[str | Number]] = []
    for table in link.scene().tables:
        rows += [[table.title], table.columns, *table.rows, []]
    if privacy_notice := link.privacy_notice(say("this export")):
        rows += [[file_notes(link)], [privacy_notice]]
    return excel_csv(rows, language)


def to_json(link: Link, language: Language) -> str:
    solution = link.scene()
    value = solution.answer.value
    exact = str(Fraction(value)) if isinstance(value, Fraction) and value.denominator < 10**100 else None
    content: dict[str, Any] = {
        "link": link.for_sharing().text,
        "headline": link.frame().headline,
        "setup": solution.setup,
        "answer": {"question": solution.answer.question, "value": _serialisable(value), "exact": exact},
        "tables": [
            {
                "title": table.title,
                "columns": table.columns,
                "rows": [list(map(_serialisable, row)) for row in table.rows],
            }
            for table in solution.tables
        ],
        "working": [
            {"sentence": step.sentence, "latex": translate_latex(step.latex, language)} for step in solution.working
        ],
    }
    if privacy_notice := link.privacy_notice(say("this export")):
        content |= {"notes": file_notes(link), "privacy": privacy_notice}
    return json.dumps(translated(content, language), ensure_ascii=False, indent=1, allow_nan=False) + "\n"
