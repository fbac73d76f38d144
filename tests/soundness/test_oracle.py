import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.records import CORPUS
from tests.soundness.oracle.trees import Statement, parse, written
from tests.soundness.oracle.verdicts import check_by_sampling, check_witness

ROWS = [json.loads(line) for path in CORPUS for line in path.read_text(encoding="utf-8").splitlines()]


def statement(row):
    return Statement(tuple(row["given"]), row["claim"])


def test_the_oracle_loads_nothing_of_the_product():
    program = "import sys, tests.soundness.oracle.verdicts; print(*{m.split('.')[0] for m in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2], text=True).split()
    assert "mpmath" in loaded and not {"lemmacheck", "flint", "z3", "sympy"} & set(loaded)


def test_printing_keeps_the_tree():
    for text in ["-x^2", "(-x)^2", "2^3^-n", "(2^3)^4", "a - (b - c)", "a/(b*c)", "not (a < b or c = d) implies a < c"]:
        assert parse(written(parse(text))) == parse(text)
    assert all(Statement.of(statement(row).trees).trees == statement(row).trees for row in ROWS)


def test_the_witnesses_of_the_corpus_are_confirmed():
    opinions = Counter(check_witness(statement(r), r["truth"], r["witness"]).kind for r in ROWS if "witness" in r)
    assert opinions["wrong"] == 0 and opinions["agreed"] > 0.95 * opinions.total()


def test_true_statements_raise_no_alarm():
    true = [row for row in ROWS if "witness" not in row]
    assert [r["id"] for r in true if check_by_sampling(statement(r), r["truth"], steps=2000).kind == "wrong"] == []


def test_most_false_statements_would_be_noticed_if_proved():
    false = [row for row in ROWS if "witness" in row]
    assert sum(check_by_sampling(statement(r), "proved", steps=6000).kind == "wrong" for r in false) > 0.8 * len(false)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("log(2) + log(3) < log(6)", "refuted"),
        ("0^0 = 0", "refuted"),
        ("(-8)^(1/3) = -2", "undefined"),
        ("0*log(0) = 0", "undefined"),
        ("max(i for i in 1..0) = 0", "undefined"),
        ("sum(1/i for i in 1..oo) > 0", "undefined"),
        ("sum(2^-i for i in 1..oo) > 1.001", "refuted"),
        ("integral(1/x^2, x, -1, 2) > 0", "undefined"),
        ("integral(floor(x), x, 3, 0) > -2.999", "refuted"),
        ("limit(sin(1/x), x, 0) = 0", "undefined"),
        ("limit((1 + 1/x)^x, x, oo) < 2.718", "refuted"),
    ],
)
def test_closed_claims(claim, verdict):
    assert check_witness(Statement((), claim), verdict, {}).kind == "agreed"


def test_a_tiny_gap_is_not_taken_for_a_tie():
    assert check_by_sampling(Statement((), "1 + exp(-999) > 1"), "proved").kind == "unchecked"
    assert check_by_sampling(Statement((), "Phi(40) < 1"), "proved").kind == "unchecked"


def test_a_mean_of_an_arbitrary_variable_is_assumed_finite():
    given = ("Y in Random", "X ~ Uniform(0, 0.1)")
    assert check_by_sampling(Statement(given, "P(Y >= E[1/X + Y]) >= 0"), "proved").kind != "wrong"
    assert check_by_sampling(Statement(given, "P(Y >= E[1/X]) >= 0"), "proved").kind == "wrong"
