"""The rate of `prove --batch` on easy statements: `python -m benchmarks.batch`."""

import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.startup import measured

_STATEMENTS = (
    ("(x + {k})^2 >= {k4}*x", []),
    ("x/(x + {k}) < 1", ["x > 0"]),
    ("sqrt({k}) <= ({k} + 1)/2", []),
    ("x^2 >= {k}*x", ["x > 0"]),
    ("{k}*(a + b)^2 <= {k4}*(a^2 + b^2)", []),
)


def _measured_on(cores: int, path: Path) -> tuple[float, float]:
    available = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(available)[:cores])
    try:
        return measured([sys.executable, "-m", "lemmacheck", "prove", "--batch", str(path)])
    finally:
        os.sched_setaffinity(0, available)


@click.command()
@click.option("--count", type=click.IntRange(1), default=10_000, show_default=True)
@click.option("--cores", type=click.IntRange(1), multiple=True, default=(1, 2), show_default=True)
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True)
def main(count: int, cores: tuple[int, ...], runs: int) -> None:
    """Settles so many different statements, a fifth of them false, on each number of cores."""
    with tempfile.TemporaryDirectory() as folder, (path := Path(folder, "batch.jsonl")).open("w") as file:
        for k in range(1, count + 1):
            claim, given = _STATEMENTS[k % len(_STATEMENTS)]
            print(json.dumps({"claim": claim.format(k=k, k4=4 * k), "given": given}), file=file, flush=True)
        # The sizes take turns, so that a change of load meets them all.
        rounds = [[_measured_on(size, path) for size in cores] for _ in range(runs)]
    for size, results in zip(cores, zip(*rounds)):
        rates, memory = [count / seconds for seconds, _ in results], max(peak for _, peak in results)
        spread = f"{min(rates):.0f} to {max(rates):.0f}"
        click.echo(
            f"{size} of the cores: median {statistics.median(rates):.0f} a second ({spread}), peak {memory:.0f} MB"
        )


if __name__ == "__main__":
    main()
