"""Laws made from other laws, and the distances and divergences between them."""

from lemmacheck.syntax.prelude.entry import Entry, short

NOTIONS = [
    short("Dirac(z in S)", "Finite((1 for i in Int), (z for i in Int), 1)", "true"),
    Entry(
        "Coin(p, u in S, v in S)",
        "Finite((ite(i = 1, p, 1 - p) for i in Int), (ite(i = 1, u, v) for i in Int), 2)",
        "0 <= p <= 1",
    ),
    Entry(
        "Power(mu in Law(S), n in Int)",
        "Product(ite(1 <= i <= n, mu, Dirac(some(true for z in S))) for i in Int)",
        "n >= 0",
    ),
    Entry(
        "markov_kernel(K in S -> Law(T))",
        "all(measurable(B) implies measurable(P(B(z) for z ~ K(x)) for x in S) for B in Set(T))",
        "all(defined(K(x)) for x in S)",
    ),
    Entry(
        "Mixture(mu in Law(S), K in S -> Law(T)) in Law(T)",
        where="all(defined(K(x)) for x in S) and markov_kernel(K)",
    ),
    Entry(
        "TV(mu in Law(S), nu in Law(S))",
        "sup(abs(P(B(x) for x ~ mu) - P(B(x) for x ~ nu)) for B in Set(S) if measurable(B))",
        "true",
    ),
    Entry(
        "is_density(f in S -> Real, mu in Law(S), nu in Law(S))",
        """integrable(nu, f) and all(f(x) >= 0 for x in S)
           and all(measurable(B) implies P(B(x) for x ~ mu) = E[f(x)*ind(B(x)) for x ~ nu] for B in Set(S))""",
        "all(defined(f(x)) for x in S)",
    ),
    Entry(
        "density(mu in Law(S), nu in Law(S), x in S)",
        "some(is_density(f, mu, nu) for f in S -> Real)[x]",
        "any(is_density(f, mu, nu) for f in S -> Real)",
    ),
    Entry(
        "finite_KL(mu in Law(S), nu in Law(S))",
        """is_density((density(mu, nu, x) for x in S), mu, nu)
           and integrable(density(mu, nu, x)*log(density(mu, nu, x)) for x ~ nu)""",
        "true",
    ),
    Entry(
        "KL(mu in Law(S), nu in Law(S))",
        "E[density(mu, nu, x)*log(density(mu, nu, x)) for x ~ nu]",
        "finite_KL(mu, nu)",
    ),
]
