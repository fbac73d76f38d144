"""Leaves that never shrink, and leaves that never fill."""

from fractions import Fraction
from math import comb

from hypothesis import example, given, settings
from hypothesis import strategies as st

from lemmacheck import checks, control
from lemmacheck.strategies import Box, Phi, Polynomial, Tree, binomial, exp, rationals, samples, sqrt, squared_error

HALF, QUARTER, UNIT = Fraction(1, 2), Fraction(1, 4), Box.unit(1)
(x,) = Polynomial.variables(1)
ONE_LEAF = Tree.uncut(UNIT)
TWO_LEAVES = ONE_LEAF.split(0, 0, HALF)


def fitted(tree, sample, default=0):
    """The predictions from responses `Y = X`, and their integrated squared error."""
    predictions = tree.averages([((value,), value) for value in sample], default)
    return predictions, squared_error(x, tree, predictions, UNIT)


def expected_error(tree, n, default=0):
    """`E[ISE]` for `n` uniform points. Given a leaf's count, its points and a fresh one are uniform on it."""

    def given_count(box, k):
        query, *sample = Polynomial.variables(k + 1)
        prediction = sum(sample) / k if k else default
        return ((query - prediction) ** 2).mean(Box(box.low * (k + 1), box.high * (k + 1)))

    return sum(p * binomial(n, p).E(lambda k, box=box: given_count(box, k)) for box, p, _ in tree.cells(UNIT))


def one_leaf(sample, compares=Fraction.__ge__):
    (mean,), error = fitted(ONE_LEAF, sample)
    assert error == (mean - HALF) ** 2 + Fraction(1, 12)
    assert compares(error, Fraction(1, 12))


@checks("consistency.one-leaf", "consistency.ise-identity", "consistency.twelfth", "consistency.mistake-occupancy")
@given(samples())
@example([HALF])
def test_one_leaf(sample):
    one_leaf(sample)


@control("consistency.one-leaf")
@given(samples())
def test_one_leaf_below_a_twelfth(sample):
    one_leaf(sample, compares=Fraction.__lt__)


@checks("consistency.one-leaf", "consistency.one-leaf-exact")
@given(st.integers(1, 12))
def test_one_leaf_on_average(n):
    assert expected_error(ONE_LEAF, n) == Fraction(1, 12) + Fraction(1, 12 * n)


def two_leaves(sample, default):
    (left, right), error = fitted(TWO_LEAVES, sample, default)
    assert error == Fraction(1, 48) + ((left - QUARTER) ** 2 + (right - 3 * QUARTER) ** 2) / 2
    assert 0 <= error <= 1


@checks("consistency.two-leaves", "consistency.half-integrals")
@given(samples(), rationals())
@example([HALF], Fraction(1))
@example([QUARTER, 3 * QUARTER], Fraction(0))
def test_two_leaves(sample, default):
    two_leaves(sample, default)


@control("consistency.two-leaves")
@given(samples())
def test_two_leaves_with_a_growing_default(sample):
    two_leaves(sample, 2 ** len(sample))


def two_leaves_converge(n, default):
    assert 0 <= expected_error(TWO_LEAVES, n, default) - Fraction(1, 48) <= Fraction(1, 2 * n)


@checks("consistency.two-leaves")
@settings(max_examples=30)
@given(st.integers(1, 10), rationals())
def test_two_leaves_on_average(n, default):
    tail = Fraction(5, 16) + sum(Fraction(comb(n, k), 48 * k) for k in range(1, n + 1))
    assert expected_error(TWO_LEAVES, n) == Fraction(1, 48) + tail / 2**n
    two_leaves_converge(n, default)


@checks("consistency.two-leaves")
def test_two_leaves_first_values():
    assert [expected_error(TWO_LEAVES, n) for n in (1, 2, 3)] == [*map(Fraction, ("3/16", "43/384", "167/2304"))]


@control("consistency.two-leaves", "consistency.two-leaves-any-default")
@given(st.integers(1, 10))
def test_two_leaves_on_average_with_a_growing_default(n):
    two_leaves_converge(n, 2**n)


def error_probability(n, width):
    """That the mean of the standard normal responses in the leaf exceeds 1/2 in size. An empty leaf predicts 0."""
    return binomial(n, width).E(lambda k: 2 * (1 - Phi(sqrt(k) / 2)) if k else 0)


def error_persists(n, width):
    assert error_probability(n, width) > exp(-1) * 2 * (1 - Phi(HALF)) > Fraction("0.2270")


@checks(
    "consistency.shrinking-leaf",
    "consistency.binomial-occupancy",
    "consistency.occupancy-limit",
    "consistency.occupancy-tight",
    "consistency.single-response",
    "consistency.mistake-diameter",
)
@settings(max_examples=50)
@given(st.integers(2, 100), rationals(0, 8, exclude_low=True))
@example(2, Fraction(2))
def test_shrinking_leaf(n, K):
    width = Fraction(1, n)
    count = binomial(n, width)
    assert count[1] == (1 - width) ** (n - 1) > exp(-1)
    assert count.E(int) == 1 and count.P(lambda k: k >= K) <= 1 / K
    assert error_probability(n, width) > count[1] * 2 * (1 - Phi(HALF))
    error_persists(n, width)


@checks("consistency.shrinking-leaf", "consistency.normal-numbers")
def test_shrinking_leaf_values():
    for n, value in ((2, "0.42841"), (10, "0.35810")):
        assert abs(error_probability(n, Fraction(1, n)) - Fraction(value)) < Fraction("1e-5")
    assert abs(error_probability(200, Fraction(1, 200)) - Fraction("0.34470")) < Fraction("1e-3")
    assert abs(2 * (1 - Phi(HALF)) - Fraction("0.617075")) < Fraction("1e-6")
    assert abs(exp(-1) * 2 * (1 - Phi(HALF)) - Fraction("0.2270")) < Fraction("1e-4")


@control("consistency.shrinking-leaf")
def test_leaf_that_fills():
    error_persists(100, Fraction(1, 10))
