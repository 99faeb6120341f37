"""The types of all messages between Python and the browser. mypy checks Python against them, and tsc the browser code.

All text is plain text, except in fields called `html`, where users' words have been escaped. Bytes travel in base 64.
"""

# ruff: noqa: F403
from bayesviz.frontend.protocol.calls import *
from bayesviz.frontend.protocol.controls import *
from bayesviz.frontend.protocol.files import *
from bayesviz.frontend.protocol.hosts import *
from bayesviz.frontend.protocol.lectures import *
from bayesviz.frontend.protocol.page import *
from bayesviz.frontend.protocol.site import *
from bayesviz.frontend.protocol.teaching import *
