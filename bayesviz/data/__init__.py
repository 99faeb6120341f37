"""The sources of data: Gaussian mixtures, built-in tables and users' files.

`reader.py` reads a file in three steps. `delimited.py` or `workbook.py` splits the file into rows, `table_finder.py`
finds the header and the data among those rows, and `conversion.py` converts each column to numbers or text.
"""

import lazy_loader

# `bayesviz.examples` is fetched as an attribute of this package, so the first such access must import `examples.py`.
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submodules=["examples"])
