"""Assouad's bound, part 4: no estimator does well on every vertex of the cube."""

from lemmacheck import have, keep, lemma, let, obtain, take, unfold, use

from .assouad_cube import CELLS, CUBE, ONE_CELL, SEGMENT, cube_average, regression, sample_tv, threshold, wrong_bit_cost
from .assouad_divergences import pair_error
from .assouad_risk import CONSTANT, ESTIMATOR, design, expected_excess

GAME = [
    CUBE,
    ESTIMATOR,
    "loss(k in Int) := E[excess(alternative(s[k]), G(D)) for D ~ sample(k)]",
    "error(j in Int, k in Int) := P(decoded(G(D), j) != s[k, j] for D ~ sample(k))",
]
CLOSE = "all(TV(sample(k), sample(flip[j, k])) <= 1/2 for k in 1..N for j in 1..m)"
COIN_FLIP = {**ONE_CELL, **SEGMENT, **CONSTANT, "n": 0}
# In an instance of the cube, each alternative is a law.
PROPER_LAWS = [
    keep("bumps", "joint"),
    have(
        """markov_kernel(Coin(bumps(s[k], x), one(x), zero(x)) for x in S)
           and all(0 <= bumps(s[k], x) <= 1 for x in S)""",
        given="k in 1..N",
        using=[use(regression, u="s[k]")],
    ),
]

decoder = lemma(
    "assouad.decoder",
    "measurable(decoded(G(D), j) for D in Int -> T)",
    given=[CELLS, ESTIMATOR, "j in Int"],
    proof=[
        unfold("decoded"),
        have(
            "P(cell(x) = j and G(D, x) for x ~ mu) = P(cell(X(z)) = j and G(D, X(z)) for z ~ joint(mu, outside))",
            given="D in Int -> T",
            using=[use(design, eta="outside", g="(cell(x) = j and G(D, x) for x in S)")],
        ),
        use(
            "measurable.same",
            f="(P(cell(x) = j and G(D, x) for x ~ mu) for D in Int -> T)",
            g="(P(cell(X(z)) = j and G(D, X(z)) for z ~ joint(mu, outside)) for D in Int -> T)",
        ),
    ],
    example={**ONE_CELL, **CONSTANT},
    title="A decoded sign is a statistic of the sample",
)
vertex_risk = lemma(
    "assouad.vertex-risk",
    "loss(k) >= a*q*sum(error(j, k) for j in 1..m)",
    given=[GAME, "k in 1..N"],
    proof=[
        unfold("loss", "error"),
        keep("excess", "alternative", "decoded", "sample"),
        use(regression, u="s[k]"),
        use(expected_excess, law="alternative(s[k])", sample="sample(k)"),
        have(
            "integrable(ind(decoded(G(D), j) != s[k, j]) for D ~ sample(k))",
            given="j in Int",
            using=[use(decoder, j="j")],
        ),
        have(
            "excess(alternative(s[k]), G(D)) >= a*q*sum(ind(decoded(G(D), j) != s[k, j]) for j in 1..m)",
            given="D in Int -> T",
            using=[use(wrong_bit_cost, u="s[k]", g="G(D)")],
        ),
        use(
            "expect.sum",
            mu="sample(k)",
            a=1,
            b="m",
            f="(ind(decoded(G(D), j) != s[k, j]) for j in Int for D in Int -> T)",
        ),
        have(
            """E[excess(alternative(s[k]), G(D)) for D ~ sample(k)]
               >= a*q*E[sum(ind(decoded(G(D), j) != s[k, j]) for j in 1..m) for D ~ sample(k)]"""
        ),
    ],
    example={**COIN_FLIP, "k": 1},
    title="The risk at one vertex, in expected wrong signs",
)

average_risk = lemma(
    "assouad.average-risk",
    "sum(loss(k) for k in 1..N)/N >= a*q*sum(sum(error(j, k) for k in 1..N)/N for j in 1..m)",
    given=GAME,
    proof=[
        keep("loss", "error"),
        have("loss(k) >= a*q*sum(error(j, k) for j in 1..m)", given="k in 1..N", using=[use(vertex_risk, k="k")]),
        have("sum(loss(k) for k in 1..N) >= a*q*sum(sum(error(j, k) for j in 1..m) for k in 1..N)"),
        use("sum.swap", w="(error(j, k) for k in Int for j in Int)", a=1, b="N", c=1, d="m"),
    ],
    example=COIN_FLIP,
    title="The average risk, sign by sign",
)
lower_bound = lemma(
    "assouad.lower-bound",
    "max(loss(k) for k in 1..N) >= a*m*q/4",
    given=[GAME, CLOSE],
    proof=[
        keep("loss", "sample", "decoded", "alternative"),
        have(
            "error(j, k) + error(j, flip[j, k]) >= 1/2",
            given="j in 1..m; k in 1..N",
            proof=[
                use(decoder, j="j"),
                use(
                    pair_error,
                    mu="sample(k)",
                    nu="sample(flip[j, k])",
                    B="(decoded(G(D), j) = s[k, j] for D in Int -> T)",
                ),
                have("s[flip[j, k], j] = -s[k, j] and (s[k, j] = 1 or s[k, j] = -1)"),
                have("decoded(G(D), j) = 1 or decoded(G(D), j) = -1", given="D in Int -> T", proof=[unfold("decoded")]),
            ],
        ),
        keep("error"),
        have(
            "sum(error(j, k) for k in 1..N)/N >= 1/4", given="j in 1..m", using=[use(cube_average, j="j", f="error(j)")]
        ),
        have("sum(sum(error(j, k) for k in 1..N)/N for j in 1..m) >= m/4"),
        use(average_risk, a="a"),
        have("sum(loss(k) for k in 1..N) <= N*max(loss(k) for k in 1..N)"),
    ],
    example=COIN_FLIP,
    example_proof=[
        PROPER_LAWS,
        have(
            "TV(sample(k), sample(l)) = 0",
            given="k, l in 1..N",
            using=[use("tv.no-draws", mu="alternative(s[k])", nu="alternative(s[l])")],
        ),
    ],
    title="Assouad's lower bound",
)
small_sample = lemma(
    "assouad.small-sample",
    "max(loss(k) for k in 1..N) >= a*m*q/4",
    given=[GAME, "n*q*a^2 <= 1/64"],
    proof=[
        keep("loss", "alternative"),
        use(threshold, n="n"),
        have(
            "TV(sample(k), sample(flip[j, k])) <= 1/2",
            given="k in 1..N; j in 1..m",
            using=[use(sample_tv, u="s[k]", v="s[flip[j, k]]", j="j")],
        ),
        use(lower_bound, a="a"),
    ],
    example=COIN_FLIP,
    title="The lower bound, for a sample too small to tell neighbours apart",
)
# Digit `j` of `k - 1` in base 2, as a sign.
BINARY = "2*floor((k - 1)/2^(j - 1)) - 4*floor((k - 1)/2^j) - 1"
lemma(
    "assouad.four-cells-bound",
    "max(loss(k) for k in 1..N) >= 1/128",
    given=[GAME, "m = 4; q = 1/16; a = 1/8; n = 1"],
    proof=[keep("loss"), use(small_sample, a="a")],
    example={
        **ONE_CELL,
        **CONSTANT,
        **{"m": 4, "N": 16, "n": 1, "q": "1/16", "mu": "Finite((1/16 for i in Int), (i for i in Int), 16)"},
        "s": f"({BINARY} for k, j in Int)",
        "flip": f"(k - floor(2^(j - 1))*({BINARY}) for j, k in Int)",
    },
    example_proof=[have("all(s[k, j] = 1 or s[k, j] = -1 for k in 1..N for j in 1..m)"), PROPER_LAWS],
    title="The worked example",
)

WORST = "sup(E[excess(law, G(D)) for D ~ Power(law, n)] for law in Class)"
CLASS = [CUBE, "Class in Set(Law(T)); all(Class(alternative(s[k])) for k in 1..N); n*q*a^2 <= 1/64"]
MINIMAX = f"inf({WORST} for G in (Int -> T) -> Set(S) if estimator(G))"
EVERY_LAW = {**ONE_CELL, **SEGMENT, "n": 1, "Class": "(true for law in Law(Real))"}
worst_case = lemma(
    "assouad.worst-case",
    f"{WORST} >= a*m*q/4",
    given=[CLASS, ESTIMATOR],
    proof=[
        keep("excess", "alternative", "estimator"),
        have(
            "0 <= E[excess(law, G(D)) for D ~ Power(law, n)] <= 1",
            given="law in Law(T)",
            using=[use(expected_excess, law="law", sample="Power(law, n)")],
        ),
        use(small_sample, a="a"),
        let("loss(k in Int) := E[excess(alternative(s[k]), G(D)) for D ~ sample(k)]"),
        obtain("k in 1..N", "loss(k) >= a*m*q/4", using=[use("max.attained", f="loss", a=1, b="N")]),
        use(
            "completeness",
            f="(E[excess(law, G(D)) for D ~ Power(law, n)] for law in Law(T))",
            A="Class",
            x="alternative(s[k])",
            M=1,
        ),
        have(
            "any(all(E[excess(law, G(D)) for D ~ Power(law, n)] <= M for law in Class) for M in Real)",
            proof=[take("1")],
        ),
        have("any(Class(law) for law in Law(T))", proof=[take("alternative(s[k])")]),
    ],
    example={**EVERY_LAW, **CONSTANT},
    example_proof=PROPER_LAWS,
    title="A class that holds the cube is at least as hard",
)
minimax = lemma(
    "assouad.minimax",
    f"{MINIMAX} >= a*m*q/4",
    given=CLASS,
    proof=[
        keep("excess", "alternative"),
        let("guess(D in Int -> T, x in S) := false"),
        have("estimator(guess)", proof=[unfold("estimator", "guess")]),
        keep("estimator"),
        have(f"{WORST} >= a*m*q/4", given=ESTIMATOR, using=[use(worst_case, G="G")]),
        use(
            "completeness",
            f=f"(-{WORST} for G in (Int -> T) -> Set(S))",
            A="(estimator(G) for G in (Int -> T) -> Set(S))",
            x="guess",
            M="-a*m*q/4",
        ),
    ],
    example=EVERY_LAW,
    example_proof=PROPER_LAWS,
    title="The minimax excess risk of such a class",
)
