"""The worked solution of the voting lesson. The vote is the Bayes optimal classifier."""

from fractions import Fraction

from bayesviz import kit
from bayesviz.inference.voting import Vote
from bayesviz.kit import plural, say
from bayesviz.lessons.voting.result import VotingResult


def _typical_mistakes(vote: Vote, label: str) -> list[kit.Slip]:
    best = vote.map_hypotheses[0]
    predicted = {h: prediction[label] for h, prediction in vote.predictions.items()}
    return [
        kit.Slip(
            id="best alone",
            remark=say("That asks only the most probable hypothesis. All of them have a say."),
            value=predicted[best],
        ),
        kit.Slip(
            id="no weights",
            remark=say("That ignores the weights: it gives every hypothesis an equal say."),
            value=sum(predicted.values()) / Fraction(len(predicted)),
        ),
        kit.Slip(
            id="weight",
            remark=say("That is the weight of the most probable hypothesis, not the chance of the label."),
            value=vote.weights[best],
        ),
    ]


def _steps(vote: Vote, label: str) -> list[kit.Step]:
    terms = " + ".join(
        rf"{kit.latex(p)} \cdot {kit.latex(vote.predictions[h][label])}" for h, p in vote.weights.items()
    )
    squares = " - ".join(rf"\left({kit.latex(p)}\right)^2" for p in vote.chances.values())
    return [
        kit.Step(
            say(
                "Write h for a hypothesis and y for a label. For {label}, weigh each hypothesis’s prediction by "
                "its posterior.",
                label=label,
            ),
            rf"P(y) = \sum_h P(h)\,P(y \mid h) = {terms} = {kit.latex(vote.chances[label])}",
        ),
        kit.Step(
            say("The Bayes-optimal vote says the label with the largest P(y), and errs the rest of the time."),
            rf"1 - {kit.latex(vote.chances[label])} = {kit.latex(vote.vote_error)}",
        ),
        kit.Step(
            say(
                "Gibbs draws a hypothesis and then a label from it, so it says y with chance P(y). It errs at most "
                "twice as often as the vote. If it took the drawn hypothesis’s likeliest label instead, that bound "
                "could fail."
            ),
            rf"1 - \sum_y P(y)^2 = 1 - {squares} = {kit.latex(vote.gibbs_error)}",
        ),
    ]


def solution(result: VotingResult) -> kit.Scene:
    vote, winner = result.vote, result.vote.winners[0]
    table = kit.Table(
        say("Hypotheses"),
        [say("hypothesis"), say("posterior"), *(kit.concatenated("P(", label, ")") for label in vote.chances)],
        [[h, p, *vote.predictions[h].values()] for h, p in vote.weights.items()],
    )
    total_row: list[str | kit.Number] = [say("all together"), 1, *vote.chances.values()]
    return kit.Scene(
        setup=plural(
            "{n} hypothesis has the posterior in the table, and gives its own probabilities for the next case.",
            "{n} hypotheses have the posteriors in the table, and each gives its own probabilities for the next case.",
            len(vote.weights),
        ),
        given=[table],
        answer=kit.Probability(
            say("Taking all of them into account, what is the probability of {label}?", label=winner),
            vote.chances[winner],
            _typical_mistakes(vote, winner),
            hint=say(
                "Multiply each hypothesis’s posterior by the probability that it gives to this label, and add up."
            ),
        ),
        tables=[
            kit.Table(say("The vote"), table.columns, [*table.rows, total_row], marked={len(table.rows)}),
            kit.Table(say("Expected error"), [say("classifier"), say("error")], list(result.errors().items())),
        ],
        working=_steps(vote, winner),
        script=kit.code(
            """
            vote = bv.Vote({weights!r}, {predictions!r})
            print(vote.map_error, vote.vote_error, vote.gibbs_error)
            answer = vote.chances[{winner!r}]
            """,
            weights={h: kit.exact_argument(p) for h, p in vote.weights.items()},
            predictions={
                h: {label: kit.exact_argument(p) for label, p in row.items()} for h, row in vote.predictions.items()
            },
            winner=winner,
        ),
    )
