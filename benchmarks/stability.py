"""Whether verdicts depend on the run or on the load: `python -m benchmarks.stability`."""

import multiprocessing
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from benchmarks.options import with_cases
from benchmarks.records import Case
from benchmarks.tools import OURS, Tool


def _spin(parent: int) -> None:
    while os.getppid() == parent:
        sum(range(100_000))


@contextmanager
def busy(cores: int) -> Iterator[None]:
    spinners = [multiprocessing.get_context("spawn").Process(target=_spin, args=(os.getpid(),)) for _ in range(cores)]
    try:
        for spinner in spinners:
            spinner.start()
        yield
    finally:
        for spinner in (s for s in spinners if s.is_alive()):
            spinner.kill()
            spinner.join()


def verdicts(cases: Sequence[Case], timeout: float, label: str) -> dict[str, str]:
    with Tool(OURS) as tool, click.progressbar(cases, label=label, file=sys.stderr) as progress:
        return {case.id: tool.ask(case, timeout).verdict for case in progress}


@click.command()
@with_cases
def main(cases: list[Case], timeout: float) -> None:
    """Runs lemmacheck on FILES three times: in order, in reverse order, and with a busy loop for every core.

    Exits with 1 if a verdict changes.
    """
    first, second = verdicts(cases, timeout, "first run"), verdicts(cases[::-1], timeout, "second run")
    with busy(os.cpu_count() or 1):
        loaded = verdicts(cases, timeout, "under load")
    for label, later in (("on a second run", second), ("under load", loaded)):
        changed = [key for key in first if later[key] != first[key]]
        click.echo(f"{len(first) - len(changed)} of {len(first)} verdicts are the same {label}")
        for key in changed:
            click.echo(f"  {key}: {first[key]}, then {later[key]}")
    sys.exit(not first == second == loaded)


if __name__ == "__main__":
    main()
