"""The colours of balls, and the names that mean them."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from bayesviz import kit
from bayesviz.kit import vocabulary

BALLS = vocabulary(
    "the colour of a ball",
    "red, black, white, green, blue, yellow, orange, purple, pink, grey, brown, vanilla, chocolate",
)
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
    "vanilla": "ванильн|香草味?",
    "chocolate": "шоколадн|巧克力味?",
}


def ball_tone(name: str) -> str:
    """The colour that a name means, and "neutral" if we know of none."""
    name = name.strip().casefold()
    meant = (
        tone for tone, stems in _ALSO_CALLED.items() if re.fullmatch(f"({stems})([ыио]й|[ая]я|[оеыи]е|色?球?)", name)
    )
    return name if name in BALLS else next(meant, "neutral")


class _Initial(kit.Message):
    def said_in(self, language: kit.Language) -> str:
        return kit.untranslated(initials(kit.translated(self.fields["names"], language))[-1])


def initials(names: Sequence[str]) -> list[str]:
    """For each name, its first letter that no earlier one has taken. Links hold those of the English names."""
    taken: list[str] = []
    for position, name in enumerate(names, 1):
        letter = _Initial(next(c for c in name.lower() + ascii_lowercase if c.isalnum() and c not in taken))
        letter.fields = {"names": names[:position]}
        taken.append(letter)
    return taken
