"""Lengths, boxes and diameters in any dimension."""

from lemmacheck.outline import have, lemma, take, unfold, use

VECTORS = "d in Int; x, y, c, w in Vector"
DISTANCE = "(norm(u - v, d) for u, v in Vector)"

lemma(
    "norm.monotone",
    "0 <= norm(x, d) <= norm(w, d)",
    given=[VECTORS, "all(abs(x[j]) <= abs(w[j]) for j in 1..d)"],
    proof=[have("0 <= sum(x[j]^2 for j in 1..d) <= sum(w[j]^2 for j in 1..d)")],
    title="Smaller coordinates make a shorter vector",
)
lemma(
    "norm.coordinate",
    "abs(x[i]) <= norm(x, d)",
    given=[VECTORS, "i in 1..d"],
    proof=[have("x[i]^2 <= sum(x[j]^2 for j in 1..d)")],
    title="No coordinate is larger than the norm",
)
lemma(
    "norm.triangle",
    "norm(x + y, d) <= norm(x, d) + norm(y, d)",
    given=VECTORS,
    proof=[
        have("dot(x, y, d)^2 <= sum(x[j]^2 for j in 1..d)*sum(y[j]^2 for j in 1..d)"),
        have("sum(x[j]^2 for j in 1..d) >= 0 and sum(y[j]^2 for j in 1..d) >= 0"),
        have("sum((x[j] + y[j])^2 for j in 1..d) >= 0"),
        have(
            """sum((x[j] + y[j])^2 for j in 1..d)
               = sum(x[j]^2 for j in 1..d) + 2*dot(x, y, d) + sum(y[j]^2 for j in 1..d)"""
        ),
    ],
    title="The triangle inequality",
)
lemma(
    "norm.pseudometric",
    f"pseudometric({DISTANCE})",
    given="d in Int",
    proof=[
        have("norm(x - x, d) = 0", given="x in Vector"),
        have(
            "norm(x - y, d) = norm(y - x, d)",
            given="x, y in Vector",
            proof=[have("sum((x[j] - y[j])^2 for j in 1..d) = sum((y[j] - x[j])^2 for j in 1..d)")],
        ),
        have(
            "norm(x - z, d) <= norm(x - y, d) + norm(y - z, d)",
            given="x, y, z in Vector",
            proof=[
                use("norm.triangle", x="x - y", y="y - z"),
                have("sum((x[j] - z[j])^2 for j in 1..d) = sum(((x[j] - y[j]) + (y[j] - z[j]))^2 for j in 1..d)"),
            ],
        ),
        unfold("pseudometric"),
    ],
    title="The Euclidean distance",
)
lemma(
    "box.diameter",
    "bounded(box(c, w, d), d) and diam(box(c, w, d), d) = norm(w, d)",
    given=[VECTORS, "all(w[j] >= 0 for j in 1..d)"],
    proof=[
        have(
            "norm(u - v, d) <= norm(w, d)",
            given="u, v in box(c, w, d)",
            using=[use("norm.monotone", x="u - v")],
        ),
        use("diameter.least", rho=DISTANCE, C="box(c, w, d)", x="c", K="norm(w, d)"),
        use("diameter.upper", rho=DISTANCE, C="box(c, w, d)", x="c + w", y="c"),
        have("sum(((c[j] + w[j]) - c[j])^2 for j in 1..d) = sum(w[j]^2 for j in 1..d)"),
    ],
    title="The diameter of a box is the length of its diagonal",
)
lemma(
    "box.convex",
    "convex(box(c, w, d))",
    given=VECTORS,
    proof=[unfold("convex")],
    title="A box is convex",
)
lemma(
    "convex.segment",
    "C(a + t*(x - a)) and norm(x - a, d) <= diam(C, d)",
    given="d in Int; C in Set(Vector); convex(C); bounded(C, d); a, x in C; 0 <= t <= 1",
    proof=[unfold("convex"), use("diameter.upper", rho=DISTANCE, C="C", x="x", y="a")],
)
lemma(
    "diam.nonnegative",
    "diam(C, d) >= 0",
    given="d in Int; C in Set(Vector); bounded(C, d)",
    proof=[use("norm.pseudometric", d="d"), use("diameter.nonnegative", rho=DISTANCE, C="C")],
)
TOP = "sup(y[i] for y in C)"
lemma(
    "diam.midpoint",
    "any(all(abs(x[i] - c) <= h/2 for x in C) for c in Real)",
    given="d in Int; C in Set(Vector); bounded(C, d); diam(C, d) <= h; i in 1..d",
    proof=[
        have(
            "y[i] <= x[i] + h",
            given="x, y in C",
            proof=[use("diameter.upper", rho=DISTANCE, C="C", x="y", y="x"), use("norm.coordinate", x="y - x")],
        ),
        have(
            f"abs(x[i] - ({TOP} - h/2)) <= h/2",
            given="x in C",
            using=[use("completeness", f="(y[i] for y in Vector)", A="C", x="x", M="x[i] + h")],
        ),
        take(f"{TOP} - h/2"),
    ],
    title="Each coordinate of a set stays within half the diameter of some value",
)
