"""The script that the `bayesviz` command gives to Streamlit. Its arguments are a course's file, and “beside”.

It has a folder to itself, since Streamlit puts that folder first among the places to import from.
"""

import sys

from bayesviz.hosts.streamlit import run

run(sys.argv[1] if sys.argv[1:] else None, beside="beside" in sys.argv[2:])
