"""The controls for the apples drawn, and for the prior over baskets. A basket is a pair (red, green) of counts."""

from fractions import Fraction
from typing import Any

from bayesviz import kit
from bayesviz.inference.baskets import MAX_BASKET_SIZE, Basket
from bayesviz.kit import say

APPLE_LIMITS = (0, MAX_BASKET_SIZE)  # A typed number may go beyond a slider's ends, up to these.
BASKET_SIZES = [*range(1, 13), 15, 20, 25, 30, 40, 60, 100, 150, 200]


class BasketSettings(kit.Settings):
    smallest = kit.Count(
        say("Smallest basket allowed"),
        3,
        lambda s: range(1, max(s.largest, 2) + 1),
        limits=APPLE_LIMITS,
        lead=True,  # the main slider of the page
        help=say("The prior gives no belief to baskets with fewer apples than this."),
    )
    red = kit.Count(say("Red apples drawn, R"), 1, range(13), limits=APPLE_LIMITS)
    green = kit.Count(say("Green apples drawn, G"), 2, range(13), limits=APPLE_LIMITS)
    largest = kit.Count(
        say("Largest basket allowed"),
        8,
        BASKET_SIZES,
        limits=APPLE_LIMITS,
        help=say("Without a bound the beliefs cannot add up to 1."),
    )
    # `rare` controls are folded away under "More settings". A total is the number of apples in a basket.
    equal = kit.Choice(
        say("Equally likely at first"), "basket", {"basket": say("Each basket"), "total": say("Each total")}, rare=True
    )
    # The prior may favour one total and one share of red apples. Each `_pull` control says how strongly.
    total = kit.Count(
        say("Favourite total"), 6, BASKET_SIZES, limits=APPLE_LIMITS, rare=True, when=lambda s: s.total_pull > 0
    )
    total_pull = kit.Slider(
        say("Strength of a favourite total"),
        Fraction(0),
        kit.steps(0, "0.9", "0.1"),
        show=kit.as_percent,
        rare=True,
        decimals=2,
        help=say("The share of belief lost for each apple away from the favourite total."),
    )
    share = kit.Slider(
        say("Favourite share of red"),
        Fraction(1, 2),
        kit.steps(0, 1, "0.05"),
        show=kit.as_percent,
        rare=True,
        decimals=2,
        when=lambda s: s.share_pull > 0,
    )
    share_pull = kit.Count(
        say("Strength of a favourite share"),
        0,
        [0, 1, 2, 3, 5, 8, 12, 20, 30, 50, 100],
        rare=True,
        help=say("As if you had already seen this many apples in the favourite share."),
    )

    @property
    def sample(self) -> Basket:
        """The numbers of red and green apples that were drawn."""
        return self.red, self.green

    def prior_arguments(self) -> dict[str, Any]:
        """The keyword arguments that describe the prior to `basket_posterior`, `basket_chain` and `BasketPrior`."""
        arguments: dict[str, Any] = {"totals": (self.smallest, self.largest), "equal": self.equal}
        if self.total_pull:
            arguments |= {"favourite_total": self.total, "total_pull": str(self.total_pull)}
        if self.share_pull:
            arguments |= {"favourite_share": str(self.share), "share_pull": self.share_pull}
        return arguments
