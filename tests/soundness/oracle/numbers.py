"""Real numbers: exact fractions where possible, and intervals elsewhere."""

import math
import operator
from fractions import Fraction
from typing import Any

import mpmath
from mpmath.libmp import from_rational

BITS = 512
iv, mp = mpmath.MPIntervalContext(), mpmath.MPContext()
iv.prec, mp.prec = BITS, BITS + 64
Value = Any
ZERO, ONE = Fraction(0), Fraction(1)
_LARGEST_EXACT, _TIE, _ORDINARY = 6000, iv.mpf(2) ** -440, 24
_SLACK = iv.mpf([-1, 1]) * iv.mpf(2) ** -BITS
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


class Undefined(Exception):
    """The term has no value here."""


class Unsure(Exception):
    """This evaluator cannot tell."""


def is_exact(x: Value) -> bool:
    return type(x) is Fraction


def interval(x: Value) -> Value:
    if not is_exact(x):
        return x
    return iv.make_mpf(tuple(from_rational(x.numerator, x.denominator, BITS, way) for way in "fc"))


def ends(x: Value) -> list[Value]:
    return [mp.make_mpf(end) for end in interval(x)._mpi_]


def middle(x: Value) -> Value:
    return sum(ends(x)) / 2


def around(centre: Value, error: Value) -> Value:
    return iv.mpf([centre - error, centre + error])


def nearest(x: Value, denominator: int = 10**12) -> Fraction:
    """A fraction close to `x`."""
    if not is_exact(x) and abs(middle(x)) > 1e300:
        raise Unsure
    return x if is_exact(x) else Fraction(float(middle(x))).limit_denominator(denominator)


def _size(x: Value) -> int:
    return max(x.numerator.bit_length(), x.denominator.bit_length())


def _increasing(function: Any, x: Value) -> Value:
    return iv.mpf([function(end) for end in ends(x)]) * (1 + _SLACK)


def _root(n: int, degree: int) -> int:
    return int(mp.nint(mp.root(n, degree))) if n.bit_length() < BITS else 0


class Arithmetic:
    """The operations of one evaluation.

    An interval within 2^-440 of 0 counts as 0 only while every number met so far was of ordinary size: `1 + exp(-999)`
    is as near to 1 as `log(2) + log(3)` is to `log(6)`.
    """

    def __init__(self) -> None:
        self.ordinary = True
        self.branches: list[int] | None = None
        """If a list, it gets each sign and floor, so that a change in it shows a kink, a jump or a pole."""

    def noted(self, x: Value) -> Value:
        if is_exact(x):
            top, bottom = x.numerator.bit_length(), x.denominator.bit_length()
            self.ordinary &= max(top, bottom) <= 4 * _ORDINARY and abs(top - bottom) < _ORDINARY
            return x if max(top, bottom) <= _LARGEST_EXACT else interval(x)
        low, high = (exponent + bits for _, _, exponent, bits in x._mpi_)
        if max(abs(low), abs(high)) > 1 << 4000 or any(not end[1] and end[2] for end in x._mpi_):
            raise Unsure
        self.ordinary &= abs(low) <= _ORDINARY or 0 in x
        return x

    def sign(self, x: Value) -> int:
        if is_exact(x):
            sign = (x.numerator > 0) - (x.numerator < 0)
        elif 0 not in x:
            sign = -1 if x._mpi_[0][0] else 1
        elif self.ordinary and abs(x).b < _TIE:
            sign = 0
        else:
            raise Unsure
        if self.branches is not None:
            self.branches.append(sign)
        return sign

    def compare(self, a: Value, b: Value) -> int:
        return self.sign(ZERO if a is b else a - b if is_exact(a) and is_exact(b) else interval(a) - interval(b))

    def combine(self, op: str, a: Value, b: Value) -> Value:
        if op == "^":
            return self.power(a, b)
        if op == "/" and not self.sign(b):
            raise Undefined
        if op == "*" and self.branches is not None:
            self.branches += [middle(a) > 0, middle(b) > 0]
        if is_exact(a) and is_exact(b):
            return self.noted(_OPERATIONS[op](a, b))
        if op in "*/" and any(is_exact(x) and not x for x in (a, b)):
            return ZERO
        return self.noted(_OPERATIONS[op](interval(a), interval(b)))

    def floor(self, x: Value) -> int:
        if is_exact(x):
            whole = math.floor(x)
        elif abs(x).b > 2**200:
            raise Unsure
        else:
            whole = int(mp.nint(middle(x)))
            if not abs(x - whole).b < 0.75:
                raise Unsure
            whole -= self.compare(x, Fraction(whole)) < 0
        if self.branches is not None:
            self.branches.append(whole)
        return whole

    def integer(self, x: Value, least: float = -math.inf) -> int:
        whole = self.floor(x)
        if whole < least or self.compare(x, Fraction(whole)):
            raise Undefined
        return whole

    def power(self, x: Value, y: Value) -> Value:
        if is_exact(y) and y.denominator == 1 and 0 <= y <= 64 and self.branches is None and not is_exact(x):
            return self.noted(x ** int(y)) if y else ONE
        sign = self.sign(x)
        if not sign:
            if (other := self.sign(y)) < 0:
                raise Undefined
            return ZERO if other else ONE
        if sign < 0:
            odd = self.integer(y) % 2
            return -self.power(-x, y) if odd else self.power(-x, y)
        if is_exact(x) and is_exact(y) and y.denominator <= 12:
            root = x if y.denominator == 1 else Fraction(*(_root(n, y.denominator) or 1 for n in x.as_integer_ratio()))
            if root**y.denominator == x and (x == 1 or _size(root) * abs(y.numerator) <= _LARGEST_EXACT):
                return self.noted(root**y.numerator if x != 1 else x)
        return self.apply("exp", self.combine("*", y, self.apply("log", x)))

    def apply(self, name: str, *args: Value) -> Value:
        return self.noted(self._apply(name, args[0], args[-1], args))

    def _apply(self, name: str, x: Value, y: Value, args: tuple[Value, ...]) -> Value:
        combine, apply = self.combine, self.apply
        match name:
            case "abs":
                return abs(x) if self.branches is None else -x if self.sign(x) < 0 else x
            case "floor":
                return Fraction(self.floor(x))
            case "ceil":
                return Fraction(-self.floor(-x))
            case "min" | "max":
                for other in args[1:]:
                    x = other if (self.compare(other, x) > 0) == (name == "max") else x
                return x
            case "sqrt":
                return self.power(x, ONE / 2)
            case "log" | "log2":
                if self.sign(x) <= 0:
                    raise Undefined
                if is_exact(x) and x == 1:
                    return ZERO
                return iv.log(interval(x)) / (iv.log(2) if name == "log2" else 1)
            case "xlogy":
                return combine("*", x, apply("log", y)) if self.sign(x) else ZERO
            case "kl":
                if self.sign(x) < 0 or self.compare(x, ONE) > 0 or self.sign(y) <= 0 or self.compare(y, ONE) >= 0:
                    raise Undefined
                pairs = (x, y), (combine("-", ONE, x), combine("-", ONE, y))
                return combine("+", *(apply("xlogy", p, combine("/", p, r)) for p, r in pairs))
            case "factorial":
                n = self.integer(x, 0)
                return Fraction(math.factorial(n)) if n <= 500 else _increasing(mp.factorial, x)
            case "binomial":
                n, k = self.integer(x, 0), self.integer(y, 0)
                if min(k, n - k) > 2000:
                    raise Unsure
                return Fraction(math.comb(n, k))
            case "tan":
                return combine("/", apply("sin", x), apply("cos", x))
            case "Phi":
                if is_exact(x) and not x:
                    return ONE / 2
                self._saturating(x, 5, 1e6)
                return _increasing(mp.ncdf, x)
            case "asin" | "acos":
                if self.compare(abs(x), ONE) > 0:
                    raise Undefined
                if is_exact(x) and x == (name == "acos"):
                    return ZERO
                angle = _increasing(lambda t: mp.asin(max(-1, min(1, t))), x)
                return iv.pi / 2 - angle if name == "acos" else angle
        if is_exact(x) and not x:
            return ONE if name in ("exp", "cos", "cosh") else ZERO
        if name == "atan":
            return _increasing(mp.atan, x)
        self._saturating(x, {"tanh": 8, "erf": 4}.get(name, math.inf), 2**1000 if name == "exp" else 2**300)
        if name in ("exp", "sin", "cos"):
            return getattr(iv, name)(interval(x))
        if name in ("sinh", "cosh", "tanh", "erf"):
            return _increasing(getattr(mp, name), abs(x) if name == "cosh" else x)
        raise Unsure

    def _saturating(self, x: Value, ordinary: float, largest: float) -> None:
        size = max(map(abs, ends(x)))
        self.ordinary &= size < ordinary
        if size > largest:
            raise Unsure
