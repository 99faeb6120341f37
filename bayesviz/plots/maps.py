"""Who wins where on a plane: by a fitted classifier, or by the Bayes rule of a mixture."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from bayesviz.arrays import Array
from bayesviz.classifiers.labels import classes_of, flat_labels
from bayesviz.data.mixture import Mixture
from bayesviz.errors import InputError
from bayesviz.kit.charts import shorten, shorten_all
from bayesviz.kit.marks import Line, Mark
from bayesviz.kit.palette import MAX_CLASSES, class_tone
from bayesviz.kit.scene import Frame
from bayesviz.language.messages import plural, quoted, say, sentences
from bayesviz.language.writing import percent
from bayesviz.plots.asking import Asked
from bayesviz.topics.plane.dataset import rows_to_draw
from bayesviz.topics.plane.regions import Plane, Regions, class_dots, ellipse, mistake_rings, point_marks

LONGEST_TITLE = 45
FEW_CENTRES = 8  # the rings of more would hide the boundary


def boundary_frame(model: Any, X: Any, y: Any) -> Frame:
    asked = Asked(model, X)
    y, whole = flat_labels(y, len(asked.points)), ~np.isnan(asked.points).any(axis=1)
    if not whole.any():
        raise InputError(say("Every row lacks a value, so there is no point to draw."))
    points, answers = asked.points[whole], asked.answers(asked.points[whole])
    classes = np.asarray(model.classes_) if hasattr(model, "classes_") else classes_of(y)
    answers, names = _answered(answers, classes), _names(classes)
    labels = pd.Index(classes).get_indexer(y[whole])
    if (labels < 0).any():
        label = quoted(y[whole][labels.argmin()])
        raise InputError(say("The label {label} is not among the model's classes.", label=label))
    try:
        plane = _plane(points, asked.features)
        regions = _regions(asked, plane, classes, names)
    except (ValueError, IndexError):  # a model of counts or of logarithms refuses a margin that reaches below 0
        plane = _plane(points, asked.features, spare=0)
        regions = _regions(asked, plane, classes, names)
    shown, wrong = rows_to_draw(len(points)), answers != labels
    marks = [*regions, *point_marks(points, labels, names, shown)]
    if wrong.any():
        marks.append(mistake_rings(points[shown[wrong[shown]]], len(shown)))
    headline = sentences(
        plural(
            "{model} is wrong on {wrong:,} of {n:,} point: {error}.",
            "{model} is wrong on {wrong:,} of {n:,} points: {error}.",
            len(points),
            model=asked.name,
            wrong=wrong.sum(),
            error=percent(wrong.mean()),
        ),
        _incomplete(int((~whole).sum())),
        thinned(len(shown), len(points)),
    )
    return Frame(headline, [plane.panel("", marks)])


def mixture_frame(world: Mixture) -> Frame:
    if world.n_features_in_ != 2:
        raise InputError(say("A mixture is drawn over two features, not {given:,}.", given=world.n_features_in_))
    names, labels = _names(world.classes_), world.centre_classes
    roots = np.linalg.cholesky(world.covariances)
    outlines = np.array([ellipse(centre, root) for centre, root in zip(world.centres, roots, strict=True)])
    asked = Asked(world, world.centres)
    plane = _plane(outlines.reshape(-1, 2), asked.features)
    apart = np.pad(outlines, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
    opacity = 1 if len(labels) <= FEW_CENTRES else 0.4
    rings = [
        Line(*apart[labels == c].reshape(-1, 2).T, tone=class_tone(c), width=0.09, opacity=opacity)
        for c in range(len(names))
    ]
    centres = [replace(dots, size=0.9) for dots in class_dots(world.centres, labels, names)]
    headline = say(
        "The Bayes rule errs {error} of the time. Each ring holds 95% of its centre’s points.",
        error=percent(world.bayes_error()),
    )
    return Frame(headline, [plane.panel("", [*_regions(asked, plane, world.classes_, names), *rings, *centres])])


def thinned(shown: int, among: int) -> str:
    sentence = say("{shown:,} of the points are drawn, picked at random.", shown=shown)
    return sentence if shown < among else ""


def _incomplete(rows: int) -> str:
    sentence = plural("{n:,} row lacks a value, and is left out.", "{n:,} rows lack a value, and are left out.", rows)
    return sentence if rows else ""


def _names(classes: Array) -> tuple[str, ...]:
    if len(classes) < 2:
        raise InputError(say("There is only the class {label}, so there is no boundary.", label=quoted(classes[0])))
    if len(classes) > MAX_CLASSES:
        raise InputError(
            say("A figure tells up to {most} classes apart, not {given:,}.", most=MAX_CLASSES, given=len(classes))
        )
    return tuple(shorten_all([str(name) or say("(empty)") for name in classes]))


def _answered(answers: Array, classes: Array) -> Array:
    """As positions among the classes."""
    positions = pd.Index(classes).get_indexer(answers)
    if (positions < 0).any():
        answer = quoted(answers[positions.argmin()])
        raise InputError(say("The model answers {answer}, which is no class. Give a classifier.", answer=answer))
    return positions


def _plane(points: Array, features: tuple[str, str], spare: float = 0.06) -> Plane:
    """Where the two ranges are alike, a unit is equally long on both axes, so that distances look right."""
    across, up = (shorten(name, LONGEST_TITLE) for name in features)
    plane = Plane.around(points, (across, up), spare, least=1e-12)
    return replace(plane, square=bool(0.7 <= np.ptp(plane.x) / np.ptp(plane.y) <= 2.5))


def _regions(asked: Asked, plane: Plane, classes: Array, names: tuple[str, ...]) -> list[Mark]:
    """Colours go by `predict` alone. Shades go by probabilities or scores, if those agree with it everywhere."""
    cells = plane.cells()
    winners = _answered(asked.answers(cells), classes)
    won, chances = np.eye(len(classes))[winners], asked.chances(cells)
    if chances is not None and _agree(chances, won):
        scores = chances
    elif (decisions := asked.decisions(cells)) is not None and _agree(decisions, won):
        best, second = np.sort(decisions, axis=1).T[[-1, -2]]
        scores = decisions / (np.quantile(best - second, 0.9) or 1)
    else:
        scores = won
    # A tie goes to the class that the model picks, which need not be the first.
    scores = scores + 2e-9 * won * (scores.argmax(axis=1) != winners)[:, None]
    regions = Regions(plane, scores.T, np.arange(len(classes)))
    shading = regions.shading()
    if chances is not None and chances.shape == won.shape and np.isfinite(chances).all():
        shading = replace(shading, values=_verdicts(winners, (chances * won).sum(axis=1), names))
    return [shading, regions.boundary()]


def _agree(scores: Array, won: Array) -> bool:
    if scores.shape != won.shape or not np.isfinite(scores).all():
        return False
    return bool(((scores * won).sum(axis=1) >= scores.max(axis=1) - 1e-9).all())


def _verdicts(winners: Array, chances: Array, names: tuple[str, ...]) -> list[str]:
    """Short, since a figure holds one for each cell. Only a chance of 1 is written as 100%."""
    hundredths = np.where(chances < 1, np.minimum(np.rint(100 * chances), 99.5), 100)
    texts = {share: "> 99%" if share == 99.5 else f"{share:.0f}%" for share in np.unique(hundredths).tolist()}
    said = {
        (label, share): say("P({label}) = {chance}", label=name, chance=text)
        for label, name in enumerate(names)
        for share, text in texts.items()
    }
    return [said[each] for each in zip(winners.tolist(), hundredths.tolist(), strict=True)]
