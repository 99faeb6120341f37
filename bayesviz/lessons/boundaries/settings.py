"""Which models are shown, and the point that they explain."""

from fractions import Fraction

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.bandwidth import bandwidth_slider, usual_bandwidth
from bayesviz.topics.plane.fits import LARGEST_K, MODELS, k_stops, usual_k
from bayesviz.topics.plane.settings import PlaneSettings, dataset, is_generated

KERNEL = {"kernel": say("Kernel naive Bayes")}  # on a tab of its own, and not among those side by side


def _usual_bandwidth(sample: PlaneSettings) -> Fraction:
    try:
        data = dataset(sample)
    except kit.InputError:  # the headline names the cause, and the slider stays in its place
        return usual_bandwidth(200, 2)
    return usual_bandwidth(len(data.points), len(data.names))


class BoundarySettings(PlaneSettings):
    k = kit.Count(
        say("Neighbours, k"),
        lambda s: usual_k(s.only(PlaneSettings)),
        lambda s: k_stops(s.only(PlaneSettings)),
        limits=(1, LARGEST_K),
        lead=True,
        when=lambda s: s.model != "kernel",
    )
    bandwidth = bandwidth_slider(
        lambda s: _usual_bandwidth(s.only(PlaneSettings)), lead=True, when=lambda s: s.model == "kernel"
    )
    model = kit.Choice(say("Model"), "knn", MODELS | KERNEL | {"all": say("Side by side")}, tabs=True)
    centred = kit.Switch(say("Show the centres, to drag them"), False, when=is_generated)
    point = kit.Point(say("Explain a point"), ())
    explain = kit.Choice(say("The map that was clicked, of those side by side"), "knn", MODELS, when=False)

    def models(self) -> list[str]:
        return [name for name in MODELS if name != "bayes" or is_generated(self)]

    def shown(self) -> list[str]:
        return self.models() if self.model == "all" else [self.model]
