"""Classifies one message with both models, and breaks each model's log-odds down by word.

A model's `kind` is "multinomial" or "bernoulli".
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from bayesviz import kit
from bayesviz.classifiers.bag_of_words import BagOfWords, BernoulliNB
from bayesviz.data.text import tokenise
from bayesviz.kit import say
from bayesviz.lessons.text.corpus import MODEL_NAMES, Corpus, CorpusSettings, fit_corpus
from bayesviz.lessons.text.settings import TextSettings
from bayesviz.topics.log_odds import ClassPair, log_ratio, top_two_classes
from bayesviz.topics.naive_bayes import HeldOutScore, score_held_out

WordTerms = list[tuple[str, float | None]]  # Each word has its log-likelihood ratio, or None if training never saw it.


@dataclass(frozen=True)
class ModelPrediction:
    model: BagOfWords
    word_logs: dict[str, kit.Array]  # log P(word | class) for each known word of the message
    log_posterior: kit.Array | None  # None if zero counts rule out every class, which `error` then explains
    error: str
    score: HeldOutScore | None


@dataclass(frozen=True)
class TextResult:
    settings: TextSettings
    corpus: Corpus
    words: list[str]
    word_indices: list[int]  # the known words' positions in the vocabulary
    predictions: dict[str, ModelPrediction]
    class_names: list[str]
    # The multinomial model decides which classes the page talks about. If it has no posterior, `compute` raises.
    multinomial_log_posterior: kit.Array
    best_class: int
    pair: ClassPair

    def log_odds_terms(self, kind: str) -> WordTerms:
        """Return the terms that add up to a model's log-odds: the prior, and then the words in reading order."""
        model, word_logs = self.predictions[kind].model, self.predictions[kind].word_logs
        words = self.words if kind == "multinomial" else dict.fromkeys(self.words)
        terms = [(say("(prior)"), model.class_log_prior_), *((word, word_logs.get(word)) for word in words)]
        if isinstance(model, BernoulliNB):
            terms.append((say("(absent words)"), model.log_prob_others_absent(self.word_indices)))
        return [(word, None if logs is None else log_ratio(logs, self.pair)) for word, logs in terms]


@kit.remember
def _held_out_score(settings: CorpusSettings, kind: str, alpha: Fraction) -> HeldOutScore | None:
    corpus = fit_corpus(settings)
    if not len(corpus.held_out_labels):
        return None
    model = corpus.models[kind].smoothed_by(float(alpha))
    title = say("{model}, held out", model=MODEL_NAMES[kind])
    log_joint = model.joint_log_likelihood(corpus.held_out_counts)
    return score_held_out(log_joint, model.classes_, corpus.held_out_labels, str, title)


@kit.remember
def _encode_message(settings: CorpusSettings, message: str) -> tuple[dict[str, int], Any]:
    """Return the position of each known word in the vocabulary, and the message as a row of word counts."""
    vocabulary = fit_corpus(settings).vocabulary
    return vocabulary.columns_of(tokenise(message)), vocabulary.count([message])


def compute(settings: TextSettings) -> TextResult:
    corpus_settings = settings.only(CorpusSettings)
    corpus = fit_corpus(corpus_settings)
    known_words, counts = _encode_message(corpus_settings, settings.message)
    indices, predictions = list(known_words.values()), {}
    for kind, fitted in corpus.models.items():
        model = fitted.smoothed_by(float(settings.alpha))
        score = _held_out_score(corpus_settings, kind, settings.alpha)
        word_logs = dict(zip(known_words, model.word_log_probs(indices), strict=True))
        try:
            predictions[kind] = ModelPrediction(model, word_logs, model.predict_log_proba(counts)[0], "", score)
        except kit.InputError as error:
            predictions[kind] = ModelPrediction(model, word_logs, None, str(error), score)
    multinomial = predictions["multinomial"]
    if (log_posterior := multinomial.log_posterior) is None:
        raise kit.InputError(multinomial.error)
    words = tokenise(settings.message)
    names = list(map(settings.data.display_name, multinomial.model.classes_))
    best_class = int(log_posterior.argmax())
    pair = top_two_classes(log_posterior, names)
    return TextResult(settings, corpus, words, indices, predictions, names, log_posterior, best_class, pair)
