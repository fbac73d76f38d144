import pytest

from lemmacheck.kernel import algebra
from lemmacheck.kernel.algebra import Field, check_ring, exponent_of
from tests.kernel.language import refused, rows, term, terms


@pytest.mark.parametrize(
    ("facts", "goal"),
    rows("""
        true | (x + y)^2 - (x - y)^2 = 4*x*y
        true | -(x/2) + x/3 = -x/6
        true | 1 + 1 = 2
        true | x^0 + 0^0 + 0*(x + y) = 2
        true | exp(x)*exp(x) = exp(x)^2
        x != 0 | x/x = 1
        x/2 != 0 | x/x = 1
        exp(x) = y; exp(z) = y | exp(x) = exp(z)
        x > 0 | x^-2*x^3 = x
        x < 0 | 1/(1/x) = x
        0 != x | -(1/x) + 2/x = 1/x
        x*y != 0 | 1/x + 1/y = (x + y)/(x*y)
        x != 0; y != 0; z != 0 | 1/(x*y) + 2/(x*z) = (z + 2*y)/(x*y*z)
        x != 0; y != 0 | (x/y)^2*(y/x)^-1*y^3 = x^3
        x != 0 | x^3/(x*x*x) = 1
        x - x != 0; x != 0 | x/x = 1
        x = y + 1; y = 2 | x*y = 6
        exp(x) = 1/y; y != 0 | exp(x)*y = 1
        x^2 = 2 | (x + 1)*(x - 1) = 1
        x^2 = y*z | x^3 = x*y*z
        x + x = 2*x; x^2 = 2 | x^4 = 4
    """),
)
def test_identities(facts, goal):
    check_ring(term(goal), terms(facts))


@pytest.mark.parametrize(
    ("facts", "goal", "reason"),
    rows("""
        true | (x + y)^2 = x^2 + y^2 | differ
        true | sqrt(x)^2 = x | differ
        true | x^y*x^-y = 1 | differ
        x > 0 | x^(1/2) = x | differ
        x^2 = 4 | x = 2 | differ
        x <= y | x = y | differ
        true | x <= x | equations between numbers
        true | p iff p | equations between numbers
        p iff q | x = x | equations between numbers
        true | x/x = 1 | not known to be nonzero
        true | 0*(1/x) = 0 | not known to be nonzero
        true | (1/x)^0 = 1 | not known to be nonzero
        true | x^-1*x = 1 | not known to be nonzero
        x >= 0 | x/x = 1 | not known to be nonzero
        not x < 0 | x/x = 1 | not known to be nonzero
        not x <= 0 | x/x = 1 | not known to be nonzero
        x != 1 | x/x = 1 | not known to be nonzero
        x < 1 | x/x = 1 | not known to be nonzero
        y != 0 | x/x = 1 | not known to be nonzero
        x - x != 0 | x/x = 1 | not known to be nonzero
        x != 0 | x*y/(x*y) = 1 | not known to be nonzero
        x != 0 | x/x*y/y = 1 | not known to be nonzero
        x/y = 1 | x = y | not known to be nonzero
        x/y != 0 | x/x = 1 | not a polynomial
        true | 1/(x - x) = 0 | divisor is zero
        true | 0^-1 = 0 | divisor is zero
        x = y; y = x + 1 | x = 0 | circular
    """),
)
def test_corrupted_identities(facts, goal, reason):
    with refused(reason):
        check_ring(term(goal), terms(facts))


def test_a_quotient_is_in_lowest_terms():
    quotient = term("(x^2 - 1)/(x - 1)")
    field = Field([quotient])
    assert field.fraction(quotient) == (field.ring.gen(0) + 1, 1) and field.divisors == [field.ring.gen(0) - 1]


def test_which_powers_are_multiplied_out():
    texts = "x^200; x^-200; x^201; x^-201; x^(1/2); x^n; x*2; (x^200)^10; (1 + x^-200)^-11; (x^201)^200; ((x^9)^9)^30"
    assert [exponent_of(t) for t in terms(texts)] == [200, -200, *[None] * 5, 10, None, 200, None]
    assert exponent_of(term("((x^200)^0)^200")) is None and exponent_of(term("((x^200)^200)^200")) == 200


@pytest.mark.parametrize(
    ("limit", "value", "small", "large"),
    [
        ("MAX_MONOMIALS", 10, "(x + 1)^10", "(x + 1)^11"),
        ("MAX_BITS", 20, "(1023*x)*(1023*y)", "(1023*x + 1)*(1024*y)"),
        ("_MAX_WORK", 9, "(x + y + 1)^2", "(x + y + z + 1)*(x + y + 1)"),
        ("_MAX_WORK", 9, "(1e50*x + y + 1)*(x + y + 1)", "(1e90*x + y + 1)*(x + y + 1)"),
    ],
)
def test_each_limit(monkeypatch, limit, value, small, large):
    monkeypatch.setattr(algebra, limit, value)
    check_ring(term(f"{small} = {small}"), [])
    with refused("too large"):
        check_ring(term(f"{large} = {large}"), [])


def test_huge_coefficients_are_refused():
    with refused("too large"):
        check_ring(term("(x + 1e9999)^200 = 0"), [])
