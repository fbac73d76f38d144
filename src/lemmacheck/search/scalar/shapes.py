"""Functions with the sign of a given one, chosen so that a derivative loses a transcendental part."""

from collections.abc import Iterator
from typing import NamedTuple

from lemmacheck.kernel.calculus import differentiate
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import attempt
from lemmacheck.search.polynomials import (
    factorised,
    grouped,
    is_root,
    is_transcendental,
    negated,
    power,
    transcendentals,
)
from lemmacheck.search.scalar.normal import Form, identity, normalise, positive_part
from lemmacheck.search.scalar.region import Region, signed
from lemmacheck.search.steps import lemma, noted, smt
from lemmacheck.syntax.build import product
from lemmacheck.syntax.terms import Term, make, ordered, subterms


class Shape(NamedTuple):
    """`f` divided by some factors; or, if `f` is `a - b` for the two `sides`, `log(a) - log(b)`."""

    f: Term
    divisors: tuple[tuple[Term, int], ...] = ()
    sides: tuple[Term, ...] = ()

    def function(self, region: Region) -> Term:
        """Raises `Split` unless the region fixes the signs that make this a function with the sign of `f`."""
        if self.sides:
            for side in self.sides:
                region.strict_sign(side)
            a, b = self.sides if region.strict_sign(self.sides[0])[0] > 0 else map(negated, self.sides[::-1])
            return make("log", a) - make("log", b)
        return self.f / self._divisor(region) if self.divisors else self.f

    def _divisor(self, region: Region) -> Term:
        return product(power(positive_part(region, d)[0], k) for d, k in self.divisors)

    def outline(self) -> Term:
        """The function up to its sign, for ranking before any sign is known."""
        if self.sides:
            return make("log", self.sides[0]) - make("log", self.sides[1])
        return self.f / product(power(d, k) for d, k in self.divisors) if self.divisors else self.f

    def concluded(self, region: Region, goal: Term, sign: Proof) -> Proof:
        """The sign of `f` from that of the function."""
        g = sign.formula.args[1]
        if self.sides:
            a, b = g.args[0].args[0], g.args[1].args[0].args[0]
            facts = [region.prove(make("lt", goal.args[0], side)) for side in (a, b)]
            rule, same = lemma("log.increasing", x=a, y=b), identity(region, self.f, a - b)
            hidden = [t for t in (a, b, self.f) if t.op != "num"]
            return noted(smt(signed(goal, self.f), sign, rule, same, *facts, opaque=hidden), "logarithms")
        if not self.divisors:
            return sign
        facts = [positive_part(region, d)[1] for d, _ in self.divisors]
        hidden = [self.f, *(fact.formula.args[1] for fact in facts)]
        return smt(signed(goal, self.f), sign, *facts, opaque=hidden, mode="nlsat")


def _shapes(form: Form, f: Term, x: Term) -> Iterator[Shape]:
    atoms = form.atoms
    moving = [x in a.free and is_transcendental(a) for a in atoms]
    growing = [m and a.op in ("exp", "pow") for m, a in zip(moving, atoms)]
    ring = form.field.ring
    yield Shape(f)
    choices = [moving, [m and not g for m, g in zip(moving, growing)]]
    if not any(moving):
        choices = [[x in a.free and is_root(a) for a in atoms]]
    for chosen in filter(any, choices):
        groups = grouped(form.top, chosen)
        for key, coefficient in sorted(groups.items(), reverse=True)[:6]:
            exponentials = ring.from_dict({tuple(k * g for k, g in zip(key, growing)): 1})
            for divisor in (coefficient * exponentials, exponentials, coefficient):
                factors = [(form.expression(d), k) for d, k in factorised(divisor)[1]]
                if len(groups) > 1:
                    yield Shape(f, tuple((d, k) for d, k in factors if x in d.free))
    groups = grouped(form.top, growing)
    if 2 <= len(groups) <= 5:
        for key, coefficient in groups.items():
            part = coefficient * ring.from_dict({key: 1})
            sides = (form.expression(part), form.expression(part - form.top))
            if any(key) and form.bottom.is_one():
                yield Shape(f, sides=sides)


def hardness(form: Form) -> tuple[int, int, int]:
    """How far a form is from algebra: its transcendental atoms that matter for the sign, variables, and size."""
    sums = [f for f, k in form.factors[1] if k > 0 and f.op in ("add", "sin", "cos")]
    hard = [f for f in sums if transcendentals(f)]
    atoms = {a for f in hard for a in transcendentals(f)}
    weight = sum(3 if a.op in ("exp", "sin", "cos") else 4 for a in atoms)
    weight += sum(1 for a in subterms(*sums) if is_root(a) and a.free)
    return weight, len({x for f in hard for x in f.free}), sum(f.order[0] for f in hard or sums)


class Candidate(NamedTuple):
    score: tuple[int, ...]
    shape: Shape
    x: Term


def candidates(region: Region, f: Term) -> list[Candidate]:
    """Each shape with each variable, those with the simplest derivatives first."""
    region = region.interior
    form, found = normalise(region, f), []
    own = hardness(form)[0]
    for x in ordered(f.free):
        for shape in dict.fromkeys(_shapes(form, f, x)):
            if shape.sides and len(region.signs(shape.sides[0] * shape.sides[1]) - {-1}) == 0:
                continue
            slope = attempt(differentiate, shape.outline(), x)
            if slope and (derived := attempt(normalise, region, slope[1])):
                doubtful = [
                    u for u in (*shape.sides, *(d for d, _ in shape.divisors)) if len(region.signs(u) - {0}) > 1
                ]
                weight, variables, size = hardness(derived)
                idle = weight >= own and any(d.op != "exp" for d, _ in shape.divisors)
                mixed = len(region.signs(slope[1]) - {0}) > 1
                found.append(
                    Candidate((weight, variables, idle, len(doubtful) + mixed, size, len(shape.divisors)), shape, x)
                )
    return sorted(found, key=lambda c: c.score)
