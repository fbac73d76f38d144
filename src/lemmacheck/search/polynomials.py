"""Between terms and flint's polynomials, and other algebra that needs no proof."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from flint import fmpq, fmpq_mpoly

from lemmacheck.errors import Rejected
from lemmacheck.kernel.algebra import Field, is_arithmetic
from lemmacheck.syntax.build import product, total
from lemmacheck.syntax.terms import ONE, ZERO, Term, make, num, subterms

Monomial = tuple[int, ...]
Factors = list[tuple[fmpq_mpoly, int]]


def power(base: Term, exponent: int | fmpq) -> Term:
    return ONE if exponent == 0 else base if exponent == 1 else base**exponent


def scaled(coefficient: fmpq, factors: Sequence[Term]) -> Term:
    if not factors or coefficient == 0:
        return num(coefficient)
    body = product([num(abs(coefficient).p), *factors])
    body = body if coefficient.q == 1 else body / num(coefficient.q)
    return -body if coefficient < 0 else body


def negated(term: Term) -> Term:
    if term.op == "add":
        return positive_first([negated(a) for a in term.args])
    return term.args[0] if term.op == "neg" else num(-term.data) if term.op == "num" else -term


def positive_first(terms: Iterable[Term]) -> Term:
    return total(sorted(terms, key=lambda t: (t.op == "neg" or (t.op == "num" and t.data < 0), t.order)))


def expression(polynomial: fmpq_mpoly, atoms: Sequence[Term], raised: Callable[[Term, int], Term] = power) -> Term:
    """The one term that stands for a polynomial."""
    return positive_first(
        scaled(c, [raised(a, int(k)) for a, k in zip(reversed(atoms), reversed(exponents)) if k])
        for exponents, c in polynomial.terms()
    )


def quotient(top: Term, bottom: Term) -> Term:
    return top if bottom is ONE or top is ZERO else top / bottom


def factorised(polynomial: fmpq_mpoly) -> tuple[fmpq, Factors]:
    if polynomial.is_constant():
        return fmpq(0) if polynomial.is_zero() else polynomial.leading_coefficient(), []
    if len(polynomial) > 3000:
        return fmpq(1), [(polynomial, 1)]
    constant, factors = polynomial.factor()
    return constant, [(f, int(k)) for f, k in factors]


def grouped(polynomial: fmpq_mpoly, chosen: Sequence[bool]) -> dict[Monomial, fmpq_mpoly]:
    """The coefficient of each monomial in the chosen generators."""
    groups: dict[Monomial, dict[Monomial, fmpq]] = {}
    for exponents, c in polynomial.terms():
        key = tuple(int(k) if keep else 0 for k, keep in zip(exponents, [*chosen, False]))
        groups.setdefault(key, {})[tuple(int(k) - m for k, m in zip(exponents, key))] = c
    return {key: polynomial.context().from_dict(terms) for key, terms in groups.items()}


def monomial(exponents: Monomial, atoms: Sequence[Term]) -> Term:
    return product(power(a, k) for a, k in zip(reversed(atoms), reversed(exponents)))


@lru_cache(maxsize=4096)
def simplified(term: Term) -> Term:
    """A tidy term that equals `term` wherever both have a value."""
    try:
        field = Field([term])
        top, bottom = field.fraction(term)
    except Rejected:
        return term
    lead = bottom.leading_coefficient()
    return quotient(expression(top / lead, field.atoms), expression(bottom / lead, field.atoms))


def atoms_of(*terms: Term) -> Iterator[Term]:
    """The outermost subterms that are not arithmetic, each once."""
    seen, stack = set(), list(reversed(terms))
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            if is_arithmetic(term):
                stack += reversed(term.args)
            else:
                yield term


def is_root(term: Term) -> bool:
    return term.op == "sqrt" or (term.op == "pow" and term.args[1].op == "num" and 1 < term.args[1].data.q <= 12)


def is_transcendental(atom: Term) -> bool:
    if atom.op == "pow":
        return not is_arithmetic(atom) and not is_root(atom)
    return atom.op in ("exp", "log", "sin", "cos", "asin", "atan", "Phi", "pi")


@lru_cache(maxsize=1 << 14)
def transcendentals(term: Term) -> tuple[Term, ...]:
    """The transcendental subterms that vary."""
    return tuple(t for t in subterms(term) if t.free and is_transcendental(t))


def difference(relation: Term) -> Term:
    """The right side less the left."""
    a, b = relation.args
    return b if a is ZERO else negated(a) if b is ZERO else b - a


def linear_in(term: Term, x: Term) -> tuple[Term, Term] | None:
    """Terms `a` and `b` free of `x` such that `term` is `a*x + b`, if its form shows them."""
    if x not in term.free or term is x:
        return (ONE, ZERO) if term is x else (ZERO, term)
    op, args = term.op, term.args
    if op in ("add", "neg"):
        parts = [part for a in args if (part := linear_in(a, x))]
        if len(parts) < len(args):
            return None
        a, b = total(p[0] for p in parts), total(p[1] for p in parts)
        return (a, b) if op == "add" else (negated(a), negated(b))
    moving = [k for k, a in enumerate(args) if x in a.free]
    if (op == "mul" and len(moving) == 1) or (op == "div" and moving == [0]):
        k = moving[0]
        if part := linear_in(args[k], x):
            a, b = (ZERO if p is ZERO else make(op, *args[:k], p, *args[k + 1 :]) for p in part)
            return a, b
    return None
