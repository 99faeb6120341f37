"""The hypotheses, and the one whose weight is on the slider."""

from fractions import Fraction
from typing import Self

from bayesviz import kit
from bayesviz.inference.table import with_share
from bayesviz.kit import say, vocabulary

HYPOTHESES = kit.Lines(
    2,
    12,
    lambda number: say("hypothesis {number}", number=number),
    say("Add hypothesis"),
    say("The number of hypotheses"),
)
LABELS = kit.Lines(
    4, 8, lambda number: say("label {number}", number=number), say("Add label"), say("The number of columns")
)
WORDS = vocabulary(
    "in an example’s table of hypotheses and the labels that they predict",
    "name, weight, man, woman, yes, no, sun, cloud, rain, dry, model 1, model 2, model 3",
)


class VotingSettings(kit.Settings):
    weight = kit.Slider(
        lambda s: say("Posterior of {name}", name=kit.shorten(s.hypotheses[s.slid() + 1][0])),
        lambda s: s.typed_weights()[s.slid()],
        lambda s: kit.steps(0, 1, "0.01", s.typed_weights()[s.slid()]),
        limits=(0, 1),
        lead=True,
        help=say("The other hypotheses share the rest in their old proportions."),
    )
    focus = kit.Choice(
        say("Hypothesis on the slider"), "1", lambda s: {str(n): name for n, name in enumerate(s.names(), 1)}, rare=True
    )
    hypotheses = kit.Grid(
        say("Hypotheses"),
        kit.read_cells("name_weight_man_woman~h1_0.4_1_0~h2_0.2_0_1~h3_0.2_0_1~h4_0.2_0_1"),
        rows=HYPOTHESES,
        columns=LABELS,
        blank="0",
        words=WORDS,
        kept=2,
        copies_rows=True,
        as_typed=[0],
        in_use=lambda s: s.written_in() if "weight" in s.chosen else None,
        resets=("weight",),  # an edit starts from the cells in use, which hold the slider's value
        note=lambda s: "" if "weight" in s.chosen else s.weights_note(),
        help=say(
            "A name, a posterior weight, and the probability that the hypothesis gives to each label. The slider sets "
            "one weight."
        ),
    )

    def after_change(self, earlier: Self) -> Self:
        """The slider stays with its row, and yields to a new weight there."""
        if self.hypotheses == earlier.hypotheses:
            return self._refocused(earlier) if self.focus != earlier.focus and "weight" in earlier.chosen else self
        settings = self.with_values(hypotheses=kit.name_new_rows(self.hypotheses, earlier.hypotheses, "h{}".format))
        if self.focus != earlier.focus:
            return settings
        rows, slid = kit.trace_edit("hypotheses", earlier, self).rows, earlier.slid()
        if slid not in rows:
            return settings.without("weight", "focus")
        settings = settings.with_values(focus=str(rows.index(slid) + 1))
        if kit.changed_after_edit("weight", "hypotheses", earlier):
            return settings
        known = [earlier.hypotheses[slid + 1][1]]
        if "weight" in earlier.chosen and self.chosen.get("weight") != earlier.weight:
            known.append(earlier.written_in()[slid + 1][1])  # The table still showed the slider's earlier value.
        return settings if self.hypotheses[rows.index(slid) + 1][1] in known else settings.without("weight")

    def _refocused(self, earlier: Self) -> Self:
        """The slider passes to another row, so what it had set is written into the table."""
        dragged = self.chosen.get("weight") != earlier.weight
        return (self if dragged else self.without("weight")).with_values(hypotheses=earlier.written_in())

    def written_in(self) -> kit.Cells:
        """The table with the weights as the slider has them."""
        header, *rows = self.hypotheses
        weights = kit.write_weights(self.weights())
        return header, *((row[0], weight, *row[2:]) for row, weight in zip(rows, weights, strict=True))

    def slid(self) -> int:
        if self.focus not in map(str, range(1, len(self.hypotheses))):
            raise kit.InputError(
                say("The slider is on a hypothesis that the table lacks. Choose another under More settings.")
            )
        return int(self.focus) - 1

    def weights(self) -> list[Fraction]:
        return with_share(self.typed_weights(), self.slid(), self.weight)

    def names(self) -> list[str]:
        return kit.distinct_names([row[0] for row in self.hypotheses[1:]], HYPOTHESES)

    def weights_note(self) -> str:
        return kit.normalisation_note([row[1] for row in self.hypotheses[1:]], self.typed_weights(), "weight")

    def typed_weights(self) -> list[Fraction]:
        rows = zip(self.names(), self.hypotheses[1:], strict=True)
        return kit.read_weights([(say("The weight of {name}", name=kit.quoted(name)), row[1]) for name, row in rows])
