"""Starts a real server on localhost, for the browser tests and the benchmarks."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
BAYESVIZ = [sys.executable, "-m", "bayesviz"]
SERVER_OPTIONS = ["--port", "{port}", "--no-browser"]
open_without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def streamlit_command(app):
    options = (
        "server.port={port}",
        "server.address=127.0.0.1",
        "server.headless=true",
        "browser.gatherUsageStats=false",
        "logger.level=warning",
        "runner.fastReruns=true",  # Community Cloud forces this option.
    )
    return [sys.executable, "-m", "streamlit", "run", str(app), *(f"--{option}" for option in options)]


class Server:
    """A server that runs during a `with` block. Entering the block again restarts it on the same port.

    The default command is `streamlit run app.py`. In a command, "{port}" is replaced by a free port.
    """

    health_path = "_stcore/health"

    def __init__(self, command=None, prefix="", cwd=ROOT, environment=None):
        self.port = free_port()
        self.address = f"http://127.0.0.1:{self.port}{prefix}"
        self.command = [part.format(port=self.port) for part in command or streamlit_command(ROOT / "app.py")]
        self.cwd = cwd
        self.environment = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": prefix} | (environment or {})

    def __enter__(self):
        self.process = subprocess.Popen(self.command, cwd=self.cwd, env=self.environment, stdout=subprocess.DEVNULL)
        for _ in range(300):
            try:
                open_without_proxy(f"{self.address}/{self.health_path}", timeout=1).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.stop()
        raise TimeoutError("The server did not start.")

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.terminate()
        self.process.wait()
