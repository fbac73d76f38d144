"""The command that audits documents."""

import sys
from pathlib import Path

import click

from lemmacheck.audit import documents, findings
from lemmacheck.cli.reports import Reports, report_options
from lemmacheck.cli.shared import jobs_option, json_option, json_text, paint, progress_bar
from lemmacheck.report.documents import of_audit
from lemmacheck.report.findings import audit_text


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--strict", is_flag=True, help="Fail on any step that is not proved.")
@click.option("-v", "--verbose", is_flag=True, help="Show every step in full, and the formulas that are not steps.")
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that \\input must stay in.  [default: the nearest with .git or pyproject.toml]",
)
@click.option("--catalogue", is_flag=True, help="Load the project's proofs, and check the ties to them.")
@click.option(
    "--timeout",
    default=documents.DEFAULT_TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="The limit for each search.",
)
@jobs_option
@json_option
@report_options
def audit(
    paths: tuple[Path, ...],
    strict: bool,
    verbose: bool,
    root: Path | None,
    catalogue: bool,
    timeout: float,
    jobs: int | None,
    as_json: bool,
    reports: Reports,
) -> None:
    """Check each step of the derivations in documents.

    PATHS are LaTeX, Markdown, Quarto, R Markdown, notebook or text files, or folders of them.
    """
    with progress_bar() as progress:
        report = documents.audit(paths, timeout=timeout, jobs=jobs, root=root, catalogue=catalogue, progress=progress)
    click.echo(json_text(report) if as_json else audit_text(report, paint, verbose))
    reports.write(of_audit(report, strict), as_json)
    sys.exit(findings.exit_status(report, strict))
