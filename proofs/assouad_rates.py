"""Assouad's bound, part 5: worked numbers, the margin condition and the rate."""

from lemmacheck import have, keep, lemma, use

from .assouad_bound import CLASS, EVERY_LAW, MINIMAX, PROPER_LAWS, minimax
from .assouad_cube import CELLS, ONE_CELL, SIGNS, regression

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
    "assouad.margin-necessary.mass",
    "m*q <= C*(2*a)^alpha and a*m*q/4 <= C*2^alpha*a^(1 + alpha)/4",
    given=[
        CELLS,
        SIGNS,
        "alpha >= 0; all(t > 0 implies P(abs(2*bumps(u, x) - 1) <= t for x ~ mu) <= C*t^alpha for t in Real)",
    ],
    proof=[
        use(regression, u="u"),
        have("P(abs(2*bumps(u, x) - 1) <= 2*a for x ~ mu) <= C*(2*a)^alpha"),
        have("abs(2*bumps(u, x) - 1) = 2*a", given="x in S; 1 <= cell(x) <= m"),
        keep("bumps"),
        use("probability.cells", cell="cell", a=1, b="m"),
        have("sum(P(cell(x) = j for x ~ mu) for j in 1..m) = m*q"),
        have("P(1 <= cell(x) <= m for x ~ mu) <= P(abs(2*bumps(u, x) - 1) <= 2*a for x ~ mu)"),
        have("m*q <= C*(2*a)^alpha"),
    ],
    example={**ONE_CELL, "u": "(1 for i in Int)", "alpha": 0, "C": 1},
    title="A margin condition limits the mass of the cells",
)
lemma(
    "assouad.margin-necessary.vanishes",
    "limit(m[k]*q[k] for k in Nat) = 0",
    given=[
        "alpha > 0; limit(a[k] for k in Nat) = 0",
        "all(a[k] > 0 and 0 <= m[k]*q[k] <= C*(2*a[k])^alpha for k in Nat)",
    ],
    proof=[
        have("grows(1/a[floor(t)] for t in Real)", using=[use("grows.reciprocal-up", f="(a[floor(t)] for t in Real)")]),
        use("tends.compose", f="(C*(2/t)^alpha for t in Real)", L=0, g="(1/a[floor(t)] for t in Real)"),
        use(
            "tends.squeeze",
            f="(m[floor(t)]*q[floor(t)] for t in Real)",
            L=0,
            g="(C*(2/(1/a[floor(t)]))^alpha for t in Real)",
        ),
    ],
    example={"alpha": 1, "C": 1, "a": "(1/(abs(k) + 1) for k in Int)", "m": "(0 for k in Int)"},
)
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
    proof=[
        have("grows(1/h[floor(t)] for t in Real)", using=[use("grows.reciprocal-up", f="(h[floor(t)] for t in Real)")]),
        have("grows(t^(d - alpha*beta) for t in Real)"),
        use("grows.compose", f="(t^(d - alpha*beta) for t in Real)", g="(1/h[floor(t)] for t in Real)"),
        use(
            "grows.above",
            f="((1/h[floor(t)])^(d - alpha*beta) for t in Real)",
            g="(ceil(h[floor(t)]^(alpha*beta - d)) for t in Real)",
        ),
    ],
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
    "assouad.minimax-rate",
    f"{MINIMAX} >~ n^(-beta*(1 + alpha)/(2*beta + d))",
    given=[CLASS, SCALING, BALANCE],
    proof=[keep("excess", "alternative", "estimator"), use(minimax, a="a")],
    example={**EVERY_LAW, "alpha": 1, "beta": 1, "d": 1, "h": 1},
    example_proof=PROPER_LAWS,
    title="The minimax lower bound under a margin condition",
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
