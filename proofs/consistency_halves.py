"""Two fixed leaves, cut at 1/2: both fill up, and the error still does not vanish."""

from lemmacheck import have, keep, lemma, pointwise, unfold, use

from .consistency_broad import ARE_IID, AVERAGE, COORDINATES, DIAMETER, DRAWS, IDENTITY, UNIFORM

LEFT, RIGHT = "[0, 1/2)", "[1/2, 1]"
# An empty left leaf predicts `u[n]`, and an empty right leaf `v[n]`. Both may depend on the sample.
ANY_DEFAULT = [
    UNIFORM,
    "Y[i] := X[i]",
    AVERAGE,
    "u, v in Int -> Omega -> Real; all(measurable(u[n]) and measurable(v[n]) for n in Int)",
    f"left[n] := average({LEFT}, n, u[n]); right[n] := average({RIGHT}, n, v[n])",
    "mhat(n in Int, x) := ite(x < 1/2, left[n], right[n]); ISE[n] := integral((mhat(n, x) - x)^2, x, 0, 1)",
]
TWO_LEAVES = [ANY_DEFAULT, "all(0 <= u[n] <= 1 and 0 <= v[n] <= 1 for n in Nat)"]
SPELL_OUT = unfold("left", "right", "average", "N", "Y")


def predicting(default: str) -> dict[str, str]:
    return {**COORDINATES, **dict.fromkeys("uv", f"({default} for n in Int for z in Int -> Real)")}


lemma(
    "consistency.half-means",
    "E[X*ind(X < 1/2)]/P(X < 1/2) = 1/4 and E[X*ind(X >= 1/2)]/P(X >= 1/2) = 3/4",
    given="X ~ Uniform(0, 1)",
)
lemma(
    "consistency.half-integrals.each",
    "integral((x - 1/4)^2, x, 0, 1/2) = integral(t^2, t, -1/4, 1/4) = integral((x - 3/4)^2, x, 1/2, 1) = 1/96",
)
lemma("consistency.half-integrals.total", "2/96 = 1/48")

lemma(
    "consistency.half-occupancy.diameter",
    f"diam({LEFT}) = 1/2 and diam({RIGHT}) = 1/2",
    given=DIAMETER,
    proof=[use("diameter.half-open", a=0, b="1/2"), use("diameter.interval", a="1/2", b=1)],
)
for side, C in (("left", LEFT), ("right", RIGHT)):
    lemma(
        f"consistency.half-occupancy.binomial-{side}",
        f"N({C}, n) ~ Binomial(n, 1/2)",
        given=[UNIFORM, "n in Nat"],
        proof=[unfold("N"), use("iid.count", **DRAWS, B=C, p="1/2")],
        example=COORDINATES,
        example_proof=ARE_IID,
    )
    frequency = lemma(
        f"consistency.half-occupancy.frequency-{side}",
        f"tends_to((N({C}, n)/n for n in Nat), 1/2)",
        given=UNIFORM,
        proof=[unfold("N"), use("iid.frequency", **DRAWS, B=C, p="1/2")],
        example=COORDINATES,
        example_proof=ARE_IID,
    )
    lemma(
        f"consistency.half-occupancy.proportional-{side}",
        f"tends_to((P(N({C}, n) >= c*n) for n in Nat), 1)",
        given=[UNIFORM, "c < 1/2"],
        proof=[
            use("iid.follows", **DRAWS),
            use(frequency, X="X"),
            use("convergence.proportion", mu="ℙ", X=f"(N({C}, n) for n in Int)", p="1/2", a=0),
        ],
        example={**COORDINATES, "c": "1/4"},
        example_proof=ARE_IID,
    )

predictions = lemma(
    "consistency.two-leaves-pointwise.predictions",
    "tends_to(left, 1/4) and tends_to(right, 3/4)",
    given=ANY_DEFAULT,
    proof=[
        SPELL_OUT,
        use("iid.cell-average", **DRAWS, B=LEFT, p="1/2", f=IDENTITY, c="1/8", d="u"),
        use("iid.cell-average", **DRAWS, B=RIGHT, p="1/2", f=IDENTITY, c="3/8", d="v"),
    ],
    example=predicting("0"),
    example_proof=ARE_IID,
)
lemma(
    "consistency.two-leaves-pointwise.error",
    "limit(mhat(n, 0.1) - 0.1 for n in Nat) = 1/4 - 0.1 = 0.15",
    given=ANY_DEFAULT,
    proof=[use(predictions, X="X"), keep("left", "right")],
    example=predicting("0"),
    example_proof=ARE_IID,
)

error = lemma(
    "consistency.two-leaf-error",
    "measurable(ISE[n]) and ISE[n] = 1/48 + ((left[n] - 1/4)^2 + (right[n] - 3/4)^2)/2",
    given=[ANY_DEFAULT, "n in Int"],
    proof=[
        use("iid.follows", **DRAWS),
        have("measurable(left[n]) and measurable(right[n])"),
        unfold("ISE", "mhat"),
        keep("left", "right"),
    ],
    example=predicting("0"),
    example_proof=ARE_IID,
)
between = lemma(
    "consistency.two-leaf-predictions",
    "0 <= left[n] <= M and 0 <= right[n] <= M",
    given=[ANY_DEFAULT, "n in Nat; M >= 1; 0 <= u[n] <= M; 0 <= v[n] <= M"],
    proof=[
        SPELL_OUT,
        pointwise(),
        *(
            use(
                "average.between",
                q=f"(X[i] in {C} for i in Int)",
                y="(X[i] for i in Int)",
                d=f"{default}[n]",
                k=f"sum(ind(X[i] in {C}) for i in 1..n)",
                s=f"sum(X[i]*ind(X[i] in {C}) for i in 1..n)",
                lo=0,
                hi="M",
            )
            for C, default in ((LEFT, "u"), (RIGHT, "v"))
        ),
    ],
    example={**predicting("0"), "M": 1},
    example_proof=ARE_IID,
)
bounded = lemma(
    "consistency.two-leaves.bounded",
    "0 <= ISE[n] <= 1",
    given=[TWO_LEAVES, "n in Nat"],
    proof=[keep("ISE", "left", "right"), use(error, n="n"), use(between, M=1)],
    example=predicting("0"),
    example_proof=ARE_IID,
)
surely = lemma(
    "consistency.two-leaves.almost-surely",
    "tends_to(ISE, 1/48)",
    given=TWO_LEAVES,
    proof=[use(predictions, X="X"), unfold("ISE", "mhat"), keep("left", "right")],
    example=predicting("0"),
    example_proof=ARE_IID,
)
IN_MEAN = "tends_to((E[ISE[n]] for n in Nat), 1/48)"
lemma(
    "consistency.two-leaves.in-mean",
    IN_MEAN,
    given=TWO_LEAVES,
    proof=[
        keep("ISE", "left", "right"),
        use(surely, X="X"),
        have(
            "measurable(ISE[n]) and almost(abs(ISE[n]) <= 1)",
            given="n in Nat",
            using=[use(error, n="n"), use(bounded, n="n")],
        ),
        have("E[ISE[n]] >= 0", given="n in Nat", using=[use(error, n="n"), use(bounded, n="n")]),
        use("convergence.bounded", mu="ℙ", X="ISE", L="1/48", a=0, M=1),
    ],
    example=predicting("0"),
    example_proof=ARE_IID,
)
EMPTY = f"N({LEFT}, n) = 0"
wild = lemma(
    "consistency.wild-default",
    "E[ISE[n]] >= 1/4",
    given=[ANY_DEFAULT, "n in Nat; u[n] = 2^n; v[n] = 2^n"],
    proof=[
        use("iid.follows", **DRAWS),
        have(f"{EMPTY} implies left[n] = 2^n"),
        have(f"P({EMPTY}) = (1/2)^n", proof=[unfold("N"), use("iid.count-mass", **DRAWS, B=LEFT, p="1/2", k=0)]),
        keep("ISE", "left", "right", "N"),
        use(error, n="n"),
        have("2^n >= 1"),
        use(between, M="2^n"),
        have(f"2^n*2^n/4*ind({EMPTY}) <= ISE[n] <= 1 + 2^n*2^n"),
        use("expect.dominated", mu="ℙ", f="ISE[n]", g="1 + 2^n*2^n"),
        have(f"E[ISE[n]] >= 2^n*2^n/4*P({EMPTY})"),
    ],
    example=predicting("2^n"),
    example_proof=ARE_IID,
)
persists = lemma(
    "consistency.wild-default-persists",
    f"not {IN_MEAN}",
    given=[ANY_DEFAULT, "all(u[n] = 2^n and v[n] = 2^n for n in Nat)"],
    proof=[
        keep("ISE"),
        have("E[ISE[n]] >= 1/4", given="n in Nat", using=[use(wild, n="n")]),
        have("eventually(1/4 <= E[ISE[floor(t)]] for t in Real)"),
        have(
            "1/4 <= 1/48",
            given=IN_MEAN,
            using=[
                use("tends.order", f="(1/4 for t in Real)", g="(E[ISE[floor(t)]] for t in Real)", L="1/4", K="1/48")
            ],
        ),
    ],
    example=predicting("2^n"),
    example_proof=ARE_IID,
)
lemma(
    "consistency.two-leaves-any-default",
    IN_MEAN,
    given=ANY_DEFAULT,
    expect="refuted",
    example=predicting("2^n"),
    proof=[ARE_IID, use(persists, X="X")],
    title="An empty leaf is rare, but a wild prediction there outweighs its rarity",
)
