"""Tests that the package imports its modules lazily, so that the first page does not wait for heavy libraries."""

import pydoc
import subprocess
import sys
from pathlib import Path

import pytest

import bayesviz as bv

HEAVY_MODULES = {"scipy.optimize", "scipy.stats", "plotly", "PIL", "chardet", "bayesviz.classifiers.networks"}


def modules_after(code):
    program = f"import sys; {code}; print(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", program], text=True, cwd=Path(__file__).parents[1]).split()


def test_the_first_lessons_import_no_heavy_library():
    modules = modules_after("import bayesviz.engine.replies, bayesviz.lessons.urns, bayesviz.lessons.boundaries")
    assert "bayesviz.lessons.urns" in modules
    assert not HEAVY_MODULES.intersection(modules)


def test_every_public_name_can_be_imported():
    assert [getattr(bv, name).__name__.rpartition(".")[2] for name in bv.__all__] == bv.__all__
    with pytest.raises(AttributeError, match="attribute Knn"):
        _ = bv.Knn


def test_importing_the_package_loads_no_numerical_library():
    assert not {"numpy", "pandas", "babel", *HEAVY_MODULES}.intersection(modules_after("import bayesviz"))


def test_the_examples_are_imported_on_first_use():
    assert "bayesviz.data.examples" in modules_after("from bayesviz import examples")


def test_a_class_that_is_imported_from_its_own_module_can_plot():
    assert "plotly" in modules_after("from bayesviz.inference.conjugate import Coin; Coin(1, 1).plot()")


def test_dir_and_help_show_the_public_names():
    assert {"KNN", "examples", "update"} <= set(bv.__all__) <= set(dir(bv))
    assert "class KNN" in pydoc.render_doc(bv, renderer=pydoc.plaintext)
