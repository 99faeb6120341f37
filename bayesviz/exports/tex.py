"""A scene's tables and working as a LaTeX document."""

import unicodedata

from bayesviz.engine.link import Link
from bayesviz.kit.scene import Table
from bayesviz.language.messages import Language, say, sentences, translated
from bayesviz.language.writing import Number, decimal, is_short, latex

_SPECIAL = {c: "\\" + c for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}", "`": r"\textasciigrave{}", "-": "-{}",
}  # fmt: skip
_SYMBOLS = {
    "α": r"\alpha", "λ": r"\lambda", "σ": r"\sigma", "τ": r"\tau", "ρ": r"\rho", "×": r"\times", "→": r"\to", "−": "-",
    "≈": r"\approx", "±": r"\pm", "∝": r"\propto", "∞": r"\infty", "₀": "{}_0", "₁": "{}_1", "₂": "{}_2", "²": "{}^2",
    "³": "{}^3", "⁴": "{}^4", "⁻": "{}^-",
}  # fmt: skip
_ESCAPES = str.maketrans(_SPECIAL | {symbol: f"${macro}$" for symbol, macro in _SYMBOLS.items()})
_IN_T1 = "ßæÆøØłŁđĐœŒ“”‘’–—…"

_PREAMBLE = r"""\documentclass{article}
\usepackage[a4paper,landscape,margin=2cm]{geometry}
\usepackage{amsmath,iftex,longtable}
\ifPDFTeX
\usepackage[T1]{fontenc}
%s\else
\usepackage{fontspec}
\fi
\setlength{\parindent}{0pt}
\renewcommand{\arraystretch}{1.4}
"""


def _escaped(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text).translate(_ESCAPES)


def _cell(cell: str | Number) -> str:
    if isinstance(cell, str):
        return f"{{{_escaped(cell)}}}"  # in braces, lest a leading [ or * join the row's end before it
    if isinstance(cell, int):
        return str(cell)
    if is_short(cell) and cell != int(cell):
        return f"${latex(cell)}$ ({_escaped(decimal(cell, 4))})"
    return f"${latex(cell)}$"


def _table(table: Table, language: Language) -> str:
    title, lines = translated(table.title, language), translated([table.columns, *table.rows], language)
    header, *rows = (" & ".join(map(_cell, row)) + r" \\" for row in lines)
    start = rf"\subsection*{{{_escaped(title)}}}", rf"\begin{{longtable}}[l]{{{'l' * len(table.columns)}}}"
    return "\n".join([*start, header + r" \hline \endhead", *rows, r"\end{longtable}"])


def _stand_ins(text: str) -> str:
    """pdfLaTeX lacks most scripts, so it prints their code points. LuaLaTeX and XeLaTeX need only a font."""
    latin = {c for c in set(text) if c in _IN_T1 or (c < "ƀ" and unicodedata.normalize("NFD", c)[0].isascii())}
    return "".join(
        f"\\DeclareUnicodeCharacter{{{ord(c):04X}}}{{[U+{ord(c):04X}]}}\n" for c in sorted(set(text) - latin)
    )


def to_latex(link: Link, language: Language) -> str:
    def written(text: str) -> str:
        return _escaped(translated(text, language))

    scene, working = link.scene(), say("The working")
    parts = [
        rf"\section*{{{written(link.view.question)}}}",
        written(sentences(scene.setup, link.disclosure(say("this document")))),
        *(_table(table, language) for table in scene.tables),
        rf"\subsection*{{{written(working)}}}",
    ]
    for step in scene.working:
        sentence, formula = written(step.sentence), translated(step.latex, language)
        parts.append(f"{sentence}\n\\[ {formula} \\]" if formula else sentence)
    body = "\n\n".join(parts)
    return f"{_PREAMBLE % _stand_ins(body)}\\begin{{document}}\n{body}\n\\end{{document}}\n"
