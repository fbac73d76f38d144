"""Algebraic reductions: term by term, squaring away a root, completing a square, and taking logarithms."""

from flint import fmpq

from lemmacheck.kernel.algebra import Field
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Stuck
from lemmacheck.search.polynomials import (
    atoms_of,
    expression,
    grouped,
    linear_in,
    monomial,
    negated,
    power,
    simplified,
    transcendentals,
)
from lemmacheck.search.scalar.monotone import ends
from lemmacheck.search.scalar.normal import identity, normalise
from lemmacheck.search.scalar.region import Region, from_gap, gap, signed
from lemmacheck.search.scalar.shapes import Shape, hardness
from lemmacheck.search.steps import lemma, noted, rewrite, smt
from lemmacheck.syntax.build import eq, le, lt, product
from lemmacheck.syntax.terms import ZERO, Term, make, num, ordered, substitute

SHARE = 4000


def _hidden(*terms: Term) -> list[Term]:
    return [t for t in terms if t.op != "num"]


def by_terms(region: Region, goal: Term, depth: float) -> Proof:
    """A square root, or a sum whose terms are nonnegative one by one."""
    f = goal.args[1]
    if f.op == "sqrt":
        return smt(goal, region.prove(signed(goal, f.args[0]), depth), opaque=_hidden(f.args[0]), mode="nlsat")
    if f.op != "add" or any(-1 in region.signs(term) for term in f.args):
        raise Stuck(goal)
    strict = next((t for t in f.args if region.signs(t) == {1}), None) if goal.op == "lt" else None
    if goal.op == "lt" and strict is None:
        raise Stuck(goal)
    facts = [region.prove(lt(0, t) if t is strict else le(0, t), depth) for t in f.args]
    return smt(goal, *facts, opaque=_hidden(*f.args))


def at_bound(region: Region, goal: Term, x: Term, depth: float) -> Proof:
    """A function that is linear in `x`, with a slope of one sign, is least at one of its bounds."""
    f = goal.args[1]
    line = linear_in(f, x)
    signs = region.signs(line[0]) - {0} if line else set()
    if not line or len(signs) != 1:
        raise Stuck(goal)
    side = -signs.pop()
    for end in ends(region, x, side)[:3]:
        if end.value is not None and region.allows(there := signed(goal, substitute(f, {x: end.value}))):
            region.strict_sign(end.slope)
            slope, rise = (line[0], x - end.value) if side < 0 else (negated(line[0]), end.value - x)
            facts = [
                region.prove(there, depth - 0.05),
                region.prove(le(0, slope), depth - 0.5),
                region.prove(le(0, rise), 0),
            ]
            same = identity(region, f, there.args[1] + slope * rise)
            proof = smt(goal, same, *facts, opaque=_hidden(f, there.args[1], slope, rise), mode="nlsat")
            return noted(proof, "linear", f, x, end.value)
    raise Stuck(goal)


def _coefficients(term: Term, atom: Term) -> dict[int, Term] | None:
    """The term as a polynomial in the atom, if it is one and divides by nothing."""
    field = Field([term])
    top = field.fraction(term)[0]
    if field.divisors:
        return None
    return {sum(key): expression(c, field.atoms) for key, c in grouped(top, [a is atom for a in field.atoms]).items()}


def without_root(region: Region, goal: Term, depth: float, transcendental: bool) -> Proof:
    """Compares `a*sqrt(u)` with `b` by their squares."""
    from lemmacheck.search.scalar.prover import split

    f = gap(goal)
    roots = [
        a
        for a in ordered(atoms_of(f))[::-1]
        if a.op == "sqrt" and a.free and bool(transcendentals(a)) == transcendental
    ]
    for root in roots:
        if (halves := _coefficients(f, root)) and max(halves) == 1:
            a, b = product([halves[1], root]), halves.get(0, ZERO)
            for part in (halves[1], b):
                if len(region.signs(part) - {0}) > 1:
                    return split(region, le(0, part), lambda r: r.prove(goal, depth - 0.25))
            large, small = (a, b) if -1 not in region.signs(a) else (b, a)
            inside = region.prove(le(0, root.args[0]), depth)
            facts = [Proof("ring", [], eq(f, a + b)), region.prove(le(0, large), depth - 0.1)]
            if -1 not in region.signs(small) and goal.op == "le":
                facts.append(region.prove(le(0, small), depth - 0.1))
            else:
                squared = {a: halves[1] ** 2 * root.args[0], b: b**2}
                squares = region.prove(make(goal.op, squared[small], squared[large]), depth - 0.1)
                same = smt(eq(a**2, squared[a]), inside, opaque=_hidden(halves[1], root.args[0]), mode="nlsat")
                facts.append(noted(rewrite(make(goal.op, small**2, large**2), squares, same), "squares"))
            return from_gap(goal, smt(signed(goal, f), *facts, opaque=_hidden(f, a, b), mode="nlsat"))
    raise Stuck(goal)


def by_discriminant(region: Region, goal: Term, depth: float) -> Proof:
    """A quadratic in one variable that has no real root, or a double one."""
    f = goal.args[1]
    for x in ordered(f.free):
        found = _coefficients(f, x)
        if found and max(found) == 2 and not any(x in c.free for c in found.values()):
            a, b, c = (found.get(k, ZERO) for k in (2, 1, 0))
            needs = [signed(goal, simplified(num(4) * a * c - b**2)), le(0, a), le(0, c)]
            if all(map(region.allows, needs)):
                facts = [region.prove(needs[0], depth - 0.1), *(region.prove(n, depth - 0.1) for n in needs[1:])]
                same = [
                    Proof("ring", [], e)
                    for e in (eq(f, a * x**2 + b * x + c), eq(needs[0].args[1], num(4) * a * c - b**2))
                ]
                proof = smt(goal, *facts, *same, opaque=_hidden(f, a, b, c, needs[0].args[1]), mode="nlsat")
                return noted(proof, "discriminant", x, needs[0])
    raise Stuck(goal)


def by_logarithms(region: Region, goal: Term, depth: float) -> Proof:
    """Two products of exponentials, compared through their logarithms where that leaves a simpler problem."""
    f = goal.args[1]
    form = normalise(region, f)
    groups = grouped(form.top, [a.op == "exp" and bool(a.free) for a in form.atoms])
    if len(groups) != 2 or not form.bottom.is_one():
        raise Stuck(goal)
    a, b = (c * form.field.ring.from_dict({key: 1}) for key, c in groups.items())
    shape = Shape(f, sides=(form.expression(a), form.expression(-b)))
    if any(region.signs(side) not in ({1}, {-1}) for side in shape.sides) or region.signs(product(shape.sides)) != {1}:
        raise Stuck(goal)
    g = shape.function(region)
    if hardness(normalise(region, g))[0] >= hardness(form)[0]:
        raise Stuck(goal)
    return shape.concluded(region, goal, region.prove(signed(goal, g), depth - 0.1))


def below_exponential(region: Region, goal: Term, depth: float) -> Proof:
    """A sum of exponentials against a single one, as a bound on the logarithm of the sum."""
    f = goal.args[1]
    form = normalise(region, f)
    groups = grouped(form.top, [a.op == "exp" and bool(a.free) for a in form.atoms])
    for key, coefficient in groups.items() if len(groups) > 2 and form.bottom.is_one() else ():
        lone = coefficient * form.field.ring.from_dict({key: 1})
        shape = Shape(f, sides=(form.expression(lone), form.expression(lone - form.top)))
        if any(key) and coefficient.is_constant() and region.signs(product(shape.sides)) == {1}:
            with region.effort.within(SHARE << region.effort.level):
                return shape.concluded(region, goal, region.prove(signed(goal, shape.function(region)), depth - 0.1))
    raise Stuck(goal)


def by_exponentials(region: Region, goal: Term, depth: float) -> Proof:
    """A sum of logarithms with small whole coefficients, as a comparison of two products."""
    f = goal.args[1]
    form = normalise(region, f)
    terms = [(monomial(tuple(map(int, key)), form.atoms), c) for key, c in form.top.terms()]
    if not form.bottom.is_one() or any(m.op != "log" or c.q != 1 or abs(c) > 12 for m, c in terms):
        raise Stuck(goal)
    a, b = (product(power(m.args[0], c * sign) for m, c in terms if c * sign > fmpq(0)) for sign in (1, -1))
    facts = [region.prove(make(goal.op, b, a), depth - 0.1), region.prove(lt(0, a)), region.prove(lt(0, b))]
    same = identity(region, f, make("log", a) - make("log", b))
    return noted(
        smt(goal, *facts, same, lemma("log.increasing", x=a, y=b), opaque=_hidden(f, a, b)),
        "exponentials",
        facts[0].formula,
    )
