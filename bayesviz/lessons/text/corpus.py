"""The training messages, and their words as both models count them."""

from dataclasses import dataclass
from typing import Any, Self

import pandas as pd
from pandas.api.types import is_numeric_dtype

from bayesviz import kit
from bayesviz.classifiers.bag_of_words import BagOfWords, BernoulliNB, MultinomialNB
from bayesviz.classifiers.evaluation import hold_out
from bayesviz.data import examples
from bayesviz.data.roles import as_text, check_columns, class_names, complete_rows
from bayesviz.data.text import Vocabulary
from bayesviz.kit import say

SETS = {"spam": say("Spam and ham"), "china": say("China or not"), "scripts": say("Russian, Slovak, Chinese")}
MODELS = {"multinomial": MultinomialNB, "bernoulli": BernoulliNB}
MODEL_NAMES = {"multinomial": say("Multinomial"), "bernoulli": say("Bernoulli")}


class Messages(kit.Tabular):
    data = kit.Choice(
        say("Training messages"), "spam", SETS | kit.FILE, resets=("label", "column", *kit.Uploaded.controls)
    )
    label = kit.GuessedColumn(
        say("Label"),
        lambda s: s.choices()[0][0],
        lambda s: kit.as_options(s.choices()[0]),
        when=lambda s: s.data == "file",
    )
    column = kit.GuessedColumn(
        say("Text"),
        lambda s: s.choices()[1][0],
        lambda s: kit.as_options(name for name in s.choices()[1] if name != s.label),
        when=lambda s: s.data == "file",
    )
    discloses = say(
        "the names of two columns and of its classes, counts of words, and the message, which is one of its own until "
        "you type another"
    )

    def table(self) -> pd.DataFrame:
        return self.uploaded() if self.data == "file" else getattr(examples, self.data)()

    def choices(self) -> tuple[list[str], list[str]]:
        return _choices(self.only(Messages).without("label", "column"))

    def after_change(self, earlier: Self) -> Self:
        """A column that becomes the label stops being the text."""
        is_relabelled = self.chosen.get("label") != earlier.chosen.get("label")
        return self.without("column") if is_relabelled and self.label == self.chosen.get("column") else self

    def example(self) -> str:
        return corpus_of(self.only(Messages)).example

    def check_data(self) -> None:
        self.choices()


@kit.remember
def _choices(source: Messages) -> tuple[list[str], list[str]]:
    """Columns that could be the label, and those that could be the text, with the longest text first."""
    table = source.table()
    texts = sorted(
        (name for name in table if not is_numeric_dtype(table[name])), key=lambda name: -table[name].str.len().mean()
    )
    labels = [name for name in kit.Roles.of(table).labels if name not in texts[:1]]
    if not texts or not labels:
        raise kit.InputError(say("The table needs a column of text, and another with the label."))
    return labels, texts


@dataclass(frozen=True)
class Corpus:
    vocabulary: Vocabulary
    models: dict[str, BagOfWords]  # as counted; α comes later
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
    check_columns(settings.table(), [label, column])
    table, left_out = complete_rows(settings.table()[[label, column]], [label, column])
    kit.check_label(label, table[label])
    share = "1/4" if settings.data == "file" and len(table) >= 50 else "0"
    texts, labels = as_text(table[column]), class_names(table[label])
    held = hold_out(labels, share)
    vocabulary, counts = Vocabulary.counting(texts[~held])
    if not vocabulary.words:
        raise kit.InputError(say("There are no words in the column {column}.", column=kit.quoted(column)))
    script = kit.code(
        """
        table = {source}.dropna(subset=[{label!r}, {column!r}])
        table = table[~bv.hold_out(table[{label!r}], {share!r})]
        texts, y = bv.as_text(table[{column!r}]), bv.as_text(table[{label!r}])
        vocabulary = bv.Vocabulary(texts)
        """,
        source=settings.source(),
        label=label,
        column=column,
        share=share,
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
        kit.sentences(settings.credit() or say("The label is {label}.", label=kit.quoted(label)), left_out),
    )
