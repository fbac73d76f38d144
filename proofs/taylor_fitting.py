"""A larger class approximates better, but a least-squares fit to noisy responses may be worse in it."""

from lemmacheck import have, lemma, take, unfold, use

from .taylor_approximation import FINER

REGRESSION = [
    "d, n in Nat; d >= 1; n >= 1; x in Int -> Vector; m in Vector -> Real",
    "noise in Law(Real); E[u for u ~ noise] = 0",
    "design := Finite((1/n for i in Int), x, n)",
    "q, J in Nat; C in Int -> Set(Vector); partition(C, J, design)",
    "f, g in Vector -> Vector -> Real",
]


def residuals(fit):
    return f"sum((y[i] - {fit})^2 for i in 1..n)"


def best_in(fit, members):
    least = f"{residuals(f'{fit}(y, x[i])')} <= {residuals('p(x[i])')}"
    return f"all(piecewise(p, {members}, d) implies {least} for p in Vector -> Real)"


def least_squares(fit, members):
    """That `fit(y)` is a least-squares fit to the responses `y`, among piecewise polynomials."""
    return f"all(piecewise({fit}(y), {members}, d) and {best_in(fit, members)} for y in Vector)"


def error(fit):
    """The expected squared error of a fit, averaged over the design points."""
    fitted = f"{fit}((m(x[j]) + u[j] for j in Int), x[i])"
    return f"E[sum(({fitted} - m(x[i]))^2 for i in 1..n)/n for u ~ Product(noise for j in Int)]"


# The responses at 0 and 1 are fair signs. Their mean has the error 1/2, and whatever passes through them has 1.
SIGNS = {
    "d": 1,
    "n": 2,
    "x": "(i - 1 for i, j in Int)",
    "m": "(0 for z in Vector)",
    "noise": "Finite((1/2 for i in Int), (2*i - 3 for i in Int), 2)",
    "q": 0,
    "J": 1,
    "C": "(true for j in Int for z in Vector)",
    "f": "((y[1] + y[2])/2 for y, z in Vector)",
}
NOISE = "Product(noise for j in Int)"
MEAN_IS_BEST = [
    have(f"independent({NOISE}, (u[i] for i in Int for u in Vector), 1, 2)"),
    have(f"follows({NOISE}, (u[i] for u in Vector), noise)", given="i in Int"),
    have(f"E[u[1]^2 for u ~ {NOISE}] = E[u[2]^2 for u ~ {NOISE}] = 1 and E[u[1]*u[2] for u ~ {NOISE}] = 0"),
    have("partition(C, J, design)", proof=[unfold("partition", "design")]),
    have(
        "piecewise(f(y), q, C, J, d)",
        given="y in Vector",
        proof=[use("polynomial.constant", f="f(y)", b="(y[1] + y[2])/2"), use("piecewise.polynomial", f="f(y)")],
    ),
    have(
        f"{residuals('f(y, x[i])')} <= {residuals('p(x[i])')}",
        given="y in Vector; p in Vector -> Real; piecewise(p, q, C, J, d)",
        proof=[use("piecewise.line", f="p", j="1"), have("p(x[1]) = p(x[2])")],
    ),
]
lemma(
    "taylor.mistake-fitted-error.degree",
    f"{error('g')} <= {error('f')}",
    given=[REGRESSION, least_squares("f", "q, C, J"), least_squares("g", "q + 1, C, J")],
    expect="refuted",
    example={**SIGNS, "g": "(y[1] + (y[2] - y[1])*z[1] for y, z in Vector)"},
    proof=[
        MEAN_IS_BEST,
        have(
            "piecewise(g(y), q + 1, C, J, d)",
            given="y in Vector",
            proof=[
                use(
                    "polynomial.coordinate",
                    f="g(y)",
                    j="1",
                    q="q + 1",
                    c="(ite(k = 0, y[1], y[2] - y[1]) for k in Int)",
                ),
                use("piecewise.polynomial", f="g(y)", q="q + 1"),
            ],
        ),
    ],
    title="A higher degree may raise the error of the fit",
)
lemma(
    "taylor.mistake-fitted-error.refinement",
    f"{error('g')} <= {error('f')}",
    given=[REGRESSION, FINER, "partition(B, K, design)", least_squares("f", "q, C, J"), least_squares("g", "q, B, K")],
    expect="refuted",
    example={
        **SIGNS,
        "K": 2,
        "B": "((z[1] < 1/2 iff j = 1) for j in Int for z in Vector)",
        "g": "(ite(z[1] < 1/2, y[1], y[2]) for y, z in Vector)",
    },
    proof=[
        MEAN_IS_BEST,
        have("partition(B, K, design)", proof=[unfold("partition", "design")]),
        have(
            "any(polynomial(p, q, d) and all(g(y, z) = p(z) for z in B[j]) for p in Vector -> Real)",
            given="y in Vector; j in 1..K",
            proof=[use("polynomial.constant", f="(y[j] for z in Vector)", b="y[j]"), take("(y[j] for z in Vector)")],
        ),
        have("piecewise(g(y), q, B, K, d)", given="y in Vector", proof=[unfold("piecewise")]),
    ],
    title="So may a finer partition",
)
