"""The base class that gives the library's results their `plot()` method.

The drawing code in `bayesviz.plots` imports the result classes, so they cannot import it in turn. Instead the
package's `__init__.py`, which Python runs before any other module, sets `plot_function`.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

plot_function: Callable[[object], "Figure"]


class Plottable:
    def plot(self) -> "Figure":
        """Return a Plotly figure of this result, drawn as in the lessons."""
        return plot_function(self)  # noqa: F821 (set by the package's __init__.py)
