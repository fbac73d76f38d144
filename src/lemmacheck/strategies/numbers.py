"""Random fractions that favour the places where bounds are tight."""

from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from lemmacheck.strategies.enclosures import Rational, fraction


@cache
def _shares() -> list[Fraction]:
    """Points of `[0, 1]`, plainest first. One choice from a list is several times cheaper than `st.fractions`."""
    plain = dict.fromkeys(Fraction(k, n) for n in (*range(1, 17), 97) for k in range(n + 1))
    tiny = [Fraction(1, 10**k) for k in (2, 3, 6, 12, 30)]
    return [*plain, *[Fraction(0), Fraction(1), Fraction(1, 2)] * 20, *[*tiny, *(1 - t for t in tiny)] * 2]


@cache
def _unit(exclude_low: bool, exclude_high: bool) -> st.SearchStrategy[Fraction]:
    return st.sampled_from([t for t in _shares() if (t > 0 or not exclude_low) and (t < 1 or not exclude_high)])


def rationals(
    low: Rational = 0, high: Rational = 1, *, exclude_low: bool = False, exclude_high: bool = False
) -> st.SearchStrategy[Fraction]:
    """Fractions between `low` and `high`: often an end or the middle, and sometimes within `1e-30` of an end."""
    start, width = fraction(low), fraction(high) - fraction(low)
    if width < 0 or (width == 0 and (exclude_low or exclude_high)):
        raise ValueError(f"no number lies between {low} and {high}")
    return _unit(exclude_low, exclude_high).map(lambda share: start + share * width)


@st.composite
def weights(draw: st.DrawFn, size: int, *, positive: bool = False) -> tuple[Fraction, ...]:
    """`size` fractions with sum 1. Some are zero, unless `positive` is set."""
    if size < 1:
        raise ValueError(f"{size} weights cannot sum to 1")
    parts = [draw(_unit(positive, False)) for _ in range(size)]
    total = sum(parts)
    return tuple(part / total if total else Fraction(1, size) for part in parts)


def samples(low: Rational = 0, high: Rational = 1, *, max_size: int = 8) -> st.SearchStrategy[list[Fraction]]:
    """Nonempty lists of fractions, with repeats."""
    return st.lists(rationals(low, high), min_size=1, max_size=max_size)
