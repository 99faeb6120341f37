"""Which models are shown, and the point that they explain."""

from bayesviz.kit.cells import Point
from bayesviz.kit.controls import Choice, Count, Switch
from bayesviz.language.messages import say
from bayesviz.topics.plane.fits import LARGEST_K, MODELS, k_stops, usual_k
from bayesviz.topics.plane.painting import Painted
from bayesviz.topics.plane.world import generated


class BoundarySettings(Painted):
    k = Count(
        say("Neighbours, k"),
        lambda s: usual_k(s.only(Painted)),
        lambda s: k_stops(s.only(Painted)),
        limits=(1, LARGEST_K),
        lead=True,
    )
    model = Choice(say("Model"), "knn", MODELS | {"all": say("Side by side")}, tabs=True)
    centred = Switch(say("Show the centres, to drag them"), False, when=generated)
    point = Point(say("Explain a point"), ())
    explain = Choice(say("The map that was clicked, of those side by side"), "knn", MODELS, when=False)

    def models(self) -> list[str]:
        return [name for name in MODELS if name != "bayes" or generated(self)]

    def shown(self) -> list[str]:
        return self.models() if self.model == "all" else [self.model]
