"""The built-in tables."""

import doctest
import subprocess
import sys

import bayesviz as bv


def test_each_table_has_an_example_that_runs():
    assert all(">>> import bayesviz as bv" in getattr(bv.examples, name).__doc__ for name in bv.examples.CREDITS)
    assert not doctest.testmod(bv.examples, verbose=False).failed


def test_the_examples_load_lazily_in_a_fresh_process():
    subprocess.run([sys.executable, "-c", "import bayesviz as bv; bv.examples.gym()"], check=True)
