"""How often a random rule cuts each coordinate: a Chernoff bound that needs no independence.

`H[l]` is the history before level `l`. It may live in any space, so it stands for any sigma-field.
"""

from lemmacheck import have, induction, keep, lemma, unfold, use

HISTORY = "T in Space; H in Int -> Random(T); L in Nat"
ONE_COORDINATE = [
    HISTORY,
    "I in Int -> Random; 0 < p <= 1; N := sum(I[l] for l in 1..L)",
    "all(I[l] in {0, 1} for l in 1..L)",
    "all(determined(I[k], H[l]) for l in 1..L for k in 1..l - 1)",
    "all(P(I[l] = 1 given H[l]) >= p for l in 1..L)",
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
    title="A coordinate rarely gets less than half of its share of the cuts",
)
