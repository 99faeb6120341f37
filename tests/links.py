"""Opening a link without a browser."""

from bayesviz.data.upload import Upload
from bayesviz.lessons.course import LESSONS, parse_link
from bayesviz.lessons.hall import Link

PRESETS = [
    f"{slug}?{query}"
    for slug, lesson in LESSONS.items()
    for query in dict.fromkeys([*lesson.examples.values(), *lesson.prompts.values()])
]
HOSTILE = ["<b>x</b>", "=1+1", "$a_b$", '"); x']


def opened(link, file=None, **values):
    lesson, query = parse_link(link)
    upload = None
    if file is not None:
        upload = Upload("data.csv", file if isinstance(file, bytes) else file.read_bytes())
        query |= {"data": "file", "file": upload.fingerprint}
    return Link.read(lesson, query | values, upload)


def frame(link, file=None, **values):
    link = opened(link, file, **values)
    assert not link.notices
    return link.lesson.frame_at(link.settings)


def scene(link, file=None, **values):
    link = opened(link, file, **values)
    assert not link.notices
    return link.scene()


def rows(scene, title):
    """A table's rows by their first cell."""
    table = next(table for table in scene.tables if table.title.startswith(title))
    return {row[0]: list(row[1:]) for row in table.rows}
