"""Draws a network as units joined by edges. The larger a weight is, the thicker its edge."""

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.networks import NeuralNetwork
from bayesviz.kit import say

# An edge gets the width that belongs to the highest threshold that its absolute weight reaches.
WEIGHT_THRESHOLDS = [0, 0.3, 1, 2, 4, 8]
EDGE_WIDTHS = [0.03, 0.07, 0.12, 0.18, 0.26, 0.36]


def network_diagram(network: NeuralNetwork, box: kit.Box) -> kit.Panel:
    """Return a panel with the input units at the bottom and the output at the top."""
    # `split` gives a weight matrix for each layer. Its last row holds the biases, which are not drawn.
    to_hidden, to_output = (each[0, :-1] for each in network.layers_.split(network.weights_[None]))
    layers = [to_hidden, to_output] if network.hidden else [to_output]
    y = np.linspace(0.12, 0.88, len(layers) + 1)
    x = [(np.arange(units) + 0.5) / units for units in (len(layers[0]), *(each.shape[1] for each in layers))]
    # Each row holds a weight, and then the x and the y of its edge. NaN separates an edge from the next.
    edges = np.array(
        [
            (weight, x[i][start], x[i + 1][end], np.nan, y[i], y[i + 1], np.nan)
            for i, layer in enumerate(layers)
            for (start, end), weight in np.ndenumerate(layer)
        ]
    )
    levels = np.digitize(np.abs(edges[:, 0]), WEIGHT_THRESHOLDS)
    marks: list[kit.Mark] = [
        kit.Line(edges[levels == level, 1:4].ravel(), edges[levels == level, 4:].ravel(), tone="muted", width=width)
        for level, width in enumerate(EDGE_WIDTHS, 1)
    ]
    marks.append(kit.Dots(np.concatenate(x), y.repeat(list(map(len, x))), size=0.9, tone="neutral", edge="ink"))
    return kit.Panel(
        say("Its units and weights"), kit.Axis(0, 1, ticks={}), kit.Axis(0, 1, ticks={}), marks, box=box, aspect=0.35
    )
