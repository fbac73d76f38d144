"""Integer variables: their powers, their relaxation to real ones, and small cases."""

from collections.abc import Sequence

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Stuck, attempt
from lemmacheck.search.polynomials import simplified
from lemmacheck.search.sampler import bound_on
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.scalar.variables import Prover, substituting
from lemmacheck.search.solver import entails
from lemmacheck.search.steps import (
    assume,
    available,
    conditions,
    converted,
    cut,
    detach,
    instantiate,
    lemma,
    rewrite,
    rewritten,
    right,
    smt,
)
from lemmacheck.syntax.build import eq, le, lt, negation
from lemmacheck.syntax.sorts import INT, REAL
from lemmacheck.syntax.terms import FALSE, ZERO, Term, fresh, make, num, ordered, replace, subterms


def _powers(region: Region, goal: Term) -> list[Term]:
    found = subterms(goal, *region.hypotheses)
    return [t for t in found if t.op == "pow" and t.args[1].sort is INT and t.args[1].free]


def _rewriting(
    region: Region, goal: Term, equations: Sequence[Proof], prover: Prover, keep: Sequence[Term] | None = None
) -> Proof:
    facts = [rewritten(assume(h), *equations) for h in (region.hypotheses if keep is None else keep)]
    target = right(converted(goal, *equations))
    return rewrite(goal, region.under(facts, lambda r: prover(r, target), []), *equations)


def _as_variables(region: Region, goal: Term, terms: Sequence[Term], facts: Sequence[Proof], prover: Prover) -> Proof:
    """Proves the goal for any real numbers in place of the terms."""
    taken, names = set(goal.free | region.variables), {}
    for term in terms:
        names[term] = fresh(term.data if term.op == "var" else "z", REAL, taken - {term})
        taken.add(names[term])
    general, target = Region.of(region.effort, (replace(f.formula, names) for f in facts)), replace(goal, names)
    if not general.allows(target):
        raise Stuck(goal)
    return cut(instantiate(prover(general, target), {name: term for term, name in names.items()}), facts)


def _by_lowest_powers(region: Region, goal: Term, prover: Prover) -> Proof:
    """Writes `x^(k + 2)` as `x^k*x^2`, and then takes `x^k` for a number like any other."""
    powers, equations = _powers(region, goal), []
    for power in powers:
        x, k = power.args
        gaps = {p: simplified(k - p.args[1]) for p in powers if p.args[0] is x}
        lowest = max((p for p in ordered(gaps) if gaps[p].op == "num"), key=lambda p: gaps[p].data)
        if lowest is not power:
            rule = lemma("power.shift", x=x, j=lowest.args[1], k=k, d=gaps[lowest])
            same = converted(power, Proof("ring", [], eq(k, lowest.args[1]))) if gaps[lowest] is ZERO else None
            equations.append(
                same or detach(rule, *(_among_integers(region, c) or region.prove(c, 0) for c in conditions(rule)))
            )
    if not equations:
        raise Stuck(goal)

    def generally(inner: Region, target: Term) -> Proof:
        left = _powers(inner, target)
        signs = [attempt(inner.prove, c(0, p), 0) for p in left for c in (lt, le) if inner.allows(c(0, p))]
        return _as_variables(inner, target, left, [*map(assume, inner.hypotheses), *filter(None, signs)], prover)

    return _rewriting(region, goal, equations, generally)


def _among_integers(region: Region, goal: Term) -> Proof | None:
    facts = [
        assume(h)
        for h in region.hypotheses
        if all(v.sort is INT for v in h.free) and not _powers(Region.of(region.effort, []), h)
    ]
    return attempt(entails, region.effort, goal, facts, 100)


def _without_negative_base(region: Region, goal: Term, power: Term, prover: Prover) -> Proof:
    from lemmacheck.search.scalar.prover import split

    x, k = power.args
    if x is num(-1):
        even = eq(num(2) * make("floor", k / 2), k)
        for condition, value in ((even, 1), (negation(even), -1)):
            if known := _among_integers(region, condition):
                same = smt(eq(power, value), known, lemma("power.alternating", k=k), opaque=[even])
                last = sum(p.args[0] is x for p in _powers(region, goal)) == 1
                keep = [h for h in region.hypotheses if not last or not any(t.op == "floor" for t in subterms(h))]
                return _rewriting(region, goal, [same], prover, keep)
        return split(region, le(k, even.args[0]), lambda r: relaxing(r, goal, prover) or prover(r, goal))
    if not region.allows(lt(x, 0)):
        return split(region, lt(x, 0), lambda r: prover(r, goal))
    same = detach(lemma("power.negative", x=x, k=k), region.prove(lt(x, 0)))
    return _rewriting(region, goal, [rewritten(same, smt(eq(-x, -x.data))) if x.op == "num" else same], prover)


def relaxing(region: Region, goal: Term, prover: Prover) -> Proof | None:
    """Treats integer variables as real ones; where that is false, first splits off the least value of one."""
    from lemmacheck.search.scalar.prover import split

    integers = [n for n in ordered(goal.free | region.variables) if n.sort is INT]
    if not integers:
        return None
    if available("power.shift") and (proof := attempt(_by_lowest_powers, region, goal, prover)):
        return proof
    for power in _powers(region, goal) if available("power.alternating") else ():
        if -1 in region.signs(power.args[0]):
            return _without_negative_base(region, goal, power, prover)
    facts = [_tightened(h) for h in region.hypotheses]
    if proof := attempt(_as_variables, region, goal, integers, facts, prover):
        return proof
    for n in (n for n in integers if n in goal.free or goal is FALSE):
        bounds = [b for f in facts if (b := bound_on(f.formula, n)) and b.slope.op == b.value.op == "num"]
        lows, highs = ([b.value.data for b in bounds if b.slope.data * sign > 0] for sign in (1, -1))
        low = max(lows).ceil() if lows else None
        if low is not None and (min(highs) - low <= 300 if highs else len(lows) <= 3 + 3 * region.effort.level):
            if highs and min(highs).floor() <= low:
                return substituting(region, goal, smt(eq(n, num(low)), *facts, mode="integer"), prover)
            return split(
                region, le(n, num((low + min(highs).floor()) // 2 if highs else low)), lambda r: prover(r, goal)
            )
    raise Stuck(goal)


def _tightened(h: Term) -> Proof:
    if h.op == "lt" and all(a.sort is INT for a in h.args):
        return smt(le(simplified(h.args[0] + 1), h.args[1]), assume(h))
    return assume(h)
