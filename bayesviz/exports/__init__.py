"""Files made from a link: written once over `Scene`, for every lesson."""

from collections.abc import Callable

from bayesviz.exports.data import to_csv, to_json, to_python
from bayesviz.exports.page import to_html
from bayesviz.exports.tex import to_latex
from bayesviz.lessons.hall import Link

FORMATS: dict[str, Callable[[Link], str]] = {
    ".html": to_html,
    ".csv": to_csv,
    ".tex": to_latex,
    ".json": to_json,
    ".py": to_python,
}
LABELS = {".html": "Offline page", ".csv": "Tables as CSV", ".tex": "LaTeX", ".json": "JSON", ".py": "Python script"}
