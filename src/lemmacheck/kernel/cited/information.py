"""Distances and divergences between laws."""

THEOREMS: list[tuple[str, str, str, str]] = []
