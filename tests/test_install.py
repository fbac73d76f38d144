"""The wheel as a user gets it. Its dependencies come from this environment, so nothing is downloaded."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def test_from_the_wheel_to_a_counterexample(folder, tmp_path_factory):
    builder = pytest.importorskip("hatchling.builders.wheel").WheelBuilder(str(ROOT))
    site = tmp_path_factory.mktemp("site")
    with zipfile.ZipFile(next(builder.build(directory=str(site), versions=["standard"]))) as wheel:
        wheel.extractall(site)
    assert (site / "lemmacheck/py.typed").exists()
    environment = {**os.environ, "PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": ""}

    def run(*args, status=0):
        done = subprocess.run([sys.executable, *args], env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    assert str(site) in run("-m", "lemmacheck", "show", "taylor.mistake-unsquared-m", "--bundled")
    run("-m", "lemmacheck", "init", "--bundled", site / "copy")
    assert {p.name for p in (site / "copy/proofs").glob("*.py")} == {p.name for p in (ROOT / "proofs").glob("*.py")}

    reports = {"--html": "r.html", "--junit": "r.xml", "--sarif": "r.sarif"}
    check = ["-m", "lemmacheck", "check", *(word for pair in reports.items() for word in pair)]
    run("-m", "lemmacheck", "init")
    assert run(*check).endswith("4 of 4 verified\n")
    assert "6 passed" in run("-m", "pytest")

    sample = Path("proofs/bounds.py")
    sample.write_text(sample.read_text().replace("<= 1/4", "<= 1/5"))
    shown = [run(*check, status=1), run("-m", "pytest", status=1), *(Path(f).read_text() for f in reports.values())]
    assert all("p = 1/2" in text for text in shown)
