"""What is known of sums, products, maxima, suprema, factorials and binomials."""

from collections.abc import Iterator
from functools import partial

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Stuck, attempt
from lemmacheck.search.general.context import LIGHT, Context
from lemmacheck.search.general.functional import Functional, expanded, is_indicator, signs
from lemmacheck.search.general.logic import Plan
from lemmacheck.search.general.rules import leaves
from lemmacheck.search.general.survey import Survey
from lemmacheck.search.polynomials import difference, linear_in, simplified
from lemmacheck.search.steps import available, conditions, lemma, specialise
from lemmacheck.syntax.build import between, conj, eq, le, lt
from lemmacheck.syntax.sorts import INT, REAL
from lemmacheck.syntax.terms import ONE, ZERO, Term, make, replace

MAX_UNROLLED = 12
Facts = Iterator[Proof | None]


def _range(leaf: Term) -> dict[str, Term]:
    return dict(zip("fab", leaf.args))


def _length(leaf: Term) -> int | None:
    size = simplified(leaf.args[2] - leaf.args[1] + 1)
    return int(size.data.p) if size.op == "num" else None


def where_possible(context: Context, rule: Proof) -> Proof:
    """A rule's conclusion if its conditions are easily shown, and else the rule."""
    shown = [context.check(c) for c in conditions(rule)]
    return context.apply(rule, *filter(None, shown)) if all(shown) else rule


def range_value(context: Context, leaf: Term) -> Proof | None:
    op, length, (f, a, b) = leaf.op, _length(leaf), leaf.args
    if length is not None and 1 <= length <= MAX_UNROLLED:
        return context.use(f"{op}.{'single' if op == 'maximum' and length == 1 else 'last'}", **_range(leaf))
    if op == "maximum":
        return None
    if (length is not None and length <= 0) or (length is None and context.check(lt(b, a))):
        return context.use(f"{op}.empty", **_range(leaf))
    if not f.args[0].loose and (op == "prod" or f.args[0] is ONE):
        fits = context.check(le(a, b + 1))
        return fits and context.use(f"{op}.constant", fits, c=f.args[0], a=a, b=b)
    if op == "sum" and (single := attempt(_single, context, leaf)):
        return single
    if op == "sum" and (shifted := _shifted(context, leaf)):
        return shifted
    return expanded(context, leaf) if op == "sum" else None


def _single(context: Context, leaf: Term) -> Proof | None:
    """A sum in which an indicator picks out one term."""
    i = context.fresh("i", INT, leaf)
    body = leaf.args[0](i)
    for event in (t.args[0] for t in (body.args if body.op == "mul" else [body]) if is_indicator(t)):
        point = event.args[event.args[0] is i] if event.op == "eq" and i in event.args else i
        if point.sort is INT and i not in point.free and context.check(between(leaf.args[1], point, leaf.args[2])):
            return context.use("sum.single", **_range(leaf), j=point)
    return None


def _shifted(context: Context, leaf: Term) -> Proof | None:
    """`sum(x[i + 1] ...)` as a sum of `x[i]` over a moved range."""
    f, a, b = leaf.args
    i = context.fresh("i", INT, leaf)
    indices = [t.args[1] for t in leaves(f(i)) if t.op == "app" and i in t.free]
    offsets = {simplified(index - i) for index in indices}
    if (
        len(offsets) != 1
        or (d := offsets.pop()).op != "num"
        or d is ZERO
        or i in replace(f(i), dict.fromkeys(indices, ZERO)).free
    ):
        return None
    return lemma("sum.shift", f=f, a=a, b=b, d=d)


def sum_facts(context: Context, leaf: Term) -> Facts:
    f, a, b = leaf.args
    if not f.args[0].loose:
        yield lemma("sum.constant", c=f.args[0], a=a, b=b)
    k = context.fresh("k", INT, leaf)
    if a is ZERO and f(k).op == "binomial" and f(k).args[1] is k and k not in (n := f(k).args[0]).free:
        yield from (
            where_possible(context, lemma(name, n=n, d=b)) for name in ("sauer", "sauer.polynomial") if available(name)
        )
    yield from signs(context, leaf)
    inside = Functional.of(leaf)[0].inside(context, f)
    if f.args[0].loose and (nonnegative := inside.context.check(le(0, f(inside.x)))):
        terms = context.use("sum.each-term", inside.closed(nonnegative), **_range(leaf))
        yield terms
        if not context.check(le(a, b)):
            yield lemma("sum.empty", **_range(leaf))
        for end in (a, b) if not inside.context.check(lt(0, f(inside.x))) else ():
            if context.check(le(a, b)) and (positive := context.check(lt(0, f(end)), fuel=-2)):
                yield from (positive, context.apply(specialise(terms, end)))
    elif not context.check(le(a, b)):
        yield lemma("sum.empty", **_range(leaf))


def product_facts(context: Context, leaf: Term) -> Facts:
    inside = Functional("sum", leaf.args[1:]).inside(context, leaf.args[0])
    body = leaf.args[0](inside.x)
    for name, fact in (
        ("positive", lt(0, body)),
        ("nonnegative", le(0, body)),
        ("at-most-one", conj([le(0, body), le(body, 1)])),
        ("at-least-one", le(1, body)),
        *[("size", le(make("abs", body), 1))] * (available("prod.size") and not inside.context.check(le(0, body))),
    ):
        if shown := inside.context.check(fact):
            yield context.use(f"prod.{name}", inside.closed(shown), **_range(leaf))
            if (
                name == "nonnegative"
                and context.fuel > LIGHT
                and context.effort.level
                and context.check(le(*leaf.args[1:]))
            ):
                yield context.use("am-gm", inside.closed(shown), **_range(leaf))


def range_pair(context: Context, first: Term, second: Term) -> Facts:
    """Two ranges of one function: terms peeled off an end, or one range inside the other."""
    if first.args[0] is not second.args[0]:
        yield _same_function(context, first, second)
        return
    op, f = first.op, first.args[0]
    lows, highs = (simplified(second.args[k] - first.args[k]) for k in (1, 2))
    if lows.op == highs.op == "num" and abs(lows.data) + abs(highs.data) <= 4:
        a = (first if lows.data >= 0 else second).args[1]
        b = (second if highs.data >= 0 else first).args[2]
        for leaf in (first, second):
            low, high = a, b
            while simplified(high - leaf.args[2]) is not ZERO:
                yield where_possible(context, lemma(f"{op}.last", f=f, a=low, b=high))
                high = simplified(high - 1)
            while simplified(low - leaf.args[1]) is not ZERO:
                yield where_possible(context, lemma(f"{op}.first", f=f, a=low, b=high))
                low = simplified(low + 1)
    elif op == "sum":
        for inner, outer in ((first, second), (second, first)):
            (_, a, b), (_, c, d) = inner.args, outer.args
            if a is c and context.check(conj([le(a, b + 1), le(b, d)])):
                yield context.use("sum.split", f=f, a=a, m=b, b=d)
            elif b is d and context.check(conj([le(c, a), le(a, b + 1)])):
                yield context.use("sum.split", f=f, a=c, m=simplified(a - 1), b=d)


def _same_function(context: Context, first: Term, second: Term) -> Proof | None:
    if first.op == "sum" or first.args[1:] != second.args[1:]:
        return None
    inside = Functional("sum", first.args[1:]).inside(context, first.args[0], second)
    same = inside.context.check(eq(first.args[0](inside.x), second.args[0](inside.x)), 1500, LIGHT)
    return same and context.use(f"{first.op}.same", inside.closed(same), **_range(first), g=second.args[0])


def maximum_facts(context: Context, leaf: Term) -> Facts:
    yield lemma("maximum.upper", **_range(leaf))
    yield context.use("max.attained", **_range(leaf))


def supremum_facts(context: Context, leaf: Term) -> Facts:
    yield context.use("sup.upper", f=leaf.args[0], A=leaf.args[1])


def factorial_facts(context: Context, leaf: Term) -> Facts:
    yield where_possible(context, lemma("factorial.positive", n=leaf.args[0]))
    if context.effort.level and context.fuel >= LIGHT:
        yield where_possible(context, lemma("factorial.lower", n=leaf.args[0]))


def factorial_pair(context: Context, first: Term, second: Term) -> Facts:
    gap = simplified(second.args[0] - first.args[0])
    if gap.op == "num" and abs(gap.data) <= 4:
        low = (first if gap.data > 0 else second).args[0]
        for k in range(abs(int(gap.data.p))):
            yield where_possible(context, lemma("factorial.step", n=simplified(low + k)))


def binomial_facts(context: Context, leaf: Term) -> Facts:
    n, k = leaf.args
    yield where_possible(context, lemma("binomial.nonnegative", n=n, k=k))
    if context.fuel >= LIGHT:
        yield where_possible(context, lemma("binomial.factorials", n=n, k=k))
        if not context.check(le(k, n)):
            yield where_possible(context, lemma("binomial.outside", n=n, k=k))
    for name in ("upper", "falling", "total", "lower") if context.effort.level else ():
        if available(f"binomial.{name}"):
            yield where_possible(context, lemma(f"binomial.{name}", n=n, k=k))


def plans(survey: Survey) -> Iterator[Plan]:
    """A bound on a supremum, from the same bound on every value."""
    goal = survey.simplest(survey.goal)
    for leaf in survey.leaves:
        if leaf.op == "sup" and goal.op in ("le", "eq"):
            s = survey.context.fresh("s", REAL, goal)
            if (line := linear_in(replace(difference(goal), {leaf: s}), s)) and line[0] is not ZERO:
                yield partial(_least, survey, leaf, simplified(-line[1] / line[0]))


def _least(survey: Survey, leaf: Term, bound: Term) -> Proof:
    context = survey.context.having(*survey.facts.values())
    survey.add(context.use("sup.least", f=leaf.args[0], A=leaf.args[1], M=bound))
    if proof := survey.prove(1):
        return proof
    raise Stuck
