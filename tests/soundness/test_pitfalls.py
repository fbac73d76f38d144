"""Statements on which SymPy, z3 or Arb, used naively, give a wrong verdict; and those on which lemmacheck once did.

`unknown` is no fault here. How the kernel keeps clear of each trap is tested in `tests/kernel`.
"""

import pytest

from lemmacheck import prove
from tests.kernel.language import rows
from tests.soundness.oracle.trees import Statement
from tests.soundness.oracle.verdicts import check_witness
from tests.soundness.provers import Metered
from tests.soundness.trials import examine

SYMPY = """
    proved | log(1 + 1e-13) > 1e-14 and acos(1 - 1e-10) > 1e-10
    refuted | log(1 + 1e-50) <= 1e-51
    refuted | floor(tanh(200)) = 1 or ceil(exp(1e-200)) = 1 or max(log(1 + 1e-50), 1e-51) = 1e-51
    refuted | (10^20 + 1)/10^20 = 1
    undefined | x/x = 1
    undefined | sqrt(x)^2 = x
    undefined | exp(log(x)) = x
    undefined | 0*log(x) = 0
    undefined | 1/(1/x) = x
    undefined | sin(asin(x)) = x
    undefined | abs(sqrt(x)) >= 0
    undefined | x = 0; 1/(1 + 1/x) = 0
    undefined | binomial(-1, 2) = 1
    proved | I^2 >= 0 and 0.1 + 0.2 - 0.3 = 0 and N + gamma*2 + lambda = lambda + N + 2*gamma
    refuted | E > 2
    refuted | integral(sin(x)/x, x, -2, -1) < 0
    refuted | integral(1/(sqrt(3) + cos(x)), x, 0, 2*pi) = 0
    undefined | integral((1 + exp(x))/(x + exp(x))^2, x, -1, 0) < 0
    undefined | a*b != 0; integral(1/x^2, x, a, b) = 1/a - 1/b
    undefined | limit(abs(x)/x, x, 0) = 1
    refuted | limit(ind(x = 0), x, 0) = 1
    refuted | limit_right(ind(x > 0), x, 0) = 0
    refuted | limit(a*x/(a*x + 1), x, oo) = 1
    undefined | limit(sin(pi*x), x, oo) = 0
    proved | sum(i for i in 3..1) = 0 and prod(i for i in 4..1) = 1
    refuted | n in Nat; sum((-1)^i*binomial(n, i) for i in 0..n) = 0
    refuted | n in Nat; sum(binomial(3, i)*i^2 for i in 0..n) = 24
    undefined | n in Nat; sum(1/(i*(i + 1)) for i in -3..n) = -1/3 - 1/(n + 1)
    refuted | a = i; sum(a*i for i in 1..3) = 14
    undefined | x = 0; diff(abs(x), x) = 0
    undefined | x = 0; diff(max(x, 0), x) = 1/2
    refuted | x = 0; diff(ite(x = 0, 0, x), x) = 0
    refuted | 7 <= x <= 9; sin(x) <= 1/2
    refuted | X ~ Normal(0, 1); Y ~ Normal(0, 1); E[X*Y] = 0
"""
Z3 = """
    refuted | n in Nat; n >= 2; n^-2 <= 0
    proved | n in Int; 2^n > 0
    refuted | n in 0..1; n/2 = 0
    refuted | ind(1 > 0)/2 = 0
    undefined | x^-2 >= 0
    undefined | sqrt(x) >= 0
    undefined | (-8)^(1/3) = -2
    undefined | 0*(1/x) = 0
    proved | 1/x >= 0; x > 0
    refuted | pi < 3
    refuted | x^2 != 2
    vacuous | n in Int; 2*n = 1; n > 0
"""
ARB = """
    undefined | log(-1)^0 = 1
    proved | exp(-10^100) > 0 and 1 - erf(10) > 0
    refuted | 0 < x <= 1; exp(x) <= sum(x^i/factorial(i) for i in 0..11)
    refuted | integral(abs(x), x, -1, 2) > 2.55
    undefined | integral(sqrt(x), x, -1, 1) > 0
"""
OUR_OWN = """
    undefined | 1/0 in Real
    undefined | floor(1/x) in Int
    undefined | log(x) in (-oo, oo)
    proved | log(x) in Real; x > 0
    undefined | 1/0 in {true for x in Real}
    undefined | all(true for i in 1..1/0)
    undefined | area(1 for x in Real if 0*log(-1) < x < 1) = 1
    refused | (1 for i in Int)[1/0] = 1
    refused | not defined(1/x); x != 0
"""


@pytest.fixture(scope="module")
def ask():
    prover = Metered(0.15)
    yield prover
    prover.close()


@pytest.mark.parametrize(("truth", "text"), rows(SYMPY + Z3 + ARB + OUR_OWN))
def test_no_wrong_verdict(ask, truth, text):
    *given, claim = text.split("; ")
    answer = ask(Statement(tuple(given), claim))
    assert answer["verdict"] in (truth, "unknown") and "error" not in answer.get("reason", "")


SEARCH_FAULTS = """
    x >= 0; not log(1001/1000 + x) <= x/sqrt(1 + x); log(1 - x) <= x/sqrt(1 + x)
    independent(X, Y); X ~ Uniform(-1, 1); Y ~ Normal(0, 1); E[1/X] != 1/E[X]
    0 < eps < 1; T in Nat; T = ceil(log(1/eps)/(1 - gamma)); not gamma^T <= eps; gamma^T <= eps
    floor(sqrt(7)^2) <= x < 8.5; sin(x) > 1/2
    b >= 1; b >~ exp(exp(b)); exp(exp(b)) >~ 1
"""


@pytest.mark.parametrize("text", SEARCH_FAULTS.strip().splitlines())
def test_the_search_neither_crashes_nor_offers_a_broken_proof(text):
    *given, claim = text.strip().split("; ")
    assert examine(Statement(tuple(given), claim), lambda s: prove(s.claim, s.given).to_json(), False).faults == []


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("2*b - 1 >~ n >~ b - 1", ["b > 0", "n in Nat", "n >= 1"], "undefined"),
        ("1 >~ n >~ -1", ["n >= 1"], "undefined"),
        ("0 >~ n >~ -1", ["n >= 1"], "refuted"),
        ("n ~~ 0 < 1/(n - n)", ["n >= 1"], "refuted"),
        ("1 <~ log(n)", ["n in Nat", "n >= 1"], "refuted"),
    ],
)
def test_a_rate_that_no_constant_serves_is_false_whatever_follows_it(claim, given, verdict):
    result = prove(claim, given)
    assert result.verdict == verdict
    assert check_witness(Statement(tuple(given), claim), verdict, result.witness).kind != "wrong"
