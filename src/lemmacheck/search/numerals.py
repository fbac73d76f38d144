"""From a computed number to the closed terms that it may be."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import gcd, prod

from flint import arb, fmpq, fmpz_mat

from lemmacheck.search.points import Points, midpoint, nearest_integer
from lemmacheck.search.polynomials import simplified
from lemmacheck.syntax.build import product
from lemmacheck.syntax.terms import ONE, PI, Term, make, num

_E = make("exp", ONE)
_BASES = [PI, _E, make("log", num(2)), make("log", num(3)), PI**2, make("exp", num(2)), PI**3, make("sqrt", _E)]
_BASES += [PI * _E, make("sqrt", PI), make("log", num(5)), make("sqrt", num(2) * PI), make("log", num(2)) ** 2]


def value_of(term: Term) -> arb:
    return Points({}, 1).values(term)[0]


def _logarithm(term: Term) -> Term:
    """Written as `8*log(3)` rather than `log(6561)`."""
    if term.op != "num" or term.data <= 0 or term.data.height_bits() > 64:
        return make("log", term)
    k = gcd(*(int(j) for n in (term.data.p, term.data.q) for _, j in n.factor())) or 1
    return product([num(k), make("log", num(fmpq(term.data.p.root(k), term.data.q.root(k))))])


def _views(value: arb) -> Iterator[tuple[arb, Callable[[Term], Term]]]:
    """Numbers from which the value follows, each with the way back."""
    sign = 1 if value > 0 else -1

    def signed(op: str) -> Callable[[Term], Term]:
        return lambda t: make(op, t) if sign > 0 else -make(op, t)

    views: list[tuple[arb, Callable[[Term], Term]]] = [(value, lambda t: t), (value / arb.pi(), lambda t: t * PI)]
    views += [(value.exp(), _logarithm)] * (abs(value) < 15)
    views += [(abs(value).log(), signed("exp")), (value * value, signed("sqrt"))]
    return ((inner, back) for inner, back in views if abs(inner) < 1e12)


def recognised(value: arb, tolerance: float = 1e-11, denominator: int = 1000) -> Iterator[Term]:
    """A fraction, or a multiple of pi, a logarithm, an exponential or a square root of one."""
    for inner, back in _views(value):
        near = Fraction(float(inner)).limit_denominator(denominator)
        if abs(inner - (q := fmpq(near.numerator, near.denominator))) < tolerance:
            yield back(num(q))


def _relation(values: Sequence[arb], digits: int) -> list[int] | None:
    """Whole weights that make the values cancel, if they are too small for that to be chance."""
    scale, size = arb(10) ** digits / max((abs(v) for v in values), key=float), len(values)
    rows = [[*(int(j == k) for j in range(size)), nearest_integer(midpoint(v * scale))] for k, v in enumerate(values)]
    *weights, error = map(int, fmpz_mat(rows).lll().tolist()[0])
    largest = max(map(abs, weights))
    chance = prod(abs(w) + 1 for w in weights) * largest / 10**digits
    return weights if chance < 3e-5 and abs(error) <= 2 * largest else None


def closed_forms(value: arb, digits: int) -> list[Term]:
    """Terms that agree with the value to about so many digits, the shortest first."""
    found = []
    for x, back in _views(value):
        if (w := _relation([x, arb(1)], digits)) and w[0]:
            found.append(back(num(fmpq(-w[1], w[0]))))
            continue
        if (w := _relation([x * x, x, arb(1)], digits)) and w[0] and (square := w[1] ** 2 - 4 * w[0] * w[2]) > 0:
            whole = max(k for k in range(1, 60) if square % (k * k) == 0)
            root = num(whole) * make("sqrt", num(square // whole**2))
            found += [back(simplified((r - w[1]) / (2 * w[0]))) for r in (root, -root)]
        for base in _BASES:
            k = value_of(base)
            if (w := _relation([x, x * k, arb(1), k], digits)) and (w[0] or w[1]):
                found.append(back(simplified(-(base * w[3] + w[2]) / (base * w[1] + w[0]))))
    close = [t for t in found if abs(value_of(t) - value) < abs(value) * 10.0 ** (1 - digits)]
    return sorted(dict.fromkeys(close), key=lambda t: t.order)
