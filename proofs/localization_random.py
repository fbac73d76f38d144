"""Localization in probability: balanced cuts, on coordinates that a random rule does not neglect."""

from lemmacheck import have, keep, lemma, pointwise, unfold, use

from .localization_counts import ADAPTED, ALWAYS, ALWAYS_CUT, each_tail, union, union_limit
from .localization_paths import GOOD_BOUND, cuts, good, good_limit, sides
from .localization_widths import BALANCE

RANDOM_PATH = [
    ADAPTED,
    BALANCE,
    "a in Int -> Random; w in Int -> Int -> Random",
    "D := diam(box((a[j] for j in Int), (w[L, j] for j in Int), d), d)",
    cuts("L"),
]
STARVED = "any(N(j) < p[j]*L/2 for j in 1..d)"
RISK = "sum(exp(-p[j]*L/8) for j in 1..d)"
AT_OUTCOME = {"a": "(a[j] for l, j in Int)", "w": "w", "I": "I"}
HALVED = {**ALWAYS, "eta": "1/2", "w": "(2^-l for l, j in Int for u in Real)"}

small = lemma(
    "localization.diameter-tail",
    f"P(D > eps) <= {RISK}",
    given=[RANDOM_PATH, f"eps >= {GOOD_BOUND}"],
    proof=[
        have(
            f"D > eps implies {STARVED}",
            proof=[
                pointwise(),
                have(
                    f"D <= {GOOD_BOUND}", given=f"all(N(j) >= p[j]*L/2 for j in 1..d)", using=[use(good, **AT_OUTCOME)]
                ),
            ],
        ),
        use(union, I="I"),
        use("expect.below", mu="ℙ", Y="ind(D > eps)", W=f"ind({STARVED})"),
    ],
    example={**HALVED, "eps": 2},
    example_proof=ALWAYS_CUT,
    title="The cell is small, but for an exponentially small probability",
)

lemma(
    "localization.in-probability",
    "limit(P(D(n) > eps) for n in Nat) = 0",
    given=[
        BALANCE,
        "eps > 0; d in Nat; p in Int -> Real; all(0 < p[j] <= 1 for j in 1..d)",
        "L in Int -> Nat; diverges(L[n] for n in Nat)",
        "T in Space; H in Int -> Int -> Random(T); a in Int -> Int -> Random; I, w in Int -> Int -> Int -> Random",
        "D(n in Int) := diam(box((a[n, j] for j in Int), (w[n, L[n], j] for j in Int), d), d)",
        "all(I[n, l, j] in {0, 1} for n in Nat for j in 1..d for l in 1..L[n])",
        "all(determined(I[n, k, j], H[n, l]) for n in Nat for j in 1..d for l in 1..L[n] for k in 1..l - 1)",
        "all(P(I[n, l, j] = 1 given H[n, l]) >= p[j] for n in Nat for j in 1..d for l in 1..L[n])",
        "all(0 <= w[n, 0, j] <= 1 for n in Nat for j in 1..d)",
        """all(ite(I[n, l, j] = 1, 0 <= w[n, l, j] <= (1 - eta)*w[n, l - 1, j], w[n, l, j] = w[n, l - 1, j])
               for n in Nat for j in 1..d for l in 1..L[n])""",
    ],
    proof=[
        have(
            "0 <= P(D(n) > eps) <= sum(exp(-p[j]*L[n]/8) for j in 1..d)",
            given="n in Nat; integrable(ind(D(n) > eps)); eps >= sqrt(sum((1 - eta)^(p[j]*L[n]) for j in 1..d))",
            using=[use(small, H="H[n]", I="I[n]", a="a[n]", w="w[n]", L="L[n]")],
        ),
    ],
    title="Cells localize in probability as the depth grows",
)

THIRTY = "d = 2; L = 30; p[1] = 1/3; p[2] = 2/3"
THIRDS = {"d": 2, "L": 30, "p": "(j/3 for j in Int)"}
lemma(
    "localization.thirty-levels.counts",
    "P(N(1) < 5) <= exp(-1.25) and P(N(2) < 10) <= exp(-2.5)",
    given=[ADAPTED, THIRTY],
    proof=[use(each_tail, j="1"), use(each_tail, j="2")],
    example={**ALWAYS, **THIRDS},
    example_proof=ALWAYS_CUT,
    title="The split counts after thirty levels",
)
lemma(
    "localization.thirty-levels.numbers",
    """1 - exp(-1.25) - exp(-2.5) ~= 0.63141 and (3/4)^5 ~= 0.2373 and (3/4)^10 ~= 0.0563
       and sqrt((3/4)^10 + (3/4)^20) ~= 0.244""",
    title="Those bounds as decimals",
)
