"""Numerical looks at a problem with constant bounds: where to cut its range, and bisection on a box."""

from collections.abc import Iterator
from itertools import pairwise, product

from flint import arb, fmpq

from lemmacheck.kernel.enclose import holds_on
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Stuck
from lemmacheck.search.numerals import recognised, value_of
from lemmacheck.search.points import Points, midpoint, sign_of
from lemmacheck.search.scalar.monotone import End, ends
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.solver import rational_near
from lemmacheck.search.steps import assume, detach, noted, smt
from lemmacheck.syntax.build import conj, conjuncts, disj, implies, le
from lemmacheck.syntax.terms import Term, make, num, ordered


def _outer(region: Region, x: Term, side: int, depth: int = 3) -> fmpq:
    """A rational bound on one side of `x`."""
    for end in ends(region, x, side):
        if end.value is not None and not end.value.free:
            return end.value.data if end.value.op == "num" else rational_near(value_of(end.value), 9, side)
    for end in ends(region, x, side):
        if end.value is not None and depth:
            others = ordered(end.value.free)
            corners = list(
                product(
                    *([arb(_outer(region, y, s, depth - 1)) for s in _needed(region, end, y, side)] for y in others)
                )
            )
            values = Points(dict(zip(others, map(list, zip(*corners)))), len(corners)).values(end.value)
            if all(v.is_finite() for v in values):
                extreme = max(values, key=lambda v: float(v) * side)
                return midpoint(extreme) if extreme.is_exact() else rational_near(extreme, 6, side)
    raise Stuck


def _needed(region: Region, end: End, y: Term, side: int) -> tuple[int, ...]:
    return (side,) if end.value is y else (-1, 1)


def by_bisection(region: Region, goal: Term) -> Proof:
    """A bounded problem that is nowhere tight, by enclosures on small boxes."""
    variables, f = ordered(goal.free), goal.args[1]
    if len(variables) > 3 or region.signs(f) != {1}:
        raise Stuck
    box = {x: (_outer(region, x, -1), _outer(region, x, 1)) for x in variables}
    cuts = [h for h in region.hypotheses if h.free <= goal.free and (len(h.free) > 1 or h.order[0] > 5)]
    steps = 8 if len(variables) < 3 else 2
    grid = list(product(*([arb(a + (b - a) * k / steps) for k in range(steps + 1)] for a, b in box.values())))
    points = Points(dict(zip(variables, map(list, zip(*grid)))), len(grid))
    closure = [make("le", *h.args) if h.op == "lt" else h for h in cuts if h.op != "not"]
    if not all(v > 0 for v in points.where(closure).values(f)):
        raise Stuck
    guard = conj(bound for x, (a, b) in box.items() for bound in (le(a, x), le(x, b)))
    rule = implies(guard, disj([goal, *(make("lt", *h.args[::-1]) for h in closure if h.op == "le")]))
    boxes = (150, 800, 4000)[min(region.effort.level, 2)]
    confirmed = holds_on(rule, boxes)
    region.effort.tick((boxes // 8 if confirmed else boxes) * (1 + f.order[0] * len(variables) // 30))
    if not confirmed:
        raise Stuck
    inside = detach(Proof("enclose", [], rule), *(region.prove(bound, 0) for bound in conjuncts(guard)))
    return noted(smt(goal, inside, *map(assume, cuts), opaque=[goal]), "bisection", guard, goal)


def _grid(low: arb | None, high: arb | None) -> list[arb]:
    offsets = [arb(2) ** (k / 2) for k in range(-40, 41)]
    if low is not None and high is not None:
        shares = [*offsets[:30], *(arb(k) / 48 for k in range(2, 47)), *(1 - o for o in offsets[29::-1])]
        return [(low + (high - low) * s).mid() for s in shares]
    if low is None and high is None:
        return [*(-o for o in offsets[::-1]), *offsets]
    return [(low + o).mid() for o in offsets] if low is not None else [(high - o).mid() for o in offsets[::-1]]  # type: ignore[operator]


def _turn(slope: Term, x: Term, a: arb, b: arb, sign: int) -> arb:
    """A point between `a`, where the slope has this sign, and `b`, where it has the other."""
    for _ in range(12):
        inner = [(a + (b - a) * k / 16).mid() for k in range(17)]
        signs = [sign_of(v) for v in Points({x: inner}, 17).values(slope)]
        k = next((k for k in range(1, 17) if signs[k] != sign), 16)
        a, b = inner[k - 1], inner[k]
    return b


def cuts(region: Region, g: Term, slope: Term, x: Term) -> Iterator[tuple[Term, int]]:
    """Points at which to cut the range of the only variable, each with the side on which `g` is then monotone, or 0.

    A point where `g` touches 0 is cut exactly; a tight, singular or infinite end is cut off before `g` first turns.
    """
    bounds = [ends(region, x, side)[0].value for side in (-1, 1)]
    if any(b is not None and b.free for b in bounds):
        return
    low, high = (None if b is None else value_of(b) for b in bounds)
    grid = _grid(low, high)
    signed = [(p, s) for p, v in zip(grid, Points({x: grid}, len(grid)).values(slope)) if (s := sign_of(v))]
    turns = [(a, b, s) for (a, s), (b, other) in pairwise(signed) if s != other]
    region.effort.tick(4 + slope.order[0] * (1 + len(turns)) // 15)
    for a, b, sign in turns[:6]:
        if sign < 0:
            point = _turn(slope, x, a, b, sign)
            if abs(Points({x: [point]}, 1).values(g)[0]) < 1e-22:
                yield from ((term, 0) for term in recognised(point))
                return
    if not turns:
        return
    for side, end, turn in ((-1, low, turns[0][0]), (1, high, turns[-1][1])):
        if (
            end is None
            or not Points({x: [end]}, 1).values(g)[0] > 0
            or not Points({x: [end]}, 1).values(slope)[0].is_finite()
        ):
            middle = (turn + end) / 2 if end is not None else turn + side * (abs(turn) + 1) / 2
            room = abs(turn - middle) / 2
            for digits in range(1, 40):
                if abs((cut := rational_near(middle, digits)) - middle) < room:
                    yield num(cut), side
                    return
