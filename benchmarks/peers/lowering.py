"""Terms rewritten into the few operators that a peer knows."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from flint import fmpq

from lemmacheck.kernel.evaluate import Evaluator
from lemmacheck.syntax.build import builtin, conj, disj, eq, ite, le, lt, ne, product, span, total
from lemmacheck.syntax.terms import ONE, TRUE, ZERO, Term, instance, lam, make, num, opened, rebuilt, var

LONGEST_RANGE = 2000
_ARITHMETIC = ("add", "neg", "mul", "div", "pow", "abs", "floor", "min", "max", "factorial", "binomial")


class Atom(NamedTuple):
    """A point of a finite sample space."""

    mass: Term
    values: Mapping[Term, Term]


def _balanced(op: str, items: Sequence[Term]) -> Term:
    half = len(items) // 2
    return make(op, _balanced(op, items[:half]), _balanced(op, items[half:])) if half else items[0]


_JOINED = {
    **{"sum": total, "prod": product, "forall": conj, "exists": disj},
    "maximum": lambda items: _balanced("max", items) if items else ONE / ZERO,
}


def _folded(term: Term) -> Term:
    if term.op in _ARITHMETIC and all(a.op == "num" for a in term.args):
        value = Evaluator().value(term)
        return num(value) if isinstance(value, fmpq) else term
    if term.op == "ite" and not term.args[0].free and isinstance(choice := Evaluator().value(term.args[0]), bool):
        return term.args[1 if choice else 2]
    return term


def lowered(term: Term, native: Collection[str] = (), space: Sequence[Atom] = ()) -> Term:
    """`term` with notions other than `native` unfolded, fixed ranges written out and rational arithmetic done.

    Only `<`, `<=` and `=` remain as relations. With a `space`, expectations become sums over its atoms.
    """

    def ranged(t: Term) -> tuple[Term, Term, Term] | None:
        if t.op in ("sum", "prod", "maximum"):
            return t.args[0], t.args[1], t.args[2]
        parts = span(t)
        return parts and (lam(parts[0], parts[3]), parts[1], parts[2])

    @cache
    def visit(t: Term, atom: int) -> Term:
        op, args = t.op, t.args
        if op == "lam":
            x, body = opened(t)
            return lam(x, visit(body, atom))
        if op in ("measurable", "integrable") or (op == "independent" and space):
            return TRUE
        if op in ("expect", "almost") and space:
            values = [visit(opened(args[1])[1], k) for k in range(len(space))]
            return conj(values) if op == "almost" else total(a.mass * v for a, v in zip(space, values))
        if op == "app" and space and args[0] in space[atom].values:
            return space[atom].values[args[0]]
        if found := ranged(t):
            low, high = visit(found[1], atom), visit(found[2], atom)
            if low.op == high.op == "num" and high.data - low.data < LONGEST_RANGE:
                indices = range(int(low.data.p), int(high.data.p) + 1)
                return _folded(_JOINED[op]([visit(found[0](k), atom) for k in indices]))
        if op == "about":
            x, centre, unit = (visit(a, atom) for a in args)
            near = [lt(centre.data - unit.data, x), lt(x, centre.data + unit.data)]
            low, high = sorted((centre.data / 2, 3 * centre.data / 2))
            return conj(near + [le(low, x), le(x, high)] * (0 < abs(centre.data) < 2 * unit.data))
        if op == "variance":
            x, body = opened(args[1])
            square, mean = (builtin("expect", args[0], lam(x, f)) for f in (body**2, body))
            return visit(square - mean**2, atom)
        if op == "xlogy" and op not in native:
            return visit(ite(eq(args[0], 0), 0, instance(t, t.data[0].body)), atom)
        if isinstance(t.data, tuple) and (t.data[0].inline or op == "call") and op not in native:
            return visit(instance(t, t.data[0].body), atom)
        parts = [visit(a, atom) for a in args]
        if op in ("gt", "ge"):
            return make("l" + op[1], parts[1], parts[0])
        if op == "pow" and parts[0] is make("exp", ONE):
            return make("exp", parts[1])
        return ne(*parts) if op == "ne" else _folded(rebuilt(t, parts))

    return visit(term, 0)


def entry(term: Term) -> Term | None:
    """The variable that stands for `x[3]`."""
    if term.op == "app" and term.args[0].op == "var" and term.args[1].op == "num" and term.sort.is_number:
        return var(f"{term.args[0].data}[{term.args[1].data}]", term.sort)
    return None


def positive_form(formula: Term, negated: bool = False) -> Term:
    """A lowered formula, or its negation, in `and`, `or`, `<`, `<=`, `=` and `!=` as far as it can be."""
    op, args = formula.op, formula.args
    if op == "not":
        return positive_form(args[0], not negated)
    if op == "implies":
        return positive_form(make("or", make("not", args[0]), args[1]), negated)
    if op in ("and", "or"):
        return make("and" if (op == "and") != negated else "or", *(positive_form(a, negated) for a in args))
    if not negated:
        return formula
    if op in ("lt", "le", "eq"):
        return make({"lt": "le", "le": "lt", "eq": "ne"}[op], args[1], args[0])
    return make({"true": "false", "false": "true"}[op]) if op in ("true", "false") else make("not", formula)
