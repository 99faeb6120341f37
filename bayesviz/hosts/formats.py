"""Exports a link (a lesson with its settings) as text: HTML, CSV, LaTeX, JSON or Python."""

from bayesviz.engine.course import Course
from bayesviz.engine.link import Link
from bayesviz.exports.data import to_csv, to_json
from bayesviz.exports.script import to_python
from bayesviz.exports.tex import to_latex
from bayesviz.hosts.offline import link_html
from bayesviz.kit.output_checks import check_scene
from bayesviz.language.languages import ENGLISH, Language

WRITERS = {".csv": to_csv, ".tex": to_latex, ".json": to_json, ".py": to_python}


def export_text(course: Course, link: Link, suffix: str, language: Language = ENGLISH) -> str:
    """Return the text of a file with this suffix. Impossible settings raise InputError, whatever the format."""
    check_scene(link.scene())  # This computes and checks the worked solution.
    return link_html(course, link, language) if suffix == ".html" else WRITERS[suffix](link, language)
