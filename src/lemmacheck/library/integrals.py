"""Integrals over sets of real numbers."""

from lemmacheck.library.limits import F, grows, tends
from lemmacheck.library.sums import cauchy_schwarz
from lemmacheck.outline import cases, have, induction, lemma, obtain, suppose_not, take, unfold, use

SETS = [F, "A, B, D in Set(Real)"]


def cut(function: str, region: str) -> str:
    return f"(ite({region}(x), {function}(x), 0) for x in Real)"


def both(term: str, region: str, value: str) -> str:
    return f"has_area({term} for x in {region}) and area({term} for x in {region}) = {value}"


lemma(
    "area.null",
    "has_area(f, A) and area(f, A) = 0",
    given=[SETS, "all(f(x) = 0 for x in A)"],
    proof=[use("area.restrict", f="f", A="A"), use("area.point", f=cut("f", "A"), c="0")],
)
lemma("area.zero", both("0", "A", "0"), given=SETS, using=[use("area.null", f="(0 for x in Real)")])
lemma(
    "area.same",
    "has_area(f, A) and area(f, A) = area(g, A)",
    given=[SETS, "all(f(x) = g(x) for x in A)", "has_area(g, A)"],
    proof=[
        use("area.restrict", f="f", A="A"),
        use("area.restrict", f="g", A="A"),
        have(f"{cut('f', 'A')} = {cut('g', 'A')}"),
        have(f"has_area{cut('f', 'A')} iff has_area{cut('g', 'A')}"),
        have(f"area{cut('f', 'A')} = area{cut('g', 'A')}"),
    ],
)
lemma(
    "area.nonnegative",
    "0 <= area(f, A)",
    given=[SETS, "all(0 <= f(x) for x in A)", "has_area(f, A)"],
    using=[use("area.positive", f="f")],
)
lemma("area.vanishing", "0 = area(f, A)", given=[SETS, "all(0 = f(x) for x in A)"], using=[use("area.null", f="f")])
lemma(
    "area.combine",
    "has_area(f, A) and area(f, A) = c*area(g, A) + d*area(h, A)",
    given=[SETS, "has_area(g, A)", "has_area(h, A)", "all(f(x) = c*g(x) + d*h(x) for x in A)"],
    proof=[
        use("area.zero", A="A"),
        use("area.linear", c="d", f="h", g="(0 for x in Real)"),
        use("area.linear", f="g", g="(d*h(x) + 0 for x in Real)"),
        use("area.same", g="(c*g(x) + (d*h(x) + 0) for x in Real)"),
    ],
)
cauchy_schwarz(
    "area", "area({} for x in A)", [*SETS, "has_area(f, A); has_area(g, A); has_area(h, A)"], "all({} for x in A)"
)
lemma(
    "area.split",
    "has_area(f, A) and area(f, A) = area(f, B) + area(f, D)",
    given=[SETS, "has_area(f, B)", "has_area(f, D)", "all(x = c or ind(A(x)) = ind(B(x)) + ind(D(x)) for x in Real)"],
    proof=[
        *(use("area.restrict", f="f", A=region) for region in "ABD"),
        have(f"has_area{cut('f', 'B')} and has_area{cut('f', 'D')}"),
        use("area.point", f="(ite(A(x), f(x), 0) - ite(B(x), f(x), 0) - ite(D(x), f(x), 0) for x in Real)", c="c"),
        use("area.linear", f=cut("f", "B"), g=cut("f", "D"), c="1", A="(true for x in Real)"),
        use(
            "area.linear",
            f="(ite(A(x), f(x), 0) - ite(B(x), f(x), 0) - ite(D(x), f(x), 0) for x in Real)",
            g="(1*ite(B(x), f(x), 0) + ite(D(x), f(x), 0) for x in Real)",
            c="1",
            A="(true for x in Real)",
        ),
        use(
            "area.same",
            f=cut("f", "A"),
            g="""(1*(ite(A(x), f(x), 0) - ite(B(x), f(x), 0) - ite(D(x), f(x), 0))
                  + (1*ite(B(x), f(x), 0) + ite(D(x), f(x), 0)) for x in Real)""",
            A="(true for x in Real)",
        ),
    ],
    title="An integral splits over two parts of its range",
)
lemma(
    "area.bounded",
    "has_area(f, A)",
    given=[SETS, "all(abs(f(x)) <= g(x) for x in A)", "has_area(g, A)", "measurable(f)", "measurable(A)"],
    using=[use("area.dominated", B="A")],
    title="The comparison test for integrals",
)

# An open interval: what `x` satisfies, and the paths to its two ends.
INTERVALS = {
    "between": ("Real if a < x < b", "a + 1/t", "b - 1/t"),
    "above": ("Real if a < x", "a + 1/t", "t"),
    "below": ("Real if x < b", "-t", "b - 1/t"),
    "line": ("Real", "-t", "t"),
}
for name, (interval, left, right) in INTERVALS.items():
    given = [F, f"all(slope(f, x, g(x)) for x in {interval})", *["a < b"] * (name == "between")]
    lemma(
        f"area.{name}",
        both("g(x)", interval, "v - u"),
        given=[given, tends(f"f({left})", "u"), tends(f"f({right})", "v")],
        using=[use(f"fundamental.{name}", f="f")],
        title="The fundamental theorem of calculus" * (name == "between"),
    )
    for side, path, limit in (("lower", left, "u"), ("upper", right, "v")):
        lemma(
            f"area.diverges-{name}-{side}",
            f"not has_area(g(x) for x in {interval})",
            given=[given, f"{grows(f'f({path})')} or {grows(f'-f({path})')}"],
            proof=[
                suppose_not(),
                use(f"fundamental.{name}", f="f", u="0", v="0"),
                obtain("u, v in Real", f"{tends(f'f({left})', 'u')} and {tends(f'f({right})', 'v')}"),
                use("grows.no-limit", f=f"(f({path}) for t in Real)", L=limit),
            ],
        )
lemma(
    "area.smooth",
    "has_area(f(x) for x in Real if a < x < b)",
    given=[F, "all(slope(f, x, g(x)) for x in [a, b])", "measurable(f)", "a < b"],
    proof=[
        obtain("c in Real", "all(f(c) <= f(x) for x in [a, b])", using=[use("extreme-value", f="f")]),
        obtain(
            "d in Real",
            "all(-f(d) <= -f(x) for x in [a, b])",
            proof=[
                have(
                    "slope((-f(y) for y in Real), x, -g(x))",
                    given="a <= x <= b",
                    proof=[have("slope(f, x, g(x))"), use("derivative.value", d="g(x)")],
                ),
                use("extreme-value", f="(-f(x) for x in Real)", g="(-g(x) for x in Real)"),
            ],
        ),
        use("area.bounded", g="(abs(f(c)) + abs(f(d)) for x in Real)", A="(a < x < b for x in Real)"),
    ],
    title="A differentiable function has an integral over a bounded interval",
)
lemma(
    "finitely-many.none",
    "finitely_many(A)",
    given=["A in Set(Real)", "all(not A(x) for x in Real)"],
    proof=[unfold("finitely_many"), take("0"), take("(0 for i in Int)")],
)
lemma(
    "finitely-many.more",
    "finitely_many(A)",
    given=["A in Set(Real)", "finitely_many(A(x) and x != c for x in Real)"],
    proof=[
        unfold("finitely_many"),
        obtain("n in Int; z in Int -> Real", "all(A(x) and x != c implies any(x = z[i] for i in 1..n) for x in Real)"),
        take("abs(n) + 1"),
        take("(ite(i > abs(n), c, z[i]) for i in Int)"),
        have(
            "any(y = ite(i > abs(n), c, z[i]) for i in 1..abs(n) + 1)",
            given="y in A",
            proof=[
                have("y = c implies any(y = ite(i > abs(n), c, z[i]) for i in 1..abs(n) + 1)", proof=[]),
                have(
                    "any(y = ite(i > abs(n), c, z[i]) for i in 1..abs(n) + 1)",
                    given="y != c",
                    proof=[obtain("j in 1..n", "y = z[j]"), take("j")],
                ),
                cases("y = c"),
            ],
        ),
    ],
)
lemma(
    "area.gamma",
    both("x^k*exp(-b*x)", "Real if 0 < x", "factorial(k)/b^(k + 1)"),
    given="k in Nat; b > 0",
    proof=[
        induction("k"),
        use(
            "area.above",
            f="(x^(k + 1)*exp(-b*x) for x in Real)",
            g="((k + 1)*x^k*exp(-b*x) - b*x^(k + 1)*exp(-b*x) for x in Real)",
            a="0",
            u="0",
            v="0",
        ),
        use(
            "area.combine",
            f="(x^(k + 1)*exp(-b*x) for x in Real)",
            g="(x^k*exp(-b*x) for x in Real)",
            h="((k + 1)*x^k*exp(-b*x) - b*x^(k + 1)*exp(-b*x) for x in Real)",
            c="(k + 1)/b",
            d="-1/b",
            A="(0 < x for x in Real)",
        ),
    ],
    title="The Gamma integral at a whole number",
)
STEP = "((j + 1)*x^j*(1 - x)^(k + 1) - (k + 1)*x^(j + 1)*(1 - x)^k for x in Real)"
BETA = both("x^j*(1 - x)^k", "Real if 0 < x < 1", "factorial(j)*factorial(k)/factorial(j + k + 1)")
lemma(
    "area.beta",
    BETA,
    given="j, k in Nat",
    proof=[
        have(
            f"all({BETA} for j in Nat)",
            proof=[
                induction("k"),
                have(
                    both(
                        "x^j*(1 - x)^(k + 1)",
                        "Real if 0 < x < 1",
                        "factorial(j)*factorial(k + 1)/factorial(j + (k + 1) + 1)",
                    ),
                    given="j in Nat",
                    proof=[
                        have(
                            both(
                                "x^(j + 1)*(1 - x)^k",
                                "Real if 0 < x < 1",
                                "factorial(j + 1)*factorial(k)/factorial(j + 1 + k + 1)",
                            )
                        ),
                        use(
                            "area.between",
                            f="(x^(j + 1)*(1 - x)^(k + 1) for x in Real)",
                            g=STEP,
                            a="0",
                            b="1",
                            u="0",
                            v="0",
                        ),
                        use(
                            "area.combine",
                            f="(x^j*(1 - x)^(k + 1) for x in Real)",
                            g="(x^(j + 1)*(1 - x)^k for x in Real)",
                            h=STEP,
                            c="(k + 1)/(j + 1)",
                            d="1/(j + 1)",
                            A="(0 < x < 1 for x in Real)",
                        ),
                    ],
                ),
            ],
        )
    ],
    title="The Beta integral at whole numbers",
)

UNIT = "Real if 0 < x < 1"
WITHIN = "(0 < x < 1 for x in Real)"
lemma(
    "area.closed",
    both("g(x)", "Real if a < x < b", "f(b) - f(a)"),
    given=[F, "a < b; derivative_on(f, g, a, b)"],
    proof=[
        have("slope(f, x, g(x))", given="a < x < b", using=[use("derivative-on.inside", x="x")]),
        use("derivative-on.continuous", f="f"),
        unfold("continuous_on"),
        use("area.between", u="f(a)", v="f(b)"),
    ],
    title="The fundamental theorem of calculus on a closed interval",
)


def weighted(k: str) -> str:
    return f"(1 - x)^({k})*f[({k}) + 1](x)"


BY_PARTS = f"({weighted('q + 1')} - (q + 1)*({weighted('q')}) for x in Real)"
lemma(
    "area.expansion",
    both(weighted("q"), UNIT, "factorial(q)*(f[0](1) - sum(f[k](0)/factorial(k) for k in 0..q))"),
    given="q in Nat; f in Int -> Real -> Real; all(derivative_on(f[k], f[k + 1], 0, 1) for k in 0..q)",
    proof=[
        use("area.closed", f="f[0]", g="f[0 + 1]", a="0", b="1"),
        use("area.same", f=f"({weighted('0')} for x in Real)", g="f[0 + 1]", A=WITHIN),
        induction("q"),
        have("derivative_on(f[q + 1], f[(q + 1) + 1], 0, 1)"),
        use("derivative-on.continuous", f="f[q + 1]", g="f[(q + 1) + 1]", a="0", b="1"),
        have(
            f"{tends('f[q + 1](0 + 1/t)', 'f[q + 1](0)')} and {tends('f[q + 1](1 - 1/t)', 'f[q + 1](1)')}",
            proof=[unfold("continuous_on")],
        ),
        have(
            f"slope(((1 - y)^(q + 1)*f[q + 1](y) for y in Real), x, {weighted('q + 1')} - (q + 1)*({weighted('q')}))",
            given="0 < x < 1",
            proof=[
                use("derivative-on.inside", f="f[q + 1]", g="f[(q + 1) + 1]", a="0", b="1", x="x"),
                use("derivative.value", f="f[q + 1]", x="x", d="f[(q + 1) + 1](x)"),
            ],
        ),
        use(
            "area.between",
            f="((1 - y)^(q + 1)*f[q + 1](y) for y in Real)",
            g=BY_PARTS,
            a="0",
            b="1",
            u="f[q + 1](0)",
            v="0",
        ),
        use(
            "area.combine",
            f=f"({weighted('q + 1')} for x in Real)",
            g=f"({weighted('q')} for x in Real)",
            h=BY_PARTS,
            c="q + 1",
            d="1",
            A=WITHIN,
        ),
        use("sum.last", f="(f[k](0)/factorial(k) for k in Int)", a="0", b="q + 1"),
        use("factorial.step", n="q"),
        use("factorial.positive", n="q"),
    ],
    title="Taylor's formula with the remainder as an integral",
)
lemma(
    "area.weighted",
    f"abs(area((1 - x)^q*g(x) for x in {UNIT}))/factorial(q) <= K/factorial(q + 1)",
    given=[F, f"q in Nat; has_area((1 - x)^q*g(x) for x in {UNIT}); all(abs(g(x)) <= K for x in (0, 1))"],
    proof=[
        have(both("(1 - x)^q", UNIT, "1/(q + 1)")),
        have("(1 - x)^q >= 0", given="0 < x < 1"),
        *(
            step
            for sign in ("1", "-1")
            for gap in [f"(K*(1 - x)^q + {sign}*((1 - x)^q*g(x)) for x in Real)"]
            for step in (
                use(
                    "area.combine",
                    f=gap,
                    g="((1 - x)^q for x in Real)",
                    h="((1 - x)^q*g(x) for x in Real)",
                    c="K",
                    d=sign,
                    A=WITHIN,
                ),
                use("area.nonnegative", f=gap, A=WITHIN),
            )
        ),
        use("factorial.step", n="q"),
        use("factorial.positive", n="q"),
    ],
    title="A bound on the integral in Taylor's formula",
)
