"""The picture of the voting lesson: the Bayes optimal vote as a pair of scales, its weights, and the errors."""

from bayesviz import kit
from bayesviz.inference.voting import Vote
from bayesviz.kit import say
from bayesviz.lessons.voting.result import VotingResult
from bayesviz.topics.balance import balance_panel


def _headline(vote: Vote) -> str:
    map_names = kit.listed(map(kit.shorten, vote.map_hypotheses), max_items=4)
    map_labels = kit.listed(map(kit.shorten, vote.map_answers))
    winners = kit.listed(map(kit.shorten, vote.winners))
    return kit.sentences(
        say("The best hypothesis, {hypotheses}, says {labels}.", hypotheses=map_names, labels=map_labels)
        if len(vote.map_hypotheses) == 1
        else say("{hypotheses} tie as best, and say {labels}.", hypotheses=map_names, labels=map_labels),
        say("The vote says {label}.", label=winners)
        if len(vote.winners) == 1
        else say("The vote is tied between {labels}.", labels=winners),
        say("They err with chance {best} and {vote}.", best=kit.brief(vote.map_error), vote=kit.brief(vote.vote_error)),
    )


def _weights_panel(result: VotingResult, box: kit.Box) -> kit.Panel:
    vote, settings = result.vote, result.settings
    slider_row = settings.slider_cell().row  # One slider, `weight`, overrides the weight in the row that `focus` names.
    table_text = kit.write_cells(settings.displayed_table())
    texts, colours, drag_points = [], [], []
    for row, (name, weight) in enumerate(vote.weights.items()):
        label = max(vote.predictions[name], key=vote.predictions[name].__getitem__)
        texts.append(say("{weight}, for {label}", weight=kit.brief(weight), label=kit.shorten(label)))
        colours.append(kit.class_tone(list(vote.chances).index(label)))
        changes = {"weight": "{x}"}  # The frontend replaces {x} with the dragged value.
        if row != slider_row:  # A drag moves the slider to this row, so save the current weights in the table.
            changes |= {"focus": str(row + 1), "hypotheses": table_text}
        description = say("Drag the weight of {name}", name=name)
        drag_points.append(kit.probability_handle(float(weight), row, f"weight {row}", description, changes, weight))
    return kit.chance_bars(say("Posterior of each hypothesis"), vote.weights, texts, colours, drag_points, box=box)


def frame(result: VotingResult) -> kit.Frame:
    split = min(0.4 + 0.035 * len(result.vote.weights), 0.68)  # The upper right panel grows with its number of bars.
    colours = ["series1", "posterior", "muted"]  # for MAP, the vote and Gibbs
    panels = [
        balance_panel(result.vote, (0, 0, 0.55, 1)),  # left, top, right and bottom, as shares of the picture
        _weights_panel(result, (0.57, 0, 1, split)),
        kit.chance_bars(say("Chance of being wrong"), result.errors(), tones=colours, box=(0.57, split + 0.02, 1, 1)),
    ]
    note = say(
        "MAP asks only the heaviest hypothesis, which is outlined. The vote adds up the weights. Gibbs asks one "
        "hypothesis drawn by its weight."
    )
    return kit.Frame(_headline(result.vote), panels, note)
