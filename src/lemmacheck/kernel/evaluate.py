"""The rule `evaluate`: closed formulas, in exact rationals where possible and in Arb balls elsewhere.

A value is a rational, a finite ball that contains the true value, a truth value, or None for "not known".
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

from flint import arb, ctx, fmpq, fmpz

from lemmacheck.errors import Rejected
from lemmacheck.kernel.algebra import MAX_BITS
from lemmacheck.kernel.functions import TABLE
from lemmacheck.syntax.build import span
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import Term, lam, make, opened

MAX_FACTORIAL = 30_000
PRECISIONS = (128, 512, 2048, 8192)
Number = fmpq | arb
Value = Any


def _finite(value: Value) -> Value:
    if isinstance(value, fmpq):
        return value if value.height_bits() <= MAX_BITS else arb(value)
    return value if value.is_finite() else None


def compare(op: str, a: Number, b: Number) -> bool | None:
    """A comparison of balls that is False only means "not certain", so each answer has its own test."""
    gap = b - a
    if op == "eq":
        return True if gap == 0 else False if gap > 0 or gap < 0 else None
    if op == "lt":
        return True if gap > 0 else False if gap <= 0 else None
    return True if gap >= 0 else False if gap < 0 else None


def _monotone(function: Any, x: arb) -> Value:
    """A monotone function on a ball. The ends give a much tighter result on a wide one."""
    if x.rel_accuracy_bits() > 40:
        return _finite(function(x))
    low, high = function(x.lower()), function(x.upper())
    return _finite(low.union(high)) if low.is_finite() and high.is_finite() else None


def power(x: Number, y: Number) -> Value:
    if isinstance(y, fmpq) and y.q == 1:
        if y < 0:
            return power(1 / x, -y) if x > 0 or x < 0 else None
        if y == 0 or x == 0 or x == 1:
            return fmpq(1) if y == 0 else x
        if isinstance(x, fmpq) and x.height_bits() * y <= MAX_BITS:
            return x ** int(y.p)
        x, odd = arb(x), y.p % 2
        if x > 0 or x < 0:
            return _monotone(lambda t: abs(t) ** arb(y) * (-1 if odd and t < 0 else 1), x)
        top = x.abs_upper() ** arb(y)
        return _finite(top.union(-top if odd else arb(0))) if top.is_finite() else None
    if x == 0:
        return fmpq(0) if y > 0 else None
    if isinstance(x, fmpq) and isinstance(y, fmpq) and x > 0 and y.q <= 1000:
        root = fmpq(x.p.root(int(y.q)), x.q.root(int(y.q)))
        if root ** int(y.q) == x:
            return power(root, fmpq(y.p))
    if x == 1:
        return fmpq(1)
    return _monotone(lambda t: t ** arb(y), arb(x)) if x > 0 else None


def function(op: str, x: Number) -> Value:
    row = TABLE[op]
    if isinstance(x, fmpq):
        if op in ("abs", "floor"):
            return abs(x) if op == "abs" else fmpq(x.floor())
        if op == "sqrt" and x >= 0:
            return power(x, fmpq(1, 2))
        if row.exact and x == row.exact[0]:
            return row.exact[1]
    if op == "floor" and not abs(arb(x)) < 2**ctx.prec:
        return None
    value = _monotone(row.ball, arb(x)) if row.increasing else _finite(row.ball(arb(x)))
    return value.fmpq() if op == "floor" and value is not None and value.is_exact() else value


def _combined(op: str, a: Value, b: Value) -> Value:
    if op == "mul" and (a == 0 or b == 0):
        return fmpq(0)
    if a is None or b is None:
        return None
    if op in ("add", "mul"):
        return _finite(a + b if op == "add" else a * b)
    if op == "div":
        return (fmpq(0) if a == 0 else _finite(a / b)) if b > 0 or b < 0 else None
    if op == "pow":
        return power(a, b)
    if a <= b or a >= b:
        return a if (a <= b) == (op == "min") else b
    return arb(a).min(arb(b)) if op == "min" else arb(a).max(arb(b))


def _kleene(values: Iterable[Value], decisive: bool) -> bool | None:
    result: bool | None = not decisive
    for value in values:
        if value == decisive:
            return decisive
        if value is None:
            result = None
    return result


class Evaluator:
    """Evaluates at the current precision. `steps` bounds the number of terms that all ranges together may have."""

    def __init__(self, values: Mapping[Term, Number] | None = None, steps: int = 10**7) -> None:
        self.known: dict[Term, Value] = dict(values or {})
        self.steps = steps

    def value(self, term: Term, stack: tuple[fmpq, ...] = ()) -> Value:
        if term.op == "num":
            return term.data
        if term.loose:
            return stack[term.data] if term.op == "bound" else self._value(term, stack)
        if term not in self.known:
            self.known[term] = self._value(term, ())
        return self.known[term]

    def _over(self, body: Term, low: Term, high: Term, stack: tuple[fmpq, ...]) -> Iterable[Value] | None:
        a, b = self.value(low, stack), self.value(high, stack)
        if not isinstance(a, fmpq) or not isinstance(b, fmpq) or b - a >= self.steps:
            return None
        self.steps -= max(int((b - a).p), 0)
        return (self.value(body, (fmpq(i), *stack)) for i in range(int(a.p), int(b.p) + 1))

    def _closed(self, term: Term, stack: tuple[fmpq, ...]) -> Term:
        sorts = dict(term.loose)
        for index in range(len(stack)):
            term = make("lam", term, data=sorts.get(index, INT))
        return term(*reversed(stack))

    def _value(self, term: Term, stack: tuple[fmpq, ...]) -> Value:
        op, args = term.op, term.args
        if op in ("true", "false", "pi"):
            return arb.pi() if op == "pi" else op == "true"
        if op in ("and", "or"):
            return _kleene((self.value(a, stack) for a in args), op == "or")
        if op in ("implies", "ite", "not"):
            condition = self.value(args[0], stack)
            if op == "not":
                return None if condition is None else not condition
            if op == "ite":
                return None if condition is None else self.value(args[1 if condition else 2], stack)
            return condition is False or _kleene(
                [None if condition is None else False, self.value(args[1], stack)], True
            )
        if op in ("sum", "prod", "maximum"):
            values = self._over(args[0].args[0], args[1], args[2], stack)
            if values is None:
                return None
            terms = [*{"sum": [fmpq(0)], "prod": [fmpq(1)], "maximum": []}[op], *values]
            joining = {"sum": "add", "prod": "mul", "maximum": "max"}[op]
            return reduce(lambda a, b: _combined(joining, a, b), terms) if terms else None
        if op in ("forall", "exists"):
            ranged = span(self._closed(term, stack))
            values = ranged and self._over(lam(ranged[0], ranged[3]).args[0], ranged[1], ranged[2], ())
            return None if values is None else _kleene(values, op == "exists")
        if op in ("area", "has_area"):
            area = self._area(self._closed(term, stack))
            return area if op == "area" or area is None else True
        if op in ("add", "mul", "div", "pow", "min", "max"):
            return reduce(lambda a, b: _combined(op, a, b), (self.value(a, stack) for a in args))
        if op not in (*TABLE, "neg", "lt", "le", "eq", "factorial", "binomial"):
            return None
        a = self.value(args[0], stack)
        b = self.value(args[1], stack) if len(args) > 1 else a
        if a is None or b is None:
            return None
        if op in ("lt", "le", "eq"):
            return a is b if isinstance(a, bool) else compare(op, a, b)
        if op in ("factorial", "binomial"):
            if not all(isinstance(n, fmpq) and 0 <= n <= MAX_FACTORIAL for n in (a, b)):
                return None
            return fmpq(fmpz.fac_ui(a.p) if op == "factorial" else fmpz.bin_uiui(a.p, b.p))
        return -a if op == "neg" else function(op, a)

    def _area(self, term: Term) -> arb | None:
        from lemmacheck.kernel.enclose import quadrature

        x = opened(term.args[0], term.free)[0]
        guard = term.args[1](x)
        if term.free or guard.op != "and" or [g.op for g in guard.args] != ["lt", "lt"]:
            return None
        (low, first), (second, high) = (g.args for g in guard.args)
        a, b = self.value(low), self.value(high)
        if first is not x or second is not x or x in low.free | high.free or a is None or b is None or not a < b:
            return None
        return quadrature(term.args[0](x), x, arb(a), arb(b))


def truth(formula: Term, steps: int = 10**7, precisions: Iterable[int] = PRECISIONS) -> bool | None:
    """The truth value of a formula, if evaluation settles it. A free variable has no known value."""
    for precision in precisions:
        with ctx.workprec(precision):
            value: bool | None = Evaluator(steps=steps).value(formula)
        if value is not None:
            return value
    return None


def check_evaluate(goal: Term) -> None:
    if truth(goal) is not True:
        raise Rejected(f"`evaluate`: {goal} is not certainly true")
