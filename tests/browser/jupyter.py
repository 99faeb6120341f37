"""A real JupyterLab on loopback, whose kernel has bayesviz only as a built wheel."""

import json
import re
import sys
from secrets import token_hex

import nbformat
from playwright.sync_api import expect

from tests.browser.server import Server
from tests.browser.visitor import Visitor

NO_NOTIFICATIONS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
}
# The toolbar says “idle” before there is a kernel, and a cell that is run then asks which one to start.
KERNEL_IS_READY = """() => {
    const context = window.jupyterapp?.shell.currentWidget?.sessionContext;
    return context?.isReady && context.session?.kernel?.status === "idle";
}"""


class JupyterLab(Server):
    health_path = "api"

    def __init__(self, folder, wheel_folder):
        self.folder, self.token = folder, token_hex(16)
        for plugin, settings in NO_NOTIFICATIONS.items():
            file = folder / ".settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
            file.parent.mkdir(parents=True)
            file.write_text(json.dumps(settings))
        (labconfig := folder / ".config/labconfig").mkdir(parents=True)
        (labconfig / "page_config.json").write_text('{"buildCheck": false, "buildAvailable": false}')
        options = (
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            "--port={port}",
            "--log-level=ERROR",
            f"--IdentityProvider.token={self.token}",
            "--LabApp.extension_manager=readonly",
            "--LabApp.expose_app_in_browser=True",
        )
        environment = {
            "PYTHONPATH": str(wheel_folder),
            "IPYTHONDIR": str(folder / ".ipython"),
            "JUPYTER_CONFIG_DIR": str(folder / ".config"),
            "JUPYTER_RUNTIME_DIR": str(folder / ".runtime"),
            "JUPYTER_DATA_DIR": str(folder / ".data"),
            "JUPYTERLAB_SETTINGS_DIR": str(folder / ".settings"),
            "JUPYTERLAB_WORKSPACES_DIR": str(folder / ".workspaces"),
        }
        super().__init__([sys.executable, "-m", "jupyterlab", *options], cwd=folder, environment=environment)

    def open_notebook(self, page, *sources):
        name = f"{token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.folder / name)
        page.goto(f"{self.address}/lab/workspaces/{name[:8]}/tree/{name}?token={self.token}")
        page.wait_for_function(KERNEL_IS_READY, timeout=90_000)
        return Notebook(page)


class Notebook(Visitor):
    def __init__(self, page):
        super().__init__(page, "")
        self.cells = page.locator(".jp-Notebook .jp-Cell")

    def command(self, name, **arguments):
        self.page.evaluate("([name, args]) => { jupyterapp.commands.execute(name, args); }", [name, arguments])

    def run_cell(self, number):
        """Run a cell, and return its output."""
        self.page.evaluate("n => { jupyterapp.shell.currentWidget.content.activeCellIndex = n; }", number)
        self.command("notebook:run-cell")
        expect(self.cells.nth(number).locator(".jp-InputPrompt")).to_have_text(re.compile(r"\d"), timeout=90_000)
        return self.cells.nth(number).locator(".jp-OutputArea")

    def run_lesson_cell(self, number):
        """Run a cell that shows a lesson, and return the lesson's element once it has drawn its picture."""
        frontend = self.run_cell(number).locator(".bv")
        expect(frontend.locator(".figure .main-svg").first).to_be_attached(timeout=60_000)
        return frontend
