"""The best value of a constant: estimated, then pinned between a proof and a counterexample."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from flint import arb, fmpq

from lemmacheck.kernel.definedness import plain
from lemmacheck.kernel.meaning import TIME, Meaning, Witness
from lemmacheck.kernel.proof import Proof, verify
from lemmacheck.library import index
from lemmacheck.search.effort import FAILURES, Effort, attempt
from lemmacheck.search.general.context import Context
from lemmacheck.search.numerals import closed_forms, value_of
from lemmacheck.search.points import Points, midpoint, nearest_integer
from lemmacheck.search.polynomials import difference
from lemmacheck.search.refute.points import closed, folded
from lemmacheck.search.refute.witnesses import Found, Refuter
from lemmacheck.search.repair.frontier import Edge, Frontier
from lemmacheck.search.repair.trials import FAILING, accepted, at, decided, supposing
from lemmacheck.search.roots import roots
from lemmacheck.search.scalar.normal import normalise
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.solver import rational_near
from lemmacheck.search.steps import both, conditions, detach, discharge, evaluated
from lemmacheck.syntax.build import builtin, conjuncts, le, lt
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.statement import Statement
from lemmacheck.syntax.terms import ZERO, Term, lam, num, substitute

DIGITS = 8
"""The significant digits of the two values that enclose the best one."""
LEAST_GAP = fmpq(1, 10**9)
"""How close they come when the best value is 0, where no relative gap will do."""
WORK = 160_000
STARTS = [fmpq(*q) for q in ((1, 1), (2, 1), (1, 2), (10, 1), (1, 10), (1000, 1), (1, 1000), (10**9, 1), (1, 10**9))]
STARTS += [fmpq(0), *(-q for q in STARTS)]


class Best(NamedTuple):
    status: str = "unknown"
    holds_at: fmpq | None = None
    fails_at: fmpq | None = None
    exact: Term | None = None
    reason: str = ""


def edges(frontier: Frontier, digits: int, starts: list[fmpq] = STARTS) -> Iterator[Edge]:
    """From the first value that is seen to fail: how far the failures reach upwards, and then downwards."""
    for start in (q for q in starts if q.q == 1 or frontier.constant.sort is not INT):
        if (points := frontier.failing(arb(start))).size:
            yield from (frontier.edge(points, direction, digits) for direction in (1, -1))
            return


def exact_values(frontier: Frontier, edge: Edge, digits: int) -> list[Term]:
    """Closed terms that the edge may be: from its digits, and from solving the claim at the furthest point."""
    if abs(edge.value) < 1e-20:
        return [ZERO]
    trusted = [digits - 2, *(d for d in (14, 9) if d < digits and len(frontier.hunt.variables) > 1)]
    found = next(filter(None, (closed_forms(edge.value, d) for d in trusted)), [])
    point, constant = frontier.corner(edge), frontier.constant
    if all(value.op != "num" or value.data.height_bits() < 16 for value in point.values()):
        relations = [r for r in frontier.hunt.relations if constant in r.free]
        for root in (r for u in relations for r in roots(substitute(difference(u), closed(point)), constant)):
            form = attempt(normalise, Region.of(frontier.effort, []), root)
            if form and abs(value_of(root) - edge.value) < abs(edge.value) * 10.0 ** (4 - digits):
                found.append(min(folded(form.value), folded(root), key=lambda t: t.order))
    return sorted(dict.fromkeys(found), key=lambda t: t.order)[:2]


class Sharpener:
    def __init__(self, effort: Effort, statement: Statement, constant: Term) -> None:
        self.effort, self.statement, self.constant = effort, statement, constant
        self.meaning, self.whole = Meaning(statement), constant.sort is INT
        self.best = Best()
        """What is known so far."""

    def _at(self, value: Term) -> Statement:
        return at(self.statement, {self.constant: value})

    def _try(self, value: fmpq, work: int = WORK, known: Proof | None = None) -> str:
        found = decided(self.effort, self._at(num(value)), work, known)
        verdict = found.verdict if found else "unknown"
        self._note(verdict, value)
        return verdict

    def _note(self, verdict: str, value: fmpq) -> None:
        if verdict == "proved":
            self.best = self.best._replace(holds_at=value)
        elif verdict in FAILING:
            self.best = self.best._replace(fails_at=value)

    def _step(self, value: fmpq | arb, direction: int) -> fmpq:
        """The next short decimal, or the next integer, in this direction."""
        if self.whole:
            return fmpq(nearest_integer(midpoint(arb(value))) + direction)
        return direction * LEAST_GAP if abs(arb(value)) < 1e-20 else rational_near(arb(value), DIGITS, direction)

    @property
    def _narrow(self) -> bool:
        _, a, b, *_ = self.best
        if a is None or b is None:
            return False
        return abs(a - b) <= (1 if self.whole else min(abs(a), abs(b)) / 10**6 if a * b > 0 else 2 * LEAST_GAP)

    def steps(self) -> Iterator[Best]:
        """Better and better answers."""
        if all(x.sort.is_number for x in self.statement.variables) and not self.statement.is_rate:
            frontier, ends = Frontier(self.effort, self.meaning, self.constant), []
            for edge in edges(frontier, 22):
                ends.append(edge)
                if self._never(frontier, edge):
                    yield Best("none works", reason="for each value, the claim is proved to fail somewhere")
                    return
                if edge.bounded:
                    yield from self._around(frontier, edge)
                    if self.best.status != "unknown":
                        return
                    break
            if len(ends) == 2 and not ends[-1].bounded:
                self.best = Best(reason="no value seems to work, but that could not be proved")
                yield self.best
        if self.best == Best() and (found := decided(self.effort, self.statement, WORK // 8)):
            if found.verdict == "proved":
                yield Best("none is best", reason="the claim is proved for every value that the hypotheses allow")
                return
            if found.verdict == "vacuous":
                yield Best("none works", reason="the hypotheses are contradictory")
                return
        yield from self._by_halving()

    def _never(self, frontier: Frontier, edge: Edge) -> bool:
        """Whether it is proved that, for any value at which the hypotheses can hold, the claim fails along one path."""
        meaning, far = self.meaning, edge.value + edge.direction * (abs(edge.value) / 2 + 1) * edge.bounded
        probe = Points({TIME: [arb(10) ** 30_000], self.constant: [far]}, 1)
        for path in frontier.paths(edge):
            fails = substitute(frontier.hunt.whole, path)
            if probe.truths(fails)[0] is False:
                continue
            goal = builtin("eventually", lam(TIME, fails)) if TIME in fails.free else fails
            try:
                with self.effort.within(2500):
                    proof = discharge(meaning.premise, Context(self.effort).assuming(meaning.premise).prove(goal))
                verify(proof, index.proof_of)
            except FAILURES:
                continue
            return True
        return False

    def _around(self, frontier: Frontier, edge: Edge) -> Iterator[Best]:
        direction = edge.direction
        inside, outside = self._step(edge.value, 0 if self.whole else -direction), self._step(edge.value, direction)
        statement = self._at(num(inside))
        refuter = Refuter(self.effort, Meaning(statement))
        for point in frontier.witnesses(edge, num(inside)):
            if (found := refuter.certified(Witness(point), *FAILING)) and attempt(accepted, statement, found):
                self._note(found.verdict, inside)
                break
        else:
            self._try(inside, WORK // 8)
        yield self.best
        for exact in [] if self.whole else exact_values(frontier, edge, 22):
            if self._exactly(exact, outside, direction):
                break
        else:
            self._try(outside)
        if self._narrow and self.best.status == "unknown":
            self.best = self.best._replace(status="found")
        yield self.best

    def _exactly(self, exact: Term, outside: fmpq, direction: int) -> bool:
        """Tries the claim at a closed term, and then carries the outcome over to the decimal beyond it."""
        found = decided(self.effort, self._at(exact), WORK)
        order = (exact, num(outside))[::direction]
        if found and found.verdict in FAILING:
            ends = (lt(exact, self.constant), le(self.constant, outside))
            ends = ends if direction > 0 else (lt(self.constant, exact), le(outside, self.constant))
            beyond = decided(self.effort, supposing(self.statement, *ends), WORK // 4)
            if not beyond or beyond.verdict != "proved" or self._try(outside) != "proved":
                return False
            reason = f"the claim fails at {exact}, and is proved just {'above' if direction > 0 else 'below'} it"
            self.best = self.best._replace(status="none is best", reason=reason)
            return True
        if not found or found.verdict != "proved":
            return False
        if exact.op == "num" and (exact is ZERO or rational_near(arb(exact.data), DIGITS + 4) == exact.data):
            self._note("proved", exact.data)
        elif self._try(outside, WORK, attempt(self._carried, found, le(*order), outside)) != "proved":
            return False
        self.best = self.best._replace(exact=exact)
        return True

    def _carried(self, found: Found, order: Term, outside: fmpq) -> Proof:
        """What was proved at the exact value, under the hypotheses as they read at the decimal."""
        compared = evaluated(plain(order))
        context = Context(self.effort).assuming(Meaning(self._at(num(outside))).premise).having(compared)
        needs = conditions(found.proof) if conjuncts(self.meaning.premise) else []
        with self.effort.within(WORK // 20):
            return both([compared, detach(found.proof, *map(context.prove, needs)) if needs else found.proof])

    def _by_halving(self) -> Iterator[Best]:
        """With no estimate to go by: the prover and the refuter alone, at the simplest value between the two known."""
        for start in (q for q in STARTS if q.q == 1 or not self.whole):
            if self.best.holds_at is None or self.best.fails_at is None:
                known = self.best
                self._try(start, WORK // 16)
                self.best = self.best._replace(
                    holds_at=self.best.holds_at if known.holds_at is None else known.holds_at,
                    fails_at=self.best.fails_at if known.fails_at is None else known.fails_at,
                )
                yield self.best
        simple: fmpq | None = self.best.holds_at
        while (holds := self.best.holds_at) is not None and (fails := self.best.fails_at) is not None:
            if self._narrow:
                yield self._finished(holds, fails)
                return
            if simple is not None and simple == holds and simple.height_bits() < 8:
                self._try(self._step(holds, 1 if fails > holds else -1), WORK // 16)
                simple = None
            elif self._try(simple := self._between(holds, fails), WORK // 4) not in ("proved", *FAILING):
                self.best = self.best._replace(reason=f"the claim could not be decided at {num(simple)}")
                break
            yield self.best
        yield self.best._replace(
            reason=self.best.reason or "found no value at which the claim holds and one at which it fails"
        )

    def _between(self, a: fmpq, b: fmpq) -> fmpq:
        low, high = min(a, b), max(a, b)
        if self.whole:
            return fmpq(((low + high) / 2).floor())
        if low < 0 < high:
            return fmpq(0)
        if min(abs(a), abs(b)) * 100 < max(abs(a), abs(b)):
            return rational_near(arb(max(abs(a * b), abs(a + b) * LEAST_GAP)).sqrt(), 1) * (1 if high > 0 else -1)
        middle = Fraction(int((low + high).p), int(2 * (low + high).q))
        fractions = (fmpq(*middle.limit_denominator(d).as_integer_ratio()) for d in range(1, 13))
        decimals = (rational_near(arb((low + high) / 2), digits) for digits in range(1, 30))
        margin = (high - low) / 4
        return next((q for q in fractions if low < q < high), None) or next(
            q for q in decimals if low + margin <= q <= high - margin
        )

    def _finished(self, holds: fmpq, fails: fmpq) -> Best:
        """A narrow bracket, with its ends made decimals, and the closed term inside it if one can be proved."""
        direction = 1 if holds > fails else -1
        if holds.height_bits() < 12 or self.whole:
            self.best = self.best._replace(exact=num(holds))
        for value, side in ((holds, direction), (fails, -direction)):
            if (
                value != 0
                and not self.whole
                and rational_near(arb(value), 20) != value
                and self._try(self._step(value, side)) not in (("proved",) if side == direction else FAILING)
            ):
                return Best(reason=f"the claim could not be decided near {num(value)}")
        for exact in closed_forms(arb((holds + fails) / 2), 7)[:1] if self.best.exact is None else []:
            inside = (value_of(exact) - holds) * (value_of(exact) - fails) < 0
            if inside and (found := decided(self.effort, self._at(exact), WORK // 4)) and found.verdict == "proved":
                self.best = self.best._replace(exact=exact)
        return self.best._replace(status="found", reason="")
