"""The library's lemmas by name, and their stored proofs."""

import json
from functools import cache
from importlib import import_module
from pathlib import Path

from lemmacheck.errors import Rejected
from lemmacheck.kernel.certificate import Tables
from lemmacheck.kernel.proof import Proof
from lemmacheck.outline import DECLARED, Lemma

TOPICS = (
    *("logic", "elementary", "limits", "calculus", "trigonometry", "sums", "integrals", "probability", "laws"),
    *("classical", "metric", "geometry", "smoothness", "polynomials", "expansions", "approximation"),
    *("conditioning", "convergence", "information"),
)
"""In order: a proof may use only the lemmas before it."""
STORE = Path(__file__).with_name("certificates")


def lemmas_of(topic: str) -> list[Lemma]:
    """Statements are read in the total logic, so each states its own guards."""
    return getattr(import_module(f"lemmacheck.library.{topic}"), DECLARED, [])


@cache
def lemmas() -> dict[str, Lemma]:
    """Every lemma, with its outline."""
    return {lemma.id: lemma for topic in TOPICS for lemma in lemmas_of(topic)}


@cache
def stored() -> dict[str, bytes]:
    """The line of each certificate. A line is parsed only when its lemma is needed."""
    lines = (line for topic in TOPICS for line in (STORE / f"{topic}.jsonl").read_bytes().splitlines())
    return {line[2 : line.index(b'"', 2)].decode(): line for line in lines}


@cache
def proof_of(name: str) -> Proof:
    if name not in stored():
        raise Rejected(f"the library has no lemma `{name}`")
    return Tables(*json.loads(stored()[name])[2:]).steps[-1]


def title_of(name: str) -> str:
    """Empty for a lemma that only serves a tactic."""
    return str(json.JSONDecoder().raw_decode(stored()[name][len(name) + 4 :].decode())[0])
