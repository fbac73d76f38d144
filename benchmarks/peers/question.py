"""What a peer is asked: a statement, its small cases, and a clock."""

import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product as combinations
from typing import NamedTuple

from flint import arb, ctx, fmpq

from benchmarks.peers.lowering import Atom, entry, lowered, positive_form
from benchmarks.records import Case
from lemmacheck.kernel.definedness import defined
from lemmacheck.kernel.evaluate import Evaluator
from lemmacheck.syntax.build import conj, conjuncts, lt, product, span, total
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.statement import read_statement
from lemmacheck.syntax.terms import ONE, ZERO, Term, num, ordered, replace, substitute, subterms, var

CONFIRMING_BITS = 4096
Point = Mapping[Term, fmpq | arb]


class Inexpressible(Exception):
    """The peer's language has nothing for this operator."""


def holds(formula: Term, evaluator: Evaluator) -> bool | None:
    """The truth of a formula in positive form, where numbers that agree to half the working precision are equal."""
    if formula.op in ("and", "or"):
        seen, decisive = set(), formula.op == "or"
        for part in formula.args:
            seen.add(holds(part, evaluator))
            if decisive in seen:
                return decisive
        return None if None in seen else not decisive
    if formula.op not in ("lt", "le", "eq", "ne") or not formula.args[0].sort.is_number:
        value: bool | None = evaluator.value(formula)
        return value
    left, right = map(evaluator.value, formula.args)
    if left is None or right is None:
        return None
    gap = right - left
    if gap > 0 or gap < 0:
        return formula.op == "ne" or (formula.op != "eq" and gap > 0)
    return formula.op in ("le", "eq") if abs(gap) < fmpq(1, 2 ** (ctx.prec // 2)) else None


class Problem(NamedTuple):
    """Lowered hypotheses, each after the conditions for it to have a value, and the claim."""

    given: list[Term]
    claim: Term
    has_value: Term

    @property
    def variables(self) -> list[Term]:
        return ordered(self.claim.free.union(self.has_value.free, *(h.free for h in self.given)))

    def outcome(self, point: Point, bits: int) -> str:
        """`outside` the hypotheses, or else whether the claim `holds` or `fails`, which includes having no value."""
        with ctx.workprec(bits):
            evaluator = Evaluator(point, steps=100_000)
            if not all(holds(h, evaluator) for h in self.given):
                return "outside"
            return "fails" if any(holds(f, evaluator) is False for f in (self.has_value, self.claim)) else "holds"

    def orderings(self) -> Iterator[tuple[Term, Term]]:
        """Each `a <= b` that a hypothesis plainly implies."""
        for hypothesis in self.given:
            if hypothesis.op in ("lt", "le", "eq"):
                a, b = hypothesis.args
                yield a, b
                if hypothesis.op == "eq":
                    yield b, a
                elif a.op == "abs":
                    yield from ((a.args[0], b), (lowered(-b), a.args[0]))

    def box(self) -> tuple[dict[Term, Term], dict[Term, Term]]:
        """The best closed terms below and above each variable, through chains such as `0 < u < v < 1`."""
        pairs, value = list(self.orderings()), Evaluator().value

        def bounds(links: list[tuple[Term, Term]], sign: int) -> dict[Term, Term]:
            best: dict[Term, Term] = {}
            for _ in range(min(len(links), 8)):
                for other, x in links:
                    bound = best.get(other, other)
                    usable = x.op == "var" and not bound.free and value(bound) is not None
                    if usable and (x not in best or sign * value(bound) > sign * value(best[x])):
                        best[x] = bound
            return best

        return bounds(pairs, 1), bounds([(b, a) for a, b in pairs], -1)


class Question:
    def __init__(self, case: Case, timeout: float) -> None:
        self.statement, self.timeout = read_statement(case.claim, case.given), timeout
        self._terms = list(subterms(*self.statement.given, self.statement.claim))
        self.operators = {t.op for t in self._terms}
        self.random = ordered(self.statement.random)
        self._conditions = {f: defined(f) for f in (*self.statement.given, self.statement.claim)}
        self._end = time.perf_counter() + timeout

    @property
    def left(self) -> float:
        return self._end - time.perf_counter()

    def refuse(self, *operators: str) -> None:
        for op in self.operators.intersection(operators):
            raise Inexpressible(op)

    def problem(
        self, native: Collection[str] = (), sizes: Mapping[Term, int] = {}, space: Sequence[Atom] = ()
    ) -> Problem:
        """The statement, or its case with these values of integer variables and this sample space."""
        values = {x: num(k) for x, k in sizes.items()}
        given = conj(part for h in self.statement.given for part in (self._conditions[h], h))
        written = given, self.statement.claim, self._conditions[self.statement.claim]
        parts = [positive_form(lowered(substitute(f, values), native, space)) for f in written]
        entries = {t: entry(t) for t in subterms(*parts) if t.op == "app"}
        if None not in entries.values():
            parts = [replace(part, {t: x for t, x in entries.items() if x is not None}) for part in parts]
        return Problem([*conjuncts(parts[0]), *(lt(0, atom.mass) for atom in space)], parts[1], parts[2])

    def confirms(self, problem: Problem, point: Point) -> bool:
        """Whether this is a counterexample, with 0 for variables that it leaves out. The clock stops meanwhile."""
        before = time.perf_counter()
        numbers = {x: fmpq(0) for x in problem.variables if x.sort.is_number}
        *given, claim, has_value = (positive_form(lowered(f)) for f in (*problem.given, *problem[1:]))
        outcome = Problem(given, claim, has_value).outcome({**numbers, **point}, CONFIRMING_BITS)
        self._end += time.perf_counter() - before
        return outcome == "fails"

    def sizes(self, powers: bool = True) -> list[Term]:
        """The integer variables that set the length of a range, an index, or perhaps a power or a factorial."""
        places: list[Term] = []
        for t in self._terms:
            if t.op in ("sum", "prod", "maximum", "minimum", "app") or (t.op == "pow" and powers):
                places += t.args[1:]
            elif t.op in ("forall", "exists") and t.args[0].args[0].args:
                places += (span(t) or ())[1:3] if not t.loose else t.args[0].args[0].args[:1]
            elif t.op in ("factorial", "binomial") and powers:
                places += t.args
        return ordered({x for place in places for x in place.free if x.sort is INT})

    @cached_property
    def spaces(self) -> list[list[Atom]]:
        """Sample spaces of a few atoms, whose masses and values are variables. One empty list if none is needed."""

        def masses(name: str, count: int) -> list[Term]:
            free = [var(f"P@{name}{k}") for k in range(count - 1)]
            return [*free, lowered(ONE - total([ZERO, *free]))]

        def atom(mass: Term, places: Sequence[int]) -> Atom:
            return Atom(mass, {x: var(f"{x.data}@{k}") for x, k in zip(self.random, places)})

        if not self.random:
            return [[]]
        if "independent" in self.operators:
            corners = combinations((0, 1), repeat=len(self.random))
            return [[atom(product(masses(x.data, 2)[k] for x, k in zip(self.random, ks)), ks) for ks in corners]]
        return [[atom(p, [k] * len(self.random)) for k, p in enumerate(masses("", count))] for count in (1, 2, 3)]

    def small_cases(self, native: Collection[str] = ()) -> Iterator[Problem]:
        """Short ranges, low powers and small sample spaces. They can only refute."""
        sizes = self.sizes()
        if (sizes or self.random) and not self.statement.is_rate:
            choices = sorted(combinations(range(6), repeat=len(sizes)), key=sum)[:40]
            for space, choice in combinations(self.spaces, choices):
                yield self.problem(native, dict(zip(sizes, choice)), space)
