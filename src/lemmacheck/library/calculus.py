"""Derivatives, monotonicity and minima."""

from itertools import product

from lemmacheck.library.limits import F, ev, tends
from lemmacheck.outline import have, lemma, obtain, suppose_not, take, unfold, use

AHEAD, BEHIND = "((f(x + 1/t) - f(x))*t for t in Real)", "((f(x) - f(x - 1/t))*t for t in Real)"

lemma(
    "lhopital.zero",
    tends("f(t)/g(t)", "L"),
    given=[
        "f, g, df, dg in Real -> Real; tends(f, 0); tends(g, 0)",
        ev("slope(f, t, df(t)) and slope(g, t, dg(t)) and dg(t) != 0"),
        tends("df(t)/dg(t)", "L"),
    ],
    using=["lhopital"],
)
lemma(
    "slope.unique",
    "c = d",
    given=[F, "slope(f, x, c)", "slope(f, x, d)"],
    proof=[unfold("slope"), use("tends.unique", f=AHEAD, L="c", K="d")],
)
lemma(
    "derivative.value",
    "derivative(f, x) = d",
    given=[F, "slope(f, x, d)"],
    proof=[
        use("choice", p="(slope(f, x, c) for c in Real)", x="d"),
        use("slope.unique", f="f", x="x", c="some(slope(f, x, c) for c in Real)", d="d"),
        unfold("derivative"),
    ],
)

# An end of a range: that `y` is on the inner side of it, and the path along which it is approached.
LOWER = {"lower": ("a < {}", "a + 1/t"), "lower-infinite": ("true", "-t")}
UPPER = {"upper": ("{} < b", "b - 1/t"), "upper-infinite": ("true", "t")}

for end, (inside, path) in (LOWER | UPPER).items():
    inside, path = (text.replace("b", "a") for text in (inside, path))
    before, rising = ("{} {} {}", "g(y) {} 0") if end in LOWER else ("{2} {1} {0}", "0 {} g(y)")
    low, high = ("u", "v") if end in LOWER else ("v", "u")

    def given(
        sign: str, inside: str = inside, before: str = before, rising: str = rising, path: str = path
    ) -> list[str]:
        return [
            F,
            inside.format("x"),
            tends(f"f({path})", "L"),
            f"all(slope(f, y, g(y)) for y in Real if {inside.format('y')} and {before.format('y', '<=', 'x')})",
            f"all({rising.format(sign)} for y in Real if {inside.format('y')} and {before.format('y', '<', 'x')})",
        ]

    def between(sign: str, inside: str = inside, before: str = before, low: str = low, high: str = high):  # type: ignore[no-untyped-def]
        return have(
            f"f(v) {sign} f(u)",
            given=[inside.format("u"), before.format("u", "<", "v"), before.format("v", "<=", "x")],
            using=[use("mean-value", f="f", g="g", a=low, b=high)],
        )

    lemma(
        f"monotone.{end}",
        "L <= f(x)",
        given=given(">="),
        proof=[
            between(">="),
            have(ev(f"{inside.format(path)} and {before.format(path, '<', 'x')}")),
            use("tends.order", f=f"(f({path}) for t in Real)", g="(f(x) for t in Real)", L="L", K="f(x)"),
        ],
        title=f"A function that rises away from its {end} end is at least its limit there",
    )
    middle = "(a + x)/2" if "infinite" not in end else "x - 1" if end in LOWER else "x + 1"
    lemma(
        f"monotone.{end}-strict",
        "L < f(x)",
        given=given(">"),
        proof=[between(">"), use(f"monotone.{end}", x=middle)],
    )

lemma(
    "minimum.stationary",
    "d = 0",
    given=[F, "a < x < b", "slope(f, x, d)", "all(f(x) <= f(y) for y in (a, b))"],
    proof=[
        unfold("slope"),
        have(ev("a < x - 1/t and x + 1/t < b and t > 0")),
        use("tends.order", f="(0 for t in Real)", g=AHEAD, L="0", K="d"),
        use("tends.order", f=BEHIND, g="(0 for t in Real)", L="d", K="0"),
    ],
    title="Fermat's theorem: the slope at an inner minimum is 0",
)
lemma(
    "minimum.convex",
    "g(x) = 0 and d >= 0",
    given=[F, "a < x < b", "all(slope(f, y, g(y)) and f(x) <= f(y) for y in (a, b))", "slope(g, x, d)"],
    proof=[
        use("minimum.stationary", d="g(x)"),
        have(
            "d >= 0",
            proof=[
                suppose_not(),
                have(tends("(g(x + 1/t) - g(x))*t", "d"), proof=[unfold("slope")]),
                use("tends.below", f="((g(x + 1/t) - g(x))*t for t in Real)", L="d", c="0"),
                have(ev("g(x + 1/t) < 0")),
                obtain("s in Real", "all(t >= s implies g(x + 1/t) < 0 for t in Real)", proof=[unfold("eventually")]),
                obtain(
                    "z in Real", "x < z < b and (z - x)*abs(s) <= 1", proof=[take("x + min((b - x)/2, 1/(1 + abs(s)))")]
                ),
                obtain(
                    "c in Real", "x < c < z and f(z) - f(x) = g(c)*(z - x)", using=[use("mean-value", a="x", b="z")]
                ),
                have("g(x + 1/(1/(c - x))) < 0"),
                have("g(x + 1/(1/(c - x))) = g(c)"),
                have("f(x) <= f(z)"),
            ],
        ),
    ],
    title="The second derivative at an inner minimum is not negative",
)
lemma(
    "minimum.inner",
    "any(g(c) = 0 and h(c) >= 0 and f(c) <= f(x) for c in (a, b))",
    given=[
        F,
        "a < x < b",
        "f(x) < f(a)",
        "f(x) < f(b)",
        "all(slope(f, y, g(y)) and slope(g, y, h(y)) for y in [a, b])",
    ],
    proof=[
        obtain(
            "c in Real",
            "a <= c <= b and all(f(c) <= f(y) for y in [a, b])",
            using=[use("extreme-value", f="f", g="g", a="a", b="b")],
        ),
        have("f(c) <= f(x)"),
        have("a < c < b"),
        use("minimum.convex", x="c", d="h(c)"),
        take("c"),
    ],
)
for (lower, (above, left)), (upper, (below, right)) in product(LOWER.items(), UPPER.items()):
    within = f"{above} and {below}".replace("{}", "{0}")
    floors = [f"all(c < 0 implies {ev(f'f({path}) > c')} for c in Real)" for path in (left, right)]
    for name, sign in (("", ">="), ("-strict", ">")):
        smooth = "slope(f, y, g(y)) and slope(g, y, h(y))"
        stationary = f"g(y) = 0 and h(y) >= 0 implies f(y) {sign} 0"
        steps = [
            suppose_not(),
            *(
                obtain(
                    f"{point} in Real",
                    f"{within.format(point)} and {order} and f({point}) > f(x)",
                    proof=[
                        have(ev(f"{within.format(path)} and {order.replace(point, path)}")),
                        have(ev(f"f({path}) > f(x)")),
                        obtain(
                            "s in Real",
                            f"{within.format(path)} and {order.replace(point, path)} and f({path}) > f(x)".replace(
                                "t", "s"
                            ).replace("srue", "true"),
                            using=["eventually.somewhere"],
                        ),
                        take(path.replace("t", "s")),
                    ],
                )
                for point, path, order in (("u", left, "u < x"), ("v", right, "x < v"))
            ),
            use("minimum.inner", a="u", b="v"),
        ]
        if name:
            around = {"a": "a" if "a" in left else "x - 1", "b": "b" if "b" in right else "x + 1"}
            steps = [
                have(
                    "f(y) >= 0", given=["y in Real", within.format("y")], using=[use(f"minimum.{lower}-{upper}", x="y")]
                ),
                suppose_not(),
                use("minimum.convex", d="h(x)", **around),
            ]
        lemma(
            f"minimum.{lower}-{upper}{name}",
            f"f(x) {sign} 0",
            given=[
                F,
                within.format("x"),
                floors,
                f"all({smooth} and ({stationary}) for y in Real if {within.format('y')})",
            ],
            proof=steps,
        )

# Derivatives on a closed interval, one-sided at its ends
ON = [F, "derivative_on(f, g, a, b)"]
lemma(
    "derivative-on.closed",
    "derivative_on(f, g, a, b)",
    given=[F, "all(slope(f, x, g(x)) for x in [a, b])"],
    proof=[unfold("derivative_on", "slope")],
)
lemma("derivative-on.inside", "slope(f, x, g(x))", given=[ON, "a < x < b"], proof=[unfold("derivative_on", "slope")])
lemma(
    "tends.scaled",
    "tends(g, c)",
    given=[F, "tends(f, L)", "all(g(t) = c + k*f(t)*(1/t) for t in (0, oo))"],
    proof=[
        have(tends("c + k*f(t)*(1/t)", "c")),
        have(ev("g(t) = c + k*f(t)*(1/t)")),
        use("tends.same", f="g", g="(c + k*f(t)*(1/t) for t in Real)", L="c"),
    ],
)
lemma(
    "derivative-on.continuous",
    "continuous_on(f, a, b)",
    given=ON,
    proof=[
        unfold("derivative_on", "continuous_on"),
        *(
            have(
                tends(f"f(x {sign} 1/t)", "f(x)"),
                given=inside,
                proof=[
                    have(f"tends({quotient}, g(x))"),
                    use(
                        "tends.scaled",
                        f=quotient,
                        L="g(x)",
                        c="f(x)",
                        k=f"{sign}1".lstrip("+"),
                        g=f"(f(x {sign} 1/t) for t in Real)",
                    ),
                ],
            )
            for sign, inside, quotient in (("+", "a <= x < b", AHEAD), ("-", "a < x <= b", BEHIND))
        ),
    ],
    title="A differentiable function is continuous",
)
lemma(
    "slope.same",
    "slope(f, x, d)",
    given=[F, "slope(g, x, c); c = d; all(f(y) = g(y) for y in Real)"],
    proof=[have("(f(y) for y in Real) = (g(y) for y in Real)"), have("slope(g, x, d)")],
)
