"""`verify`, which alone makes theorems."""

import pytest

from lemmacheck.kernel.proof import Proof, verify
from tests.kernel.language import assume, checked, no_lemmas, refused, step, term


def test_a_theorem_has_no_assumptions():
    with refused("still assumes"):
        verify(assume("p"), no_lemmas)
    assert checked(assume("p")) == (term("p implies p"), set(), set(), set())


@pytest.mark.parametrize(
    ("rule", "true", "false", "more", "engine"),
    [
        ("ring", "x + x = 2*x", "x + x = x", (), "flint"),
        ("smt", "x*x >= 0", "x*x > 0", ((), "nlsat"), "z3"),
        ("evaluate", "pi < 4", "pi < 3", (), "arb"),
        ("enclose", "0 <= x <= 1 implies exp(x) < 3", "0 <= x <= 1 implies exp(x) < 2", (), "arb"),
    ],
)
def test_each_decision_procedure_runs(rule, true, false, more, engine):
    assert checked(Proof(rule, [], term(true), *more)) == (term(true), {engine}, set(), set())
    with refused(f"`{rule}`"):
        checked(Proof(rule, [], term(false), *more))
    with refused(f"`{rule}`"):
        checked(Proof("chain", [Proof(rule, [], term(false), *more)], term("true")))


def test_what_a_step_says_of_itself_is_not_believed():
    forged = assume("p")
    forged.assumptions = frozenset()
    with refused("still assumes"):
        verify(forged, no_lemmas)
    forged = step("evaluate", "", "0 < 1")
    forged.formula = term("1 < 0")
    with refused("`chain`"):
        checked(Proof("chain", [forged], term("1 < 0")))
    forged.formula = term("all(x < 0 for x in Real)")
    outer = Proof("discharge", [forged], term("p"))
    outer.args = (term("x"),)
    with pytest.raises(Exception, match="`discharge`") as caught:
        checked(outer)
    assert caught.typename == "Rejected"


def test_each_step_comes_once_and_after_its_premises():
    leaf = assume("p")
    left, right = (Proof("chain", [leaf], term("p")) for _ in range(2))
    top = Proof("chain", [left, right, leaf], term("p"))
    assert list(top.steps()) == [leaf, left, right, top]


def lemma(text, name):
    return Proof("lemma", [], term(text), name)


def test_a_lemma_passes_on_what_it_rests_on():
    claim = "1 + x <= exp(x)"
    inner = Proof("chain", [Proof("axiom", [], "exp.tangent"), step("evaluate", "", "pi > 3")], term(claim))
    library = {"inner": inner, "outer": lemma(claim, "inner")}
    assert checked(lemma(claim, "outer"), library.get) == (term(claim), {"arb"}, {"exp.tangent"}, {"inner", "outer"})


def test_a_lemma_is_verified_once():
    proof, asked = lemma("0 < 1", "small"), []
    for _ in range(2):
        verify(proof, lambda name: asked.append(name) or step("evaluate", "", "0 < 1"))
    assert asked == ["small"]


@pytest.mark.parametrize("name", ["other", "false", "assuming", "circular", "mutual"])
def test_a_corrupted_lemma(name):
    library = {
        "other": step("evaluate", "", "0 < 1"),
        "false": step("evaluate", "", "1 < 0"),
        "assuming": assume("1 < 0"),
        "circular": lemma("1 < 0", "circular"),
        "mutual": lemma("1 < 0", "back"),
        "back": lemma("1 < 0", "mutual"),
    }
    with refused():
        checked(lemma("1 < 0", name), library.get)
