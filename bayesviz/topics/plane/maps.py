"""The marks of a map, which is the panel with the training points, a model's decision regions and its mistakes."""

from bayesviz import kit
from bayesviz.data.mixture import Mixture
from bayesviz.kit import say
from bayesviz.topics.plane.fits import Fit
from bayesviz.topics.plane.population import Population, mixture_of
from bayesviz.topics.plane.regions import Plane, Regions, mistake_rings, point_marks
from bayesviz.topics.plane.settings import PlaneSettings, dataset

MAP: kit.Box = (0, 0, 0.63, 1)
BESIDE: kit.Box = (0.65, 0, 1, 1)


def bayes_boundary(world: Mixture, plane: Plane, costs: tuple[float, ...] = (1, 1)) -> kit.Line:
    scores = world.predict_proba(plane.cells()) * costs
    return Regions(plane, scores.T, world.classes_).boundary(
        dashed=True, name=say("Bayes rule"), tone="posterior", width=0.17, part="bayes"
    )


@kit.remember
def _population_boundary(population: Population) -> kit.Line:
    return bayes_boundary(mixture_of(population)[0], population.plane())


@kit.remember
def backdrop(sample: PlaneSettings) -> tuple[kit.Array, list[kit.Mark]]:
    """Return the rows to draw, and the marks that no model changes: the dots and any known Bayes boundary."""
    data = dataset(sample)
    shown = data.shown
    overlay = [_population_boundary(sample.population_parameters())] if data.mixture else []
    return shown, [*point_marks(data.points, data.labels, data.names, shown), *overlay]


def map_marks(sample: PlaneSettings, fit: Fit) -> list[kit.Mark]:
    shown, marks = backdrop(sample)
    rings = mistake_rings(dataset(sample).points[shown[fit.wrong[shown]]], len(shown))
    # Counts go last, so that no ring is drawn through them.
    return sorted([*fit.regions, *marks, rings], key=lambda mark: isinstance(mark, kit.Counts))


def unfitted(settings: PlaneSettings) -> list[kit.Panel]:
    """Return a panel with only the points, to paint on while no model can be fitted."""
    sample = settings.only(PlaneSettings)
    return [dataset(sample).plane.panel(say("Training points"), backdrop(sample)[1], box=MAP, pointer=True)]
