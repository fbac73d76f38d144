"""Distances and divergences between laws."""

from lemmacheck.syntax.prelude.entry import Entry

NOTIONS: list[Entry] = []
