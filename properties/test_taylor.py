"""Taylor remainders and cellwise approximation, for random polynomials on random partitions."""

from fractions import Fraction
from itertools import product
from math import factorial

from hypothesis import example, given, settings
from hypothesis import strategies as st

from lemmacheck import checks, control
from lemmacheck.strategies import (
    Box,
    Law,
    Polynomial,
    Tree,
    approximation_error,
    balanced_trees,
    best_fit,
    boxes,
    designs,
    points,
    polynomials,
    rationals,
    refinements,
    squared_distance,
    squared_error,
)

UNIT = Box.unit(1)
(t,) = Polynomial.variables(1)
degrees = st.integers(0, 3)


@st.composite
def expansions(draw, degrees=degrees, max_dimension=3):
    """A polynomial, the degree of its expansion, a box, an anchor and a point."""
    box, q = draw(boxes(max_dimension)), draw(degrees)
    return draw(polynomials(box.dimension, q + 2)), q, box, draw(points(box)), draw(points(box))


@st.composite
def tight_expansions(draw, degrees=degrees):
    """`c*x^(q + 1)` from one end of an interval to the other, which attains the bound."""
    box, q = draw(boxes(max_dimension=1)), draw(degrees)
    return draw(rationals(0, 4, exclude_low=True)) * t ** (q + 1), q, box, *draw(st.permutations([box.low, box.high]))


def remainder(m, q, anchor, x):
    return m(x) - m.taylor(anchor, q)(x)


def taylor_bound(M, q, squared_radius):
    return (M / factorial(q + 1)) ** 2 * squared_radius ** (q + 1)


@checks("taylor.integral-form", "taylor.chain-rule", "taylor.segment", "taylor.kernel-integral", "taylor.remainder")
@given(expansions(), rationals())
def test_integral_form(expansion, share):
    m, q, box, anchor, x = expansion
    segment = [a + t * (b - a) for a, b in zip(anchor, x)]
    top = m.compose(*segment).derivative(q + 1)
    assert remainder(m, q, anchor, x) == ((1 - t) ** q * top).mean(UNIT) / factorial(q)
    assert ((1 - t) ** q).mean(UNIT) == Fraction(1, q + 1)
    assert tuple(part((share,)) for part in segment) in box
    assert top((share,)) ** 2 <= m.derivative_bound(q + 1, box) ** 2 * squared_distance(anchor, x) ** (q + 1)


def squared_remainder_is_bounded(expansion, bound):
    m, q, box, anchor, x = expansion
    assert remainder(m, q, anchor, x) ** 2 <= bound(m.derivative_bound(q + 1, box), q, box)


any_expansions = expansions() | tight_expansions()
affine_expansions = expansions(st.just(1)) | tight_expansions(st.just(1))


@checks("taylor.remainder", "taylor.square-step")
@given(any_expansions)
def test_remainder(expansion):
    *_, anchor, x = expansion
    squared_remainder_is_bounded(expansion, lambda M, q, box: taylor_bound(M, q, squared_distance(anchor, x)))
    squared_remainder_is_bounded(expansion, lambda M, q, box: taylor_bound(M, q, box.squared_diameter))


@checks("taylor.remainder", "taylor.squared-remainder", "taylor.parabola")
@settings(max_examples=50)
@given(tight_expansions())
@example((t**2, 1, UNIT, UNIT.low, UNIT.high))
def test_remainder_bound_is_attained(expansion):
    m, q, box, anchor, x = expansion
    assert remainder(m, q, anchor, x) ** 2 == taylor_bound(m.derivative_bound(q + 1, box), q, box.squared_diameter)


@checks("taylor.squared-remainder", "taylor.affine-remainder")
@given(affine_expansions)
def test_squared_remainder(expansion):
    squared_remainder_is_bounded(expansion, lambda M, q, box: M**2 * box.squared_diameter**2 / 4)


@control("taylor.squared-remainder", "taylor.mistake-unsquared-m")
@given(affine_expansions)
def test_squared_remainder_with_unsquared_m(expansion):
    squared_remainder_is_bounded(expansion, lambda M, q, box: M * box.squared_diameter**2 / 4)


@control("taylor.squared-remainder", "taylor.mistake-sixteenth")
@given(affine_expansions)
def test_squared_remainder_with_a_sixteenth(expansion):
    squared_remainder_is_bounded(expansion, lambda M, q, box: M**2 * box.squared_diameter**2 / 16)


@control("taylor.parabola", "taylor.mistake-quarter")
@given(points(UNIT), points(UNIT))
def test_parabola_with_a_quarter(anchor, x):
    squared_remainder_is_bounded((t**2, 1, UNIT, anchor, x), lambda M, q, box: box.squared_diameter**2 / 4)


@control("taylor.remainder", "taylor.squared-remainder")
@given(any_expansions)
def test_remainder_with_half_the_diameter(expansion):
    squared_remainder_is_bounded(expansion, lambda M, q, box: taylor_bound(M, q, box.squared_diameter / 4))


@control("taylor.affine-remainder", "taylor.mistake-radius")
def test_remainder_with_the_longest_side():
    (x, y), square = Polynomial.variables(2), Box.unit(2)
    expansion = x**2 + y**2, 1, square, square.low, square.high
    squared_remainder_is_bounded(expansion, lambda M, q, box: taylor_bound(M, q, max(box.sides) ** 2))


@st.composite
def partitions(draw, degrees=degrees):
    """A polynomial, the degree of its fits, a tree, a refinement of it, and a design."""
    tree, q = draw(balanced_trees(max_cuts=3)), draw(degrees)
    m = draw(polynomials(tree.root.dimension, q + 2))
    return m, q, tree, draw(refinements(tree, max_cuts=2)), draw(designs(tree.root))


@checks("taylor.approximation-bound", "taylor.sum-over-cells", "taylor.monotone")
@given(partitions(), st.data())
def test_approximation(partition, data):
    m, q, tree, finer, design = partition
    best, M = approximation_error(m, tree, q, design), m.derivative_bound(q + 1, tree.root)
    fits = [m.taylor(data.draw(points(leaf.box)), q) for leaf in tree.leaves]
    cellwise = sum(mass * taylor_bound(M, q, box.squared_diameter) for box, mass, _ in tree.cells(design))
    widest = max(leaf.box.squared_diameter for leaf in tree.leaves)
    assert 0 <= best <= squared_error(m, tree, fits, design) <= cellwise <= taylor_bound(M, q, widest)
    assert approximation_error(m, tree, q + 1, design) <= best
    assert approximation_error(m, finer, q, design) <= best


def affine_fit_is_bounded(m, tree, design, bound):
    widest = max(leaf.box.squared_diameter for leaf in tree.leaves)
    assert approximation_error(m, tree, 1, design) <= bound(m.derivative_bound(2, tree.root)) * widest**2


THREE_POINTS = Law({(Fraction(0),): Fraction(1, 4), (Fraction(1, 2),): Fraction(1, 2), (Fraction(1),): Fraction(1, 4)})


@checks("taylor.best-affine", "taylor.approximation-bound")
@given(rationals(0, 180), balanced_trees(root=UNIT, max_cuts=3), designs(UNIT))
@example(180, Tree.uncut(UNIT), UNIT)
@example(1, Tree.uncut(UNIT), THREE_POINTS)
def test_affine_fit_of_a_parabola(c, tree, design):
    affine_fit_is_bounded(c * t**2, tree, design, lambda M: M**2 / 256)


@checks("taylor.best-affine")
def test_affine_fit_exact_values():
    assert approximation_error(t**2, Tree.uncut(UNIT), 1, UNIT) == Fraction(1, 180)
    assert approximation_error(t**2, Tree.uncut(UNIT), 1, THREE_POINTS) == Fraction(1, 64)


@control("taylor.approximation-bound", "taylor.best-affine-unsquared-m")
def test_affine_fit_with_unsquared_m():
    affine_fit_is_bounded(180 * t**2, Tree.uncut(UNIT), UNIT, lambda M: M / 4)


@checks("taylor.box-diameter")
@given(boxes(), st.data())
def test_box_diameter(box, data):
    u, v = data.draw(points(box)), data.draw(points(box))
    diagonal = sum(side**2 for side in box.sides)
    assert max(squared_distance(u, v), max(box.sides) ** 2) <= diagonal == squared_distance(box.low, box.high)


@checks("taylor.weighted-integral")
@given(polynomials(1, 4), degrees)
def test_weighted_integral(g, q):
    assert abs(((1 - t) ** q * g).mean(UNIT)) / factorial(q) <= g.derivative_bound(0, UNIT) / factorial(q + 1)


ENDS = Law({UNIT.low: Fraction(1, 2), UNIT.high: Fraction(1, 2)})


@control("taylor.approximation-bound", "taylor.nonconvex-cell")
def test_a_cell_in_two_pieces():
    m = 3 * t**2 - 2 * t**3
    M = max(abs(m.derivative(1)(end)) for end in (UNIT.low, UNIT.high))
    assert approximation_error(m, Tree.uncut(UNIT), 0, ENDS) <= taylor_bound(M, 0, UNIT.squared_diameter)


@control("taylor.monotone", "taylor.mistake-fitted-error")
def test_fitted_error_with_a_higher_degree():
    def error(q):
        """Of the fit to fair signs at the two ends, where the regression function is 0."""
        return sum((best_fit(u + (v - u) * t, q, ENDS) ** 2).mean(ENDS) for u, v in product((-1, 1), repeat=2)) / 4

    assert error(1) <= error(0)
