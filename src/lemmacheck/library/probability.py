"""Almost sure statements, expectations and independence, on any probability space."""

from lemmacheck.library.sums import UP, cauchy_schwarz
from lemmacheck.outline import have, induction, lemma, suppose_not, unfold, use

LAW = "mu in Law(S); p, q in S -> Bool; f, g, h in S -> Real"


def mean(term: str) -> str:
    return f"E[{term} for x ~ mu]"


def surely(formula: str) -> str:
    return f"almost({formula} for x ~ mu)"


def both(term: str, value: str) -> str:
    return f"integrable({term} for x ~ mu) and {mean(term)} = {value}"


def fun(term: str) -> str:
    return f"({term} for x in S)"


lemma("almost.always", "almost(mu, p)", given=[LAW, "all(p(x) for x in S)"], using=[use("almost.filter", q="p", r="p")])
lemma(
    "almost.weaken",
    "almost(mu, q)",
    given=[LAW, "almost(mu, p)", "all(p(x) implies q(x) for x in S)"],
    using=[use("almost.filter", q="p", r="q")],
)
lemma(
    "almost.and",
    surely("p(x) and q(x)"),
    given=[LAW, "almost(mu, p)", "almost(mu, q)"],
    using=[use("almost.filter", r=fun("p(x) and q(x)"))],
)
lemma("expect.zero", both("0", "0"), given=LAW, using=[use("expect.constant", c="0")])
lemma(
    "expect.nonnegative",
    "0 <= expect(mu, f)",
    given=[LAW, surely("0 <= f(x)"), "integrable(mu, f)"],
    using=[use("expect.positive", f="f")],
)
lemma(
    "almost.constant",
    "c",
    given=[LAW, "c in Bool", surely("c")],
    proof=[suppose_not(), use("expect.constant", c="-1"), use("expect.nonnegative", f=fun("-1"))],
)
lemma(
    "expect.null",
    surely("f(x) = 0"),
    given=[LAW, surely("0 <= f(x)"), "integrable(mu, f)", "expect(mu, f) <= 0"],
    using=[use("expect.positive", f="f")],
    title="A nonnegative variable with mean 0 is 0 almost surely",
)
lemma(
    "expect.strictly-positive",
    "0 < expect(mu, f)",
    given=[LAW, surely("0 < f(x)"), "integrable(mu, f)"],
    proof=[suppose_not(), use("expect.null", f="f"), use("almost.constant", c="1 < 0")],
)
lemma(
    "expect.vanishing",
    "0 = expect(mu, f)",
    given=[LAW, surely("0 = f(x)"), "integrable(mu, f)"],
    proof=[
        use("expect.zero", mu="mu"),
        use("expect.linear", c="-1", f="f", g=fun("0")),
        use("expect.nonnegative", f="f"),
        use("expect.nonnegative", f=fun("-1*f(x) + 0")),
    ],
)
lemma(
    "expect.same",
    both("f(x)", "expect(mu, g)"),
    given=[LAW, surely("f(x) = g(x)"), "integrable(mu, g)", "measurable(f)"],
    proof=[
        use("expect.absolute", f="g"),
        use("expect.dominated", g=fun("abs(g(x))")),
        use("expect.linear", c="-1", f="f", g="g"),
        use("expect.vanishing", f=fun("-1*f(x) + g(x)")),
    ],
)
lemma(
    "expect.affine",
    both("f(x)", "c*expect(mu, g) + d"),
    given=[LAW, surely("f(x) = c*g(x) + d"), "integrable(mu, g)", "measurable(f)"],
    proof=[
        use("expect.constant", c="d"),
        use("expect.linear", c="c", f="g", g=fun("d")),
        use("expect.same", f="f", g=fun("c*g(x) + d")),
    ],
    title="The expectation of a scaled and shifted variable",
)
lemma(
    "expect.monotone",
    "expect(mu, f) <= expect(mu, g)",
    given=[LAW, surely("f(x) <= g(x)"), "integrable(mu, f)", "integrable(mu, g)"],
    proof=[use("expect.linear", c="-1", f="f", g="g"), use("expect.nonnegative", f=fun("-1*f(x) + g(x)"))],
    title="Expectations keep weak inequalities",
)
lemma(
    "expect.indicator",
    "integrable(ind(p(x)) for x ~ mu)",
    given=[LAW, "measurable(ind(p(x)) for x in S)"],
    using=[use("expect.dominated", f=fun("ind(p(x))"), g=fun("1"))],
)
lemma(
    "expect.probability",
    "0 <= P(p(x) for x ~ mu) <= 1",
    given=[LAW, "integrable(ind(p(x)) for x ~ mu)"],
    proof=[
        use("expect.constant", c="1"),
        use("expect.nonnegative", f=fun("ind(p(x))")),
        use("expect.linear", c="-1", f=fun("ind(p(x))"), g=fun("1")),
        use("expect.nonnegative", f=fun("-1*ind(p(x)) + 1")),
    ],
    title="A probability lies between 0 and 1",
)
lemma(
    "expect.sum",
    both("sum(f[i](x) for i in a..b)", "sum(expect(mu, f[i]) for i in a..b)"),
    given="mu in Law(S); a, b in Int; f in Int -> S -> Real; all(integrable(mu, f[i]) for i in a..b)",
    proof=[
        UP,
        use("expect.linear", c="1", f="f[b + 1]", g=fun("sum(f[i](x) for i in a..b)")),
        have(f"{fun('sum(f[i](x) for i in a..b + 1)')} = {fun('1*f[b + 1](x) + sum(f[i](x) for i in a..b)')}"),
    ],
    title="The expectation of a finite sum",
)
cauchy_schwarz(
    "expect",
    "E[{} for x ~ mu]",
    [LAW, "integrable(mu, f); integrable(mu, g); integrable(mu, h)"],
    "almost({} for x ~ mu)",
)
lemma(
    "expect.second-moment",
    f"expect(mu, f) >= 0 implies expect(mu, f)^2 <= P(p(x) for x ~ mu)*{mean('f(x)^2')}",
    given=[
        LAW,
        "integrable(mu, f)",
        "integrable(f(x)^2 for x ~ mu)",
        "integrable(ind(p(x)) for x ~ mu)",
        surely("f(x) > 0 implies p(x)"),
    ],
    proof=[
        have("integrable(max(f(x), 0) for x ~ mu)"),
        use("expect.cauchy-schwarz", f=fun("ind(p(x))"), g=fun("max(f(x), 0)"), h=fun("f(x)^2")),
        have(f"expect(mu, f) <= {mean('max(f(x), 0)')}"),
    ],
    title="The second-moment method",
)
FOLLOWS = "mu in Law(S); nu in Law(T); X in S -> T; g in T -> Real; p in T -> Bool; follows(mu, X, nu)"
lemma(
    "follows.integrable",
    "measurable(g) implies (integrable(g(X(x)) for x ~ mu) iff integrable(nu, g))",
    given=FOLLOWS,
    proof=[unfold("follows")],
)
lemma(
    "follows.expect",
    both("g(X(x))", "expect(nu, g)"),
    given=[FOLLOWS, "integrable(nu, g)"],
    proof=[have("measurable(g)"), unfold("follows"), have("integrable(g(X(x)) for x ~ mu)")],
    title="An expectation depends only on the law",
)
lemma(
    "follows.almost",
    surely("p(X(x))"),
    given=[FOLLOWS, "almost(nu, p)", "measurable(p)"],
    proof=[
        use("follows.expect", g="(ind(not p(y)) for y in T)"),
        have("P(not p(y) for y ~ nu) = 0"),
        use("expect.null", f=fun("ind(not p(X(x)))")),
    ],
)
FAMILY = "mu in Law(S); X in Int -> S -> T; a, b in Int; f, g, h in T -> Real; independent(mu, X, a, b)"
lemma("independent.measurable", "measurable(X[i])", given=[FAMILY, "i in a..b"], proof=[unfold("independent")])
lemma(
    "independent.product",
    both("prod(g[i](X[i](x)) for i in a..b)", "prod(E[g[i](X[i](x)) for x ~ mu] for i in a..b)"),
    given=[
        FAMILY.replace("f, g, h in T -> Real", "g in Int -> T -> Real"),
        "all(measurable(g[i]) and integrable(g[i](X[i](x)) for x ~ mu) for i in a..b)",
    ],
    proof=[unfold("independent")],
    title="The expectation of a product over an independent family",
)
for name, count in (("pair", 2), ("triple", 3)):
    chosen = list(zip("ijk", "fgh"))[:count]
    factors = [f"{function}(X[{index}](x))" for index, function in chosen]

    def selecting(values: list[str], chosen: list[tuple[str, str]] = chosen) -> str:
        """The value that belongs to the index `l`, and 1 for any other index."""
        return (
            "".join(f"ite(l = {index}, {value}, " for (index, _), value in zip(chosen, values))
            + "1"
            + ")" * len(chosen)
        )

    numbers = [f"c{k}" for k in range(count)]
    lemma(
        f"prod.{name}",
        f"prod({selecting(numbers)} for l in a..b) = {'*'.join(numbers)}",
        given=["a, b in Int", *(f"{i} in a..b" for i, _ in chosen), "i != j", *["i != k; j != k"] * (count == 3)],
        proof=[
            have(
                f"prod({selecting(numbers)} for l in a..m) = "
                + "*".join(f"ite({i} <= m, {c}, 1)" for (i, _), c in zip(chosen, numbers)),
                given="m in Int",
                proof=[induction("m", start="a - 1")],
            )
        ],
    )
    family = selecting([f"{function}(y)" for _, function in chosen])
    at = selecting([f"{function}(X[l](x))" for _, function in chosen])
    lemma(
        f"independent.{name}",
        both("*".join(factors), "*".join(map(mean, factors))),
        given=[
            FAMILY,
            *(
                f"{i} in a..b; measurable({function}); integrable({factor} for x ~ mu)"
                for (i, function), factor in zip(chosen, factors)
            ),
            "i != j",
            *["i != k; j != k"] * (count == 3),
        ],
        proof=[
            have(
                f"integrable({at} for x ~ mu) and {mean(at)} = {selecting(list(map(mean, factors)))}",
                given="l in Int",
                proof=[
                    have(f"{fun(at)} = {fun(selecting(factors))}"),
                    have(both(selecting(factors), selecting(list(map(mean, factors))))),
                ],
            ),
            use("independent.product", g=f"({family} for l in Int for y in T)"),
            have(
                f"{fun(f'prod({at} for l in a..b)')} = {fun('*'.join(factors))}",
                proof=[
                    have(
                        f"prod({at} for l in a..b) = {'*'.join(factors)}",
                        given="x in S",
                        using=[use(f"prod.{name}", **dict(zip(numbers, factors)))],
                    )
                ],
            ),
            use(f"prod.{name}", **dict(zip(numbers, map(mean, factors)))),
        ],
        title="The expectation of a product of independent variables" * (count == 2),
    )
