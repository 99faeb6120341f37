"""The basket that was clicked, and the two that duel."""

import re

from bayesviz import kit
from bayesviz.inference.baskets import LARGEST_BASKET, Basket
from bayesviz.kit import say
from bayesviz.topics.baskets.settings import BasketSettings


class AppleSettings(BasketSettings):
    basket = kit.Point(say("The basket that was clicked"), (), when=False)
    duel = kit.Text(
        say("Duel of two baskets"),
        "",
        placeholder=say("the best two; or 2,4 vs 1,5"),
        help=say("Red, then green, for each."),
        rare=True,
    )


def duellists(settings: AppleSettings) -> list[Basket]:
    counts = re.findall(r"-?\d+", settings.duel)
    if settings.duel.strip() and (len(counts) != 4 or not all(0 <= int(n) <= LARGEST_BASKET for n in counts)):
        raise kit.InputError(
            say(
                "A duel needs two baskets, as in 2,4 vs 1,5, with counts from 0 to {most}; not {text}.",
                most=LARGEST_BASKET,
                text=kit.quoted(settings.duel),
            )
        )
    return [(int(red), int(green)) for red, green in zip(counts[::2], counts[1::2], strict=True)]
