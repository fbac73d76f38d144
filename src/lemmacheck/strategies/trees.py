"""Partitions of a box by successive cuts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from hypothesis import strategies as st

from lemmacheck.strategies.enclosures import Rational, fraction
from lemmacheck.strategies.geometry import Box, Point, boxes
from lemmacheck.strategies.laws import Law
from lemmacheck.strategies.numbers import rationals

Design = Box | Law[Point]
"""The law of the features: uniform on a box, or on finitely many points."""


@dataclass(frozen=True)
class Leaf:
    box: Box
    path: tuple[tuple[Box, int], ...] = ()
    """Each ancestor from the root down, with the coordinate in which it was cut."""

    @property
    def counts(self) -> tuple[int, ...]:
        """How often each coordinate was cut."""
        return tuple(sum(cut == j for _, cut in self.path) for j in range(self.box.dimension))


@dataclass(frozen=True)
class Tree:
    """Leaves that tile the root. A point on a cut belongs to the upper side."""

    root: Box
    leaves: tuple[Leaf, ...]

    @classmethod
    def uncut(cls, root: Box) -> Tree:
        """The tree with one leaf."""
        return cls(root, (Leaf(root),))

    def split(self, index: int, coordinate: int, share: Rational) -> Tree:
        """The tree in which leaf `index` has given way to its lower and upper parts."""
        leaves, old = list(self.leaves), self.leaves[index]
        at = index % len(leaves)
        leaves[at : at + 1] = [Leaf(b, (*old.path, (old.box, coordinate))) for b in old.box.cut(coordinate, share)]
        return Tree(self.root, tuple(leaves))

    def leaf_of(self, point: Point) -> Leaf:
        for leaf in reversed(self.leaves):
            if point in leaf.box:
                return leaf
        raise ValueError(f"{point} lies outside {self.root}")

    def cells(self, design: Design) -> Iterator[tuple[Box, Fraction, Design]]:
        """Each leaf of positive probability, that probability, and the design conditioned on the leaf."""
        if isinstance(design, Box):
            if design != self.root:
                raise ValueError(f"a uniform design lies on the root of the tree, {self.root}")
            yield from ((leaf.box, leaf.box.volume / design.volume, leaf.box) for leaf in self.leaves)
            return
        for leaf in self.leaves:
            if members := {x for x in design if self.leaf_of(x) is leaf}:
                yield leaf.box, design.P(members.__contains__), design.given(members.__contains__)

    def averages(self, sample: Iterable[tuple[Point, Rational]], default: Rational) -> list[Fraction]:
        """The mean response in each leaf, or `default` in an empty one."""
        placed = [(self.leaf_of(x), y) for x, y in sample]
        responses = [[y for home, y in placed if home is leaf] or [default] for leaf in self.leaves]
        return [fraction(sum(ys)) / len(ys) for ys in responses]


def balances() -> st.SearchStrategy[Fraction]:
    """Values of `eta`, with `0 < eta <= 1/2`."""
    return rationals(0, Fraction(1, 2), exclude_low=True)


@st.composite
def refinements(draw: st.DrawFn, tree: Tree, eta: Rational = Fraction(1, 10), max_cuts: int = 8) -> Tree:
    """The tree after further cuts, each at a share between `eta` and `1 - eta`, and often at one of these."""
    shares = rationals(eta, 1 - eta)
    for _ in range(draw(st.integers(0, max_cuts))):
        index, coordinate = (draw(st.integers(0, size - 1)) for size in (len(tree.leaves), tree.root.dimension))
        tree = tree.split(index, coordinate, draw(shares))
    return tree


def balanced_trees(
    eta: Rational = Fraction(1, 10), root: Box | None = None, max_cuts: int = 8
) -> st.SearchStrategy[Tree]:
    """`eta`-balanced trees on `root`, or on any box inside a unit cube."""
    return (st.just(root) if root else boxes()).flatmap(lambda box: refinements(Tree.uncut(box), eta, max_cuts))
