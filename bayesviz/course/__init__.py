"""Our own course: its lessons in order, and the lecture that comes with it."""

from pathlib import Path

from bayesviz.engine.course import Course
from bayesviz.engine.link import FIRST_LECTURE
from bayesviz.language.messages import say
from bayesviz.lessons import (
    apples,
    bandits,
    base_rates,
    boundaries,
    curves,
    dependence,
    estimation,
    hypotheses,
    naive_bayes,
    network,
    overfitting,
    sampling,
    text,
    urns,
    voting,
)

COURSE = Course(
    {
        say("Bayes’ rule"): [urns.LESSON, hypotheses.LESSON, base_rates.LESSON, estimation.LESSON],
        say("Learning as choosing a hypothesis"): [apples.LESSON, voting.LESSON, sampling.LESSON, bandits.LESSON],
        say("Curves and classifiers"): [curves.LESSON, boundaries.LESSON, overfitting.LESSON, network.LESSON],
        say("Naive Bayes"): [naive_bayes.LESSON, text.LESSON, dependence.LESSON],
    },
    title=say("See Bayesian learning"),
    lectures={
        FIRST_LECTURE: Path(__file__).with_name("urns-to-overfitting.json"),
        "curves": Path(__file__).with_name("curves-to-networks.json"),
    },
)
