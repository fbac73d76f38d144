"""The certificate of one claim: its statement, verdict, witness and proof, as JSON text."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from lemmacheck.errors import Rejected
from lemmacheck.kernel.certificate import Tables, Writer
from lemmacheck.kernel.meaning import Witness
from lemmacheck.kernel.proof import Proof
from lemmacheck.outline import Lemma
from lemmacheck.search.refute.witnesses import Found

FORMAT, VERSION = "lemmacheck certificate", 1


class Certificate(NamedTuple):
    lemma: Lemma
    found: Found
    example: Found | None

    @property
    def proof(self) -> Proof:
        return self.found.proof


def write(lemma: Lemma, found: Found, example: Found | None) -> str:
    writer = Writer()

    def entry(item: Found) -> dict[str, Any]:
        witness = item.witness and writer.value([item.witness.values.items(), item.witness.sorts.items()])
        return {"verdict": item.verdict, "proof": writer.proof(item.proof), "witness": witness}

    head = {"format": FORMAT, "version": VERSION, "id": lemma.id, "claim": lemma.claim, "given": lemma.given}
    body = {**entry(found), "example": example and entry(example), "terms": writer.terms, "steps": writer.steps}
    return json.dumps(head | body, separators=(",", ":"))


@lru_cache(maxsize=256)
def read(text: str) -> Certificate:
    """What the text says. Nothing in it is believed until the kernel has accepted it."""
    try:
        data = json.loads(text)
        if data["format"] != FORMAT or data["version"] != VERSION:
            raise Rejected(f"this release reads certificates of version {VERSION}, not {data['version']!r}")
        tables = Tables(data["terms"], data["steps"])

        def entry(item: dict[str, Any]) -> Found:
            witness = item["witness"] and Witness(*map(dict, tables.value(item["witness"])))
            return Found(str(item["verdict"]), tables.steps[item["proof"]], witness)

        found, example = entry(data), data["example"] and entry(data["example"])._replace(verdict="satisfiable")
        if found.verdict == "satisfiable":
            raise Rejected("`satisfiable` is not a verdict on a claim")
        return Certificate(Lemma(str(data["id"]), str(data["claim"]), tuple(map(str, data["given"]))), found, example)
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        raise Rejected(f"not a certificate, or a damaged one ({type(error).__name__}: {error})") from None
