"""Where points come from: a population of Gaussians, or a table."""

from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from bayesviz import kit
from bayesviz.data.examples import iris
from bayesviz.data.mixture import Mixture
from bayesviz.data.populations import population
from bayesviz.frontend import protocol
from bayesviz.kit import say
from bayesviz.topics.plane.dataset import TestSet
from bayesviz.topics.plane.regions import Plane

POPULATIONS = {
    "mixture": say("Gaussian mixture"),
    "gaussian": say("One Gaussian a class"),
    "correlated": say("Correlated features"),
    "xor": say("XOR"),
}


def generated(settings: "World") -> bool:
    return settings.data in POPULATIONS


def tabled(settings: "World") -> bool:
    return settings.data in ("iris", "file")


class Source(kit.Tabular):
    data = kit.Choice(
        say("Data"),
        "mixture",
        {**POPULATIONS, "iris": say("Iris flowers"), "blank": say("Blank canvas"), **kit.FILE},
        resets=("x", "y", "label", "paint", "point", "moved", *kit.Uploaded.controls),
    )
    discloses = say("the names of the columns and classes in use, and the two values and the class of each point")

    def table(self) -> pd.DataFrame:
        return iris() if self.data == "iris" else self.uploaded()

    def roles(self) -> kit.Roles:
        return _roles(self.only(Source))


@kit.remember
def _roles(source: Source) -> kit.Roles:
    return kit.Roles.of(source.table())


class Places(kit.Control[tuple[tuple[int, float, float], ...]]):
    """Numbered things, each with a place of its own, as in 3_0.5_-1~7_2_2."""

    def read(self, text: str) -> tuple[tuple[int, float, float], ...]:
        rows = kit.read_cells(text) if text else ()
        if any(len(row) != 3 for row in rows):
            raise kit.InputError(say("It must give each centre’s number and place, as in 3_0.5_-1~7_2_2."))
        places = {
            kit.whole_number(number, kit.THE_VALUE, 0, 39): kit.read_coordinates(place) for number, *place in rows
        }
        if any(abs(value) > 100 for place in places.values() for value in place):
            raise kit.InputError(say("A centre’s coordinates must be from −100 to 100."))
        return tuple((number, x, y) for number, (x, y) in sorted(places.items()))

    def write(self, value: tuple[tuple[int, float, float], ...]) -> str:
        return kit.write_cells(tuple(tuple(map(repr, row)) for row in value))

    def widget(self, settings: Any) -> protocol.Widget:
        return {"kind": "point"}


class World(Source):
    """The population behind generated data."""

    population = kit.Seed(
        say("Population"), 30, say("New population"), when=lambda s: s.data == "mixture", resets=("moved",)
    )
    centres = kit.Count(
        say("Centres a class"), 10, range(1, 21), rare=True, when=lambda s: s.data == "mixture", resets=("moved",)
    )
    variance = kit.Slider(
        say("Spread (variance)"),
        Fraction(1, 5),
        kit.fractions("0.02 0.03 0.05 0.07 0.1 0.13 0.16 0.2 0.25 0.3 0.4 0.5 0.6 0.8 1 1.25 1.5"),
        rare=True,
        when=generated,
    )
    separation = kit.Slider(say("Separation"), Fraction(1), kit.steps(0, 3, "0.2"), rare=True, when=generated)
    balance = kit.Slider(
        say("Share of salmon"),
        Fraction(1, 2),
        kit.steps("0.05", "0.95", "0.05"),
        show=kit.as_percent,
        rare=True,
        when=generated,
    )
    correlation = kit.Slider(
        say("Correlation"),
        lambda s: Fraction(9, 10) * (s.data == "correlated"),
        kit.steps("-0.9", "0.9", "0.1"),
        limits=("-0.99", "0.99"),
        rare=True,
        when=generated,
    )

    moved = Places(say("Moved centres"), (), when=False)

    def plane(self) -> Plane:
        """Fitted to the population as it is by default, so that the axes stay still whatever the sliders do."""
        return _plane_around(self.data if generated(self) else "xor", self.population)

    def recipe(self) -> dict[str, Any]:
        shaping: dict[str, Any] = {
            name: float(getattr(self, name)) for name in ("variance", "separation", "balance", "correlation")
        }
        if self.moved:
            shaping["moved"] = {number: place for number, *place in self.moved}
        return {"shape": self.data, "seed": self.population, "centres": self.centres, **shaping}


@kit.remember
def _plane_around(shape: str, seed: int) -> Plane:
    centres = population(shape, seed).centres
    middle, (width, height) = (centres.max(axis=0) + centres.min(axis=0)) / 2, np.ptp(centres, axis=0)
    reach = max(height / 2 + 1.3, 0.75 * (width / 2 + 1.3), 2.4) * np.array([4 / 3, 1])
    across, up = zip((middle - reach).tolist(), (middle + reach).tolist(), strict=True)
    return Plane(across, up)


@kit.remember
def world_of(settings: World) -> tuple[Mixture, TestSet]:
    world = population(**settings.recipe())
    points, weights = world.spread_points()
    return world, TestSet(
        points, weights[:, None] * world.predict_proba(points), world.regret(points, weights), world.bayes_error()
    )
