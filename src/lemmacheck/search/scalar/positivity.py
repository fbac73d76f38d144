"""Polynomials on which z3 stalls, as sums of products of hypotheses and squares."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, pairwise, permutations

import z3
from flint import fmpq, fmpq_mpoly, fmpz

from lemmacheck.kernel.algebra import Field
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Stuck
from lemmacheck.search.polynomials import difference, expression, scaled
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.solver import WORK_PER_TICK
from lemmacheck.search.steps import assume, cut, discharge, instantiate, noted, smt
from lemmacheck.syntax.build import conj, eq, le, total
from lemmacheck.syntax.terms import ONE, Term, var

MAX_COLUMNS = 2500
Summand = tuple[fmpq, Sequence[Proof], Term]
"""A positive number, times some terms known to be nonnegative, times the square of a term."""


def _nonnegative(factors: Sequence[Proof], root: Term) -> Proof:
    a, b = var("a#0"), var("b#0")
    found = instantiate(smt(le(0, a**2), mode="nlsat"), {a: root})
    step = smt(le(0, a * b), assume(le(0, a)), assume(le(0, b)), mode="nlsat")
    for factor in factors:
        found = cut(instantiate(step, {a: factor.formula.args[1], b: found.formula.args[1]}), [factor, found])
    return found


def _summed(goal: Term, summands: Sequence[Summand]) -> Proof:
    facts = [_nonnegative(factors, root) for _, factors, root in summands]
    whole = total(scaled(c, [fact.formula.args[1]]) for (c, _, _), fact in zip(summands, facts))
    same = Proof("ring", [], eq(goal.args[1], whole))
    return smt(goal, same, *facts, opaque=[goal.args[1], *(fact.formula.args[1] for fact in facts)])


def by_ordering(region: Region, goal: Term) -> Proof:
    """In each order of its nonnegative variables, the polynomial has no negative coefficient in their differences."""
    f = goal.args[1]
    field = Field([f])
    variables, top = field.atoms, field.fraction(f)[0]
    if goal.op != "le" or not 2 <= len(variables) <= 4 or not all(region.allows(le(0, x)) for x in variables):
        raise Stuck(goal)
    gens, cases = field.ring.gens(), []
    for order in permutations(range(len(variables))):
        region.effort.tick(1 + len(top) // 5)
        shifted = top.compose(*(sum(gens[: order.index(k) + 1], gens[0] * 0) for k in range(len(variables))))
        rising = conj(le(variables[j], variables[k]) for j, k in pairwise(order))
        if any(c < 0 for c in shifted.coeffs()) or len(shifted) > 400:
            raise Stuck(goal)
        cases.append((order, shifted, rising))
    proofs = []
    for order, shifted, rising in cases:
        gaps = [region.prove(le(0, variables[order[0]]))]
        gaps += [
            smt(le(0, variables[k] - variables[j]), assume(le(variables[j], variables[k]))) for j, k in pairwise(order)
        ]
        summands = [(c, [g for g, k in zip(gaps, key) for _ in range(k)], ONE) for key, c in shifted.terms()]
        proofs.append(discharge(rising, _summed(goal, summands)))
    return noted(smt(goal, *proofs, opaque=[goal]), "ordering", goal)


def _roots(field: Field, degree: int, homogeneous: bool) -> Iterator[fmpq_mpoly]:
    """Polynomials whose squares may help: monomials, and sums and differences of two."""
    one, gens = field.ring.constant(1), field.ring.gens()
    monomials = []
    for size in range(degree if homogeneous else 0, degree + 1):
        for chosen in combinations_with_replacement(gens, size):
            monomials.append(one)
            for g in chosen:
                monomials[-1] = monomials[-1] * g
    yield from monomials
    for a, b in combinations(monomials, 2):
        yield from (a - b, a + b)
    if degree == 1 and len(gens) <= 4:
        yield from (c for a, b in permutations(monomials, 2) for c in (a - 2 * b, *(a + m - 2 * b for m in monomials)))


def by_products(region: Region, goal: Term) -> Proof:
    """Finds the weights of the summands by linear programming."""
    f = goal.args[1]
    bounds = [h for h in region.hypotheses if h.op in ("le", "lt") and h.free and h.free <= f.free]
    field = Field([f, *map(difference, bounds)])
    target = field.fraction(f)[0]
    known = [(smt(le(0, difference(h)), assume(h)), field.fraction(difference(h))[0]) for h in bounds]
    degree = int(target.total_degree())
    if goal.op != "le" or field.divisors or degree > 8:
        raise Stuck(goal)
    homogeneous = all(len({sum(key) for key in p.monoms()}) == 1 for p in (target, *(p for _, p in known)))
    columns: list[tuple[fmpq_mpoly, list[Proof], fmpq_mpoly]] = []
    for size in range(degree + 1):
        for chosen in combinations_with_replacement(known, size):
            factor = field.ring.constant(1)
            for _, p in chosen:
                factor *= p
            half, odd = divmod(degree - int(factor.total_degree()), 2)
            if half >= 0 and not (homogeneous and odd) and len(columns) < MAX_COLUMNS:
                columns += [(factor * r * r, [fact for fact, _ in chosen], r) for r in _roots(field, half, homogeneous)]
    weights = _solve(region, target, [c[0] for c in columns[: 2 * MAX_COLUMNS]])
    summands = [(w, columns[k][1], expression(columns[k][2], field.atoms)) for k, w in weights.items()]
    return noted(_summed(goal, summands), "products", goal)


def _solve(region: Region, target: fmpq_mpoly, columns: Sequence[fmpq_mpoly]) -> dict[int, fmpq]:
    def numeral(c: fmpq) -> str:
        return f"(/ {c.p}.0 {c.q}.0)" if c >= 0 else f"(- {numeral(-c)})"

    rows = {key: [numeral(-c)] for key, c in target.terms()}
    for k, column in enumerate(columns):
        for key, c in column.terms():
            rows.setdefault(key, []).append(f"(* {numeral(c)} w{k})")
    lines = [f"(declare-const w{k} Real)(assert (>= w{k} 0.0))" for k in range(len(columns))]
    lines += [f"(assert (= 0.0 (+ 0.0 {' '.join(row)})))" for row in rows.values()]
    region.effort.tick(len(columns) // 2)
    solver = z3.SimpleSolver()
    solver.set("rlimit", 4000 * WORK_PER_TICK, "timeout", 2000)
    solver.from_string("\n".join(lines))
    if solver.check() != z3.sat:
        raise Stuck
    model = solver.model()
    values = {int(d.name()[1:]): model[d] for d in model.decls()}
    found = {
        k: fmpq(fmpz(v.numerator().as_string()), fmpz(v.denominator().as_string())) for k, v in sorted(values.items())
    }
    return {k: w for k, w in found.items() if w != 0}
