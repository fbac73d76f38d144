"""Smooth functions of a vector, and their differentials."""

from lemmacheck.outline import have, induction, lemma, obtain, take, unfold, use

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
