"""Quantifiers."""

from lemmacheck.outline import have, lemma, suppose_not, unfold, use

P = "p in S -> Bool"
lemma(
    "forall.counterexample",
    "not p(some(not p(x) for x in S))",
    given=[P, "not all(p(x) for x in S)"],
    proof=[
        suppose_not(),
        have("p(y)", given="y in S", proof=[suppose_not(), use("choice", p="(not p(x) for x in S)", x="y")]),
    ],
)
lemma("true", "c iff true", given="c in Bool; c")
lemma("exists.intro", "any(p(y) for y in S)", given=[P, "x in S", "p(x)"], proof=[unfold("exists")])
lemma(
    "exists.elim",
    "p(some(p))",
    given=[P, "any(p(x) for x in S)"],
    proof=[unfold("exists"), use("choice", p="p", x="some(not not p(x) for x in S)")],
)
