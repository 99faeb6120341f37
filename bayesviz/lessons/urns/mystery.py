"""The mystery game, in which a seed picks a hidden urn and the visitor searches for it by drawing balls.

Changing the priors during a game changes neither the hidden urn nor the balls that have come out of it.
"""

from fractions import Fraction
from typing import Self

import numpy as np

from bayesviz import kit
from bayesviz.kit import say
from bayesviz.lessons.urns.settings import MAX_DRAWS, UrnSettings, read_urn_priors


class MysterySettings(UrnSettings):
    urns = UrnSettings.urns.copy_with(check=lambda s: s.check_during_game())
    mystery = kit.Switch(say("Mystery: draw from a hidden urn"), False, resets=("revealed",), rare=True)
    seed = kit.Seed(
        say("Hidden urn’s seed"), 0, say("Hide another urn"), when=lambda s: s.mystery, resets=("revealed", "taken")
    )
    # `taken` and `picked` have no widget (`when=False`), and only keep the state of the game in the URL.
    taken = kit.Count(say("Balls taken from the hidden urn"), 0, range(MAX_DRAWS + 1), when=False)
    revealed = kit.Switch(say("Reveal the hidden urn"), False, when=lambda s: s.mystery)
    # The URL stores the priors that picked the urn, because the urn's number would give the answer away.
    picked = kit.Text(
        say("Priors by which the hidden urn was picked"), "", longest=400, content_type="numbers", when=False
    )

    def check_during_game(self) -> None:
        """Raise InputError for a typo in the urns while a game is under way. Accepting it would end the game."""
        if self.is_under_way():
            self.contents()  # This parses the table of urns.

    def is_under_way(self) -> bool:
        return bool(self.taken or self.revealed)

    def original_priors(self) -> list[Fraction]:
        """The priors by which the hidden urn was picked. Urns that were added since then are not in the list."""
        if not (weights := kit.split_weights(self.picked)):
            return self.typed_priors()
        return read_urn_priors(weights, min(len(weights), self.urn_count()))

    def after_change(self, earlier: Self) -> Self:
        """Keep the hidden urn when the priors change. Restart the game if a change could alter the drawn balls."""
        settings = super().after_change(earlier)
        if not (self.is_under_way() and earlier.is_under_way()):
            return settings.without("picked")  # This resets it to its default.
        try:
            urn_count = len(earlier.original_priors())
        except kit.InputError:
            return settings  # The earlier priors were invalid, so no balls were shown. This change may correct them.
        colour_count = max(len(self.urns[0]), len(earlier.urns[0]))
        balls, earlier_balls = (_padded_counts(each.urns, colour_count)[:urn_count] for each in (self, earlier))
        # `replace` means that each drawn ball is put back.
        if balls != earlier_balls or self.replace != earlier.replace:
            return settings.without("taken", "revealed", "picked")
        # The first time that the priors or the number of urns change, save the original priors in `picked`.
        if self.picked or (settings.priors == earlier.priors and len(self.urns) == len(earlier.urns)):
            return settings
        return settings.with_values(picked=" ".join(kit.split_weights(earlier.priors) or ["1"] * urn_count))

    def change_notice(self, requested: Self) -> str:
        """Tell the visitor if `after_change` has restarted a game that their `requested` settings kept going."""
        if self.is_under_way() or not requested.is_under_way():
            return super().change_notice(requested)
        return say(
            "The urns or the way of drawing have changed, so the search for the hidden urn has started again. For "
            "the earlier search, press Undo until it is back."
        )


def _padded_counts(table: kit.Cells, colour_count: int) -> list[list[str]]:
    """The rows under the header, padded with zeros to this number of colours."""
    return [[cell.strip() or "0" for cell in row] + ["0"] * (colour_count - len(row)) for row in table[1:]]


def draw_from_hidden_urn(settings: MysterySettings) -> tuple[int, str]:
    """The index of the hidden urn, and the letters of the balls drawn from it. The prior slider affects neither."""
    rng = np.random.RandomState(settings.seed)
    # Pick the urn by where one uniform number falls among the cumulative priors.
    thresholds = np.cumsum([float(prior) for prior in settings.original_priors()])[:-1]
    hidden = int(thresholds.searchsorted(rng.random_sample(), "right"))
    balls = np.repeat(settings.initials(), list(settings.contents()[hidden].values()))
    if settings.taken and (not len(balls) or (not settings.replace and settings.taken > len(balls))):
        raise kit.InputError(say("The hidden urn has run out of balls. Take back the last draw."))
    if settings.replace:
        indices = (rng.random_sample(settings.taken) * len(balls)).astype(int)
    else:
        indices = rng.permutation(len(balls))[: settings.taken]
    return hidden, "".join(balls[indices])
