"""Uploading a corrected version of a file keeps the settings that refer to a column or a class."""

import pytest

from bayesviz.course import COURSE
from bayesviz.data.upload import Upload, UploadStore
from bayesviz.engine.link import Link
from bayesviz.hosts.handlers import CallHandlers
from bayesviz.kit.settings import with_changes
from bayesviz.language.languages import ENGLISH
from tests.links import checked_frame, open_link


def patients_csv(*classes, columns=("temp", "wbc", "pulse", "ward", "status")):
    rows = [
        {
            "temp": 36 + n / 7,
            "wbc": 4000 + n * n,
            "pulse": 60.5 + n * 7 % 31,
            "ward": "AB"[n // 3 % 2],
            "status": status,
        }
        for n, status in enumerate(classes * 12)
    ]
    return "\n".join([",".join(columns), *(",".join(str(row[name]) for name in columns) for row in rows)]).encode()


def replace_file(link, content):
    """Upload a file in place of the link's own. Return the new link and the notice for the visitor."""
    store, new = UploadStore(), Upload("data.csv", content)
    for number, upload in enumerate([link.settings.upload.content(), content]):
        store.receive(str(number), "data.csv", len(upload), 0, upload)
    result = CallHandlers(COURSE, store, ENGLISH).use_file(
        {"link": link.text, "file": new.fingerprint, "read_options": None}
    )
    query = with_changes(link.query, result["changes"])
    return Link.read(link.lesson, query, store.files, link.query), result["notice"]


def chosen_settings(link):
    return {name: text for name, text in link.query.items() if name not in ("data", "file", "view")}


@pytest.mark.parametrize(
    "text",
    [
        "overfitting?view=costs&costly=sick",
        "overfitting?costly=sick",
        "overfitting?view=costs&label=ward&costly=A",
        "boundaries?label=ward&x=pulse&y=temp",
        "naive-bayes?view=density&column=wbc&priors=0.02_0.98&kinds=_kernel__&row=~2_4100",
        "dependence?view=copy&copied=ward",
    ],
)
def test_one_more_row_changes_no_choice(text):
    file = patients_csv("sick", "well")
    before = open_link(text, file)
    after, notice = replace_file(before, file + b"\n39.5,4321,88,A,sick")
    assert (chosen_settings(after), notice) == (chosen_settings(before.with_guesses()), "")
    assert after.query["file"] != before.query["file"]
    assert checked_frame(after).panels


@pytest.mark.parametrize(("chosen", "target"), [({"target": "0"}, "cold"), ({}, "flu"), ({"target": "2"}, "well")])
def test_the_target_class_is_kept_when_the_classes_are_renumbered(chosen, target):
    before = open_link("network?view=logistic", patients_csv("cold", "flu", "well"), **chosen)
    after, _ = replace_file(before, patients_csv("asthma", "cold", "flu", "well"))
    assert ["asthma", "cold", "flu", "well"][int(after.settings.target)] == target


def test_cells_follow_their_columns_and_priors_their_classes():
    before = open_link(
        "naive-bayes?label=status&kinds=_kernel&row=~1_38&priors=1_2_7", patients_csv("cold", "flu", "well")
    )
    after, notice = replace_file(before, patients_csv("flu", "well", columns=("wbc", "ward", "temp", "status")))
    assert chosen_settings(after) == {
        "label": "status",
        "kinds": "kernel__",
        "identifiers": "none",
        "row": "~3_38",
        "priors": "2_7",
    }
    assert "“cold”" in notice


def test_the_notice_names_a_class_that_the_new_file_lacks():
    before = open_link("overfitting?view=costs&costly=sick", patients_csv("sick", "well"))
    after, notice = replace_file(before, patients_csv("ill", "well"))
    assert chosen_settings(after) == {"label": "status", "x": "temp", "y": "wbc"}
    assert notice == "What you had chosen for “sick” does not fit this file, and was reset."


@pytest.mark.parametrize("lesson", ["boundaries", "curves"])
def test_a_kept_axis_and_a_guessed_axis_never_use_the_same_column(lesson):
    before = open_link(f"{lesson}?x=pulse", patients_csv("sick", "well"))
    after, notice = replace_file(before, patients_csv("sick", "well", columns=("wbc", "pulse", "status")))
    assert (after.settings.x, after.settings.y, notice) == ("pulse", "wbc", "")
    after, notice = replace_file(before, patients_csv("sick", "well", columns=("temp", "pulse", "status")))
    assert (after.settings.x, after.settings.y, notice) == ("pulse", "temp", "")
    after, notice = replace_file(before, patients_csv("sick", "well", columns=("wbc", "temp", "status")))
    assert (after.settings.x, after.settings.y) == ("temp", "wbc")
    assert "“pulse”" in notice
