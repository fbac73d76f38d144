import mpmath
import pytest
from flint import arb, ctx, fmpq

from lemmacheck.kernel import enclose
from lemmacheck.kernel.enclose import box_of, check_enclose, holds_on, quadrature
from lemmacheck.kernel.evaluate import Evaluator
from tests.kernel.language import refused, rows, term
from tests.kernel.models import World

SMOOTH = rows("""
    x*x*x - x/(2 + x) + pi
    -exp(x)*sin(x) + cos(2*x)
    log(1 + x)/sqrt(x)
    (1 + x)^3 - x^-2 + x^0 + (-x)^-1
    x^x + 2^x + x^(1/3)
    abs(x) + 3*abs(x - 2)
    asin(x) + atan(x) + Phi(x)
""")


@pytest.mark.parametrize("text", SMOOTH)
def test_taylor_coefficients(text):
    x, body = term("x"), term(text)
    with enclose._working():
        found = enclose._series(body, x, Evaluator({x: fmpq(1, 2)}), 4)
        model = enclose._model(body, x, fmpq(3, 8), fmpq(5, 8))
    wanted = mpmath.taylor(lambda t: World({x: t}, mpmath.mp).value(body), 0.5, 3)
    assert [*map(float, found)] == [*map(float, model[:4])] == pytest.approx(wanted)
    for point in (fmpq(3, 8), fmpq(5, 8)):
        with enclose._working():
            polynomial = sum(c * (point - fmpq(1, 2)) ** k for k, c in enumerate(model))
            assert polynomial.contains(Evaluator({x: point}).value(body))


@pytest.mark.parametrize(
    "text",
    rows("""
        1/x
        x^-1
        abs(x)
        sqrt(x)
        sqrt(x - 2)
        log(x)
        x^(1/2)
        (x - 2)^x
        asin(x + 1)
        asin(x + 3)
        floor(x)
        min(x, 0)
        x*y
        ite(x < 0, x, 0)
        exp(exp(exp(x + 30)))
    """),
)
def test_no_series_across_a_kink_or_a_pole(text):
    with enclose._working(), pytest.raises(enclose._NotSmooth):
        enclose._series(term(text), term("x"), Evaluator({term("x"): arb(0, 0.25)}), 3)


def test_no_coefficient_is_read_past_the_end_of_a_series():
    with enclose._working(), pytest.raises(enclose._NotSmooth):
        enclose._series(term("exp(x)"), term("x"), Evaluator({term("x"): fmpq(0)}), ctx.cap + 1)


@pytest.mark.parametrize(
    ("box", "true", "false"),
    rows("""
        0 <= x <= 1 | exp(x) < 2.719 | exp(x) < 2.718
        0 <= x <= 1 | exp(x) > 0.999999 | exp(x) > 1.000001
        -1 <= x <= 2 | exp(x) - x > 1 - 1e-12 | exp(x) - x > 1 + 1e-12
        -1 <= x <= 2 | 1 + x <= exp(x) + 1e-12 | 1 + x <= exp(x) - 1e-12
        -1 <= x <= 1 | x^8 - x^8/2 < 0.51 | x^8 - x^8/2 < 0.49
        1e-9 <= x <= 1e9 | log(x) < x - 0.99 | log(x) < x - 1.01
        -1e9 <= x <= -1e-9 | log(-x) < -x - 0.99 | log(-x) < -x - 1.01
        -1 <= x <= 1 | abs(x - 1/3) + x > 0.33 | abs(x - 1/3) + x/2 > 0.17
        0 <= x <= 3 | x < 1 or x > 1/2 | x < 1 or x > 1.001
        0 <= x <= 3 | x = 5 or x != 4 | x = 5 or x != 1
        1 <= x <= 1 | x = 1 | x = 2
        0 <= x and x <= 1 and 0 <= y and y <= 2 | x*y - x - y < 0.01 | x*y - x - y < -0.01
        0 <= x and x <= 1 and 0 <= y and y <= 2 | x*x - x + y*y - y > -0.501 | x*x - x + y*y - y > -0.499
        0 <= x and x <= 1 and 0 <= y and y <= 2 | x - x*x < 0.26 | y - y*y < 0.24
        true | pi < 4 | pi <= pi
    """),
)
def test_bounds_on_a_box(box, true, false):
    assert holds_on(term(f"{box} implies {true}"), 300)
    assert not holds_on(term(f"{box} implies {false}"), 300)


@pytest.mark.parametrize(
    "text",
    rows("""
        0 <= x <= 1 implies x < y
        0 <= x <= 1 implies 1/x > 0
        0 <= x <= 1 implies x > 0
        0 <= x <= 1 implies x - x = 0
        0 <= x <= 1 implies log(-1) < 1
        0 <= x <= 1 implies x < 2 and x < 1/2
        (0 <= x <= 1) and x < 2
    """),
)
def test_a_corrupted_step(text):
    with refused("not confirmed"):
        check_enclose(term(text))


def test_running_out_of_boxes_confirms_nothing():
    goal = term("0 <= x <= 3 implies x < 1 or x > 1/2")
    assert holds_on(goal) and not holds_on(goal, 2)


@pytest.mark.parametrize(
    "text",
    rows("""
        0 <= x
        0 < x <= 1
        0 <= x < 1
        1 <= x <= 0
        y <= x <= 1
        0 <= x <= y
        0 <= x and y <= 1
        0 <= 2*x <= 1
        0 <= n <= 1
        0 <= x and x <= 1 and 0 <= n and n <= 1
        0 <= x and x <= 1 and 2 <= x and x <= 3
        0 <= x and x <= 1 and p
        0 <= x and x <= 1 and true
    """),
)
def test_what_is_no_box(text):
    with refused("not a box"):
        box_of(term(text))


def test_cuts_lie_inside():
    cuts = [enclose._middle(fmpq(a), fmpq(b)) for a, b in [(0, 100), (1, 16), (1, 255), (-255, -1), (-1, 0), (-4, 99)]]
    assert cuts == [50, fmpq(17, 2), 16, -16, fmpq(-1, 2), fmpq(95, 2)]


@pytest.mark.parametrize(
    ("body", "a", "b", "value"),
    rows("""
        x^8 + x^2 + x | 0 | 3 | 2200.5
        abs(x) | -1 | 2 | 2.5
        floor(x) | 0 | 5/2 | 2
        sin(x)/x | 1 | 2 | 0.659329906435511833644
        sin(x) | 0 | pi | 2
        sqrt(x) | 0 | 1 | 2/3
    """),
)
def test_quadrature(body, a, b, value):
    with ctx.workprec(128):
        a, b, value = (arb(Evaluator().value(term(text))) for text in (a, b, value))
    area = quadrature(term(body), term("x"), a, b)
    assert area.overlaps(value + arb(0, 1e-20)) and area.rad() < 1e-9


@pytest.mark.parametrize(("a", "b"), [(arb(0, 0.25), arb(1)), (arb(0), arb(1, 0.25))])
def test_uncertain_ends_widen_an_integral(a, b):
    area = quadrature(term("4"), term("x"), a, b)
    assert area.contains(3) and area.contains(5)


@pytest.mark.parametrize(
    ("body", "a", "b"),
    [
        ("1/x", arb(-1), arb(0)),
        ("1/x", arb(0.125, 0.25), arb(2)),
        ("y", arb(0), arb(1)),
        ("1", arb(0), arb((1, 2**70))),
        ("1", arb((1, -(2**70))), arb(1)),
        ("floor(x)", arb(0), arb(1001)),
    ],
)
def test_integrals_that_are_left_open(body, a, b):
    assert quadrature(term(body), term("x"), a, b) is None


def test_global_settings_are_restored():
    before = ctx.prec, ctx.cap
    assert holds_on(term("0 <= x <= 1 implies exp(x) < 3")) and (ctx.prec, ctx.cap) == before


def test_a_zeroth_power_is_smooth_at_zero():
    with enclose._working():
        assert enclose._series(term("x^0"), term("x"), Evaluator({term("x"): fmpq(0)}), 2) == [1, 0]


def test_a_box_that_is_a_point_is_exact():
    assert holds_on(term("1/3 <= x and x <= 1/3 implies 3*x = 1"), 5)


def test_one_variable_gets_a_model_of_high_order():
    assert holds_on(term("-0.01 <= x and x <= 0.01 implies sin(x) - x + x^3/6 < 1e-9"), 1)


def test_a_variable_outside_the_box_has_no_value():
    assert not holds_on(term("0 <= x and x <= 1 implies y <= 1"), 50)


def test_each_option_of_a_clause_gets_its_model():
    assert holds_on(term("0 <= x and x <= 1 implies x > 5 or x - x*1 < 1e-9"), 1)
    assert enclose._settled([term("x > 5")], {term("x"): (fmpq(0), fmpq(1))}) is False


def test_a_narrow_interval_is_cut_in_the_middle():
    assert enclose._middle(fmpq(100), fmpq(102)) == 101


def test_a_pole_ends_the_quadrature_early(monkeypatch):
    calls, model = [], enclose._model
    monkeypatch.setattr(enclose, "_model", lambda *args: calls.append(args) or model(*args))
    for ends in ((-1, 2), (-2, 1)):
        assert quadrature(term("1/x^2"), term("x"), *map(arb, ends)) is None
    assert len(calls) < 200
