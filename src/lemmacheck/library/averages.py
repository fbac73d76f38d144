"""Averages: over events, over unions of events, and with finitely many weights."""
