import pytest
from flint import arb, ctx, fmpq

from lemmacheck.kernel.evaluate import Evaluator, _combined, check_evaluate, compare, function, power, truth
from tests.kernel.language import refused, rows, term

TRUE = rows("""
    0.1 + 0.2 - 0.3 = 0 and 1/3 < 0.34 and 2 <= 2 and -(1 + 1) = -2 and 2*3/4 = 3/2
    3.14159 < pi < 3.1416 and 3.14159 <= pi and pi != 3 and pi != 4 and not pi <= 3 and not pi < 3 and not 2 < 2
    log(1 + 1e-13) > 1e-14 and log(1 + 1e-50) > 1e-51 and acos(1 - 1e-10) > 1e-10
    floor(tanh(200)) = 0 and ceil(exp(1e-200)) = 2 and max(log(1 + 1e-50), 1e-51) > 1e-51
    0^0 = 1 and 0^3 = 0 and 0^(1/2) = 0 and 0^pi = 0 and 1^pi = 1 and 1^(10^9) = 1 and pi^0 = 1 and 0^(10^9) = 0
    2^-2 = 1/4 and (-2)^-3 = -1/8 and (-2)^3 = -8 and (4/9)^(1/2) = 2/3 and 8^(-2/3) = 1/4 and (2^1000)^0.001 = 2
    1.41 < 2^(1/2) < 1.42 and 8.8 < 2^pi < 8.9 and 1.77 < pi^(1/2) < 1.78 and 1 < 2^(1/1001) < 1.001
    -31.1 < (-pi)^3 < -31 and 31 < pi^3 < 31.1 and 9.8 < (-pi)^2 < 9.9 and 0.1 < (-pi)^-2 < 0.11
    (pi - pi)^2 < 1e-9 and (pi - pi)^3 > -1e-9
    (-2)^(10^9 + 1) < 0 and 2^(10^9) > 1 and 9^9^9 > 9^9^8
    abs(-2/3) = 2/3 and floor(-1/2) = -1 and floor(pi) = 3 and floor(-pi) = -4 and floor(1e300 + 1/2) = 1e300
    sqrt(4/9) = 2/3 and sqrt(0) = 0 and 1.41 < sqrt(2) < 1.42 and abs(-pi) > 3 and abs(2/3) = 2/3
    exp(0) = 1 and log(1) = 0 and sin(0) = 0 and cos(0) = 1 and Phi(0) = 1/2 and 1 - Phi(10) > 0 and Phi(-40) > 0
    min(1/3, 1/2) = 1/3 and min(1/2, 1/3) = 1/3 and max(1/3, 1/2) = 1/2 and max(1/2, 1/3) = 1/2 and min(1/3, 1/3) = 1/3
    3 < min(pi, pi) < 4 and 3 < max(pi, pi) < 4 and min(1/3, pi) = 1/3 and max(pi, 10/3) = 10/3
    0*x = 0 and x*0 = 0 and 0/pi = 0 and 0/(-pi) = 0 and 1/(-pi) < 0
    factorial(0) = 1 and factorial(5) = 120 and binomial(5, 2) = 10 and binomial(2, 5) = 0 and binomial(0, 0) = 1
    factorial(30000) > 1
    ite(1 < 2, 1, x) = 1 and ite(2 < 1, x, 2) = 2 and (true iff 1 < 2) and not (true iff false) and (false iff false)
    (p or true) and (true or p) and not (p and false) and not (false or false)
    (false implies p) and (p implies true) and not (true implies false) and (true implies true)
    sum(i for i in 1..4) = 10 and sum(i for i in 3..1) = 0 and prod(i for i in 1..4) = 24 and prod(i for i in 4..1) = 1
    max(i*(4 - i) for i in 0..4) = 4 and max(-i for i in 1..2) = -1 and min(i for i in -2..2) = -2
    sum(sum(10*i + j for j in 1..i) for i in 1..2) = 54 and sum(i for i in 2..2) = 2
    all(i > 0 for i in 1..3) and not all(i > 1 for i in 1..3) and any(i > 2 for i in 1..3)
    all(false for i in 1..0) and not any(true for i in 1..0) and not any(i > 3 for i in 1..3)
    sum(sum(ind(any(k = i - j for k in 1..1)) for j in 1..2) for i in 2..3) = 2
    sum(sum(ind(all(k < i for k in 1..2)) for j in 1..5) for i in 2..3) = 5
    sum(i*integral(x^i, x, 0, 1) for i in 1..2) ~= 1.16667 and has_area(exp(x) for x in Real if 0 < x < 1)
""")
OPEN = rows("""
    x = x
    x < 1
    1 < x
    -x < 1
    exp(x) > 0
    1 + x > 0
    x + 1 > 0
    p
    not p
    p and true
    p or false
    p implies false
    true implies p
    p iff p
    s = s
    ite(p, 1, 1) = 1
    half(1) < 1
    pi = pi
    pi <= pi
    pi < pi
    sin(pi) = 0
    floor(sin(pi)) = 0
    floor(sin(pi)) = -1
    1/0 = 0
    0/0 = 0
    0/sin(pi) = 0
    0^-1 = 0
    0^(-1/2) = 0
    0^sin(pi) = 0
    sin(pi)^-2 > 0
    sin(pi)^(1/2) < 1
    sin(pi)^3 >= 0
    sin(pi)^2 > 0
    (-8)^(1/3) < 0
    (-1)^(1/2) < 5
    (-2)^pi < 99
    log(0) < 0
    log(-1)^0 = 1
    log(sin(pi)) < 0
    factorial(-1) = 1
    factorial(30001) > 0
    factorial(2^(10^7)) > 0
    binomial(-1, 2) = 1
    binomial(2, -1) = 0
    binomial(2, n) = 0
    max(i for i in 1..0) = 0
    max(i*x for i in 1..2) = 0
    sum(i for i in 1..n) >= 0
    sum(i for i in n..1) >= 0
    sum(0 for i in 1..10^8) = 0
    all(i > 0 for i in 1..n)
    all(i = i for i in Int)
    all(x = x for x in Real)
    any(i*x > 0 for i in 1..2)
    floor(exp(exp(30))) > 3
    exp(exp(exp(30))) > 0
    (1 + sin(pi)*1e9999)^(10^9999) > 0
    9^9^9^9 > 0
    has_area(1 for x in Real)
    has_area(1 for x in Real if 0 < x)
    has_area(1 for x in Real if 0 < x or x < 1)
    has_area(1 for x in Real if 0 < x <= 1)
    has_area(1 for x in Real if 0 < 1 and x < 1)
    has_area(1 for x in Real if 0 < x and 0 < 1)
    has_area(1 for x in Real if 0*x < x < 1)
    has_area(1 for x in Real if 0 < x < 0*x + 1)
    has_area(1 for x in Real if log(0) < x < 1)
    has_area(1 for x in Real if 0 < x < log(0))
    has_area(0*y for x in Real if 0 < x < 1)
    area(1 for x in Real if 1 < x < 0) < 0
    has_area(1/x for x in Real if -1 < x < 1)
""")


@pytest.mark.parametrize("text", TRUE)
def test_true_formulas(text):
    check_evaluate(term(text))
    assert truth(term(f"not ({text})")) is False


@pytest.mark.parametrize("text", OPEN)
def test_formulas_that_evaluation_leaves_open(text):
    assert truth(term(text), precisions=[128]) is None


@pytest.mark.parametrize("text", ["pi < 3", "pi = pi"])
def test_a_corrupted_step(text):
    with refused("not certainly true"):
        check_evaluate(term(text))


def test_a_ball_around_zero_has_no_sign():
    zero, ball = fmpq(0), arb(0, 1)
    assert {compare(op, *pair) for op in ("lt", "le", "eq") for pair in [(zero, ball), (ball, zero)]} == {None}
    touching = arb(0, 1) + arb(0, 1).rad()
    assert [compare(op, zero, touching) for op in ("lt", "le", "eq")] == [None, True, None]
    assert [compare(op, touching, zero) for op in ("lt", "le", "eq")] == [False, None, None]


@pytest.mark.parametrize(
    ("text", "low", "high"),
    rows("""
        x^2 | 0 | 4
        x^3 | -1 | 8
        (-x)^3 | -8 | 1
        (x + 2)^2 | 1 | 16
        (x - 3)^3 | -64 | -1
        (x + 2)^-1 | 1/4 | 1
        (x + 2)^(1/2) | 1 | 2
        4^x | 1/4 | 16
        abs(x) | 0 | 2
        floor(x) | -1 | 2
        sqrt(2*x) | 0 | 2
        min(x, 1) | -1 | 1
        max(x, 1) | 1 | 2
        cos(2*x) | -1 | 1
    """),
)
def test_a_wide_ball_holds_the_whole_range(text, low, high):
    value = Evaluator({term("x"): arb(-1).union(arb(2))}).value(term(text))
    assert all(value.contains(arb(fmpq(end))) for end in (low, high))


def test_wide_balls_keep_their_signs():
    values = Evaluator({term("x"): arb(1).union(arb(9))})
    assert all(values.value(term(text)) for text in ("x^2 > 1/2", "exp(x) > 2", "x^(1/2) > 0.9", "min(x, 5) < 6"))
    assert values.value(term("max(x, 5) > 4")) and values.value(term("(x - 5)^2 > -1"))
    assert values.value(term("log(x - 2)")) is None


def test_all_ranges_share_one_allowance():
    twice = term("sum(i for i in 1..6) + sum(2*i for i in 1..6) > 0")
    assert truth(twice, steps=11) and truth(twice, steps=10) is None
    assert truth(term("sum(i for i in 9..1) + sum(i for i in 1..6) > 0"), steps=5) is None


def test_huge_rationals_become_balls():
    exact, rounded = (Evaluator().value(term(f"3^100000*3^{k}")) for k in (150_000, 160_000))
    assert isinstance(exact, fmpq) and isinstance(rounded, arb)


def test_the_precision_is_restored():
    before = ctx.prec
    assert truth(term("exp(1e-1000) > 1")) and ctx.prec == before


@pytest.mark.parametrize(
    "text", ["(pi - pi)^0", "0^(10^9)", "1^(10^9)", "1^pi", "sqrt(0)", "exp(0)", "floor(pi)", "0/pi"]
)
def test_a_value_that_is_known_exactly_is_a_rational(text):
    assert isinstance(Evaluator().value(term(text)), fmpq)


def test_a_ball_stays_a_ball():
    assert isinstance(function("abs", arb(2)), arb)
    assert Evaluator({term("n"): arb(3)}).value(term("factorial(n)")) is None


def test_an_exponent_that_is_a_ball_needs_a_positive_base():
    assert power(fmpq(0), arb(0)) is None
    assert power(arb(0, 1), arb(2)) is None


def test_the_total_functions_outside_their_domains():
    assert truth(term("sqrt(-1) = 0 and 1.57 < asin(2) < 1.58 and -1.58 < asin(-2) < -1.57"))


def test_only_the_floor_needs_a_moderate_argument():
    assert truth(term("log(2^200*pi) > 1"), precisions=[128])


def test_a_monotone_function_is_tight_on_a_wide_ball():
    assert 0 < function("Phi", arb(0, 3)) < 1


def test_the_least_of_two_balls_that_touch():
    ball = arb(0, 1)
    edge = ball.upper().fmpq()
    assert _combined("min", ball, edge) is ball and _combined("max", edge, ball) == edge


def test_that_an_integral_exists_is_a_truth_value():
    assert truth(term("has_area(exp(x) for x in Real if 0 < x < 1)")) is True
