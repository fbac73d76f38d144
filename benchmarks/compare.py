"""lemmacheck beside other tools: `python -m benchmarks.compare`."""

import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import click

from benchmarks import scores
from benchmarks.options import with_cases
from benchmarks.records import Case, Journal
from benchmarks.tools import OURS, PEERS, Answer, Missing, Tool

_KEYS = ("tool", "id", "given", "claim", "timeout")
_FILE = click.Path(dir_okay=False, path_type=Path)


def measure(name: str, cases: Sequence[Case], timeout: float, journal: Journal) -> dict[str, scores.Outcome]:
    """An earlier row is reused only for the same tool, statement and time limit."""
    earlier = {repr([row[key] for key in _KEYS]): row for row in journal.rows}
    outcomes = {}
    with Tool(name) as tool, click.progressbar(cases, label=name, file=sys.stderr) as progress:
        for case in progress:
            question = [name, case.id, case.given, case.claim, timeout]
            if not (row := earlier.get(repr(question))):
                journal.add(row := dict(zip(_KEYS, question)) | tool.ask(case, timeout)._asdict())
            answer = Answer(*(row[key] for key in Answer._fields))
            outcomes[case.id] = scores.graded(name, case.truth, answer)
            if outcomes[case.id].grade in ("wrong", "error"):
                click.echo(f"{name} on {case.id}: {answer.verdict}, labelled {case.truth}. {answer.note}", err=True)
    return outcomes


@click.command()
@with_cases
@click.option("--tool", "names", multiple=True, type=click.Choice((OURS, *PEERS)), help="Only this. May be repeated.")
@click.option("--out", type=_FILE, help="Append each answer to this file, and reuse those already there.")
@click.option("--plot", type=_FILE, help="Draw statements decided against time, as .svg, .png or .pdf.")
def main(cases: list[Case], timeout: float, names: tuple[str, ...], out: Path | None, plot: Path | None) -> None:
    """Runs every installed tool on corpus FILES, by default those in benchmarks/corpus.

    Exits with 1 if lemmacheck gives a wrong verdict or an error.
    """
    if plot and not (find_spec("matplotlib") and plot.suffix in (".svg", ".png", ".pdf") and plot.parent.is_dir()):
        raise click.UsageError("--plot needs matplotlib, and a .svg, .png or .pdf file in a folder that exists")
    journal, results = Journal(out, (*_KEYS, *Answer._fields)), {}
    for name in dict.fromkeys(names or (OURS, *PEERS)):
        try:
            results[name] = measure(name, cases, timeout, journal)
        except Missing as error:
            if names:
                raise click.UsageError(f"{name} is not installed: {error}") from None
            click.echo(f"{name} is not installed, and is left out: {error}", err=True)
    everything = scores.with_virtual_best(results)
    click.echo("\n".join(scores.table(cases, everything, timeout)))
    if plot:
        scores.plot(everything, timeout, plot)
    sys.exit(any(outcome.grade in ("wrong", "error") for outcome in results.get(OURS, {}).values()))


if __name__ == "__main__":
    main()
