"""Finite sums and products, maxima, suprema, series, factorials and binomial coefficients."""

from lemmacheck.library.limits import closely, ev, tends
from lemmacheck.outline import cases, have, induction, lemma, obtain, suppose_not, use

R = "a, b in Int; f, g, h in Int -> Real"
UP = induction("b", start="a - 1")


def every(formula: str) -> str:
    return f"all({formula} for i in a..b)"


def total(term: str, low: str = "a", high: str = "b") -> str:
    return f"sum({term} for i in {low}..{high})"


lemma("sum.zero", f"{total('0')} = 0", given=R, proof=[UP])
lemma("sum.constant", f"{total('c')} = (b - a + 1)*c", given=[R, "a <= b + 1"], proof=[UP])
lemma("prod.constant", "prod(c for i in a..b) = c^(b - a + 1)", given=[R, "a <= b + 1"], proof=[UP])
lemma(
    "sum.linear",
    f"{total('c*f[i] + g[i]')} = c*sum(f, a, b) + sum(g, a, b)",
    given=R,
    proof=[UP],
    title="A sum is linear",
)
lemma("sum.same", "sum(f, a, b) = sum(g, a, b)", given=[R, every("f[i] = g[i]")], proof=[UP])
lemma("prod.same", "prod(f, a, b) = prod(g, a, b)", given=[R, every("f[i] = g[i]")], proof=[UP])
lemma("sum.nonnegative", "0 <= sum(f, a, b)", given=[R, every("0 <= f[i]")], proof=[UP])
lemma("sum.vanishing", "0 = sum(f, a, b)", given=[R, every("0 = f[i]")], proof=[UP])
lemma(
    "sum.each-term",
    "all(f[j] <= sum(f, a, b) for j in a..b)",
    given=[R, every("0 <= f[i]")],
    proof=[
        have(
            "f[j] <= sum(f, a, b)",
            given="j in a..b",
            proof=[have("f[j] <= sum(f, a, j)", using=[use("sum.last", b="j")]), induction("b", start="j")],
        )
    ],
    title="A sum of nonnegative terms is at least each of them",
)
lemma(
    "sum.strictly-positive",
    "0 < sum(f, a, b)",
    given=[R, every("0 < f[i]"), "a <= b"],
    using=[use("sum.last", f="f", a="a", b="b")],
)
lemma(
    "sum.null",
    every("f[i] = 0"),
    given=[R, every("0 <= f[i]"), "sum(f, a, b) <= 0"],
    using=[use("sum.each-term", f="f")],
)
for op, sign in (("sum", "+"), ("prod", "*")):
    lemma(
        f"{op}.first",
        f"{op}(f, a, b) = f[a] {sign} {op}(f, a + 1, b)",
        given=[R, "a <= b"],
        proof=[induction("b", start="a")],
    )
lemma(
    "sum.split",
    "sum(f, a, b) = sum(f, a, m) + sum(f, m + 1, b)",
    given=[R, "m in Int", "a <= m + 1", "m <= b"],
    proof=[induction("b", start="m")],
    title="A sum splits at any point of its range",
)
lemma(
    "sum.shift",
    f"sum(f, a, b) = {total('f[i - d]', 'a + d', 'b + d')}",
    given=[R, "d in Int"],
    proof=[UP, use("sum.last", f="(f[i - d] for i in Int)", a="a + d", b="b + 1 + d")],
    title="Shifting the index of a sum",
)
lemma(
    "sum.reverse",
    f"sum(f, a, b) = {total('f[c - i]', 'c - b', 'c - a')}",
    given=[R, "c in Int"],
    proof=[UP, use("sum.first", f="(f[c - i] for i in Int)", a="c - b - 1", b="c - a")],
    title="Reversing the order of a sum",
)
for name, sign in (("equal", "="), ("upper", "<="), ("lower", ">=")):
    lemma(
        f"sum.telescope-{name}",
        f"sum(f, a, b) {sign} g[b + 1] - g[a]",
        given=[R, "a <= b + 1", every(f"f[i] {sign} g[i + 1] - g[i]")],
        proof=[UP],
        title="A telescoping sum" * (name == "equal"),
    )
lemma(
    "sum.swap",
    "sum(sum(w[i, j] for j in c..d) for i in a..b) = sum(sum(w[i, j] for i in a..b) for j in c..d)",
    given=[R, "c, d in Int; w in Int -> Int -> Real"],
    proof=[
        UP,
        have(
            """sum(sum(w[i, j] for i in a..b + 1) for j in c..d)
               = sum(sum(w[i, j] for i in a..b) + w[b + 1, j] for j in c..d)"""
        ),
    ],
    title="Two finite sums can be exchanged",
)
lemma(
    "sum.single",
    "sum(f, a, b) = f[j]",
    given=[R, "j in a..b", every("i != j implies f[i] = 0")],
    proof=[
        have("sum(f, a, j) = f[j]", proof=[use("sum.vanishing", b="j - 1"), use("sum.last", b="j")]),
        induction("b", start="j"),
    ],
    title="A sum with one nonzero term",
)


def cauchy_schwarz(op: str, applied: str, given: list[str], everywhere: str) -> None:
    """For a functional written `applied`, with `{}` for its function."""
    f, g, h = (applied.format(name + ("[i]" if op == "sum" else "(x)")) for name in "fgh")
    at = "[i]" if op == "sum" else "(x)"
    lemma(
        f"{op}.cauchy-schwarz",
        f"{g}^2 <= {f}*{h}",
        given=[given, everywhere.format(f"f{at} >= 0 and h{at} >= 0 and g{at}^2 <= f{at}*h{at}")],
        proof=[
            have(f"{f} >= 0"),
            have(f"{f}*s^2 - 2*{g}*s + {h} >= 0", given="s in Real"),
            *(have(f"{f}*({s})^2 - 2*{g}*({s}) + {h} >= 0") for s in (f"{g}/{f}", f"({h} + 1)/{g}")),
        ],
        title=f"The Cauchy-Schwarz inequality for {op}",
    )


cauchy_schwarz("sum", "sum({} for i in a..b)", [R], "all({} for i in a..b)")
for name, each, whole in (
    ("positive", "0 < f[i]", "0 < prod(f, a, b)"),
    ("nonnegative", "0 <= f[i]", "0 <= prod(f, a, b)"),
    ("at-most-one", "0 <= f[i] and f[i] <= 1", "0 <= prod(f, a, b) <= 1"),
    ("at-least-one", "1 <= f[i]", "1 <= prod(f, a, b)"),
):
    lemma(f"prod.{name}", whole, given=[R, every(each)], proof=[UP])
lemma(
    "prod.monotone",
    "prod(f, a, b) <= prod(g, a, b)",
    given=[R, every("0 <= f[i] <= g[i]")],
    proof=[UP],
    title="Products of nonnegative terms keep their order",
)
lemma(
    "prod.exp",
    "prod(exp(f[i]) for i in a..b) = exp(sum(f, a, b))",
    given=R,
    proof=[UP],
    title="A product of exponentials",
)
lemma(
    "prod.log",
    f"prod(f, a, b) = exp({total('log(f[i])')})",
    given=[R, every("0 < f[i]")],
    proof=[UP],
    title="A product through logarithms",
)
lemma(
    "am-gm",
    "prod(f, a, b) <= (sum(f, a, b)/(b - a + 1))^(b - a + 1)",
    given=[R, every("0 <= f[i]"), "a <= b"],
    proof=[
        have(
            "prod(f, a, b) <= m^(b - a + 1)*exp(sum(f, a, b)/m - (b - a + 1))",
            given="m > 0",
            proof=[
                UP,
                have("f[b + 1] <= m*exp(f[b + 1]/m - 1)"),
                have(
                    "prod(f, a, b)*f[b + 1] <= m^(b - a + 1)*exp(sum(f, a, b)/m - (b - a + 1))*(m*exp(f[b + 1]/m - 1))"
                ),
                have(
                    """m^(b - a + 1)*exp(sum(f, a, b)/m - (b - a + 1))*(m*exp(f[b + 1]/m - 1))
                       = m^(b + 1 - a + 1)*exp(sum(f, a, b + 1)/m - (b + 1 - a + 1))"""
                ),
            ],
        ),
        have(
            "sum(f, a, b) <= 0 implies prod(f, a, b) = 0",
            proof=[use("prod.last", f="f", a="a", b="b"), have("f[b] <= sum(f, a, b)")],
        ),
        obtain("m in Real", "m = sum(f, a, b)/(b - a + 1)"),
        have("m > 0 implies prod(f, a, b) <= m^(b - a + 1)*exp(sum(f, a, b)/m - (b - a + 1))"),
        have("m > 0 implies sum(f, a, b)/m - (b - a + 1) = 0"),
        have("prod(f, a, b) <= m^(b - a + 1)"),
    ],
    title="The inequality of arithmetic and geometric means",
)
lemma("maximum.upper", "all(f[i] <= maximum(f, a, b) for i in a..b)", given=R, using=["max.upper"])
lemma("maximum.single", "maximum(f, a, b) = f[b]", given=[R, "a = b"])
lemma("maximum.last", "maximum(f, a, b) = max(maximum(f, a, b - 1), f[b])", given=[R, "a < b"])
lemma("maximum.first", "maximum(f, a, b) = max(f[a], maximum(f, a + 1, b))", given=[R, "a < b"])
lemma("maximum.same", "maximum(f, a, b) = maximum(g, a, b)", given=[R, every("f[i] = g[i]"), "a <= b"])

SET = "f in S -> Real; A in Set(S)"
lemma(
    "sup.upper",
    "all(f(x) <= sup(f, A) for x in A)",
    given=[SET, "any(all(f(y) <= M for y in A) for M in Real)"],
    proof=[
        obtain("K in Real", "all(f(y) <= K for y in A)"),
        have("f(z) <= sup(f, A)", given="z in A", using=[use("completeness", x="z", M="K")]),
    ],
    title="A supremum is an upper bound",
)
lemma(
    "sup.least",
    "sup(f, A) <= M",
    given=[SET, "any(A(x) for x in S)", "all(f(y) <= M for y in A)"],
    proof=[obtain("z in S", "A(z)"), use("completeness", x="z")],
    title="A supremum is the least upper bound",
)
lemma(
    "sum.limit",
    tends("sum(f[i](t) for i in a..b)", "sum(L, a, b)"),
    given=["a, b in Int; f in Int -> Real -> Real; L in Int -> Real", "all(tends(f[i], L[i]) for i in a..b)"],
    proof=[
        UP,
        have(tends("sum(f[i](t) for i in a..b) + f[b + 1](t)", "sum(L, a, b + 1)")),
        use(
            "tends.same",
            f="(sum(f[i](t) for i in a..b + 1) for t in Real)",
            g="(sum(f[i](t) for i in a..b) + f[b + 1](t) for t in Real)",
            L="sum(L, a, b + 1)",
        ),
    ],
    title="The limit of a finite sum",
)
PARTIAL = "(sum(f, a, floor(t)) for t in Real)"
lemma(
    "series.bounded",
    f"tends({PARTIAL}, lim({PARTIAL})) and lim({PARTIAL}) <= M",
    given=[R, "all(f[i] >= 0 for i in a..oo)", "all(sum(f, a, n) <= M for n in a..oo)"],
    proof=[
        obtain("L in Real", "L = sup(sum(f, a, n) for n in a..oo)"),
        use("sup.least", f="(sum(f, a, n) for n in Int)", A="(a <= n for n in Int)", M="M"),
        use("sup.upper", f="(sum(f, a, n) for n in Int)", A="(a <= n for n in Int)"),
        have(
            f"tends({PARTIAL}, L)",
            proof=closely(
                "sum(f, a, floor(t))",
                "L",
                obtain(
                    "m in Int",
                    "a <= m and sum(f, a, m) > L - eps",
                    proof=[
                        suppose_not(),
                        use("sup.least", f="(sum(f, a, n) for n in Int)", A="(a <= n for n in Int)", M="L - eps"),
                    ],
                ),
                use("eventually.large", M="m + 1"),
            ),
        ),
        use("lim.value", f=PARTIAL, L="L"),
    ],
    title="A series of nonnegative terms with bounded partial sums converges",
)
lemma(
    "sum.inverse-squares",
    "sum(1/k^2 for k in 1..n) < pi^2/6",
    given="n in Int",
    proof=[
        use("basel"),
        have(
            ev("sum(1/k^2 for k in 1..max(n, 0) + 1) <= sum(1/k^2 for k in 1..floor(t))"),
            proof=[use("eventually.large", M="abs(n) + 3")],
        ),
        use(
            "tends.order",
            f="(sum(1/k^2 for k in 1..max(n, 0) + 1) for t in Real)",
            g="(sum(1/k^2 for k in 1..floor(t)) for t in Real)",
            L="sum(1/k^2 for k in 1..max(n, 0) + 1)",
            K="pi^2/6",
        ),
        cases("n >= 0"),
        use("sum.last", f="(1/k^2 for k in Int)", a="1", b="max(n, 0) + 1"),
        have("n >= 0 implies sum(1/k^2 for k in 1..max(n, 0)) = sum(1/k^2 for k in 1..n)"),
    ],
    title="The partial sums of the inverse squares",
)

lemma(
    "factorial.step",
    "factorial(n + 1) = (n + 1)*factorial(n)",
    given="n in Nat",
    using=["factorial"],
    title="The recurrence of the factorial",
)
lemma("factorial.positive", "factorial(n) >= 1", given="n in Nat", proof=[induction("n")])
lemma("binomial.outside", "binomial(n, k) = 0", given="n in Nat; k in Int; k < 0 or k > n", using=["binomial"])
lemma(
    "binomial.factorials",
    "binomial(n, k) = factorial(n)/(factorial(k)*factorial(n - k))",
    given="n, k in Nat; k <= n",
    using=[use("binomial", n="n", k="k")],
    title="A binomial coefficient in factorials",
)
lemma(
    "binomial.nonnegative",
    "binomial(n, k) >= 0",
    given="n in Nat; k in Int",
    proof=[cases("0 <= k <= n"), use("binomial", n="n", k="k")],
)
lemma(
    "factorial.falling",
    "factorial(m + k) <= (m + k)^k*factorial(m)",
    given="m, k in Nat",
    proof=[
        induction("k"),
        use("factorial.positive", n="m"),
        use("factorial.step", n="m + k"),
        have("0 <= (m + k)^k <= (m + k + 1)^k", proof=[cases("m + k = 0")]),
        have("(m + (k + 1))^(k + 1) = (m + k + 1)^k*(m + k + 1)"),
    ],
)
lemma(
    "factorial.lower",
    "n^n <= exp(n)*factorial(n)",
    given="n in Nat",
    proof=[
        induction("n"),
        use("factorial.step", n="n"),
        have("(n + 1)^(n + 1) <= (n + 1)*e*n^n", proof=[cases("n = 0")]),
        have("exp(n + 1) = e*exp(n)"),
    ],
    title="A lower bound on the factorial",
)
lemma(
    "binomial.upper",
    "binomial(n, k)*factorial(k) <= n^k and binomial(n, k) <= (e*n/k)^k",
    given="n, k in Nat; 1 <= k <= n",
    proof=[
        use("factorial.falling", m="n - k", k="k"),
        use("binomial", n="n", k="k"),
        use("factorial.positive", n="n - k"),
        have("factorial(n) <= n^k*factorial(n - k)"),
        have("binomial(n, k)*factorial(k) <= n^k"),
        use("factorial.lower", n="k"),
        use("binomial.nonnegative", n="n", k="k"),
        have("k^k > 0 and exp(k) > 0 and (e*n/k)^k = exp(k)*n^k/k^k"),
    ],
    title="Upper bounds on a binomial coefficient",
)
lemma(
    "binomial.absorb",
    "(k + 1)*binomial(n + 1, k + 1) = (n + 1)*binomial(n, k)",
    given="n, k in Nat",
    proof=[cases("k <= n")],
    title="The absorption identity",
)
lemma(
    "binomial.pascal",
    "binomial(n + 1, k + 1) = binomial(n, k) + binomial(n, k + 1)",
    given="n, k in Nat",
    proof=[cases("k < n", "k = n")],
    title="Pascal's rule",
)


def weighted(weight: str, n: str = "n") -> str:
    return f"sum({weight}binomial({n}, k)*x^k*y^({n} - k) for k in 0..{n})"


lemma(
    "binomial.moment-0",
    f"{weighted('')} = (x + y)^n",
    given="n in Nat",
    proof=[
        induction("n"),
        have(
            """sum(binomial(n + 1, k)*x^k*y^(n + 1 - k) for k in 0..m + 1)
               = (x + y)*sum(binomial(n, k)*x^k*y^(n - k) for k in 0..m)"""
            " + binomial(n, m + 1)*x^(m + 1)*y^(n - m)",
            given="m in 0..n",
            proof=[induction("m"), use("binomial.pascal", n="n", k="m + 1")],
        ),
        have(f"{weighted('', 'n + 1')} = (x + y)*{weighted('')} + binomial(n, n + 1)*x^(n + 1)*y^(n - n)"),
    ],
    title="The binomial theorem",
)
lemma(
    "binomial.shift",
    f"{weighted('k*g[k]*', 'n + 1')} = (n + 1)*x*{weighted('g[k + 1]*')}",
    given="n in Nat; g in Int -> Real",
    proof=[
        have(
            """sum(k*g[k]*binomial(n + 1, k)*x^k*y^(n + 1 - k) for k in 0..m)
               = (n + 1)*x*sum(g[k + 1]*binomial(n, k)*x^k*y^(n - k) for k in 0..m - 1)""",
            given="m in Nat",
            proof=[induction("m"), use("binomial.absorb", n="n", k="m")],
        ),
    ],
)
for j in range(1, 5):
    falling = "".join(f"({{0}} - {i})*" for i in range(j))
    lemma(
        f"binomial.moment-{j}",
        f"{weighted(falling.format('k'))} = {falling.format('n')}x^{j}*(x + y)^(n - {j})",
        given="n in Nat",
        proof=[
            induction("n"),
            use("binomial.shift", n="n", g=f"({''.join(f'(k - {i})*' for i in range(1, j))}1 for k in Int)"),
            use(f"binomial.moment-{j - 1}", n="n"),
        ],
    )
lemma(
    "binomial.inverse-moment",
    f"{weighted('1/(k + 1)*')} = ((x + y)^(n + 1) - y^(n + 1))/((n + 1)*x)",
    given="n in Nat; x != 0",
    proof=[
        use("binomial.shift", n="n", g="(1/k for k in Int)"),
        use("binomial.moment-0", n="n + 1"),
        have(
            """sum(k*(1/k)*binomial(n + 1, k)*x^k*y^(n + 1 - k) for k in 0..m)
               = sum(binomial(n + 1, k)*x^k*y^(n + 1 - k) for k in 0..m) - y^(n + 1)""",
            given="m in Nat",
            proof=[
                have("binomial(n + 1, 0) = 1"),
                have("sum(k*(1/k)*binomial(n + 1, k)*x^k*y^(n + 1 - k) for k in 0..0) = 0"),
                have("sum(binomial(n + 1, k)*x^k*y^(n + 1 - k) for k in 0..0) = y^(n + 1)"),
                induction("m"),
                *(
                    use("sum.last", f=f"({w}binomial(n + 1, k)*x^k*y^(n + 1 - k) for k in Int)", a="0", b="m + 1")
                    for w in ("k*(1/k)*", "")
                ),
            ],
        ),
        have(f"{weighted('k*(1/k)*', 'n + 1')} = {weighted('', 'n + 1')} - y^(n + 1)"),
        have(f"(n + 1)*x*{weighted('1/(k + 1)*')} = (x + y)^(n + 1) - y^(n + 1)"),
    ],
)
