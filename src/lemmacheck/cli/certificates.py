"""The commands that write and check certificates."""

import sys
from pathlib import Path
from typing import TextIO

import click

from lemmacheck.cli.catalogue import bundled_option, paths_argument, settled, timeout_option
from lemmacheck.cli.shared import TARGET, json_option, json_text, paint, recheck_option
from lemmacheck.errors import InputError
from lemmacheck.report import terminal
from lemmacheck.run import pool, workers
from lemmacheck.run.files import write_whole
from lemmacheck.run.recheck import exported, opinions, require_cvc5
from lemmacheck.run.result import checked_timeout

MAX_BYTES = 200_000_000


@click.command()
@click.argument("id")
@paths_argument
@click.option("--output", type=TARGET, help="Write to this file, not to standard output.")
@bundled_option
@timeout_option
def export(id: str, paths: tuple[Path, ...], output: Path | None, bundled: bool, timeout: float | None) -> None:
    """Write a claim's certificate, whole, with every lemma that it uses."""
    runner, (outcome, *others) = settled(id, paths, bundled, timeout, ["no links"])
    if others:
        raise InputError(f"`{id}` has parts; export one of {', '.join(o.lemma.id for o in (outcome, *others))}")
    if not outcome.result.certificate:
        click.echo(terminal.answer_text(outcome.to_json(), paint), err=True)
        sys.exit(2 if "error" in outcome.to_json() else 1)
    text = exported(outcome.result.certificate, runner.ledger.certificates(outcome.lemma), runner.project.timeout)
    if output:
        write_whole(output, text)
    else:
        click.echo(text, nl=False)


@click.command()
@click.argument("file", type=click.File(encoding="utf-8-sig", errors="replace"))
@recheck_option
@click.option("--timeout", default=60.0, show_default=True, metavar="SECONDS", help="A hard limit on the replay.")
@json_option
def replay(file: TextIO, recheck: bool, timeout: float, as_json: bool) -> None:
    """Check an exported certificate with the kernel alone.

    The exit status is 0 if it proves its verdict, whichever that is. FILE may be - for standard input.
    """
    if recheck:
        require_cvc5()
    text, seconds = file.read(MAX_BYTES + 1), checked_timeout(timeout)
    try:
        if len(text) > MAX_BYTES:
            raise InputError(f"a certificate may have {MAX_BYTES:,} characters")
        answer = workers.run("lemmacheck.run.exchange:replay", text, seconds=seconds)
    except (InputError, workers.Interrupted) as error:
        raise InputError(f"{file.name}: {error}") from None
    if recheck and answer["verdict"] != "unknown":
        with pool.opened() as here:
            answer["recheck"] = opinions([(text, {})], here, seconds)[0]
    answer["accepted"] = answer["verdict"] != "unknown" and not answer.get("recheck", {}).get("disputed")
    words = f"{terminal.one_line(answer['id'])}: certificate {'accepted' if answer['accepted'] else 'not accepted'}"
    click.echo(json_text(answer) if as_json else f"{terminal.answer_text(answer, paint)}\n{words}")
    sys.exit(0 if answer["accepted"] else 1)
