"""Distances and divergences between laws."""
