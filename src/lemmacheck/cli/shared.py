"""Options and output that several commands have in common."""

import json
import os

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Worker processes.  [default: one for each core]"
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Run on this dask.distributed cluster.")


def paint(text: str, colour: str) -> str:
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour)


def json_text(data: object) -> str:
    """One line, in which a CI runner finds no command."""
    return json.dumps(data).replace("##[", r"#\u0023[")
