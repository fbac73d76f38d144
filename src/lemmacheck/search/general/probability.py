"""Measurability, integrability and the values of expectations: by linearity, independence, and named laws."""

from collections.abc import Iterator
from functools import partial

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import FAILURES, Split, Stuck, attempt
from lemmacheck.search.general import laws
from lemmacheck.search.general.context import LIGHT, Context
from lemmacheck.search.general.functional import (
    Functional,
    Inside,
    canonical,
    decompose,
    expanded,
    is_indicator,
    selected,
    signs,
)
from lemmacheck.search.general.logic import Plan
from lemmacheck.search.general.primitives import factors_of
from lemmacheck.search.general.rules import leaves
from lemmacheck.search.general.survey import value_of
from lemmacheck.search.sampler import bound_on, literals
from lemmacheck.search.steps import (
    both,
    chain,
    conditions,
    converted,
    detach,
    generalise,
    parts,
    rewrite,
    rewritten_right,
    right,
    unfolding,
)
from lemmacheck.syntax.build import builtin, conj, ite, le, negation, product, total
from lemmacheck.syntax.sorts import INT, REAL
from lemmacheck.syntax.terms import ONE, ZERO, Term, lam, make, num, replace, subterms

Facts = Iterator[Proof | None]


def by_definition(context: Context, goal: Term) -> Proof:
    same = unfolding(goal)
    return rewrite(goal, context.prove(right(same)), same)


def measurable(context: Context, goal: Term) -> Proof:
    function = goal.args[0]
    for fact in context.facts.values():
        formula = fact.formula
        if formula.op == "integrable" and formula.args[1] is function:
            return parts(context.use("expect.absolute", fact, mu=formula.args[0], f=function))[0]
        if formula.op == "follows" and formula.args[1] is function:
            return chain(goal, rewrite(right(same := unfolding(formula)), fact, same))
    x = context.fresh("x", function.data, goal)
    known = [f.args[f.op != "measurable"] for f in context.facts if f.op in ("measurable", "integrable", "follows")]
    integrals = [leaf for leaf in leaves(function(x)) if leaf.op == "area" and x in leaf.free]
    if values := [value for leaf in integrals if (value := value_of(context.light, leaf))]:
        return _measurable_as(context, goal, x, converted(function(x), *values))
    inner = set(subterms(function(x)))
    rule = Proof("measurable", [], function, tuple(g for g in known if g.data is function.data and g(x) in inner))
    if conditions(rule) != [goal]:
        return context.apply(rule)
    for fact in context.of_kind("independent"):
        law, family, a, b = fact.formula.args
        for member, i in (
            pair for members in _members(context, family, a, b, x, function(x)) for pair in members.items()
        ):
            if member is function(x) and family(i) is function:
                return context.use("independent.measurable", fact, mu=law, X=family, a=a, b=b, i=i)
    if function(x).op == "call":
        return _measurable_as(context, goal, x, unfolding(function(x)))
    for rule_ in context.rules:
        pattern = rule_.conclusion
        match = rule_.matcher.match(pattern.args[1], function) if pattern.op in ("integrable", "follows") else None
        if match and len(match.values) == len(rule_.variables) and (shown := context.check(match.into(pattern))):
            return measurable(context.having(shown), goal)
    raise Stuck(goal)


def _measurable_as(context: Context, goal: Term, x: Term, same: Proof) -> Proof:
    """That a function is measurable, by an equation that gives its value at any `x` another form."""
    other = builtin("measurable", lam(x, right(same)))
    return rewrite(goal, context.prove(other), detach(Proof("congruence", [], goal, other), generalise(x, same)))


def _known(context: Context, law: Term) -> list[Term]:
    return [f.formula.args[1] for f in context.of_kind("integrable") if f.formula.args[0] is law]


def integrable(context: Context, goal: Term) -> Proof:
    law, function = goal.args
    if not function.args[0].loose:
        return parts(context.use("expect.constant", mu=law, c=function.args[0]))[0]
    functional = Functional("expect", (law,))
    inside = functional.inside(context.light, function)
    x, body = inside.x, function(inside.x)
    tidy = canonical(inside, body)
    combination = decompose(tidy, x, False)

    def combined(terms: list[tuple[Term, Term]]) -> Proof:
        if [t for _, t in terms] == [body]:
            raise Stuck
        return functional.equal(context, inside, function, terms)[1][0]

    def dominated(bound: Term) -> Proof:
        if not (below := inside.context.check(le(make("abs", body), bound), 2500, LIGHT)):
            raise Stuck
        terms = [(ONE, t) for t in (bound.args if bound.op == "add" else [bound])]
        finite = functional.equal(context, inside, lam(x, bound), terms)[1]
        return context.use("expect.dominated", inside.closed(below), *finite, mu=law, f=function, g=lam(x, bound))

    def plans() -> Iterator[Plan]:
        if is_indicator(body):
            yield lambda: context.use("expect.indicator", mu=law, p=lam(x, body.args[0]))
        if body.op == "abs" and (inner := context.recall(builtin("integrable", law, lam(x, body.args[0])))):
            yield lambda: parts(context.use("expect.absolute", inner, mu=law, f=lam(x, body.args[0])))[1]
        if body.op == "sum" and x not in body.args[1].free | body.args[2].free:
            yield lambda: parts(_through_sum(context, law, x, body))[0]
        if len(combination) == 1 and combination[0][1] is body:
            yield lambda: parts(laws.evaluated(context, law, function))[0]
            yield lambda: parts(_factorised(context, functional, inside, function))[0]
        else:
            yield partial(combined, combination)
        known = [g(x) for g in _known(context, law)]
        for other in known:
            pieces = decompose(other, x, False)
            if (
                len(combination) == 1
                and (own := [c for c, t in pieces if t is combination[0][1]])
                and own[0].op == "num"
            ):
                scale = combination[0][0] / own[0]
                yield partial(
                    combined, [(scale, other), *((-(scale * c), t) for c, t in pieces if t is not combination[0][1])]
                )
        yield from (partial(dominated, bound) for bound in _bounds(inside, body, known))
        yield lambda: parts(laws.evaluated(context, law, function))[0]

    for plan in plans():
        try:
            return plan()
        except Split as request:
            if x not in request.condition.free:
                raise
        except FAILURES:
            continue
    raise Stuck(goal)


def _bounds(inside: Inside, body: Term, known: list[Term]) -> Iterator[Term]:
    """Integrable functions that may dominate the body."""
    x = inside.x
    moving = [leaf for leaf in leaves(body) if x in leaf.free]
    yield ONE
    related = [g for g in known if any(x in leaf.free and leaf in leaves(g) for leaf in moving) or not moving]
    sizes = [make("abs", g) for g in related if not is_indicator(g)]
    if sizes:
        yield total([ONE, *sizes])
    squares = [leaf**2 for leaf in moving if leaf**2 is not body and leaf**2 not in known]
    if len(moving) == 2 and squares and len(factors_of(body)) <= 3:
        yield total(leaf**2 for leaf in moving)
    if body.op == "mul":
        yield from (
            make("abs", product(a for a in body.args if a is not part)) for part in body.args if part.op == "ite"
        )
    z, corners = inside.context.fresh("z", REAL, body), [body]
    for leaf in moving[:2]:
        facts = [part for f in inside.context.facts for part in literals(f)]
        ends = [b.value for f in facts if (b := bound_on(replace(f, {leaf: z}), z)) and x not in b.value.free]
        corners = [replace(corner, {leaf: end}) for corner in corners for end in ends]
    if moving and corners and not any(x in corner.free for corner in corners):
        yield make("abs", total([ONE, *(make("abs", corner) for corner in corners)]))


def _through_sum(context: Context, law: Term, x: Term, body: Term) -> Proof:
    i = context.fresh(body.args[0].hint, INT, body, law, x)
    return context.use("expect.sum", mu=law, f=lam(i, lam(x, body.args[0](i))), a=body.args[1], b=body.args[2])


def _factorised(context: Context, functional: Functional, inside: Inside, function: Term) -> Proof:
    """A product of functions of independent variables: that it is integrable, and its expectation."""
    x, body = inside.x, function(inside.x)
    for fact in context.of_kind("independent"):
        law, family, a, b = fact.formula.args
        if law is not functional.frame[0]:
            continue
        for members in _members(context, family, a, b, x, body):
            y = context.fresh("y", next(iter(members)).sort.widened(), body, x)
            groups: dict[Term, list[Term]] = {member: [] for member in members}
            for factor in _separate_factors(body, x):
                own = [m for m in members if x not in replace(factor, {m: y}).free]
                if not own:
                    break
                groups[own[0]].append(factor)
            else:
                groups = {member: factors for member, factors in groups.items() if factors}
                if len(groups) > 1:
                    return _independent_product(
                        context,
                        functional,
                        inside,
                        function,
                        fact,
                        {members[m]: (m, product(f)) for m, f in groups.items()},
                        y,
                    )
    raise Stuck


def _members(context: Context, family: Term, a: Term, b: Term, x: Term, body: Term) -> Iterator[dict[Term, Term]]:
    """The members of an independent family that the body may mention, each with its index."""
    if a.op == b.op == "num":
        indices = [num(k) for k in range(int(a.data.p), int(b.data.p) + 1)][:12]
    else:
        indices = list(
            dict.fromkeys(t.args[1] for t in subterms(body) if t.op == "app" and t.args[1].sort is INT and not t.loose)
        )
    members = {selected(family(i)(x)): i for i in indices}
    if members:
        yield members


def _separate_factors(body: Term, x: Term) -> list[Term]:
    found = []
    for factor in body.args if body.op == "mul" else [body]:
        if factor.op == "exp":
            found += [make("exp", product(pair)) for pair in decompose(factor.args[0], x, False)]
        elif is_indicator(factor) and len(events := literals(factor.args[0])) > 1:
            found += [ite(event, 1, 0) for event in events]
        elif is_indicator(factor) and len(events := literals(negation(factor.args[0]))) > 1:
            raise Stuck
        elif factor.op == "div":
            found += [*_separate_factors(factor.args[0], x), ONE / factor.args[1]]
        elif factor.op == "abs" and factor.args[0].op == "mul":
            found += [make("abs", a) for a in factor.args[0].args]
        else:
            found.append(factor)
    return found


def _independent_product(
    context: Context,
    functional: Functional,
    inside: Inside,
    function: Term,
    fact: Proof,
    chosen: dict[Term, tuple[Term, Term]],
    y: Term,
) -> Proof:
    law, family, a, b = fact.formula.args
    values = {"mu": law, "X": family, "a": a, "b": b}
    for (index, (member, factor)), i, g in zip(chosen.items(), "ijk", "fgh"):
        values |= {i: index, g: lam(y, replace(factor, {member: y}))}
    if len(chosen) > 3:
        raise Stuck
    finite, value = parts(context.use(f"independent.{'pair' if len(chosen) == 2 else 'triple'}", fact, **values))
    same, shown = functional.equal(context.having(finite), inside, function, [(ONE, finite.formula.args[1](inside.x))])
    return both([*shown, rewritten_right(same, value)])


def expect_value(context: Context, leaf: Term) -> Proof | None:
    law, function = leaf.args
    if not function.args[0].loose:
        return parts(context.use("expect.constant", mu=law, c=function.args[0]))[1]
    if law.op == "Finite":
        return parts(laws.evaluated(context, law, function))[1]
    if found := expanded(context, leaf):
        return found
    functional = Functional("expect", (law,))
    inside = functional.inside(context, function)
    x, body = inside.x, function(inside.x)
    if body.op == "sum" and x not in body.args[1].free | body.args[2].free:
        return parts(_through_sum(context, law, x, body))[1]
    if factorised := attempt(_factorised, context, functional, inside, function):
        return parts(factorised)[1]
    if is_indicator(body) and context.of_kind("independent") and len(literals(negation(body.args[0]))) > 1:
        other = ite(conj(literals(negation(body.args[0]))), 1, 0)
        return functional.equal(context, inside, function, [(ONE, ONE), (num(-1), other)])[0]
    return parts(laws.evaluated(context, law, function))[1]


def expect_facts(context: Context, leaf: Term) -> Facts:
    """Signs, and the bounds that a variable passes on to its expectation."""
    functional, function = Functional.of(leaf)
    inside = functional.inside(context, function)
    x, body = inside.x, function(inside.x)
    if is_indicator(body):
        yield context.use("expect.probability", mu=leaf.args[0], p=lam(x, body.args[0]))
        for value, event in ((ONE, body.args[0]), (ZERO, negation(body.args[0]))):
            if inside.context.check(event):
                yield functional.push(context, inside, [(ONE, body), (-value, ONE)], "eq")
        return
    yield from signs(context, leaf)
    z = context.fresh("z", REAL, leaf, x)
    for fact in (part for f in inside.context.facts if x in f.free for part in literals(f)):
        bound = bound_on(replace(fact, {body: z}), z)
        if bound and x not in bound.value.free | bound.slope.free and bound.value is not ZERO:
            yield functional.push(context, inside, [(bound.slope, body), (-(bound.slope * bound.value), ONE)], bound.op)
