"""The tab that repeats a coin experiment, to compare how often confidence and credible intervals contain the truth."""

from fractions import Fraction

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.estimation.experiments.picture import frame
from bayesviz.lessons.estimation.experiments.result import compute
from bayesviz.lessons.estimation.experiments.settings import ExperimentsSettings
from bayesviz.lessons.estimation.experiments.solution import solution

VIEW = kit.View(
    say("Does a 95% interval hold the truth 95% of the time?"),
    ExperimentsSettings,
    compute,
    frame,
    solution,
    slug="experiments",
    name=say("Many experiments"),
    problem=say(
        "Many people toss the same coin, and each reports an interval for its chance of heads. How many of those "
        "intervals hold the true chance?"
    ),
    picture=say(
        "Two stacks of intervals from the same experiments, confidence and credible, with the misses marked. Beside "
        "them, the binomial distribution of the heads, and how often each kind holds the true chance."
    ),
    idea=say(
        "A confidence interval makes a promise about many experiments: whatever the true chance is, 95% of the "
        "intervals should hold it. A credible interval is about your one result: it holds 95% of your posterior. It "
        "holds the truth 95% of the time on average over coins drawn from the prior, and not for each single coin."
    ),
    mistake=say(
        "Reading a confidence interval as “the chance lies in here with probability 95%”. After no heads in ten "
        "tosses, Wald’s interval runs from 0 to 0, and nobody is 95% sure of that. Only a credible interval can be "
        "read in that way, and it needs a prior."
    ),
    prompts=[
        kit.Action("none", say("Look at a result with no heads"), picked=0),  # as if 0 heads had been clicked
        kit.Action("long", say("Toss 200 times in each experiment"), size=200),
        kit.Action("strong", say("Insist that the coin is fair"), a=Fraction(20), b=Fraction(20)),  # a Beta prior
    ],
    exercise=lambda rng: {  # the settings of a practice problem
        "size": rng.randint(2, 6),
        "chance": str(rng.choice(["1/10", "1/5", "1/4", "1/3", "1/2", "2/3", "3/4", "4/5"])),
    },
)
