"""Exports a worked solution, with its tables and formulas, as a LaTeX document."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from bayesviz.engine.link import Link
from bayesviz.engine.markup import cell_text
from bayesviz.exports.tex_text import CHINESE, engine_for, escape_formula, escape_text, estimate_width
from bayesviz.kit.scene import Table
from bayesviz.language.languages import Language
from bayesviz.language.messages import say, sentences, translated
from bayesviz.language.number_formatting import Number, decimal, is_short_fraction, latex, translate_latex

PAGE_WIDTH_EM = 73
COLUMN_GAP_EM = 1.2
MIN_COLUMN_WIDTH_EM = 5

_templates = Environment(
    "<%", "%>", "<<", ">>", "<#", "#>",  # Jinja's usual braces would clash with LaTeX's.
    loader=PackageLoader("bayesviz.exports"), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True,
)  # fmt: skip


def _cell(cell: str | Number, language: Language) -> str:
    if isinstance(cell, str):
        return f"{{{escape_text(cell)}}}"  # Without braces, a leading [ or * would join the \\ of the row before.
    if isinstance(cell, int):
        return str(cell)
    if is_short_fraction(cell) and cell != int(cell):
        return f"${latex(cell)}$ ({escape_text(translated(decimal(cell, 4), language))})"
    return f"${translate_latex(latex(cell), language)}$"


def _column_specification(lines: Sequence[Sequence[str | Number]]) -> str:
    """The widest columns wrap as much as it takes for the table to fit the page."""
    widths = [max(estimate_width(cell_text(cell)) for cell in column) for column in zip(*lines, strict=True)]
    for limit in range(PAGE_WIDTH_EM, MIN_COLUMN_WIDTH_EM - 1, -1):
        if sum(min(width, limit) + COLUMN_GAP_EM for width in widths) <= PAGE_WIDTH_EM:
            break
    return "".join("l" if width <= limit else rf">{{\raggedright\arraybackslash}}p{{{limit}em}}" for width in widths)


def _table(table: Table, language: Language) -> str:
    title = translated(table.title, language)
    lines = translated([table.columns, *table.rows], language)
    header, *rows = (" & ".join(_cell(cell, language) for cell in row) + r" \\" for row in lines)
    start = rf"\subsection*{{{escape_text(title)}}}", rf"\begin{{longtable}}[l]{{{_column_specification(lines)}}}"
    return "\n".join([*start, header + r" \hline \endhead", *rows, r"\end{longtable}"])


def _body(link: Link, language: Language) -> str:
    def to_tex(text: str) -> str:
        return escape_text(translated(text, language))

    solution, heading = link.scene(), say("The working")
    parts = [
        rf"\section*{{{to_tex(link.view.question)}}}",
        to_tex(sentences(solution.setup, link.privacy_notice(say("this document")))),
        *(_table(table, language) for table in solution.tables),
        rf"\subsection*{{{to_tex(heading)}}}",
    ]
    for step in solution.working:
        sentence = to_tex(step.sentence)
        maths = escape_formula(translate_latex(step.latex, language))
        parts.append(f"{sentence}\n\\[ {maths} \\]" if maths else sentence)
    return "\n\n".join(parts)


def compile_instructions(source: str) -> str:
    """Say how to compile the document. It takes two runs, because longtable measures its columns in the first."""
    return say("Compile it twice with {engine}. On Overleaf, choose that as the compiler.", engine=engine_for(source))


def to_latex(link: Link, language: Language) -> str:
    body = _body(link, language)
    non_ascii = "".join(sorted(c for c in set(body) if not c.isascii()))
    return _templates.get_template("document.tex").render(
        body=body,
        engine=engine_for(body),
        compile_comment=translated(compile_instructions(body), language),
        font_comment=translated(say("A character that these fonts lack prints as its code point."), language),
        chinese_characters="".join(CHINESE.findall(non_ascii)),
        other_characters=CHINESE.sub("", non_ascii),
        is_in_chinese=bool(CHINESE.search(translated(link.view.question, language))),
    )
