"""The stage's browser code as one script, and the Plotly build that its Python package ships."""

import gzip
import json
import re
from functools import cache
from importlib.resources import files

from bayesviz.figures.palette import SHAPES, TONES

WEB = files("bayesviz.stage") / "web"
_IMPORT = re.compile(r'^import .*? from "\./(.+?)";\n', re.MULTILINE)


@cache
def read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def bundle(entry: str) -> str:
    """A module after all that it imports. They share one scope, so their top-level names must differ."""
    modules: dict[str, str] = {}

    def include(name: str) -> None:
        for needed in _IMPORT.findall(read(name)):
            include(needed)
        modules.setdefault(name, _IMPORT.sub("", read(name)))

    include(entry)
    constants = {"TONES": TONES, "SHAPES": SHAPES, "STYLE": read("stage.css")}
    return "".join(
        [*(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items()), *modules.values()]
    )


@cache
def packed_plotly() -> bytes:
    return gzip.compress((files("plotly") / "package_data/plotly.min.js").read_bytes(), 3, mtime=0)
