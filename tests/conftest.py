import pandas as pd
import pytest
from hypothesis import HealthCheck, settings

from tests.resources import REFERENCE_FOLDER

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), derandomize=False, max_examples=1500)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """The folder of published data sets. Tests that use it are skipped if it is missing."""
    if not REFERENCE_FOLDER.is_dir():
        pytest.skip("this check needs the outside reference data in ../shared/reference")
    return REFERENCE_FOLDER


@pytest.fixture(scope="session")
def votes(reference):
    """The features and labels of the congressional voting data set."""
    table = pd.read_csv(reference / "vote.csv", na_values="?")
    return table.drop(columns="Class"), table["Class"]
