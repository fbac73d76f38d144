import subprocess
import sys
from pathlib import Path


def pytest_output(*args):
    command = [sys.executable, "-m", "pytest", "-rA", "-p", "no:cacheprovider", *args]
    return subprocess.run(command, capture_output=True, text=True).stdout


def test_a_users_project_under_xdist(folder):
    folder.run("init")
    folder.write(
        "proofs/test_more.py",
        """
        from .bounds import log_linear
        lemma("more.above", "log(u) < u", given="u > 0", using=[log_linear])
        lemma("more.wrong", "x < 1", given="0 <= x <= 1")
        lemma("more.open", "x^2 >= 0", open=True)
        """,
    )
    folder.write("properties/bounds.py", '@checks("more.above")\ndef any_name(): assert 1 + 1 == 3')
    folder.write("proofs/broken.py", "1 / 0")
    output = pytest_output("-n", "2")
    assert "2 failed, 7 passed, 1 xfailed, 1 error" in output
    assert "witness     x = 1" in output and "proofs/broken.py:2: ZeroDivisionError" in output
    assert "assert (1 + 1) == 3" in output


def test_a_keyword_selects_a_claim_with_its_tests(folder):
    folder.run("init")
    assert "3 passed, 3 deselected" in pytest_output("-k", "bernoulli-variance")


def test_a_project_without_claims_loads_almost_nothing(folder):
    test = "import sys\ndef test(): print('loaded', *sorted(m for m in sys.modules if m.startswith('lemmacheck.')))"
    Path("test_plain.py").write_text(test)
    assert "loaded lemmacheck.errors lemmacheck.outline lemmacheck.pytest_plugin\n" in pytest_output()


def test_an_unrelated_folder_called_proofs_is_left_alone(folder):
    Path("proofs").mkdir()
    Path("proofs/script.py").write_text("raise SystemExit('ran')")
    assert "no tests ran" in pytest_output()
