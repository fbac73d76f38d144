"""Points at which scalar hypotheses hold and a formula is true, made as plain as a person would choose them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any

import z3
from flint import arb, fmpq, fmpz

from lemmacheck.kernel.calculus import differentiate
from lemmacheck.kernel.evaluate import Evaluator, truth
from lemmacheck.search.effort import Effort, attempt
from lemmacheck.search.numerals import recognised
from lemmacheck.search.points import Points
from lemmacheck.search.polynomials import difference, is_transcendental, simplified
from lemmacheck.search.roots import roots
from lemmacheck.search.sampler import Chooser, Range, Stage, drawn, place, plan
from lemmacheck.search.solver import facts_about, models, rational_near
from lemmacheck.syntax.build import conj, conjuncts, disj, negation
from lemmacheck.syntax.sorts import BOOL, INT
from lemmacheck.syntax.terms import FALSE, ONE, TRUE, ZERO, Term, make, num, ordered, substitute, subterms, var

Point = dict[Term, Term]
"""A term for each variable, which may mention the variables before it."""
NICE = [
    fmpq(*pair) for pair in ((1, 1), (0, 1), (2, 1), (1, 2), (-1, 1), (3, 1), (1, 4), (3, 4), (4, 1), (-2, 1), (1, 3))
]
NICE += [fmpq(*pair) for pair in ((-1, 2), (3, 2), (2, 3), (5, 1), (10, 1), (1, 10), (9, 10), (100, 1), (1, 100))]


@lru_cache(maxsize=1024)
def pushed(formula: Term, positive: bool = True) -> Term:
    """The formula, or its negation, with `not` only on equations."""
    op, args = formula.op, formula.args
    if op == "not":
        return pushed(args[0], not positive)
    if op in ("and", "or", "implies"):
        parts = [pushed(a, positive != (op == "implies" and k == 0)) for k, a in enumerate(args)]
        return conj(parts) if (op == "and") == positive else disj(parts)
    if positive:
        return formula
    if op in ("lt", "le"):
        return make("le" if op == "lt" else "lt", *args[::-1])
    return FALSE if formula is TRUE else TRUE if formula is FALSE else negation(formula)


def folded(term: Term) -> Term:
    """A closed term as a numeral if it is a short rational, and otherwise tidied."""
    value = Evaluator(steps=100).value(term)
    if isinstance(value, fmpq) and (value.height_bits() < 300 or term.op == "num"):
        return num(value)
    if term.op == "pow" and term.args[0].op == term.args[1].op == "num":
        return term
    inner = make(term.op, *map(folded, term.args)) if term.args and term.data is None else term
    return min(inner, simplified(inner), key=lambda t: t.order[0])


def _numeral(value: arb, digits: int) -> Term:
    if abs(value) > 1e300 or (0 < abs(value) < 1e-300):
        exponent = int(float((abs(value).log() / arb(10).log()).mid().floor()))
        lead = rational_near(value / arb(10) ** exponent, digits)
        return num(10) ** exponent if lead == 1 else num(lead) * num(10) ** exponent
    return num(rational_near(value, digits))


class Hunt:
    def __init__(self, effort: Effort, premise: Term, wanted: Term, variables: Sequence[Term]) -> None:
        self.effort, self.variables = effort, variables
        self.hypotheses, self.wanted = conjuncts(pushed(premise)), pushed(wanted)
        self.whole = conj([*self.hypotheses, self.wanted])
        self.random = Random(self.whole.order[2])
        self.satisfiable = False
        """Whether a sample has satisfied the hypotheses."""
        self._best: list[tuple[float, dict[Term, arb]]] = []

    @property
    def relations(self) -> list[Term]:
        """The comparisons inside the formula that is wanted."""
        found = (t for t in subterms(self.wanted) if t.op in ("lt", "le", "eq"))
        return [t for t in found if t.args[0].sort.is_number and not t.loose]

    def points(self, level: int) -> Iterator[Point]:
        """Closed terms for the variables: certainly right, or on an edge that evaluation cannot settle."""
        stages = plan(self.hypotheses, self.variables)
        if not stages:
            self.satisfiable = truth(conj(self.hypotheses), 20_000, (128,)) is True
            yield from [{}] * (level == 0 and truth(self.whole, 200_000) is not False)
        elif level == 0:
            if self.wanted is TRUE:
                yield from self._batch(stages, 16, lambda x, _, r: self.nice(x, r))
            yield from self._batch(stages, 64, lambda x, k, r: self.nice(x, r) if k < 28 else drawn(x, r, self.random))
        else:
            yield from self._thoroughly(stages, level)

    def plain_points(self) -> Iterator[Point]:
        """Distinct simple points that satisfy the hypotheses."""
        stages, seen = plan(self.hypotheses, self.variables), []
        points = place(stages, 80, lambda x, _, r: self.nice(x, r), self.random)[0]
        for k in sorted(range(points.size), key=lambda k: sum(_ugliness(c[k]) for c in points.variables.values())):
            point = self.exact(stages, points.rows([k]))
            if point not in seen and all(value.sort.fits(x.sort) for x, value in point.items()):
                seen.append(point)
                yield closed(point)

    def _thoroughly(self, stages: list[Stage], level: int) -> Iterator[Point]:
        marked = self._marked(stages)
        yield from self._batch(marked, 150, lambda x, _, r: self.nice(x, r), ties=True)
        for turn in range(3 * level):
            order = self._marked(plan(self.hypotheses, self.variables, self.random)) if turn else marked
            decades = (5, 12, 300, 3, 40, 100)[turn % 6]
            yield from self._batch(order, 250, lambda x, _, r, d=decades: drawn(x, r, self.random, d, 0.15))  # type: ignore[misc]
        for side in (0, 1):
            yield from self._batch(stages, 40, lambda x, _, r, s=side: self._extreme(x, r, s))  # type: ignore[misc]
        yield from self._from_model(stages, 300 * level**3)
        for _ in range(12 * level):
            if self._best:
                yield from self._batch(stages, 96, self._stepper())
        yield from self._recognised(stages)

    def nice(self, x: Term, within: Range) -> arb:
        low, high, marks = within
        if (
            x.sort is BOOL
            or self.random.random() < 0.3
            and (edges := [e for e in (low, high, *marks) if e is not None])
        ):
            return arb(self.random.random() < 0.5) if x.sort is BOOL else self.random.choice(edges)
        for _ in range(4):
            value = NICE[int(len(NICE) * self.random.random() ** 2)]
            if (
                (x.sort is not INT or value.q == 1)
                and not (low is not None and low > value)
                and not (high is not None and high < value)
            ):
                return arb(value)
        return drawn(x, within, self.random)

    def _extreme(self, x: Term, within: Range, side: int) -> arb:
        """At one bound wherever there is one that moves: the worst case of a recurrence."""
        end = within[side]
        assert not isinstance(end, list)
        return end if end is not None and "[" in x.data else self.nice(x, within)

    def _marked(self, stages: list[Stage]) -> list[Stage]:
        """The stages, each also drawn to where the formula has a kink, a pole, a zero or a stationary point."""
        inner = [t for t in subterms(self.wanted) if not t.loose]
        relations = list(map(difference, self.relations))
        special = [
            t.args[0] - 1 if t.op == "log" else t.args[0] for t in inner if t.op in ("exp", "log", "abs", "floor")
        ]
        special += [t.args[0] - t.args[1] for t in inner if t.op in ("min", "max")]
        placed, marked = set[Term](), []
        for stage in stages:
            x, slopes = stage.x, []
            if len(stages) <= 4 and x.sort is not INT:
                slopes = [d[1] for r in relations[-2:] if (d := attempt(differentiate, r, x))]
            found = [r for u in (*relations, *special, *slopes)[:30] if u.order[0] < 300 for r in roots(u, x)]
            others = [y for y in ordered(placed) if y.sort is not BOOL][-3:]
            marked.append(stage._replace(marks=[*stage.marks, *(r for r in found if r.free <= placed), *others][:12]))
            placed.add(x)
        self.effort.tick(5 + self.wanted.order[0] // 5)
        return marked

    def _batch(self, stages: list[Stage], size: int, choose: Chooser, ties: bool = False) -> Iterator[Point]:
        self.effort.tick(2 + size * (8 * len(stages) + self.whole.order[0] // 4) // 250)
        points = place(stages, size, choose, self.random)[0].where(h for h in self.hypotheses if not h.free)
        self.satisfiable |= points.size > 0
        truths = points.truths(self.wanted)
        certain = points.rows(k for k, t in enumerate(truths) if t)
        unsure = points.rows(k for k, t in enumerate(truths) if t is None)
        seen: list[Point] = []
        for group, limit in ((certain, 4), (unsure if ties else unsure.where([self.wanted]), 12 if ties else 3)):
            rows = sorted(range(group.size), key=lambda k: sum(_ugliness(c[k]) for c in group.variables.values()))  # noqa: B023
            for k in rows[:limit]:
                point = self.exact(stages, group.rows([k]))
                if point not in seen:
                    seen.append(point)
                    yield from self._confirmed(stages, point)
        if size != 64 and points.size:
            scores = _slack(points, self.wanted)
            rows = sorted(range(points.size), key=scores.__getitem__)[:8]
            self._best += [(scores[k], {x: c[k] for x, c in points.variables.items()}) for k in rows if scores[k] < 2]
            self._best = sorted(self._best, key=lambda pair: pair[0])[:16]

    def _stepper(self) -> Chooser:
        """Small moves away from the points that come nearest so far."""
        random = self.random
        starts = [(row, 10 ** random.uniform(-3.5, 0.5), random.random()) for _, row in self._best for _ in range(6)]

        def choose(x: Term, k: int, within: Range) -> arb:
            row, size, share = starts[k % len(starts)]
            low, high, _ = within
            value = row[x]
            if random.random() < 0.3 + share and x.sort is not BOOL:
                anchor = random.choice([arb(0), *(e for e in (low, high) if e is not None)])
                if x.sort is INT or value == anchor:
                    value += random.gauss(0, size) * (abs(value) + 2)
                else:
                    value = anchor + (value - anchor) * arb(random.gauss(0, size)).exp()
                value = (value.mid() + 0.5).floor() if x.sort is INT else value.mid()
            return low if low is not None and value < low else high if high is not None and value > high else value

        return choose

    def exact(self, stages: list[Stage], row: Points) -> Point:
        """Terms for a sampled point: a variable that sits on a bound or a mark follows it."""
        point = {}
        for stage in stages:
            value = row.variables[stage.x][0]
            edges = [*stage.solutions, *(b.value for b in stage.bounds), *stage.marks, *map(num, NICE)]
            on = (e for e in edges if (v := row.values(e)[0]).is_finite() and v.overlaps(value))
            edge = next((e for e in on if e.sort.fits(stage.x.sort)), None)
            if stage.x.sort is BOOL:
                point[stage.x] = TRUE if value > 0 else FALSE
            else:
                point[stage.x] = _numeral(value.mid(), 45) if edge is None else edge
        return point

    def _confirmed(self, stages: list[Stage], point: Point) -> Iterator[Point]:
        self.effort.tick(2 + self.whole.order[0] // 20)
        if all(value.sort.fits(x.sort) for x, value in point.items()):
            verdict = truth(substitute(self.whole, closed(point)), 20_000, (192, 1024))
            if verdict or (verdict is None and self._columns([point]).where([self.whole]).size):
                yield closed(self._shrunk(stages, point))
                yield closed(point)

    def _columns(self, candidates: Sequence[Point]) -> Points:
        points = Points({}, len(candidates))
        for x in candidates[0]:
            column = [arb(c[x] is TRUE) if x.sort is BOOL else points.values(c[x])[k] for k, c in enumerate(candidates)]
            points = points.with_values({x: column})
        return points

    def _shrunk(self, stages: list[Stage], point: Point) -> Point:
        rounds = [stages, stages[::-1], stages] if len(stages) <= 12 else [stages]
        for x in (stage.x for order in rounds for stage in order if stage.x.sort is not BOOL):
            if point[x] is ONE or point[x] is ZERO:
                continue
            here = self._columns([point])
            value = here.variables[x][0]
            options = list(map(num, NICE))
            if abs(value) > 100 or abs(value) < 0.01:
                scale = float((abs(value) + 1e-3000).log()) / 2.302585 if value != 0 else 0
                options += [_numeral(arb(10) ** round(scale * k / 12) * value.sgn(), 1) for k in range(1, 13)]
            options += [_numeral(value, digits) for digits in (1, 2, 3, 4, 6, 9, 14, 22, 32)]
            options = [o for o in dict.fromkeys(options) if o.sort.fits(x.sort)]
            options = options[: options.index(point[x])] if point[x] in options else options
            if not options:
                continue
            self.effort.tick(1 + self.whole.order[0] // 60)
            trials = self._columns([{**point, x: o} for o in options]).with_values(
                {_PLACE: [arb(k) for k in range(len(options))]}
            )
            good = trials.where(conjuncts(self.whole))
            sure = here.truths(self.wanted)[0]
            places = [k for k, t in zip(good.variables[_PLACE], good.truths(self.wanted)) if t or not sure]
            if places:
                point = {**point, x: options[int(float(places[0]))]}
        return point

    def _from_model(self, stages: list[Stage], ticks: int) -> Iterator[Point]:
        if len(stages) > 14 or sum(is_transcendental(t) for t in subterms(self.whole)) > 3:
            return
        facts = [f.formula for f in facts_about([self.whole], rich=True)]
        model = models(self.effort, negation(conj([self.whole, *facts])), ticks)
        if model:
            yield from self._confirmed(stages, {s.x: _from_z3(model.get(s.x), s.x) for s in stages})

    def _recognised(self, stages: list[Stage]) -> Iterator[Point]:
        """Where the descent has all but reached an edge: the simple closed terms nearby."""
        for score, row in self._best[:2]:
            if score < 1e-6 and all(s.x.sort is not BOOL for s in stages):
                point = {s.x: next(recognised(row[s.x], 1e-4, 12), _numeral(row[s.x], 3)) for s in stages}
                yield from self._confirmed(stages, point)


_PLACE = var("place#0")


def _ugliness(value: arb) -> float:
    return 0 if value == 0 else min(abs(float(abs(value).log().mid())), 1e6) + 3 * (value.bits() > 8)


def closed(point: Point) -> Point:
    values: Point = {}
    for x, value in point.items():
        values[x] = value if x.sort is BOOL else folded(substitute(value, values))
    return values


def _slack(points: Points, formula: Term) -> list[float]:
    """How far each point is from making the formula true, between 0 and 1; 2 where that is not known."""
    if formula.op in ("and", "or"):
        return list(map(max if formula.op == "and" else min, zip(*(_slack(points, a) for a in formula.args))))
    truths = points.truths(formula)
    if formula.op not in ("lt", "le", "eq") or formula.args[0].sort is BOOL:
        return [0 if t else 2 for t in truths]
    pairs = zip(truths, *map(points.values, formula.args))
    return [0 if t else 2 if t is None else min(2, float(abs(a - b) / (abs(a) + abs(b)))) for t, a, b in pairs]


def _from_z3(value: Any, x: Term) -> Term:
    """A model's value as a term: exact if it is rational or a quadratic or pure root, and otherwise close."""
    if x.sort is BOOL:
        return TRUE if value is not None and z3.is_true(value) else FALSE
    if value is None:
        return ONE
    if not z3.is_algebraic_value(value):
        return num(
            fmpq(*(fmpz(part) for part in value.as_string().split("/")))
            if "/" in value.as_string()
            else fmpz(value.as_string())
        )
    near = _from_z3(value.approx(40), x)
    polynomial = [_from_z3(c, x) * x**k for k, c in enumerate(value.poly())]
    exact = [r for r in roots(make("add", *polynomial), x) if abs(Points({}, 1).values(r - near)[0]) < 1e-30]
    return exact[0] if exact else near
