"""Trigonometric functions, their inverses, and the normal distribution function."""

from lemmacheck.library.limits import ev, tends
from lemmacheck.outline import cases, have, lemma, use

lemma(
    "sin.pythagoras",
    "cos(x)^2 = 1 - sin(x)^2",
    using=[use("cos.subtract", x="x", y="x")],
    title="The Pythagorean identity",
)
lemma("cos.reflect", "cos(-x) = cos(x)", using=[use("cos.subtract", x="0", y="x")])
lemma("sin.right", "sin(pi/2) = 1 and cos(pi/2) = 0", using=[use("pi", x="0"), use("sin.pythagoras", x="pi/2")])
lemma("cos.complement", "cos(pi/2 - x) = sin(x)", using=[use("cos.subtract", x="pi/2", y="x"), "sin.right"])
lemma(
    "sin.reflect",
    "sin(-x) = -sin(x)",
    using=[
        use("sin.add", x="x", y="-x"),
        use("cos.subtract", x="-x", y="-x"),
        use("sin.pythagoras", x="x"),
        use("cos.reflect", x="x"),
    ],
    proof=[
        have("sin(y)*cos(y) + cos(y)*sin(-y) = 0", using=[use("sin.add", x="y", y="-y"), use("cos.reflect", x="y")]),
        have("sin(x) = 2*sin(x/2)*cos(x/2)", using=[use("sin.add", x="x/2", y="x/2")]),
        have(
            "sin(-x) = 2*sin(-(x/2))*cos(x/2)",
            using=[use("sin.add", x="-(x/2)", y="-(x/2)"), use("cos.reflect", x="x/2")],
        ),
        have("sin(x/2)*cos(x/2) + cos(x/2)*sin(-(x/2)) = 0"),
    ],
)
lemma(
    "cos.add",
    "cos(x + y) = cos(x)*cos(y) - sin(x)*sin(y)",
    using=[use("cos.subtract", x="x", y="-y"), use("sin.reflect", x="y"), use("cos.reflect", x="y")],
    title="The cosine of a sum",
)
lemma(
    "sin.sign",
    """cos(x)^2 + sin(x)^2 = 1 and (0 < x < pi implies sin(x) > 0) and (-pi < x < 0 implies sin(x) < 0)
       and (-pi/2 < x < pi/2 implies cos(x) > 0) and (pi/2 < abs(x) < 3*pi/2 implies cos(x) < 0)
       and (x = 0 implies cos(x) = 1) and (abs(x) = pi/2 implies cos(x) = 0) and (abs(x) = pi implies sin(x) = 0)""",
    proof=[
        use("sin.pythagoras", x="x"),
        have("0 < y < pi implies sin(y) > 0", using=[use("pi", x="y")]),
        have("-pi < x < 0 implies sin(x) < 0", proof=[have("sin(x) = -sin(-x)")]),
        have("-pi/2 < x < pi/2 implies cos(x) > 0", proof=[have("cos(x) = sin(x + pi/2)")]),
        have("pi/2 < x < 3*pi/2 implies cos(x) < 0", proof=[have("cos(x) = -sin(x - pi/2)")]),
        have("pi/2 < -x < 3*pi/2 implies cos(x) < 0", proof=[have("cos(x) = -sin(-x - pi/2)")]),
        have("cos(pi/2) = 0 and cos(-pi/2) = 0 and sin(pi) = 0 and sin(-pi) = 0"),
    ],
)
lemma(
    "sin.bounds",
    "(x > 0 implies sin(x) < x) and (x < 0 implies x < sin(x)) and 1 - x^2/2 <= cos(x)",
    proof=[
        have(
            "sin(y) < y",
            given="y > 0",
            proof=[
                have("sin(z) <= z", given="z > 0"),
                have("sin(y/2) <= y/2"),
                have("sin(y) = 2*sin(y/2)*cos(y/2)"),
                cases("y < 2"),
            ],
        ),
        have("x < 0 implies x < sin(x)", proof=[have("sin(x) = -sin(-x)")]),
        have("cos(x) = 1 - 2*sin(x/2)^2"),
        have(
            "sin(x/2)^2 <= (x/2)^2",
            proof=[
                have("abs(sin(y)) <= y", given="y > 0", proof=[have("sin(y) < y"), cases("y < 2")]),
                have("sin(x/2) = -sin(-x/2)"),
                have("x < 0 implies abs(sin(-x/2)) <= -x/2"),
                have("abs(sin(x/2)) <= abs(x/2)"),
            ],
        ),
    ],
)
lemma(
    "sin.quarter",
    "sin(pi/4) = sqrt(2)/2 and cos(pi/4) = sqrt(2)/2",
    using=[use("cos.complement", x="pi/4"), use("sin.pythagoras", x="pi/4")],
)
lemma(
    "sin.sixth",
    "sin(pi/6) = 1/2 and cos(pi/6) = sqrt(3)/2",
    using=[use("cos.complement", x="pi/6"), use("cos.add", x="pi/6", y="pi/6"), use("sin.pythagoras", x="pi/6")],
)
lemma(
    "sin.third",
    "sin(pi/3) = sqrt(3)/2 and cos(pi/3) = 1/2",
    using=[use("cos.complement", x="pi/6"), use("cos.complement", x="pi/3"), "sin.sixth"],
)
lemma(
    "sin.of-asin", "sin(asin(x)) = x and cos(asin(x)) = sqrt(1 - x^2)", given="-1 <= x <= 1", using=[use("asin", x="x")]
)
lemma("sin.of-atan", "sin(atan(x)) = x/sqrt(1 + x^2) and cos(atan(x)) = 1/sqrt(1 + x^2)", using=[use("atan", x="x")])
lemma(
    "sin.increasing",
    "sin(x) < sin(y)",
    given="-pi/2 <= x < y <= pi/2",
    proof=[
        have("sin(y) - sin(x) = 2*cos((x + y)/2)*sin((y - x)/2)"),
        have("cos((x + y)/2) > 0"),
        have("sin((y - x)/2) > 0"),
    ],
)
lemma(
    "asin.increasing",
    "abs(x) <= 1 and abs(y) <= 1 implies (x < y iff asin(x) < asin(y)) and (y < x iff asin(y) < asin(x))",
    proof=[
        have(
            "asin(u) < asin(v)",
            given="-1 <= u < v <= 1",
            proof=[
                use("asin", x="u"),
                use("asin", x="v"),
                have("asin(v) < asin(u) implies sin(asin(v)) < sin(asin(u))", using=["sin.increasing"]),
            ],
        ),
        *(have(f"-1 <= {u} < {v} <= 1 implies asin({u}) < asin({v})") for u, v in ("xy", "yx")),
    ],
)
lemma(
    "asin.of-sin",
    "asin(sin(x)) = x",
    given="-pi/2 <= x <= pi/2",
    proof=[
        use("asin", x="sin(x)"),
        *(
            have(f"{u} < {v} implies sin({u}) < sin({v})", using=["sin.increasing"])
            for u, v in (("x", "asin(sin(x))"), ("asin(sin(x))", "x"))
        ),
    ],
)
lemma(
    "asin.values",
    "asin(1) = pi/2 and asin(1/2) = pi/6 and asin(sqrt(2)/2) = pi/4 and asin(sqrt(3)/2) = pi/3",
    proof=[
        have(f"asin({value}) = pi/{k}", proof=[have(f"sin(pi/{k}) = {value}"), use("asin.of-sin", x=f"pi/{k}")])
        for value, k in (("1", 2), ("1/2", 6), ("sqrt(2)/2", 4), ("sqrt(3)/2", 3))
    ],
)
lemma(
    "asin.reflect",
    "asin(x) = -asin(-x)",
    given="-1 <= x <= 1",
    proof=[
        use("asin", x="-x"),
        have("sin(-asin(-x)) = x", using=[use("sin.reflect", x="asin(-x)")]),
        use("asin.of-sin", x="-asin(-x)"),
    ],
)
lemma(
    "asin.sign",
    "abs(x) <= 1 implies abs(asin(x)) <= pi/2 and (x > 0 iff asin(x) > 0) and (x < 0 iff asin(x) < 0)",
    proof=[
        have(
            "abs(x) <= 1 implies (x > 0 iff asin(x) > 0) and (x < 0 iff asin(x) < 0)",
            proof=[have("abs(x) <= 1 implies (x < 0 iff asin(x) < asin(0)) and (0 < x iff asin(0) < asin(x))")],
        )
    ],
    using=["asin"],
)
lemma(
    "atan.increasing",
    "(x < y iff atan(x) < atan(y)) and (y < x iff atan(y) < atan(x))",
    proof=[
        have("atan(u) < atan(v)", given="u < v"),
        have("x < y implies atan(x) < atan(y)"),
        have("y < x implies atan(y) < atan(x)"),
    ],
)
lemma(
    "atan.sign",
    "abs(atan(x)) < pi/2 and (x > 0 iff atan(x) > 0) and (x < 0 iff atan(x) < 0)",
    using=[use("atan", x="x"), use("atan.increasing", y="0")],
)
lemma(
    "atan.as-asin",
    "atan(x) = asin(x/sqrt(1 + x^2))",
    using=[use("sin.of-atan", x="x"), use("asin.of-sin", x="atan(x)")],
)
lemma(
    "atan.reflect",
    "atan(x) = -atan(-x)",
    proof=[
        use("atan.as-asin", x="x"),
        use("atan.as-asin", x="-x"),
        use("asin.reflect", x="x/sqrt(1 + x^2)"),
        have("-x/sqrt(1 + (-x)^2) = -(x/sqrt(1 + x^2))"),
    ],
)
lemma(
    "atan.values",
    "atan(1) = pi/4 and atan(sqrt(3)) = pi/3",
    proof=[
        have(
            "atan(1) = pi/4",
            proof=[use("atan.as-asin", x="1"), have("asin(1/sqrt(1 + 1^2)) = asin(sqrt(2)/2)"), use("asin.values")],
        ),
        have(
            "atan(sqrt(3)) = pi/3",
            proof=[use("atan.as-asin", x="sqrt(3)"), have("asin(sqrt(3)/sqrt(1 + sqrt(3)^2)) = pi/3")],
        ),
    ],
)
lemma(
    "atan.at-infinity",
    tends("atan(t)", "pi/2"),
    proof=[
        have(ev("atan(t) = asin(t/sqrt(1 + t^2))"), using=["atan.as-asin"]),
        have(tends("asin(t/sqrt(1 + t^2))", "pi/2")),
    ],
    using=["tends.same"],
)
lemma("Phi.at-infinity", tends("Phi(t)", "1"), using=[use("Phi", x="0")])
lemma("Phi.reflect", "Phi(x) = 1 - Phi(-x)", using=[use("Phi", x="x")])
lemma(
    "Phi.increasing",
    "(x < y iff Phi(x) < Phi(y)) and (y < x iff Phi(y) < Phi(x))",
    proof=[
        have("Phi(u) < Phi(v)", given="u < v"),
        have("x < y implies Phi(x) < Phi(y)"),
        have("y < x implies Phi(y) < Phi(x)"),
    ],
)
lemma(
    "Phi.sign",
    "0 < Phi(x) < 1 and (x > 0 iff Phi(x) > 1/2) and (x < 0 iff Phi(x) < 1/2)",
    proof=[have("0 < Phi(x) < 1"), use("Phi.increasing", y="0")],
)
