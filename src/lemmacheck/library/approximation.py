"""Partitions, and the least error of a class of functions."""

from lemmacheck.library.smoothness import FIELD
from lemmacheck.outline import Step, have, lemma, obtain, take, unfold, use

PARTITION = "J in Int; C in Int -> Set(S); mu in Law(S); partition(C, J, mu)"
lemma(
    "sum.multiple",
    "sum(f, 1, n) = c*sum(g, 1, n)",
    given="n in Int; f, g in Vector; all(f[j] = c*g[j] for j in 1..n)",
)
lemma(
    "partition.select",
    "sum(ind(C[i](x))*b[i] for i in 1..J) = b[j]",
    given=[PARTITION, "b in Vector; j in 1..J; x in C[j]"],
    proof=[
        have("i != j implies not C[i](x)", given="i in 1..J", proof=[unfold("partition")]),
        use("sum.single", f="(ind(C[i](x))*b[i] for i in Int)", a="1", b="J", j="j"),
    ],
)
STEPS = "sum(ind(C[i](x))*b[i] for i in 1..J)"
MASS = "P(C[j](x) for x ~ mu)"
lemma(
    "partition.steps",
    f"integrable({STEPS} for x ~ mu) and E[{STEPS} for x ~ mu] = sum({MASS}*b[j] for j in 1..J)",
    given=[PARTITION, "b in Vector"],
    proof=[have("all(measurable(C[j]) for j in 1..J)", proof=[unfold("partition")])],
)


def in_some_cell(formula: str, values: str) -> Step:
    """Almost surely, what holds in each cell."""
    covered = "any(C[j](x) for j in 1..J)"
    return have(
        f"almost({formula} for x ~ mu)",
        proof=[
            have(f"almost({covered} for x ~ mu)", proof=[unfold("partition")]),
            have(
                formula,
                given=f"x in S; {covered}",
                proof=[obtain("j in 1..J", "C[j](x)"), use("partition.select", b=values, x="x", j="j")],
            ),
            use("almost.weaken", p=f"({covered} for x in S)", q=f"({formula} for x in S)"),
        ],
    )


lemma(
    "partition.total",
    f"all(integrable(ind(C[j](x)) for x ~ mu) and {MASS} >= 0 for j in 1..J) and sum({MASS} for j in 1..J) = 1",
    given=PARTITION,
    proof=[
        have("all(measurable(C[j]) for j in 1..J)", proof=[unfold("partition")]),
        use("partition.steps", b="(1 for j in Int)"),
        in_some_cell("sum(ind(C[i](x))*1 for i in 1..J) = 1", "(1 for j in Int)"),
        use("expect.same", f="(sum(ind(C[i](x))*1 for i in 1..J) for x in S)", g="(1 for x in S)"),
    ],
    title="The probabilities of the cells sum to 1",
)
lemma(
    "partition.average",
    f"sum({MASS}*b[j] for j in 1..J) <= K",
    given=[PARTITION, "b in Vector; all(b[j] <= K for j in 1..J)"],
    proof=[use("partition.total", C="C"), have(f"sum({MASS}*b[j] for j in 1..J) <= sum({MASS}*K for j in 1..J)")],
    title="An average over the cells is at most a bound on each",
)
SQUARES = "sum(ind(C[i](x))*b[i]^2 for i in 1..J)"
lemma(
    "partition.mean-square",
    f"integrable(R(x)^2 for x ~ mu) and E[R(x)^2 for x ~ mu] <= sum({MASS}*b[j]^2 for j in 1..J)",
    given=[PARTITION, "b in Vector; R in S -> Real; measurable(R); all(abs(R(x)) <= b[j] for j in 1..J for x in C[j])"],
    proof=[
        use("partition.steps", b="(b[j]^2 for j in Int)"),
        in_some_cell(f"abs(R(x)^2) <= {SQUARES}", "(b[j]^2 for j in Int)"),
        use("expect.dominated", f="(R(x)^2 for x in S)", g=f"({SQUARES} for x in S)"),
        use("expect.linear", c="-1", f="(R(x)^2 for x in S)", g=f"({SQUARES} for x in S)"),
        use("expect.nonnegative", f=f"(-1*R(x)^2 + {SQUARES} for x in S)"),
    ],
    title="A mean square from bounds on the cells of a partition",
)

CLASS = "m in S -> Real; F, G in Set(S -> Real); mu in Law(S)"
LOSS = "(m(x) - f(x))^2 for x ~ mu"
FITS = f"F(f) and integrable({LOSS})"
LOSSES = {"f": f"(-E[{LOSS}] for f in S -> Real)", "A": f"({FITS} for f in S -> Real)"}
lemma(
    "least-error.upper",
    f"has_least_error(m, F, mu) and least_error(m, F, mu) <= E[{LOSS}]",
    given=[CLASS, "f in S -> Real", FITS],
    proof=[
        have("has_least_error(m, F, mu)", proof=[unfold("has_least_error"), take("f")]),
        use("completeness", **LOSSES, x="f", M="0"),
        unfold("least_error"),
    ],
    title="The least error of a class is at most that of any member",
)
lemma(
    "least-error.lower",
    "c <= least_error(m, F, mu)",
    given=[CLASS, "has_least_error(m, F, mu)", f"all({FITS} implies c <= E[{LOSS}] for f in S -> Real)"],
    proof=[
        obtain("f in S -> Real", FITS, proof=[unfold("has_least_error")]),
        use("completeness", **LOSSES, x="f", M="-c"),
        unfold("least_error"),
    ],
    title="A bound below the error of each member is one below the least error",
)
lemma(
    "least-error.nested",
    "has_least_error(m, G, mu) and least_error(m, G, mu) <= least_error(m, F, mu)",
    given=[CLASS, "has_least_error(m, F, mu); all(F(f) implies G(f) for f in S -> Real)"],
    proof=[
        have(
            f"has_least_error(m, G, mu) and least_error(m, G, mu) <= E[{LOSS}]",
            given=["f in S -> Real", FITS],
            using=[use("least-error.upper", F="G", f="f")],
        ),
        obtain("f in S -> Real", FITS, proof=[unfold("has_least_error")]),
        use("least-error.upper", F="G", f="f"),
        use("least-error.lower", F="F", c="least_error(m, G, mu)"),
    ],
    title="A larger class has no larger least error",
)

CELLS = f"d, q, J in Int; C in Int -> Set(Vector); f, m in {FIELD}; mu in Law(Vector)"
PIECEWISE = f"{{piecewise(f, q, C, J, d) for f in {FIELD}}}"
LEAST = f"m, {PIECEWISE}, mu"
lemma(
    "piecewise.polynomial",
    "piecewise(f, q, C, J, d)",
    given=[CELLS, "polynomial(f, q, d)"],
    proof=[
        have(
            f"any(polynomial(p, q, d) and all(f(x) = p(x) for x in C[j]) for p in {FIELD})",
            given="j in Int",
            proof=[take("f")],
        ),
        unfold("piecewise"),
    ],
)
lemma(
    "piecewise.piece",
    f"any(polynomial(p, q, d) and all(f(x) = p(x) for x in C[j]) for p in {FIELD})",
    given=[CELLS, "piecewise(f, q, C, J, d); j in 1..J"],
    proof=[unfold("piecewise")],
)
lemma(
    "piecewise.finer",
    "piecewise(f, r, B, K, d)",
    given=[
        CELLS,
        "piecewise(f, q, C, J, d); r in q..oo; K in Int; B in Int -> Set(Vector)",
        "all(any(all(C[j](x) for x in B[i]) for j in 1..J) for i in 1..K)",
    ],
    proof=[
        have(
            f"any(polynomial(p, r, d) and all(f(x) = p(x) for x in B[i]) for p in {FIELD})",
            given="i in 1..K",
            proof=[
                obtain("j in 1..J", "all(C[j](x) for x in B[i])"),
                obtain(
                    f"p in {FIELD}",
                    "polynomial(p, q, d) and all(f(x) = p(x) for x in C[j])",
                    using=[use("piecewise.piece", j="j")],
                ),
                use("polynomial.higher", f="p"),
                take("p"),
            ],
        ),
        unfold("piecewise"),
    ],
    title="A piecewise polynomial is one of any higher degree on any finer cells",
)
lemma(
    "piecewise.finite-error",
    f"has_least_error({LEAST})",
    given=[CELLS, "q >= 0; measurable(m); integrable(m(x)^2 for x ~ mu)"],
    proof=[
        use("polynomial.constant", f="(0 for x in Vector)", b="0"),
        use("piecewise.polynomial", f="(0 for x in Vector)"),
        use("expect.same", f="((m(x) - 0)^2 for x in Vector)", g="(m(x)^2 for x in Vector)"),
        use("least-error.upper", F=PIECEWISE, f="(0 for x in Vector)"),
    ],
    title="A square-integrable function has a least error",
)
CLOSE = "polynomial({0}, q, d) and all(abs(m(x) - {0}(x)) <= b[j] for x in C[j])"
CHOSEN = f"some({CLOSE.format('g')} for g in {FIELD})"
GLUED = "sum(ind(C[i](x))*p[i](x) for i in 1..J)"
lemma(
    "piecewise.error",
    f"has_least_error({LEAST}) and least_error({LEAST}) <= sum({MASS}*b[j]^2 for j in 1..J)",
    given=[
        CELLS,
        "partition(C, J, mu); measurable(m); b in Vector",
        f"all(any({CLOSE.format('g')} for g in {FIELD}) for j in 1..J)",
    ],
    proof=[
        obtain(
            f"p in Int -> {FIELD}",
            f"all({CLOSE.format('p[j]')} for j in 1..J)",
            proof=[
                take(f"({CHOSEN} for j in Int)"),
                have(
                    f"polynomial({CHOSEN}, q, d) and all(abs(m(x) - {CHOSEN}[x]) <= b[j] for x in C[j])",
                    given="j in 1..J",
                    proof=[have(f"any({CLOSE.format('g')} for g in {FIELD})")],
                ),
            ],
        ),
        have(
            f"{GLUED} = p[j](x)",
            given="j in 1..J; x in C[j]",
            using=[use("partition.select", b="(p[i](x) for i in Int)", x="x", j="j")],
        ),
        have(
            f"any(polynomial(g, q, d) and all({GLUED} = g(x) for x in C[j]) for g in {FIELD})",
            given="j in 1..J",
            proof=[take("p[j]")],
        ),
        have(f"piecewise(({GLUED} for x in Vector), q, C, J, d)", proof=[unfold("piecewise")]),
        have("measurable(p[j])", given="j in 1..J", using=[use("polynomial.measurable", f="p[j]")]),
        have("all(measurable(C[j]) for j in 1..J)", proof=[unfold("partition")]),
        have(
            f"abs(m(x) - {GLUED}) <= b[j]",
            given="j in 1..J; x in C[j]",
            proof=[have(f"{GLUED} = p[j](x)"), have("abs(m(x) - p[j](x)) <= b[j]")],
        ),
        use("partition.mean-square", R=f"(m(x) - {GLUED} for x in Vector)", b="b"),
        use("least-error.upper", F=PIECEWISE, f=f"({GLUED} for x in Vector)"),
    ],
    title="The least error, from a polynomial that is close on each cell",
)
lemma(
    "piecewise.line",
    "any(all(f(x) = a + q*b*x[1] for x in C[j]) for a, b in Real)",
    given=[CELLS, "piecewise(f, q, C, J, d); j in 1..J; d = 1; q <= 1"],
    proof=[
        obtain(
            f"p in {FIELD}",
            "polynomial(p, q, d) and all(f(x) = p(x) for x in C[j])",
            using=[use("piecewise.piece", j="j")],
        ),
        obtain("u, v in Real", "all(p(x) = u + q*v*x[1] for x in Vector)", using=[use("polynomial.line", f="p")]),
        take("u"),
        take("v"),
    ],
    title="A piecewise polynomial of degree 0 or 1 in one variable, on one cell",
)
