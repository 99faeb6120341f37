"""Smoothing and class priors, on top of the table and its row."""

from fractions import Fraction
from typing import Self

from bayesviz.classifiers.naive_bayes import NaiveBayes
from bayesviz.kit.cells import Weights
from bayesviz.kit.controls import Seed, Slider
from bayesviz.kit.typed import typed_priors
from bayesviz.language.messages import plural, quoted, say
from bayesviz.topics.naive_bayes import ALPHAS
from bayesviz.topics.records.columns import Columns
from bayesviz.topics.records.records import records
from bayesviz.topics.records.row import Asked
from bayesviz.topics.records.weighing import fitted_to


class NaiveSettings(Asked):
    data = Asked.data.changed(resets=(*Asked.data.resets, "priors"))
    label = Asked.label.changed(resets=("priors",))
    alpha = Slider(
        say("Smoothing, α"),
        lambda s: Fraction(s.data == "file"),
        ALPHAS,
        limits=(0, 1_000),
        lead=True,
        help=say("Added to every count, as if each value had been seen α more times in each class."),
    )
    priors = Weights(
        say("Class priors"), (), fields=lambda s: dict.fromkeys(s.classes()), blank=say("as in the rows"), rare=True
    )
    seed = Seed(say("Invented rows"), 0, say("Invent other rows"), rare=True)

    def classes(self) -> list[str]:
        return records(self.only(Columns)).classes

    def following(self, earlier: Self) -> Self:
        """A prior stays with its class."""
        settings = super().following(earlier)
        if not self.priors or self.priors != earlier.priors or settings.classes() == earlier.classes():
            return settings
        if settings.label != self.renamed(earlier).get(earlier.label):
            return settings.without("priors")
        by_class = dict(zip(earlier.classes(), self.priors, strict=False))
        priors = tuple(by_class.get(name, "") for name in settings.classes())
        return settings.but(priors=priors if any(priors) else ())

    def model(self) -> NaiveBayes:
        weights, classes = None, list(map(quoted, self.classes()))
        if self.priors:
            counted = plural("{n} class", "{n} classes", len(classes))
            weights = typed_priors([each or "" for each in self.priors], classes, counted)
        return fitted_to(self.only(Columns), self.ddof)[0].smoothed_by(float(self.alpha), weights)
