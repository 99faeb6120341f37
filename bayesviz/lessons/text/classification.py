"""Classifies one message with the multinomial and the Bernoulli model, and breaks their log-odds down by word."""

from fractions import Fraction
from typing import Any

from bayesviz import kit
from bayesviz.classifiers.bag_of_words import BernoulliNB
from bayesviz.data.word_counts import tokenise
from bayesviz.kit import say
from bayesviz.lessons.text.corpus import MODEL_TITLES, CorpusSettings, fit_corpus
from bayesviz.lessons.text.settings import TextSettings
from bayesviz.topics.log_odds import ClassPair, log_ratio, top_two_classes
from bayesviz.topics.naive_bayes import HeldOutScore, score_held_out

WordTerms = list[tuple[str, float | None]]  # Each word has its log-likelihood ratio, or None if training never saw it.


@kit.remember
def _held_out_score(settings: CorpusSettings, model_name: str, alpha: Fraction) -> HeldOutScore | None:
    corpus = fit_corpus(settings)
    if not len(corpus.held_out_labels):
        return None
    model = corpus.models[model_name].smoothed_by(float(alpha))
    title = say("{model}, held out", model=MODEL_TITLES[model_name])
    log_joint = model.joint_log_likelihood(corpus.held_out_counts)
    return score_held_out(log_joint, model.classes_, corpus.held_out_labels, display_name=str, title=title)


@kit.remember
def _encode_message(settings: CorpusSettings, message: str) -> tuple[dict[str, int], Any]:
    """Return the position of each known word in the vocabulary, and the message as a row of word counts."""
    vocabulary = fit_corpus(settings).vocabulary
    return vocabulary.columns_of(tokenise(message)), vocabulary.count([message])


class ModelPrediction:
    """One model's prediction. If zero counts rule out every class, `log_posterior` is None and `error` says why."""

    def __init__(self, settings: TextSettings, model_name: str) -> None:
        corpus_settings = settings.only(CorpusSettings)
        known_words, counts = _encode_message(corpus_settings, settings.message)
        self.model = fit_corpus(corpus_settings).models[model_name].smoothed_by(float(settings.alpha))
        self.score = _held_out_score(corpus_settings, model_name, settings.alpha)
        self.word_indices = list(known_words.values())  # their positions in the vocabulary
        # This holds log P(word | class) for each known word of the message.
        self.word_logs = dict(zip(known_words, self.model.word_log_probs(self.word_indices), strict=True))
        try:
            self.log_posterior, self.error = self.model.predict_log_proba(counts)[0], ""
        except kit.InputError as error:
            self.log_posterior, self.error = None, str(error)

    def log_odds_terms(self, words: list[str], pair: ClassPair) -> WordTerms:
        """Return the terms that add up to the log-odds: the prior, and then the words in reading order."""
        terms: list[tuple[str, Any]] = [(say("(prior)"), self.model.class_log_prior_)]
        if isinstance(self.model, BernoulliNB):  # This model counts each word once, and counts the absent words too.
            terms += [(word, self.word_logs.get(word)) for word in dict.fromkeys(words)]
            terms.append((say("(absent words)"), self.model.log_prob_others_absent(self.word_indices)))
        else:
            terms += [(word, self.word_logs.get(word)) for word in words]
        return [(word, None if logs is None else log_ratio(logs, pair)) for word, logs in terms]


class TextResult:
    """Both models' predictions. The page compares the `pair` of classes that the multinomial model ranks highest."""

    def __init__(self, settings: TextSettings) -> None:
        self.settings, self.corpus = settings, fit_corpus(settings.only(CorpusSettings))
        self.words = tokenise(settings.message)
        self.predictions = {name: ModelPrediction(settings, name) for name in self.corpus.models}
        self.multinomial = self.predictions["multinomial"]
        if self.multinomial.log_posterior is None:
            raise kit.InputError(self.multinomial.error)
        self.class_names = list(map(settings.data.display_name, self.multinomial.model.classes_))
        self.best_class = int(self.multinomial.log_posterior.argmax())
        self.pair = top_two_classes(self.multinomial.log_posterior, self.class_names)
