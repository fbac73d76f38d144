"""The report options that `check` and `audit` share."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import click

from lemmacheck.cli.shared import TARGET
from lemmacheck.errors import InputError
from lemmacheck.report import github, junit, sarif
from lemmacheck.report.entries import Report
from lemmacheck.run.files import write_whole


def _page(report: Report) -> str:
    from lemmacheck.report.page import page

    return page(report)


class Reports(NamedTuple):
    junit: Path | None
    sarif: Path | None
    html: Path | None
    github: bool

    def write(self, report: Report, as_json: bool) -> None:
        """A report that cannot be written does not keep the others from it."""
        if self.github:
            click.echo(github.annotations(report), nl=False, err=as_json)
        failures = []
        for path, render in ((self.junit, junit.document), (self.sarif, sarif.document), (self.html, _page)):
            try:
                if path:
                    write_whole(path, render(report))
            except InputError as error:
                failures.append(str(error))
        if self.github and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
            with open(summary, "a", encoding="utf-8") as file:
                file.write(github.summary(report))
        if failures:
            raise InputError("; ".join(failures))


def report_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command an argument `reports`."""

    @click.option("--junit", type=TARGET, help="Write a JUnit XML report.")
    @click.option("--sarif", type=TARGET, help="Write a SARIF report.")
    @click.option("--html", type=TARGET, help="Write the report page, one file that works offline.")
    @click.option(
        "--github/--no-github",
        envvar="GITHUB_ACTIONS",
        help="Print annotations and write the job summary.  [default: on in GitHub Actions]",
    )
    @functools.wraps(command)
    def with_reports(**options: Any) -> None:
        reports = Reports(*(options.pop(name) for name in Reports._fields))
        command(reports=reports, **options)

    return with_reports
