"""The commands that take one statement."""

import sys
from functools import partial
from pathlib import Path

import click

from lemmacheck import api
from lemmacheck.cli.shared import TARGET, jobs_option, json_option, json_text, paint, scheduler_option
from lemmacheck.report import terminal
from lemmacheck.run.result import DEFAULT_TIMEOUT, checked_timeout

_ANY_CLAIM = {"ignore_unknown_options": True}
"""A claim may begin with a minus sign."""
given_option = click.option("--given", multiple=True, metavar="TEXT", help="A hypothesis. Repeat it for each one.")


@click.command(context_settings=_ANY_CLAIM)
@click.argument("claim", required=False)
@given_option
@click.option("--using", multiple=True, metavar="NAME", help="A lemma of the library to call on.")
@click.option("--timeout", default=DEFAULT_TIMEOUT, show_default=True, metavar="SECONDS", help="A hard limit.")
@click.option("--repair", is_flag=True, help="If the claim fails, offer the nearest statements that can be proved.")
@click.option("--certificate", type=TARGET, help="Write a certificate of the verdict, for `replay`.")
@json_option
@click.option(
    "--batch",
    type=click.Path(exists=True, dir_okay=False, allow_dash=True),
    help="Instead of CLAIM: a file of JSON lines, each with `claim` and `given`; - is standard input.",
)
@click.option("--output", type=TARGET, help="Add a batch's results to this file, after those that it has already.")
@jobs_option
@scheduler_option
def prove(
    claim: str | None,
    given: tuple[str, ...],
    using: tuple[str, ...],
    timeout: float,
    repair: bool,
    certificate: Path | None,
    as_json: bool,
    batch: str | None,
    output: Path | None,
    jobs: int | None,
    scheduler: str | None,
) -> None:
    """Prove or refute one claim, or a batch of them.

    \b
    lemmacheck prove "log(u) <= u - 1" --given "u > 0"
    """
    if batch:
        if claim is not None or given or using or certificate:
            raise click.UsageError("--batch takes no CLAIM, --given, --using or --certificate; each line has its own")
        from lemmacheck.cli.bulk import run_batch

        sys.exit(run_batch(batch, output, partial(api.batch_answer, checked_timeout(timeout), repair), jobs, scheduler))
    if claim is None or output or jobs or scheduler:
        raise click.UsageError(
            "give a CLAIM or --batch" if claim is None else "--output, --jobs and --scheduler need --batch"
        )
    result = api.answered(
        api.stated(claim, given, using), timeout, repair, ["proof", *["certificate"] * bool(certificate)]
    )
    click.echo(json_text(result.to_json()) if as_json else terminal.answer_text(result.to_json(), paint))
    if certificate and result.certificate:
        from lemmacheck.run import files, recheck

        files.write_whole(certificate, recheck.exported(result.certificate, {}, timeout))
    elif certificate:
        click.echo("No certificate was written, as there is no verdict.", err=True)
    sys.exit(0 if result else 1)


@click.command(context_settings=_ANY_CLAIM)
@click.argument("claim")
@given_option
@click.option("--for", "constant", required=True, metavar="NAME", help="The constant to make as good as it can be.")
@click.option("--timeout", default=60.0, show_default=True, metavar="SECONDS", help="A hard limit.")
@json_option
def sharpen(claim: str, given: tuple[str, ...], constant: str, timeout: float, as_json: bool) -> None:
    """Find the best value of a constant in a claim.

    \b
    lemmacheck sharpen "x*(1 - x) <= C" --given "0 <= x <= 1" --for C
    """
    result = api.sharpen(claim, given, constant=constant, timeout=timeout)
    click.echo(json_text(result.to_json()) if as_json else terminal.sharpened_text(result.to_json(), paint))
    sys.exit(0 if result else 1)
