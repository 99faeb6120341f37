"""Renders the HTML templates, and formulas as MathML. The templates translate and escape every value."""

from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, tostring

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from bayesviz.kit.scene import Table
from bayesviz.language.languages import Language
from bayesviz.language.messages import say, translated
from bayesviz.language.number_formatting import Number, both, translate_latex

MAX_ROWS = 100  # A longer table is cut off.
LINE_BREAK_OPERATORS = {"=", "≈", "∝", "⟺", "⇒", "+"}  # A formula may wrap before these operators.


def cell_text(cell: str | Number) -> str:
    """Write a table's cell. A short fraction is followed by its decimal, as in "1/3 ≈ 0.333"."""
    return cell if isinstance(cell, str) else both(cell, digits=4 if isinstance(cell, float) else 3)


def _table_heading(table: Table) -> str:
    if len(table.rows) <= MAX_ROWS:
        return table.title
    return say("{title} (the first {shown} of {rows:,} rows)", title=table.title, shown=MAX_ROWS, rows=len(table.rows))


def mathml_row(latex: str) -> Element:
    (row,) = convert_to_element(latex.replace("{,}", r"\text{,}"))  # As text, a comma gets no space after it.
    for element in row.iter():
        element.text = element.text and unescape(element.text)  # The converter writes symbols as HTML entities.
    return row


def split_at_operators(row: Element) -> Markup:
    """Split a formula into several math elements, because a browser never breaks a line within one."""
    pieces = [Element("math")]
    for element in row:
        if element.tag == "mo" and element.text in LINE_BREAK_OPERATORS:
            element.set("form", "infix")
            pieces.append(Element("math"))
        pieces[-1].append(element)
        if element.tag == "mspace" and element.get("width") in ("1em", "2em"):  # \quad or \qquad
            pieces.append(Element("math"))
    return Markup("".join(tostring(piece, "unicode") for piece in pieces if len(piece)))


@lru_cache(2_000)
def _latex_to_mathml(latex: str) -> Markup:
    return split_at_operators(mathml_row(latex))


@pass_context
def _translate(context: Context, value: object) -> object:
    return translated(value, context["language"])


@pass_context
def _localise_latex(context: Context, latex: str) -> str:
    return translate_latex(latex, context["language"])


_templates = Environment(
    loader=PackageLoader("bayesviz.engine"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    finalize=_translate,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"say": say, "MAX_ROWS": MAX_ROWS}
_templates.filters |= {
    "cell": cell_text,
    "heading": _table_heading,
    "latex": _localise_latex,
    "mathml": _latex_to_mathml,
}


def render_template(template: str, language: Language, **values: object) -> str:
    return _templates.get_template(template).render(language=language, **values).strip()
