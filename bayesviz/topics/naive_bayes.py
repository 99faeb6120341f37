"""What the lessons that fit naive Bayes share: the stops of α, the deviation's divisor, and held-out accuracy."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.base import subtract_row_max
from bayesviz.classifiers.evaluation import confusion_matrix
from bayesviz.kit import say

ALPHAS = kit.steps(0, 1, "0.02", *kit.steps("1.1", 2, "0.1"), "2.5", 3, 4, 5, 7, 10)
DIVISORS = {"n": say("n, as maximum likelihood does"), "n-1": say("n − 1, as most textbooks do")}


def held_out_report(
    joint: kit.Array, classes: kit.Array, y: kit.Array, named: Callable[[str], str], title: str = say("Held-out rows")
) -> tuple[Fraction, kit.Table]:
    """The accuracy and the confusion matrix, from log P(class, row). A row that rules out every class is wrong."""
    decided = np.flatnonzero(np.isfinite(joint).any(axis=1))
    counts = confusion_matrix(y[decided], classes[subtract_row_max(joint[decided]).argmax(axis=1)], classes)
    accuracy, names = Fraction(int(counts.trace()), len(y)), [named(str(label)) for label in classes]
    fields = {"title": title, "accuracy": kit.percent(accuracy), "rows": len(y), "undecided": len(y) - len(decided)}
    return accuracy, kit.Table(
        say("{title}: {accuracy} of {rows:,} right, {undecided:,} undefined", **fields)
        if fields["undecided"]
        else say("{title}: {accuracy} of {rows:,} right", **fields),
        [say("true class"), *(say("said {label}", label=name) for name in names)],
        [[name, *row] for name, row in zip(names, counts.tolist(), strict=True)],
    )
