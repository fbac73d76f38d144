"""Assouad's bound, part 4: no estimator does well on every vertex of the cube."""

from lemmacheck import cases, have, keep, lemma, let, obtain, take, unfold, use

from .assouad_cube import *
from .assouad_divergences import pair_error
from .assouad_risk import CONSTANT, ESTIMATOR, bayes_risk, design, expected_excess

GAME = [
    CUBE,
    ESTIMATOR,
    "loss(k in Int) := E[excess(alternative(s[k]), G(D)) for D ~ sample(k)]",
    "error(j in Int, k in Int) := P(decoded(G(D), j) != s[k, j] for D ~ sample(k))",
]
CLOSE = "all(TV(sample(k), sample(flip[j, k])) <= 1/2 for k in 1..N for j in 1..m)"
COIN_FLIP = {**ONE_CELL, **SEGMENT, **CONSTANT, "n": 0}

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
            "E[excess(alternative(s[k]), G(D)) for D ~ sample(k)] >= a*q*E[sum(ind(decoded(G(D), j) != s[k, j]) for j in 1..m) for D ~ sample(k)]"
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
    title="Assouad's lower bound",
)
