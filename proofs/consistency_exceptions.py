"""What a constant regression function changes, and what a growing occupancy does not."""

from lemmacheck import have, keep, lemma, unfold, use

from .consistency_broad import ARE_IID, AVERAGE, COORDINATES, DRAWS, IDENTITY, UNIFORM
from .consistency_shrinking import LEAF

CONSTANT = "S in Space; C in Set(S); m in S -> Real; all(m(x) = c for x in C)"
lemma(
    "consistency.constant-leaf.population",
    "E[m(X) given X in C] = c",
    given=[CONSTANT, "X in Random(S); measurable(C); measurable(m); P(X in C) > 0"],
    proof=[use("expect.given-event", mu="ℙ", p="X in C", Y="m(X)", K=0)],
    example={"P": "Dirac(0)", "X": "(x for x in Real)", "C": "[0, 1]", "m": "(x*ind(x > 1) for x in Real)", "c": 0},
)
lemma(
    "consistency.constant-leaf.sample",
    "sum(m(x[i])*ind(x[i] in C) for i in 1..n)/sum(ind(x[i] in C) for i in 1..n) = c",
    given=[CONSTANT, "n in Nat; x in Int -> S; sum(ind(x[i] in C) for i in 1..n) > 0"],
    proof=[have("sum(m(x[i])*ind(x[i] in C) for i in 1..n) = c*sum(ind(x[i] in C) for i in 1..n)")],
    example={"n": 1, "x": "(0 for i in Int)", "C": "[0, 1]", "m": "(0 for x in Real)", "c": 0},
)

NOISELESS = [UNIFORM, "Y[i] := c", AVERAGE, f"mhat[n] := average({LEAF}, n, 0)"]
empty = lemma(
    "consistency.empty-leaf",
    "P(abs(mhat[n] - c) > 1/2) >= 1/4",
    given=[NOISELESS, "n in 2..oo; c = 1"],
    proof=[
        use("iid.follows", **DRAWS),
        have("0 < 1/n <= 1/2"),
        use("iid.count-mass", **DRAWS, B=LEAF, p="1/n", k=0),
        have(f"P(abs(mhat[n] - c) > 1/2) >= P(N({LEAF}, n) = 0)"),
        have("(1 - 1/n)^n >= 1/4"),
    ],
    example={**COORDINATES, "n": 2, "c": 1},
    example_proof=ARE_IID,
)
persists = lemma(
    "consistency.empty-leaf-persists",
    "not tends_in_probability(mhat, c)",
    given=[NOISELESS, "c = 1"],
    proof=[
        use("iid.follows", **DRAWS),
        have("measurable(mhat[n])", given="n in 2..oo"),
        keep("mhat"),
        have("P(abs(mhat[n] - c) > 1/2) >= 1/4", given="n in 2..oo", using=[use(empty, n="n")]),
        use("convergence.stays-away", mu="ℙ", X="mhat", L="c", eps="1/2", c="1/4"),
    ],
    example={**COORDINATES, "c": 1},
    example_proof=ARE_IID,
)
lemma(
    "consistency.noiseless-empty-leaf",
    "tends_in_probability(mhat, c)",
    given=NOISELESS,
    expect="refuted",
    example={**COORDINATES, "c": 1},
    proof=[ARE_IID, use(persists, X="X")],
    title="Without noise, a leaf that is often empty still errs",
)
SIZE = "sum(ind(true) for i in 1..n)"
MEAN = f"(ite({SIZE} > 0, sum(z[i]*ind(true) for i in 1..n)/{SIZE}, 0) for n in Int for z in Int -> Real)"
lemma(
    "consistency.mistake-occupancy",
    "tends_in_probability(mhat, x)",
    given=[
        [UNIFORM, "Y[i] := X[i]", AVERAGE, "0 <= x <= 1"],
        "C in Int -> Set(Real); all(C[n](x) and measurable(C[n]) for n in Nat); diverges(N(C[n], n) for n in Nat)",
        "mhat[n] := average(C[n], n, 0)",
    ],
    expect="refuted",
    example={**COORDINATES, "x": "1/5", "C": "(true for n in Int for y in Real)"},
    proof=[
        ARE_IID,
        unfold("mhat", "average", "N", "Y"),
        use("iid.follows", mu="P", nu="Uniform(0, 1)"),
        use(
            "iid.cell-average",
            mu="P",
            nu="Uniform(0, 1)",
            B="(true for y in Real)",
            p=1,
            f=IDENTITY,
            c="1/2",
            d="(0 for n in Int for z in Int -> Real)",
        ),
        use("convergence.elsewhere", mu="P", X=MEAN, c="1/2", d="x", a=1),
    ],
    title="A growing occupancy does not make the prediction consistent",
)
