"""Drawing from a hidden urn. The urn and the balls that have come out of it stay the same when beliefs change."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Self

import numpy as np

from bayesviz import kit
from bayesviz.kit import plural, say
from bayesviz.lessons.urns.settings import MAX_DRAWS, URNS, Drawing, UrnSettings, drawn_from


class MysterySettings(UrnSettings):
    # A typo in a count must not cost the search.
    urns = UrnSettings.urns.changed(check=lambda s: s.has_begun() and s.contents())
    mystery = kit.Switch(say("Mystery: draw from a hidden urn"), False, resets=("revealed",), rare=True)
    seed = kit.Seed(
        say("Hidden urn’s seed"), 0, say("Hide another urn"), when=lambda s: s.mystery, resets=("revealed", "taken")
    )
    taken = kit.Count(say("Balls taken from the hidden urn"), 0, range(MAX_DRAWS + 1), when=False)
    revealed = kit.Switch(say("Reveal the hidden urn"), False, when=lambda s: s.mystery)
    # The link holds these priors and not the urn's number, which would give the answer away.
    picked = kit.Text(say("Priors by which the hidden urn was picked"), "", longest=400, holds="numbers", when=False)

    def has_begun(self) -> bool:
        return bool(self.taken or self.revealed)

    def contents(self) -> Sequence[Mapping[str, int]]:
        return drawn_from(self.with_values(draws="").only(Drawing)).contents

    def picking_priors(self) -> list[Fraction]:
        """An urn that was added after the hidden one was picked has none."""
        if not (weights := kit.split_weights(self.picked)):
            return self.typed_priors()
        names = [URNS.name(number) for number in range(1, len(self.urns))][: len(weights)]
        return kit.read_priors(weights, names, plural("{n} urn", "{n} urns", len(names)))

    def after_change(self, earlier: Self) -> Self:
        """New priors leave the hidden urn as it is. A change that could alter the drawn balls starts the game again."""
        settings = super().after_change(earlier)
        if not (self.has_begun() and earlier.has_begun()):
            return settings.without("picked")
        try:
            urns = len(earlier.picking_priors())
        except kit.InputError:
            return settings  # The earlier link showed no balls, and this change may mend it.
        colours = max(len(self.urns[0]), len(earlier.urns[0]))
        same_balls = _counts(self.urns, colours)[:urns] == _counts(earlier.urns, colours)[:urns]
        if not same_balls or self.replace != earlier.replace:
            return settings.without("taken", "revealed", "picked")
        if self.picked or (settings.priors == earlier.priors and len(self.urns) == len(earlier.urns)):
            return settings
        return settings.with_values(picked=" ".join(kit.split_weights(earlier.priors) or ["1"] * urns))

    def change_notice(self, requested: Self) -> str:
        if self.has_begun() or not requested.has_begun():
            return super().change_notice(requested)
        return say(
            "The urns or the way of drawing have changed, so the search for the hidden urn has started again. For "
            "the earlier search, press Undo until it is back."
        )


def _counts(table: kit.Cells, colours: int) -> list[list[str]]:
    """The cells under the header, with no balls of the colours that the table lacks."""
    return [[cell.strip() or "0" for cell in row] + ["0"] * (colours - len(row)) for row in table[1:]]


def hidden_draws(settings: MysterySettings) -> tuple[int, str]:
    """The hidden urn and the letters drawn from it. The slider changes our belief, never the truth."""
    rng = np.random.RandomState(settings.seed)
    edges = np.cumsum([float(prior) for prior in settings.picking_priors()])[:-1]
    hidden = int(edges.searchsorted(rng.random_sample(), "right"))
    urn = settings.contents()[hidden]
    balls = np.repeat(list(settings.letters()), list(urn.values()))
    if settings.taken and (not len(balls) or (not settings.replace and settings.taken > len(balls))):
        raise kit.InputError(say("The hidden urn has run out of balls. Take back the last draw."))
    picks = (
        (rng.random_sample(settings.taken) * len(balls)).astype(int)
        if settings.replace
        else rng.permutation(len(balls))
    )
    return hidden, "".join(balls[picks[: settings.taken]])
