"""Opening a link without a browser."""

import json
import re
import zlib
from base64 import b64decode
from urllib.parse import urlencode

from bayesviz.course import COURSE
from bayesviz.data.upload import Upload
from bayesviz.engine.link import Link
from bayesviz.engine.page import page_of
from bayesviz.hosts.formats import export_text
from bayesviz.kit import Handle
from bayesviz.kit.settings import with_changes

HOSTILE = ["<b>x</b>", "=1+1", "$a_b$", '"); x']


def opened(link, file=None, **values):
    lesson, query = COURSE.parse_link(link)
    uploads = {}
    if file is not None:
        upload = Upload("data.csv", file if isinstance(file, bytes) else file.read_bytes())
        query |= {"data": "file", "file": upload.fingerprint}
        uploads = {upload.fingerprint: upload}
    return Link.read(lesson, query | values, uploads)


def changed(link, grid_edits=None, **changes):
    """By hand, as the frontend does it. None takes a value out."""
    upload = link.settings.upload
    query = with_changes(link.query, changes)
    return Link.read(link.lesson, query, upload and {upload.fingerprint: upload}, link.query, grid_edits)


def prompted(link, label):
    """After a click on the one prompt that has these words."""
    (changes,) = (each["changes"] for each in link.view.prompts_at(link.settings) if label in each["label"])
    return changed(link, **changes)


def touched(link, says, **numbers):
    """After a click on the first handle that says this, or a drag of it to these numbers."""
    marks = (mark for panel in shown(link).panels for mark in panel.marks)
    handle = next(mark for mark in marks if isinstance(mark, Handle) and says in mark.says)
    filled = {
        name: re.sub("{([xy])}", lambda field: str(numbers[field[1]]), text) for name, text in handle.sets.items()
    }
    return changed(link, **filled)


def shown(link):
    assert not link.notices
    return link.frame()


def initial_request(values):
    """Return the request that a browser sends when it opens an address with these values."""
    return {"values": values, "base": None}


def page(link):
    return page_of(COURSE, link)


def export(suffix, link):
    return export_text(COURSE, link, suffix)


def frame(link, file=None, **values):
    return shown(opened(link, file, **values))


def scene(link, file=None, **values):
    link = opened(link, file, **values)
    assert not link.notices
    return link.scene()


def rows(scene, title):
    """A table's rows by their first cell."""
    table = next(table for table in scene.tables if table.title.startswith(title))
    return {row[0]: list(row[1:]) for row in table.rows}


def _presets(lesson):
    queries = (
        urlencode(with_changes(defaults.query, prompt["changes"]))
        for view, defaults in zip(lesson.views, map(lesson.defaults, lesson.views), strict=True)
        for prompt in view.prompts_at(defaults)
    )
    return dict.fromkeys([*lesson.examples.values(), *queries])


PRESETS = [f"{slug}?{query}" for slug, lesson in COURSE.lessons.items() for query in _presets(lesson)]


def stored(offline_page):
    return json.loads(re.search('id="stored">(.*?)</script>', offline_page)[1])


def stored_text(offline_page):
    """All that an offline page holds of its scenes, unpacked."""
    scenes = stored(offline_page)["slides"]
    packed = (each for scene in scenes for each in (scene["sweep"], scene["html_by_stop"], scene["page"]["frame"]))
    return str(scenes) + "".join(zlib.decompress(b64decode(each)).decode(errors="replace") for each in packed if each)
