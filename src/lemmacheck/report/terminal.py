"""Answers and catalogues as text. Users' words stay text: no escape sequence or CI command gets through."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from lemmacheck.report import details
from lemmacheck.report.details import Detail, Json, counted

Paint = Callable[[str, str], str]
"""Text and the name of a colour, to coloured text."""
COLOURS = {"proved": "green", "refuted": "red", "undefined": "red", "verified": "green", "failed": "red"}
MAX_NOTE = 60


def _unpainted(text: str, colour: str) -> str:
    return text


def inert(text: str) -> str:
    return re.sub(r"(?m)^(\s*)::", r"\1\\::", details.printable(text)).replace("##[", r"##\[")


def one_line(text: str) -> str:
    return inert(text.replace("\n", r"\n").replace("\t", " "))


def detail_lines(lines: Iterable[Detail]) -> list[str]:
    return [f"  {line.label:<10}  " + inert(line.text).replace("\n", "\n" + " " * 14) for line in lines]


def proof_lines(steps: Sequence[Json], prefix: str = "", depth: int = 1) -> Iterator[str]:
    for k, step in enumerate(steps, 1):
        by = f"  [{', '.join(step['by'])}]" if step["by"] else ""
        yield "  " * depth + one_line(f"{prefix}{k}. {Detail('', details.proof_parts(step)).text}{by}")
        yield from proof_lines(step["steps"], f"{prefix}{k}.", depth + 1)


def answer_text(data: Json, paint: Paint = _unpainted) -> str:
    """One statement with its verdict, and its proof if the answer has one."""
    lines = [paint(data["verdict"], COLOURS.get(data["verdict"], "yellow"))]
    if "file" in data:
        title = f", {data['title']}" if "title" in data else ""
        lines = [f"{one_line(data['id'] + title)}: {lines[0]}  ({one_line(data['file'])}:{data['line']})"]
    lines += detail_lines([*details.statement(data), *details.outcome(data), *details.support(data)])
    if data.get("proof") and data["verdict"] in ("proved", "vacuous"):
        lines += ["proof", *proof_lines(data["proof"])]
    return "\n".join(lines)


def sharpened_text(data: Json, paint: Paint = _unpainted) -> str:
    name, status = data["for"], data["status"]
    head = f"no value of {name} {status.removeprefix('none ')}" if status.startswith("none ") else status
    if status == "found":
        head = f"the {data['direction']} {name} is " + (data.get("exact") or f"about {data['holds_at']}")
    lines = list(details.statement(data))
    for label, key in (("proved at", "holds_at"), ("refuted at", "fails_at")):
        lines += [Detail(label, (f"{name} = {data[key]}",))] if data.get(key) else []
    lines += [Detail("reason", (data["reason"],))] if data.get("reason") else []
    return "\n".join([paint(one_line(head), "green" if status == "found" else "yellow"), *detail_lines(lines)])


def tests_cell(claim: Json) -> str:
    tests = claim["properties"]
    failed, passed = (sum(test["status"] == status for test in tests) for status in ("failed", "passed"))
    if failed or not passed:
        return f"{failed} failed" if failed else "no example ran" if tests else "-"
    return f"{passed} passed, {counted(sum(test['examples'] for test in tests), 'example')}"


def note_cell(claim: Json) -> str:
    if claim["status"] != "verified":
        return "FAILED" if claim["status"] == "failed" else "open"
    note = "".join(details.witness_parts(claim.get("witness") or {}))
    note = f"at {note}" if note else f"cites {', '.join(claim['cited'])}" if claim["cited"] else ""
    return note if len(note) <= MAX_NOTE else note[: MAX_NOTE - 3] + "..."


def _table(claims: Sequence[Json], paint: Paint) -> Iterator[str]:
    rows = [["claim", "verdict", "engine", "property tests", "time", ""]]
    for claim in claims:
        engines, seconds = " ".join(claim.get("engines", ())) or "-", f"{claim['seconds']:.2f} s"
        rows.append([one_line(claim["id"]), claim["verdict"], engines, tests_cell(claim), seconds, note_cell(claim)])
    widths = [min(max(map(len, column)), 70) for column in zip(*rows)]
    for row, status in zip(rows, [None, *(claim["status"] for claim in claims)]):
        cells = [cell.ljust(width) for cell, width in zip(row[:-1], widths)]
        if status:
            cells[1] = paint(cells[1], COLOURS.get(status, "yellow"))
        yield "  ".join([*cells, one_line(row[-1])]).rstrip()


def check_text(claims: Sequence[Json], report: Json, paint: Paint = _unpainted) -> str:
    blocks = [list(_table(claims, paint))] if claims else []
    for claim in (claim for claim in claims if claim["status"] == "failed"):
        head = one_line(f"{claim['file']}:{claim['line']}: {claim['id']}: {claim['failure']}")
        blocks.append([paint(head, "red"), *detail_lines(details.failure(claim))])
    for problem in report["problems"]:
        blocks.append([paint(inert(f"{problem['file']}:{problem['line']}: {problem['message']}"), "red")])
    if rechecks := [claim["recheck"] for claim in claims if "recheck" in claim]:
        blocks.append([f"cvc5 {details.recheck_words(rechecks)}"])
    colour = "red" if report["problems"] or report["summary"]["failed"] else "green"
    blocks.append([paint(details.summary_line(report), colour)])
    return "\n\n".join("\n".join(block) for block in blocks)


def smt2_text(claim: Json) -> str:
    """A script on which a solver should answer `unsat` once for each obligation."""
    scripts = claim.get("smt2", [])
    head = f"; {one_line(claim['id'])}: {claim['verdict']}, with {counted(len(scripts), 'obligation')} of its own"
    return "\n".join([head, *(f"{script}\n(reset)" for script in scripts)])
