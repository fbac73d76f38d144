"""A checked catalogue as the plain data that `check --json` prints and that every report is made from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from lemmacheck.run import importing
from lemmacheck.run.catalogue import Catalogue
from lemmacheck.run.runner import Outcome

Json = dict[str, Any]
_VERDICTS = ("refuted", "undefined", "unknown", "vacuous", "proved")
"""A claim is the conjunction of its parts, so it has the first of these that any part has."""
_STATUSES = ("failed", "open", "verified")


def _wholes(catalogue: Catalogue, claims: dict[str, Json]) -> list[Json]:
    """A row for each `topic.name` that is declared only through its parts, if all of them were checked."""
    parts = defaultdict[str, list[str]](list)
    for id in catalogue.declared:
        words = id.split(".")
        for k in range(2, len(words)):
            parts[".".join(words[:k])].append(id)
    rows = []
    for id, own in parts.items():
        if id in claims:
            claims[id]["parts"] = own
        elif id not in catalogue.declared and all(part in claims for part in own):
            verdict = min((claims[part]["verdict"] for part in own), key=_VERDICTS.index)
            status = min((claims[part]["status"] for part in own), key=_STATUSES.index)
            rows.append({"id": id, "verdict": verdict, "status": status, "parts": own})
    return rows


def summarised(catalogue: Catalogue, outcomes: Sequence[Outcome], tested: bool) -> Json:
    claims = {outcome.lemma.id: outcome.to_json() for outcome in outcomes}
    summary = {status: sum(claim["status"] == status for claim in claims.values()) for status in _STATUSES[::-1]}
    summary["cited"] = sum(claim["status"] == "verified" and bool(claim["cited"]) for claim in claims.values())
    summary["replayed"] = sum(bool(claim.get("replayed")) for claim in claims.values())
    problems = [
        {"file": importing.shown(place.file), "line": place.line, "message": message}
        for place, message in catalogue.problems
    ]
    return {
        "claims": [*claims.values(), *_wholes(catalogue, claims)],
        "problems": problems,
        "summary": {"claims": len(claims), **summary, "properties": tested},
    }


def declared(report: Mapping[str, Any]) -> list[Json]:
    """The claims themselves, without the rows that only gather parts."""
    return [claim for claim in report["claims"] if "claim" in claim]


def exit_status(report: Json) -> int:
    unreadable = report["problems"] or any("error" in claim for claim in report["claims"])
    return 2 if unreadable else int(report["summary"]["failed"] > 0)
