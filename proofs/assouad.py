"""Assouad's lower bound for classification."""

from lemmacheck import lemma

bernoulli_kl = lemma("assouad.bernoulli-kl", "kl(p, r) <= (p - r)^2/(r*(1 - r))", given=["0 <= p <= 1", "0 < r < 1"])
lemma(
    "assouad.kl-32",
    "kl(1/2 + a, 1/2 - a) <= (2*a)^2/((1/2 - a)*(1/2 + a)) <= 32*a^2",
    given=["0 < a <= 1/4"],
    using=[bernoulli_kl],
)
