"""The worked solution for the mean of a normal distribution: the problem in words, tables, steps and a script.

The unknown mean is called t. The visitor may restrict it to a finite set of values, which are called candidates.
"""

import math

from scipy.special import stdtrit

from bayesviz import kit
from bayesviz.inference.distributions import StudentT
from bayesviz.kit import plural, say
from bayesviz.lessons.estimation.mean.result import MeanResult
from bayesviz.topics import tex
from bayesviz.topics.estimate_text import MAP, MLE, UNDEFINED, format_range


def _problem_statement(result: MeanResult) -> str:
    settings, model = result.settings, result.model
    sigma = kit.decimal(settings.sigma)
    if model.mle is None:
        values = say("There are no values yet. Each will scatter about t with σ = {sigma}.", sigma=sigma)
    elif settings.unknown:  # σ is unknown too.
        values = plural(
            "There is {n:,} value, {mean}, scattered about t with an unknown σ, whose prior is p(σ) ∝ 1/σ.",
            "There are {n:,} values with mean {mean}, each scattered about t with an unknown σ, whose prior is "
            "p(σ) ∝ 1/σ.",
            model.n,
            mean=result.format(model.mle),
        )
    else:
        values = plural(
            "There is {n:,} value, {mean}, scattered about t with σ = {sigma}.",
            "There are {n:,} values with mean {mean}, each scattered about t with σ = {sigma}.",
            model.n,
            mean=result.format(model.mle),
            sigma=sigma,
        )
    if not settings.prior_std:
        return kit.sentences(values, say("The prior on t is flat."))
    mean, std = result.format(settings.prior_mean), kit.decimal(settings.prior_std)
    prior = say("The prior on t is normal, with centre {centre} and width {width}.", centre=mean, width=std)
    return kit.sentences(values, prior)


def _tables(result: MeanResult) -> list[kit.Table]:
    model = result.model
    # With σ unknown and very few values, the posterior's tails are too heavy for a mean or a finite variance.
    variance = UNDEFINED if model.mean is None else "∞" if model.variance == math.inf else model.variance
    estimates = [
        (MLE, result.format_exactly(model.mle)),
        (MAP, result.format_exactly(model.map)),
        (say("posterior mean"), result.format_exactly(model.mean)),
        (say("posterior variance"), variance),
        (say("95% credible interval"), format_range(*map(result.with_enough_digits, model.interval()))),
        (say("95% interval of the next value"), format_range(*map(result.with_enough_digits, model.next_interval()))),
    ]
    tables = [kit.Table(say("Estimates of t, over every number"), [say("estimate"), say("value")], estimates)]
    if result.settings.has_candidates():
        candidates, probabilities = result.candidate_posterior
        spacing = candidates[1] - candidates[0]  # Each t is written with enough digits to tell it from its neighbours.
        rows = [[kit.Measured(t, spacing), p] for t, p in zip(candidates, probabilities.tolist(), strict=True)]
        tables.append(kit.Table(say("Each candidate is an urn"), ["t", say("posterior")], rows))
    return tables


def _known_sigma_steps(result: MeanResult) -> list[kit.Step]:
    model = result.model
    prior_precision = kit.latex(result.prior_precision)
    return [
        kit.Step(
            say(
                "Precision is one over the variance. The n values have precision n/σ², and a prior of width τ has "
                "1/τ². They add up to that of the posterior, whose variance is v."
            ),
            rf"\frac{{1}}{{v}} = \frac{{n}}{{\sigma^2}} + \frac{{1}}{{\tau^2}} = "
            rf"{kit.latex(model.n / result.sigma**2)} + {prior_precision} = {kit.latex(1 / model.variance)}",
        ),
        kit.Step(
            say(
                "The MAP weighs the mean of the values, which is the MLE, against the prior’s centre m, each by "
                "its precision. A flat prior has precision 0."
            ),
            say(
                r"\text{{MAP}} = v \left( \frac{{n}}{{\sigma^2}} \text{{MLE}} + \frac{{1}}{{\tau^2}} m \right) "
                r"= {map}",
                map=kit.latex(result.with_enough_digits(model.map)),
            ),
        ),
    ]


def _unknown_sigma_steps(result: MeanResult, likelihood: StudentT) -> list[kit.Step]:
    model = result.model
    standard_error = math.sqrt(likelihood.squared_scale)
    mean = kit.latex(result.with_enough_digits(likelihood.centre))
    sample_std = kit.latex(float(result.sigma))
    steps = [
        kit.Step(
            say("The mean of the n values is the MLE. Their standard deviation s is an estimate of σ."),
            rf"\bar{{x}} = {mean} \qquad s = \sqrt{{\frac{{\sum_i (x_i - \bar{{x}})^2}}{{n - 1}}}} = {sample_std}",
        ),
        kit.Step(
            say(
                "Averaging over every σ makes the likelihood of t a Student’s t distribution with n − 1 degrees of "
                "freedom, whose scale is s/√n. Its tails are heavier than a normal distribution’s."
            ),
            r"L(t) \propto \left( 1 + \frac{n (t - \bar{x})^2}{(n - 1) s^2} \right)^{-n/2} \qquad "
            rf"\frac{{s}}{{\sqrt{{n}}}} = {kit.latex(standard_error)}",
        ),
    ]
    if result.settings.prior_std:
        sentence = say(
            "The posterior is proportional to this likelihood times the normal prior, with centre m and width τ. Its "
            "mode, the MAP, and its intervals are computed numerically."
        )
        formula = say(
            r"\text{{MAP}} = \arg\max_t L(t) \, e^{{-(t - m)^2 / (2 \tau^2)}} = {map}",
            map=kit.latex(result.with_enough_digits(model.map)),
        )
    else:
        sentence = say(
            "Under a flat prior the posterior is this same distribution, so the MAP is the MLE. The 95% interval uses "
            "its quantile q, where a known σ would use 1.96."
        )
        quantile = float(stdtrit(likelihood.df, 0.975))
        product = tex.product(quantile, standard_error)
        radius = kit.latex(quantile * standard_error)
        formula = rf"\bar{{x}} \pm q \frac{{s}}{{\sqrt{{n}}}} = {mean} \pm {product} = {mean} \pm {radius}"
    return [*steps, kit.Step(sentence, formula)]


def solution(result: MeanResult) -> kit.Scene:
    settings, model = result.settings, result.model
    if isinstance(model.likelihood, StudentT):
        working = _unknown_sigma_steps(result, model.likelihood)
    else:
        working = _known_sigma_steps(result)
    question = say("What is the most probable value of t?")
    if settings.has_candidates():  # The picture marks the best candidate, but the answer is the unrestricted MAP.
        question = say("What is the most probable value of t, if it can be any number and not only a candidate?")
    return kit.Scene(
        setup=_problem_statement(result),
        answer=kit.Answer(question, model.map, written=result.format_exactly(model.map)),
        tables=_tables(result),
        working=working,
        script=kit.code(
            """
            values = {values}
            model = bv.NormalMean(values, sigma={sigma!r}, prior_mean='{s.prior_mean}', prior_width={std!r})
            print(model.mle, model.variance, model.interval())
            answer = model.map
            """,
            values=[str(value) for value in model.values],
            s=settings,
            sigma=None if settings.unknown else str(settings.sigma),
            std=settings.prior_std and str(settings.prior_std),
        ),
    )
