"""Word problems on a filter that has read five short texts."""

from fractions import Fraction
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say, say_as
from bayesviz.topics.word_problems import ByHand, bayes_table, likelihood_step, posterior_problem

# Each story's words run from those that suggest its first class to those that suggest its second.
STORIES = [
    (
        say("A filter sorts mail into spam and ham."),
        (say("spam"), say("ham")),
        (say("prize"), say("today"), say("meeting")),
    ),
    (
        say("A news site files its headlines under sport or trade."),
        (say("sport"), say("trade")),
        (say("goal"), say("record"), say("market")),
    ),
    (
        say("A cinema sorts its reviews into good and bad."),
        (say_as("a review", "good"), say("bad")),
        (say("superb"), say("long"), say("dull")),
    ),
]
MULTINOMIAL = say("It uses multinomial naive Bayes, and adds α = 1 to the count of each of the three words.")
BERNOULLI = say(
    "It uses Bernoulli naive Bayes on the three words, and adds α = 1 to the counts of texts with a word and without "
    "it."
)
PRIORS = say("The class priors are the shares of the texts.")


class Corpus(NamedTuple):
    setup: str
    words: tuple[str, ...]
    texts: dict[str, list[list[str]]]  # by class

    @property
    def table(self) -> kit.Table:
        rows = [(kit.joined(text, " "), c) for c, texts in self.texts.items() for text in texts]
        return kit.Table(say("The training texts"), [say("text"), say("class")], rows)

    @property
    def priors(self) -> list[Fraction]:
        return [Fraction(len(texts), sum(map(len, self.texts.values()))) for texts in self.texts.values()]

    def tokens(self, c: str) -> list[str]:
        return [word for text in self.texts[c] for word in text]

    def per_word(self, word: str, c: str, above: int = 1, below: int = 3) -> Fraction:
        return Fraction(self.tokens(c).count(word) + above, len(self.tokens(c)) + below)

    def per_text(self, word: str, c: str) -> Fraction:
        return Fraction(sum(word in text for text in self.texts[c]) + 1, len(self.texts[c]) + 2)


def _corpus(rng: RandomState) -> Corpus:
    setup, classes, words = kit.pick(rng, STORIES)
    texts = {}
    for c, size, (likely, neutral, unlikely) in zip(
        classes, kit.picks(rng, [2, 3], 2), [words, words[::-1]], strict=True
    ):
        bag = [likely] * 3 + [neutral] * 2 + [unlikely]
        texts[c] = [[kit.pick(rng, bag) for _ in range(kit.pick(rng, [2, 3]))] for _ in range(size)]
    corpus = Corpus(setup, words, texts)
    return corpus if {word for c in classes for word in corpus.tokens(c)} == {*words} else _corpus(rng)


def _question(message: list[str], h: str) -> str:
    return say(
        "What probability of {name} does it give the text {text}?",
        name=kit.quoted(h),
        text=say("“{text}”", text=kit.joined(message, " ")),
    )


def one_word(rng: RandomState) -> kit.Scene:
    corpus = _corpus(rng)
    word, c = kit.pick(rng, corpus.words), kit.pick(rng, list(corpus.texts))
    chance, tokens = corpus.per_word(word, c), corpus.tokens(c)
    slips = [
        kit.Slip("unsmoothed", say("That leaves out α."), corpus.per_word(word, c, 0, 0)),
        kit.Slip(
            "once",
            say("That adds α to the total once. It is added for each of the three words."),
            corpus.per_word(word, c, 1, 1),
        ),
        kit.Slip(
            "texts",
            say("That counts texts, as the Bernoulli model does. This one counts words."),
            corpus.per_text(word, c),
        ),
    ]
    step = kit.Step(
        say(
            "Count this word in the class’s texts, and all their words, repeats included. Add α for each word of the "
            "vocabulary."
        ),
        rf"\frac{{{tokens.count(word)} + 1}}{{{len(tokens)} + 3}} = {kit.latex(chance)}",
    )
    question = say("What is its estimate of P({word} | {name})?", word=kit.quoted(word), name=c)
    answer = kit.Probability(question, chance, slips)
    return kit.Scene(kit.sentences(corpus.setup, MULTINOMIAL), answer, working=[step], given=[corpus.table])


def multinomial(rng: RandomState) -> kit.Scene:
    corpus = _corpus(rng)
    message, h = [kit.pick(rng, corpus.words) for _ in range(2)], kit.pick(rng, list(corpus.texts))
    factors = {c: [corpus.per_word(word, c) for word in message] for c in corpus.texts}
    once = bayes_table(corpus.priors, {c: [corpus.per_word(word, c, 1, 1) for word in message] for c in corpus.texts})
    return posterior_problem(
        kit.sentences(corpus.setup, MULTINOMIAL, PRIORS),
        [corpus.table],
        _question(message, h),
        bayes_table(corpus.priors, factors),
        h,
        likelihood_step(
            say("In each class, every word of the text gives a factor: (its count + 1) / (all the class’s words + 3)."),
            factors,
        ),
        kit.Slip(
            "once", say("That adds α to the total once. It is added for each of the three words."), once.posterior[h]
        ),
    )


def bernoulli(rng: RandomState) -> kit.Scene:
    corpus = _corpus(rng)
    message, h = kit.picks(rng, corpus.words, kit.pick(rng, [1, 2])), kit.pick(rng, list(corpus.texts))
    present = {c: [corpus.per_text(word, c) for word in message] for c in corpus.texts}
    absent = [word for word in corpus.words if word not in message]
    factors = {c: present[c] + [1 - corpus.per_text(word, c) for word in absent] for c in corpus.texts}
    return posterior_problem(
        kit.sentences(corpus.setup, BERNOULLI, PRIORS),
        [corpus.table],
        _question(message, h),
        bayes_table(corpus.priors, factors),
        h,
        likelihood_step(
            say(
                "In each class, a word is present with chance (texts with it + 1) / (texts + 2). An absent word gives "
                "1 minus that."
            ),
            factors,
        ),
        kit.Slip(
            "present only",
            say("That leaves out the absent words, which count in this model."),
            bayes_table(corpus.priors, present).posterior[h],
        ),
    )


EXERCISES = [
    ByHand("word", say("The probability of a word"), one_word),
    ByHand("multinomial", say("A multinomial filter"), multinomial),
    ByHand("bernoulli", say("A Bernoulli filter"), bernoulli),
]
