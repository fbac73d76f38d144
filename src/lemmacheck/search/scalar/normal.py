"""Normal forms: a term as a quotient of polynomials in canonical atoms, with the proof that it is one.

Logarithms are split over irreducible factors and exponentials over monomials, roots are tied to their radicands, and
`abs`, `min`, `max` and `ite` are resolved. Where that needs a sign that the region does not fix, `Split` is raised.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from flint import fmpq, fmpq_mpoly

from lemmacheck.errors import Rejected
from lemmacheck.kernel.algebra import Field
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Split, Stuck, attempt
from lemmacheck.search.polynomials import atoms_of, expression, factorised, negated, power, quotient, scaled
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.steps import right, smt
from lemmacheck.syntax.build import eq, lt, ne, product
from lemmacheck.syntax.terms import ONE, ZERO, Term, num

MAX_SIZE = 20_000


class Form:
    """`top/bottom` equals the term, in the region."""

    def __init__(self, region: Region, term: Term, equations: Sequence[Proof]) -> None:
        self.region, self.term, self.equations = region, term, equations
        self.field = Field([term], [e.formula for e in equations])
        self.atoms = self.field.atoms
        self._roots = {right(e).args[0]: e.formula for e in equations if e.note == ("radicand",)}
        top, bottom = map(self.field.reduced, self.field.fraction(term))
        if bottom.is_zero():
            raise Rejected("a divisor is zero")
        common = top.gcd(bottom)
        common *= (bottom / common).leading_coefficient()
        self.top, self.bottom = top / common, bottom / common
        region.effort.tick(2 + term.order[0] // 25 + (len(top) + len(bottom)) // 6)

    def expression(self, polynomial: fmpq_mpoly) -> Term:
        return expression(polynomial, self.atoms, self._raised)

    def _raised(self, atom: Term, k: int) -> Term:
        if atom not in self._roots:
            return power(atom, k)
        radicand, root = self._roots[atom].args
        whole, rest = divmod(k, int(root.args[1].data.p))
        return product([power(radicand, whole), power(atom, rest)])

    @cached_property
    def value(self) -> Term:
        return quotient(self.expression(self.top), self.expression(self.bottom))

    @cached_property
    def factors(self) -> tuple[fmpq, list[tuple[Term, int]]]:
        """A constant, and irreducible factors with their exponents, which are negative for divisors."""
        (a, above), (b, below) = factorised(self.top), factorised(self.bottom)
        self.region.effort.tick(1 + len(self.top) // 3)
        found = [(self.expression(f), k) for f, k in above] + [(self.expression(f), -k) for f, k in below]
        return a / b, sorted(found, key=lambda pair: pair[0].order)

    @cached_property
    def factored(self) -> Term:
        constant, factors = self.factors
        top = scaled(constant, [power(f, k) for f, k in factors if k > 0])
        return quotient(top, product(power(f, -k) for f, k in factors if k < 0))

    def equal(self, a: Term, b: Term) -> Proof:
        """Proves an identity between terms built from the atoms of this form."""
        self.field.fraction(a - b)
        divisors = {
            self.expression(f): None
            for d in {str(d): d for d in self.field.divisors}.values()
            for f, _ in factorised(d)[1]
        }
        return Proof("ring", [*self.equations, *(nonzero(self.region, d) for d in divisors)], eq(a, b))

    def proof(self, target: Term | None = None) -> Proof:
        return self.equal(self.term, self.value if target is None else target)


def nonzero(region: Region, term: Term) -> Proof:
    for formula in (ne(term, 0), lt(0, term), lt(term, 0)):
        if known := region.recall(formula):
            return known
    signs = region.signs(term)
    if signs in ({1, -1}, set()) and (proof := attempt(region.prove, ne(term, 0))):
        return proof
    return region.strict_sign(term)[1]


def positive_part(region: Region, term: Term) -> tuple[Term, Proof]:
    """`term` or its negative, whichever is positive."""
    sign, proof = region.strict_sign(term)
    if sign > 0:
        return term, proof
    return negated(term), region.remember(lt(0, negated(term)), smt(lt(0, negated(term)), proof))


def normalise(region: Region, term: Term) -> Form:
    from lemmacheck.search.scalar.identities import Expansion

    key = ("form", term)
    known = region.memory.get(key)
    if known is None:
        if term.order[0] > MAX_SIZE:
            raise Stuck
        try:
            known = Form(region, term, Expansion(region).equations(atoms_of(term)))
        except Split as split:
            known = split
        region.memory[key] = known
    if isinstance(known, Split):
        raise Split(known.condition)
    assert isinstance(known, Form)
    return known


def identity(region: Region, a: Term, b: Term) -> Proof:
    form = normalise(region, a - b)
    if not form.top.is_zero():
        raise Stuck(eq(a, b))
    return form.equal(a, b)


def monomials(form: Form) -> list[tuple[fmpq, Term]]:
    """The form as a sum of rational multiples of simple terms; the term of the constant part is 1."""
    whole, rest = divmod(form.top, form.bottom)
    found = []
    for part, bottom in ((whole, form.field.ring.constant(1)), (rest, form.bottom)):
        for exponents, c in part.terms():
            top = form.field.ring.from_dict({exponents: 1})
            common = top.gcd(bottom)
            found.append((c, quotient(form.expression(top / common), form.expression(bottom / common))))
    return found


def combination(parts: Iterable[tuple[fmpq, Term]]) -> list[Term]:
    return [scaled(c, [] if m is ONE else [m]) for c, m in parts]


def constant_of(form: Form) -> Term | None:
    """The numeral that the form is, if it is one."""
    if form.top.is_zero():
        return ZERO
    return num(form.top.leading_coefficient()) if form.top.is_constant() and form.bottom.is_one() else None
