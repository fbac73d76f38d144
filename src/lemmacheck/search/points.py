"""Terms evaluated at many points at once, a column of balls for each term. The values only guide the search."""

import operator
from collections.abc import Iterable, Mapping, Sequence

from flint import arb, fmpq

from lemmacheck.kernel.algebra import exponent_of
from lemmacheck.kernel.definedness import defined, plain
from lemmacheck.kernel.evaluate import Evaluator
from lemmacheck.kernel.functions import TABLE
from lemmacheck.search.effort import Stuck
from lemmacheck.syntax.sorts import BOOL
from lemmacheck.syntax.terms import Term

PRECISION = 192
NAN, NOUGHT = arb.nan(), arb(0)
MAX_EXPONENT = 3_000_000
Column = list[arb]
Truths = list[bool | None]
_BINARY = {"add": operator.add, "mul": operator.mul, "div": operator.truediv, "min": arb.min, "max": arb.max}
_UNARY = {**{op: row.ball for op, row in TABLE.items()}, "neg": operator.neg}


def _sqrt(x: arb) -> arb:
    return NAN if x < 0 or x.is_nan() else x.nonnegative_part().sqrt()


def _power(x: arb, y: arb) -> arb:
    if x > 0 or x < 0 or x.is_zero():
        return x**y
    return (x.abs_upper() ** y).union(NOUGHT) if y > 0 else NAN


def nearest_integer(value: fmpq) -> int:
    return int((value + fmpq(1, 2)).floor())


def midpoint(value: arb) -> fmpq:
    """FLINT ends the whole process if it is asked for a rational that is not finite, or does not fit in memory."""
    if not value.mid().is_finite() or abs(value.mid().man_exp()[1]) > MAX_EXPONENT:
        raise Stuck
    return value.mid().fmpq()


class Points:
    def __init__(self, columns: Mapping[Term, Column], size: int) -> None:
        self.size = size
        self.variables = dict(columns)
        self._columns = dict(columns)
        self._truths: dict[Term, Truths] = {}

    def rows(self, keep: Iterable[int]) -> Points:
        rows = list(keep)
        return Points({x: [column[k] for k in rows] for x, column in self.variables.items()}, len(rows))

    def where(self, formulas: Iterable[Term]) -> Points:
        """The points at which no formula is false or without a value."""
        points = self
        for formula in formulas:
            truths = points.truths(formula)
            doubtful = None in truths and points._unvalued(formula)
            if doubtful or False in truths:
                points = points.rows(
                    k for k, t in enumerate(truths) if t or (t is None and not (doubtful and doubtful[k]))
                )
        return points

    def _unvalued(self, formula: Term) -> list[bool]:
        if formula.op in ("lt", "le", "eq") and formula.args[0].sort is not BOOL:
            gaps = zip(*map(self.values, formula.args))
            return [formula.op == "lt" or not abs(b - a) < (abs(a) + 1) * 1e-30 for a, b in gaps]
        if formula.op == "implies" or (formula.op == "eq" and formula.args[0].sort is BOOL):
            return [False] * self.size
        if formula.op in ("and", "or"):
            masks = [
                [t is False or (t is None and u) for t, u in zip(self.truths(a), self._unvalued(a))]
                for a in formula.args
            ]
            return list(map(any if formula.op == "and" else all, zip(*masks)))
        return [True] * self.size

    def joined(self, other: Points) -> Points:
        if not self.size or not other.size:
            return self if self.size else other
        return Points({x: column + other.variables[x] for x, column in self.variables.items()}, self.size + other.size)

    def with_values(self, columns: Mapping[Term, Column]) -> Points:
        return Points({**self.variables, **columns}, self.size)

    def values(self, term: Term) -> Column:
        column = self._columns.get(term)
        if column is None:
            column = self._columns[term] = self._compute(term)
        return column

    def _compute(self, term: Term) -> Column:
        op, args = term.op, term.args
        if op in _BINARY:
            column = self.values(args[0])
            for arg in args[1:]:
                column = list(map(_BINARY[op], column, self.values(arg)))
            if op == "mul" and args[-1].op == "log":
                return [NOUGHT if a.is_zero() else v for a, v in zip(self.values(args[0]), column)]
            return column
        if op in _UNARY:
            return list(map(_sqrt if op == "sqrt" else _UNARY[op], self.values(args[0])))
        if op == "pow":
            column, k = self.values(args[0]), exponent_of(term)
            if k == 2:
                return list(map(operator.mul, column, column))
            return list(map(_power, column, self.values(args[1])))
        if op == "ite":
            rows = zip(self.truths(args[0]), self.values(args[1]), self.values(args[2]))
            return [a.union(b) if c is None else a if c else b for c, a, b in rows]
        return [NAN if v is None else arb(v) for v in self._one_by_one(term)]

    def _one_by_one(self, term: Term) -> list[fmpq | arb | bool | None]:
        if not term.free or not term.free <= self.variables.keys():
            return [None if term.free else Evaluator(steps=3000).value(term)] * self.size
        names = list(term.free)
        rows = zip(*(self.variables[x] for x in names))
        exact = (
            [v.fmpq() if v.is_exact() and abs(v) < 1e300 and (v == 0 or abs(v) > 1e-300) else v for v in row]
            for row in rows
        )
        return [Evaluator(dict(zip(names, row)), steps=300).value(term) for row in exact]

    def truths(self, formula: Term) -> Truths:
        truths = self._truths.get(formula)
        if truths is None:
            truths = self._truths[formula] = self._decide(formula)
        return truths

    def _decide(self, formula: Term) -> Truths:
        op, args = formula.op, formula.args
        if op in ("lt", "le", "eq") and args[0].sort is not BOOL:
            pairs = zip(self.values(args[0]), self.values(args[1]))
            if op == "lt":
                return [True if a < b else False if a >= b else None for a, b in pairs]
            if op == "le":
                return [True if a <= b else False if a > b else None for a, b in pairs]
            return [True if a == b else False if a != b else None for a, b in pairs]
        if op in ("not", "implies"):
            opposite = [None if t is None else not t for t in self.truths(args[0])]
            return opposite if op == "not" else _either([opposite, self.truths(args[1])], True)
        if op in ("and", "or"):
            return _either([self.truths(a) for a in args], op == "or")
        if op == "eq":
            return [None if None in pair else pair[0] == pair[1] for pair in zip(*map(self.truths, args))]
        if op == "ite":
            return [None if c is None else a if c else b for c, a, b in zip(*map(self.truths, args))]
        if formula in self.variables:
            return [v > 0 for v in self.variables[formula]]
        return [v if isinstance(v, bool) else None for v in self._one_by_one(formula)]

    def allows(self, formula: Term) -> bool:
        """False if the formula fails at some point, or if it compares terms that have no value there."""
        truths = self.truths(formula)
        if (
            False in truths
            or None not in truths
            or formula.op not in ("lt", "le", "eq")
            or formula.args[0].sort is BOOL
        ):
            return False not in truths
        lost = [k for k, v in enumerate(self.values(formula.args[0] - formula.args[1])) if v.is_nan()]
        return not lost or False not in self.rows(lost).truths(plain(defined(formula)))

    def signs(self, term: Term) -> set[int]:
        """The signs seen, with 0 for a value that is as good as zero."""
        return {s for s in map(sign_of, self.values(term)) if s is not None}


def sign_of(value: arb) -> int | None:
    return 1 if value > 0 else -1 if value < 0 else 0 if value.rad() < 1e-25 and value.is_finite() else None


def _either(columns: Sequence[Truths], decisive: bool) -> Truths:
    return [decisive if decisive in row else None if None in row else not decisive for row in zip(*columns)]
