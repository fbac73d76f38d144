"""Integrals over intervals: by an antiderivative, piece by piece, by a known formula, or by domination."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from lemmacheck.kernel.definedness import defined, plain
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import FAILURES, Split, Stuck, attempt, first
from lemmacheck.search.general.context import LIGHT, Context
from lemmacheck.search.general.functional import Functional, canonical, decompose, expanded, signs
from lemmacheck.search.general.limits import limit_of
from lemmacheck.search.general.primitives import E, antiderivative, shape_of
from lemmacheck.search.general.rules import leaves
from lemmacheck.search.polynomials import linear_in, negated, simplified
from lemmacheck.search.roots import roots
from lemmacheck.search.sampler import marks_of
from lemmacheck.search.scalar.monotone import End
from lemmacheck.search.solver import enclosure
from lemmacheck.search.steps import (
    available,
    both,
    chain,
    lemma,
    noted,
    parts,
    rewritten_right,
    right,
    smt,
)
from lemmacheck.syntax.build import builtin, conj, conjuncts, le, lt, negation, total
from lemmacheck.syntax.sorts import REAL
from lemmacheck.syntax.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    lam,
    make,
    num,
    rebuilt,
    replace,
    substitute,
    subterms,
    var,
)

_X = var("x#0")


class Interval(NamedTuple):
    low: Term | None
    high: Term | None

    @classmethod
    def of(cls, region: Term) -> Interval:
        ends: list[Term | None] = [None, None]
        for bound in conjuncts(region(_X)):
            if bound.op != "lt" or _X not in bound.args:
                raise Stuck
            ends[bound.args[0] is _X] = bound.args[bound.args[0] is _X]
        interval = cls(*ends)
        if interval.region is not region:
            raise Stuck
        return interval

    @property
    def ends(self) -> tuple[End, End]:
        return End(-1, self.low), End(1, self.high)

    @property
    def region(self) -> Term:
        return lam(_X, conj(end.inside(_X) for end in self.ends))

    @property
    def name(self) -> str:
        return (("line", "below"), ("above", "between"))[self.low is not None][self.high is not None]

    @property
    def values(self) -> dict[str, Term]:
        return {name: end for name, end in zip("ab", self) if end is not None}


def _decided(context: Context, condition: Term, otherwise: Term) -> Proof | None:
    """A proof of the condition; or None if `otherwise` holds; or a request to split."""
    if (shown := context.check(condition)) or context.check(otherwise):
        return shown
    raise Split(condition)


def _breaks(body: Term, x: Term, poles: bool) -> list[Term]:
    """Points at which the body may change its formula, or have a pole."""
    inner = [t for t in subterms(body) if x in t.free and not t.loose]
    kinks = [t.args[0] if t.op == "abs" else t.args[0] - t.args[1] for t in inner if t.op in ("abs", "min", "max")]
    kinks += [
        t.args[1] if t.op == "div" else t.args[0] for t in inner if poles and (t.op in ("div", "log") or _is_inverse(t))
    ]
    found = [r for u in kinks for r in roots(u, x)] + [
        m for t in inner if t.op == "ite" for m in marks_of(t.args[0], x)
    ]
    return list(dict.fromkeys(found))


def _is_inverse(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op == "num" and term.args[1].data < 0


def _inner_point(context: Context, interval: Interval, points: list[Term]) -> tuple[Term, list[Proof]] | None:
    for point in points:
        if not _has_value(context, point):
            continue
        bounds = [b for end in interval.ends if (b := end.inside(point)) is not TRUE]
        if not any(context.check(le(*b.args[::-1])) for b in bounds):
            return point, [shown for b in bounds if (shown := _decided(context, b, FALSE))]
    return None


def _has_value(context: Context, point: Term) -> bool:
    needs = plain(defined(point))
    return needs is TRUE or bool(_decided(context, needs, negation(needs)))


def _resolved(context: Context, term: Term, x: Term) -> Term:
    """The term with each branch that the context settles taken."""
    if x not in term.free or not term.args or term.data is not None:
        return term
    args = [_resolved(context, a, x) for a in term.args]
    options = []
    if term.op == "ite":
        options = [(args[0], args[1]), (negation(args[0]), args[2])]
    elif term.op == "abs":
        options = [(le(0, args[0]), args[0]), (le(args[0], 0), negated(args[0]))]
    elif term.op in ("min", "max"):
        options = [(le(*pair), pair[term.op == "max"]) for pair in (args, args[::-1])]
    return next((value for condition, value in options if context.check(condition)), rebuilt(term, args))


def _primitive(context: Context, function: Term, interval: Interval) -> tuple[Term, Term, Proof]:
    """A variable, an antiderivative in it, and the proof that it is one throughout the interval."""
    inside = Functional("area", (interval.region,)).inside(context.light, function)
    x = inside.x
    body = _resolved(inside.context, canonical(inside, function(x)), x)
    if any(x in leaf.free for leaf in leaves(body)):
        raise Stuck
    try:
        primitive = _resolved(inside.context, antiderivative(inside.context, body, x), x)
    except Split as request:
        raise (Stuck() if x in request.condition.free else request) from None
    return x, primitive, inside.closed(inside.context.prove(builtin("slope", lam(x, primitive), x, function(x))))


def _fundamental(context: Context, function: Term, interval: Interval) -> Proof:
    """That the integral exists and has a value, or that it does not exist."""
    x, primitive, slopes = _primitive(context, function, interval)
    t = context.fresh("t", REAL, function, x, *interval.values.values())
    limits = [limit_of(context, t, substitute(primitive, {x: end.path(t)})) for end in interval.ends]
    values = {"f": lam(x, primitive), "g": function, **interval.values}
    for limit, side in zip(limits, ("lower", "upper")):
        if isinstance(limit.value, int):
            path = lam(t, substitute(primitive, {x: interval.ends[side == "upper"].path(t)}))
            return context.use(
                f"area.diverges-{interval.name}-{side}", slopes, smt(_unbounded(path), limit.proof), **values
            )
    ends = {name: limit.value for name, limit in zip("uv", limits) if isinstance(limit.value, Term)}
    found = context.use(f"area.{interval.name}", slopes, *(limit.proof for limit in limits), **values, **ends)
    return noted(found, "antiderivative", function(x), primitive)


def _unbounded(path: Term) -> Term:
    return make("or", builtin("grows", path), builtin("grows", lam(_X, -path(_X))))


def _by_formula(context: Context, function: Term, interval: Interval) -> Proof | None:
    """Euler's two integrals, with whole exponents."""
    functional = Functional("area", (interval.region,))
    inside = functional.inside(context, function)
    x, shape = inside.x, shape_of(function(inside.x), inside.x)
    k, rule = shape.powers.get(x, ZERO), None
    others = {base: n for base, n in shape.powers.items() if base is not x}
    if interval.low is not ZERO or not available("area.beta") or all(n.op == "num" for n in shape.powers.values()):
        return None
    if interval.high is None and not others and set(shape.growths) == {E} and (line := linear_in(shape.growths[E], x)):
        rule = attempt(lambda: context.use("area.gamma", k=k, b=simplified(-line[0])))
    elif interval.high is ONE and not shape.growths and [simplified(base + x) for base in others] == [ONE]:
        rule = attempt(lambda: context.use("area.beta", j=k, k=next(iter(others.values()))))
    if rule is None:
        return None
    finite, value = parts(rule)
    same, shown = functional.equal(context.having(finite), inside, function, [(shape.fixed, finite.formula.args[0](x))])
    return both([*shown, rewritten_right(same, value)])


def integrated(context: Context, function: Term, region: Term) -> Proof:
    """`has_area(...) and area(...) = value`, or `not has_area(...)`."""
    key, interval = ("integral", function, region), Interval.of(region)
    if known := context.recall(key):
        return known
    if context.memory.get(key) == context.effort.level:
        raise Stuck
    try:
        return context.remember(key, _integrated(context, function, interval))
    except Split:
        raise
    except Stuck:
        context.memory[key] = context.effort.level
        raise


def _integrated(context: Context, function: Term, interval: Interval) -> Proof:
    low, high = interval
    if low is not None and high is not None and not _decided(context, lt(low, high), le(high, low)):
        return context.use("area.null", f=function, A=interval.region)
    x = context.fresh("x", REAL, function, interval.region)
    if inner := _inner_point(context, interval, _breaks(function(x), x, False)) or _pole(
        context, function(x), x, interval
    ):
        c, within = inner
        pieces = [Interval(low, c).region, Interval(c, high).region]
        values = {"f": function, "A": interval.region, "B": pieces[0], "D": pieces[1], "c": c}
        found = []
        for piece in pieces:
            found.append(integrated(context.having(*within), function, piece))
            if found[-1].formula.op == "not":
                half = lemma("area.part", f=function, A=interval.region, c=c)
                rule = Proof("congruence", [], conjuncts(right(half))[len(found) - 1], found[-1].formula.args[0])
                same = context.having(*within).apply(rule)
                return smt(negation(builtin("has_area", function, interval.region)), found[-1], half, same)
        finite, split = parts(context.having(*within).use("area.split", *found, **values))
        return both([finite, rewritten_right(split, *(parts(f)[1] for f in found))])
    return _by_formula(context, function, interval) or _fundamental(context, function, interval)


def _pole(context: Context, body: Term, x: Term, interval: Interval) -> tuple[Term, list[Proof]] | None:
    return _inner_point(
        context, interval, [p for p in _breaks(body, x, True) if not any(t.op == "sqrt" for t in subterms(p))]
    )


def area_value(context: Context, leaf: Term) -> Proof | None:
    try:
        found = integrated(context, *leaf.args)
    except Split:
        raise
    except Stuck:
        return expanded(context, leaf)
    return parts(found)[1] if found.formula.op == "and" else None


def area_facts(context: Context, leaf: Term) -> Iterator[Proof | None]:
    """Numerical bounds on an integral of numbers, and the sign of any."""
    yield from enclosure(leaf, 8) if not leaf.free else ()
    yield from signs(context, leaf)


def has_area(context: Context, goal: Term) -> Proof:
    function, region = goal.args
    try:
        return chain(goal, integrated(context, function, region))
    except Split:
        raise
    except FAILURES:
        pass
    functional = Functional("area", (region,))
    inside = functional.inside(context, function)
    x, body = inside.x, function(inside.x)

    def by_parts() -> Proof:
        combination = decompose(body, x, False)
        if combination == [(ONE, body)]:
            raise Stuck
        return functional.equal(context, inside, function, combination)[1][0]

    def dominated(bound: Term) -> Proof:
        below = inside.context.check(le(make("abs", body), bound), 3000, LIGHT)
        if not below or not (finite := attempt(lambda: parts(integrated(context, lam(x, bound), region))[0])):
            raise Stuck
        return context.use("area.bounded", inside.closed(below), finite, f=function, g=lam(x, bound), A=region)

    def continuous() -> Proof:
        low, high = Interval.of(region)
        if low is None or high is None:
            raise Stuck
        y = context.fresh("y", REAL, goal)
        slope = Proof("derive", [], function(y), y).formula
        slope = slope.args[1] if slope.op == "implies" else slope
        return context.use("area.smooth", f=function, g=lam(y, slope.args[2]), a=low, b=high)

    plans: list[Callable[[], Proof]] = [continuous, by_parts]
    plans += [partial(dominated, bound) for bound in _dominators(body, x, Interval.of(region))]
    return first(plans, goal)


def _dominators(body: Term, x: Term, interval: Interval) -> Iterator[Term]:
    """Simple functions that may bound the body: its values at the ends, or the body without one bounded part."""
    ends = [make("abs", substitute(body, {x: end})) for end in interval.values.values()]
    if len(ends) == 2:
        yield from (ONE, *(end + 1 for end in ends), total([*ends, ONE]))
    for part in subterms(body):
        if x in part.free and not part.loose and part.op in ("sin", "cos", "Phi", "exp", "ite", "add"):
            for simple in part.args if part.op == "add" else [ONE]:
                yield make("abs", replace(body, {part: simple}))
    yield from (num(3) * make("exp", -make("abs", x)), num(3) / (ONE + x**2), num(3) / make("sqrt", make("abs", x)))


def lacks_area(context: Context, goal: Term) -> Proof:
    return chain(goal, integrated(context, *goal.args[0].args))


def finitely_many(context: Context, goal: Term) -> Proof:
    x = context.fresh("x", REAL, goal)
    condition = goal.args[0](x)
    if none := attempt(lambda: context.use("finitely-many.none", A=goal.args[0])):
        return none
    excluded = [
        c.args[0].args[1]
        for c in conjuncts(condition)
        if c.op == "not" and c.args[0].op == "eq" and c.args[0].args[0] is x
    ]
    denials = [t for t in subterms(condition) if t.op == "not"]
    for point in dict.fromkeys(m for t in denials for m in marks_of(t, x)):
        if point not in excluded and len(excluded) < 4 and not context.check(negation(goal.args[0](point))):
            return context.use("finitely-many.more", A=goal.args[0], c=point)
    raise Stuck(goal)
