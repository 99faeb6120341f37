"""One message put to both models, word by word."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.classifiers.bag_of_words import BagOfWords, BernoulliNB
from bayesviz.data.text import tokenise
from bayesviz.kit import plural, say
from bayesviz.lessons.text.corpus import MODEL_NAMES, Corpus, Messages, corpus_of
from bayesviz.lessons.text.figures import underflow_panel, word_panel
from bayesviz.lessons.text.settings import TextSettings
from bayesviz.topics.evidence import pull, pull_text
from bayesviz.topics.naive_bayes import held_out_report


@kit.remember
def _report(messages: Messages, kind: str, alpha: Fraction) -> tuple[Fraction, kit.Table] | None:
    corpus = corpus_of(messages)
    if not len(corpus.held_labels):
        return None
    model = corpus.models[kind].smoothed_by(float(alpha))
    joint = model.joint_log_likelihood(corpus.held_counts)
    return held_out_report(
        joint, model.classes_, corpus.held_labels, str, say("{model}, held out", model=MODEL_NAMES[kind])
    )


@kit.remember
def _message(messages: Messages, message: str) -> tuple[dict[str, int], Any]:
    """The columns of its known words, and its counts."""
    vocabulary = corpus_of(messages).vocabulary
    return vocabulary.columns_of(tokenise(message)), vocabulary.count([message])


@dataclass(frozen=True)
class Reading:
    """One model's reading of the message. `terms` has log P(word | class) for each of its known words."""

    model: BagOfWords
    terms: dict[str, kit.Array]
    log_posterior: kit.Array | None
    problem: str
    report: tuple[Fraction, kit.Table] | None


@dataclass(frozen=True)
class Filtering:
    settings: TextSettings
    corpus: Corpus
    words: list[str]
    columns: dict[str, int]  # of the known words
    readings: dict[str, Reading]
    names: list[str]
    log_posterior: kit.Array  # by the multinomial model

    def rivals(self) -> list[int]:
        return sorted(np.argsort(-self.log_posterior, kind="stable")[:2].tolist())


def compute(settings: TextSettings) -> Filtering:
    messages = settings.only(Messages)
    corpus, (columns, counts), readings = corpus_of(messages), _message(messages, settings.message), {}
    for kind, counted in corpus.models.items():
        model, report = counted.smoothed_by(float(settings.alpha)), _report(messages, kind, settings.alpha)
        terms = dict(zip(columns, model.word_log_probs(list(columns.values())), strict=True))
        try:
            readings[kind] = Reading(model, terms, model.predict_log_proba(counts)[0], "", report)
        except kit.InputError as error:
            readings[kind] = Reading(model, terms, None, str(error), report)
    first = readings["multinomial"]
    if first.log_posterior is None:
        raise kit.InputError(first.problem)
    return Filtering(
        settings,
        corpus,
        tokenise(settings.message),
        columns,
        readings,
        list(map(settings.data.display_name, first.model.classes_)),
        first.log_posterior,
    )


def _pulls(filtering: Filtering, kind: str) -> list[tuple[str, float | None]]:
    """The terms of the log-odds, in reading order. None for a word that training never saw."""
    reading, (against, favoured) = filtering.readings[kind], filtering.rivals()
    words = filtering.words if kind == "multinomial" else dict.fromkeys(filtering.words)
    terms = [(say("(prior)"), reading.model.class_log_prior_), *((word, reading.terms.get(word)) for word in words)]
    if isinstance(reading.model, BernoulliNB):
        terms.append((say("(absent words)"), reading.model.log_prob_others_absent(list(filtering.columns.values()))))
    return [(word, None if logs is None else pull(logs[favoured], logs[against])) for word, logs in terms]


def frame(filtering: Filtering) -> kit.Frame:
    names, winner = filtering.names, int(filtering.log_posterior.argmax())
    titles = {"multinomial": say("Multinomial: every word counts"), "bernoulli": say("Bernoulli: present or absent")}
    split = max(0.8 - 0.045 * len(names), 0.5)
    panels: list[kit.Panel] = []
    verdicts = []
    for left, (kind, reading) in zip((0, 0.36), filtering.readings.items(), strict=True):
        logs = reading.log_posterior
        texts = [say("undefined")] * len(names) if logs is None else kit.decimals_from_logs(logs, 4)
        panels += [
            word_panel(titles[kind], _pulls(filtering, kind), filtering.rivals(), (left, 0, left + 0.34, split)),
            kit.chance_bars(
                say("Posterior: {model}", model=MODEL_NAMES[kind]),
                dict(zip(names, np.zeros(len(names)) if logs is None else np.exp(logs), strict=True)),
                texts,
                [kit.class_tone(c) for c in range(len(names))],
                box=(left, split, left + 0.34, 1),
            ),
        ]
        verdicts.append(texts[winner])
    terms = filtering.readings["multinomial"].terms
    word_logs = np.array([terms[word][winner] for word in filtering.words if word in terms])
    panels.append(underflow_panel(word_logs, (0.72, 0, 1, 1)))
    short = kit.shorten_all(names, 30)
    against, favoured = (short[c] for c in filtering.rivals())
    reports = {MODEL_NAMES[kind]: reading.report for kind, reading in filtering.readings.items() if reading.report}
    accuracies = kit.listed(
        say("{accuracy} ({model})", accuracy=kit.percent(report[0]), model=name) for name, report in reports.items()
    )
    note = kit.sentences(
        say(
            "Under each word is its log-likelihood ratio: + towards {favoured}, − towards {against}.",
            favoured=favoured,
            against=against,
        ),
        say("Held-out accuracy: {accuracy}.", accuracy=accuracies) if accuracies else "",
        filtering.corpus.note,
    )
    return kit.Frame(
        say(
            "At α = {alpha}, P({label} | message) is {multinomial} by the multinomial model and {bernoulli} by the "
            "Bernoulli.",
            alpha=kit.decimal(filtering.settings.alpha),
            label=short[winner],
            multinomial=verdicts[0],
            bernoulli=verdicts[1],
        ),
        panels,
        filtering.readings["bernoulli"].problem or note,
    )


def scene(filtering: Filtering) -> kit.Scene:
    corpus, names, settings = filtering.corpus, filtering.names, filtering.settings
    reading, winner = filtering.readings["multinomial"], int(filtering.log_posterior.argmax())
    times, pulls = Counter(filtering.words), dict(_pulls(filtering, "multinomial"))
    counts = reading.model.word_counts(list(filtering.columns.values())).astype(int).tolist()
    rows: list[list[Any]] = [
        [word, times[word], *in_classes, *map(kit.decimal_from_log, logs), pull_text(pulls[word] or 0)]
        for (word, logs), in_classes in zip(reading.terms.items(), counts, strict=True)
    ]
    columns = [
        say("word"),
        say("times"),
        *(say("count in {label}", label=name) for name in names),
        *(say("P(word | {label})", label=name) for name in names),
        say("log-likelihood ratio"),
    ]
    training = (
        []
        if settings.data.is_file
        else [
            kit.Table(
                say("The training messages"),
                [say("label"), say("text")],
                [(settings.data.display_name(label), text) for label, text in settings.data.table.to_numpy()],
            )
        ]
    )
    return kit.Scene(
        setup=say(
            "A filter has learnt {words} from {messages}, with α = {alpha}. A new message reads {message}.",
            words=plural("{n:,} word", "{n:,} words", len(corpus.vocabulary.words)),
            messages=plural("{n:,} message", "{n:,} messages", corpus.size),
            alpha=kit.decimal(settings.alpha),
            message=kit.quoted(settings.message, 200),
        ),
        given=training,
        answer=kit.Probability(
            say("What probability does the multinomial model give to {label}?", label=names[winner]),
            float(np.exp(filtering.log_posterior[winner])),
        ),
        tables=[
            kit.Table(say("The message’s known words, in the multinomial model"), columns, rows),
            *(reading.report[1] for reading in filtering.readings.values() if reading.report),
            *training,
        ],
        working=[
            kit.Step(
                say(
                    "The multinomial model draws each word w from the urn of a class c. V is the size of the "
                    "vocabulary, here {size:,}.",
                    size=len(corpus.vocabulary.words),
                ),
                say(
                    r"P(w \mid c) = \frac{{\text{{times }} w \text{{ occurs in }} c + \alpha}}"
                    r"{{\text{{words in }} c + \alpha V}}"
                ),
            ),
            kit.Step(
                say(
                    "The Bernoulli model asks of every word in the vocabulary whether it is there. An absent word "
                    "contributes one minus this chance."
                ),
                say(
                    r"P(w \text{{ present}} \mid c) = \frac{{\text{{messages of }} c \text{{ with }} w + \alpha}}"
                    r"{{\text{{messages of }} c + 2\alpha}}"
                ),
            ),
            kit.Step(
                say(
                    "A computer rounds any number below about 10⁻³²⁴ to 0, so it adds logarithms instead of "
                    "multiplying."
                ),
                r"\log P(c) + \sum_w \log P(w \mid c)",
            ),
        ],
        script=kit.code(
            """
            {data}
            X, message = vocabulary.count(texts), vocabulary.count([{message!r}])
            print('Bernoulli', np.exp(bv.BernoulliNB({alpha}).fit(X, y).joint_log_likelihood(message)))
            answer = bv.MultinomialNB({alpha}).fit(X, y).predict_proba(message)[0, {winner}]
            """,
            data=corpus.script,
            message=settings.message,
            alpha=float(settings.alpha),
            winner=winner,
        ),
    )
