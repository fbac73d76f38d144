"""Claims up to constants. Logarithms turn them into linear inequalities, whose errors add up to the constant."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import permutations
from random import Random
from typing import NamedTuple

import z3
from flint import fmpq

from lemmacheck.kernel.evaluate import Evaluator
from lemmacheck.kernel.meaning import CONSTANT, Meaning
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Split, Stuck, attempt
from lemmacheck.search.general.abstraction import Abstraction
from lemmacheck.search.general.context import Context
from lemmacheck.search.general.primitives import E, factors_of
from lemmacheck.search.general.rules import is_quantified
from lemmacheck.search.general.survey import Survey
from lemmacheck.search.points import midpoint
from lemmacheck.search.polynomials import negated, simplified
from lemmacheck.search.sampler import drawn, place, plan
from lemmacheck.search.scalar.normal import identity, normalise
from lemmacheck.search.scalar.prover import split
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.scalar.variables import eliminating
from lemmacheck.search.steps import (
    assume,
    chain,
    closed_over,
    cut,
    detach,
    discharge,
    instantiate,
    lemma,
    noted,
    rewrite,
    right,
    smt,
    witnessed,
)
from lemmacheck.syntax.build import conjuncts, disj, le, lt, product, total
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import ONE, ZERO, Term, make, num, ordered, subterms

Vector = dict[Term, Term]
"""The exponent of each base in a product. Exponents depend only on constants."""
MAX_CASES = 200
POWER = 12
"""The highest power that an exponential is known to outgrow."""


class Row(NamedTuple):
    """That `small <= factor*large`, where the factor is a positive constant."""

    small: Term
    factor: Term
    large: Term

    @property
    def formula(self) -> Term:
        return le(self.small, product([self.factor, self.large]))


class Clause(NamedTuple):
    """Rows of which one holds, and how to prove that when it turns out to be needed."""

    rows: Sequence[Row]
    proof: Callable[[Term], Proof]


def _summands(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    if term.op in ("add", "neg"):
        return [s for a in term.args for s in _summands(a, -sign if term.op == "neg" else sign)]
    if term.op == "num":
        return [(sign if term.data > 0 else -sign, num(abs(term.data)))] if term is not ZERO else []
    return [] if term.op == "mul" and ZERO in term.args else [(sign, term)]


class Scales:
    """What a region says about the sizes of positive terms, up to factors built from `constants`."""

    def __init__(self, region: Region, constants: frozenset[Term]) -> None:
        self.region, self.constants = region, constants
        self.clauses: list[Clause] = []
        self._vectors: dict[Term, Vector] = {}
        self.bases: list[Term] = []
        self._cases = 0
        for h in region.hypotheses:
            if h.op in ("lt", "le", "eq") and not h.free <= constants:
                for relation in [h] if h.op != "eq" else [le(*h.args), le(*h.args[::-1])]:
                    attempt(self.compare, relation, lambda h=h: [assume(h)])

    def _signed(self, term: Term) -> list[tuple[int, Term]]:
        """The summands of a term, each as a sign and a positive term."""
        found = []
        for sign, part in _summands(term):
            own = self.region.strict_sign(part)[0]
            found.append((sign * own, part if own > 0 else negated(part)))
        return found

    def compare(self, relation: Term, facts: Callable[[], list[Proof]]) -> None:
        """From a comparison of sums: each term on the left is at most a multiple of some term on the right."""
        terms = [*self._signed(relation.args[1]), *((-s, t) for s, t in self._signed(relation.args[0]))]
        large, small = ([t for s, t in terms if s == sign] for sign in (1, -1))

        def proof(goal: Term) -> Proof:
            signs = [self.region.strict_sign(part)[1] for side in relation.args for _, part in _summands(side)]
            return smt(goal, *facts(), *signs)

        for term in small if large else []:
            self._add([Row(term, num(len(large)), other) for other in large], proof)

    def _add(self, rows: list[Row], proof: Callable[[Term], Proof]) -> None:
        if all(self.direction(row) for row in rows):
            self.clauses.append(Clause(rows, proof))

    def direction(self, row: Row) -> Vector:
        """The exponents of `large/small`, which is bounded away from 0."""
        vector = dict(self.vector(row.large))
        for base, k in self.vector(row.small).items():
            vector[base] = simplified(vector.get(base, ZERO) - k)
        return {base: k for base, k in vector.items() if k is not ZERO}

    def vector(self, term: Term) -> Vector:
        if term not in self._vectors:
            vector: Vector = {}
            for base, k in factors_of(term):
                if base is E and not k.free <= self.constants and self.region.signs(k) == {-1}:
                    base, k = make("exp", simplified(-k)), num(-1)
                elif not k.free <= self.constants:
                    base, k = make("exp", k) if base is E else base**k, ONE
                if not base.free <= self.constants:
                    base = base if self.region.strict_sign(base)[0] > 0 else negated(base)
                    vector[base] = simplified(vector.get(base, ZERO) + k)
            self._vectors[term] = vector
            for base in vector:
                if base not in self.bases:
                    self.bases.append(base)
                    self._explain(base)
        return self._vectors[term]

    def _offer(self, *rows: Row) -> bool:
        """Adds a clause that the samples allow; the scalar prover is asked only if it is needed."""
        goal = disj(row.formula for row in rows)
        plausible = self.region.allows(goal) and _holds_far_out(self.region, goal)
        if plausible:
            attempt(self._add, list(rows), self.region.prove)
        return plausible

    def _explain(self, base: Term) -> None:
        op, args = base.op, base.args
        if op == "add":
            for relation in (le(base * 1, base), le(base, base * 1)):
                attempt(self.compare, relation, list)
            for sign, part in self._signed(base) if any(s < 0 for s, _ in self._signed(base)) else ():
                any(self._offer(Row(part, num(factor), base)) for factor in (2, 100) if sign > 0)
        elif op in ("min", "max") and all(self.region.signs(a) == {1} for a in args):
            ends = [Row(base, ONE, a) if op == "min" else Row(a, ONE, base) for a in args]
            for rows in (ends[:1], ends[1:], [Row(r.large, ONE, r.small) for r in ends]):
                self._add(rows, smt)
        elif op == "log" and self.region.signs(args[0] - 1) == {1}:
            u = args[0]
            exponents = [
                k for h in self._vectors.values() for k in h.values() if k.free and self.region.signs(k) == {1}
            ]
            for small in dict.fromkeys([num(fmpq(1, 100)), *(simplified(k / 10) for k in exponents[:3])]):
                self._offer(Row(base, simplified(ONE / small), u**small))
            near = simplified(u - 1)
            if not self._offer(Row(ONE, num(100), base)) and self._offer(Row(base, ONE, near)):
                self._offer(Row(near, num(2), base), Row(ONE, num(2), base))
        elif op not in ("var", "neg"):
            self._offer(Row(base, num(10), ONE))
            self._offer(Row(ONE, num(10), base))
        if op == "exp" and self.region.signs(args[0]) == {1}:
            self._offer(Row(args[0] ** POWER, num(POWER**POWER), base))
            self._offer(Row(args[0], ONE, base))

    def bound_exponentials(self) -> None:
        """An exponential with a bounded exponent is as good as a constant."""
        for base in [b for b in self.bases if b.op == "exp" and self.region.signs(b.args[0]) == {1}]:
            if proof := attempt(self.bound, base.args[0], ONE):
                c, fact = settled(proof)
                self._add([Row(base, make("exp", c), ONE)], partial(self._from, fact))

    def _from(self, fact: Proof, goal: Term) -> Proof:
        return self.region.under([fact], lambda region: region.prove(goal))

    def relate_logarithms(self) -> None:
        """Where one quantity is at most a power of another, its logarithm is at most a multiple of the other's."""
        logs = [b for b in self.bases if b.op == "log" and self.region.signs(b.args[0] - 1) == {1}]
        for a, b in list(permutations(logs, 2))[:6]:
            u, v = a.args[0], b.args[0] ** 10
            if proof := attempt(self.bound, u, v):
                c, fact = settled(proof)
                size = make("abs", make("log", c)) + 1
                rule = lemma("rate.logarithms", u=u, v=b.args[0], c=c, k=10)
                below = detach(rule, fact, *map(self.region.prove, conjuncts(rule.formula.args[0])[1:]))
                self._add([Row(a, num(20), b), Row(a, num(2) * size, ONE)], lambda goal, below=below: smt(goal, below))  # type: ignore[misc]

    def bound(self, small: Term, large: Term) -> Proof:
        """`small <= C*large`, assuming that `C` is at least some constants."""
        self._cases = 0
        target = self.direction(Row(small, ONE, large))
        return self._by_cases(small, large, target, [c for c in self.clauses if len(c.rows) == 1], [])

    def _numbers(self, vector: Vector) -> dict[Term, fmpq]:
        """The exponents at one sample of the constants, with the sample itself rounded so that they stay consistent."""
        points = self.region.interior.points(*vector.values())
        sample = {x: midpoint(column[-1]) for x, column in points.variables.items() if x in self.constants and column}
        values = {base: Evaluator(sample).value(k) for base, k in vector.items()}
        if None in values.values():
            raise Stuck
        return {base: v if isinstance(v, fmpq) else midpoint(v) for base, v in values.items()}

    def _by_cases(self, small: Term, large: Term, target: Vector, known: list[Clause], chosen: list[Row]) -> Proof:
        self._cases += 1
        self.region.effort.tick(15)
        if self._cases > MAX_CASES:
            raise Stuck
        rows = [*(c.rows[0] for c in known), *chosen]
        vectors = [self._numbers(self.direction(row)) for row in rows]
        support, sizes = _separate(vectors, self._numbers(target), self.bases)
        if sizes is None:
            facts = [
                attempt(known[k].proof, rows[k].formula) if k < len(known) else assume(rows[k].formula) for k in support
            ]
            if None in facts:
                self.clauses.remove(dropped := known[support[facts.index(None)]])
                return self._by_cases(small, large, target, [c for c in known if c is not dropped], chosen)
            return self._combined(small, large, target, [rows[k] for k in support], [f for f in facts if f])
        for clause in self.clauses:
            slopes = [
                sum((k * sizes[b] for b, k in self._numbers(self.direction(row)).items()), fmpq(0))
                for row in clause.rows
            ]
            if len(clause.rows) > 1 and all(slope < 0 for slope in slopes):
                cases = []
                for row in clause.rows:
                    proof = self._by_cases(small, large, target, known, [*chosen, row])
                    if row.formula not in proof.assumptions:
                        return proof
                    cases.append(discharge(row.formula, proof))
                return smt(
                    proof.formula, clause.proof(disj(r.formula for r in clause.rows)), *cases, opaque=[proof.formula]
                )
        raise Stuck

    def _combined(self, small: Term, large: Term, target: Vector, rows: list[Row], facts: list[Proof]) -> Proof:
        """Raises each row to the power that makes the exponents add up, and multiplies."""
        region, logs, steps = self.region, [], []
        for row, fact, weight in zip(rows, facts, _weights([self.direction(r) for r in rows], target)):
            sign = region.decide(le(0, weight), lt(weight, 0))
            if not sign[0]:
                raise Stuck
            for divisor in (t.args[1] for t in subterms(weight) if t.op == "div"):
                region.strict_sign(divisor)
            rule = lemma("rate.step", a=row.small, b=fact.formula.args[1], w=weight)
            steps.append(detach(rule, fact, sign[1], region.prove(lt(0, row.small))))
            logs.append(steps[-1].formula.args[1])
        gap = make("log", large) - make("log", small)
        error = normalise(region, total(logs) - gap).value
        if not error.free <= self.constants:
            raise Stuck
        same = identity(region, total(logs), error + gap)
        rule = lemma("rate.conclude", a=small, b=large, error=error, C=CONSTANT)
        enough = smt(conjuncts(rule.formula.args[0])[0], same, *steps, opaque=logs)
        return detach(
            rule,
            enough,
            region.prove(lt(0, small)),
            region.prove(lt(0, large)),
            assume(le(make("exp", error), CONSTANT)),
        )


def _holds_far_out(region: Region, goal: Term) -> bool:
    """A bound by a numeral that holds on ordinary samples may fail on extreme ones."""
    if "far" not in region.memory:
        random, stages = Random(0), plan(region.hypotheses, region.variables)
        region.memory["far"] = place(stages, 80, lambda x, _, within: drawn(x, within, random, 200, 0.05), random)[0]
    return region.memory["far"].allows(goal)  # type: ignore[attr-defined, no-any-return]


def _separate(
    rows: list[dict[Term, fmpq]], target: dict[Term, fmpq], bases: list[Term]
) -> tuple[list[int], dict[Term, fmpq] | None]:
    """A least set of rows that imply the target, or else sizes of the bases that satisfy the rows and not it."""
    names = {base: z3.Real(f"size{k}") for k, base in enumerate(bases)}

    def value(vector: dict[Term, fmpq]) -> z3.ArithRef:
        return z3.Sum([z3.RealVal(0), *(z3.RealVal(str(k)) * names[base] for base, k in vector.items())])

    solver, marks = z3.SimpleSolver(), [z3.Bool(f"row{k}") for k in range(len(rows))]
    solver.add(value(target) < 0, *(z3.Implies(mark, value(row) >= 0) for mark, row in zip(marks, rows)))
    if solver.check(*marks) != z3.unsat:
        model = solver.model()
        return [], {
            base: fmpq(*model.eval(name, True).as_fraction().as_integer_ratio()) for base, name in names.items()
        }
    support = sorted(int(str(mark)[3:]) for mark in solver.unsat_core())
    for k in list(support):
        if solver.check(*(marks[j] for j in support if j != k)) == z3.unsat:
            support.remove(k)
    return support, None


def _weights(rows: list[Vector], target: Vector) -> list[Term]:
    """Solves `sum(weight*row) = target` by elimination."""
    bases = list(dict.fromkeys(b for vector in (*rows, target) for b in vector))
    matrix, pivots = [[vector.get(b, ZERO) for vector in (*rows, target)] for b in bases], list[list[Term]]()
    for column in range(len(rows)):
        options = [line for line in matrix if line[column] is not ZERO]
        if not options:
            raise Stuck
        pivot = min(options, key=lambda line: line[column].order)
        matrix.remove(pivot)
        pivot = [simplified(entry / pivot[column]) for entry in pivot]
        matrix, pivots = (
            [[simplified(a - line[column] * b) for a, b in zip(line, pivot)] for line in group]
            for group in (matrix, pivots)
        )
        pivots.append(pivot)
    return [line[-1] for line in pivots]


def settled(proof: Proof) -> tuple[Term, Proof]:
    """Gives `C` the least value that a proof assumes of it."""
    lows = ordered(a.args[0] for a in proof.assumptions if CONSTANT in a.free)
    constant = reduce(lambda a, b: make("max", a, b), lows[1:], lows[0]) if lows else ONE
    return constant, cut(
        instantiate(proof, {CONSTANT: constant}), [smt(le(low, constant), opaque=lows) for low in lows]
    )


def _in_region(region: Region, goal: Term, constants: frozenset[Term], splits: int = 6) -> Proof:
    small, large = goal.args[0], goal.args[1].args[1]
    try:
        if not region.points().size:
            return smt(goal, region.prove(make("false")))
        if (
            any(
                h.op == "eq" and h.args[0].op == "var" and h.args[0].sort is not INT and not h.args[1].free
                for h in region.hypotheses
            )
            or region.signs(small) == {0}
        ) and (
            proof := _trivially(region, goal)
            or eliminating(region, goal, lambda r, g: _in_region(r, g, constants, splits))
        ):
            return proof
        scales = Scales(region, constants)
        if proof := _or_split(scales.bound, small, large):
            return proof
        scales.relate_logarithms()
        scales.bound_exponentials()
        if proof := _or_split(scales.bound, small, large) or _trivially(region, goal):
            return proof
    except Split as request:
        if splits and CONSTANT not in request.condition.free:
            return split(region, request.condition, lambda r: _in_region(r, goal, constants, splits - 1))
    if proof := eliminating(region, goal, lambda r, g: _in_region(r, g, constants, splits - 1)) if splits > 0 else None:
        return proof
    raise Stuck(goal)


def _or_split(tactic: Callable[..., Proof], *args: Term) -> Proof | None:
    try:
        return tactic(*args)
    except Split:
        raise
    except Stuck:
        return None


def _trivially(region: Region, goal: Term) -> Proof | None:
    """With a numeral for the constant, by the scalar prover."""
    small, large = goal.args[0], goal.args[1].args[1]
    for c in (num(1), num(10), num(1000)):
        plain = le(small, c * large)
        if region.allows(plain) and _holds_far_out(region, plain) and (proof := attempt(region.prove, plain, 3)):
            hidden = [u for u in (small, large) if u.op != "num"]
            return smt(goal, proof, region.prove(le(0, large)), assume(le(c, CONSTANT)), opaque=hidden, mode="nlsat")
    return None


def _link(context: Context, goal: Term, constants: frozenset[Term]) -> Proof:
    survey = Survey(context, goal)
    survey.visit(goal)
    survey.instantiate()
    survey.visit_facts()
    same = survey.equation()
    facts = [
        f for f in survey.simplified_facts() if not is_quantified(f.formula) and f.formula.op not in ("implies", "or")
    ]
    scalars = Abstraction(context.effort, facts, right(same))
    fixed = constants | {name for leaf, name in scalars.names.items() if leaf.free <= constants}
    if proof := attempt(scalars.run, lambda region: _in_region(region, scalars.abstract(right(same)), fixed)):
        return rewrite(goal, proof, same)
    small, large = goal.args[0], goal.args[1].args[1]
    if context.effort.level == 0:
        raise Stuck(goal)
    facts = [context.prove(le(small, num(100) * large)), context.prove(le(0, large)), assume(le(100, CONSTANT))]
    return smt(goal, *facts, opaque=[u for u in (small, large) if u.op != "num"], mode="nlsat")


def prove(meaning: Meaning, context: Context, tactic: Callable[[Context, Term], Proof]) -> Proof:
    """Proves `meaning.proved`. The tactic, which may follow an outline, serves the parts without the constant."""
    constants = frozenset([*meaning.hidden, *meaning.statement.constants])
    links = [part for part in conjuncts(meaning.conclusion) if CONSTANT in part.free]

    def closing(inner: Context) -> Proof:
        shown = [inner.prove(part) for part in conjuncts(meaning.conclusion) if part not in links]
        return chain(meaning.conclusion, *shown, *(_link(inner, link, constants) for link in links))

    context.effort.memory["closing", meaning.conclusion] = closing
    constant, proof = settled(tactic(context, meaning.conclusion))
    variables = ordered(meaning.premise.free.union(meaning.conclusion.free) - {CONSTANT, *constants})
    return noted(
        witnessed(meaning.proved, constant, closed_over(variables, meaning.premise, proof)), "constant", constant
    )
