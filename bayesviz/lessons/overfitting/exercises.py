"""Word problems on cross-validation, on bias and variance, and on a decision threshold under unequal costs.

The first argument of `EXERCISES.add` and of `add_mistake` is an id, and `view` is the tab that offers the exercise.
"""

from fractions import Fraction

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics import tex
from bayesviz.topics.scenarios import POINT_SCENARIOS
from bayesviz.topics.word_problems import TENTHS, Exercises, WordProblem, mean, redraw_if

EXERCISES = Exercises()


@EXERCISES.add("leave-one-out", say("Leave-one-out error"), view="k")
def leave_one_out_problem(rng: RandomState) -> kit.Scene:
    scenario = kit.pick(rng, POINT_SCENARIOS)
    k = kit.pick(rng, [1, 3])
    n = kit.pick(rng, [6, 7, 8])
    xs = sorted(kit.picks(rng, range(1, 31), n))
    labels = {x: int(x + kit.pick(rng, range(-15, 16)) > 15) for x in xs}  # a noisy threshold in the middle
    nearest = {x: sorted(xs, key=lambda other: abs(other - x)) for x in xs}  # Each list starts with x itself.
    redraw_if(any(abs(nearest[x][k] - x) == abs(nearest[x][k + 1] - x) for x in xs))  # a tie for the last vote

    def misclassified(voters: slice) -> list[int]:
        return [x for x in xs if round(mean([labels[voter] for voter in nearest[x][voters]])) != labels[x]]

    wrong = misclassified(slice(1, k + 1))
    error = Fraction(len(wrong), n)
    training_error = Fraction(len(misclassified(slice(k))), n)
    problem = WordProblem(scenario.setup)
    rows = [(x, scenario.classes[label]) for x, label in labels.items()]
    problem.add_table(say("The training points"), [scenario.features[0], say("class")], rows)
    problem.add_step(
        say("Leave out each point in turn, and find its k nearest among the others."),
        *(rf"{x} \to {', '.join(map(str, nearest[x][1 : k + 1]))}" for x in xs),
    )
    problem.add_step(
        say("Their majority is wrong at {places}.", places=kit.joined(map(str, wrong))), tex.division(len(wrong), n)
    )
    problem.add_mistake(
        "training", say("That is the training error, in which each point votes for itself."), training_error
    )
    problem.add_mistake("accuracy", say("That is the share that it gets right."), 1 - error)
    question = say("What is the leave-one-out error rate of k nearest neighbours with k = {k}?", k=k)
    return problem.ask_probability(question, error)


@EXERCISES.add("cross-validation", say("Choosing k by cross-validation"), view="k")
def cross_validation_problem(rng: RandomState) -> kit.Scene:
    scenario = kit.pick(rng, POINT_SCENARIOS)
    fold_size = kit.pick(rng, [20, 25, 30, 40])
    ks = [1, kit.pick(rng, [3, 5, 7]), kit.pick(rng, [15, 21, 25])]
    n = 4 * fold_size
    fold_errors = {k: [kit.pick(rng, range(3, 10)) for _ in range(4)] for k in ks}
    training_errors = dict(zip(ks, [0, *sorted(kit.picks(rng, range(4, 12), 2))], strict=True))
    totals = {k: sum(fold_errors[k]) for k in ks}
    best, runner_up, _ = sorted(ks, key=lambda k: totals[k])
    redraw_if(totals[best] == totals[runner_up])
    method = say(
        "To choose k for nearest neighbours, {cases} cases are split into four equal folds, and each is held out in "
        "turn.",
        cases=n,
    )
    problem = WordProblem(scenario.setup, method)
    columns = ["k", say("training"), *(say("fold {number}", number=number) for number in range(1, 5))]
    problem.add_table(say("Numbers of mistakes"), columns, [(k, training_errors[k], *fold_errors[k]) for k in ks])
    problem.add_step(
        say("For each k, add the mistakes in all the folds. The training mistakes play no part."),
        *(f"{' + '.join(map(str, fold_errors[k]))} = {totals[k]}" for k in ks),
    )
    problem.add_step(
        say("k = {k} makes the fewest, and each case was held out once.", k=best), tex.division(totals[best], n)
    )
    problem.add_mistake(
        "by training",
        say("That belongs to k = 1, which only looks best on the training points."),
        Fraction(totals[1], n),
    )
    lowest_fold_rate = Fraction(min(fold_errors[best]), fold_size)
    problem.add_mistake("training", say("That is its training error."), Fraction(training_errors[best], n))
    problem.add_mistake("best fold", say("That is its luckiest fold alone."), lowest_fold_rate)
    question = say("What is the cross-validated error rate of the k that should be chosen?")
    return problem.ask_probability(question, Fraction(totals[best], n))


@EXERCISES.add("bias-variance", say("Bias and variance"), view="variance")
def bias_variance_problem(rng: RandomState) -> kit.Scene:
    scenario, truth = kit.pick(rng, POINT_SCENARIOS), kit.pick(rng, TENTHS)
    predictions = [kit.pick(rng, TENTHS) for _ in range(4)]
    average = mean(predictions)
    bias = average - truth
    variance = mean([(p - average) ** 2 for p in predictions])
    is_average_round = average % Fraction(1, 20) == 0
    redraw_if(bias == 0 or variance == 0 or not is_average_round)
    method = say(
        "For one case, the true probability of {name} is {truth}. A model is trained on one of just four samples, all "
        "equally likely, and then predicts the probability in the table.",
        name=kit.quoted(scenario.classes[1]),
        truth=kit.decimal(truth),
    )
    problem = WordProblem(scenario.setup, method)
    problem.add_table(say("The predictions"), [say("sample"), say("prediction")], zip("ABCD", predictions, strict=True))
    problem.add_mistake(
        "both",
        say("That is the mean squared distance from the truth: bias² and variance together."),
        bias**2 + variance,
    )
    if kit.pick(rng, ["bias", "variance"]) == "bias":
        problem.add_step(
            say("The bias is how far the mean prediction lies from the truth."),
            f"({kit.decimal(average)} - {kit.decimal(truth)})^2 = {kit.decimal(bias**2, 4)}",
        )
        problem.add_mistake("unsquared", say("That is the size of the bias, which is still to be squared."), abs(bias))
        return problem.ask_number(say("What is the model’s squared bias at this case?"), bias**2)
    squares = [f"({kit.decimal(p)} - {kit.decimal(average)})^2" for p in predictions]
    problem.add_step(
        say(
            "The variance is the mean squared distance of the predictions from their own mean. The truth plays no part."
        ),
        f"{tex.mean(squares)} = {kit.decimal(variance, 4)}",
    )
    problem.add_mistake(
        "n − 1",
        say("That divides by 3, but these four are all the outcomes and not a sample of them."),
        variance * 4 / 3,
    )
    return problem.ask_number(say("What is the model’s variance at this case?"), variance)


@EXERCISES.add("threshold", say("A threshold from costs"), view="costs")
def threshold_problem(rng: RandomState) -> kit.Scene:
    scenario = kit.pick(rng, POINT_SCENARIOS)
    false_alarm_cost, miss_cost = kit.picks(rng, range(1, 26), 2)
    no, yes = map(kit.quoted, scenario.classes)
    threshold = Fraction(false_alarm_cost, false_alarm_cost + miss_cost)
    odds = Fraction(false_alarm_cost, miss_cost)
    costs = say(
        "Taking {no} for {yes} costs {false_alarm}, and taking {yes} for {no} costs {miss}. A right decision is free.",
        no=no,
        yes=yes,
        false_alarm=false_alarm_cost,
        miss=miss_cost,
    )
    problem = WordProblem(scenario.setup, costs)
    problem.add_step(
        say("Write the expected cost of each decision at a probability p, and find where the two are equal."),
        f"{false_alarm_cost} (1 - p) = {miss_cost} p",
        f"p = {tex.division(false_alarm_cost, false_alarm_cost + miss_cost)}",
    )
    problem.add_mistake("swapped", say("That swaps the two costs."), 1 - threshold)
    problem.add_mistake("half", say("One half is the threshold only when both mistakes cost the same."), Fraction(1, 2))
    problem.add_mistake("odds", say("That is the threshold for the odds, and not for the probability."), odds)
    question = say("Above what probability of {yes} is it cheaper, on average, to decide for {yes}?", yes=yes)
    return problem.ask_probability(question, threshold)
