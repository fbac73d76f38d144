"""Sequences of random variables, indexed from 1, and their modes of convergence."""

from lemmacheck.syntax.prelude.entry import Entry, short

_SEQUENCE = "mu in Law(S), X in Int -> S -> Real, L in S -> Real"
_PRODUCT = "prod(g[i](X[i](x)) for i in a..b)"


def _at_least(level: str) -> str:
    return f"eventually({level} <= f[floor(t)] for t in Real)"


NOTIONS = [
    Entry(
        "iid(mu in Law(S), X in Int -> S -> T, nu in Law(T))",
        "all(independent(mu, X, 1, n) for n in Int) and all(follows(mu, X[i], nu) for i in 1..oo)",
        "all(almost(defined(X[i](x)) for x ~ mu) for i in 1..oo)",
    ),
    Entry(
        "factors_out(mu in Law(S), Y in S -> Real, X in Int -> S -> T, a in Int, b in Int)",
        f"""all(all(measurable(g[i]) and integrable(g[i](X[i](x)) for x ~ mu) for i in a..b) implies
                    integrable(Y(x)*{_PRODUCT} for x ~ mu)
                    and E[Y(x)*{_PRODUCT} for x ~ mu] = expect(mu, Y)*prod(E[g[i](X[i](x)) for x ~ mu] for i in a..b)
                for g in Int -> T -> Real)""",
        "defined(expect(mu, Y)) and all(almost(defined(X[i](x)) for x ~ mu) for i in a..b)",
    ),
    Entry(
        "Pair(mu in Law(Real), nu in Law(Real))",
        "Product(ite(k = 1, mu, ite(k = 2, nu, Dirac(0))) for k in Int)",
        "true",
    ),
    short("tends_to(f in Int -> Real, L)", "tends((f[floor(t)] for t in Real), L)"),
    Entry(
        "liminf(f in Int -> Real)",
        f"sup(c for c in Real if {_at_least('c')})",
        f"""eventually(defined(f[floor(t)]) for t in Real)
            and any({_at_least("c")} for c in Real) and any(not {_at_least("c")} for c in Real)""",
    ),
    short(f"tends_almost_surely({_SEQUENCE})", "almost(tends_to((X[n](x) for n in Nat), L(x)) for x ~ mu)"),
    Entry(
        f"tends_in_probability({_SEQUENCE})",
        "all(tends_to((P(abs(X[n](x) - L(x)) > eps for x ~ mu) for n in Nat), 0) for eps in (0, oo))",
    ),
]
