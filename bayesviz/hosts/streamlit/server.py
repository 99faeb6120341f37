"""Starting the server for the `bayesviz` command."""

import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import streamlit as st

from bayesviz.hosts.network import EVERYWHERE, in_url, outward_addresses
from bayesviz.hosts.streamlit import Website
from bayesviz.language.languages import ENGLISH, language_of
from bayesviz.language.messages import joined, say, translated

HERE = Path(__file__).parent


def _flattened(options: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in options.items():
        yield from _flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def _own_address(host: str) -> str:
    return "localhost" if host in EVERYWHERE else in_url(host)


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    port, prefix = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{port}/{prefix}".rstrip("/")


def _for_phones(host: str) -> list[str]:
    addresses = [f"  {_url(in_url(address))}  ({name})" for address, name in outward_addresses(host).items()]
    if not addresses:
        return [say("This computer is on no network, so phones cannot reach it. Join one, and start again.")]
    if len(addresses) == 1:
        heading = say("Phones on the same network open this address:")
    else:
        heading = say("Phones open the address of the network that they are on:")
    return [heading, *addresses, say("Open it on this computer too, and Share gives codes that phones can use.")]


def greeting(host: str) -> str:
    """For when the server listens: only then is it known which port was free."""
    running = say("bayesviz is running at {address} until you press Ctrl+C.", address=_url(_own_address(host)))
    return joined([running, *_for_phones(host)], "\n") if host in EVERYWHERE else running


def serve(host: str, port: int | None, browser: bool, site: Website) -> None:
    # A wheel carries the theme inside the package, and a checkout beside it, where Community Cloud looks.
    config = HERE / "config.toml" if (HERE / "config.toml").exists() else HERE.parents[2] / ".streamlit/config.toml"
    options = tomllib.loads(config.read_text(encoding="utf-8"))
    options["server"] |= {"address": host, "headless": True} | ({"port": port} if port else {})
    # With this unset, Streamlit would ask an outside service for the machine's public address.
    options["browser"]["serverAddress"] = _own_address(host)
    options["logger"] = {"hideWelcomeMessage": True}

    @asynccontextmanager
    async def announce(app: st.App) -> AsyncIterator[None]:
        print(translated(greeting(host), language_of(site.lang) or ENGLISH), flush=True)
        if browser:
            webbrowser.open(_url(_own_address(host)))
        yield

    app = st.App(site.show, routes=site.routes(), middleware=site.middleware(), lifespan=announce)
    with suppress(KeyboardInterrupt):
        app.run(config=dict(_flattened(options)))
