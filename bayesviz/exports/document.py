"""The frame of an HTML file that needs no server and no network."""

from collections.abc import Iterable
from html import escape

from latex2mathml.converter import convert

from bayesviz.lessons.lesson import Step
from bayesviz.stage import assets


def document(title: str, body: str, *styles: str) -> str:
    style = "".join(map(assets.read, (*styles, "document.css")))
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title><style>{style}</style></head>\n<body>{body}</body></html>\n"
    )


def working_html(steps: Iterable[Step]) -> str:
    return "".join(
        f"<p>{escape(step.sentence)}</p>"
        + (f'<div class="formula" tabindex="0">{convert(step.latex)}</div>' if step.latex else "")
        for step in steps
    )
