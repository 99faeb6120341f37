"""Starting the server."""

from pathlib import Path

from streamlit.web import cli

PACKAGE = Path(__file__).parents[1]


def serve(host: str, port: int | None, browser: bool) -> None:
    # A wheel carries the app inside the package, and a checkout beside it. Streamlit reads the theme from there too.
    app = PACKAGE / "site/app.py" if (PACKAGE / "site").is_dir() else PACKAGE.parent / "app.py"
    options = {
        "server.address": host,
        "server.headless": not browser,
        # With this unset, Streamlit would ask an outside service for the machine's public address.
        "browser.serverAddress": "localhost" if host in ("0.0.0.0", "::") else host,
    } | ({"server.port": port} if port else {})
    cli.main(["run", str(app), *(f"--{name}={value}" for name, value in options.items())], prog_name="streamlit")
