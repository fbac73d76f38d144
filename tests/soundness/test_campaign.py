import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.soundness.oracle.trees import Statement, nodes
from tests.soundness.provers import Metered
from tests.soundness.trials import TIMING, examine, shrunk, statement_at

ROOT = Path(__file__).parents[2]


def test_generated_statements_have_no_fault():
    ask = Metered()
    trials = [examine(statement_at(0, index)[1], ask, index % 4 == 0) for index in range(120)]
    ask.close()
    faults = [fault for trial in trials for fault in trial.faults if fault.kind not in TIMING]
    assert [f"{fault.kind}: {fault.statement}: {fault.detail}" for fault in faults] == []
    assert sum(trial.checked for trial in trials) > len(trials) / 2


def test_the_generator_reaches_the_whole_language():
    statements = [statement_at(1, index)[1] for index in range(700)]
    assert statements[:20] == [statement_at(1, index)[1] for index in range(20)]
    seen = {word for s in statements for node in nodes(*s.trees) for word in (node.op, *node.word.split())}
    language = """
        pi e oo + - * / ^ neg exp log log2 sqrt abs min max floor ceil sin cos tan asin acos atan sinh cosh tanh erf Phi
        factorial binomial xlogy kl ind ite entry sum prod integral limit diff E P Var < <= = != >= > and or not implies
        all any ~= <~ >~ ~~ Nat Int Random Const Normal Uniform Bernoulli Binomial Poisson Exponential independent
    """
    assert set(language.split()) - seen == set()


SQUARE = Statement(("x > 0",), "x^2 >= x")
TRUE = Statement(("x > 1",), "x^2 >= x")


@pytest.mark.parametrize(
    ("statement", "answer", "kind"),
    [
        (SQUARE, {"verdict": "proved"}, "wrong verdict"),
        (SQUARE, {"verdict": "vacuous"}, "wrong verdict"),
        (SQUARE, {"verdict": "refuted", "witness": {"x": "2"}}, "wrong witness"),
        (SQUARE, {"verdict": "undefined", "witness": {"x": "1/2"}}, "wrong witness"),
        (TRUE, {"verdict": "refuted", "witness": {"x": "1/2"}}, "wrong witness"),
        (TRUE, {"verdict": "refuted", "witness": {}}, "wrong witness"),
        (TRUE, {"verdict": "proved", "example": {"x": "1"}}, "wrong witness"),
        (TRUE, {"verdict": "proved"}, "contradiction"),
        (TRUE, {"verdict": "unknown", "reason": "an internal error, which is worth reporting: KeyError()"}, "crash"),
        (TRUE, {"verdict": "unknown", "reason": "the worker process died, perhaps for lack of memory"}, "crash"),
        (TRUE, {"verdict": "unknown", "reason": "the kernel rejected what the search found: no"}, "crash"),
        (TRUE, {"verdict": "refused", "reason": "cannot read `x`"}, "refusal"),
        (TRUE, {"verdict": "unknown", "late": 5}, "overrun"),
        (TRUE, {"verdict": "unknown", "reason": "the search did not stop"}, "killed"),
    ],
)
def test_a_faulty_prover_is_caught(statement, answer, kind):
    assert examine(statement, lambda _: answer).faults[0].kind == kind


def test_a_verdict_that_depends_on_names_is_caught():
    def ask(statement):
        return {"verdict": "vacuous"} if statement != TRUE else {"verdict": "proved", "satisfiable": True}

    assert "flip" in {fault.kind for fault in examine(TRUE, ask).faults}


def test_a_fault_is_shrunk():
    def ask(statement):
        return {"verdict": "unknown", "reason": "an internal error" * ("tan(" in statement.claim)}

    (fault,) = examine(Statement(("a > 0", "b > 0"), "exp(a) + tan(a*b)^2 >= log(b)"), ask).faults
    assert shrunk(fault, ask).statement == Statement((), "tan(0) >= 0")


def test_an_interrupted_campaign_resumes(tmp_path):
    out = tmp_path / "rows.jsonl"

    def run(count):
        command = ["-m", "tests.soundness.campaign", "--count", str(count), "--out", out, "--jobs", "1"]
        return subprocess.run([sys.executable, *command], cwd=ROOT, capture_output=True, text=True).stdout

    run(3)
    kept = out.read_text().splitlines()[:2]
    out.write_text(out.read_text()[:-9])
    report, lines = run(5), out.read_text().splitlines()
    assert lines[:2] == kept and [json.loads(line)["index"] for line in lines] == [0, 1, 2, 3, 4]
    assert next(line for line in report.splitlines() if line.startswith("all")).split()[1] == "5"
