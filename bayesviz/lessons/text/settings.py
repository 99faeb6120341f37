"""The message to filter, and the smoothing."""

from fractions import Fraction

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.text.corpus import Messages
from bayesviz.topics.naive_bayes import ALPHAS

MESSAGES = {
    "spam": "Claim your free lunch now, see you today",
    "china": "Chinese Chinese Chinese Tokyo Japan",
    "scripts": "Приз! Volajte zajtra. 免费领取",
    "file": "",
}
LONGEST_MESSAGE = 800  # characters; in Chinese, that is 7,200 bytes of link


class TextSettings(Messages):
    alpha = kit.Slider(
        say("Smoothing, α"),
        Fraction(1),
        ALPHAS,
        limits=(0, 1_000),
        lead=True,
        help=say("Added to the count of every word in every class."),
    )
    message = kit.Text(
        lambda s: say("Your message, in place of the file’s") if s.data.is_file else say("Your message"),
        lambda s: MESSAGES[s.data.name] or s.example(),
        longest=LONGEST_MESSAGE,
        lines=4,
        private=lambda s: s.data.is_file,
        help=say("Up to {most} characters.", most=LONGEST_MESSAGE),
    )
