"""Sums of explicit terms: closed forms, binomial sums, comparison with an integral, and convergence."""

from collections.abc import Iterator
from functools import partial

from flint import fmpq

from lemmacheck.kernel.proof import Proof
from lemmacheck.search import symbolic
from lemmacheck.search.effort import Split, Stuck, attempt
from lemmacheck.search.general.context import FULL, Context
from lemmacheck.search.general.functional import Functional, Inside
from lemmacheck.search.general.limits import limit_of
from lemmacheck.search.general.logic import Plan, with_each, with_facts
from lemmacheck.search.general.primitives import (
    antiderivative,
    coefficients,
    raised,
    shape_of,
    simple_antidifference,
)
from lemmacheck.search.general.rules import leaves
from lemmacheck.search.general.survey import Survey, gathered
from lemmacheck.search.polynomials import difference, linear_in, simplified
from lemmacheck.search.steps import available, chain, closed_over, discharge, lemma, noted, rewritten_right
from lemmacheck.syntax.build import builtin, eq, le, lt, product
from lemmacheck.syntax.sorts import INT, REAL
from lemmacheck.syntax.terms import ONE, ZERO, Term, lam, make, num, replace, substitute

Facts = Iterator[Proof | None]


def _explicit(context: Context, leaf: Term) -> tuple[Inside, Term]:
    inside = Functional.of(leaf)[0].inside(context, leaf.args[0])
    body = leaf.args[0](inside.x)
    if any(inside.x in t.free and t.op not in ("factorial", "binomial") for t in leaves(body)):
        raise Stuck
    return inside, body


def _telescoped(context: Context, leaf: Term, inside: Inside, primitive: Term, op: str) -> Proof:
    """Compares each term with `primitive(k + 1) - primitive(k)`: `op` is `equal`, `upper` or `lower`."""
    (f, a, b), k = leaf.args, inside.x
    step = substitute(primitive, {k: k + 1}) - primitive
    pointwise = inside.context.light.prove(
        eq(f(k), step) if op == "equal" else le(f(k), step) if op == "upper" else le(step, f(k))
    )
    if not (fits := context.check(le(a, b + 1))):
        raise Split(le(a, b + 1))
    found = context.use(f"sum.telescope-{op}", fits, inside.closed(pointwise), f=f, g=lam(k, primitive), a=a, b=b)
    return noted(found, "telescope", pointwise.formula)


def simple_sum(context: Context, leaf: Term) -> Proof | None:
    inside, body = _explicit(context, leaf)
    if any(t.op == "binomial" for t in leaves(body)):
        return _binomial_sum(context, leaf, inside, body)
    primitive = simple_antidifference(context, body, inside.x) if available("sum.telescope-equal") else None
    return None if primitive is None else _telescoped(context, leaf, inside, primitive, "equal")


def closed_form(context: Context, leaf: Term) -> Proof | None:
    if leaf.op != "sum":
        return None
    inside, body = _explicit(context, leaf)
    if any(t.op in ("log", "sqrt", "ite") for t in shape_of(body, inside.x).powers):
        return None
    primitive = symbolic.antidifference(context.effort, body, inside.x, lambda u: bool(inside.context.check(lt(0, u))))
    return _telescoped(context, leaf, inside, primitive, "equal")


def _binomial_sum(context: Context, leaf: Term, inside: Inside, body: Term) -> Proof | None:
    """`binomial(n, k)*x^k*y^(n - k)` times a polynomial in `k`, or divided by `k + 1`, over `0..n`."""
    (_, a, n), k = leaf.args, inside.x
    shape, choose = shape_of(body, k), make("binomial", n, k)
    if shape.powers.get(choose) is not ONE or a is not ZERO or not available("binomial.moment-4"):
        return None
    x, y, fixed = list[Term](), list[Term](), [shape.fixed]
    for base, exponent in shape.growths.items():
        if not (line := linear_in(exponent, k)) or k in base.free:
            return None
        slope, offset = map(simplified, line)
        falling = slope is num(-1) and simplified(offset - n).op == "num"
        (y if falling else x).append(base if falling else raised(base, slope))
        fixed.append(raised(base, simplified(offset - n) if falling else offset))
    values = {"n": n, "x": product(x), "y": product(y)}
    weight = product(raised(base, exponent) for base, exponent in shape.powers.items() if base is not choose)
    if simplified(weight * (k + 1)) is ONE:
        rules = [(ONE, context.use("binomial.inverse-moment", **values))]
    elif (found := coefficients(weight, k)) and len(found) <= 5:
        rules, rest = [], weight
        for j in reversed(range(len(found))):
            c = [*(coefficients(rest, k) or []), *[ZERO] * 5][j]
            rest = simplified(rest - c * product(k - i for i in range(j)))
            rules += [(c, context.use(f"binomial.moment-{j}", **values))] if c is not ZERO else []
    else:
        return None
    combination = [(product([*fixed, c]), rule.formula.args[0].args[0](k)) for c, rule in rules]
    same = Functional.of(leaf)[0].equal(context, inside, leaf.args[0], combination)[0]
    return rewritten_right(same, *(rule for _, rule in rules))


def _peeled(context: Context, leaf: Term, count: int) -> tuple[Term, list[Proof]]:
    """The sum without its first terms, and what relates the two however short the range is."""
    f, a, b = leaf.args
    facts = []
    for _ in range(count):
        facts += [lemma("sum.first", f=f, a=a, b=b), lemma("sum.empty", f=f, a=a, b=b)]
        a = simplified(a + 1)
    return builtin("sum", f, a, b), facts


def _integral_bounds(context: Context, leaf: Term, skipped: int) -> Facts:
    """A monotone or convex term against its integral over a neighbouring unit interval."""
    rest, facts = _peeled(context, leaf, skipped)
    (_, a, b), found = rest.args, 0
    fits = le(a, b + 1)
    inner = context if context.check(fits) else context.assuming(fits)
    inside, body = _explicit(inner, rest)
    k, x = inside.x, context.fresh("x", REAL, leaf, inside.x)
    primitive = antiderivative(inner.assuming(le(a, x)).assuming(lt(0, x)), replace(body, {k: x}), x)
    for op in ("upper", "lower"):
        for shift in (-1, 0, fmpq(-1, 2))[: 2 + (context.effort.level > 0)]:
            if bound := attempt(
                _telescoped, inner, rest, inside, substitute(primitive, {x: simplified(k + shift)}), op
            ):
                found += 1
                yield bound if inner is context else discharge(fits, bound)
    if found:
        yield from facts
        yield None if inner is context else lemma("sum.empty", f=rest.args[0], a=a, b=b)


def _inverse_squares(context: Context, leaf: Term) -> Facts:
    k = context.fresh("k", INT, leaf)
    if leaf.args[0](k) is ONE / k**2 and leaf.args[1] is ONE:
        yield lemma("sum.inverse-squares", n=leaf.args[2])


def _self_normalised(context: Context, leaf: Term) -> Facts:
    """A sum of `a[t]*phi(S[t])`, where `S` is the running sum of `a`, against the integral of `phi`."""
    inside = Functional.of(leaf)[0].inside(context, leaf.args[0])
    k, body = inside.x, leaf.args[0](inside.x)
    running = [t for t in leaves(body) if t.op == "sum" and k in t.args[2].free and k not in t.args[0].free]
    s = context.fresh("s", REAL, leaf, k)
    weight = simplified(replace(body / running[0].args[0](k), {running[0]: s})) if len(running) == 1 else k
    if k not in weight.free:
        primitive = antiderivative(context.assuming(lt(0, s)), weight, s)
        before = substitute(primitive, {s: builtin("sum", *running[0].args[:2], k - 1)})
        bounds = (attempt(_telescoped, context, leaf, inside, num(c) * before, "upper") for c in (1, 2))
        yield next(filter(None, bounds), None)


def _at_most(survey: Survey, leaf: Term) -> list[Proof | None]:
    """The bound that the goal puts on a series, from the same bound on its partial sums."""
    s = survey.context.fresh("s", REAL, survey.goal)
    line = linear_in(replace(difference(survey.simplest(survey.goal)), {leaf: s}), s)
    if not line or line[0] is ZERO:
        raise Stuck
    return [convergence(survey.context, leaf.args[0], [simplified(-line[1] / line[0])])]


def plans(survey: Survey) -> Iterator[Plan]:
    context = survey.context
    sums = [leaf for leaf in survey.leaves if leaf.op == "sum" and attempt(_explicit, context, leaf) is not None]
    if context.fuel == FULL and context.effort.level:
        nested = [leaf for leaf in survey.leaves if leaf.op == "sum" and leaf not in sums]
        yield partial(
            with_facts, survey, lambda: [f for leaf in nested for f in gathered(_self_normalised(context, leaf))]
        )
    if context.fuel == FULL and survey.goal.op == "le":
        yield from (partial(with_facts, survey, partial(_at_most, survey, v)) for v in survey.leaves if v.op == "lim")
    if context.fuel < FULL or not sums:
        return
    for skipped in (0, 1, 3)[: 2 + context.effort.level]:
        yield partial(with_each, survey, partial(_integral_bounds, context, skipped=skipped), sums)
    yield partial(with_each, survey, partial(_inverse_squares, context), sums)
    if context.effort.level:
        yield partial(with_facts, survey, lambda: [attempt(closed_form, context, leaf) for leaf in sums])


def partial_sums(function: Term, t: Term) -> Term | None:
    """The sum, if the function is a series' partial sums."""
    body = function(t)
    fits = body.op == "sum" and body.args[2] is make("floor", t) and t not in body.args[0].free | body.args[1].free
    return body if fits else None


def convergence(context: Context, function: Term, bounds: list[Term]) -> Proof:
    """That a series of nonnegative terms converges, to at most the first of `bounds` that holds
    for its partial sums."""
    t, n = context.fresh("t", REAL, function), context.fresh("n", INT, function, *bounds)
    if (series := partial_sums(function, t)) is None:
        raise Stuck
    f, a = series.args[:2]
    signs = context.light.prove(lemma("series.bounded", f=f, a=a).formula.args[0].args[0])
    for bound in bounds:
        if below := attempt(context.assuming(le(a, n)).prove, le(builtin("sum", f, a, n), bound)):
            return context.use("series.bounded", signs, closed_over([n], le(a, n), below), f=f, a=a, M=bound)
    raise Stuck


def converges(context: Context, goal: Term) -> Proof:
    function, value = goal.args
    if value is not builtin("lim", function):
        raise Stuck(goal)
    return chain(goal, convergence(context, function, majorants(context, function)))


def majorants(context: Context, function: Term) -> list[Term]:
    """Bounds that comparison with an integral suggests for a series."""
    t, x = context.fresh("t", REAL, function), context.fresh("x", REAL, function)
    if (series := partial_sums(function, t)) is None:
        return []
    f, a = series.args[:2]
    k = context.fresh("k", INT, function)
    primitive = attempt(lambda: antiderivative(context.assuming(le(a, x)).assuming(lt(0, x)), replace(f(k), {k: x}), x))
    limit = None if primitive is None else attempt(limit_of, context, x, primitive)
    if primitive is None or limit is None or isinstance(limit.value, int):
        return []
    return [f(a) + limit.value - substitute(primitive, {x: a})]
