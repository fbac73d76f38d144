"""Assouad's bound, part 1: how well two laws can be told apart."""

from lemmacheck import cases, have, lemma, use

LAWS = "S in Space; mu, nu in Law(S)"
EVENT = "B in Set(S); measurable(B)"
COINS = "0 <= p <= 1; 0 < r < 1"
SMALL = "0 < a <= 1/4"
SAME_LAW = {"mu": "Normal(0, 1)", "nu": "Normal(0, 1)"}
SAME_DENSITY = use("kl.same", mu="mu")

tv_testing = lemma(
    "assouad.tv-testing",
    """P(not B(x) for x ~ mu) + P(B(x) for x ~ nu)
       = 1 - (P(B(x) for x ~ mu) - P(B(x) for x ~ nu))
       >= 1 - TV(mu, nu)""",
    given=[LAWS, EVENT],
    using=["tv.upper"],
    example={**SAME_LAW, "B": "(x > 0 for x in Real)"},
    title="The two errors of any test add up to at least 1 - TV",
)
pair_error = lemma(
    "assouad.pair-error",
    "(P(not B(x) for x ~ mu) + P(B(x) for x ~ nu))/2 >= 1/4",
    given=[LAWS, EVENT, "TV(mu, nu) <= 1/2"],
    using=[tv_testing],
    example={**SAME_LAW, "B": "(x > 0 for x in Real)"},
    example_proof=[use("tv.least", mu="mu", nu="nu", c=0)],
    title="Between close laws, a test errs a quarter of the time",
)

lemma("assouad.log-linear", "log(u) <= u - 1", given="u > 0")
bernoulli_kl = lemma(
    "assouad.bernoulli-kl",
    "kl(p, r) <= (p - r)^2/(r*(1 - r))",
    given=COINS,
    title="Two coins: KL is at most chi-square",
)
lemma(
    "assouad.bernoulli-kl-endpoint",
    "kl(p, r) <= (p - r)^2/(r*(1 - r))",
    given="0 <= p <= 1; 0 <= r <= 1",
    expect="undefined",
    title="The second coin must not be certain",
)
lemma(
    "assouad.bernoulli-kl-plain-log",
    "p*log(p/r) + (1 - p)*log((1 - p)/(1 - r)) <= (p - r)^2/(r*(1 - r))",
    given=COINS,
    expect="undefined",
    title="A certain first coin needs the convention 0 log 0 = 0",
)
kl_32 = lemma(
    "assouad.kl-32",
    "kl(1/2 + a, 1/2 - a) <= (2*a)^2/((1/2 - a)*(1/2 + a)) <= 32*a^2",
    given=SMALL,
    using=[bernoulli_kl],
)
lemma("assouad.kl-best-constants.chi-square", "4*a^2/(1/4 - a^2) <= 64/3*a^2", given=SMALL)
lemma("assouad.kl-best-constants.divergence", "kl(1/2 + a, 1/2 - a) <= 8*log(3)*a^2", given=SMALL)
lemma(
    "assouad.kl-best-constants.attained",
    "4*a^2/(1/4 - a^2) = 64/3*a^2 and kl(1/2 + a, 1/2 - a) = 8*log(3)*a^2",
    given="a = 1/4",
)

pinsker_bernoulli = lemma(
    "assouad.pinsker-bernoulli", "2*(p - r)^2 <= kl(p, r)", given=COINS, title="Pinsker's inequality for two coins"
)
pinsker = lemma(
    "assouad.pinsker",
    "TV(mu, nu) <= sqrt(KL(mu, nu)/2)",
    given=[LAWS, "finite_KL(mu, nu)"],
    proof=[
        use("kl.nonnegative", mu="mu", nu="nu"),
        have(
            "2*(P(B(x) for x ~ mu) - P(B(x) for x ~ nu))^2 <= KL(mu, nu)",
            given=EVENT,
            proof=[use("kl.event", B="B"), cases("0 < P(B(x) for x ~ nu) < 1")],
            using=[pinsker_bernoulli],
        ),
        use("tv.least", c="sqrt(KL(mu, nu)/2)"),
    ],
    example=SAME_LAW,
    example_proof=[SAME_DENSITY],
    title="Pinsker's inequality",
)
kl_additive = lemma(
    "assouad.kl-additive",
    "KL(Power(mu, n), Power(nu, n)) = n*KL(mu, nu)",
    given=[LAWS, "n in Nat", "finite_KL(mu, nu)"],
    using=["kl-additive"],
    example={**SAME_LAW, "n": 2},
    example_proof=[SAME_DENSITY],
    title="Divergence adds over independent draws (cited)",
)
