"""Balanced cuts shrink a cell, provided that every coordinate gets them.

On a path, `I[l, j]` is 1 if level `l` cuts coordinate `j`. After `l` levels the cell is the box with corner `a[l]` and
sides `w[l]`.
"""

from lemmacheck import cases, have, induction, lemma, use

BALANCE = "0 < eta <= 1/2"
lemma(
    "localization.child-width",
    "max(c*w, (1 - c)*w) <= (1 - eta)*w",
    given=[BALANCE, "eta <= c <= 1 - eta; w >= 0"],
    title="Either child of a balanced cut is narrower",
)
repeated = lemma(
    "localization.balanced-width.one-coordinate",
    "w[N] <= (1 - eta)^N",
    given=[BALANCE, "N in Nat; w[0] <= 1; all(0 <= w[i] <= (1 - eta)*w[i - 1] for i in 1..N)"],
    proof=[induction("N")],
    title="The width after any number of balanced cuts",
)
lemma(
    "localization.four-splits",
    "w[4] <= (1 - eta)^4",
    given=[BALANCE, "w[0] <= 1; all(0 <= w[i] <= (1 - eta)*w[i - 1] for i in 1..4)"],
    using=[use(repeated, N="4")],
    title="The width after four balanced cuts",
)
mixed = lemma(
    "localization.balanced-width.mixed-path",
    "0 <= w[L] <= (1 - eta)^sum(I[l] for l in 1..L)",
    given=[
        BALANCE,
        "L in Nat; 0 <= w[0] <= 1; all(I[l] in {0, 1} for l in 1..L)",
        "all(ite(I[l] = 1, 0 <= w[l] <= (1 - eta)*w[l - 1], w[l] = w[l - 1]) for l in 1..L)",
    ],
    proof=[
        induction("L"),
        have("(1 - eta)^sum(I[l] for l in 1..L + 1) = (1 - eta)^sum(I[l] for l in 1..L)*(1 - eta)^I[L + 1]"),
        have("0 <= w[L + 1] <= w[L]*(1 - eta)^I[L + 1]", proof=[cases("I[L + 1] = 1")]),
    ],
    title="The width on a path that also cuts other coordinates",
)
lemma(
    "localization.box-distance",
    "sum((u[j] - v[j])^2 for j in 1..d) <= sum(w[j]^2 for j in 1..d)",
    given="d in Nat; all(abs(u[j] - v[j]) <= w[j] for j in 1..d)",
    title="The distance between two points of a box",
)
