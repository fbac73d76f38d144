"""Changes to the variables of a scalar problem: solving equations, forgetting integrality, projecting, substituting."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, permutations

from flint import arb, fmpq

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Split, Stuck, attempt
from lemmacheck.search.points import Points
from lemmacheck.search.polynomials import atoms_of, difference, linear_in, negated, power, simplified, transcendentals
from lemmacheck.search.roots import roots
from lemmacheck.search.sampler import bound_on
from lemmacheck.search.scalar.normal import identity, normalise
from lemmacheck.search.scalar.region import Region, gap
from lemmacheck.search.steps import (
    assume,
    converted,
    cut,
    instantiate,
    noted,
    rewrite,
    rewritten,
    rewritten_right,
    right,
    smt,
    symmetric,
)
from lemmacheck.syntax.build import conj, disj, eq, le, lt
from lemmacheck.syntax.sorts import REAL
from lemmacheck.syntax.terms import ONE, Term, fresh, make, num, ordered, substitute

Prover = Callable[[Region, Term], Proof]


def substituting(region: Region, goal: Term, equation: Proof, prover: Prover, without: Term | None = None) -> Proof:
    x, value = equation.formula.args
    changed = [rewritten(assume(h), equation) for h in region.hypotheses if x in h.free and h is not without]
    kept = [h for h in region.hypotheses if x not in h.free]
    proof = region.under(changed, lambda r: tidying(r, substitute(goal, {x: value}), prover), kept)
    return noted(rewrite(goal, proof, equation), "substitute", equation.formula)


def without_definitions(region: Region, goal: Term, prover: Prover) -> Proof | None:
    """Substitutes, all at once, the hypotheses that give a variable as a term in the others."""
    facts, same, used = {h: assume(h) for h in region.hypotheses}, converted(goal), []
    for h in sorted(region.hypotheses, key=lambda h: -h.order[0]):
        formula = facts[h].formula
        for x, value in (formula.args, formula.args[::-1]) if formula.op == "eq" else ():
            if (
                x.op == "var"
                and x.sort.is_number
                and x not in value.free
                and (value.sort.fits(x.sort) or x.data.startswith("leaf#"))
            ):
                equation = facts[h] if x is formula.args[0] else symmetric(facts[h])
                others = {k: f for k, f in facts.items() if k is not h}
                changed = attempt(lambda e, fs: {k: rewritten(f, e) for k, f in fs.items()}, equation, others)
                if changed is not None and (further := attempt(rewritten_right, same, equation)):
                    facts, same = changed, further
                    used.append(equation.formula)
                    break
    if not used:
        return None
    changed_facts = [f for h, f in facts.items() if f.formula is not h]
    proof = region.under(
        changed_facts, lambda r: prover(r, right(same)), [h for h, f in facts.items() if f.formula is h]
    )
    return noted(rewrite(goal, proof, same), "substitute", conj(used))


def eliminating(region: Region, goal: Term, prover: Prover) -> Proof | None:
    """Solves an equation among the hypotheses for a variable, or splits it into the cases of its factors."""
    for h in region.hypotheses:
        flat = h.op == "le" and h.free and region.points().size and region.signs(difference(h)) == {0}
        if flat and not transcendentals(h) and (equation := attempt(_asked, region, eq(*h.args))):
            kept = [k for k in region.hypotheses if k is not h]
            return region.under([equation], lambda r: prover(r, goal), kept)
    equations = [h for h in region.hypotheses if h.op == "eq" and h.args[0].sort.is_number and h.free]
    for h in equations:
        for x in sorted(ordered(h.free), key=lambda v: (v not in h.args, v in goal.free)):
            bound = bound_on(h, x)
            if bound is None or not bound.value.sort.fits(x.sort):
                continue
            value = h.args[x is h.args[0]] if x in h.args else bound.value
            if equation := attempt(_solved, region, h, x, value):
                return substituting(region, goal, equation, prover, h)
    for h in equations:
        for x in (v for v in ordered(h.free) if v.sort is REAL):
            options = [eq(x, r) for r in roots(difference(h), x)]
            options = [
                o for o in options if not region.points(o).size or {True, None} & set(region.points(o).truths(o))
            ]
            if len(options) == 1 and (equation := attempt(_solved, region, h, *options[0].args)):
                return substituting(region, goal, equation, prover, h)
            if len(options) > 1 and (cases := attempt(_asked, region, disj(options))):
                return region.under([cases], lambda r: prover(r, goal), [k for k in region.hypotheses if k is not h])
    return None


def _asked(region: Region, goal: Term) -> Proof:
    from lemmacheck.search.scalar.prover import by_solver

    if proof := by_solver(region, goal):
        return proof
    raise Stuck(goal)


def _solved(region: Region, h: Term, x: Term, value: Term) -> Proof:
    """That `x = value`, from the equation `h`: at any other value the equation fails."""
    if proof := attempt(_asked, region, eq(x, value)):
        return proof
    if not transcendentals(h):
        raise Stuck
    rest = Region.of(region.effort, (k for k in region.hypotheses if k is not h))
    ruled_out = [rest.prove(make("implies", side, make("not", h)), 1) for side in (lt(x, value), lt(value, x))]
    return smt(eq(x, value), assume(h), *ruled_out, opaque=[h, value][: 1 + (value.op != "num")])


def tidying(region: Region, goal: Term, prover: Prover) -> Proof:
    """Replaces each hypothesis by the signs of its factors, where those are fixed and say as much."""
    facts, kept = [], []
    for h in region.hypotheses:
        simple = h.order[0] <= 3 and h.free or h.op not in ("lt", "le", "not") or not region.points().size
        found = None if simple or h.op == "not" and h.args[0].op != "eq" else attempt(_factor_signs, region, h)
        if found is None:
            kept.append(h)
        else:
            facts += found
    return region.under(facts, lambda r: prover(r, goal), kept)


def _factor_signs(region: Region, h: Term) -> list[Proof]:
    facts = []
    constant, factors = normalise(Region.of(region.effort, region.hypotheses, 0), gap(h)).factors
    if constant == 0 and h.op != "le":
        raise Stuck
    for factor, _ in factors:
        signs = region.signs(factor)
        if {1, -1} <= signs or (0 in signs and len(factors) > 1):
            raise Stuck
        positive = negated(factor) if -1 in signs else factor
        if factor.free and factor.op != "exp":
            strict = None if 0 in signs else attempt(_asked, region, lt(0, positive))
            facts.append(strict or _asked(region, le(0, positive)))
    return facts


def projecting(region: Region, goal: Term, prover: Prover) -> Proof | None:
    """Drops the variables that the goal does not mention, keeping what their bounds say about the others."""
    for x in ordered(region.variables - goal.free):
        own = [h for h in region.hypotheses if x in h.free]
        sides: dict[int, list[tuple[Term, str]]] = {1: [], -1: []}
        for h in own:
            if (bound := bound_on(h, x)) and len(signs := region.signs(bound.slope)) == 1 and 0 not in signs:
                sides[signs.pop()].append((bound.value, bound.op))
        wanted = [
            make("lt" if "lt" in (p, q) else "le", a, b) for a, p in sides[1] for b, q in sides[-1] if a.free or b.free
        ]
        kept = [h for h in region.hypotheses if x not in h.free]
        for implied in ([w for w in wanted if not transcendentals(w) or any(a.op == "var" for a in w.args)], wanted):
            facts = [f for w in implied if (f := attempt(region.prove, w, 0))]
            if Region.of(region.effort, [*kept, *(f.formula for f in facts)]).allows(goal):
                return region.under(facts, lambda r: prover(r, goal), kept)
    return None


def _changes(term: Term, taken: frozenset[Term]) -> Iterator[tuple[Term, dict[Term, tuple[Term, Term, Term]]]]:
    """A variable that may drop out, and for some others: a new variable, its meaning, and the old one through it."""
    variables = ordered(term.free)

    def change(x: Term, meaning: Term, inverse: Callable[[Term], Term], k: int = 0) -> tuple[Term, Term, Term]:
        u = fresh("uvw"[k % 3] * (1 + k // 3), REAL, taken)
        return u, meaning, inverse(u)

    for size in range(min(len(variables), 4), 1, -1):
        for group in combinations(variables, size):
            for y in group[::-1]:
                others = list(enumerate(x for x in group if x is not y))
                yield y, {x: change(x, x / y, lambda u, y=y: u * y, k) for k, x in others}  # type: ignore[misc]
                yield y, {x: change(x, x - y, lambda u, y=y: u + y, k) for k, x in others}  # type: ignore[misc]
    for x, y in permutations(variables, 2):
        for k in (-1, 2, -2):
            yield y, {x: change(x, x * power(y, -k), lambda u, y=y, k=k: u * power(y, k))}  # type: ignore[misc]
    for inner in dict.fromkeys(a for t in transcendentals(term) for a in t.args if len(a.free) > 1):
        for x, y in permutations(ordered(inner.free), 2):
            if line := linear_in(inner, x):
                yield y, {x: change(x, inner, lambda u, line=line: simplified((u - line[1]) / line[0]))}  # type: ignore[misc]


def _separates(points: Points, term: Term, y: Term, change: Mapping[Term, tuple[Term, Term, Term]]) -> bool:
    """Whether, in the new variables, the term looks like a function of `y` times a function of the others."""
    base = points.rows([k for k, v in enumerate(points.values(term)) if v > 0 or v < 0][:3])
    nudge = [arb(fmpq(k, 1024)) + 1 for k in (0, 1, 3, 7, 11)]
    columns = {x: [v for v in column for _ in range(4)] for x, column in base.variables.items()}
    columns[y] = [v * nudge[j] for v in base.values(y) for j in (0, 0, 1, 1)]
    for k, (u, meaning, _) in enumerate(change.values()):
        columns[u] = [v * nudge[j] for v in base.values(meaning) for j in (0, 2 + k, 0, 2 + k)]
    moved = Points(columns, 4 * base.size)
    values = moved.with_values({x: moved.values(old) for x, (_, _, old) in change.items()}).values(term)
    ratios = [a * d / (b * c) for a, b, c, d in zip(*(values[k::4] for k in range(4))) if not (a - b).contains(0)]
    return any(abs(r - 1) < 1e-20 for r in ratios) and not any(abs(r - 1) > 1e-20 for r in ratios)


def reducing(region: Region, goal: Term, prover: Prover) -> Proof:
    """Uses a symmetry, such as homogeneity, to leave one variable fewer."""
    term = gap(goal)
    if not 2 <= len(term.free) <= 5:
        raise Stuck(goal)
    found = []
    for y, change in _changes(term, term.free | region.variables):
        region.effort.tick(1 + term.order[0] // 150)
        if _separates(region.points(term), term, y, change):
            found.append(change)
    for change in found:
        if all(0 not in region.signs(m.args[1]) for _, m, _ in change.values() if m.op == "div"):
            return _changing(region, goal, change, prover)
    if found:
        return _changing(region, goal, found[0], prover)
    raise Stuck(goal)


def rationalising(region: Region, goal: Term, prover: Prover) -> Proof:
    """Removes the square roots of two linear functions of one variable, as in `sqrt(p)` and `sqrt(1 - p)`."""
    radicands = [a.args[0] for a in ordered(atoms_of(gap(goal))) if a.op == "sqrt" and len(a.free) == 1]
    change, taken = {}, set(goal.free | region.variables)
    for first, second in permutations(radicands, 2):
        (x,) = first.free
        lines = [linear_in(u, x) for u in (first, second)]
        if x in change or second.free != first.free or not lines[0] or not lines[1]:
            continue
        slope = simplified(lines[1][0] / lines[0][0])
        square = simplified(second - slope * first)
        if slope.op == square.op == "num" and square.data > 0:
            taken.add(w := fresh("w", REAL, taken))
            size = num(abs(slope.data))
            meaning = make("sqrt", size * first) / (make("sqrt", square) + make("sqrt", second))
            value = num(4) * square * w**2 / (size * (ONE + w**2 if slope.data < 0 else ONE - w**2) ** 2)
            change[x] = (w, meaning, simplified((value - lines[0][1]) / lines[0][0]))
    if not change:
        raise Stuck(goal)
    return _changing(region, goal, change, prover, [b for w, _, _ in change.values() for b in (lt(0, w), lt(w, 1))])


def _changing(
    region: Region,
    goal: Term,
    change: Mapping[Term, tuple[Term, Term, Term]],
    prover: Prover,
    bounds: Sequence[Term] = (),
) -> Proof:
    from lemmacheck.search.scalar.prover import split

    meanings, olds = {u: m for u, m, _ in change.values()}, {x: old for x, (_, _, old) in change.items()}
    try:
        equations = [identity(region, x, substitute(old, meanings)) for x, old in olds.items()]
    except Split as request:
        return split(region, request.condition, lambda r: prover(r, goal))
    facts = [rewritten(assume(h), *equations) for h in region.hypotheses]
    facts += [region.prove(substitute(b, meanings)) for b in bounds]
    changed = Region.of(region.effort, [*(substitute(h, olds) for h in region.hypotheses), *bounds])
    proof = cut(instantiate(tidying(changed, substitute(goal, olds), prover), meanings), facts)
    return noted(rewrite(goal, proof, *equations), "put", conj(eq(u, m) for u, m in meanings.items()))
