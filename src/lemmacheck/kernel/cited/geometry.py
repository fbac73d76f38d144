"""Vectors of any dimension, and smooth functions of them."""

THEOREMS: list[tuple[str, str, str, str]] = []
