"""How good a model's probabilities are: its calibration, and what its squared loss is made of."""

from collections.abc import Sequence

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.evaluation import DecompositionByK
from bayesviz.kit import say

PARTS = {say("noise"): "muted", say("bias²"): "series0", say("variance"): "series1"}


def calibration_panel(
    said: kit.Array, happened: kit.Array, name: str, over: Sequence[kit.Mark], box: kit.Box
) -> kit.Panel:
    marks = [
        kit.Line([0, 1], [0, 1], dashed=True, tone="posterior", name=say("honest")),
        kit.Line(said, happened, tone="naive", name=name),
        kit.Dots(said, happened, tone="naive"),
        *over,
    ]
    x, y = kit.percent_axis(1, say("what it says")), kit.percent_axis(1, say("what happens"))
    return kit.Panel(say("Calibration"), x, y, marks, box=box, square=True, aspect=1.05)


def loss_layers(parts: DecompositionByK) -> list[kit.Mark]:
    """Over k, each part on top of those before it."""
    ks = np.arange(1, len(parts.noise) + 1)
    edges = np.vstack([np.zeros(len(ks)), np.cumsum(parts, axis=0)])
    return [
        kit.Line(np.r_[ks, ks[::-1]], np.r_[low, high[::-1]], tone=tone, name=name, width=0, fill=0.6)
        for (name, tone), low, high in zip(PARTS.items(), edges, edges[1:], strict=False)
    ]
