"""The random numbers of a game that is played by hand."""

from collections.abc import Collection

import numpy as np

from bayesviz import kit

MAX_ROUNDS, MAX_MACHINES = 1_000, 6


@kit.remember
def draw_luck(seed: int, machines: int) -> tuple[kit.Array, list[int]]:
    """A uniform number for each round and machine, and a random order of this many machines.

    A play wins if its number is below the machine's chance. The numbers depend only on the seed.
    """
    rng = np.random.RandomState(seed)
    uniforms = rng.random_sample((MAX_ROUNDS, MAX_MACHINES))
    return uniforms, rng.permutation(machines).tolist()


def with_fixed_points(order: list[int], fixed: Collection[int]) -> list[int]:
    """The permutation with the `fixed` items in their own places.

    They are cut out of their cycles, which leaves every order of the other items equally likely.
    """
    order = list(order)
    for item in fixed:
        place = order.index(item)
        order[place] = order[item]
        order[item] = item
    return order
