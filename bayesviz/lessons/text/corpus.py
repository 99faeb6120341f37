"""The training messages of the text lesson, and the word counts of its two naive Bayes models."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from pandas.api.types import is_numeric_dtype

from bayesviz import kit
from bayesviz.classifiers.bag_of_words import BagOfWords, BernoulliNB, MultinomialNB
from bayesviz.classifiers.evaluation import hold_out
from bayesviz.data.text import Vocabulary
from bayesviz.kit import say

EXAMPLES = {"spam": say("Spam and ham"), "china": say("China or not"), "scripts": say("Russian, Slovak, Chinese")}
MODELS = {"multinomial": MultinomialNB, "bernoulli": BernoulliNB}
MODEL_NAMES = {"multinomial": say("Multinomial"), "bernoulli": say("Bernoulli")}


class Candidates(NamedTuple):
    """The columns that could be the label and those that could be the text, each with the likeliest first."""

    labels: list[str]
    texts: list[str]


@kit.remember
def _candidates(data: kit.Data) -> Candidates:
    table = data.table
    texts = sorted(
        (name for name in table if not is_numeric_dtype(table[name])), key=lambda name: -table[name].str.len().mean()
    )
    labels = [name for name in data.label_columns() if name not in texts[:1]]
    if not texts or not labels:
        raise kit.InputError(say("The table needs a column of text, and another with the label."))
    return Candidates(labels, texts)


class Messages(kit.Settings):
    data = kit.DataSource(
        say("Training messages"),
        "spam",
        {name: kit.Example.built_in(name, label) for name, label in EXAMPLES.items()},
        resets=("label", "column"),
        discloses=say(
            "the names of two columns and of its classes, counts of words, and the message, which is one of its own "
            "until you type another"
        ),
        check_file=lambda s: _candidates(s.data),
    )
    label = kit.Column(
        say("Label"),
        lambda s: _candidates(s.data).labels[0],
        lambda s: kit.as_options(_candidates(s.data).labels),
        when=lambda s: s.data.is_file,
    )
    column = kit.Column(
        say("Text"),
        lambda s: _candidates(s.data).texts[0],
        lambda s: kit.as_options(name for name in _candidates(s.data).texts if name != s.label),
        when=lambda s: s.data.is_file,
    )

    def after_change(self, earlier: Self) -> Self:
        """A column that becomes the label stops being the text."""
        is_relabelled = self.chosen.get("label") != earlier.chosen.get("label")
        return self.without("column") if is_relabelled and self.label == self.chosen.get("column") else self

    def example(self) -> str:
        return corpus_of(self.only(Messages)).example


@dataclass(frozen=True)
class Corpus:
    vocabulary: Vocabulary
    models: dict[str, BagOfWords]  # These hold the plain counts, and are smoothed later.
    size: int
    held_counts: Any
    held_labels: kit.Array
    example: str
    script: str
    note: str


@kit.remember
def corpus_of(settings: Messages) -> Corpus:
    label, column = settings.label, settings.column
    kit.check_not_feature(label, [column])
    table, left_out = settings.data.complete_rows(label, column)
    kit.check_label(label, table[label])
    share = "1/4" if settings.data.is_file and len(table) >= 50 else "0"
    texts, labels = kit.as_text(table[column]), kit.class_names(table[label])
    held = hold_out(labels, share)
    vocabulary = Vocabulary()
    counts = vocabulary.fit_transform(texts[~held])
    if not vocabulary.words:
        raise kit.InputError(say("There are no words in the column {column}.", column=kit.quoted(column)))
    script = kit.code(
        """
        table = {source}.dropna(subset=[{label!r}, {column!r}])
        table = table[~bv.hold_out(table[{label!r}], {share!r})]
        texts, y = bv.as_text(table[{column!r}]), bv.as_text(table[{label!r}])
        vocabulary = bv.Vocabulary(texts)
        """,
        source=settings.data.script,
        label=label,
        column=column,
        share=share,
    )
    models = {kind: model().fit(counts, labels[~held]) for kind, model in MODELS.items()}
    for model in models.values():
        model.features_ = vocabulary.words  # A zero count can then be reported with its word.
    return Corpus(
        vocabulary,
        models,
        counts.shape[0],
        vocabulary.count(texts[held]),
        labels[held],
        texts.iloc[held.argmax()][:160],
        script,
        kit.sentences(settings.data.credit or say("The label is {label}.", label=kit.quoted(label)), left_out),
    )
