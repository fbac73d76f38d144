"""Methods for polynomials on which z3 stalls, and for removing roots."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Split, Stuck
from lemmacheck.search.scalar.normal import identity, normalise
from lemmacheck.search.polynomials import grouped, negated, transcendentals
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.steps import noted, smt
from lemmacheck.syntax.build import le, lt
from lemmacheck.syntax.terms import ZERO, Term, make


def by_terms(region: Region, goal: Term, depth: float) -> Proof:
    """A sum whose terms are nonnegative one by one."""
    f = goal.args[1]
    if f.op != "add" or any(-1 in region.signs(term) for term in f.args):
        raise Stuck(goal)
    strict = next((t for t in f.args if region.signs(t) == {1}), None) if goal.op == "lt" else None
    if goal.op == "lt" and strict is None:
        raise Stuck(goal)
    facts = [region.prove(lt(0, t) if t is strict else le(0, t), depth) for t in f.args]
    return smt(goal, *facts, opaque=[t for t in f.args if t.op != "num"])


def without_root(region: Region, goal: Term, depth: float, transcendental: bool) -> Proof:
    """Compares `a*sqrt(u)` with `b` by their squares."""
    from lemmacheck.search.scalar.prover import split

    f = goal.args[1]
    form = normalise(region, f)
    for k, atom in enumerate(form.atoms):
        if (
            atom.op == "sqrt"
            and atom.free
            and form.top.degrees()[k] == 1
            and bool(transcendentals(atom)) == transcendental
        ):
            halves = {
                sum(key): form.expression(c) for key, c in grouped(form.top, [a is atom for a in form.atoms]).items()
            }
            a, b = halves[1] * atom, halves.get(0, ZERO)
            large, small = (a, b) if -1 not in region.signs(a) else (b, a)
            for part in (halves[1], b):
                if len(region.signs(part) - {0}) > 1:
                    return split(region, le(0, part), lambda r: r.prove(goal, depth - 0.25))
            same, hidden = identity(region, f, a + b), [u for u in (f, a, b) if u.op != "num"]
            positive = region.prove(make(goal.op, ZERO, large), depth - 0.25)
            if -1 not in region.signs(small):
                return smt(goal, same, positive, region.prove(le(0, small), depth - 0.25), opaque=hidden)
            squares = region.prove(make(goal.op, small**2, large**2), depth - 0.25)
            return noted(smt(goal, same, positive, squares, opaque=hidden, mode="nlsat"), "squares")
    raise Stuck(goal)


def plans(region: Region, goal: Term, depth: float) -> Iterator[Callable[[], Proof]]:
    yield from ()
