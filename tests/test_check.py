import pytest

SQUARE = 'square = lemma("a.square", "x^2 >= 0")\n'
HYPOTHESIS = "from hypothesis import given, settings, strategies as st\n"


def test_files_import_each_other_and_collide_with_nothing(folder):
    folder.write("proofs/json.py", SQUARE)
    folder.write("proofs/v1.2/x.py", 'from ..json import square\nlemma("a.more", "x^2 + 1 > 0", using=[square])')
    folder.write("own_code.py", "TWO = 2")
    folder.write(
        "properties/json.py", 'import json, own_code\n@checks("a")\ndef two(): assert json.loads("2") == own_code.TWO'
    )
    claims = folder.claims()
    assert {id: claim["status"] for id, claim in claims.items()} == {"a.square": "verified", "a.more": "verified"}
    assert [test["name"] for test in claims["a.more"]["properties"]][1:] == ["two"]


def test_a_package_is_initialised(folder):
    folder.write("proofs/__init__.py", 'POSITIVE = ["x > 0"]')
    folder.write("proofs/a.py", 'from . import POSITIVE\nprint("noise")\nlemma("a.cube", "x^3 > 0", given=POSITIVE)')
    assert folder.claims()["a.cube"]["verdict"] == "proved"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("def (", "SyntaxError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("from good import square", "from .good import"),
        ('lemma("a.square", "x^4 >= 0")', "already declared at"),
        ('lemma("b", "x > 0", expect="true")', "`expect` is one of"),
    ],
)
def test_a_broken_file_hides_no_other(folder, text, words):
    folder.write("proofs/good.py", SQUARE)
    folder.write("proofs/worse.py", text)
    report = folder.json("check", status=2)
    assert report["claims"][0]["status"] == "verified"
    (problem,) = report["problems"]
    assert (problem["file"], problem["line"]) == ("proofs/worse.py", 2) and words in problem["message"]


def test_an_unreadable_statement_is_placed(folder):
    folder.write("proofs/a.py", SQUARE + 'lemma("a.typo", "sine(x) <= 1", open=True)')
    text = folder.run("check", status=2).stdout
    assert "proofs/a.py:3: a.typo" in text and "did you mean `sin`" in text and text.endswith("1 of 2 verified\n")


def test_what_rests_on_an_open_or_false_claim(folder):
    folder.write(
        "proofs/a.py",
        """
        open = lemma("open", "x^2 >= 0", open=True)
        lemma("open-above", "x^2 >= -2", using=[lemma("open-near", "x^2 >= -1", using=[open])])
        lemma("false-above", "x^2 >= 0", using=[lemma("false", "x > 0", expect="refuted")])
        lemma("broken", "x^2 >= x", open=True)
        """,
    )
    claims = folder.claims("-k", "open")
    assert {(claim["verdict"], claim["status"]) for claim in claims.values()} == {("unknown", "open")}
    assert claims["open-near"]["reason"] == "it uses open, which is declared open"
    claims = folder.claims("-k", "false-*", "-k", "broken", status=1)
    assert claims["false-above"]["reason"] == "it uses false, which is refuted"
    assert (claims["broken"]["verdict"], claims["broken"]["failure"]) == ("unknown", "a property test failed")


def test_a_long_chain_of_uses_is_settled_for_its_last_lemma(folder):
    folder.write(
        "proofs/a.py",
        """
        last = lemma("step-0", "f(x) >= 0", given="f(x) := x^2")
        for k in range(1, 40):
            last = lemma(f"step-{k}", f"x^2 >= -{k}", using=[last])
        """,
    )
    assert [claim["status"] for claim in folder.claims("-k", "step-39").values()] == ["verified"]


def test_a_failed_step_is_placed(folder):
    folder.write("proofs/a.py", 'lemma("a", "x^2 >= 0", proof=[\n    have("x^2 >= 1"),\n])')
    assert "failed at   proofs/a.py:3" in folder.run("check", "--timeout", 2, status=1).stdout


def test_parts_make_a_row(folder):
    folder.write("proofs/a.py", 'lemma("t.row.one", "x^2 >= 0")\nlemma("t.row.two", "x^2 > 0")')
    report = folder.json("check", status=1)
    assert report["claims"][-1] == {
        "id": "t.row",
        "verdict": "refuted",
        "status": "failed",
        "parts": ["t.row.one", "t.row.two"],
    }
    assert report["summary"]["claims"] == 2
    assert list(folder.claims("-k", "one")) == ["t.row.one"]
    assert folder.run("show", "t.row", status=1).stdout.count("  claim ") == 2


def test_property_tests_and_controls(folder):
    folder.write("proofs/a.py", "".join(f'lemma("{id}", "x^2 >= 0")\n' for id in "abcdef"))
    tests = """
@checks("a")
@settings(max_examples=7, deadline=0.001)
@given(st.integers())
def passes(n): assert n * n >= 0

@control("a")
@given(st.integers())
def caught(n): assert n * n > 0

@checks("b")
@given(st.integers(0, 1000))
def fails(n): assert n < 17

@control("c")
def harmless(): pass

@control("d")
def crashes(): 1 / 0

@checks("e")
def wants_fixture(tmp_path): pass

@checks("f")
def dies(): __import__("os")._exit(1)
"""
    folder.write("properties/a.py", HYPOTHESIS + tests)
    claims = folder.claims(status=1)
    assert [id for id, claim in claims.items() if claim["status"] == "verified"] == ["a"]
    assert claims["a"]["properties"][1]["examples"] == 7
    for id, words in zip("bcdef", ["n=17", "must fail", "ZeroDivisionError", "tmp_path", "died"]):
        assert words in claims[id]["properties"][1]["message"]
    assert all(claim["status"] == "verified" for claim in folder.claims("--no-properties").values())


def test_examples_repeat_unless_the_seed_changes(folder):
    folder.write("proofs/a.py", SQUARE)
    log = folder.path / "log"
    body = f"print(n, file=open({str(log)!r}, 'a'))"
    folder.write("properties/a.py", f'{HYPOTHESIS}@checks("a")\n@given(st.integers())\ndef draws(n): {body}')
    runs = []
    for args in ([], ["--jobs", 1], ["--seed", 5]):
        folder.run("check", *args)
        runs.append(log.read_text())
        log.unlink()
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('@checks("a.sqare")\ndef t(): pass', "did you mean `a.square`"),
        ('@checks("a")\ndef t(): assert False\n@checks("a")\ndef t(): pass', "a name of its own"),
        (HYPOTHESIS + '@given(st.integers())\n@control("a")\ndef t(n): assert n', "above `@given`"),
        ("@checks\ndef t(): pass", "takes the ids"),
    ],
)
def test_a_test_that_would_check_nothing_is_reported(folder, text, words):
    folder.write("proofs/a.py", SQUARE)
    folder.write("properties/a.py", text)
    assert words in folder.run("check", status=2).stdout


def test_paths_select_claims_and_bring_their_tests(folder):
    folder.write("proofs/a.py", SQUARE)
    folder.write("proofs/b.py", 'lemma("b", "x^4 >= 0")')
    folder.write("properties/b.py", '@checks("b")\ndef t(): pass')
    assert list(folder.claims("proofs/a.py")) == ["a.square"]
    for path in ("proofs/b.py", "properties"):
        assert [len(claim["properties"]) for claim in folder.claims(path).values()] == [2]


def test_other_scripts_in_a_folder_are_not_run(folder):
    folder.write("notes/a.py", SQUARE)
    (folder.path / "notes/deploy.py").write_text("raise SystemExit('ran')")
    assert list(folder.claims("notes")) == ["a.square"]
    assert "lemmacheck init" in folder.run("check", status=2).stderr
    assert "no claim's id contains zzz" in folder.run("check", "notes", "-k", "zzz", status=2).stderr


def test_settings_are_found_from_a_folder_below(folder, monkeypatch):
    folder.write("maths/a.py", SQUARE)
    (folder.path / "pyproject.toml").write_bytes(b'\xef\xbb\xbf[tool.lemmacheck]\r\nproofs = "maths"\r\ncache = "kept"')
    monkeypatch.chdir("maths")
    assert list(folder.claims()) == ["a.square"] and list((folder.path / "kept").glob("*.json"))


@pytest.mark.parametrize("setting", ["timout = 3", 'timeout = "3"', 'proofs = ["nowhere"]', "proofs = 3", "cache = ["])
def test_bad_settings_are_named(folder, setting):
    folder.write("pyproject.toml", f"[tool.lemmacheck]\n{setting}")
    assert "pyproject.toml" in folder.run("check", status=2).stderr


def test_show_prints_obligations_that_z3_refutes(folder):
    import z3

    folder.write("proofs/a.py", 'lemma("a.mean", "2*x*y <= x^2 + y^2")')
    *scripts, rest = folder.run("show", "a.mean", "--smt2").stdout.split("(reset)")
    assert scripts and not rest.strip()
    for script in scripts:
        solver = z3.Solver()
        solver.from_string(script)
        assert solver.check() == z3.unsat
    assert "did you mean `a.mean`" in folder.run("show", "a.maen", status=2).stderr


def test_init_overwrites_nothing(folder):
    own = folder.write("pyproject.toml", "[project]\nname = 'paper'\n")
    assert "kept  pyproject.toml" in folder.run("init", "--source", "./vendor/lemmacheck").stdout
    assert own.read_text() == "[project]\nname = 'paper'\n"
    assert '"./vendor/lemmacheck"' in (folder.path / ".github/workflows/lemmacheck.yml").read_text()
    assert "wrote" not in folder.run("init").stdout
    assert folder.run("check").stdout.endswith("4 of 4 verified\n")
