"""The manual's account of the trusted base stays true."""

from collections import Counter
from pathlib import Path

import pytest

from lemmacheck.kernel.axioms import AXIOMS
from lemmacheck.kernel.rules import RULES

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs" / "trust.md").read_text("utf-8")


@pytest.mark.parametrize("package", ["kernel", "syntax"])
def test_the_size_is_stated(package):
    files = (ROOT / "src" / "lemmacheck" / package).rglob("*.py")
    lines = sum(len(file.read_text("utf-8").splitlines()) for file in files)
    assert f"| `{package}` | {round(lines, -2):,} |" in PAGE


def test_every_rule_is_named_and_the_assumptions_are_few():
    counts = Counter(axiom.kind for axiom in AXIOMS.values())
    assert all(f"`{rule}`" in PAGE for rule in RULES)
    assert "{definition} definitions, {axiom} axioms and {cited} cited theorems".format(**counts) in PAGE
    assert counts["axiom"] <= 40 and counts["cited"] <= 12
