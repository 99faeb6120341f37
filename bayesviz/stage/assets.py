"""The stage's files, and the Plotly build that its Python package ships."""

import gzip
from functools import cache
from importlib.resources import files
from pathlib import Path

from babel.messages.extract import extract_from_file

WEB = Path(__file__).with_name("web")


def modules() -> dict[str, str]:
    """The source of each, by its path within `web/`."""
    return {path.relative_to(WEB).as_posix(): path.read_text(encoding="utf-8") for path in sorted(WEB.rglob("*.js"))}


@cache
def page_style() -> str:
    """For a file that stands alone."""
    return "".join((WEB / name).read_text(encoding="utf-8") for name in ("stage.css", "document.css"))


@cache
def messages() -> list[str]:
    """All that the browser code says."""
    options = {"template_string": True, "jsx": False}
    found = (extract_from_file("javascript", path, {"say": None}, options=options) for path in WEB.rglob("*.js"))
    return sorted({str(message) for each in found for _, message, _, _ in each})


@cache
def packed_plotly() -> bytes:
    return gzip.compress((files("plotly") / "package_data/plotly.min.js").read_bytes(), 3, mtime=0)
