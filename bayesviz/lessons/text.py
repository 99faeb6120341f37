"""A spam filter that you can see through."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz.arrays import Array
from bayesviz.cache import remember
from bayesviz.classifiers.bag_of_words import BagOfWords, BernoulliNB, MultinomialNB
from bayesviz.classifiers.evaluation import hold_out
from bayesviz.data import examples
from bayesviz.data.roles import as_text, class_names, complete_rows
from bayesviz.data.text import Vocabulary, tokenise
from bayesviz.errors import InputError
from bayesviz.figures.charts import chance_bars, told_apart
from bayesviz.figures.evidence import pull, pull_text, underflow_panel, word_panel
from bayesviz.figures.marks import Panel
from bayesviz.figures.palette import class_tone
from bayesviz.language.messages import listed, quoted
from bayesviz.language.writing import chances, decimal, from_log, percent
from bayesviz.lessons.controls import Choice, Slider, Text
from bayesviz.lessons.lesson import Answer, Frame, Lesson, Scene, Step, Table
from bayesviz.lessons.tabular import (
    ALPHAS,
    FILE,
    ColumnChoice,
    Roles,
    Tabular,
    as_options,
    check_label,
    credit,
    held_out_report,
)
from bayesviz.lessons.uploaded import Uploaded

SETS = {"spam": "Spam and ham", "china": "China or not", "scripts": "Russian, Slovak, Chinese"}
MESSAGES = {
    "spam": "Claim your free lunch now, see you today",
    "china": "Chinese Chinese Chinese Tokyo Japan",
    "scripts": "Приз! Volajte zajtra. 免费领取",
    "file": "",
}
MODELS = {"Multinomial": MultinomialNB, "Bernoulli": BernoulliNB}
LONGEST_MESSAGE = 800  # characters; in Chinese, that is 7,200 bytes of link


class Messages(Tabular):
    data = Choice("Training messages", "spam", SETS | FILE, resets=("label", "column", *Uploaded.controls))
    label = ColumnChoice(
        "Label", lambda s: s.choices()[0][0], lambda s: as_options(s.choices()[0]), when=lambda s: s.data == "file"
    )
    column = ColumnChoice(
        "Text", lambda s: s.choices()[1][0], lambda s: as_options(s.choices()[1]), when=lambda s: s.data == "file"
    )
    discloses = (
        "the names of two columns and of its classes, counts of words, and the message, which is one of its own until "
        "you type another"
    )

    def table(self) -> pd.DataFrame:
        return self.uploaded() if self.data == "file" else getattr(examples, self.data)()

    def choices(self) -> tuple[list[str], list[str]]:
        return _choices(self.only(Messages).without("label", "column"))

    def example(self) -> str:
        return _corpus(self.only(Messages)).example

    def check_data(self) -> None:
        self.choices()


class TextSettings(Messages):
    alpha = Slider(
        "Smoothing, α",
        Fraction(1),
        ALPHAS,
        limits=(0, 1_000),
        lead=True,
        help="Added to the count of every word in every class.",
    )
    message = Text(
        lambda s: "Your message, in place of the file’s" if s.wants_file() else "Your message",
        lambda s: MESSAGES[s.data] or s.example(),
        longest=LONGEST_MESSAGE,
        lines=4,
        private=Tabular.wants_file,
        help=f"Up to {LONGEST_MESSAGE} characters.",
    )


@remember
def _choices(source: Messages) -> tuple[list[str], list[str]]:
    """Columns that could be the label, and those that could be the text, with the longest text first."""
    table = source.table()
    texts = sorted(
        (name for name in table if not is_numeric_dtype(table[name])), key=lambda name: -table[name].str.len().mean()
    )
    labels = [name for name in Roles.of(table).labels if name not in texts[:1]]
    if not texts or not labels:
        raise InputError("The table needs a column of text, and another with the label.")
    return labels, texts


@dataclass(frozen=True)
class Corpus:
    vocabulary: Vocabulary
    models: dict[str, BagOfWords]  # as counted; α comes later
    size: int
    held_counts: Any
    held_labels: Array
    example: str
    script: str
    note: str


@remember
def _corpus(settings: Messages) -> Corpus:
    label, column = settings.label, settings.column
    table, left_out = complete_rows(settings.table().filter(dict.fromkeys([label, column])), [label, column])
    check_label(label, table[label])
    share = "1/4" if settings.data == "file" and len(table) >= 50 else "0"
    texts, labels = as_text(table[column]), class_names(table[label])
    held = hold_out(labels, share)
    vocabulary, counts = Vocabulary.counting(texts[~held])
    if not vocabulary.words:
        raise InputError(f"There are no words in the column {quoted(column)}.")
    source = settings.call() if settings.data == "file" else f"bv.examples.{settings.data}()"
    script = (
        f"table = {source}.dropna(subset={[label, column]!r})\ntable = table[~bv.hold_out(table[{label!r}], "
        f"{share!r})]\n"
        f"texts, y = bv.as_text(table[{column!r}]), bv.as_text(table[{label!r}])\nvocabulary = bv.Vocabulary(texts)\n"
    )
    models = {kind: model().fit(counts, labels[~held]) for kind, model in MODELS.items()}
    for model in models.values():
        model.features_ = vocabulary.words  # so that a veto names its word
    return Corpus(
        vocabulary,
        models,
        counts.shape[0],
        vocabulary.count(texts[held]),
        labels[held],
        texts.iloc[held.argmax()][:160],
        script,
        f"{credit(settings.data) or f'The label is {quoted(label)}.'} {left_out}".strip(),
    )


@remember
def _report(messages: Messages, kind: str, alpha: Fraction) -> tuple[Fraction, Table] | None:
    corpus = _corpus(messages)
    if not len(corpus.held_labels):
        return None
    model = corpus.models[kind].smoothed_by(float(alpha))
    joint = model.joint_log_likelihood(corpus.held_counts)
    return held_out_report(joint, model.classes_, corpus.held_labels, f"{kind}, held out")


@remember
def _message(messages: Messages, message: str) -> tuple[dict[str, int], Any]:
    """The columns of its known words, and its counts."""
    vocabulary = _corpus(messages).vocabulary
    return vocabulary.columns_of(tokenise(message)), vocabulary.count([message])


@dataclass(frozen=True)
class Reading:
    """One model's reading of the message. `terms` has log P(word | class) for each of its known words."""

    model: BagOfWords
    terms: dict[str, Array]
    log_posterior: Array | None
    problem: str
    report: tuple[Fraction, Table] | None


@dataclass(frozen=True)
class Filtering:
    settings: TextSettings
    corpus: Corpus
    words: list[str]
    columns: dict[str, int]  # of the known words
    readings: dict[str, Reading]
    names: list[str]
    log_posterior: Array  # by the multinomial model

    def rivals(self) -> list[int]:
        return sorted(np.argsort(-self.log_posterior, kind="stable")[:2].tolist())


def compute(settings: TextSettings) -> Filtering:
    messages = settings.only(Messages)
    corpus, (columns, counts), readings = _corpus(messages), _message(messages, settings.message), {}
    for kind, counted in corpus.models.items():
        model, report = counted.smoothed_by(float(settings.alpha)), _report(messages, kind, settings.alpha)
        terms = dict(zip(columns, model.word_log_probs(list(columns.values())), strict=True))
        try:
            readings[kind] = Reading(model, terms, model.predict_log_proba(counts)[0], "", report)
        except InputError as error:
            readings[kind] = Reading(model, terms, None, str(error), report)
    first = readings["Multinomial"]
    if first.log_posterior is None:
        raise InputError(first.problem)
    return Filtering(
        settings, corpus, tokenise(settings.message), columns, readings, list(first.model.classes_), first.log_posterior
    )


def _pulls(filtering: Filtering, kind: str) -> list[tuple[str, float | None]]:
    """The terms of the log-odds, in reading order. None for a word that training never saw."""
    reading, (against, favoured) = filtering.readings[kind], filtering.rivals()
    words = filtering.words if kind == "Multinomial" else dict.fromkeys(filtering.words)
    terms = [("(prior)", reading.model.class_log_prior_), *((word, reading.terms.get(word)) for word in words)]
    if isinstance(reading.model, BernoulliNB):
        terms.append(("(absent words)", reading.model.others_absent(list(filtering.columns.values()))))
    return [(word, None if logs is None else pull(logs[favoured], logs[against])) for word, logs in terms]


def frame(filtering: Filtering) -> Frame:
    names, winner = filtering.names, int(filtering.log_posterior.argmax())
    titles = {"Multinomial": "Multinomial: every word counts", "Bernoulli": "Bernoulli: present or absent"}
    split = max(0.8 - 0.045 * len(names), 0.5)
    panels: list[Panel] = []
    verdicts = []
    for left, (kind, reading) in zip((0, 0.36), filtering.readings.items(), strict=True):
        logs = reading.log_posterior
        texts = ["undefined"] * len(names) if logs is None else chances(logs, 4)
        panels += [
            word_panel(titles[kind], _pulls(filtering, kind), filtering.rivals(), (left, 0, left + 0.34, split)),
            chance_bars(
                "Posterior",
                names,
                np.zeros(len(names)) if logs is None else np.exp(logs),
                texts,
                [class_tone(c) for c in range(len(names))],
                box=(left, split, left + 0.34, 1),
            ),
        ]
        verdicts.append(texts[winner])
    terms = filtering.readings["Multinomial"].terms
    word_logs = np.array([terms[word][winner] for word in filtering.words if word in terms])
    panels.append(underflow_panel(word_logs, (0.72, 0, 1, 1)))
    short = told_apart(names, 30)
    against, favoured = (short[c] for c in filtering.rivals())
    accuracies = [
        f"{percent(reading.report[0])} ({kind})" for kind, reading in filtering.readings.items() if reading.report
    ]
    return Frame(
        f"At α = {decimal(filtering.settings.alpha)}, P({short[winner]} | message) is {verdicts[0]} by the "
        f"multinomial model and {verdicts[1]} by the Bernoulli.",
        panels,
        filtering.readings["Bernoulli"].problem
        or f"Under each word is its pull in log-odds: + towards {favoured}, − towards {against}. "
        + f"Held-out accuracy: {listed(accuracies)}. " * bool(accuracies)
        + filtering.corpus.note,
    )


def scene(filtering: Filtering) -> Scene:
    corpus, names, settings = filtering.corpus, filtering.names, filtering.settings
    reading, winner = filtering.readings["Multinomial"], int(filtering.log_posterior.argmax())
    times, pulls = Counter(filtering.words), dict(_pulls(filtering, "Multinomial"))
    counts = reading.model.word_counts(list(filtering.columns.values())).astype(int).tolist()
    rows: list[list[Any]] = [
        [word, times[word], *in_classes, *map(from_log, logs), pull_text(pulls[word] or 0)]
        for (word, logs), in_classes in zip(reading.terms.items(), counts, strict=True)
    ]
    columns = [
        "word",
        "times",
        *(f"count in {name}" for name in names),
        *(f"P(word | {name})" for name in names),
        "pull",
    ]
    training = (
        []
        if settings.data == "file"
        else [Table("The training messages", ["label", "text"], settings.table().to_numpy().tolist())]
    )
    return Scene(
        setup=f"A filter has learnt {len(corpus.vocabulary.words):,} words from {corpus.size:,} messages, with "
        f"α = {decimal(settings.alpha)}. A new message reads {quoted(settings.message, 200)}.",
        given=training,
        answer=Answer(
            f"What probability does the multinomial model give to {names[winner]}?",
            float(np.exp(filtering.log_posterior[winner])),
        ),
        tables=[
            Table("The message’s known words, in the multinomial model", columns, rows),
            *(reading.report[1] for reading in filtering.readings.values() if reading.report),
            *training,
        ],
        working=[
            Step(
                f"The multinomial model draws each word w from the urn of a class c. V is the size of the vocabulary, "
                f"here {len(corpus.vocabulary.words):,}.",
                r"P(w \mid c) = \frac{\text{times } w \text{ occurs in } c + \alpha}{\text{words in } c + \alpha V}",
            ),
            Step(
                "The Bernoulli model asks of every word in the vocabulary whether it is there. An absent word "
                "contributes one minus this chance.",
                r"P(w \text{ present} \mid c) = \frac{\text{messages of } c \text{ with } w + \alpha}{\text{messages "
                r"of } c + 2\alpha}",
            ),
            Step(
                "A computer rounds any number below about 10⁻³²⁴ to 0, so it adds logarithms instead of multiplying.",
                r"\log P(c) + \sum_w \log P(w \mid c)",
            ),
        ],
        script=f"{corpus.script}X, message = vocabulary.count(texts), vocabulary.count([{settings.message!r}])\n"
        f"print('Bernoulli', np.exp(bv.BernoulliNB({float(settings.alpha)}).fit(X, y).joint_log_likelihood(message)))\n"
        f"answer = bv.MultinomialNB({float(settings.alpha)}).fit(X, y).predict_proba(message)[0, {winner}]",
    )


def prompts(settings: TextSettings) -> dict[str, str]:
    smoothing = {"Trust rare words, with α = 0.02": "alpha=0.02", "Doubt every count, with α = 10": "alpha=10"}
    messages = {
        "Load spam hidden among friendly words": "message=Win cash! See you at lunch after the lecture",
        "Load a message that repeats one word": "message=free free free free free lunch",
    }
    return (messages if settings.data == "spam" else {}) | smoothing


LESSON = Lesson(
    "text",
    "Text",
    "What makes a message look like spam?",
    settings=TextSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    picture="The message’s words, tinted by the class that each pulls towards, and the posterior, for the multinomial "
    "and the Bernoulli model. A chart shows the raw product reaching zero where the sum of logarithms goes on.",
    idea="A message is a handful of words drawn from a class’s urn. Each word pulls towards the class that uses "
    "it more, and the pulls add up. The multinomial model counts every occurrence; the Bernoulli model counts a word "
    "once, and also counts the words that are missing.",
    mistake="Thinking that the two models must agree. On “Chinese Chinese Chinese Tokyo Japan” one gives China 0.69 "
    "and the other 0.19, because only the first hears “Chinese” three times.",
    prompts=prompts,
    examples={"Spam and ham": "", "China or not: the models disagree": "data=china", "Three scripts": "data=scripts"},
)
