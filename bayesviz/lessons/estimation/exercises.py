"""Word problems on estimating a mean and a chance."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.word_problems import ByHand, mean, times


def _measurements(**fields: object) -> list[str]:
    return [
        say(
            "Your prior on a stone’s weight in grams is normal, with mean {centre} and standard deviation {width}. The "
            "errors of your scale are independent and normal, with mean 0 and standard deviation {noise}. It reads "
            "{values}.",
            **fields,
        ),
        say(
            "By the chart, the depth of a channel in metres is normal, with mean {centre} and standard deviation "
            "{width}. A sonar has independent normal errors, with mean 0 and standard deviation {noise}. It reports "
            "{values}.",
            **fields,
        ),
        say(
            "The true temperature of a water bath in °C has a normal prior, with mean {centre} and standard deviation "
            "{width}. A thermometer adds independent normal noise, with mean 0 and standard deviation {noise}. It "
            "shows {values}.",
            **fields,
        ),
    ]


def shrunk_mean(rng: RandomState) -> kit.Scene:
    centre, width, noise = kit.pick(rng, range(20, 45, 5)), kit.pick(rng, [1, 2, 3, 4]), kit.pick(rng, [2, 3, 4])
    truth = centre + kit.pick(rng, [-1, 1]) * kit.pick(rng, range(width, 2 * width + 1))
    values = [truth + kit.pick(rng, range(-noise, noise + 1)) for _ in range(kit.pick(rng, [2, 3, 4]))]
    n, average = len(values), mean(values)

    def blend(of_prior: Fraction, of_data: Fraction) -> Fraction:
        return (of_prior * centre + of_data * average) / (of_prior + of_data)

    prior, data = Fraction(1, width**2), Fraction(n, noise**2)
    slips = [
        kit.Slip("mle", say("That is the mean of the values, which ignores the prior."), average),
        kit.Slip("one value", say("That gives all the values together the weight of one."), blend(prior, data / n)),
        kit.Slip(
            "unsquared", say("That divides by standard deviations, not variances."), blend(prior * width, data * noise)
        ),
    ]
    working = [
        kit.Step(
            say("Each source weighs as much as its precision: 1 over the variance, for the prior and for each value."),
            rf"\frac{{1}}{{{width}^2}} = {kit.latex(prior)} \qquad \frac{{{n}}}{{{noise}^2}} = {kit.latex(data)}",
        ),
        kit.Step(
            say("The posterior mean is the weighted average of the prior’s mean and the mean of the values."),
            rf"\left({times(prior, centre)} + {times(data, average)}\right) \div {kit.latex(prior + data)}"
            f" = {kit.latex(blend(prior, data))}",
        ),
    ]
    setup = kit.pick(rng, _measurements(centre=centre, width=width, noise=noise, values=kit.joined(map(str, values))))
    value = blend(prior, data)
    answer = kit.Answer(say("What is the posterior mean?"), value, slips, written=kit.both(value, 4))
    return kit.Scene(setup, answer, working=working)


class Trials(NamedTuple):
    setup: str
    columns: tuple[str, str, str]
    next_one: str


TRIALS = [
    Trials(
        say("Each seed of a new variety sprouts with the same unknown chance p, independently of the others."),
        (say("tray"), say("sprouted"), say("did not sprout")),
        say("What is the probability that the next seed sprouts?"),
    ),
    Trials(
        say("A drawing pin lands point up with an unknown chance p, and its throws are independent."),
        (say("run"), say("point up"), say("point down")),
        say("What is the probability that the next throw lands point up?"),
    ),
    Trials(
        say("Each visitor to a stall buys something with the same unknown chance p, independently of the others."),
        (say("hour"), say("bought"), say("did not buy")),
        say("What is the probability that the next visitor buys something?"),
    ),
]


def _trials(rng: RandomState, runs: int) -> tuple[Trials, list[tuple[int, int]], kit.Table]:
    story, counts = kit.pick(rng, TRIALS), []
    for size in kit.picks(rng, range(4, 16), runs):
        hits = kit.pick(rng, range(size + 1))
        counts.append((hits, size - hits))
    return story, counts, kit.Table(say("The results"), story.columns, [(n, *run) for n, run in enumerate(counts, 1)])


def pooled_runs(rng: RandomState) -> kit.Scene:
    story, counts, given = _trials(rng, 3)
    hits, n = sum(hits for hits, _ in counts), sum(map(sum, counts))
    averaged = mean([Fraction(hits, hits + misses) for hits, misses in counts])
    slips = [
        kit.Slip("averaged", say("That averages the rows’ frequencies, though the rows differ in size."), averaged),
        kit.Slip("laplace", say("That is the posterior mean under a flat prior."), Fraction(hits + 1, n + 2)),
    ]
    step = kit.Step(
        say("The likelihood depends only on the totals of all rows, and it peaks at their frequency."),
        rf"p^{{{hits}}} (1 - p)^{{{n - hits}}} \qquad \hat p = {hits} \div {n} = {kit.latex(Fraction(hits, n))}",
    )
    answer = kit.Probability(say("What is the maximum-likelihood estimate of p?"), Fraction(hits, n), slips)
    return kit.Scene(story.setup, answer, working=[step], given=[given])


def _from_beta(rng: RandomState, mode: bool) -> kit.Scene:
    story, counts, given = _trials(rng, 2)
    hits, misses = map(sum, zip(*counts, strict=True))
    a, b = kit.pick(rng, range(2, 7)), kit.pick(rng, range(2, 7))
    top, bottom = a + hits, a + b + hits + misses
    peak, average = Fraction(top - 1, bottom - 2), Fraction(top, bottom)
    update = kit.Step(
        say("Add the total of each column to its parameter of the prior. The posterior is a Beta with these sums."),
        rf"({a} + {hits}, {b} + {misses}) = ({top}, {b + misses})",
    )
    mle = kit.Slip("mle", say("That is the frequency, which ignores the prior."), Fraction(hits, hits + misses))
    if mode:
        other = kit.Slip("mean", say("That is the posterior’s mean. MAP is its peak."), average)
        answer = kit.Probability(say("What is the maximum a posteriori (MAP) estimate of p?"), peak, [other, mle])
        last = kit.Step(
            say("MAP is the peak of that density."), rf"\frac{{{top} - 1}}{{{bottom} - 2}} = {kit.latex(peak)}"
        )
    else:
        other = kit.Slip("map", say("That is the posterior’s peak. A prediction averages over all of it."), peak)
        answer = kit.Probability(story.next_one, average, [other, mle])
        last = kit.Step(
            say("The prediction is the mean of that density."), rf"{top} \div {bottom} = {kit.latex(average)}"
        )
    setup = kit.sentences(story.setup, say("The prior on p is Beta({a}, {b}).", a=a, b=b))
    return kit.Scene(setup, answer, working=[update, last], given=[given])


EXERCISES = [
    ByHand("posterior-mean", say("A mean with a normal prior"), shrunk_mean, tab="mean"),
    ByHand("mle", say("Maximum likelihood from several runs"), pooled_runs, tab="coin"),
    ByHand("map", say("MAP with a Beta prior"), partial(_from_beta, mode=True), tab="coin"),
    ByHand("next-trial", say("Predicting the next trial"), partial(_from_beta, mode=False), tab="coin"),
]
