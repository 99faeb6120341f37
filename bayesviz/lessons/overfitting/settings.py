"""What all six views share."""

from collections.abc import Callable
from typing import Any

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.plane.fits import LARGEST_K, k_stops
from bayesviz.topics.plane.settings import PlaneSettings

SPARSE_KS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
UNPAINTED = say("This view draws samples of its own, without your painting.")


class Points(PlaneSettings):
    # Another table may lack a learning curve's size, and another label the class that is costly to miss.
    data = PlaneSettings.data.copy_with(resets=(*PlaneSettings.data.resets, "size", "costly"))
    label = PlaneSettings.label.copy_with(resets=(*PlaneSettings.label.resets, "costly"))

    def sample(self) -> PlaneSettings:
        return self.only(PlaneSettings)


def neighbours(default: int | Callable[[Any], int], lead: bool = False) -> kit.Count:
    return kit.Count(
        say("Neighbours, k"),
        default,
        lambda s: [k for k in SPARSE_KS if k in k_stops(s.sample())],
        limits=(1, LARGEST_K),
        lead=lead,
    )


POLYNOMIALS = [
    kit.Action("wild", say("Overfit with degree 12 and no prior"), view="degree", degree=12, ridge="0"),
    kit.Action("cured", say("Cure degree 12 with a prior"), view="degree", degree=12, ridge="0.3"),
]
