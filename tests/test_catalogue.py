"""The catalogue of the four notes is whole, and its headline claims fail once they are made false."""

import shutil
from pathlib import Path

import pytest

from lemmacheck.run import catalogue, project

ROOT = Path(__file__).parent.parent


def test_each_row_of_the_notes_is_declared_with_its_verdict():
    lemmas = catalogue.load(project.find(ROOT), tests=False)
    rows = [line.split() for line in (ROOT / "tests" / "rows.txt").read_text("utf-8").splitlines()]
    assert len(rows) == 110
    for id, verdict in rows:
        assert {(lemma.expect, lemma.open) for lemma in lemmas.named(id)} == {(verdict, False)}, id


@pytest.mark.parametrize(
    ("id", "file", "right", "wrong"),
    [
        ("assouad.tv-testing", "assouad_divergences", ">= 1 - TV(mu, nu)", ">= 1 - TV(mu, nu)/2"),
        ("assouad.bernoulli-kl", "assouad_divergences", "<= (p - r)^2/(r*(1 - r))", "<= 0.99*(p - r)^2/(r*(1 - r))"),
        ("localization.balanced-width.one", "localization_widths", "w[N] <= (1 - eta)^N", "w[N] <= eta^N"),
        ("localization.balanced-width.one", "localization_widths", "N in Nat; w[0] <= 1;", "N in Nat;"),
        ("localization.modulus-bias.fixed", "localization_bias", '<= omega(diam(C))"""', '<= omega(diam(C))/2"""'),
        ("taylor.squared-remainder.bound", "taylor", "R^2 <= M^2*h^4/4", "R^2 <= M^2*h^4/5"),
    ],
)
def test_a_headline_claim_that_is_made_false_fails(folder, id, file, right, wrong):
    shutil.copytree(ROOT / "proofs", "proofs")
    path = Path("proofs", f"{file}.py")
    text = path.read_text("utf-8")
    assert right in text
    path.write_text(text.replace(right, wrong, 1), "utf-8")
    claims = folder.claims("-k", id, "--no-properties", "--timeout", 2, status=1)
    failed = next(claim for name, claim in claims.items() if name.startswith(id))
    assert failed["status"] == "failed" and failed["verdict"] in ("refuted", "unknown")
