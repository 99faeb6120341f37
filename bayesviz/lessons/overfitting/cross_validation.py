"""The tab that chooses the k of kNN by cross-validation, without using the test set."""

from dataclasses import replace

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.cross_validation import knn_fold_errors
from bayesviz.classifiers.knn import KNN
from bayesviz.classifiers.splits import folds
from bayesviz.kit import plural, say
from bayesviz.lessons.overfitting.settings import POLYNOMIAL_PROMPTS, OverfittingSettings
from bayesviz.topics.error_curves import Curves, error_table
from bayesviz.topics.points_2d.knn import MAX_K, KNNFits, k_slider, knn_fits, knn_title, possible_ks
from bayesviz.topics.points_2d.marks import star
from bayesviz.topics.points_2d.panels import error_curves, fit_marks, points_only, points_panel
from bayesviz.topics.points_2d.settings import DataSettings, is_generated

MAX_FOLDS = 10
METRICS = {"euclidean": say("Euclidean"), "manhattan": say("Manhattan"), "chebyshev": say("Chebyshev")}
VOTES = {"uniform": say("All equal"), "distance": say("Weighted by 1 / distance")}
SCALING_STEP = kit.Step(
    say("The features are standardised anew for each part, by the mean and standard deviation of the rest.")
)


class ValidationSettings(OverfittingSettings):
    k = k_slider(default=1, ks=possible_ks, lead=True)  # the main slider of the page
    metric = kit.Choice(say("Distance"), "euclidean", METRICS, rare=True)  # under “More settings”
    weights = kit.Choice(say("Votes"), "uniform", VOTES, rare=True)


class ValidationErrors:
    """Entry k − 1 of `errors` is the mean error of kNN over the folds."""

    def __init__(self, settings: DataSettings, metric: str, weights: str) -> None:
        fits = knn_fits(settings, metric, weights)
        data, n = fits.data, len(fits.data.points)
        self.n_folds = min(MAX_FOLDS, n)
        fold_of_row = folds(data.labels, self.n_folds)
        # k cannot exceed the number of points that are left when the largest fold is held out.
        model = KNN(min(MAX_K, n - np.bincount(fold_of_row).max()), metric, weights)
        by_fold = knn_fold_errors(model, data.points, data.labels, fold_of_row, standardise=bool(data.scale))
        self.ks = fits.ks[: model.k]
        self.errors = by_fold.mean(axis=0)
        self.standard_errors = by_fold.std(axis=0, ddof=1) / np.sqrt(self.n_folds)
        # A tie goes to the largest k, which gives the smoothest boundary.
        self.best_k = int(self.ks[self.errors < self.errors.min() + 1e-12][-1])
        self.curves = self._curves(fits)

    def _curves(self, fits: KNNFits) -> Curves:
        data, ks, n = fits.data, fits.ks, len(fits.data.points)
        ticks = {float(k): kit.Numeral(f"{k}\n{kit.decimal(n / k, 2)}") for k in (1, 3, 10, 30, 100) if k in ks}
        x = kit.Axis(0.9, 1.1 * len(ks), say("k, and under it the flexibility n/k"), ticks=ticks, log=True)
        padded = np.pad(self.errors, (0, len(ks) - len(self.ks)), constant_values=np.nan)
        errors = {"training": fits.training_errors, "validation": padded, "test": fits.test_errors}
        curves = error_curves(data, x, ks, errors)
        low, high = self.errors - self.standard_errors, self.errors + self.standard_errors
        band = kit.band(self.ks, low, high, tone="validation")
        best = np.array([self.best_k, self.errors[self.best_k - 1]])
        choice = star(best, tone="validation", part="choice", name=say("its choice"))  # A slide can hide it by `part`.
        return replace(curves, marks=[band, *curves.marks, choice])


_cross_validate = kit.remember(ValidationErrors)


class ValidationResult:
    def __init__(self, settings: ValidationSettings) -> None:
        arguments = settings.data_settings(), settings.metric, settings.weights
        self.settings, self.fits = settings, knn_fits(*arguments)
        self.fit = self.fits.fit_at(settings.k)
        self.validation = _cross_validate(*arguments)


def frame(result: ValidationResult) -> kit.Frame:
    k, validation, data = result.settings.k, result.validation, result.fits.data
    errors_at_k = result.fit.errors()
    fields = {"k": k, "errors": result.fit.describe_errors(), "best": validation.best_k}
    if k <= len(validation.errors):
        errors_at_k["validation"] = float(validation.errors[k - 1])
        headline = say(
            "k = {k} has {errors}; cross-validation estimates {estimate}, and picks k = {best}.",
            estimate=kit.percent(errors_at_k["validation"]),
            **fields,
        )
    else:
        headline = say("k = {k} has {errors}; cross-validation picks k = {best}.", **fields)
    note = say(
        "Cross-validation tests on each of {folds} parts of the training points in turn; the band is one standard "
        "error. The test set plays no part in its choice.",
        folds=validation.n_folds,
    )
    panels = [
        points_panel(data, knn_title(k), fit_marks(result.settings, result.fit, result.fits.region_marks(k))),
        validation.curves.panel(say("Error for each k"), k, errors_at_k, aspect=0.9),
    ]
    return kit.Frame(headline, panels, kit.sentences(note, data.remarks))


def solution(result: ValidationResult) -> kit.Scene:
    settings, validation, data = result.settings, result.validation, result.fits.data
    n, ks = len(data.points), validation.ks
    columns = {
        "k": ks,
        "n/k": n / ks,
        say("training"): result.fits.training_errors,
        say("cross-validated"): validation.errors,
        say("± standard error"): validation.standard_errors,
        say("test"): result.fits.test_errors,
    }
    return kit.Scene(
        setup=plural(
            "kNN learns from {n:,} point, and k may be anything from 1 to {most}.",
            "kNN learns from {n:,} points, and k may be anything from 1 to {most}.",
            n,
            most=len(ks),
        ),
        answer=kit.Answer(say("Which k does cross-validation pick?"), validation.best_k),
        tables=[error_table(say("Error for each k"), columns, highlight=validation.best_k)],
        working=[
            kit.Step(
                say(
                    "Cut the n training points into {folds} parts with the same mix of classes. For each part f, fit "
                    "to the rest and find the error on f. Pick the k with the lowest mean; among equals, the largest.",
                    folds=validation.n_folds,
                ),
                say(r"\text{{CV}}(k) = \frac{{1}}{{{folds}}} \sum_f \text{{error}}_f(k)", folds=validation.n_folds),
            ),
            *([SCALING_STEP] if data.scale else []),
            kit.Step(
                say(
                    "kNN behaves as if it cut the plane into about n/k patches, with one free number in each: small k "
                    "is flexible."
                )
            ),
        ],
        script=kit.code(
            """
            {data}
            model = bv.KNN({most}, {s.metric!r}, {s.weights!r})
            errors = bv.knn_fold_errors(model, X, y, bv.folds(y, {folds}){scaling}).mean(axis=0)
            print(errors)
            answer = np.flatnonzero(errors < errors.min() + 1e-12)[-1] + 1
            """,
            data=data.script,
            scaling=", standardise=True" if data.scale else "",
            most=len(ks),
            s=settings,
            folds=validation.n_folds,
        ),
    )


def prompts(settings: ValidationSettings) -> list[kit.Action]:
    """Return the buttons under “Try this”. Each has an id, a label and the settings that it changes."""
    compare_samples = kit.Action("twenty", say("See twenty samples disagree"), view="variance")
    return [compare_samples, *POLYNOMIAL_PROMPTS] if is_generated(settings) else POLYNOMIAL_PROMPTS


VIEW = kit.View(
    say("Why is zero training error bad news?"),
    ValidationSettings,
    ValidationResult,
    frame,
    solution,
    slug="k",
    name=say("Choosing k"),
    problem=say(
        "kNN with k = 1 gets every training point right, yet it does badly on new points. How can you choose k when "
        "you have no new points to try it on?"
    ),
    picture=say("A map of the classes with the fitted boundaries, beside error curves over the slider’s range."),
    idea=say(
        "A flexible model can fit the accidents of one sample as well as the pattern behind it. Its training error "
        "then falls while its error on new points rises. Cross-validation estimates that second error from the "
        "training points alone, and more data or a prior reins the model in."
    ),
    mistake=say(
        "Choosing the model with the lowest training error. That always picks k = 1, where each point is its own "
        "nearest neighbour, so distinct points are never wrong however noisy their labels are."
    ),
    prompts=prompts,
    unfitted=points_only,  # the picture when no model can be fitted
)
