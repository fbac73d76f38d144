"""Limits of random variables, and the counts and averages of an i.i.d. sample."""

from lemmacheck.library.limits import ev, tends
from lemmacheck.library.metric import LINE
from lemmacheck.library.probability import both, fun, mean, surely
from lemmacheck.outline import cases, have, induction, lemma, obtain, suppose_not, take, unfold, use

BELOW = ev("c <= f[floor(t)]")
LEVELS = {"f": "(c for c in Real)", "A": f"({BELOW} for c in Real)"}
lemma(
    "liminf.at-least",
    f"any({BELOW} for c in Real) and any(not {BELOW} for c in Real) and K <= liminf(f)",
    given=["f in Int -> Real", ev("K <= f[floor(t)] <= M")],
    proof=[
        have(ev("K <= f[floor(t)]")),
        have("c <= M", given=BELOW, using=[use("eventually.constant", c="c <= M")]),
        have(f"any({BELOW} for c in Real)", proof=[take("K")]),
        have(
            f"any(not {BELOW} for c in Real)",
            proof=[take("M + 1"), suppose_not(), use("eventually.constant", c="1 < 0")],
        ),
        use("completeness", **LEVELS, x="K", M="M"),
        unfold("liminf"),
    ],
    title="A bounded sequence has a limit inferior, which keeps its lower bound",
)

SEQUENCE = "mu in Law(S); X in Int -> S -> Real; L in S -> Real; a in Int; all(measurable(X[n]) for n in a..oo)"


def far(limit: str, index: str = "floor(t)", gap: str = "eps") -> str:
    return f"abs(X[{index}](x) - {limit}) > {gap}"


def chance(event: str) -> str:
    return f"P({event} for x ~ mu)"


lemma(
    "convergence.bounded",
    f"integrable(mu, L) and {tends(mean('X[floor(t)](x)'), 'expect(mu, L)')}",
    given=[
        SEQUENCE,
        "measurable(L); tends_almost_surely(mu, X, L)",
        f"all({surely('abs(X[n](x)) <= M')} for n in a..oo)",
    ],
    using=[use("dominated-convergence", X="X", L="L", g=fun("M"))],
    title="Bounded convergence",
)
lemma(
    "convergence.in-probability",
    "tends_in_probability(mu, X, L)",
    given=[SEQUENCE, "measurable(L); tends_almost_surely(mu, X, L)"],
    proof=[
        have(
            tends(chance(far("L(x)")), "0"),
            given="eps > 0",
            proof=[
                have(
                    tends(f"ind({far('L(x)')})", "0"),
                    given=["x in S", tends("X[floor(t)](x)", "L(x)")],
                    proof=[
                        use("tends.close", f="(X[floor(t)](x) for t in Real)", L="L(x)", eps="eps"),
                        use("tends.same", f=f"(ind({far('L(x)')}) for t in Real)", g="(0 for t in Real)", L="0"),
                    ],
                ),
                use("convergence.bounded", X=f"(ind({far('L(x)', 'n')}) for n in Int for x in S)", L=fun("0"), M="1"),
                use("expect.zero", mu="mu"),
            ],
        ),
        unfold("tends_in_probability"),
    ],
    title="Almost sure convergence implies convergence in probability",
)
AMPLE = "ind(X[floor(t)](x) >= c*floor(t))"
lemma(
    "convergence.proportion",
    tends(mean(AMPLE), "1"),
    given=[SEQUENCE, "c < p", surely(tends("X[floor(t)](x)/floor(t)", "p"))],
    proof=[
        have(
            tends(AMPLE, "1"),
            given=["x in S", tends("X[floor(t)](x)/floor(t)", "p")],
            proof=[
                use("tends.above", f="(X[floor(t)](x)/floor(t) for t in Real)", L="p", c="c"),
                use("tends.same", f=f"({AMPLE} for t in Real)", g="(1 for t in Real)", L="1"),
            ],
        ),
        use("convergence.bounded", X="(ind(X[n](x) >= c*n) for n in Int for x in S)", L=fun("1"), M="1"),
        use("expect.constant", c="1"),
    ],
    title="A count that almost surely grows like p*n reaches c*n with probability tending to 1, for any c < p",
)
lemma(
    "convergence.unique",
    "c = d",
    given=[SEQUENCE, *(f"tends_in_probability(mu, X, {fun(limit)})" for limit in "cd")],
    proof=[
        suppose_not(),
        obtain("eps in Real", "eps > 0 and 3*eps = abs(c - d)", proof=[take("abs(c - d)/3")]),
        *(have(tends(chance(far(limit)), "0"), proof=[unfold("tends_in_probability")]) for limit in "cd"),
        have(f"1 <= {chance(far('c', 'n'))} + {chance(far('d', 'n'))}", given="n in a..oo"),
        use("eventually.large", M="a"),
        use(
            "tends.order", f="(1 for t in Real)", g=f"({chance(far('c'))} + {chance(far('d'))} for t in Real)", L=1, K=0
        ),
    ],
    title="A sequence tends in probability to at most one number",
)
lemma(
    "convergence.elsewhere",
    f"not tends_in_probability(mu, X, {fun('d')})",
    given=[SEQUENCE, f"tends_almost_surely(mu, X, {fun('c')}); c != d"],
    proof=[suppose_not(), use("convergence.in-probability", L=fun("c")), use("convergence.unique", c="c")],
    title="An almost sure limit rules out any other limit in probability",
)
lemma(
    "convergence.stays-away",
    "not tends_in_probability(mu, X, L)",
    given=["mu in Law(S); X in Int -> S -> Real; L in S -> Real; eps > 0; c > 0", ev(f"{chance(far('L(x)'))} >= c")],
    proof=[
        suppose_not(),
        have(tends(chance(far("L(x)")), "0"), proof=[unfold("tends_in_probability")]),
        use("tends.order", f="(c for t in Real)", g=f"({chance(far('L(x)'))} for t in Real)", L="c", K=0),
    ],
    title="An error that keeps a positive probability rules out convergence in probability",
)

SAMPLE = "mu in Law(S); nu in Law(T); X in Int -> S -> T; iid(mu, X, nu)"
lemma("iid.independent", "independent(mu, X, a, n)", given=[SAMPLE, "a, n in Int; a = 1"], proof=[unfold("iid")])
lemma(
    "iid.follows",
    "all(follows(mu, X[i], nu) and measurable(X[i]) for i in 1..oo)",
    given=SAMPLE,
    proof=[unfold("iid")],
)
lemma(
    "iid.expect",
    f"all({both('g(X[i](x))', 'expect(nu, g)')} for i in 1..oo)",
    given=[SAMPLE, "g in T -> Real; integrable(nu, g)"],
    proof=[
        use("iid.follows", X="X"),
        have(both("g(X[i](x))", "expect(nu, g)"), given="i in 1..oo", using=[use("follows.expect", X="X[i]")]),
    ],
)
lemma(
    "iid.almost",
    surely("all(p(X[i](x)) for i in 1..oo)"),
    given=[SAMPLE, "p in T -> Bool; measurable(p); almost(nu, p)"],
    proof=[
        use("iid.follows", X="X"),
        have(surely("p(X[i](x))"), given="i in 1..oo", using=[use("follows.almost", X="X[i]")]),
        have(
            surely("1 <= i implies p(X[i](x))"),
            given="i in Int",
            proof=[cases("1 <= i"), have(surely("p(X[max(i, 1)](x))"))],
        ),
        use("almost.countable", p="(1 <= i implies p(X[i](x)) for i in Int for x in S)"),
    ],
    title="What holds for almost every draw holds almost surely for the whole sample",
)
lemma(
    "iid.exists",
    "iid(Product(nu for i in Int), (z[i] for i in Int for z in Int -> T), nu)",
    given="nu in Law(T)",
    proof=[unfold("iid")],
    title="The coordinates of a product of copies of one law are i.i.d.",
)

# Independence is defined by products. A sum of products in the first draws factors out of any product in the others.
FAMILY = "mu in Law(S); X in Int -> S -> T; a, b in Int; U, V, W in S -> Real"
FACTORS = "h in Int -> T -> Real; all(measurable(h[i]) and integrable(h[i](X[i](x)) for x ~ mu) for i in {}..b)"


def factored(term: str, start: str = "a", factor: str = "h[i](X[i](x))") -> str:
    product = f"prod({factor} for i in {start}..b)"
    return both(f"({term})*{product}", f"{mean(term)}*prod({mean(factor)} for i in {start}..b)")


def factors_out(term: str, start: str = "a", end: str = "b") -> str:
    return f"factors_out(mu, {fun(term)}, X, {start}, {end})"


lemma(
    "factors-out.product",
    factored("U(x)"),
    given=[FAMILY, factors_out("U(x)"), FACTORS.format("a")],
    proof=[unfold("factors_out")],
)
WHOLE = "prod(h[i](X[i](x)) for i in a..b)"
lemma(
    "factors-out.constant",
    factors_out("U(x)"),
    given=[FAMILY, "independent(mu, X, a, b); all(U(x) = c for x in S)"],
    proof=[
        have(f"U = {fun('c')}"),
        have(f"{mean('U(x)')} = c"),
        have(
            factored("U(x)"),
            given=FACTORS.format("a"),
            proof=[
                use("independent.product", g="h"),
                use("expect.zero", mu="mu"),
                use("expect.linear", c="c", f=fun(WHOLE), g=fun("0")),
                have(f"{fun(f'U(x)*{WHOLE}')} = {fun(f'c*{WHOLE} + 0')}"),
            ],
        ),
        unfold("factors_out"),
    ],
)
FIRST = "ite(i = a, f(X[i](x)), h[i](X[i](x)))"
USABLE = f"measurable(ite(i = a, f(y), h[i](y)) for y in T) and integrable({FIRST} for x ~ mu)"
REST = "prod(h[i](X[i](x)) for i in a + 1..b)"
MEANS = f"prod({mean('h[i](X[i](x))')} for i in a + 1..b)"
NEXT = "{0} in T -> Real; measurable({0}); integrable({0}(X[a](x)) for x ~ mu)"
lemma(
    "factors-out.first",
    both(f"U(x)*f(X[a](x))*{REST}", f"expect(mu, U)*{mean('f(X[a](x))')}*{MEANS}"),
    given=[FAMILY, "a <= b", factors_out("U(x)"), NEXT.format("f"), FACTORS.format("a + 1")],
    proof=[
        have(
            USABLE,
            given="i in a..b",
            proof=[
                *(
                    have(
                        USABLE,
                        given=case,
                        proof=[
                            have(f"measurable({own}) and integrable({own}(X[{at}](x)) for x ~ mu)"),
                            have(f"(ite(i = a, f(y), h[i](y)) for y in T) = {own}"),
                            have(f"{fun(FIRST)} = {fun(f'{own}(X[{at}](x))')}"),
                        ],
                    )
                    for case, own, at in (("i = a", "f", "a"), ("i != a", "h[i]", "i"))
                ),
                cases("i = a"),
            ],
        ),
        have(f"{mean(FIRST)} = {mean('h[i](X[i](x))')}", given="i in a + 1..b"),
        have(f"{mean(FIRST.replace('i = a', 'a = a').replace('[i]', '[a]'))} = {mean('f(X[a](x))')}"),
        use("factors-out.product", h="(ite(i = a, f(y), h[i](y)) for i in Int for y in T)"),
        have(
            f"U(x)*prod({FIRST} for i in a..b) = U(x)*f(X[a](x))*{REST}",
            given="x in S",
            proof=[
                use("prod.first", f=f"({FIRST} for i in Int)"),
                use("prod.same", f=f"({FIRST} for i in Int)", g="(h[i](X[i](x)) for i in Int)", a="a + 1"),
            ],
        ),
        have(f"{fun(f'U(x)*prod({FIRST} for i in a..b)')} = {fun(f'U(x)*f(X[a](x))*{REST}')}"),
        use("prod.first", f=f"({mean(FIRST)} for i in Int)"),
        use("prod.same", f=f"({mean(FIRST)} for i in Int)", g=f"({mean('h[i](X[i](x))')} for i in Int)", a="a + 1"),
    ],
)
lemma(
    "factors-out.next",
    both("U(x)*f(X[a](x))", f"expect(mu, U)*{mean('f(X[a](x))')}"),
    given=[FAMILY, "a <= b", factors_out("U(x)"), NEXT.format("f")],
    proof=[
        use("factors-out.first", h="(1 for i in Int for y in T)"),
        have("prod(1 for i in a + 1..b) = 1"),
        have(f"{fun('U(x)*f(X[a](x))*prod(1 for i in a + 1..b)')} = {fun('U(x)*f(X[a](x))')}"),
    ],
)
VALUE = f"expect(mu, U)*{mean('f(X[a](x))')} + expect(mu, V)*{mean('g(X[a](x))')}"
lemma(
    "factors-out.step",
    f"{factors_out('W(x)', 'a + 1')} and {both('W(x)', VALUE)}",
    given=[
        *(FAMILY, "a <= b", factors_out("U(x)"), factors_out("V(x)"), NEXT.format("f"), NEXT.format("g")),
        "all(W(x) = U(x)*f(X[a](x)) + V(x)*g(X[a](x)) for x in S)",
    ],
    proof=[
        have(
            both("W(x)", VALUE),
            proof=[
                use("factors-out.next", U="U", f="f"),
                use("factors-out.next", U="V", f="g"),
                use("expect.linear", c=1, f=fun("U(x)*f(X[a](x))"), g=fun("V(x)*g(X[a](x))")),
                have(f"W = {fun('1*(U(x)*f(X[a](x))) + V(x)*g(X[a](x))')}"),
            ],
        ),
        have(
            factored("W(x)", "a + 1"),
            given=FACTORS.format("a + 1"),
            proof=[
                use("factors-out.first", U="U", f="f"),
                use("factors-out.first", U="V", f="g"),
                use("expect.linear", c=1, f=fun(f"U(x)*f(X[a](x))*{REST}"), g=fun(f"V(x)*g(X[a](x))*{REST}")),
                have(f"{fun(f'W(x)*{REST}')} = {fun(f'1*(U(x)*f(X[a](x))*{REST}) + V(x)*g(X[a](x))*{REST}')}"),
            ],
        ),
        have(factors_out("W(x)", "a + 1"), proof=[unfold("factors_out")]),
    ],
)

COUNTED = "q in Int -> Bool; n in Nat"
lemma(
    "count.whole",
    "any(sum(ind(q[i]) for i in 1..n) = k for k in 0..n)",
    given=COUNTED,
    proof=[
        induction("n"),
        obtain("j in 0..n", "sum(ind(q[i]) for i in 1..n) = j"),
        take("j + ind(q[n + 1])"),
    ],
)
lemma(
    "count.none",
    "sum(ind(q[i]) for i in 1..n) = 0 implies sum(y[i]*ind(q[i]) for i in 1..n) = 0",
    given=[COUNTED, "y in Int -> Real"],
    proof=[induction("n"), have("sum(ind(q[i]) for i in 1..n) >= 0")],
)
lemma(
    "binomial.mass-step",
    """binomial(n + 1, k)*x^k*y^(n + 1 - k)
       = binomial(n, k)*x^k*y^(n - k)*y + binomial(n, k - 1)*x^(k - 1)*y^(n - (k - 1))*x""",
    given="n in Nat; k in Int",
    proof=[
        have("k >= 1 implies binomial(n + 1, k) = binomial(n, k - 1) + binomial(n, k)", using=["binomial.pascal"]),
        have("binomial(n, k - 1) = 0", given="k <= 0", using=[use("binomial.outside", k="k - 1")]),
        have("binomial(n + 1, 0) = 1 and binomial(n, 0) = 1"),
        have(
            "binomial(n + 1, k) = 0 and binomial(n, k) = 0",
            given="k < 0",
            using=[use("binomial.outside", n=size, k="k") for size in ("n", "n + 1")],
        ),
        have("binomial(n + 1, k) = binomial(n, k)", given="k <= 0", proof=[cases("k = 0")]),
        have("binomial(n, k)*y^(n + 1 - k) = binomial(n, k)*y^(n - k)*y", proof=[cases("k <= n")]),
        have("binomial(n, k - 1)*x^k = binomial(n, k - 1)*x^(k - 1)*x", proof=[cases("k >= 1")]),
        have("y^(n - (k - 1)) = y^(n + 1 - k)"),
        have("binomial(n + 1, k) = binomial(n, k - 1) + binomial(n, k)"),
    ],
)

CELL = f"{SAMPLE}; B in Set(T); measurable(B); p = P(B(y) for y ~ nu)"
INSIDE, OUTSIDE = "(ind(B(y)) for y in T)", "(1 - ind(B(y)) for y in T)"


def count(size: str) -> str:
    return f"sum(ind(B(X[i](x))) for i in 1..{size})"


def weighted(size: str) -> str:
    return f"sum(f(X[i](x))*ind(B(X[i](x))) for i in 1..{size})"


def mass(size: str, value: str) -> str:
    """That the count among the first draws is independent of the others, and its chance of having this value."""
    event = f"ind({count(size)} = {value})"
    chance = f"binomial({size}, {value})*p^({value})*(1 - p)^({size} - ({value}))"
    return f"{factors_out(event, f'({size}) + 1', 'n')} and {both(event, chance)}"


lemma(
    "iid.event",
    f"{both('ind(B(X[j](x)))', 'p')} and {both('1 - ind(B(X[j](x)))', '1 - p')}",
    given=[CELL, "j in 1..oo"],
    proof=[use("iid.expect", g=INSIDE), use("iid.expect", g=OUTSIDE)],
)
lemma(
    "iid.count-factors",
    f"all({mass('m', 'k')} for k in Int)",
    given=[CELL, "m, n in Nat; m <= n"],
    proof=[
        have(
            mass("0", "k"),
            given="k in Int",
            proof=[
                use("iid.independent", a="0 + 1", n="n"),
                use("factors-out.constant", U=fun(f"ind({count('0')} = k)"), a="0 + 1", b="n", c="ind(k = 0)"),
                have(f"{fun(f'''ind({count("0")} = k)''')} = {fun('ind(k = 0)')}"),
                cases("k = 0"),
            ],
        ),
        induction("m"),
        have(
            mass("m + 1", "k"),
            given="k in Int",
            proof=[
                have(mass("m", "k")),
                have(mass("m", "k - 1")),
                use("iid.event", j="m + 1"),
                use(
                    "factors-out.step",
                    U=fun(f"ind({count('m')} = k)"),
                    V=fun(f"ind({count('m')} = k - 1)"),
                    W=fun(f"ind({count('m + 1')} = k)"),
                    f=OUTSIDE,
                    g=INSIDE,
                    a="m + 1",
                    b="n",
                ),
                use("binomial.mass-step", n="m", k="k", x="p", y="1 - p"),
            ],
        ),
    ],
)
lemma(
    "iid.count-mass",
    both(f"ind({count('n')} = k)", "binomial(n, k)*p^k*(1 - p)^(n - k)"),
    given=[CELL, "n in Nat; k in Int"],
    proof=[use("iid.count-factors", m="n"), have(mass("n", "k"))],
    title="The chance that exactly k of n draws fall in a set",
)
SPREAD = f"sum(g(k)*ind({count('n')} = k) for k in 0..n)"
lemma(
    "iid.count-expect",
    both(f"g({count('n')})", "sum(binomial(n, k)*p^k*(1 - p)^(n - k)*g(k) for k in 0..n)"),
    given=[CELL, "n in Nat; g in Real -> Real"],
    proof=[
        have(
            both(f"g(k)*ind({count('n')} = k)", "binomial(n, k)*p^k*(1 - p)^(n - k)*g(k)"),
            given="k in Int",
            proof=[use("iid.count-mass", k="k")],
        ),
        use("expect.sum", f=f"(g(k)*ind({count('n')} = k) for k in Int for x in S)", a=0, b="n"),
        have(
            f"g({count('n')}) = {SPREAD}",
            given="x in S",
            proof=[
                obtain("j in 0..n", f"{count('n')} = j", using=[use("count.whole", q="(B(X[i](x)) for i in Int)")]),
                use("sum.single", f=f"(g(k)*ind({count('n')} = k) for k in Int)", a=0, b="n", j="j"),
            ],
        ),
        have(f"{fun(f'''g({count("n")})''')} = {fun(SPREAD)}"),
        use(
            "sum.same",
            f=f"({mean(f'''g(k)*ind({count("n")} = k)''')} for k in Int)",
            g="(binomial(n, k)*p^k*(1 - p)^(n - k)*g(k) for k in Int)",
            a=0,
            b="n",
        ),
    ],
)
lemma(
    "iid.count",
    f"follows(mu, {fun(count('n'))}, Binomial(n, p))",
    given=[CELL, "n in Nat"],
    proof=[
        use("iid.follows", X="X"),
        have("0 <= p <= 1"),
        have(
            "integrable(g(y) for y ~ Binomial(n, p))"
            f" and {both(f'''g({count("n")})''', 'E[g(y) for y ~ Binomial(n, p)]')}",
            given="g in Real -> Real; measurable(g)",
            proof=[use("iid.count-expect", g="g"), use("expect.binomial", g="g")],
        ),
        unfold("follows"),
    ],
    title="The number of draws in a set is binomial",
)


def alone(size: str) -> str:
    return f"ind({count(size)} = 1)*g({weighted(size)})"


LONE = "E[g(f(y))*ind(B(y)) for y ~ nu]"
SINGLE = [CELL, "f in T -> Real; g in Real -> Real; integrable(g(f(y))*ind(B(y)) for y ~ nu)"]


def single(size: str) -> str:
    return both(alone(size), f"({size})*(1 - p)^({size} - 1)*{LONE}")


lemma(
    "count.one-more",
    "ind(j = 1)*g(r) = ind(k = 1)*g(s)*(1 - ind(q)) + ind(k = 0)*(g(y)*ind(q))",
    given="q in Bool; g in Real -> Real; k = 0 implies s = 0; j = k + ind(q); r = s + y*ind(q)",
    proof=[
        have("g(r) = g(s)", given="not q", proof=[have("r = s")]),
        have("g(r) = g(y)", given="q; k = 0", proof=[have("r = y")]),
        cases("q", "k = 0"),
    ],
)
LATEST = "B(X[m + 1](x))"
ARRIVAL = f"g(f(X[m + 1](x)))*ind({LATEST})"
lemma(
    "iid.single",
    single("n"),
    given=[SINGLE, "n in Nat"],
    proof=[
        have(
            f"{factors_out(alone('m'), 'm + 1', 'n')} and {single('m')}",
            given="m in 0..n",
            proof=[
                have(f"{alone('0')} = 0", given="x in S", proof=[have(f"{count('0')} = 0")]),
                use("iid.independent", a="0 + 1", n="n"),
                use("factors-out.constant", U=fun(alone("0")), a="0 + 1", b="n", c=0),
                use("expect.zero", mu="mu"),
                have(f"{fun(alone('0'))} = {fun('0')}"),
                have(single("0")),
                induction("m"),
                have(mass("m", "0"), using=[use("iid.count-factors", m="m")]),
                use("iid.event", j="m + 1"),
                have(both(ARRIVAL, LONE), using=[use("iid.expect", g="(g(f(y))*ind(B(y)) for y in T)")]),
                have(
                    f"{alone('m + 1')} = {alone('m')}*(1 - ind({LATEST})) + ind({count('m')} = 0)*({ARRIVAL})",
                    given="x in S",
                    proof=[
                        use("count.none", q="(B(X[i](x)) for i in Int)", y="(f(X[i](x)) for i in Int)", n="m"),
                        use(
                            "count.one-more",
                            k=count("m"),
                            j=count("m + 1"),
                            s=weighted("m"),
                            r=weighted("m + 1"),
                            y="f(X[m + 1](x))",
                            q=LATEST,
                        ),
                    ],
                ),
                use(
                    "factors-out.step",
                    U=fun(alone("m")),
                    V=fun(f"ind({count('m')} = 0)"),
                    W=fun(alone("m + 1")),
                    f=OUTSIDE,
                    g="(g(f(y))*ind(B(y)) for y in T)",
                    a="m + 1",
                    b="n",
                ),
                have(
                    "m*(1 - p)^(m - 1)*(1 - p) + binomial(m, 0)*p^0*(1 - p)^(m - 0) = (m + 1)*(1 - p)^(m + 1 - 1)",
                    proof=[cases("m = 0")],
                ),
            ],
        ),
    ],
    title="When one draw alone falls in a set, it has the conditional law",
)
MEAN = f"ite({count('n')} > 0, {weighted('n')}/{count('n')}, d)"
JOINT = f"ite({count('n')} = 1, ind(A({MEAN})), 0)"
CHANCE = "n*(1 - p)^(n - 1)*E[ind(A(f(y)))*ind(B(y)) for y ~ nu]"
lemma(
    "iid.lone-average",
    f"{both(JOINT, CHANCE)} and integrable(ind(A({MEAN})) for x ~ mu) and {chance(f'A({MEAN})')} >= {CHANCE}",
    given=[CELL, "n in Nat; f in T -> Real; A in Set(Real); measurable(f); measurable(A)"],
    proof=[
        use("iid.follows", X="X"),
        use("iid.single", g="(ind(A(y)) for y in Real)"),
        have(
            "ite(k = 1, ind(A(ite(k > 0, s/k, d))), 0) = ind(k = 1)*ind(A(s)) <= ind(A(ite(k > 0, s/k, d)))",
            given="k, s in Real",
            proof=[
                have("A(ite(k > 0, s/k, d)) iff A(s)", given="k = 1", proof=[have("ite(k > 0, s/k, d) = s")]),
                cases("k = 1"),
            ],
        ),
        have(f"{fun(JOINT)} = {fun(f'''ind({count("n")} = 1)*ind(A({weighted("n")}))''')}"),
        have(both(JOINT, CHANCE)),
        have(f"integrable(ind(A({MEAN})) for x ~ mu)"),
        use("expect.monotone", f=fun(JOINT), g=fun(f"ind(A({MEAN}))")),
    ],
    title="The chance that one draw alone falls in a set, and that the average there lies in another",
)
TOTAL = "sum(g(X[i](x)) for i in 1..{})"
CROSS = "sum(g(X[i](x))*g(X[n + 1](x)) for i in 1..n)"
EXPANDED = f"1*{TOTAL.format('n')}^2 + (2*{CROSS} + g(X[n + 1](x))^2)"
lemma(
    "iid.sum-square",
    both(f"{TOTAL.format('n')}^2", "n*E[g(y)^2 for y ~ nu]"),
    given=[SAMPLE, "n in Nat; g in T -> Real; integrable(nu, g); integrable(g(y)^2 for y ~ nu); expect(nu, g) = 0"],
    proof=[
        use("iid.expect", g="g"),
        use("iid.expect", g="(g(y)^2 for y in T)"),
        have(
            both("g(X[i](x))*g(X[j](x))", "0"),
            given="i in 1..oo; j in i + 1..oo",
            proof=[use("iid.independent", a=1, n="j"), use("independent.pair", f="g", g="g", a=1, b="j", i="i", j="j")],
        ),
        induction("n"),
        have(
            both(CROSS, "0"),
            proof=[use("expect.sum", f="(g(X[i](x))*g(X[n + 1](x)) for i in Int for x in S)", a=1, b="n")],
        ),
        have(both("g(X[n + 1](x))^2", "E[g(y)^2 for y ~ nu]")),
        use("expect.linear", c=2, f=fun(CROSS), g=fun("g(X[n + 1](x))^2")),
        use("expect.linear", c=1, f=fun(f"{TOTAL.format('n')}^2"), g=fun(f"2*{CROSS} + g(X[n + 1](x))^2")),
        have(
            f"{TOTAL.format('n + 1')}^2 = {EXPANDED}",
            given="x in S",
            proof=[
                have(f"{TOTAL.format('n + 1')} = {TOTAL.format('n')} + g(X[n + 1](x))"),
                have(f"{CROSS} = {TOTAL.format('n')}*g(X[n + 1](x))"),
            ],
        ),
        have(f"{fun(TOTAL.format('n + 1') + '^2')} = {fun(EXPANDED)}"),
    ],
    title="The variances of i.i.d. terms add",
)
CENTRED = "sum(g(X[i](x)) - c for i in 1..n)"
DEVIATION = f"({TOTAL.format('n')}/n - c)^2"
lemma(
    "iid.mean-square",
    both(DEVIATION, "E[(g(y) - c)^2 for y ~ nu]/n"),
    given=[
        SAMPLE,
        "n in 1..oo; g in T -> Real; integrable(nu, g); c = expect(nu, g)",
        "integrable((g(y) - c)^2 for y ~ nu)",
    ],
    proof=[
        use("iid.sum-square", g="(g(y) - c for y in T)"),
        use("expect.zero", mu="mu"),
        use("expect.linear", c="1/n^2", f=fun(f"{CENTRED}^2"), g=fun("0")),
        have(
            f"{DEVIATION} = 1/n^2*{CENTRED}^2 + 0",
            given="x in S",
            proof=[have(f"{CENTRED} = {TOTAL.format('n')} - n*c")],
        ),
        have(f"{fun(DEVIATION)} = {fun(f'1/n^2*{CENTRED}^2 + 0')}"),
    ],
    title="The variance of a sample mean",
)
COUNT, WEIGHTED = count("floor(t)"), weighted("floor(t)")
lemma(
    "iid.frequency",
    surely(tends(f"{COUNT}/floor(t)", "p")),
    given=CELL,
    using=[use("strong-law", g=INSIDE)],
    title="Frequencies tend to probabilities almost surely",
)
AVERAGE = f"ite({COUNT} > 0, {WEIGHTED}/{COUNT}, d[floor(t)](x))"
lemma(
    "iid.cell-average",
    surely(tends(AVERAGE, "c/p")),
    given=[
        CELL,
        "p > 0; f in T -> Real; d in Int -> S -> Real",
        "integrable(f(y)*ind(B(y)) for y ~ nu); c = E[f(y)*ind(B(y)) for y ~ nu]",
    ],
    proof=[
        use("iid.frequency", p="p"),
        have(surely(tends(f"{WEIGHTED}/floor(t)", "c")), using=[use("strong-law", g="(f(y)*ind(B(y)) for y in T)")]),
        have(
            tends("ite(u(t) > 0, v(t)/u(t), w(t))", "c/p"),
            given=["u, v, w in Real -> Real", tends("u(t)/floor(t)", "p"), tends("v(t)/floor(t)", "c")],
            proof=[
                obtain(
                    "r, s in Real -> Real",
                    "all(r(t) = u(t)/floor(t) and s(t) = v(t)/floor(t) for t in Real)",
                    proof=[take("(u(t)/floor(t) for t in Real)"), take("(v(t)/floor(t) for t in Real)")],
                ),
                use("tends.same", f="r", g="(u(t)/floor(t) for t in Real)", L="p"),
                use("tends.same", f="s", g="(v(t)/floor(t) for t in Real)", L="c"),
                use("tends.above", f="r", L="p", c=0),
                use(
                    "tends.same",
                    f="(ite(u(t) > 0, v(t)/u(t), w(t)) for t in Real)",
                    g="(s(t)/r(t) for t in Real)",
                    L="c/p",
                ),
            ],
        ),
    ],
    title="The average over the draws in a set tends to the conditional mean, whatever an empty average is",
)
lemma(
    "average.between",
    "lo <= ite(k > 0, s/k, d) <= hi",
    given=[
        COUNTED,
        "y in Int -> Real; all(q[i] implies lo <= y[i] <= hi for i in 1..n); lo <= d <= hi",
        "k = sum(ind(q[i]) for i in 1..n); s = sum(y[i]*ind(q[i]) for i in 1..n)",
    ],
    proof=[
        have("lo*sum(ind(q[i]) for i in 1..n) <= sum(y[i]*ind(q[i]) for i in 1..n) <= hi*sum(ind(q[i]) for i in 1..n)"),
        have("lo*k <= s <= hi*k"),
    ],
    title="An average lies within any bounds on its terms",
)
SPAN = f"diameter({LINE}, [a, b))"
lemma(
    "diameter.half-open",
    f"has_diameter({LINE}, [a, b)) and {SPAN} = b - a",
    given="a < b",
    proof=[
        use("diameter.least", rho=LINE, C="[a, b)", x="a", K="b - a"),
        use("diameter.upper", rho=LINE, C="[a, b)", x="a", y="a"),
        suppose_not(),
        use("diameter.upper", rho=LINE, C="[a, b)", x="a", y=f"(a + {SPAN} + b)/2"),
    ],
    title="The diameter of a half-open interval is its length",
)
PAIR = "Product(ite(k = 1, mu, ite(k = 2, nu, Dirac(0))) for k in Int)"
lemma(
    "pair.follows",
    "follows(Pair(mu, nu), (z[1] for z in Int -> Real), mu) and follows(Pair(mu, nu), (z[2] for z in Int -> Real), nu)",
    given="mu, nu in Law(Real)",
    proof=[unfold("Pair")],
    title="The coordinates of a pair have the given laws",
)
lemma(
    "pair.product",
    """integrable(f(z[1])*g(z[2]) for z ~ Pair(mu, nu))
       and E[f(z[1])*g(z[2]) for z ~ Pair(mu, nu)] = expect(mu, f)*expect(nu, g)""",
    given="mu, nu in Law(Real); f, g in Real -> Real; integrable(mu, f); integrable(nu, g)",
    proof=[
        unfold("Pair"),
        have(f"independent({PAIR}, (z[i] for i in Int for z in Int -> Real), 1, 2)"),
        have(f"follows({PAIR}, (z[1] for z in Int -> Real), mu) and follows({PAIR}, (z[2] for z in Int -> Real), nu)"),
        use("follows.expect", mu=PAIR, X="(z[1] for z in Int -> Real)", nu="mu", g="f"),
        use("follows.expect", mu=PAIR, X="(z[2] for z in Int -> Real)", nu="nu", g="g"),
        use("independent.pair", mu=PAIR, X="(z[i] for i in Int for z in Int -> Real)", a=1, b=2, i=1, j=2),
    ],
    title="The two coordinates of a pair are independent",
)
