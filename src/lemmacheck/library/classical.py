"""The classical inequalities, by name."""
