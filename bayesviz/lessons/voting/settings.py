"""The hypotheses, and the one whose weight is on the slider."""

from fractions import Fraction
from typing import Self

from bayesviz.errors import InputError
from bayesviz.inference.table import with_share
from bayesviz.kit.cells import Cells, Grid, Lines, read_cells
from bayesviz.kit.charts import shortened
from bayesviz.kit.controls import Choice, Slider, steps
from bayesviz.kit.edits import changed_after_edit, origins_of, with_own_names
from bayesviz.kit.settings import Settings
from bayesviz.kit.typed import distinct_names, normalisation_note, shares, written_weights
from bayesviz.language.messages import quoted, say, vocabulary

HYPOTHESES = Lines(
    2,
    12,
    lambda number: say("hypothesis {number}", number=number),
    say("Add hypothesis"),
    say("The number of hypotheses"),
)
LABELS = Lines(
    4, 8, lambda number: say("label {number}", number=number), say("Add label"), say("The number of columns")
)
WORDS = vocabulary(
    "in an example’s table of hypotheses and the labels that they predict",
    "name, weight, man, woman, yes, no, sun, cloud, rain, dry, model 1, model 2, model 3",
)


class VotingSettings(Settings):
    weight = Slider(
        lambda s: say("Posterior of {name}", name=shortened(s.hypotheses[s.slid() + 1][0])),
        lambda s: s.typed_weights()[s.slid()],
        lambda s: steps(0, 1, "0.01", s.typed_weights()[s.slid()]),
        limits=(0, 1),
        lead=True,
        help=say("The other hypotheses share the rest in their old proportions."),
    )
    focus = Choice(
        say("Hypothesis on the slider"), "1", lambda s: {str(n): name for n, name in enumerate(s.names(), 1)}, rare=True
    )
    hypotheses = Grid(
        say("Hypotheses"),
        read_cells("name_weight_man_woman~h1_0.4_1_0~h2_0.2_0_1~h3_0.2_0_1~h4_0.2_0_1"),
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

    def following(self, earlier: Self) -> Self:
        """The slider stays with its row, and yields to a new weight there."""
        if self.hypotheses == earlier.hypotheses:
            return self._refocused(earlier) if self.focus != earlier.focus and "weight" in earlier.chosen else self
        settings = self.but(hypotheses=with_own_names(self.hypotheses, earlier.hypotheses, "h{}".format))
        if self.focus != earlier.focus:
            return settings
        rows, slid = origins_of("hypotheses", earlier, self).rows, earlier.slid()
        if slid not in rows:
            return settings.without("weight", "focus")
        settings = settings.but(focus=str(rows.index(slid) + 1))
        if changed_after_edit("weight", "hypotheses", earlier):
            return settings
        known = [earlier.hypotheses[slid + 1][1]]
        if "weight" in earlier.chosen and self.chosen.get("weight") != earlier.weight:
            known.append(earlier.written_in()[slid + 1][1])  # The table still showed the slider's earlier value.
        return settings if self.hypotheses[rows.index(slid) + 1][1] in known else settings.without("weight")

    def _refocused(self, earlier: Self) -> Self:
        """The slider passes to another row, so what it had set is written into the table."""
        dragged = self.chosen.get("weight") != earlier.weight
        return (self if dragged else self.without("weight")).but(hypotheses=earlier.written_in())

    def written_in(self) -> Cells:
        """The table with the weights as the slider has them."""
        header, *rows = self.hypotheses
        weights = written_weights(self.weights())
        return header, *((row[0], weight, *row[2:]) for row, weight in zip(rows, weights, strict=True))

    def slid(self) -> int:
        if self.focus not in map(str, range(1, len(self.hypotheses))):
            raise InputError(
                say("The slider is on a hypothesis that the table lacks. Choose another under More settings.")
            )
        return int(self.focus) - 1

    def weights(self) -> list[Fraction]:
        return with_share(self.typed_weights(), self.slid(), self.weight)

    def names(self) -> list[str]:
        return distinct_names([row[0] for row in self.hypotheses[1:]], HYPOTHESES)

    def weights_note(self) -> str:
        return normalisation_note([row[1] for row in self.hypotheses[1:]], self.typed_weights(), "weight")

    def typed_weights(self) -> list[Fraction]:
        rows = zip(self.names(), self.hypotheses[1:], strict=True)
        return shares([(say("The weight of {name}", name=quoted(name)), row[1]) for name, row in rows])
