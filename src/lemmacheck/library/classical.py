"""The inequalities that go by a name."""

from lemmacheck.outline import cases, have, induction, lemma, obtain, use

LAW = "mu in Law(S); X in S -> Real; integrable(mu, X)"
MEAN = "expect(mu, X)"
SQUARE = f"integrable((X(x) - {MEAN})^2 for x ~ mu)"
VARIANCE = f"E[(X(x) - {MEAN})^2 for x ~ mu]"


def chance(event: str) -> str:
    return f"P({event} for x ~ mu)"


lemma(
    "markov",
    f"{chance('X(x) >= t')} <= {MEAN}/t",
    given=[LAW, "almost(X(x) >= 0 for x ~ mu); t > 0"],
    title="Markov's inequality",
)
lemma(
    "chebyshev",
    f"{chance(f'abs(X(x) - {MEAN}) >= t')} <= {VARIANCE}/t^2",
    given=[LAW, SQUARE, "t > 0"],
    title="Chebyshev's inequality",
)
lemma(
    "cantelli",
    f"{chance(f'X(x) - {MEAN} >= t')} <= {VARIANCE}/({VARIANCE} + t^2)",
    given=[LAW, SQUARE, "t > 0"],
    title="Cantelli's inequality",
)
lemma(
    "chernoff",
    f"{chance('X(x) >= t')} <= exp(-s*t)*E[exp(s*X(x)) for x ~ mu]",
    given="mu in Law(S); X in S -> Real; measurable(X); integrable(exp(s*X(x)) for x ~ mu); s > 0",
    title="The Chernoff step",
)
lemma(
    "paley-zygmund",
    f"(1 - c)^2*{MEAN}^2 <= {chance(f'X(x) > c*{MEAN}')}*E[X(x)^2 for x ~ mu]",
    given=[LAW, "integrable(X(x)^2 for x ~ mu); almost(X(x) >= 0 for x ~ mu); 0 <= c <= 1"],
    title="The Paley-Zygmund inequality",
)
lemma(
    "popoviciu",
    f"{VARIANCE} <= (b - a)^2/4",
    given=[LAW, SQUARE, "almost(a <= X(x) <= b for x ~ mu)"],
    title="Popoviciu's bound on a variance",
)
lemma(
    "hoeffding-lemma",
    "E[exp(s*X(x)) for x ~ mu] <= exp(s^2*(b - a)^2/8)",
    given=[LAW, f"{MEAN} = 0; almost(a <= X(x) <= b for x ~ mu); integrable(exp(s*X(x)) for x ~ mu)"],
    title="Hoeffding's lemma",
)
lemma(
    "jensen.exp",
    f"exp({MEAN}) <= E[exp(X(x)) for x ~ mu]",
    given=[LAW, "integrable(exp(X(x)) for x ~ mu)"],
    title="Jensen's inequality for the exponential",
)
lemma(
    "jensen.log",
    f"E[log(X(x)) for x ~ mu] <= log({MEAN})",
    given=[LAW, "integrable(log(X(x)) for x ~ mu); almost(X(x) > 0 for x ~ mu)"],
    title="Jensen's inequality for the logarithm",
)

WEIGHTS = "n in Nat; p, q in Int -> Real; all(p[i] > 0 and q[i] > 0 for i in 1..n)"
lemma(
    "gibbs",
    "sum(p[i]*log(p[i]/q[i]) for i in 1..n) >= 0",
    given=[WEIGHTS, "sum(p[i] for i in 1..n) = 1; sum(q[i] for i in 1..n) = 1"],
    title="Gibbs' inequality",
)
lemma(
    "am-gm.weighted",
    "exp(sum(p[i]*log(q[i]) for i in 1..n)) <= sum(p[i]*q[i] for i in 1..n)",
    given=[WEIGHTS, "sum(p[i] for i in 1..n) = 1"],
    title="The weighted geometric mean is at most the arithmetic mean",
)
lemma("bernoulli", "1 + n*x <= (1 + x)^n", given="n in Nat; x >= -1", title="Bernoulli's inequality")
lemma(
    "young",
    "a*b <= a^p/p + b^q/q",
    given="a > 0; b > 0; p > 1; q > 1; 1/p + 1/q = 1",
    title="Young's inequality for products",
)
lemma(
    "harmonic",
    "log(n + 1) <= sum(1/k for k in 1..n) <= 1 + log(n)",
    given="n in 1..oo",
    title="The harmonic numbers",
)
lemma(
    "probability.two-failures",
    f"{chance('C(x)')} >= 1 - {chance('A(x)')} - {chance('B(x)')}",
    given=[
        "mu in Law(S); A, B, C in Set(S); almost(A(x) or B(x) or C(x) for x ~ mu)",
        *(f"integrable(ind({event}(x)) for x ~ mu)" for event in "ABC"),
    ],
    title="The union bound for two ways to fail",
)

CHOICES = "sum(binomial(n, k) for k in 0..d)"
lemma(
    "binomial.total",
    "binomial(n, k) <= 2^n",
    given="n, k in Nat",
    proof=[
        have(
            "all(binomial(n, j) <= 2^n for j in Nat)",
            proof=[
                induction("n"),
                have(
                    "binomial(n + 1, j) <= 2^(n + 1)",
                    given="j in Nat",
                    proof=[
                        cases("j = 0"),
                        use("binomial.pascal"),
                        have(
                            "binomial(n + 1, j) <= 2*2^n",
                            given="j >= 1",
                            using=[use("binomial.pascal", n="n", k="j - 1")],
                        ),
                    ],
                ),
            ],
        ),
    ],
    title="A binomial coefficient is at most the number of subsets",
)
lemma(
    "binomial.lower",
    "(n/k)^k <= binomial(n, k)",
    given="n, k in Nat; 1 <= k <= n",
    proof=[
        have(
            "(n/k)^j <= binomial(n - k + j, j)",
            given="j in 0..k",
            proof=[
                induction("j"),
                use("binomial.absorb", n="n - k + j", k="j"),
                have("0 <= n/k*(j + 1) <= n - k + j + 1 and (n/k)^j >= 0"),
                have("(n/k)^(j + 1) = (n/k)^j*(n/k)"),
            ],
        ),
        have("(n/k)^k <= binomial(n - k + k, k)"),
    ],
    title="A lower bound on a binomial coefficient",
)
lemma(
    "sauer.polynomial",
    f"{CHOICES} <= (n + 1)^d",
    given="n, d in Nat",
    proof=[
        induction("d"),
        have(
            "binomial(n, d + 1) <= n^(d + 1)",
            proof=[cases("d + 1 <= n"), use("binomial.upper"), use("factorial.positive", n="d + 1")],
        ),
        have("n^(d + 1) <= n*(n + 1)^d", proof=[cases("n = 0")]),
    ],
    title="The growth function in Sauer's lemma is at most a polynomial",
)
TERM = "binomial(n, k)*x^k*1^(n - k)"
lemma(
    "sauer",
    f"{CHOICES} <= (e*n/d)^d",
    given="n, d in Nat; 1 <= d <= n",
    proof=[
        obtain("x", "x = d/n"),
        have("0 < x <= 1"),
        have(f"x^d*binomial(n, k) <= {TERM}", given="k in 0..d", proof=[have("x^d <= x^k and 1^(n - k) = 1")]),
        have(f"x^d*{CHOICES} <= sum({TERM} for k in 0..d)"),
        have(f"sum({TERM} for k in d + 1..n) >= 0"),
        use("sum.split", f=f"({TERM} for k in Int)", a=0, m="d", b="n"),
        use("binomial.moment-0", x="x", y=1, n="n"),
        have("(x + 1)^n <= exp(d)"),
        have("x^d > 0 and (e*n/d)^d*x^d = exp(d)"),
    ],
    title="The usual bound on the growth function in Sauer's lemma",
)
lemma(
    "prod.size",
    "abs(prod(f, a, b)) <= 1",
    given="a, b in Int; f in Int -> Real; all(abs(f[i]) <= 1 for i in a..b)",
    proof=[induction("b", start="a - 1")],
)
lemma(
    "recurrence.linear",
    "f[b] <= r^(b - a)*f[a]",
    given="a, b in Int; f in Int -> Real; a <= b; r >= 0; all(f[i + 1] <= r*f[i] for i in a..b - 1)",
    proof=[induction("b", start="a")],
    title="A sequence that contracts at each step decays geometrically",
)

OF_X, OF_Y = (f"g[i]({family}[i](x))" for family in "XY")
FACTORS = f"all(measurable(g[i]) and integrable({OF_X} for x ~ mu) for i in a..b)"
PRODUCT_X, PRODUCT_Y = (f"prod({term} for i in a..b)" for term in (OF_X, OF_Y))
lemma(
    "independent.same",
    "independent(mu, X, a, b)",
    given=[
        "mu in Law(S); X, Y in Int -> S -> T; a, b in Int; independent(mu, Y, a, b)",
        "all(X[i](x) = Y[i](x) for i in a..b for x in S)",
    ],
    proof=[
        have("X[i] = Y[i]", given="i in a..b", proof=[have("(X[i](x) for x in S) = (Y[i](x) for x in S)")]),
        have("Y[i](x) = X[i](x)", given="i in a..b; x in S", proof=[have("X[i](x) = Y[i](x)")]),
        have(
            "measurable(X[i])",
            given="i in a..b",
            proof=[use("independent.measurable", X="Y", i="i"), have("X[i] = Y[i]")],
        ),
        have(
            f"integrable({PRODUCT_X} for x ~ mu)"
            f" and E[{PRODUCT_X} for x ~ mu] = prod(E[{OF_X} for x ~ mu] for i in a..b)",
            given=["g in Int -> T -> Real", FACTORS],
            proof=[
                have(
                    f"integrable({OF_Y} for x ~ mu) and E[{OF_Y} for x ~ mu] = E[{OF_X} for x ~ mu]",
                    given="i in a..b",
                    proof=[
                        use("independent.measurable", X="Y", i="i"),
                        have("measurable(g[i])"),
                        use("expect.same", f=f"({OF_Y} for x in S)", g=f"({OF_X} for x in S)"),
                    ],
                ),
                use("independent.product", X="Y", g="g"),
                have(f"({PRODUCT_X} for x in S) = ({PRODUCT_Y} for x in S)"),
                use("prod.same", f=f"(E[{OF_Y} for x ~ mu] for i in Int)", g=f"(E[{OF_X} for x ~ mu] for i in Int)"),
                use("expect.same", f=f"({PRODUCT_X} for x in S)", g=f"({PRODUCT_Y} for x in S)"),
            ],
        ),
    ],
)

lemma(
    "young.scaled",
    "u^w*v^(1 - w) <= A^w*B^(1 - w)*(w/A*u + (1 - w)/B*v)",
    given="0 < w < 1; u >= 0; v >= 0; A > 0; B > 0",
    proof=[
        cases("u = 0", "v = 0"),
        have("(u/A)^w*(v/B)^(1 - w) <= w*(u/A) + (1 - w)*(v/B)"),
        have("u^w*v^(1 - w) = A^w*B^(1 - w)*((u/A)^w*(v/B)^(1 - w)) and A^w*B^(1 - w) > 0"),
    ],
)
for op, applied, given, everywhere, point in (
    ("sum", "sum({} for i in a..b)", "a, b in Int; f, g, h in Int -> Real", "all({} for i in a..b)", "[i]"),
    (
        "expect",
        "E[{} for x ~ mu]",
        "mu in Law(S); f, g, h in S -> Real; integrable(mu, f); integrable(mu, g); integrable(mu, h)",
        "almost({} for x ~ mu)",
        "(x)",
    ),
):
    f, g, h = (name + point for name in "fgh")
    F, G, H = map(applied.format, (f, g, h))
    lemma(
        f"{op}.holder",
        f"{G} <= {F}^w*{H}^(1 - w)",
        given=[given, "0 < w < 1", everywhere.format(f"{f} >= 0 and {h} >= 0 and {g} <= {f}^w*{h}^(1 - w)")],
        proof=[
            have(f"{F} >= 0 and {H} >= 0"),
            *(
                have(
                    f"{G} <= 0",
                    given=f"{value} <= 0",
                    proof=[use(f"{op}.null", f=f"{name}"), have(everywhere.format(f"{g} <= 0"))],
                )
                for value, name in ((F, "f"), (H, "h"))
            ),
            have(
                f"{G} <= A^w*B^(1 - w)",
                given=f"A > 0; B > 0; A = {F}; B = {H}",
                proof=[
                    obtain("K", "K = A^w*B^(1 - w)"),
                    have(
                        "u^w*v^(1 - w) <= K*(w/A*u + (1 - w)/B*v)",
                        given="u >= 0; v >= 0",
                        using=[use("young.scaled", A="A")],
                    ),
                    have(everywhere.format(f"{g} <= K*(w/A*{f} + (1 - w)/B*{h})")),
                    have(f"{G} <= K*w/A*{F} + K*(1 - w)/B*{H}"),
                ],
            ),
            obtain("A", f"A = {F}"),
            obtain("B", f"B = {H}"),
            have(f"{G} <= A^w*B^(1 - w)", proof=[have("A^w*B^(1 - w) >= 0"), cases("A > 0 and B > 0")]),
        ],
        title=f"Hölder's inequality for {'sums' if op == 'sum' else 'expectations'}",
    )
lemma(
    "binomial.falling",
    "binomial(n, k)*factorial(k) <= n^k",
    given="n, k in Nat",
    proof=[
        cases("k = 0", "k <= n"),
        use("binomial.upper"),
        use("binomial", n="n", k="k"),
        use("factorial.positive", n="n"),
    ],
)
