"""The basket that was clicked, and the two that duel."""

import re

from bayesviz.errors import InputError
from bayesviz.inference.baskets import LARGEST_BASKET, Basket
from bayesviz.kit.cells import Point
from bayesviz.kit.controls import Text
from bayesviz.language.messages import quoted, say
from bayesviz.topics.baskets.settings import BasketSettings


class AppleSettings(BasketSettings):
    basket = Point(say("The basket that was clicked"), (), when=False)
    duel = Text(
        say("Duel of two baskets"),
        "",
        placeholder=say("the best two; or 2,4 vs 1,5"),
        help=say("Red, then green, for each."),
        rare=True,
    )


def duellists(settings: AppleSettings) -> list[Basket]:
    counts = re.findall(r"-?\d+", settings.duel)
    if settings.duel.strip() and (len(counts) != 4 or not all(0 <= int(n) <= LARGEST_BASKET for n in counts)):
        raise InputError(
            say(
                "A duel needs two baskets, as in 2,4 vs 1,5, with counts from 0 to {most}; not {text}.",
                most=LARGEST_BASKET,
                text=quoted(settings.duel),
            )
        )
    return [(int(red), int(green)) for red, green in zip(counts[::2], counts[1::2], strict=True)]
