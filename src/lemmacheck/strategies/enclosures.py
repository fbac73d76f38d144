"""Irrational numbers that can be compared with fractions, and never wrongly."""

import operator
from collections.abc import Callable
from fractions import Fraction

from flint import arb, ctx, fmpq, fmpz

from lemmacheck.errors import LemmacheckError

BITS = 1024


class Undecided(LemmacheckError):
    """Two numbers are too close to compare. This is no `AssertionError`, so it cannot pass for a failed control."""


class Enclosure:
    """A real number inside a ball of about 300 digits. A comparison is certain, or raises `Undecided`."""

    def __init__(self, ball: arb) -> None:
        if not ball.is_finite():
            raise Undecided("a value is undefined, or too near the edge of its function's domain")
        self.ball = ball

    def __add__(self, other: Number) -> Enclosure:
        return _applied(operator.add, self, other)

    def __sub__(self, other: Number) -> Enclosure:
        return _applied(operator.sub, self, other)

    def __rsub__(self, other: Number) -> Enclosure:
        return _applied(operator.sub, other, self)

    def __mul__(self, other: Number) -> Enclosure:
        return _applied(operator.mul, self, other)

    def __truediv__(self, other: Number) -> Enclosure:
        return _applied(operator.truediv, self, other)

    def __rtruediv__(self, other: Number) -> Enclosure:
        return _applied(operator.truediv, other, self)

    def __pow__(self, exponent: Number) -> Enclosure:
        return _applied(operator.pow, self, exponent)

    def __neg__(self) -> Enclosure:
        return _applied(operator.neg, self)

    def __abs__(self) -> Enclosure:
        return _applied(operator.abs, self)

    __radd__, __rmul__ = __add__, __mul__

    def _sign(self, other: Number) -> int:
        gap = (self - other).ball
        if gap > 0 or gap < 0 or gap == 0:
            return (gap > 0) - (gap < 0)
        raise Undecided(f"{self} and {other} agree as far as they are known; test an equality as `abs(a - b) < eps`")

    def __lt__(self, other: Number) -> bool:
        return self._sign(other) < 0

    def __le__(self, other: Number) -> bool:
        return self._sign(other) <= 0

    def __gt__(self, other: Number) -> bool:
        return self._sign(other) > 0

    def __ge__(self, other: Number) -> bool:
        return self._sign(other) >= 0

    def __eq__(self, other: object) -> bool:
        return self._sign(other) == 0  # type: ignore[arg-type]

    def __bool__(self) -> bool:
        return self._sign(0) != 0

    def __repr__(self) -> str:
        return f"{self.ball.mid().str(12, radius=False)}..."


Rational = Fraction | int
Number = Rational | Enclosure


def fraction(value: Rational) -> Fraction:
    if not isinstance(value, Rational):
        raise TypeError(f"{value!r} is not exact; write a `Fraction`, such as `Fraction('0.1')`")
    return Fraction(value)


def to_flint(value: Rational) -> fmpq:
    return fmpq(*fraction(value).as_integer_ratio())


def from_flint(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _applied(function: Callable[..., arb], *args: Number) -> Enclosure:
    with ctx.workprec(BITS):
        return Enclosure(function(*(a.ball if isinstance(a, Enclosure) else arb(to_flint(a)) for a in args)))


def exp(x: Number) -> Number:
    return Fraction(1) if isinstance(x, Rational) and x == 0 else _applied(arb.exp, x)


def log(x: Number) -> Number:
    if x <= 0:
        raise ValueError(f"log({x}) is undefined")
    return Fraction(0) if isinstance(x, Rational) and x == 1 else _applied(arb.log, x)


def power(x: Number, exponent: Rational) -> Number:
    """`x^exponent` for `x >= 0`: a fraction where the result is one."""
    top, degree = fraction(exponent).as_integer_ratio()
    if x < 0:
        raise ValueError(f"{x} is negative, so it has no power {exponent}")
    if isinstance(x, Rational) and (x in (0, 1) or degree <= max(x.numerator, x.denominator).bit_length()):
        root = Fraction(*(int(fmpz(k).root(degree)) if k > 1 else k for k in x.as_integer_ratio()))
        if root**degree == x:
            return root**top
    return _applied(operator.pow, x, exponent)


def sqrt(x: Number) -> Number:
    return power(x, Fraction(1, 2))


def Phi(x: Number) -> Number:
    """The standard normal distribution function."""
    if isinstance(x, Rational) and x == 0:
        return Fraction(1, 2)
    return _applied(lambda t: (-t / arb(2).sqrt()).erfc() / 2, x)
