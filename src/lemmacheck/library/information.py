"""Mixtures, total variation and the Kullback-Leibler divergence, between any laws on any space."""

from lemmacheck.library.probability import fun
from lemmacheck.outline import cases, have, lemma, obtain, take, unfold, use

LAWS = "mu, nu in Law(S); B in Set(S); f, g in S -> Real"
MU, NU = "P(B(x) for x ~ mu)", "P(B(x) for x ~ nu)"
GAP = "(abs(P(B(x) for x ~ mu) - P(B(x) for x ~ nu)) for B in Set(S))"
EVENTS = "(measurable(B) for B in Set(S))"

lemma(
    "measurable.same",
    "measurable(f)",
    given="f, g in S -> T; measurable(g); all(f(x) = g(x) for x in S)",
    proof=[have("f = g")],
)
lemma(
    "tv.upper",
    f"abs({MU} - {NU}) <= TV(mu, nu)",
    given=[LAWS, "measurable(B)"],
    proof=[unfold("TV"), use("completeness", f=GAP, A=EVENTS, x="B", M="1")],
    title="Total variation bounds the gap on each event",
)
lemma(
    "tv.least",
    "0 <= TV(mu, nu) <= c",
    given=[LAWS, f"all(measurable(B) implies abs({MU} - {NU}) <= c for B in Set(S))"],
    proof=[unfold("TV"), use("completeness", f=GAP, A=EVENTS, x=fun("true"), M="c")],
    title="A bound for every event bounds the total variation",
)

COIN = "Coin(w(x), u(x), v(x))"
TOSS = "w in S -> Real; u, v in S -> T; measurable(w); measurable(u); measurable(v); all(0 <= w(x) <= 1 for x in S)"
lemma(
    "coin.expect",
    "integrable(g(z) for z ~ Coin(p, u, v)) and E[g(z) for z ~ Coin(p, u, v)] = p*g(u) + (1 - p)*g(v)",
    given="u, v in S; g in S -> Real; measurable(g); 0 <= p <= 1",
    proof=[unfold("Coin")],
)
lemma(
    "coin.kernel",
    f"markov_kernel({COIN} for x in S)",
    given=TOSS,
    proof=[
        have(
            f"measurable(P(B(z) for z ~ {COIN}) for x in S)",
            given="B in Set(T); measurable(B)",
            proof=[
                have(
                    f"P(B(z) for z ~ {COIN}) = w(x)*ind(B(u(x))) + (1 - w(x))*ind(B(v(x)))",
                    given="x in S",
                    using=[use("coin.expect", p="w(x)", u="u(x)", v="v(x)", g="(ind(B(z)) for z in T)")],
                ),
                use(
                    "measurable.same",
                    f=fun(f"P(B(z) for z ~ {COIN})"),
                    g=fun("w(x)*ind(B(u(x))) + (1 - w(x))*ind(B(v(x)))"),
                ),
            ],
        ),
        unfold("markov_kernel"),
    ],
)
MIXED, AVERAGE = f"Mixture(mu, ({COIN} for x in S))", "w(x)*g(u(x)) + (1 - w(x))*g(v(x))"
lemma(
    "coin.mixture",
    f"integrable({AVERAGE} for x ~ mu) and E[g(z) for z ~ {MIXED}] = E[{AVERAGE} for x ~ mu]",
    given=[TOSS, "mu in Law(S); g in T -> Real", f"integrable(g(z) for z ~ {MIXED})"],
    proof=[
        use("coin.kernel", w="w"),
        have("measurable(g)"),
        obtain(
            "h in S -> Real",
            f"""integrable(mu, h) and E[g(z) for z ~ {MIXED}] = E[h(x) for x ~ mu]
                and all(integrable(g(z) for z ~ {COIN}) implies h(x) = E[g(z) for z ~ {COIN}] for x in S)""",
            using=[use("mixture-law", K=fun(COIN))],
        ),
        have(f"{AVERAGE} = h(x)", given="x in S", using=[use("coin.expect", p="w(x)", u="u(x)", v="v(x)", g="g")]),
        use("expect.same", f=fun(AVERAGE), g="h"),
    ],
    title="An expectation after tossing a coin whose bias depends on a first draw",
)

ENTROPY = "f(x)*log(f(x))"
lemma(
    "density.event",
    f"integrable(f(x)*ind(B(x)) for x ~ nu) and {MU} = E[f(x)*ind(B(x)) for x ~ nu]",
    given=[LAWS, "is_density(f, mu, nu)", "measurable(B)"],
    proof=[unfold("is_density")],
)
lemma(
    "density.below",
    "almost(f(x) <= g(x) for x ~ nu)",
    given=[LAWS, "is_density(f, mu, nu); is_density(g, mu, nu)"],
    proof=[
        have("integrable(nu, f) and integrable(nu, g)", proof=[unfold("is_density")]),
        use("density.event", f="f", B=fun("f(x) > g(x)")),
        use("density.event", f="g", B=fun("f(x) > g(x)")),
        use("expect.null", mu="nu", f=fun("(f(x) - g(x))*ind(f(x) > g(x))")),
    ],
)
CHOSEN = "density(mu, nu, x)"
lemma(
    "kl.by-density",
    f"finite_KL(mu, nu) and KL(mu, nu) = E[{ENTROPY} for x ~ nu]",
    given=[LAWS, "is_density(f, mu, nu)", f"integrable({ENTROPY} for x ~ nu)"],
    proof=[
        have(
            f"is_density({fun(CHOSEN)}, mu, nu)",
            proof=[unfold("density"), use("choice", p="(is_density(f, mu, nu) for f in S -> Real)", x="f")],
        ),
        have(f"integrable({CHOSEN} for x ~ nu)", proof=[unfold("is_density")]),
        use("density.below", f="f", g=fun(CHOSEN)),
        use("density.below", g="f", f=fun(CHOSEN)),
        have(f"almost({CHOSEN} = f(x) for x ~ nu)"),
        use("expect.same", mu="nu", f=fun(f"{CHOSEN}*log({CHOSEN})"), g=fun(ENTROPY)),
        unfold("KL", "finite_KL"),
    ],
    title="The divergence from any density",
)
lemma(
    "density.log-sum",
    f"""integrable({ENTROPY}*ind(B(x)) for x ~ nu) and E[{ENTROPY}*ind(B(x)) for x ~ nu] >= {MU}*log({MU}/{NU})
        and ({NU} = 0 implies {MU} = 0)""",
    given=[LAWS, "is_density(f, mu, nu)", "measurable(B)", f"integrable({ENTROPY} for x ~ nu)"],
    proof=[
        use("density.event", f="f"),
        have("integrable(nu, f) and all(f(x) >= 0 for x in S)", proof=[unfold("is_density")]),
        have(f"integrable({ENTROPY}*ind(B(x)) for x ~ nu)"),
        have(
            f"{MU} = 0",
            given=f"{NU} = 0",
            proof=[
                use("expect.null", mu="nu", f=fun("ind(B(x))")),
                use("expect.vanishing", mu="nu", f=fun("f(x)*ind(B(x))")),
            ],
        ),
        have(
            f"E[{ENTROPY}*ind(B(x)) for x ~ nu] = 0",
            given=f"{MU} = 0",
            proof=[
                use("expect.null", mu="nu", f=fun("f(x)*ind(B(x))")),
                use("expect.vanishing", mu="nu", f=fun(f"{ENTROPY}*ind(B(x))")),
            ],
        ),
        have(
            f"E[{ENTROPY}*ind(B(x)) for x ~ nu] >= (log(c) + 1)*E[f(x)*ind(B(x)) for x ~ nu] - c*{NU}",
            given="c > 0",
            proof=[have("y*log(y) >= (log(c) + 1)*y - c", given="y >= 0")],
        ),
        have(f"{MU} >= 0 and {NU} >= 0"),
        cases(f"{MU} = 0"),
    ],
    title="The log-sum inequality on an event",
)
lemma(
    "kl.event",
    f"kl({MU}, {NU}) <= KL(mu, nu) and ({NU} = 0 or {NU} = 1 implies {MU} = {NU})",
    given=[LAWS, "finite_KL(mu, nu)", "measurable(B)"],
    proof=[
        obtain(
            "d in S -> Real",
            """is_density(d, mu, nu) and integrable(d(x)*log(d(x)) for x ~ nu)
               and KL(mu, nu) = E[d(x)*log(d(x)) for x ~ nu]""",
            proof=[unfold("finite_KL", "KL"), take(fun(CHOSEN))],
        ),
        use("density.log-sum", f="d", B="B"),
        use("density.log-sum", f="d", B=fun("not B(x)")),
        have(f"P(not B(x) for x ~ mu) = 1 - {MU} and P(not B(x) for x ~ nu) = 1 - {NU}"),
        have(
            """E[d(x)*log(d(x)) for x ~ nu]
               = E[d(x)*log(d(x))*ind(B(x)) for x ~ nu] + E[d(x)*log(d(x))*ind(not B(x)) for x ~ nu]"""
        ),
    ],
    title="Observing one event cannot raise the divergence",
)
lemma(
    "kl.nonnegative",
    "KL(mu, nu) >= 0",
    given=[LAWS, "finite_KL(mu, nu)"],
    proof=[use("kl.event", B=fun("true"))],
    title="Gibbs' inequality for any two laws",
)
lemma(
    "kl.same",
    "finite_KL(mu, mu) and KL(mu, mu) = 0",
    given=LAWS,
    proof=[
        have(f"is_density({fun('1')}, mu, mu)", proof=[unfold("is_density")]),
        use("kl.by-density", nu="mu", f=fun("1")),
    ],
)
lemma(
    "sum.involution",
    "sum(f[swap[k]] for k in a..b) = sum(f, a, b)",
    given="""a, b in Int; f in Int -> Real; swap in Int -> Int;
             all(a <= swap[k] <= b and swap[swap[k]] = k for k in a..b)""",
    proof=[
        have(
            "f[swap[k]] = sum(ite(l = swap[k], f[l], 0) for l in a..b)",
            given="k in a..b",
            using=[use("sum.single", f="(ite(l = swap[k], f[l], 0) for l in Int)", j="swap[k]")],
        ),
        have(
            "f[l] = sum(ite(l = swap[k], f[l], 0) for k in a..b)",
            given="l in a..b",
            using=[use("sum.single", f="(ite(l = swap[k], f[l], 0) for k in Int)", j="swap[l]")],
        ),
        use("sum.same", f="(f[swap[k]] for k in Int)", g="(sum(ite(l = swap[k], f[l], 0) for l in a..b) for k in Int)"),
        use("sum.same", f="f", g="(sum(ite(l = swap[k], f[l], 0) for k in a..b) for l in Int)"),
        use("sum.swap", w="(ite(l = swap[k], f[l], 0) for k in Int for l in Int)", c="a", d="b"),
    ],
    title="A sum is unchanged by a permutation that is its own inverse",
)
NOTHING = "Dirac(some(true for z in S))"
lemma(
    "tv.no-draws",
    "TV(Power(mu, 0), Power(nu, 0)) = 0",
    given=LAWS,
    proof=[
        have(
            "Power(mu, 0) = Power(nu, 0)",
            proof=[
                unfold("Power"),
                have(
                    f"(ite(1 <= i <= 0, mu, {NOTHING}) for i in Int) = (ite(1 <= i <= 0, nu, {NOTHING}) for i in Int)"
                ),
            ],
        ),
        have("TV(law, law) = 0", given="law in Law(Int -> S)", using=[use("tv.least", mu="law", nu="law", c=0)]),
    ],
)
lemma(
    "probability.cells",
    "P(a <= cell(x) <= b for x ~ mu) = sum(P(cell(x) = j for x ~ mu) for j in a..b)",
    given="mu in Law(S); cell in S -> Int; a, b in Int; measurable(cell)",
    proof=[
        have(
            "ind(a <= cell(x) <= b) = sum(ind(cell(x) = j) for j in a..b)",
            given="x in S",
            proof=[
                have("sum(ind(cell(x) = j) for j in a..b) = 0", given="not a <= cell(x) <= b"),
                have(
                    "sum(ind(cell(x) = j) for j in a..b) = 1",
                    given="a <= cell(x) <= b",
                    using=[use("sum.single", f="(ind(cell(x) = j) for j in Int)", j="cell(x)")],
                ),
            ],
        ),
        use("expect.sum", f="(ind(cell(x) = j) for j in Int for x in S)"),
        use("expect.same", f=fun("ind(a <= cell(x) <= b)"), g=fun("sum(ind(cell(x) = j) for j in a..b)")),
    ],
    title="The probabilities of disjoint cells add up",
)
