"""Built-in tables. `CREDITS` says where the rows of each come from, and the pages show it."""

from importlib.resources import files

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
# Their columns, categories and classes. The texts of messages are never translated, as the counts would differ.
WORDS = {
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


def _rows(header: str, rows: str) -> pd.DataFrame:
    return pd.DataFrame([row.split() for row in rows.split(",")], columns=header.split())


def _messages(**by_label: list[str]) -> pd.DataFrame:
    return pd.DataFrame(
        [(label, text) for label, texts in by_label.items() for text in texts], columns=["label", "text"]
    )


def iris() -> pd.DataFrame:
    with (files("plotly") / "package_data/datasets/iris.csv.gz").open("rb") as file:
        return pd.read_csv(file, compression="gzip").drop(columns="species_id")


def gym() -> pd.DataFrame:
    return _rows(
        "weather age member goes",
        """sun 24 yes yes, sun 31 yes yes, sun 45 no yes, sun 52 no no,
        snow 22 yes yes, snow 38 no no, snow 47 yes no, snow 60 no no,
        cloud 27 yes yes, cloud 35 no yes, cloud 41 yes yes, cloud 44 no no,
        rain 29 yes yes, rain 33 yes no, rain 56 no no""",
    ).astype({"age": int})


def tennis() -> pd.DataFrame:
    return _rows(
        "outlook temperature humidity windy play",
        """sunny hot high true yes, sunny hot high true yes, overcast mild high true yes,
        overcast mild normal false yes, overcast mild normal false yes, overcast mild normal false yes,
        rainy cool normal false yes, rainy cool normal false yes, rainy cool normal false yes,
        sunny hot high true no, sunny hot high true no, sunny mild high true no,
        rainy mild high false no, rainy cool normal false no""",
    )


def veto() -> pd.DataFrame:
    return _rows("feature class", "has A" + ", lacks B" * 9)


def clinic() -> pd.DataFrame:
    rng = np.random.RandomState(1)

    def happens(cause: np.ndarray, given: float, otherwise: float) -> np.ndarray:
        return rng.random_sample(400) < np.where(cause, given, otherwise)

    flu = rng.random_sample(400) < 0.45
    fever, cough = happens(flu, 0.7, 0.3), happens(flu, 0.85, 0.15)
    columns = {"fever": fever, **{name: happens(fever, 0.93, 0.07) for name in ("chills", "sweats", "flushed")}}
    columns |= {"cough": cough, "aches": happens(flu, 0.8, 0.25), "hoarse": happens(cough, 0.75, 0.3)}
    table = pd.DataFrame({name: np.where(column, "yes", "no") for name, column in columns.items()})
    return table.assign(illness=np.where(flu, "flu", "cold"))


def bus() -> pd.DataFrame:
    rng = np.random.RandomState(8)
    crowded, late = rng.random_sample((2, 180)) < 0.5
    usual = np.where(crowded, np.where(late, 16.5, 7.5), np.where(late, 20.5, 12))
    hours = (usual + 1.5 * rng.standard_normal(180)).round(2)
    return pd.DataFrame({"hour": hours, "bus": np.where(crowded, "crowded", "quiet")})


def spam() -> pd.DataFrame:
    return _messages(
        spam=[
            "Win a free prize now",
            "Claim your free cash today",
            "Free entry: reply now to win cash",
            "Urgent: claim your prize before midnight",
            "Cheap loans, call now",
            "You are a winner, click to claim",
            "Free phone offer ends today",
            "Click now for your cash offer",
        ],
        ham=[
            "Are you free for lunch today",
            "The lecture moved to room four",
            "Call me after the lecture",
            "See you at lunch tomorrow",
            "Can you send me your notes",
            "Thanks for the notes, see you tomorrow",
            "Running late, start lunch without me",
            "Is the homework due today",
        ],
    )


def scripts() -> pd.DataFrame:
    return _messages(
        spam=[
            "Вы выиграли приз, звоните сейчас",
            "Бесплатный приз ждёт вас",
            "Vyhrali ste cenu, volajte ihneď",
            "Pôžička zadarmo, volajte ihneď",
            "恭喜中奖，免费领取奖品",
            "免费贷款，立即领取",
        ],
        ham=[
            "Увидимся завтра на лекции",
            "Завтра обед после лекции",
            "Uvidíme sa zajtra na prednáške",
            "Zajtra ideme na obed",
            "明天上课见",
            "明天一起吃午饭",
        ],
    )


def china() -> pd.DataFrame:
    return _messages(
        China=["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao"], other=["Tokyo Japan Chinese"]
    )
