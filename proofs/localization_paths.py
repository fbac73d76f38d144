"""Balanced cuts shrink a cell, provided that every coordinate gets them.

On a path, `I[l, j]` is 1 if level `l` cuts coordinate `j`. After `l` levels the cell is the box with corner `a[l]` and
sides `w[l]`; `D(l)` is its diameter and `N(l, j)` counts the cuts of coordinate `j`.
"""

from lemmacheck import cases, have, induction, keep, lemma, obtain, use

from .localization_widths import BALANCE, mixed

CELLS = [
    "d in Nat; a, w, I in Int -> Int -> Real",
    "D(l in Int) := diam(box(a[l], w[l], d), d); N(n in Int, j in Int) := sum(I[l, j] for l in 1..n)",
]


def cuts(depth: str, kept: str = "0 <= w[l, j] <= (1 - eta)*w[l - 1, j]") -> list[str]:
    """A path from a root inside the unit cube. Of a balanced cut, the bounds need only that the side is `kept` so."""
    return [
        "all(0 <= w[0, j] <= 1 for j in 1..d)",
        f"all(I[l, j] in {{0, 1}} for j in 1..d for l in 1..{depth})",
        f"all(ite(I[l, j] = 1, {kept}, w[l, j] = w[l - 1, j]) for j in 1..d for l in 1..{depth})",
    ]


PATH = [BALANCE, CELLS, "L in Nat", cuts("L")]
ENDLESS = [BALANCE, CELLS, cuts("oo")]
HALVES = {"eta": "1/2", "d": 2, "w": "(2^-l for l, j in Int)", "I": "(1 for l, j in Int)"}

diagonal = lemma(
    "localization.diagonal",
    "D(L) = sqrt(sum(w[L, j]^2 for j in 1..d))",
    given=[CELLS, "L in Int; all(w[L, j] >= 0 for j in 1..d)"],
    using=[use("box.diameter", c="a[L]", w="w[L]")],
    example={"d": 2, "L": 3, "w": HALVES["w"]},
    title="The diameter of a cell is its diagonal",
)
sides = lemma(
    "localization.balanced-width.every-side",
    "all(0 <= w[L, j] <= (1 - eta)^N(L, j) for j in 1..d)",
    given=PATH,
    proof=[
        have(
            "0 <= w[L, j] <= (1 - eta)^N(L, j)",
            given="j in 1..d",
            using=[use(mixed, w="(w[l, j] for l in Int)", I="(I[l, j] for l in Int)")],
        )
    ],
    example={**HALVES, "L": 3},
    title="Each side shrinks with its own count",
)
at_least = lemma(
    "localization.enough-cuts",
    "0 <= D(L) <= sqrt(sum((1 - eta)^(2*c[j]) for j in 1..d))",
    given=[PATH, "c in Int -> Real; all(N(L, j) >= c[j] for j in 1..d)"],
    proof=[
        keep("D", "N"),
        use(sides, L="L"),
        use(diagonal, L="L"),
        have(
            "w[L, j]^2 <= (1 - eta)^(2*c[j])",
            given="j in 1..d",
            proof=[have("0 <= w[L, j] <= (1 - eta)^N(L, j) <= (1 - eta)^c[j]")],
        ),
        have("0 <= sum(w[L, j]^2 for j in 1..d) <= sum((1 - eta)^(2*c[j]) for j in 1..d)"),
    ],
    example={**HALVES, "L": 3},
    title="The diameter, from lower bounds on the counts",
)
diameter = lemma(
    "localization.diameter",
    "D(L) <= sqrt(sum((1 - eta)^(2*N(L, j)) for j in 1..d))",
    given=PATH,
    proof=[keep("D", "N"), use(at_least, c="(N(L, j) for j in Int)")],
    example={**HALVES, "L": 3},
    title="The diameter of a cell, from its split counts",
)
GOOD_BOUND = "sqrt(sum((1 - eta)^(p[j]*L) for j in 1..d))"
good = lemma(
    "localization.good-event.bound",
    f"D(L) <= {GOOD_BOUND}",
    given=[PATH, "p in Int -> Real; all(p[j] > 0 and N(L, j) >= p[j]*L/2 for j in 1..d)"],
    proof=[
        keep("D", "N"),
        use(at_least, c="(p[j]*L/2 for j in Int)"),
        have("sum((1 - eta)^(2*(p[j]*L/2)) for j in 1..d) = sum((1 - eta)^(p[j]*L) for j in 1..d)"),
    ],
    example={**HALVES, "L": 3},
    title="The diameter when every coordinate has half of its share",
)
good_limit = lemma(
    "localization.good-event.limit",
    f"limit({GOOD_BOUND} for L in Nat) = 0",
    given=[BALANCE, "d in Nat; all(p[j] > 0 for j in 1..d)"],
    proof=[
        have("tends_to(((1 - eta)^(p[j]*L) for L in Nat), 0)", given="j in 1..d", proof=[have("p[j] > 0")]),
    ],
    title="That bound vanishes with the depth",
)
thin = lemma(
    "localization.diverging-counts.sides",
    "limit(D(n) for n in Nat) = 0",
    given=[CELLS, "all(w[n, j] >= 0 for n in Nat for j in 1..d); all(limit(w[n, j] for n in Nat) = 0 for j in 1..d)"],
    proof=[
        keep("D"),
        have("D(n) = sqrt(sum(w[n, j]^2 for j in 1..d))", given="n in Nat", using=[use(diagonal, L="n")]),
        have(
            "tends((w[floor(t), j] for t in Real), 0)",
            given="j in 1..d",
            proof=[have("limit(w[n, j] for n in Nat) = 0")],
        ),
        have("tends((sum(w[floor(t), j]^2 for j in 1..d) for t in Real), 0)"),
        use("distance.squeeze", f="D", g="(sqrt(sum(w[n, j]^2 for j in 1..d)) for n in Int)", L="0"),
    ],
    example={"d": 2, "w": HALVES["w"]},
    title="A cell shrinks if all its sides do",
)
DIVERGING = "all(diverges(N(n, j) for n in Nat) for j in 1..d)"
LOCALIZES = "limit(D(n) for n in Nat) = 0"
diverging = lemma(
    "localization.diverging-counts.counts",
    LOCALIZES,
    given=[ENDLESS, DIVERGING],
    proof=[
        keep("D", "N"),
        have("all(0 <= w[n, j] <= (1 - eta)^N(n, j) for j in 1..d)", given="n in Nat", using=[use(sides, L="n")]),
        have(
            "limit(w[n, j] for n in Nat) = 0",
            given="j in 1..d",
            proof=[
                have("diverges(N(n, j) for n in Nat)"),
                use("distance.squeeze", f="(w[n, j] for n in Int)", g="((1 - eta)^N(n, j) for n in Int)", L="0"),
            ],
        ),
        use(thin, d="d"),
    ],
    example=HALVES,
    title="A cell shrinks if every coordinate is cut again and again",
)

SHARE = "{0}*w[l - 1, j] <= w[l, j] <= (1 - {0})*w[l - 1, j]"
ONE_CUT = "all(sum(I[l, j] for j in 1..d) = 1 for l in 1..oo)"


def stays_wide(limit: str) -> list:
    """The outline of a counterexample whose diameters tend to `limit`."""
    diagonal_ = "sqrt(sum(w[n, j]^2 for j in 1..d))"
    return [
        have(f"D(n) = {diagonal_}", given="n in Nat", using=[use(diagonal, L="n")]),
        use("distance.squeeze", f="D", g=f"(abs({diagonal_} - {limit}) for n in Int)", L=limit),
    ]


lemma(
    "localization.varying-balance",
    LOCALIZES,
    given=[CELLS, "all(0 < eta[l] <= 1/2 for l in 1..oo)", cuts("oo", SHARE.format("eta[l]")), ONE_CUT, DIVERGING],
    expect="refuted",
    example={
        "d": 1,
        "a": "(0 for l, j in Int)",
        "I": "(1 for l, j in Int)",
        "eta": "(1/(abs(l) + 1)^2 for l in Int)",
        "w": "((abs(l) + 2)/(2*abs(l) + 2) for l, j in Int)",
    },
    proof=stays_wide("1/2"),
    title="Cuts that grow more lopsided may never halve the cell",
)
lemma(
    "localization.mistake-depth",
    LOCALIZES,
    given=[
        [BALANCE, CELLS, "d >= 2", cuts("oo", SHARE.format("eta")), ONE_CUT],
        "diverges(sum(N(n, j) for j in 1..d) for n in Nat)",
    ],
    expect="refuted",
    example={
        **HALVES,
        "a": "(0 for l, j in Int)",
        "I": "(ind(j = 1) for l, j in Int)",
        "w": "(ite(j = 1, 2^-l, 1) for l, j in Int)",
    },
    proof=stays_wide("1"),
    title="Depth alone does not shrink a cell",
)

ODD = "l - 2*floor(l/2) = 1"
CYCLIC = [
    "a, w in Int -> Int -> Real; D(l in Int) := diam(box(a[l], w[l], 2), 2)",
    f"turn(l in Int) := ite({ODD}, 1, 2)",
    "all(w[0, j] = 1 for j in 1..2)",
    "all(w[l, j] = ite(j = turn(l), w[l - 1, j]/2, w[l - 1, j]) for j in 1..2 for l in 1..oo)",
]
HALVINGS = "ite(j = 1, {0} - floor(({0})/2), floor(({0})/2))"
ALTERNATING = {"w": f"(2^-{HALVINGS.format('l')} for l, j in Int)"}
halving = lemma(
    "localization.halving",
    "2^-k = ite(i = 1, 2^-h/2, 2^-h)",
    given="k, h, i in Int; i in {0, 1}; k = h + i",
    proof=[cases("i = 1")],
)
parity = lemma(
    "localization.parity",
    f"floor((l - 1)/2) = floor(l/2) - 1 + ind({ODD})",
    given="l in Int",
    proof=[obtain("h in Int", "h = floor(l/2)"), have("l = 2*h or l = 2*h + 1"), cases("l = 2*h")],
)
ALTERNATES = [
    have(
        "w[l, j] = ite(j = turn(l), w[l - 1, j]/2, w[l - 1, j])",
        given="l in 1..oo; j in 1..2",
        proof=[
            use(parity, l="l"),
            use(halving, k=HALVINGS.format("l"), h=HALVINGS.format("l - 1"), i="ind(j = turn(l))"),
        ],
    )
]
either = lemma(
    "localization.even-or-odd",
    "0 <= f[L] <= r",
    given="L, h in Int; h = floor(L/2); 0 <= f[2*h] <= r; 0 <= f[2*h + 1] <= r",
    proof=[have("L = 2*h or L = 2*h + 1")],
)
square = lemma(
    "localization.small-square",
    "0 <= diam(box(c, w, 2), 2) <= sqrt(2)*r",
    given="c, w in Int -> Real; 0 <= w[1] <= r; 0 <= w[2] <= r",
    proof=[use("box.diameter", d=2), have("sum(w[j]^2 for j in 1..2) = w[1]^2 + w[2]^2")],
)
cyclic = lemma(
    "localization.cyclic.bound",
    "0 <= D(L) <= sqrt(2)*2^(-floor(L/2))",
    given=[CYCLIC, "L in Nat"],
    proof=[
        have(
            "w[2*n, 1] = 2^-n and w[2*n, 2] = 2^-n",
            given="n in Nat",
            proof=[
                induction("n"),
                have("w[2*n + 1, 1] = w[2*n, 1]/2 and w[2*n + 1, 2] = w[2*n, 2]"),
                have("w[2*(n + 1), 1] = w[2*n + 1, 1] and w[2*(n + 1), 2] = w[2*n + 1, 2]/2"),
            ],
        ),
        obtain("h in Nat", "h = floor(L/2)"),
        have("w[2*h + 1, 1] = w[2*h, 1]/2 and w[2*h + 1, 2] = w[2*h, 2]"),
        have("w[2*h, 1] = 2^-h and w[2*h, 2] = 2^-h"),
        use(either, f="(w[l, 1] for l in Int)", r="2^-h"),
        use(either, f="(w[l, 2] for l in Int)", r="2^-h"),
        use(square, c="a[L]", w="w[L]", r="2^-h"),
    ],
    example=ALTERNATING,
    example_proof=ALTERNATES,
    title="Midpoint cuts that alternate between two coordinates",
)
lemma(
    "localization.cyclic.limit",
    LOCALIZES,
    given=CYCLIC,
    proof=[
        keep("D"),
        have("0 <= D(n) <= sqrt(2)*2^(-floor(n/2))", given="n in Nat", using=[use(cyclic, L="n")]),
        use("distance.squeeze", f="D", g="(sqrt(2)*2^(-floor(n/2)) for n in Int)", L="0"),
    ],
    example=ALTERNATING,
    example_proof=ALTERNATES,
    title="Alternating cuts localize",
)
lemma(
    "localization.cyclic.not-adapted",
    "not almost(P(turn(l) = j given H) >= p)",
    given=[CYCLIC[1], "T in Space; H in Random(T); p > 0; j in 1..2; l := 3 - j"],
    proof=[
        use("regression.constant", mu="ℙ", Z="H", c="ind(turn(l) = j)"),
        have("turn(l) != j", proof=[cases("j = 1")]),
        keep("turn"),
        have("P(turn(l) = j given H) = 0"),
        have("p <= 0", given="P(turn(l) = j given H) >= p", using=[use("almost.constant", mu="ℙ", c="p <= 0")]),
    ],
    title="Yet each coordinate has a level at which it has no chance",
)
lemma(
    "localization.cyclic.six-levels",
    "(1/2)^3 = 1/8 and sqrt((1/8)^2 + (1/8)^2) = sqrt(2)/8 ~= 0.177",
    title="The diameter after six alternating cuts",
)
