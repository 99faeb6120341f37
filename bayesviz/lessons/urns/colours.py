"""How the name of a colour in the table of urns becomes the look of its balls, and a letter for typing the draws."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from bayesviz import kit
from bayesviz.kit import vocabulary

# The first argument is a note for translators.
COLOUR_WORDS = vocabulary(
    "the colour of a ball",
    "red, black, white, green, blue, yellow, orange, purple, pink, grey, brown, vanilla, chocolate",
)
# These patterns match the other names of each colour: mostly Russian stems and Chinese characters.
_OTHER_NAMES = {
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
_NAME_ENDINGS = "[ыио]й|[ая]я|[оеыи]е|色?球?"  # the endings of Russian adjectives, and "colour" and "ball" in Chinese


@dataclass(frozen=True)
class BallStyle:
    """How the balls of one colour look."""

    tone: str  # the name of a colour in the palette
    letter: str = ""  # written on the balls if their tone alone is ambiguous

    def dots(self, x: kit.Values, y: kit.Values, **style: Any) -> kit.Dots:
        return kit.Dots(x, y, tone=self.tone, letter=self.letter, edge="muted", **style)


def ball_tone(name: str) -> str:
    """The palette's tone for the name of a colour in any of our languages, or "neutral" for any other name."""
    name = name.strip().casefold()
    matches = (tone for tone, pattern in _OTHER_NAMES.items() if re.fullmatch(f"({pattern})({_NAME_ENDINGS})", name))
    return name if name in COLOUR_WORDS else next(matches, "neutral")


class _Initial(kit.Message):
    """A colour's letter. It is translated by choosing the letters again from the translated names."""

    def in_language(self, language: kit.Language) -> str:
        return kit.untranslated(initials(kit.translated(self.fields["names"], language))[-1])


def initials(names: Sequence[str]) -> list[str]:
    """For each name, its first letter that no earlier name has taken. URLs use the English names' letters."""
    taken: list[str] = []
    for position, name in enumerate(names, 1):
        letter = _Initial(next(c for c in name.lower() + ascii_lowercase if c.isalnum() and c not in taken))
        # A letter depends on the names up to its own, so it keeps those names for its translation.
        letter.fields = {"names": names[:position]}
        taken.append(letter)
    return taken
