"""Assouad's bound, part 6: two ways to overstate it."""

from lemmacheck import cases, have, keep, lemma, take, unfold, use

from .assouad_bound import PROPER_LAWS
from .assouad_cube import BUMPS, CELLS, ONE_BUMP, ONE_CELL, SEGMENT, SIGNS, VERTICES, WRONG_BITS, regression
from .assouad_risk import CLASSIFIER, ESTIMATOR, excess_risk

lemma(
    "assouad.wrong-bit-doubled",
    f"excess(alternative(u), g) >= 2*a*q*{WRONG_BITS}",
    given=[CELLS, SIGNS, CLASSIFIER],
    expect="refuted",
    example={
        **ONE_CELL,
        "mu": "Finite((1/2 for i in Int), ((i + 1)/2 for i in Int), 2)",
        "u": "(-1 for i in Int)",
        "g": "(x > 1 for x in Real)",
    },
    proof=[
        unfold("alternative"),
        keep("excess", "risk", "joint", "bayes_risk"),
        use(regression, u="u"),
        use(excess_risk, eta="bumps(u)", best="(bumps(u, x) > 1/2 for x in S)"),
    ],
    title="A classifier that errs on just half of a cell pays only a*q",
)
LAW = "joint(design[k], bumps(s[k]))"
lemma(
    "assouad.lower-bound-free-design",
    "max(E[excess(law(k), G(D)) for D ~ Power(law(k), n)] for k in 1..N) >= a*m*q/4",
    given=[
        BUMPS,
        VERTICES,
        ESTIMATOR,
        f"n in Nat; design in Int -> Law(S); law(k in Int) := {LAW}",
        "all(P(cell(x) = j for x ~ design[k]) = q for k in 1..N for j in 1..m)",
        "all(TV(Power(law(k), n), Power(law(flip[j, k]), n)) <= 1/2 for k in 1..N for j in 1..m)",
    ],
    expect="refuted",
    example={
        **ONE_BUMP,
        **SEGMENT,
        "n": 0,
        "design": "(Dirac(1 + k/4) for k in Int)",
        "G": "(x > 4/3 for D in Int -> Real for x in Real)",
    },
    proof=[
        unfold("law"),
        keep("excess", "risk", "joint", "bayes_risk"),
        PROPER_LAWS,
        have(
            "any(all(measurable(b) implies -risk(law, b) <= M for b in Set(S)) for M in Real)",
            given="law in Law(T)",
            proof=[take("0"), unfold("risk")],
        ),
        have(
            f"E[excess({LAW}, G(D)) for D ~ Power({LAW}, 0)] = 0",
            given="k in 1..2",
            proof=[
                use(regression, u="s[k]"),
                use(
                    excess_risk,
                    mu="design[k]",
                    eta="bumps(s[k])",
                    g="(x > 4/3 for x in S)",
                    best="(bumps(s[k], x) > 1/2 for x in S)",
                ),
                have(
                    "E[abs(2*bumps(s[k], x) - 1)*ind((x > 4/3) != (bumps(s[k], x) > 1/2)) for x ~ design[k]] = 0",
                    proof=[unfold("bumps"), cases("k = 1")],
                ),
                have(f"excess({LAW}, (x > 4/3 for x in S)) = 0"),
            ],
        ),
        have(
            "TV(Power(left, 0), Power(right, 0)) = 0",
            given="left, right in Law(T)",
            using=[use("tv.no-draws", mu="left", nu="right")],
        ),
    ],
    title="If the design may move with the signs, the features give them away",
)
