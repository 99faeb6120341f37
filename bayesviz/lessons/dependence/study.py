"""Naive Bayes, TAN, SPODE and AODE in cross-validation on one table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.classifiers.base import Generative
from bayesviz.classifiers.evaluation import folds, interleaved, validate
from bayesviz.classifiers.naive_bayes import CategoricalNB
from bayesviz.classifiers.one_dependence import AODE, SPODE, TAN
from bayesviz.data.roles import as_categories
from bayesviz.errors import InputError
from bayesviz.kit.scene import code
from bayesviz.language.messages import plural, say, sentences
from bayesviz.lessons.dependence.settings import MOST_VALUES, linkable
from bayesviz.progress import stepwise
from bayesviz.topics.records.columns import Columns
from bayesviz.topics.records.records import records

MOST_ROWS, FOLDS = 10_000, 10


@dataclass(frozen=True)
class Study:
    table: pd.DataFrame
    labels: Array
    fold: Array
    whole: TAN | AODE  # fitted to all rows: TAN, if they are complete
    information: Array
    script: str
    note: str

    def held(self) -> Array:
        """A mask of rows for each fold."""
        return self.fold == np.unique(self.fold)[:, None]


@remember
def study_of(columns: Columns) -> Study:
    data, names = records(columns), linkable(columns)
    if len(names) < 2:
        raise InputError(
            say(
                "Repair needs two features of at most {most:,} different values, and this table has one.",
                most=MOST_VALUES,
            )
        )
    # TAN learns from complete rows alone, so a fair contest gives its rivals no others.
    complete = data.features[names].notna().all(axis=1).to_numpy()
    in_each_class = pd.Series(complete).groupby(data.labels).sum()
    enough = complete.all() or (in_each_class.min() >= 2 and complete.sum() >= FOLDS)
    usable = np.flatnonzero(complete | (not enough))
    rows = usable[np.sort(interleaved(data.labels[usable])[:MOST_ROWS])]
    raw, labels = data.features[names].iloc[rows], data.labels[rows]
    cut = as_categories(raw)
    codes = cut.apply(lambda column: column.factorize()[0].astype(np.int16))  # far quicker to count than text
    table, number = codes if enough else codes.mask(codes < 0), min(FOLDS, len(rows))
    notes = []
    if not enough:
        notes.append(say("TAN learns from complete rows, and this table has too few."))
    elif not complete.all():
        notes.append(
            say(
                "TAN needs complete rows, so all four models use those: {used:,} of {all:,}.",
                used=len(usable),
                all=len(complete),
            )
        )
    if not cut.equals(raw):
        notes.append(say("Numbers are cut into quarters."))
    if raw.shape != (len(usable), len(data.features.columns)):
        notes.append(
            plural(
                "This view uses {n:,} row, and {features} features of at most {most:,} values.",
                "This view uses {n:,} rows, and {features} features of at most {most:,} values.",
                len(rows),
                features=len(names),
                most=MOST_VALUES,
            )
        )
    script = code(
        """
        {data}
        X = X[{names!r}]
        {complete}
        rows = np.sort(bv.interleaved(y)[:{most}])
        X, y = bv.as_categories(X.iloc[rows]), y[rows]
        fold = bv.folds(y, {folds})
        """,
        data=data.script,
        names=names,
        complete="X, y = X.dropna(), y[X.notna().all(axis=1)]" if len(usable) < len(complete) else "",
        most=MOST_ROWS,
        folds=number,
    )
    whole = (TAN() if enough else AODE()).fit(table, labels)
    return Study(
        table,
        labels,
        folds(labels, number),
        whole,
        whole.mutual_information(),
        script,
        sentences(*notes, data.note),
    )


@remember
def _trees(columns: Columns) -> list[TAN]:
    """For each fold, the whole tree without it. Fewer links are a matter of pruning."""
    study = study_of(columns)
    assert isinstance(study.whole, TAN)
    return [study.whole.without(rows) for rows in stepwise(study.held(), say("Growing TAN’s trees"))]


def _models(columns: Columns, name: str, setting: Any) -> Iterator[Generative]:
    """One for each fold."""
    study = study_of(columns)
    if name == "TAN":
        return (tree.pruned(setting) for tree in _trees(columns))
    if name == "naive":
        return (CategoricalNB(prior_alpha=1).fit(study.table[~rows], study.labels[~rows]) for rows in study.held())
    return map((SPODE(setting) if name == "SPODE" else AODE()).fit(study.table, study.labels).without, study.held())


@remember
def score_of(columns: Columns, name: str, setting: Any) -> tuple[float, float] | None:
    """Accuracy and log loss, or None where the model cannot be fitted."""
    study = study_of(columns)
    if name == "TAN" and not isinstance(study.whole, TAN):
        return None
    try:
        return validate(_models(columns, name, setting), study.table, study.labels, study.fold)
    except InputError:
        return None
