"""Conditional expectation: the tower property, order, linearity, and taking out what is known."""

from itertools import permutations

from lemmacheck.library.probability import both, fun, mean, surely
from lemmacheck.library.sums import UP, total
from lemmacheck.outline import Step, cases, have, lemma, obtain, take, unfold, use

SPACE = "mu in Law(S); Z in S -> T; Y, W in S -> Real; g, h in T -> Real"
GIVEN = [SPACE, "measurable(Z); integrable(mu, Y)"]


def finite(term: str) -> str:
    return f"integrable({term} for x ~ mu)"


def given(term: str, at: str = "Z(x)") -> str:
    """The conditional expectation of a term in `x`."""
    return f"regression(mu, {fun(term)}, Z, {at})"


def curve(term: str) -> str:
    return f"({given(term, 'z')} for z in T)"


R = given("Y(x)")
lemma(
    "regression.exists",
    f"is_regression(mu, Y, Z, {curve('Y(x)')})",
    given=GIVEN,
    proof=[
        use("conditional-expectation", Y="Y"),
        use("exists.elim", p="(is_regression(mu, Y, Z, k) for k in T -> Real)"),
        unfold("regression"),
    ],
)
lemma(
    "regression.measurable",
    f"measurable({curve('Y(x)')})",
    given=GIVEN,
    proof=[use("regression.exists", Y="Y"), unfold("is_regression")],
)
lemma(
    "regression.weighted",
    both(f"h(Z(x))*{R}", mean("h(Z(x))*Y(x)")),
    given=[GIVEN, "measurable(h)", finite("h(Z(x))*Y(x)")],
    proof=[use("regression.exists", Y="Y"), unfold("is_regression")],
)
lemma(
    "regression.tower",
    both(R, "expect(mu, Y)"),
    given=GIVEN,
    proof=[
        use("regression.measurable", Y="Y"),
        use("regression.weighted", Y="Y", h="(1 for z in T)"),
        use("expect.same", f=fun(R), g=fun(f"1*{R}")),
        use("expect.same", f=fun("1*Y(x)"), g="Y"),
    ],
    title="The tower property",
)
lemma(
    "expect.on-event",
    finite("ind(p(x))*Y(x)"),
    given=[SPACE, "p in Set(S); measurable(p); integrable(mu, Y)"],
    proof=[use("expect.absolute", f="Y"), use("expect.dominated", f=fun("ind(p(x))*Y(x)"), g=fun("abs(Y(x))"))],
)
lemma(
    "expect.order",
    surely("Y(x) <= W(x)"),
    given=[
        SPACE,
        "integrable(mu, Y); integrable(mu, W)",
        f"{mean('ind(Y(x) > W(x))*Y(x)')} <= {mean('ind(Y(x) > W(x))*W(x)')}",
    ],
    proof=[
        *(use("expect.on-event", p=fun("Y(x) > W(x)"), Y=f) for f in "YW"),
        use("expect.linear", c="-1", f=fun("ind(Y(x) > W(x))*W(x)"), g=fun("ind(Y(x) > W(x))*Y(x)")),
        use("expect.null", f=fun("-1*(ind(Y(x) > W(x))*W(x)) + ind(Y(x) > W(x))*Y(x)")),
    ],
)
lemma(
    "regression.on-event",
    f"{finite('ind(A(Z(x)))*Y(x)')} and " + both(f"ind(A(Z(x)))*{R}", mean("ind(A(Z(x)))*Y(x)")),
    given=[GIVEN, "A in Set(T); measurable(A)"],
    proof=[
        use("expect.on-event", p=fun("A(Z(x))"), Y="Y"),
        use("regression.weighted", Y="Y", h="(ind(A(z)) for z in T)"),
    ],
)


def on_events(left: str, sign: str, right: str) -> str:
    """A relation between the expectations of two terms over each event that `Z` decides."""
    sides = (mean(f"ind(A(Z(x)))*({term})") for term in (left, right))
    return f"all(measurable(A) implies {f' {sign} '.join(sides)} for A in Set(T))"


def prepared(term: str) -> list[Step]:
    return [use(f"regression.{name}", Y=fun(term)) for name in ("measurable", "tower")]


RZ = given("Y(x)", "z")
AVERAGES = on_events("Y(x)", "=", "g(Z(x))")
lemma(
    "regression.averages",
    f"{mean(f'ind(A(Z(x)))*{R}')} = {mean('ind(A(Z(x)))*g(Z(x))')}",
    given=[GIVEN, AVERAGES, "A in Set(T); measurable(A)"],
    proof=[use("regression.on-event", Y="Y", A="A")],
)
lemma(
    "regression.unique",
    surely(f"{R} = g(Z(x))"),
    given=[GIVEN, "measurable(g)", finite("g(Z(x))"), AVERAGES],
    proof=[
        *prepared("Y(x)"),
        use("regression.averages", Y="Y", A=f"({RZ} > g(z) for z in T)"),
        use("regression.averages", Y="Y", A=f"(g(z) > {RZ} for z in T)"),
        use("expect.order", Y=fun(R), W=fun("g(Z(x))")),
        use("expect.order", W=fun(R), Y=fun("g(Z(x))")),
    ],
    title="A conditional expectation is determined, almost surely, by its averages",
)
EXCESS = f"({RZ} > {given('W(x)', 'z')} for z in T)"
lemma(
    "regression.monotone",
    surely(f"{R} <= {given('W(x)')}"),
    given=[GIVEN, "integrable(mu, W)", surely("Y(x) <= W(x)")],
    proof=[
        *prepared("Y(x)"),
        *prepared("W(x)"),
        *(use("regression.on-event", Y=f, A=EXCESS) for f in "YW"),
        have(" <= ".join(mean(f"ind({R} > {given('W(x)')})*{f}(x)") for f in "YW")),
        use("expect.order", Y=fun(R), W=fun(given("W(x)"))),
    ],
    title="Conditional expectation keeps order",
)
COMBINED = f"c*{R} + {given('W(x)')}"
lemma(
    "regression.linear",
    surely(f"{given('c*Y(x) + W(x)')} = {COMBINED}"),
    given=[GIVEN, "integrable(mu, W)"],
    proof=[
        *prepared("Y(x)"),
        *prepared("W(x)"),
        have(
            f"{mean('ind(A(Z(x)))*(c*Y(x) + W(x))')} = {mean(f'ind(A(Z(x)))*({COMBINED})')}",
            given="A in Set(T); measurable(A)",
            proof=[use("regression.on-event", Y=f, A="A") for f in "YW"],
        ),
        use("regression.unique", Y=fun("c*Y(x) + W(x)"), g=f"(c*{RZ} + {given('W(x)', 'z')} for z in T)"),
    ],
    title="Conditional expectation is linear",
)
lemma(
    "regression.constant",
    surely(f"{given('c')} = c"),
    given=[SPACE, "measurable(Z)"],
    using=[use("regression.unique", Y=fun("c"), g="(c for z in T)")],
)
lemma(
    "regression.same",
    surely(f"{R} = {given('W(x)')}"),
    given=[GIVEN, "integrable(mu, W)", surely("Y(x) = W(x)")],
    using=[use("regression.monotone", Y="Y", W="W"), use("regression.monotone", Y="W", W="Y")],
)
lemma(
    "regression.factor",
    surely(f"{given('h(Z(x))*Y(x)')} = h(Z(x))*{R}"),
    given=[GIVEN, "measurable(h)", finite("h(Z(x))*Y(x)")],
    proof=[
        *prepared("Y(x)"),
        use("regression.weighted", Y="Y", h="h"),
        have(
            f"{mean('ind(A(Z(x)))*(h(Z(x))*Y(x))')} = {mean(f'ind(A(Z(x)))*(h(Z(x))*{R})')}",
            given="A in Set(T); measurable(A)",
            proof=[
                use("expect.on-event", p=fun("A(Z(x))"), Y=fun("h(Z(x))*Y(x)")),
                use("expect.same", f=fun("(ind(A(Z(x)))*h(Z(x)))*Y(x)"), g=fun("ind(A(Z(x)))*(h(Z(x))*Y(x))")),
                use("regression.weighted", Y="Y", h="(ind(A(z))*h(z) for z in T)"),
                use("expect.same", g=fun(f"(ind(A(Z(x)))*h(Z(x)))*{R}"), f=fun(f"ind(A(Z(x)))*(h(Z(x))*{R})")),
            ],
        ),
        use("regression.unique", Y=fun("h(Z(x))*Y(x)"), g=f"(h(z)*{RZ} for z in T)"),
    ],
)
KNOWN = "determined(mu, W, Z)"
REPRESENTED = obtain("k in T -> Real", f"measurable(k) and {surely('W(x) = k(Z(x))')}", proof=[unfold("determined")])
lemma(
    "determined.measurable",
    "measurable(V)",
    given="mu in Law(S); Z in S -> T; V in S -> U; determined(mu, V, Z)",
    proof=[unfold("determined")],
)
lemma(
    "determined.function",
    "determined(mu, V, Z)",
    given=[SPACE, "V in S -> U; k in T -> U; measurable(V); measurable(k)", surely("V(x) = k(Z(x))")],
    proof=[unfold("determined"), take("k")],
)
lemma(
    "determined.constant",
    f"determined(mu, {fun('c')}, Z)",
    given=SPACE,
    using=[use("determined.function", V=fun("c"), k="(c for z in T)")],
)
lemma(
    "regression.known",
    surely(f"{given('W(x)*Y(x)')} = W(x)*{R}"),
    given=[GIVEN, KNOWN, finite("W(x)*Y(x)")],
    proof=[
        REPRESENTED,
        use("expect.same", f=fun("k(Z(x))*Y(x)"), g=fun("W(x)*Y(x)")),
        use("regression.same", Y=fun("k(Z(x))*Y(x)"), W=fun("W(x)*Y(x)")),
        use("regression.factor", Y="Y", h="k"),
    ],
    title="Taking out what is known",
)
lemma(
    "regression.product",
    both(f"W(x)*{R}", mean("W(x)*Y(x)")),
    given=[GIVEN, KNOWN, finite("W(x)*Y(x)")],
    proof=[
        use("determined.measurable", V="W"),
        use("regression.measurable", Y="Y"),
        use("regression.tower", Y=fun("W(x)*Y(x)")),
        use("regression.known", Y="Y", W="W"),
        use("expect.same", f=fun(f"W(x)*{R}"), g=fun(given("W(x)*Y(x)"))),
    ],
    title="The tower property with a known factor",
)
lemma(
    "determined.compose",
    f"determined(mu, {fun('f(V(x))')}, Z)",
    given="mu in Law(S); Z in S -> T; V in S -> U; f in U -> Real; measurable(f); determined(mu, V, Z)",
    proof=[
        use("determined.measurable", V="V"),
        obtain("k in T -> U", f"measurable(k) and {surely('V(x) = k(Z(x))')}", proof=[unfold("determined")]),
        use("determined.function", V=fun("f(V(x))"), k="(f(k(z)) for z in T)"),
    ],
    title="A function of what is known is known",
)
lemma(
    "almost.throughout",
    surely("all(p[i](x) for i in a..b)"),
    given="mu in Law(S); a, b in Int; p in Int -> Set(S); all(almost(mu, p[i]) for i in a..b)",
    proof=[
        have(surely("a <= j <= b implies p[j](x)"), given="j in a..b", proof=[have("almost(mu, p[j])")]),
        have(surely("a <= j <= b implies p[j](x)"), given="j in Int", proof=[cases("a <= j <= b")]),
        use("almost.countable", p="(a <= i <= b implies p[i](x) for i in Int for x in S)"),
    ],
)
FAMILY = "mu in Law(S); Z in S -> T; a, b in Int; f in Int -> S -> Real"
SHORTER, TOTAL, LONGER = (f"sum(f[i](x) for i in a..{end})" for end in ("n", "b", "b + 1"))
lemma(
    "determined.sum",
    f"determined(mu, {fun(TOTAL)}, Z)",
    given=[FAMILY, "all(determined(mu, f[i], Z) for i in a..b)"],
    proof=[
        have("all(measurable(f[i]) for i in a..b)", using=["determined.measurable"]),
        have(
            f"determined(mu, {fun(SHORTER)}, Z)",
            given="n in Int; n < a",
            using=[use("determined.function", V=fun(SHORTER), k="(0 for z in T)")],
        ),
        UP,
        obtain("g in T -> Real", f"measurable(g) and {surely(f'{TOTAL} = g(Z(x))')}", proof=[unfold("determined")]),
        have("determined(mu, f[b + 1], Z)"),
        obtain("h in T -> Real", f"measurable(h) and {surely('f[b + 1](x) = h(Z(x))')}", proof=[unfold("determined")]),
        use("determined.function", V=fun(LONGER), k="(g(z) + h(z) for z in T)"),
    ],
    title="A sum of what is known is known",
)
lemma(
    "regression.sum",
    surely(f"{given(TOTAL)} = sum(regression(mu, f[i], Z, Z(x)) for i in a..b)"),
    given=[FAMILY, "measurable(Z)", "all(integrable(mu, f[i]) for i in a..b)"],
    proof=[
        use("regression.constant", c="0"),
        have(
            surely(f"{given(SHORTER)} = sum(regression(mu, f[i], Z, Z(x)) for i in a..n)"),
            given="n in Int; n < a",
            using=[use("regression.same", Y=fun(SHORTER), W=fun("0"))],
        ),
        UP,
        use("regression.linear", c="1", Y="f[b + 1]", W=fun(TOTAL)),
        use("regression.same", Y=fun(LONGER), W=fun(f"1*f[b + 1](x) + {TOTAL}")),
        have(
            "sum(regression(mu, f[i], Z, z) for i in a..b + 1)"
            " = sum(regression(mu, f[i], Z, z) for i in a..b) + regression(mu, f[b + 1], Z, z)",
            given="z in T",
            using=[use("sum.last", f="(regression(mu, f[i], Z, z) for i in Int)", b="b + 1")],
        ),
    ],
    title="The conditional expectation of a finite sum",
)
ON_EVENT, SPREAD = "ite(p(x), Y(x), 0)", "ite(p(x), abs(Y(x) - c), 0)"
CHANCE = "P(p(x) for x ~ mu)"
lemma(
    "expect.given-event",
    f"""{finite("ind(p(x))")} and {finite(ON_EVENT)} and {finite(SPREAD)}
        and abs({mean("Y(x) given p(x)")} - c) <= {mean("abs(Y(x) - c) given p(x)")} <= K""",
    given=[SPACE, f"p in Set(S); measurable(p); measurable(Y); {CHANCE} > 0", "all(abs(Y(x) - c) <= K for x in p)"],
    proof=[
        use("expect.dominated", f=fun(ON_EVENT), g=fun("abs(c) + abs(K)")),
        use("expect.dominated", f=fun(SPREAD), g=fun("abs(K)")),
        have(finite("ind(p(x))")),
        have(f"{mean(SPREAD)} <= K*{CHANCE}"),
        have(f"{mean(ON_EVENT)} - c*{CHANCE} <= {mean(SPREAD)}"),
        have(f"c*{CHANCE} - {mean(ON_EVENT)} <= {mean(SPREAD)}"),
    ],
    title="An average over an event is as close to a number as all its values there",
)
PART, GAP, EVENT = "ind(p(x))*Y(x)", "ind(p(x))*abs(Y(x) - W(x))", "ind(p(x))"
lemma(
    "regression.given-event",
    f"""{finite(EVENT)} and {finite(PART)} and {finite(GAP)}
        and {surely(f"abs({given(PART)} - W(x)*{given(EVENT)}) <= {given(GAP)} <= K(x)*{given(EVENT)}")}""",
    given=[
        GIVEN,
        "p in Set(S); measurable(p); K in S -> Real; integrable(mu, W); integrable(mu, K)",
        f"{KNOWN}; determined(mu, K, Z)",
        surely("p(x) implies abs(Y(x) - W(x)) <= K(x)"),
    ],
    proof=[
        have(finite(EVENT)),
        have(finite("abs(Y(x) - W(x))"), proof=[have(finite("Y(x) - W(x)"))]),
        *(use("expect.on-event", p="p", Y=fun(f)) for f in ("Y(x)", "abs(Y(x) - W(x))")),
        *(have(finite(f"{f}(x)*{EVENT}"), proof=[use("expect.on-event", p="p", Y=f)]) for f in "WK"),
        have(
            surely(f"{given(GAP)} <= K(x)*{given(EVENT)}"),
            proof=[
                use("regression.known", W="K", Y=fun(EVENT)),
                use("regression.monotone", Y=fun(GAP), W=fun(f"K(x)*{EVENT}")),
            ],
        ),
        use("regression.known", W="W", Y=fun(EVENT)),
        *(
            have(
                surely(f"{given(a)} - {given(b)} <= {given(GAP)}"),
                proof=[
                    use("expect.linear", c="-1", f=fun(b), g=fun(a)),
                    use("regression.linear", c="-1", Y=fun(b), W=fun(a)),
                    use("regression.monotone", Y=fun(f"-1*({b}) + {a}"), W=fun(GAP)),
                ],
            )
            for a, b in permutations((PART, f"W(x)*{EVENT}"))
        ),
    ],
    title="The same for an event and a centre that are random, given what determines them",
)
WEIGHTS = "a, b in Int; w, f, K in Int -> Real; all(w[i] >= 0 for i in a..b); sum(w, a, b) = 1"
DEVIATION = total("w[i]*abs(f[i] - c)")
lemma(
    "average.close",
    f"abs({total('w[i]*f[i]')} - c) <= {DEVIATION} <= {total('w[i]*K[i]')}",
    given=[WEIGHTS, "all(w[i] != 0 implies abs(f[i] - c) <= K[i] for i in a..b)"],
    proof=[have(f"{total(f'w[i]*({gap})')} <= {DEVIATION}") for gap in ("f[i] - c", "c - f[i]")],
    title="A weighted average is as close to a number as its terms are on average",
)
lemma(
    "average.at-most",
    f"{total('w[i]*f[i]')} <= c",
    given=[WEIGHTS, "all(f[i] <= c for i in a..b)"],
    proof=[have(f"{total('w[i]*f[i]')} <= {total('w[i]*c')}")],
    title="A weighted average is at most a bound on its terms",
)
lemma(
    "expect.below",
    "expect(mu, Y) <= expect(mu, W)",
    given=[SPACE, "integrable(mu, Y); integrable(mu, W)", surely("Y(x) <= W(x)")],
    title="Expectation keeps order",
)
SOME, COUNT = "any(p[i](x) for i in a..b)", total("ind(p[i](x))")
lemma(
    "expect.union-bound",
    f"P({SOME} for x ~ mu) <= {total('P(p[i](x) for x ~ mu)')}",
    given="mu in Law(S); a, b in Int; p in Int -> Set(S); all(measurable(p[i]) for i in a..b)",
    proof=[
        have(
            f"ind({SOME}) <= {COUNT}",
            given="x in S",
            proof=[
                have(f"0 <= {COUNT}"),
                have(
                    f"1 <= {COUNT}",
                    given=SOME,
                    proof=[obtain("j in a..b", "p[j](x)"), have(f"ind(p[j](x)) <= {COUNT}")],
                ),
            ],
        ),
        use("expect.sum", f="(ind(p[i](x)) for i in Int for x in S)"),
        use("expect.below", Y=fun(f"ind({SOME})"), W=fun(COUNT)),
    ],
    title="The union bound",
)
