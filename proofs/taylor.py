"""The remainder of an affine expansion, squared: the right constant, and the common wrong ones."""

from lemmacheck import have, lemma

lemma("taylor.squared-remainder.identity", "(M*h^2/2)^2 = M^2*h^4/4", title="The square covers the whole coefficient")
lemma(
    "taylor.squared-remainder.bound",
    "R^2 <= M^2*h^4/4",
    given="abs(R) <= M*h^2/2",
    title="The squared remainder of an affine expansion",
)
lemma(
    "taylor.square-step",
    "R^2 <= M^2*h^(2*(q + 1))/factorial(q + 1)^2",
    given="q in Nat; M >= 0; 0 <= r <= h; abs(R) <= M*r^(q + 1)/factorial(q + 1)",
    proof=[
        have("0 <= r^(q + 1) <= h^(q + 1) and (h^(q + 1))^2 = h^(2*(q + 1))"),
        have("abs(R) <= M*h^(q + 1)/factorial(q + 1)"),
    ],
    title="The squared remainder at any degree",
)

PARABOLA = "R := x^2 - a^2 - 2*a*(x - a)"
lemma(
    "taylor.parabola.curvature", "diff(diff(x^2, x), x) = 2 and 2^2/4 = 1", title="The parabola has the coefficient 1"
)
lemma("taylor.parabola.remainder", "R = (x - a)^2", given=PARABOLA, title="Its remainder is the squared distance")
lemma("taylor.parabola.bound", "R^2 <= h^4", given=[PARABOLA, "abs(x - a) <= h"], title="The bound for the parabola")
lemma("taylor.parabola.attained", "R^2 = h^4", given=[PARABOLA, "abs(x - a) = h"], title="That bound is attained")

lemma(
    "taylor.mistake-unsquared-m",
    "(M*h^2/2)^2 <= M*h^4/4",
    given="M > 0; h > 0",
    expect="refuted",
    title="The bound on the curvature must be squared too",
)
lemma(
    "taylor.mistake-sixteenth",
    "R^2 <= M^2*h^4/16",
    given="M > 0; h > 0; abs(R) <= M*h^2/2",
    expect="refuted",
    title="The square of a half is not a sixteenth",
)
lemma(
    "taylor.mistake-quarter",
    "(x^2 - a^2 - 2*a*(x - a))^2 <= h^4/4",
    given="abs(x - a) <= h",
    expect="refuted",
    title="For the parabola the coefficient is not a quarter",
)
