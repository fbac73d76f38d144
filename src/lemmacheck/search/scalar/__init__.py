"""Inequalities over finitely many real and integer variables."""
