"""Rules that choose the coordinate of each cut at random, depending on the cuts so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from hypothesis import strategies as st

from lemmacheck.strategies.laws import Law
from lemmacheck.strategies.numbers import rationals, weights


@dataclass(frozen=True)
class SplitRule:
    """In state `k`, coordinate `j` is cut with probability `chances[k][j]`, and the state becomes `moves[k][j]`.

    The rule starts in state 0. A state is what it remembers of the past.
    """

    chances: Sequence[Sequence[Fraction]]
    moves: Sequence[Sequence[int]]

    @property
    def floors(self) -> tuple[Fraction, ...]:
        """For each coordinate, a probability that it has whatever the past."""
        return tuple(map(min, zip(*self.chances)))

    def counts(self, levels: int) -> Law[tuple[int, ...]]:
        """The joint law of the number of cuts in each coordinate."""
        law = Law({(0, (0,) * len(self.chances[0])): 1})
        for _ in range(levels):
            law = Law(
                ((self.moves[state][j], (*counts[:j], counts[j] + 1, *counts[j + 1 :])), mass * chance)
                for (state, counts), mass in law.masses.items()
                for j, chance in enumerate(self.chances[state])
            )
        return law.map(lambda pair: pair[1])


@st.composite
def split_rules(draw: st.DrawFn, max_dimension: int = 3, max_states: int = 4) -> SplitRule:
    """Rules whose floors are all positive. The probability that the floors leave over goes where the state says."""
    dimension, states = draw(st.integers(1, max_dimension)), draw(st.integers(1, max_states))
    base, free = draw(weights(dimension, positive=True)), draw(rationals(exclude_high=True))
    extras = [draw(weights(dimension)) for _ in range(states)]
    chances = [[(1 - free) * p + free * extra for p, extra in zip(base, row)] for row in extras]
    return SplitRule(chances, [[draw(st.integers(0, states - 1)) for _ in base] for _ in range(states)])
