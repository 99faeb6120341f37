"""Predicting with many hypotheses: P(label) = Σ P(h) P(label | h)."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction

from bayesviz.errors import InputError
from bayesviz.inference.table import keyed, listed_like, normalise
from bayesviz.language.messages import quoted, say
from bayesviz.language.reading import Written, probability
from bayesviz.language.writing import Exact, brief
from bayesviz.plottable import Plottable
from bayesviz.results import described


class Vote(Plottable):
    """Each hypothesis has a posterior weight, and predicts a label or a probability for each label.

    The errors are exact expectations, with the truth drawn by those same weights.
    """

    def __init__(self, weights: Mapping[str, Written], predictions: Mapping[str, str | Mapping[str, Written]]) -> None:
        weights, predictions = listed_like(weights, predictions), listed_like(predictions, weights)
        weights, predictions = keyed(weights, say("The weights")), keyed(predictions, say("The predictions"))
        if set(weights) != set(predictions):
            raise InputError(say("Each hypothesis needs both a weight and a prediction."))
        self.weights = normalise(weights, "weight")
        given = {h: _distribution(h, predictions[h]) for h in weights}
        labels = dict.fromkeys(label for each in given.values() for label in each)
        self.predictions = {h: {label: each.get(label, Fraction(0)) for label in labels} for h, each in given.items()}
        self.chances: dict[str, Fraction] = {
            label: Exact(sum(self.weights[h] * self.predictions[h][label] for h in weights)) for label in labels
        }
        self.heaviest, self.winners = _best(self.weights), _best(self.chances)

    def __repr__(self) -> str:
        errors = {"map_error": self.map_error, "vote_error": self.vote_error, "gibbs_error": self.gibbs_error}
        return described(self, chances=self.chances, **errors)

    @property
    def map_answers(self) -> dict[str, Fraction]:
        """How often the heaviest hypothesis gives each answer. Ties are broken by lot."""
        answers: dict[str, Fraction] = {}
        for h in self.heaviest:
            for label in (best := _best(self.predictions[h])):
                answers[label] = answers.get(label, 0) + Fraction(1, len(self.heaviest) * len(best))
        return answers

    @property
    def map_error(self) -> Fraction:
        return self._error(self.map_answers)

    @property
    def vote_error(self) -> Fraction:
        return self._error({self.winners[0]: Fraction(1)})

    @property
    def gibbs_error(self) -> Fraction:
        """Draw a hypothesis by its weight, and then a label from its prediction. At most twice the vote's error."""
        return self._error(self.chances)

    def _error(self, answers: Mapping[str, Fraction]) -> Fraction:
        return Exact(1 - sum(share * self.chances[label] for label, share in answers.items()))


def _best(values: Mapping[str, Fraction]) -> list[str]:
    return [name for name, value in values.items() if value == max(values.values())]


def _distribution(h: Hashable, prediction: str | Mapping[str, Written]) -> dict[str, Fraction]:
    if isinstance(prediction, str) or not isinstance(prediction, Iterable):
        return {prediction: Fraction(1)}
    chances = {
        label: probability(p, say("The chance that {name} gives to {label}", name=quoted(h), label=quoted(label)))
        for label, p in keyed(prediction, say("A prediction")).items()
    }
    if (total := sum(chances.values())) != 1:
        raise InputError(
            say(
                "The predictions of {name} add up to {total}, but must add up to 1.",
                name=quoted(h),
                total=brief(total, 6),
            )
        )
    return chances
