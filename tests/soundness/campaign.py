"""The long run: `python -m tests.soundness.campaign --count 100000 --out campaign.jsonl`."""

import multiprocessing
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import click

from benchmarks.records import Journal, Row
from tests.soundness.grammar import AREAS
from tests.soundness.provers import TIMEOUT, Metered, Prover
from tests.soundness.trials import KINDS, TIMING, Fault, examine, shrunk, statement_at

_KEYS = ("seed", "index", "source", "given", "claim", "verdict", "checked", "faults")
_VERDICTS = ("proved", "vacuous", "refuted", "undefined")
_VARIANTS = 10
"""One statement in so many is also asked renamed and negated."""
_prover = cache(Metered)


def _row(seed: int, area: str, timeout: float, index: int) -> Row:
    sys.set_int_max_str_digits(0)
    source, statement = statement_at(seed, index, area)
    try:
        trial = examine(statement, _prover(timeout), index % _VARIANTS == 0)
        return dict(zip(_KEYS, (seed, index, source, *statement, *trial)))
    except Exception as error:
        error.add_note(f"while checking statement {index}: {statement}")
        raise


def summary(rows: Sequence[Row], ask: Prover | None = None, shown: int = 3) -> Iterator[str]:
    """The verdicts by source, and the faults by kind. With `ask`, the shortest of each group is shrunk."""
    columns = (*_VERDICTS, "unknown", "refused")
    yield f"{'':12}{'statements':>11}" + "".join(f"{c:>10}" for c in (*columns, "decided", "checked"))
    for source in [*sorted({row["source"] for row in rows}), "all"]:
        own = [row for row in rows if source in (row["source"], "all")]
        counts = Counter(row["verdict"] for row in own)
        decided, checked = sum(counts[v] for v in _VERDICTS), sum(row["checked"] for row in own)
        shares = f"{decided / len(own):10.1%}{checked / max(decided, 1):10.1%}"
        yield f"{source:12}{len(own):11}" + "".join(f"{counts[c]:10}" for c in columns) + shares
    faults = sorted((Fault(*f) for row in rows for f in row["faults"]), key=lambda f: len(str(f.statement)))
    yield "\n" + ", ".join(f"{kind}: {sum(f.kind == kind for f in faults)}" for kind in KINDS)
    for group in sorted({f.group for f in faults}, key=lambda group: (KINDS.index(group[0]), group)):
        members = [f for f in faults if f.group == group]
        yield f"\n{group[0]}, {len(members)} times"
        if ask and group[0] not in TIMING:
            members[0] = shrunk(members[0], ask)
        for fault in members[:shown]:
            yield f"  {fault.statement}\n    {fault.detail.splitlines()[0][:300]}"


@click.command()
@click.option("--count", type=click.IntRange(1), required=True, help="How many statements.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Append rows here, and keep those there.")
@click.option("--seed", default=0, show_default=True)
@click.option("--area", type=click.Choice(["", *AREAS]), default="", help="Only this area. Give it a seed of its own.")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count() or 1, help="By default, one for each core.")
@click.option("--timeout", type=click.FloatRange(0.01, 60), default=TIMEOUT, show_default=True, help="CPU seconds.")
@click.option("--again", is_flag=True, help="Repeat the statements whose rows have a fault.")
@click.option("--shrink", is_flag=True, help="Shorten one statement of each group of faults.")
def main(
    count: int, out: Path | None, seed: int, area: str, jobs: int, timeout: float, again: bool, shrink: bool
) -> None:
    """Checks lemmacheck's verdicts on generated statements. Exits with 1 on any fault but a killed search."""
    journal = Journal(out, _KEYS)

    def latest() -> dict[int, Row]:
        return {row["index"]: row for row in journal.rows if row["seed"] == seed and row["index"] < count}

    done = {index for index, row in latest().items() if not (again and row["faults"])}
    todo = [index for index in range(count) if index not in done]
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        results = (pool.map if jobs > 1 else map)(partial(_row, seed, area, timeout), todo)
        with click.progressbar(results, len(todo), show_pos=True, file=sys.stderr) as progress:
            for row in progress:
                journal.add(row)
    finally:
        pool.shutdown(cancel_futures=True)
    rows = list(latest().values())
    for line in summary(rows, Metered(timeout) if shrink else None):
        click.echo(line)
    sys.exit(any(kind != "killed" for row in rows for kind, *_ in row["faults"]))


if __name__ == "__main__":
    main()
