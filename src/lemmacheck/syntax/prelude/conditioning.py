"""Conditional expectation."""

from lemmacheck.syntax.prelude.entry import Entry

NOTIONS: list[Entry] = []
