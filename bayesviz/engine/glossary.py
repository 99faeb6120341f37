"""The glossary: terms that show their definition when the visitor points at them on a page.

A translation of a term lists its grammatical forms, separated by |. In such a form, * stands for any ending.
"""

from bayesviz.language.messages import say, say_as

CONTEXT = "forms of a term"  # Translators see this beside each term.


def glossary_entry(term: str, definition: str) -> tuple[str, str]:
    return say_as(CONTEXT, term), say(definition)


TERMS = [
    glossary_entry("hypothesis", "One possible answer to the question, such as “it is urn 2”."),
    glossary_entry("prior", "Your belief in a hypothesis before you see the data."),
    glossary_entry("likelihood", "The chance of the data that you saw, if this hypothesis is true."),
    glossary_entry(
        "posterior", "Your belief in a hypothesis after you see the data: prior × likelihood, rescaled to add up to 1."
    ),
    glossary_entry(
        "evidence", "What was observed. As a number, it is the chance of that data over all hypotheses together."
    ),
    glossary_entry("odds", "One probability against another. Odds of 3 : 1 are a probability of 3/4."),
    glossary_entry(
        "likelihood ratio", "How many times more likely the data are under one hypothesis than under another."
    ),
    glossary_entry(
        "log-odds", "The logarithm of the odds. At 0 both sides are level, and each piece of evidence adds a step."
    ),
    glossary_entry("log-likelihood ratio", "The step that one piece of evidence adds to the log-odds."),
    glossary_entry("Bayes factor", "The likelihood ratio of two hypotheses: what the data multiply their odds by."),
    glossary_entry("base rate", "How common something is before any evidence. It is the prior."),
    glossary_entry("sensitivity", "The share of true cases that a test finds."),
    glossary_entry("false positive", "A case that shows the evidence although the hypothesis is false for it."),
    glossary_entry("MLE", "Maximum likelihood estimate: the value under which the data are most likely."),
    glossary_entry("MAP", "Maximum a posteriori: the hypothesis or value with the highest posterior."),
    glossary_entry("credible interval", "A range that holds the unknown value with a stated posterior probability."),
    glossary_entry("overfitting", "Fitting the accidents of one sample, so that new data are predicted badly."),
    glossary_entry("kNN", "k nearest neighbours: the k training points nearest to a place vote on its class."),
    glossary_entry(
        "training error",
        "How wrong a model is on the points that it learnt from: its share of mistakes, or its typical miss.",
    ),
    glossary_entry("test error", "How wrong a model is on new points: its share of mistakes, or its typical miss."),
    glossary_entry("Bayes error", "The lowest test error that any rule can have, since the classes overlap."),
    glossary_entry(
        "cross-validation", "Estimating the test error by holding out each part of the training data in turn."
    ),
    glossary_entry("bias", "How far a model is off on average, over many samples."),
    glossary_entry("variance", "How much a value scatters: the mean squared distance from its mean."),
    glossary_entry("smoothing", "Adding α to every count, so that nothing unseen counts as impossible."),
    glossary_entry(
        "naive Bayes",
        "A classifier that multiplies one factor for each feature, as if they were independent within a class.",
    ),
    glossary_entry("independent", "Knowing one tells you nothing more about the other."),
    glossary_entry("log loss", "The mean of −log P(true class). It punishes being sure and wrong."),
    glossary_entry(
        "confidence interval", "A range from a recipe that is meant to hold the truth in a stated share of experiments."
    ),
    glossary_entry("Thompson sampling", "Draw one value from each posterior, and act as if the draws were true."),
    glossary_entry(
        "greedy", "Always choosing what looks best so far. ε-greedy chooses at random instead with chance ε."
    ),
    glossary_entry("regret", "The wins lost by not playing the best machine all along."),
    glossary_entry("least squares", "Choosing the weights that make the sum of the squared misses smallest."),
    glossary_entry("Occam’s razor", "Of two models that explain the data, prefer the simpler."),
    glossary_entry(
        "Occam factor", "The price that the evidence charges for weights which had to be tuned to the data."
    ),
    glossary_entry("logistic regression", "A classifier that turns a weighted sum of the features into a probability."),
    glossary_entry("weight decay", "A penalty on the squares of the weights. It is a normal prior around 0."),
    glossary_entry(
        "Laplace’s approximation", "The normal distribution with the same peak and curvature as the posterior."
    ),
    glossary_entry(
        "kernel density", "A smooth curve made by putting a small bell curve on each value, and averaging them."
    ),
    glossary_entry(
        "bandwidth", "The width of each bump in a kernel density, here as a share of the class’s standard deviation."
    ),
]
