"""The rate of `prove --batch` on easy statements: `python -m benchmarks.batch`."""

import json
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


@click.command()
@click.option("--count", type=click.IntRange(1), default=10_000, show_default=True)
@click.option("--jobs", type=click.IntRange(1), multiple=True, default=(1, 2), show_default=True)
def main(count: int, jobs: tuple[int, ...]) -> None:
    """Settles so many different statements, a fifth of them false, with each number of workers."""
    with tempfile.TemporaryDirectory() as folder, (path := Path(folder, "batch.jsonl")).open("w") as file:
        for k in range(1, count + 1):
            claim, given = _STATEMENTS[k % len(_STATEMENTS)]
            print(json.dumps({"claim": claim.format(k=k, k4=4 * k), "given": given}), file=file, flush=True)
        for workers in jobs:
            command = [sys.executable, "-m", "lemmacheck", "prove", "--batch", str(path), "--jobs", str(workers)]
            seconds, memory = measured(command)
            click.echo(f"--jobs {workers}: {count / seconds:.0f} a second, peak {memory:.0f} MB")


if __name__ == "__main__":
    main()
