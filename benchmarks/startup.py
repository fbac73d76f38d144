"""The cost of one cold command: `python -m benchmarks.startup`."""

import shutil
import statistics
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress

import click
import psutil

_KL = ["prove", "kl(p, r) <= (p - r)^2/(r*(1 - r))", "--given", "0 <= p <= 1", "--given", "0 < r < 1"]


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode:
        raise click.ClickException(f"{command[0]} failed:\n{run.stdout}{run.stderr}")
    return time.perf_counter() - start


def measured(command: list[str], interval: float = 0.2) -> tuple[float, float]:
    """Seconds, and the peak in megabytes of the resident sizes of all its processes. Shared pages count for each."""
    start, peak = time.perf_counter(), 0
    root = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while root.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(process.memory_info().rss for process in (root, *root.children(recursive=True))))
        time.sleep(interval)
    return time.perf_counter() - start, peak / 1e6


@click.command()
@click.option("--runs", type=click.IntRange(1), default=15, show_default=True)
def main(runs: int) -> None:
    """Times `lemmacheck prove` of the KL bound, from start to exit, against importing SymPy."""
    if not (program := shutil.which("lemmacheck", path=sysconfig.get_path("scripts"))):
        raise click.UsageError("lemmacheck is not installed in this environment")
    commands = {"lemmacheck prove": [program, *_KL], "import sympy": [sys.executable, "-c", "import sympy"]}
    # The commands take turns, so that a change of load meets both. The first round fills the bytecode cache.
    rounds = [[seconds(command) for command in commands.values()] for _ in range(runs + 1)][1:]
    medians = [statistics.median(times) for times in zip(*rounds)]
    for (name, command), times, median in zip(commands.items(), zip(*rounds), medians):
        memory = max(measured(command, 0.001)[1] for _ in range(3))
        click.echo(f"{name}: median {1000 * median:.0f} ms, least {1000 * min(times):.0f} ms, peak {memory:.0f} MB")
    click.echo(f"ratio of medians: {medians[0] / medians[1]:.2f}")


if __name__ == "__main__":
    main()
