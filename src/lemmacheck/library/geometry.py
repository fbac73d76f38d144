"""Lengths and boxes, smooth functions of a vector, polynomials, and approximation on the cells of a partition."""

from lemmacheck.library.limits import tends
from lemmacheck.outline import Step, cases, have, induction, lemma, obtain, take, unfold, use

VECTORS = "d in Int; x, y, c, w in Vector"
DISTANCE = "(norm(u - v, d) for u, v in Vector)"

lemma(
    "norm.monotone",
    "0 <= norm(x, d) <= norm(w, d)",
    given=[VECTORS, "all(abs(x[j]) <= abs(w[j]) for j in 1..d)"],
    proof=[have("0 <= sum(x[j]^2 for j in 1..d) <= sum(w[j]^2 for j in 1..d)")],
    title="Smaller coordinates make a shorter vector",
)
lemma(
    "norm.coordinate",
    "abs(x[i]) <= norm(x, d)",
    given=[VECTORS, "i in 1..d"],
    proof=[have("x[i]^2 <= sum(x[j]^2 for j in 1..d)")],
    title="No coordinate is larger than the norm",
)
lemma(
    "norm.triangle",
    "norm(x + y, d) <= norm(x, d) + norm(y, d)",
    given=VECTORS,
    proof=[
        have("dot(x, y, d)^2 <= sum(x[j]^2 for j in 1..d)*sum(y[j]^2 for j in 1..d)"),
        have("sum(x[j]^2 for j in 1..d) >= 0 and sum(y[j]^2 for j in 1..d) >= 0"),
        have("sum((x[j] + y[j])^2 for j in 1..d) >= 0"),
        have(
            """sum((x[j] + y[j])^2 for j in 1..d)
               = sum(x[j]^2 for j in 1..d) + 2*dot(x, y, d) + sum(y[j]^2 for j in 1..d)"""
        ),
    ],
    title="The triangle inequality",
)
lemma(
    "norm.pseudometric",
    f"pseudometric({DISTANCE})",
    given="d in Int",
    proof=[
        have("norm(x - x, d) = 0", given="x in Vector"),
        have(
            "norm(x - y, d) = norm(y - x, d)",
            given="x, y in Vector",
            proof=[have("sum((x[j] - y[j])^2 for j in 1..d) = sum((y[j] - x[j])^2 for j in 1..d)")],
        ),
        have(
            "norm(x - z, d) <= norm(x - y, d) + norm(y - z, d)",
            given="x, y, z in Vector",
            proof=[
                use("norm.triangle", x="x - y", y="y - z"),
                have("sum((x[j] - z[j])^2 for j in 1..d) = sum(((x[j] - y[j]) + (y[j] - z[j]))^2 for j in 1..d)"),
            ],
        ),
        unfold("pseudometric"),
    ],
    title="The Euclidean distance",
)
lemma(
    "box.diameter",
    "bounded(box(c, w, d), d) and diam(box(c, w, d), d) = norm(w, d)",
    given=[VECTORS, "all(w[j] >= 0 for j in 1..d)"],
    proof=[
        have(
            "norm(u - v, d) <= norm(w, d)",
            given="u, v in box(c, w, d)",
            using=[use("norm.monotone", x="u - v")],
        ),
        use("diameter.least", rho=DISTANCE, C="box(c, w, d)", x="c", K="norm(w, d)"),
        use("diameter.upper", rho=DISTANCE, C="box(c, w, d)", x="c + w", y="c"),
        have("sum(((c[j] + w[j]) - c[j])^2 for j in 1..d) = sum(w[j]^2 for j in 1..d)"),
    ],
    title="The diameter of a box is the length of its diagonal",
)
lemma(
    "box.convex",
    "convex(box(c, w, d))",
    given=VECTORS,
    proof=[unfold("convex")],
    title="A box is convex",
)
lemma(
    "convex.segment",
    "C(a + t*(x - a)) and norm(x - a, d) <= diam(C, d)",
    given="d in Int; C in Set(Vector); convex(C); bounded(C, d); a, x in C; 0 <= t <= 1",
    proof=[unfold("convex"), use("diameter.upper", rho=DISTANCE, C="C", x="x", y="a")],
)
lemma(
    "diam.nonnegative",
    "diam(C, d) >= 0",
    given="d in Int; C in Set(Vector); bounded(C, d)",
    proof=[use("norm.pseudometric", d="d"), use("diameter.nonnegative", rho=DISTANCE, C="C")],
)
TOP = "sup(y[i] for y in C)"
lemma(
    "diam.midpoint",
    "any(all(abs(x[i] - c) <= h/2 for x in C) for c in Real)",
    given="d in Int; C in Set(Vector); bounded(C, d); diam(C, d) <= h; i in 1..d",
    proof=[
        have(
            "y[i] <= x[i] + h",
            given="x, y in C",
            proof=[use("diameter.upper", rho=DISTANCE, C="C", x="y", y="x"), use("norm.coordinate", x="y - x")],
        ),
        have(
            f"abs(x[i] - ({TOP} - h/2)) <= h/2",
            given="x in C",
            using=[use("completeness", f="(y[i] for y in Vector)", A="C", x="x", M="x[i] + h")],
        ),
        take(f"{TOP} - h/2"),
    ],
    title="Each coordinate of a set stays within half the diameter of some value",
)

# Smooth functions
FIELD = "Vector -> Real"
AT = f"d in Int; f in {FIELD}; z in Vector"
PARTIAL = "(partial(f, j, y) for y in Vector)"
CONTINUOUS = "near({continuous_at(f, y, d) for y in Vector}, z, d)"
PARTIALS = "near({has_partials(f, y, d) for y in Vector}, z, d)"
CLASSES = obtain(f"F in Int -> Set({FIELD})", "smooth_classes(F, z, d) and F[k](f)", proof=[unfold("smooth")])


def inherits(member: str) -> str:
    """What a function of class `k` has, where `member` says that a partial derivative is of class `k - 1`."""
    return f"{CONTINUOUS} and (k > 0 implies {PARTIALS} and all({member} for j in 1..d))"


lemma(
    "smooth.parts",
    inherits(f"smooth({PARTIAL}, k - 1, z, d)"),
    given=[AT, "k in Nat; smooth(f, k, z, d)"],
    proof=[
        CLASSES,
        have(inherits(f"F[k - 1]({PARTIAL})"), proof=[unfold("smooth_classes")]),
        have(
            f"smooth({PARTIAL}, k - 1, z, d)",
            given="k > 0; j in 1..d",
            proof=[have(f"F[k - 1]({PARTIAL})"), unfold("smooth"), take("F")],
        ),
    ],
)
lemma(
    "smooth.partial",
    f"smooth({PARTIAL}, k, z, d)",
    given=[AT, "k in Nat; smooth(f, k + 1, z, d); j in 1..d"],
    proof=[use("smooth.parts", f="f", k="k + 1"), have(f"smooth({PARTIAL}, (k + 1) - 1, z, d)")],
    title="A partial derivative is smooth to one order less",
)
lemma(
    "smooth.class",
    "smooth(g, n, z, d)",
    given=[
        f"d, n in Int; z in Vector; g in {FIELD}; F in Int -> Set({FIELD}); F[n](g)",
        f"all(F[k](f) implies {inherits(f'F[k - 1]({PARTIAL})')} for k in Nat for f in {FIELD})",
    ],
    proof=[have("smooth_classes(F, z, d)", proof=[unfold("smooth_classes")]), unfold("smooth"), take("F")],
)
HIGHER = "any(smooth({}, l, z, d) for l in {}..oo)"
lemma(
    "smooth.lower",
    "smooth(g, i, z, d)",
    given=f"d, n in Int; z in Vector; g in {FIELD}; smooth(g, n, z, d); i in 0..n",
    proof=[
        have(
            inherits(HIGHER.format(PARTIAL, "k - 1")),
            given=f"k in Nat; f in {FIELD}; {HIGHER.format('f', 'k')}",
            proof=[
                obtain("r in Int", "k <= r and smooth(f, r, z, d)"),
                use("smooth.parts", f="f", k="r"),
                have(HIGHER.format(PARTIAL, "k - 1"), given="k > 0; j in 1..d", proof=[take("r - 1")]),
            ],
        ),
        have(HIGHER.format("g", "i"), proof=[take("n")]),
        use("smooth.class", g="g", n="i", F=f"({HIGHER.format('f', 'k')} for k in Int for f in {FIELD})"),
    ],
    title="A smooth function is smooth to every lower order",
)

# Differentials
TOWER = f"Int -> ({FIELD}) -> Real"
ALONG = "d in Int; z, v in Vector"


def raised(tower: str, k: str) -> str:
    return f"sum(v[j]*{tower}[{k}]({PARTIAL}) for j in 1..d)"


lemma(
    "differentials.exist",
    f"any(differentials(D, n, z, v, d) for D in {TOWER})",
    given=[ALONG, "n in Nat"],
    proof=[
        have(
            f"any(differentials(D, 0, z, v, d) for D in {TOWER})",
            proof=[take(f"(f(z) for k in Int for f in {FIELD})"), unfold("differentials")],
        ),
        induction("n"),
        obtain(f"G in {TOWER}", "differentials(G, n, z, v, d)"),
        take(f"(ite(l <= n, G[l](f), {raised('G', 'n')}) for l in Int for f in {FIELD})"),
        unfold("differentials"),
        have(
            f"""ite(l + 1 <= n, G[l + 1](f), {raised("G", "n")})
                = sum(v[j]*ite(l <= n, G[l]({PARTIAL}),
                               sum(v[i]*G[n]((partial({PARTIAL}, i, x) for x in Vector)) for i in 1..d))
                      for j in 1..d)""",
            given=f"l in 0..n; f in {FIELD}",
            proof=[
                have(f"l < n implies G[l + 1](f) = {raised('G', 'l')}"),
                have(f"l = n implies {raised('G', 'n')} = {raised('G', 'l')}"),
                use(
                    "sum.same",
                    g=f"(v[j]*G[l]({PARTIAL}) for j in Int)",
                    f=f"""(v[j]*ite(l <= n, G[l]({PARTIAL}),
                               sum(v[i]*G[n]((partial({PARTIAL}, i, x) for x in Vector)) for i in 1..d))
                          for j in Int)""",
                    a="1",
                    b="d",
                ),
            ],
        ),
    ],
)
lemma(
    "differentials.unique",
    f"all(D[k](f) = G[k](f) for f in {FIELD})",
    given=[
        ALONG,
        f"D, G in {TOWER}; n, l in Int; differentials(D, n, z, v, d); differentials(G, l, z, v, d); k in 0..n; k <= l",
    ],
    proof=[
        unfold("differentials"),
        induction("k"),
        have(
            "D[k + 1](f) = G[k + 1](f)",
            given=f"f in {FIELD}",
            proof=[
                have(f"D[k + 1](f) = {raised('D', 'k')} and G[k + 1](f) = {raised('G', 'k')}"),
                use(
                    "sum.same",
                    f=f"(v[j]*D[k]({PARTIAL}) for j in Int)",
                    g=f"(v[j]*G[k]({PARTIAL}) for j in Int)",
                    a="1",
                    b="d",
                ),
            ],
        ),
    ],
)
VALUE = f"(any(differentials(G, k, z, v, d) and G[k](f) = y for G in {TOWER}) for y in Real)"
lemma(
    "differential.value",
    "differential(f, k, z, v, d) = D[k](f)",
    given=[ALONG, f"f in {FIELD}; D in {TOWER}; n in Int; differentials(D, n, z, v, d); k in 0..n"],
    proof=[
        have("differentials(D, k, z, v, d)", proof=[unfold("differentials")]),
        have(f"any(differentials(G, k, z, v, d) and G[k](f) = D[k](f) for G in {TOWER})", proof=[take("D")]),
        use("choice", p=VALUE, x="D[k](f)"),
        obtain(f"H in {TOWER}", f"differentials(H, k, z, v, d) and H[k](f) = some{VALUE}"),
        use("differentials.unique", D="D", G="H", n="n", l="k", k="k"),
        have("D[k](f) = H[k](f)"),
        unfold("differential"),
    ],
)
lemma(
    "differential.zero",
    "differential(f, 0, z, v, d) = f(z)",
    given=[ALONG, f"f in {FIELD}"],
    proof=[
        obtain(f"D in {TOWER}", "differentials(D, 0, z, v, d)", using=[use("differentials.exist", n="0")]),
        use("differential.value", f="f", n="0", k="0"),
        unfold("differentials"),
    ],
    title="The differential of order 0 is the value",
)
lemma(
    "differential.step",
    f"differential(f, k + 1, z, v, d) = sum(v[j]*differential({PARTIAL}, k, z, v, d) for j in 1..d)",
    given=[ALONG, f"f in {FIELD}; k in Nat"],
    proof=[
        obtain(f"D in {TOWER}", "differentials(D, k + 1, z, v, d)", using=[use("differentials.exist", n="k + 1")]),
        use("differential.value", f="f", n="k + 1", k="k + 1"),
        have(
            f"differential({PARTIAL}, k, z, v, d) = D[k]({PARTIAL})",
            given="j in Int",
            using=[use("differential.value", f=PARTIAL, n="k + 1", k="k")],
        ),
        use(
            "sum.same",
            f=f"(v[j]*differential({PARTIAL}, k, z, v, d) for j in Int)",
            g=f"(v[j]*D[k]({PARTIAL}) for j in Int)",
            a="1",
            b="d",
        ),
        have(f"D[k + 1](f) = {raised('D', 'k')}", proof=[unfold("differentials")]),
    ],
    title="A differential from those of the partial derivatives",
)
FIRST = "sum(v[j]*partial(f, j, z) for j in 1..d)"
lemma(
    "differential.first",
    f"differential(f, 1, z, v, d) = {FIRST}",
    given=[ALONG, f"f in {FIELD}"],
    proof=[
        use("differential.step", f="f", k="0"),
        have(
            f"differential({PARTIAL}, 0, z, v, d) = partial(f, j, z)",
            given="j in Int",
            using=[use("differential.zero", f=PARTIAL)],
        ),
        have(f"sum(v[j]*differential({PARTIAL}, 0, z, v, d) for j in 1..d) = {FIRST}"),
    ],
    title="The first differential is the product with the gradient",
)
SECOND = f"sum(v[j]*sum(v[i]*partial({PARTIAL}, i, z) for i in 1..d) for j in 1..d)"
lemma(
    "differential.second",
    f"differential(f, 2, z, v, d) = {SECOND}",
    given=[ALONG, f"f in {FIELD}"],
    proof=[
        use("differential.step", f="f", k="1"),
        have(
            f"differential({PARTIAL}, 1, z, v, d) = sum(v[i]*partial({PARTIAL}, i, z) for i in 1..d)",
            given="j in Int",
            using=[use("differential.first", f=PARTIAL)],
        ),
        use(
            "sum.same",
            f=f"(v[j]*differential({PARTIAL}, 1, z, v, d) for j in Int)",
            g=f"(v[j]*sum(v[i]*partial({PARTIAL}, i, z) for i in 1..d) for j in Int)",
            a="1",
            b="d",
        ),
    ],
    title="The second differential is the quadratic form of the Hessian",
)
lemma(
    "slope.combination",
    "slope(f, x, sum(w[j]*c[j] for j in 1..d))",
    given=[
        "d in Int; f in Real -> Real; g in Int -> Real -> Real; c, w in Vector",
        "all(slope(g[j], x, c[j]) for j in 1..d)",
        "all(f(y) = sum(w[j]*g[j](y) for j in 1..d) for y in Real)",
    ],
    proof=[
        have(
            "derivative(g[j], x) = c[j] and slope(g[j], x, derivative(g[j], x))",
            given="j in 1..d",
            proof=[
                use("derivative.value", f="g[j]", x="x", d="c[j]"),
                use("slope.same", f="g[j]", g="g[j]", x="x", c="c[j]", d="derivative(g[j], x)"),
            ],
        ),
        have("slope((sum(w[j]*g[j](y) for j in 1..d) for y in Real), x, sum(w[j]*c[j] for j in 1..d))"),
        use(
            "slope.same",
            f="f",
            g="(sum(w[j]*g[j](y) for j in 1..d) for y in Real)",
            x="x",
            c="sum(w[j]*c[j] for j in 1..d)",
            d="sum(w[j]*c[j] for j in 1..d)",
        ),
    ],
    title="The derivative of a linear combination",
)


def on_line(f: str, k: str, t: str = "t") -> str:
    return f"differential({f}, {k}, a + {t}*u, u, d)"


def rises(f: str, k: str) -> str:
    return f"slope(({on_line(f, k, 's')} for s in Real), t, {on_line(f, f'({k}) + 1')})"


HERE = {"z": "a + t*u", "v": "u"}
lemma(
    "differential.line",
    rises("g", "k"),
    given=f"d in Int; a, u in Vector; t in Real; g in {FIELD}; k in Nat; smooth(g, k + 1, a + t*u, d)",
    proof=[
        have(
            rises("f", "0"),
            given=f"f in {FIELD}; smooth(f, 0 + 1, a + t*u, d)",
            proof=[
                use("smooth.lower", g="f", n="0 + 1", i="1", z="a + t*u"),
                use("chain-rule", f="f"),
                use("differential.first", f="f", **HERE),
                have(
                    f"{on_line('f', '0', 's')} = f(a + s*u)",
                    given="s in Real",
                    using=[use("differential.zero", f="f", z="a + s*u", v="u")],
                ),
                use(
                    "slope.same",
                    f=f"({on_line('f', '0', 's')} for s in Real)",
                    g="(f(a + s*u) for s in Real)",
                    x="t",
                    c="sum(u[j]*partial(f, j, a + t*u) for j in 1..d)",
                    d=on_line("f", "0 + 1"),
                ),
            ],
        ),
        have(
            f"all(smooth(f, k + 1, a + t*u, d) implies {rises('f', 'k')} for f in {FIELD})",
            proof=[
                induction("k"),
                have(
                    rises("f", "k + 1"),
                    given=f"f in {FIELD}; smooth(f, (k + 1) + 1, a + t*u, d)",
                    proof=[
                        have(
                            rises(PARTIAL, "k"),
                            given="j in 1..d",
                            using=[use("smooth.partial", f="f", k="k + 1", z="a + t*u")],
                        ),
                        have(
                            f"{on_line('f', 'k + 1', 's')} = sum(u[j]*{on_line(PARTIAL, 'k', 's')} for j in 1..d)",
                            given="s in Real",
                            using=[use("differential.step", f="f", k="k", z="a + s*u", v="u")],
                        ),
                        use(
                            "slope.combination",
                            f=f"({on_line('f', 'k + 1', 's')} for s in Real)",
                            g=f"({on_line(PARTIAL, 'k', 's')} for j in Int for s in Real)",
                            c=f"({on_line(PARTIAL, 'k + 1')} for j in Int)",
                            w="u",
                            x="t",
                        ),
                        use("differential.step", f="f", k="k + 1", **HERE),
                    ],
                ),
            ],
        ),
    ],
    title="Along a line, each differential is the derivative of the one before",
)

# Polynomials
POLYNOMIALS = f"d, q in Int; f, g, h in {FIELD}"


def monomial(exponent: str, x: str = "x[l]") -> str:
    return f"prod({x}^({exponent}) for l in 1..d)"


def opened(f: str, n: str = "n", c: str = "c", w: str = "w", q: str = "q") -> Step:
    """Names the number of monomials of `f`, their coefficients and their exponents."""
    return obtain(
        f"{n} in Nat; {c} in Vector; {w} in Int -> Int -> Int",
        f"""all(all({w}[i, l] >= 0 for l in 1..d) and sum({w}[i, l] for l in 1..d) <= {q} for i in 1..{n})
            and all({f}(x) = sum({c}[i]*{monomial(f"{w}[i, l]")} for i in 1..{n}) for x in Vector)""",
        proof=[unfold("polynomial")],
    )


def closed(n: str, coefficient: str, exponent: str, f: str = "f", q: str = "q") -> Step:
    """That `f` is the polynomial with these `n` monomials."""
    return use("polynomial.terms", f=f, q=q, n=n, c=f"({coefficient} for i in Int)", w=f"({exponent} for i, l in Int)")


lemma(
    "polynomial.terms",
    "polynomial(f, q, d)",
    given=[
        POLYNOMIALS,
        "n in Nat; c in Vector; w in Int -> Int -> Int",
        "all(all(w[i, l] >= 0 for l in 1..d) and sum(w[i, l] for l in 1..d) <= q for i in 1..n)",
        f"all(f(x) = sum(c[i]*{monomial('w[i, l]')} for i in 1..n) for x in Vector)",
    ],
    proof=[unfold("polynomial"), take("n"), take("c"), take("w")],
)
lemma(
    "polynomial.constant",
    "polynomial(f, q, d)",
    given=[POLYNOMIALS, "q >= 0; all(f(x) = b for x in Vector)"],
    proof=[have(f"{monomial('0')} = 1", given="x in Vector"), closed("1", "b", "0")],
    title="A constant is a polynomial",
)
lemma(
    "polynomial.higher",
    "polynomial(f, r, d)",
    given=[POLYNOMIALS, "polynomial(f, q, d); r in q..oo"],
    proof=[opened("f"), closed("n", "c[i]", "w[i, l]", q="r")],
    title="A polynomial is one of every higher degree",
)
JOINED = f"ite(i <= n, c[i], b[i - n])*{monomial('ite(i <= n, w[i, l], v[i - n, l])')}"
lemma(
    "polynomial.add",
    "polynomial(f, q, d)",
    given=[POLYNOMIALS, "polynomial(g, q, d); polynomial(h, q, d); all(f(x) = g(x) + h(x) for x in Vector)"],
    proof=[
        opened("g"),
        opened("h", "r", "b", "v"),
        have(
            f"f(x) = sum({JOINED} for i in 1..n + r)",
            given="x in Vector",
            proof=[
                have(f"{JOINED} = c[i]*{monomial('w[i, l]')}", given="i in 1..n"),
                have(f"{JOINED} = b[i - n]*{monomial('v[i - n, l]')}", given="i in n + 1..n + r"),
                use("sum.split", f=f"({JOINED} for i in Int)", a="1", m="n", b="n + r"),
                use(
                    "sum.same",
                    f=f"({JOINED} for i in Int)",
                    g=f"(c[i]*{monomial('w[i, l]')} for i in Int)",
                    a="1",
                    b="n",
                ),
                use(
                    "sum.same",
                    f=f"({JOINED} for i in Int)",
                    g=f"(b[i - n]*{monomial('v[i - n, l]')} for i in Int)",
                    a="n + 1",
                    b="n + r",
                ),
                use("sum.shift", f=f"(b[i]*{monomial('v[i, l]')} for i in Int)", a="1", b="r", d="n"),
                have(f"g(x) = sum({JOINED} for i in 1..n)"),
                have(f"h(x) = sum({JOINED} for i in n + 1..n + r)"),
            ],
        ),
        have(
            """all(ite(i <= n, w[i, l], v[i - n, l]) >= 0 for l in 1..d)
               and sum(ite(i <= n, w[i, l], v[i - n, l]) for l in 1..d) <= q""",
            given="i in 1..n + r",
            proof=[cases("i <= n")],
        ),
        closed("n + r", "ite(i <= n, c[i], b[i - n])", "ite(i <= n, w[i, l], v[i - n, l])"),
    ],
    title="A sum of two polynomials",
)
lemma(
    "polynomial.scaled",
    "polynomial(f, q, d)",
    given=[POLYNOMIALS, "polynomial(g, q, d); all(f(x) = b*g(x) for x in Vector)"],
    proof=[opened("g"), closed("n", "b*c[i]", "w[i, l]")],
    title="A multiple of a polynomial",
)
PARTIAL_SUM = "(sum(g[i](x) for i in a..{}) for x in Vector)"
lemma(
    "polynomial.sum",
    "polynomial(f, q, d)",
    given=[
        f"d, a, b in Int; q in Nat; f in {FIELD}; g in Int -> {FIELD}; all(polynomial(g[i], q, d) for i in a..b)",
        "all(f(x) = sum(g[i](x) for i in a..b) for x in Vector)",
    ],
    proof=[
        have(
            f"polynomial({PARTIAL_SUM.format('n')}, q, d)",
            given="n in Int; n < a",
            using=[use("polynomial.constant", f=PARTIAL_SUM.format("n"), b="0")],
        ),
        have(
            f"polynomial({PARTIAL_SUM.format('b')}, q, d)",
            proof=[
                induction("b", start="a - 1"),
                use("polynomial.add", f=PARTIAL_SUM.format("b + 1"), g=PARTIAL_SUM.format("b"), h="g[b + 1]"),
            ],
        ),
        use("polynomial.scaled", f="f", g=PARTIAL_SUM.format("b"), b="1"),
    ],
    title="A finite sum of polynomials",
)
lemma(
    "prod.factor",
    "prod(f, 1, d) = c*prod(g, 1, d)",
    given="d in Int; f, g in Vector; j in 1..d; f[j] = c*g[j]; all(l != j implies f[l] = g[l] for l in 1..d)",
    proof=[
        use("prod.same", f="f", g="g", a="1", b="j - 1"),
        use("prod.last", f="f", a="1", b="j"),
        use("prod.last", f="g", a="1", b="j"),
        induction("d", start="j"),
        use("prod.last", f="f", a="1", b="d + 1"),
        use("prod.last", f="g", a="1", b="d + 1"),
        have("f[d + 1] = g[d + 1]"),
    ],
)
BUMPED = "w[i, l] + ite(l = j, 1, 0)"
lemma(
    "polynomial.times",
    "polynomial(f, q + 1, d)",
    given=[POLYNOMIALS, "polynomial(g, q, d); j in 1..d; all(f(x) = (x[j] - b)*g(x) for x in Vector)"],
    proof=[
        opened("g"),
        have(
            f"{monomial(BUMPED)} = x[j]*{monomial('w[i, l]')}",
            given="x in Vector; i in 1..n",
            proof=[
                have("w[i, j] >= 0"),
                use("power.step", x="x[j]", k="w[i, j]"),
                use("prod.factor", f=f"(x[l]^({BUMPED}) for l in Int)", g="(x[l]^w[i, l] for l in Int)", c="x[j]"),
            ],
        ),
        use("sum.single", f="(ite(l = j, 1, 0) for l in Int)", a="1", b="d"),
        have(
            f"sum({BUMPED} for l in 1..d) <= q + 1", given="i in 1..n", proof=[have("sum(w[i, l] for l in 1..d) <= q")]
        ),
        have(
            f"x[j]*g(x) = sum(c[i]*{monomial(BUMPED)} for i in 1..n)",
            given="x in Vector",
            proof=[
                use(
                    "sum.same",
                    f=f"(c[i]*{monomial(BUMPED)} for i in Int)",
                    g=f"(x[j]*(c[i]*{monomial('w[i, l]')}) for i in Int)",
                    a="1",
                    b="n",
                ),
                have(f"g(x) = sum(c[i]*{monomial('w[i, l]')} for i in 1..n)"),
            ],
        ),
        closed("n", "c[i]", BUMPED, f="(x[j]*g(x) for x in Vector)", q="q + 1"),
        use("polynomial.higher", f="g", q="q", r="q + 1"),
        use("polynomial.scaled", f="(-b*g(x) for x in Vector)", g="g", b="-b", q="q + 1"),
        use("polynomial.add", f="f", g="(x[j]*g(x) for x in Vector)", h="(-b*g(x) for x in Vector)", q="q + 1"),
    ],
    title="A linear factor raises the degree by one",
)
lemma(
    "polynomial.measurable",
    "measurable(f)",
    given=[POLYNOMIALS, "polynomial(f, q, d)"],
    proof=[
        opened("f"),
        have(f"measurable(sum(c[i]*{monomial('w[i, l]')} for i in 1..n) for x in Vector)"),
        have(f"(f(x) for x in Vector) = (sum(c[i]*{monomial('w[i, l]')} for i in 1..n) for x in Vector)"),
    ],
)


def form(f: str, k: str) -> str:
    return f"differential({f}, {k}, a, x - a, d)"


lemma(
    "differential.polynomial",
    f"all(polynomial(({form('f', 'k')} for x in Vector), k, d) for f in {FIELD})",
    given="d in Int; a in Vector; k in Nat",
    proof=[
        have(
            f"polynomial(({form('f', '0')} for x in Vector), 0, d)",
            given=f"f in {FIELD}",
            proof=[
                have(
                    f"{form('f', '0')} = f(a)",
                    given="x in Vector",
                    using=[use("differential.zero", f="f", z="a", v="x - a")],
                ),
                use("polynomial.constant", f=f"({form('f', '0')} for x in Vector)", q="0", b="f(a)"),
            ],
        ),
        induction("k"),
        have(
            f"polynomial(({form('f', 'k + 1')} for x in Vector), k + 1, d)",
            given=f"f in {FIELD}",
            proof=[
                have(
                    f"polynomial(((x[j] - a[j])*{form(PARTIAL, 'k')} for x in Vector), k + 1, d)",
                    given="j in 1..d",
                    using=[
                        use(
                            "polynomial.times",
                            f=f"((x[j] - a[j])*{form(PARTIAL, 'k')} for x in Vector)",
                            g=f"({form(PARTIAL, 'k')} for x in Vector)",
                            q="k",
                            b="a[j]",
                        )
                    ],
                ),
                have(
                    f"{form('f', 'k + 1')} = sum((x[j] - a[j])*{form(PARTIAL, 'k')} for j in 1..d)",
                    given="x in Vector",
                    using=[use("differential.step", f="f", k="k", z="a", v="x - a")],
                ),
                use(
                    "polynomial.sum",
                    f=f"({form('f', 'k + 1')} for x in Vector)",
                    g=f"((x[j] - a[j])*{form(PARTIAL, 'k')} for j in Int for x in Vector)",
                    a="1",
                    b="d",
                    q="k + 1",
                ),
            ],
        ),
    ],
)
TERM = f"({form('f', 'k')}/factorial(k) for x in Vector)"
lemma(
    "polynomial.taylor",
    "polynomial((taylor(f, q, a, x, d) for x in Vector), q, d)",
    given=[POLYNOMIALS, "q >= 0; a in Vector"],
    proof=[
        have(
            f"polynomial({TERM}, q, d)",
            given="k in 0..q",
            proof=[
                use("differential.polynomial", k="k"),
                use("factorial.positive", n="k"),
                use("polynomial.scaled", f=TERM, g=f"({form('f', 'k')} for x in Vector)", b="1/factorial(k)", q="k"),
                use("polynomial.higher", f=TERM, q="k", r="q"),
            ],
        ),
        have(
            f"taylor(f, q, a, x, d) = sum({form('f', 'k')}/factorial(k) for k in 0..q)",
            given="x in Vector",
            proof=[unfold("taylor")],
        ),
        use(
            "polynomial.sum",
            f="(taylor(f, q, a, x, d) for x in Vector)",
            g=f"({form('f', 'k')}/factorial(k) for k in Int for x in Vector)",
            a="0",
            b="q",
        ),
    ],
    title="The Taylor polynomial is a polynomial",
)

# A polynomial is smooth
lemma(
    "prod.limit",
    tends("prod(f[l](t) for l in 1..d)", "prod(L[l] for l in 1..d)"),
    given="d in Int; f in Int -> Real -> Real; L in Vector; all(tends(f[l], L[l]) for l in 1..d)",
    proof=[
        induction("d"),
        have("tends(f[d + 1], L[d + 1])"),
        have(tends("prod(f[l](t) for l in 1..d)*f[d + 1](t)", "prod(L[l] for l in 1..d + 1)")),
        use(
            "tends.same",
            f="(prod(f[l](t) for l in 1..d + 1) for t in Real)",
            g="(prod(f[l](t) for l in 1..d)*f[d + 1](t) for t in Real)",
            L="prod(L[l] for l in 1..d + 1)",
        ),
    ],
    title="The limit of a finite product",
)
MOVING = monomial("w[i, l]", "x[l](t)")
lemma(
    "polynomial.continuous",
    "continuous_at(f, z, d)",
    given=[AT, "q in Int; polynomial(f, q, d)"],
    proof=[
        opened("f"),
        have(
            tends("f((x[j](t) for j in Int))", "f(z)"),
            given="x in Int -> Real -> Real; all(tends(x[j], z[j]) for j in 1..d)",
            proof=[
                have(
                    tends(MOVING, monomial("w[i, l]", "z[l]")),
                    given="i in 1..n",
                    proof=[
                        have(
                            tends("x[l](t)^w[i, l]", "z[l]^w[i, l]"),
                            given="l in 1..d",
                            proof=[have("w[i, l] >= 0 and tends(x[l], z[l])")],
                        ),
                        use(
                            "prod.limit",
                            f="(x[l](t)^w[i, l] for l in Int for t in Real)",
                            L="(z[l]^w[i, l] for l in Int)",
                        ),
                    ],
                ),
                have(f"f(z) = sum(c[i]*{monomial('w[i, l]', 'z[l]')} for i in 1..n)"),
                have(tends(f"sum(c[i]*{MOVING} for i in 1..n)", "f(z)")),
                have(f"f((x[j](t) for j in Int)) = sum(c[i]*{MOVING} for i in 1..n)", given="t in Real"),
                use(
                    "tends.same",
                    f="(f((x[j](t) for j in Int)) for t in Real)",
                    g=f"(sum(c[i]*{MOVING} for i in 1..n) for t in Real)",
                    L="f(z)",
                ),
            ],
        ),
        unfold("continuous_at"),
    ],
    title="A polynomial is continuous",
)
MOVED = "ite(l = j, t, z[l])"
LOWERED = "ite(l = j and {0} != 0, {0} - 1, {0})"
OTHERS = "prod(ite(l = j, 1, z[l]^w[l]) for l in 1..d)"
lemma(
    "monomial.slope",
    f"slope(({monomial('w[l]', MOVED)} for t in Real), z[j], w[j]*{monomial(LOWERED.format('w[l]'), 'z[l]')})",
    given="d in Int; z in Vector; w in Int -> Int; j in 1..d; w[j] >= 0",
    proof=[
        have(
            f"{monomial('w[l]', MOVED)} = t^w[j]*{OTHERS}",
            given="t in Real",
            using=[
                use(
                    "prod.factor",
                    f=f"({MOVED}^w[l] for l in Int)",
                    g="(ite(l = j, 1, z[l]^w[l]) for l in Int)",
                    c="t^w[j]",
                )
            ],
        ),
        use(
            "prod.factor",
            f=f"(z[l]^({LOWERED.format('w[l]')}) for l in Int)",
            g="(ite(l = j, 1, z[l]^w[l]) for l in Int)",
            c="z[j]^ite(w[j] = 0, 0, w[j] - 1)",
        ),
        have(f"slope((t^w[j]*{OTHERS} for t in Real), z[j], w[j]*z[j]^ite(w[j] = 0, 0, w[j] - 1)*{OTHERS})"),
        use(
            "slope.same",
            f=f"({monomial('w[l]', MOVED)} for t in Real)",
            g=f"(t^w[j]*{OTHERS} for t in Real)",
            x="z[j]",
            c=f"w[j]*z[j]^ite(w[j] = 0, 0, w[j] - 1)*{OTHERS}",
            d=f"w[j]*{monomial(LOWERED.format('w[l]'), 'z[l]')}",
        ),
    ],
)
LINE = f"(f(({MOVED} for l in Int)) for t in Real)"
LESS = LOWERED.format("w[i, l]")
DERIVED = f"sum(c[i]*(w[i, j]*{monomial(LESS, 'z[l]')}) for i in 1..n)"
lemma(
    "polynomial.partial",
    f"polynomial({PARTIAL}, q, d) and all(slope({LINE}, z[j], partial(f, j, z)) for z in Vector)",
    given=[POLYNOMIALS, "polynomial(f, q, d); j in 1..d"],
    proof=[
        opened("f"),
        have(
            f"""slope({LINE}, z[j], partial(f, j, z))
                and partial(f, j, z) = sum(c[i]*w[i, j]*{monomial(LESS, "z[l]")} for i in 1..n)""",
            given="z in Vector",
            proof=[
                have(
                    f"slope(({monomial('w[i, l]', MOVED)} for t in Real), z[j], w[i, j]*{monomial(LESS, 'z[l]')})",
                    given="i in 1..n",
                    using=[use("monomial.slope", w="w[i]")],
                ),
                use(
                    "slope.combination",
                    f=LINE,
                    g=f"({monomial('w[i, l]', MOVED)} for i in Int for t in Real)",
                    c=f"(w[i, j]*{monomial(LESS, 'z[l]')} for i in Int)",
                    w="c",
                    d="n",
                    x="z[j]",
                ),
                use("derivative.value", f=LINE, x="z[j]", d=DERIVED),
                have(f"partial(f, j, z) = {DERIVED}", proof=[unfold("partial")]),
            ],
        ),
        have(
            f"all({LESS} >= 0 for l in 1..d) and sum({LESS} for l in 1..d) <= q",
            given="i in 1..n",
            proof=[have(f"sum({LESS} for l in 1..d) <= sum(w[i, l] for l in 1..d) <= q")],
        ),
        closed("n", "c[i]*w[i, j]", LESS, f=PARTIAL),
    ],
    title="The partial derivatives of a polynomial are polynomials",
)
lemma(
    "polynomial.smooth",
    "smooth(g, n, z, d)",
    given=[POLYNOMIALS, "n in Int; z in Vector; polynomial(g, q, d)"],
    proof=[
        have(
            inherits(f"polynomial({PARTIAL}, q, d)"),
            given=f"k in Nat; f in {FIELD}; polynomial(f, q, d)",
            proof=[
                have("continuous_at(f, y, d)", given="y in Vector", using=[use("polynomial.continuous", f="f", z="y")]),
                have(
                    f"polynomial({PARTIAL}, q, d) and all(slope({LINE}, z[j], partial(f, j, z)) for z in Vector)",
                    given="j in 1..d",
                    using=[use("polynomial.partial", f="f")],
                ),
                have("has_partials(f, y, d)", given="y in Vector", proof=[unfold("has_partials")]),
                have(CONTINUOUS, proof=[unfold("near"), take("1")]),
                have(PARTIALS, proof=[unfold("near"), take("1")]),
            ],
        ),
        use("smooth.class", g="g", n="n", F=f"(polynomial(f, q, d) for k in Int for f in {FIELD})"),
    ],
    title="A polynomial is smooth to every order",
)
lemma(
    "polynomial.line",
    "any(all(f(x) = a + q*b*x[1] for x in Vector) for a, b in Real)",
    given=[POLYNOMIALS, "polynomial(f, q, d); d = 1; q <= 1"],
    proof=[
        opened("f"),
        have(
            f"c[i]*{monomial('w[i, l]')} = c[i]*(1 - w[i, 1]) + q*x[1]*(c[i]*w[i, 1])",
            given="x in Vector; i in 1..n",
            proof=[
                have(f"sum(w[i, l] for l in 1..d) = w[i, 1] and {monomial('w[i, l]')} = x[1]^w[i, 1]"),
                have("0 <= w[i, 1] <= q"),
                have("x[1]^w[i, 1] = 1", given="w[i, 1] = 0"),
                have("x[1]^w[i, 1] = x[1]", given="w[i, 1] = 1"),
                cases("w[i, 1] = 0"),
            ],
        ),
        have(
            "f(x) = sum(c[i]*(1 - w[i, 1]) for i in 1..n) + q*sum(c[i]*w[i, 1] for i in 1..n)*x[1]",
            given="x in Vector",
            proof=[
                use(
                    "sum.same",
                    f=f"(c[i]*{monomial('w[i, l]')} for i in Int)",
                    g="(q*x[1]*(c[i]*w[i, 1]) + c[i]*(1 - w[i, 1]) for i in Int)",
                    a="1",
                    b="n",
                ),
                use(
                    "sum.linear",
                    c="q*x[1]",
                    f="(c[i]*w[i, 1] for i in Int)",
                    g="(c[i]*(1 - w[i, 1]) for i in Int)",
                    a="1",
                    b="n",
                ),
                have(f"f(x) = sum(c[i]*{monomial('w[i, l]')} for i in 1..n)"),
            ],
        ),
        take("sum(c[i]*(1 - w[i, 1]) for i in 1..n)"),
        take("sum(c[i]*w[i, 1] for i in 1..n)"),
    ],
    title="The polynomials of degree 0 and 1 in one variable",
)
lemma(
    "polynomial.power",
    "polynomial(f, q, d)",
    given=[POLYNOMIALS, "j in 1..d; k in 0..q; all(f(x) = b*x[j]^k for x in Vector)"],
    proof=[
        use("polynomial.constant", f="(b*x[j]^0 for x in Vector)", q="0", b="b"),
        have(
            "polynomial((b*x[j]^k for x in Vector), k, d)",
            proof=[
                induction("k"),
                use(
                    "polynomial.times",
                    f="(b*x[j]^(k + 1) for x in Vector)",
                    g="(b*x[j]^k for x in Vector)",
                    q="k",
                    b="0",
                ),
            ],
        ),
        use("polynomial.scaled", f="f", g="(b*x[j]^k for x in Vector)", q="k", b="1"),
        use("polynomial.higher", f="f", q="k", r="q"),
    ],
    title="A multiple of a power of a coordinate",
)
lemma(
    "polynomial.coordinate",
    "polynomial(f, q, d)",
    given=[POLYNOMIALS, "j in 1..d; q >= 0; c in Vector; all(f(x) = sum(c[k]*x[j]^k for k in 0..q) for x in Vector)"],
    proof=[
        have(
            "polynomial((c[k]*x[j]^k for x in Vector), q, d)",
            given="k in 0..q",
            using=[use("polynomial.power", f="(c[k]*x[j]^k for x in Vector)", b="c[k]")],
        ),
        use("polynomial.sum", f="f", g="(c[k]*x[j]^k for k in Int for x in Vector)", a="0", b="q"),
    ],
    title="A polynomial in one coordinate",
)

# Taylor's theorem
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

# Partitions, and the least error of a class of functions
PARTITION = "J in Int; C in Int -> Set(S); mu in Law(S); partition(C, J, mu)"
lemma(
    "sum.multiple",
    "sum(f, 1, n) = c*sum(g, 1, n)",
    given="n in Int; f, g in Vector; all(f[j] = c*g[j] for j in 1..n)",
)
lemma(
    "partition.select",
    "sum(ind(C[i](x))*b[i] for i in 1..J) = b[j]",
    given=[PARTITION, "b in Vector; j in 1..J; x in C[j]"],
    proof=[
        have("i != j implies not C[i](x)", given="i in 1..J", proof=[unfold("partition")]),
        use("sum.single", f="(ind(C[i](x))*b[i] for i in Int)", a="1", b="J", j="j"),
    ],
)
STEPS = "sum(ind(C[i](x))*b[i] for i in 1..J)"
MASS = "P(C[j](x) for x ~ mu)"
lemma(
    "partition.steps",
    f"integrable({STEPS} for x ~ mu) and E[{STEPS} for x ~ mu] = sum({MASS}*b[j] for j in 1..J)",
    given=[PARTITION, "b in Vector"],
    proof=[have("all(measurable(C[j]) for j in 1..J)", proof=[unfold("partition")])],
)


def in_some_cell(formula: str, values: str) -> Step:
    """Almost surely, what holds in each cell."""
    covered = "any(C[j](x) for j in 1..J)"
    return have(
        f"almost({formula} for x ~ mu)",
        proof=[
            have(f"almost({covered} for x ~ mu)", proof=[unfold("partition")]),
            have(
                formula,
                given=f"x in S; {covered}",
                proof=[obtain("j in 1..J", "C[j](x)"), use("partition.select", b=values, x="x", j="j")],
            ),
            use("almost.weaken", p=f"({covered} for x in S)", q=f"({formula} for x in S)"),
        ],
    )


lemma(
    "partition.total",
    f"all(integrable(ind(C[j](x)) for x ~ mu) and {MASS} >= 0 for j in 1..J) and sum({MASS} for j in 1..J) = 1",
    given=PARTITION,
    proof=[
        have("all(measurable(C[j]) for j in 1..J)", proof=[unfold("partition")]),
        use("partition.steps", b="(1 for j in Int)"),
        in_some_cell("sum(ind(C[i](x))*1 for i in 1..J) = 1", "(1 for j in Int)"),
        use("expect.same", f="(sum(ind(C[i](x))*1 for i in 1..J) for x in S)", g="(1 for x in S)"),
    ],
    title="The probabilities of the cells sum to 1",
)
lemma(
    "partition.average",
    f"sum({MASS}*b[j] for j in 1..J) <= K",
    given=[PARTITION, "b in Vector; all(b[j] <= K for j in 1..J)"],
    proof=[use("partition.total", C="C"), have(f"sum({MASS}*b[j] for j in 1..J) <= sum({MASS}*K for j in 1..J)")],
    title="An average over the cells is at most a bound on each",
)
SQUARES = "sum(ind(C[i](x))*b[i]^2 for i in 1..J)"
lemma(
    "partition.mean-square",
    f"integrable(R(x)^2 for x ~ mu) and E[R(x)^2 for x ~ mu] <= sum({MASS}*b[j]^2 for j in 1..J)",
    given=[PARTITION, "b in Vector; R in S -> Real; measurable(R); all(abs(R(x)) <= b[j] for j in 1..J for x in C[j])"],
    proof=[
        use("partition.steps", b="(b[j]^2 for j in Int)"),
        in_some_cell(f"abs(R(x)^2) <= {SQUARES}", "(b[j]^2 for j in Int)"),
        use("expect.dominated", f="(R(x)^2 for x in S)", g=f"({SQUARES} for x in S)"),
        use("expect.linear", c="-1", f="(R(x)^2 for x in S)", g=f"({SQUARES} for x in S)"),
        use("expect.nonnegative", f=f"(-1*R(x)^2 + {SQUARES} for x in S)"),
    ],
    title="A mean square from bounds on the cells of a partition",
)

CLASS = "m in S -> Real; F, G in Set(S -> Real); mu in Law(S)"
LOSS = "(m(x) - f(x))^2 for x ~ mu"
FITS = f"F(f) and integrable({LOSS})"
LOSSES = {"f": f"(-E[{LOSS}] for f in S -> Real)", "A": f"({FITS} for f in S -> Real)"}
lemma(
    "least-error.upper",
    f"has_least_error(m, F, mu) and least_error(m, F, mu) <= E[{LOSS}]",
    given=[CLASS, "f in S -> Real", FITS],
    proof=[
        have("has_least_error(m, F, mu)", proof=[unfold("has_least_error"), take("f")]),
        use("completeness", **LOSSES, x="f", M="0"),
        unfold("least_error"),
    ],
    title="The least error of a class is at most that of any member",
)
lemma(
    "least-error.lower",
    "c <= least_error(m, F, mu)",
    given=[CLASS, "has_least_error(m, F, mu)", f"all({FITS} implies c <= E[{LOSS}] for f in S -> Real)"],
    proof=[
        obtain("f in S -> Real", FITS, proof=[unfold("has_least_error")]),
        use("completeness", **LOSSES, x="f", M="-c"),
        unfold("least_error"),
    ],
    title="A bound below the error of each member is one below the least error",
)
lemma(
    "least-error.nested",
    "has_least_error(m, G, mu) and least_error(m, G, mu) <= least_error(m, F, mu)",
    given=[CLASS, "has_least_error(m, F, mu); all(F(f) implies G(f) for f in S -> Real)"],
    proof=[
        have(
            f"has_least_error(m, G, mu) and least_error(m, G, mu) <= E[{LOSS}]",
            given=["f in S -> Real", FITS],
            using=[use("least-error.upper", F="G", f="f")],
        ),
        obtain("f in S -> Real", FITS, proof=[unfold("has_least_error")]),
        use("least-error.upper", F="G", f="f"),
        use("least-error.lower", F="F", c="least_error(m, G, mu)"),
    ],
    title="A larger class has no larger least error",
)

CELLS = f"d, q, J in Int; C in Int -> Set(Vector); f, m in {FIELD}; mu in Law(Vector)"
PIECEWISE = f"{{piecewise(f, q, C, J, d) for f in {FIELD}}}"
LEAST = f"m, {PIECEWISE}, mu"
lemma(
    "piecewise.polynomial",
    "piecewise(f, q, C, J, d)",
    given=[CELLS, "polynomial(f, q, d)"],
    proof=[
        have(
            f"any(polynomial(p, q, d) and all(f(x) = p(x) for x in C[j]) for p in {FIELD})",
            given="j in Int",
            proof=[take("f")],
        ),
        unfold("piecewise"),
    ],
)
lemma(
    "piecewise.piece",
    f"any(polynomial(p, q, d) and all(f(x) = p(x) for x in C[j]) for p in {FIELD})",
    given=[CELLS, "piecewise(f, q, C, J, d); j in 1..J"],
    proof=[unfold("piecewise")],
)
lemma(
    "piecewise.finer",
    "piecewise(f, r, B, K, d)",
    given=[
        CELLS,
        "piecewise(f, q, C, J, d); r in q..oo; K in Int; B in Int -> Set(Vector)",
        "all(any(all(C[j](x) for x in B[i]) for j in 1..J) for i in 1..K)",
    ],
    proof=[
        have(
            f"any(polynomial(p, r, d) and all(f(x) = p(x) for x in B[i]) for p in {FIELD})",
            given="i in 1..K",
            proof=[
                obtain("j in 1..J", "all(C[j](x) for x in B[i])"),
                obtain(
                    f"p in {FIELD}",
                    "polynomial(p, q, d) and all(f(x) = p(x) for x in C[j])",
                    using=[use("piecewise.piece", j="j")],
                ),
                use("polynomial.higher", f="p"),
                take("p"),
            ],
        ),
        unfold("piecewise"),
    ],
    title="A piecewise polynomial is one of any higher degree on any finer cells",
)
lemma(
    "piecewise.finite-error",
    f"has_least_error({LEAST})",
    given=[CELLS, "q >= 0; measurable(m); integrable(m(x)^2 for x ~ mu)"],
    proof=[
        use("polynomial.constant", f="(0 for x in Vector)", b="0"),
        use("piecewise.polynomial", f="(0 for x in Vector)"),
        use("expect.same", f="((m(x) - 0)^2 for x in Vector)", g="(m(x)^2 for x in Vector)"),
        use("least-error.upper", F=PIECEWISE, f="(0 for x in Vector)"),
    ],
    title="A square-integrable function has a least error",
)
CLOSE = "polynomial({0}, q, d) and all(abs(m(x) - {0}(x)) <= b[j] for x in C[j])"
CHOSEN = f"some({CLOSE.format('g')} for g in {FIELD})"
GLUED = "sum(ind(C[i](x))*p[i](x) for i in 1..J)"
lemma(
    "piecewise.error",
    f"has_least_error({LEAST}) and least_error({LEAST}) <= sum({MASS}*b[j]^2 for j in 1..J)",
    given=[
        CELLS,
        "partition(C, J, mu); measurable(m); b in Vector",
        f"all(any({CLOSE.format('g')} for g in {FIELD}) for j in 1..J)",
    ],
    proof=[
        obtain(
            f"p in Int -> {FIELD}",
            f"all({CLOSE.format('p[j]')} for j in 1..J)",
            proof=[
                take(f"({CHOSEN} for j in Int)"),
                have(
                    f"polynomial({CHOSEN}, q, d) and all(abs(m(x) - {CHOSEN}[x]) <= b[j] for x in C[j])",
                    given="j in 1..J",
                    proof=[have(f"any({CLOSE.format('g')} for g in {FIELD})")],
                ),
            ],
        ),
        have(
            f"{GLUED} = p[j](x)",
            given="j in 1..J; x in C[j]",
            using=[use("partition.select", b="(p[i](x) for i in Int)", x="x", j="j")],
        ),
        have(
            f"any(polynomial(g, q, d) and all({GLUED} = g(x) for x in C[j]) for g in {FIELD})",
            given="j in 1..J",
            proof=[take("p[j]")],
        ),
        have(f"piecewise(({GLUED} for x in Vector), q, C, J, d)", proof=[unfold("piecewise")]),
        have("measurable(p[j])", given="j in 1..J", using=[use("polynomial.measurable", f="p[j]")]),
        have("all(measurable(C[j]) for j in 1..J)", proof=[unfold("partition")]),
        have(
            f"abs(m(x) - {GLUED}) <= b[j]",
            given="j in 1..J; x in C[j]",
            proof=[have(f"{GLUED} = p[j](x)"), have("abs(m(x) - p[j](x)) <= b[j]")],
        ),
        use("partition.mean-square", R=f"(m(x) - {GLUED} for x in Vector)", b="b"),
        use("least-error.upper", F=PIECEWISE, f=f"({GLUED} for x in Vector)"),
    ],
    title="The least error, from a polynomial that is close on each cell",
)
lemma(
    "piecewise.line",
    "any(all(f(x) = a + q*b*x[1] for x in C[j]) for a, b in Real)",
    given=[CELLS, "piecewise(f, q, C, J, d); j in 1..J; d = 1; q <= 1"],
    proof=[
        obtain(
            f"p in {FIELD}",
            "polynomial(p, q, d) and all(f(x) = p(x) for x in C[j])",
            using=[use("piecewise.piece", j="j")],
        ),
        obtain("u, v in Real", "all(p(x) = u + q*v*x[1] for x in Vector)", using=[use("polynomial.line", f="p")]),
        take("u"),
        take("v"),
    ],
    title="A piecewise polynomial of degree 0 or 1 in one variable, on one cell",
)
