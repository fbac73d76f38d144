"""Annotations and a job summary for GitHub Actions."""

import os
from html import escape
from pathlib import Path

from lemmacheck.report.details import printable
from lemmacheck.report.entries import Entry, Report

MAX_ROWS = 100
MAX_MESSAGE = 1500
"""With `MAX_ROWS`, this keeps a summary within GitHub's limit of 1 MiB."""


def repository_path(file: str) -> str:
    """GitHub reads paths from the top of the repository, wherever a step runs."""
    top, path = os.environ.get("GITHUB_WORKSPACE"), Path(file).resolve()
    return (
        path.relative_to(Path(top).resolve()).as_posix() if top and path.is_relative_to(Path(top).resolve()) else file
    )


def _encoded(text: str, special: str = "") -> str:
    return printable(text).translate({ord(c): f"%{ord(c):02X}" for c in "%\n" + special})


def annotations(report: Report) -> str:
    lines = []
    for entry in (entry for entry in report.entries if entry.is_finding):
        where = {"file": repository_path(entry.file), "line": str(entry.line), "title": f"lemmacheck: {entry.headline}"}
        properties = ",".join(f"{key}={_encoded(value, ':,')}" for key, value in where.items())
        lines.append(
            f"::{'warning' if entry.level == 'warning' else 'error'} {properties}::{_encoded(entry.message)}\n"
        )
    return "".join(lines)


def _text(text: str) -> str:
    """Markdown leaves a block of HTML alone up to the first blank line, so there must be none."""
    return escape(printable(text)[:MAX_MESSAGE]).replace("\n", "&#10;")


def _row(entry: Entry) -> str:
    place = f"<code>{_text(entry.file)}:{entry.line}</code>"
    return f"<tr><td>{place}</td><td>{entry.verdict}</td><td><pre>{_text(entry.message)}</pre></td></tr>\n"


def summary(report: Report) -> str:
    findings = [entry for entry in report.entries if entry.is_finding]
    text = f"### lemmacheck {report.command}: {report.summary}\n\n"
    if findings:
        rows = "".join(map(_row, findings[:MAX_ROWS]))
        text += f"<table>\n<tr><th>Where</th><th>Verdict</th><th>Why</th></tr>\n{rows}</table>\n\n"
    return text + (f"And {len(findings) - MAX_ROWS} more; see the log.\n\n" if len(findings) > MAX_ROWS else "")
