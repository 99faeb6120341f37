"""The settings and buttons that the views of this lesson share."""

from collections.abc import Callable
from typing import Any

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.plane.fits import MAX_K, k_stops
from bayesviz.topics.plane.settings import PlaneSettings

K_STOPS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
PAINT_IGNORED_NOTE = say("This view draws samples of its own, without your painting.")


class OverfittingSettings(PlaneSettings):
    # Some views add the controls `size` (the number of training points) and `costly` (a class that is costly to miss).
    # They go back to their defaults, because another table may have fewer rows, and another label column other classes.
    data = PlaneSettings.data.copy_with(resets=(*PlaneSettings.data.resets, "size", "costly"))
    label = PlaneSettings.label.copy_with(resets=(*PlaneSettings.label.resets, "costly"))


def k_slider(default: int | Callable[[Any], int], lead: bool = False) -> kit.Count:
    """Return the slider for the k of k nearest neighbours. With `lead`, it is the view's main slider."""
    return kit.Count(
        say("Neighbours, k"),
        default,
        lambda s: [k for k in K_STOPS if k in k_stops(s.data_settings())],
        limits=(1, MAX_K),
        lead=lead,
    )


POLYNOMIAL_PROMPTS = [
    kit.Action("wild", say("Overfit with degree 12 and no prior"), view="degree", degree=12, ridge="0"),
    kit.Action("cured", say("Cure degree 12 with a prior"), view="degree", degree=12, ridge="0.3"),
]
