"""Conditional expectation."""
