"""The settings and buttons that the views of this lesson share."""

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.points_2d.knn import possible_ks
from bayesviz.topics.points_2d.settings import DataSettings

FEW_KS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
PAINT_IGNORED_NOTE = say("This view draws samples of its own, without your painting.")


class OverfittingSettings(DataSettings):
    # Some views add the controls `size` (the number of training points) and `costly` (a class that is costly to miss).
    # They go back to their defaults, because another table may have fewer rows, and another label column other classes.
    data = DataSettings.data.copy_with(resets=(*DataSettings.data.resets, "size", "costly"))
    label = DataSettings.label.copy_with(resets=(*DataSettings.label.resets, "costly"))


def few_ks(settings: DataSettings) -> list[int]:
    """Return a short list of values for the k slider, for the views that are slow to compute at each k."""
    return [k for k in FEW_KS if k in possible_ks(settings)]


POLYNOMIAL_PROMPTS = [
    kit.Action("wild", say("Overfit with degree 12 and no prior"), view="degree", degree=12, ridge="0"),
    kit.Action("cured", say("Cure degree 12 with a prior"), view="degree", degree=12, ridge="0.3"),
]
