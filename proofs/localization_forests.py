"""From a leaf to a forest: weighted means of the regression function over nearby points."""

from lemmacheck import have, keep, lemma, use

from .localization_bias import FUNCTION, LEAF, ON_UNIT_LEAF, UNIT_LEAF, in_leaf

NOISE = {"P": "Uniform(0, 1)", "T": "Real", "Z": "(u for u in Real)"}
lemma(
    "localization.honest-mean",
    "E[sum(W[i]*Y[i] for i in 1..n) given Z] = sum(W[i]*m(X[i]) for i in 1..n)",
    given=[
        "S in Space; m in S -> Real; n in Nat; X in Int -> Random(S); W, Y in Int -> Random",
        "T in Space; Z in Random(T); all(determined(W[i], Z) for i in 1..n)",
        "all(integrable(W[i]*Y[i]) for i in 1..n)",
        "all(E[Y[i] given Z] = m(X[i]) for i in 1..n)",
    ],
    proof=[
        have(
            "E[W[i]*Y[i] given Z] = W[i]*m(X[i])",
            given="i in 1..n",
            proof=[have("E[Y[i] given Z] = m(X[i])"), use("regression.known", mu="ℙ", Z="Z", W="W[i]", Y="Y[i]")],
        ),
        use("almost.throughout", mu="ℙ", a="1", b="n", p="(E[W[i]*Y[i] given Z] = W[i]*m(X[i]) for i in Int)"),
        use("regression.sum", mu="ℙ", Z="Z", f="(W[i]*Y[i] for i in Int)", a="1", b="n"),
    ],
    example={**NOISE, "n": 2, "S": "Real", "m": "(0 for u in Real)", "Y": "(0 for i in Int for u in Real)"},
    example_proof=[use("regression.constant", mu="P", Z="Z", c="0"), use("determined.constant")],
    title="Weights that do not look at the responses average the regression function",
)

SAMPLE = "n in Nat; X in Int -> S"
TREE = [LEAF, SAMPLE, "W in Int -> Real; sum(W[i] for i in 1..n) = 1", "all(W[i] != 0 implies X[i] in C for i in 1..n)"]
TREE_BIAS = "abs(sum(W[i]*m(X[i]) for i in 1..n) - m(x))"
SPREAD = "sum(W[i]*abs(m(X[i]) - m(x)) for i in 1..n)"
TWO_POINTS = {**UNIT_LEAF, "n": 2, "X": "(2 - i for i in Int)"}
tree = lemma(
    "localization.tree-bias",
    f"{TREE_BIAS} <= {SPREAD} <= omega(diam(C))",
    given=[TREE, "all(W[i] >= 0 for i in 1..n)"],
    proof=[
        use(in_leaf, x="x"),
        use(
            "average.close",
            a="1",
            b="n",
            w="W",
            f="(m(X[i]) for i in Int)",
            c="m(x)",
            K="(omega(diam(C)) for i in Int)",
        ),
    ],
    example={**TWO_POINTS, "W": "(1/2 for i in Int)"},
    example_proof=ON_UNIT_LEAF,
    title="The bias of one tree",
)
lemma(
    "localization.mistake-signed-weights",
    f"{TREE_BIAS} <= omega(diam(C))",
    given=TREE,
    expect="refuted",
    example={**TWO_POINTS, "W": "(ite(i = 1, 2, -1) for i in Int)"},
    proof=[ON_UNIT_LEAF, have("modulus(rho, m, diameter(rho, C)) <= 1")],
    title="Weights of both signs extrapolate",
)

FOREST = [
    FUNCTION,
    SAMPLE,
    "x in S; B in Nat; C in Int -> Set(S)",
    "v in Int -> Real; all(v[b] >= 0 for b in 1..B); sum(v[b] for b in 1..B) = 1",
    "all(x in C[b] and has_diameter(rho, C[b]) and has_modulus(rho, m, diam(C[b])) for b in 1..B)",
    "all(sum(W[b, i] for i in 1..n) = 1 for b in 1..B)",
    "all(W[b, i] >= 0 and (W[b, i] != 0 implies X[i] in C[b]) for b in 1..B for i in 1..n)",
]
PREDICTION = "sum(W[b, i]*m(X[i]) for i in 1..n)"
FOREST_BIAS = f"abs(sum(v[b]*{PREDICTION} for b in 1..B) - m(x))"
MEAN_BOUND = "sum(v[b]*omega(diam(C[b])) for b in 1..B)"
BOUNDS = "(omega(diam(C[b])) for b in Int)"
TWO_TREES = {
    **TWO_POINTS,
    "B": 2,
    "C": "([0, 1] for b in Int)",
    "v": "(1/2 for b in Int)",
    "W": "(ind(i = b) for b, i in Int)",
}
forest = lemma(
    "localization.forest-bias.average",
    f"{FOREST_BIAS} <= {MEAN_BOUND}",
    given=FOREST,
    proof=[
        keep("omega", "diam"),
        have(
            f"abs({PREDICTION} - m(x)) <= omega(diam(C[b]))",
            given="b in 1..B",
            using=[use(tree, C="C[b]", W="(W[b, i] for i in Int)")],
        ),
        use("average.close", a="1", b="B", w="v", f=f"({PREDICTION} for b in Int)", c="m(x)", K=BOUNDS),
    ],
    example=TWO_TREES,
    example_proof=ON_UNIT_LEAF,
    title="The bias of a forest is at most the average of its trees' bounds",
)
lemma(
    "localization.forest-bias.common-diameter",
    f"{FOREST_BIAS} <= {MEAN_BOUND} <= omega(r)",
    given=[FOREST, "has_modulus(rho, m, r); all(diam(C[b]) <= r for b in 1..B)"],
    proof=[
        use(forest, x="x"),
        have(
            "omega(diam(C[b])) <= omega(r)",
            given="b in 1..B",
            proof=[use("diameter.nonnegative", C="C[b]"), use("modulus.monotone", r="diam(C[b])", s="r")],
        ),
        use("average.at-most", a="1", b="B", w="v", f=BOUNDS, c="omega(r)"),
    ],
    example={**TWO_TREES, "r": 1},
    example_proof=ON_UNIT_LEAF,
    title="The bias of a forest whose leaves are all small",
)
