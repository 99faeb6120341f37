"""The lesson on text classification, which shows word by word how a naive Bayes spam filter decides."""

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.text.classification import TextResult
from bayesviz.lessons.text.exercises import EXERCISES
from bayesviz.lessons.text.picture import frame
from bayesviz.lessons.text.settings import TextSettings
from bayesviz.lessons.text.solution import solution
from bayesviz.lessons.text.story import STORY


def prompts(settings: TextSettings) -> list[kit.Action]:
    """Return the buttons under “Try this”. Each has an id, a label, and the settings that it changes."""
    smoothing = [
        kit.Action("trust", say("Trust rare words, with α = 0.02"), alpha="0.02"),
        kit.Action("doubt", say("Doubt every count, with α = 10"), alpha="10"),
    ]
    messages = [
        kit.Action(
            "hidden",
            say("Load spam hidden among friendly words"),
            message="Win cash! See you at lunch after the lecture",
        ),
        kit.Action("repeated", say("Load a message that repeats one word"), message="free free free free free lunch"),
    ]
    return [*messages, *smoothing] if settings.data.name == "spam" else smoothing


VIEW = kit.View(
    say("What makes a message look like spam?"),
    TextSettings,
    TextResult,
    frame,
    solution,
    problem=say(
        "A filter has read some messages of each class, such as spam and ordinary mail. What can the words of a new "
        "message tell it?"
    ),
    picture=say(
        "The message’s words, tinted by the class that each favours, and the posterior, for the multinomial and the "
        "Bernoulli model. A chart shows the raw product reaching zero where the sum of logarithms goes on."
    ),
    idea=say(
        "A message is a handful of words drawn from a class’s urn. Each word favours the class that uses it more, and "
        "their log-likelihood ratios add up. The multinomial model counts every occurrence; the Bernoulli model counts "
        "a word once, and also counts the words that are missing."
    ),
    mistake=say(
        "Thinking that the two models must agree. On “Chinese Chinese Chinese Tokyo Japan” one gives China 0.69 and "
        "the other 0.19, because only the first hears “Chinese” three times."
    ),
    prompts=prompts,
)
LESSON = kit.Lesson(
    "text",
    say("Text"),
    VIEW,
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("Spam and ham"): "",
        say("China or not: the models disagree"): "data=china",
        say("Three scripts"): "data=scripts",
    },
)
