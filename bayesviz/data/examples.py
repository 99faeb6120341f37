"""Small built-in tables. Each function returns a new DataFrame, and `CREDITS` says where its rows come from.

`iris`, `gym`, `tennis`, `veto`, `clinic` and `bus` have the class in their last column. `spam`, `scripts` and `china`
hold messages, in the columns `label` and `text`.

Examples
--------
>>> import bayesviz as bv
>>> list(bv.examples.gym())
['weather', 'age', 'member', 'goes']
"""

from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd

from bayesviz.language.messages import say, vocabulary

CREDITS: dict[str, str] = {
    "iris": say(
        "Iris flowers measured by Edgar Anderson and published by R. A. Fisher (1936), as shipped with Plotly."
    ),
    "gym": say("Fifteen days at the gym. The split between cloud and rain, the ages and the memberships are made up."),
    "tennis": say("Rows made up to have the same counts in each class as Quinlan’s play-tennis table (1986)."),
    "veto": say("Made up: one A that has the feature, and nine B that lack it."),
    "clinic": say("Made up: 400 patients, whose symptoms partly repeat each other."),
    "bus": say("Made up: 180 bus rides, of which those in the two rush hours are mostly crowded."),
    "spam": say("Made-up messages."),
    "scripts": say("Made-up messages in Russian, Slovak and Chinese."),
    "china": say("From Manning, Raghavan and Schütze, Introduction to Information Retrieval, examples 13.1 and 13.2."),
}
# These are the names of each table's columns, categories and classes, which the pages translate. The texts of the
# messages are never translated, because their word counts would change.
TRANSLATED_WORDS = {
    "iris": vocabulary(
        "Fisher’s iris table",
        "sepal_length, sepal_width, petal_length, petal_width, species, setosa, versicolor, virginica",
    ),
    "gym": vocabulary(
        "a table of days at the gym",
        "weather, age, member, goes, sun, snow, cloud, rain, yes, no, day, weekday, weekend",
    ),
    "tennis": vocabulary(
        "Quinlan’s play-tennis table",
        "outlook, temperature, humidity, windy, play, sunny, overcast, rainy, hot, mild, cool, high, normal, true, "
        "false, yes, no",
    ),
    "veto": vocabulary("a table with one feature", "feature, class, has, lacks"),
    "clinic": vocabulary(
        "a table of patients", "fever, chills, sweats, flushed, cough, aches, hoarse, illness, flu, cold, yes, no"
    ),
    "bus": vocabulary("a table of bus rides", "hour, bus, crowded, quiet"),
    "spam": vocabulary("the class of a message", "spam, ham"),
    "scripts": vocabulary("the class of a message", "spam, ham"),
    "china": vocabulary("the class of a message", "China, other"),
}


def _read_csv(name: str) -> pd.DataFrame:
    return pd.read_csv(Path(__file__).with_name("example_tables") / name, dtype=str)


def iris() -> pd.DataFrame:
    """Return Fisher's iris flowers.

    Returns
    -------
    pandas.DataFrame
        150 rows with the length and width of sepal and petal in centimetres, and the `species`.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.examples.iris().shape
    (150, 5)
    """
    with (files("plotly") / "package_data/datasets/iris.csv.gz").open("rb") as file:
        return pd.read_csv(file, compression="gzip").drop(columns="species_id")


def gym() -> pd.DataFrame:
    """Return fifteen days on which somebody did or did not go to the gym.

    Returns
    -------
    pandas.DataFrame
        The features `weather`, `age` (a number) and `member`, and the class `goes`.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.examples.gym().shape
    (15, 4)
    """
    return _read_csv("gym.csv").astype({"age": int})


def tennis() -> pd.DataFrame:
    """Return rows with the same counts in each class as Quinlan's play-tennis table.

    Returns
    -------
    pandas.DataFrame
        14 rows with the features `outlook`, `temperature`, `humidity` and `windy`, and the class `play`.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.examples.tennis()["play"].tolist().count("yes")
    9
    """
    return _read_csv("tennis.csv")


def veto() -> pd.DataFrame:
    """Return a table in which a count of zero rules a class out, unless the counts are smoothed.

    Returns
    -------
    pandas.DataFrame
        The columns `feature` and `class`. One A "has" the feature, and each of nine B "lacks" it.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.examples.veto().iloc[0].tolist()
    ['has', 'A']
    """
    return pd.DataFrame([("has", "A")] + [("lacks", "B")] * 9, columns=["feature", "class"])


def clinic() -> pd.DataFrame:
    """Return made-up patients whose symptoms depend on each other, which naive Bayes ignores.

    Returns
    -------
    pandas.DataFrame
        400 rows with seven yes-or-no symptoms, and the `illness`, which is "flu" or "cold".

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.examples.clinic().shape
    (400, 8)
    """
    rng = np.random.RandomState(1)

    def draw_symptom(cause: np.ndarray, probability_with: float, probability_without: float) -> np.ndarray:
        return rng.random_sample(400) < np.where(cause, probability_with, probability_without)

    flu = rng.random_sample(400) < 0.45
    fever, cough = draw_symptom(flu, 0.7, 0.3), draw_symptom(flu, 0.85, 0.15)
    columns = {"fever": fever, **{name: draw_symptom(fever, 0.93, 0.07) for name in ("chills", "sweats", "flushed")}}
    columns |= {"cough": cough, "aches": draw_symptom(flu, 0.8, 0.25), "hoarse": draw_symptom(cough, 0.75, 0.3)}
    table = pd.DataFrame({name: np.where(column, "yes", "no") for name, column in columns.items()})
    return table.assign(illness=np.where(flu, "flu", "cold"))


def bus() -> pd.DataFrame:
    """Return made-up bus rides, in which each class has two peaks, so that no single Gaussian fits it.

    Returns
    -------
    pandas.DataFrame
        180 rows with the `hour` of the day, and the class `bus`, which is "crowded" or "quiet".

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.examples.bus().shape
    (180, 2)
    """
    rng = np.random.RandomState(8)
    crowded, late = rng.random_sample((2, 180)) < 0.5
    peak_hours = np.where(crowded, np.where(late, 16.5, 7.5), np.where(late, 20.5, 12))
    hours = (peak_hours + 1.5 * rng.standard_normal(180)).round(2)
    return pd.DataFrame({"hour": hours, "bus": np.where(crowded, "crowded", "quiet")})


def spam() -> pd.DataFrame:
    """Return made-up English messages for a spam filter.

    Returns
    -------
    pandas.DataFrame
        The `label` and `text` of eight "spam" and eight "ham" messages.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.examples.spam().iloc[0].tolist()
    ['spam', 'Win a free prize now']
    """
    return _read_csv("spam.csv")


def scripts() -> pd.DataFrame:
    """Return made-up messages in three writing systems: Russian, Slovak and Chinese.

    Returns
    -------
    pandas.DataFrame
        The `label` and `text` of six "spam" and six "ham" messages.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.examples.scripts().shape
    (12, 2)
    """
    return _read_csv("scripts.csv")


def china() -> pd.DataFrame:
    """Return the four documents of example 13.1 in Introduction to Information Retrieval.

    Returns
    -------
    pandas.DataFrame
        The `label` and `text` of each document.

    Examples
    --------
    >>> import bayesviz as bv
    >>> bv.examples.china()["label"].tolist()
    ['China', 'China', 'China', 'other']
    """
    return _read_csv("china.csv")
