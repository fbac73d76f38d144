"""Polynomials in several variables."""

from lemmacheck.library.limits import tends
from lemmacheck.library.smoothness import AT, CONTINUOUS, FIELD, PARTIAL, PARTIALS, inherits
from lemmacheck.outline import Step, cases, have, induction, lemma, obtain, take, unfold, use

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
