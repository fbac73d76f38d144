"""Rational functions over opaque atoms, and the rule `ring`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from lemmacheck.errors import Rejected
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import ZERO, Term, ordered

MAX_EXPONENT = 200
MAX_DEGREE = 2_000
"""A power is an atom if its exponent is above `MAX_EXPONENT`, or if with those inside it, it multiplies to more."""
MAX_MONOMIALS = 200_000
MAX_BITS = 400_000
"""The largest numerator or denominator that is computed exactly."""
_MAX_WORK = 10**7
"""For one multiplication: pairs of monomials, each counted once more for every 256 bits of the coefficients."""
Fraction = tuple[fmpq_mpoly, fmpq_mpoly]


def exponent_of(term: Term) -> int | None:
    """The exponent of a power that is multiplied out."""
    if term.op == "pow" and term.args[1].op == "num" and term.args[1].sort is INT:
        k = int(term.args[1].data.p)
        if abs(k) <= MAX_EXPONENT and abs(k) * _degree(term.args[0]) <= MAX_DEGREE:
            return k
    return None


@lru_cache(maxsize=1 << 14)
def _degree(term: Term) -> int:
    """The largest product of nested exponents that are multiplied out."""
    if (k := exponent_of(term)) is not None:
        return max(abs(k), 1) * _degree(term.args[0])
    return 1 if term.op == "pow" else max(map(_degree, term.args), default=1)


def is_arithmetic(term: Term) -> bool:
    return term.op in ("add", "mul", "neg", "div", "num") or exponent_of(term) is not None


def _times(a: fmpq_mpoly, b: fmpq_mpoly) -> fmpq_mpoly:
    if a.is_one() or b.is_one():
        return a * b
    bits = sum(max(map(fmpq.height_bits, p.coeffs()), default=0) for p in (a, b))
    if max(len(a), len(b)) > MAX_MONOMIALS or bits > MAX_BITS or len(a) * len(b) * (1 + bits // 256) > _MAX_WORK:
        raise Rejected("the polynomial is too large to multiply out")
    return a * b


class Field:
    """Reads terms as quotients of polynomials, given some equations.

    An equation whose left side is an atom is substituted; any other is a relation to reduce by. A quotient equals its
    term wherever the equations hold and no polynomial in `divisors` vanishes.
    """

    def __init__(self, terms: Iterable[Term], equations: Sequence[Term] = ()) -> None:
        self._rules = {e.args[0]: e.args[1] for e in equations if not is_arithmetic(e.args[0])}
        relations = sorted((e for e in equations if is_arithmetic(e.args[0])), key=lambda e: e.args[0].order)
        seen: set[Term] = set()
        stack = [*terms, *(side for e in relations for side in e.args)]
        while stack:
            if (term := stack.pop()) not in seen:
                seen.add(term)
                stack += term.args if is_arithmetic(term) else [self._rules.get(term, term)]
        self.atoms = ordered(t for t in seen if not is_arithmetic(t) and t not in self._rules)[::-1]
        self.ring = fmpq_mpoly_ctx.get(("x", max(len(self.atoms), 1)), "lex")
        self._one = self.ring.constant(1)
        self._known: dict[Term, Fraction | None] = {a: (g, self._one) for a, g in zip(self.atoms, self.ring.gens())}
        self.divisors: list[fmpq_mpoly] = []
        self._relations = [e.args[0] - e.args[1] for e in reversed(relations)]

    def fraction(self, term: Term) -> Fraction:
        if term not in self._known:
            self._known[term] = None
            self._known[term] = self._read(term)
        known = self._known[term]
        if known is None:
            raise Rejected("the equations are circular")
        return known

    def reduced(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        for relation in self._relations:
            if not (zero := self.fraction(relation)[0]).is_zero():
                polynomial = polynomial % zero
        return polynomial

    def _inverse(self, value: Fraction) -> Fraction:
        if value[0].is_zero():
            raise Rejected("a divisor is zero")
        if value[0].is_constant():
            return value[1] / value[0], self._one
        self.divisors.append(value[0])
        return value[1], value[0]

    def _read(self, term: Term) -> Fraction:
        op = term.op
        if op == "num":
            return self.ring.constant(term.data), self._one
        if not is_arithmetic(term):
            return self.fraction(self._rules[term])
        top, bottom = self.fraction(term.args[0])
        if op == "neg":
            return -top, bottom
        if (k := exponent_of(term)) is not None:
            base, top, bottom = (top, bottom) if k >= 0 else self._inverse((top, bottom)), self._one, self._one
            for _ in range(abs(k)):
                top, bottom = _times(top, base[0]), _times(bottom, base[1])
            return top, bottom
        for arg in term.args[1:]:
            a, b = self._inverse(self.fraction(arg)) if op == "div" else self.fraction(arg)
            if op != "add":
                top, bottom = _times(top, a), _times(bottom, b)
            elif b == bottom:
                top = top + a
            else:
                common = b.gcd(bottom)
                top, bottom = _times(top, b / common) + _times(a, bottom / common), _times(bottom, b / common)
        if bottom.is_one():
            return top, bottom
        common = top.gcd(bottom)
        return top / common, bottom / common


def nonzero_term(fact: Term) -> Term | None:
    """The term `t` of a fact `t != 0`, `t > 0` or `t < 0`."""
    atom = fact.args[0] if fact.op == "not" else fact
    if (fact.op, atom.op) in (("not", "eq"), ("lt", "lt")) and ZERO in atom.args:
        return atom.args[atom.args[0] is ZERO]
    return None


def check_ring(goal: Term, facts: Sequence[Term]) -> None:
    """Accepts an identity that follows from the equations among `facts`, if the others keep its divisors from 0."""
    equations = [f for f in facts if f.op == "eq"]
    nonzero = [t for f in facts if (t := nonzero_term(f)) is not None]
    if any(e.op != "eq" or not e.args[0].sort.is_number for e in [goal, *equations]):
        raise Rejected("`ring` works with equations between numbers")
    difference = goal.args[0] - goal.args[1]
    field = Field([difference, *nonzero], equations)
    known = [field.fraction(term)[0] for term in nonzero]
    if field.divisors:
        raise Rejected("`ring`: a term said to be nonzero is not a polynomial")
    if not field.reduced(field.fraction(difference)[0]).is_zero():
        raise Rejected(f"`ring`: the sides of {goal} differ")
    for divisor in field.divisors:
        for polynomial in known:
            while not polynomial.is_zero() and not (common := divisor.gcd(polynomial)).is_constant():
                divisor = divisor / common
        if not divisor.is_constant():
            raise Rejected(f"`ring`: a divisor of {goal} is not known to be nonzero")
