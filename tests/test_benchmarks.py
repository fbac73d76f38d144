import json

import pytest
from click.testing import CliRunner

from benchmarks import compare, overhead, scores, stability, startup
from benchmarks.records import CORPUS, Case, read_cases
from benchmarks.tools import OURS, PEERS, Answer, Missing, Tool

SQUARE = Case("square", "algebra", ["0 <= x <= 1"], "x^2 <= 2", "proved")
ROOT = Case("root", "algebra", ["0 <= x <= 4"], "sqrt(x) <= 1", "refuted")
SUM = Case("sum", "sums", ["n in Nat"], "sum(x[i] for i in 1..n)^2 <= sum(x[i]^2 for i in 1..n) + 1", "refuted")
MEAN = Case("mean", "probability", ["X in Random"], "E[X^2] <= E[X]^2 + 1", "refuted")
RATE = Case("rate", "rates", ["n >= 1"], "n + 1 <~ n", "proved")
INTEGRAL = Case("integral", "calculus", [], "integral(exp(x), x, 0, 1) > 1", "proved")
WITHIN_REACH = {
    "z3": [SQUARE, ROOT, SUM, MEAN, RATE],
    "cvc5": [SQUARE, ROOT, SUM, MEAN],
    "sympy": [SQUARE, ROOT, RATE, INTEGRAL],
    "hypothesis": [ROOT, SUM, MEAN],
    "dreal": [SQUARE, ROOT, SUM, MEAN],
    "coqinterval": [SQUARE, INTEGRAL],
}


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.jsonl"
    path.write_text("".join(json.dumps(case._asdict()) + "\r\n" for case in (SQUARE, ROOT)), encoding="utf-8-sig")
    return path


def run(command, *args):
    return CliRunner().invoke(command.main, [*map(str, args)], catch_exceptions=False)


@pytest.mark.parametrize("name", PEERS)
def test_each_peer_decides_what_is_within_its_reach(name):
    with Tool(name) as tool:
        try:
            answers = [tool.ask(case, 60).verdict for case in WITHIN_REACH[name]]
        except Missing as error:
            pytest.skip(str(error))
    assert answers == [case.truth for case in WITHIN_REACH[name]]


def test_grades():
    def grade(tool, truth, verdict):
        return scores.graded(tool, truth, Answer(verdict, 1)).grade

    assert grade("z3", "vacuous", "proved") == grade("z3", "undefined", "refuted") == "right"
    assert grade("z3", "undefined", "proved") == "excused"
    assert grade("z3", "proved", "refuted") == grade(OURS, "undefined", "proved") == "wrong"


def test_the_table_and_the_virtual_best():
    right, wrong, unknown = (lambda t, g=grade: scores.Outcome(g, t) for grade in ("right", "wrong", "unknown"))
    results = {
        OURS: {"square": right(0.001), "root": right(0.003)},
        "z3": {"square": right(2), "root": wrong(0.1)},
        "cvc5": {"square": right(1), "root": unknown(10)},
    }
    lines = list(scores.table([SQUARE, ROOT], scores.with_virtual_best(results), timeout=10))
    assert [[cell.strip() for cell in line.split("|")[2:-1]] for line in lines[2:]] == [
        [OURS, "2/2", "1/1", "0", "2.0", "0.00"],
        ["z3", "1/2", "1/1", "1", "2000.0", "11.00"],
        ["cvc5", "1/2", "1/1", "0", "1000.0", "10.50"],
        ["virtual best", "1/2", "1/1", "0", "1000.0", "10.50"],
    ]


def test_a_comparison_resumes_unless_the_statement_has_changed(corpus, tmp_path):
    out = tmp_path / "results.jsonl"
    options = corpus, "--tool", OURS, "--tool", "z3", "--out", out
    first = run(compare, *options)
    assert first.exit_code == 0 and first.stdout.count("2/2") == 3
    assert run(compare, *options).stdout == first.stdout and len(out.read_text().splitlines()) == 4
    corpus.write_bytes(corpus.read_bytes().replace(b"x^2 <= 2", b"x^2 <= 0"))
    assert run(compare, *options).exit_code == 1 and len(out.read_text().splitlines()) == 6


def test_the_plot(tmp_path):
    pytest.importorskip("matplotlib")
    scores.plot({"z3": {"square": scores.Outcome("right", 0.01)}}, 10, tmp_path / "plot.svg")
    assert "z3 (1)" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", ":3: not a JSON object"),
        ('{"id": "x"}', ":3: `area` is missing"),
        (json.dumps(SQUARE._replace(truth="true")._asdict()), "`truth` is one of"),
        (json.dumps(SQUARE._replace(claim="x < 9")._asdict()), "another statement has the id"),
    ],
)
def test_a_bad_corpus_line_is_named(corpus, line, message):
    corpus.write_bytes(corpus.read_bytes() + line.encode())
    result = run(compare, corpus)
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize("text", ["notes", "notes\n"])
def test_another_file_is_not_taken_for_results(corpus, tmp_path, text):
    (other := tmp_path / "notes.txt").write_text(text)
    assert run(compare, corpus, "--out", other).exit_code == 2 and other.read_text() == text


def test_the_other_commands_report_on_every_statement(corpus):
    assert run(stability, corpus).stdout.count("2 of 2 verdicts are the same") == 2
    assert " of 1 within" in run(overhead, corpus, "--runs", 1).stdout
    assert run(startup, "--runs", 1).stdout.count(" MB") == 2


def test_the_corpus_is_readable_and_has_polynomial_lemmas():
    assert sum(map(overhead.is_polynomial, read_cases())) >= 15


def test_the_fresh_batches_can_be_read_with_the_corpus():
    fresh = sorted(CORPUS[0].parent.glob("fresh/*.jsonl"))
    assert fresh and len(read_cases([*CORPUS, *fresh])) == len(read_cases()) + 40 * len(fresh)
