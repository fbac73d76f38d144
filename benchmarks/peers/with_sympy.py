"""SymPy, by every route that it offers, from the cheapest on. Each gets half of the time that is left."""

import random
import signal
from collections.abc import Callable, Iterable, Mapping

import sympy
from sympy.calculus.util import function_range

from benchmarks.peers.question import Inexpressible, Question
from benchmarks.peers.sympy_terms import RELATIONS, Expr, Formula, Translation

Judge = Callable[[str, Expr], bool | None]
_ASSUMPTIONS = {"lt": "is_negative", "le": "is_nonpositive", "eq": "is_zero", "ne": "is_nonzero"}
_ROUND_NUMBERS = [
    *map(sympy.Integer, (0, 1, 2, 3, 5, 10, 100, -1, -2)),
    *map(sympy.Rational, ("1/2", "1/3", "1/10", "9/10", "-1/2")),
]


class _Alarm(BaseException):
    pass


def _ring(*_: object) -> None:
    raise _Alarm


def _within[T](seconds: float, route: Callable[[], T]) -> T | None:
    """What the route finds, unless SymPy raises an error or runs out of time."""
    signal.signal(signal.SIGALRM, _ring)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, max(seconds, 1e-3))
            return route()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except Inexpressible:
        raise
    except Exception, _Alarm:
        return None


def _truth(formula: Formula, judge: Judge) -> bool | None:
    if not formula.parts:
        return judge(formula.op, formula.gap)
    decisive, seen = formula.op == "or", []
    for part in formula.parts:
        seen.append(_truth(part, judge))
        if seen[-1] is decisive:
            return decisive
    return None if None in seen else not decisive


def _numerically(op: str, gap: Expr) -> bool | None:
    """The relation of a closed expression to 0, from digits that SymPy vouches for."""
    if gap.has(sympy.nan, sympy.zoo):
        return None
    if gap.is_Rational:
        return bool(RELATIONS[op](gap, 0))
    for digits in (30, 300):
        value = gap.evalf(digits, maxn=10 * digits)
        reliable = value.is_Float and value._prec > 10 and abs(value) * 10 ** (digits - 5) > 1
        if reliable or (value.is_infinite and value.is_comparable):
            return bool(RELATIONS[op](value, 0))
    return op in ("le", "eq") if sympy.simplify(gap) == 0 or gap.equals(0) else None


class _Routes:
    def __init__(self, question: Question) -> None:
        self.question, self.known = question, Translation(question)
        self.relations = [h for h in self.known.given if not h.parts]
        if not question.statement.is_rate:
            self.claim = self.known.formula(self.known.problem.claim)

    def _by_sign(self, *rewrites: Callable[[Expr], Expr]) -> str | None:
        for rewrite in rewrites:

            def judge(op: str, gap: Expr, rewrite: Callable[[Expr], Expr] = rewrite) -> bool | None:
                return getattr(rewrite(gap), _ASSUMPTIONS[op]) or None if gap.free_symbols else _numerically(op, gap)

            if (truth := _truth(self.claim, judge)) is not None:
                return "proved" if truth else "refuted" if self.known.complete else None
        return None

    def _tried_at(self, points: Iterable[Mapping[Expr, Expr]]) -> str | None:
        for point in points if self.known.complete else ():

            def judge(op: str, gap: Expr, point: Mapping[Expr, Expr] = point) -> bool | None:
                return _numerically(op, gap.subs(point).doit())

            fits = all(sympy.check_assumptions(value, **_stated(x)) for x, value in point.items())
            if fits and all(_truth(h, judge) for h in self.known.given) and _truth(self.claim, judge) is False:
                return "refuted"
        return None

    def _range(self, x: Expr, plain: Expr) -> Expr:
        """The set of values that the hypotheses allow `x`. The symbol `plain` has no assumptions."""
        ends = [
            next((self.known.expression(t) for y, t in bounds.items() if self.known.symbols.get(y) == x), far)
            for bounds, far in ((self.known.lows, -sympy.oo), (self.known.highs, sympy.oo))
        ]
        own = [h for h in self.relations if h.symbols == {x} and h.gap.is_rational_function(x)]
        sets = [sympy.solveset(RELATIONS[h.op](h.gap.subs(x, plain), 0), plain, sympy.Reals) for h in own]
        return sympy.Intersection(sympy.Interval(*ends), *sets)

    def _in_one_variable(self, judge: Callable[[str, Expr, Expr, Expr], object]) -> str | None:
        def atom(op: str, gap: Expr) -> bool | None:
            (x,), plain = gap.free_symbols, sympy.Dummy(real=True)
            return bool(judge(op, gap.subs(x, plain), plain, self._range(x, plain))) or None

        return "proved" if _truth(self.claim, atom) else None

    def assumptions(self) -> str | None:
        return self._by_sign(lambda gap: gap)

    def round_numbers(self) -> str | None:
        names, coins = (
            sorted(self.claim.symbols.union(*(h.symbols for h in self.known.given)), key=str),
            random.Random(0),
        )
        if not all(x.is_Symbol for x in names):
            return None
        if len(names) == 1:
            return self._tried_at({names[0]: value} for value in _ROUND_NUMBERS)
        return self._tried_at({x: coins.choice(_ROUND_NUMBERS) for x in names} for _ in range(60 if names else 1))

    def slack_variables(self) -> str | None:
        """A hypothesis `t < x` reaches the assumptions as `x = t + s`, with `s` positive."""
        shift: dict[Expr, Expr] = {}
        for hypothesis in (h for h in self.relations if h.op in ("lt", "le")):
            room = (-hypothesis.gap).subs(shift).expand()
            plain = sorted((x for x in room.free_symbols if x.is_Symbol and not x.is_Dummy), key=str)
            if x := next((x for x in plain if room.diff(x).is_Rational and room.diff(x) > 0), None):
                slack = sympy.Dummy(**{"positive" if hypothesis.op == "lt" else "nonnegative": True})
                value = (x + (slack - room) / room.diff(x)).expand()
                shift = {y: t.subs(x, value) for y, t in shift.items()} | {x: value}
        if not shift:
            return None
        return self._by_sign(lambda gap: gap.subs(shift), lambda gap: gap.subs(shift).expand().factor())

    def simplification(self) -> str | None:
        return self._by_sign(sympy.factor, sympy.simplify, lambda gap: gap.rewrite(sympy.exp).expand().simplify())

    def ask(self) -> str | None:
        facts = sympy.And(*(RELATIONS[h.op](h.gap, 0) for h in self.relations))
        return "proved" if _truth(self.claim, lambda op, gap: sympy.ask(RELATIONS[op](gap, 0), facts) or None) else None

    def solveset(self) -> str | None:
        suspects: list[Expr] = []

        def never_fails(op: str, gap: Expr, x: Expr, allowed: Expr) -> bool:
            failing = sympy.solveset(~RELATIONS[op](gap, 0), x, allowed)
            for part in sympy.Union.make_args(failing):
                if part.is_FiniteSet:
                    suspects.extend(part)
                elif part.is_Interval:
                    a, b = part.inf, part.sup
                    suspects.extend(v for v in ((a + b) / 2, sympy.floor(a) + 1, a + 1, b - 1, a, b) if v.is_finite)
            return failing is sympy.EmptySet

        verdict = self._in_one_variable(never_fails)
        return verdict or self._tried_at(dict.fromkeys(self.claim.symbols, value) for value in suspects)

    def extremes(self) -> str | None:
        def stays_inside(op: str, gap: Expr, x: Expr, allowed: Expr) -> object:
            values = function_range(gap, x, allowed)
            return not values.is_empty and values.is_subset(RELATIONS[op](x, 0).as_set())

        return self._in_one_variable(stays_inside)

    def limits(self) -> str | None:
        """A rate in one variable, from the limits of its ratio at both ends of the range."""
        rate = self.known.problem.claim
        ratio = self.known.expression(rate.args[0] / rate.args[1])
        (x,) = ratio.free_symbols - {self.known.symbols[c] for c in self.question.statement.constants}
        allowed = self._range(x, sympy.Dummy(real=True))
        ratios = {"lesssim": [ratio], "gtrsim": [1 / ratio], "asymp": [ratio, 1 / ratio]}[rate.op]
        ends = [sympy.limit(r, x, *end) for r in ratios for end in ((allowed.inf, "+"), (allowed.sup, "-"))]
        if all(end.is_finite for end in ends):
            return "proved"
        alone = self.known.complete and all(h.symbols <= {x} for h in self.known.given)
        return "refuted" if alone and sympy.oo in ends else None


def _stated(x: Expr) -> dict[str, bool]:
    signs = ("integer", "nonzero", "positive", "negative", "nonnegative", "nonpositive")
    return {name: True for name in signs if x.assumptions0.get(name)}


def decide(question: Question) -> str | None:
    def translated() -> _Routes | str | None:
        try:
            return _Routes(question)
        except ValueError as error:
            return "refuted" if "limit does not exist" in str(error) else None

    own = _within(question.left, translated)
    if not isinstance(own, _Routes):
        return own
    cheap = [own.assumptions, own.round_numbers, own.slack_variables, own.simplification, own.ask, own.solveset]
    *first, last = [own.limits] if question.statement.is_rate else [*cheap, own.extremes]
    verdicts = (_within(question.left / 2, route) for route in first)
    return next(filter(None, verdicts), None) or _within(question.left, last)
