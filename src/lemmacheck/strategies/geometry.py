"""Points and axis-parallel boxes."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import prod

from hypothesis import strategies as st

from lemmacheck.strategies.enclosures import Rational, fraction
from lemmacheck.strategies.numbers import rationals

Point = tuple[Fraction, ...]


def squared_distance(u: Point, v: Point) -> Fraction:
    return sum(((a - b) ** 2 for a, b in zip(u, v, strict=True)), Fraction(0))


def modulus(values: Mapping[Point, Fraction], *, squared_radius: Rational) -> Fraction:
    """The modulus of continuity of a function on finitely many points: its largest change over this distance."""
    near = ((u, v) for u, v in combinations(values, 2) if squared_distance(u, v) <= squared_radius)
    return max((abs(values[u] - values[v]) for u, v in near), default=Fraction(0))


@dataclass(frozen=True)
class Box:
    """A closed box. Where a law is expected, it stands for the uniform law on it."""

    low: Point
    high: Point

    def __post_init__(self) -> None:
        if len(self.low) != len(self.high) or any(side <= 0 for side in self.sides):
            raise ValueError(f"each coordinate of {self.low} must lie below that of {self.high}")

    @classmethod
    def unit(cls, dimension: int) -> Box:
        return cls((Fraction(0),) * dimension, (Fraction(1),) * dimension)

    @property
    def dimension(self) -> int:
        return len(self.low)

    @property
    def sides(self) -> Point:
        return tuple(b - a for a, b in zip(self.low, self.high))

    @property
    def volume(self) -> Fraction:
        return prod(self.sides, start=Fraction(1))

    @property
    def squared_diameter(self) -> Fraction:
        return squared_distance(self.low, self.high)

    def __contains__(self, point: Point) -> bool:
        return all(a <= x <= b for a, x, b in zip(self.low, point, self.high, strict=True))

    def cut(self, coordinate: int, share: Rational) -> tuple[Box, Box]:
        """The two parts, of which the first keeps `share` of this side."""
        at = self.low[coordinate] + fraction(share) * self.sides[coordinate]
        top, bottom = ((*corner[:coordinate], at, *corner[coordinate + 1 :]) for corner in (self.high, self.low))
        return Box(self.low, top), Box(bottom, self.high)


@st.composite
def boxes(draw: st.DrawFn, max_dimension: int = 3) -> Box:
    """Boxes inside the unit cube, which is one of them."""
    dimension = draw(st.integers(1, max_dimension))
    if not draw(st.booleans()):
        return Box.unit(dimension)
    low = tuple(draw(rationals(exclude_high=True)) for _ in range(dimension))
    return Box(low, tuple(draw(rationals(a, 1, exclude_low=True)) for a in low))


def points(box: Box, *, exclude_high: bool = False) -> st.SearchStrategy[Point]:
    """Points of the box, often on its faces and corners."""
    return st.tuples(*(rationals(a, b, exclude_high=exclude_high) for a, b in zip(box.low, box.high)))


def functions_on(places: list[Point], bound: Rational = 2) -> st.SearchStrategy[dict[Point, Fraction]]:
    """Any values between `-bound` and `bound` at these points."""
    return st.fixed_dictionaries(dict.fromkeys(places, rationals(-bound, bound)))
