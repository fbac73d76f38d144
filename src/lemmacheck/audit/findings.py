"""What an audit says about each step, as plain data."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from lemmacheck.audit.context.facts import Step
from lemmacheck.audit.text.tokens import Token
from lemmacheck.audit.trees import chosen, show
from lemmacheck.audit.verdicts.attempts import Attempt

Json = dict[str, Any]
VERDICTS = ("proved", "refuted", "undefined", "vacuous", "unknown", "unread")


def place_of(token: Token) -> Json:
    cell = {"cell": token.source.cell} if token.source.cell else {}
    return {"file": token.source.file, "line": token.line, **cell}


def _assumed(attempt: Attempt) -> Iterator[Json]:
    own = attempt.problem.step.sign.source.file
    unfolded = [(show(chosen(fact.tree)).replace(" = ", " := ", 1), fact, "") for fact in attempt.problem.unfolded]
    for text, fact, why in [*unfolded, *((p.text, p.fact, p.why) for p in attempt.premises)]:
        place = place_of(fact.place) if fact and fact.place else {"line": None, "why": why}
        yield {"text": text, **{key: value for key, value in place.items() if (key, value) != ("file", own)}}


def finding(step: Step, verdict: str, attempt: Attempt | None = None, **more: object) -> Json:
    row, column = step.sign.source.row(step.sign.start)
    start = max(0, column - 300)
    found = {**place_of(step.sign), "column": column + 1, "text": step.text, "verdict": verdict}
    found |= {"source": row[start : column + 300], "caret": column - start, "read_as": None, "assumed": []}
    if attempt:
        found |= {"read_as": show(attempt.claim), "assumed": list(_assumed(attempt))}
        more = {"where": attempt.problem.legend, "remark": attempt.remark, **more}
        keys = {"refuted": ("witness", "sides"), "undefined": ("witness", "needs")}.get(verdict, ())
        found |= {key: attempt.answer[key] for key in keys if key in attempt.answer}
    return found | {key: value for key, value in more.items() if value}


def summary(findings: Iterable[Json]) -> Json:
    counts = Counter(found["verdict"] for found in findings)
    return {"steps": counts.total(), **{verdict: counts[verdict] for verdict in VERDICTS}}


def exit_status(report: Json, strict: bool = False) -> int:
    counts = report["summary"]
    drifted = any(tie["status"] in ("drifted", "failed") for tie in report["ties"])
    incomplete = counts["proved"] < counts["steps"] or bool(report["warnings"])
    return int(bool(counts["refuted"]) or drifted or (strict and incomplete))
