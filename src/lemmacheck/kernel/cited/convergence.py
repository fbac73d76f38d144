"""Sequences of random variables."""

THEOREMS = [
    (
        "strong-law",
        "mu in Law(S); nu in Law(T); X in Int -> S -> T; g in T -> Real; iid(mu, X, nu); integrable(nu, g)",
        "almost(tends_to((sum(g(X[i](x)) for i in 1..n)/n for n in Nat), expect(nu, g)) for x ~ mu)",
        "Kolmogorov; Durrett, Probability: Theory and Examples, the strong law of large numbers",
    ),
    (
        "dominated-convergence",
        """mu in Law(S); X in Int -> S -> Real; L, g in S -> Real; a in Int; measurable(L); integrable(mu, g);
           all(measurable(X[n]) and almost(abs(X[n](x)) <= g(x) for x ~ mu) for n in a..oo);
           tends_almost_surely(mu, X, L)""",
        "integrable(mu, L) and tends_to((expect(mu, X[n]) for n in Nat), expect(mu, L))",
        "Lebesgue; Durrett, Probability: Theory and Examples, the dominated convergence theorem",
    ),
]
