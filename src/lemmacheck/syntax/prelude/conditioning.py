"""Conditional expectation. `E[Y given Z]` is the regression function of `Y` on `Z`, at `Z`."""

from lemmacheck.syntax.prelude.entry import Entry

_BOTH = "almost(defined(Y(x)) and defined(Z(x)) for x ~ mu)"

NOTIONS = [
    Entry(
        "determined(mu in Law(S), Y in S -> U, Z in S -> T)",
        "measurable(Y) and any(measurable(g) and almost(Y(x) = g(Z(x)) for x ~ mu) for g in T -> U)",
        _BOTH,
    ),
    Entry(
        "is_regression(mu in Law(S), Y in S -> Real, Z in S -> T, g in T -> Real)",
        """measurable(g) and all(measurable(h) and integrable(h(Z(x))*Y(x) for x ~ mu) implies
                   integrable(h(Z(x))*g(Z(x)) for x ~ mu)
                   and E[h(Z(x))*g(Z(x)) for x ~ mu] = E[h(Z(x))*Y(x) for x ~ mu]
               for h in T -> Real)""",
        f"{_BOTH} and all(defined(g(z)) for z in T)",
    ),
    Entry(
        "regression(mu in Law(S), Y in S -> Real, Z in S -> T, z in T)",
        "some(is_regression(mu, Y, Z, g) for g in T -> Real)[z]",
        f"{_BOTH} and measurable(Z) and integrable(mu, Y)",
    ),
]
