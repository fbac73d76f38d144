"""Conditional expectation."""

THEOREMS = [
    (
        "conditional-expectation",
        "mu in Law(S); Y in S -> Real; Z in S -> T; integrable(mu, Y); measurable(Z)",
        "any(is_regression(mu, Y, Z, g) for g in T -> Real)",
        "Kallenberg, Foundations of Modern Probability, conditional expectation: existence, pull-out and tower "
        "properties, with Doob's functional representation",
    ),
]
