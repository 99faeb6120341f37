"""Reads the frontend's scripts and styles from disk, and prepares them and Plotly's script to be sent."""

import gzip
import json
import posixpath
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from babel.messages.extract import extract_from_file

WEB = Path(__file__).with_name("web")
_RELATIVE_IMPORT = re.compile(r'(?<=\bfrom ")\.[^"]+\.js(?=";$)', re.MULTILINE)
_BUNDLE_TEMPLATE = """{loader}
export const style = {style};
export const host = import(moduleUrl({sources}, "hosts/{host}.js"));
"""


def _read(*names: str) -> str:
    return "".join((WEB / name).read_text(encoding="utf-8") for name in names)


def modules_with_full_paths() -> dict[str, str]:
    """Return each module's source by its path within `web/`, with relative imports rewritten to such paths.

    The folder itself is never served, so a relative import would have nothing to be resolved against.
    """

    def rewrite(path: str) -> str:
        folder = posixpath.dirname(path)
        return _RELATIVE_IMPORT.sub(lambda match: posixpath.normpath(posixpath.join(folder, match[0])), _read(path))

    paths = (file.relative_to(WEB).as_posix() for file in sorted(WEB.rglob("*.js")))
    return {path: rewrite(path) for path in paths}


@cache
def bundle(host: str) -> str:
    """Return all modules as one script for the host "streamlit" or "notebook".

    The script exports the host's CSS as `style`, and a promise of its entry module as `host`.
    """
    style = _read("frontend.css", "site/site.css", f"hosts/{host}.css")
    sources = modules_with_full_paths()
    return _BUNDLE_TEMPLATE.format(
        loader=sources["hosts/bundle.js"], style=json.dumps(style), sources=json.dumps(sources), host=host
    )


@cache
def gzipped_bundle() -> bytes:
    return gzip.compress(bundle("streamlit").encode(), 9, mtime=0)


@cache
def page_style() -> str:
    """Return the CSS of an exported HTML file."""
    return _read("frontend.css", "document.css")


@cache
def messages() -> list[str]:
    """Return every message that the browser code passes to `say`."""
    options = {"template_string": True, "jsx": False}
    found = (extract_from_file("javascript", path, {"say": None}, options=options) for path in WEB.rglob("*.js"))
    return sorted({str(message) for each in found for _, message, _, _ in each})


@cache
def gzipped_plotly() -> bytes:
    return gzip.compress((files("plotly") / "package_data/plotly.min.js").read_bytes(), 6, mtime=0)
