"""The numbers behind the plot of a refutation, worked out in a worker. They illustrate, and certify nothing."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from flint import arb, ctx, fmpq

from lemmacheck.errors import InputError
from lemmacheck.kernel.definedness import plain
from lemmacheck.kernel.evaluate import Evaluator
from lemmacheck.kernel.meaning import Meaning
from lemmacheck.run.expansion import expanded
from lemmacheck.search.points import PRECISION
from lemmacheck.search.sampler import plan
from lemmacheck.syntax.build import conjuncts
from lemmacheck.syntax.printer import show
from lemmacheck.syntax.scope import Scope
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.statement import read_statement
from lemmacheck.syntax.terms import Term, ordered, var

Json = dict[str, Any]
SAMPLES = 96
STEPS = 2000


def _float(value: Any) -> float | None:
    number = math.nan if value is None or isinstance(value, bool) else float(arb(value))
    return number if abs(number) < 1e300 else None


def _closed(text: str, values: Mapping[Term, Any] = {}) -> Any:
    try:
        return Evaluator(values, STEPS).value(plain(Scope().term(text)))
    except InputError:
        return None


class _Slice:
    """A statement along one variable. The others stay at the witness, or follow an equation that they solve."""

    def __init__(self, meaning: Meaning, sides: Sequence[Term], point: dict[Term, Any]) -> None:
        self.premise, self.conclusion = expanded(meaning.premise), expanded(meaning.conclusion)
        self.sides, self.point = sides, point
        stages = plan(conjuncts(self.premise), point)
        self.solved = {stage.x: stage.solutions[0] for stage in stages if len(stage.solutions) == 1}

    def row(self, x: Term, value: Any) -> list[Any]:
        values = {**self.point, x: value}
        for y, solution in self.solved.items():
            values[y] = Evaluator(values, STEPS).value(solution)
        evaluator = Evaluator(values, STEPS)
        outside = evaluator.value(self.premise) is False or any(v is None for v in values.values())
        state = "outside" if outside else "fails" if evaluator.value(self.conclusion) is False else "holds"
        sides = [_float(evaluator.value(side)) for side in self.sides] or [None, None]
        return [_float(value), *sides, state]

    def _rows(self, x: Term, reach: Any) -> list[list[Any]]:
        centre = self.point[x]
        if x.sort is INT:
            step = fmpq((reach / 16).ceil()) if isinstance(reach, fmpq) else 1
            return [self.row(x, centre + k * step) for k in range(-12, 13)]
        return [self.row(x, centre + reach * fmpq(2 * k - SAMPLES, SAMPLES)) for k in range(SAMPLES + 1)]

    def along(self, x: Term) -> Json:
        """In the widest of a few windows in which both the failure and the hypotheses take up some room."""
        size = abs(self.point[x]) if _float(self.point[x]) else fmpq(1)
        windows = (self._rows(x, size * 3 / 2 / 8**k) for k in range(1 if x.sort is INT else 3))
        first = next(windows)
        rows = first if _count(first, "fails") > 2 else next((w for w in windows if _count(w, "fails") > 2), first)
        inside = [k for k, row in enumerate(rows) if row[3] != "outside"] or [len(rows) // 2]
        margin = max((inside[-1] - inside[0]) // 10, 2)
        rows = rows[max(inside[0] - margin, 0) : inside[-1] + margin + 1]
        return {"kind": "curves", "variable": show(x), "rows": rows, "at": self.row(x, self.point[x])}


def _count(rows: list[list[Any]], state: str) -> int:
    return sum(row[3] == state for row in rows)


def _merit(plot: Json) -> tuple[int, ...]:
    rows = plot["rows"]
    varies = len({tuple(row[1:]) for row in rows if row[3] != "outside"}) > 1
    return varies, min(_count(rows, "holds"), _count(rows, "fails"), 10), len(rows) - _count(rows, "outside")


def _curves(claim: str, given: Sequence[str], witness: Json, link: str | None) -> Json | None:
    scope = Scope()
    meaning = Meaning(read_statement(claim, given, scope))
    sides = [expanded(plain(side)) for side in scope.formula(link).args[:2]] if link else []
    texts = {x: witness.get(show(x)) for x in ordered(meaning.premise.free | meaning.conclusion.free)}
    point = {x: _closed(text) if isinstance(text, str) and x.sort.is_number else None for x, text in texts.items()}
    if any(_float(value) is None for value in point.values()):
        return None
    cut = _Slice(meaning, sides, point)
    plots = [cut.along(x) for x in [x for x in point if x not in cut.solved][:6]]
    drawable = [plot for plot in plots if plot["rows"][0][0] != plot["rows"][-1][0]]
    return max(drawable, key=_merit, default=None)


def _path(sides: Json) -> Json | None:
    rows = []
    for t in (fmpq(round(10 ** (k / 6))) for k in range(2, 25)):
        left, right = (_float(_closed(sides[key], {var("t"): t})) for key in ("left", "right"))
        rows += [[float(t), left, right, "fails"]] if left and right and min(left, right) > 0 else []
    return {"kind": "path", "variable": "t", "rows": rows, "at": rows[-1]} if len(rows) > 1 else None


def plot(claim: str, given: Sequence[str], witness: Json, sides: Json | None) -> Iterator[Json | None]:
    """Each of `rows`, and `at` for the witness, is a value of `variable`, the two sides there, and what holds there.

    Where no variable can be moved, the `kind` is `bars`, and there is only `at`.
    """
    ctx.prec = PRECISION
    if sides and sides["relation"] in ("<~", ">~", "~~"):
        yield _path(sides)
        return
    values = [_float(_closed(sides[key])) for key in ("left", "right")] if sides else [None]
    yield None if None in values else {"kind": "bars", "at": [0, *values, "fails"]}
    try:
        if curves := _curves(claim, given, witness, sides["link"] if sides else None):
            yield curves
    except InputError:
        return
