"""The prover for any formula: take it apart, use a fact or a rule, or hand it to the tactic for its kind."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from lemmacheck.errors import SortError
from lemmacheck.kernel.evaluate import truth
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Split, Stuck, attempt, first
from lemmacheck.search.general.abstraction import by_scalars
from lemmacheck.search.general.context import FULL, LIGHT, Context
from lemmacheck.search.general.matching import Matcher
from lemmacheck.search.general.rules import is_quantified, leaves, may_match, named_terms
from lemmacheck.search.general.survey import Survey
from lemmacheck.search.sampler import bound_on, literals
from lemmacheck.search.steps import (
    by_cases,
    chain,
    cut,
    evaluated,
    generalise,
    noted,
    reflexive,
    rewrite,
    right,
    smt,
    unfolding,
    witnessed,
)
from lemmacheck.syntax.build import conj, conjuncts, implies, negation
from lemmacheck.syntax.sorts import BOOL
from lemmacheck.syntax.terms import FALSE, ONE, ZERO, Term, make, ordered

Plan = Callable[[], Proof]
GOALS: dict[str, Callable[[Context, Term], Proof]] = {}
"""The tactic for each notion that is a formula."""
PLANS: list[Callable[[Survey], Iterator[Plan]]] = []
"""Ways to go on with a comparison that the facts gathered about its leaves do not settle."""
MAX_NESTING = 45
DEPTHS = (2.5, 3.5, 5)


def prove(context: Context, goal: Term) -> Proof:
    if known := context.recall(goal):
        return known
    effort, key = context.effort, ("failed", goal)
    active: list[tuple[Term, int]] = effort.memory.setdefault("goals", [])
    tried = context.memory.get(key, (-1, -1))
    assert isinstance(tried, tuple)
    mark = (goal, len(context.assumptions))
    if (tried[0] >= effort.level and tried[1] >= context.fuel) or mark in active or len(active) > MAX_NESTING:
        raise Stuck(goal)
    effort.tick()
    active.append(mark)
    try:
        try:
            proof = _prove(context, goal)
        except Split as request:
            proof = split(context, request.condition, lambda c: prove(c, goal))
    except Stuck as stuck:
        context.memory[key] = (effort.level, context.fuel)
        raise Stuck(
            stuck.goal if goal.op in ("and", "implies", "forall", "almost") and stuck.goal is not None else goal
        ) from None
    finally:
        active.pop()
    return context.remember(goal, proof)


def split(context: Context, condition: Term, tactic: Callable[[Context], Proof]) -> Proof:
    sides = (condition, negation(condition))
    if any(side in context.facts for side in sides):
        raise Stuck
    return by_cases(condition, *(noted(tactic(context.assuming(side)), "case", side) for side in sides))


def _prove(context: Context, goal: Term) -> Proof:
    op, args = goal.op, goal.args
    if not goal.free and truth(goal, steps=50_000, precisions=(128, 1024)):
        return evaluated(goal)
    if op in ("and", "true"):
        shown: list[Proof] = []
        for part in conjuncts(goal):
            shown.append(prove(context, part))
            context = context.having(shown[-1]) if is_quantified(part) or leaves(part) else context
        return chain(goal, *shown)
    if op == "implies":
        return context.supposing(args[0], lambda inner: _or_absurd(inner, args[1]))
    if op == "forall":
        x = context.fresh(args[0].hint, args[0].data, goal)
        return generalise(x, prove(context, args[0](x)))
    if op == "eq" and args[0] is args[1]:
        return reflexive(args[0])
    if op == "eq" and args[0].sort is BOOL and is_quantified(goal):
        return smt(goal, prove(context, implies(*args)), prove(context, implies(*args[::-1])))
    if op == "eq" and args[0].op == "lam":
        return context.apply(Proof("congruence", [], *args))
    if not is_quantified(goal):
        return compare(context, goal)
    return first(_structured(context, goal), goal) if op != "almost" else _or_rules(context, goal)


def _or_absurd(context: Context, goal: Term) -> Proof:
    """The goal, or else a contradiction among the scalar facts, which a new hypothesis may have brought."""
    try:
        return prove(context, goal)
    except Stuck:
        plain = [f for formula, f in context.facts.items() if not is_quantified(formula)]
        if absurd := attempt(by_scalars, context.effort, plain, FALSE, 0):
            return smt(goal, absurd, opaque=[goal][: goal is not FALSE])
        raise


def _or_rules(context: Context, goal: Term) -> Proof:
    try:
        return GOALS[goal.op](context, goal)
    except Stuck:
        if proof := attempt(first, _backwards(context, goal)):
            return proof
        raise


def _structured(context: Context, goal: Term) -> Iterator[Plan]:
    op, args = goal.op, goal.args
    yield from _backwards(context, goal)
    if op == "call":
        equation = unfolding(goal)
        yield lambda: rewrite(goal, prove(context, right(equation)), equation)
    elif op == "or":
        yield from (lambda option=option: smt(goal, prove(context, option)) for option in args)  # type: ignore[misc]
        yield lambda: smt(goal, prove(context, implies(conj(map(negation, args[:-1])), args[-1])))
    elif op == "not":
        if args[0].op == "and":
            yield lambda: smt(goal, prove(context, make("or", *map(negation, args[0].args))))
        if f"not {args[0].op}" in GOALS:
            yield partial(GOALS[f"not {args[0].op}"], context, goal)
        yield lambda: smt(goal, context.supposing(args[0], lambda inner: prove(inner, FALSE)))
    elif op == "exists":
        yield from (partial(_with_value, context, goal, value) for value in islice(_values(context, goal), 12))
    elif op == "ite":
        yield lambda: smt(goal, prove(context, conj([implies(args[0], args[1]), implies(negation(args[0]), args[2])])))
    if op in GOALS:
        try:
            proof = GOALS[op](context, goal)
            yield lambda: proof
        except Split:
            raise
        except Stuck:
            pass
    if any(goal in leaves(f) for f in context.facts if f.op in ("or", "not", "implies", "eq")):
        yield partial(compare, context, goal)


def _with_value(context: Context, goal: Term, value: Term) -> Proof:
    return witnessed(goal, value, prove(context.light, goal.args[0](value)))


def _values(context: Context, goal: Term) -> Iterator[Term]:
    """Terms that may satisfy an existential goal."""
    x = context.fresh("x", goal.args[0].data, goal)
    body = goal.args[0](x)
    pool = list(dict.fromkeys(t for f in context.facts for t in (f, *named_terms(f))))
    matcher, pieces = Matcher({x}, False), literals(body)
    patterns = [p for p in (*pieces, *named_terms(body)) if x in p.free]
    found = [b.value for p in pieces if p.op == "eq" and (b := bound_on(p, x))]
    found += [
        m.values[x] for p in patterns for t in pool if may_match(p, t) and (m := matcher.match(p, t)) and m.values
    ]
    bounds = [b for p in pieces if p.op != "eq" and (b := bound_on(p, x))]
    found += [(a.value + b.value) / 2 for a, b in zip(bounds, bounds[1:])]
    found += [b.value if b.op == "le" else b.value + b.slope for b in bounds]
    found += [*ordered(goal.free), *ordered(context.variables), ZERO, ONE]
    yield from (value for value in dict.fromkeys(found) if value.sort.fits(x.sort))
    if not x.sort.is_number:
        yield x


def _backwards(context: Context, goal: Term) -> Iterator[Plan]:
    """Uses of a fact or a rule whose conclusion looks like the goal."""
    if goal.op in ("tends", "slope", "follows", "call"):
        for formula, fact in context.facts.items():
            if (formula.op, formula.data) == (goal.op, goal.data) and formula.args[0] is goal.args[0]:
                yield partial(bridged, context, fact, goal)
    rules = [rule for rule in context.rules if may_match(rule.conclusion, goal)]
    pool = list(dict.fromkeys(t for f in context.facts for t in (f, *named_terms(f)))) if rules else []
    named = {v.data: v for v in context.variables | goal.free}
    depth = sum(g.op == goal.op for g, _ in context.effort.memory["goals"])
    for rule in rules if depth <= 4 else []:
        if start := rule.matcher.match(rule.conclusion, goal):
            for match in islice(rule.completions(start, pool, named), 6):
                try:
                    yield partial(_applied, context, *rule.at(match), goal)
                except SortError:
                    continue


def _applied(context: Context, proof: Proof, conditions: list[Term], goal: Term) -> Proof:
    shown = [prove(context.light, c) for c in sorted(conditions, key=is_quantified)]
    return bridged(context, cut(proof, shown), goal)


def bridged(context: Context, fact: Proof, goal: Term) -> Proof:
    """The goal from a fact that differs from it only in arguments that are provably equal."""
    if fact.formula is goal:
        return fact
    return rewrite(goal, fact, context.apply(Proof("congruence", [], fact.formula, goal)))


def compare(context: Context, goal: Term) -> Proof:
    """A formula without quantifiers, from more and more facts about its leaves."""
    effort, survey = context.effort, Survey(context, goal)
    depth = DEPTHS[min(effort.level, 2)] if context.fuel >= LIGHT else 1
    simple = not leaves(goal) and not context.rules and not any(map(leaves, survey.facts))
    if simple and goal is not FALSE:
        return by_scalars(effort, list(survey.facts.values()), goal, depth)
    if proof := survey.prove(0):
        return proof
    asked = effort.memory.setdefault("splits", [])
    before = len(asked)
    survey.visit(goal)
    rounds = [survey.instantiate, survey.pair_up, survey.visit_facts, survey.instantiate, survey.pair_up]
    rounds += [survey.instantiate, survey.congruences] if context.fuel >= LIGHT else []
    for k, gather in enumerate(rounds):
        gather()
        if k in (1, 4, 6) and (proof := survey.prove(0)):
            return proof
    plans = [partial(_deeply, survey, depth)]
    if context.fuel >= LIGHT:
        requests = [c for c in dict.fromkeys(asked[before:]) if c.free <= context.variables | goal.free]
        plans += [partial(split, context, c, lambda inner: prove(inner, goal)) for c in requests[:1]]
    del asked[before:]
    return first(
        (plan for group in (plans, *(g(survey) for g in PLANS if context.fuel >= LIGHT)) for plan in group), goal
    )


def _deeply(survey: Survey, depth: float) -> Proof:
    effort = survey.context.effort
    with effort.within((effort.ceiling - effort.spent) // (3 if survey.leaves and survey.context.fuel == FULL else 1)):
        if proof := survey.prove(depth):
            return proof
    raise Stuck(survey.goal)
