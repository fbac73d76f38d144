"""Limits as a real variable tends to +oo."""

from lemmacheck.outline import Step, have, induction, lemma, obtain, suppose_not, take, unfold, use

P = "p, q in Real -> Bool"
F = "f, g, h in Real -> Real"


def ev(formula: str) -> str:
    return f"eventually({formula} for t in Real)"


def tends(term: str, limit: str) -> str:
    return f"tends(({term} for t in Real), {limit})"


def grows(term: str) -> str:
    return f"grows({term} for t in Real)"


lemma(
    "eventually.always", "eventually(p)", given=[P, "all(p(t) for t in Real)"], proof=[unfold("eventually"), take("0")]
)
lemma(
    "eventually.weaken",
    "eventually(q)",
    given=[P, "eventually(p)", "all(p(t) implies q(t) for t in Real)"],
    proof=[unfold("eventually"), obtain("a in Real", "all(t >= a implies p(t) for t in Real)"), take("a")],
)
lemma(
    "eventually.and",
    ev("p(t) and q(t)"),
    given=[P, "eventually(p)", "eventually(q)"],
    proof=[
        unfold("eventually"),
        obtain("a in Real", "all(t >= a implies p(t) for t in Real)"),
        obtain("b in Real", "all(t >= b implies q(t) for t in Real)"),
        take("max(a, b)"),
    ],
)
lemma("eventually.large", ev("t > M"), proof=[unfold("eventually"), take("M + 1")])
lemma(
    "eventually.somewhere",
    "any(p(t) for t in Real)",
    given=[P, "eventually(p)"],
    proof=[unfold("eventually"), obtain("a in Real", "all(t >= a implies p(t) for t in Real)"), take("a")],
)
lemma(
    "eventually.constant", "c", given=["c in Bool", ev("c")], using=[use("eventually.somewhere", p="(c for t in Real)")]
)
lemma("grows.identity", grows("t"), proof=[unfold("grows")], using=["eventually.large"])
lemma("grows.beyond", ev("f(t) > M"), given=[F, "grows(f)"], proof=[unfold("grows")])
lemma("tends.close", ev("abs(f(t) - L) < eps"), given=[F, "tends(f, L)", "eps > 0"], proof=[unfold("tends")])
lemma("tends.above", ev("f(t) > c"), given=[F, "tends(f, L)", "c < L"], using=[use("tends.close", eps="L - c")])
lemma("tends.below", ev("f(t) < c"), given=[F, "tends(f, L)", "L < c"], using=[use("tends.close", eps="c - L")])


def closely(term: str, limit: str, *steps: Step) -> list[Step]:
    """The outline of a limit from its definition; the steps may speak of `eps`."""
    return [have(ev(f"abs({term} - ({limit})) < eps"), given="eps > 0", proof=steps), unfold("tends")]


def steeply(term: str, *steps: Step) -> list[Step]:
    """The outline of divergence from its definition; the steps may speak of `M`."""
    return [have(ev(f"{term} > M"), given="M in Real", proof=steps), unfold("grows")]


lemma(
    "tends.order",
    "L <= K",
    given=[F, "tends(f, L)", "tends(g, K)", ev("f(t) <= g(t)")],
    proof=[
        suppose_not(),
        use("tends.above", f="f", L="L", c="(K + L)/2"),
        use("tends.below", f="g", L="K", c="(K + L)/2"),
        use("eventually.constant", c="L <= K"),
    ],
    title="Limits keep weak inequalities",
)
lemma(
    "tends.unique",
    "L = K",
    given=[F, "tends(f, L)", "tends(f, K)"],
    using=[use("tends.order", f="f", g="f", L="L", K="K"), use("tends.order", f="f", g="f", L="K", K="L")],
)
lemma(
    "lim.value",
    "lim(f) = L",
    given=[F, "tends(f, L)"],
    proof=[
        use("choice", p="(tends(f, K) for K in Real)", x="L"),
        use("tends.unique", f="f", L="L", K="some(tends(f, K) for K in Real)"),
        unfold("lim"),
    ],
)
lemma(
    "tends.squeeze",
    "tends(f, L)",
    given=[F, "tends(g, 0)", ev("abs(f(t) - L) <= g(t)")],
    proof=closely("f(t)", "L", use("tends.below", f="g", L="0", c="eps")),
    title="The squeeze theorem",
)
lemma(
    "tends.same",
    "tends(f, L)",
    given=[F, ev("f(t) = g(t)"), "tends(g, L)"],
    proof=closely("f(t)", "L", use("tends.close", f="g", L="L", eps="eps")),
)
lemma(
    "tends.damped",
    tends("f(t)*g(t)", "0"),
    given=[F, "tends(f, 0)", ev("abs(g(t)) <= 1")],
    proof=closely("f(t)*g(t)", "0", use("tends.close", f="f", L="0", eps="eps")),
)
lemma(
    "grows.above",
    "grows(g)",
    given=[F, "grows(f)", ev("f(t) <= g(t)")],
    proof=steeply("g(t)", use("grows.beyond", f="f", M="M")),
)
for sign, operator in (("add", "+"), ("mul", "*")):
    lemma(
        f"grows.{sign}",
        grows(f"f(t) {operator} g(t)"),
        given=[F, "grows(f)", "grows(g)"],
        proof=steeply(
            f"f(t) {operator} g(t)", use("grows.beyond", f="f", M="abs(M)"), use("grows.beyond", f="g", M="1")
        ),
    )
lemma(
    "grows.add-finite",
    grows("f(t) + g(t)"),
    given=[F, "grows(f)", "tends(g, L)"],
    proof=steeply(
        "f(t) + g(t)", use("grows.beyond", f="f", M="M - L + 1"), use("tends.above", f="g", L="L", c="L - 1")
    ),
)
lemma(
    "grows.mul-finite",
    grows("f(t)*g(t)"),
    given=[F, "grows(f)", "tends(g, L)", "L > 0"],
    proof=steeply("f(t)*g(t)", use("grows.beyond", f="f", M="2*abs(M)/L"), use("tends.above", f="g", L="L", c="L/2")),
)
for side, (signed, positive) in {"up": ("{}", "f(t) > 0"), "down": ("-({})", "f(t) < 0")}.items():
    lemma(
        f"tends.reciprocal-{side}",
        tends("1/f(t)", "0"),
        given=[F, grows(signed.format("f(t)"))],
        proof=closely("1/f(t)", "0", use("grows.beyond", f=f"({signed.format('f(t)')} for t in Real)", M="1/eps")),
    )
    lemma(
        f"grows.reciprocal-{side}",
        grows(signed.format("1/f(t)")),
        given=[F, "tends(f, 0)", ev(positive)],
        proof=steeply(signed.format("1/f(t)"), use("tends.close", f="f", L="0", eps="1/(1 + abs(M))")),
    )
lemma(
    "eventually.compose",
    ev("p(g(t))"),
    given=[P, F, "eventually(p)", "grows(g)"],
    proof=[
        obtain("a in Real", "all(t >= a implies p(t) for t in Real)", proof=[unfold("eventually")]),
        use("grows.beyond", f="g", M="a"),
    ],
)
lemma(
    "tends.compose",
    tends("f(g(t))", "L"),
    given=[F, "tends(f, L)", "grows(g)"],
    proof=closely(
        "f(g(t))",
        "L",
        use("tends.close", f="f", L="L", eps="eps"),
        use("eventually.compose", p="(abs(f(t) - L) < eps for t in Real)", g="g"),
    ),
)
lemma(
    "grows.compose",
    grows("f(g(t))"),
    given=[F, "grows(f)", "grows(g)"],
    proof=steeply(
        "f(g(t))", use("grows.beyond", f="f", M="M"), use("eventually.compose", p="(f(t) > M for t in Real)", g="g")
    ),
)
lemma("grows.floor", grows("floor(t)"), proof=steeply("floor(t)", use("eventually.large", M="M + 1")))
lemma("exp.at-infinity", grows("exp(t)"), proof=steeply("exp(t)", use("eventually.large", M="M")))
lemma("log.at-infinity", grows("log(t)"), proof=steeply("log(t)", use("eventually.large", M="exp(M)")))
lemma(
    "log.slower",
    tends("log(f(t))/f(t)", "0"),
    given=[F, "grows(f)"],
    proof=[
        have(
            "abs(log(u)/u - 0) <= 2/sqrt(u)",
            given="u > 1",
            proof=[have("log(u) = 2*log(sqrt(u))"), use("log.tangent", x="sqrt(u)")],
        ),
        have(tends("2/sqrt(t)", "0")),
        use("tends.squeeze", f="(log(t)/t for t in Real)", g="(2/sqrt(t) for t in Real)", L="0"),
        use("tends.compose", f="(log(t)/t for t in Real)", g="f", L="0"),
    ],
    title="The logarithm grows more slowly than its argument",
)
lemma(
    "tends.not-negative",
    f"all(c < 0 implies {ev('f(t) > c')} for c in Real)",
    given=[F, "tends(f, L)", "L >= 0"],
    using=["tends.above"],
)
lemma(
    "grows.not-negative",
    f"all(c < 0 implies {ev('f(t) > c')} for c in Real)",
    given=[F, "grows(f)"],
    using=["grows.beyond"],
)
lemma(
    "grows.no-limit",
    "not tends(f, L)",
    given=[F, f"grows(f) or {grows('-f(t)')}"],
    proof=[
        suppose_not(),
        use("tends.close", f="f", L="L", eps="1"),
        have(
            "not grows(f)",
            proof=[suppose_not(), use("grows.beyond", f="f", M="L + 1"), use("eventually.constant", c="1 < 0")],
        ),
        use("grows.beyond", f="(-f(t) for t in Real)", M="1 - L"),
        use("eventually.constant", c="1 < 0"),
    ],
)
lemma(
    "power.vanishes",
    tends("x^n(t)", "0"),
    given=["n in Real -> Int", "abs(x) < 1", "grows(n)"],
    proof=[
        have(tends("((1 + abs(x))/2)^t", "0")),
        use("tends.compose", f="(((1 + abs(x))/2)^t for t in Real)", g="n", L="0"),
        have("abs(x^k) <= ((1 + abs(x))/2)^k", given="k in Nat", proof=[induction("k")]),
        use("grows.beyond", f="n", M="0"),
        use("tends.squeeze", f="(x^n(t) for t in Real)", g="(((1 + abs(x))/2)^n(t) for t in Real)", L="0"),
    ],
)
