"""The logical rules: each accepts a right step, and rejects the step corrupted."""

import pytest

from lemmacheck.kernel.proof import Proof
from lemmacheck.kernel.rules import RULES
from lemmacheck.syntax.build import lt
from lemmacheck.syntax.sorts import INT, REAL
from lemmacheck.syntax.terms import bound, make, var
from tests.kernel.language import S, assume, checked, refused, rows, step, term, terms, written


def test_the_rules_are_the_ones_tested():
    assert set(RULES) == {
        *("assume", "discharge", "chain", "generalise", "specialise", "instantiate", "rewrite", "congruence"),
        *("unfold", "axiom", "lemma", "derive", "continuous", "measurable", "ring", "smt", "evaluate", "enclose"),
    }


def test_assume():
    assert assume("x > 0").assumptions == {term("x > 0")} and assume("x > 0").formula is term("x > 0")
    for formula in (term("x + 1"), make("lt", bound(0, REAL), term("x"))):
        with refused("whole formula"):
            Proof("assume", [], formula)


@pytest.mark.parametrize(("condition", "left"), [("p", "q"), ("p and q", ""), ("p or q", "p; q"), ("r", "p; q")])
def test_discharge_removes_only_what_it_states(condition, left):
    proof = Proof("discharge", [step("chain", "p; q", "p")], term(condition))
    assert proof.formula is term(f"({condition}) implies p") and proof.assumptions == set(terms(left))


def test_discharge_removes_a_whole_conjunction():
    assert not Proof("discharge", [assume("p and q")], term("p and q")).assumptions


@pytest.mark.parametrize("facts", ["", "p; q"])
@pytest.mark.parametrize("rule", ["discharge", "generalise", "specialise"])
def test_a_rule_takes_one_premise(rule, facts):
    with refused("one premise"):
        step(rule, facts, "p")


def test_a_condition_is_a_whole_formula():
    with refused():
        Proof("discharge", [assume("p")], make("lt", bound(0, REAL), term("x")))


@pytest.mark.parametrize(
    ("facts", "goal"),
    [("p and q", "q"), ("p; q", "q and p"), ("p; q; p and q implies r", "r"), ("p; p implies q and r", "r and q")],
)
def test_chain(facts, goal):
    proof = step("chain", facts, goal)
    assert proof.formula is term(goal) and proof.assumptions == set(terms(facts))


@pytest.mark.parametrize(
    ("facts", "goal"),
    rows("""
        p | p and q
        p or q | p
        p implies q | q
        q; p implies q | p
        p; p and q implies r | r
        p; p or q | q
        p; not p | q
    """),
)
def test_a_corrupted_chain(facts, goal):
    with refused("not among"):
        step("chain", facts, goal)


def test_generalise():
    proof = Proof("generalise", [step("congruence", "y > 0", "x", "x")], term("x"))
    assert proof.formula is term("all(x = x for x in Real)") and proof.assumptions == {term("y > 0")}
    with refused("an assumption mentions"):
        Proof("generalise", [step("chain", "y > 0; x > 0", "x > 0")], term("x"))
    with refused():
        step("generalise", "p", "x + 1")


def test_specialise():
    proof = step("specialise", "all(x < y for x in Real)", "n + 1")
    assert proof.formula is term("n + 1 < y") and proof.assumptions == {term("all(x < y for x in Real)")}
    for fact, value in [("any(x < y for x in Real)", "1"), ("all(i = floor(i) for i in Int)", "1/2"), ("p", "1")]:
        with refused():
            step("specialise", fact, value)


def test_specialise_does_not_capture():
    proof = step("specialise", "all(any(y > x for y in Real) for x in Real)", "y")
    assert proof.formula is term("any(z > y for z in Real)")


def test_instantiate_changes_the_assumptions_too():
    proof = step("instantiate", "x < y", (), (terms("x; y"), terms("y; 1")))
    assert proof.formula is term("y < 1") and proof.assumptions == {proof.formula}
    proof = step("instantiate", "s = w", ((S, INT),), ((var("s", INT), term("1")), (var("w", INT), term("n"))))
    assert proof.formula is term("1 = n") and proof.assumptions == {proof.formula}


@pytest.mark.parametrize("pair", ["n; 1/2", "n; x", "x + 1; 2", "x; p", "u; f"])
def test_a_corrupted_instance(pair):
    with refused():
        step("instantiate", "x + 1 < n + u[1]", (), (terms(pair),))


def test_only_abstract_sorts_are_replaced():
    fact = "all(i = floor(i) for i in Int)"
    assert step("instantiate", fact, ((INT, REAL),), ()).formula is term(fact)


@pytest.mark.parametrize(
    ("facts", "goal"),
    rows("""
        x < x + 1; x = y | x < y + 1
        y < 1; x = y | x < 1
        sum(x*i for i in 1..n) > 0; x = y; n = 3 | sum(y*i for i in 1..3) > 0
    """),
)
def test_rewrite(facts, goal):
    proof = step("rewrite", facts, goal)
    assert proof.formula is term(goal) and proof.assumptions == set(terms(facts))


@pytest.mark.parametrize(
    ("facts", "goal"),
    [
        ("", "p"),
        *rows("""
            x < 1; x <= y | y < 1
            x < 1; x = z; x <= y | y < 1
            x < 1; x = y | z < 1
            x < 1; x = y | y < 2
            x < 1; x = y | y <= 1
            x + y < 1; x = y | x + y + z < 1
            half(x) < 1; x = y | inverse(x) < 1
            all(x >= 0 for x in Real); x = 1 | all(1 >= 0 for x in Real)
            all(1 >= 0 for x in Real); x = 1 | all(x >= 0 for x in Real)
            all(i = floor(i) for i in Int) | all(i = floor(i) for i in Real)
        """),
    ],
)
def test_a_corrupted_rewrite(facts, goal):
    with refused("`rewrite`"):
        step("rewrite", facts, goal)


@pytest.mark.parametrize(
    ("a", "b", "condition"),
    rows("""
        x | x | true
        x + z | y + z | x = y
        f(x) | g(y) | f = g and x = y
        sum(u[i] for i in 1..n) | sum(v[i] for i in 1..m) | all(u[j] = v[j] for j in Int) and n = m
        (x*z for x in Real) | (x for z in Real) | all(t*z = x for t in Real)
        (x for x in Real for y in Real) | (y for x in Real for y in Real) | all(x = y for x, y in Real)
        (1 for x in Real) | (x/x for x in Real) | all(1 = x/x for x in Real)
    """),
)
def test_congruence(a, b, condition):
    equation = f"({a}) = ({b})"
    assert step("congruence", "", a, b).formula is term(equation if a == b else f"({condition}) implies {equation}")


@pytest.mark.parametrize(
    ("a", "b"),
    rows("""
        x | y
        1 | 2
        x + y | x*y
        x + y | x + y + z
        half(x) | inverse(x)
        (0 for i in Int) = (1 - 1 for i in Int) | (0 for x in Real) = (x - floor(x) for x in Real)
    """),
)
def test_a_corrupted_congruence(a, b):
    with refused("`congruence`"):
        step("congruence", "", a, b)


def test_unfold():
    assert step("unfold", "", "half(y + 1)").formula is term("half(y + 1) = (y + 1)/2")
    assert Proof("unfold", [], written("tan(x)")).formula is written("tan(x) = sin(x)/cos(x)")
    for text in ("exp(x)", "x", "sum(u, 1, n)"):
        with refused("no definition"):
            step("unfold", "", text)


def test_axiom():
    theorem = checked(Proof("axiom", [], "exp.tangent"))
    assert theorem.formula is term("1 + x <= exp(x)") and theorem.axioms == {"exp.tangent"}
    with refused("no axiom"):
        Proof("axiom", [], "1 = 0")


@pytest.mark.parametrize(
    ("rule", "args"), [("lemma", ((),)), ("lemma", (S,)), ("smt", (S, "nlsat")), ("smt", ("x", "nlsat"))]
)
def test_arguments_of_the_wrong_kind(rule, args):
    with refused():
        Proof(rule, [], term("p"), *args)


def test_variables_of_one_name_and_two_sorts_are_different():
    whole, real = var("n", INT), var("n", REAL)
    with refused("does not come from"):
        Proof("rewrite", [Proof("assume", [], lt(0, whole))], lt(0, real))
    with refused("different heads"):
        Proof("congruence", [], whole, real)


def test_the_opaque_terms_may_be_a_list():
    assert Proof("smt", [], term("x <= x"), [term("x")], "nlsat").formula is term("x <= x")
