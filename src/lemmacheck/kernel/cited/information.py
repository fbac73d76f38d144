"""Mixtures of laws, and the divergence of a sample."""

THEOREMS = [
    (
        "mixture-law",
        "mu in Law(S); K in S -> Law(T); g in T -> Real; markov_kernel(K); integrable(g(z) for z ~ Mixture(mu, K))",
        """any(integrable(mu, h) and E[g(z) for z ~ Mixture(mu, K)] = E[h(x) for x ~ mu]
               and all(integrable(g(z) for z ~ K(x)) implies h(x) = E[g(z) for z ~ K(x)] for x in S)
           for h in S -> Real)""",
        "Kallenberg, Foundations of Modern Probability, composition of kernels",
    ),
    (
        "kl-additive",
        "mu, nu in Law(S); n in Nat; finite_KL(mu, nu)",
        "finite_KL(Power(mu, n), Power(nu, n)) and KL(Power(mu, n), Power(nu, n)) = n*KL(mu, nu)",
        "Tsybakov, Introduction to Nonparametric Estimation, section 2.4; a consequence of Fubini's theorem",
    ),
]
