"""Taylor's theorem on a convex cell of any dimension `d`, along the segment from the anchor `a` to the point `x`."""

from lemmacheck import have, lemma, unfold, use

CELL = "d in Nat; d >= 1; C in Set(Vector); convex(C); bounded(C, d); a, x in C"
FUNCTION = "m in Vector -> Real"
SMOOTH = [CELL, FUNCTION, "q in Nat; bounded_differential(m, q + 1, M, C, d)"]

# The hypotheses hold for the squared norm on the unit square.
ORIGIN, ONES = "(0 for j in Int)", "(1 for j in Int)"
SQUARE = {"d": 2, "C": f"box({ORIGIN}, {ONES}, 2)", "a": ORIGIN, "x": ONES}
BOWL = {"m": "(1*sum(y[l]^2 for l in 1..2) for y in Vector)", "M": 2}
ON_SQUARE = [use("box.convex", c=ORIGIN, w=ONES), use("box.diameter", c=ORIGIN, w=ONES)]
ON_BOWL = [ON_SQUARE, use("paraboloid.curvature", c="1"), use("differential.order", f="m", k="2", n="1 + 1")]

segment = lemma(
    "taylor.segment",
    "a + t*(x - a) in C and norm(x - a, d) <= diam(C, d)",
    given=[CELL, "0 <= t <= 1"],
    proof=[use("convex.segment", t="t")],
    example={**SQUARE, "t": "1/2"},
    example_proof=ON_SQUARE,
    title="The segment stays in the cell, and is no longer than its diameter",
)
lemma(
    "taylor.box-diameter",
    "diam(box(c, w, d), d) = sqrt(sum(w[j]^2 for j in 1..d)) >= max(w[j] for j in 1..d)",
    given="d in Nat; d >= 1; c, w in Vector; all(w[j] >= 0 for j in 1..d)",
    proof=[
        use("box.diameter", c="c", w="w"),
        have("w[i] <= norm(w, d)", given="i in 1..d", using=[use("norm.coordinate", x="w")]),
    ],
    title="The diameter of a box is its diagonal, which no side exceeds",
)

ALONG = [SMOOTH, "phi(k in Int, t) := differential(m, k, a + t*(x - a), x - a, d)"]
ON_SEGMENT = have(
    """smooth(m, q + 1, a + s*(x - a), d)
       and abs(differential(m, q + 1, a + s*(x - a), x - a, d)) <= M*norm(x - a, d)^(q + 1)""",
    given="0 <= s <= 1",
    proof=[use(segment, t="s"), use("differential.bound", f="m", k="q + 1", z="a + s*(x - a)", v="x - a")],
)
LOWER_ORDERS = have(
    "smooth(m, i, a + s*(x - a), d)",
    given="0 <= s <= 1; i in 0..q + 1",
    using=[use("smooth.lower", g="m", n="q + 1", z="a + s*(x - a)")],
)
lemma(
    "taylor.chain-rule.derivatives",
    """all(phi(0, t) = m(a + t*(x - a)) for t in [0, 1])
       and all(derivative_on(phi(k), phi(k + 1), 0, 1) for k in 0..q)""",
    given=ALONG,
    proof=[
        unfold("phi"),
        ON_SEGMENT,
        LOWER_ORDERS,
        have(
            "phi(0, t) = m(a + t*(x - a))",
            given="0 <= t <= 1",
            using=[use("differential.zero", f="m", z="a + t*(x - a)", v="x - a")],
        ),
        use("differential.segment", f="m", a="a", u="x - a", q="q", d="d"),
    ],
    example={**SQUARE, **BOWL, "q": 1},
    example_proof=ON_BOWL,
    title="The differentials along the segment are the successive derivatives of the function on it",
)
lemma(
    "taylor.chain-rule.bound",
    "abs(phi(q + 1, t)) <= M*norm(x - a, d)^(q + 1)",
    given=[ALONG, "0 <= t <= 1"],
    proof=[ON_SEGMENT],
    example={**SQUARE, **BOWL, "q": 1, "t": 1},
    example_proof=ON_BOWL,
    title="The last derivative along the segment is bounded",
)

lemma(
    "taylor.integral-form",
    "phi[0](1) - sum(phi[k](0)/factorial(k) for k in 0..q) = integral((1 - t)^q*phi[q + 1](t), t, 0, 1)/factorial(q)",
    given="q in Nat; phi in Int -> Real -> Real; all(derivative_on(phi[k], phi[k + 1], 0, 1) for k in 0..q)",
    proof=[use("area.expansion", f="phi")],
    example={"q": 2, "phi": "(exp(t) for k in Int for t in Real)"},
    example_proof=[use("derivative-on.closed", f="phi[0]", g="phi[0]", a="0", b="1")],
    title="Taylor's formula with the remainder as an integral; `phi[k]` is the derivative of order `k`",
)
lemma(
    "taylor.kernel-integral",
    "integral((1 - t)^q, t, 0, 1) = 1/(q + 1) and factorial(q)*(q + 1) = factorial(q + 1)",
    given="q in Nat",
    title="The weight in that integral",
)
lemma(
    "taylor.weighted-integral",
    "abs(integral((1 - t)^q*g(t), t, 0, 1))/factorial(q) <= K/factorial(q + 1)",
    given="q in Nat; g in Real -> Real; continuous_on(g, 0, 1); all(abs(g(t)) <= K for t in [0, 1])",
    proof=[
        have("continuous_on(((1 - t)^q*g(t) for t in Real), 0, 1)", proof=[unfold("continuous_on")]),
        use("continuous-integrable", f="((1 - t)^q*g(t) for t in Real)", a="0", b="1"),
        use("area.weighted", g="g"),
    ],
    example={"q": 1, "g": "(t for t in Real)", "K": 1},
    example_proof=[unfold("continuous_on")],
    title="A bound on the weighted integral of a bounded function",
)

remainder = lemma(
    "taylor.remainder",
    """abs(m(x) - taylor(m, q, a, x, d)) <= M*norm(x - a, d)^(q + 1)/factorial(q + 1)
                                         <= M*diam(C, d)^(q + 1)/factorial(q + 1)""",
    given=SMOOTH,
    proof=[
        use("differential.bound", f="m", k="q + 1", z="a", v="a"),
        use("smooth.lower", g="m", n="q + 1", i="q", z="a"),
        use("differential.bound-sign", f="m", k="q + 1", z="a"),
        use(segment, t="0"),
        have("norm(x - a, d) >= 0"),
        use("power.by-base", x="norm(x - a, d)", u="diam(C, d)", y="q + 1"),
        ON_SEGMENT,
        use("differential.expansion", f="m"),
        use(
            "area.weighted",
            g="(differential(m, q + 1, a + t*(x - a), x - a, d) for t in Real)",
            K="M*norm(x - a, d)^(q + 1)",
        ),
        use("factorial.positive", n="q"),
        use("factorial.positive", n="q + 1"),
    ],
    example={**SQUARE, **BOWL, "q": 1},
    example_proof=ON_BOWL,
    title="The remainder of the Taylor polynomial on a convex cell",
)
lemma(
    "taylor.affine-remainder.bound",
    "abs(m(x) - taylor(m, 1, a, x, d)) <= M*norm(x - a, d)^2/2",
    given=[CELL, FUNCTION, "bounded_differential(m, 2, M, C, d)"],
    proof=[use("differential.order", f="m", k="2", n="1 + 1"), use(remainder, q="1")],
    example={**SQUARE, **BOWL},
    example_proof=ON_BOWL,
    title="The remainder of the tangent plane",
)
lemma(
    "taylor.affine-remainder.one-variable",
    "bounded_differential((m(x[1]) for x in Vector), 2, M, C, 1)",
    given=[
        "m in Real -> Real; C in Set(Vector); all(smooth((m(x[1]) for x in Vector), 2, z, 1) for z in C)",
        "all(abs(derivative((derivative(m, t) for t in Real), z[1])) <= M for z in C)",
    ],
    proof=[
        have(
            "abs(differential((m(x[1]) for x in Vector), 2, z, v, 1)) <= M*norm(v, 1)^2",
            given="z in C; v in Vector",
            proof=[
                use("differential.one-variable", g="m"),
                have("abs(derivative((derivative(m, t) for t in Real), z[1])) <= M and norm(v, 1)^2 = v[1]^2"),
            ],
        ),
        unfold("bounded_differential"),
    ],
    example={"m": "(t^2 for t in Real)", "C": "(true for x in Vector)", "M": 2},
    example_proof=[
        use("polynomial.power", f="(x[1]^2 for x in Vector)", d="1", j="1", k="2", q="2", b="1"),
        use("polynomial.smooth", g="(x[1]^2 for x in Vector)", d="1", q="2", n="2"),
    ],
    title="In one variable, a bound on the second derivative is enough",
)

lemma(
    "taylor.mistake-radius",
    "abs(m(x) - taylor(m, 1, a, x, d)) <= M*max(w[j] for j in 1..d)^2/2",
    given=[
        "d in Nat; d >= 1; c, w in Vector; all(w[j] > 0 for j in 1..d); a, x in box(c, w, d)",
        FUNCTION,
        "bounded_differential(m, 2, M, box(c, w, d), d)",
    ],
    expect="refuted",
    example={**BOWL, "d": 2, "c": ORIGIN, "w": ONES, "a": ORIGIN, "x": ONES},
    proof=[
        use("paraboloid.curvature", c="1", C="box(c, w, d)"),
        use("differential.bound", f="m", k="2", C="box(c, w, d)", z="a", v="a"),
        use("smooth.lower", g="m", n="2", i="1", z="a"),
        have("partial(m, j, a) = 0", given="j in 1..d", using=[use("paraboloid.gradient", c="1", z="a")]),
        use("differential.tangent", f="m"),
        have("taylor(m, 1, a, x, d) = 0"),
    ],
    title="The longest side of a box does not bound the distance from the anchor",
)
