"""The command that lists what proofs can call on."""

import sys
from typing import Any

import click

from lemmacheck.cli.shared import json_option, json_text, paint
from lemmacheck.kernel.axioms import AXIOMS
from lemmacheck.library import index
from lemmacheck.outline import texts
from lemmacheck.report import details, terminal


def _entries(kinds: set[str]) -> list[dict[str, Any]]:
    if kinds:
        rows = [(a.name, a.kind, a.source, a.claim, texts(a.given)) for a in AXIOMS.values() if a.kind in kinds]
    else:
        rows = [(one.id, "lemma", one.title, one.claim, one.given) for one in index.lemmas().values() if one.title]
    return [
        {"id": id, "kind": kind, "title": title, "claim": " ".join(claim.split()), "given": list(given)}
        for id, kind, title, claim, given in rows
    ]


@click.command()
@click.argument("word", default="")
@click.option("--axioms", is_flag=True, help="List the definitions and axioms instead: what is taken without proof.")
@click.option("--cited", is_flag=True, help="List the cited theorems instead, with their sources.")
@json_option
def library(word: str, axioms: bool, cited: bool, as_json: bool) -> None:
    """List the proved lemmas that `using` can name.

    With WORD, only those that have it in their name, title or claim.
    """
    entries = _entries({*["definition", "axiom"] * axioms, *["cited"] * cited})
    entries = [e for e in entries if word.casefold() in f"{e['id']} {e['title']} {e['claim']}".casefold()]
    if as_json:
        click.echo(json_text({"entries": entries}))
    elif not entries:
        click.echo(terminal.inert(f"Nothing listed mentions `{word}`."), err=True)
    for entry in entries * (not as_json):
        click.echo(f"{paint(entry['id'], 'cyan')}: {entry['title'] or entry['kind']}")
        click.echo("\n".join(terminal.detail_lines(details.statement(entry))))
    sys.exit(0 if entries else 1)
