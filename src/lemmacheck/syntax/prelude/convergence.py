"""Sequences of random variables."""

from lemmacheck.syntax.prelude.entry import Entry

NOTIONS: list[Entry] = []
