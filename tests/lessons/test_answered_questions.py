"""Painted points and priors stay valid when a choice of how to read the file merges classes or removes rows."""

from tests.links import change_settings, open_link

# The label has the values F, M and m, which are two classes if upper and lower case are merged.
MIXED_CASE_CSV = ("x,y,sex\n" + "".join(f"{i}.5,{i * 7 % 11}.5,{'FMFMm'[i % 5]}\n" for i in range(20))).encode()


def test_merged_classes_keep_their_painted_points_and_add_up_their_priors():
    painted = change_settings(open_link("boundaries?paint=2_5_5~0_6_6", MIXED_CASE_CSV), types="~3_caseless")
    assert (painted.query["paint"], painted.notices) == ("1_5.0_5.0~0_6.0_6.0", {})
    assert (
        change_settings(open_link("naive-bayes?priors=0.7_0.2_0.1", MIXED_CASE_CSV), types="~3_caseless").query[
            "priors"
        ]
        == "0.7_3/10"
    )


def test_a_notice_reports_an_edit_whose_row_is_removed():
    link = change_settings(open_link("boundaries?held=0&paint=e_0~e_1", MIXED_CASE_CSV), missing_in="~1_0.5")
    assert link.query["paint"] == "e_0"
    assert link.notices["dropped"].startswith("1 of your edits of points")
    assert not change_settings(open_link("boundaries?paint=0_5_5", MIXED_CASE_CSV), paint="0_5_5~e_5_5").notices
