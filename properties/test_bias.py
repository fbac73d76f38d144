"""The bias of a leaf, a tree and a forest, against the modulus of continuity."""

from dataclasses import replace
from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from lemmacheck import checks, control
from lemmacheck.strategies import (
    Box,
    Forest,
    Law,
    Tree,
    bernoulli,
    boxes,
    forests,
    functions_on,
    laws_on,
    modulus,
    points,
    rationals,
    squared_distance,
)

ONE, UNIT = Fraction(1), Box.unit(1)
LEFT, RIGHT = UNIT.low, UNIT.high


@st.composite
def leaves(draw):
    """A function on a few points, some of them as a cell, a law that gives the cell some mass, and a query in it."""
    places = draw(st.lists(points(draw(boxes())), min_size=1, max_size=6, unique=True))
    cell = places[: len(places) - draw(st.integers(0, len(places) - 1))]
    inside, anywhere = draw(laws_on(cell)), draw(laws_on(places))
    law = bernoulli(Fraction(1, 2)).then(lambda heads: inside if heads else anywhere)
    return draw(functions_on(places)), cell, law, draw(st.sampled_from(cell))


def leaf_bias(m, cell, law, query, share_of_diameter=1):
    within, square = law.given(cell.__contains__), max(squared_distance(u, v) for u in cell for v in cell)
    omega = modulus(m, squared_radius=share_of_diameter**2 * square)
    assert abs(within.E(m.get) - m[query]) <= within.E(lambda x: abs(m[x] - m[query])) <= omega


@checks("localization.modulus-bias")
@given(leaves())
@example(({LEFT: 0, RIGHT: ONE}, [LEFT, RIGHT], Law({RIGHT: 1}), LEFT))
@example(({LEFT: 0, RIGHT: ONE}, [RIGHT], Law({RIGHT: 1}), RIGHT))
def test_leaf_bias(leaf):
    leaf_bias(*leaf)


@control("localization.modulus-bias")
@given(leaves())
def test_leaf_bias_with_half_the_diameter(leaf):
    leaf_bias(*leaf, share_of_diameter=Fraction(1, 2))


@checks("localization.expected-modulus")
@given(leaves(), st.lists(rationals(0, 2), min_size=1, max_size=4).flatmap(laws_on), rationals(exclude_low=True))
def test_modulus_of_a_random_diameter(leaf, diameter, delta):
    m = leaf[0]
    M = max(map(abs, m.values()))

    def omega(r):
        return modulus(m, squared_radius=r**2)

    assert all(omega(r) <= 2 * M for r in diameter)
    assert diameter.E(omega) <= omega(delta) + 2 * M * diameter.P(lambda r: r > delta)


def forest_bias(forest):
    m, truth = forest.values, forest.values[forest.query]
    squares = [cell.squared_diameter for cell in forest.cells]
    omegas = [modulus(m, squared_radius=square) for square in squares]
    for prediction, own, omega in zip(forest.predictions, forest.weights, omegas):
        assert abs(prediction - truth) <= sum(w * abs(m[x] - truth) for x, w in own.items()) <= omega
    averaged = sum(v * omega for v, omega in zip(forest.mixing, omegas))
    assert abs(forest.prediction - truth) <= averaged <= modulus(m, squared_radius=max(squares))


def one_tree(weights):
    return Forest((Tree.uncut(UNIT),), LEFT, {LEFT: 0, RIGHT: ONE}, (weights,), (ONE,))


@checks("localization.forest-bias", "localization.tree-bias")
@given(forests())
@example(one_tree({RIGHT: ONE, LEFT: 0}))
def test_forest_bias(forest):
    forest_bias(forest)


@control("localization.forest-bias", "localization.tree-bias", "localization.mistake-signed-weights")
def test_forest_bias_with_a_negative_weight():
    forest_bias(one_tree({RIGHT: 2, LEFT: -1}))


@control("localization.forest-bias", "localization.tree-bias")
@given(forests())
def test_forest_bias_with_an_empty_leaf(forest):
    forest_bias(replace(forest, weights=(dict.fromkeys(forest.weights[0], 0), *forest.weights[1:])))
