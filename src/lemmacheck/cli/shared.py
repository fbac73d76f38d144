"""Options and output that several commands have in common."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Worker processes.  [default: one for each core]"
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Run on this dask.distributed cluster.")
recheck_option = click.option("--recheck", is_flag=True, help="Ask cvc5 for a second opinion on each z3 step.")


class _Target(click.Path):
    """A file to write. `--html paper.tex`, with the report's own name forgotten, must not cost the paper."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = Path(str(super().convert(value, param, ctx)))
        if path.is_file() and path.suffix.lower() in (".py", ".tex", ".md", ".markdown", ".txt", ".ipynb", ".toml"):
            self.fail(f"{path} looks like a source file, and would be overwritten; give another name", param, ctx)
        return path


TARGET = _Target(dir_okay=False)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    with click.progressbar(length=1, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

        def advance(done: int, total: int) -> None:
            bar.length = total
            bar.update(done - bar.pos)

        yield advance


def paint(text: str, colour: str) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour)


def json_text(data: object) -> str:
    """One line, in which a CI runner finds no command."""
    return json.dumps(data).replace("##[", r"#\u0023[")
