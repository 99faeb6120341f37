"""A point that was moved by hand keeps its class when the sample is generated again."""

from tests.links import change_settings, open_link


def test_a_moved_point_keeps_its_class_when_the_class_balance_changes():
    link = open_link("boundaries?paint=m_1_2.5_2.5")  # Balanced classes alternate, so row 1 is of class 1.
    for balance in "0.2", "0.8", "0.05":
        link = change_settings(link, balance=balance)
        data = link.settings.dataset
        assert (len(data.points), data.labels[(data.points == 2.5).all(axis=1)].tolist()) == (200, [1])
