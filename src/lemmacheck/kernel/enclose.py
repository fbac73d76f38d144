"""The rule `enclose`: a formula on a box, by bisection with Arb balls and Taylor models."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from flint import arb, arb_series, ctx, fmpq

from lemmacheck.errors import Rejected
from lemmacheck.kernel.algebra import exponent_of
from lemmacheck.kernel.evaluate import Evaluator, Number, compare
from lemmacheck.kernel.functions import TABLE
from lemmacheck.syntax.build import conj, conjuncts
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import Term

ORDER = 8
PRECISION = 128
MAX_BOXES = 200_000
_LEAST_END = fmpq(1, 2**10_000)
"""The ends of an integral are made exact, so each is 0 or lies between this and its inverse in size."""
Box = Mapping[Term, tuple[fmpq, fmpq]]


class _NotSmooth(Exception):
    """The term is not known to be analytic on the ball."""


@contextmanager
def _working() -> Iterator[None]:
    cap, ctx.cap = ctx.cap, ORDER + 1
    try:
        with ctx.workprec(PRECISION):
            yield
    finally:
        ctx.cap = cap


def _series(term: Term, x: Term, at: Evaluator, length: int) -> list[arb]:
    """The first Taylor coefficients in `x`, valid at every point of the balls that `at` holds."""
    known = {x: arb_series([arb(at.known[x]), 1], prec=length)}

    def inverse(s: arb_series) -> arb_series:
        if not (s[0] > 0 or s[0] < 0):
            raise _NotSmooth
        return s.inv()

    def compute(t: Term) -> arb_series:
        op, k = t.op, exponent_of(t)
        if x not in t.free:
            if (value := at.value(t)) is None:
                raise _NotSmooth
            return arb_series([arb(value)], prec=length)
        if op not in (*TABLE, "add", "mul", "neg", "div", "pow"):
            raise _NotSmooth
        result, *rest = map(visit, t.args)
        if op in ("add", "mul", "div"):
            for s in rest:
                result = result + s if op == "add" else result * (s if op == "mul" else inverse(s))
            return result
        if k is not None:
            base, result = result if k >= 0 else inverse(result), arb_series([1], prec=length)
            for _ in range(abs(k)):
                result = result * base
            return result
        if op == "neg" or (op == "abs" and result[0] < 0):
            return -result
        if op in ("abs", "pow", "log", "sqrt") and not result[0] > 0:
            raise _NotSmooth
        if op in ("abs", "pow"):
            return result if op == "abs" else (result.log() * rest[0]).exp()
        if (function := TABLE[op].series) is None or (op == "asin" and not abs(result[0]) < 1):
            raise _NotSmooth
        return function(result)

    def visit(t: Term) -> arb_series:
        if t not in known:
            s = known[t] = compute(t)
            if s.prec < length or not all(c.is_finite() for c in s.coeffs()):
                raise _NotSmooth
        return known[t]

    whole = visit(term)
    return [whole[k] for k in range(length)]


def _balls(box: Box) -> dict[Term, Number]:
    return {x: low if low == high else arb(low).union(arb(high)) for x, (low, high) in box.items()}


def _model(term: Term, x: Term, low: fmpq, high: fmpq) -> list[arb]:
    """Coefficients `c` such that, on the interval, the term is `sum(c[k]*(x - middle)^k)` for some `c[ORDER]`."""
    remainder = _series(term, x, Evaluator(_balls({x: (low, high)})), ORDER + 1)[ORDER]
    return [*_series(term, x, Evaluator({x: (low + high) / 2}), ORDER), remainder]


def _centred(term: Term, box: Box, over: Evaluator) -> arb | None:
    """An enclosure by a Taylor model in one variable, or by the mean value theorem in several."""
    variables = [x for x in box if x in term.free]
    offsets = [arb(0, 1) * ((box[x][1] - box[x][0]) / 2) for x in variables]
    try:
        if len(variables) == 1:
            value = arb(0)
            for coefficient in reversed(_model(term, variables[0], *box[variables[0]])):
                value = value * offsets[0] + coefficient
            return value
        middle = Evaluator({x: (low + high) / 2 for x, (low, high) in box.items()}).value(term)
        slopes = [_series(term, x, over, 2)[1] * offset for x, offset in zip(variables, offsets)]
        return None if middle is None else sum(slopes, arb(middle))
    except _NotSmooth:
        return None


def _settled(clause: Sequence[Term], box: Box) -> bool | None:
    """True if one of the formulas holds on the whole box; False if all fail there."""
    over = Evaluator(_balls(box))
    values = [over.value(formula) for formula in clause]
    for k, formula in enumerate(clause):
        if True not in values and values[k] is None and formula.op in ("lt", "le"):
            gap = _centred(formula.args[1] - formula.args[0], box, over)
            values[k] = None if gap is None else compare(formula.op, fmpq(0), gap)
    return True if True in values else None if None in values else False


def _middle(low: fmpq, high: fmpq) -> fmpq:
    """Where to cut: halfway, or halfway in magnitude on an interval that spans several."""
    if high < 0:
        return -_middle(-high, -low)
    if low > 0 and high > 16 * low:
        return low * fmpq(2) ** int((high / low).floor().bit_length() // 2)
    return (low + high) / 2


def box_of(guard: Term) -> Box:
    """Reads `a <= x and x <= b and ...` with rational ends."""
    parts, box = conjuncts(guard), {}
    for lower, upper in zip(parts[::2], parts[1::2]):
        if lower.op == upper.op == "le" and lower.args[1] is upper.args[0] and lower.args[1].op == "var":
            low, high = lower.args[0], upper.args[1]
            if low.op == high.op == "num" and low.data <= high.data:
                box[lower.args[1]] = (low.data, high.data)
    if conj(parts) is not guard or 2 * len(box) != len(parts) or any(x.sort is INT for x in box):
        raise Rejected("`enclose`: not a box of real variables with rational ends")
    return box


def holds_on(goal: Term, boxes: int = MAX_BOXES) -> bool:
    """Whether `box implies formula` is confirmed after looking at no more than so many boxes."""
    if goal.op != "implies":
        return False
    whole, formula = box_of(goal.args[0]), goal.args[1]
    clause = formula.args if formula.op == "or" else [formula]
    stack = [(whole, 0)]
    with _working():
        for _ in range(boxes):
            box, depth = stack.pop()
            settled = _settled(clause, box)
            if settled is None and depth < 120 * len(box):
                x = list(box)[depth % len(box)]
                cut = _middle(*box[x])
                stack += [({**box, x: half}, depth + 1) for half in ((box[x][0], cut), (cut, box[x][1]))]
            elif not settled or not stack:
                return bool(settled)
    return False


def check_enclose(goal: Term) -> None:
    if not holds_on(goal):
        raise Rejected(f"`enclose`: {goal} is not confirmed")


def quadrature(body: Term, x: Term, a: arb, b: arb) -> arb | None:
    """An enclosure of the integral from `a` to `b`, if the body is bounded there; it is then integrable."""
    if not all(_LEAST_END < abs(edge.mid()) < 1 / _LEAST_END or edge.mid() == 0 for edge in (a, b)):
        return None
    with _working():
        start, end = a.mid().fmpq(), b.mid().fmpq()
        area, stack = arb(0), [(start, end, 0)]
        for edge in (a, b):
            height = fmpq(0) if edge.is_exact() else Evaluator({x: edge}).value(body)
            if height is None:
                return None
            area += (edge - edge.mid()) * height
        for _ in range(5000):
            low, high, depth = stack.pop()
            radius, height = arb((high - low) / 2), Evaluator(_balls({x: (low, high)})).value(body)
            piece = None if height is None else 2 * radius * height
            try:
                moments = list(enumerate(_model(body, x, low, high)))[::2]
                piece = sum((2 * c * radius ** (k + 1) / (k + 1) for k, c in moments), arb(0))
            except _NotSmooth:
                pass
            if piece is not None and piece.is_finite() and (depth >= 40 or piece.rad() < arb(fmpq(1, 10**13))):
                area += piece
                if not stack:
                    return arb(area)
            elif depth < 40:
                # A piece without a bound goes first, so that a pole ends the work early.
                at = len(stack) if piece is None else 0
                stack[at:at] = [(low, (low + high) / 2, depth + 1), ((low + high) / 2, high, depth + 1)]
            else:
                break
    return None
