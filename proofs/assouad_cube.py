"""Assouad's bound, part 3: a hypercube of alternatives."""

from lemmacheck import cases, have, keep, lemma, let, obtain, take, unfold, use

from .assouad_divergences import kl_32, kl_additive, pinsker
from .assouad_risk import (
    CLASSIFICATION,
    CLASSIFIER,
    LINE,
    excess_risk,
    joint_expectation,
)

# The vertices `s[1]` to `s[N]` of the cube {-1, 1}^m, each listed once, so that `N` is 2^m.
# `flip[j, k]` is vertex `k` with sign `j` changed.
VERTICES = [
    "m, N in Nat; m >= 1; N >= 1; s in Int -> Int -> Real; flip in Int -> Int -> Int",
    "all(s[k, j] = 1 or s[k, j] = -1 for k in 1..N for j in 1..m)",
    "all(all(s[k, j] = s[l, j] for j in 1..m) implies k = l for k, l in 1..N)",
    "all(1 <= flip[j, k] <= N for k in 1..N for j in 1..m)",
    "all(s[flip[j, k], i] = ite(i = j, -s[k, i], s[k, i]) for k in 1..N for j, i in 1..m)",
]
# A vector of signs moves the regression function by `a` on each of `m` cells.
BUMPS = [
    CLASSIFICATION,
    "m in Nat; m >= 1; q > 0; 0 < a <= 1/4",
    "cell in S -> Int; measurable(cell)",
    "outside in S -> Real; measurable(outside); all(0 <= outside(x) <= 1 for x in S)",
    "bumps(u in Int -> Real, x in S) := ite(1 <= cell(x) <= m, 1/2 + u[cell(x)]*a, outside(x))",
]
# Each cell has mass `q` under one design, which all the alternatives share.
CELLS = [
    BUMPS,
    "mu in Law(S); all(P(cell(x) = j for x ~ mu) = q for j in 1..m)",
    "alternative(u in Int -> Real) := joint(mu, bumps(u))",
    "decoded(g in Set(S), j in Int) := ite(P(cell(x) = j and g(x) for x ~ mu) >= q/2, 1, -1)",
]
SIGNS = "u in Int -> Real; all(u[j] = 1 or u[j] = -1 for j in 1..m)"
NEIGHBOURS = [SIGNS, "v in Int -> Real; j in 1..m; all(v[i] = ite(i = j, -u[i], u[i]) for i in 1..m)"]
CUBE = [CELLS, VERTICES, "n in Nat; sample(k in Int) := Power(alternative(s[k]), n)"]

ONE_BUMP = {
    **LINE,
    "m": 1,
    "q": 1,
    "a": "1/8",
    "cell": "(floor(x) for x in Real)",
    "outside": "(1/2 for x in Real)",
}
ONE_CELL = {**ONE_BUMP, "mu": "Dirac(1)"}
OPPOSITE = {"j": 1, "u": "(1 for i in Int)", "v": "(-1 for i in Int)"}
SEGMENT = {"m": 1, "N": 2, "s": "(2*k - 3 for k in Int for j in Int)", "flip": "(3 - k for j in Int for k in Int)"}

flip_sum = lemma(
    "assouad.flip-sum",
    "sum(f[flip[j, k]] for k in 1..N) = sum(f[k] for k in 1..N)",
    given=[VERTICES, "j in 1..m"],
    proof=[
        have(
            "flip[j, flip[j, k]] = k",
            given="k in 1..N",
            proof=[have("s[flip[j, flip[j, k]], i] = s[k, i]", given="i in 1..m")],
        ),
        use("sum.involution", a=1, b="N", f="(f[k] for k in Int)", swap="flip[j]"),
    ],
    example={**SEGMENT, "j": 1},
    title="Flipping one sign permutes the cube",
)
cube_average = lemma(
    "assouad.cube-average",
    "max(f[k] for k in 1..N) >= sum(f[k] for k in 1..N)/N >= 1/4",
    given=[VERTICES, "j in 1..m; all(f[k] + f[flip[j, k]] >= 1/2 for k in 1..N)"],
    proof=[
        use(flip_sum, j="j"),
        have("sum(f[k] for k in 1..N) + sum(f[flip[j, k]] for k in 1..N) >= N/2"),
        have("sum(f[k] for k in 1..N) <= N*max(f[k] for k in 1..N)"),
    ],
    example={**SEGMENT, "j": 1},
    title="Pairing each vertex with a neighbour bounds the average",
)

regression = lemma(
    "assouad.bumps",
    """measurable(bumps(u)) and all(0 <= bumps(u, x) <= 1 for x in S)
       and markov_kernel(Coin(bumps(u, x), one(x), zero(x)) for x in S)""",
    given=[BUMPS, SIGNS],
    proof=[
        have("measurable(bumps(u)) and all(0 <= bumps(u, x) <= 1 for x in S)"),
        use("coin.kernel", w="bumps(u)", u="one", v="zero"),
    ],
    example=ONE_BUMP,
    title="Each alternative has a regression function",
)
WRONG_BITS = "sum(ind(decoded(g, j) != u[j]) for j in 1..m)"
wrong_bit_cost = lemma(
    "assouad.wrong-bit-cost",
    f"excess(alternative(u), g) >= a*q*{WRONG_BITS}",
    given=[CELLS, SIGNS, CLASSIFIER],
    proof=[
        unfold("alternative"),
        keep("excess", "risk", "joint"),
        use(regression, u="u"),
        let("best(x in S) := bumps(u, x) > 1/2", "wrong(j in Int, x in S) := cell(x) = j and (g(x) iff u[j] < 0)"),
        use(excess_risk, eta="bumps(u)", best="best"),
        have(
            "abs(2*bumps(u, x) - 1)*ind(g(x) != best(x)) >= 2*a*sum(ind(wrong(j, x)) for j in 1..m)",
            given="x in S",
            proof=[
                have("sum(ind(wrong(j, x)) for j in 1..m) = 0", given="not 1 <= cell(x) <= m"),
                have(
                    "sum(ind(wrong(j, x)) for j in 1..m) = ind(wrong(cell(x), x))",
                    given="1 <= cell(x) <= m",
                    using=[use("sum.single", f="(ind(wrong(j, x)) for j in Int)", a=1, b="m", j="cell(x)")],
                ),
                cases("1 <= cell(x) <= m"),
            ],
        ),
        keep("bumps", "best"),
        have(
            """E[abs(2*bumps(u, x) - 1)*ind(g(x) != best(x)) for x ~ mu]
               >= 2*a*E[sum(ind(wrong(j, x)) for j in 1..m) for x ~ mu]"""
        ),
        have(
            "2*P(wrong(j, x) for x ~ mu) >= q*ind(decoded(g, j) != u[j])",
            given="j in 1..m",
            proof=[
                have("P(wrong(j, x) for x ~ mu) = P(cell(x) = j and g(x) for x ~ mu)", given="u[j] < 0"),
                have(
                    "P(wrong(j, x) for x ~ mu) = P(cell(x) = j for x ~ mu) - P(cell(x) = j and g(x) for x ~ mu)",
                    given="u[j] >= 0",
                ),
                cases("u[j] < 0"),
            ],
        ),
        have(f"2*E[sum(ind(wrong(j, x)) for j in 1..m) for x ~ mu] >= q*{WRONG_BITS}"),
    ],
    example=ONE_CELL,
    title="Each wrongly decoded sign costs a*q",
)

log_odds = lemma(
    "assouad.log-odds",
    "2*sign*a*log(r) = kl(1/2 + a, 1/2 - a)",
    given="0 < a <= 1/4; sign = 1 or sign = -1; r*(1/2 - sign*a) = 1/2 + sign*a",
    proof=[cases("sign = 1"), have("r = (1/2 + sign*a)/(1/2 - sign*a)")],
    title="Between mirrored coins the divergence is the same in either order",
)
kl_one_draw = lemma(
    "assouad.kl-one-draw",
    "KL(alternative(u), alternative(v)) = q*kl(1/2 + a, 1/2 - a)",
    given=[CELLS, NEIGHBOURS],
    proof=[
        unfold("alternative"),
        keep("joint"),
        use(regression, u="u"),
        use(regression, u="v"),
        have("bumps(v, x) = bumps(u, x)", given="x in S; cell(x) != j"),
        have("bumps(u, x) = 1/2 + u[j]*a and bumps(v, x) = 1/2 - u[j]*a", given="x in S; cell(x) = j"),
        keep("bumps"),
        obtain("r", "1/3 <= r <= 3 and r*(1/2 - u[j]*a) = 1/2 + u[j]*a", proof=[take("(1/2 + u[j]*a)/(1/2 - u[j]*a)")]),
        let("ratio(z in T) := ite(cell(X(z)) = j, ite(Y(z), r, 1/r), 1)"),
        have("measurable(ratio) and all(0 < ratio(z) <= 3 and abs(ratio(z)*log(ratio(z))) <= 6 for z in T)"),
        have("ratio(one(x)) = ite(cell(x) = j, r, 1) and ratio(zero(x)) = ite(cell(x) = j, 1/r, 1)", given="x in S"),
        keep("ratio"),
        have(
            "P(B(z) for z ~ joint(mu, bumps(u))) = E[ratio(z)*ind(B(z)) for z ~ joint(mu, bumps(v))]",
            given="B in Set(T); measurable(B)",
            proof=[
                use(joint_expectation, eta="bumps(u)", f="(ind(B(z)) for z in T)", M=1),
                use(joint_expectation, eta="bumps(v)", f="(ratio(z)*ind(B(z)) for z in T)", M=3),
                have(
                    """(bumps(u, x)*ind(B(one(x))) + (1 - bumps(u, x))*ind(B(zero(x))) for x in S)
                      = (bumps(v, x)*(ratio(one(x))*ind(B(one(x))))
                         + (1 - bumps(v, x))*(ratio(zero(x))*ind(B(zero(x)))) for x in S)""",
                    proof=[
                        have(
                            """bumps(u, x) = bumps(v, x)*ratio(one(x))
                               and 1 - bumps(u, x) = (1 - bumps(v, x))*ratio(zero(x))""",
                            given="x in S",
                            proof=[cases("cell(x) = j")],
                        )
                    ],
                ),
            ],
        ),
        have(
            "is_density(ratio, joint(mu, bumps(u)), joint(mu, bumps(v)))",
            proof=[use(joint_expectation, eta="bumps(v)", f="ratio", M=3), unfold("is_density")],
        ),
        use(joint_expectation, eta="bumps(v)", f="(ratio(z)*log(ratio(z)) for z in T)", M=6),
        use("kl.by-density", f="ratio", mu="joint(mu, bumps(u))", nu="joint(mu, bumps(v))"),
        have(
            """bumps(v, x)*(ratio(one(x))*log(ratio(one(x)))) + (1 - bumps(v, x))*(ratio(zero(x))*log(ratio(zero(x))))
               = 2*u[j]*a*log(r)*ind(cell(x) = j)""",
            given="x in S",
            proof=[unfold("ratio"), cases("cell(x) = j")],
        ),
        use(
            "expect.same",
            mu="mu",
            f="""(bumps(v, x)*(ratio(one(x))*log(ratio(one(x))))
                 + (1 - bumps(v, x))*(ratio(zero(x))*log(ratio(zero(x)))) for x in S)""",
            g="(2*u[j]*a*log(r)*ind(cell(x) = j) for x in S)",
        ),
        have("E[2*u[j]*a*log(r)*ind(cell(x) = j) for x ~ mu] = 2*u[j]*a*log(r)*q"),
        use(log_odds, sign="u[j]", r="r"),
    ],
    example={**ONE_CELL, **OPPOSITE},
    title="One draw tells neighbours apart only inside their cell",
)
sample_tv = lemma(
    "assouad.sample-tv",
    """KL(Power(alternative(u), n), Power(alternative(v), n)) <= 32*n*q*a^2
       and TV(Power(alternative(u), n), Power(alternative(v), n)) <= sqrt(16*n*q*a^2) = 4*a*sqrt(n*q)""",
    given=[CELLS, NEIGHBOURS, "n in Nat"],
    proof=[
        keep("alternative"),
        use(kl_one_draw, j="j"),
        use(kl_32, a="a"),
        use(kl_additive, mu="alternative(u)", nu="alternative(v)"),
        use(pinsker, mu="Power(alternative(u), n)", nu="Power(alternative(v), n)"),
    ],
    example={**ONE_CELL, **OPPOSITE},
    title="How far apart the samples of neighbours are",
)
threshold = lemma("assouad.testing-threshold", "4*a*sqrt(n*q) <= 1/2", given="n >= 0; q >= 0; a >= 0; n*q*a^2 <= 1/64")
