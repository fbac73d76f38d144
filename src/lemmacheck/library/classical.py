"""The inequalities that go by a name."""

from lemmacheck.outline import lemma

LAW = "mu in Law(S); X in S -> Real; integrable(mu, X)"
MEAN = "expect(mu, X)"
SQUARE = f"integrable((X(x) - {MEAN})^2 for x ~ mu)"
VARIANCE = f"E[(X(x) - {MEAN})^2 for x ~ mu]"


def chance(event: str) -> str:
    return f"P({event} for x ~ mu)"


lemma(
    "markov",
    f"{chance('X(x) >= t')} <= {MEAN}/t",
    given=[LAW, "almost(X(x) >= 0 for x ~ mu); t > 0"],
    title="Markov's inequality",
)
lemma(
    "chebyshev",
    f"{chance(f'abs(X(x) - {MEAN}) >= t')} <= {VARIANCE}/t^2",
    given=[LAW, SQUARE, "t > 0"],
    title="Chebyshev's inequality",
)
lemma(
    "cantelli",
    f"{chance(f'X(x) - {MEAN} >= t')} <= {VARIANCE}/({VARIANCE} + t^2)",
    given=[LAW, SQUARE, "t > 0"],
    title="Cantelli's inequality",
)
lemma(
    "chernoff",
    f"{chance('X(x) >= t')} <= exp(-s*t)*E[exp(s*X(x)) for x ~ mu]",
    given="mu in Law(S); X in S -> Real; measurable(X); integrable(exp(s*X(x)) for x ~ mu); s > 0",
    title="The Chernoff step",
)
lemma(
    "paley-zygmund",
    f"(1 - c)^2*{MEAN}^2 <= {chance(f'X(x) > c*{MEAN}')}*E[X(x)^2 for x ~ mu]",
    given=[LAW, "integrable(X(x)^2 for x ~ mu); almost(X(x) >= 0 for x ~ mu); 0 <= c <= 1"],
    title="The Paley-Zygmund inequality",
)
lemma(
    "popoviciu",
    f"{VARIANCE} <= (b - a)^2/4",
    given=[LAW, SQUARE, "almost(a <= X(x) <= b for x ~ mu)"],
    title="Popoviciu's bound on a variance",
)
lemma(
    "hoeffding-lemma",
    "E[exp(s*X(x)) for x ~ mu] <= exp(s^2*(b - a)^2/8)",
    given=[LAW, f"{MEAN} = 0; almost(a <= X(x) <= b for x ~ mu); integrable(exp(s*X(x)) for x ~ mu)"],
    title="Hoeffding's lemma",
)
lemma(
    "jensen.exp",
    f"exp({MEAN}) <= E[exp(X(x)) for x ~ mu]",
    given=[LAW, "integrable(exp(X(x)) for x ~ mu)"],
    title="Jensen's inequality for the exponential",
)
lemma(
    "jensen.log",
    f"E[log(X(x)) for x ~ mu] <= log({MEAN})",
    given=[LAW, "integrable(log(X(x)) for x ~ mu); almost(X(x) > 0 for x ~ mu)"],
    title="Jensen's inequality for the logarithm",
)

WEIGHTS = "n in Nat; p, q in Int -> Real; all(p[i] > 0 and q[i] > 0 for i in 1..n)"
lemma(
    "gibbs",
    "sum(p[i]*log(p[i]/q[i]) for i in 1..n) >= 0",
    given=[WEIGHTS, "sum(p[i] for i in 1..n) = 1; sum(q[i] for i in 1..n) = 1"],
    title="Gibbs' inequality",
)
lemma(
    "am-gm.weighted",
    "exp(sum(p[i]*log(q[i]) for i in 1..n)) <= sum(p[i]*q[i] for i in 1..n)",
    given=[WEIGHTS, "sum(p[i] for i in 1..n) = 1"],
    title="The weighted geometric mean is at most the arithmetic mean",
)
lemma("bernoulli", "1 + n*x <= (1 + x)^n", given="n in Nat; x >= -1", title="Bernoulli's inequality")
lemma(
    "young",
    "a*b <= a^p/p + b^q/q",
    given="a > 0; b > 0; p > 1; q > 1; 1/p + 1/q = 1",
    title="Young's inequality for products",
)
lemma(
    "harmonic",
    "log(n + 1) <= sum(1/k for k in 1..n) <= 1 + log(n)",
    given="n in 1..oo",
    title="The harmonic numbers",
)
lemma(
    "probability.two-failures",
    f"{chance('C(x)')} >= 1 - {chance('A(x)')} - {chance('B(x)')}",
    given=[
        "mu in Law(S); A, B, C in Set(S); almost(A(x) or B(x) or C(x) for x ~ mu)",
        *(f"integrable(ind({event}(x)) for x ~ mu)" for event in "ABC"),
    ],
    title="The union bound for two ways to fail",
)
