"""An audit as a report: an entry for each step, and the text of each document with its steps picked out."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lemmacheck.report.details import Detail, Json
from lemmacheck.report.entries import Entry, Level, Report
from lemmacheck.report.findings import audit_summary_line, finding_details

_LEVELS: dict[str, Level] = {"proved": "passed", "refuted": "failed", "undefined": "warning", "vacuous": "warning"}
_UNSEEN = re.compile(r"[\s&]")
"""What a step's text may lack, or have otherwise than its source."""


class Stretch(NamedTuple):
    text: str
    entry: int | None = None
    """The number of the step that it is."""


def _step(found: Json, strict: bool) -> Entry:
    verdict = found["verdict"]
    level = "failed" if strict and verdict != "proved" else _LEVELS.get(verdict, "unsettled")
    data = {**found, "claim": found["read_as"], "given": [assumption["text"] for assumption in found["assumed"]]}
    return Entry(found["text"], found["file"], found["line"], verdict, level, verdict, [*finding_details(found)], data)


def _others(report: Json, strict: bool) -> Iterator[Entry]:
    for tie in (tie for tie in report["ties"] if tie["status"] in ("drifted", "failed")):
        lines = [Detail("reason", (tie["reason"],))]
        yield Entry(tie["id"], tie["file"], tie["line"], "error", "failed", tie["status"], lines, {})
    for warning in report["warnings"]:
        place = re.fullmatch(r"(.*?):(\d+): (.*)", warning, re.DOTALL)
        file, line, message = place.groups() if place else (report["files"][0], "1", warning)
        yield Entry(message, file, int(line), "unread", "failed" if strict else "warning", "not read", [], {})


def of_audit(report: Json, strict: bool = False) -> Report:
    entries = [*(_step(found, strict) for found in report["findings"]), *_others(report, strict)]
    return Report("audit", audit_summary_line(report["summary"]), entries)


def _extent(text: str, sign: int, step: str) -> tuple[int, int]:
    """The part of `text` around a relation's sign that spells out the step; the left side only if it adjoins."""
    step, reach = _UNSEEN.sub("", step), 4 * len(step) + 200
    before = [k for k in range(max(sign - reach, 0), sign) if not _UNSEEN.match(text, k)]
    after = [k for k in range(sign, min(sign + reach, len(text))) if not _UNSEEN.match(text, k)]
    left, right = ("".join(text[k] for k in places) for places in (before, after))
    cut = next((k for k in range(1, len(step)) if right.startswith(step[k:])), None)
    if cut is None:
        return sign, sign + len(re.split(r"(?<=.)[\s$]", text[sign : sign + 80], maxsplit=1)[0])
    return before[-cut] if left.endswith(step[:cut]) else sign, after[len(step) - cut - 1] + 1


def _stretches(text: str, steps: Sequence[tuple[int, Entry]]) -> Iterator[Stretch]:
    rows, signs = text.split("\n"), list[tuple[int, int, str]]()
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    for number, entry in steps:
        found, row = entry.data, entry.line - 1
        if "cell" in found:  # its line is one of the notebook's file, not of the cell
            row = next(
                (k for k, own in enumerate(rows) if found["source"] in own and _is_new(signs, starts[k], found)), -1
            )
        if 0 <= row < len(rows):
            signs.append((min(starts[row] + found["column"] - 1, len(text)), number, entry.name))
    signs.sort()
    done = 0
    for (sign, number, step), limit in zip(signs, [*(sign for sign, _, _ in signs[1:]), len(text)]):
        start, end = _extent(text, sign, step)
        start, end = max(start, done), min(end, limit)
        yield from (Stretch(text[done:start]), Stretch(text[start:end], number))
        done = end
    yield Stretch(text[done:])


def _is_new(signs: Sequence[tuple[int, int, str]], start: int, found: Json) -> bool:
    return all(sign != start + found["column"] - 1 for sign, _, _ in signs)


def marked(file: str, steps: Sequence[tuple[int, Entry]]) -> list[Stretch]:
    """Nothing, if the file has changed or gone since it was audited. Of a notebook, the Markdown cells."""
    by_cell = defaultdict[int | None, list[tuple[int, Entry]]](list)
    for number, entry in steps:
        by_cell[entry.data.get("cell")] += [(number, entry)] * ("column" in entry.data)
    try:
        text = Path(file).read_text("utf-8-sig", "replace")
        if not file.lower().endswith(".ipynb"):
            return list(_stretches(text, by_cell[None]))
        cells = enumerate(json.loads(text)["cells"], 1)
        texts = {
            k: re.sub("\r\n?", "\n", "".join(cell["source"])) for k, cell in cells if cell["cell_type"] == "markdown"
        }
    except OSError, ValueError, LookupError, TypeError:
        return []
    return [stretch for k, own in texts.items() for stretch in _stretches(own + "\n\n", by_cell[k])]
