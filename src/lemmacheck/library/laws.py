"""Expectations under the named laws."""

from lemmacheck.library.limits import ev, tends
from lemmacheck.outline import have, induction, lemma, obtain, use

G = "g in Real -> Real"


def both(term: str, law: str, value: str) -> str:
    return f"integrable({term} for x ~ {law}) and E[{term} for x ~ {law}] = {value}"


FINITE = """n in Int; p in Int -> Real; z in Int -> S; g in S -> Real;
            all(p[i] >= 0 for i in 1..n); sum(p[i] for i in 1..n) = 1"""
lemma(
    "expect.finite",
    both("g(x)", "Finite(p, z, n)", "sum(p[i]*g(z[i]) for i in 1..n)"),
    given=[FINITE, "measurable(g)"],
    using=[use("law.finite", g="g")],
)
lemma(
    "finite.almost",
    "almost(q(x) for x ~ Finite(p, z, n)) iff all(p[i] = 0 or q(z[i]) for i in 1..n)",
    given=[FINITE, "q in S -> Bool", "measurable(q)"],
    proof=[
        use("law.finite", g="(ind(not q(x)) for x in S)"),
        have(
            "almost(q(x) for x ~ Finite(p, z, n))",
            given="all(p[i] = 0 or q(z[i]) for i in 1..n)",
            proof=[
                use("sum.vanishing", f="(p[i]*ind(not q(z[i])) for i in Int)", a="1", b="n"),
                use("expect.null", mu="Finite(p, z, n)", f="(ind(not q(x)) for x in S)"),
            ],
        ),
        have(
            "all(p[i] = 0 or q(z[i]) for i in 1..n)",
            given="almost(q(x) for x ~ Finite(p, z, n))",
            proof=[
                use("expect.vanishing", mu="Finite(p, z, n)", f="(ind(not q(x)) for x in S)"),
                use("sum.null", f="(p[i]*ind(not q(z[i])) for i in Int)", a="1", b="n"),
            ],
        ),
    ],
)
lemma(
    "expect.binomial",
    both("g(x)", "Binomial(n, p)", "sum(binomial(n, k)*p^k*(1 - p)^(n - k)*g(k) for k in 0..n)"),
    given=[G, "n in Nat; 0 <= p <= 1; measurable(g)"],
    using=[use("law.binomial", g="g")],
)
for name, law, guard, density, support in (
    ("normal", "Normal(m, s)", "s > 0", "(exp(-(x - m)^2/(2*s^2))/(s*sqrt(2*pi)))", ""),
    ("uniform", "Uniform(a, b)", "a < b", "(1/(b - a))", " if a < x < b"),
    ("exponential", "Exponential(r)", "r > 0", "(r*exp(-r*x))", " if 0 < x"),
):
    lemma(
        f"expect.{name}",
        both("g(x)", law, f"area(g(x)*{density} for x in Real{support})"),
        given=[G, guard, "measurable(g)", f"has_area(abs(g(x))*{density} for x in Real{support})"],
        proof=[use(f"law.{name}", g="g"), have(f"integrable(g(x) for x ~ {law})")],
    )


def series(term: str, mean: str = "m") -> str:
    return f"sum({term}*{mean}^k/factorial(k) for k in 0..floor(t))"


lemma(
    "expect.poisson",
    both("g(x)", "Poisson(m)", "L/exp(m)"),
    given=[G, "m > 0; measurable(g); all(g(k) >= 0 for k in Nat)", tends(series("g(k)"), "L")],
    proof=[
        use("law.poisson", g="g"),
        use("tends.same", f=f"({series('abs(g(k))')} for t in Real)", g=f"({series('g(k)')} for t in Real)", L="L"),
        have("integrable(g(x) for x ~ Poisson(m))"),
        use("tends.unique", f=f"({series('g(k)')} for t in Real)", L="L", K="exp(m)*E[g(x) for x ~ Poisson(m)]"),
    ],
)
lemma(
    "exp.series",
    tends("sum(m^k/factorial(k) for k in 0..floor(t))", "exp(m)"),
    given="m > 0",
    proof=[
        use("expect.constant", mu="Poisson(m)", c="1"),
        use("law.poisson", g="(1 for x in Real)"),
        have(tends(series("1"), "exp(m)*E[1 for x ~ Poisson(m)]")),
        use(
            "tends.same",
            f="(sum(m^k/factorial(k) for k in 0..floor(t)) for t in Real)",
            g=f"({series('1')} for t in Real)",
            L="exp(m)",
        ),
    ],
    title="The exponential series",
)
lemma(
    "poisson.mgf",
    both("exp(c*x)", "Poisson(m)", "exp(m*(exp(c) - 1))"),
    given="m > 0",
    proof=[
        use("exp.series", m="m*exp(c)"),
        have(
            ev(f"{series('exp(c*k)')} = sum((m*exp(c))^k/factorial(k) for k in 0..floor(t))"),
            proof=[have("exp(c*k)*m^k = (m*exp(c))^k", given="k in Int")],
        ),
        use(
            "tends.same",
            f=f"({series('exp(c*k)')} for t in Real)",
            g="(sum((m*exp(c))^k/factorial(k) for k in 0..floor(t)) for t in Real)",
            L="exp(m*exp(c))",
        ),
        use("expect.poisson", g="(exp(c*x) for x in Real)", L="exp(m*exp(c))"),
    ],
    title="The moment generating function of a Poisson variable",
)
lemma(
    "poisson.shift",
    both("x*g(x)", "Poisson(m)", "m*E[g(x + 1) for x ~ Poisson(m)]"),
    given=[G, "m > 0; measurable(g); all(g(k + 1) >= 0 for k in Nat); integrable(g(x + 1) for x ~ Poisson(m))"],
    proof=[
        obtain("L in Real", "L = E[g(x + 1) for x ~ Poisson(m)]"),
        use("law.poisson", g="(g(x + 1) for x in Real)"),
        have(tends(series("g(k + 1)"), "exp(m)*L")),
        have(
            "sum(k*g(k)*m^k/factorial(k) for k in 0..n) = m*sum(g(k + 1)*m^k/factorial(k) for k in 0..n - 1)",
            given="n in Nat",
            proof=[induction("n")],
        ),
        use("tends.compose", f=f"({series('g(k + 1)')} for t in Real)", g="(t - 1 for t in Real)", L="exp(m)*L"),
        have(tends("m*sum(g(k + 1)*m^k/factorial(k) for k in 0..floor(t - 1))", "m*exp(m)*L")),
        have(ev(f"{series('k*g(k)')} = m*sum(g(k + 1)*m^k/factorial(k) for k in 0..floor(t - 1))")),
        use(
            "tends.same",
            f=f"({series('k*g(k)')} for t in Real)",
            g="(m*sum(g(k + 1)*m^k/factorial(k) for k in 0..floor(t - 1)) for t in Real)",
            L="m*exp(m)*L",
        ),
        have("k*g(k) >= 0", given="k in Nat", proof=[have("k >= 1 implies g(k - 1 + 1) >= 0")]),
        use("expect.poisson", g="(x*g(x) for x in Real)", L="m*exp(m)*L"),
    ],
    title="The Stein-Chen identity",
)
lemma(
    "poisson.finite",
    both("g(x)", "Poisson(m)", "sum(g(k)*m^k/factorial(k) for k in 0..n)/exp(m)"),
    given=[G, "m > 0; n in Nat; measurable(g); all(g(k) >= 0 and (k > n implies g(k) = 0) for k in Nat)"],
    proof=[
        have(
            "sum(g(k)*m^k/factorial(k) for k in 0..j) = sum(g(k)*m^k/factorial(k) for k in 0..n)",
            given="j in n..oo",
            proof=[induction("j", start="n")],
        ),
        use(
            "tends.same",
            f=f"({series('g(k)')} for t in Real)",
            g="(sum(g(k)*m^k/factorial(k) for k in 0..n) for t in Real)",
            L="sum(g(k)*m^k/factorial(k) for k in 0..n)",
        ),
        use("expect.poisson", L="sum(g(k)*m^k/factorial(k) for k in 0..n)"),
    ],
)
lemma(
    "poisson.point",
    both("ind(x = k)", "Poisson(m)", "m^k/factorial(k)/exp(m)"),
    given="m > 0; k in Nat",
    proof=[
        use("poisson.finite", g="(ind(x = k) for x in Real)", n="k"),
        use("sum.single", f="(ind(i = k)*m^i/factorial(i) for i in Int)", a="0", b="k", j="k"),
    ],
)
for name, law, guard, support in (
    ("uniform", "Uniform(a, b)", "a < b", "a < x < b"),
    ("exponential", "Exponential(r)", "r > 0", "0 < x"),
    ("binomial", "Binomial(n, p)", "n in Nat; 0 <= p <= 1", "floor(x) = x and 0 <= x <= n"),
    ("poisson", "Poisson(m)", "m > 0", "floor(x) = x and 0 <= x"),
):
    outside = f"(ind(not ({support})) for x in Real)"
    lemma(
        f"{name}.support",
        f"almost({support} for x ~ {law})",
        given=guard,
        proof=[
            use("poisson.finite", g=outside, n="0") if name == "poisson" else use(f"expect.{name}", g=outside),
            use("expect.null", mu=law, f=outside),
        ],
    )
lemma(
    "poisson.inverse-moment",
    both("1/(x + 1)", "Poisson(m)", "(1 - exp(-m))/m"),
    given="m > 0",
    proof=[
        have("integrable(1/(x + 1) for x ~ Poisson(m))"),
        use("poisson.shift", g="(1/x for x in Real)"),
        use("poisson.point", k="0"),
        have("E[x*(1/x) for x ~ Poisson(m)] = 1 - P(x = 0 for x ~ Poisson(m))"),
    ],
)

BELL = "(exp(-(x - mean)^2/(2*1^2))/(1*sqrt(2*pi)))"
DENSITY = "(exp(-(x - m)^2/(2*s^2))/(s*sqrt(2*pi)))"
SCALED = f"g(m + s*x)*{BELL}"
AT_SCORE = SCALED.replace("*x", "*(c*x + d)").replace("(x", "((c*x + d)")
lemma(
    "normal.rescaled",
    f"has_area(g(x)*{DENSITY} for x in Real) and area(g(x)*{DENSITY} for x in Real) = area({SCALED} for x in Real)",
    given=[G, f"s > 0; mean = 0; has_area({SCALED} for x in Real)"],
    proof=[
        obtain("c", "c = 1/s"),
        obtain("d", "d = -m/s"),
        use("area.affine", f=f"({SCALED} for x in Real)", c="c", d="d"),
        use("area.zero", A="(true for x in Real)"),
        use("area.linear", f=f"({AT_SCORE} for x in Real)", g="(0 for x in Real)", A="(true for x in Real)", c="c"),
        have(f"g(x)*{DENSITY} = c*({AT_SCORE}) + 0", given="x in Real", proof=[have("g(m + s*(c*x + d)) = g(x)")]),
        use(
            "area.same",
            f=f"(g(x)*{DENSITY} for x in Real)",
            g=f"(c*({AT_SCORE}) + 0 for x in Real)",
            A="(true for x in Real)",
        ),
    ],
)
lemma(
    "normal.absolute",
    f"has_area(g(x)*{DENSITY} for x in Real)",
    given=[G, f"s > 0; measurable(g); has_area(abs(g(x))*{DENSITY} for x in Real)"],
    using=[
        use(
            "area.dominated",
            f=f"(g(x)*{DENSITY} for x in Real)",
            g=f"(abs(g(x))*{DENSITY} for x in Real)",
            A="(true for x in Real)",
            B="(true for x in Real)",
        )
    ],
)
lemma(
    "normal.standard",
    both("g(x)", "Normal(m, s)", "E[g(m + s*x) for x ~ Normal(0, 1)]"),
    given=[G, "s > 0; measurable(g); integrable(g(m + s*x) for x ~ Normal(0, 1))"],
    proof=[
        use("law.normal", g="(g(m + s*x) for x in Real)", m=0, s=1),
        use("normal.rescaled", g="(abs(g(x)) for x in Real)", mean=0),
        use("normal.absolute", g="(g(m + s*x) for x in Real)", m=0, s=1),
        use("normal.rescaled", g="g", mean=0),
        use("expect.normal", g="g"),
        use("expect.normal", g="(g(m + s*x) for x in Real)", m=0, s=1),
    ],
    title="An expectation under a normal law, as one under the standard law",
)
for k, moment in enumerate((0, 1, 0, 3, 0, 15), 1):
    monomial = f"x^{k}" if k > 1 else "x"
    lemma(
        f"normal.moment-{k}",
        both(monomial, "Normal(0, 1)", str(moment)),
        proof=[use("expect.normal", g=f"({monomial} for x in Real)", m=0, s=1)],
    )
