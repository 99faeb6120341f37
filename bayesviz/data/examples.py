"""Built-in tables."""

from importlib.resources import files

import pandas as pd

IRIS_CREDIT = "Iris flowers measured by Edgar Anderson and published by R. A. Fisher (1936), as shipped with Plotly."


def iris() -> pd.DataFrame:
    with (files("plotly") / "package_data/datasets/iris.csv.gz").open("rb") as file:
        return pd.read_csv(file, compression="gzip").drop(columns="species_id")
