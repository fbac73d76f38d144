"""Sequences of random variables."""

THEOREMS: list[tuple[str, str, str, str]] = []
