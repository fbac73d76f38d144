"""Sequences of random variables."""
