"""Links drawn from every control's own range, combined. Each must give a picture or a sentence."""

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
from bayesviz.kit.cells import Checklist, Grid, Point, Row, write_cells
from bayesviz.kit.columns import Identifiers
from bayesviz.kit.controls import MAX_SEED, Choice, Range, Seed, Switch, Text, resolve
from bayesviz.kit.data_file import DataFile
from bayesviz.kit.data_source import source_of
from bayesviz.kit.painting import Paint
from bayesviz.kit.view_settings import OtherViewControl
from bayesviz.topics.plane.population import MovedCentres
from tests.links import page

VIEWS = {f"{slug}-{view.slug}": (lesson, view) for slug, lesson in COURSE.lessons.items() for view in lesson.views}
NUMBERS = ["0", "1", "2", "7", "0.5", "0.001", "1e-12", "-3", "999", "2020", "1e12", "1e30", "-1e30"]
NOT_A_NUMBER = re.compile(r"\b(nan|inf)\b")


def pick(rng, options):
    return options[rng.randint(len(options))]


def numbers(rng, count):
    """Mostly of one size, as people's numbers are, and sometimes all equal."""
    usual = [pick(rng, NUMBERS) for _ in range(rng.randint(1, 4))]
    return [pick(rng, usual) for _ in range(count)]


def within_range(rng, control, settings):
    low, high = control.bounds()
    between = low + (high - low) * Fraction(rng.randint(1_000), 1_000)
    stop = pick(rng, list(resolve(control.stops, settings)))
    value = pick(rng, [low, high, stop, stop, between])
    return control.write(int(value) if isinstance(stop, int) else value)


def edited_grid(rng, cells):
    """Some of the rows, with other numbers in some of the cells that hold numbers."""
    header, *rows = cells
    share, replacements = pick(rng, [0.1, 0.5, 1]), numbers(rng, 20)
    rows = [pick(rng, rows) for _ in rows] if rng.rand() < 0.2 else rows[: rng.randint(len(rows)) + 2]
    changed = [
        [pick(rng, replacements) if cell[:1].isdigit() and rng.rand() < share else cell for cell in row] for row in rows
    ]
    return write_cells([header, *changed])


def painting(rng):
    strokes = []
    for _ in range(rng.randint(1, 6)):
        row, place = str(rng.randint(8)), numbers(rng, 2)
        strokes.append(pick(rng, [["0", *place], ["1", *place], ["e", row], ["m", row, *place]]))
    return write_cells(strokes)


def typed_text(rng, control, current):
    if control.content_type == "numbers":
        return " ".join(numbers(rng, rng.randint(5)))
    return pick(rng, ["", current[:1] * control.longest, current[: len(current) // 2]])


def drawn_value(rng, control, settings):
    """A text that the control itself accepts, or nearly so."""
    match control:
        case Range():
            return within_range(rng, control, settings)
        case Choice():
            options = [option for option in resolve(control.options, settings) if option != "file"]
            return pick(rng, options or [""])
        case Switch():
            return pick(rng, ["0", "1"])
        case Seed():
            return str(pick(rng, [0, rng.randint(1_000), MAX_SEED]))
        case Point():
            return "_".join(numbers(rng, 2))
        case MovedCentres():
            return f"{rng.randint(4)}_{pick(rng, [-100, 0, 100])}_{pick(rng, [-100, 0, 100])}"
        case Paint():
            return painting(rng)
        case Grid():
            return edited_grid(rng, getattr(settings, control.name))
        case Checklist():
            return "_".join(str(pick(rng, [-1, 1]) * number) for number in rng.permutation(3) + 1)
        case Row():
            fields = control.fields(settings).values()
            return write_cells([[pick(rng, ["", *(options or NUMBERS)]) for options in fields]])
        case Identifiers():
            return pick(rng, ["none", "1", "1_2", "500"])
        case Text():
            return typed_text(rng, control, getattr(settings, control.name))
    raise AssertionError(f"Say how to draw a value for {type(control).__name__}.")


def drawn_file(rng):
    """Two columns of numbers at any scale, perhaps with few different values or without scatter, and a class."""
    rows = pick(rng, [3, 6, 20, 120])
    x = pick(rng, [rng.randn(rows), rng.randint(3, size=rows)])
    y = x ** rng.randint(4) + pick(rng, [0, 1e-9, 1]) * rng.randn(rows)
    classes = pick(rng, [x > 0.5, rng.randint(2, size=rows), rng.randint(4, size=rows)])
    x, y = (pick(rng, [1e-9, 1, 1e9]) * (column + pick(rng, [0, 2020, 1e9])) for column in (x, y))
    lines = (f"{u},{v},class {label}\n" for u, v, label in zip(x, y, classes, strict=True))
    return Upload("data.csv", "".join(["u,v,class\n", *lines]).encode())


def drawn_query(rng, lesson, view):
    """A query and its uploads. Controls are set in order, since the range of one can depend on those before it."""
    settings = lesson.defaults(view)
    query, uploads, share = dict(settings.query), {}, pick(rng, [0.2, 0.5, 0.9])
    fixed = {"view", *(name for name, control in settings.controls.items() if isinstance(control, OtherViewControl))}
    if source_of(settings):
        fixed |= DataFile.controls.keys()
        if rng.rand() < 0.4:
            upload = drawn_file(rng)
            uploads[upload.fingerprint] = upload
            query |= {"data": "file", "file": upload.fingerprint}
            fixed |= {"data", "table"}
    for name, control in settings.controls.items():
        if name not in fixed and rng.rand() < share:
            with suppress(InputError):  # the settings so far are impossible, so this control has no range
                query[name] = drawn_value(rng, control, lesson.read(query, uploads)[0])
    return query, uploads


def check_picture_or_sentence(lesson, query, uploads):
    link = Link.read(lesson, query, uploads)
    shown, frame = page(link), link.frame()
    assert frame.panels or frame.is_error
    assert frame.headline.rstrip().endswith((".", "?"))
    assert not NOT_A_NUMBER.search(" ".join([frame.headline, frame.note, shown["html"]]))


def check_drawn_links(name, seeds):
    lesson, view = VIEWS[name]
    for seed in seeds:
        query, uploads = drawn_query(np.random.RandomState(seed), lesson, view)
        try:
            check_picture_or_sentence(lesson, query, uploads)
        except Exception as error:
            error.add_note(f"Seed {seed}: {lesson.slug}?{urlencode(query)}")
            raise


@pytest.mark.parametrize("name", VIEWS)
def test_a_link_from_the_controls_own_ranges_gives_a_picture_or_a_sentence(name):
    check_drawn_links(name, range(4))


@pytest.mark.parametrize(
    "link",
    [
        "curves?view=evidence&data=step&scatter=0&n=1000&noise=0.001",
        "curves?degree=15&at=1e30",
        "network?view=logistic&paint=0_1e12_1e12",
    ],
)
def test_an_extreme_link_gives_a_picture_or_a_sentence(link):
    check_picture_or_sentence(*COURSE.parse_link(link), {})


@pytest.mark.slow
@pytest.mark.parametrize("name", VIEWS)
def test_many_more_such_links(name):
    check_drawn_links(name, range(4, 24))
