import json
from pathlib import Path

import pytest

from lemmacheck.run import recheck, stored

CATALOGUE = """
base = lemma("base", "log(u) <= u - 1", given="u > 0")
lemma("above", "log(v^2) <= v^2 - 1", given="v > 0", proof=[have("log(w) <= w - 1", given="w > 0", using=[base])])
lemma("false", "x^2 > x", expect="refuted")
"""


def entries(folder):
    return {json.loads(path.read_text())["id"]: path for path in (folder.path / ".lemmacheck").glob("*.json")}


def replayed(folder, *args):
    return {id for id, claim in folder.claims("--no-properties", *args).items() if claim["replayed"]}


def test_a_second_run_replays_every_proof(folder):
    folder.write("proofs/a.py", CATALOGUE)
    assert not replayed(folder)
    assert replayed(folder) == {"base", "above", "false"}
    assert not replayed(folder, "--no-cache")


def swapped(data, other):
    return json.dumps({**other, **{key: data[key] for key in ("id", "claim", "given")}})


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data, other: json.dumps(data)[:200],
        lambda data, other: "[]",
        lambda data, other: json.dumps({**data, "version": 0}),
        lambda data, other: json.dumps({**data, "verdict": "vacuous"}),
        lambda data, other: json.dumps({**data, "example": None}),
        lambda data, other: json.dumps({**data, "steps": [[*step[:3], ["case"]] for step in data["steps"]]}),
        swapped,
    ],
)
def test_a_bad_entry_is_only_a_miss(folder, spoil):
    folder.write("proofs/a.py", CATALOGUE)
    folder.run("check", "--no-properties")
    base, other = entries(folder)["base"], entries(folder)["false"]
    base.write_text(spoil(json.loads(base.read_text()), json.loads(other.read_text())))
    (claim,) = folder.json("show", "base")["claims"]
    assert (claim["status"], claim["replayed"]) == ("verified", False)
    assert "base" in replayed(folder)


def test_an_exported_certificate_stands_alone(folder):
    folder.write("proofs/a.py", CATALOGUE)
    folder.run("export", "above", "--output", "above.json")
    assert all(step[0] != "lemma" for step in json.loads(Path("above.json").read_text())["steps"])
    answer = folder.json("replay", "above.json", "--recheck")
    assert answer["verdict"] == "proved" and answer["recheck"]["confirmed"] > 0 and not answer["recheck"]["disputed"]
    assert (
        "stands alone" in folder.run("replay", "-", input=" " + entries(folder)["above"].read_text(), status=1).stdout
    )
    assert "witness" in folder.run("replay", "-", input=folder.run("export", "false").stdout).stdout


def test_replay_rejects_another_claim_and_refuses_another_file(folder):
    folder.run("prove", "x^2 >= 0", "--certificate", "c.json")
    Path("c.json").write_text(Path("c.json").read_text().replace("x^2 >= 0", "x^2 > 0"))
    assert folder.json("replay", "c.json", status=1)["verdict"] == "unknown"
    Path("c.json").write_bytes(b"\xff\x00")
    assert "c.json: not a certificate" in folder.run("replay", "c.json", status=2).stderr


def test_a_step_that_cvc5_disputes_fails_the_claim(folder, monkeypatch):
    folder.write("proofs/a.py", 'lemma("mean", "2*x*y <= x^2 + y^2")')
    satisfiable = "(set-logic QF_NRA)\n(declare-const x Real)\n(assert (> (* x x) 2.0))\n(check-sat)"
    monkeypatch.setattr(recheck, "_steps", lambda *args: [satisfiable])
    assert folder.claims("--recheck", status=1)["mean"]["recheck"]["disputed"] == [satisfiable]


@pytest.mark.parametrize("version", range(1, stored.VERSION + 1))
def test_the_kept_samples_of_each_version_replay(folder, version):
    samples = sorted((Path(__file__).parent / "certificates").glob(f"v{version}-*.json"))
    assert [folder.json("replay", sample)["verdict"] for sample in samples] == ["proved", "refuted"]
