"""Assouad's bound, part 2: classifiers, their excess risk, and estimators."""

from lemmacheck import have, keep, lemma, let, unfold, use

# `T` holds the labelled points: `one(x)` and `zero(x)` are the feature `x` with each label, read back by `X` and `Y`.
CLASSIFICATION = [
    "S, T in Space; X in T -> S; Y in T -> Bool; one, zero in S -> T",
    "measurable(X); measurable(Y); measurable(one); measurable(zero)",
    "all(X(one(x)) = x and X(zero(x)) = x and Y(one(x)) and not Y(zero(x)) for x in S)",
    "joint(mu in Law(S), eta in S -> Real) := Mixture(mu, (Coin(eta(x), one(x), zero(x)) for x in S))",
    "risk(law in Law(T), g in Set(S)) := P(g(X(z)) != Y(z) for z ~ law)",
    "bayes_risk(law in Law(T)) := inf(risk(law, b) for b in Set(S) if measurable(b))",
    "excess(law in Law(T), g in Set(S)) := risk(law, g) - bayes_risk(law)",
    # An estimator turns a sample `D` into a classifier. Any jointly measurable one meets this condition.
    """estimator(G in (Int -> T) -> Set(S)) :=
           all(measurable(G(D)) for D in Int -> T)
           and all(measurable(A) implies measurable(P(A(z) and G(D, X(z)) for z ~ law) for D in Int -> T)
                   for law in Law(T) for A in Set(T))""",
]
MODEL = [CLASSIFICATION, "mu in Law(S); eta in S -> Real; measurable(eta); all(0 <= eta(x) <= 1 for x in S)"]
CLASSIFIER = "g in Set(S); measurable(g)"
ESTIMATOR = "G in (Int -> T) -> Set(S); estimator(G)"

# An instance: real features, with the label kept in the sign of the point.
LINE = {
    "X": "(log(abs(z) + ind(z = 0)) for z in Real)",
    "Y": "(z > 0 for z in Real)",
    "one": "(exp(x) for x in Real)",
    "zero": "(-exp(x) for x in Real)",
}
CONSTANT = {"G": "(x > 0 for D in Int -> Real for x in Real)"}
FAIR = {**LINE, "mu": "Normal(0, 1)", "eta": "(1/2 for x in Real)"}

joint_expectation = lemma(
    "assouad.joint-expectation",
    "E[f(z) for z ~ joint(mu, eta)] = E[eta(x)*f(one(x)) + (1 - eta(x))*f(zero(x)) for x ~ mu]",
    given=[MODEL, "f in T -> Real; measurable(f); all(abs(f(z)) <= M for z in T)"],
    proof=[
        unfold("joint"),
        use("coin.kernel", w="eta", u="one", v="zero"),
        have(
            "integrable(f(z) for z ~ law)",
            given="law in Law(T)",
            using=[use("expect.dominated", mu="law", f="f", g="(M for z in T)")],
        ),
        use("coin.mixture", w="eta", u="one", v="zero", g="f"),
    ],
    example=FAIR,
    title="An expectation over labelled points, as one over features",
)
design = lemma(
    "assouad.design",
    "P(g(X(z)) for z ~ joint(mu, eta)) = P(g(x) for x ~ mu)",
    given=[MODEL, CLASSIFIER],
    proof=[use(joint_expectation, f="(ind(g(X(z))) for z in T)", M=1)],
    example=FAIR,
    title="The features follow the design",
)
risk = lemma(
    "assouad.risk",
    "risk(joint(mu, eta), g) = E[ite(g(x), 1 - eta(x), eta(x)) for x ~ mu]",
    given=[MODEL, CLASSIFIER],
    proof=[use(joint_expectation, f="(ind(g(X(z)) != Y(z)) for z in T)", M=1)],
    example=FAIR,
    title="The risk of a classifier",
)
bayes_risk = lemma(
    "assouad.excess-range",
    """0 <= excess(law, g) <= 1 and (all(measurable(b) implies risk(law, g) <= risk(law, b) for b in Set(S))
       implies excess(law, g) = 0)""",
    given=[CLASSIFICATION, CLASSIFIER, "law in Law(T)"],
    proof=[
        have("0 <= risk(law, b) <= 1", given="b in Set(S); measurable(b)"),
        keep("risk"),
        use("completeness", f="(-risk(law, b) for b in Set(S))", A="(measurable(b) for b in Set(S))", x="g", M=0),
        have(
            "bayes_risk(law) >= risk(law, g)",
            given="all(measurable(b) implies risk(law, g) <= risk(law, b) for b in Set(S))",
            using=[
                use(
                    "completeness",
                    f="(-risk(law, b) for b in Set(S))",
                    A="(measurable(b) for b in Set(S))",
                    x="g",
                    M="-risk(law, g)",
                )
            ],
        ),
    ],
    example={**LINE, "law": "Normal(0, 1)"},
    title="Excess risk lies in [0, 1], and is 0 for a best classifier",
)
excess_risk = lemma(
    "assouad.excess-risk",
    """excess(joint(mu, eta), g) = risk(joint(mu, eta), g) - risk(joint(mu, eta), best)
                               = E[abs(2*eta(x) - 1)*ind(g(x) != best(x)) for x ~ mu]""",
    given=[
        MODEL,
        CLASSIFIER,
        "best in Set(S); measurable(best); all(eta(x) != 1/2 implies (best(x) iff eta(x) > 1/2) for x in S)",
    ],
    proof=[
        keep("risk", "joint"),
        have(
            """risk(joint(mu, eta), b) - risk(joint(mu, eta), best)
               = E[abs(2*eta(x) - 1)*ind(b(x) != best(x)) for x ~ mu] >= 0""",
            given="b in Set(S); measurable(b)",
            proof=[
                use(risk, g="b"),
                use(risk, g="best"),
                have(
                    """E[ite(b(x), 1 - eta(x), eta(x)) for x ~ mu] - E[ite(best(x), 1 - eta(x), eta(x)) for x ~ mu]
                       = E[abs(2*eta(x) - 1)*ind(b(x) != best(x)) for x ~ mu]"""
                ),
            ],
        ),
        use(bayes_risk, law="joint(mu, eta)", g="best"),
    ],
    example=FAIR,
    title="Excess risk is the margin on the set of disagreement",
)
lemma(
    "assouad.cell-margin",
    "abs(2*eta - 1) = 2*a and ind(eta >= 1/2) = (1 + s)/2",
    given="a > 0; s = 1 or s = -1; eta = 1/2 + s*a",
)

expected_excess = lemma(
    "assouad.expected-excess",
    "0 <= E[excess(law, G(D)) for D ~ sample] <= 1",
    given=[CLASSIFICATION, ESTIMATOR, "law in Law(T); sample in Law(Int -> T)"],
    proof=[
        let(
            """by_label(D in Int -> T) := P(Y(z) for z ~ law) - P(Y(z) and G(D, X(z)) for z ~ law)
               + P(not Y(z) and G(D, X(z)) for z ~ law) - bayes_risk(law)"""
        ),
        keep("bayes_risk"),
        have("0 <= excess(law, G(D)) <= 1", given="D in Int -> T", using=[use(bayes_risk, g="G(D)")]),
        have("excess(law, G(D)) = by_label(D)", given="D in Int -> T"),
        have("measurable(P(Y(z) and G(D, X(z)) for z ~ law) for D in Int -> T)"),
        have("measurable(P(not Y(z) and G(D, X(z)) for z ~ law) for D in Int -> T)"),
        use("measurable.same", f="(excess(law, G(D)) for D in Int -> T)", g="by_label"),
        keep("excess"),
    ],
    example={**LINE, **CONSTANT, "law": "Normal(0, 1)", "sample": "Power(Normal(0, 1), 1)"},
    title="Every estimator has an expected excess risk",
)
