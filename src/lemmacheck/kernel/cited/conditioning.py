"""Conditional expectation."""

THEOREMS: list[tuple[str, str, str, str]] = []
