"""The commands that work on a catalogue of claims."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from lemmacheck.cli.reports import Reports, report_options
from lemmacheck.cli.shared import (
    jobs_option,
    json_option,
    json_text,
    paint,
    progress_bar,
    recheck_option,
    scheduler_option,
)
from lemmacheck.report import terminal
from lemmacheck.report.entries import of_catalogue
from lemmacheck.run import catalogue, pool, project, summary
from lemmacheck.run.recheck import require_cvc5
from lemmacheck.run.result import checked_timeout
from lemmacheck.run.runner import Outcome, Runner

paths_argument = click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
bundled_option = click.option("--bundled", is_flag=True, help="Use the catalogue that comes with lemmacheck.")
timeout_option = click.option(
    "--timeout", type=float, metavar="SECONDS", help="The limit for each proof and each test.  [default: 60]"
)


def _project(paths: Sequence[Path], bundled: bool, timeout: float | None) -> project.Project:
    if bundled and paths:
        raise click.UsageError("give paths or --bundled, not both")
    found = project.bundled() if bundled else project.find(paths[0] if paths else Path.cwd())
    return found if timeout is None else found._replace(timeout=checked_timeout(timeout))


def settled(
    id: str, paths: Sequence[Path], bundled: bool, timeout: float | None, extras: Sequence[str]
) -> tuple[Runner, list[Outcome]]:
    """The claim with this id, or its parts, without their property tests."""
    found = _project(paths, bundled, timeout)
    lemmas = catalogue.load(found, paths, tests=False).named(id)
    with pool.opened() as workers:
        runner = Runner(found, workers, extras=extras)
        return runner, runner.run(lemmas)


@click.command()
@paths_argument
@click.option(
    "-k", "patterns", multiple=True, metavar="TEXT", help="Only claims whose id contains this; * is a wildcard."
)
@click.option("--no-properties", is_flag=True, help="Run the proofs alone.")
@click.option("--no-cache", is_flag=True, help="Search afresh, and keep no certificates.")
@click.option("--seed", default=0, metavar="N", help="Draw other examples in the property tests.")
@bundled_option
@timeout_option
@jobs_option
@scheduler_option
@recheck_option
@json_option
@report_options
def check(
    paths: tuple[Path, ...],
    patterns: tuple[str, ...],
    no_properties: bool,
    no_cache: bool,
    seed: int,
    bundled: bool,
    timeout: float | None,
    jobs: int | None,
    scheduler: str | None,
    recheck: bool,
    as_json: bool,
    reports: Reports,
) -> None:
    """Verify a catalogue: its proofs and its property tests.

    PATHS are files or folders. Without any, the project in or above the current folder is checked.
    """
    found = _project(paths, bundled, timeout)
    if recheck:
        require_cvc5()
    loaded = catalogue.load(found, paths, patterns, tests=not no_properties)
    extras = ["links if surprised", *["proof"] * bool(reports.html)]
    with pool.opened(jobs, scheduler) as workers, progress_bar() as progress:
        runner = Runner(found, workers, cached=not no_cache, extras=extras)
        outcomes = runner.run(loaded.lemmas, None if no_properties else loaded.tests, seed, progress)
        if recheck:
            runner.recheck(outcomes)
    if runner.ledger.cache and runner.ledger.cache.trouble:
        click.echo(terminal.inert(f"Warning: certificates were not kept: {runner.ledger.cache.trouble}"), err=True)
    report = summary.summarised(loaded, outcomes, tested=not no_properties)
    click.echo(json_text(report) if as_json else terminal.check_text(summary.declared(report), report, paint))
    reports.write(of_catalogue(report), as_json)
    sys.exit(summary.exit_status(report))


@click.command()
@click.argument("id")
@paths_argument
@click.option("--smt2", is_flag=True, help="Print the proof's z3 obligations instead, as one SMT-LIB script.")
@bundled_option
@timeout_option
@json_option
def show(id: str, paths: tuple[Path, ...], smt2: bool, bundled: bool, timeout: float | None, as_json: bool) -> None:
    """Print a claim of the catalogue, or its parts, with the proof in steps."""
    claims = [outcome.to_json() for outcome in settled(id, paths, bundled, timeout, ["smt2" if smt2 else "proof"])[1]]
    if as_json:
        click.echo(json_text({"claims": claims}))
    else:
        click.echo("\n\n".join(terminal.smt2_text(c) if smt2 else terminal.answer_text(c, paint) for c in claims))
    sys.exit(max(2 if "error" in claim else int(claim["status"] == "failed") for claim in claims))
