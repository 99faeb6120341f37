"""The marks of a map, which is the panel with the training points, a model's decision regions and its mistakes."""

from typing import Any

from bayesviz import kit
from bayesviz.data.mixture import Mixture
from bayesviz.kit import say
from bayesviz.topics.plane.fits import Fit
from bayesviz.topics.plane.population import Population, mixture_of
from bayesviz.topics.plane.regions import Plane, Regions, mistake_rings
from bayesviz.topics.plane.settings import PlaneSettings, dataset

MAP_BOX: kit.Box = (0, 0, 0.63, 1)
SIDE_BOX: kit.Box = (0.65, 0, 1, 1)


def bayes_boundary(mixture: Mixture, plane: Plane, costs: kit.Values = (1, 1)) -> kit.Line:
    """Return the boundary of the Bayes classifier. `costs` holds the cost of missing each class."""
    scores = mixture.predict_proba(plane.cells()) * costs
    return Regions(plane, scores.T, mixture.classes_).boundary(
        dashed=True, name=say("Bayes rule"), tone="posterior", width=0.17, part="bayes"
    )


@kit.remember
def _population_boundary(population: Population) -> kit.Line:
    return bayes_boundary(mixture_of(population)[0], population.plane())


@kit.remember
def _fixed_marks(settings: PlaneSettings) -> tuple[kit.Array, list[kit.Mark]]:
    """Return the rows to draw, and the marks that no model changes: the dots and any known Bayes boundary."""
    data = dataset(settings)
    boundary = [_population_boundary(settings.population_parameters())] if data.mixture else []
    return data.shown, [*data.dots(), *boundary]


def map_marks(settings: PlaneSettings, fit: Fit) -> list[kit.Mark]:
    shown, marks = _fixed_marks(settings)
    rings = mistake_rings(dataset(settings).points[shown[fit.is_wrong[shown]]], len(shown))
    # The labels of coinciding points, such as ×3, go last, so that no ring is drawn through them.
    return sorted([*fit.regions, *marks, rings], key=lambda mark: isinstance(mark, kit.Counts))


def map_panel(plane: Plane, title: str, marks: list[kit.Mark], box: kit.Box = MAP_BOX, **options: Any) -> kit.Panel:
    """Return a map on which the visitor can click, and paint (add, move and erase) points."""
    return plane.panel(title, marks, box=box, clickable=True, **options)


def unfitted(settings: PlaneSettings) -> list[kit.Panel]:
    """Return a panel with only the points, so that the visitor can add more while no model can be fitted."""
    settings = settings.data_settings()
    return [map_panel(dataset(settings).plane, say("Training points"), _fixed_marks(settings)[1])]
