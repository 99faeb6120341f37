"""The frontend's files, and the Plotly build that its Python package ships."""

import gzip
import json
import posixpath
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from babel.messages.extract import extract_from_file

WEB = Path(__file__).with_name("web")
_IMPORT = re.compile(r'(?<=\bfrom ")\.[^"]+\.js(?=";$)', re.MULTILINE)
_BUNDLE = """{opener}
export const style = {style};
export const host = import(addressOf({sources}, "hosts/{host}.js"));
"""


def modules() -> dict[str, str]:
    """The source of each, by its path within `web/`."""
    return {path.relative_to(WEB).as_posix(): path.read_text(encoding="utf-8") for path in sorted(WEB.rglob("*.js"))}


def bare_modules() -> dict[str, str]:
    """For a host with no folder to serve. Each import names its module by the whole path within `web/`."""

    def bare(folder: str, source: str) -> str:
        return _IMPORT.sub(lambda found: posixpath.normpath(posixpath.join(folder, found[0])), source)

    return {path: bare(posixpath.dirname(path), source) for path, source in modules().items()}


@cache
def bundle(host: str) -> str:
    """One module, whose `style` is the host's CSS and whose `host` is a promise of the host's module."""
    style = "".join(
        (WEB / name).read_text(encoding="utf-8") for name in ("frontend.css", "site/site.css", f"hosts/{host}.css")
    )
    sources = bare_modules()
    return _BUNDLE.format(
        opener=sources["hosts/bundle.js"], style=json.dumps(style), sources=json.dumps(sources), host=host
    )


@cache
def packed_bundle() -> bytes:
    return gzip.compress(bundle("streamlit").encode(), 9, mtime=0)


@cache
def page_style() -> str:
    """For a file that stands alone."""
    return "".join((WEB / name).read_text(encoding="utf-8") for name in ("frontend.css", "document.css"))


@cache
def messages() -> list[str]:
    """All that the browser code says."""
    options = {"template_string": True, "jsx": False}
    found = (extract_from_file("javascript", path, {"say": None}, options=options) for path in WEB.rglob("*.js"))
    return sorted({str(message) for each in found for _, message, _, _ in each})


@cache
def packed_plotly() -> bytes:
    return gzip.compress((files("plotly") / "package_data/plotly.min.js").read_bytes(), 6, mtime=0)
