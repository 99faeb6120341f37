"""Opening a link without a browser."""

from urllib.parse import urlencode

from bayesviz.data.upload import Upload
from bayesviz.lessons.course import LESSONS, parse_link
from bayesviz.lessons.hall import Link

HOSTILE = ["<b>x</b>", "=1+1", "$a_b$", '"); x']


def opened(link, file=None, **values):
    lesson, query = parse_link(link)
    uploads = {}
    if file is not None:
        upload = Upload("data.csv", file if isinstance(file, bytes) else file.read_bytes())
        query |= {"data": "file", "file": upload.fingerprint}
        uploads = {upload.fingerprint: upload}
    return Link.read(lesson, query | values, uploads)


def changed(link, **changes):
    """By hand, as the stage does it. None takes a value out."""
    upload = link.settings.upload
    query = {name: text for name, text in (link.query | changes).items() if text is not None}
    return Link.read(link.lesson, query, upload and {upload.fingerprint: upload}, link.query)


def prompted(link, label):
    """After a click on the one prompt that has these words."""
    (changes,) = (each for text, each in link.lesson.prompts_at(link.settings).items() if label in text)
    return changed(link, **changes)


def shown(link):
    assert not link.notices
    return link.lesson.frame_at(link.settings)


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
    prompts = lesson.prompts_at(lesson.settings()).values()
    queries = (urlencode({name: text for name, text in each.items() if text is not None}) for each in prompts)
    return dict.fromkeys([*lesson.examples.values(), *queries])


PRESETS = [f"{slug}?{query}" for slug, lesson in LESSONS.items() for query in _presets(lesson)]
