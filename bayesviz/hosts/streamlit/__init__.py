"""Serves the lessons as a Streamlit app. No other part of the package imports Streamlit.

A running server keeps the routes and the middleware that it was given at its start. They therefore get the package's
other modules from `import_latest` at each use, so that the server still picks up new code. Renaming a module or
function that they look up takes a restart.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from bayesviz.hosts.sources import import_latest


@dataclass(frozen=True)
class Website:
    """A course as a Streamlit app.

    It serves the built-in lessons, or those of a `file`, or both if `beside` is set. `lang` overrides the browser's
    language. `pages` is the folder with a script for each page, if the app has one.
    """

    file: str | Path | None = None
    beside: bool = False
    lang: str = ""
    pages: str = ""

    def show(self) -> None:
        """Run the page that the URL names."""
        import_latest(f"{__name__}.pages").navigate(self)

    def routes(self) -> list[Route]:
        async def answer(request: Request) -> ASGIApp:
            return partial(import_latest(f"{__name__}.routes").serve, self)

        # `build` identifies the version of the code, and `kind` names a script or one of the browser's calls to Python.
        # Streamlit does not put `server.baseUrlPath` in front of a route, so this route accepts any prefix.
        return [Route("/{prefix:path}_bayesviz/{build}/{kind}", answer, methods=["GET", "POST"])]

    def middleware(self) -> list[Middleware]:
        async def serve(streamlit: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
            response = await import_latest(f"{__name__}.front_page").response_to(scope, self.lang)
            await (response or streamlit)(scope, receive, send)

        return [Middleware(lambda streamlit: partial(serve, streamlit))]


def show(path: str) -> None:
    """Show the page of the built-in course at a path such as "urns". Each script in `pages/` calls this."""
    import_latest(f"{__name__}.pages").show(path)


def run(file: str | Path | None = None, beside: bool = False, lang: str = "") -> None:
    """Run the whole app from a plain Streamlit script, which must have no `pages/` folder next to it.

    Such an app has no HTTP routes. All calls go through Streamlit, so it can serve fewer visitors. The arguments are
    those of `Website`.
    """
    Website(file, beside, lang).show()
