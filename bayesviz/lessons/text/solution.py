"""The worked solution of the text lesson: a table of the message's words, the models' formulas, and a Python script."""

from collections import Counter
from typing import Any

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.text.classification import TextResult
from bayesviz.topics.log_odds import format_log_ratio, log_ratio


def _word_table(result: TextResult) -> kit.Table:
    prediction = result.multinomial
    occurrences = Counter(result.words)
    training_counts = prediction.model.word_counts(prediction.word_indices).astype(int).tolist()
    columns = [say("word"), say("times")]
    columns += [say("count in {label}", label=name) for name in result.class_names]
    columns += [say("P(word | {label})", label=name) for name in result.class_names]
    rows: list[list[Any]] = []
    for (word, log_likelihoods), counts in zip(prediction.word_logs.items(), training_counts, strict=True):
        ratio = format_log_ratio(log_ratio(log_likelihoods, result.pair))  # of the top two classes
        rows.append([word, occurrences[word], *counts, *map(kit.decimal_from_log, log_likelihoods), ratio])
    title = say("The message’s known words, in the multinomial model")
    return kit.Table(title, [*columns, say("log-likelihood ratio")], rows)


def solution(result: TextResult) -> kit.Scene:
    corpus, settings, best = result.corpus, result.settings, result.best_class
    training_tables = []
    if not settings.data.is_file:
        messages = [(settings.data.display_name(label), text) for label, text in settings.data.table.to_numpy()]
        training_tables.append(kit.Table(say("The training messages"), [say("label"), say("text")], messages))
    return kit.Scene(
        setup=say(
            "A filter has learnt {words} from {messages}, with α = {alpha}. A new message reads {message}.",
            words=plural("{n:,} word", "{n:,} words", len(corpus.vocabulary.words)),
            messages=plural("{n:,} message", "{n:,} messages", corpus.n_training_messages),
            alpha=kit.decimal(settings.alpha),
            message=kit.quoted(settings.message, 200),
        ),
        given=training_tables,
        answer=kit.Probability(
            say("What probability does the multinomial model give to {label}?", label=result.class_names[best]),
            float(np.exp(result.multinomial.log_posterior[best])),
        ),
        tables=[
            _word_table(result),
            *(each.score.confusion_table for each in result.predictions.values() if each.score),
            *training_tables,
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
            answer = bv.MultinomialNB({alpha}).fit(X, y).predict_proba(message)[0, {best}]
            """,
            data=corpus.script,
            message=settings.message,
            alpha=float(settings.alpha),
            best=best,
        ),
    )
