import pytest

from lemmacheck import Lemma
from lemmacheck.run import workers
from lemmacheck.run.result import settle


def derived(claim, given="", certificate=None):
    lemma = Lemma("claim", claim, tuple(filter(None, given.split(";"))))
    return workers.run("lemmacheck.run.derived:test", lemma, certificate, 0, 60, seconds=60)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("x*y <= 1/4", "x >= 0; y >= 0; x + y = 1"),
        ("x^2 <= 2.0001", "1.41421 <= x <= 1.41422"),
        ("n*h^4 = 1", "n >= 1; h = n^(-1/4)"),
        ("f(x) >= 0", "f(t) := exp(t) - 1 - t"),
        ("w[N] <= (1 - c)^N", "0 < c < 1; N in Nat; 0 <= w[0] <= 1; all(0 <= w[i] <= (1 - c)*w[i-1] for i in 1..N)"),
        ("P(X >= a) <= E[X]/a", "X in Random; X >= 0; a > 0"),
        ("E[X*Y] = E[X]*E[Y]", "X, Y in Random; independent(X, Y)"),
    ],
)
def test_examples_are_built_from_narrow_hypotheses(claim, given):
    report = derived(claim, given)
    assert report["status"] == "passed" and report["examples"] >= 20


@pytest.mark.parametrize(
    ("claim", "given", "variables"),
    [
        ("x < 1", "0 <= x <= 1", {"x"}),
        ("log(x) <= x", "x >= 0", {"x"}),
        ("sum(x[i]^2 for i in 1..n) <= sum(x[i] for i in 1..n)^2", "n in Nat", {"n", "x"}),
        ("E[X*Y] = E[X]*E[Y]", "X, Y in Random", {"X", "Y", "P"}),
    ],
)
def test_a_false_claim_is_caught(claim, given, variables):
    report = derived(claim, given)
    assert report["status"] == "failed" and report["witness"].keys() == variables


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("x[20] >= 0", "all(x[i] >= 0 for i in Nat)"),
        ("a = 0", "limit(1/t, t, oo) = a"),
        ("E[X[1]*X[2]] = E[X[1]]*E[X[2]]", "X in Int -> Random; n in Nat; n >= 2; independent(X[i] for i in 1..n)"),
        ("false", "1 + exp(-x) <= 1"),
        ("n <~ n^2", "n >= 1"),
    ],
)
def test_a_hypothesis_that_no_example_can_show_raises_no_alarm(claim, given):
    report = derived(claim, given)
    assert (report["status"], report["examples"]) == ("none", 0)


def test_a_witness_is_confirmed_against_the_statement():
    certificate = settle(Lemma("claim", "x < 1", ("0 <= x <= 1",)), 10, extras=["certificate"]).certificate
    assert derived("x < 1", "0 <= x <= 1", certificate)["status"] == "passed"
    assert derived("x < 2", "0 <= x <= 1", certificate)["status"] == "failed"
