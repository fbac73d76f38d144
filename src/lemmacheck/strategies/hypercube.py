"""Hypercubes of classification problems, as in Assouad's lemma."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import product
from random import Random

from hypothesis import strategies as st

from lemmacheck.strategies.laws import Law, tv
from lemmacheck.strategies.numbers import rationals, weights

Signs = tuple[int, ...]
Atom = tuple[int, int]
"""A point of the feature space: its cell, and its place in the cell. Cell `m` is the background."""
Sample = tuple[tuple[Atom, int], ...]
Classifier = Mapping[Atom, int]
Estimator = Callable[[Sample], Classifier]
_HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Cube:
    """`m` cells of mass `q`, with `P(Y = 1 given X) = 1/2 + s[j]*a` on cell `j` under the signs `s`.

    `cells[j]` shares out the mass of cell `j` among its atoms. The rest lies on one atom, where `Y = 1` has probability
    `background`. `cells_if_negative` replaces `cells[j]` where `s[j] = -1`, which Assouad's lemma does not allow.
    """

    q: Fraction
    a: Fraction
    cells: tuple[tuple[Fraction, ...], ...]
    background: Fraction = _HALF
    cells_if_negative: tuple[tuple[Fraction, ...], ...] | None = None
    _laws: dict[tuple[Signs, int], Law[Sample]] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def m(self) -> int:
        return len(self.cells)

    @cached_property
    def atoms(self) -> list[Atom]:
        return [(j, k) for j, cell in enumerate([*self.cells, [1]]) for k in range(len(cell))]

    @cached_property
    def signs(self) -> list[Signs]:
        return list(product((-1, 1), repeat=self.m))

    def neighbours(self) -> Iterator[tuple[Signs, Signs]]:
        """Each pair of sign vectors that differ in one place, once."""
        return ((s, (*s[:j], 1, *s[j + 1 :])) for s in self.signs for j in range(self.m) if s[j] < 0)

    def eta(self, s: Signs, x: Atom) -> Fraction:
        return _HALF + s[x[0]] * self.a if x[0] < self.m else self.background

    def design(self, s: Signs) -> Law[Atom]:
        """The law of `X`."""
        cells = [(self.cells if sign > 0 else self.cells_if_negative or self.cells)[j] for j, sign in enumerate(s)]
        active = {(j, k): self.q * share for j, cell in enumerate(cells) for k, share in enumerate(cell)}
        return Law({**active, (self.m, 0): 1 - self.m * self.q})

    def law(self, s: Signs) -> Law[tuple[Atom, int]]:
        """The law of one pair `(X, Y)`."""
        return self.design(s).then(lambda x: Law({(x, 1): self.eta(s, x), (x, 0): 1 - self.eta(s, x)}))

    def sample_law(self, s: Signs, n: int) -> Law[Sample]:
        """The law of `n` independent pairs, sorted."""
        if (s, n) not in self._laws:
            self._laws[s, n] = self.law(s).sample(n)
        return self._laws[s, n]

    def tv(self, n: int) -> Fraction:
        """The largest total variation between the sample laws of neighbours."""
        return max(tv(self.sample_law(s, n), self.sample_law(t, n)) for s, t in self.neighbours())

    def excess(self, s: Signs, g: Classifier) -> Fraction:
        """The error probability of `g`, less that of the best classifier."""
        least: Fraction = self.design(s).E(lambda x: min(self.eta(s, x), 1 - self.eta(s, x)))
        return self.law(s).P(lambda pair: g[pair[0]] != pair[1]) - least

    def expected_excess(self, s: Signs, n: int, estimator: Estimator) -> Fraction:
        labels = self.sample_law(s, n).map(lambda sample: tuple(map(estimator(sample).__getitem__, self.atoms)))
        ones = {x: sum(mass for g, mass in labels.masses.items() if g[k]) for k, x in enumerate(self.atoms)}
        return sum((cost[0] + ones[x] * (cost[1] - cost[0]) for x, cost in self._costs(s).items()), Fraction(0))

    def average_excess(self, n: int, estimator: Estimator) -> Fraction:
        """The expected excess when the signs are uniformly random."""
        return sum((self.expected_excess(s, n, estimator) for s in self.signs), Fraction(0)) / len(self.signs)

    def _costs(self, s: Signs) -> dict[Atom, tuple[Fraction, Fraction]]:
        """What the labels 0 and 1 add to the excess, at each atom."""
        law = self.law(s)
        gains = {x: law[x, 1] - law[x, 0] for x in self.atoms}
        return {x: (max(gain, Fraction(0)), max(-gain, Fraction(0))) for x, gain in gains.items()}

    def vote(self, sample: Sample) -> Classifier:
        """The majority label of each cell. With one design for all signs, this is the Bayes estimator."""
        leads = [sum(2 * y - 1 for x, y in sample if x[0] == j) for j in range(self.m)]
        return {x: int(leads[x[0]] >= 0 if x[0] < self.m else self.background >= _HALF) for x in self.atoms}

    def bayes_risk(self, n: int) -> Fraction:
        """The least average excess of any estimator: each sample and atom gets the label of least posterior cost."""
        rows = [(self.sample_law(s, n), self._costs(s)) for s in self.signs]
        total = Fraction(0)
        for x in self.atoms[:-1]:
            zero, one = ([(law, costs[x][label]) for law, costs in rows if costs[x][label]] for label in (0, 1))
            for sample in {sample for law, _ in zero for sample in law}:
                total += min(sum(law[sample] * cost for law, cost in side) for side in (zero, one))
        return total / len(self.signs)


@st.composite
def cubes(draw: st.DrawFn, max_cells: int = 3, max_atoms: int = 2) -> Cube:
    """Cubes with `0 < a <= 1/4`. The background may have no mass, or no margin."""
    m = draw(st.integers(1, max_cells))
    q, a = (draw(rationals(0, Fraction(1, top), exclude_low=True)) for top in (m, 4))
    cells = tuple(draw(weights(draw(st.integers(1, max_atoms)))) for _ in range(m))
    return Cube(q, a, cells, draw(rationals()))


def classifiers(cube: Cube) -> st.SearchStrategy[Classifier]:
    return st.fixed_dictionaries(dict.fromkeys(cube.atoms, st.integers(0, 1)))


@dataclass
class _NoisyVote:
    cube: Cube
    seed: int
    flips: Fraction
    _table: dict[Sample, Classifier] = field(default_factory=dict, init=False, repr=False)

    def __call__(self, sample: Sample) -> Classifier:
        if sample not in self._table:
            coins, rate = Random(f"{self.seed} {sample}"), float(self.flips)
            self._table[sample] = {x: y ^ (coins.random() < rate) for x, y in self.cube.vote(sample).items()}
        return self._table[sample]


def estimators(cube: Cube) -> st.SearchStrategy[Estimator]:
    """Tables from samples to classifiers: the vote, with anything from none to all of its labels changed."""
    return st.builds(_NoisyVote, st.just(cube), st.integers(0, 2**32), rationals())
