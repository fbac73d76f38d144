import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, seed, settings

from lemmacheck import strategies
from lemmacheck.strategies import (
    Box,
    Law,
    Phi,
    Polynomial,
    SplitRule,
    Tree,
    Undecided,
    bernoulli,
    best_fit,
    binomial,
    exp,
    kl,
    log,
    power,
    rationals,
    sqrt,
)

HALF = Fraction(1, 2)
MANUAL = (Path(__file__).parent.parent / "docs" / "properties.md").read_text(encoding="utf-8")


def test_enclosures_compare_with_fractions_on_either_side():
    tiny = Fraction(1, 10**100)
    assert tiny - tiny**2 < log(1 + tiny) < tiny
    assert Fraction("0.6914") < Phi(HALF) < Fraction("0.6915")
    assert 1 - exp(-1) > 1 / sqrt(3) and exp(1) != 3


@pytest.mark.parametrize("compare", ["__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__"])
def test_a_tie_is_never_decided(compare):
    with pytest.raises(Undecided):
        getattr(log(4), compare)(2 * log(2))


def test_rational_results_stay_fractions():
    values = [exp(0), log(1), Phi(0), sqrt(Fraction(9, 4)), power(8, Fraction(-2, 3)), power(0, 0), power(0, HALF)]
    assert values == [1, 0, HALF, Fraction(3, 2), Fraction(1, 4), 1, 0]
    assert {type(value) for value in values} == {Fraction}


@pytest.mark.parametrize(
    "use",
    [
        lambda: exp(0.5),
        lambda: exp(1) < 2.8,
        lambda: rationals(0, 0.1),
        lambda: bernoulli(0.5),
        lambda: bernoulli(HALF).E(lambda x: x / 3),
        lambda: Polynomial.variables(1)[0] * 0.5,
        lambda: Tree.uncut(Box.unit(1)).split(0, 0, 0.5),
    ],
)
def test_floats_are_refused(use):
    with pytest.raises(TypeError, match="not exact"):
        use()


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: Law({0: HALF}), "sum to 1"),
        (lambda: Law({0: 2, 1: -1}), "negative"),
        (lambda: kl(bernoulli(HALF), bernoulli(0)), "infinite"),
        (lambda: bernoulli(0).given(bool), "probability 0"),
        (lambda: log(0), "undefined"),
        (lambda: sqrt(-1), "negative"),
        (lambda: rationals(1, 0), "no number"),
        (lambda: Box.unit(1).cut(0, 1), "below"),
        (lambda: Tree.uncut(Box.unit(1)).leaf_of((2,)), "outside"),
    ],
)
def test_impossible_objects_are_refused(use, message):
    with pytest.raises(ValueError, match=message):
        use()


def test_sorted_samples_agree_with_ordered_ones():
    law = Law({"a": HALF, "b": Fraction(1, 3), "c": Fraction(1, 6)})
    for n in range(4):
        assert law.sample(n) == (law**n).map(lambda draws: tuple(sorted(draws)))


def test_a_rule_without_memory_has_binomial_counts():
    rule = SplitRule([[Fraction(1, 3), Fraction(2, 3)]], [[0, 0]])
    assert rule.counts(7).map(lambda counts: counts[0]) == binomial(7, Fraction(1, 3))


def test_a_singular_fit_interpolates():
    x, y = Polynomial.variables(2)
    design, target = Law({(0, 1): HALF, (1, 1): HALF}), x**5 + y
    assert ((best_fit(target, 2, design) - target) ** 2).mean(design) == 0


@seed(0)
@settings(max_examples=30, deadline=None, database=None)
@given(strategies.balanced_trees())
def test_leaves_tile_the_root(tree):
    assert sum(leaf.box.volume for leaf in tree.leaves) == tree.root.volume
    assert all(tree.leaf_of(leaf.box.low) is leaf for leaf in tree.leaves)


def test_the_manual_names_everything():
    assert [name for name in strategies.__all__ if not re.search(rf"`{name}\b", MANUAL)] == []


def test_the_example_in_the_manual(tmp_path):
    (tmp_path / "test_mine.py").write_text(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")
    run = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
