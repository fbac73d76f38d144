"""Shorthands that build formulas and take them apart."""

from collections.abc import Iterable

from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import FALSE, ONE, TRUE, ZERO, Operand, Term, lam, lift, make, opened


def lt(a: Operand, b: Operand) -> Term:
    return make("lt", lift(a), lift(b))


def le(a: Operand, b: Operand) -> Term:
    return make("le", lift(a), lift(b))


def eq(a: Operand, b: Operand) -> Term:
    return make("eq", lift(a), lift(b))


def ne(a: Operand, b: Operand) -> Term:
    return make("not", eq(a, b))


def negation(formula: Term) -> Term:
    return make("not", formula)


def implies(condition: Term, formula: Term) -> Term:
    return formula if condition is TRUE or formula is TRUE else make("implies", condition, formula)


def ite(condition: Term, a: Operand, b: Operand) -> Term:
    return make("ite", condition, lift(a), lift(b))


def _joined(op: str, parts: list[Term], unit: Term) -> Term:
    return make(op, *parts) if len(parts) > 1 else parts[0] if parts else unit


def conjuncts(formula: Term) -> list[Term]:
    if formula.op == "and":
        return [part for arg in formula.args for part in conjuncts(arg)]
    return [] if formula is TRUE else [formula]


def conj(parts: Iterable[Term]) -> Term:
    return _joined("and", list(dict.fromkeys(c for part in parts for c in conjuncts(part))), TRUE)


def disj(parts: Iterable[Term]) -> Term:
    return _joined("or", list(dict.fromkeys(parts)), FALSE)


def total(parts: Iterable[Term]) -> Term:
    return _joined("add", [p for p in parts if p is not ZERO], ZERO)


def product(parts: Iterable[Term]) -> Term:
    factors = [p for p in parts if p is not ONE]
    return ZERO if ZERO in factors else _joined("mul", factors, ONE)


def builtin(name: str, *args: Operand) -> Term:
    """A notion of the prelude, applied."""
    from lemmacheck.syntax.prelude import notion

    return notion(name)(*map(lift, args))


def forall(variable: Term, formula: Term) -> Term:
    return formula if formula is TRUE else builtin("forall", lam(variable, formula))


def exists(variable: Term, formula: Term) -> Term:
    return builtin("exists", lam(variable, formula))


def between(low: Term, index: Term, high: Term) -> Term:
    return make("and", le(low, index), le(index, high))


def span(formula: Term, taken: Iterable[Term] = ()) -> tuple[Term, Term, Term, Term] | None:
    """The index, its two bounds and the body, if `formula` quantifies over a finite range of integers."""
    if formula.op not in ("forall", "exists") or formula.args[0].data is not INT:
        return None
    index, body = opened(formula.args[0], taken)
    if body.op != ("implies" if formula.op == "forall" else "and") or len(body.args) != 2:
        return None
    guard = body.args[0]
    if guard.op != "and" or [g.op for g in guard.args] != ["le", "le"]:
        return None
    low, high = guard.args[0].args[0], guard.args[1].args[1]
    if guard is not between(low, index, high) or index in low.free | high.free:
        return None
    return (index, low, high, body.args[1]) if low.sort is INT and high.sort is INT else None
