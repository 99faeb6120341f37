"""Strategies that learn which machine wins most often, each played through many runs at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from bayesviz.arrays import Array
from bayesviz.errors import InputError
from bayesviz.language.arguments import as_list
from bayesviz.language.messages import say
from bayesviz.language.reading import Written, probability, whole_number
from bayesviz.plottable import Plottable
from bayesviz.progress import checkpoint
from bayesviz.results import described

MAX_ROUNDS, MAX_RUNS = 10_000, 1_000
MAX_RECORDED = 10**12  # wins or losses; far more, and adding one would no longer change a float


@dataclass(frozen=True, repr=False)
class Runs(Plottable):
    """`played` and `won` have a row for each round and a column for each run."""

    chances: Array
    played: Array  # the machine's number, from 0
    won: Array
    scores: Array  # of the first run, by round and machine: Thompson's draws, or else the posterior means

    def __repr__(self) -> str:
        rounds, runs = self.played.shape
        return described(self, chances=self.chances, rounds=rounds, runs=runs, mean_regret=self.regret().mean())

    def regret(self, rounds: int | None = None) -> Array:
        """Of each run: the wins that it can expect to have lost, by not always playing the best machine."""
        return self._shortfalls(rounds).sum(axis=0)

    def mean_regret(self) -> Array:
        """Over the runs, after 0, 1, 2, … rounds."""
        return np.r_[0, self._shortfalls().mean(axis=1).cumsum()]

    def regret_by_round(self) -> Array:
        """Of each run (columns), after 0, 1, 2, … rounds."""
        return np.pad(self._shortfalls().cumsum(axis=0), ((1, 0), (0, 0)))

    def astray(self, rounds: int) -> int:
        """How many runs have spent more than half of these rounds on machines that are not the best."""
        on_worse_machine = self._shortfalls(rounds) > 0
        return int((on_worse_machine.sum(axis=0) > len(on_worse_machine) / 2).sum())

    def _shortfalls(self, rounds: int | None = None) -> Array:
        if rounds is not None:
            rounds = whole_number(rounds, say("The number of rounds"), 0, len(self.played))
        return (self.chances.max() - self.chances)[self.played[:rounds]]


def play_bandit(
    chances: Sequence[Written],
    rounds: int,
    epsilon: Written | None = None,
    *,
    records: Sequence[tuple[int, int]] = (),
    runs: int = 200,
    seed: int = 0,
) -> Runs:
    """By Thompson sampling, or with an `epsilon` by ε-greedy, which at 0 is greedy.

    Each machine has a flat prior, and starts from its record of wins and losses. With one seed, all strategies have
    the same luck, and a shorter game is the start of a longer one.
    """
    chances = as_list(chances, "chances")
    hidden = np.array([float(probability(each, say("A machine’s chance"))) for each in chances])
    rounds = whole_number(rounds, say("The number of rounds"), 0, MAX_ROUNDS)
    runs = whole_number(runs, say("The number of runs"), 1, MAX_RUNS)
    seed = whole_number(seed, say("The seed"), 0, 2**32 - 1)
    explores = None if epsilon is None else float(probability(epsilon, "ε"))
    # The runs lie side by side in memory, where NumPy works on them several times as fast.
    shapes = _starting_shapes(records, len(hidden)).T[:, :, None].repeat(runs, axis=2)
    a, b = shapes[0].T, shapes[1].T
    # Apart, since a draw from a Beta uses up a varying amount of its stream.
    luck, choosing, sampling = (np.random.RandomState([seed, part]) for part in range(3))
    played, won = np.zeros((rounds, runs), np.min_scalar_type(len(hidden))), np.zeros((rounds, runs), bool)
    first_scores, each_run = np.zeros((rounds, len(hidden))), np.arange(runs)
    for turn in range(rounds):
        checkpoint()
        if explores is None:
            scores = sampling.beta(a, b)
            # Drawing by quantile is slow, but with it the first run changes little when a chance changes little.
            scores[0] = betaincinv(a[0], b[0], choosing.random_sample(len(hidden)))
            machines = scores.argmax(axis=1)
        else:
            scores = a / (a + b)
            machines = _greedy_choice(scores, explores, choosing)
        wins = luck.random_sample(runs) < hidden[machines]
        shapes.reshape(-1)[(~wins * len(hidden) + machines) * runs + each_run] += 1  # a for a win, b for a loss
        played[turn], won[turn], first_scores[turn] = machines, wins, scores[0]
    return Runs(hidden, played, won, first_scores)


def _starting_shapes(records: Sequence[tuple[int, int]], machines: int) -> Array:
    counts = [
        [whole_number(each, say("A number of wins or losses"), 0, MAX_RECORDED) for each in as_list(record, "records")]
        for record in as_list(records, "records")
    ]
    if not machines or (counts and [len(record) for record in counts] != [2] * machines):
        raise InputError(say("Give at least one machine, and the wins and losses of every machine or of none."))
    return 1 + np.array(counts or [[0, 0]] * machines, float)


def _greedy_choice(means: Array, epsilon: float, rng: np.random.RandomState) -> Array:
    """At random among the highest means, or with chance ε among all."""
    exploring = rng.random_sample((len(means), 1)) < epsilon
    allowed = exploring | (means == means.max(axis=1, keepdims=True))
    return (allowed + rng.random_sample(means.shape)).argmax(axis=1)
