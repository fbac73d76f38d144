"""Laws with finitely many outcomes, and the divergences between them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from math import comb, factorial, prod
from typing import overload

from hypothesis import strategies as st

from lemmacheck.strategies.enclosures import Number, Rational, fraction, log
from lemmacheck.strategies.numbers import rationals, weights

_ZERO = Fraction(0)


class Law[T: Hashable]:
    """Outcomes with their probabilities. Repeated outcomes are merged, and those of probability 0 are dropped."""

    def __init__(self, masses: Mapping[T, Rational] | Iterable[tuple[T, Rational]]) -> None:
        self.masses: dict[T, Fraction] = {}
        for outcome, mass in masses.items() if isinstance(masses, Mapping) else masses:
            if mass < 0:
                raise ValueError(f"the outcome {outcome!r} has the negative probability {mass}")
            if mass:
                self.masses[outcome] = self.masses[outcome] + mass if outcome in self.masses else fraction(mass)
        if (total := fraction(sum(self.masses.values()))) != 1:
            raise ValueError(f"probabilities sum to 1, not to {total}")

    def __getitem__(self, outcome: T) -> Fraction:
        return self.masses.get(outcome, _ZERO)

    def __iter__(self) -> Iterator[T]:
        return iter(self.masses)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Law) and self.masses == other.masses

    def __repr__(self) -> str:
        return f"Law({self.masses})"

    @overload
    def E(self, f: Callable[[T], Rational]) -> Fraction: ...
    @overload
    def E(self, f: Callable[[T], Number]) -> Number: ...
    def E(self, f: Callable[[T], Number]) -> Number:
        total: Number = _ZERO
        for outcome, mass in self.masses.items():
            total += mass * f(outcome)
        return total if not isinstance(total, float) else fraction(total)

    def P(self, event: Callable[[T], bool]) -> Fraction:
        return sum((mass for outcome, mass in self.masses.items() if event(outcome)), _ZERO)

    def given(self, event: Callable[[T], bool]) -> Law[T]:
        if not (total := self.P(event)):
            raise ValueError("cannot condition on an event of probability 0")
        return Law((outcome, mass / total) for outcome, mass in self.masses.items() if event(outcome))

    def map[U: Hashable](self, f: Callable[[T], U]) -> Law[U]:
        """The law of `f(X)`."""
        return Law((f(outcome), mass) for outcome, mass in self.masses.items())

    def then[U: Hashable](self, kernel: Callable[[T], Law[U]]) -> Law[U]:
        """The law of a draw from `kernel(X)`."""
        return Law((y, p * q) for x, p in self.masses.items() for y, q in kernel(x).masses.items())

    def __pow__(self, n: int) -> Law[tuple[T, ...]]:
        """The law of `n` independent draws, in order."""
        return Law((draws, prod(map(self.__getitem__, draws))) for draws in product(self, repeat=n))

    def sample(self, n: int) -> Law[tuple[T, ...]]:
        """The law of `n` independent draws, sorted. It has far fewer outcomes than `law**n`, and equal divergences."""

        def mass(draws: tuple[T, ...]) -> Fraction:
            counts = [(self[x], k) for x, k in Counter(draws).items()]
            top = factorial(n) * prod(p.numerator**k for p, k in counts)
            return Fraction(top, prod(p.denominator**k * factorial(k) for p, k in counts))

        outcomes = sorted(self)  # type: ignore[type-var]
        return Law((draws, mass(draws)) for draws in combinations_with_replacement(outcomes, n))


def binomial(n: int, p: Rational) -> Law[int]:
    return Law((k, comb(n, k) * p**k * (1 - p) ** (n - k)) for k in range(n + 1))


def bernoulli(p: Rational) -> Law[int]:
    return binomial(1, p)


def events[T: Hashable](*laws: Law[T]) -> Iterator[frozenset[T]]:
    """Every set of outcomes of these laws."""
    outcomes = list(dict.fromkeys(x for law in laws for x in law))
    return (frozenset(chosen) for size in range(len(outcomes) + 1) for chosen in combinations(outcomes, size))


def tv[T: Hashable](p: Law[T], q: Law[T]) -> Fraction:
    """Total variation, as half the L1 distance."""
    return sum((abs(p[x] - q[x]) for x in p.masses | q.masses), _ZERO) / 2


def _ratio[T: Hashable](p: Law[T], q: Law[T], outcome: T) -> Fraction:
    if not q[outcome]:
        raise ValueError(f"the divergence is infinite: the second law gives {outcome!r} probability 0")
    return p[outcome] / q[outcome]


def kl[T: Hashable](p: Law[T], q: Law[T]) -> Number:
    return p.map(lambda x: _ratio(p, q, x)).E(log)


def chi_square[T: Hashable](p: Law[T], q: Law[T]) -> Fraction:
    return sum((p[x] * _ratio(p, q, x) for x in p), _ZERO) - 1


def laws_on[T: Hashable](outcomes: Sequence[T], *, positive: bool = False) -> st.SearchStrategy[Law[T]]:
    return weights(len(outcomes), positive=positive).map(lambda masses: Law(zip(outcomes, masses)))


@st.composite
def law_pairs(draw: st.DrawFn, max_atoms: int = 8, *, dominated: bool = False) -> tuple[Law[int], Law[int]]:
    """Two laws on `0, 1, ...`: equal, very close or far apart. If `dominated`, their divergences are finite."""
    atoms = range(draw(st.integers(min(2, max_atoms), max_atoms)))
    far, second = draw(laws_on(atoms)), draw(laws_on(atoms, positive=dominated))
    return bernoulli(draw(rationals())).then(lambda near: second if near else far), second
