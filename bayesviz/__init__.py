"""See Bayesian learning. This library holds the maths behind the app, and loads no Streamlit."""

import lazy_loader

from bayesviz import plottable

__version__ = "0.3.0"

# The public names are listed in __init__.pyi. Python runs this file before any module of the package, so each name is
# imported only when it is first used. That way a lesson does not wait for the models of all the other lessons.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _plot(result):
    from bayesviz.plots import plot  # This loads Plotly, so it waits until a figure is needed.

    return plot(result)


plottable.plot_function = _plot
