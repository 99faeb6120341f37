"""A raster is run-length encoded when its frame is packed."""

import numpy as np
import pytest

from bayesviz.kit.frame import Frame
from bayesviz.kit.marks import Raster
from bayesviz.kit.panel import Axis, Panel
from tests.frontend.test_frontend import needs_node, unpacked


@needs_node
@pytest.mark.parametrize("shape", [(1, 1), (300, 1), (3, 255), (3, 256), (2, 700)])
def test_a_raster_round_trips_through_packing(shape):
    noise = np.random.RandomState(0).randint(0, 256, shape, np.uint8)
    grids = [np.full(shape, 255, np.uint8), noise, np.asfortranarray(noise // 250)]
    panel = Panel("", Axis(0, 1), Axis(0, 1), [Raster(cells, ["class0"], 256) for cells in grids])
    marks = unpacked({"": Frame("", [panel])})[""]["panels"][0]["marks"]
    assert [mark["cells"] for mark in marks] == [cells.ravel().tolist() for cells in grids]
