"""Points that satisfy hypotheses, built from the hypotheses: one variable at a time, within its bounds."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from flint import arb

from lemmacheck.search.points import Column, Points
from lemmacheck.search.polynomials import difference, linear_in, negated, simplified
from lemmacheck.search.roots import roots
from lemmacheck.syntax.build import conjuncts, negation
from lemmacheck.syntax.sorts import BOOL, INT, REAL
from lemmacheck.syntax.terms import Term, make, ordered, subterms, var


class Bound(NamedTuple):
    """A hypothesis read as `slope*(x - value) >= 0`, or `> 0`, or `= 0`, as `op` says."""

    slope: Term
    value: Term
    op: str


def literals(formula: Term) -> list[Term]:
    """Conjuncts that together say the same, with negations pushed in and bounds on `abs`, `min` and `max` split."""
    op, args = formula.op, formula.args
    if op == "and":
        return [part for a in conjuncts(formula) for part in literals(a)]
    if op == "not":
        inner = args[0]
        if inner.op in ("lt", "le"):
            return literals(make("le" if inner.op == "lt" else "lt", *inner.args[::-1]))
        if inner.op == "or":
            return [part for a in inner.args for part in literals(negation(a))]
        if inner.op in ("not", "implies"):
            return literals(inner.args[0]) + (literals(negation(inner.args[1])) if inner.op == "implies" else [])
    if op in ("lt", "le"):
        a, b = args
        if a.op == "abs":
            return literals(make(op, negated(b), a.args[0])) + literals(make(op, a.args[0], b))
        if a.op == "max":
            return [part for u in a.args for part in literals(make(op, u, b))]
        if b.op == "min":
            return [part for u in b.args for part in literals(make(op, a, u))]
    return [] if op == "true" else [formula]


@lru_cache(maxsize=1 << 14)
def bound_on(literal: Term, x: Term) -> Bound | None:
    if (
        literal.op in ("lt", "le", "eq")
        and x in literal.free
        and literal.args[0].sort.is_number
        and (line := linear_in(difference(literal), x))
        and (slope := simplified(line[0])).data != 0
    ):
        return Bound(slope, simplified(-line[1] / line[0]), literal.op)
    return None


@lru_cache(maxsize=1 << 12)
def marks_of(formula: Term, x: Term) -> tuple[Term, ...]:
    """Values of `x` at which a comparison inside `formula` may change."""
    relations = [
        t for t in subterms(formula) if t.op in ("lt", "le", "eq") and t.args[0].sort.is_number and not t.loose
    ]
    return tuple(dict.fromkeys(r for t in relations for r in roots(difference(t), x)))


class Range(NamedTuple):
    low: arb | None
    high: arb | None
    marks: list[arb]


Chooser = Callable[[Term, int, Range], arb]


class Stage(NamedTuple):
    """A variable, and the hypotheses of which it is the last to be placed."""

    x: Term
    hypotheses: list[Term]
    bounds: list[Bound]
    marks: list[Term]
    solutions: list[Term]


def plan(hypotheses: Iterable[Term], variables: Iterable[Term], random: Random | None = None) -> list[Stage]:
    """An order of the variables in which as many hypotheses as possible bound, or solve for, their last one."""
    pending = [part for h in hypotheses for part in literals(h)]
    waiting, stages = ordered(variables), []
    if random:
        random.shuffle(waiting)

    def fitness(x: Term) -> tuple[float, ...]:
        own = [h for h in pending if x in h.free]
        equations = [h for h in own if h.op == "eq" and h.args[0].sort.is_number]
        solved = sum(2 if bound_on(h, x) else 1 if marks_of(h, x) else -2 for h in equations[:1])
        awkward = sum(not bound_on(h, x) for h in own if h not in equations and h.op != "not")
        shared = sum(len(h.free) > 1 for h in own)
        chance = random.random() * 1.5 if random else 0
        return (
            x.sort is not INT or any(x in h.args for h in equations),
            solved > 0 and shared <= len(equations) + 1,
            crowded and not equations and not awkward and shared <= 1,
            solved > 0,
            -len(equations),
            solved,
            chance - awkward,
            -shared,
        )

    while waiting:
        # A solved variable has no room to meet other bounds, so those that do have room are placed after it.
        crowded = any(h.op == "eq" for h in pending)
        x = max(waiting, key=fitness) if len(waiting) < 40 else waiting[-1]
        waiting.remove(x)
        own, pending = [h for h in pending if x in h.free], [h for h in pending if x not in h.free]
        bounds = [b for h in own if (b := bound_on(h, x)) and b.op != "eq"]
        equations = [h for h in own if h.op == "eq" and h.args[0].sort.is_number]
        solutions = [b.value] if equations and (b := bound_on(equations[0], x)) else []
        solutions = solutions or [m for h in equations[:1] for m in marks_of(h, x)]
        marks = [m for h in own if not bound_on(h, x) and h.op != "not" for m in marks_of(h, x)]
        stages.append(Stage(x, own, bounds, marks, solutions))
    return stages[::-1]


def _ranges(stage: Stage, points: Points) -> list[Range]:
    lows: list[arb | None] = [None] * points.size
    highs = list(lows)
    for bound in stage.bounds:
        for k, (slope, value) in enumerate(zip(points.values(bound.slope), points.values(bound.value))):
            if stage.x.sort is INT and value.is_finite():
                whole = value.mid().ceil() if slope > 0 else value.mid().floor()
                value = whole + (1 if slope > 0 else -1) if bound.op == "lt" and whole == value else whole
            low, high = lows[k], highs[k]
            if slope > 0 and (low is None or value > low):
                lows[k] = value
            elif slope < 0 and (high is None or value < high):
                highs[k] = value
    columns = [points.values(m) for m in stage.marks]
    return [Range(lows[k], highs[k], [c[k] for c in columns if c[k].is_finite()]) for k in range(points.size)]


_INDEX = var("row#0")


def place(
    stages: Sequence[Stage], size: int, choose: Chooser, random: Random, retries: int = 2
) -> tuple[Points, list[int]]:
    """Up to `size` points, and the number that `choose` knew each of them by."""
    points, numbers = Points({}, size), list(range(size))
    for stage in stages:
        x = stage.x
        solved = [points.values(s) for s in stage.solutions]
        ranges = [] if solved else _ranges(stage, points)
        column: Column = [arb(0)] * points.size
        pending, good = list(range(points.size)), list[int]()
        for _ in range(retries + 1):
            for k in pending:
                column[k] = random.choice(solved)[k] if solved else choose(x, numbers[k], ranges[k])
            pending = [k for k in pending if column[k].is_finite() and (x.sort is not INT or column[k].is_integer())]
            trial = points.with_values({x: column, _INDEX: [arb(k) for k in range(points.size)]})
            kept = {int(float(v)) for v in trial.rows(pending).where(stage.hypotheses).variables[_INDEX]}
            good += kept
            pending = [k for k in pending if k not in kept]
            if not pending or len(solved) == 1:
                break
        good.sort()
        points, numbers = points.with_values({x: column}).rows(good), [numbers[k] for k in good]
    return points, numbers


def drawn(x: Term, within: Range, random: Random, decades: float = 3, edges: float = 0.12) -> arb:
    """A value in the range: mostly ordinary, often near an end or a mark, sometimes at one."""
    low, high, marks = within
    u = random.random()
    if x.sort is BOOL:
        return arb(u < 0.5)
    ends = [end for end in (low, high) if end is not None]
    if u < edges:
        return random.choice([*ends, *marks, *ends, arb(0), arb(1), arb(0.5)])
    wide = random.random() < 0.35
    size = 10 ** (random.uniform(-decades, decades) if wide else random.uniform(-1, 0.9))
    if x.sort is INT:
        step = arb(int(size) if wide else random.randrange(8))
        if low is not None and high is not None and not step <= high - low:
            step = ((high - low + 1) * random.random()).mid().floor()
        return low + step if low is not None else high - step if high is not None else step * random.choice((1, -1))
    if marks and u > 0.5:
        mark = random.choice(marks)
        return (mark + (abs(mark) + 0.1) * (min(size, 1 / size) * random.choice((1, -1)))).mid()
    if low is not None and high is not None:
        share = min(size, 1 / size) if wide else random.random()
        return (low + (high - low) * share if random.random() < 0.5 else high - (high - low) * share).mid()
    if not ends:
        return arb(size * random.choice((1, -1)))
    distance = arb(size) if random.random() < 0.7 else (abs(ends[0]) + 1e-3) * size
    return (ends[0] + distance if high is None else ends[0] - distance).mid()


def sample(hypotheses: Sequence[Term], variables: Iterable[Term], size: int, random: Random) -> Points:
    variables = ordered(variables)
    points = Points({x: [] for x in variables}, 0)
    if not Points({}, 1).where(h for h in hypotheses if not h.free).size:
        return points
    shared = [arb(value) for value in (0.375, 0.8125, 1.5, 0.09375, 3.25, -0.625)]

    def choose(x: Term, k: int, within: Range) -> arb:
        """The first points lie on the diagonal or on the boundary, where so many inequalities are tight."""
        on_diagonal = k < len(shared) and x.sort is REAL and random.random() < 0.8
        edge = within[(k + x.order[2] * (k > 11)) % 2] if len(shared) <= k < 16 and random.random() < 0.6 else None
        return shared[k] if on_diagonal else edge if isinstance(edge, arb) else drawn(x, within, random)

    for turn in range(4):
        stages = plan(hypotheses, variables, random if turn else None)
        points = points.joined(place(stages, size, choose, random)[0])
        if points.size >= 0.6 * size:
            break
    return points
