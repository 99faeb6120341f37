"""The `bayesviz` command prints the right addresses, and works in consoles and shells with limited abilities."""

import io
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from bayesviz.cli import main
from bayesviz.hosts.streamlit.server import greeting

ROOT = Path(__file__).parents[2]
CONSOLE_ENCODINGS = ["ascii", "cp437", "cp866", "cp936", "cp1252"]
LOOPBACK = {"lo": ["127.0.0.1", "::1"]}
WIFI = {"Wi-Fi": ["fe80::1%Wi-Fi", "2001:db8::20", "192.168.1.20"]}


@pytest.fixture
def interfaces(monkeypatch):
    def address(text):
        return SimpleNamespace(family=socket.AF_INET6 if ":" in text else socket.AF_INET, address=text)

    def set_interfaces(addresses, down=()):
        listed = {name: list(map(address, each)) for name, each in addresses.items()}
        states = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    return set_interfaces


@pytest.mark.parametrize(
    ("host", "addresses", "printed"),
    [
        ("0.0.0.0", WIFI, ["localhost", "192.168.1.20"]),
        ("0.0.0.0", WIFI | {"VPN": ["10.8.0.2"]}, ["localhost", "192.168.1.20", "10.8.0.2"]),
        ("::", WIFI | {"VPN": ["10.8.0.2"]}, ["localhost", "192.168.1.20", "10.8.0.2", "[2001:db8::20]"]),
        ("127.0.0.1", WIFI, ["127.0.0.1"]),
        ("::1", WIFI, ["[::1]"]),
        ("192.168.1.20", WIFI, ["192.168.1.20"]),
    ],
)
def test_the_addresses_are_those_that_the_server_listens_on(host, addresses, printed, interfaces):
    interfaces(LOOPBACK | addresses)
    assert re.findall(r"http://(\S+):\d+", greeting(host)) == printed


def test_an_address_comes_with_the_name_of_its_network(interfaces):
    interfaces(WIFI | {"VPN": ["10.8.0.2"]})
    assert re.search(r"10\.8\.0\.2:\d+ +\(VPN\)", greeting("0.0.0.0"))


def test_a_computer_on_no_network_says_so(interfaces):
    interfaces(LOOPBACK | {"Ethernet": ["169.254.3.4"], "docker0": ["172.17.0.1"]}, down=["docker0"])
    assert "on no network" in greeting("0.0.0.0")


def test_the_printed_port_is_the_one_in_use_when_the_first_is_taken():
    command = [sys.executable, "-m", "bayesviz", "--no-browser"]
    environment = os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "course"}
    with ExitStack() as stack:
        with suppress(OSError):  # The port is in use already.
            stack.enter_context(socket.create_server(("127.0.0.1", 8501)))
        server = stack.enter_context(subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE))
        stack.callback(server.kill)
        line = server.stdout.readline().decode()
        (port,) = (each.laddr.port for each in psutil.Process(server.pid).net_connections() if each.status == "LISTEN")
    assert port != 8501
    assert f" http://127.0.0.1:{port}/course " in line


def test_a_link_in_single_quotes_works_unless_command_prompt_has_cut_it_short(tmp_path, capsys):
    assert main(["export", "'urns?draws=rr'", "-o", str(out := tmp_path / "urns.json")]) == 0
    assert json.loads(out.read_text("utf-8"))["answer"]["exact"] == "25/38"  # 25 / (9 + 4 + 25)
    with pytest.raises(SystemExit):
        main(["export", "'urns?draws=rr"])
    assert "Put the link in double quotes" in capsys.readouterr().err


def console_output(encoding, *arguments):
    console = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    with pytest.MonkeyPatch.context() as patch, suppress(SystemExit):
        patch.setattr(sys, "stdout", console)
        patch.setattr(sys, "stderr", console)
        main(arguments)
    return console.buffer.getvalue().decode(encoding)


@pytest.mark.parametrize("encoding", CONSOLE_ENCODINGS)
def test_help_and_errors_are_readable_on_any_console(encoding):
    for command in [], ["run"], ["check"], ["export"], ["exercises"]:
        assert re.fullmatch(r"usage: [^\\]*", console_output(encoding, *command, "--help"))
    assert re.search(
        'no lesson ["“]x{40}(\\.\\.\\.|…)["”]', console_output(encoding, "export", "x" * 50, "-o", "a.csv")
    )


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp866", "да\\u597d"), ("cp936", "да好"), ("utf-8", "да好"), ("cp1252", "\\u0434\\u0430\\u597d")],
)
def test_letters_that_the_console_lacks_are_printed_as_escapes(encoding, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert console_output(encoding, "export", "urns", "-o", "да好.csv").splitlines() == [f"Wrote {name}.csv"]


def test_no_file_is_read_or_written_in_the_encoding_of_the_locale(tmp_path):
    (tmp_path / "d.csv").write_text("высота,宽,вид\n0,0,ёж\n0,1,ёж\n5,5,猫\n5,6,猫\n", encoding="utf-8")
    script = """
import warnings
warnings.filterwarnings("error", category=EncodingWarning, module="bayesviz")
import bayesviz.hosts.streamlit.pages
from bayesviz.cli import main
for ending in "csv", "tex", "json", "py", "html":
    assert main(["export", "naive-bayes", "--data", "d.csv", "-o", f"out.{ending}"]) == 0
assert main(["exercises", "urns", "--students", "1", "-o", "sheets"]) == 0
"""
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-X", "warn_default_encoding", "-c", script]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert result.returncode == 0, result.stderr[-1500:]
    assert "ёж" in (tmp_path / "out.csv").read_text("utf-8")
