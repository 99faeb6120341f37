"""Where the tests find their files, and what happens when a program that they need is missing."""

import os
from pathlib import Path

import pytest

INPUTS_FOLDER = Path(__file__).with_name("inputs")
# Published data sets and other tools' results. They are not ours to distribute, so a clone may lack them.
REFERENCE_FOLDER = Path(__file__).parents[2] / "shared" / "reference"


def skip_or_fail_in_ci(reason):
    """Skip the test. In CI fail it, since a skip there would pass unnoticed."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
