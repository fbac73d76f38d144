"""How fast the cells of a balanced tree shrink, and how often an adapted rule cuts each coordinate."""

from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from lemmacheck import checks, control
from lemmacheck.strategies import (
    Box,
    SplitRule,
    Tree,
    balanced_trees,
    balances,
    exp,
    log,
    points,
    power,
    rationals,
    split_rules,
    squared_distance,
)

HALF = Fraction(1, 2)
balanced = balances().flatmap(lambda eta: st.tuples(st.just(eta), balanced_trees(eta)))


def stated(eta, counts, j):
    return (1 - eta) ** counts[j]


def short_child(eta, counts, j):
    return eta ** counts[j]


def total_depth(eta, counts, j):
    return (1 - eta) ** sum(counts)


def sides_shrink(eta, tree, bound=stated):
    for leaf in tree.leaves:
        assert all(side <= bound(eta, leaf.counts, j) for j, side in enumerate(leaf.box.sides))


def diameters_shrink(eta, tree, bound=stated):
    for leaf in tree.leaves:
        assert leaf.box.squared_diameter <= sum(bound(eta, leaf.counts, j) ** 2 for j in range(tree.root.dimension))


@checks("localization.balanced-width", "localization.child-width", "localization.four-splits")
@given(balanced)
@example((HALF, Tree.uncut(Box.unit(2))))
@example((HALF, Tree.uncut(Box.unit(1)).split(0, 0, HALF).split(0, 0, HALF).split(0, 0, HALF).split(0, 0, HALF)))
def test_sides(pair):
    eta, tree = pair
    sides_shrink(eta, tree)
    for leaf in tree.leaves:
        for (parent, j), child in zip(leaf.path, [*(box for box, _ in leaf.path[1:]), leaf.box]):
            assert child.sides[j] <= (1 - eta) * parent.sides[j]


@checks("localization.diameter", "localization.box-distance", "taylor.box-diameter")
@given(balanced, st.data())
def test_diameters(pair, data):
    diameters_shrink(*pair)
    box = data.draw(st.sampled_from(pair[1].leaves)).box
    assert squared_distance(data.draw(points(box)), data.draw(points(box))) <= sum(w**2 for w in box.sides)
    assert box.squared_diameter == sum(w**2 for w in box.sides) >= max(box.sides) ** 2


@checks("localization.balanced-width", "localization.diameter")
@given(balances(), st.lists(st.integers(0, 2), max_size=12))
def test_long_children_attain_the_bounds(eta, coordinates):
    tree = Tree.uncut(Box.unit(3))
    for j in coordinates:
        tree = tree.split(0, j, 1 - eta)
    leaf = tree.leaves[0]
    assert leaf.box.sides == tuple(stated(eta, leaf.counts, j) for j in range(3))
    assert leaf.box.squared_diameter == sum((1 - eta) ** (2 * coordinates.count(j)) for j in range(3))


@control("localization.balanced-width")
@given(balanced)
def test_sides_with_the_short_child(pair):
    sides_shrink(*pair, bound=short_child)


@control("localization.balanced-width")
@given(balanced)
def test_sides_with_total_depth(pair):
    sides_shrink(*pair, bound=total_depth)


@control("localization.diameter")
@given(balanced)
def test_diameters_with_the_short_child(pair):
    diameters_shrink(*pair, bound=short_child)


@control("localization.diameter", "localization.mistake-depth")
@given(balanced)
def test_diameters_with_total_depth(pair):
    diameters_shrink(*pair, bound=total_depth)


def tails_are_small(counts, levels, floors):
    bounds = [exp(-p * levels / 8) for p in floors]
    for j, p in enumerate(floors):
        assert counts.map(lambda N, j=j: N[j]).P(lambda k, p=p: k <= p * levels / 2) <= bounds[j]
    assert counts.P(lambda N: any(k < p * levels / 2 for k, p in zip(N, floors))) <= sum(bounds)


@checks(
    "localization.split-count-tail",
    "localization.iterated-mgf",
    "localization.markov-step",
    "localization.union-bound",
)
@given(split_rules(), st.integers(0, 12), rationals(exclude_low=True, exclude_high=True))
@example(SplitRule([[HALF, HALF]], [[0, 0]]), 12, HALF)
@example(SplitRule([[HALF, HALF]], [[0, 0]]), 0, HALF)
@example(SplitRule([[Fraction(1)]], [[0]]), 12, HALF)
def test_split_counts(rule, levels, z):
    counts = rule.counts(levels)
    for j, p in enumerate(rule.floors):
        law, threshold = counts.map(lambda N, j=j: N[j]), p * levels / 2
        assert law.E(lambda k: HALF**k) <= (1 - p / 2) ** levels
        # `z` stands for `exp(-s)`.
        assert law.E(lambda k: z**k) <= (1 - p + p * z) ** levels
        assert law.P(lambda k, t=threshold: k <= t) * z ** int(threshold) <= law.E(lambda k: z**k)
    tails_are_small(counts, levels, rule.floors)


@control("localization.split-count-tail")
def test_split_counts_with_one_coin_for_all_levels():
    """Each level cuts each coordinate with probability 1/2, but not given the past."""
    rule = SplitRule(chances=[[HALF, HALF], [1, 0], [0, 1]], moves=[[1, 2], [1, 1], [2, 2]])
    tails_are_small(rule.counts(12), 12, (HALF, HALF))


@checks("localization.chernoff-chain")
@given(rationals(exclude_low=True), st.integers(0, 100))
@example(Fraction(1), 0)
def test_chernoff_chain(p, levels):
    markov = power(2, p * levels / 2) * (1 - p / 2) ** levels
    assert markov <= exp(-p * levels * (1 - log(2)) / 2) <= exp(-p * levels / 8)


@checks("localization.thirty-levels", "localization.good-event")
def test_thirty_levels():
    rule, eta = SplitRule([[Fraction(1, 3), Fraction(2, 3)]], [[0, 0]]), Fraction(1, 4)
    counts = rule.counts(30)
    tails_are_small(counts, 30, rule.floors)
    small = counts.P(lambda N: sum((1 - eta) ** (2 * k) for k in N) <= (1 - eta) ** 10 + (1 - eta) ** 20)
    assert small >= counts.P(lambda N: N[0] >= 5 and N[1] >= 10) >= 1 - exp(Fraction(-5, 4)) - exp(Fraction(-5, 2))
