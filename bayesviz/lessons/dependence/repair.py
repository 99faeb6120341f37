"""Checking the assumption on a table, and repairing it with TAN, SPODE and AODE."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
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
from bayesviz.figures.charts import bars, name_axis
from bayesviz.figures.graphs import Edge, dependence_panel, graph_panel
from bayesviz.figures.marks import Axis, Panel
from bayesviz.language.messages import listed, quoted
from bayesviz.language.writing import decimal, percent
from bayesviz.lessons.counted import counted
from bayesviz.lessons.dependence.settings import MOST_VALUES, DependenceSettings, linkable
from bayesviz.lessons.lesson import Answer, Frame, Scene, Step, Table
from bayesviz.lessons.records import Columns, records
from bayesviz.progress import stepwise

MOST_ROWS, FOLDS = 10_000, 10
TONES = ("naive", "series0", "series1", "series2")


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
def _study(columns: Columns) -> Study:
    data, names = records(columns), linkable(columns)
    if len(names) < 2:
        raise InputError(
            f"Repair needs two features of at most {MOST_VALUES:,} different values, and this table has one."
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
        notes.append("TAN learns from complete rows, and this table has too few.")
    elif not complete.all():
        notes.append(f"TAN needs complete rows, so all four models use those: {len(usable):,} of {len(complete):,}.")
    if not cut.equals(raw):
        notes.append("Numbers are cut into quarters.")
    if raw.shape != (len(usable), len(data.features.columns)):
        notes.append(f"This view uses {len(rows):,} rows, and {len(names)} features of at most {MOST_VALUES:,} values.")
    script = f"{data.script}X = X[{names!r}]\n"
    if len(usable) < len(complete):
        script += "X, y = X.dropna(), y[X.notna().all(axis=1)]\n"
    script += (
        f"rows = np.sort(bv.interleaved(y)[:{MOST_ROWS}])\n"
        f"X, y = bv.as_categories(X.iloc[rows]), y[rows]\nfold = bv.folds(y, {number})\n"
    )
    whole = (TAN() if enough else AODE()).fit(table, labels)
    return Study(
        table,
        labels,
        folds(labels, number),
        whole,
        whole.mutual_information(),
        script,
        " ".join([*notes, data.note]),
    )


@remember
def _trees(columns: Columns) -> list[TAN]:
    """For each fold, the whole tree without it. Fewer links are a matter of pruning."""
    study = _study(columns)
    assert isinstance(study.whole, TAN)
    return [study.whole.without(rows) for rows in stepwise(study.held(), "Growing TAN’s trees")]


def _models(columns: Columns, name: str, setting: Any) -> Iterator[Generative]:
    """One for each fold."""
    study = _study(columns)
    if name == "TAN":
        return (tree.pruned(setting) for tree in _trees(columns))
    if name == "naive Bayes":
        return (CategoricalNB(prior_alpha=1).fit(study.table[~rows], study.labels[~rows]) for rows in study.held())
    return map((SPODE(setting) if name == "SPODE" else AODE()).fit(study.table, study.labels).without, study.held())


@remember
def _score(columns: Columns, name: str, setting: Any) -> tuple[float, float] | None:
    """Accuracy and log loss, or None where the model cannot be fitted."""
    study = _study(columns)
    if name == "TAN" and not isinstance(study.whole, TAN):
        return None
    try:
        return validate(_models(columns, name, setting), study.table, study.labels, study.fold)
    except InputError:
        return None


@dataclass(frozen=True)
class Repair:
    settings: DependenceSettings
    study: Study
    tree: list[Edge]
    scores: dict[str, tuple[float, float] | None]


def compute(settings: DependenceSettings) -> Repair:
    columns = settings.only(Columns)
    study = _study(columns)
    names = list(study.table)
    if settings.parent not in names:
        raise InputError(f"There is no feature {quoted(settings.parent)} to be the super-parent. Choose another.")
    if settings.links >= len(names):
        raise InputError(
            f"A tree over {len(names)} features has at most {counted(len(names) - 1, 'link')}, not {settings.links}."
        )
    chosen = {"naive Bayes": None, "TAN": settings.links, "SPODE": settings.parent, "AODE": None}
    scores = {name: _score(columns, name, setting) for name, setting in chosen.items()}
    parents = study.whole.pruned(settings.links).parents_ if isinstance(study.whole, TAN) else {}
    return Repair(
        settings, study, [(names.index(parent), names.index(child)) for child, parent in parents.items()], scores
    )


def frame(repair: Repair) -> Frame:
    study, scores, names = repair.study, repair.scores, list(repair.study.table)
    parent, count = names.index(repair.settings.parent), len(names)
    accuracies = [percent(score[0]) if score else "undefined" for score in scores.values()]
    losses = [decimal(float(score[1])) if score else "undefined" for score in scores.values()]
    lengths = np.array([score or (0, 0) for score in scores.values()]).T
    widest = 1.2 * min(lengths[1].max(), 10) or 1
    rows = name_axis(list(scores))
    standings = listed(f"{text} for {name}" for name, text in zip(scores, accuracies, strict=True))
    return Frame(
        f"With {counted(repair.settings.links, 'link')} in TAN, cross-validated accuracy is {standings}.",
        [
            dependence_panel(names, study.information, repair.tree, (0, 0, 0.4, 1)),
            graph_panel("TAN: one parent each", count, repair.tree, (0.42, 0, 0.68, 0.63)),
            graph_panel(
                "SPODE", count, [(parent, j) for j in range(count) if j != parent], (0.42, 0.65, 0.545, 1), small=True
            ),
            graph_panel("AODE", count, combinations(range(count), 2), (0.555, 0.65, 0.68, 1), small=True),
            Panel(
                "Accuracy",
                Axis(0, 1, ticks={0: "0", 0.5: "50%", 1: "100%"}),
                rows,
                bars(lengths[0], accuracies, TONES),
                box=(0.69, 0, 1, 0.5),
                tall=0.5,
            ),
            Panel(
                "Log loss: lower is better",
                Axis(0, widest),
                rows,
                bars(lengths[1], losses, TONES, widest),
                box=(0.69, 0.5, 1, 1),
                tall=0.5,
            ),
        ],
        "A strong shade marks two features that say the same; TAN’s links are outlined. Every feature also depends on "
        f"the class. {study.note}",
    )


def scene(repair: Repair) -> Scene:
    study, settings, names = repair.study, repair.settings, list(repair.study.table)
    pairs = sorted(combinations(range(len(names)), 2), key=lambda pair: -study.information[pair])
    linked = {tuple(sorted(edge)) for edge in repair.tree}
    naive, averaged = (repair.scores[name] or (0, 0) for name in ("naive Bayes", "AODE"))
    return Scene(
        setup=f"In cross-validation on {len(study.labels):,} rows, naive Bayes gets {percent(naive[0])} right.",
        answer=Answer("What share does AODE get right?", averaged[0]),
        tables=[
            Table(
                "Cross-validation",
                ["model", "accuracy", "log loss"],
                [[name, *(score or ("undefined",) * 2)] for name, score in repair.scores.items()],
            ),
            Table(
                "Dependence within a class, strongest first",
                ["feature", "feature", "information, in nats", "linked in TAN"],
                [[names[i], names[j], float(study.information[i, j]), "yes" * ((i, j) in linked)] for i, j in pairs],
                {row for row, pair in enumerate(pairs) if pair in linked},
            ),
        ],
        working=[
            Step(
                "Conditional mutual information measures how much one feature a says about another, b, when the "
                "class c is already known. It is 0 exactly where the naive assumption holds in the table.",
                r"I(a; b \mid c) = \sum P(a, b, c) \log \frac{P(a, b \mid c)}{P(a \mid c)\,P(b \mid c)}",
            ),
            Step(
                "TAN links the features in the tree with the most information. SPODE gives them all the same "
                "parent. AODE averages the SPODEs of all parents. All four models add 1 to every count.",
                r"P(c \mid \text{row}) \propto P(c) \prod_j P(x_j \mid c, \text{parent of } x_j)",
            ),
            Step("Log loss is the mean of −log P(true class). Unlike accuracy, it punishes being sure and wrong."),
        ],
        script=study.script
        + f"print('TAN', bv.cross_validate(lambda: bv.TAN(links={settings.links}), X, y, fold))\n"
        * bool(repair.scores["TAN"])
        + "answer, log_loss = bv.cross_validate(bv.AODE, X, y, fold)",
    )
