"""The rules `derive`, `continuous` and `measurable`, each by recursion on a term and each with its side conditions."""

from collections.abc import Callable, Sequence
from functools import cache

from lemmacheck.errors import Rejected
from lemmacheck.kernel.functions import TABLE, power_domain
from lemmacheck.syntax.build import (
    between,
    builtin,
    conj,
    disj,
    eq,
    forall,
    implies,
    ite,
    lt,
    ne,
    negation,
    product,
    span,
    total,
)
from lemmacheck.syntax.sorts import BOOL, INT, REAL
from lemmacheck.syntax.terms import CONNECTIVES, ONE, TRUE, ZERO, Term, fresh, lam, make, num, opened, rebuilt, replace

_BOREL = (
    *TABLE,
    *CONNECTIVES,
    "add",
    "mul",
    "neg",
    "div",
    "pow",
    "min",
    "max",
    "lt",
    "le",
    "factorial",
    "binomial",
    "ite",
)


def _steady(condition: Term, x: Term, regular: Callable[[Term], Term]) -> Term:
    """That `condition` keeps its truth value near `x`."""
    if x not in condition.free:
        return TRUE
    if condition.op in CONNECTIVES:
        return conj(_steady(a, x, regular) for a in condition.args)
    if condition.op in ("lt", "le", "eq") and condition.args[0].sort.is_number:
        return conj([*map(regular, condition.args), ne(*condition.args)])
    raise Rejected(f"`derive`: cannot tell where {condition} changes")


def differentiate(body: Term, x: Term) -> tuple[Term, Term]:
    """A condition under which `body` is differentiable at `x`, and its derivative there."""

    @cache
    def visit(t: Term) -> tuple[Term, Term]:
        op, args = t.op, t.args
        if x not in t.free or t is x:
            return TRUE, ONE if t is x else ZERO
        if op in ("ite", "min", "max"):
            condition, a, b = args if op == "ite" else (lt(*args), *(args if op == "min" else args[::-1]))
            (needs_a, da), (needs_b, db) = visit(a), visit(b)
            steady = _steady(condition, x, lambda u: visit(u)[0])
            return conj([steady, implies(condition, needs_a), implies(negation(condition), needs_b)]), ite(
                condition, da, db
            )
        if op == "sum" and x not in args[1].free | args[2].free:
            i, term = opened(args[0], t.free)
            needs, d = visit(term)
            return forall(i, implies(between(args[1], i, args[2]), needs)), rebuilt(t, [lam(i, d), *args[1:]])
        if op == "app" and x not in args[0].free and args[0].sort.args[0] is REAL:
            outer = builtin("derivative", *args)
            needs, d = visit(args[1])
            return conj([needs, builtin("slope", *args, outer)]), product([outer, d])
        if op not in (*TABLE, "add", "neg", "mul", "div", "pow"):
            raise Rejected(f"`derive`: no rule for {t}")
        inner, ds = conj(visit(a)[0] for a in args), [visit(a)[1] for a in args]
        u, v, du, dv = args[0], args[-1], ds[0], ds[-1]
        if op in ("add", "neg"):
            return inner, total(ds) if op == "add" else -du
        if op == "mul":
            return inner, total(product([*args[:k], d, *args[k + 1 :]]) for k, d in enumerate(ds))
        if op == "div":
            slope = du / v if x not in v.free else total([product([du, v]), -product([u, dv])]) / v**2
            return conj([inner, TRUE if v.op == "num" and v is not ZERO else ne(v, 0)]), slope
        if op == "pow" and x not in v.free and v.sort is INT:
            lower = num(v.data - 1) if v.op == "num" and v is not ZERO else ite(eq(v, 0), 0, v - 1)
            return conj([inner, power_domain(u, v)]), product([v, u**lower, du])
        if op == "pow":
            rate = total([product([dv, make("log", u)]), ZERO if du is ZERO else product([v, du]) / u])
            return conj([inner, lt(0, u)]), product([t, rate])
        return conj([inner, TABLE[op].smooth(u)]), product([TABLE[op].derivative(u), du])

    if x.op != "var" or x.sort is not REAL or not body.sort.is_number:
        raise Rejected("`derive` takes a number and a real variable")
    return visit(body)


def derive(body: Term, x: Term) -> Term:
    condition, slope = differentiate(body, x)
    return implies(condition, builtin("slope", lam(x, body), x, slope))


def continuous(function: Term, facts: Sequence[Term]) -> Term:
    """The limit of a function built, by operations continuous at the limit, from parts whose limits are `facts`."""
    if any(f.op != "tends" for f in facts) or function.op != "lam" or function.data is not REAL:
        raise Rejected("`continuous` takes a function of a real variable and limits of its parts")
    t, body = opened(function, [v for f in facts for v in f.free])
    limits = {f.args[0](t): f.args[1] for f in facts}
    conditions: list[Term] = []

    @cache
    def visit(u: Term) -> Term:
        if t not in u.free or u in limits:
            return limits.get(u, u) if t in u.free else u
        if u.op not in (*TABLE, "add", "mul", "neg", "div", "pow", "min", "max"):
            raise Rejected(f"`continuous`: no limit is given for {u}")
        args = [visit(a) for a in u.args]
        if u.op in TABLE:
            conditions.append(TABLE[u.op].continuous(args[0]))
        elif u.op == "div":
            conditions.append(ne(args[1], 0))
        elif u.op == "pow" and t not in u.args[1].free and args[1].sort is INT:
            conditions.append(power_domain(*args))
        elif u.op == "pow":
            conditions.append(disj([lt(0, args[0]), conj([eq(args[0], 0), lt(0, args[1])])]))
        return rebuilt(u, args)

    limit = visit(body)
    return implies(conj(conditions), builtin("tends", function, limit))


def measurable(function: Term, whole: Sequence[Term] = ()) -> Term:
    """That a function is measurable if some of its parts are. The functions in `whole` are not taken apart.

    `Real` has its Borel sets, `Int` and `Bool` all their subsets, and a sort of functions the product sigma-field.
    """
    if function.op != "lam":
        raise Rejected("`measurable` takes a function")
    x, body = opened(function, [v for part in whole for v in part.free])
    kept = {part(x) for part in whole}

    def each(part: Term, low: Term | None = None, high: Term | None = None) -> Term:
        i, inner = opened(part, [*function.free, x, *(v for end in (low, high) if end is not None for v in end.free)])
        return forall(i, implies(TRUE if low is None or high is None else between(low, i, high), visit(inner)))

    @cache
    def visit(t: Term) -> Term:
        op, args = t.op, t.args
        if x not in t.free or t is x:
            return TRUE
        if t in kept:
            return builtin("measurable", lam(x, t))
        if op in _BOREL or (op == "eq" and args[0].sort in (REAL, INT, BOOL)):
            return conj(map(visit, args))
        if op == "lam":
            return each(t)
        if op in ("sum", "prod", "maximum"):
            fixed = x not in args[1].free | args[2].free
            return each(*args) if fixed else conj([each(args[0]), visit(args[1]), visit(args[2])])
        if op in ("forall", "exists") and args[0].data is INT:
            ranged = span(t)
            if ranged and x not in ranged[1].free | ranged[2].free:
                return each(lam(ranged[0], ranged[3]), ranged[1], ranged[2])
            return each(args[0])
        head, inputs = t, list[Term]()
        while head.op == "app":
            head, inputs = head.args[0], [*inputs, head.args[1]]
        moving = list(dict.fromkeys(u for u in [*inputs, *head.args] if x in u.free))
        if inputs and x in head.free and not any(x in u.free for u in inputs):
            return visit(head)
        for u in moving:
            y = fresh("y", u.sort, [*t.free, x])
            outer = replace(t, {u: y})
            if u.sort in (INT, BOOL):
                return conj([visit(u), forall(y, visit(outer))])
            if x not in outer.free and u is not x:
                return conj([visit(u), builtin("measurable", lam(y, outer))])
        return builtin("measurable", lam(x, t))

    return implies(TRUE if x.sort in (INT, BOOL) else visit(body), builtin("measurable", function))
