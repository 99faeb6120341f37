"""Mounting the stage's browser code as Streamlit components."""

import json
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st
from cachetools import cached
from streamlit.components.v1 import declare_component

from bayesviz.hosts.streamlit import EDITION
from bayesviz.stage import assets

_LOADER = """
const address = (path) => new URL(`{folder}/${{path}}`, location).href;
for (const path of {modules}) {{
  document.head.append(Object.assign(document.createElement("link"), {{ rel: "modulepreload", href: address(path) }}));
}}
const host = import(address("hosts/streamlit.js"));
export default async (component) => (await host).{name}(component);
"""
_writing = threading.Lock()
_folder: tempfile.TemporaryDirectory[str] | None = None
_address = ""


def _served(name: str, folder: Path) -> str:
    """The address of a folder. It is relative, so it holds under any path prefix, and is new after an upgrade."""
    return f"./component/{declare_component(f'{name}-{EDITION}', path=folder).name}"


def plotly_address() -> str:
    """Plotly is packed once, into a temporary folder. If a cleaner has been there, it is packed again."""
    global _folder, _address
    with _writing:
        if not _folder or not Path(_folder.name, "plotly.js.gz").exists():
            _folder = tempfile.TemporaryDirectory(prefix="bayesviz-", ignore_cleanup_errors=True)
            Path(_folder.name, "plotly.js.gz").write_bytes(assets.packed_plotly())
            _address = _served("plotly", Path(_folder.name)) + "/plotly.js.gz"
        return _address


@cached({}, condition=threading.Condition())
def _component(name: str) -> Callable[..., Any]:
    # Naming all modules at once saves the browser a round trip for each level of imports.
    modules = list(assets.modules()) if name == "early" else []
    loader = _LOADER.format(folder=_served("stage", assets.WEB), modules=json.dumps(modules), name=name)
    return st.components.v2.component(f"bayesviz_{name}", js=loader, isolate_styles=False)


def mount(name: str, data: Any = None, key: str | None = None, **callbacks: Callable[[], None]) -> None:
    """Call the export `name` of the stage's hosts/streamlit.js with this data."""
    _component(name)(key=key or name, data=data, **callbacks)
