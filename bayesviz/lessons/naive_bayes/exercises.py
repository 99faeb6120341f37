"""Word problems on naive Bayes: smoothing, a missing value, and a Gaussian feature."""

import math
from fractions import Fraction

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.scenarios import RECORD_SCENARIOS, RecordScenario
from bayesviz.topics.word_problems import Exercises, Factors, WordProblem, draw_distribution, first_factors, proportions

EXERCISES = Exercises()
YES, NO = say("yes"), say("no")
Sizes = dict[str, int]  # The number of rows in each class.
Counts = dict[str, list[int]]  # For each class, the number of its rows that have each feature.


def _draw_counts(rng: RandomState, n_features: int) -> tuple[RecordScenario, Sizes, Counts]:
    scenario = kit.pick(rng, RECORD_SCENARIOS)
    sizes = dict(zip(scenario.classes, kit.picks(rng, range(3, 11), 2), strict=True))
    counts = {c: [kit.pick(rng, range(1, size)) for _ in range(n_features)] for c, size in sizes.items()}
    return scenario, sizes, counts


def _start_problem(scenario: RecordScenario, sizes: Sizes, counts: Counts, new_case: list[str]) -> WordProblem:
    features = scenario.binary_features[: len(new_case)]
    columns = [say("class"), say("rows"), *(say("{feature} = yes", feature=feature) for feature in features)]
    problem = WordProblem(scenario.setup)
    problem.add_table(say("The counts"), columns, [(c, size, *counts[c]) for c, size in sizes.items()])
    problem.add_table(say("A new case"), features, [new_case])
    return problem


def _question(asked_class: str) -> str:
    return say("What probability of {name} does the new case get?", name=kit.quoted(asked_class))


@EXERCISES.add("smoothing", say("A count of zero, smoothed"))
def smoothing_problem(rng: RandomState) -> kit.Scene:
    scenario, sizes, counts = _draw_counts(rng, n_features=2)
    alpha = kit.pick(rng, [1, 2])
    asked_class = kit.pick(rng, scenario.classes)
    counts[kit.pick(rng, scenario.classes)][kit.pick(rng, [0, 1])] = 0
    priors = proportions(sizes.values())

    def smoothed(added_to_count: int, added_to_size: int) -> Factors:
        return {c: [Fraction(n + added_to_count, sizes[c] + added_to_size) for n in counts[c]] for c in sizes}

    model = say(
        "Each feature is yes or no. Naive Bayes adds α = {alpha} to the count of each value, and does not smooth the "
        "class priors.",
        alpha=alpha,
    )
    factors = smoothed(alpha, 2 * alpha)
    problem = _start_problem(scenario, sizes, counts, [YES, YES])
    problem.add_setup(model)
    problem.add_likelihood_step(
        say("A feature has two values, so each factor is (count + α) / (rows + 2α). Multiply them in each class."),
        factors,
    )
    remark = say("That adds α to the rows once. It is added for each of the two values.")
    problem.add_likelihood_mistake("once", remark, smoothed(alpha, alpha))
    problem.add_likelihood_mistake("veto", say("That leaves out α, so the count of 0 has a veto."), smoothed(0, 0))
    return problem.ask_posterior(_question(asked_class), priors, factors, asked_class)


@EXERCISES.add("missing-value", say("A missing value"))
def missing_value_problem(rng: RandomState) -> kit.Scene:
    scenario, sizes, counts = _draw_counts(rng, n_features=3)
    asked_class = kit.pick(rng, scenario.classes)
    present, absent, unknown = kit.picks(rng, range(3), 3)
    new_case = {present: YES, absent: NO, unknown: say("unknown")}
    priors = proportions(sizes.values())
    likelihoods = {c: [Fraction(count, size) for count in counts[c]] for c, size in sizes.items()}
    factors = {c: [p[present], 1 - p[absent]] for c, p in likelihoods.items()}
    problem = _start_problem(scenario, sizes, counts, [new_case[feature] for feature in range(3)])
    problem.add_setup(say("Each feature is yes or no. Naive Bayes is fitted without smoothing."))
    problem.add_likelihood_step(
        say("In each class, the yes and the no each give a factor, and the unknown gives none."), factors
    )
    as_no = {c: [*factors[c], 1 - p[unknown]] for c, p in likelihoods.items()}
    yes_only = first_factors(factors)
    problem.add_likelihood_mistake(
        "as no", say("That takes the unknown value for a no. Its factor should be left out."), as_no
    )
    problem.add_likelihood_mistake("yes only", say("That leaves out the no, which is evidence too."), yes_only)
    return problem.ask_posterior(_question(asked_class), priors, factors, asked_class)


@EXERCISES.add("bell-curves", say("Two bell curves"), view="density")
def gaussian_problem(rng: RandomState) -> kit.Scene:
    scenario = kit.pick(rng, RECORD_SCENARIOS)
    priors = draw_distribution(rng, 2)
    stds = kit.picks(rng, [2, 4, 6, 8], 2)
    z_scores = kit.picks(rng, [-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2], 2)
    value = kit.pick(rng, range(30, 41))
    feature = scenario.numeric_feature
    means = [int(value - z * std) for z, std in zip(z_scores, stds, strict=True)]
    densities = [math.exp(-(z**2) / 2) / std for z, std in zip(z_scores, stds, strict=True)]
    joints = [float(prior) * density for prior, density in zip(priors, densities, strict=True)]
    posterior = joints[0] / sum(joints)
    problem = WordProblem(scenario.setup)
    problem.add_setup(say("The only feature is the {measure}, which is normal in each class.", measure=feature))
    columns = [say("class"), say("prior"), say("mean"), say("standard deviation")]
    problem.add_table(say("The model"), columns, zip(scenario.classes, priors, means, stds, strict=True))
    problem.add_table(say("A new case"), [feature], [[value]])
    problem.add_step(
        say(
            "At z standard deviations from its mean, a bell is as high as exp(−z²/2) / σ, but for a constant that "
            "cancels. Multiply by each prior."
        ),
        *(
            rf"{kit.decimal(prior)} \cdot \frac{{1}}{{{std}}} e^{{-{abs(z):g}^2 / 2}} \approx {kit.latex(joint)}"
            for prior, std, z, joint in zip(priors, stds, z_scores, joints, strict=True)
        ),
    )
    problem.add_step(
        say("The posterior is a share of their sum."),
        rf"{kit.latex(joints[0])} \div {kit.latex(sum(joints))} \approx {kit.latex(posterior)}",
    )
    joints_without_std = [joint * std for joint, std in zip(joints, stds, strict=True)]
    remark = say("That forgets to divide by the standard deviation: a wider bell is lower.")
    problem.add_mistake("no width", remark, joints_without_std[0] / sum(joints_without_std))
    problem.add_mistake("no prior", say("That ignores the priors."), densities[0] / sum(densities))
    return problem.ask_probability(_question(scenario.classes[0]), posterior)
