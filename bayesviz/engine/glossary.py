"""The glossary: terms that show their definition when the visitor points at them on a page.

Each entry is a term and its definition. A translation of a term lists its grammatical forms, separated by |. In such a
form, * stands for any ending.
"""

from bayesviz.language.messages import say, say_as

TERMS = [
    (say_as("forms of a term", "hypothesis"), say("One possible answer to the question, such as “it is urn 2”.")),
    (say_as("forms of a term", "prior"), say("Your belief in a hypothesis before you see the data.")),
    (say_as("forms of a term", "likelihood"), say("The chance of the data that you saw, if this hypothesis is true.")),
    (
        say_as("forms of a term", "posterior"),
        say("Your belief in a hypothesis after you see the data: prior × likelihood, rescaled to add up to 1."),
    ),
    (
        say_as("forms of a term", "evidence"),
        say("What was observed. As a number, it is the chance of that data over all hypotheses together."),
    ),
    (
        say_as("forms of a term", "odds"),
        say("One probability against another. Odds of 3 : 1 are a probability of 3/4."),
    ),
    (
        say_as("forms of a term", "likelihood ratio"),
        say("How many times more likely the data are under one hypothesis than under another."),
    ),
    (
        say_as("forms of a term", "log-odds"),
        say("The logarithm of the odds. At 0 both sides are level, and each piece of evidence adds a step."),
    ),
    (
        say_as("forms of a term", "log-likelihood ratio"),
        say("The step that one piece of evidence adds to the log-odds."),
    ),
    (
        say_as("forms of a term", "Bayes factor"),
        say("The likelihood ratio of two hypotheses: what the data multiply their odds by."),
    ),
    (say_as("forms of a term", "base rate"), say("How common something is before any evidence. It is the prior.")),
    (say_as("forms of a term", "sensitivity"), say("The share of true cases that a test finds.")),
    (
        say_as("forms of a term", "false positive"),
        say("A case that shows the evidence although the hypothesis is false for it."),
    ),
    (
        say_as("forms of a term", "MLE"),
        say("Maximum likelihood estimate: the value under which the data are most likely."),
    ),
    (
        say_as("forms of a term", "MAP"),
        say("Maximum a posteriori: the hypothesis or value with the highest posterior."),
    ),
    (
        say_as("forms of a term", "credible interval"),
        say("A range that holds the unknown value with a stated posterior probability."),
    ),
    (
        say_as("forms of a term", "overfitting"),
        say("Fitting the accidents of one sample, so that new data are predicted badly."),
    ),
    (
        say_as("forms of a term", "kNN"),
        say("k nearest neighbours: the k training points nearest to a place vote on its class."),
    ),
    (
        say_as("forms of a term", "training error"),
        say("How wrong a model is on the points that it learnt from: its share of mistakes, or its typical miss."),
    ),
    (
        say_as("forms of a term", "test error"),
        say("How wrong a model is on new points: its share of mistakes, or its typical miss."),
    ),
    (
        say_as("forms of a term", "Bayes error"),
        say("The lowest test error that any rule can have, since the classes overlap."),
    ),
    (
        say_as("forms of a term", "cross-validation"),
        say("Estimating the test error by holding out each part of the training data in turn."),
    ),
    (say_as("forms of a term", "bias"), say("How far a model is off on average, over many samples.")),
    (say_as("forms of a term", "variance"), say("How much a value scatters: the mean squared distance from its mean.")),
    (
        say_as("forms of a term", "smoothing"),
        say("Adding α to every count, so that nothing unseen counts as impossible."),
    ),
    (
        say_as("forms of a term", "naive Bayes"),
        say("A classifier that multiplies one factor for each feature, as if they were independent within a class."),
    ),
    (say_as("forms of a term", "independent"), say("Knowing one tells you nothing more about the other.")),
    (say_as("forms of a term", "log loss"), say("The mean of −log P(true class). It punishes being sure and wrong.")),
    (
        say_as("forms of a term", "confidence interval"),
        say("A range from a recipe that is meant to hold the truth in a stated share of experiments."),
    ),
    (
        say_as("forms of a term", "Thompson sampling"),
        say("Draw one value from each posterior, and act as if the draws were true."),
    ),
    (
        say_as("forms of a term", "greedy"),
        say("Always choosing what looks best so far. ε-greedy chooses at random instead with chance ε."),
    ),
    (say_as("forms of a term", "regret"), say("The wins lost by not playing the best machine all along.")),
    (
        say_as("forms of a term", "least squares"),
        say("Choosing the weights that make the sum of the squared misses smallest."),
    ),
    (say_as("forms of a term", "Occam’s razor"), say("Of two models that explain the data, prefer the simpler.")),
    (
        say_as("forms of a term", "Occam factor"),
        say("The price that the evidence charges for weights which had to be tuned to the data."),
    ),
    (
        say_as("forms of a term", "logistic regression"),
        say("A classifier that turns a weighted sum of the features into a probability."),
    ),
    (
        say_as("forms of a term", "weight decay"),
        say("A penalty on the squares of the weights. It is a normal prior around 0."),
    ),
    (
        say_as("forms of a term", "Laplace’s approximation"),
        say("The normal distribution with the same peak and curvature as the posterior."),
    ),
    (
        say_as("forms of a term", "kernel density"),
        say("A smooth curve made by putting a small bell curve on each value, and averaging them."),
    ),
    (
        say_as("forms of a term", "bandwidth"),
        say("The width of each bump in a kernel density, here as a share of the class’s standard deviation."),
    ),
]
