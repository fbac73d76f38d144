"""Taylor's theorem in several variables."""

from lemmacheck.library.polynomials import MOVED
from lemmacheck.library.smoothness import FIELD, on_line, rises
from lemmacheck.outline import have, lemma, unfold, use

BOUNDED = f"d, k in Int; f in {FIELD}; C in Set(Vector); bounded_differential(f, k, M, C, d)"
lemma(
    "differential.bound",
    "smooth(f, k, z, d) and abs(differential(f, k, z, v, d)) <= M*norm(v, d)^k",
    given=[BOUNDED, "z in C; v in Vector"],
    proof=[unfold("bounded_differential")],
)
lemma(
    "differential.bound-sign",
    "M >= 0",
    given=[BOUNDED, "z in C; d >= 1"],
    proof=[
        use("differential.bound", v="(1 for j in Int)"),
        have("norm((1 for j in Int), d) > 0"),
        have("norm((1 for j in Int), d)^k > 0"),
    ],
    title="A bound on a differential is not negative",
)
lemma(
    "differential.order",
    "bounded_differential(f, n, M, C, d)",
    given=[BOUNDED, "n in Int; n = k"],
    proof=[have("bounded_differential(f, n, M, C, d) iff bounded_differential(f, k, M, C, d)")],
)
SEGMENT = f"d in Int; q in Nat; f in {FIELD}; a, u in Vector; all(smooth(f, q + 1, a + t*u, d) for t in [0, 1])"
lemma(
    "differential.segment",
    f"derivative_on(({on_line('f', 'k')} for t in Real), ({on_line('f', 'k + 1')} for t in Real), 0, 1)",
    given=[SEGMENT, "k in 0..q"],
    proof=[
        have(
            rises("f", "k"),
            given="0 <= t <= 1",
            proof=[
                use("smooth.lower", g="f", n="q + 1", i="k + 1", z="a + t*u"),
                use("differential.line", g="f", k="k"),
            ],
        ),
        use(
            "derivative-on.closed",
            f=f"({on_line('f', 'k')} for t in Real)",
            g=f"({on_line('f', 'k + 1')} for t in Real)",
            a="0",
            b="1",
        ),
    ],
    title="The derivatives of a smooth function along a segment",
)
KERNEL = "(1 - t)^q*differential(f, q + 1, a + t*(x - a), x - a, d) for t in Real if 0 < t < 1"
lemma(
    "differential.expansion",
    f"has_area({KERNEL}) and f(x) - taylor(f, q, a, x, d) = area({KERNEL})/factorial(q)",
    given=f"d in Int; q in Nat; f in {FIELD}; a, x in Vector; all(smooth(f, q + 1, a + t*(x - a), d) for t in [0, 1])",
    proof=[
        have(
            """derivative_on((differential(f, k, a + t*(x - a), x - a, d) for t in Real),
                             (differential(f, k + 1, a + t*(x - a), x - a, d) for t in Real), 0, 1)""",
            given="k in 0..q",
            using=[use("differential.segment", u="x - a")],
        ),
        use("area.expansion", f="(differential(f, k, a + t*(x - a), x - a, d) for k in Int for t in Real)"),
        have("a + 0*(x - a) = (a[j] for j in Int) and a + 1*(x - a) = (x[j] for j in Int)"),
        use("differential.zero", z="a + 1*(x - a)", v="x - a"),
        have("f(a + 1*(x - a)) = f(x)"),
        have("differential(f, k, a + 0*(x - a), x - a, d) = differential(f, k, a, x - a, d)", given="k in Int"),
        have(
            "taylor(f, q, a, x, d) = sum(differential(f, k, a + 0*(x - a), x - a, d)/factorial(k) for k in 0..q)",
            proof=[unfold("taylor")],
        ),
        use("factorial.positive", n="q"),
    ],
    title="Taylor's formula in several variables",
)

lemma(
    "differential.one-variable",
    "differential((g(x[1]) for x in Vector), 2, z, v, 1) = derivative((derivative(g, t) for t in Real), z[1])*v[1]^2",
    given="g in Real -> Real; z, v in Vector",
    proof=[
        have(
            "partial((h(x[1]) for x in Vector), 1, y) = derivative(h, y[1])",
            given="h in Real -> Real; y in Vector",
            proof=[unfold("partial"), have("(h(ite(1 = 1, t, y[1])) for t in Real) = (h(t) for t in Real)")],
        ),
        have("(partial((g(x[1]) for x in Vector), 1, y) for y in Vector) = (derivative(g, y[1]) for y in Vector)"),
        have(
            "partial((derivative(g, y[1]) for y in Vector), 1, z) = derivative((derivative(g, t) for t in Real), z[1])"
        ),
        have(
            """partial((partial((g(x[1]) for x in Vector), 1, y) for y in Vector), 1, z)
               = partial((derivative(g, y[1]) for y in Vector), 1, z)"""
        ),
        use("differential.second", f="(g(x[1]) for x in Vector)", d="1"),
    ],
    title="In one variable, the second differential is the second derivative",
)
BOWL = "(c*sum(x[l]^2 for l in 1..d) for x in Vector)"
lemma(
    "paraboloid.gradient",
    f"partial({BOWL}, j, z) = 2*c*z[j]",
    given="d in Int; z in Vector; j in 1..d",
    proof=[
        use("sum.single", f="(ite(l = j, 2*z[j], 0) for l in Int)", a="1", b="d"),
        have(
            f"slope((c*sum({MOVED}^2 for l in 1..d) for t in Real), z[j], c*sum(ite(l = j, 2*z[j], 0) for l in 1..d))"
        ),
        use(
            "derivative.value",
            f=f"(c*sum({MOVED}^2 for l in 1..d) for t in Real)",
            x="z[j]",
            d="c*sum(ite(l = j, 2*z[j], 0) for l in 1..d)",
        ),
        unfold("partial"),
    ],
)
GRADIENT = f"(partial({BOWL}, j, y) for y in Vector)"
lemma(
    "paraboloid.curvature",
    f"bounded_differential({BOWL}, 2, M, C, d)",
    given="d in Int; C in Set(Vector); 2*abs(c) <= M",
    proof=[
        have(
            "polynomial((c*x[l]^2 for x in Vector), 2, d)",
            given="l in 1..d",
            using=[use("polynomial.power", f="(c*x[l]^2 for x in Vector)", j="l", k="2", q="2", b="c")],
        ),
        use("polynomial.sum", f=BOWL, g="(c*x[l]^2 for l in Int for x in Vector)", a="1", b="d", q="2"),
        have(f"smooth({BOWL}, 2, z, d)", given="z in Vector", using=[use("polynomial.smooth", g=BOWL, q="2", n="2")]),
        have(
            f"sum(v[i]*partial({GRADIENT}, i, z) for i in 1..d) = 2*c*v[j]",
            given="z, v in Vector; j in 1..d",
            proof=[
                have(
                    f"partial({BOWL}, j, y) = 2*c*y[j]", given="y in Vector", using=[use("paraboloid.gradient", z="y")]
                ),
                have(
                    f"partial({GRADIENT}, i, z) = ite(j = i, 2*c, 0)",
                    given="i in Int",
                    proof=[
                        have(f"partial({GRADIENT}, i, z) = partial((2*c*y[j] for y in Vector), i, z)"),
                        have(
                            "partial((2*c*y[j] for y in Vector), i, z) = ite(j = i, 2*c, 0)", proof=[unfold("partial")]
                        ),
                    ],
                ),
                use("sum.single", f=f"(v[i]*partial({GRADIENT}, i, z) for i in Int)", a="1", b="d", j="j"),
                have(f"partial({GRADIENT}, j, z) = 2*c"),
            ],
        ),
        have(
            f"abs(differential({BOWL}, 2, z, v, d)) <= M*norm(v, d)^2",
            given="z, v in Vector",
            proof=[
                use("differential.second", f=BOWL),
                use(
                    "sum.same",
                    f=f"(v[j]*sum(v[i]*partial({GRADIENT}, i, z) for i in 1..d) for j in Int)",
                    g="(2*c*v[j]^2 for j in Int)",
                    a="1",
                    b="d",
                ),
                have(
                    "sum(2*c*v[j]^2 for j in 1..d) = 2*c*sum(v[j]^2 for j in 1..d) and sum(v[j]^2 for j in 1..d) >= 0"
                ),
            ],
        ),
        unfold("bounded_differential"),
    ],
    title="The curvature of a multiple of the squared norm",
)
lemma(
    "differential.tangent",
    "taylor(f, 1, a, x, d) = f(a) + sum((x[j] - a[j])*partial(f, j, a) for j in 1..d)",
    given=f"d in Int; f in {FIELD}; a, x in Vector",
    proof=[
        use("differential.zero", z="a", v="x - a"),
        use("differential.first", z="a", v="x - a"),
        unfold("taylor"),
    ],
    title="The Taylor polynomial of degree 1",
)
