"""Helpers that open a lesson by its link, such as "urns?draws=rr", and act on it without a browser."""

import json
import re
import zlib
from base64 import b64decode
from urllib.parse import urlencode

from bayesviz.course import COURSE
from bayesviz.data.upload import Upload
from bayesviz.engine.link import Link
from bayesviz.engine.page import build_page
from bayesviz.hosts.formats import export_text
from bayesviz.kit import Handle
from bayesviz.kit.settings import with_changes

# Texts that would be misread as HTML, a spreadsheet formula, LaTeX or Python if they were not escaped.
TEXTS_TO_ESCAPE = ["<b>x</b>", "=1+1", "$a_b$", '"); x']


def open_link(address, file=None, **values):
    """Return the Link for an address, with extra query values and an uploaded file, given as a path or as bytes."""
    lesson, query = COURSE.parse_link(address)
    uploads = {}
    if file is not None:
        upload = Upload("data.csv", file if isinstance(file, bytes) else file.read_bytes())
        query |= {"data": "file", "file": upload.fingerprint}
        uploads = {upload.fingerprint: upload}
    return Link.read(lesson, query | values, uploads)


def change_settings(link, grid_edits=None, **changes):
    """Return the Link after a visitor changes these settings. A value of None removes a setting from the link."""
    upload = link.settings.upload
    query = with_changes(link.query, changes)
    return Link.read(link.lesson, query, upload and {upload.fingerprint: upload}, link.query, grid_edits)


def click_prompt(link, label):
    """Return the Link after a click on the suggested action whose label contains this text."""
    (changes,) = (prompt["changes"] for prompt in link.view.prompts_at(link.settings) if label in prompt["label"])
    return change_settings(link, **changes)


def use_handle(link, label, **position):
    """Return the Link after a click on the part of the picture with this label, or after a drag of it to x and y."""
    marks = (mark for panel in checked_frame(link).panels for mark in panel.marks)
    handle = next(mark for mark in marks if isinstance(mark, Handle) and label in mark.says)
    changes = {
        name: re.sub("{([xy])}", lambda field: str(position[field[1]]), text) for name, text in handle.sets.items()
    }
    return change_settings(link, **changes)


def checked_frame(link):
    """Return the picture of a Link, after checking that all of its values were accepted."""
    assert not link.notices
    return link.frame()


def initial_request(values):
    """Return the request that a browser sends when it opens an address with these values."""
    return {"values": values, "base": None}


def render_page(link):
    return build_page(COURSE, link)


def export_link(suffix, link):
    return export_text(COURSE, link, suffix)


def open_frame(address, file=None, **values):
    return checked_frame(open_link(address, file, **values))


def open_solution(address, file=None, **values):
    link = open_link(address, file, **values)
    assert not link.notices
    return link.scene()


def table_rows(solution, title):
    """Return the rows of a worked solution's table, as a dict by their first cell."""
    table = next(table for table in solution.tables if table.title.startswith(title))
    return {row[0]: list(row[1:]) for row in table.rows}


def _presets(lesson):
    queries = (
        urlencode(with_changes(defaults.query, prompt["changes"]))
        for view, defaults in zip(lesson.views, map(lesson.defaults, lesson.views), strict=True)
        for prompt in view.prompts_at(defaults)
    )
    return dict.fromkeys([*lesson.examples.values(), *queries])


# The link of every worked example and every suggested action in the course.
PRESETS = [f"{slug}?{query}" for slug, lesson in COURSE.lessons.items() for query in _presets(lesson)]


def embedded_data(offline_page):
    """Return the JSON data that is embedded in an exported HTML page."""
    return json.loads(re.search('id="stored">(.*?)</script>', offline_page)[1])


def embedded_text(offline_page):
    """Return everything that an exported HTML page holds about its slides, decompressed, as one string."""
    slides = embedded_data(offline_page)["slides"]
    parts = (part for slide in slides for part in (slide["sweep"], slide["html_by_stop"], slide["page"]["frame"]))
    return str(slides) + "".join(zlib.decompress(b64decode(part)).decode(errors="replace") for part in parts if part)
