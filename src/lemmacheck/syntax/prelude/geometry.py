"""Vectors of any dimension, and smooth functions of them."""

from lemmacheck.syntax.prelude.entry import Entry

NOTIONS: list[Entry] = []
