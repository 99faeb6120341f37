"""Starting the server, as `python -m streamlit run` would."""

import runpy
import sys
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent


def _flattened(options: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in options.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"--{prefix}{name}={str(value).lower() if isinstance(value, bool) else value}"


def serve(host: str, port: int | None, browser: bool, file: Path | None = None, beside: bool = False) -> None:
    # A wheel carries the theme inside the package, and a checkout beside it, where Community Cloud looks.
    config = HERE / "config.toml" if (HERE / "config.toml").exists() else HERE.parents[2] / ".streamlit/config.toml"
    options = tomllib.loads(config.read_text(encoding="utf-8"))
    options["server"] |= {"address": host, "headless": not browser} | ({"port": port} if port else {})
    # With this unset, Streamlit would ask an outside service for the machine's public address.
    options["browser"]["serverAddress"] = "localhost" if host in ("0.0.0.0", "::") else host
    course = [str(file.resolve()), "beside" if beside else "alone"] if file else []
    sys.argv = ["streamlit", "run", str(HERE / "script/main.py"), *_flattened(options), "--", *course]
    runpy.run_module("streamlit", run_name="__main__")
