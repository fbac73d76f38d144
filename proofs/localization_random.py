"""Localization in probability: balanced cuts, on coordinates that a random rule does not neglect."""

from lemmacheck import cases, for_large, have, keep, lemma, pointwise, unfold, use

from .localization_counts import ADAPTED, ALWAYS, ALWAYS_CUT, each_tail, union
from .localization_paths import GOOD_BOUND, HALVES, PATH, at_least, cuts, good, sides
from .localization_widths import BALANCE

RANDOM_PATH = [
    ADAPTED,
    BALANCE,
    "a in Int -> Random; w in Int -> Int -> Random",
    cuts("L"),
]
D = "diam(box((a[j] for j in Int), (w[L, j] for j in Int), d), d)"
STARVED = "any(N(j) < p[j]*L/2 for j in 1..d)"
FED = "all(sum(I[l, j] for l in 1..L) >= p[j]*L/2 for j in 1..d)"
RISK = "sum(exp(-p[j]*L/8) for j in 1..d)"
AT_OUTCOME = {"a": "(a[j] for l, j in Int)", "w": "w", "I": "I"}
HALVED = {**ALWAYS, "eta": "1/2", "w": "(2^-l for l, j in Int for u in Real)"}

measured = lemma(
    "localization.random-diameter",
    f"{D} >= 0",
    given=RANDOM_PATH,
    proof=[
        pointwise(),
        use(sides, w="w", I="I"),
        use("box.diameter", c="(a[j] for j in Int)", w="(w[L, j] for j in Int)"),
    ],
    example=HALVED,
    example_proof=ALWAYS_CUT,
)
small = lemma(
    "localization.diameter-tail",
    f"P({D} > eps) <= {RISK}",
    given=[RANDOM_PATH, f"eps >= {GOOD_BOUND}"],
    proof=[
        use(measured, d="d"),
        have(
            f"{D} > eps implies {STARVED}",
            proof=[
                pointwise(),
                unfold("N"),
                have(f"{D} <= {GOOD_BOUND}", given=FED, using=[use(good, **AT_OUTCOME)]),
                cases(FED),
            ],
        ),
        use(union, I="I"),
        use("expect.below", mu="ℙ", Y=f"ind({D} > eps)", W=f"ind({STARVED})"),
    ],
    example={**HALVED, "eps": 2},
    example_proof=ALWAYS_CUT,
    title="The cell is small, but for an exponentially small probability",
)

WIDE = "diam(box((a[n, j] for j in Int), (w[n, L[n], j] for j in Int), d), d) > eps"


def late(text: str) -> str:
    """A term of the tree number `floor(t)`. A limit of sequences is one as `t` grows."""
    return text.replace("*L", "*L[n]").replace("[n", "[floor(t)")


lemma(
    "localization.in-probability",
    f"limit(P({WIDE}) for n in Nat) = 0",
    given=[
        BALANCE,
        "eps > 0; d in Nat; p in Int -> Real; all(0 < p[j] <= 1 for j in 1..d)",
        "L in Int -> Nat; diverges(L[n] for n in Nat)",
        "T in Space; H in Int -> Int -> Random(T); a in Int -> Int -> Random; I, w in Int -> Int -> Int -> Random",
        "all(I[n, l, j] in {0, 1} for n in Nat for j in 1..d for l in 1..L[n])",
        "all(determined(I[n, k, j], H[n, l]) for n in Nat for j in 1..d for l in 1..L[n] for k in 1..l - 1)",
        "all(P(I[n, l, j] = 1 given H[n, l]) >= p[j] for n in Nat for j in 1..d for l in 1..L[n])",
        "all(0 <= w[n, 0, j] <= 1 for n in Nat for j in 1..d)",
        """all(ite(I[n, l, j] = 1, 0 <= w[n, l, j] <= (1 - eta)*w[n, l - 1, j], w[n, l, j] = w[n, l - 1, j])
               for n in Nat for j in 1..d for l in 1..L[n])""",
    ],
    proof=[
        have(f"tends(({late('exp(-p[j]*L/8)')} for t in Real), 0)", given="j in 1..d", proof=[have("p[j] > 0")]),
        have(f"tends(({late('(1 - eta)^(p[j]*L)')} for t in Real), 0)", given="j in 1..d", proof=[have("p[j] > 0")]),
        have(f"tends(({late(GOOD_BOUND)} for t in Real), 0)"),
        use("tends.below", f=f"({late(GOOD_BOUND)} for t in Real)", L=0, c="eps"),
        have(
            f"eventually(abs(P({late(WIDE)}) - 0) <= {late(RISK)} for t in Real)",
            proof=[for_large("t"), use(small, **{name: f"{name}[floor(t)]" for name in "HIawL"})],
        ),
        use("tends.squeeze", f=f"(P({late(WIDE)}) for t in Real)", g=f"({late(RISK)} for t in Real)", L=0),
    ],
    example={
        **ALWAYS,
        **{"eta": "1/2", "eps": 1, "L": "(abs(n) for n in Int)", "H": "(u for n, l in Int for u in Real)"},
        "I": "(1 for n, l, j in Int for u in Real)",
        "w": "(0 for n, l, j in Int for u in Real)",
    },
    example_proof=ALWAYS_CUT,
    title="Cells localize in probability as the depth grows",
)

THIRTY = "d = 2; L = 30; p[1] = 1/3; p[2] = 2/3"
THIRDS = {"d": 2, "L": 30, "p": "(j/3 for j in Int)"}
narrow = lemma(
    "localization.five-and-ten-cuts",
    "w[L, 1] <= (3/4)^5 and w[L, 2] <= (3/4)^10 and D(L) <= sqrt((3/4)^10 + (3/4)^20)",
    given=[PATH, "d = 2; eta = 1/4; N(L, 1) >= 5; N(L, 2) >= 10"],
    proof=[
        keep("D", "N"),
        use(sides, L="L"),
        have("w[L, 1] <= (1 - eta)^N(L, 1) <= (3/4)^5 and w[L, 2] <= (1 - eta)^N(L, 2) <= (3/4)^10"),
        have("N(L, j) >= 5*j", given="j in 1..d", proof=[cases("j = 1"), have("j = 1 or j = 2")]),
        use(at_least, c="(5*j for j in Int)"),
        have("sum((1 - eta)^(2*(5*j)) for j in 1..d) = (3/4)^10 + (3/4)^20"),
    ],
    example={**HALVES, "eta": "1/4", "L": 10},
)
counts = lemma(
    "localization.thirty-levels.counts",
    "P(N(1) < 5) <= exp(-1.25) and P(N(2) < 10) <= exp(-2.5)",
    given=[ADAPTED, THIRTY],
    proof=[use(each_tail, j="1"), use(each_tail, j="2")],
    example={**ALWAYS, **THIRDS},
    example_proof=ALWAYS_CUT,
    title="The split counts after thirty levels",
)
NARROW = f"w[L, 1] <= (3/4)^5 and w[L, 2] <= (3/4)^10 and {D} <= sqrt((3/4)^10 + (3/4)^20)"
lemma(
    "localization.thirty-levels.widths",
    f"P({NARROW}) >= 1 - exp(-1.25) - exp(-2.5)",
    given=[RANDOM_PATH, THIRTY, "eta = 1/4"],
    proof=[
        have(
            f"N(1) >= 5 and N(2) >= 10 implies {NARROW}",
            proof=[
                pointwise(),
                unfold("N"),
                have(
                    NARROW,
                    given="sum(I[l, 1] for l in 1..L) >= 5; sum(I[l, 2] for l in 1..L) >= 10",
                    using=[use(narrow, **AT_OUTCOME)],
                ),
            ],
        ),
        use(counts, I="I"),
        use(measured, d="d"),
        use("probability.two-failures", mu="ℙ", A="N(1) < 5", B="N(2) < 10", C=NARROW),
    ],
    example={**HALVED, **THIRDS, "eta": "1/4"},
    example_proof=ALWAYS_CUT,
    title="The cell after thirty levels",
)
lemma(
    "localization.thirty-levels.numbers",
    """1 - exp(-1.25) - exp(-2.5) ~= 0.63141 and (3/4)^5 ~= 0.2373 and (3/4)^10 ~= 0.0563
       and sqrt((3/4)^10 + (3/4)^20) ~= 0.244""",
    title="Those bounds as decimals",
)
