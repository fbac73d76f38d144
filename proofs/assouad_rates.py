"""Assouad's bound, part 3: worked numbers, the margin condition and the rate."""

from lemmacheck import have, lemma, use

SCALING = "alpha, beta, d in Const; alpha >= 0; beta > 0; d >= 1; 0 < h <= 1; a ~~ h^beta; q ~~ h^d"
CELL_COUNT = "alpha*beta <= d"
BALANCE = "m ~~ h^(alpha*beta - d); n*h^(2*beta + d) ~~ 1"

lemma(
    "assouad.four-cells-numbers",
    """1/2 + 1/8 = 5/8 and 1 - 4/16 = 3/4 and (5/8)*(3/8) = 15/64
       and kl(5/8, 3/8) <= (1/16)/(15/64) = 4/15 and (4/15)/16 = 1/60
       and sqrt((1/60)/2) = sqrt(1/120) < 1/2 and (1/8)*(1/4)/4 = 1/128""",
)
lemma(
    "assouad.scale-example",
    """0.1^2 = 0.01 and 32*10*0.01*0.1^2 = 0.032
       and sqrt(0.032/2) = sqrt(0.016) ~= 0.126 and sqrt(0.016) < 1/2""",
)
lemma("assouad.divergence-order", "32*n*q*a^2 ~~ n*h^(2*beta + d)", given=[SCALING, "n >= 1"])

lemma(
    "assouad.margin-sufficient",
    "P(Delta <= t) <= C*t^alpha",
    given=[
        "Delta in Random; a > 0; gamma > 0; alpha >= 0; t > 0",
        "Delta = 2*a or Delta >= gamma",
        "P(Delta = 2*a) <= C*(2*a)^alpha",
        "C*gamma^alpha >= 1",
    ],
    proof=[
        have("C > 0"),
        have("P(Delta <= t) <= 0", given="t < gamma; t < 2*a"),
        have("P(Delta <= t) <= P(Delta = 2*a) and C*(2*a)^alpha <= C*t^alpha", given="2*a <= t < gamma"),
        have("C*gamma^alpha <= C*t^alpha", given="gamma <= t"),
    ],
    title="When a small active mass gives the margin condition",
)

lemma(
    "assouad.cell-count.order",
    "m ~~ h^(alpha*beta - d) and m*q ~~ h^(alpha*beta) ~~ a^alpha",
    given=[SCALING, CELL_COUNT, "m = ceil(h^(alpha*beta - d))"],
)
lemma(
    "assouad.cell-count.grows",
    "diverges(ceil(h[k]^(alpha*beta - d)) for k in Nat)",
    given="alpha*beta < d; all(h[k] > 0 for k in Nat); limit(h[k] for k in Nat) = 0",
    example={"alpha": 0, "beta": 1, "d": 1, "h": "(1/(abs(k) + 1) for k in Int)"},
)
lemma("assouad.cell-count.single", "ceil(h^(alpha*beta - d)) = 1", given="0 < h <= 1; alpha*beta = d")
lemma(
    "assouad.margin-rate",
    "a*m*q ~~ h^(beta*(1 + alpha)) ~~ n^(-beta*(1 + alpha)/(2*beta + d))",
    given=[SCALING, BALANCE],
    title="The rate under a margin condition",
)
lemma(
    "assouad.plane-rate",
    """n*h^4 = 1 and m*q ~~ h^(1/2) ~~ a^(1/2) and n*q*a^2 ~~ 1
       and a*m*q ~~ h^(3/2) = n^(-3/8) and 1*(1 + 1/2)/(2 + 2) = 3/8""",
    given="n >= 1; h = n^(-1/4); a ~~ h; q ~~ h^2; m ~~ h^(-3/2)",
)
lemma(
    "assouad.plane-unit-constant",
    "n*q*a^2 <= 1/64",
    given="n >= 256; h = n^(-1/4); a = h; q = h^2",
    expect="refuted",
    title="With unit constants, neighbours are too far apart",
)
lemma(
    "assouad.plane-small-constant",
    "n*q*a^2 <= 1/64 iff c <= sqrt(2)/4",
    given="n >= 1; c > 0; h = c*n^(-1/4); a = h; q = h^2",
    title="The constant that the bandwidth needs",
)
lemma(
    "assouad.mistake-fixed-mass",
    "m*q <~ a^alpha",
    given=[SCALING, "alpha > 0; m ~~ h^-d"],
    expect="refuted",
    title="Filling the space with cells breaks the margin condition",
)
lemma(
    "assouad.mistake-amplitude-only",
    "a*M >~ h^beta",
    given=[SCALING, "alpha > 0; M ~~ a^alpha"],
    expect="refuted",
    title="The amplitude alone is not the rate",
)
