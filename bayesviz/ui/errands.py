"""What the browser asks for besides a picture. An errand rides on its requests until it has been answered."""

import threading
from base64 import b64decode
from collections.abc import Callable
from typing import Any

from bayesviz.data.upload import Shelf, Upload
from bayesviz.errors import InputError, quoted
from bayesviz.exports import FORMATS
from bayesviz.exports.page import lecture_html
from bayesviz.lessons.course import parse_link
from bayesviz.lessons.hall import Link
from bayesviz.lessons.lecture import Lecture
from bayesviz.lessons.settings import Query
from bayesviz.lessons.tabular import Tabular
from bayesviz.stage.sharing import share
from bayesviz.stage.turns import turn
from bayesviz.stage.view import cover

Result = dict[str, Any]


class Errands:
    """One visitor's. A result may hold a `problem`, or the `missing` files that the browser should send first."""

    def __init__(self) -> None:
        self.shelf = Shelf()
        self._latest: Result = {}
        self._one_at_a_time = threading.Lock()

    def run(self, errand: dict[str, Any] | None) -> Result | None:
        """A request that is sent again, or that cuts a run short, gets the result of the first."""
        if not errand:
            self._latest = {}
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
        with self._one_at_a_time:
            if (result := self._latest).get("id") != errand["id"]:
                try:
                    result = kinds[errand["kind"]](**errand["details"])
                except InputError as error:
                    result = {"problem": str(error)}
                self._latest = result = result | {"id": errand["id"]}
            return result

    def _link(self, text: str) -> Link:
        return Link.read(*parse_link(text), self.shelf.files)

    def piece(self, parcel: str, name: str, size: int, start: int, content: str = "") -> Result:
        received = self.shelf.receive(parcel, name.encode(errors="replace").decode(), size, start, b64decode(content))
        return {"fingerprint": received.fingerprint} if isinstance(received, Upload) else {"received": received}

    def adopt(self, link: str, file: str, reading: Query | None) -> Result:
        """The changes that put a file to work, unless the lesson can do nothing with it."""
        if not (upload := self.shelf.files.get(file)):
            return {"missing": [file], "problem": "That file is not here any more. Choose it again."}
        before = self._link(link).settings
        assert isinstance(before, Tabular)
        changes = before.taking(file, reading)
        query = {name: text for name, text in (before.query | changes).items() if text is not None}
        after = type(before).read(query, self.shelf.files)[0]
        try:
            with turn(after):
                after.check_data()
        except InputError as error:
            raise InputError(f"{quoted(upload.name)} was not used. {error}") from None
        result: Result = {"changes": changes, "reading": {"encoding": after.encoding, "decimal": after.decimal}}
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
