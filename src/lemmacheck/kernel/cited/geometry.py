"""Vectors of any dimension, and smooth functions of them."""

THEOREMS = [
    (
        "chain-rule",
        "d in Int; f in Vector -> Real; a, u in Vector; smooth(f, 1, a + t*u, d)",
        "slope((f(a + s*u) for s in Real), t, sum(u[j]*partial(f, j, a + t*u) for j in 1..d))",
        "Rudin, Principles of Mathematical Analysis, chapter 9: the chain rule, for continuous partial derivatives",
    ),
    (
        "continuous-integrable",
        "f in Real -> Real; a < b; continuous_on(f, a, b)",
        "has_area(f(x) for x in Real if a < x < b)",
        "Rudin, Principles of Mathematical Analysis, chapter 6: a continuous function is integrable",
    ),
]
