"""A concrete model of the total logic, in floating point. It shares only the syntax tree with the kernel.

An abstract sort is a set of three points. A quantifier over numbers runs over a grid, and over the roots and limits
that its body mentions. Limits, slopes and integrals are numerical, so they suit tame functions only.
"""

import math
from collections.abc import Callable
from functools import cache
from itertools import pairwise, product
from statistics import NormalDist
from typing import NamedTuple

import mpmath

from lemmacheck.syntax.sorts import BOOL, INT, REAL
from lemmacheck.syntax.terms import instance, subterms

POINTS = (0, 1, 2)
INTEGERS = range(-4, 7)
CUTS = (-2, -1, -0.5, 0, 0.5, 1, 2, 3)
GRID = sorted({*CUTS, -7, -2.5, -1.5, -0.75, -0.25, 0.25, 0.75, 1.5, 2.5, 7})


class Law(NamedTuple):
    mean: Callable[[Callable], float]
    atoms: tuple = ()


def finite_law(pairs):
    pairs = [(mass, point) for mass, point in pairs if mass]
    return Law(lambda g: sum(mass * g(point) for mass, point in pairs), tuple(point for _, point in pairs))


def _by_quantile(quantile):
    return Law(lambda g: _quadrature(lambda u: g(quantile(u)), 0, 1))


def _poisson(mean):
    masses = [math.exp(-abs(mean))]
    for k in range(1, 50):
        masses.append(masses[-1] * mean / k)
    return finite_law(zip(masses, range(50)))


def _tosses(n, p):
    return finite_law((math.prod(p if t else 1 - p for t in ts), sum(ts)) for ts in product((0, 1), repeat=max(n, 0)))


def _quadrature(f, a, b):
    """The tanh-sinh rule."""
    total = 0
    for k in range(-23, 24):
        u = 1 / (1 + math.exp(-math.pi * math.sinh(k / 8)))
        total += f(a + (b - a) * u) * u * (1 - u) * math.pi * math.cosh(k / 8) / 8
    return total * (b - a)


def _area(f, inside):
    """None if mass gathers at a cut or at infinity."""

    def g(x):
        return f(x) if inside(x) else 0

    near = [(cut + side * 1e-9, 1e-9) for cut in CUTS for side in (1, -1)] + [(-1e9, 1e9), (1e9, 1e9)]
    if not all(abs(g(x)) * width < 1e-2 for x, width in near):
        return None
    tails = _quadrature(lambda u: (g(CUTS[0] + 1 - 1 / u) + g(CUTS[-1] - 1 + 1 / u)) / u**2, 0, 1)
    return round(tails + sum(_quadrature(g, a, b) for a, b in pairwise(CUTS)), 7)


def _limit(f, times):
    values = [f(t) for t in times]
    steady = all(abs(v - values[-1]) < 1e-3 * max(1, abs(values[-1])) for v in values)
    return round(values[-1], 7) if steady else None


def _slope(f, x, d):
    h = 1e-7 * max(1, abs(x))
    return all(abs((f(x + k) - f(x)) / k - d) <= 1e-3 * abs(d) + 1e-5 / max(1, abs(x)) ** 3 for k in (h, -h))


def _root(f, a, b):
    for _ in range(50):
        a, b = (a, (a + b) / 2) if f(a) * f((a + b) / 2) <= 0 else ((a + b) / 2, b)
    return a


def equal(a, b):
    numbers = isinstance(a, float) or isinstance(b, float)
    return math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-9) if numbers else a == b


def _power(x, y):
    if y == int(y):
        return x ** int(y) if x or y >= 0 else 0
    return x**y if x > 0 else 0


class World:
    """Values for the free variables. `members` may list, for a sort of functions, those that a quantifier tries."""

    def __init__(self, values, numbers=mpmath.fp, members=lambda sort: ()):
        self.known, self.members, self.numbers = dict(values), members, numbers
        self.operations = {
            **{name: getattr(numbers, name) for name in ("sin", "cos", "atan")},
            **{"true": lambda: True, "false": lambda: False, "pi": lambda: +numbers.pi, "not": lambda p: not p},
            **{"add": lambda *x: sum(x), "mul": lambda *x: math.prod(x) if all(x) else 0, "neg": lambda x: -x},
            **{"abs": abs, "min": min, "max": max, "pow": _power, "eq": equal},
            "floor": lambda x: int(numbers.floor(x)),
            "div": lambda x, y: x / y if y else 0,
            "exp": lambda x: numbers.exp(min(x, 300)),
            "log": lambda x: numbers.log(x) if x > 0 else 0,
            "sqrt": lambda x: numbers.sqrt(max(x, 0)),
            "asin": lambda x: numbers.asin(max(-1, min(1, x))),
            "Phi": lambda x: numbers.erfc(-x / numbers.sqrt(2)) / 2,
            "lt": lambda a, b: a < b,
            "le": lambda a, b: a <= b or equal(a, b),
            "gt": lambda a, b: a > b,
            "ge": lambda a, b: a >= b or equal(a, b),
            "ne": lambda a, b: not equal(a, b),
            "factorial": lambda n: math.factorial(n) if n >= 0 else 0,
            "binomial": lambda n, k: math.comb(n, k) if min(n, k) >= 0 else 0,
            "app": lambda f, x: f(x),
            "sum": lambda f, a, b: sum(map(f, range(a, b + 1))),
            "prod": lambda f, a, b: math.prod(map(f, range(a, b + 1))),
            "maximum": lambda f, a, b: max(map(f, range(a, b + 1)), default=0),
            "sup": lambda f, inside: max((f(x) for x in POINTS if inside(x)), default=0),
            "eventually": lambda p: p(1e3) and p(3e3),
            "grows": lambda f: f(1e12) > f(1e6) + 1,
            "slope": _slope,
            "has_area": lambda f, inside: _area(f, inside) is not None,
            "area": lambda f, inside: _area(f, inside) or 0,
            "measurable": lambda f: True,
            "integrable": lambda law, f: True,
            "almost": lambda law, p: all(map(p, law.atoms)),
            "expect": lambda law, f: law.mean(f),
            "Finite": lambda p, z, n: finite_law((p(i), z(i)) for i in range(1, n + 1)),
            "Binomial": _tosses,
            "Poisson": _poisson,
            "Normal": lambda m, s: _by_quantile(lambda u: m + s * NormalDist().inv_cdf(u)),
            "Uniform": lambda a, b: _by_quantile(lambda u: a + (b - a) * u),
            "Exponential": lambda r: _by_quantile(lambda u: -math.log(u) / (r or 1)),
            "Mixture": lambda law, kernel: Law(lambda g: law.mean(lambda x: kernel(x).mean(g))),
            "Product": _product,
        }

    def value(self, term, stack=()):
        if term.loose:
            return stack[term.data] if term.op == "bound" else self._value(term, stack)
        if term not in self.known:
            self.known[term] = self._value(term, ())
        return self.known[term]

    def _value(self, term, stack):
        op, args = term.op, term.args
        if op == "num":
            return int(term.data.p) if term.data.q == 1 else self.numbers.mpf(int(term.data.p)) / int(term.data.q)
        if op == "lam":
            return lambda x: self.value(args[0], (x, *stack))
        if op in ("and", "or"):
            return (all if op == "and" else any)(self.value(a, stack) for a in args)
        if op == "implies":
            return not self.value(args[0], stack) or self.value(args[1], stack)
        if op == "ite":
            return self.value(args[1 if self.value(args[0], stack) else 2], stack)
        if op in ("forall", "exists", "some"):
            p, tried = self.value(args[0], stack), self._tried(args[0], stack, op)
            return next(filter(p, tried), tried[0]) if op == "some" else (all if op == "forall" else any)(map(p, tried))
        if op == "tends":
            limit, wanted = self.limit(args[0], stack), self.value(args[1], stack)
            return limit is not None and math.isclose(limit, wanted, rel_tol=self._horizon(args[0])[1], abs_tol=1e-6)
        if op in self.operations:
            return self.operations[op](*(self.value(a, stack) for a in args))
        return self.value(_unfolded(term), stack)

    def _horizon(self, function):
        """Times that stand for infinity, and the error of a limit read there. Partial sums are kept short."""
        return ((140, 145), 1e-2) if any(t.op == "sum" for t in subterms(function)) else ((1e9, 3.3e9, 1e10), 1e-6)

    def limit(self, function, stack=()):
        return _limit(self.value(function, stack), self._horizon(function)[0])

    def limits_in(self, formula):
        found = (self.limit(t.args[0]) for t in subterms(formula) if t.op == "tends" and not t.args[0].loose)
        return [limit for limit in found if limit is not None]

    def _tried(self, predicate, stack, op):
        sort = predicate.data
        if sort is not REAL:
            return self.members(sort) if sort.args else {INT: INTEGERS, BOOL: (False, True)}.get(sort, POINTS)
        if op == "forall":
            return GRID
        roots = []
        for equation in (t for t in predicate.args[0].args if t.op == "eq"):

            def gap(x, sides=equation.args):
                return self.value(sides[0], (x, *stack)) - self.value(sides[1], (x, *stack))

            roots += [_root(gap, a, b) for a, b in pairwise(GRID) if gap(a) * gap(b) <= 0]
        return [*self.limits_in(predicate), *roots, *GRID]


def _product(laws):
    """Only the coordinates 1 and 2 vary."""

    def mean(g):
        def at(x, y):
            return g(lambda i: x if i == 1 else y if i == 2 else laws(i).atoms[0])

        return laws(1).mean(lambda x: laws(2).mean(lambda y: at(x, y)))

    return Law(mean)


@cache
def _unfolded(term):
    return instance(term, term.data[0].body)
