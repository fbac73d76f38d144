"""SARIF 2.1.0: a result for each claim or step that needs attention."""

import json
from pathlib import Path
from urllib.parse import quote

from lemmacheck.report.entries import Entry, Report
from lemmacheck.report.github import repository_path

_RULES = {
    "refuted": "A witness satisfies the hypotheses and makes the statement false.",
    "undefined": "A witness satisfies the hypotheses and leaves the statement without a value.",
    "vacuous": "The hypotheses contradict each other.",
    "unknown": "The claim was neither proved nor refuted.",
    "unverified": "The claim is proved, and that was not expected or another of its checks failed.",
    "unreadable": "A file or a statement cannot be read, or a step no longer matches its claim.",
}


def _result(entry: Entry) -> dict[str, object]:
    rule = (
        "unreadable"
        if entry.verdict in ("error", "unread") or entry.level == "error"
        else entry.verdict
        if entry.verdict in _RULES
        else "unverified"
    )
    path = Path(repository_path(entry.file))
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    return {
        "ruleId": rule,
        "level": "warning" if entry.level == "warning" else "error",
        # In a SARIF message, `[text](target)` is a link.
        "message": {"text": entry.message.replace("](", "] (")},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": entry.line}}}],
    }


def document(report: Report) -> str:
    from importlib.metadata import version

    rules = [{"id": id, "shortDescription": {"text": text}} for id, text in _RULES.items()]
    run = {
        "tool": {"driver": {"name": "lemmacheck", "version": version("lemmacheck"), "rules": rules}},
        "automationDetails": {"id": f"lemmacheck/{report.command}/"},
        "results": [_result(entry) for entry in report.entries if entry.is_finding],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"
