"""The training messages of the text lesson, and the multinomial and Bernoulli models that are fitted to them."""

from typing import NamedTuple, Self

from pandas.api.types import is_numeric_dtype

from bayesviz import kit
from bayesviz.classifiers.bag_of_words import BernoulliNB, MultinomialNB
from bayesviz.classifiers.splits import hold_out
from bayesviz.data.word_counts import Vocabulary
from bayesviz.kit import say

EXAMPLES = {"spam": say("Spam and ham"), "china": say("China or not"), "scripts": say("Russian, Slovak, Chinese")}
MIN_ROWS_TO_HOLD_OUT = 50
MODEL_CLASSES = {"multinomial": MultinomialNB, "bernoulli": BernoulliNB}
MODEL_TITLES = {"multinomial": say("Multinomial"), "bernoulli": say("Bernoulli")}


class CandidateColumns(NamedTuple):
    """The columns that could be the label and those that could be the text, each with the likeliest first."""

    labels: list[str]
    texts: list[str]


@kit.remember
def _candidate_columns(data: kit.Data) -> CandidateColumns:
    table = data.table
    texts = sorted(  # The column with the longest texts comes first.
        (name for name in table if not is_numeric_dtype(table[name])), key=lambda name: -table[name].str.len().mean()
    )
    labels = [name for name in data.label_columns() if name not in texts[:1]]
    if not texts or not labels:
        raise kit.InputError(say("The table needs a column of text, and another with the label."))
    return CandidateColumns(labels, texts)


class CorpusSettings(kit.Settings):
    data = kit.DataSource(
        say("Training messages"),
        "spam",
        {name: kit.Example.built_in(name, label) for name, label in EXAMPLES.items()},
        resets=("label", "column"),
        # This completes the sentence "Of the file, an export holds at most…".
        discloses=say(
            "the names of two columns and of its classes, counts of words, and the message, which is one of its own "
            "until you type another"
        ),
        check_file=lambda s: _candidate_columns(s.data),
    )
    label = kit.Column(
        say("Label"),
        lambda s: _candidate_columns(s.data).labels[0],
        lambda s: kit.as_options(_candidate_columns(s.data).labels),
        when=lambda s: s.data.is_file,
    )
    column = kit.Column(
        say("Text"),
        lambda s: _candidate_columns(s.data).texts[0],
        lambda s: kit.as_options(name for name in _candidate_columns(s.data).texts if name != s.label),
        when=lambda s: s.data.is_file,
    )

    def after_change(self, earlier: Self) -> Self:
        """Reset the text column if it has just been chosen as the label."""
        is_relabelled = self.non_defaults.get("label") != earlier.non_defaults.get("label")
        return self.without("column") if is_relabelled and self.label == self.non_defaults.get("column") else self


class Corpus:
    """The vocabulary and the two models. The models only hold counts, and are smoothed later without a new fit."""

    def __init__(self, settings: CorpusSettings) -> None:
        data, label, column = settings.data, settings.label, settings.column
        kit.check_not_feature(label, [column])
        table, dropped_rows_note = data.complete_rows(label, column)
        kit.check_label(label, table[label])
        held_out_share = "1/4" if data.is_file and len(table) >= MIN_ROWS_TO_HOLD_OUT else "0"
        texts, labels = kit.as_text(table[column]), kit.class_names(table[label])
        is_held_out = hold_out(labels, held_out_share)

        self.vocabulary = Vocabulary()
        counts = self.vocabulary.fit_transform(texts[~is_held_out])
        if not self.vocabulary.words:
            raise kit.InputError(say("There are no words in the column {column}.", column=kit.quoted(column)))
        self.models = {name: model().fit(counts, labels[~is_held_out]) for name, model in MODEL_CLASSES.items()}
        for model in self.models.values():
            model.features_ = self.vocabulary.words  # A zero count can then be reported with its word.

        self.n_training_messages = counts.shape[0]
        self.held_out_counts, self.held_out_labels = self.vocabulary.count(texts[is_held_out]), labels[is_held_out]
        # This is the start of the first held-out message, or else of the first message.
        self.default_message: str = texts.iloc[is_held_out.argmax()][:160]
        source_note = data.credit or say("The label is {label}.", label=kit.quoted(label))
        self.note = kit.sentences(source_note, dropped_rows_note)
        self.script = kit.code(
            """
            table = {source}.dropna(subset=[{label!r}, {column!r}])
            table = table[~bv.hold_out(table[{label!r}], {share!r})]
            texts, y = bv.as_text(table[{column!r}]), bv.as_text(table[{label!r}])
            vocabulary = bv.Vocabulary(texts)
            """,
            source=data.script,
            label=label,
            column=column,
            share=held_out_share,
        )


fit_corpus = kit.remember(Corpus)
