"""Starts the server for the `bayesviz` command, and prints the URLs at which it can be opened."""

import tomllib
import webbrowser
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import streamlit as st

from bayesviz.engine.urls import first_known_language
from bayesviz.hosts.network import WILDCARD_HOSTS, host_for_url, reachable_ips
from bayesviz.hosts.streamlit import Website
from bayesviz.language.messages import joined, say, translated

HERE = Path(__file__).parent


def _flatten(options: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in options.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _local_host(host: str) -> str:
    """Return the name by which this computer reaches a server that listens on `host`, such as 0.0.0.0."""
    return "localhost" if host in WILDCARD_HOSTS else host_for_url(host)


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    port = st.get_option("server.port")
    prefix = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{port}/{prefix}".rstrip("/")


def _phone_instructions(host: str) -> list[str]:
    lines = [f"  {_url(host_for_url(ip))}  ({interface})" for ip, interface in reachable_ips(host).items()]
    if not lines:
        return [say("This computer is on no network, so phones cannot reach it. Join one, and start again.")]
    if len(lines) == 1:
        heading = say("Phones on the same network open this address:")
    else:
        heading = say("Phones open the address of the network that they are on:")
    return [heading, *lines, say("Open it on this computer too, and Share gives codes that phones can use.")]


def greeting(host: str) -> str:
    """Return the start-up message. Call this once the server is listening, because only then is the port known."""
    running = say("bayesviz is running at {address} until you press Ctrl+C.", address=_url(_local_host(host)))
    return joined([running, *_phone_instructions(host)], "\n") if host in WILDCARD_HOSTS else running


def serve(host: str, port: int | None, open_browser: bool, website: Website) -> None:
    # A wheel has the theme inside the package. A checkout has it in .streamlit/, where Community Cloud looks for it.
    config = HERE / "config.toml" if (HERE / "config.toml").exists() else HERE.parents[2] / ".streamlit/config.toml"
    options = tomllib.loads(config.read_text(encoding="utf-8"))
    options["server"] |= {"address": host, "headless": True} | ({"port": port} if port else {})
    # With this unset, Streamlit would ask an outside service for the machine's public IP address.
    options["browser"]["serverAddress"] = _local_host(host)
    options["logger"] = {"hideWelcomeMessage": True}

    @asynccontextmanager
    async def announce(app: st.App) -> AsyncIterator[None]:
        print(translated(greeting(host), first_known_language(website.lang)), flush=True)
        if open_browser:
            webbrowser.open(_url(_local_host(host)))
        yield

    app = st.App(website.show, routes=website.routes(), middleware=website.middleware(), lifespan=announce)
    with suppress(KeyboardInterrupt):
        app.run(config=dict(_flatten(options)))
