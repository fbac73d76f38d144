"""dReal. `unsat` proves; a box refutes if its midpoint is a counterexample. The tolerance shrinks until then."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import dreal
from flint import arb, fmpq

from benchmarks.peers.lowering import positive_form
from benchmarks.peers.question import Inexpressible, Problem, Question
from lemmacheck.kernel.evaluate import Evaluator
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import Term

_NATIVE = ("tan", "acos", "sinh", "cosh", "tanh")
_FUNCTIONS = {op: getattr(dreal, op) for op in ("exp", "log", "sqrt", "sin", "cos", "asin", "atan", *_NATIVE)}
_JOINING = {
    **{op: getattr(operator, op) for op in ("add", "mul", "lt", "le", "eq", "ne")},
    **{"and": dreal.And, "or": dreal.Or, "implies": dreal.Implies, "min": dreal.Min, "max": dreal.Max},
}
_OTHERS = {
    **{"neg": operator.neg, "abs": abs, "not": dreal.Not, "ite": dreal.if_then_else},
    **{"true": dreal.Formula.TRUE, "false": dreal.Formula.FALSE},
}
_REACH = 1000


class _Query:
    def __init__(self, question: Question, problem: Problem) -> None:
        self._question, self._problem = question, problem
        self._variables: dict[tuple[Term, str], Any] = {}
        self._facts: list[Any] = []
        self._parts = [*problem.given, positive_form(problem.claim, negated=True)]
        self.failure = [self._translated(part) for part in self._parts]

    def _variable(self, term: Term, fact: Callable[[Any], Any] | None = None, role: str = "") -> Any:
        if (term, role) not in self._variables:
            kind = dreal.Variable.Int if term.sort is INT and term.op in ("var", "floor") else dreal.Variable.Real
            x = self._variables[term, role] = dreal.Variable(f"x{len(self._variables)}", kind)
            if fact:
                self._facts.append(fact(x))
        return dreal.Expression(self._variables[term, role])

    def _unfoldable(self, term: Term) -> Any:
        """dReal computes functions of constants in floating point, so a constant argument hides in a variable."""
        inner = self._translated(term)
        return inner if term.free else self._variable(term, lambda x: x == inner, "argument")

    def _translated(self, term: Term) -> Any:
        op, args = term.op, term.args
        if op in ("num", "pi") and math.isfinite(near := math.pi if op == "pi" else float(arb(term.data))):
            if op == "num" and fmpq(*near.as_integer_ratio()) == term.data:
                return dreal.Expression(near)
            low, high = (math.nextafter(math.nextafter(near, end), end) for end in (-math.inf, math.inf))
            return self._variable(term, lambda x: dreal.And(x >= low, x <= high))
        if op == "var" and term.sort.is_number:
            return self._variable(term)
        if op in _FUNCTIONS:
            return _FUNCTIONS[op](self._unfoldable(args[0]))
        if op == "div":
            return self._translated(args[0]) / self._unfoldable(args[1])
        if op == "pow":
            exponent = float(args[1].data) if args[1].op == "num" else self._translated(args[1])
            return self._unfoldable(args[0]) ** exponent
        if op == "floor":
            inner = self._translated(args[0])
            return self._variable(term, lambda k: dreal.And(k <= inner, inner < k + 1))
        if op not in _JOINING and op not in _OTHERS:
            raise Inexpressible(op)
        parts = [self._translated(a) for a in args]
        return reduce(_JOINING[op], parts) if op in _JOINING else _OTHERS[op](*parts)

    def _clearly(self, formula: Term, margin: float) -> Any:
        if formula.op in ("and", "or"):
            return reduce(_JOINING[formula.op], (self._clearly(part, margin) for part in formula.args))
        if formula.op in ("lt", "ne") or (formula.op == "le" and all(side.free for side in formula.args)):
            gap = self._translated(formula.args[1]) - self._translated(formula.args[0])
            return (abs(gap) if formula.op == "ne" else gap) >= margin
        return self._translated(formula)

    def clear_failure(self, margin: float) -> list[Any]:
        """A failure by this margin at moderate values, which a point where the claim is tight does not pass for."""
        formulas, (lows, highs) = [self._clearly(part, margin) for part in self._parts], self._problem.box()
        for x in self._problem.variables:
            low, high = (float(Evaluator().value(side[x])) if x in side else 0 for side in (lows, highs))
            if x not in lows:
                formulas.append(self._variable(x) >= min(high, 0) - _REACH)
            if x not in highs:
                formulas.append(self._variable(x) <= max(low, 0) + _REACH)
        return formulas

    def check(self, formulas: list[Any], delta: float) -> str | None:
        box = dreal.CheckSatisfiability(reduce(dreal.And, [*formulas, *self._facts]), delta)
        if box is None:
            return "proved"
        middle = {t: box[x].mid() for (t, _), x in self._variables.items() if t.op == "var" and box.has_key(x)}
        point = {t: fmpq(*(round(v) if t.sort is INT else v).as_integer_ratio()) for t, v in middle.items()}
        return "refuted" if self._question.confirms(self._problem, point) else None


def decide(question: Question) -> str | None:
    question.refuse("follows", "lesssim", "gtrsim", "asymp")
    try:
        query = _Query(question, question.problem(_NATIVE))
    except Inexpressible:
        if not (question.sizes() or question.random):
            raise
        small = (_Query(question, case) for case in question.small_cases(_NATIVE))
        return "refuted" if any(q.check(q.clear_failure(1e-2), 1e-3) == "refuted" for q in small) else None
    for delta in (1e-3, 1e-6, 1e-9, 1e-13):
        if verdict := query.check(query.failure, delta):
            return verdict
        if query.check(query.clear_failure(4 * delta), delta) == "refuted":
            return "refuted"
    return None
