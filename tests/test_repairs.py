from fractions import Fraction

import pytest

from lemmacheck import InputError, prove, sharpen

BEST = [
    ("(2*a)^2/((1/2 - a)*(1/2 + a)) <= C*a^2", "0 < a <= 1/4", "least", "64/3"),
    ("kl(1/2 + a, 1/2 - a) <= C*a^2", "0 < a <= 1/4", "least", "8*log(3)"),
    ("C*x <= sin(x)", "0 <= x <= pi/2", "greatest", "2/pi"),
    ("exp(x) <= 1 + x + x^2/C", "x <= 1", "greatest", "1/(e - 2)"),
    ("cosh(x) <= exp(C*x^2)", "", "least", "1/2"),
    ("sqrt(a) + sqrt(b) <= C*sqrt(a + b)", "a >= 0; b >= 0", "least", "sqrt(2)"),
    ("x^C <= exp(x)", "x >= 1", "greatest", "e"),
    ("exp(x) <= 1 + x + x^2", "x <= C", "greatest", None),
    ("log(x) <= x/4", "x >= C; C >= 2", "least", None),
    ("Var[X] <= C", "X in Random; 0 <= X <= 1", "least", "1/4"),
]


@pytest.mark.parametrize(("claim", "given", "direction", "exact"), BEST)
def test_the_best_constant_lies_between_a_proof_and_a_counterexample(claim, given, direction, exact):
    best = sharpen(claim, given, constant="C")
    assert (best.status, best.to_json()["direction"], best.exact) == ("found", direction, exact)
    assert abs(Fraction(best.holds_at) / Fraction(best.fails_at) - 1) <= Fraction(1, 10**6)
    for value, verdict in ((best.holds_at, "proved"), (best.fails_at, "refuted")):
        assert prove(claim.replace("C", value), given.replace("C", value), timeout=60).verdict == verdict


def test_the_best_integer_has_its_neighbour_refuted():
    best = sharpen("2^n >= n^2", "n, N in Nat; n >= N", constant="N")
    assert (best.status, best.holds_at, best.fails_at) == ("found", "4", "3")


@pytest.mark.parametrize(
    ("claim", "given", "status"),
    [
        ("log(x) <= C", "x > 0", "none works"),
        ("sqrt(x*y) <= C*x", "x > 0; y > 0", "none works"),
        ("x <= x^2", "0 < x <= C", "none works"),
        ("C*x^2 >= 0", "C > 0", "none is best"),
        ("x*(1 - x) < C", "0 <= x <= 1", "none is best"),
    ],
)
def test_there_may_be_no_best_constant(claim, given, status):
    best = sharpen(claim, given, constant="C")
    assert (best.status, best.exact, bool(best)) == (status, None, False)


def test_the_constant_must_be_in_the_statement():
    with pytest.raises(InputError, match="no number called `K`; choose one of C, x"):
        sharpen("x <= C", constant="K")


@pytest.mark.parametrize(
    ("claim", "given", "changes"),
    [
        ("(M*h^2/2)^2 <= M*h^4/4", "M > 0; h > 0", ["M^2 in place of M", "assume M <= 1"]),
        ("x^2 > 0", "", [">= in place of >"]),
        ("log(1 + x) <= x", "", ["assume 1 + x > 0"]),
        ("(a + b)^2 = a^2 + a*b + b^2", "", ["2*a*b in place of a*b"]),
        ("exp(x) <= 1 + x + x^2", "", ["assume x <= 1.79"]),
        ("a*(1 - a) <= a <= 1/8", "0 <= a <= 1/4", ["1/4 in place of 1/8"]),
        ("log(2) ~= 0.683", "", ["0.693 in place of 0.683"]),
        ("sum(k for k in 1..n) = n*(n - 1)/2", "n in Nat", ["1 in place of -1"]),
    ],
)
def test_each_repair_is_a_true_statement(claim, given, changes):
    repairs = prove(claim, given, repair=True, timeout=60).to_json()["repairs"]
    assert set(changes) <= {repair["change"] for repair in repairs}
    assert all(prove(repair["claim"], repair["given"], timeout=60) for repair in repairs)
