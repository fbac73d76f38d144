"""A leaf that shrinks too fast holds too few observations to average their noise away.

An observation is a pair `Z[i]` of a uniform feature and an independent response. The query is 1/2.
"""

from lemmacheck import have, keep, lemma, unfold, use

from .consistency_broad import AVERAGE, DIAMETER, OCCUPANCY

LAW = "Pair(Uniform(0, 1), Normal(0, 1))"
NOISE = [
    f"Z in Int -> Omega -> Int -> Real; iid(Z, {LAW}); X[i] := Z[i][1]; Y[i] := Z[i][2]",
    OCCUPANCY,
    AVERAGE,
]
LEAF = "[1/2, 1/2 + 1/n)"
SHRINKING = [NOISE, f"count[n] := N({LEAF}, n); mhat[n] := average({LEAF}, n, 0)"]
SPELL_OUT = unfold("count", "mhat", "average", "N", "X", "Y")
IN_LEAF = {"mu": "ℙ", "nu": LAW, "X": "Z", "B": f"(z[1] in {LEAF} for z in Int -> Real)", "p": "1/n"}
PAIRS = {
    "Omega": "Int -> Int -> Real",
    "P": f"Product({LAW} for i in Int)",
    "Z": "(z[i] for i in Int for z in Int -> Int -> Real)",
}
ARE_IID = [use("iid.exists", nu=LAW)]
INSTANCE = {"example": {**PAIRS, "n": 2}, "example_proof": ARE_IID}
TAIL = "2*(1 - Phi(1/2))"

mass = lemma(
    "consistency.leaf-mass",
    f"""P(z[1] in {LEAF} for z ~ {LAW}) = 1/n
        and E[ind(A(z[2]))*ind(z[1] in {LEAF}) for z ~ {LAW}] = P(A(y) for y ~ Normal(0, 1))/n""",
    given="n in 2..oo; A in Set(Real); measurable(A)",
    proof=[
        have("0 < 1/n <= 1/2"),
        have(f"P(x in {LEAF} for x ~ Uniform(0, 1)) = 1/n"),
        use(
            "pair.product",
            mu="Uniform(0, 1)",
            nu="Normal(0, 1)",
            f=f"(ind(x in {LEAF}) for x in Real)",
            g="(1 for y in Real)",
        ),
        use(
            "pair.product",
            mu="Uniform(0, 1)",
            nu="Normal(0, 1)",
            f=f"(ind(x in {LEAF}) for x in Real)",
            g="(ind(A(y)) for y in Real)",
        ),
    ],
    example={"n": 2, "A": "[0, 1]"},
)
FAR = "(abs(y) > 1/2 for y in Real)"
MASS = use(mass, n="n", A=FAR)
lemma(
    "consistency.binomial-occupancy.leaf",
    f"all(x in [0, 1] for x in {LEAF}) and diam({LEAF}) = 1/n and limit(1/k for k in Nat) = 0",
    given=[DIAMETER, "n in 2..oo"],
    proof=[have("0 < 1/n <= 1/2"), use("diameter.half-open", a="1/2", b="1/2 + 1/n")],
)
law = lemma(
    "consistency.binomial-occupancy.law",
    "count[n] ~ Binomial(n, 1/n)",
    given=[SHRINKING, "n in 2..oo"],
    proof=[SPELL_OUT, MASS, use("iid.count", **IN_LEAF)],
    **INSTANCE,
)
alone = lemma(
    "consistency.binomial-occupancy.one",
    "P(count[n] = 1) = n*(1/n)*(1 - 1/n)^(n - 1) = (1 - 1/n)^(n - 1)",
    given=[SHRINKING, "n in 2..oo"],
    proof=[SPELL_OUT, MASS, use("iid.count-mass", **IN_LEAF, k=1)],
    **INSTANCE,
)
lemma("consistency.occupancy-limit.limit", "limit((1 - 1/n)^(n - 1), n, oo) = exp(-1)")
above = lemma("consistency.occupancy-limit.above", "(1 - 1/n)^(n - 1) > exp(-1)", given="n in 2..oo")
lemma(
    "consistency.occupancy-tight",
    "E[count[n]] = 1 and P(count[n] >= K) <= 1/K",
    given=[SHRINKING, "n in 2..oo; K > 0"],
    proof=[
        keep("count"),
        use(law, n="n"),
        have("E[count[n]] = 1"),
        have("count[n] >= 0"),
        use("markov", mu="ℙ", X="count[n]", t="K"),
    ],
    example={**PAIRS, "n": 2, "K": 1},
    example_proof=ARE_IID,
)

tail = lemma("consistency.normal-numbers.tail", f"P(abs(y) > 1/2 for y ~ Normal(0, 1)) = {TAIL} ~= 0.617075")
lemma("consistency.normal-numbers.products", f"exp(-1)*0.617075 ~= 0.2270 and exp(-1)*{TAIL} ~= 0.2270")


def lone(event: str):
    """What a leaf with one observation predicts."""
    return use("iid.lone-average", **IN_LEAF, f="(z[2] for z in Int -> Real)", d=0, A=event)


lemma(
    "consistency.single-response.law",
    "P(A(mhat[n]) given count[n] = 1) = P(A(y) for y ~ Normal(0, 1))",
    given=[SHRINKING, "n in 2..oo; A in Set(Real); measurable(A)"],
    proof=[use(alone, n="n"), use(above, n="n"), SPELL_OUT, use(mass, A="A"), lone("A")],
    example={**PAIRS, "n": 2, "A": FAR},
    example_proof=ARE_IID,
)
single = lemma(
    "consistency.single-response.bound",
    "P(abs(mhat[n]) > 1/2) >= P(count[n] = 1)*P(abs(y) > 1/2 for y ~ Normal(0, 1))",
    given=[SHRINKING, "n in 2..oo"],
    proof=[
        use(alone, n="n"),
        SPELL_OUT,
        MASS,
        lone(FAR),
    ],
    **INSTANCE,
)
noisy = lemma(
    "consistency.noisy-leaf",
    f"1 >= P(abs(mhat[n]) > 1/2) >= exp(-1)*{TAIL}",
    given=[SHRINKING, "n in 2..oo"],
    proof=[keep("mhat", "count"), use(single, n="n"), use(alone, n="n"), use(above, n="n"), use(tail)],
    **INSTANCE,
)
NOISY = have(f"1 >= P(abs(mhat[n]) > 1/2) >= exp(-1)*{TAIL}", given="n in 2..oo", using=[use(noisy, n="n")])
lemma(
    "consistency.shrinking-leaf.liminf",
    f"liminf(P(abs(mhat[n]) > 1/2) for n in Int) >= exp(-1)*{TAIL} > 0",
    given=SHRINKING,
    proof=[
        keep("mhat"),
        NOISY,
        use("liminf.at-least", f="(P(abs(mhat[n]) > 1/2) for n in Int)", K=f"exp(-1)*{TAIL}", M=1),
    ],
    example=PAIRS,
    example_proof=ARE_IID,
)
inconsistent = lemma(
    "consistency.shrinking-leaf.inconsistent",
    "not tends_in_probability(mhat, 0)",
    given=SHRINKING,
    proof=[
        have(
            "P(abs(mhat[n] - 0) > eps) >= 0",
            given="n in 2..oo; eps > 0",
            proof=[SPELL_OUT, MASS, lone("(abs(y - 0) > eps for y in Real)")],
        ),
        keep("mhat"),
        have(f"P(abs(mhat[n] - 0) > 1/2) >= exp(-1)*{TAIL}", given="n in 2..oo", proof=[use(noisy, n="n")]),
        use("convergence.stays-away", mu="ℙ", X="mhat", L=0, eps="1/2", c=f"exp(-1)*{TAIL}"),
    ],
    example=PAIRS,
    example_proof=ARE_IID,
)
lemma(
    "consistency.mistake-diameter",
    "tends_in_probability(mhat, 0)",
    given=[
        NOISE,
        DIAMETER,
        "C in Real -> Set(Real); all(1/2 in C(r) and measurable(C(r)) for r in (0, 1))",
        "mhat[n] := average(C(1/n), n, 0); tends_to((diam(C(1/n)) for n in Nat), 0)",
    ],
    expect="refuted",
    example={**PAIRS, "C": "([1/2, 1/2 + r) for r in Real)"},
    proof=[
        ARE_IID,
        keep("diam"),
        have(
            "diam(C(1/n)) = 1/n",
            given="n in 2..oo",
            proof=[unfold("diam"), use("diameter.half-open", a="1/2", b="1/2 + 1/n")],
        ),
        use("tends.same", f="(diam(C(1/floor(t))) for t in Real)", g="(1/floor(t) for t in Real)", L=0),
        use(inconsistent, Z="Z"),
        unfold("mhat"),
    ],
    title="A vanishing diameter does not make the prediction consistent",
)
