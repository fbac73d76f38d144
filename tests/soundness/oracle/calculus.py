"""Limits, series and integrals, numerically. These are estimates with wide error bars, for tame functions only."""

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from tests.soundness.oracle.numbers import Arithmetic, Undefined, Unsure, Value, around, ends, middle, mp, nearest

Function = Callable[[Fraction], Value]
_ODD = (Fraction(1009, 997), Fraction(1409, 1013), Fraction(1783, 1019))
"""Multipliers that keep a probe off any special point."""
_MOST_BREAKS, _TERMS = 6, 160


def _estimate(x: Value) -> Value:
    low, high = ends(x)
    if high - low > 1e-4 * max(abs(low), 1e-9):
        raise Unsure
    return (low + high) / 2


def limit(*approaches: Function) -> Value:
    """The common limit of these functions as their argument falls to 0."""
    found = []
    for f in approaches:
        far, near = ([_estimate(f(m / 2**k)) for m in _ODD] for k in (50, 100))
        scale = max(1, *map(abs, near))
        if min(map(abs, near)) > 1e6 * max(1, *map(abs, far)):
            raise Undefined
        if max(near) - min(near) > 0.05 * scale and max(near) - min(near) > (max(far) - min(far)) * 0.999 > 0.05:
            raise Undefined
        if (drift := max(abs(a - b) for a in near for b in far)) > 1e-6 * scale:
            raise Unsure
        found.append((near[0], 10 * drift + 1e-12 * scale))
    (value, error), (other, its_error) = found[0], found[-1]
    if abs(value - other) > 100 * (error + its_error):
        raise Undefined
    return around(value, 200 * (error + its_error))


def _remote_mass(mass: Function) -> Value:
    """Checks that `mass(t)`, the share of the whole that lies near `t`, vanishes as `t` grows. Returns a late one."""
    far, remote = ([mass(Fraction(int(m * 2**k)) + j) for j, m in enumerate(_ODD)] for k in (30, 60))
    steady = (min(far + remote) > 0 or max(far + remote) < 0) and max(map(abs, far)) < 2 * min(map(abs, far))
    if steady and min(map(abs, remote)) > 0.99 * min(map(abs, far)):
        raise Undefined
    if min(map(abs, remote)) > 1e12 * max(1, *map(abs, far)) and (min(remote) > 0 or max(remote) < 0):
        raise Undefined
    if max(map(abs, far)) > 1e-3 or max(map(abs, remote)) > 1e-7:
        raise Unsure
    return 100 * max(map(abs, remote))


def series(term: Function, start: int) -> Value:
    if abs(start) > _TERMS // 4:
        raise Unsure
    terms = [_estimate(term(Fraction(k))) for k in range(start, start + _TERMS)]
    _remote_mass(lambda k: _estimate(term(k)) * int(k))
    before, last = (max(map(abs, terms[k - 8 : k])) for k in (_TERMS // 2, _TERMS))
    if last > before / 2.5:
        raise Unsure
    return around(mp.fsum(terms), 4 * _TERMS * last + 1e-15 * mp.fsum(terms, absolute=True))


def _placed(low: Fraction | None, high: Fraction | None) -> Callable[[Fraction], tuple[Fraction, Fraction]]:
    """A map from (0, 1) onto the interval, with its derivative. None is an infinite end."""
    if low is not None and high is not None:
        return lambda u: (low + u * (high - low), high - low)
    if low is not None:
        return lambda u: (low + u / (1 - u), 1 / (1 - u) ** 2)
    if high is not None:
        return lambda u: (high - (1 - u) / u, 1 / u**2)
    return lambda u: (1 / (1 - u) - 1 / u, 1 / (1 - u) ** 2 + 1 / u**2)


def _breaks(f: Function, low: Fraction | None, high: Fraction | None, arithmetic: Arithmetic) -> list[Fraction]:
    """The points at which the evaluation of `f` takes another branch."""

    def branches(x: Fraction) -> list[int]:
        arithmetic.branches = []
        try:
            f(x)
            return arithmetic.branches
        finally:
            arithmetic.branches = None

    place, found = _placed(low, high), []
    edge = [Fraction(1, 10**k + 7) for k in (9, 5, 3, 2)]
    shares = [*edge, *(Fraction(41 * k + 17, 991) for k in range(24)), *(1 - u for u in reversed(edge))]
    for (a, here), (end, last) in pairwise([(x, branches(x)) for x in (place(u)[0] for u in shares)]):
        while here != last:
            b, there = end, last
            while b - a > Fraction(1, 2**40):
                centre = a + (b - a) * Fraction(503, 1009)
                centre = Fraction(round(centre * 2**70) | 1, 2**70)
                a, b, there = (centre, b, there) if (seen := branches(centre)) == here else (a, centre, seen)
            simple = a.limit_denominator(10**4)
            found.append(simple if abs(simple - a) < Fraction(1, 2**38) else a)
            a, here = b, there
            if len(found) > _MOST_BREAKS:
                raise Unsure
    return sorted(set(found))


def _smooth_integral(f: Function, low: Fraction | None, high: Fraction | None) -> tuple[Value, Value]:
    """The tanh-sinh rule at two step sizes: the value and a bound on its error."""
    place = _placed(low, high)

    def density(u: Fraction) -> Value:
        x, stretch = place(u)
        return _estimate(f(x)) * middle(stretch)

    error = _remote_mass(lambda t: density(1 / t) / int(t))
    error += _remote_mass(lambda t: density(1 - 1 / t) / int(t))
    parts = []
    for k in range(-52, 53):
        tail = 1 / (1 + math.exp(math.pi * math.sinh(abs(k) / 16)))
        u = Fraction(tail) if k < 0 else 1 - Fraction(tail)
        parts.append(density(u) * (math.pi * math.cosh(k / 16) * tail * (1 - tail) / 16))
    fine, coarse, size = mp.fsum(parts), 2 * mp.fsum(parts[::2]), mp.fsum(parts, absolute=True)
    if abs(fine - coarse) > 1e-4 * size:
        raise Unsure
    return fine, 10 * abs(fine - coarse) + 1e-7 * size + error + 1e-10


def integral(f: Function, low: Value, high: Value, arithmetic: Arithmetic) -> Value:
    """From `low` up to `high`, either of which may be None for an infinite end."""
    if arithmetic.branches is not None:
        raise Unsure
    a, b = (end if end is None else nearest(end) for end in (low, high))
    rounded = [end for end, given in ((a, low), (b, high)) if end is not given]
    try:
        cuts = _breaks(f, a, b, arithmetic)
    except Undefined:
        if rounded:
            raise Unsure from None
        raise
    pieces = []
    for ends_of_piece in pairwise([a, *cuts, b]):
        with suppress(Unsure):
            pieces.append(_smooth_integral(f, *ends_of_piece))
    # A pole that lies a little off a rounded end looks bounded from there, so such a function is left alone.
    inexact = [x for x in (*rounded, *cuts) if x in rounded or x.denominator > 10**4]
    if len(pieces) <= len(cuts) or any(abs(_estimate(f(x))) > 1e5 for x in inexact):
        raise Unsure
    return around(*map(mp.fsum, zip(*pieces)))
