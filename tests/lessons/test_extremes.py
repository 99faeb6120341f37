"""Tests that random and extreme values of all controls, combined, give either a picture or an error message."""

import re
from contextlib import suppress
from fractions import Fraction
from urllib.parse import urlencode

import numpy as np
import pytest

from bayesviz.course import COURSE
from bayesviz.data.upload import Upload
from bayesviz.engine.link import Link
from bayesviz.errors import InputError
from bayesviz.kit.cells import write_cells
from bayesviz.kit.columns import Identifiers
from bayesviz.kit.controls import MAX_SEED, Choice, Seed, Switch, Text, resolve
from bayesviz.kit.data_file import DataFile
from bayesviz.kit.data_source import source_of
from bayesviz.kit.grid import Grid
from bayesviz.kit.list_controls import Checklist, Point, Row
from bayesviz.kit.painting import Paint
from bayesviz.kit.sliders import Range
from bayesviz.kit.view_settings import OtherViewControl
from bayesviz.topics.points_2d.population import MovedCentres
from tests.links import render_page

VIEWS = {f"{slug}-{view.slug}": (lesson, view) for slug, lesson in COURSE.lessons.items() for view in lesson.views}
NUMBERS = ["0", "1", "2", "7", "0.5", "0.001", "1e-12", "-3", "999", "2020", "1e12", "1e30", "-1e30"]
NOT_A_NUMBER = re.compile(r"\b(nan|inf)\b")


def pick(rng, options):
    return options[rng.randint(len(options))]


def random_numbers(rng, count):
    """Return numbers from a small pool, so that they often repeat and are sometimes all equal."""
    pool = [pick(rng, NUMBERS) for _ in range(rng.randint(1, 4))]
    return [pick(rng, pool) for _ in range(count)]


def random_slider_value(rng, control, settings):
    low, high = control.bounds()
    between = low + (high - low) * Fraction(rng.randint(1_000), 1_000)
    stop = pick(rng, list(resolve(control.stops, settings)))
    value = pick(rng, [low, high, stop, stop, between])
    return control.write(int(value) if isinstance(stop, int) else value)


def random_grid(rng, cells):
    """Return some of the rows, with some of their numbers replaced."""
    header, *rows = cells
    change_probability, replacements = pick(rng, [0.1, 0.5, 1]), random_numbers(rng, 20)
    rows = [pick(rng, rows) for _ in rows] if rng.rand() < 0.2 else rows[: rng.randint(len(rows)) + 2]
    changed = [
        [pick(rng, replacements) if cell[:1].isdigit() and rng.rand() < change_probability else cell for cell in row]
        for row in rows
    ]
    return write_cells([header, *changed])


def random_painting(rng):
    strokes = []
    for _ in range(rng.randint(1, 6)):
        row, place = str(rng.randint(8)), random_numbers(rng, 2)
        strokes.append(pick(rng, [["0", *place], ["1", *place], ["e", row], ["m", row, *place]]))
    return write_cells(strokes)


def random_text(rng, control, current):
    if control.content_type == "numbers":
        return " ".join(random_numbers(rng, rng.randint(5)))
    return pick(rng, ["", current[:1] * control.longest, current[: len(current) // 2]])


def random_value(rng, control, settings):
    """Return a value, written as in a URL, that the control is likely to accept."""
    match control:
        case Range():
            return random_slider_value(rng, control, settings)
        case Choice():
            options = [option for option in resolve(control.options, settings) if option != "file"]
            return pick(rng, options or [""])
        case Switch():
            return pick(rng, ["0", "1"])
        case Seed():
            return str(pick(rng, [0, rng.randint(1_000), MAX_SEED]))
        case Point():
            return "_".join(random_numbers(rng, 2))
        case MovedCentres():
            return f"{rng.randint(4)}_{pick(rng, [-100, 0, 100])}_{pick(rng, [-100, 0, 100])}"
        case Paint():
            return random_painting(rng)
        case Grid():
            return random_grid(rng, getattr(settings, control.name))
        case Checklist():
            return "_".join(str(pick(rng, [-1, 1]) * number) for number in rng.permutation(3) + 1)
        case Row():
            fields = control.fields(settings).values()
            return write_cells([[pick(rng, ["", *(options or NUMBERS)]) for options in fields]])
        case Identifiers():
            return pick(rng, ["none", "1", "1_2", "500"])
        case Text():
            return random_text(rng, control, getattr(settings, control.name))
    raise AssertionError(f"Say how to draw a value for {type(control).__name__}.")


def random_file(rng):
    """Return a file with a class and two numeric columns at any scale, which may have few values or no noise."""
    rows = pick(rng, [3, 6, 20, 120])
    x = pick(rng, [rng.randn(rows), rng.randint(3, size=rows)])
    y = x ** rng.randint(4) + pick(rng, [0, 1e-9, 1]) * rng.randn(rows)
    classes = pick(rng, [x > 0.5, rng.randint(2, size=rows), rng.randint(4, size=rows)])
    x, y = (pick(rng, [1e-9, 1, 1e9]) * (column + pick(rng, [0, 2020, 1e9])) for column in (x, y))
    lines = (f"{u},{v},class {label}\n" for u, v, label in zip(x, y, classes, strict=True))
    return Upload("data.csv", "".join(["u,v,class\n", *lines]).encode())


def random_query(rng, lesson, view):
    """Return a query and its uploads. Controls are set in order, as the range of one can depend on earlier ones."""
    settings = lesson.defaults(view)
    query, uploads, change_probability = dict(settings.query), {}, pick(rng, [0.2, 0.5, 0.9])
    fixed = {"view", *(name for name, control in settings.controls.items() if isinstance(control, OtherViewControl))}
    if source_of(settings):
        fixed |= DataFile.controls.keys()
        if rng.rand() < 0.4:
            upload = random_file(rng)
            uploads[upload.fingerprint] = upload
            query |= {"data": "file", "file": upload.fingerprint}
            fixed |= {"data", "table"}
    for name, control in settings.controls.items():
        if name not in fixed and rng.rand() < change_probability:
            with suppress(InputError):  # If the settings so far are invalid, this control has no range.
                query[name] = random_value(rng, control, lesson.read(query, uploads)[0])
    return query, uploads


def check_picture_or_error(lesson, query, uploads):
    link = Link.read(lesson, query, uploads)
    reply, frame = render_page(link), link.frame()
    assert frame.panels or frame.is_error
    assert frame.headline.rstrip().endswith((".", "?"))
    assert not NOT_A_NUMBER.search(" ".join([frame.headline, frame.note, reply["html"]]))


def check_random_links(name, seeds):
    lesson, view = VIEWS[name]
    for seed in seeds:
        query, uploads = random_query(np.random.RandomState(seed), lesson, view)
        try:
            check_picture_or_error(lesson, query, uploads)
        except Exception as error:
            error.add_note(f"Seed {seed}: {lesson.slug}?{urlencode(query)}")
            raise


@pytest.mark.parametrize("name", VIEWS)
def test_random_settings_give_a_picture_or_an_error_message(name):
    check_random_links(name, range(4))


@pytest.mark.parametrize(
    "link",
    [
        "curves?view=evidence&data=step&scatter=0&n=1000&noise=0.001",
        "curves?degree=15&at=1e30",
        "network?view=logistic&paint=0_1e12_1e12",
    ],
)
def test_extreme_settings_give_a_picture_or_an_error_message(link):
    check_picture_or_error(*COURSE.parse_link(link), {})


@pytest.mark.slow
@pytest.mark.parametrize("name", VIEWS)
def test_many_more_random_settings(name):
    check_random_links(name, range(4, 24))
