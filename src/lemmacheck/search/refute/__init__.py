"""Witnesses: points, sequences, laws and paths at which a statement fails, or its hypotheses hold."""
