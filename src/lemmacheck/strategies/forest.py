"""Forests seen from one query point: the weights that they give to a sample."""

from dataclasses import dataclass
from fractions import Fraction

from hypothesis import strategies as st

from lemmacheck.strategies.geometry import Box, Point, boxes, functions_on, points
from lemmacheck.strategies.numbers import weights
from lemmacheck.strategies.trees import Tree, balanced_trees, balances


@dataclass(frozen=True)
class Forest:
    """Tree `b` gives the sample point `x` the weight `weights[b][x]`, and has the share `mixing[b]` of the forest."""

    trees: tuple[Tree, ...]
    query: Point
    values: dict[Point, Fraction]
    """The regression function, at the query and at the sample."""
    weights: tuple[dict[Point, Fraction], ...]
    mixing: tuple[Fraction, ...]

    @property
    def cells(self) -> list[Box]:
        """The leaf of the query in each tree."""
        return [tree.leaf_of(self.query).box for tree in self.trees]

    @property
    def predictions(self) -> list[Fraction]:
        """Each tree's prediction from noiseless responses."""
        return [sum((w * self.values[x] for x, w in own.items()), Fraction(0)) for own in self.weights]

    @property
    def prediction(self) -> Fraction:
        return sum((v * y for v, y in zip(self.mixing, self.predictions, strict=True)), Fraction(0))


@st.composite
def forests(draw: st.DrawFn, max_trees: int = 3, max_cuts: int = 4, max_sample: int = 4) -> Forest:
    """Balanced trees whose weights are nonnegative, sum to 1 and lie in the leaf of the query."""
    root, eta = draw(boxes()), draw(balances())
    trees = draw(st.lists(balanced_trees(eta, root, max_cuts), min_size=1, max_size=max_trees))
    query = draw(points(root))
    # One point inside each of the query's leaves keeps it from being empty.
    sample = [draw(points(tree.leaf_of(query).box, exclude_high=True)) for tree in trees]
    sample = list(dict.fromkeys(sample + draw(st.lists(points(root), max_size=max_sample))))
    members = [[x for x in sample if tree.leaf_of(x) is tree.leaf_of(query)] for tree in trees]
    own = tuple(dict(zip(inside, draw(weights(len(inside))))) for inside in members)
    return Forest(tuple(trees), query, draw(functions_on([query, *sample])), own, draw(weights(len(trees))))
