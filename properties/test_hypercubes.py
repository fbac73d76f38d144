"""Assouad's lower bound on random hypercubes, and the scaling that turns it into a rate."""

from fractions import Fraction
from math import ceil, floor, lcm

from hypothesis import example, given, settings
from hypothesis import strategies as st

from lemmacheck import checks, control
from lemmacheck.strategies import Cube, Law, bernoulli, classifiers, cubes, estimators, kl, power

HALF, QUARTER, ONE = Fraction(1, 2), Fraction(1, 4), Fraction(1)
ONE_CELL = Cube(q=ONE, a=QUARTER, cells=((ONE,),))
sizes = st.integers(0, 3)


def lower_bound(cube, n, largest_tv=HALF):
    assert cube.tv(n) > largest_tv or cube.bayes_risk(n) >= cube.a * cube.m * cube.q / 4


@checks("assouad.lower-bound")
@settings(max_examples=50)
@given(cubes(), sizes)
@example(ONE_CELL, 0)
@example(ONE_CELL, 1)
@example(ONE_CELL, 7)
def test_bayes_risk(cube, n):
    assert cube.average_excess(n, cube.vote) == cube.bayes_risk(n) == cube.a * cube.m * cube.q * (1 - cube.tv(n))
    lower_bound(cube, n)


@control("assouad.lower-bound")
def test_lower_bound_at_any_distance():
    lower_bound(ONE_CELL, 7, largest_tv=1)


@control("assouad.lower-bound", "assouad.lower-bound-free-design")
def test_lower_bound_with_a_design_that_varies():
    lower_bound(Cube(QUARTER, QUARTER, cells=((ONE, 0),), cells_if_negative=((0, ONE),)), 1)


@checks("assouad.four-cells-bound")
def test_four_cells():
    cube = Cube(q=Fraction(1, 16), a=Fraction(1, 8), cells=((ONE,),) * 4)
    assert cube.tv(1) == Fraction(1, 64)
    assert cube.bayes_risk(1) == Fraction(63, 2048) >= Fraction(1, 128)


def wrong_bits(cube, s, g):
    """How many signs are wrong when each is read from the label that `g` gives to most of its cell."""
    decoded = [1 if sum(w * g[j, k] for k, w in enumerate(cell)) >= HALF else -1 for j, cell in enumerate(cube.cells)]
    return sum(t != sign for t, sign in zip(decoded, s))


@checks("assouad.lower-bound", "assouad.average-risk")
@settings(max_examples=30)
@given(cubes(), sizes, st.data())
def test_no_estimator_does_better(cube, n, data):
    estimator = data.draw(estimators(cube))
    errors = sum(cube.sample_law(s, n).E(lambda z, s=s: wrong_bits(cube, s, estimator(z))) for s in cube.signs)
    assert cube.average_excess(n, estimator) >= max(cube.bayes_risk(n), cube.a * cube.q * errors / 2**cube.m)


def cost_of_wrong_bits(cube, s, g, factor=1):
    assert cube.excess(s, g) >= factor * cube.a * cube.q * wrong_bits(cube, s, g)


@checks("assouad.excess-risk", "assouad.cell-margin", "assouad.wrong-bit-cost")
@given(cubes(), st.data())
def test_excess_of_one_classifier(cube, data):
    s, g = data.draw(st.sampled_from(cube.signs)), data.draw(classifiers(cube))
    eta = {x: cube.eta(s, x) for x in cube.atoms}
    for best in ({x: eta[x] >= HALF for x in eta}, {x: eta[x] > HALF for x in eta}):
        assert cube.excess(s, g) == cube.design(s).E(lambda x, best=best: abs(2 * eta[x] - 1) * (g[x] != best[x]))
    for j in range(cube.m):
        assert abs(2 * eta[j, 0] - 1) == 2 * cube.a and (eta[j, 0] >= HALF) == (1 + s[j]) // 2
    cost_of_wrong_bits(cube, s, g)


@control("assouad.wrong-bit-cost", "assouad.wrong-bit-doubled")
def test_wrong_bits_at_twice_the_cost():
    cube = Cube(QUARTER, QUARTER, cells=((HALF, HALF),))
    cost_of_wrong_bits(cube, (-1,), {(0, 0): 1, (0, 1): 0, (1, 0): 1}, factor=2)


@checks("assouad.kl-one-draw", "assouad.sample-tv", "assouad.testing-threshold", "assouad.lower-bound")
@settings(max_examples=50)
@given(cubes(), sizes, st.integers(0, 11), st.booleans())
@example(ONE_CELL, 7, 0, False)
@example(Cube(QUARTER, QUARTER, cells=((ONE,),)), 1, 0, True)
def test_neighbours_are_close(cube, n, edge, reverse):
    edges = list(cube.neighbours())
    s, t = sorted(edges[edge % len(edges)], reverse=reverse)
    one_label = kl(bernoulli(HALF + cube.a), bernoulli(HALF - cube.a))
    assert abs(kl(cube.law(s), cube.law(t)) - cube.q * one_label) < Fraction(1, 10**250)
    signal, distance = n * cube.q * cube.a**2, cube.tv(n)
    assert kl(cube.sample_law(s, n), cube.sample_law(t, n)) <= 32 * signal
    assert distance**2 <= 16 * signal
    assert distance <= HALF or signal > Fraction(1, 64)


@st.composite
def scalings(draw):
    """`alpha`, `beta`, `d` with `alpha*beta <= d`, and an `h = c*2^-k` all of whose powers below are rational."""
    beta, d = draw(st.fractions(QUARTER, 3, max_denominator=4)), draw(st.fractions(1, 3, max_denominator=2))
    alpha = draw(st.fractions(0, 1, max_denominator=4)) * d / beta
    root = draw(st.sampled_from([ONE, Fraction(3, 4), Fraction(2, 3)])) / 2 ** draw(st.integers(1, 6))
    return alpha, beta, d, root ** lcm(beta.denominator, d.denominator, (alpha * beta).denominator)


def margin_rate(alpha, beta, d, h, cell_exponent=lambda alpha, beta, d: alpha * beta - d):
    a, q = power(h, beta) / 4, power(h, d) / 2
    m, n = ceil(power(h, cell_exponent(alpha, beta, d))), floor(power(h, -2 * beta - d) / 2)
    assert Fraction(1, 128) < n * q * a**2 <= Fraction(1, 64)
    margin = Law({2 * a: m * q, ONE: 1 - m * q})
    for t in margin:
        assert margin.P(lambda delta, t=t: delta <= t) <= power(2 * t, alpha)
    rate = beta * (1 + alpha) / (2 * beta + d)
    assert beta + cell_exponent(alpha, beta, d) + d == (2 * beta + d) * rate
    assert Fraction(1, 32) < a * m * q * power(n, rate) < QUARTER


@checks(
    "assouad.margin-rate",
    "assouad.margin-sufficient",
    "assouad.cell-count",
    "assouad.divergence-order",
    "assouad.plane-rate",
)
@given(scalings())
@example((HALF, ONE, Fraction(2), Fraction(1, 4**5)))
@example((Fraction(0), ONE, ONE, HALF))
@example((Fraction(2), ONE, Fraction(2), HALF))
def test_margin_rate(scaling):
    margin_rate(*scaling)


@control("assouad.margin-rate", "assouad.mistake-fixed-mass")
@given(scalings())
def test_margin_rate_with_cells_everywhere(scaling):
    margin_rate(*scaling, cell_exponent=lambda alpha, beta, d: -d)
