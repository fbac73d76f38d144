"""A catalogue's claims and a document's steps in one shape, from which the files for CI and the page are made."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from lemmacheck.report import details
from lemmacheck.report.details import Detail, Json
from lemmacheck.run.summary import declared

Level = Literal["passed", "failed", "warning", "unsettled", "error"]
"""`failed` and `error`, which is for input that cannot be read, are what make a run fail."""


class Entry(NamedTuple):
    name: str
    file: str
    line: int
    verdict: str
    level: Level
    headline: str
    lines: Sequence[Detail]
    data: Json
    """Shaped as a result of `prove` is."""

    @property
    def is_finding(self) -> bool:
        """Whether it deserves a mark beside its line."""
        return self.level in ("failed", "warning", "error")

    @property
    def message(self) -> str:
        lines = [f"{self.name}: {self.headline}", *(f"{line.label}: {line.text}" for line in self.lines)]
        return details.printable("\n".join(lines))


class Report(NamedTuple):
    command: str
    summary: str
    entries: Sequence[Entry]


def _claim(claim: Json) -> Entry:
    levels: dict[str, Level] = {"verified": "passed", "open": "unsettled", "failed": "failed"}
    level = "error" if "error" in claim else levels[claim["status"]]
    headline = claim.get("failure") or ("verified" if level == "passed" else "open")
    lines = details.failure(claim)
    return Entry(claim["id"], claim["file"], claim["line"], claim["verdict"], level, headline, lines, claim)


def _problem(problem: Json) -> Entry:
    file, line, lines = problem["file"], problem["line"], [Detail("error", (problem["message"],))]
    return Entry(f"{file}:{line}", file, line, "error", "error", "a problem in this file", lines, {})


def of_catalogue(report: Json) -> Report:
    entries = [*map(_problem, report["problems"]), *map(_claim, declared(report))]
    return Report("check", details.summary_line(report), entries)
