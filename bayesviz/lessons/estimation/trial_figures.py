"""Stacks of intervals, the distribution of the count, and coverage over the true chance."""

from dataclasses import replace

import numpy as np

from bayesviz import kit
from bayesviz.inference.coverage import binomial
from bayesviz.kit import plural, say
from bayesviz.lessons.estimation.trials import GRID, Trials

NAMES = {"confidence": say("confidence"), "credible": say("credible")}
TONES = {"confidence": "blue", "credible": "posterior"}
STRIPS = {"confidence": -0.17, "credible": -0.42}  # their heights under the bars
HALVES = {0: "0", 0.5: "1/2", 1: "1"}


def stack_panel(trials: Trials, method: str, box: kit.Box) -> kit.Panel:
    """A row for each experiment. Its dot is the estimate, or a cross where the interval misses."""
    chance, intervals, heads = float(trials.settings.chance), trials.methods[method].intervals, trials.heads
    rows, holds, room = np.arange(len(heads)), trials.holds(method)[heads], max(len(heads), 10)
    half = min(0.006 * room, 0.3)  # of a bar's thickness
    marks: list[kit.Mark] = []
    for kept, tone, shape, rows_high in (holds, TONES[method], "circle", 0.95), (~holds, "red", "cross", 1.7):
        counts, y = heads[kept], rows[kept]
        marks += [
            kit.Boxes(intervals.low[counts], intervals.high[counts], y - half, y + half, tone=tone),
            kit.Dots(intervals.estimate[counts], y, tone=tone, shape=shape, size=0.7, room=(1, rows_high)),
        ]
    top = -0.5 - 0.06 * room
    says = say("Drag the true chance of heads")
    track = replace(kit.probability_track(trials.settings.chance), low=0.001, high=0.999)
    marks += [
        kit.Line([chance, chance], [top, room], width=0.11),
        kit.Handle([chance], [top], f"chance {method}", says, {"chance": "{x}"}, across=track),
    ]
    misses = int(np.sum(~holds))
    if method == "confidence":
        title = plural("Confidence: {n} miss in {all}", "Confidence: {n} misses in {all}", misses, all=len(heads))
    else:
        title = plural("Credible: {n} miss in {all}", "Credible: {n} misses in {all}", misses, all=len(heads))
    x, y_axis = kit.Axis(-0.14, 1.14, say("chance of heads"), ticks=HALVES), kit.Axis(room, top - 0.05 * room, ticks={})
    return kit.Panel(title, x, y_axis, marks, box=box, aspect=0.58)


def count_panel(trials: Trials, box: kit.Box) -> kit.Panel:
    """Under the binomial distribution, a strip for each method marks the counts whose interval holds the chance."""
    size, picked = trials.settings.size, trials.settings.picked
    chances = binomial(size, float(trials.settings.chance))
    heights, mode = chances / chances.max(), int(chances.round(12).argmax())
    seen, half = np.flatnonzero(heights > 0.002), 0.42 if size <= 50 else 0.5
    align = ("left", "center", "right")[3 * mode // (size + 1)]
    marks: list[kit.Mark] = [
        kit.Boxes(seen - half, seen + half, 0 * seen, heights[seen], tone="likelihood"),
        kit.Labels([mode], [1], [kit.percent(float(chances[mode]))], align=align, nudge=(0, 0.6)),
    ]
    for method, y in STRIPS.items():
        counts = np.flatnonzero(trials.holds(method))
        level = np.full(len(counts), y)
        marks.append(kit.Boxes([-0.5], [size + 0.5], [y - 0.08], [y + 0.08], tone="faint"))
        marks.append(kit.Boxes(counts - half, counts + half, level - 0.08, level + 0.08, tone=TONES[method]))
    if 0 <= picked <= size:
        marks.append(kit.Boxes([picked - 0.5], [picked + 0.5], [-0.54], [1.02], hollow=True))
    track = kit.Track(picked if 0 <= picked <= size else 0, 0, size, 1)
    says = say("Pick a number of heads, to see its intervals")
    marks.append(kit.Handle([-0.5, size + 0.5], [-0.55, 1.3], "count", says, {"picked": "{x}"}, across=track))
    y_axis = kit.Axis(-0.56, 1.3, ticks={y: NAMES[method] for method, y in STRIPS.items()}, reading="name")
    return kit.Panel(say("Which counts hold the truth"), kit.count_axis(0, size, say("heads")), y_axis, marks, box=box)


def coverage_panel(trials: Trials, box: kit.Box) -> kit.Panel:
    y, level = kit.percent_axis(), float(trials.settings.level)
    marks = [
        kit.Line([0, 1], [level, level], dashed=True, width=0.09),
        *(
            kit.Line(GRID, each.curve, tone=TONES[name], name=NAMES[name], width=0.12)
            for name, each in trials.methods.items()
        ),
        *kit.cursor(float(trials.settings.chance), y, {TONES[name]: float(trials.coverage(name)) for name in NAMES}),
    ]
    return kit.Panel(
        say("How often the truth is held"), kit.Axis(0, 1, say("true chance"), ticks=HALVES), y, marks, box=box
    )
