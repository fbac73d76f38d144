"""Tests of the kernel alone: no search runs here."""
