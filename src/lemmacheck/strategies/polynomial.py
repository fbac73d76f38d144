"""Polynomials in several variables, with rational coefficients."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from math import factorial, isqrt, prod

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from hypothesis import strategies as st

from lemmacheck.strategies.enclosures import Rational, from_flint, to_flint
from lemmacheck.strategies.geometry import Box, Point
from lemmacheck.strategies.numbers import rationals
from lemmacheck.strategies.trees import Design

Exponents = tuple[int, ...]


@cache
def monomials(dimension: int, degree: int) -> list[Exponents]:
    """The exponents of total degree at most `degree`, lowest first."""
    return sorted((k for k in product(range(degree + 1), repeat=dimension) if sum(k) <= degree), key=sum)


def moments(design: Design) -> Callable[[Exponents], fmpq]:
    """The mean of each monomial under the design."""
    if isinstance(design, Box):
        ends = [(to_flint(a), to_flint(b)) for a, b in zip(design.low, design.high)]

        @cache
        def along(j: int, k: int) -> fmpq:
            a, b = ends[j]
            return (b ** (k + 1) - a ** (k + 1)) / ((k + 1) * (b - a))

        return cache(lambda powers: prod((along(j, k) for j, k in enumerate(powers)), start=fmpq(1)))
    atoms = [([*map(to_flint, x)], to_flint(design[x])) for x in design]
    return cache(lambda powers: sum((prod(map(pow, x, powers), start=mass) for x, mass in atoms), fmpq(0)))


class Polynomial:
    """Build one by arithmetic on `Polynomial.variables(d)`, or with `Polynomial.of`."""

    def __init__(self, inner: fmpq_mpoly) -> None:
        self._inner = inner

    @classmethod
    def variables(cls, dimension: int) -> list[Polynomial]:
        return [cls(x) for x in fmpq_mpoly_ctx.get(("x", dimension)).gens()]

    @classmethod
    def of(cls, dimension: int, coefficients: Mapping[Exponents, Rational]) -> Polynomial:
        return cls(fmpq_mpoly_ctx.get(("x", dimension)).from_dict({k: to_flint(c) for k, c in coefficients.items()}))

    @property
    def dimension(self) -> int:
        return self._inner.context().nvars()

    @property
    def terms(self) -> dict[Exponents, fmpq]:
        return {tuple(map(int, powers)): c for powers, c in self._inner.terms()}

    def _operand(self, other: Polynomial | Rational) -> fmpq_mpoly:
        return other._inner if isinstance(other, Polynomial) else self._inner.context().constant(to_flint(other))

    def __add__(self, other: Polynomial | Rational) -> Polynomial:
        return Polynomial(self._inner + self._operand(other))

    def __sub__(self, other: Polynomial | Rational) -> Polynomial:
        return Polynomial(self._inner - self._operand(other))

    def __rsub__(self, other: Rational) -> Polynomial:
        return -self + other

    def __mul__(self, other: Polynomial | Rational) -> Polynomial:
        return Polynomial(self._inner * self._operand(other))

    def __truediv__(self, divisor: Rational) -> Polynomial:
        return self * (Fraction(1) / divisor)

    def __pow__(self, exponent: int) -> Polynomial:
        return Polynomial(self._inner**exponent)

    def __neg__(self) -> Polynomial:
        return Polynomial(-self._inner)

    __radd__, __rmul__ = __add__, __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial | Rational) and self._inner == self._operand(other)

    def __repr__(self) -> str:
        return f"<{self._inner}>"

    def __call__(self, point: Point) -> Fraction:
        return from_flint(self._inner(*map(to_flint, point)))

    def compose(self, *arguments: Polynomial) -> Polynomial:
        inner = [a._inner for a in arguments]
        return Polynomial(self._inner.compose(*inner, ctx=inner[0].context()))

    def derivative(self, *orders: int) -> Polynomial:
        """Differentiated `orders[j]` times in variable `j`."""
        inner = self._inner
        for j, order in enumerate(orders):
            for _ in range(order):
                inner = inner.derivative(j)
        return Polynomial(inner)

    def taylor(self, anchor: Point, degree: int) -> Polynomial:
        xs = Polynomial.variables(self.dimension)
        centred = self.compose(*(x + a for x, a in zip(xs, anchor, strict=True)))
        kept = Polynomial.of(self.dimension, {k: from_flint(c) for k, c in centred.terms.items() if sum(k) <= degree})
        return kept.compose(*(x - a for x, a in zip(xs, anchor)))

    def mean(self, design: Design) -> Fraction:
        moment = moments(design)
        return from_flint(sum((c * moment(powers) for powers, c in self.terms.items()), fmpq(0)))

    def derivative_bound(self, order: int, box: Box) -> Fraction:
        """An `M` with `abs(D^order f(z)[v, ..., v]) <= M*norm(v)^order` for all `z` in the box and all `v`.

        It bounds the Frobenius norm of the derivative, and is the least such `M` for a monomial in one variable.
        """
        reach, square = [to_flint(max(abs(a), abs(b))) for a, b in zip(box.low, box.high)], fmpq(0)
        for orders in (k for k in monomials(self.dimension, order) if sum(k) == order):
            terms = self.derivative(*orders).terms.items()
            top = sum((prod(map(pow, reach, powers), start=abs(c)) for powers, c in terms), fmpq(0))
            square += top**2 * factorial(order) / prod(map(factorial, orders))
        # sqrt(p/q) = sqrt(p*q)/q, rounded up in the tenth digit.
        scaled = int(square.p * square.q) * 10**20
        return Fraction(isqrt(scaled - 1) + 1 if scaled else 0, int(square.q) * 10**10)


@st.composite
def polynomials(draw: st.DrawFn, dimension: int, max_degree: int = 4, max_terms: int = 5) -> Polynomial:
    """Sparse polynomials with coefficients between -8 and 8."""
    exponents = st.sampled_from(monomials(dimension, max_degree)[::-1])
    terms = draw(st.lists(st.tuples(exponents, rationals(-8, 8)), min_size=1, max_size=max_terms))
    return Polynomial.of(dimension, dict(terms))
