"""The controls of all six views."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from bayesviz.language.writing import brief
from bayesviz.lessons.controls import Choice, Count, Slider, amounts
from bayesviz.lessons.fits import LARGEST_K, k_stops, usual_k
from bayesviz.lessons.samples import SIZES, Painted, Sample, dataset, generated

VIEWS = {
    "k": "Choosing k",
    "variance": "Bias and variance",
    "curves": "Learning curves",
    "degree": "Polynomials",
    "noise": "Noise",
    "costs": "Costs",
}
SPARSE_KS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
DEGREES = range(1, 13)
NOISE = (0, 1, 2, 3, 4, 6, 8, 10, 15, 20, 30, 50)
COSTS = amounts("1/20 1/15 1/10 1/7 1/5 1/4 1/3 1/2 2/3 1 3/2 2 3 4 5 7 10 15 20")


def in_view(*views: str) -> Callable[["OverfittingSettings"], bool]:
    return lambda settings: settings.view in views


def learning_sizes(sample: Sample) -> list[int]:
    if generated(sample):
        return [size for size in SIZES if size <= 2_000]
    rows = len(dataset(sample).points)
    return [*(size for size in (*SIZES, 10_000, 30_000) if size < rows), rows]


class OverfittingSettings(Painted):
    data = Painted.data.changed(resets=(*Painted.data.resets, "size"))
    paint = Painted.paint.changed(when=lambda s: not s.draws_afresh())
    view = Choice("View", "k", VIEWS, tabs=True)
    n = Count("Training points, n", 200, SIZES, limits=(2, 5_000), when=lambda s: generated(s) and s.view != "curves")
    k = Count(
        "Neighbours, k",
        lambda s: (
            1 if s.view in ("k", "variance") else usual_k(s.sample().without("n") if s.view == "curves" else s.sample())
        ),
        lambda s: s.ks(),
        limits=(1, LARGEST_K),
        lead=in_view("k", "variance"),
        when=in_view("k", "variance", "curves", "noise"),
    )
    metric = Choice(
        "Distance",
        "euclidean",
        {name: name.title() for name in ("euclidean", "manhattan", "chebyshev")},
        when=in_view("k"),
        rare=True,
    )
    weights = Choice(
        "Votes",
        "uniform",
        {"uniform": "All equal", "distance": "Weighted by 1 / distance"},
        when=in_view("k"),
        rare=True,
    )
    size = Count(
        "Training points, n",
        lambda s: min(40, learning_sizes(s.sample())[-1]),
        lambda s: learning_sizes(s.sample()),
        limits=(2, 100_000),
        lead=True,
        play=True,
        when=in_view("curves"),
    )
    degree = Count("Degree", 3, DEGREES, lead=True, when=in_view("degree"))
    ridge = Slider(
        "Ridge penalty, λ",
        Fraction(0),
        amounts("0 0.0001 0.001 0.003 0.01 0.03 0.1 0.3 1 3 10 30 100 300 1000"),
        when=in_view("degree"),
        help="A Gaussian prior on the weights. The larger λ is, the narrower the prior.",
    )
    noise = Count("Useless features added", 4, NOISE, lead=True, when=in_view("noise"))
    cost = Slider("Cost of a miss, in false alarms", Fraction(3), COSTS, show=brief, lead=True, when=in_view("costs"))

    def draws_afresh(self) -> bool:
        """Whether the view draws samples of its own, in which a painting has no place."""
        return self.view == "variance" or (self.view == "curves" and generated(self))

    def sample(self) -> Painted:
        return self.only(Painted).without("paint") if self.draws_afresh() else self.only(Painted)

    def unpainted(self) -> str:
        return (
            "This view draws samples of its own, without your painting." if self.paint and self.draws_afresh() else ""
        )

    def ks(self) -> Sequence[int]:
        every = k_stops(self.sample())
        return every if self.view == "k" else [k for k in SPARSE_KS if k in every]
