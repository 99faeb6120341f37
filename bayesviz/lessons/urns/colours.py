"""The colours of balls, and the names that mean them."""

import re

from bayesviz.language.messages import say

BALLS = {
    "red": say("red"),
    "black": say("black"),
    "white": say("white"),
    "green": say("green"),
    "blue": say("blue"),
    "yellow": say("yellow"),
    "orange": say("orange"),
    "purple": say("purple"),
    "pink": say("pink"),
    "grey": say("grey"),
    "brown": say("brown"),
    "vanilla": say("vanilla"),
    "chocolate": say("chocolate"),
}
# Russian stems and Chinese characters.
_ALSO_CALLED = {
    "red": "красн|红|紅",
    "black": "ч[её]рн|黑",
    "white": "бел|白",
    "green": "зел[её]н|绿|綠",
    "blue": "син|голуб|蓝|藍",
    "yellow": "ж[её]лт|黄|黃",
    "orange": "оранжев|橙",
    "purple": "фиолетов|紫",
    "pink": "розов|粉红?",
    "grey": "gray|сер|灰",
    "brown": "коричнев|棕|褐",
}


def ball_tone(name: str) -> str:
    """The colour that a name means, and "neutral" if we know of none."""
    name = name.strip().casefold()
    meant = (
        tone for tone, stems in _ALSO_CALLED.items() if re.fullmatch(f"({stems})([ыио]й|[ая]я|[оеыи]е|色?球?)", name)
    )
    return name if name in BALLS else next(meant, "neutral")
