"""The best approximation of `m` by a polynomial on each cell of a partition, under any law `mu` of the feature."""

from lemmacheck import have, lemma, obtain, take, unfold, use

from .taylor_remainder import BOWL, ON_SQUARE, ONES, ORIGIN, SQUARE, remainder

PARTITION = "J in Nat; C in Int -> Set(Vector); mu in Law(Vector); partition(C, J, mu)"
SETTING = ["d in Nat; d >= 1; m in Vector -> Real; measurable(m)", PARTITION]
BOUNDED = "all(bounded(C[j], d) and diam(C[j], d) <= h for j in 1..J)"
CONVEX = "all(convex(C[j]) for j in 1..J)"


def fits(q, cells="C, J", d="d"):
    """The functions that are a polynomial of degree at most `q` on each cell."""
    return f"{{piecewise(f, {q}, {cells}, {d}) for f in Vector -> Real}}"


def best(q, cells="C, J"):
    """Their least mean squared distance from `m`."""
    return f"least_error(m, {fits(q, cells)}, mu)"


def smooth(order):
    return f"all(bounded_differential(m, {order}, M, C[j], d) for j in 1..J)"


def atoms(masses, points, n):
    """A law on `n` points of the diagonal."""
    return f"Finite(({masses} for i in Int), ({points} for i, j in Int), {n})"


ONE_CELL = {"J": 1, "mu": atoms("1/2", "i - 1", 2)}
ONE_SQUARE = {**ONE_CELL, **BOWL, "d": 2, "C": f"({SQUARE['C']} for i in Int)"}
IS_PARTITION = have("partition(C, J, mu)", proof=[unfold("partition")])
ON_ONE_SQUARE = [
    IS_PARTITION,
    ON_SQUARE,
    use("paraboloid.curvature", c="1", C="C[1]"),
    use("differential.order", f="m", C="C[1]", k="2", n="1 + 1"),
]

lemma(
    "taylor.sum-over-cells",
    "E[R(x)^2 for x ~ mu] <= sum(P(x in C[j] for x ~ mu)*b[j]^2 for j in 1..J)",
    given=[
        "S in Space; mu in Law(S); J in Nat; C in Int -> Set(S); partition(C, J, mu)",
        "R in S -> Real; measurable(R); all(abs(R(x)) <= b[j] for j in 1..J for x in C[j])",
    ],
    proof=[use("partition.total", C="C"), use("partition.mean-square", R="R", b="(b[j] for j in Int)")],
    example={
        "S": "Real",
        "mu": "Uniform(0, 1)",
        "J": 1,
        "C": "([0, 1] for j in Int)",
        "R": "(x for x in Real)",
        "b": "(1 for j in Int)",
    },
    example_proof=[IS_PARTITION],
    title="A mean square, summed over the cells",
)

MASS, POWER = "P(x in C[j] for x ~ mu)", "diam(C[j], d)^(2*(q + 1))"
COEFFICIENT, BOUND = "(M/factorial(q + 1))^2", "M*diam(C[j], d)^(q + 1)/factorial(q + 1)"
lemma(
    "taylor.approximation-bound",
    f"{best('q')} <= {COEFFICIENT}*sum({MASS}*{POWER} for j in 1..J) <= {COEFFICIENT}*h^(2*(q + 1))",
    given=[SETTING, "q in Nat", BOUNDED, CONVEX, smooth("q + 1")],
    proof=[
        have(
            f"any(polynomial(T, q, d) and all(abs(m(x) - T(x)) <= {BOUND} for x in C[j]) for T in Vector -> Real)",
            given="j in 1..J",
            proof=[
                have("bounded(C[j], d)"),
                obtain("a in Vector", "a in C[j]", proof=[unfold("has_diameter")]),
                use("polynomial.taylor", f="m", a="a"),
                have(
                    f"abs(m(x) - taylor(m, q, a, x, d)) <= {BOUND}", given="x in C[j]", using=[use(remainder, C="C[j]")]
                ),
                take("(taylor(m, q, a, x, d) for x in Vector)"),
            ],
        ),
        use("piecewise.error", b=f"({BOUND} for j in Int)"),
        use("partition.total", C="C"),
        use("factorial.positive", n="q + 1"),
        have(
            f"{MASS}*({BOUND})^2 = {COEFFICIENT}*({MASS}*{POWER}) and 0 <= {POWER} <= h^(2*(q + 1))",
            given="j in 1..J",
            proof=[
                use("diam.nonnegative", C="C[j]"),
                have(f"diam(C[j], d) <= h and (diam(C[j], d)^(q + 1))^2 = {POWER}"),
            ],
        ),
        use(
            "sum.multiple",
            f=f"({MASS}*({BOUND})^2 for j in Int)",
            g=f"({MASS}*{POWER} for j in Int)",
            c=COEFFICIENT,
            n="J",
        ),
        use("partition.average", b=f"({POWER} for j in Int)", K="h^(2*(q + 1))"),
    ],
    example={**ONE_SQUARE, "q": 1, "h": 2},
    example_proof=ON_ONE_SQUARE,
    title="The approximation error of piecewise polynomials",
)

SQUARE_INTEGRABLE = [SETTING, "q in Nat; integrable(m(x)^2 for x ~ mu)"]
ON_TWO_POINTS = {**ONE_CELL, "d": 1, "m": "(x[1] for x in Vector)", "q": 0, "C": "(true for i in Int for x in Vector)"}
FINITE_ERROR = use("piecewise.finite-error", q="q")
lemma(
    "taylor.monotone.degree",
    f"{best('q + 1')} <= {best('q')}",
    given=SQUARE_INTEGRABLE,
    proof=[
        FINITE_ERROR,
        have(
            "piecewise(f, q + 1, C, J, d)",
            given="f in Vector -> Real; piecewise(f, q, C, J, d)",
            using=[use("piecewise.finer", r="q + 1", B="C", K="J")],
        ),
        use("least-error.nested", F=fits("q"), G=fits("q + 1")),
    ],
    example=ON_TWO_POINTS,
    example_proof=[IS_PARTITION],
    title="A higher degree does not raise the approximation error",
)
FINER = "K in Nat; B in Int -> Set(Vector); all(any(all(x in C[j] for x in B[i]) for j in 1..J) for i in 1..K)"
lemma(
    "taylor.monotone.refinement",
    f"{best('q', 'B, K')} <= {best('q')}",
    given=[SQUARE_INTEGRABLE, FINER, "partition(B, K, mu)"],
    proof=[
        FINITE_ERROR,
        have(
            "piecewise(f, q, B, K, d)",
            given="f in Vector -> Real; piecewise(f, q, C, J, d)",
            using=[use("piecewise.finer", r="q")],
        ),
        use("least-error.nested", F=fits("q"), G=fits("q", "B, K")),
    ],
    example={**ON_TWO_POINTS, "K": 2, "B": "(x[1] = i - 1 for i in Int for x in Vector)"},
    example_proof=[unfold("partition")],
    title="Nor does a finer partition",
)

PARABOLA = "(x[1]^2 for x in Vector)"
CHORD = "(2*c*x[1] - c^2 + h^2/8 for x in Vector)"
lemma(
    "taylor.best-affine",
    f"least_error({PARABOLA}, {fits('1', d='1')}, mu) <= h^4/64 <= h^4/4",
    given=[PARTITION, "all(bounded(C[j], 1) and diam(C[j], 1) <= h for j in 1..J)"],
    proof=[
        have(
            "any(polynomial(p, 1, 1) and all(abs(x[1]^2 - p(x)) <= h^2/8 for x in C[j]) for p in Vector -> Real)",
            given="j in 1..J",
            proof=[
                obtain(
                    "c", "all(abs(x[1] - c) <= h/2 for x in C[j])", using=[use("diam.midpoint", C="C[j]", d="1", i="1")]
                ),
                use(
                    "polynomial.coordinate",
                    f=CHORD,
                    d="1",
                    j="1",
                    q="1",
                    c="(ite(k = 0, h^2/8 - c^2, 2*c) for k in Int)",
                ),
                have(
                    "abs(x[1]^2 - (2*c*x[1] - c^2 + h^2/8)) <= h^2/8",
                    given="x in C[j]",
                    proof=[have("abs(x[1] - c) <= h/2")],
                ),
                take(CHORD),
            ],
        ),
        use("piecewise.error", m=PARABOLA, q="1", d="1", b="(h^2/8 for j in Int)"),
        use("partition.average", b="((h^2/8)^2 for j in Int)", K="h^4/64"),
    ],
    example={**ONE_CELL, "C": f"(box({ORIGIN}, {ONES}, 1) for i in Int)", "h": 1},
    example_proof=[IS_PARTITION, use("box.diameter", c=ORIGIN, w=ONES, d="1")],
    title="The best line does better than the tangent: a bound with an invalid proof is true after all",
)


def at_least(error, q):
    """On one cell of the line, that no polynomial of degree 0 or 1 has a smaller error."""
    loss = "(m(x) - f(x))^2 for x ~ mu"
    return [
        use("piecewise.finite-error", q=q),
        have(
            f"{error} <= E[{loss}]",
            given=f"f in Vector -> Real; piecewise(f, {q}, C, J, d); integrable({loss})",
            proof=[
                obtain(
                    "u, v in Real",
                    f"all(f(x) = u + {q}*v*x[1] for x in C[1])",
                    using=[use("piecewise.line", q=q, j="1")],
                ),
                have(f"almost((m(x) - f(x))^2 = (m(x) - u - {q}*v*x[1])^2 for x ~ mu)"),
            ],
        ),
        use("least-error.lower", F=fits(q), c=error),
    ]


ENDS = "(x[1] = 0 or x[1] = 1 for i in Int for x in Vector)"
lemma(
    "taylor.nonconvex-cell",
    f"{best('q')} <= (M/factorial(q + 1))^2*h^(2*(q + 1))",
    given=[SETTING, "q in Nat", BOUNDED, smooth("q + 1")],
    expect="refuted",
    example={**ONE_CELL, "d": 1, "C": ENDS, "m": "(3*x[1]^2 - 2*x[1]^3 for x in Vector)", "q": 0, "M": 0, "h": 1},
    proof=[
        IS_PARTITION,
        use("diameter.least", rho="(norm(u - v, d) for u, v in Vector)", C="C[1]", x=ORIGIN, K="1"),
        use("polynomial.coordinate", f="m", j="1", q="3", c="(ite(k = 2, 3, ite(k = 3, -2, 0)) for k in Int)"),
        have("smooth(m, q + 1, z, d)", given="z in Vector", using=[use("polynomial.smooth", g="m", q="3", n="q + 1")]),
        have(
            "differential(m, q + 1, z, v, d) = 0",
            given="z in C[1]; v in Vector",
            proof=[have("partial(m, 1, z) = 0", proof=[unfold("partial")]), use("differential.first", f="m")],
        ),
        have("bounded_differential(m, q + 1, M, C[1], d)", proof=[unfold("bounded_differential")]),
        at_least("1/4", "0"),
    ],
    title="Without convexity the bound fails: a function may be flat on two pieces of a cell, at different heights",
)
lemma(
    "taylor.best-affine-unsquared-m",
    f"{best('1')} <= M*h^4/4",
    given=[SETTING, BOUNDED, CONVEX, smooth("2")],
    expect="refuted",
    example={
        "d": 1,
        "J": 1,
        "C": f"(box({ORIGIN}, {ONES}, 1) for i in Int)",
        "mu": atoms("ite(i = 2, 1/2, 1/4)", "(i - 1)/2", 3),
        "m": "(180*sum(x[l]^2 for l in 1..1) for x in Vector)",
        "M": 360,
        "h": 1,
    },
    proof=[IS_PARTITION, ON_SQUARE, use("paraboloid.curvature", c="180", C="C[1]"), at_least("180^2/64", "1")],
    title="The unsquared constant is wrong for the best approximation too",
)
