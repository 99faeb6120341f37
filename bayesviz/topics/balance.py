"""A vote as weights on a balance."""

from bayesviz import kit
from bayesviz.inference.voting import Vote
from bayesviz.kit import say

Block = tuple[str, float, bool]  # its text, its weight, and whether it belongs to a heaviest hypothesis


def _pile(vote: Vote, label: str) -> list[Block]:
    shares = {h: belief * vote.predictions[h][label] for h, belief in vote.weights.items()}
    return [
        (kit.concatenated(h, ": ", kit.brief(share)), float(share), h in vote.heaviest)
        for h, share in shares.items()
        if share
    ]


def balance_panel(vote: Vote, box: kit.Box) -> kit.Panel:
    """A pile for each label. Two piles stand on a beam that tips; more stand on the floor."""
    piles = [_pile(vote, label) for label in vote.chances]
    totals = [
        kit.concatenated(kit.shorten(str(label)), ": ", kit.brief(chance)) for label, chance in vote.chances.items()
    ]
    sums = [sum(weight for _, weight, _ in blocks) for blocks in piles]
    tilt = max(min(0.35 * (sums[1] - sums[0]), 0.07), -0.07) if len(piles) == 2 else 0
    marks: list[kit.Mark] = [kit.Line([0.5, len(piles) - 0.5], [tilt - 0.1, -tilt - 0.1], width=0.4)]
    if len(piles) == 2:
        marks.append(kit.Line([1, 0.92, 1.08, 1], [-0.1, -0.2, -0.2, -0.1], tone="muted", width=0, fill=1))
    for i, blocks in enumerate(piles):
        x, floor = i + 0.5, tilt * (1 - 2 * i)
        marks.append(
            kit.Line([x - 0.42, x + 0.42, x, x], [floor - 0.01, floor - 0.01, floor - 0.01, floor - 0.1], width=0.3)
        )
        for text, weight, heaviest in blocks:
            edges = [x - 0.36], [x + 0.36], [floor], [floor + weight]
            marks += [
                kit.Boxes(*edges, tone=kit.class_tone(i), opacity=0.7),
                kit.Boxes(*edges, tone="ink" if heaviest else "paper", hollow=True),
            ]
            if weight > 0.03:
                marks.append(kit.Labels([x], [floor + weight / 2], [text], size=1.2, bold=heaviest, room=(0.7, weight)))
            floor += weight
        marks.append(kit.Labels([x], [floor], [totals[i]], nudge=(0, 1), size=1.4, bold=True, room=(0.98, 1)))
    # Outlines of the heaviest come last, so that no neighbour's edge covers them.
    marks.sort(key=lambda mark: isinstance(mark, kit.Boxes) and mark.hollow and mark.tone == "ink")
    return kit.Panel(
        say("The vote"),
        kit.Axis(0, len(piles), ticks={}),
        kit.Axis(-0.21, max(max(sums) + (0.04 if len(piles) == 2 else 0.13), 0.7), ticks={}),
        marks,
        box=box,
        aspect=1,
    )
