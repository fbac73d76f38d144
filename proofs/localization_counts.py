"""How often a random rule cuts each coordinate: a Chernoff bound that needs no independence.

`H[l]` is the history before level `l`. It may live in any space, so it stands for any sigma-field.
"""

from lemmacheck import have, induction, lemma, unfold, use

HISTORY = "T in Space; H in Int -> Random(T); L in Nat"
ONE_COORDINATE = [
    HISTORY,
    "I in Int -> Random; 0 < p <= 1; N := sum(I[l] for l in 1..L)",
    "all(I[l] in {0, 1} for l in 1..L)",
    "all(determined(I[k], H[l]) for l in 1..L for k in 1..l - 1)",
    "all(P(I[l] = 1 given H[l]) >= p for l in 1..L)",
]

# The hypotheses hold for a rule that cuts at every level.
SURE = {"P": "Uniform(0, 1)", "T": "Real"}
EACH_LEVEL = {**SURE, "L": 2, "p": "1/2", "H": "(u for l in Int for u in Real)", "I": "(1 for l in Int for u in Real)"}
ALWAYS = {**EACH_LEVEL, "d": 2, "p": "(1/2 for j in Int)", "I": "(1 for l, j in Int for u in Real)"}
ALWAYS_CUT = [
    use("regression.constant", mu="P", Z="(u for u in Real)", c="ind(1 = 1)"),
    use("determined.constant", mu="P", Z="(u for u in Real)", c="1"),
]

one_step = lemma(
    "localization.one-step-mgf",
    "E[exp(-s*I) given H] <= 1 - p + p*exp(-s)",
    given="T in Space; H in Random(T); I in Random; s > 0; I in {0, 1}; P(I = 1 given H) >= p",
    proof=[
        use("regression.same", mu="ℙ", Z="H", Y="exp(-s*I)", W="(exp(-s) - 1)*ind(I = 1) + 1"),
        use("regression.linear", mu="ℙ", Z="H", c="exp(-s) - 1", Y="ind(I = 1)", W="1"),
        use("regression.constant", mu="ℙ", Z="H", c="1"),
    ],
    example={**SURE, "s": 1, "p": "1/2", "H": "(u for u in Real)", "I": "(1 for u in Real)"},
    example_proof=ALWAYS_CUT,
    title="One level lowers the moment generating function",
)
PAST = "exp(-s*sum(I[l] for l in 1..L))"
iterated = lemma(
    "localization.iterated-mgf",
    "E[exp(-s*N)] <= (1 - p + p*exp(-s))^L",
    given=[ONE_COORDINATE, "s > 0"],
    proof=[
        unfold("N"),
        induction("L"),
        use("determined.sum", mu="ℙ", Z="H[L + 1]", f="(I[l] for l in Int)", a="1", b="L"),
        use("determined.compose", mu="ℙ", Z="H[L + 1]", V="sum(I[l] for l in 1..L)", f="(exp(-s*u) for u in Real)"),
        use(one_step, H="H[L + 1]", I="I[L + 1]"),
        use("regression.product", mu="ℙ", Z="H[L + 1]", W=PAST, Y="exp(-s*I[L + 1])"),
        have(f"E[{PAST}*E[exp(-s*I[L + 1]) given H[L + 1]]] <= (1 - p + p*exp(-s))*E[{PAST}]"),
        use("expect.same", mu="ℙ", f="exp(-s*sum(I[l] for l in 1..L + 1))", g=f"{PAST}*exp(-s*I[L + 1])"),
    ],
    example={**EACH_LEVEL, "s": 1},
    example_proof=ALWAYS_CUT,
    title="The moment generating function of a split count",
)
markov = lemma(
    "localization.markov-step.bound",
    "P(N <= t) <= exp(s*t)*E[exp(-s*N)]",
    given="N in Random; s > 0",
    title="Markov's inequality for the lower tail",
)
lemma("localization.markov-step.log-two", "1 - p + p*exp(-log(2)) = 1 - p/2", title="The choice s = log 2")
lemma("localization.exp-linear", "1 - u <= exp(-u)", title="The exponential lies above its tangent")
lemma("localization.chernoff-chain.constant", "(1 - log(2))/2 > 1/8", title="The constant in the exponent")
chain = lemma(
    "localization.chernoff-chain.bound",
    "exp(log(2)*p*L/2)*(1 - p/2)^L <= exp(-p*L*(1 - log(2))/2) <= exp(-p*L/8)",
    given="0 < p <= 1; L in Nat",
    title="From the moment generating function to the exponent",
)
tail = lemma(
    "localization.split-count-tail",
    "P(N <= p*L/2) <= exp(-p*L/8)",
    given=ONE_COORDINATE,
    proof=[
        unfold("N"),
        have("integrable(exp(-log(2)*sum(I[l] for l in 1..L)))"),
        use(iterated, s="log(2)"),
        use(markov, N="sum(I[l] for l in 1..L)", s="log(2)", t="p*L/2"),
        use(chain, p="p"),
        have("(1 - p + p*exp(-log(2)))^L = (1 - p/2)^L"),
    ],
    example=EACH_LEVEL,
    example_proof=ALWAYS_CUT,
    title="A coordinate rarely gets less than half of its share of the cuts",
)

ADAPTED = [
    HISTORY,
    "d in Nat; I in Int -> Int -> Random; p in Int -> Real; all(0 < p[j] <= 1 for j in 1..d)",
    "N(j in Int) := sum(I[l, j] for l in 1..L)",
    "all(I[l, j] in {0, 1} for j in 1..d for l in 1..L)",
    "all(determined(I[k, j], H[l]) for j in 1..d for l in 1..L for k in 1..l - 1)",
    "all(P(I[l, j] = 1 given H[l]) >= p[j] for j in 1..d for l in 1..L)",
]
each_tail = lemma(
    "localization.starved",
    "P(N(j) < p[j]*L/2) <= exp(-p[j]*L/8)",
    given=[ADAPTED, "j in 1..d"],
    proof=[
        use(tail, I="(I[l, j] for l in Int)", p="p[j]"),
        have("P(N(j) < p[j]*L/2) <= P(N(j) <= p[j]*L/2)"),
    ],
    example={**ALWAYS, "j": 1},
    example_proof=ALWAYS_CUT,
    title="The same for each coordinate of a path",
)
union = lemma(
    "localization.union-bound.finite",
    "P(any(N(j) < p[j]*L/2 for j in 1..d)) <= sum(exp(-p[j]*L/8) for j in 1..d)",
    given=ADAPTED,
    proof=[
        have("P(N(i) < p[i]*L/2) <= exp(-p[i]*L/8)", given="i in 1..d", using=[use(each_tail, j="i")]),
        use("expect.union-bound", mu="ℙ", a="1", b="d", p="(N(j) < p[j]*L/2 for j in Int)"),
    ],
    example=ALWAYS,
    example_proof=ALWAYS_CUT,
    title="Every coordinate gets half of its share, but for an exponentially small probability",
)
union_limit = lemma(
    "localization.union-bound.limit",
    "limit(sum(exp(-p[j]*L/8) for j in 1..d) for L in Nat) = 0",
    given="d in Nat; all(p[j] > 0 for j in 1..d)",
    proof=[have("tends((exp(-p[j]*floor(t)/8) for t in Real), 0)", given="j in 1..d", proof=[have("p[j] > 0")])],
    title="That probability vanishes with the depth",
)
