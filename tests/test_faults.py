"""Dying workers, interruptions, and disks that refuse."""

import errno
import json
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from lemmacheck import prove
from lemmacheck.run import workers

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals")
TWO_CLAIMS = 'lemma("a", "x^2 >= 0")\nlemma("b", "x^4 >= 0")'


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_killed_worker_costs_one_unknown():
    workers.stop()
    assert prove("x^2 >= 0")
    (worker,) = workers._alive
    killer = threading.Thread(target=lambda: (eventually(lambda: worker.tasks == 2), worker.process.kill()))
    killer.start()
    answer = prove("x^3 + y^3 != z^3", "x, y, z in Nat; x*y > 0", timeout=60).to_json()
    killer.join()
    assert answer["verdict"] == "unknown" and "died" in answer["reason"]
    assert prove("x^2 >= 0")


def test_a_worker_killed_as_it_loads_costs_nothing(monkeypatch):
    workers.stop()
    doomed = [workers._Worker("kernel")]
    doomed[0].process.kill()
    take = workers._take
    monkeypatch.setattr(workers, "_take", lambda role: doomed.pop() if doomed else take(role))
    assert prove("x^2 >= 0") and not doomed


def test_a_projects_code_never_shares_a_process_with_the_kernel(folder):
    folder.write("proofs/a.py", TWO_CLAIMS)
    folder.write(
        "properties/a.py", 'import sys\n@checks("a")\ndef t(): assert "lemmacheck.run.tasks" not in sys.modules'
    )
    assert folder.claims("--jobs", 1)["a"]["status"] == "verified"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a worker's memory")
def test_running_out_of_memory_costs_one_task():
    with pytest.raises(workers.Interrupted, match="memory"):
        workers.run("builtins:bytearray", 8 << 30, seconds=30)
    assert prove("x^2 >= 0")


def test_prove_works_from_several_threads():
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda k: prove(f"x != {k}").witness, range(30)))
    assert answers == [{"x": str(k)} for k in range(30)]


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_an_interrupted_run_leaves_no_process(folder, name, status):
    folder.write("proofs/a.py", TWO_CLAIMS)
    folder.write("properties/a.py", '@checks("a")\ndef waits(): open("started", "w"); __import__("time").sleep(600)')
    with subprocess.Popen(["lemmacheck", "check", "--timeout", "600"], stderr=subprocess.PIPE) as process:
        eventually(Path("started").exists)
        children = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, name))
        assert process.wait(30) == status and b"Traceback" not in process.stderr.read()
    assert children
    eventually(lambda: all(map(is_gone, children)))


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_refuses_loses_nothing(folder, monkeypatch, code):
    folder.write("proofs/a.py", TWO_CLAIMS)
    earlier = folder.write("report.xml", "the earlier report")

    def refuse(path, data):
        path.write_text("half")
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    result = folder.run("check")
    assert result.stdout.endswith("2 of 2 verified\n") and os.strerror(code) in result.stderr
    result = folder.run("check", "--junit", earlier, status=2)
    assert result.stdout.endswith("2 of 2 verified\n") and "cannot write" in result.stderr
    assert earlier.read_text() == "the earlier report" and not list(folder.path.rglob("*.tmp"))


def test_two_runs_share_a_cache(folder):
    folder.write("proofs/a.py", 'for k in range(30): lemma(f"c{k}", f"x^2 + {k} >= 0")')
    command = ["lemmacheck", "check", "--no-properties", "--jobs", "1", "--json"]
    for run in [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]:
        assert json.loads(run.communicate()[0])["summary"]["verified"] == 30
    assert folder.json("check", "--no-properties")["summary"]["replayed"] == 30
