"""Word problems on judging a model, on bias and variance, and on costs."""

from fractions import Fraction

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.topics.plane.stories import STORIES
from bayesviz.topics.word_problems import TENTHS, ByHand, mean


def leave_one_out(rng: RandomState) -> kit.Scene | None:
    story, k = kit.pick(rng, STORIES), kit.pick(rng, [1, 3])
    places = sorted(kit.picks(rng, range(1, 31), kit.pick(rng, [6, 7, 8])))
    labels = {x: int(x + kit.pick(rng, range(-15, 16)) > 15) for x in places}
    ranked = {x: sorted(places, key=lambda other: abs(other - x)) for x in places}  # each point comes first itself
    if any(abs(near[k] - x) == abs(near[k + 1] - x) for x, near in ranked.items()):
        return None

    def mistaken(first: int) -> list[int]:
        return [x for x in places if round(mean([labels[each] for each in ranked[x][first : first + k]])) != labels[x]]

    wrong, n = mistaken(first=1), len(places)
    error = Fraction(len(wrong), n)
    slips = [
        kit.Slip(
            "training",
            say("That is the training error, in which each point votes for itself."),
            Fraction(len(mistaken(first=0)), n),
        ),
        kit.Slip("accuracy", say("That is the share that it gets right."), 1 - error),
    ]
    working = [
        kit.Step(
            say("Leave out each point in turn, and find its k nearest among the others."),
            r" \qquad ".join(rf"{x} \to {', '.join(map(str, near[1 : k + 1]))}" for x, near in ranked.items()),
        ),
        kit.Step(
            say("Their majority is wrong at {places}.", places=kit.joined(map(str, wrong))),
            rf"{len(wrong)} \div {n} = {kit.latex(error)}",
        ),
    ]
    rows = [(x, story.classes[label]) for x, label in labels.items()]
    given = kit.Table(say("The training points"), [story.features[0], say("class")], rows)
    question = say("What is the leave-one-out error rate of k nearest neighbours with k = {k}?", k=k)
    return kit.Scene(story.setup, kit.Probability(question, error, slips), working=working, given=[given])


def cross_validation(rng: RandomState) -> kit.Scene | None:
    story, size = kit.pick(rng, STORIES), kit.pick(rng, [20, 25, 30, 40])
    ks, n = [1, kit.pick(rng, [3, 5, 7]), kit.pick(rng, [15, 21, 25])], 4 * size
    folds = {k: [kit.pick(rng, range(3, 10)) for _ in range(4)] for k in ks}
    training = dict(zip(ks, [0, *sorted(kit.picks(rng, range(4, 12), 2))], strict=True))
    best, second, _ = sorted(ks, key=lambda k: sum(folds[k]))
    if sum(folds[best]) == sum(folds[second]):
        return None
    error = Fraction(sum(folds[best]), n)
    slips = [
        kit.Slip(
            "by training",
            say("That belongs to k = 1, which only looks best on the training points."),
            Fraction(sum(folds[1]), n),
        ),
        kit.Slip("training", say("That is its training error."), Fraction(training[best], n)),
        kit.Slip("best fold", say("That is its luckiest fold alone."), Fraction(min(folds[best]), size)),
    ]
    working = [
        kit.Step(
            say("For each k, add the mistakes in all the folds. The training mistakes play no part."),
            r" \qquad ".join(f"{' + '.join(map(str, each))} = {sum(each)}" for each in folds.values()),
        ),
        kit.Step(
            say("k = {k} makes the fewest, and each case was held out once.", k=best),
            rf"{sum(folds[best])} \div {n} = {kit.latex(error)}",
        ),
    ]
    columns = ["k", say("training"), *(say("fold {number}", number=number) for number in range(1, 5))]
    given = kit.Table(say("Numbers of mistakes"), columns, [(k, training[k], *folds[k]) for k in ks])
    method = say(
        "To choose k for nearest neighbours, {cases} cases are split into four equal folds, and each is held out in "
        "turn.",
        cases=n,
    )
    question = say("What is the cross-validated error rate of the k that should be chosen?")
    return kit.Scene(
        kit.sentences(story.setup, method), kit.Probability(question, error, slips), working=working, given=[given]
    )


def bias_or_variance(rng: RandomState) -> kit.Scene | None:
    story, truth = kit.pick(rng, STORIES), kit.pick(rng, TENTHS)
    guesses = [kit.pick(rng, TENTHS) for _ in range(4)]
    centre = mean(guesses)
    bias, variance = (centre - truth) ** 2, mean([(guess - centre) ** 2 for guess in guesses])
    if not bias or not variance or (20 * centre).denominator > 1:
        return None
    of_bias = kit.Step(
        say("The bias is how far the mean prediction lies from the truth."),
        rf"({kit.decimal(centre)} - {kit.decimal(truth)})^2 = {kit.decimal(bias, 4)}",
    )
    squares = " + ".join(f"({kit.decimal(guess)} - {kit.decimal(centre)})^2" for guess in guesses)
    of_variance = kit.Step(
        say(
            "The variance is the mean squared distance of the predictions from their own mean. The truth plays no part."
        ),
        rf"\frac{{{squares}}}{{4}} = {kit.decimal(variance, 4)}",
    )
    both = kit.Slip(
        "both", say("That is the mean squared distance from the truth: bias² and variance together."), bias + variance
    )
    if kit.pick(rng, [True, False]):
        other = kit.Slip(
            "unsquared", say("That is the size of the bias, which is still to be squared."), abs(centre - truth)
        )
        answer, step = kit.Answer(say("What is the model’s squared bias at this case?"), bias, [both, other]), of_bias
    else:
        other = kit.Slip(
            "n − 1",
            say("That divides by 3, but these four are all the outcomes and not a sample of them."),
            variance * 4 / 3,
        )
        answer, step = (
            kit.Answer(say("What is the model’s variance at this case?"), variance, [both, other]),
            of_variance,
        )
    method = say(
        "For one case, the true probability of {name} is {truth}. A model is trained on one of just four samples, all "
        "equally likely, and then predicts the probability in the table.",
        name=kit.quoted(story.classes[1]),
        truth=kit.decimal(truth),
    )
    rows = [(name, kit.decimal(guess)) for name, guess in zip("ABCD", guesses, strict=True)]
    given = kit.Table(say("The predictions"), [say("sample"), say("prediction")], rows)
    return kit.Scene(kit.sentences(story.setup, method), answer, working=[step], given=[given])


def threshold(rng: RandomState) -> kit.Scene:
    story, (false_alarm, miss) = kit.pick(rng, STORIES), kit.picks(rng, range(1, 26), 2)
    no, yes = map(kit.quoted, story.classes)
    cut = Fraction(false_alarm, false_alarm + miss)
    slips = [
        kit.Slip("swapped", say("That swaps the two costs."), 1 - cut),
        kit.Slip("half", say("One half is the threshold only when both mistakes cost the same."), Fraction(1, 2)),
        kit.Slip(
            "odds", say("That is the threshold for the odds, and not for the probability."), Fraction(false_alarm, miss)
        ),
    ]
    step = kit.Step(
        say("Write the expected cost of each decision at a probability p, and find where the two are equal."),
        rf"{false_alarm} (1 - p) = {miss} p \qquad p = {false_alarm} \div {false_alarm + miss} = {kit.latex(cut)}",
    )
    costs = say(
        "Taking {no} for {yes} costs {false_alarm}, and taking {yes} for {no} costs {miss}. A right decision is free.",
        no=no,
        yes=yes,
        false_alarm=false_alarm,
        miss=miss,
    )
    question = say("Above what probability of {yes} is it cheaper, on average, to decide for {yes}?", yes=yes)
    return kit.Scene(kit.sentences(story.setup, costs), kit.Probability(question, cut, slips), working=[step])


EXERCISES = [
    ByHand("leave-one-out", say("Leave-one-out error"), leave_one_out, tab="k"),
    ByHand("cross-validation", say("Choosing k by cross-validation"), cross_validation, tab="k"),
    ByHand("bias-variance", say("Bias and variance"), bias_or_variance, tab="variance"),
    ByHand("threshold", say("A threshold from costs"), threshold, tab="costs"),
]
