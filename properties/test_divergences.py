"""Testing between two laws: total variation, Kullback-Leibler and chi-square."""

from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from lemmacheck import checks, control
from lemmacheck.strategies import Law, bernoulli, chi_square, events, kl, law_pairs, log, rationals, tv

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)
TINY = Fraction(1, 10**250)


def least_error_sum(p, q, formula=lambda distance: 1 - distance):
    chances = [(p.P(event.__contains__), q.P(event.__contains__)) for event in events(p, q)]
    assert max(abs(a - b) for a, b in chances) == tv(p, q)
    least = min(1 - a + b for a, b in chances)
    assert least == formula(tv(p, q))
    assert least / 2 >= QUARTER or tv(p, q) > HALF


@checks("assouad.tv-testing", "assouad.pair-error")
@given(law_pairs())
@example((Law({0: 1}), Law({1: 1})))
@example((bernoulli(QUARTER), bernoulli(1 - QUARTER)))
def test_least_error_sum(pair):
    least_error_sum(*pair)


@control("assouad.tv-testing")
@given(law_pairs())
def test_least_error_sum_with_half_the_distance(pair):
    least_error_sum(*pair, formula=lambda distance: 1 - distance / 2)


def sandwich(p, q, constant=2):
    assert constant * tv(p, q) ** 2 <= kl(p, q) <= chi_square(p, q)


@st.composite
def coins(draw):
    """`0 <= p <= 1` and `0 < r < 1`, often very close to each other."""
    far, r = draw(rationals()), draw(rationals(exclude_low=True, exclude_high=True))
    return far + draw(rationals()) * (r - far), r


@checks("assouad.bernoulli-kl", "assouad.pinsker-bernoulli")
@given(coins())
@example((Fraction(0), HALF))
@example((Fraction(1), HALF))
@example((HALF, HALF))
@example((HALF + Fraction(1, 10**40), HALF))
def test_two_coins(chances):
    p, r = chances
    assert tv(bernoulli(p), bernoulli(r)) == abs(p - r)
    assert chi_square(bernoulli(p), bernoulli(r)) == (p - r) ** 2 / (r * (1 - r))
    sandwich(bernoulli(p), bernoulli(r))


@control("assouad.bernoulli-kl", "assouad.pinsker-bernoulli")
@given(coins())
def test_two_coins_with_constant_three(chances):
    sandwich(*map(bernoulli, chances), constant=3)


@checks("assouad.pinsker")
@given(law_pairs(dominated=True))
def test_pinsker(pair):
    sandwich(*pair)


@control("assouad.pinsker")
@given(law_pairs(max_atoms=3, dominated=True))
def test_pinsker_with_constant_three(pair):
    sandwich(*pair, constant=3)


@checks("assouad.kl-additive", "assouad.pinsker")
@given(law_pairs(max_atoms=4, dominated=True), st.integers(0, 3))
@example((bernoulli(0), bernoulli(HALF)), 0)
def test_products(pair, n):
    p, q = pair
    assert abs(kl(p**n, q**n) - n * kl(p, q)) < TINY
    assert tv(p**n, q**n) == tv(p.sample(n), q.sample(n))
    sandwich(p**n, q**n)


@checks("assouad.kl-32", "assouad.kl-best-constants")
@given(rationals(0, QUARTER, exclude_low=True))
@example(QUARTER)
def test_opposite_coins(a):
    divergence, middle = kl(bernoulli(HALF + a), bernoulli(HALF - a)), (2 * a) ** 2 / ((HALF - a) * (HALF + a))
    assert divergence <= middle <= Fraction(64, 3) * a**2 <= 32 * a**2
    if a < QUARTER:
        assert divergence < 8 * log(3) * a**2
    else:
        assert abs(divergence - 8 * log(3) * a**2) < TINY and middle == Fraction(64, 3) * a**2
