"""The mean squared error of cellwise fits to a polynomial."""

from collections.abc import Sequence
from fractions import Fraction
from operator import add

from flint import fmpq, fmpq_mat
from hypothesis import strategies as st

from lemmacheck.strategies.enclosures import Rational, from_flint
from lemmacheck.strategies.geometry import Box, points
from lemmacheck.strategies.laws import laws_on
from lemmacheck.strategies.polynomial import Polynomial, moments, monomials
from lemmacheck.strategies.trees import Design, Tree


def best_fit(target: Polynomial, degree: int, design: Design) -> Polynomial:
    """A least-squares fit of total degree at most `degree`. The normal equations may be singular."""
    basis, moment, terms = monomials(target.dimension, degree), moments(design), target.terms.items()
    rows = [
        [
            *(moment(tuple(map(add, k, other))) for other in basis),
            sum((c * moment(tuple(map(add, k, powers))) for powers, c in terms), fmpq(0)),
        ]
        for k in basis
    ]
    reduced, rank = fmpq_mat(rows).rref()
    solution = {next(k for k, entry in zip(basis, row) if entry): row[-1] for row in reduced.tolist()[:rank]}
    return Polynomial.of(target.dimension, {k: from_flint(c) for k, c in solution.items()})


def squared_error(target: Polynomial, tree: Tree, fits: Sequence[Polynomial | Rational], design: Design) -> Fraction:
    """`E[(target(X) - f(X))^2]`, where `f` is `fits[k]` on leaf `k`."""
    fit = {leaf.box: own for leaf, own in zip(tree.leaves, fits, strict=True)}
    return sum((mass * ((target - fit[box]) ** 2).mean(part) for box, mass, part in tree.cells(design)), Fraction(0))


def approximation_error(target: Polynomial, tree: Tree, degree: int, design: Design) -> Fraction:
    """The least `squared_error` among fits of total degree at most `degree`."""
    fits = {box: best_fit(target, degree, part) for box, _, part in tree.cells(design)}
    return squared_error(target, tree, [fits.get(leaf.box, 0) for leaf in tree.leaves], design)


def designs(box: Box, max_atoms: int = 8) -> st.SearchStrategy[Design]:
    """The uniform law on the box, or a law on a few of its points."""
    return st.just(box) | st.lists(points(box), min_size=1, max_size=max_atoms).flatmap(laws_on)
