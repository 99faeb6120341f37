"""Tables as HTML, in which users' text stays text."""

from collections.abc import Iterable
from html import escape

from bayesviz.language.writing import Number, both
from bayesviz.lessons.lesson import Table

MOST_ROWS = 100


def cell_text(cell: str | Number) -> str:
    return cell if isinstance(cell, str) else both(cell, 4 if isinstance(cell, float) else 3)


def _table_html(table: Table) -> str:
    title = table.title + f" (the first {MOST_ROWS} of {len(table.rows):,} rows)" * (len(table.rows) > MOST_ROWS)
    head = "".join(f'<th scope="col">{escape(name)}</th>' if name else "<td></td>" for name in table.columns)
    rows = "".join(
        ('<tr class="marked">' if number in table.marked else "<tr>")
        + "".join(f"<td>{escape(cell_text(cell))}</td>" for cell in row)
        + "</tr>"
        for number, row in enumerate(table.rows[:MOST_ROWS])
    )
    return (
        f'<section><h2>{escape(title)}</h2><div role="group" tabindex="0" aria-label="{escape(title)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div></section>"
    )


def tables_html(tables: Iterable[Table]) -> str:
    return f'<div class="bv-tables">{"".join(map(_table_html, tables))}</div>'
