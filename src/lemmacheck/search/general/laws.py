"""Expectations under the named laws, as sums and integrals."""

from collections.abc import Iterator, Sequence

from lemmacheck.kernel.evaluate import truth
from lemmacheck.kernel.proof import Proof
from lemmacheck.search import steps
from lemmacheck.search.effort import Stuck, attempt
from lemmacheck.search.general.context import Context
from lemmacheck.search.general.functional import Functional, is_indicator
from lemmacheck.search.general.logic import bridged
from lemmacheck.search.general.primitives import E, coefficients, shape_of
from lemmacheck.search.general.rules import leaves, rules_of
from lemmacheck.search.general.survey import instance
from lemmacheck.search.polynomials import simplified
from lemmacheck.search.sampler import marks_of
from lemmacheck.search.steps import (
    available,
    both,
    converted,
    detach,
    lemma,
    parts,
    rewrite,
    rewritten_right,
    right,
    smt,
)
from lemmacheck.syntax.build import builtin, negation
from lemmacheck.syntax.sorts import REAL
from lemmacheck.syntax.terms import ONE, ZERO, Term, lam, make, num, replace, subterms

PARAMETERS = {"Normal": "ms", "Uniform": "ab", "Exponential": "r", "Poisson": "m", "Binomial": "np", "Finite": "pzn"}


def _values(law: Term) -> dict[str, Term]:
    if law.op not in PARAMETERS:
        raise Stuck
    return dict(zip(PARAMETERS[law.op], law.args))


def _samples(context: Context, law: Term) -> list[tuple[Proof, dict[str, Term]]]:
    """Facts that a sequence is i.i.d., each with its terms under the library's names."""
    facts = context.of_kind("iid") if available("iid.almost") else []
    return [(f, dict(zip(("mu", "X", "nu"), f.formula.args))) for f in facts if f.formula.args[0] is law]


def _named(context: Context, law: Term, x: Term, body: Term) -> Iterator[tuple[Proof, Term]]:
    """Facts that a variable follows a law, each with the body as a function of that variable."""
    facts = [f for f in context.of_kind("follows") if f.formula.args[0] is law]
    drawn = [
        rule for fact, names in _samples(context, law) for rule in rules_of(context.use("iid.follows", fact, **names))
    ]
    for rule in (r for r in (*context.rules, *drawn) if r.conclusion.op == "follows"):
        for leaf in (t for t in leaves(body) if x in t.free):
            match = rule.matcher.match(rule.conclusion.args[1], lam(x, leaf))
            known = instance(context, rule, match) if match and len(match.values) == len(rule.variables) else None
            if known and known.formula.op == "follows" and known.formula.args[0] is law:
                facts.append(known)
    if law.op == "Product":
        coordinates = {t.args[1]: None for t in subterms(body) if t.op == "app" and t.args[0] is x and not t.loose}
        facts += [parts(lemma("product-law", mu=law.args[0], j=j))[1] for j in coordinates if x not in j.free]
    for fact in facts:
        y = context.fresh("y", fact.formula.args[2].sort.args[0], body, x)
        if x not in (outer := replace(body, {fact.formula.args[1](x): y})).free:
            yield fact, lam(y, outer)


def evaluated(context: Context, law: Term, function: Term) -> Proof:
    """That the function is integrable, and an equation for its expectation."""
    if law.op in PARAMETERS:
        if law.op == "Poisson":
            return _poisson(context, law, function)
        if law.op == "Normal" and (found := attempt(_normal, context, law, function)):
            return found
        return context.use(f"expect.{law.op.lower()}", g=function, **_values(law))
    x = context.fresh("x", law.sort.args[0], law, function)
    for fact, outer in _named(context, law, x, function(x)):
        _, variable, own = fact.formula.args
        finite = context.light.prove(builtin("integrable", own, outer))
        return context.use("follows.expect", fact, finite, mu=law, X=variable, nu=own, g=outer)
    raise Stuck


def _normal(context: Context, law: Term, function: Term) -> Proof:
    """By the standard law, whose integrals need no cases on the parameters, and whose first moments are known."""
    x = context.fresh("x", REAL, function)
    body = function(x)
    if law.args == (ZERO, ONE):
        name = f"normal.moment-{1 if body is x else body.args[1] if body.op == 'pow' and body.args[0] is x else 0}"
    else:
        name = "normal.standard"
    if not available(name):
        raise Stuck
    return context.use(name, g=function, **_values(law))


def _poisson(context: Context, law: Term, function: Term) -> Proof:
    functional, m = Functional("expect", (law,)), law.args[0]
    inside = functional.inside(context, function)
    x, body = inside.x, function(inside.x)
    shape = shape_of(body, x)
    k = shape.powers.get(x, ZERO)
    if is_indicator(body):
        cut = [simplified(make("floor", mark) + 1) for mark in marks_of(body.args[0], x)]
        if len(cut) != 1 or cut[0].free and body.args[0].op != "eq":
            raise Stuck
        if body.args[0].op == "eq" and x in body.args[0].args:
            found = context.use("poisson.point", m=m, k=body.args[0].args[body.args[0].args[0] is x])
            return _as(context, functional, function, [(ONE, found)])
        if finite := attempt(lambda: context.use("poisson.finite", m=m, g=function, n=cut[0])):
            return finite
        found = context.use("poisson.finite", m=m, g=lam(x, ONE - body), n=cut[0])
        return _as(context, functional, function, [(num(-1), found), (ONE, lemma("expect.constant", mu=law, c=1))])
    if k.op == "num" and k.data >= 1 and k.data.q == 1:
        found = context.use("poisson.shift", m=m, g=lam(x, simplified(body / x)))
    elif shape.powers == {simplified(x + 1): num(-1)} and not shape.growths:
        found = context.use("poisson.inverse-moment", m=m)
    elif not shape.powers and not any(x in base.free for base in shape.growths):
        rate = [u if base is E else u * make("log", base) for base, u in shape.growths.items()]
        line = coefficients(make("add", *rate, ZERO), x)
        if not line or len(line) != 2:
            raise Stuck
        found = context.use("poisson.mgf", m=m, c=line[1])
        return _as(context, functional, function, [(shape.fixed * make("exp", line[0]), found)])
    else:
        raise Stuck
    return _as(context, functional, function, [(ONE if k is not ZERO else shape.fixed, found)])


def _as(context: Context, functional: Functional, function: Term, known: Sequence[tuple[Term, Proof]]) -> Proof:
    """The same two facts about a function that is a combination of some for which they are known."""
    inside = functional.inside(context, function)
    finite, values = zip(*(parts(fact) for _, fact in known))
    combination = [(c, fact.formula.args[1](inside.x)) for (c, _), fact in zip(known, finite)]
    same, shown = functional.equal(context.having(*finite), inside, function, combination)
    return both([*shown, rewritten_right(same, *values)])


def supports(context: Context, law: Term) -> list[Proof]:
    """Where the variables with named laws, or the point itself under a named law, almost surely lie."""

    def support(named: Term) -> Proof | None:
        name = f"{named.op.lower()}.support"
        return (
            attempt(lambda: context.use(name, **_values(named))) if named.op != "Finite" and available(name) else None
        )

    found = [support(law)]
    for fact in context.of_kind("follows"):
        own, variable, named = fact.formula.args
        if own is law and (inner := support(named)):
            found.append(
                context.use("follows.almost", fact, inner, mu=law, X=variable, nu=named, p=inner.formula.args[1])
            )
    for fact, names in _samples(context, law):
        if inner := support(names["nu"]):
            found.append(context.use("iid.almost", fact, inner, **names, p=inner.formula.args[1]))
    return [fact for fact in found if fact]


def on_atoms(context: Context, goal: Term) -> Proof:
    """`almost` or `not almost` under a finite law, atom by atom."""
    formula = goal.args[0] if goal.op == "not" else goal
    law, predicate = formula.args
    if law.op != "Finite":
        raise Stuck(goal)
    same = context.use("finite.almost", q=predicate, **_values(law))
    target = negation(right(same)) if goal.op == "not" else right(same)
    return rewrite(goal, context.prove(target), same)


def by_enumeration(context: Context, goal: Term) -> Proof:
    """A closed formula about a finite law, with its expectations and almost sure claims written out."""
    if not any(t.op == "Finite" for t in subterms(goal)) or goal.op in ("measurable", "independent", "follows"):
        raise Stuck(goal)
    same = converted(goal)
    while True:
        inner = [
            t for t in subterms(right(same)) if not t.loose and t.op in ("expect", "integrable", "almost", "measurable")
        ]
        ready = [t for t in inner if not any(u in inner for u in subterms(*t.args))]
        if not ready:
            break
        same = rewritten_right(same, *(_written_out(context, t) for t in ready))
    if not truth(right(same), 100_000, (128, 1024)):
        if right(same) is goal:
            raise Stuck(goal)
        return rewrite(goal, context.prove(right(same)), same)
    return rewrite(goal, steps.evaluated(right(same)), same)


def _written_out(context: Context, term: Term) -> Proof:
    if term.op == "almost":
        return context.use("finite.almost", q=term.args[1], **_values(term.args[0]))
    if term.op == "measurable":
        fact = context.prove(term)
    else:
        fact, value = parts(context.use("expect.finite", g=term.args[1], **_values(term.args[0])))
        if term.op == "expect":
            return value
    return detach(lemma("true", c=term), fact)


def not_integrable(context: Context, goal: Term) -> Proof:
    law, function = goal.args[0].args
    x = context.fresh("x", law.sort.args[0], goal)
    for fact, outer in () if law.op in PARAMETERS else _named(context, law, x, function(x)):
        inner = context.prove(negation(builtin("integrable", fact.formula.args[2], outer)))
        rule = context.use("follows.integrable", fact, mu=law, X=fact.formula.args[1], nu=fact.formula.args[2], g=outer)
        return smt(goal, inner, context.apply(rule))
    if law.op not in ("Normal", "Uniform", "Exponential"):
        raise Stuck(goal)
    same = parts(context.use(f"law.{law.op.lower()}", g=function, **_values(law)))[0]
    return smt(goal, same, context.prove(negation(right(same).args[1])))


def in_product(context: Context, goal: Term) -> Proof:
    """That coordinates of a product space follow their laws, or are independent."""
    law = goal.args[0]
    if law.op != "Product":
        raise Stuck(goal)
    z = context.fresh("z", law.sort.args[0], goal)
    if goal.op == "independent":
        _, family, a, b = goal.args
        known = parts(lemma("product-law", mu=law.args[0], a=a, b=b))[0]
        return attempt(bridged, context, known, goal) or context.use(
            "independent.same", known, mu=law, X=family, Y=known.formula.args[1], a=a, b=b
        )
    coordinate = goal.args[1](z)
    if coordinate.op != "app" or coordinate.args[0] is not z:
        raise Stuck(goal)
    return bridged(context, parts(lemma("product-law", mu=law.args[0], j=coordinate.args[1]))[1], goal)
