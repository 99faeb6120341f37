"""The messages that depend on where the frontend runs: in Streamlit, a notebook or an offline file."""

from typing import Literal, NotRequired, TypedDict

from bayesviz.frontend.protocol.controls import Query
from bayesviz.frontend.protocol.page import Page
from bayesviz.frontend.protocol.site import Setup, Site


class PageLoad(TypedDict):
    """The data that Streamlit passes to our component when a page opens.

    The `id` is random, so that no two of these messages are equal. Streamlit would send a repeated message as a
    reference to the browser's cached copy. Quick presses of Back can make the browser drop that copy, and it would then
    disconnect for good.
    """

    id: str
    slug: str  # a lesson's name in URLs, "lecture", or "" for the home page
    build: str  # the build id of the package, which is a hash of its files
    course_build: str  # the build id of a lecturer's own course, or "" for the built-in one
    site: Site


class RelayedCall(TypedDict):
    """A request to Python that travels as a message, through Streamlit or a notebook, instead of over HTTP."""

    id: str
    url: str  # the URL that the call would have over HTTP
    body: str | None  # None for a call that would be a GET
    prefetch: bool  # Nobody is waiting for the answer yet, so a busy server may skip the call.


class OfflineSlide(TypedDict):
    page: Page  # the page with the answer shown
    quiz_page: Page | None  # If the slide asks for a guess, it opens with this page, which hides the answer.
    sweep: str  # the pictures at all the stops (positions) of the main slider, serialised
    html_by_stop: str  # a JSON object with the page's `html` at each stop, deflated and in base 64
    challenge_stops: list[str]  # The task that the slide sets is solved at these stops.


class OfflineFile(TypedDict):
    setup: Setup
    slides: list[OfflineSlide]
    plotly: str  # Plotly's script, gzipped and in base 64


class MessageFromCell(TypedDict):
    """An output asks for the frontend's code, makes a call, or reports the values that the visitor has settled on.

    One widget may be shown in several cell outputs, and all of them receive each message from the kernel.
    """

    kind: Literal["code", "call", "settled"]
    output: str  # a random id of the output
    call: NotRequired[RelayedCall]
    values: NotRequired[Query]


class FrontendCode(TypedDict):
    build: str
    bundle: str  # all the modules as one script
    setup: Setup


class CellState(TypedDict):
    lesson: str
    values: Query
    reset_values: Query  # The Reset button goes to these values.


class MessageToCell(TypedDict):
    """The kernel sends the frontend's code, answers a call, or reports that the settings have changed ("moved").

    The body of an answer is in the message's buffer. A "moved" message is meant for every output except `output`.
    """

    kind: Literal["code", "answer", "moved"]
    output: str
    code: NotRequired[FrontendCode]
    state: NotRequired[CellState]
    id: NotRequired[str]  # the id of the call that is being answered
