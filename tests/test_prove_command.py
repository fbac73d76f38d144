import json
import subprocess
import sys

import pytest

from lemmacheck import InputError, lemma, prove, sharpen
from lemmacheck.run import workers

LOST_SQUARE = ("(M*h^2/2)^2 <= M*h^4/4", "--given", "M > 0", "--given", "h > 0")


def test_a_proof_lists_what_it_rests_on(folder):
    text = folder.run("prove", "log(u) <= u - 1", "--given", "u > 0").stdout
    assert text.startswith("proved\n")
    assert "axioms" in text and "engines" in text and "\nproof\n  1. " in text


def test_a_refutation_shows_both_sides(folder):
    lines = [" ".join(line.split()) for line in folder.run("prove", *LOST_SQUARE, status=1).stdout.splitlines()]
    assert {"refuted", "witness M = 2, h = 1", "left side 1", "right side 1/2"} <= set(lines)


def test_each_link_of_a_chain_has_a_verdict(folder):
    text = folder.run("prove", "x <= x^2 <= x^2 + 1", status=1).stdout
    assert "x <= x^2: refuted at x = " in text and "x^2 <= x^2 + 1: proved" in text and "x <= x^2 + 1: proved" in text


def test_unknown_shows_the_goal_that_remained(folder):
    args = ("x^3 + y^3 != z^3", "--given", "x, y, z in Nat; x*y > 0", "--timeout", 0.2)
    text = folder.run("prove", *args, status=1).stdout
    assert text.startswith("unknown\n") and "remaining" in text


def test_latex_is_read(folder):
    assert folder.json("prove", r"$\frac{1}{n^{2}} \le \frac1n$", "--given", r"n \;\ge\; 1")["given"] == ["n >= 1"]
    assert "cannot read" in folder.run("prove", r"\nosuchmacro x \le 1", status=2).stderr


def test_a_claim_may_begin_with_a_minus_sign(folder):
    assert folder.json("prove", "-h^2 <= 0")["verdict"] == "proved"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["sine(x) <= 1"], "did you mean `sin`"),
        (["x > 0", "--timeout", "nan"], "time limit"),
        (["x^2 >= 0", "--givn", "x > 0"], "unexpected extra argument"),
        (["x^2 >= 0", "--jobs", "2"], "need --batch"),
        ([], "give a CLAIM"),
    ],
)
def test_bad_input_is_status_two(folder, args, words):
    result = folder.run("prove", *args, status=2)
    assert words in result.stderr and not result.stdout


def test_the_module_runs_and_the_parent_stays_light():
    command = [sys.executable, "-X", "importtime", "-m", "lemmacheck", "prove", *LOST_SQUARE, "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, json.loads(done.stdout)["witness"]) == (1, {"M": "2", "h": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported and imported.isdisjoint({"z3", "flint", "sympy", "hypothesis", "rich", "jinja2"})


def test_using_settles_the_lemmas_underneath():
    first = lemma("first", "log(u) <= u - 1", given="u > 0")
    second = lemma("second", "log(u) < u", given="u > 0", using=[first])
    assert prove("log(v) < v + 1", "v > 0", using=[second])
    blocked = prove("x^2 >= 0", using=[lemma("wrong", "x > 0")]).to_json()
    assert (blocked["verdict"], blocked["reason"]) == ("unknown", "it uses wrong, which is refuted")
    with pytest.raises(InputError, match="sine"):
        prove("sine(x) <= 1", using=[lemma("open", "x^2 >= 0", open=True)])


def test_the_library_and_the_axioms_are_listed(folder):
    lemmas = folder.json("library", "LOG")["entries"]
    assert lemmas and all(entry["title"] and "log" in str(entry).lower() for entry in lemmas)
    assert prove("x^2 >= 0", using=[lemmas[0]["id"]])
    assert {entry["kind"] for entry in folder.json("library", "--axioms")["entries"]} == {"definition", "axiom"}
    assert all(entry["title"] for entry in folder.json("library", "--cited")["entries"])
    assert "Nothing listed" in folder.run("library", "zzzz", status=1).stderr


@pytest.fixture
def repairs(monkeypatch):
    """Stands in for the search for repairs, to test what is made of its answers. No answer is a time-out."""
    run, answers = workers.run, []

    def answer(task, *args, **options):
        if not task.startswith("lemmacheck.run.repairs:"):
            return run(task, *args, **options)
        if not answers:
            raise workers.Interrupted("the time ran out")
        return answers.pop()

    monkeypatch.setattr(workers, "run", answer)
    return answers


def test_repairs_are_shown_after_a_refutation(folder, repairs):
    repairs.append([{"claim": "x <= x^2", "given": ["x >= 1"], "change": "assume x >= 1"}])
    assert "repairs" not in prove("x^2 >= 0", repair=True).to_json()
    assert "assume x >= 1: x <= x^2 given x >= 1" in folder.run("prove", "x <= x^2", "--repair", status=1).stdout
    assert prove("x <= x^2", repair=True).to_json()["repairs"] == []


def test_the_best_constant_is_shown(folder, repairs):
    found = {"status": "found", "for": "C", "direction": "least", "holds_at": "0.25", "fails_at": "0.2499999"}
    repairs += [{"status": "none works", "for": "C"}, found | {"exact": "1/4"}]
    text = folder.run("sharpen", "x*(1 - x) <= C", "--for", "C").stdout
    assert text.startswith("the least C is 1/4\n") and "refuted at  C = 0.2499999" in text
    assert folder.run("sharpen", "x <= C", "--for", "C", status=1).stdout.startswith("no value of C works\n")
    assert sharpen("x <= C", constant="C").status == "unknown"
