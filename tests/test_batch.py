import json
import signal
import subprocess
from pathlib import Path

import psutil
import pytest


def statements(count):
    return "".join(json.dumps({"id": k, "claim": f"x^2 + {k} > 0"}) + "\n" for k in range(count))


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_bad_lines_cost_only_themselves(folder):
    lines = [
        '\ufeff{"claim": "x^3 > 0", "given": ["x > 0"], "note": 1}',
        "",
        "{broken",
        '{"claim": "x^3 > 0", "Hypotheses": ["x > 0"]}',
        '{"claim": "sine(x) > 0", "id": "typo"}',
        '{"claim": "x > 0", "given": [1]}',
        "[" * 1_100_000,
        '{"claim": "x > 0", "given": null}',
    ]
    Path("in.jsonl").write_bytes("\r\n".join(lines).encode())
    result = folder.run("prove", "--batch", "in.jsonl", status=2)
    verdicts = {row["line"]: row.get("verdict") for row in rows(result.stdout)}
    assert verdicts == {1: "proved", 3: None, 4: None, 5: None, 6: None, 7: None, 8: "refuted"}
    assert "5 unreadable" in result.stderr


@pytest.mark.parametrize("cut", [0, 5, 60])
def test_a_run_resumes_after_its_last_whole_answer(folder, cut):
    folder.write("in.jsonl", statements(6))
    args = ("prove", "--batch", "in.jsonl", "--output", "out.jsonl")
    folder.run(*args, status=1)
    first = Path("out.jsonl").read_text().splitlines(keepends=True)
    Path("out.jsonl").write_text("".join(first[:3]) + first[3][:cut])
    assert "Resuming after 3" in folder.run(*args, status=1).stderr
    text = Path("out.jsonl").read_text()
    assert text.startswith("".join(first[:3])) and [row["id"] for row in rows(text)] == list(range(6))


def test_a_file_of_other_answers_is_left_alone(folder):
    folder.write("in.jsonl", statements(2))
    folder.run("prove", "--batch", "in.jsonl", "--output", "out.jsonl", status=1)
    folder.write("in.jsonl", statements(2).replace("x^2", "x^4"))
    for output in (Path("out.jsonl"), Path("in.jsonl"), folder.write("notes", "no newline")):
        before = output.read_text()
        assert "cannot resume" in folder.run("prove", "--batch", "in.jsonl", "--output", output, status=2).stderr
        assert output.read_text() == before


def test_an_answer_comes_before_the_input_ends_and_waiting_can_be_interrupted():
    pipe = subprocess.PIPE
    with subprocess.Popen(["lemmacheck", "prove", "--batch", "-"], stdin=pipe, stdout=pipe, text=True) as process:
        process.stdin.write(statements(1))
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["witness"] == {"x": "0"}
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130


def test_a_cluster_that_loses_a_worker_loses_no_answer(folder):
    distributed = pytest.importorskip("distributed")
    endless = {"id": 60, "claim": "x^3 + y^3 != z^3", "given": ["x, y, z in Nat", "x*y > 0"]}
    folder.write("in.jsonl", statements(60) + json.dumps(endless))
    folder.write("proofs/a.py", 'lemma("b", "x^2 >= -1", using=[lemma("a", "x^2 >= 0")])')
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50, "local_directory": folder.path}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        command = ["lemmacheck", "prove", "--batch", "in.jsonl", "--timeout", "1"]
        with subprocess.Popen([*command, "--scheduler", cluster.scheduler_address], stdout=subprocess.PIPE) as process:
            first = process.stdout.readline()
            psutil.Process(next(iter(cluster.workers.values())).pid).kill()
            answers = rows(first + process.stdout.read())
        assert [row["id"] for row in answers] == list(range(61))
        assert [row["verdict"] for row in answers] == ["refuted", *["proved"] * 59, "unknown"]
        assert folder.run("check", "--scheduler", cluster.scheduler_address).stdout.endswith("2 of 2 verified\n")
