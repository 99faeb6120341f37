"""A scene's tables and working as a LaTeX document."""

import unicodedata

from bayesviz.language.writing import Number, decimal, is_short, latex
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lesson import Table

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
    return f"${latex(cell)}$" + f" ({_escaped(decimal(cell, 4))})" * (is_short(cell) and cell != int(cell))


def _table(table: Table) -> str:
    header, *rows = (" & ".join(map(_cell, row)) + r" \\" for row in [table.columns, *table.rows])
    start = rf"\subsection*{{{_escaped(table.title)}}}", rf"\begin{{longtable}}[l]{{{'l' * len(table.columns)}}}"
    return "\n".join([*start, header + r" \hline \endhead", *rows, r"\end{longtable}"])


def _stand_ins(text: str) -> str:
    """pdfLaTeX lacks most scripts, so it prints their code points. LuaLaTeX and XeLaTeX need only a font."""
    latin = {c for c in set(text) if c in _IN_T1 or (c < "ƀ" and unicodedata.normalize("NFD", c)[0].isascii())}
    return "".join(
        f"\\DeclareUnicodeCharacter{{{ord(c):04X}}}{{[U+{ord(c):04X}]}}\n" for c in sorted(set(text) - latin)
    )


def to_latex(link: Link) -> str:
    scene = link.scene()
    steps = [_escaped(step.sentence) + f"\n\\[ {step.latex} \\]" * bool(step.latex) for step in scene.working]
    heading = rf"\section*{{{_escaped(link.lesson.question)}}}"
    setup = f"{scene.setup} {link.disclosure('this document')}".strip()
    body = "\n\n".join([heading, _escaped(setup), *map(_table, scene.tables), r"\subsection*{The working}", *steps])
    return f"{_PREAMBLE % _stand_ins(body)}\\begin{{document}}\n{body}\n\\end{{document}}\n"
