"""The sign of one irreducible term that z3 could not settle: the order in which the methods are tried."""

from collections.abc import Callable, Iterator
from functools import partial

from flint import fmpq

from lemmacheck.kernel.calculus import differentiate
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Split, Stuck, attempt, first
from lemmacheck.search.polynomials import negated, transcendentals
from lemmacheck.search.roots import roots
from lemmacheck.search.scalar import algebraic, line, monotone, positivity, variables
from lemmacheck.search.scalar.normal import normalise
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.scalar.shapes import Shape, candidates, hardness
from lemmacheck.search.steps import assume, discharge, noted, smt
from lemmacheck.syntax.build import le, negation
from lemmacheck.syntax.terms import ONE, ZERO, Term, num, ordered, substitute

Plan = Callable[[], Proof]
MAX_SPLITS = 4


def settle(region: Region, goal: Term, depth: float) -> Proof:
    """Proves `0 <= f` or `0 < f`."""
    from lemmacheck.search.scalar.prover import prove

    if goal.op == "not":
        raise Stuck(goal)
    if proof := variables.projecting(region, goal, lambda r, g: prove(r, g, depth, True)):
        return proof
    return first(_plans(region, goal, depth), goal)


def _plans(region: Region, goal: Term, depth: float) -> Iterator[Plan]:
    f, level = goal.args[1], region.effort.level
    yield partial(algebraic.by_terms, region, goal, depth)
    if depth <= 0:
        return
    yield partial(line.by_bisection, region, goal)
    for x in sorted(ordered(f.free), key=lambda v: not v.data.startswith("leaf#")) if len(f.free) > 1 else ():
        yield partial(_splitting, region, goal, depth, partial(algebraic.at_bound, region, goal, x, depth))
    for h in region.transcendental:
        if len(transcendentals(h)) > len(transcendentals(f)) and h.free & f.free:
            yield partial(_contraposed, region, goal, h, depth - 0.5)
    if transcendentals(f):
        yield partial(algebraic.by_logarithms, region, goal, depth)
        yield partial(algebraic.by_exponentials, region, goal, depth)
        if len(f.free) > 1 and depth >= 2:
            yield partial(algebraic.below_exponential, region, goal, depth)
        yield partial(algebraic.without_root, region, goal, depth, True)
    else:
        yield partial(variables.rationalising, region, goal, lambda r, g: r.prove(g, depth - 0.1))
        yield partial(algebraic.without_root, region, goal, depth, False)
        yield partial(algebraic.by_discriminant, region, goal, depth)
        yield partial(positivity.by_ordering, region, goal)
        yield partial(positivity.by_products, region, goal)
    yield partial(variables.reducing, region, goal, lambda r, g: r.prove(g, depth - 0.1))
    own, ranked = hardness(normalise(region, f)), candidates(region, f)
    worthy = [c for c in ranked if c.score[0] <= own[0] + (level > 1)][: (3, 5, 9)[min(level, 2)]]
    for _, shape, x in worthy:
        yield partial(_along, region, goal, shape, x, depth, MAX_SPLITS)
    yield partial(algebraic.without_root, region, goal, depth, False)


def _splitting(region: Region, goal: Term, depth: float, plan: Plan) -> Proof:
    from lemmacheck.search.scalar.prover import split

    try:
        return plan()
    except Split as request:
        return split(region, request.condition, lambda part: part.prove(goal, depth - 0.05))


def _contraposed(region: Region, goal: Term, h: Term, depth: float) -> Proof:
    """Shows that the hypothesis `h` fails wherever the goal does."""
    rest = [k for k in region.hypotheses if k is not h]
    proof = region.under([assume(negation(goal))], lambda r: r.prove(negation(h), depth), rest)
    return smt(goal, assume(h), discharge(negation(goal), noted(proof, "case", negation(goal))), opaque=[goal, h])


def _along(region: Region, goal: Term, shape: Shape, x: Term, depth: float, splits: int) -> Proof:
    """Studies one shape in one variable, splitting the region until the shape is monotone."""
    from lemmacheck.search.scalar.prover import split

    def again(part: Region) -> Proof:
        thin = not part.points().size or any(h.op == "eq" and h not in region.members for h in part.hypotheses)
        return part.prove(goal, depth) if thin else part.recall(goal) or _along(part, goal, shape, x, depth, splits - 1)

    def afresh(part: Region) -> Proof:
        return part.prove(goal, depth - 0.1)

    def guarded(plan: Plan) -> Proof:
        try:
            return plan()
        except Split as request:
            if splits < -2:
                raise Stuck from None
            return split(region, request.condition, again)

    def plans() -> Iterator[Plan]:
        g = shape.function(region)
        slope, alone = differentiate(g, x)[1], len(goal.free) == 1
        signs = region.signs(slope) - {0}

        def concluded(tactic: Callable[..., Proof], *args: object) -> Plan:
            return partial(guarded, lambda: shape.concluded(region, goal, tactic(region, g, goal.op, x, *args)))

        if len(signs) < 2:
            for end in monotone.ends(region, x, 1 if signs == {-1} else -1)[:2]:
                yield concluded(
                    monotone.from_end, end, depth, (0.34 if shape.divisors or shape.sides else 0.15) if alone else 1
                )
        exact, partial_cuts = _cuts(region, g, slope, x) if splits > 0 and len(signs) == 2 else ([], [])
        yield from (partial(split, region, c, again) for c in exact[:2] if c.order[0] <= 20)
        if len(signs) == 2:
            yield concluded(monotone.between_ends, depth)
        yield from (partial(split, region, c, again) for c in exact[:2] if c.order[0] > 20)
        if alone and not exact and splits > 0:
            for point, side in line.cuts(region, g, slope, x):
                yield partial(
                    split, region, le(x, point), *((again, afresh) if side < 0 else (afresh, again if side else afresh))
                )
        elif not exact:
            for condition in partial_cuts[:1]:
                yield partial(split, region, condition, again)

    def run() -> Proof:
        if (
            shape.sides
            and region.points().size
            and len({frozenset(region.signs(s) - {0}) for s in shape.sides}) == 2
            and all(len(region.signs(s) - {0}) < 2 for s in shape.sides)
        ):
            return region.prove(goal, depth - 0.5)
        for plan in plans():
            if proof := attempt(plan):
                return proof
        raise Stuck(goal)

    return guarded(run)


def _tidy(region: Region, term: Term) -> Term:
    form = attempt(normalise, region.interior, term) if transcendentals(term) else None
    return form.value if form and form.value.order < term.order else term


def _cuts(region: Region, g: Term, slope: Term, x: Term) -> tuple[list[Term], list[Term]]:
    """Conditions on each side of which the slope has one sign; and conditions that go part of the way."""
    form = attempt(normalise, region.interior, slope)
    mixed = [f for f, k in (form.factors[1] if form else []) if k % 2 and len(region.signs(f) - {0}) == 2]
    found = [le(0, f) for f in mixed if x not in f.free] + [le(x, _tidy(region, r)) for f in mixed for r in roots(f, x)]
    others = [y for y in ordered(g.free) if y is not x]
    usual = [
        ZERO,
        ONE,
        *others,
        num(fmpq(1, 2)),
        *map(negated, others),
        *(ONE - y for y in others),
        *(ONE / y for y in others),
    ]
    guessed = (
        [le(x, r) for r in usual]
        + [le(0, y) for y in others]
        + [le(y, z) for y in others for z in [ONE, *others] if z is not y]
    )
    points = region.points(slope)
    values = [1 if v > 0 else -1 if v < 0 else 0 for v in points.values(slope)]
    exact, partway = [], []
    for condition in dict.fromkeys(found + guessed):
        truths = points.truths(condition)
        if not {True, False} <= set(truths) or not all(v.is_finite() for a in condition.args for v in points.values(a)):
            continue
        sides = [{s for s, t in zip(values, truths) if t is side and s} for side in (True, False)]
        if all(len(side) < 2 for side in sides):
            exact.append(condition)
        elif condition in found or (
            condition.args[0] is x and region.signs(substitute(g, {x: condition.args[1]})) == {0}
        ):
            partway.append(condition)
    return exact, partway
