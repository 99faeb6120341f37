"""Mounting the browser code of `bayesviz.stage` as Streamlit components."""

import hashlib
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st
from cachetools import cached
from streamlit.components.v1 import declare_component

from bayesviz.stage import assets

_folder = tempfile.TemporaryDirectory(prefix="bayesviz-")


@cached({}, condition=threading.Condition())
def _bundle_address() -> str:
    """Serve the bundle and Plotly from a folder. The address is relative, so it holds under any path prefix."""
    bundle = assets.bundle("streamlit.js").encode()
    name = f"stage-{hashlib.sha256(bundle).hexdigest()[:10]}.js"
    Path(_folder.name, name).write_bytes(bundle)
    Path(_folder.name, "plotly.js.gz").write_bytes(assets.packed_plotly())
    return f"./component/{declare_component('files', path=_folder.name).name}/{name}"


@cached({}, condition=threading.Condition())
def _component(name: str) -> Callable[..., Any]:
    loader = (
        f"const bundle = import(new URL({_bundle_address()!r}, location));\n"
        f"export default async (component) => (await bundle).{name}(component);\n"
    )
    return st.components.v2.component(f"bayesviz_{name}", js=loader, isolate_styles=False)


def mount(name: str, data: Any = None, key: str | None = None, **callbacks: Callable[[], None]) -> None:
    """Call the export `name` of streamlit.js with this data."""
    _component(name)(key=key or name, data=data, **callbacks)
