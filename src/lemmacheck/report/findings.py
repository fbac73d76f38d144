"""An audit's findings in words, and as a compiler would print them."""

from collections.abc import Iterator

from lemmacheck.report import details
from lemmacheck.report.details import Detail, Formula, Json, counted
from lemmacheck.report.terminal import COLOURS, Paint, detail_lines, one_line

WIDTH = 110
_CONCLUSIONS = {"proved": "still holds", "refuted": "fails too", "unknown": "was not decided"}


def place_text(found: Json) -> str:
    return f"{found['file']}:{found['line']}" + (f" (cell {found['cell']})" if "cell" in found else "")


def _origin(assumption: Json) -> str:
    if assumption["line"] is None:
        return f"not stated: {assumption['why']}"
    return place_text(assumption) if "file" in assumption else f"line {assumption['line']}"


def _formulas(texts: list[str]) -> list[str]:
    return [part for text in texts for part in (" and ", Formula(text))][1:]


def finding_details(found: Json) -> Iterator[Detail]:
    """All that there is to say about a step, beyond its place, its text and its verdict."""
    if found["read_as"]:
        yield Detail("read as", (Formula(found["read_as"]),))
    for k, (name, meaning) in enumerate(found.get("where", {}).items()):
        yield Detail("" if k else "where", (Formula(name), f" is {meaning}"))
    for k, assumption in enumerate(found["assumed"]):
        yield Detail("" if k else "assumed", (Formula(assumption["text"]), f"  ({_origin(assumption)})"))
    yield from details.outcome({**found, "claim": found.get("sides", {}).get("link", "")})
    if "holds_if" in found:
        yield Detail("holds if", tuple(_formulas(found["holds_if"])))
    if repair := found.get("repair"):
        added = [" given ", *_formulas(repair["given"])] if repair["given"] else []
        yield Detail("repair", (f"{repair['change']}: ", Formula(repair["claim"]), *added))
    if ends := found.get("conclusion"):
        yield Detail("chain", ("its conclusion ", Formula(ends["text"]), f" {_CONCLUSIONS[ends['verdict']]}"))
    if "remark" in found:
        yield Detail("remark", (found["remark"],))


def audit_summary_line(summary: Json) -> str:
    always = ("proved", "refuted", "unknown", "unread")
    counts = [f"{n:,} {verdict}" for verdict, n in summary.items() if verdict != "steps" and (n or verdict in always)]
    return f"{counted(summary['steps'], 'step')}: {', '.join(counts)}"


def _excerpt(found: Json) -> list[str]:
    source, caret = found["source"], found["caret"]
    start = max(0, min(caret - WIDTH // 2, len(source) - WIDTH))
    before = one_line("..." * bool(start) + source[start:caret])
    after = one_line(source[caret : start + WIDTH] + "..." * (start + WIDTH < len(source)))
    margin = f"{found['line']:>6} | "
    return [(margin + before + after).rstrip(), " " * (len(margin) - 2) + "| " + " " * len(before) + "^"]


def _finding_lines(found: Json, paint: Paint, in_full: bool) -> list[str]:
    verdict = paint(found["verdict"], COLOURS.get(found["verdict"], "yellow"))
    head = f"{one_line(place_text(found))}: {verdict}: "
    if in_full:
        return [head + one_line(found["text"]), *_excerpt(found), *detail_lines(finding_details(found)), ""]
    text = found["text"] if len(found["text"]) <= 60 else found["text"][:57] + "..."
    note = (
        "holds if " + " and ".join(found["holds_if"]) if "holds_if" in found else found.get("reason") or found["remark"]
    )
    return [head + one_line(f"{text}  [{note}]")]


def audit_text(report: Json, paint: Paint, verbose: bool = False) -> str:
    """Steps that need a look get one line each, and then come those that fail, in full."""
    findings = report["findings"]
    failing = [found for found in findings if verbose or found["verdict"] in ("refuted", "undefined", "vacuous")]
    others = [f for f in findings if f["verdict"] in ("unknown", "unread") or "not the nearest" in f.get("remark", "")]
    lines = [line for found in ([] if verbose else others) for line in _finding_lines(found, paint, False)]
    lines += [""] * bool(lines) + [line for found in failing for line in _finding_lines(found, paint, True)]
    for other in report["passed_over"] if verbose else ():
        lines.append(one_line(f"{place_text(other)}: not a step: {other['text']}  [{other['reason']}]"))
    for tie in (tie for tie in report["ties"] if verbose or tie["status"] in ("drifted", "failed")):
        lines.append(one_line(f"{place_text(tie)}: {tie['status']}: {tie['id']}: {tie['reason']}"))
    lines += [one_line(warning) for warning in report["warnings"]]
    skipped = sum(other["reason"].startswith("skipped") for other in report["passed_over"])
    total = audit_summary_line(report["summary"]) + f"; {skipped:,} more skipped by comments" * bool(skipped)
    return "\n".join([*lines, paint(total, "red" if report["summary"]["refuted"] else "green")])
