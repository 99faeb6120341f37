"""The guided tour of the lesson on text classification."""

import math

from bayesviz import kit
from bayesviz.kit import say

HAM = CHINA = 0  # Each is the first class of its example, since classes are sorted by name.
WORDS_PANEL, POSTERIOR_PANEL, BERNOULLI_POSTERIOR_PANEL, UNDERFLOW_PANEL = 0, 1, 3, 4

STORY = [
    kit.StoryStep(
        say("Spam or ham?"),
        say(
            "A filter has counted the words in some spam, and in some ordinary mail, called ham. In this new message, "
            "a word is pink if spam uses it more, and blue if ham does."
        ),
        panels=(WORDS_PANEL,),
        hide=("headline",),  # the sentence above the picture, which states the answer
    ),
    kit.StoryStep(
        say("Add up the words"),
        say(
            "The number under a word is its log-likelihood ratio: above 0 it favours spam, and below 0 ham. Add them "
            "all to the prior’s number. A sum of 0 is a posterior of 1/2, and a higher sum means more for spam."
        ),
        panels=(WORDS_PANEL, POSTERIOR_PANEL),
        hide=("headline",),
    ),
    kit.StoryStep(
        say("Slip past the filter"),
        say("Write a message that has the word “free” in it, and still gets at least 90% for ham."),
        query="message=free",
        show=("message",),
        panels=(WORDS_PANEL, POSTERIOR_PANEL),
        hide=("headline",),
        challenge=kit.Challenge(
            lambda result: "free" in result.words and result.multinomial.log_posterior[HAM] >= math.log(0.9),
            say("Add words that friends would write, such as “lunch” or “see you”."),
            say("Enough friendly words outweigh one suspicious word. Real spammers use this trick."),
            answer="message=free for lunch? see you after the lecture today",
        ),
    ),
    kit.StoryStep(
        say("Make the models agree"),
        say(
            "This filter learnt from three messages about China and one other. The multinomial model counts “Chinese” "
            "three times. The Bernoulli model counts it once, and disagrees. Raise the smoothing α until both favour "
            "China."
        ),
        query="data=china",
        show=("alpha",),
        panels=(POSTERIOR_PANEL, BERNOULLI_POSTERIOR_PANEL),
        challenge=kit.Challenge(
            # The Bernoulli model has no posterior if zero counts rule out every class.
            lambda result: all(
                each.log_posterior is not None and each.log_posterior.argmax() == CHINA
                for each in result.predictions.values()
            ),
            say("Smoothing weakens every word. What is left when the words say little?"),
            say(
                "Smoothing weakens the words, so the prior counts for more, and three of the four messages are about "
                "China."
            ),
            answer="alpha=10",
        ),
    ),
    kit.StoryStep(
        say("Why logarithms?"),
        say(
            "Multiply the probabilities of a few hundred words, and a computer rounds the product to 0. Adding their "
            "logarithms gives the same answer, and works for any length."
        ),
        panels=(UNDERFLOW_PANEL,),
        hide=("headline",),
    ),
]
