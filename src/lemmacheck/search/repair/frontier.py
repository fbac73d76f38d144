"""How far a constant can move while some point still breaks the claim. The estimate is numerical, and only a guide."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import NamedTuple

from flint import arb, ctx, fmpq

from lemmacheck.kernel.meaning import TIME, Meaning
from lemmacheck.search.effort import Effort
from lemmacheck.search.points import Points, midpoint
from lemmacheck.search.polynomials import power
from lemmacheck.search.refute.points import Hunt, Point, closed
from lemmacheck.search.sampler import Chooser, Range, Stage, drawn, place, plan
from lemmacheck.search.solver import rational_near
from lemmacheck.syntax.build import negation
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import ZERO, Term, make, num, substitute

PRECISION = 448
HUGE, TINY = arb(10) ** 40, arb(2) ** -130
Row = dict[Term, arb]


class Edge(NamedTuple):
    """The furthest value of the constant at which the claim was seen to fail, going up (`direction` 1) or down."""

    value: arb
    direction: int
    trail: list[Row]
    """The points that showed the failures, from the first to the furthest."""
    bounded: bool
    """Whether there are values beyond, at which the hypotheses can hold."""


class Frontier:
    """For a statement whose variables are all numbers."""

    def __init__(self, effort: Effort, meaning: Meaning, constant: Term) -> None:
        self.effort, self.constant, self.random = effort, constant, Random(0)
        others = [x for x in meaning.statement.variables if x is not constant]
        self.hunt = Hunt(effort, meaning.premise, negation(meaning.conclusion), others)
        own = [h for h in self.hunt.hypotheses if h.free <= {constant}]
        self.stages = [Stage(constant, own, [], [], []), *plan(self.hunt.hypotheses, others)]
        self._size = self.hunt.whole.order[0]

    def _placed(self, value: arb, size: int, choose: Chooser) -> Points:
        self.effort.tick(2 + size * (8 * len(self.stages) + self._size // 3) // 250)
        return place(self.stages, size, lambda x, k, r: value if x is self.constant else choose(x, k, r), self.random)[
            0
        ]

    def _anywhere(self, x: Term, k: int, within: Range) -> arb:
        return self.hunt.nice(x, within) if k % 4 == 0 else drawn(x, within, self.random, (3, 3, 12)[k % 3], 0.2)

    def failing(self, value: arb, size: int = 100, choose: Chooser | None = None) -> Points:
        return self._broken(self._placed(value, size, choose or self._anywhere))

    def _broken(self, points: Points) -> Points:
        return points.rows(k for k, broken in enumerate(points.truths(self.hunt.wanted)) if broken)

    def _moved(self, points: Points, value: arb) -> Points:
        """Those of the points that fail at another value of the constant."""
        self.effort.tick(1 + points.size * self._size // 600)
        points = points.with_values({self.constant: [value] * points.size})
        for stage in self.stages:
            if len(stage.solutions) == 1:
                points = points.with_values({stage.x: points.values(stage.solutions[0])})
        return self._broken(points.where(h for h in self.hunt.hypotheses if self.constant in h.free))

    def _pushed(self, points: Points, start: arb, step: arb) -> tuple[arb, Points]:
        """Moves the constant in the direction of `step` for as long as one of the points keeps failing."""
        whole, here, beyond = self.constant.sort is INT, start, None
        for _ in range(200):
            if beyond is None:
                trial, step = here + step, step * 8
                trial = here / 8 if trial * here <= 0 and abs(here) > (8 if whole else TINY) else trial
            else:
                trial = (here + beyond) / 2
            trial = trial.mid().floor() if whole else trial.mid()
            if abs(here) > HUGE or trial in (here, beyond):
                break
            if (left := self._moved(points, trial)).size:
                here, points = trial, left
            else:
                beyond = trial
            if beyond is not None and abs(beyond - here) < (abs(here - start) / 500).max(abs(here) * 1e-28 + TINY / 8):
                break
        return here, points

    def _near(self, trail: list[Row], reach: float) -> Chooser:
        """Moves from the best point: at random, onward along the trail, and much closer to an edge or further out."""
        random, best = self.random, trail[-1]
        plans = [
            (
                random.random(),
                10 ** random.uniform(-6, 0.5) if k % 4 == 1 else reach * 10 ** random.uniform(-2, 1),
                random.choice(trail[-6:]),
                10 ** random.uniform(-0.5, 1.5),
            )
            for k in range(64)
        ]

        def choose(x: Term, k: int, within: Range) -> arb:
            (kind, size, earlier, onward), (low, high, marks), value = plans[k], within, best[x]
            others = [best[y] for y in best if y is not x and y is not self.constant]
            anchors = [arb(0), *(e for e in (low, high) if e is not None), *marks, *others]
            anchor = min(anchors, key=lambda a: float(abs(a - value).log().max(-1e9)) + 3 * random.random())
            gap = value - anchor
            if k and kind < 0.25:
                value += (value - earlier[x]) * onward
            elif k and kind < 0.45 and random.random() < 0.7:
                far = gap * abs(gap) ** random.choice((0.25, 0.5, 1)) if 1e-300 < abs(gap) < 1e300 else gap
                value = anchor + (far if random.random() < 0.7 else gap * random.choice((0, 0.1, 10)))
            elif k and random.random() < 0.7:
                shift = random.gauss(0, size) * (gap if gap != 0 and random.random() < 0.7 else abs(value) + 1e-3)
                value += shift + (random.gauss(0, 1) if x.sort is INT else 0)
            value = (value.mid() + 0.5).floor() if x.sort is INT else value.mid()
            return low if low is not None and value < low else high if high is not None and value > high else value

        return choose

    def edge(self, points: Points, direction: int, digits: int) -> Edge:
        """Climbs from some failing points until the constant stops moving in its first digits."""
        with ctx.workprec(PRECISION):
            value, trail, reach, idle = points.variables[self.constant][0], list[Row](), 0.3, 0
            gain = (abs(value) + 0.01) / 8
            for turn in range(digits**2 // 5):
                step = direction * (gain.max(arb(1)) if self.constant.sort is INT else gain)
                further, points = self._pushed(points, value, step)
                gain, value = abs(further - value).max(abs(value) * 1e-27 + TINY / 4), further
                row = {x: column[0] for x, column in points.variables.items()}
                moves = [abs(row[x] - trail[-1][x]) / (abs(row[x]) + 1e-3) for x in self.hunt.variables if trail]
                move = max(map(float, moves), default=0)
                reach = min(1, (reach * move) ** 0.5) if move > 1e-40 else reach / 8
                trail = [*trail, row] if move > 0 or not trail else [*trail[:-1], row]
                idle = idle + 1 if gain < abs(value) * 10.0**-digits + TINY else 0
                if idle >= (4 if len(self.stages) > 1 else 1) or abs(value) > HUGE:
                    break
                points = points.rows([0]).joined(
                    self.failing(value, 24 + 8 * min(len(row), 5), self._near(trail, reach))
                )
                points = points.joined(self.failing(value)) if turn < 2 or idle == 2 else points
            beyond = value + direction * (1 if self.constant.sort is INT else abs(value) * 1e-4 + 1e-9)
            bounded = abs(value) < HUGE and self._placed(beyond, 30, self._anywhere).size > 0
        return Edge(value, direction, trail, bounded)

    def _point(self, row: Row) -> Point:
        return self.hunt.exact(self.stages[1:], Points({x: [v] for x, v in row.items()}, 1))

    def witnesses(self, edge: Edge, value: Term) -> Iterator[Point]:
        """Points that fail at this value of the constant, which is a little short of the edge."""
        with ctx.workprec(PRECISION):
            there = Points({}, 1).values(value)[0]
            rows = [row for row in edge.trail if self._moved(Points({x: [v] for x, v in row.items()}, 1), there).size]
            points = [closed({self.constant: value, **self._point({**row, self.constant: there})}) for row in rows[:2]]
        yield from points

    def corner(self, edge: Edge) -> Point:
        """The furthest point, in exact terms where it lies on a bound or at a simple number."""
        with ctx.workprec(PRECISION):
            return self._point(edge.trail[-1])

    def paths(self, edge: Edge) -> Iterator[Point]:
        """Terms in `TIME` that go on the way that the trail went."""
        row = edge.trail[-1]
        here, gaps, placed = Points({x: [v] for x, v in row.items()}, 1), {}, list[Term]()
        with ctx.workprec(PRECISION):
            for stage in self.stages[1:]:
                anchors = [*stage.solutions, *(b.value for b in stage.bounds), ZERO, *stage.marks, *placed]
                found = [(a, gap) for a in anchors if (gap := here.values(stage.x - a)[0]).is_finite()]
                gaps[stage.x] = min(found, key=lambda pair: -1e9 if pair[1].contains(0) else round(_decades(pair[1])))
                placed.append(stage.x)
        sizes = {x: _decades(gap) for x, (_, gap) in gaps.items() if not gap.contains(0)}
        largest = max([3, *map(abs, sizes.values())])
        for finest in (0, 1, 2, 4, 12):
            path: Point = {}
            for x, (anchor, gap) in gaps.items():
                speed = Fraction(sizes.get(x, 0) / largest * finest + 0.5) // 1
                if x not in sizes:
                    path[x] = substitute(anchor, path)
                elif speed:
                    offset = power(TIME, fmpq(speed))
                    offset = make("floor", offset) if x.sort is INT else offset
                    path[x] = substitute(anchor, path) + (offset if gap > 0 else -offset)
                else:
                    first = edge.trail[0][x] if finest else row[x]
                    path[x] = num(rational_near(first, 3) if x.sort is not INT else midpoint(first).floor())
            if all(value.sort.fits(x.sort) for x, value in path.items()):
                yield path


def _decades(value: arb) -> float:
    return float((abs(value).log() / arb(10).log()).mid())
