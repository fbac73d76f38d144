"""Goals about limits and derivatives, in a context that may know the limits of some leaves."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Split, Stuck, attempt
from lemmacheck.search.general.abstraction import Abstraction, relevant
from lemmacheck.search.general.context import LIGHT, Context
from lemmacheck.search.general.filters import Typical
from lemmacheck.search.general.logic import Plan, bridged
from lemmacheck.search.general.rules import is_leaf, is_quantified, leaves, may_match, named_terms
from lemmacheck.search.general.survey import Survey, instance
from lemmacheck.search.scalar.limits import Limit, Tail
from lemmacheck.search.steps import (
    assume,
    available,
    closed_over,
    conditions,
    cut,
    detach,
    lemma,
    noted,
    rewrite,
    rewritten_right,
    right,
    smt,
    unfolding,
)
from lemmacheck.syntax.build import between, builtin, eq, le, lt, negation
from lemmacheck.syntax.sorts import INT, REAL
from lemmacheck.syntax.terms import FALSE, Term, lam, make, num, replace, subterms

CLOSED_FORMS: list[Callable[[Context, Term], Proof | None]] = []
"""Ways to find an equation for a leaf that are worth trying when its limit is wanted."""


def large(context: Context, *terms: Term) -> Typical:
    """A large `t`: beyond the integers in sight, and with all that is known to hold eventually."""
    t, facts = context.fresh("t", REAL, *terms), context.of_kind("eventually")
    if available("eventually.large"):
        ends = [a for term in subterms(*terms) if term.op in ("sum", "prod") for a in term.args[1:2] if not a.loose]
        numbers = [c.args[0] for rule in context.rules for c in rule.conditions if c.op in ("le", "lt")]
        levels = [num(2), *(n + 2 for n in (*ends, *numbers) if n.free <= context.variables and n.sort.is_number)]
        facts = [*facts, *(lemma("eventually.large", M=level) for level in list(dict.fromkeys(levels))[:5])]
    return Typical(context, "eventually", {}, t, facts)


def _moving(term: Term, t: Term) -> list[Term]:
    return [leaf for leaf in leaves(term) if t in leaf.free]


def _on_tail(
    context: Context, t: Term, term: Term, known: dict[Term, Limit], tactic: Callable[[Tail, Term], Proof]
) -> Proof:
    """Runs the scalar limit engine, with the limits of the leaves that depend on `t` given."""
    values = [v for v, _ in known.values() if isinstance(v, Term)]
    wanted = make("and", *(eq(u, u) for u in (term, term, *values)))
    facts = relevant((f for formula, f in context.facts.items() if not is_quantified(formula)), wanted)
    scalars = Abstraction(context.effort, facts, term, *values, keep=t)

    def run(region):  # type: ignore[no-untyped-def]
        tail = Tail(region, t)
        for leaf, (value, proof) in known.items():
            renamed = scalars.abstract(value) if isinstance(value, Term) else value
            formula = builtin("tends", proof.formula.args[0], renamed) if isinstance(renamed, Term) else proof.formula
            tail.known[leaf] = Limit(renamed, assume(formula))
        return tactic(tail, scalars.abstract(term))

    return cut(scalars.run(run), [proof for _, proof in known.values()])


def eventually(context: Context, goal: Term) -> Proof:
    point = large(context, goal)
    t, formula = point.x, goal.args[0](point.x)
    scalar = not _moving(formula, t) and not is_quantified(formula) and available("tends.same")
    if scalar and (proof := attempt(_on_tail, context, t, formula, {}, Tail.eventually)):
        return proof
    if proof := attempt(point.context.prove, formula):
        return point.closed(proof)
    if formula.op == "and":
        shown = [context.prove(builtin("eventually", lam(t, part))) for part in formula.args]
        inner = Typical(context, "eventually", {}, t, shown)
        return inner.closed(inner.context.prove(formula))
    if formula.op in ("lt", "le") and _moving(formula, t) and available("tends.same"):
        gap = formula.args[1] - formula.args[0]
        value, proof = limit_of(context, t, gap)
        name, values = (
            ("tends.above", {"L": value, "c": num(0)}) if isinstance(value, Term) else ("grows.beyond", {"M": num(0)})
        )
        inner = Typical(context, "eventually", {}, t, [context.use(name, proof, f=lam(t, gap), **values)])
        return inner.closed(inner.context.prove(formula))
    raise Stuck(goal)


def _as_limit(proof: Proof, function: Term) -> Limit:
    formula = proof.formula
    return Limit(formula.args[1] if formula.op == "tends" else 1 if formula.args[0] is function else -1, proof)


def _known_limit(context: Context, t: Term, body: Term) -> Limit | None:
    function = lam(t, body)
    for formula, fact in context.facts.items():
        if formula.op in ("tends", "grows") and formula.args[0] is function:
            return _as_limit(fact, function)
    pool = list(dict.fromkeys(u for f in context.facts for u in (f, *named_terms(f))))
    for rule in context.rules:
        if rule.conclusion.op in ("tends", "grows") and (
            start := rule.matcher.match(rule.conclusion.args[0], function)
        ):
            for match in islice(rule.completions(start, pool, {}), 3):
                known = instance(context, rule, match)
                if known and may_match(rule.conclusion, known.formula) and known.formula.args[0] is function:
                    return _as_limit(known, function)
    return None


def _stated_parts(context: Context, t: Term, body: Term) -> dict[Term, Limit]:
    """Parts of a term that combine leaves, such as an average, and whose limits are facts."""
    found, pending = {}, [] if is_leaf(body) else list(body.args)
    facts = {fact.formula.args[0](t): fact for op in ("tends", "grows") for fact in context.of_kind(op)}
    for part in pending if facts else ():
        if not is_leaf(part) and _moving(part, t):
            if part in facts:
                found[part] = _as_limit(facts[part], lam(t, part))
            else:
                pending += part.args
    return found


def limit_of(context: Context, t: Term, body: Term, trusting: bool = True) -> Limit:
    """Unless `trusting`, what the context says about this very limit is not used."""
    if trusting and (found := _known_limit(context, t, body)):
        return found
    function, whole = lam(t, body), make("floor", t)
    if t not in body.free:
        return Limit(body, Proof("continuous", [], function))
    stated = _stated_parts(context, t, body)
    moving = _moving(replace(body, dict.fromkeys(stated, t)), t)
    known = {leaf: attempt(_leaf_limit, context, t, leaf, trusting or leaf is not body) for leaf in moving}
    if None in known.values():
        return _after_simplifying(context, t, body)
    limits = stated | {leaf: limit for leaf, limit in known.items() if limit}
    for power in named_terms(body):
        if power.op != "pow" or power.args[1].sort is not INT or t not in power.args[1].free - power.args[0].free:
            continue
        if not context.check(lt(0, power.args[0])) and (limit := attempt(_power_limit, context, t, power)):
            limits[power] = limit
    sequence = not limits and whole in named_terms(body) and t not in replace(body, {whole: num(0)}).free
    if sequence and (smooth := attempt(limit_of, context, t, replace(body, {whole: t}))):
        values = {"f": smooth.proof.formula.args[0], "g": lam(t, whole), "L": smooth.proof.formula.args[-1]}
        rule = lemma(f"{smooth.proof.formula.op}.compose", **values)
        return Limit(smooth.value, detach(rule, smooth.proof, lemma("grows.floor")))
    return _as_limit(_on_tail(context, t, body, limits, lambda tail, u: tail.limit(u).proof), function)


def _power_limit(context: Context, t: Term, power: Term) -> Limit:
    exponent = limit_of(context, t, power.args[1])
    return Limit(num(0), context.use("power.vanishes", exponent.proof, x=power.args[0], n=lam(t, power.args[1])))


def _leaf_limit(context: Context, t: Term, leaf: Term, trusting: bool) -> Limit:
    if trusting and (found := _known_limit(context, t, leaf)):
        return found
    if leaf.op == "sum" and t not in leaf.args[1].free | leaf.args[2].free:
        i = context.fresh(leaf.args[0].hint, INT, leaf)
        guard, body = between(leaf.args[1], i, leaf.args[2]), leaf.args[0](i)
        value, proof = limit_of(context.assuming(guard), t, body)
        if isinstance(value, Term):
            values = {"f": lam(i, lam(t, body)), "L": lam(i, value), "a": leaf.args[1], "b": leaf.args[2]}
            return _as_limit(context.use("sum.limit", closed_over([i], guard, proof), **values), leaf)
    inner = [a for a in leaf.args if t in a.free and a.sort.is_number]
    if len(inner) == 1 and inner[0] not in (t, make("floor", t)):
        u = inner[0]
        outer = replace(leaf, {u: make("floor", t) if u.sort is INT else t})
        if t not in replace(leaf, {u: num(0)}).free and (found := _known_limit(context, t, outer)):
            growth, kind = context.prove(builtin("grows", lam(t, u))), found.proof.formula.op
            values = {"f": lam(t, outer), "g": lam(t, u), "L": found.proof.formula.args[-1]}
            composed = context.use(f"{kind}.compose", found.proof, growth, **values)
            return Limit(
                found.value, bridged(context, composed, builtin(kind, lam(t, leaf), *composed.formula.args[1:]))
            )
    raise Stuck


def _settled_branches(context: Context, t: Term, term: Term) -> Iterator[Proof]:
    """The branch that each `ite` takes, where its condition does not depend on `t` and is easily decided."""
    for choice in (u for u in subterms(term) if u.op == "ite" and not u.loose and t not in u.args[0].free):
        condition, *branches = choice.args
        for side, branch in zip((condition, negation(condition)), branches):
            if shown := context.check(side):
                yield smt(eq(choice, branch), shown, opaque=branches)
                break


def _after_simplifying(context: Context, t: Term, body: Term) -> Limit:
    """The limit of a term whose leaves, for large `t`, have closed forms."""
    point = large(context, lam(t, body))
    inner, term = point.context, lam(t, body)(point.x)
    survey = Survey(inner, term)
    for leaf in survey.simplify(term):
        if point.x in leaf.free and (
            equation := next(filter(None, (attempt(f, inner, leaf) for f in CLOSED_FORMS)), None)
        ):
            survey.equations[leaf] = equation
            survey.simplify(right(equation))
    same = survey.equation()
    if branches := list(_settled_branches(inner, point.x, right(same))):
        same = rewritten_right(same, *branches)
    if right(same) is term or len(context.effort.memory.setdefault("limits", [])) > 3:
        raise Stuck
    context.effort.memory["limits"].append(term)
    try:
        value, proof = limit_of(context, point.x, right(same))
    finally:
        context.effort.memory["limits"].pop()
    f, g = lam(t, body), lam(point.x, right(same))
    if isinstance(value, Term):
        return Limit(value, context.use("tends.same", point.closed(same), proof, f=f, g=g, L=value))
    target, source = term if value > 0 else -term, proof.formula.args[0]
    below = point.closed(smt(le(source(point.x), target), same))
    return Limit(value, context.use("grows.above", proof, below, f=source, g=lam(point.x, target)))


def tends(context: Context, goal: Term) -> Proof:
    t = context.fresh("t", REAL, goal)
    value, proof = limit_of(context, t, goal.args[0](t))
    if goal.op == "grows" or isinstance(value, int):
        if proof.formula is not goal:
            raise Stuck(goal)
        return proof
    return noted(bridged(context.having(proof), proof, goal), "limit", goal.args[0](t), value)


def limit_value(context: Context, leaf: Term) -> Proof | None:
    t = context.fresh("t", REAL, leaf)
    value, proof = limit_of(context, t, leaf.args[0](t))
    if value is leaf:
        value, proof = limit_of(context, t, leaf.args[0](t), trusting=False)
    if isinstance(value, int) or value is leaf:
        return None
    return context.use("lim.value", proof, f=leaf.args[0], L=value)


def limit_facts(context: Context, leaf: Term) -> Iterator[Proof | None]:
    """A limit that is known to exist has the sign of its terms."""
    exists = builtin("tends", leaf.args[0], leaf)
    if exists in context.facts:
        t = context.fresh("t", REAL, leaf)
        if sign := context.check(builtin("eventually", lam(t, le(0, leaf.args[0](t))))):
            yield context.use("tends.order", sign, f=lam(t, num(0)), g=leaf.args[0], L=0, K=leaf)


def _slope(context: Context, f: Term, x: Term) -> Proof:
    """Some `slope(f, x, d)`: by the rules where they apply, else from the definition."""
    from lemmacheck.search.steps import instantiate

    y = context.fresh("y", REAL, f, x)
    rule = attempt(lambda: instantiate(Proof("derive", [], f(y), y), {y: x}))
    shown = [context.check(c, 3000, LIGHT) for c in conditions(rule)] if rule else [None]
    if rule and all(shown):
        return detach(rule, *filter(None, shown))
    for condition, proof in zip(conditions(rule) if rule else [], shown):
        if not proof and not is_quantified(condition) and not context.check(negation(condition)):
            raise Split(condition)
    t = context.fresh("t", REAL, f, x)
    value = limit_of(context, t, right(unfolding(builtin("slope", f, x, 0))).args[0].args[0](t)).value
    if isinstance(value, int):
        raise Stuck
    same = unfolding(builtin("slope", f, x, value))
    return rewrite(same.formula.args[0], context.prove(right(same)), same)


def slope(context: Context, goal: Term) -> Proof:
    found = _slope(context, *goal.args[:2])
    return bridged(context.having(found), found, goal)


def derivative_value(context: Context, leaf: Term) -> Proof | None:
    f, x = leaf.args
    known = [
        fact
        for fact in context.of_kind("slope")
        if fact.formula.args[:2] == (f, x) and fact.formula.args[2] is not leaf
    ]
    found = known[0] if known else _slope(context, f, x)
    if leaf in subterms(found.formula.args[2]):
        return None
    return context.use("derivative.value", found, f=f, x=x, d=found.formula.args[2])


def plans(survey: Survey) -> Iterator[Plan]:
    """A contradiction from a limit that is said to exist, or a bound on a limit from the same bound on its terms."""
    context, goal = survey.context, survey.goal
    if goal is FALSE and available("grows.no-limit"):
        yield partial(_inconsistent, context)


def _inconsistent(context: Context) -> Proof:
    facts = [*context.of_kind("tends")]
    for fact in context.of_kind("slope"):
        same = unfolding(fact.formula)
        facts += context.having(rewrite(right(same), fact, same)).of_kind("tends")
    found = []
    for fact in dict.fromkeys(facts):
        f, value = fact.formula.args
        t = context.fresh("t", REAL, fact.formula)
        if limit := attempt(limit_of, context, t, f(t), False):
            if isinstance(limit.value, int):
                return smt(FALSE, fact, limit.proof, lemma("grows.no-limit", f=f, L=value))
            found.append(context.use("tends.unique", fact, limit.proof, f=f, L=value, K=limit.value))
    for fact in context.of_kind("eventually"):
        t = context.fresh("t", REAL, fact.formula)
        if opposite := context.check(builtin("eventually", lam(t, negation(fact.formula.args[0](t)))), 3000, LIGHT):
            point = Typical(context, "eventually", {}, t, [fact, opposite])
            absurd = point.closed(smt(FALSE, *(assume(p.formula.args[0](t)) for p in (fact, opposite))))
            return context.use("eventually.constant", absurd, c=FALSE)
    if proof := Survey(context.having(*found), FALSE).prove(1):
        return proof
    raise Stuck
