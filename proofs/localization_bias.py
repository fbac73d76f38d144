"""A small cell has a small bias: the modulus of continuity at its diameter bounds it.

The feature space `S` is any space with a distance `rho`, so any part of a Euclidean space will do.
"""

from lemmacheck import have, lemma, obtain, unfold, use

SPACE = "S in Space; rho in S -> S -> Real; pseudometric(rho); diam(A in Set(S)) := diameter(rho, A)"
FUNCTION = [SPACE, "m in S -> Real; omega(r) := modulus(rho, m, r)"]
HOLDS_QUERY = "x in C and has_diameter(rho, C) and has_modulus(rho, m, diam(C))"
LEAF = [FUNCTION, "C in Set(S); x in S", HOLDS_QUERY]
CONTINUOUS = [FUNCTION, "uniformly_continuous(rho, m)"]
BOUNDED = [FUNCTION, "all(abs(m(u)) <= M for u in S)"]
SHRINKING = "D in Int -> Random; all(D[n] >= 0 for n in Nat); tends_in_probability(D, 0)"
SPELL_OUT = unfold("diam", "omega")

# The hypotheses hold for the identity on the real line, and the leaf [0, 1].
LINE = {"S": "Real", "rho": "(abs(u - v) for u, v in Real)", "m": "(u for u in Real)"}
CLIPPED = {**LINE, "m": "(min(abs(u), 1) for u in Real)", "M": 1}
UNIT_LEAF = {**LINE, "C": "[0, 1]", "x": 0}
ON_LINE = [SPELL_OUT, use("metric.line"), use("modulus.lipschitz", rho="rho", m="m", K="1")]
ON_UNIT_LEAF = [ON_LINE, use("diameter.interval", a="0", b="1"), have("has_modulus(rho, m, diameter(rho, [0, 1]))")]

in_leaf = lemma(
    "localization.in-leaf",
    "all(abs(m(y) - m(x)) <= omega(diam(C)) for y in C)",
    given=LEAF,
    proof=[
        SPELL_OUT,
        have(
            "abs(m(y) - m(x)) <= modulus(rho, m, diameter(rho, C))",
            given="y in C",
            using=[use("modulus.within", x="x", y="y")],
        ),
    ],
    example=UNIT_LEAF,
    example_proof=ON_UNIT_LEAF,
    title="Within a leaf, the regression function stays close to its value at the query",
)

LEAF_BIAS = """abs(E[m(X) given X in C for X ~ mu] - m(x)) <= E[abs(m(X) - m(x)) given X in C for X ~ mu]
                                                           <= omega(diam(C))"""
DESIGN = "mu in Law(S); measurable(m); measurable(C); P(X in C for X ~ mu) > 0"
leaf_bias = lemma(
    "localization.modulus-bias.fixed-cell",
    LEAF_BIAS,
    given=[LEAF, DESIGN],
    proof=[use(in_leaf, x="x"), use("expect.given-event", Y="m", p="C", c="m(x)", K="omega(diam(C))")],
    example={**UNIT_LEAF, "mu": "Uniform(0, 1)"},
    example_proof=ON_UNIT_LEAF,
    title="The bias of a leaf is at most the modulus of continuity at its diameter",
)
SURE_LEAF = {**LINE, "P": "Uniform(0, 1)", "C": "([0, 1] for u in Real)", "x": "(0 for u in Real)"}
RANDOM_LEAF = [FUNCTION, "C in Random(Set(S)); x in Random(S)", HOLDS_QUERY]
lemma(
    "localization.modulus-bias.independent-cell",
    LEAF_BIAS,
    given=[RANDOM_LEAF, DESIGN],
    using=[leaf_bias],
    example={**SURE_LEAF, "mu": "Uniform(0, 1)"},
    example_proof=ON_UNIT_LEAF,
    title="The same for a random cell and query, with the feature drawn independently of them",
)
lemma(
    "localization.modulus-bias.conditional",
    """abs(E[ind(X in C)*m(X) given Z]/P(X in C given Z) - m(x))
           <= E[ind(X in C)*abs(m(X) - m(x)) given Z]/P(X in C given Z)
           <= omega(diam(C))""",
    given=[
        RANDOM_LEAF,
        "T in Space; Z in Random(T); X in Random(S)",
        "determined(m(x), Z); determined(omega(diam(C)), Z)",
        "measurable(X in C); P(X in C given Z) > 0",
        "integrable(m(X)); integrable(m(x)); integrable(omega(diam(C)))",
    ],
    proof=[
        have("X in C implies abs(m(X) - m(x)) <= omega(diam(C))", using=[in_leaf]),
        use("regression.given-event", mu="ℙ", Z="Z", Y="m(X)", W="m(x)", p="X in C", K="omega(diam(C))"),
    ],
    example={**SURE_LEAF, "X": "(u for u in Real)", "T": "Real", "Z": "(0 for u in Real)"},
    example_proof=[
        ON_UNIT_LEAF,
        use("regression.same", mu="P", Z="Z", Y="(ind(u in [0, 1]) for u in Real)", W="(1 for u in Real)"),
        use("regression.constant", mu="P", Z="Z", c="1"),
        use("determined.constant"),
    ],
    title="The same given whatever determines the cell and the query, with any dependence",
)

lemma(
    "localization.modulus-vanishes.monotone",
    "omega(r) <= omega(s)",
    given=[FUNCTION, "0 <= r <= s; has_modulus(rho, m, s)"],
    using=[use("modulus.monotone", r="r", s="s")],
    example={**LINE, "r": 1, "s": 2},
    example_proof=ON_LINE,
    title="The modulus does not decrease",
)
VANISHES = "limit_right(omega(r), r, 0) = 0"
vanishes = lemma(
    "localization.modulus-vanishes.if-continuous",
    VANISHES,
    given=CONTINUOUS,
    proof=[SPELL_OUT, use("modulus.vanishes", f="(0 + 1/t for t in Real)")],
    example=LINE,
    example_proof=ON_LINE,
    title="The modulus of a uniformly continuous function vanishes at 0",
)
lemma(
    "localization.modulus-vanishes.only-if-continuous",
    "uniformly_continuous(rho, m)",
    given=[FUNCTION, VANISHES],
    proof=[SPELL_OUT, use("modulus.continuous", f="(0 + 1/t for t in Real)")],
    example=LINE,
    example_proof=[ON_LINE, use("modulus.vanishes", rho="rho", m="m", f="(0 + 1/t for t in Real)")],
    title="A function whose modulus vanishes at 0 is uniformly continuous",
)
lemma(
    "localization.modulus-vanishes.surely",
    "limit(omega(D[n]) for n in Nat) = 0",
    given=[CONTINUOUS, "all(D[n] >= 0 for n in Nat); limit(D[n] for n in Nat) = 0"],
    proof=[SPELL_OUT, use("modulus.vanishes", f="(D[floor(t)] for t in Real)")],
    example={**LINE, "D": "(1/2^n for n in Int)"},
    example_proof=ON_LINE,
    title="Shrinking cells have a vanishing bias bound",
)

bounded = lemma(
    "localization.expected-modulus.bounded",
    "0 <= omega(r) <= 2*M",
    given=[BOUNDED, "r >= 0"],
    using=[use("modulus.least", r="r", K="2*M")],
    example=CLIPPED,
    example_proof=[use("metric.line")],
    title="The modulus of a bounded function",
)
split = lemma(
    "localization.expected-modulus.split",
    "E[omega(D)] <= omega(delta) + 2*M*P(D > delta)",
    given=[BOUNDED, "D in Random; D >= 0; delta > 0"],
    proof=[
        use(bounded, r="delta"),
        have(
            "0 <= omega(r) <= omega(delta) + 2*M*ind(r > delta)",
            given="r >= 0",
            proof=[
                use(bounded, r="r"),
                have("r <= delta implies omega(r) <= omega(delta)", using=["modulus.monotone"]),
            ],
        ),
        have("has_modulus(rho, m, r)", given="r >= 0", using=[use(bounded, r="r")]),
    ],
    example={**CLIPPED, "P": "Uniform(0, 1)", "D": "(1 for u in Real)"},
    example_proof=[use("metric.line")],
    title="The expected bias bound, split at a diameter",
)

SMALL = obtain(
    "s in (0, oo)",
    "has_modulus(rho, m, s) and modulus(rho, m, s) <= eps/2",
    using=[use("modulus.small", eps="eps/2")],
)
POINTS = {"P": "Uniform(0, 1)", "D": "(0 for n in Int for u in Real)"}
RARELY = "(P(abs(D[floor(t)] - 0) > s) for t in Real)"
lemma(
    "localization.modulus-vanishes.in-probability",
    "limit(P(omega(D[n]) > eps) for n in Nat) = 0",
    given=[CONTINUOUS, "all(has_modulus(rho, m, r) for r in [0, oo))", SHRINKING, "eps > 0"],
    proof=[
        SPELL_OUT,
        SMALL,
        have("modulus(rho, m, r) <= eps", given="0 <= r <= s", using=[use("modulus.monotone", r="r", s="s")]),
        unfold("tends_in_probability"),
        have(f"tends({RARELY}, 0)"),
        have("eventually(0 <= P(modulus(rho, m, D[floor(t)]) > eps) <= P(abs(D[floor(t)] - 0) > s) for t in Real)"),
        use("tends.squeeze", f="(P(modulus(rho, m, D[floor(t)]) > eps) for t in Real)", g=RARELY, L="0"),
    ],
    example={**LINE, **POINTS, "eps": 1},
    example_proof=[ON_LINE, unfold("tends_in_probability")],
    title="Cells that shrink in probability have a bias bound that vanishes in probability",
)
lemma(
    "localization.expected-modulus.limit",
    "limit(E[omega(D[n])] for n in Nat) = 0",
    given=[BOUNDED, "uniformly_continuous(rho, m)", SHRINKING],
    proof=[
        have("has_modulus(rho, m, r) and omega(r) >= 0", given="r >= 0", using=[use(bounded, r="r")]),
        have(
            "eventually(abs(E[omega(D[floor(t)])] - 0) < eps for t in Real)",
            given="eps > 0",
            proof=[
                SMALL,
                unfold("tends_in_probability"),
                have(f"tends({RARELY}, 0)"),
                have("eventually(2*M*P(abs(D[floor(t)] - 0) > s) < eps/2 for t in Real)"),
                have(
                    "0 <= E[omega(D[n])] <= omega(s) + 2*M*P(abs(D[n] - 0) > s)",
                    given="n in Nat; integrable(omega(D[n]))",
                    using=[use(split, D="D[n]", delta="s")],
                ),
            ],
        ),
        have("tends((E[omega(D[floor(t)])] for t in Real), 0)", proof=[unfold("tends")]),
    ],
    example={**CLIPPED, **POINTS},
    example_proof=[ON_LINE, unfold("tends_in_probability")],
    title="The expected bias bound vanishes",
)

RADIUS = "1/(2 + abs(n))"
lemma(
    "localization.mistake-no-continuity",
    "limit(E[m(X) given X in C[n] for X ~ mu] - m(x) for n in Nat) = 0",
    given=[
        BOUNDED,
        "mu in Law(S); measurable(m); x in S; C in Int -> Set(S)",
        "all(x in C[n] and measurable(C[n]) and P(X in C[n] for X ~ mu) > 0 for n in Nat)",
        "limit(diam(C[n]) for n in Nat) = 0",
    ],
    expect="refuted",
    example={
        **LINE,
        "m": "(ind(u >= 1/2) for u in Real)",
        "M": 1,
        "mu": "Uniform(0, 1)",
        "x": "1/2",
        "C": f"([1/2 - {RADIUS}, 1/2 + {RADIUS}] for n in Int)",
    },
    proof=[
        use("metric.line"),
        have(
            f"has_diameter(rho, C[n]) and diam(C[n]) = 2*{RADIUS}",
            given="n in Int",
            using=[use("diameter.interval", a=f"1/2 - {RADIUS}", b=f"1/2 + {RADIUS}")],
        ),
        have(
            """P(X in [1/2 - r, 1/2 + r] for X ~ mu) = 2*r
               and E[ite(X in [1/2 - r, 1/2 + r], m(X), 0) for X ~ mu] = r""",
            given="0 < r <= 1/2",
        ),
        have("P(X in C[n] for X ~ mu) > 0 and E[m(X) given X in C[n] for X ~ mu] = 1/2", given="n in Int"),
        use("distance.squeeze", f="(diam(C[n]) for n in Int)", g=f"(2*{RADIUS} for n in Int)", L="0"),
        use(
            "distance.squeeze",
            f="(E[m(X) given X in C[n] for X ~ mu] - m(x) for n in Int)",
            g="(0 for n in Int)",
            L="-1/2",
        ),
    ],
    title="Without continuity, a shrinking cell may keep its bias",
)
