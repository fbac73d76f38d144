import pytest

from lemmacheck.kernel.calculus import differentiate
from lemmacheck.kernel.proof import Proof
from lemmacheck.syntax.build import builtin, implies
from lemmacheck.syntax.terms import lam
from tests.kernel.language import refused, rows, step, term, terms
from tests.kernel.models import World

SLOPE = "slope(f, {0}, derivative(f, {0}))".format


@pytest.mark.parametrize(
    ("body", "condition"),
    rows(f"""
        y + x - 3*x*x*y | true
        -log(x) + sqrt(2*x) | x > 0 and 2*x > 0
        log(x)*sqrt(2*x) | x > 0 and 2*x > 0
        log(x)/2 | x > 0
        x/0 | 0 != 0
        x/y | y != 0
        x/(1 + 3*x) | 1 + 3*x != 0
        sin(x)/(1 + x) | 1 + x != 0
        exp(log(x)) + atan(x) + Phi(x) + cos(x) | x > 0
        asin(x/2) | -1 < x/2 and x/2 < 1
        abs(x) | x != 0
        floor(3*x) | floor(3*x) != 3*x
        log(x)^3 | x > 0
        x^0 + x^1 | true
        (2*x)^-2 | 2*x != 0
        (2*x)^n | 2*x != 0 or n >= 0
        (2*x)^(n - 3) | 2*x != 0 or n - 3 >= 0
        x^(1/2) | x > 0
        (2*x)^y | 2*x > 0
        y^log(x) | x > 0 and y > 0
        (3*x)^x | 3*x > 0
        x^floor(x) | floor(x) != x and x > 0
        min(x, 2*x) | x != 2*x
        max(x, 2*x) | x != 2*x
        max(log(x), y) | x > 0 and log(x) != y and (not log(x) < y implies x > 0)
        ite(p, log(x), sqrt(2*x)) | (p implies x > 0) and (not p implies 2*x > 0)
        ite(x = 0, 0, x) | x != 0
        ite(x <= 1 and not (p or y < log(x)), x, 0) | x != 1 and x > 0 and y != log(x)
        sum(log(i*x) for i in 1..n) | all(i*x > 0 for i in 1..n)
        sum(log(j*x*i) for j in 1..i) | all(j*x*i > 0 for j in 1..i)
        f(log(x)) | x > 0 and {SLOPE("log(x)")}
    """),
)
def test_derive(body, condition):
    x, body = term("x"), term(body)
    needs, slope = differentiate(body, x)
    assert needs is term(condition)
    assert step("derive", "", body, x).formula is implies(needs, builtin("slope", lam(x, body), x, slope))
    for point in (0.4, 1.3):
        world = World(dict(zip(terms("x; y; n; i; p; f"), (point, 1.5, 3, 2, False, lambda t: t**3))))
        world.operations["derivative"] = lambda f, t: 3 * t**2
        assert world.value(implies(needs, builtin("slope", lam(x, body), x, slope)))


def test_the_derivative_of_a_zeroth_power_has_no_negative_power():
    assert differentiate(*terms("x^n; x"))[1].args[1].args[1].op == "ite"


@pytest.mark.parametrize(
    ("body", "x"),
    rows("""
        n^2 | n
        x + 1 | x + 1
        p | x
        u[floor(x)] | x
        h(x, x) | x
        factorial(floor(x)) | x
        half(x) | x
        prod(x for i in 1..n) | x
        sum(1 for i in 1..floor(x)) | x
        sum(1 for i in floor(x)..9) | x
        ite(all(i < x for i in 1..n), 1, 0) | x
        ite((x > 0) iff p, 1, 0) | x
    """),
)
def test_a_corrupted_derivative(body, x):
    with refused("`derive`"):
        step("derive", "", body, x)


LIMITS = "tends(f, a); tends(g, b); tends((floor(t) for t in Real), n)"


@pytest.mark.parametrize(
    ("body", "condition", "limit"),
    rows("""
        y | true | y
        f(t)*g(t) - max(f(t), y) + min(g(t), 1) | true | a*b - max(a, y) + min(b, 1)
        sqrt(f(t)) + abs(g(t)) | true | sqrt(a) + abs(b)
        log(f(t)) | a > 0 | log(a)
        floor(f(t)) | floor(a) != a | floor(a)
        f(t)/g(t) | b != 0 | a/b
        f(t)^2 | true | a^2
        f(t)^k | a != 0 or k >= 0 | a^k
        f(t)^y | a > 0 or a = 0 and y > 0 | a^y
        f(t)^floor(t) | a > 0 or a = 0 and n > 0 | a^n
    """),
)
def test_continuous(body, condition, limit):
    function = f"({body} for t in Real)"
    proof = step("continuous", LIMITS, function)
    assert proof.formula is implies(term(condition), term(f"tends({function}, {limit})"))
    assert proof.assumptions == set(terms(LIMITS))


@pytest.mark.parametrize(
    ("facts", "function"),
    rows("""
        tends(f, a) | (t for t in Real)
        tends(f, a) | (g(t) for t in Real)
        tends(f, a) | (ind(f(t) > 0) for t in Real)
        tends((x for t in Real), a) | (x for x in Real)
        tends((x*t for t in Real), a) | (x*x for x in Real)
        slope(f, a, b) | (f(t) for t in Real)
        tends(f, a) | (f(i) for i in Int)
        tends(f, a) | a
    """),
)
def test_a_corrupted_limit(facts, function):
    with refused("`continuous`"):
        step("continuous", facts, function)


def test_a_constant_is_its_own_limit():
    assert step("continuous", "tends((y for t in Real), a)", "(y for t in Real)").formula.args[1] is term("y")


def part(text):
    return f"measurable({text} for s in S)"


X, Y, N, M = (part(f"{name}(s)") for name in "XYNM")


@pytest.mark.parametrize(
    ("body", "condition"),
    rows(f"""
        y | true
        s | true
        ite(X(s) < 1 or not Y(s) <= 0, -exp(X(s))/2, max(X(s)^y, min(2*Y(s), 1)) + 1) | {X} and {Y}
        factorial(N(s)) + binomial(M(s), 2) | {N} and {M}
        X(s) = Y(s) | {X} and {Y}
        N(s) = 1 iff A(s) | {N} and {part("A(s)")}
        s = w | {part("s = w")}
        W(s) = W(w) | {part("W(s)")} and measurable(t = W(w) for t in T)
        f(X(s)) | {X} and measurable(f)
        h(X(s), X(s)) | {X} and measurable(h(t, t) for t in Real)
        h(X(s), Y(s)) | {part("h(X(s), Y(s))")}
        h(X(s), y) | {X} and measurable(h(t, y) for t in Real)
        half(X(s)) | {X} and measurable(half(t) for t in Real)
        u[N(s)] | {N}
        Z[N(s)](s) | {N} and all({part("Z[j](s)")} for j in Int)
        V(s, 1) | {part("V(s, 1)")}
        V(s, N(s)) | {N} and all({part("V(s, j)")} for j in Int)
        ite(A(s), u, v)[1] | {part("A(s)")}
        ite(A(s), u, v)[N(s)] | {N} and all({part("A(s)")} for j in Int)
        (Z[j](s) for j in Int) | all({part("Z[j](s)")} for j in Int)
        first(Z[j](s) for j in Int) | all({part("Z[j](s)")} for j in Int) and measurable(first(v) for v in Int -> Real)
        sum(Z[j](s) for j in 1..n) | all({part("Z[j](s)")} for j in 1..n)
        prod(Z[j](s) for j in 1..n) | all({part("Z[j](s)")} for j in 1..n)
        max(Z[j](s) for j in M(s)..n) | all({part("Z[j](s)")} for j in Int) and {M}
        sum(Z[j](s) for j in 1..N(s)) | all({part("Z[j](s)")} for j in Int) and {N}
        all(Z[j](s) > 0 for j in 1..n) | all({part("Z[j](s)")} for j in 1..n)
        any(Z[j](s) > 0 for j in Int) | all({part("Z[j](s)")} for j in Int)
        all(Z[j](s) > 0 for j in M(s)..n) | all({M} and {part("Z[j](s)")} for j in Int)
        all(Z[j](s) > 0 for j in 1..N(s)) | all({N} and {part("Z[j](s)")} for j in Int)
        sum(Z[i](s) for i in 1..i) | all({part("Z[j](s)")} for j in 1..i)
        all(X(s) > t for t in Real) | all({X} for t in Real) and measurable(all(q(t) for t in Real) for q in Set(Real))
    """),
)
def test_measurable(body, condition):
    function = term(f"({body} for s in S)")
    assert Proof("measurable", [], function).formula is implies(term(condition), builtin("measurable", function))


def test_a_function_on_a_countable_sort_is_measurable():
    for text in ("(u[i] for i in Int)", "(f(ind(p)) for p in Bool)"):
        assert step("measurable", "", text).formula is term(f"measurable({text})")
    assert step("measurable", "", "(f(x) for x in Real)").formula is term("measurable(f) implies measurable(f)")


def test_a_coordinate_is_measurable():
    assert step("measurable", "", "(v[n] for v in Int -> Real)").formula.op == "measurable"


def test_parts_that_are_kept_whole():
    proof = step("measurable", "", "(exp(X(s) + Y(s)) for s in S)", terms("(X(s) + Y(s) for s in S)"))
    assert proof.formula.args[0] is term(part("X(s) + Y(s)"))


def test_only_a_function_is_measurable():
    with refused("takes a function"):
        step("measurable", "", "x")


@pytest.mark.parametrize("condition", ["positive(x)", "(x > 0 iff p)"])
def test_only_a_comparison_of_numbers_is_known_to_be_steady(condition):
    with refused("cannot tell where"):
        differentiate(term(f"ite({condition}, x, 0)"), term("x"))


def test_continuity_takes_limits_and_nothing_else():
    assert step("continuous", "", "(y for x in Real)").formula is term("tends((y for x in Real), y)")
    with refused("limits of its parts"):
        step("continuous", "tends(f, a); slope(g, b, c)", "(f(x) + g(x) for x in Real)")


def test_evaluating_a_function_at_its_own_value_need_not_be_measurable():
    assert step("measurable", "", "(F(1, F(1, 1)) for F in Real -> Real -> Real)").formula.op == "implies"


def test_any_function_of_an_integer_is_measurable():
    assert step("measurable", "", "(sup(f(x*j) for x in [0, 1]) for j in Int)").formula.op == "measurable"
