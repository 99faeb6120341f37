"""The sizes in a figure. Those that a page uses too are read from the browser's code, so that each is written once."""

import re
from importlib.resources import files
from types import SimpleNamespace

_SOURCE = (files("bayesviz.frontend") / "web/figure/dimensions.js").read_text(encoding="utf-8")
# Each constant of dimensions.js becomes an attribute, such as SIZES.MIN_FONT_PX.
SIZES = SimpleNamespace(**{name: float(value) for name, value in re.findall(r"const (\w+) = ([\d.]+);", _SOURCE)})

EM_PX = 14  # the base font size, which is the unit of every size in em
LABEL_FONT_PX = SIZES.LABEL_FONT_EM * EM_PX
TITLE_FONT_PX = SIZES.TITLE_FONT_EM * EM_PX
TITLE_HEIGHT_PX = SIZES.TITLE_HEIGHT_EM * EM_PX
