"""Naive Bayes, TAN, SPODE and AODE in cross-validation on one table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from bayesviz import kit
from bayesviz.classifiers.base import GenerativeClassifier
from bayesviz.classifiers.counting import CountingClassifier
from bayesviz.classifiers.evaluation import folds, interleaved, score_folds
from bayesviz.classifiers.naive_bayes import CategoricalNB
from bayesviz.classifiers.one_dependence import AODE, SPODE, TAN, OneDependenceClassifier
from bayesviz.data.ranges import as_categories
from bayesviz.kit import plural, say
from bayesviz.lessons.dependence.settings import MAX_VALUES, linkable
from bayesviz.topics.records.columns import TableSettings
from bayesviz.topics.records.records import records

MAX_ROWS, FOLDS = 10_000, 10
Model = TypeVar("Model", bound=CountingClassifier)


@dataclass(frozen=True)
class Study:
    table: pd.DataFrame
    labels: kit.Array
    fold: kit.Array
    by_fold: list[pd.DataFrame]  # all rows, with numbers cut by each fold's training rows; empty if none are cut
    tested: pd.DataFrame  # each row as it is cut while its own fold is held out
    whole: TAN | AODE  # fitted to all rows: TAN, if they are complete
    information: kit.Array
    script: str
    note: str

    def held(self) -> kit.Array:
        """A mask of rows for each fold."""
        return self.fold == np.unique(self.fold)[:, None]

    def fitted(self, make: Callable[[], Model]) -> Iterator[Model]:
        """For each fold, a new model that has learnt from the other folds alone.

        Each is told of all the classes, so that one whose only row is held out still gets its smoothed probability.
        """
        for table, rows in zip(self.by_fold or repeat(self.table), self.held(), strict=False):
            yield make().partial_fit(table[~rows], self.labels[~rows], self.whole.classes_)


def _coded(table: pd.DataFrame) -> pd.DataFrame:
    """Small whole numbers are far quicker to count than text."""
    codes = table.apply(lambda column: column.factorize()[0].astype(np.int16))
    return codes.mask(codes < 0)


def _cut_by_fold(raw: pd.DataFrame, table: pd.DataFrame, fold: kit.Array) -> list[pd.DataFrame]:
    """`table` with the numbers of `raw` cut anew for each fold, so that no held-out row moves a range."""
    numbers = raw.select_dtypes("number")
    tables = [table.copy() for _ in np.unique(fold)]
    for each, coded in enumerate(kit.with_progress(tables, say("Cross-validating"))):
        coded[numbers.columns] = _coded(as_categories(numbers, training=fold != each))
    return tables


@kit.remember
def study_of(columns: TableSettings) -> Study:
    data, names = records(columns), linkable(columns)
    if len(names) < 2:
        raise kit.InputError(
            say(
                "Repair needs two features of at most {most:,} different values, and this table has one.",
                most=MAX_VALUES,
            )
        )
    # TAN learns from complete rows alone, so a fair contest gives its rivals no others.
    complete = data.features[names].notna().all(axis=1).to_numpy()
    in_each_class = pd.Series(complete).groupby(data.labels).sum()
    enough = complete.all() or (in_each_class.min() >= 2 and complete.sum() >= FOLDS)
    usable = np.flatnonzero(complete | (not enough))
    rows = usable[np.sort(interleaved(data.labels[usable])[:MAX_ROWS])]
    raw, labels = data.features[names].iloc[rows].reset_index(drop=True), data.labels[rows]
    cut, number = as_categories(raw), min(FOLDS, len(rows))
    table, fold = _coded(cut), folds(labels, number)
    by_fold = [] if cut.equals(raw) else _cut_by_fold(raw, table, fold)
    tested = pd.concat([coded[fold == each] for each, coded in enumerate(by_fold)]).sort_index() if by_fold else table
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
    if by_fold:
        notes.append(say("Numbers are cut at the quartiles of each fold’s training rows."))
    if raw.shape != (len(usable), len(data.features.columns)):
        notes.append(
            plural(
                "This view uses {n:,} row, and {features} features of at most {most:,} values.",
                "This view uses {n:,} rows, and {features} features of at most {most:,} values.",
                len(rows),
                features=len(names),
                most=MAX_VALUES,
            )
        )
    script = kit.code(
        """
        {data}
        X = X[{names!r}]
        {complete}
        rows = np.sort(bv.interleaved(y)[:{most}])
        X, y = X.iloc[rows], y[rows]
        fold = bv.folds(y, {folds})

        def validate(make):  # the accuracy and the log loss, with numbers cut anew for each fold
            right, loss = 0, 0
            for held in fold == np.unique(fold)[:, None]:
                cut = bv.as_categories(X, training=~held)
                model = make().partial_fit(cut[~held], y[~held], classes=np.unique(y))
                right += (model.predict(cut[held]) == y[held]).sum()
                loss -= model.predict_log_proba(cut[held])[model.classes_ == y[held, None]].sum()
            return float(right / len(y)), float(loss / len(y))
        """,
        data=data.script,
        names=names,
        complete="X, y = X.dropna(), y[X.notna().all(axis=1)]" if len(usable) < len(complete) else "",
        most=MAX_ROWS,
        folds=number,
    )
    whole = (TAN() if enough else AODE()).fit(table, labels)
    return Study(
        table,
        labels,
        fold,
        by_fold,
        tested,
        whole,
        whole.mutual_information(),
        script,
        kit.sentences(*notes, data.note),
    )


@kit.remember
def _trees(columns: TableSettings) -> list[TAN]:
    """For each fold, the whole tree without it. Fewer links are a matter of pruning."""
    study = study_of(columns)
    assert isinstance(study.whole, TAN)
    trees = study.fitted(TAN) if study.by_fold else map(study.whole.without, study.held())
    return [next(trees) for _ in kit.with_progress(study.held(), say("Growing TAN’s trees"))]


def _models(columns: TableSettings, name: str, setting: Any) -> Iterator[GenerativeClassifier]:
    """One for each fold."""
    study = study_of(columns)
    if name == "TAN":
        return (tree.pruned(setting) for tree in _trees(columns))
    if name == "naive":
        return study.fitted(lambda: CategoricalNB(prior_alpha=1))
    make: Callable[[], OneDependenceClassifier] = partial(SPODE, setting) if name == "SPODE" else AODE
    if study.by_fold:
        return study.fitted(make)
    # All folds share one table, and taking a fold's counts off is quicker than counting the other nine.
    return map(make().fit(study.table, study.labels).without, study.held())


@kit.remember
def score_of(columns: TableSettings, name: str, setting: Any) -> tuple[float, float] | None:
    """Accuracy and log loss, or None where the model cannot be fitted."""
    study = study_of(columns)
    if name == "TAN" and not isinstance(study.whole, TAN):
        return None
    try:
        return score_folds(_models(columns, name, setting), study.tested, study.labels, study.fold)
    except kit.InputError:
        return None
