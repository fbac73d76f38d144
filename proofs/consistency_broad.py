"""A leaf that never shrinks keeps its bias, however many observations it holds.

The features are uniform on [0, 1] and each response is its feature, so the regression function is the identity.
"""

from lemmacheck import have, keep, lemma, unfold, use

DIAMETER = "diam(C in Set(Real)) := diameter((abs(y - z) for y, z in Real), C)"
OCCUPANCY = "N(C in Set(Real), n in Int) := sum(ind(X[i] in C) for i in 1..n)"
# The prediction of a leaf `C` from `n` observations, which is `d` if the leaf is empty.
AVERAGE = "average(C in Set(Real), n in Int, d) := ite(N(C, n) > 0, sum(Y[i]*ind(X[i] in C) for i in 1..n)/N(C, n), d)"
UNIFORM = ["X in Int -> Omega -> Real; iid(X, Uniform(0, 1))", OCCUPANCY]
ONE_LEAF = [UNIFORM, "Xbar[n] := sum(X[i] for i in 1..n)/n; ISE[n] := integral((Xbar[n] - x)^2, x, 0, 1)"]
DRAWS = {"mu": "ℙ", "nu": "Uniform(0, 1)"}
IDENTITY = "(y for y in Real)"

# The hypotheses hold for the coordinates of a product space.
COORDINATES = {
    "Omega": "Int -> Real",
    "P": "Product(Uniform(0, 1) for i in Int)",
    "X": "(z[i] for i in Int for z in Int -> Real)",
}
ARE_IID = [use("iid.exists", nu="Uniform(0, 1)")]

lemma("consistency.twelfth.square", "integral((1/2 - x)^2, x, 0, 1) = 1/12")
lemma("consistency.twelfth.cross-term", "integral(2*(c - 1/2)*(1/2 - x), x, 0, 1) = 0")
identity = lemma("consistency.ise-identity", "integral((c - x)^2, x, 0, 1) = (c - 1/2)^2 + 1/12")
lemma(
    "consistency.sample-mean.diameter", "diam([0, 1]) = 1", given=DIAMETER, using=[use("diameter.interval", a=0, b=1)]
)
lemma(
    "consistency.sample-mean.occupancy",
    "N([0, 1], n) = n",
    given=[UNIFORM, "n in Nat"],
    example=COORDINATES,
    example_proof=ARE_IID,
)
lemma(
    "consistency.sample-mean.mean",
    "E[X[i]] = 1/2",
    given=[UNIFORM, "i in 1..oo"],
    example={**COORDINATES, "i": 1},
    example_proof=ARE_IID,
)
sample_mean = lemma(
    "consistency.sample-mean.limit",
    "tends_to(Xbar, 1/2) and tends_to((Xbar[n] - x for n in Nat), 1/2 - x)",
    given=ONE_LEAF,
    proof=[use("strong-law", **DRAWS, g=IDENTITY)],
    example=COORDINATES,
    example_proof=ARE_IID,
)
lemma(
    "consistency.one-leaf-pointwise.inconsistent",
    "not tends_in_probability(Xbar, x)",
    given=[ONE_LEAF, "x != 1/2"],
    proof=[
        use(sample_mean, x="x"),
        use("iid.follows", **DRAWS),
        use("convergence.elsewhere", mu="ℙ", X="Xbar", c="1/2", d="x", a=1),
    ],
    example=COORDINATES,
    example_proof=ARE_IID,
)
lemma(
    "consistency.one-leaf-pointwise.error",
    "limit(Xbar[n] - 0.2 for n in Nat) = 0.3",
    given=ONE_LEAF,
    proof=[use(sample_mean, x="0.2")],
    example=COORDINATES,
    example_proof=ARE_IID,
)
lemma(
    "consistency.one-leaf",
    "tends_to(ISE, 1/12)",
    given=ONE_LEAF,
    proof=[use(sample_mean, x=0), keep("Xbar")],
    example=COORDINATES,
    example_proof=ARE_IID,
)
lemma(
    "consistency.one-leaf-exact",
    "E[ISE[n]] = 1/12 + 1/(12*n)",
    given=[ONE_LEAF, "n in 1..oo"],
    proof=[
        use("iid.follows", **DRAWS),
        have(
            "E[(Xbar[n] - 1/2)^2] = 1/(12*n)",
            proof=[unfold("Xbar"), use("iid.mean-square", **DRAWS, g=IDENTITY, c="1/2")],
        ),
        have("ISE[n] = (Xbar[n] - 1/2)^2 + 1/12", proof=[keep("Xbar")]),
        have("measurable(ISE[n])"),
        use("expect.affine", mu="ℙ", f="ISE[n]", g="(Xbar[n] - 1/2)^2", c=1, d="1/12"),
    ],
    example={**COORDINATES, "n": 1},
    example_proof=ARE_IID,
)
