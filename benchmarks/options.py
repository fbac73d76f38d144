"""The arguments that the commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from benchmarks.records import CORPUS, read_cases


def with_cases(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command `cases`, chosen by `FILES`, `--area` and `--every`, and `timeout`."""

    @click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
    @click.option("--area", "areas", multiple=True, help="Only this area. May be repeated.")
    @click.option("--every", type=click.IntRange(1), default=1, help="Only every Nth statement.", metavar="N")
    @click.option("--timeout", type=click.FloatRange(0.1, 3600), default=10.0, show_default=True, help="In seconds.")
    @wraps(command)
    def chosen(files: tuple[Path, ...], areas: tuple[str, ...], every: int, **options: Any) -> None:
        cases = read_cases(files or CORPUS)
        known = sorted({case.area for case in cases})
        if not cases or not set(areas) <= set(known):
            raise click.UsageError(f"the areas in these files are: {', '.join(known) or 'none'}")
        command(cases=[case for case in cases if case.area in (areas or known)][::every], **options)

    return chosen
