"""`prove --batch`."""

from collections import Counter
from pathlib import Path

import click

from lemmacheck.cli.shared import json_text
from lemmacheck.errors import InputError
from lemmacheck.run import batch, pool


def run_batch(source: str, output: Path | None, solve: batch.Solver, jobs: int | None, scheduler: str | None) -> int:
    """The exit status, which covers the results of earlier runs too."""
    tally, pending = batch.resumed(output, batch.lines(source)) if output else (Counter[str](), batch.lines(source))
    if tally:
        click.echo(f"Resuming after {tally.total():,} results.", err=True)
    with click.open_file(output or "-", "a", encoding="utf-8") as sink, pool.opened(jobs, scheduler) as workers:
        for answer in batch.answers(pending, solve, workers):
            click.echo(json_text(answer), sink)
            tally[batch.kind_of(answer)] += 1
    if not tally:
        raise InputError(f"{source} has no statements")
    click.echo(", ".join(f"{count:,} {kind}" for kind, count in tally.most_common()), err=True)
    return 2 if tally["unreadable"] else int(tally["proved"] < tally.total())
