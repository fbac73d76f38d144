"""Grades, the table and the plot."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.records import Case
from benchmarks.tools import OURS, Answer

BEST = "virtual best"
_FALSE = ("refuted", "undefined")


class Outcome(NamedTuple):
    grade: str
    """`right`, `wrong`, or anything else for a statement that is not decided."""
    seconds: float


Results = Mapping[str, Mapping[str, Outcome]]
"""By tool, and then by the id of the statement."""


def graded(tool: str, truth: str, answer: Answer) -> Outcome:
    """A peer has no verdicts `undefined` and `vacuous`, and is not blamed for lacking them."""
    verdict = answer.verdict
    if verdict in ("unknown", "error"):
        grade = verdict
    elif verdict == truth or (verdict in _FALSE and truth in _FALSE):
        grade = "right"
    else:
        lenient = {
            ("proved", "vacuous"): "right",
            ("proved", "undefined"): "excused",
            ("refuted", "vacuous"): "excused",
        }
        grade = "wrong" if tool == OURS else lenient.get((verdict, truth), "wrong")
    return Outcome(grade, answer.seconds)


def with_virtual_best(results: Results) -> Results:
    """Adds the fastest right answer of any peer. It is wrong only where every peer is."""
    peers = [outcomes for tool, outcomes in results.items() if tool != OURS]
    if not peers:
        return results
    rank = {"right": 0, "wrong": 2}
    best = {key: min((own[key] for own in peers), key=lambda o: (rank.get(o.grade, 1), o.seconds)) for key in peers[0]}
    return {**results, BEST: best}


def table(cases: Sequence[Case], results: Results, timeout: float) -> Iterator[str]:
    """The lines of a Markdown table."""
    areas = {area: [case for case in cases if case.area == area] for area in sorted({case.area for case in cases})}
    rows = [("area", "tool", "decided", "true proved", "wrong", "median ms", "PAR-2 s")]
    for area, members in [*areas.items(), *([("all", list(cases))] if len(areas) > 1 else [])]:
        for tool, outcomes in results.items():
            decided = [case for case in members if outcomes[case.id].grade == "right"]
            times = [outcomes[case.id].seconds for case in decided]
            proved, true = (sum(case.truth == "proved" for case in group) for group in (decided, members))
            wrong = sum(outcomes[case.id].grade == "wrong" for case in members)
            median = f"{1000 * statistics.median(times):.1f}" if times else "-"
            par2 = (sum(times) + 2 * timeout * (len(members) - len(decided))) / len(members)
            shares = f"{len(decided)}/{len(members)}", f"{proved}/{true}"
            rows.append((area.replace("|", r"\|"), tool, *shares, str(wrong), median, f"{par2:.2f}"))
    widths = [max(map(len, column)) for column in zip(*rows)]
    rule = ["-" * (width - 1) + (":" if k > 1 else "-") for k, width in enumerate(widths)]
    for row in (rows[0], rule, *rows[1:]):
        yield "| " + " | ".join(t.rjust(w) if k > 1 else t.ljust(w) for k, (t, w) in enumerate(zip(row, widths))) + " |"


def plot(results: Results, timeout: float, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes, total = figure.subplots(), len(next(iter(results.values())))
    for tool, outcomes in results.items():
        times = sorted(o.seconds for o in outcomes.values() if o.grade == "right")
        style = {OURS: {"linewidth": 2.5}, BEST: {"color": "black", "linestyle": "--"}}.get(tool, {})
        counts = [*range(len(times) + 1), len(times)]
        axes.step([1e-6, *times, timeout], counts, where="post", label=f"{tool} ({len(times)})", **style)
    axes.set(xscale="log", xlim=(1e-4, timeout), ylim=(0, 1.02 * total))
    axes.set(xlabel="seconds allowed for each statement", ylabel=f"statements decided, of {total}")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    figure.savefig(path)
