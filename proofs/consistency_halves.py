"""Two fixed leaves, cut at 1/2: both fill up, and the error still does not vanish."""

from lemmacheck import cases, have, keep, lemma, let, pointwise, suppose_not, take, unfold, use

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
HALF = [UNIFORM, f"C in Set(Real); C = {LEFT} or C = {RIGHT}"]
half = lemma(
    "consistency.half-mass",
    "measurable(C) and P(y in C for y ~ Uniform(0, 1)) = 1/2",
    given=f"C in Set(Real); C = {LEFT} or C = {RIGHT}",
    proof=[cases(f"C = {LEFT}")],
    example={"C": LEFT},
)
lemma(
    "consistency.half-occupancy.binomial",
    "N(C, n) ~ Binomial(n, 1/2)",
    given=[HALF, "n in Nat"],
    proof=[use(half, C="C"), unfold("N"), use("iid.count", **DRAWS, B="C", p="1/2")],
    example={**COORDINATES, "C": LEFT},
    example_proof=ARE_IID,
)
frequency = lemma(
    "consistency.half-occupancy.frequency",
    "tends_to((N(C, n)/n for n in Nat), 1/2)",
    given=HALF,
    proof=[use(half, C="C"), unfold("N"), use("iid.frequency", **DRAWS, B="C", p="1/2")],
    example={**COORDINATES, "C": LEFT},
    example_proof=ARE_IID,
)
lemma(
    "consistency.half-occupancy.proportional",
    "tends_to((P(N(C, n) >= c*n) for n in Nat), 1)",
    given=[HALF, "c < 1/2"],
    proof=[
        use(half, C="C"),
        use("iid.follows", **DRAWS),
        use(frequency, C="C"),
        use("convergence.proportion", mu="ℙ", X="(N(C, n) for n in Int)", p="1/2", a=0),
    ],
    example={**COORDINATES, "C": LEFT},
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
    proof=[use("iid.follows", **DRAWS), have("measurable(left[n]) and measurable(right[n])"), keep("left", "right")],
    example=predicting("0"),
    example_proof=ARE_IID,
)
