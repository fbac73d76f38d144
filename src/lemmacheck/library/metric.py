"""The diameter of a set and the modulus of continuity of a function, for any distance on any space."""

from lemmacheck.library.limits import closely, ev, tends
from lemmacheck.outline import have, lemma, obtain, take, unfold, use

RHO = "rho in S -> S -> Real"
PAIRS = "f in S -> S -> Real; A in Set(S); B in S -> Set(S)"
BELOW = "all(A(u) and B(u, v) implies f(u, v) <= K for u, v in S)"
INNER = "(sup(f(u), B(u)) for u in S)"
lemma(
    "sup.pairs",
    f"f(x, y) <= sup({INNER}, A) <= K",
    given=[PAIRS, "x, y in S; A(x); B(x, y)", "all(B(u, u) for u in A)", BELOW],
    proof=[
        have(
            "sup(f(z), B(z)) <= K",
            given="z in A",
            using=[use("completeness", f="f(z)", A="B(z)", x="z", M="K")],
        ),
        use("completeness", f="f(x)", A="B(x)", x="y", M="K"),
        use("completeness", f=INNER, A="A", x="x", M="K"),
    ],
)

SET = [RHO, "C in Set(S)"]
SPANNED = "all(rho(u, v) <= K for u, v in C)"
OF_SET = {"f": "rho", "A": "C", "B": "(C(v) for u, v in S)", "K": "K"}
lemma(
    "diameter.upper",
    "rho(x, y) <= diameter(rho, C)",
    given=[SET, "has_diameter(rho, C)", "x, y in C"],
    proof=[
        obtain("K in Real", SPANNED, proof=[unfold("has_diameter")]),
        use("sup.pairs", **OF_SET, x="x", y="y"),
        unfold("diameter"),
    ],
    title="No two points of a set are farther apart than its diameter",
)
lemma(
    "diameter.least",
    "has_diameter(rho, C) and diameter(rho, C) <= K",
    given=[SET, "x in C", SPANNED],
    proof=[
        have("has_diameter(rho, C)", proof=[unfold("has_diameter"), take("K")]),
        use("sup.pairs", **OF_SET, x="x", y="x"),
        unfold("diameter"),
    ],
    title="A bound on all distances within a set bounds its diameter",
)
lemma("pseudometric.zero", "rho(x, x) = 0", given=[RHO, "pseudometric(rho); x in S"], proof=[unfold("pseudometric")])
lemma(
    "pseudometric.nonnegative",
    "rho(x, y) >= 0",
    given=[RHO, "pseudometric(rho); x, y in S"],
    proof=[
        unfold("pseudometric"),
        have("rho(x, x) <= rho(x, y) + rho(y, x)"),
        have("rho(x, y) = rho(y, x) and rho(x, x) = 0"),
    ],
    title="Distances are not negative",
)
lemma(
    "diameter.nonnegative",
    "diameter(rho, C) >= 0",
    given=[SET, "pseudometric(rho); has_diameter(rho, C)"],
    proof=[
        obtain("x in S", "C(x)", proof=[unfold("has_diameter")]),
        use("diameter.upper", x="x", y="x"),
        use("pseudometric.zero", x="x"),
    ],
)

FUNCTION = [RHO, "m in S -> Real"]


def varies(r: str, bound: str) -> str:
    return f"all(rho(u, v) <= {r} implies abs(m(u) - m(v)) <= {bound} for u, v in S)"


OF_FUNCTION = {
    "f": "(abs(m(u) - m(v)) for u, v in S)",
    "A": "(true for u in S)",
    "B": "(rho(u, v) <= r for u, v in S)",
    "K": "K",
}
lemma(
    "modulus.upper",
    "abs(m(x) - m(y)) <= modulus(rho, m, r)",
    given=[FUNCTION, "has_modulus(rho, m, r); x, y in S; rho(x, y) <= r"],
    proof=[
        unfold("has_modulus"),
        obtain("K in Real", varies("r", "K")),
        use("sup.pairs", **OF_FUNCTION, x="x", y="y"),
        unfold("modulus"),
    ],
    title="The modulus of continuity bounds the change between nearby points",
)
lemma(
    "modulus.least",
    "has_modulus(rho, m, r) and 0 <= modulus(rho, m, r) <= K",
    given=[FUNCTION, "pseudometric(rho); r >= 0", varies("r", "K")],
    proof=[
        have("all(rho(u, u) <= r for u in S)", using=["pseudometric.zero"]),
        have("has_modulus(rho, m, r)", proof=[unfold("has_modulus"), take("K")]),
        obtain("x in S", "x = x"),
        use("sup.pairs", **OF_FUNCTION, x="x", y="x"),
        unfold("modulus"),
    ],
    title="A bound on the change between nearby points bounds the modulus of continuity",
)
lemma(
    "modulus.monotone",
    "has_modulus(rho, m, r) and 0 <= modulus(rho, m, r) <= modulus(rho, m, s)",
    given=[FUNCTION, "pseudometric(rho); 0 <= r <= s; has_modulus(rho, m, s)"],
    proof=[
        have(
            "abs(m(x) - m(y)) <= modulus(rho, m, s)",
            given="x, y in S; rho(x, y) <= r",
            using=[use("modulus.upper", x="x", y="y", r="s")],
        ),
        use("modulus.least", r="r", K="modulus(rho, m, s)"),
    ],
    title="The modulus of continuity does not decrease",
)
lemma(
    "modulus.within",
    "abs(m(y) - m(x)) <= modulus(rho, m, diameter(rho, C))",
    given=[FUNCTION, "C in Set(S); has_diameter(rho, C); has_modulus(rho, m, diameter(rho, C)); x, y in C"],
    proof=[use("diameter.upper", x="y", y="x"), use("modulus.upper", x="y", y="x", r="diameter(rho, C)")],
    title="Within a set, a function changes by at most its modulus at the diameter",
)
lemma(
    "modulus.small",
    "any(has_modulus(rho, m, r) and modulus(rho, m, r) <= eps for r in (0, oo))",
    given=[FUNCTION, "pseudometric(rho); uniformly_continuous(rho, m); eps > 0"],
    proof=[
        obtain("r in (0, oo)", varies("r", "eps"), proof=[unfold("uniformly_continuous")]),
        use("modulus.least", r="r", K="eps"),
        take("r"),
    ],
    title="A uniformly continuous function has a small modulus at some distance",
)
lemma(
    "modulus.vanishes",
    f"{ev('has_modulus(rho, m, f(t))')} and {tends('modulus(rho, m, f(t))', '0')}",
    given=[
        FUNCTION,
        "f in Real -> Real; pseudometric(rho); uniformly_continuous(rho, m); tends(f, 0)",
        ev("f(t) >= 0"),
    ],
    proof=[
        have(
            ev("has_modulus(rho, m, f(t)) and abs(modulus(rho, m, f(t)) - 0) < eps"),
            given="eps > 0",
            proof=[
                obtain(
                    "s in (0, oo)",
                    "has_modulus(rho, m, s) and modulus(rho, m, s) <= eps/2",
                    using=[use("modulus.small", eps="eps/2")],
                ),
                have(
                    "has_modulus(rho, m, r) and abs(modulus(rho, m, r) - 0) < eps",
                    given="0 <= r <= s",
                    using=[use("modulus.monotone", r="r", s="s")],
                ),
                use("tends.below", f="f", L="0", c="s"),
            ],
        ),
        have(
            ev("has_modulus(rho, m, f(t))"),
            proof=[have(ev("has_modulus(rho, m, f(t)) and abs(modulus(rho, m, f(t)) - 0) < 1"))],
        ),
        have(
            tends("modulus(rho, m, f(t))", "0"),
            proof=closely(
                "modulus(rho, m, f(t))",
                "0",
                have(ev("has_modulus(rho, m, f(t)) and abs(modulus(rho, m, f(t)) - 0) < eps")),
            ),
        ),
    ],
    title="The modulus of a uniformly continuous function vanishes with the distance",
)
lemma(
    "modulus.continuous",
    "uniformly_continuous(rho, m)",
    given=[
        FUNCTION,
        "f in Real -> Real",
        ev("f(t) > 0 and has_modulus(rho, m, f(t))"),
        tends("modulus(rho, m, f(t))", "0"),
    ],
    proof=[
        have(
            f"any({varies('delta', 'eps')} for delta in (0, oo))",
            given="eps > 0",
            proof=[
                use("tends.below", f="(modulus(rho, m, f(t)) for t in Real)", L="0", c="eps"),
                obtain(
                    "s in Real",
                    "f(s) > 0 and has_modulus(rho, m, f(s)) and modulus(rho, m, f(s)) < eps",
                    using=[
                        use(
                            "eventually.somewhere",
                            p="(f(t) > 0 and has_modulus(rho, m, f(t)) and modulus(rho, m, f(t)) < eps for t in Real)",
                        )
                    ],
                ),
                have(
                    "abs(m(x) - m(y)) <= eps",
                    given="x, y in S; rho(x, y) <= f(s)",
                    using=[use("modulus.upper", x="x", y="y", r="f(s)")],
                ),
                take("f(s)"),
            ],
        ),
        unfold("uniformly_continuous"),
    ],
    title="A function whose modulus vanishes is uniformly continuous",
)
lemma(
    "modulus.lipschitz",
    "uniformly_continuous(rho, m) and all(has_modulus(rho, m, r) and modulus(rho, m, r) <= K*r for r in [0, oo))",
    given=[FUNCTION, "pseudometric(rho); K >= 0; all(abs(m(u) - m(v)) <= K*rho(u, v) for u, v in S)"],
    proof=[
        have(
            "has_modulus(rho, m, r) and modulus(rho, m, r) <= K*r",
            given="r >= 0",
            using=[use("modulus.least", r="r", K="K*r")],
        ),
        have(f"any({varies('delta', 'eps')} for delta in (0, oo))", given="eps > 0", proof=[take("eps/(K + 1)")]),
        unfold("uniformly_continuous"),
    ],
    title="The modulus of a Lipschitz function",
)

LINE = "(abs(u - v) for u, v in Real)"
lemma(
    "metric.line",
    f"pseudometric({LINE}) and metric({LINE})",
    proof=[unfold("metric", "pseudometric")],
    title="The real line is a metric space",
)
lemma(
    "diameter.interval",
    f"has_diameter({LINE}, [a, b]) and diameter({LINE}, [a, b]) = b - a",
    given="a <= b",
    proof=[
        use("diameter.least", rho=LINE, C="[a, b]", x="a", K="b - a"),
        use("diameter.upper", rho=LINE, C="[a, b]", x="a", y="b"),
    ],
    title="The diameter of an interval is its length",
)
lemma(
    "distance.squeeze",
    f"{tends('f[floor(t)]', 'L')} and limit(f[n] for n in Nat) = L",
    given=["f, g in Int -> Real", tends("g[floor(t)]", "0"), "all(abs(f[n] - L) <= g[n] for n in Nat)"],
    using=[use("tends.squeeze", f="(f[floor(t)] for t in Real)", g="(g[floor(t)] for t in Real)", L="L")],
    title="A sequence converges if its distance from the limit has a vanishing bound",
)
