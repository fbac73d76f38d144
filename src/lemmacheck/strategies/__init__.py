"""Hypothesis strategies for the objects of learning theory, and exact computations on them."""

from lemmacheck.strategies.approximation import approximation_error, best_fit, designs, squared_error
from lemmacheck.strategies.enclosures import Enclosure, Phi, Undecided, exp, log, power, sqrt
from lemmacheck.strategies.forest import Forest, forests
from lemmacheck.strategies.geometry import Box, Point, boxes, functions_on, modulus, points, squared_distance
from lemmacheck.strategies.hypercube import Cube, classifiers, cubes, estimators
from lemmacheck.strategies.laws import Law, bernoulli, binomial, chi_square, events, kl, law_pairs, laws_on, tv
from lemmacheck.strategies.numbers import rationals, samples, weights
from lemmacheck.strategies.polynomial import Polynomial, polynomials
from lemmacheck.strategies.splits import SplitRule, split_rules
from lemmacheck.strategies.trees import Leaf, Tree, balanced_trees, balances, refinements

__all__ = [
    "Box",
    "Cube",
    "Enclosure",
    "Forest",
    "Law",
    "Leaf",
    "Phi",
    "Point",
    "Polynomial",
    "SplitRule",
    "Tree",
    "Undecided",
    "approximation_error",
    "balanced_trees",
    "balances",
    "bernoulli",
    "best_fit",
    "binomial",
    "boxes",
    "chi_square",
    "classifiers",
    "cubes",
    "designs",
    "estimators",
    "events",
    "exp",
    "forests",
    "functions_on",
    "kl",
    "law_pairs",
    "laws_on",
    "log",
    "modulus",
    "points",
    "polynomials",
    "power",
    "rationals",
    "refinements",
    "samples",
    "split_rules",
    "sqrt",
    "squared_distance",
    "squared_error",
    "tv",
    "weights",
]
