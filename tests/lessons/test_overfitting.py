"""The views of Overfitting at the ends of their controls."""

from tests.links import frame


def test_classes_that_lie_far_apart_have_a_picture_of_no_loss():
    picture = frame("overfitting?view=variance&centres=1&variance=0.02&moved=0_100_0&n=200")
    assert picture.headline.endswith("a squared loss of 0.")
    assert picture.panels[1].y.high > 0
