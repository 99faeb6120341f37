"""A link holds nothing from an uploaded file unless the visitor entered it, and Share lists all that it holds."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayesviz.course import COURSE
from bayesviz.data.limits import MAX_BYTES
from bayesviz.data.upload import Upload
from bayesviz.engine.link import Link
from bayesviz.engine.page import EXPORT_LABELS
from bayesviz.engine.sharing import share
from bayesviz.errors import InputError
from bayesviz.hosts.visit import Visit
from bayesviz.language.languages import ENGLISH
from tests.links import change_settings, checked_frame, embedded_text, export_link, open_link, open_solution

PATIENTS = b"age,illness,town,class\n47,HIV,Nitra,a\n31,flu,Martin,b\n52,flu,Nitra,a\n28,HIV,Martin,b\n35,flu,Nitra,b\n"
WAGES = b"age,wage,secret,class\n41,52345,Jana,a\n35,61789,Ivo,b\n58,47321,Eva,a\n23,39876,Olga,b\n30,45000,Jan,b\n"


@pytest.mark.parametrize("lesson", ["naive-bayes", "dependence"])
def test_changing_one_cell_gives_the_same_answer_as_typing_the_whole_row(lesson):
    assert (
        open_solution(lesson, PATIENTS, row="~3_Martin").answer
        == open_solution(lesson, PATIENTS, row="47_HIV_Martin").answer
    )
    assert (
        open_solution(lesson, PATIENTS, row="~1_~3_Martin").answer
        == open_solution(lesson, PATIENTS, row="_HIV_Martin").answer
    )


def test_choosing_another_label_moves_the_changed_cells_and_copies_no_others():
    link = change_settings(open_link("naive-bayes", PATIENTS, row="~3_Martin"), label="illness")
    assert link.query["row"] == "~2_Martin"
    assert "age = 47, town = Martin" in checked_frame(link).headline
    assert "row" not in change_settings(open_link("naive-bayes", PATIENTS), label="illness").query


def test_an_erased_or_moved_point_is_named_by_its_row():
    link = change_settings(open_link("boundaries?held=0", WAGES), paint="e_41_52350~m_58_47320_30_60000")
    assert link.query["paint"] == "e_0~m_2_30.0_60000.0"
    points = link.settings.dataset.points.tolist()
    assert points == [[35, 61789], [30, 60000], [23, 39876], [30, 45000]]


def test_share_lists_the_current_and_the_pinned_settings():
    link = open_link("naive-bayes", PATIENTS, row="~3_Martin")
    pinned = change_settings(link, pin=f"?{open_link('naive-bayes', PATIENTS, row='47_HIV_Nitra').settings.link}")
    contents = share("https://demo.example/naive-bayes", pinned)["contents"]
    assert "The row to classify: town = Martin" in contents
    assert "Pinned: The row to classify: age = 47, illness = HIV, town = Nitra" in contents


@pytest.mark.parametrize("suffix", EXPORT_LABELS)
def test_an_export_says_what_it_holds_of_the_file_and_holds_no_other_column(suffix):
    content = export_link(suffix, open_link("boundaries?point=40_50000", WAGES))
    content = embedded_text(content) if suffix == ".html" else content
    assert "holds at most the names of the columns and classes in use" in content
    assert "Olga" not in content
    assert "Of the file" not in export_link(suffix, open_link("boundaries?n=20"))


def test_a_pinned_result_keeps_its_own_file():
    first, second = open_link("boundaries", WAGES), open_link("boundaries", WAGES + b"44,50000,Ada,a\n")
    uploads = {link.settings.file: link.settings.upload for link in (first, second)}
    query = second.query | {"pin": f"?{first.settings.link}"}
    assert Link.read(first.lesson, query, uploads).pinned.key == first.settings.key
    del uploads[first.settings.file]
    assert Link.read(first.lesson, query, uploads).missing_files() == [first.settings.file]


def send_chunk(visit, name, size, start, chunk):
    details = {"upload_id": name, "name": name, "size": size, "start": start, "content": chunk}
    return visit.run(COURSE, "chunk", details, ENGLISH)


@given(st.lists(st.integers(0, len(WAGES) - 1), max_size=8))
def test_repeated_or_reordered_chunks_make_the_same_file(starts):
    visit, result = Visit(), {"received": 0, "fingerprint": ""}
    while not result["fingerprint"]:
        start = starts.pop() if starts else result["received"]
        result = send_chunk(visit, "w.csv", len(WAGES), start, WAGES[start : start + 30])
    assert result["fingerprint"] == Upload("w.csv", WAGES).fingerprint


def test_a_visitor_keeps_ten_files_and_a_large_one_is_refused_at_its_first_chunk():
    visit = Visit()
    for n in range(12):
        send_chunk(visit, f"{n}.csv", 2, 0, b"%2d" % n)
    assert [upload.name for upload in visit.store.files.values()] == [f"{n}.csv" for n in range(2, 12)]
    with pytest.raises(InputError, match="limit of 20 MB"):
        send_chunk(visit, "large.csv", MAX_BYTES + 1, 0, b"a")
