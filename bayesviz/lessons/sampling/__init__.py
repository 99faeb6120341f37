"""The sampling lesson approximates a posterior with a Metropolis chain, which its page calls a walk.

As in the apples lesson, each hypothesis is a basket: a number of red apples and a number of green ones.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bayesviz import kit
from bayesviz.inference.metropolis import Chain, basket_chain
from bayesviz.kit import plural, say
from bayesviz.lessons.sampling.exercises import EXERCISES
from bayesviz.lessons.sampling.story import STORY
from bayesviz.topics.baskets.heatmap import chain_panels
from bayesviz.topics.baskets.settings import BasketSettings

MAX_STEPS = 50_000
# The slider's stops are evenly spaced on a log scale and rounded to two digits. The default, 300, is added.
STEP_STOPS = sorted({int(float(f"{n:.2g}")) for n in np.geomspace(1, MAX_STEPS, 70)} | {300})


class SamplingSettings(BasketSettings):
    """The `lead` slider is the main one, `play` gives it a play button, and a `rare` one is under "More settings"."""

    smallest = BasketSettings.smallest.copy_with(default=12, lead=False, rare=True)
    largest = BasketSettings.largest.copy_with(default=25, rare=True)
    red = BasketSettings.red.copy_with(default=3, rare=True)
    green = BasketSettings.green.copy_with(default=6, rare=True)
    steps = kit.Count(say("Steps"), 300, STEP_STOPS, lead=True, play=True)
    reach = kit.Count(
        say("Step size"),
        3,
        [*range(1, 11), 12, 15, 20, 30, 50, 100],
        limits=(1, 200),
        help=say("The most that a step may change each count."),
    )
    seed = kit.Seed(say("Walk"), 0, say("New walk"))


class Statistics(NamedTuple):
    """How the chain is doing after a number of steps."""

    steps: int
    distance: float  # the total variation distance between its samples and the exact posterior
    acceptance_rate: float
    evaluations: int  # the number of likelihoods computed


@dataclass(frozen=True)
class SamplingResult:
    settings: SamplingSettings
    chain: Chain
    distance_curve: kit.Line

    def after(self, steps: int) -> Statistics:
        evaluations = int(self.chain.evaluated[:steps].sum()) + 1  # The starting basket needs a likelihood too.
        return Statistics(steps, self.chain.distance(steps), float(self.chain.moved[:steps].mean()), evaluations)

    @property
    def basket_count(self) -> int:
        """A basket of `total` apples holds from 0 to `total` red ones, which makes total + 1 baskets."""
        return sum(total + 1 for total in range(self.settings.smallest, self.settings.largest + 1))


@kit.remember
def _run_chain(settings: SamplingSettings) -> tuple[Chain, kit.Line]:
    """Run the chain to its full length once, so that the slider only has to choose how much of it to show."""
    prior = settings.prior_arguments()
    chain = basket_chain(
        settings.red, settings.green, steps=MAX_STEPS, reach=settings.reach, seed=settings.seed, **prior
    )
    # A tone is a named colour. The distance borrows the one that other lessons use for the test error.
    return chain, kit.Line(STEP_STOPS, [chain.distance(steps) for steps in STEP_STOPS], tone="test")


def compute(settings: SamplingSettings) -> SamplingResult:
    return SamplingResult(settings, *_run_chain(settings.without("steps")))


def frame(result: SamplingResult) -> kit.Frame:
    settings = result.settings
    steps, distance, acceptance_rate, evaluations = result.after(settings.steps)
    ticks: dict[float, str] = {n: kit.thousands(n) for n in (1, 100, 10_000)}
    x_axis = kit.Axis(0.85, 1.2 * MAX_STEPS, say("steps"), log=True, ticks=ticks)
    y_axis = kit.percent_axis()
    marks = [result.distance_curve, *kit.cursor(steps, y_axis, {"test": distance})]
    return kit.Frame(
        plural(
            "After {n:,} step, {distance} of the visits are still in the wrong place. The walk has accepted {accepted} "
            "of its proposals.",
            "After {n:,} steps, {distance} of the visits are still in the wrong place. The walk has accepted "
            "{accepted} of its proposals.",
            steps,
            distance=kit.percent(distance),
            accepted=kit.percent(acceptance_rate),
        ),
        [
            *chain_panels(result.chain, steps, (0, 0, 0.36, 1), (0.365, 0, 0.725, 1)),
            kit.Panel(say("Distance between them"), x_axis, y_axis, marks, box=(0.735, 0, 1, 1)),
        ],
        kit.sentences(
            say("Each cell is a basket, as in the lesson on apples."),
            plural(
                "The walk has evaluated {n:,} likelihood; listing all baskets takes {all:,}.",
                "The walk has evaluated {n:,} likelihoods; listing all baskets takes {all:,}.",
                evaluations,
                all=result.basket_count,
            ),
            plural(
                "Each is a product over {n} apple.", "Each is a product over {n} apples.", settings.red + settings.green
            ),
        ),
    )


def scene(result: SamplingResult) -> kit.Scene:
    settings = result.settings
    step_counts = sorted({10, 100, 1_000, 10_000, MAX_STEPS, settings.steps})
    apples = settings.red + settings.green
    _, distance, _, evaluations = result.after(settings.steps)
    return kit.Scene(
        setup=plural(
            "A walk takes {n:,} step of size {reach} over {baskets}.",
            "A walk takes {n:,} steps of size {reach} over {baskets}.",
            settings.steps,
            reach=settings.reach,
            baskets=plural("{n:,} basket", "{n:,} baskets", result.basket_count),
        ),
        answer=kit.Probability(
            say("What share of its visits would have to move to match the exact posterior?"), distance
        ),
        tables=[
            kit.Table(
                say("The walk"),
                [say("steps"), say("distance"), say("accepted"), say("likelihoods evaluated")],
                [result.after(steps) for steps in step_counts],
                marked={step_counts.index(settings.steps)},
            ),
            kit.Table(
                say("The work"),
                [say("method"), say("likelihoods"), say("× observations")],
                [
                    [say("listing every basket"), result.basket_count, result.basket_count * apples],
                    [say("this walk"), evaluations, evaluations * apples],
                ],
            ),
        ],
        working=[
            kit.Step(
                say(
                    "From basket h, propose a nearby basket g at random. Move there with this chance, and otherwise "
                    "stay and count h again. D is the sample. The evidence, a sum over all baskets, cancels, so it is "
                    "never computed."
                ),
                r"\min\left(1, \frac{P(g)\,P(D \mid g)}{P(h)\,P(D \mid h)}\right)",
            ),
            kit.Step(
                say("The distance is half the sum of the absolute differences, over all baskets."),
                say(r"\frac{{1}}{{2}} \sum_h \left| \text{{share of visits to }} h - P(h \mid D) \right|"),
            ),
            kit.Step(
                say(
                    "With two colours, listing is cheap, which is why we can check the walk. With ten colours and up "
                    "to 100 apples there are about 47 million million baskets, and a step of the walk still takes one "
                    "likelihood."
                )
            ),
        ],
        script=kit.code(
            """
            chain = bv.basket_chain({s.red}, {s.green}, steps={s.steps}, reach={s.reach}, seed={s.seed}, {prior})
            print('accepted', chain.moved.mean())
            answer = chain.distance()
            """,
            s=settings,
            prior=kit.keyword_arguments(settings.prior_arguments()),
        ),
    )


VIEW = kit.View(
    say("What if there are too many hypotheses to list?"),
    settings=SamplingSettings,
    compute=compute,
    frame=frame,
    scene=scene,
    problem=say(
        "With many colours of apple there are far too many baskets to work out the posterior of each. Can a random "
        "walk from basket to basket find it for you?"
    ),
    picture=say(
        "A heatmap of the baskets that a random walk has visited, with its latest steps, beside the exact posterior "
        "and a curve of the distance between them."
    ),
    idea=say(
        "Wander from hypothesis to hypothesis. Always accept a step to a more probable one, and sometimes accept a "
        "step to a less probable one. In the long run the walk spends time at each in proportion to its posterior. "
        "This is the Metropolis algorithm."
    ),
    mistake=say(
        "Judging a walk by how often it accepts. Tiny steps are nearly always accepted but explore slowly, and huge "
        "steps are nearly always refused. On a large grid, a size in between gets closer to the posterior than either."
    ),
    prompts=[
        kit.Action("far", say("Walk 50,000 steps"), steps=50_000),
        kit.Action("small", say("Take the smallest steps, of 1"), reach=1),
        kit.Action("huge", say("Take huge steps, of 100"), reach=100),
    ],
)
LESSON = kit.Lesson(
    "sampling",
    say("Sampling"),
    VIEW,
    story=STORY,
    exercises=EXERCISES,
    examples={
        say("Totals 12–25"): "",
        say("The apples’ own basket"): "red=1&green=2&smallest=6&largest=8&reach=2",
        say("A larger grid, with a fitting step"): "largest=60&reach=10&steps=2000",
        say("The same, with steps too small"): "largest=60&reach=1&steps=2000",
        say("The same, with steps too large"): "largest=60&reach=100&steps=2000",
        say("Twenty thousand baskets"): "largest=200&reach=20&steps=5000",
    },
)
