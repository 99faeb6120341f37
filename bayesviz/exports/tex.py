"""A scene's tables and working as a LaTeX document."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from bayesviz.engine.link import Link
from bayesviz.engine.markup import cell_text
from bayesviz.exports.tex_text import CHINESE, engine_for, escaped, formula, width
from bayesviz.kit.scene import Table
from bayesviz.language.languages import Language
from bayesviz.language.messages import say, sentences, translated
from bayesviz.language.writing import Number, decimal, is_short_fraction, latex, latex_in

LINE, GUTTER, NARROWEST = 73, 1.2, 5  # in ems: across the page, between two columns, and a column that wraps

_templates = Environment(
    "<%", "%>", "<<", ">>", "<#", "#>",  # braces are LaTeX's
    loader=PackageLoader("bayesviz.exports"), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True,
)  # fmt: skip


def _cell(cell: str | Number, language: Language) -> str:
    if isinstance(cell, str):
        return f"{{{escaped(cell)}}}"  # in braces, lest a leading [ or * join the row's end before it
    if isinstance(cell, int):
        return str(cell)
    if is_short_fraction(cell) and cell != int(cell):
        return f"${latex(cell)}$ ({escaped(translated(decimal(cell, 4), language))})"
    return f"${latex_in(latex(cell), language)}$"


def _columns(lines: Sequence[Sequence[str | Number]]) -> str:
    """The widest columns wrap, as far as it takes for the table to fit the page."""
    widths = [max(width(cell_text(cell)) for cell in column) for column in zip(*lines, strict=True)]
    fitting = (most for most in range(LINE, NARROWEST, -1) if sum(min(each, most) + GUTTER for each in widths) <= LINE)
    most = next(fitting, NARROWEST)
    return "".join("l" if each <= most else rf">{{\raggedright\arraybackslash}}p{{{most}em}}" for each in widths)


def _table(table: Table, language: Language) -> str:
    title, lines = translated(table.title, language), translated([table.columns, *table.rows], language)
    header, *rows = (" & ".join(_cell(cell, language) for cell in row) + r" \\" for row in lines)
    start = rf"\subsection*{{{escaped(title)}}}", rf"\begin{{longtable}}[l]{{{_columns(lines)}}}"
    return "\n".join([*start, header + r" \hline \endhead", *rows, r"\end{longtable}"])


def _body(link: Link, language: Language) -> str:
    def written(text: str) -> str:
        return escaped(translated(text, language))

    scene, working = link.scene(), say("The working")
    parts = [
        rf"\section*{{{written(link.view.question)}}}",
        written(sentences(scene.setup, link.disclosure(say("this document")))),
        *(_table(table, language) for table in scene.tables),
        rf"\subsection*{{{written(working)}}}",
    ]
    for step in scene.working:
        sentence, maths = written(step.sentence), formula(latex_in(step.latex, language))
        parts.append(f"{sentence}\n\\[ {maths} \\]" if maths else sentence)
    return "\n\n".join(parts)


def compiling(latex: str) -> str:
    """A long table learns the widths of its columns in the first run."""
    return say("Compile it twice with {engine}. On Overleaf, choose that as the compiler.", engine=engine_for(latex))


def to_latex(link: Link, language: Language) -> str:
    body = _body(link, language)
    characters = "".join(sorted(c for c in set(body) if not c.isascii()))
    return _templates.get_template("document.tex").render(
        body=body,
        engine=engine_for(body),
        advice=translated(compiling(body), language),
        on_fonts=translated(say("A character that these fonts lack prints as its code point."), language),
        chinese="".join(CHINESE.findall(characters)),
        others=CHINESE.sub("", characters),
        in_chinese=bool(CHINESE.search(translated(link.view.question, language))),
    )
