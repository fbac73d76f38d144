"""The formula that each verdict requires, and `certify`."""

import pytest

from lemmacheck.kernel.definedness import plain
from lemmacheck.kernel.meaning import CONSTANT, TIME, Meaning, Witness
from lemmacheck.kernel.proof import Proof
from lemmacheck.kernel.verdict import certify
from lemmacheck.syntax.build import conj
from lemmacheck.syntax.scope import Scope
from lemmacheck.syntax.sorts import INT, REAL
from lemmacheck.syntax.statement import read_statement
from lemmacheck.syntax.terms import num, var
from tests.kernel.language import S, no_lemmas, refused, rows, term


class Read:
    """A statement whose parts are separated by semicolons, the claim last."""

    def __init__(self, text):
        self.scope = Scope()
        *given, claim = text.split(";")
        self.statement = read_statement(claim, given, self.scope)
        self.meaning = Meaning(self.statement)
        self.scope.names |= {"C": CONSTANT, "t": TIME} | {f"K{k}": c for k, c in enumerate(self.meaning.hidden, 1)}

    def term(self, text):
        return plain(self.scope.term(text))

    def flat(self, text):
        return conj([self.term(text)])

    def witness(self, **values):
        return Witness({self.term(name): self.scope.term(str(text)) for name, text in values.items()})


def test_proved_and_vacuous():
    read = Read("log(x) > 0; n in Nat; 1/x < n")
    assert read.meaning.proved is read.term("x > 0 and log(x) > 0 and n >= 0 implies x != 0 and 1/x < n")
    assert read.meaning.vacuous is read.term("not (x > 0 and log(x) > 0 and n >= 0)")


@pytest.mark.parametrize(
    ("verdict", "formula"),
    rows("""
        refuted | sqrt(3) < 2 and sqrt(3) != 0 and not 1/sqrt(3) > 1
        undefined | sqrt(3) < 2 and not sqrt(3) != 0
        satisfiable | sqrt(3) < 2
    """),
)
def test_at_a_witness(verdict, formula):
    read = Read("x < 2; 1/x > 1")
    assert read.meaning.at(read.witness(x="sqrt(3)"), verdict) is read.term(formula)
    assert read.meaning.at(read.witness(x="log(0)"), verdict).args[0] is read.term("0 < 0")


def test_a_bare_random_variable_means_almost_surely():
    read = Read("X in Random; X >= 0 or X <= -1; log(X) > 0")
    assert read.meaning.proved is read.term(
        "measurable(X) and almost(X >= 0 or X <= -1) implies almost(X > 0) and almost(log(X) > 0)"
    )


FINITE = "integrable({})".format


@pytest.mark.parametrize(
    ("text", "assumed"),
    rows(f"""
        E[X^2] > 0; E[Y] > 0 | {FINITE("X^2")} and {FINITE("Y")}
        E[exp(Z)] > E[y] + E[X*Z] | {FINITE("X*Z")}
        E[(X - E[Y])^2] > 0 | {FINITE("Y")} and {FINITE("(X - E[Y])^2")}
        E[E[X]] > 0 | {FINITE("X")} and {FINITE("E[X]")}
        m := E[X]; m > 0 | {FINITE("X")}
        E[X given Y] > 0 | {FINITE("X")}
        sum(E[X^i] for i in 1..n) > 0 | all({FINITE("X^i")} for i in 1..n)
        prod(i*E[X] for i in 1..n) > 0 | {FINITE("X")}
        sup(E[X^s] for s in [0, 1]) > 0 | all({FINITE("X^s")} for s in [0, 1])
        all(E[X^s] > 0 for s in [0, 1]) | all({FINITE("X^s")} for s in [0, 1])
        any(E[X^s] > 0 for s in [0, 1]) | all({FINITE("X^s")} for s in [0, 1])
        any(E[X^s] > 0 for s in Real) | all({FINITE("X^s")} for s in Real)
        limit(E[X^s], s, oo) > 0 | eventually({FINITE("X^s")} for s in Real)
        diff(E[X^y], y) > 0 | true
        mu in Law(Real); E[s*E[X] for s ~ mu] > 0 | {FINITE("X")}
        all(E[X] > E[Y] for X in Random) | {FINITE("Y")}
    """),
)
def test_which_expectations_are_assumed_finite(text, assumed):
    read = Read(f"X, Y in Random; Z ~ Normal(0, 1); n in Nat; {text}")
    assert read.meaning.assumed is read.flat(assumed)
    assert read.meaning.premise is conj([read.meaning.premise, read.meaning.assumed])


def test_an_expectation_in_a_guard_is_finite_everywhere():
    read = Read("X in Random; all(E[X^s] < 1 implies s < 1 for s in Real)")
    assert read.meaning.assumed.args[0] is read.term("all(integrable(X^s) for s in Real)")


def test_a_rate_has_one_constant_for_all_values():
    read = Read("c in Const; 1/a ~~ b; b >~ c; a <~ c*b")
    sizes = "a != 0 and 1/a >= 0 and b >= 0 and K1 > 0 and 1/a <= K1*b and K2 > 0 and b <= K2*(1/a)"
    premise = f"{sizes} and c >= 0 and K3 > 0 and c <= K3*b"
    conclusion = "a >= 0 and c*b >= 0 and a <= C*(c*b)"
    assert read.meaning.proved is read.term(f"any(all({premise} implies {conclusion} for a, b in Real) for C in Real)")


def test_the_links_after_a_rate_need_their_values_where_some_constant_serves():
    read = Read("a < b <~ 1/c < 1/d")
    rest = "(1/c > 0 or b <= 0) implies c != 0 and d != 0"
    assert read.meaning.has_value is read.term(f"a < b implies c != 0 and b >= 0 and 1/c >= 0 and ({rest})")
    assert read.meaning.claim is read.term("a < b and b <= C*(1/c) and 1/c < 1/d")
    both = Read("a ~~ b < 1/c")
    rest = "(b > 0 or a <= 0) and (a > 0 or b <= 0) implies c != 0"
    assert both.meaning.has_value is both.term(f"a >= 0 and b >= 0 and ({rest})")


def test_a_path_refutes_a_rate_for_every_constant():
    read = Read("c in Const; a <~ c")
    path = read.meaning.at(read.witness(a="t", c=1), "refuted")
    assert path is read.term("eventually(t >= 0 and 1 >= 0 and not t <= C*1 for t in Real)")
    assert read.meaning.at(read.witness(a=-1, c=1), "undefined") is read.term("not (-1 >= 0 and 1 >= 0)")


@pytest.mark.parametrize(
    ("text", "verdict", "values"),
    [
        ("x < y", "refuted", {"x": 1}),
        ("x < y", "refuted", {"x": 1, "y": "x"}),
        ("x < y", "refuted", {"x": 1, "y": "t"}),
        ("a <~ b", "undefined", {"a": "-t", "b": 1}),
        ("a <~ b", "refuted", {"a": "C + 1", "b": 1}),
        ("a <~ b", "refuted", {"a": 1, "b": 1, "C": 0}),
        ("c in Const; c <~ 1", "refuted", {"c": "t"}),
        ("a <~ b; a <~ b", "refuted", {"a": "t", "b": 1, "K1": "t"}),
        ("a <~ b; a <= b", "refuted", {"a": 2, "b": 1}),
    ],
)
def test_a_corrupted_witness(text, verdict, values):
    read = Read(text)
    with refused("witness"):
        read.meaning.at(read.witness(**values), verdict)


def test_a_constant_cannot_move_under_another_sort():
    read = Read("c in Const; c <~ 1")
    with refused("two values"):
        read.meaning.at(Witness({var("c"): num(1), var("c", S): TIME}, {S: REAL}), "refuted")


@pytest.mark.parametrize("witness", [Witness({var("x"): "1"}), Witness({var("x"): num(1)}, {S: "Real"})])
def test_a_witness_of_the_wrong_kind(witness):
    with refused("terms for variables"):
        Read("x < 0").meaning.at(witness, "refuted")


def test_a_witness_chooses_its_spaces():
    read = Read("S in Space; s, w in S; s = w")
    witness = Witness({var("s", S): num(0), var("w", S): num(1)}, {S: INT})
    assert read.meaning.at(witness, "refuted") is term("0 != 1")


VERDICTS = {
    "proved": ("pi > 3", "pi > 3"),
    "vacuous": ("pi < 3; x > 0", "not pi < 3"),
    "refuted": ("x > 0; x > 2", "1 > 0 and not 1 > 2"),
    "undefined": ("1/(x - 1) > 0", "not 1 - 1 != 0"),
    "satisfiable": ("x > 0; x > 2", "1 > 0"),
}


@pytest.mark.parametrize("verdict", VERDICTS)
def test_a_proof_certifies_its_own_verdict_only(verdict):
    read, formula = Read(VERDICTS[verdict][0]), term(VERDICTS[verdict][1])
    proof, witness = Proof("evaluate", [], formula), Witness({var("x"): num(1)})
    assert certify(read.statement, verdict, proof, witness, no_lemmas).formula is formula
    for other in {*VERDICTS, "unknown"} - {verdict}:
        with refused():
            certify(read.statement, other, proof, witness, no_lemmas)


@pytest.mark.parametrize("witness", [None, Witness({var("n", INT): term("1/2")})])
def test_a_missing_or_ill_sorted_witness(witness):
    with pytest.raises(Exception, match="witness") as caught:
        certify(
            Read("n in Int; 2*n != 1").statement, "refuted", Proof("evaluate", [], term("true")), witness, no_lemmas
        )
    assert caught.typename == "Rejected"


def test_an_index_does_not_capture_the_end_of_its_range():
    read = Read("X in Random; i in Nat; sum(E[X^i] for i in 1..i) >= 0")
    assert read.scope.names["i"] in read.meaning.assumed.free


def test_conditioning_on_any_variable_assumes_nothing_of_a_named_law():
    assert Read("X ~ Normal(0, 1); Z in Random; E[exp(X^2) given Z] >= 0").meaning.assumed is conj([])


def test_equal_order_claims_both_bounds():
    read = Read("a ~~ b")
    assert read.meaning.claim is plain(read.scope.formula("a <= C*b and b <= C*a"))


def test_each_value_of_a_witness_must_exist():
    read = Read("a < b")
    values = {read.scope.names["a"]: num(1) / 0, read.scope.names["b"]: num(0)}
    assert read.meaning.at(Witness(values), "refuted").args[0] is term("0 != 0")
