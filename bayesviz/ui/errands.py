"""What the browser asks for besides a picture. An errand rides on its requests until it has been answered."""

import threading
from base64 import b64decode
from collections.abc import Callable
from typing import Any

from bayesviz.data.upload import Shelf, Upload
from bayesviz.errors import InputError
from bayesviz.exports import FORMATS
from bayesviz.exports.page import lecture_html
from bayesviz.language.messages import quoted
from bayesviz.lessons.course import parse_link
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import Lecture
from bayesviz.lessons.settings import Changes, Query
from bayesviz.lessons.tabular import Tabular
from bayesviz.stage import own_data
from bayesviz.stage.jobs import Unfinished, Worker
from bayesviz.stage.sharing import share
from bayesviz.stage.turns import in_turn
from bayesviz.stage.view import cover

Result = dict[str, Any]


class Errands:
    """One visitor's. A result may hold a `problem`, or the `missing` files that the browser should send first."""

    def __init__(self) -> None:
        self.shelf = Shelf()
        self.worker = Worker()
        self._one_piece_at_a_time = threading.Lock()

    def run(self, errand: dict[str, Any] | None) -> Result | None:
        """A request that is sent again, or that cuts a run short, joins the work that the first began."""
        if not errand:
            self.worker.abandon()
            return None
        kinds: dict[str, Callable[..., Result]] = {
            "piece": self.piece,
            "adopt": self.adopt,
            "share": self.share,
            "export": self.export,
            "covers": self.covers,
            "open lecture": self.open_lecture,
            "export lecture": self.export_lecture,
        }
        try:
            return self.worker.result(errand["id"], lambda: kinds[errand["kind"]](**errand["details"])) | {
                "id": errand["id"]
            }
        except InputError as error:
            return {"id": errand["id"], "problem": str(error)}
        except Unfinished as progress:
            return {"working": str(progress)}

    def _link(self, text: str) -> Link:
        return Link.read(*parse_link(text), self.shelf.files)

    def piece(self, parcel: str, name: str, size: int, start: int, content: str = "") -> Result:
        with self._one_piece_at_a_time:
            received = self.shelf.receive(
                parcel, name.encode(errors="replace").decode(), size, start, b64decode(content)
            )
        return {"fingerprint": received.fingerprint} if isinstance(received, Upload) else {"received": received}

    def adopt(self, link: str, file: str, reading: Query | None) -> Result:
        """The changes that put a file to work, unless the lesson can do nothing with it."""
        if not (upload := self.shelf.files.get(file)):
            return {"missing": [file], "problem": "That file is not here any more. Choose it again."}
        before = self._link(link).settings
        assert isinstance(before, Tabular)

        def after(changes: Changes) -> Tabular:
            query = {name: text for name, text in (before.query | changes).items() if text is not None}
            return type(before).read(query, self.shelf.files)[0]

        changes = before.taking(file, reading)
        try:
            in_turn(after(changes), after(changes).check_data)
        except InputError as error:
            # With the means to read it in another way.
            return {
                "problem": f"{quoted(upload.name)} was not used. {error} {own_data.losses(after(changes))}".strip(),
                "file": own_data.describe(after(changes)),
            }
        changes |= after(changes).renamed_columns(before)
        result: Result = {"changes": changes}
        if before.fingerprint() not in ("", file) and not before.upload:
            result["remark"] = "This is not the file that the link was made from, so its sender saw another picture."
        return result

    def share(self, link: str, page: str) -> Result:
        return share(page, self._link(link))

    def export(self, link: str, suffix: str) -> Result:
        opened = self._link(link)
        if missing := opened.missing():
            return {"missing": missing, "problem": "This needs a file that is not here. Choose it again."}
        opened.scene()  # impossible settings stop here, whatever the format
        return {"name": opened.lesson.slug + suffix, "content": FORMATS[suffix](opened)}

    def covers(self, links: list[str]) -> Result:
        """For each scene of a lecture: its lesson, its picture, and what an export would tell of its file."""
        opened = list(map(self._link, links))
        covers = [
            {
                "lesson": link.lesson.name,
                "frame": cover(link.lesson, link.settings),
                "remark": link.disclosure("an export"),
                "missing": link.missing(),
            }
            for link in opened
        ]
        return {"covers": covers, "missing": [file for link in opened for file in link.missing()]}

    def open_lecture(self, content: str) -> Result:
        return {"lecture": Lecture.read(b64decode(content)).content()}

    def export_lecture(self, content: str) -> Result:
        lecture = Lecture.read(content)
        missing = [file for link in lecture.links(self.shelf.files).values() for file in link.missing()]
        try:
            return {"name": "lecture.html", "content": lecture_html(lecture, self.shelf.files)}
        except InputError as error:
            return {"problem": str(error), "missing": missing}
