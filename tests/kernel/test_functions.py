"""Each column of each row of the function table, against mpmath."""

from random import Random

import mpmath
import pytest
from flint import arb, arb_series, ctx, fmpq

from lemmacheck.kernel.evaluate import function
from lemmacheck.kernel.functions import TABLE, literal, power_domain
from tests.kernel.language import rows, term, written
from tests.kernel.models import World

mp = mpmath.MPContext()
mp.prec = 200
REFERENCE = {name: getattr(mp, {"Phi": "ncdf", "abs": "fabs"}.get(name, name)) for name in TABLE}
POINTS = [fmpq(k, 4) for k in (-40, -8, -5, -4, -3, -1, 0, 1, 2, 4, 5, 8, 40)]
STEP = mp.mpf(2) ** -60


def number(x):
    return mp.mpf(int(x.p)) / int(x.q)


def at(column, x):
    return World({term("x"): number(x)}, mp).value(column(term("x")))


def total(name, x):
    return World({}, mp).operations[name](x)


def holds(ball, value):
    return ball.overlaps(arb(mp.nstr(mp.mpf(value), 55)) * arb(1, 1e-50))


@pytest.mark.parametrize("name", TABLE)
def test_domain_continuity_and_derivative(name):
    row = TABLE[name]
    for point in POINTS:
        x = number(point)
        exists = isinstance(REFERENCE[name](x), mp.mpf) and mp.isfinite(REFERENCE[name](x))
        assert at(row.domain, point) == exists
        left, here, right = (total(name, x + k * STEP) for k in (-1, 0, 1))
        steady = abs(left - here) + abs(right - here) < 1e-6
        assert at(row.continuous, point) == steady or not (exists or at(row.continuous, point))
        slopes = (here - left) / STEP, (right - here) / STEP
        assert at(row.smooth, point) == (exists and abs(slopes[0] - slopes[1]) < 1e-6)
        assert not at(row.smooth, point) or mp.almosteq(at(row.derivative, point), slopes[0], 1e-12)


@pytest.mark.parametrize("name", TABLE)
def test_enclosures(name):
    random = Random(name)
    with ctx.workprec(128):
        for point in POINTS:
            value = function(name, point)
            assert (
                holds(arb(value), total(name, number(point)))
                if value is not None
                else not at(TABLE[name].domain, point)
            )
            for radius in (fmpq(1, 2**60), fmpq(1, 8), fmpq(3)):
                value = function(name, arb(point, radius))
                for share in (-1, 1, fmpq(random.randint(-63, 63), 64)) if value is not None else ():
                    assert holds(arb(value), total(name, number(point + share * radius)))


@pytest.mark.parametrize("name", TABLE)
def test_monotonicity_exact_values_and_series(name):
    row = TABLE[name]
    values = [total(name, number(x)) for x in POINTS if at(row.domain, x)]
    assert row.increasing == (values == sorted(values))
    assert not row.exact or REFERENCE[name](number(row.exact[0])) == number(row.exact[1])
    if row.series:
        found = row.series(arb_series([arb(0.5), 1], prec=5))
        assert [float(found[k]) for k in range(5)] == pytest.approx(mp.taylor(REFERENCE[name], 0.5, 4))


def test_literals():
    values = [literal(written(text)) for text in ("2", "-2", "-0", "3/-2", "0/2", "1/0", "x/2", "2/x", "-x", "1 + 1")]
    assert values == [2, -2, 0, fmpq(-3, 2), 0, *[None] * 5]


@pytest.mark.parametrize(
    ("exponent", "domain"),
    rows("""
        0 | true
        4/2 | true
        -1 | x != 0
        1/2 | x >= 0
        -1/2 | x > 0
        n | x != 0 or n >= 0
        y | x > 0 or x = 0 and y >= 0 or x < 0 and floor(y) = y
    """),
)
def test_the_domain_of_a_power(exponent, domain):
    assert power_domain(term("x"), written(exponent)) is term(domain)


def test_asin_keeps_its_end_values():
    assert TABLE["asin"].ball(arb(2)) > 1.57 and TABLE["asin"].ball(arb(-2)) < -1.57
