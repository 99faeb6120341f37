"""Parses typed runs (batches) of coin tosses, such as 3/10 for 3 heads in 10, and draws an order for the tosses."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bayesviz import kit
from bayesviz.kit import say

MAX_TOSSES = 10**9
MAX_SHUFFLED_TOSSES = 10_000  # Up to this total, tosses are drawn one by one. Saved URLs rely on that seeded order.
_TO_ASCII = kit.FULL_WIDTH | str.maketrans("、０１２３４５６７８９", ",0123456789")  # for Chinese keyboards
Run = tuple[int, int]  # (heads, tosses)


@dataclass(frozen=True, eq=False)
class Tosses:
    """A sequence of tosses, in which there are `heads[i]` heads among the first `seen[i]` tosses."""

    seen: kit.Array
    heads: kit.Array

    @property
    def total(self) -> int:
        return int(self.seen[-1])

    def heads_after(self, seen: ArrayLike) -> kit.Array:
        """Return the number of heads among the first `seen` tosses, interpolating between the stored counts."""
        return np.rint(np.interp(np.asarray(seen, float), self.seen, self.heads)).astype(int)


@kit.remember
def ordered_tosses(text: str, seed: int) -> Tosses:
    """Parse the runs in `text`. They give only counts, so the order within each run is drawn at random."""
    runs = [_parse_run(item) for item in _split_runs(text)]
    total = sum(tosses for _, tosses in runs)
    if total > MAX_TOSSES:
        raise kit.InputError(say("There are more than {most:,} tosses, which is the limit.", most=MAX_TOSSES))
    rng = np.random.RandomState(seed)
    if total > MAX_SHUFFLED_TOSSES:
        return _draw_in_blocks(runs, total, rng)
    # In a shuffle of the numbers below `tosses`, exactly `heads` of them are below `heads`.
    is_head = [rng.permutation(tosses) < heads for heads, tosses in runs]
    return Tosses(np.arange(total + 1), np.concatenate([[0], *is_head]).cumsum())


def _draw_in_blocks(runs: list[Run], total: int, rng: np.random.RandomState) -> Tosses:
    """For long runs, draw only how many heads fall in each block of tosses. The first blocks are single tosses."""
    # Log spacing gives detail in the first tosses, and even spacing keeps the later blocks short.
    block_ends = np.union1d(np.geomspace(1, total, 300).round(), np.linspace(0, total, 401).round()).astype(int)
    seen, heads = [0], [0]
    for heads_left, tosses in runs:
        run_end = seen[-1] + tosses
        for block_end in block_ends[(seen[-1] < block_ends) & (block_ends < run_end)].tolist():
            tails_left = run_end - seen[-1] - heads_left
            drawn = int(rng.hypergeometric(heads_left, tails_left, block_end - seen[-1]))
            heads_left -= drawn
            seen.append(block_end)
            heads.append(heads[-1] + drawn)
        seen.append(run_end)
        heads.append(heads[-1] + heads_left)
    return Tosses(np.array(seen), np.array(heads))


def _split_runs(text: str) -> list[str]:
    """Split at semicolons, commas or spaces, except where a comma or a space groups the digits within one run."""
    text = re.sub(r"\s*(/|of)\s*", "/", text.translate(_TO_ASCII))
    items = [text]
    # Try the clearest separators first, and split an item further only while it holds more than one run.
    for separator in (r";|\s{2,}|,\s", r"\s", ","):
        items = [part for item in items for part in (re.split(separator, item) if item.count("/") > 1 else [item])]
    return [run for item in items if (run := re.sub(r"^[\s,;]+|[\s,;]+$", "", item))]


def _parse_run(text: str) -> Run:
    heads, _, tosses = text.partition("/")
    with suppress(kit.InputError):
        total = kit.whole_number(tosses, kit.ERROR_SUBJECT)
        return kit.whole_number(heads, kit.ERROR_SUBJECT, 0, total), total
    raise kit.InputError(
        say("A run is heads/tosses, such as 3/10, with no more heads than tosses; not {text}.", text=kit.quoted(text))
    )
