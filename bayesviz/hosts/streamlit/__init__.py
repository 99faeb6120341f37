"""The Streamlit host. Nothing else imports Streamlit.

A server keeps what it is given here for as long as it runs. So this looks up our other modules at each use.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from bayesviz.hosts.sources import current


@dataclass(frozen=True)
class Website:
    """Our lessons, or those of a `file`, alone or `beside` ours. `lang` takes the place of the browser's language.

    `pages` is the folder with a script for each page, if the app has one.
    """

    file: str | Path | None = None
    beside: bool = False
    lang: str = ""
    pages: str = ""

    def show(self) -> None:
        """Run the page that the address names."""
        current(f"{__name__}.pages").navigate(self)

    def routes(self) -> list[Route]:
        async def answer(request: Request) -> ASGIApp:
            return partial(current(f"{__name__}.routes").serve, self)

        # Streamlit does not put `server.baseUrlPath` before a route, so this one takes any prefix.
        return [Route("/{prefix:path}_bayesviz/{build}/{kind}", answer, methods=["GET", "POST"])]

    def middleware(self) -> list[Middleware]:
        async def serve(streamlit: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
            ours = await current(f"{__name__}.front_page").response_to(scope, self.lang)
            await (ours or streamlit)(scope, receive, send)

        return [Middleware(lambda streamlit: partial(serve, streamlit))]


def show(address: str) -> None:
    """One page of our course, for its script in `pages/`."""
    current(f"{__name__}.pages").show(address)


def run(file: str | Path | None = None, beside: bool = False, lang: str = "") -> None:
    """A whole app in a plain script, which must have no `pages/` next to it. It has no routes, and so serves fewer."""
    Website(file, beside, lang).show()
