"""The worked solution of the sampling lesson. Its walk is a Metropolis chain over baskets of apples."""

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.sampling.result import SamplingResult
from bayesviz.lessons.sampling.settings import MAX_STEPS


def solution(result: SamplingResult) -> kit.Scene:
    settings = result.settings
    step_counts = sorted({10, 100, 1_000, 10_000, MAX_STEPS, settings.steps})
    apples = sum(settings.sample)
    walk = result.statistics_after(settings.steps)
    return kit.Scene(
        setup=plural(
            "A walk takes {n:,} step of size {reach} over {baskets}.",
            "A walk takes {n:,} steps of size {reach} over {baskets}.",
            settings.steps,
            reach=settings.reach,  # the step size
            baskets=plural("{n:,} basket", "{n:,} baskets", result.basket_count),
        ),
        answer=kit.Probability(
            say("What share of its visits would have to move to match the exact posterior?"), walk.distance
        ),
        tables=[
            kit.Table(
                say("The walk"),
                [say("steps"), say("distance"), say("accepted"), say("likelihoods evaluated")],
                [result.statistics_after(steps) for steps in step_counts],
                marked={step_counts.index(settings.steps)},  # the highlighted row
            ),
            kit.Table(
                say("The work"),
                [say("method"), say("likelihoods"), say("× observations")],
                [
                    [say("listing every basket"), result.basket_count, result.basket_count * apples],
                    [say("this walk"), walk.evaluations, walk.evaluations * apples],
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
