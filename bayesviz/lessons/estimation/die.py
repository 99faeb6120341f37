"""A die with a Dirichlet prior, whose α is the smoothing of naive Bayes."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from numpy.random import RandomState

from bayesviz import kit
from bayesviz.inference.conjugate import Die
from bayesviz.kit import plural, say
from bayesviz.lessons.estimation.die_figures import counts_panel
from bayesviz.lessons.estimation.die_settings import MAX_COUNT, DieSettings
from bayesviz.topics.dice import next_panel, triangle_panel
from bayesviz.topics.estimates import MLE, span, with_enough_digits


@dataclass(frozen=True)
class Throwing:
    settings: DieSettings
    die: Die
    face: int  # the one to predict


def compute(settings: DieSettings) -> Throwing:
    return Throwing(settings, Die(settings.counts(), settings.alpha), settings.face())


def _mean(die: Die, face: int) -> kit.Number:
    return with_enough_digits(die.mean[face], die.interval(face))


def _mle(die: Die, face: int) -> kit.Number | None:
    return with_enough_digits(die.mle[face], die.interval(face)) if die.mle else None


def frame(throwing: Throwing) -> kit.Frame:
    settings, die, face = throwing.settings, throwing.die, throwing.face
    names, mle = settings.names(), _mle(die, face)
    if len(names) == 3:
        panels = [
            counts_panel(settings, (0, 0, 0.32, 1)),
            next_panel(names, die, (0.33, 0, 0.65, 1)),
            triangle_panel(names, die, (0.66, 0, 1, 1)),
        ]
        key = say("Each point of the triangle is a die, and a corner is one that always shows that face.")
    else:
        panels, key = [counts_panel(settings, (0, 0, 0.45, 1)), next_panel(names, die, (0.47, 0, 1, 1))], ""
    if not all(die.parameters):
        key = say("With α = 0 and a count of 0 the posterior is improper, so these are the limits as α shrinks.")
    return kit.Frame(
        plural(
            "After {n:,} throw, the chance of {face} next is {mean}. The MLE is {mle}.",
            "After {n:,} throws, the chance of {face} next is {mean}. The MLE is {mle}.",
            die.throws,
            face=names[face],
            mean=kit.both(_mean(die, face)),
            mle=say("undefined") if mle is None else kit.both(mle),
        ),
        panels,
        kit.sentences(say("MLE: the maximum likelihood estimate, from the counts alone."), key),
    )


def _interval(die: Die, face: int) -> str:
    low, high = die.interval(face).round(12)
    return span(*(kit.Measured(end, (high - low) / 4) for end in (low, high)))


def scene(throwing: Throwing) -> kit.Scene:
    settings, die, face = throwing.settings, throwing.die, throwing.face
    names, alpha, sides = settings.names(), settings.alpha, len(die.counts)
    counts = list(zip(names, die.counts, strict=True))
    rows: list[list[Any]] = [
        [name, n, say("undefined") if (mle := _mle(die, i)) is None else mle, _mean(die, i), _interval(die, i)]
        for i, (name, n) in enumerate(counts)
    ]
    slips = [kit.Slip("mle", say("That is the MLE, which leaves out the prior."), die.mle[face])] if die.mle else []
    once = say("α is added to every face, so the total grows by α for each face.")
    columns = [say("face"), say("count")]
    return kit.Scene(
        setup=plural(
            "A die has {n} face. The prior on their chances is Dirichlet, with α = {alpha} for each.",
            "A die has {n} faces. The prior on their chances is Dirichlet, with α = {alpha} for each.",
            sides,
            alpha=kit.brief(alpha),
        ),
        answer=kit.Probability(
            say("What is the probability of {face} on the next throw?", face=names[face]),
            die.mean[face],
            [*slips, kit.Slip("once", once, die.parameters[face] / (die.throws + alpha))],
            written=kit.both(_mean(die, face)),
            hint=say("Add α to the count of every face, and then take this face’s share."),
        ),
        tables=[
            kit.Table(say("Estimates"), [*columns, MLE, say("next throw"), say("95% credible interval")], rows, {face})
        ],
        working=[
            kit.Step(
                say(
                    "Face i has the unknown chance tᵢ and the count nᵢ. The Dirichlet prior has the same form as the "
                    "likelihood, so the posterior is Dirichlet too. The sign ∝ means “in proportion to”."
                ),
                r"p(t \mid D) \propto \prod_i t_i^{\alpha - 1} \, t_i^{n_i} = \prod_i t_i^{n_i + \alpha - 1}",
            ),
            kit.Step(
                say(
                    "The next throw shows {face} with its posterior mean, after N throws of K faces.", face=names[face]
                ),
                rf"\frac{{n_i + \alpha}}{{N + K \alpha}} = "
                rf"\frac{{{die.counts[face]} + {kit.latex(alpha)}}}"
                rf"{{{die.throws} + {sides} \cdot {kit.latex(alpha)}}} = "
                rf"{kit.latex(_mean(die, face))}",
            ),
            kit.Step(say("Naive Bayes uses this formula for each feature in each class, and calls it smoothing.")),
        ],
        script=kit.code(
            """
            counts = pd.Series({counts!r})
            alpha = {alpha}
            chances = (counts + alpha) / (counts.sum() + len(counts) * alpha)
            print(chances)
            answer = chances[{face!r}]
            """,
            counts=dict(counts),
            alpha=alpha,
            face=names[face],
        ),
        given=[kit.Table(say("The throws"), columns, counts)],
    )


def prompts(settings: DieSettings) -> list[kit.Action]:
    offered = [
        kit.Action("none", say("Take the prior away: α = 0"), alpha=Fraction(0)),
        kit.Action("strong", say("Insist that the die is fair: α = 10"), alpha=Fraction(10)),
    ]
    more = [10 * n for n in settings.counts()]
    if 0 < max(more) <= MAX_COUNT:
        offered.append(kit.Action("more", say("Make every count ten times as large"), faces=settings.recounted(more)))
    return offered


def exercise(rng: RandomState) -> dict[str, Any]:
    names = ["sun", "moon", "star", "cloud"][: rng.randint(3, 5)]
    return {
        "faces": "~".join(["face_count", *(f"{name}_{rng.randint(0, 7)}" for name in names)]),
        "alpha": str(rng.choice(["1/2", "1", "2"])),
        "asked": str(rng.randint(1, len(names) + 1)),
    }


VIEW = kit.View(
    say("What is the chance of a face that you have never seen?"),
    DieSettings,
    compute,
    frame,
    scene,
    slug="die",
    name=say("A die"),
    problem=say(
        "A die may be loaded, and you have thrown it only a few times. If a face has not come up yet, is it impossible?"
    ),
    picture=say(
        "For each face, its count with α added, and its chance on the next throw beside the MLE. For three faces, a "
        "triangle shows the posterior over all possible dice."
    ),
    idea=say(
        "A die is a coin with more sides, and the Dirichlet prior is the Beta prior with more sides. To predict, add α "
        "imagined throws to each face and take its share. This is the α of naive Bayes: its smoothing is a prior."
    ),
    mistake=say(
        "Giving the chance 0 to a face that has not come up. A few throws cannot show that it never will. In naive "
        "Bayes, one such zero wipes out all the other evidence."
    ),
    prompts=prompts,
    exercise=exercise,
    unfitted=lambda settings: [counts_panel(settings, (0, 0, 0.45, 1))],
)
