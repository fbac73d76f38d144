"""Induction on an integer variable."""

from collections.abc import Callable, Iterator
from functools import partial

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import attempt
from lemmacheck.search.general.context import FULL, Context
from lemmacheck.search.general.logic import Plan, split, with_facts
from lemmacheck.search.general.rules import leaves, named_terms
from lemmacheck.search.general.survey import Survey, gathered
from lemmacheck.search.polynomials import linear_in, simplified
from lemmacheck.search.sampler import bound_on, literals
from lemmacheck.search.steps import assume, available, chain, closed_over, detach, discharge, lemma, noted, rewrite, smt
from lemmacheck.syntax.build import conj, eq, implies, le, lt, span
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import ONE, Term, lam, num, ordered, replace, substitute, subterms, var

Advance = Callable[[Context, Term, Term], Proof]


def by_induction(
    context: Context, goal: Term, n: Term, start: Term, solve: Callable[[Context, Term], Proof], advance: Advance
) -> Proof:
    """Shows the goal at each `k` from `start` up to `n`, keeping all that is known about `n` itself."""
    if not context.check(le(start, n)):
        below = context.supposing(lt(n, start), lambda inner: solve(inner, goal))
        above = context.supposing(le(start, n), lambda inner: by_induction(inner, goal, n, start, solve, advance))
        return smt(goal, below, above, opaque=[goal])
    k = context.fresh("k", INT, goal, start)

    def claim(at: Term) -> Term:
        return implies(le(at, n), substitute(goal, {n: at}))

    base = discharge(le(start, n), noted(solve(context, first := substitute(goal, {n: start})), "base", first))
    within = conj([le(start, k), le(k + 1, n)])
    earlier = chain(claim(k).args[1], smt(le(k, n), assume(le(k + 1, n))), assume(claim(k)))
    inner = context.assuming(within).having(earlier)
    step = discharge(le(k + 1, n), noted(advance(inner, k, substitute(goal, {n: k + 1})), "step", claim(k).args[1]))
    rule = lemma("induction", p=lam(k, claim(k)), a=start, n=n)
    closed = closed_over([k], rule.formula.args[0].args[1].args[0](k).args[0], step)
    found = detach(rule, base, closed, context.prove(le(start, n)))
    return noted(detach(found, smt(le(n, n))), "induction", n, start)


def _is_recursive(survey: Survey) -> bool:
    """Whether the goal has the look of a recurrence: a product, a running sum, or a sequence at a variable index."""
    inner = [t for leaf in leaves(survey.goal) for t in subterms(leaf)]
    running = any(t.op in ("sum", "prod") and t.args[2].loose for t in inner)
    return running or any(
        t.op in ("prod", "factorial") or (t.op == "app" and t.args[1].free) for t in leaves(survey.goal)
    )


def _contractions(context: Context) -> Iterator[Proof | None]:
    """Each linear recurrence with constant coefficients, solved: the distance from its fixed point is geometric."""
    later, now = var("later#0"), var("now#0")
    for i, low, high, body in (r for f in context.facts if f.op == "forall" and (r := span(f, context.variables))):
        for fact in literals(body):
            terms = [t for t in leaves(fact) if i in t.free]
            if len(terms) != 2 or any(t.op != "app" or t.args[0] is not terms[0].args[0] for t in terms):
                continue
            terms = terms if simplified(terms[0].args[1] - terms[1].args[1]) is ONE else terms[::-1]
            sequence, (ahead, behind) = terms[0].args[0], (t.args[1] for t in terms)
            step = bound_on(replace(fact, dict(zip(terms, (later, now)))), later)
            line = step and simplified(ahead - behind) is ONE and linear_in(step.value, now)
            if not line or i in line[0].free | line[1].free or simplified(line[0]) is ONE:
                continue
            ends = {end: simplified(substitute(at, {i: k})) for end, at, k in (("a", behind, low), ("b", ahead, high))}
            for sign in (1, -1):
                f = lam(i, num(sign) * (sequence(i) - simplified(line[1] / (ONE - line[0]))))
                yield attempt(partial(context.use, "recurrence.linear", f=f, r=simplified(line[0]), **ends))


def early_plans(survey: Survey) -> Iterator[Plan]:
    return _plans(survey) if _is_recursive(survey) else iter(())


def late_plans(survey: Survey) -> Iterator[Plan]:
    if not _is_recursive(survey):
        yield from _plans(survey)
    elif survey.context.fuel == FULL and available("recurrence.linear"):
        yield partial(with_facts, survey, lambda: gathered(_contractions(survey.context)))


def _plans(survey: Survey) -> Iterator[Plan]:
    context, goal = survey.context, survey.goal
    if context.fuel < FULL or context.effort.memory.get("inductions", 0) > context.effort.level:
        return
    whole = survey.simplest(goal) if any(t.op == "call" for t in named_terms(goal)) else goal
    for n in _candidates(whole):
        for start in _starts(context, whole, n)[: 1 + context.effort.level + 1]:
            yield partial(_automatically, context, goal, n, start)


def _candidates(goal: Term) -> list[Term]:
    """Integer variables that are bounds of ranges, indices, exponents or arguments of factorials."""
    found: list[Term] = []
    for term in named_terms(goal):
        places = {"pow": term.args[1:], "app": term.args[1:], "factorial": term.args, "binomial": term.args}
        ends = term.args[:0:-1] if term.op in ("sum", "prod", "maximum") else places.get(term.op, ())
        found += [v for end in ends[:1] if end.sort is INT for v in ordered(end.free) if v.sort is INT]
        found += [v for end in ends[1:] if term.op == "binomial" for v in ordered(end.free) if v.sort is INT]
    found += [v for t in subterms(goal) if t.op == "pow" for v in ordered(t.args[1].free) if v.sort is INT]
    return list(dict.fromkeys(found))[:2]


def _starts(context: Context, goal: Term, n: Term) -> list[Term]:
    bounds = [b for f in context.facts if (b := bound_on(f, n)) and b.slope is num(1) and b.value.sort is INT]
    lows = [simplified(b.value + int(b.op == "lt")) for b in bounds]
    empty = [simplified(t.args[1] - 1 - (t.args[2] - n)) for t in named_terms(goal) if t.op in ("sum", "prod")]
    symbolic = [low for low in (*lows, *empty) if low.free and n not in low.free]
    numeric = sorted((low for low in lows if not low.free), key=lambda low: -low.data)[:1]
    starts = [*symbolic, *numeric] or [e for e in empty if n not in e.free]
    return list(dict.fromkeys([*starts, *(simplified(s + d) for d in (1, 2) for s in starts[:1])]))


def _automatically(context: Context, goal: Term, n: Term, start: Term) -> Proof:
    memory = context.effort.memory
    memory["inductions"] = memory.get("inductions", 0) + 1
    try:
        return by_induction(context, goal, n, start, lambda c, g: _small(c, g, n, start), lambda c, _, g: c.prove(g))
    finally:
        memory["inductions"] -= 1


def _small(context: Context, goal: Term, n: Term, start: Term) -> Proof:
    """The base case, or the few values below the start one at a time."""
    if n in goal.free:
        for gap in (1, 2):
            if context.check(eq(n, last := simplified(start - gap))):
                return rewrite(goal, context.prove(substitute(goal, {n: last})), context.prove(eq(n, last)))
        if context.check(le(start - 2, n)):
            return split(context, eq(n, simplified(start - 1)), lambda inner: _small(inner, goal, n, start))
    return context.prove(goal)
