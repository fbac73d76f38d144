"""Series and product measures."""

THEOREMS = [
    (
        "basel",
        "",
        "tends((sum(1/k^2 for k in 1..floor(t)) for t in Real), pi^2/6)",
        "Euler; Aigner and Ziegler, Proofs from THE BOOK",
    ),
    (
        "product-law",
        "mu in Int -> Law(S); a, b, j in Int",
        """independent(Product(mu), (z[i] for i in Int for z in Int -> S), a, b)
           and follows(Product(mu), (z[j] for z in Int -> S), mu[j])""",
        "Kallenberg, Foundations of Modern Probability, infinite product measures",
    ),
]
