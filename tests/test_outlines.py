import pytest

from lemmacheck import InputError, cases, for_large, have, induction, keep, let, obtain, pointwise, take, unfold, use
from lemmacheck import suppose_not as deny
from lemmacheck.outline import Lemma, texts
from lemmacheck.run.tasks import settle


def followed(claim, given, *steps):
    return next(settle(Lemma("test", claim, texts(given), proof=steps), 30, {}, frozenset({"no links"})))


@pytest.mark.parametrize(
    ("claim", "given", "steps"),
    [
        ("any(y^3 = 8*x^3 for y in Real)", "", [take("2*x")]),
        ("x > 0", "any(0 < y < x for y in Real)", [obtain("z", "0 < z < x")]),
        ("2^n > n", "n in Nat", [induction("n")]),
        ("f(2) = 4", "f(x) := x^2", [let("y := 2"), unfold("f"), have("y^2 = 4")]),
        ("abs(x) >= x", "", [cases("x > 0", "x < 0")]),
        ("x <= 1", "x^2 <= 1", [deny(), have("x^2 > 1")]),
        ("X + 1/X >= 2", "X in Random; X > 0", [pointwise(), have("(X - 1)^2 >= 0")]),
        ("eventually(t^2 > t for t in Real)", "", [for_large("u"), have("u > 1")]),
        ("P(X >= 2) <= 1/2", "X in Random; X >= 0; E[X] = 1", [use("markov", mu="ℙ", X="X", t=2)]),
    ],
)
def test_each_kind_of_step(claim, given, steps):
    answer = followed(claim, given, *steps)
    assert answer["verdict"] == "proved" and "failed_at" not in answer


@pytest.mark.parametrize(
    "steps",
    [
        [have("x^2 >= x")],
        [have("1 < 0")],
        [have("y^2 >= y", given="y >= 1")],
        [obtain("y", "y^2 < 0")],
        [cases("x >= 1", "x < 1")],
        [have("1/(x - x) = 0")],
        [deny()],
    ],
)
def test_no_outline_proves_a_false_claim(steps):
    assert followed("x^2 >= x", "", *steps)["verdict"] == "refuted"


def test_a_kept_definition_stays_folded():
    answer = followed("f(x) >= 0", "f(y) := y^2", keep("f"))
    assert answer["verdict"] == "unknown" and answer["remaining"] == "f(x) >= 0"


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (use("markof"), "did you mean `markov`"),
        (use("markov", z=1), "no variable `z`"),
        (take("1"), "something exists"),
        (induction("x + 1"), "integer variable"),
        (pointwise(), "random variables"),
        (for_large("t"), "eventually"),
    ],
)
def test_a_misused_step_is_placed(step, words):
    with pytest.raises(InputError, match=rf"test_outlines.py:\d+: .*{words}"):
        followed("x^2 >= 0", "", step)
