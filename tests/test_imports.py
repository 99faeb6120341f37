"""The first picture does not wait for libraries that only other lessons need."""

import subprocess
import sys
from pathlib import Path

import pytest

import bayesviz as bv

HEAVY = {"scipy.optimize", "scipy.stats", "plotly", "PIL", "chardet", "bayesviz.classifiers.networks"}


def test_the_first_lessons_import_no_heavy_library():
    program = (
        "import sys, bayesviz.engine.replies, bayesviz.lessons.urns, bayesviz.lessons.boundaries; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], text=True, cwd=Path(__file__).parents[1]).split()
    assert "bayesviz.lessons.urns" in modules
    assert not HEAVY.intersection(modules)


def test_every_public_name_can_be_imported():
    assert [getattr(bv, name).__name__.rpartition(".")[2] for name in bv.__all__] == bv.__all__
    with pytest.raises(AttributeError, match="no attribute 'Knn'"):
        _ = bv.Knn
