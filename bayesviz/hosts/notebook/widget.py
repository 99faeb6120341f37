"""The notebook widget that shows a lesson in a cell. The frontend's calls and their answers travel as its messages.

A link is a lesson and its settings, written as in a URL. One widget can be shown in the outputs of several cells, so
each message has the id of an `output`.
"""

from typing import Any

import traitlets
from anywidget import AnyWidget

from bayesviz.engine.course import Course
from bayesviz.engine.link import Link
from bayesviz.engine.site import frontend_setup
from bayesviz.engine.urls import LANG, language_in
from bayesviz.errors import InputError
from bayesviz.frontend import assets, protocol
from bayesviz.hosts.calls import BUILD_ID, submit_relayed
from bayesviz.hosts.notebook.table import NotebookTable
from bayesviz.hosts.visit import Visit
from bayesviz.language.languages import ENGLISH
from bayesviz.language.messages import say


class LiveLesson(AnyWidget):
    """An interactive lesson. Assigning to `link` changes what it shows, and `observe(f, "link")` reports changes."""

    _esm = (assets.WEB / "hosts/notebook-loader.js").read_text(encoding="utf-8")
    link = traitlets.Unicode()

    def __init__(self, course: Course, link: str, table: NotebookTable) -> None:
        self._course = course
        self._table = table  # what the notebook passed as `data`
        self._visit = Visit(table.uploads)  # holds the uploaded files and the running jobs
        self._changing_output = ""  # the cell output in which the user is changing the link, if any
        table.link(course, link)  # A bad link must raise before the notebook is told that a widget exists.
        self._language = language_in(link) or ENGLISH
        super().__init__()
        self.link = link
        self.on_msg(self._on_message)

    def __repr__(self) -> str:
        return f"LiveLesson({self.link!r})"

    def close(self) -> None:
        self._visit.end()
        super().close()

    @traitlets.validate("link")
    def _validate_link(self, proposal: Any) -> str:
        if self._changing_output:
            return proposal.value
        link = self._table.link(self._course, proposal.value, self._visit.store.files)
        if language_in(proposal.value) not in (None, self._language):
            raise InputError(say("A live lesson keeps its language. For another, call bv.show again."))
        self._reset_values = link.query  # The Reset button goes back to the link that was last assigned in Python.
        return self._link_text(link)

    def _link_text(self, link: Link) -> str:
        return self._table.text(link, {} if self._language is ENGLISH else {LANG: self._language.code})

    @traitlets.observe("link")
    def _on_link_change(self, change: Any) -> None:
        self._send_to_cells({"kind": "moved", "output": self._changing_output, "state": self._cell_state()})

    def _cell_state(self) -> protocol.CellState:
        lesson, values = self._course.parse_link(self.link)
        return {"lesson": lesson.slug, "values": values, "reset_values": self._reset_values}

    def _send_to_cells(self, message: protocol.MessageToCell, *buffers: bytes) -> None:
        self.send(message, list(buffers))

    def _on_message(self, widget: object, message: protocol.MessageFromCell, buffers: object) -> None:
        output = message["output"]
        if message["kind"] == "code":  # A new output asks for the frontend's JavaScript.
            code: protocol.FrontendCode = {
                "build": BUILD_ID,
                "bundle": assets.bundle("notebook"),
                "setup": frontend_setup(self._language),
            }
            self._send_to_cells({"kind": "code", "output": output, "code": code, "state": self._cell_state()})
        elif message["kind"] == "call":
            call = message["call"]
            answer: protocol.MessageToCell = {"kind": "answer", "output": output, "id": call["id"]}
            work = submit_relayed(call, lambda: self._course, self._visit)
            work.add_done_callback(lambda done: self._send_to_cells(answer, done.result().body))
        else:  # "settled": the user has finished changing the settings in one output.
            lesson = self._course.parse_link(self.link)[0]
            link = self._link_text(Link.read(lesson, message["values"], self._visit.store.files))
            self._changing_output = output
            try:
                self.link = link
            finally:
                self._changing_output = ""
