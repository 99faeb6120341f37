"""What is known of the machines after some rounds, whoever played them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from bayesviz import kit
from bayesviz.inference.best_arm import chance_best
from bayesviz.inference.conjugate import Coin
from bayesviz.kit import say
from bayesviz.lessons.bandits.settings import Machines


@dataclass(frozen=True)
class Beliefs:
    names: list[str]
    coins: list[Coin]  # a machine is a coin whose heads are wins
    best: Sequence[Fraction | float]  # each one's chance of being the best

    @classmethod
    def after(cls, settings: Machines, played: kit.Array, won: kit.Array) -> Self:
        coins = [
            Coin(wins + np.sum(won[played == machine]), losses + np.sum(~won[played == machine]))
            for machine, (wins, losses) in enumerate(settings.records())
        ]
        return cls(settings.names(), coins, chance_best([(coin.a, coin.b) for coin in coins]))

    @property
    def short_names(self) -> list[str]:
        return kit.shorten_all(self.names, 14)

    @property
    def leaders(self) -> list[int]:
        return [machine for machine, chance in enumerate(self.best) if math.isclose(chance, max(self.best))]

    def verdict(self) -> str:
        names, chance = kit.listed(self.names[machine] for machine in self.leaders), self.best[self.leaders[0]]
        written = kit.both(chance) if kit.is_short_fraction(chance) else as_share(chance)
        if len(self.leaders) > 1:
            return say("{names} tie: each is the best with probability {chance}.", names=names, chance=written)
        return say("{name} is the best with probability {chance}.", name=names, chance=written)


def as_share(chance: kit.Number) -> str:
    """No record makes a machine surely the best or surely not, though a float may round to that."""
    if chance < 0.001:
        return "< 0.1%"
    return "> 99.9%" if chance > 0.999 else kit.percent(chance)
