"""The prover for any formula: take it apart, use a fact or a rule, or hand it to the tactic for its kind."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, takewhile

from lemmacheck.errors import SortError
from lemmacheck.kernel.evaluate import truth
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import FAILURES, Split, Stuck, attempt, first
from lemmacheck.search.general.abstraction import by_scalars
from lemmacheck.search.general.context import BARE, FACTS, FULL, LIGHT, Context
from lemmacheck.search.general.matching import Matcher
from lemmacheck.search.general.rules import is_quantified, leaves, may_match, named_terms
from lemmacheck.search.general.survey import VALUES, Survey, gathered, instance
from lemmacheck.search.polynomials import difference, transcendentals
from lemmacheck.search.roots import roots
from lemmacheck.search.sampler import bound_on, literals
from lemmacheck.search.solver import by_ring
from lemmacheck.search.steps import (
    assume,
    by_cases,
    chain,
    converted,
    cut,
    discharge,
    evaluated,
    generalise,
    noted,
    reflexive,
    rewrite,
    rewritten,
    right,
    smt,
    symmetric,
    unfolding,
    witnessed,
)
from lemmacheck.syntax.build import conj, conjuncts, eq, implies, negation, span
from lemmacheck.syntax.sorts import BOOL, REAL
from lemmacheck.syntax.terms import FALSE, ONE, ZERO, Term, make, num, ordered, substitute, subterms

Plan = Callable[[], Proof]
GOALS: dict[str, list[Callable[[Context, Term], Proof]]] = {}
"""The tactics for each notion that is a formula."""
PLANS: list[Callable[[Survey], Iterator[Plan]]] = []
"""Ways to go on with a comparison that the facts gathered about its leaves do not settle."""
CLOSED: list[Callable[[Context, Term], Proof]] = []
"""Shortcuts for goals without variables."""
MAX_NESTING = 45
DEPTHS = (2.5, 3.5, 5)
SHARES = (2_500, 9_000, 30_000)
"""The work allowed to one plan at each level, so that the next gets its turn."""


def prove(context: Context, goal: Term) -> Proof:
    if known := context.recall(goal):
        return known
    effort, key = context.effort, ("failed", goal)
    active: list[tuple[Term, int]] = effort.memory.setdefault("goals", [])
    tried = context.memory.get(key, (-1, -1))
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
    except FAILURES as failure:
        context.memory[key] = (effort.level, context.fuel)
        stuck = failure if isinstance(failure, Stuck) else Stuck()
        raise Stuck(
            stuck.goal if goal.op in ("and", "implies", "forall", "almost") and stuck.goal is not None else goal
        ) from None
    finally:
        active.pop()
    return context.remember(goal, proof)


def split(context: Context, condition: Term, tactic: Callable[[Context], Proof]) -> Proof:
    for x in ordered(condition.free)[::-1] if condition.op == "eq" and condition.args[0].op != "var" else ():
        if (bound := bound_on(condition, x)) and bound.slope.op == "num" and bound.value.sort.fits(x.sort):
            condition = eq(x, bound.value)
            break
        if len(condition.free) == 1 and x.sort is REAL and len(found := roots(difference(condition), x)) == 1:
            condition = eq(x, found[0])
    sides = (condition, negation(condition))
    if any(side in context.facts for side in sides):
        raise Stuck
    holding, failing = (noted(tactic(context.assuming(side)), "case", side) for side in sides)
    return by_cases(condition, holding, failing)


def _prove(context: Context, goal: Term) -> Proof:
    op, args = goal.op, goal.args
    if closing := context.effort.memory.get(("closing", goal)):
        return closing(context)  # type: ignore[no-any-return]
    if not goal.free and truth(goal, steps=50_000, precisions=(128, 1024)):
        return evaluated(goal)
    for tactic in CLOSED if not goal.free else ():
        if proof := attempt(tactic, context, goal):
            return proof
    if op in ("and", "true"):
        shown: list[Proof] = []
        for part in conjuncts(goal):
            shown.append(prove(context, part))
            context = context.having(shown[-1]) if is_quantified(part) or leaves(part) else context
        return chain(goal, *shown)
    if op == "implies":
        return context.supposing(args[0], lambda inner: _or_absurd(inner, args[1]))
    if op == "forall" and (cases := _short_range(context, goal)):
        return cases
    if op == "forall":
        x = context.fresh(args[0].hint, args[0].data, goal)
        return generalise(x, prove(context, args[0](x)))
    if op == "eq" and args[0] is args[1]:
        return reflexive(args[0])
    if op == "eq" and (same := by_ring(goal)):
        return same
    if op == "eq" and args[0].sort is BOOL and is_quantified(goal):
        return smt(goal, prove(context, implies(*args)), prove(context, implies(*args[::-1])))
    if op == "eq" and args[0].op == "lam":
        return context.apply(Proof("congruence", [], *args))
    if any(leaf.data is not None for leaf in leaves(goal)) and (proof := _at_value(context, goal)):
        return proof
    if (reductions := list(_reductions(context, goal))) and (
        proof := attempt(prove, context, right(converted(goal, *reductions)))
    ):
        return rewrite(goal, proof, *reductions)
    choices = [t for t in named_terms(goal) if t.op == "ite" and _is_logical(t.args[0])]
    if choices and context.fuel >= FACTS and (proof := attempt(_by_choice, context, goal, choices[0])):
        return proof
    if not is_quantified(goal):
        return (context.fuel >= LIGHT and _stated(context, goal)) or compare(context, goal)
    remained = goal
    for plan in _structured(context, goal):
        try:
            return plan()
        except Split:
            raise
        except FAILURES as failure:
            remained = (
                failure.goal if isinstance(failure, Stuck) and failure.goal is not None and op == "almost" else remained
            )
    raise Stuck(remained)


def _at_value(context: Context, goal: Term) -> Proof | None:
    """Puts in the value of a variable that is known to have a simple one, in the goal and in the facts."""
    for fact in context.of_kind("eq"):
        x, value = fact.formula.args
        if (
            x.op == "var"
            and x in goal.free
            and x not in value.free
            and value.order[0] <= 3
            and not leaves(value)
            and value.sort.fits(x.sort)
        ):
            changed = [
                rewritten(f, fact) for formula, f in context.facts.items() if x in formula.free and f is not fact
            ]
            inner = context.having(*(f for f in changed if leaves(f.formula)))
            return attempt(lambda: rewrite(goal, prove(inner, substitute(goal, {x: value})), fact))  # noqa: B023
    return None


def _is_logical(condition: Term) -> bool:
    return any(leaf.sort is BOOL for leaf in leaves(condition))


def _by_choice(context: Context, goal: Term, choice: Term) -> Proof:
    """Removes a condition that the scalar prover cannot read: by what is known of it, or by taking both cases."""
    condition = choice.args[0]
    for side, branch in ((condition, choice.args[1]), (negation(condition), choice.args[2])):
        if known := context.check(side, fuel=BARE if is_quantified(side) else FACTS):
            same = smt(eq(choice, branch), known)
            return rewrite(goal, prove(context, right(converted(goal, same))), same)
    if context.fuel < LIGHT or not (is_quantified(condition) or transcendentals(goal)):
        raise Stuck(goal)
    return split(context, condition, lambda inner: _by_choice(inner, goal, choice))


def _stated(context: Context, goal: Term) -> Proof | None:
    """The goal as an instance of a rule, word for word."""
    for rule in (r for r in context.rules if leaves(goal) and may_match(r.conclusion, goal)):
        match = rule.matcher.match(rule.conclusion, goal)
        if match and len(match.values) == len(rule.variables) and attempt(match.into, rule.conclusion) is goal:
            proof, conditions = rule.at(match)
            shown = list(takewhile(bool, (context.check(condition) for condition in conditions)))
            if len(shown) == len(conditions):
                return cut(proof, filter(None, shown))
    return None


def _reductions(context: Context, goal: Term) -> Iterator[Proof]:
    """Known equations that shorten points of abstract spaces in the goal, which no arithmetic can reason about."""
    for term in (t for t in named_terms(goal) if t.sort.variables and t.op != "ite"):
        stated = [f for f in context.of_kind("eq") if term in f.formula.args]
        found = [f if f.formula.args[0] is term else symmetric(f) for f in stated]
        for rule in context.rules:
            pattern = rule.conclusion.args[0] if rule.conclusion.op == "eq" else ZERO
            match = may_match(pattern, term) and rule.matcher.match(pattern, term)
            if match and len(match.values) == len(rule.variables) and (fact := instance(context, rule, match)):
                found.append(fact)
        yield from islice((f for f in found if f.formula.args[0] is term and right(f).order < term.order), 1)


def _short_range(context: Context, goal: Term) -> Proof | None:
    """A quantifier over a few given integers, one at a time."""
    ranged = span(goal, context.variables)
    if not ranged or not ranged[1].op == ranged[2].op == "num" or not 0 <= ranged[2].data - ranged[1].data < 6:
        return None
    i, low, high, body = ranged
    branching = is_quantified(body) and any(t.op == "ite" for t in subterms(body))
    if not (branching or ((low is high or not goal.free) and leaves(body))):
        return None
    values = [num(k) for k in range(int(low.data.p), int(high.data.p) + 1)]
    cases = [
        discharge(eq(i, k), rewrite(body, prove(context, substitute(body, {i: k})), assume(eq(i, k)))) for k in values
    ]
    return generalise(i, smt(goal.args[0](i), *cases, opaque=[body], mode="integer"))


def _or_absurd(context: Context, goal: Term) -> Proof:
    """The goal, or else a contradiction among the scalar facts, which a new hypothesis may have brought."""
    try:
        return prove(context, goal)
    except Stuck:
        if absurd := context.check(FALSE, fuel=-1):
            return smt(goal, absurd, opaque=[goal][: goal is not FALSE])
        raise


def _structured(context: Context, goal: Term) -> Iterator[Plan]:
    op, args = goal.op, goal.args
    yield from _backwards(context, goal)
    if context.unfolds(goal):
        equation = unfolding(goal)
        yield lambda: rewrite(goal, prove(context, right(equation)), equation)
    elif op == "or":
        yield from (lambda option=option: smt(goal, prove(context, option)) for option in args)
        yield lambda: smt(goal, prove(context, implies(conj(map(negation, args[:-1])), args[-1])))
    elif op == "not":
        if args[0].op in ("and", "implies", "or", "not"):
            yield lambda: smt(goal, prove(context, _denied(args[0])))
        yield from (partial(tactic, context, goal) for tactic in GOALS.get(f"not {args[0].op}", []))
        yield lambda: smt(goal, context.supposing(args[0], lambda inner: prove(inner, FALSE)))
    elif op == "exists":
        yield from (partial(_with_value, context, goal, value) for value in islice(_values(context, goal), 12))
    elif op == "ite":
        yield lambda: smt(goal, prove(context, conj([implies(args[0], args[1]), implies(negation(args[0]), args[2])])))
    yield from (partial(tactic, context, goal) for tactic in GOALS.get(op, []))
    if any(goal in leaves(f) for f in context.facts if f.op in ("or", "not", "implies", "eq")):
        yield partial(compare, context, goal)


def _denied(formula: Term) -> Term:
    op, args = formula.op, formula.args
    if op in ("not", "implies"):
        return args[0] if op == "not" else conj([args[0], negation(args[1])])
    return make("or" if op == "and" else "and", *map(negation, args))


def _with_value(context: Context, goal: Term, value: Term) -> Proof:
    return witnessed(goal, value, prove(context.light, goal.args[0](value)))


def _values(context: Context, goal: Term) -> Iterator[Term]:
    """Terms that may satisfy an existential goal."""
    x = context.fresh("x", goal.args[0].data, goal)
    body = goal.args[0](x)
    survey = Survey(context, goal)
    survey.curious = False
    survey.instantiate()
    pool = list(dict.fromkeys(t for f in (*context.facts, *survey.facts) for t in (f, *named_terms(f))))
    matcher, pieces = Matcher({x}, False), literals(body)
    patterns = [p for p in (*pieces, *named_terms(body)) if x in p.free]
    found = [b.value for p in pieces if p.op == "eq" and (b := bound_on(p, x))]
    found += [
        m.values[x] for p in patterns for t in pool if may_match(p, t) and (m := matcher.match(p, t)) and m.values
    ]
    bounds = [b for p in pieces if p.op != "eq" and (b := bound_on(p, x))]
    found += [(a.value + b.value) / 2 for a, b in zip(bounds, bounds[1:])]
    found += [b.value if b.op == "le" else b.value + b.slope for b in bounds]
    found += [*(t for t in pool if t.op == "some"), *ordered(goal.free), *ordered(context.variables), ZERO, ONE]
    yield from (value for value in dict.fromkeys(found) if value.sort.fits(x.sort))
    if not x.sort.is_number:
        yield x


def _backwards(context: Context, goal: Term) -> Iterator[Plan]:
    """Uses of a fact or a rule whose conclusion looks like the goal."""
    if goal.op in ("tends", "slope", "follows", "call"):
        for formula, fact in context.facts.items():
            if (formula.op, formula.data) == (goal.op, goal.data) and formula.args[0] is goal.args[0]:
                yield partial(bridged, context, fact, goal)
    equations = [f for f in context.of_kind("eq") if f.formula.args[0].op == "lam"]
    for fact in context.of_kind(goal.op) if equations else ():
        if right(converted(fact.formula, *equations)) is right(converted(goal, *equations)):
            yield partial(rewrite, goal, fact, *equations)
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
    if context.fuel <= BARE:
        raise Stuck(goal)
    asked = effort.memory.setdefault("splits", [])
    before = len(asked)
    costly = [leaf for leaf in leaves(goal) if leaf.op in VALUES]
    if (
        costly
        and (context.rules or any(leaf in leaves(f) for f in survey.facts for leaf in costly))
        and (proof := _at_a_glance(context, goal))
    ):
        return proof
    survey.visit(goal)
    survey.curious = context.fuel >= LIGHT
    survey.same_functions()
    rounds = [
        survey.instantiate,
        survey.pair_up,
        survey.visit_facts,
        survey.same_functions,
        survey.instantiate,
        survey.pair_up,
    ]
    rounds += [survey.instantiate, survey.congruences] if context.fuel >= LIGHT else []
    for k, gather in enumerate(rounds):
        gather()
        if k in (1, 5, 7) and (proof := survey.prove(0)):
            return proof
    plans: list[Plan] = [partial(_deeply, survey, depth)]
    if context.fuel >= LIGHT:
        requests = [c for c in dict.fromkeys(asked[before:]) if c.free <= context.variables | goal.free]
        plans += [partial(split, context, c, lambda inner: prove(inner, goal)) for c in requests[:1]]
    del asked[before:]
    groups: Iterable[Iterable[Plan]] = (plans, *(gather(survey) for gather in PLANS if context.fuel >= LIGHT))
    share = SHARES[min(effort.level, 2)] if context.fuel < FULL or survey.leaves else 1 << 50
    return first((partial(_limited, context, share, plan) for group in groups for plan in group), goal)


def _at_a_glance(context: Context, goal: Term) -> Proof | None:
    """From the stated facts and rules, before any sum or integral is worked out."""
    survey = Survey(context, goal)
    survey.curious = False
    survey.visit(goal)
    survey.instantiate()
    survey.visit_facts()
    survey.pair_up(("factorial",))
    return survey.prove(0)


def _limited(context: Context, work: int, plan: Plan) -> Proof:
    with context.effort.within(work):
        return plan()


def with_facts(survey: Survey, gather: Callable[[], list[Proof | None]]) -> Proof:
    """The goal, if these facts are new and settle it. They stay in the survey either way."""
    if facts := [fact for fact in gather() if fact]:
        survey.add(*facts)
        survey.pair_up()
        survey.instantiate()
        return _deeply(survey, DEPTHS[min(survey.context.effort.level, 2)])
    raise Stuck(survey.goal)


def with_each[T](survey: Survey, facts: Callable[[T], Iterable[Proof | None]], items: Iterable[T]) -> Proof:
    """The same, with the facts about each of some items."""
    return with_facts(survey, lambda: [fact for item in items for fact in gathered(facts(item))])


def _deeply(survey: Survey, depth: float) -> Proof:
    if proof := survey.prove(depth):
        return proof
    raise Stuck(survey.goal)
