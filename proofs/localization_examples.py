"""A smooth regression function on a small leaf, in numbers."""

from lemmacheck import lemma

M = "m(x_1, x_2) := x_1^2 + 2*x_2"
lemma(
    "localization.lipschitz.gradient",
    "diff(m(x_1, x_2), x_1) = 2*x_1 and diff(m(x_1, x_2), x_2) = 2",
    given=M,
    title="The gradient",
)
lemma(
    "localization.lipschitz.gradient-norm",
    "sqrt(4*x_1^2 + 4) <= 2*sqrt(2)",
    given="x_1 in [0, 1]",
    title="The length of the gradient on the unit square",
)
lemma(
    "localization.lipschitz.bound",
    "abs(m(u_1, u_2) - m(v_1, v_2)) <= 2*sqrt(2)*sqrt((u_1 - v_1)^2 + (u_2 - v_2)^2)",
    given=[M, "u_1, u_2, v_1, v_2 in [0, 1]"],
    title="A Lipschitz constant on the unit square",
)

lemma("localization.leaf-numbers.diameter", "sqrt(0.1^2 + 0.2^2) = sqrt(0.05) ~= 0.2236", title="The leaf's diameter")
lemma(
    "localization.leaf-numbers.bound",
    "2*sqrt(2)*sqrt(0.05) ~= 0.6325 and 2*sqrt(2)*0.2236 ~= 0.6325",
    title="The bias bound, from the exact diameter and from the rounded one",
)
lemma("localization.leaf-numbers.query", "m(0.45, 0.4) = 1.0025", given=M, title="The value at the query")
lemma(
    "localization.leaf-numbers.bias",
    """E[X_1^2] = (0.4^2 + 0.4*0.5 + 0.5^2)/3 = 61/300 and E[2*X_2] = 0.8 and E[m(X_1, X_2)] = 301/300
       and E[m(X_1, X_2)] - m(0.45, 0.4) = 1/1200 ~= 0.000833""",
    given=["X_1 ~ Uniform(0.4, 0.5); X_2 ~ Uniform(0.3, 0.5)", M],
    example={
        "Omega": "Int -> Real",
        "P": "Product(Uniform(ite(j = 1, 0.4, 0.3), 0.5) for j in Int)",
        "X_1": "(z[1] for z in Int -> Real)",
        "X_2": "(z[2] for z in Int -> Real)",
    },
    title="The exact bias for a feature that is uniform on the leaf, of which only the marginal laws matter",
)
lemma(
    "localization.rounded-diameter",
    "2*sqrt(2)*sqrt(0.05) <= 2*sqrt(2)*0.2236",
    expect="refuted",
    title="The diameter was rounded down, so the substitution is no upper bound",
)
