"""The table of commands, each loaded only when it is called, and how errors end a run."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from lemmacheck.errors import LemmacheckError
from lemmacheck.report.terminal import inert

COMMANDS = {
    "prove": "lemmacheck.cli.statements:prove",
    "sharpen": "lemmacheck.cli.statements:sharpen",
    "check": "lemmacheck.cli.catalogue:check",
    "show": "lemmacheck.cli.catalogue:show",
    "init": "lemmacheck.cli.starting:init",
    "export": "lemmacheck.cli.certificates:export",
    "replay": "lemmacheck.cli.certificates:replay",
    "audit": "lemmacheck.cli.documents:audit",
    "library": "lemmacheck.cli.library:library",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module, _, name = COMMANDS.get(cmd_name, "").partition(":")
        return getattr(import_module(module), name) if module else None

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (LemmacheckError, OSError) as error:
            click.echo(inert(f"Error: {error}"), err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(130)


@click.group(cls=_Commands)
@click.version_option(package_name="lemmacheck")
def lemmacheck() -> None:
    """Prove, refute and test the inequalities of statistics and learning theory.

    The exit status is 0 when all is as expected, 1 when something is not, and 2 for input that cannot be read.
    """
