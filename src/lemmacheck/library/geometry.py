"""Vectors of any dimension, and smooth functions of them."""
