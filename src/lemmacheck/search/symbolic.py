"""Suggestions from SymPy. A term that comes back is a guess, which the caller must prove right."""

import sys
from collections.abc import Callable
from typing import Any

from flint import fmpq

from lemmacheck.search.effort import Effort, Exhausted, OutOfTime, Stuck
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import ONE, PI, Term, make, num

_FUNCTIONS = {"exp": "exp", "log": "log", "sin": "sin", "cos": "cos", "asin": "asin", "atan": "atan", "abs": "Abs"}
_FUNCTIONS |= {"factorial": "factorial", "binomial": "binomial", "add": "Add", "mul": "Mul", "pow": "Pow"}
CALLS_PER_TICK = 150
MAX_TICKS = 8000


class _Bridge:
    def __init__(self, x: Term, positive: Callable[[Term], bool]) -> None:
        import sympy

        self.sympy, self.x, self.positive = sympy, x, positive
        self.symbols: dict[Term, Any] = {}

    def there(self, term: Term) -> Any:
        sympy, op = self.sympy, term.op
        if op in ("num", "pi"):
            return sympy.pi if op == "pi" else sympy.Rational(int(term.data.p), int(term.data.q))
        if op in (*_FUNCTIONS, "neg", "div", "sqrt", "Phi"):
            args = [self.there(a) for a in term.args]
            if op in _FUNCTIONS:
                return getattr(sympy, _FUNCTIONS[op])(*args)
            if op == "Phi":
                return (1 + sympy.erf(args[0] / sympy.sqrt(2))) / 2
            return -args[0] if op == "neg" else args[0] / args[1] if op == "div" else sympy.sqrt(args[0])
        if self.x in term.free and term is not self.x:
            raise Stuck
        if term not in self.symbols:
            known = {"positive": True} if self.positive(term) else {}
            self.symbols[term] = sympy.Symbol(
                f"s{len(self.symbols)}", real=True, integer=term.sort is INT or None, **known
            )
        return self.symbols[term]

    def back(self, value: Any) -> Term:
        sympy, name = self.sympy, type(value).__name__
        if value.is_Rational:
            return num(fmpq(value.p, value.q))
        if value in (sympy.pi, sympy.E):
            return PI if value == sympy.pi else make("exp", ONE)
        if value.is_Symbol:
            return next(term for term, symbol in self.symbols.items() if symbol == value)
        if name in ("sinh", "cosh", "tanh", "tan", "asinh", "acosh", "atanh", "acos", "erfc"):
            form = {"tan": "sincos", "acos": "asin", "erfc": "erf"}.get(name, "log" if name[0] == "a" else "exp")
            if form == "sincos":
                return self.back(sympy.sin(value.args[0])) / self.back(sympy.cos(value.args[0]))
            return self.back(value.rewrite(getattr(sympy, form)))
        if name == "Piecewise":
            return self.back(next((e for e, c in value.args if not isinstance(c, sympy.Eq)), value.args[0][0]))
        if name == "erf":
            return num(2) * make("Phi", self.back(sympy.sqrt(2) * value.args[0])) - 1
        op = next((op for op, known in _FUNCTIONS.items() if known == name), None)
        if op is None:
            raise Stuck
        args = [self.back(a) for a in value.args]
        return make("sqrt", args[0]) if op == "pow" and args[1] is num(fmpq(1, 2)) else make(op, *args)


def _suggested(
    effort: Effort, body: Term, x: Term, positive: Callable[[Term], bool], method: Callable[[Any, Any, Any], Any]
) -> Term:
    """SymPy's work is counted in function calls, and cut off like any other."""
    key = ("sympy", method, body, x)
    if key not in effort.memory:
        bridge, calls = _Bridge(x, positive), 0
        expression, symbol = bridge.there(body), bridge.there(x)

        def count(*_: Any) -> None:
            nonlocal calls
            calls += 1
            if calls % (100 * CALLS_PER_TICK) == 0:
                effort.tick(100)

        effort.memory[key], profiler = None, sys.getprofile()
        with effort.within(MAX_TICKS):
            sys.setprofile(count)
            try:
                answer = method(bridge.sympy, expression, symbol)
            except Exhausted, OutOfTime:
                del effort.memory[key]
                raise
            except Exception:
                raise Stuck from None
            finally:
                sys.setprofile(profiler)
        effort.memory[key] = None if answer is None else bridge.back(answer)
    found: Term | None = effort.memory[key]
    if found is None:
        raise Stuck
    return found


def _integral(sympy: Any, expression: Any, x: Any) -> Any:
    from sympy.integrals.manualintegrate import manualintegrate

    if expression.is_rational_function(x) or (found := manualintegrate(expression, x)).has(sympy.Integral):
        return sympy.integrate(expression, x, conds="none", meijerg=False)
    return found


def _gosper(sympy: Any, expression: Any, k: Any) -> Any:
    from sympy.concrete.gosper import gosper_term

    ratio = gosper_term(expression, k)
    return None if ratio is None else sympy.factor(ratio * expression)


def antiderivative(effort: Effort, body: Term, x: Term, positive: Callable[[Term], bool]) -> Term:
    return _suggested(effort, body, x, positive, _integral)


def antidifference(effort: Effort, body: Term, k: Term, positive: Callable[[Term], bool]) -> Term:
    return _suggested(effort, body, k, positive, _gosper)
