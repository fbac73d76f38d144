"""Hypothesis: 2,000 examples inside the stated bounds, with equations solved and no floating point. It only refutes."""

import math
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache

from flint import arb, ctx, fmpq
from hypothesis import HealthCheck, Phase, assume, configuration, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable

from benchmarks.peers.question import CONFIRMING_BITS, Problem, Question, holds
from lemmacheck.kernel.evaluate import Evaluator
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import Term, ordered

_BITS, _LONGEST = 128, 60
_HOME = tempfile.TemporaryDirectory()
configuration.set_hypothesis_home_dir(_HOME.name)
Point = dict[Term, fmpq | arb]


class _Stop(BaseException):
    """Leaves a test without shrinking or replay. Its argument is the verdict."""


class _Sampler:
    def __init__(self, problem: Problem) -> None:
        self.problem, (lows, highs) = problem, problem.box()
        self._below = {x: [lows[x]] if x in lows else [] for x in problem.variables}
        self._above = {x: [highs[x]] if x in highs else [] for x in problem.variables}
        for a, b in problem.orderings():
            self._below.get(b, []).append(a)
            self._above.get(a, []).append(b)

    def draw(self, data: st.DataObject, x: Term, point: Point, reach: float = math.inf) -> fmpq:
        """A value of `x` between those of its bounds that `point` settles."""
        value = Evaluator(point).value
        lows, highs = (
            [float(arb(v)) for t in side.get(x, []) if t.free <= point.keys() and (v := value(t)) is not None]
            for side in (self._below, self._above)
        )
        if x in self._below and x.data.startswith("P@"):
            highs.append(1 - sum(float(p) for y, p in point.items() if y.data[:-1] == x.data[:-1]))
        reach = min(reach, data.draw(st.sampled_from((10, 1000, 10**6))))
        low = max(lows) if lows else min([0, *highs]) - reach
        high = min(highs) if highs else max(low, 0) + reach
        assume(math.isfinite(low) and math.isfinite(high) and low <= high)
        if x.sort is INT:
            assume(math.ceil(low) <= high)
            return fmpq(data.draw(st.integers(math.ceil(low), math.floor(high))))
        drawn = data.draw(st.floats(low + 0.0, high + 0.0))
        return fmpq(*Fraction(repr(drawn) if abs(drawn) > 1e-60 else 0).as_integer_ratio())

    def point(self, data: st.DataObject) -> Point:
        point: Point = {}
        for x in sorted(self.problem.variables, key=lambda x: (x.sort is not INT, len(x.data), x.data)):
            assume(x.sort.is_number)
            point[x] = self.draw(data, x, point)
        for equation in (h for h in self.problem.given if h.op == "eq"):
            if not holds(equation, Evaluator(point)):
                point = next((p for p in _solutions(equation, point) if holds(equation, Evaluator(p))), point)
        return point


def _solutions(equation: Term, point: Point) -> Iterator[Point]:
    """Points that solve the equation if it names a variable, is proportional to its variables, or is linear in one."""
    unknowns = [x for x in ordered(equation.free) if x.sort is not INT]
    for one, other in (equation.args, equation.args[::-1]):
        have, want = map(Evaluator(point).value, (one, other))
        if one.op == "var" and want is not None and (one.sort is not INT or (isinstance(want, fmpq) and want.q == 1)):
            yield point | {one: want}
        if have is not None and want is not None and have != 0 and want != 0:
            yield point | {x: point[x] * want / have for x in unknowns if x in one.free}
    for x in unknowns:
        at_one, at_two = (Evaluator(point | {x: fmpq(k)}).value(equation.args[0] - equation.args[1]) for k in (1, 2))
        if at_one is not None and at_two is not None and at_one != at_two:
            yield point | {x: 1 + at_one / (at_one - at_two)}


def decide(question: Question) -> str | None:
    question.refuse("follows", "lesssim", "gtrsim", "asymp", "derivative", "series", "infinite_product", "lim")
    question.refuse(*(op for op in question.operators if op.startswith(("integral", "limit"))))
    sizes = question.sizes(powers=False)

    @cache
    def sampler(chosen: tuple[int, ...] = (), space: int = 0) -> _Sampler:
        return _Sampler(question.problem((), dict(zip(sizes, chosen)), question.spaces[space]))

    @seed(0)
    @settings(
        max_examples=2000,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data())
    def search(data: st.DataObject) -> None:
        lengths: Point = {}
        for x in sizes:
            lengths[x] = sampler().draw(data, x, lengths, _LONGEST)
        own = sampler(tuple(map(int, lengths.values())), data.draw(st.integers(0, len(question.spaces) - 1)))
        with ctx.workprec(CONFIRMING_BITS):
            point = own.point(data)
        outcome = own.problem.outcome(point, _BITS)
        if outcome == "fails" and question.confirms(own.problem, point):
            raise _Stop("refuted")
        if question.left < 0:
            raise _Stop(None)
        assume(outcome != "outside")

    try:
        with suppress(Unsatisfiable):
            search()
    except _Stop as stop:
        return stop.args[0] and str(stop.args[0])
    return None
