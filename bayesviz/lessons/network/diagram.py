"""A network as units and links, with each link as thick as its weight is large."""

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.networks import NeuralNetwork
from bayesviz.kit import say

SIZES = [0, 0.3, 1, 2, 4, 8]  # of weights, at which a link thickens
WIDTHS = [0.03, 0.07, 0.12, 0.18, 0.26, 0.36]


def diagram(network: NeuralNetwork, box: kit.Box) -> kit.Panel:
    """The features are at the bottom, and the output is on top."""
    first, second = (each[0, :-1] for each in network.layers_.split(network.weights_[None]))  # without the biases
    layers = [first, second] if network.hidden else [second]
    y = np.linspace(0.12, 0.88, len(layers) + 1)
    x = [(np.arange(units) + 0.5) / units for units in (len(layers[0]), *(each.shape[1] for each in layers))]
    links = np.array(
        [
            (weight, x[i][start], x[i + 1][end], np.nan, y[i], y[i + 1], np.nan)
            for i, layer in enumerate(layers)
            for (start, end), weight in np.ndenumerate(layer)
        ]
    )
    grades = np.digitize(np.abs(links[:, 0]), SIZES)
    marks: list[kit.Mark] = [
        kit.Line(links[grades == grade, 1:4].ravel(), links[grades == grade, 4:].ravel(), tone="muted", width=width)
        for grade, width in enumerate(WIDTHS, 1)
    ]
    marks.append(kit.Dots(np.concatenate(x), y.repeat(list(map(len, x))), size=0.9, tone="neutral", edge="ink"))
    return kit.Panel(
        say("Its units and weights"), kit.Axis(0, 1, ticks={}), kit.Axis(0, 1, ticks={}), marks, box=box, aspect=0.35
    )
