"""The commands that take one statement."""

import sys

import click

from lemmacheck import api
from lemmacheck.cli.shared import json_option, json_text, paint
from lemmacheck.report import terminal
from lemmacheck.run.result import DEFAULT_TIMEOUT

_ANY_CLAIM = {"ignore_unknown_options": True}
"""A claim may begin with a minus sign."""
given_option = click.option("--given", multiple=True, metavar="TEXT", help="A hypothesis. Repeat it for each one.")


@click.command(context_settings=_ANY_CLAIM)
@click.argument("claim")
@given_option
@click.option("--using", multiple=True, metavar="NAME", help="A lemma of the library to call on.")
@click.option("--timeout", default=DEFAULT_TIMEOUT, show_default=True, metavar="SECONDS", help="A hard limit.")
@click.option("--repair", is_flag=True, help="If the claim fails, offer the nearest statements that can be proved.")
@json_option
def prove(
    claim: str, given: tuple[str, ...], using: tuple[str, ...], timeout: float, repair: bool, as_json: bool
) -> None:
    """Prove or refute one claim.

    \b
    lemmacheck prove "log(u) <= u - 1" --given "u > 0"
    """
    result = api.answered(api.stated(claim, given, using), timeout, repair)
    click.echo(json_text(result.to_json()) if as_json else terminal.answer_text(result.to_json(), paint))
    sys.exit(0 if result else 1)


@click.command(context_settings=_ANY_CLAIM)
@click.argument("claim")
@given_option
@click.option("--for", "constant", required=True, metavar="NAME", help="The constant to make as good as it can be.")
@click.option("--timeout", default=60.0, show_default=True, metavar="SECONDS", help="A hard limit.")
@json_option
def sharpen(claim: str, given: tuple[str, ...], constant: str, timeout: float, as_json: bool) -> None:
    """Find the best value of a constant in a claim.

    \b
    lemmacheck sharpen "x*(1 - x) <= C" --given "0 <= x <= 1" --for C
    """
    result = api.sharpen(claim, given, constant=constant, timeout=timeout)
    click.echo(json_text(result.to_json()) if as_json else terminal.sharpened_text(result.to_json(), paint))
    sys.exit(0 if result else 1)
