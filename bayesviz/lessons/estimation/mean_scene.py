"""The mean t of N(t, σ²), worked out: the problem in words, the tables, the working and the script."""

import math

from scipy.special import stdtrit

from bayesviz import kit
from bayesviz.inference.distributions import StudentT
from bayesviz.kit import plural, say
from bayesviz.lessons.estimation.measurement import Measurement
from bayesviz.topics.estimates import MAP, MLE, span

UNDEFINED = say("undefined")


def _setup(measurement: Measurement) -> str:
    settings, model, width = measurement.settings, measurement.model, measurement.width
    if model.mle is None:
        values = say(
            "There are no values yet. Each will scatter about t with σ = {sigma}.", sigma=kit.decimal(settings.sigma)
        )
    elif settings.unknown:
        values = plural(
            "There is {n:,} value, {mean}, scattered about t with an unknown σ, whose prior is p(σ) ∝ 1/σ.",
            "There are {n:,} values with mean {mean}, each scattered about t with an unknown σ, whose prior is "
            "p(σ) ∝ 1/σ.",
            model.n,
            mean=measurement.written(model.mle),
        )
    else:
        values = plural(
            "There is {n:,} value, {mean}, scattered about t with σ = {sigma}.",
            "There are {n:,} values with mean {mean}, each scattered about t with σ = {sigma}.",
            model.n,
            mean=measurement.written(model.mle),
            sigma=kit.decimal(settings.sigma),
        )
    if not width:
        return kit.sentences(values, say("The prior on t is flat."))
    centre = measurement.written(settings.centre)
    return kit.sentences(
        values,
        say(
            "The prior on t is normal, with centre {centre} and width {width}.", centre=centre, width=kit.decimal(width)
        ),
    )


def _tables(measurement: Measurement) -> list[kit.Table]:
    settings, model = measurement.settings, measurement.model
    estimates: list[list[str | kit.Number]] = [
        [MLE, UNDEFINED if model.mle is None else measurement.exact(model.mle)],
        [MAP, measurement.exact(model.map)],
        [say("posterior mean"), UNDEFINED if model.mean is None else measurement.exact(model.mean)],
        [say("posterior variance"), _variance(measurement)],
        [say("95% credible interval"), span(*map(measurement.measured, model.interval()))],
        [say("95% interval of the next value"), span(*map(measurement.measured, model.next_interval()))],
    ]
    tables = [kit.Table(say("Estimates of t, over every number"), [say("estimate"), say("value")], estimates)]
    if settings.candidates != "all":
        candidates = measurement.candidates()
        chances, step = model.among(candidates).tolist(), candidates[1] - candidates[0]
        rows = [[kit.Measured(t, step), chance] for t, chance in zip(candidates, chances, strict=True)]
        tables.append(kit.Table(say("Each candidate is an urn"), ["t", say("posterior")], rows))
    return tables


def _variance(measurement: Measurement) -> str | kit.Number:
    model = measurement.model
    if model.mean is None:
        return UNDEFINED
    return "∞" if model.variance == math.inf else model.variance


def _known_sigma_steps(measurement: Measurement) -> list[kit.Step]:
    model, width = measurement.model, measurement.width
    precision = kit.latex(1 / width**2) if width else "0"
    return [
        kit.Step(
            say(
                "Precision is one over the variance. The n values have precision n/σ², and a prior of width τ has "
                "1/τ². They add up to that of the posterior, whose variance is v."
            ),
            rf"\frac{{1}}{{v}} = \frac{{n}}{{\sigma^2}} + \frac{{1}}{{\tau^2}} = "
            rf"{kit.latex(model.n / measurement.sigma**2)} + {precision} = {kit.latex(1 / model.variance)}",
        ),
        kit.Step(
            say(
                "The MAP weighs the mean of the values, which is the MLE, against the prior’s centre m, each by "
                "its precision. A flat prior has precision 0."
            ),
            say(
                r"\text{{MAP}} = v \left( \frac{{n}}{{\sigma^2}} \text{{MLE}} + \frac{{1}}{{\tau^2}} m \right) "
                r"= {map}",
                map=kit.latex(measurement.measured(model.map)),
            ),
        ),
    ]


def _unknown_sigma_steps(measurement: Measurement, likelihood: StudentT) -> list[kit.Step]:
    model, error = measurement.model, math.sqrt(likelihood.squared_scale)
    mean, deviation = kit.latex(measurement.measured(likelihood.centre)), kit.latex(float(measurement.sigma))
    steps = [
        kit.Step(
            say("The mean of the n values is the MLE. Their standard deviation s is an estimate of σ."),
            rf"\bar{{x}} = {mean} \qquad s = \sqrt{{\frac{{\sum_i (x_i - \bar{{x}})^2}}{{n - 1}}}} = {deviation}",
        ),
        kit.Step(
            say(
                "Averaging over every σ makes the likelihood of t a Student’s t distribution with n − 1 degrees of "
                "freedom, whose scale is s/√n. Its tails are heavier than a normal distribution’s."
            ),
            r"L(t) \propto \left( 1 + \frac{n (t - \bar{x})^2}{(n - 1) s^2} \right)^{-n/2} \qquad "
            rf"\frac{{s}}{{\sqrt{{n}}}} = {kit.latex(error)}",
        ),
    ]
    if measurement.width:
        sentence = say(
            "The posterior is proportional to this likelihood times the normal prior, with centre m and width τ. Its "
            "mode, the MAP, and its intervals are computed numerically."
        )
        formula = say(
            r"\text{{MAP}} = \arg\max_t L(t) \, e^{{-(t - m)^2 / (2 \tau^2)}} = {map}",
            map=kit.latex(measurement.measured(model.map)),
        )
    else:
        sentence = say(
            "Under a flat prior the posterior is this same distribution, so the MAP is the MLE. The 95% interval uses "
            "its quantile q, where a known σ would use 1.96."
        )
        quantile = float(stdtrit(likelihood.freedom, 0.975))
        formula = (
            rf"\bar{{x}} \pm q \frac{{s}}{{\sqrt{{n}}}} = {mean} \pm {kit.latex(quantile)} \cdot {kit.latex(error)} = "
            rf"{mean} \pm {kit.latex(quantile * error)}"
        )
    return [*steps, kit.Step(sentence, formula)]


def scene(measurement: Measurement) -> kit.Scene:
    settings, model, width = measurement.settings, measurement.model, measurement.width
    if isinstance(model.likelihood, StudentT):
        working = _unknown_sigma_steps(measurement, model.likelihood)
    else:
        working = _known_sigma_steps(measurement)
    question = say("What is the most probable value of t?")
    if settings.candidates != "all":  # The picture then marks the best candidate, which is another number.
        question = say("What is the most probable value of t, if it can be any number and not only a candidate?")
    return kit.Scene(
        setup=_setup(measurement),
        answer=kit.Answer(question, model.map, written=measurement.exact(model.map)),
        tables=_tables(measurement),
        working=working,
        script=kit.code(
            """
            values = {values}
            model = bv.NormalMean(values, sigma={sigma!r}, prior_mean='{s.centre}', prior_width={width!r})
            print(model.mle, model.variance, model.interval())
            answer = model.map
            """,
            values=[str(value) for value in measurement.values],
            s=settings,
            sigma=None if settings.unknown else str(settings.sigma),
            width=width and str(width),
        ),
    )
