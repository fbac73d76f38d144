"""A statement: hypotheses and a claim, as written."""

from collections.abc import Sequence
from typing import NamedTuple

from lemmacheck.errors import InputError
from lemmacheck.syntax.build import builtin, conjuncts
from lemmacheck.syntax.printer import SIGNS
from lemmacheck.syntax.scope import Scope
from lemmacheck.syntax.terms import Term, make, ordered, subterms

RATES = ("lesssim", "gtrsim", "asymp")


class Statement(NamedTuple):
    given: tuple[Term, ...]
    claim: Term
    constants: frozenset[Term] = frozenset()
    """Variables on which hidden constants may depend."""
    random: frozenset[Term] = frozenset()
    """Random variables whose written expectations are assumed finite."""

    @property
    def variables(self) -> list[Term]:
        return ordered(self.claim.free.union(*(h.free for h in self.given)))

    @property
    def is_rate(self) -> bool:
        return any(link.op in RATES for link in conjuncts(self.claim))


def read_statement(claim: str, given: Sequence[str] = (), scope: Scope | None = None) -> Statement:
    scope = scope or Scope()
    hypotheses = scope.hypotheses(given)
    formula = scope.formula(claim)
    for text, whole in zip([*given, claim], [*hypotheses, formula]):
        inside = [a for link in conjuncts(whole) for a in (link.args if link.op in RATES else [link])]
        if any(t.op in RATES for t in _unfolded(inside)):
            raise InputError(f"`<~`, `>~` and `~~` relate numbers in a whole hypothesis or claim, not a part: {text}")
        if any(t.op == "defined" for t in _unfolded([whole])):
            raise InputError(f"`defined` is no part of a statement, whose terms must all have values: {text}")
    for term in subterms(formula, *hypotheses):
        if term.op == "derivative":
            _check_held_fixed(term, hypotheses)
    return Statement(tuple(hypotheses), formula, frozenset(scope.constants), frozenset(scope.random))


def _unfolded(terms: Sequence[Term]) -> list[Term]:
    found = list(subterms(*terms))
    bodies = [t.data[0].body for t in found if t.op == "call"]
    return found + (_unfolded(bodies) if bodies else [])


def _check_held_fixed(derivative: Term, hypotheses: Sequence[Term]) -> None:
    function, x = derivative.args
    for link in (c for h in hypotheses for c in conjuncts(h) if c.op == "eq"):
        for one, other in (link.args, link.args[::-1]):
            if one in function.free and x in other.free and x.op == "var":
                raise InputError(
                    f"`{derivative}` holds `{one}` fixed, but a hypothesis says `{link}`; "
                    f"write `{one} := {other}` to differentiate through it"
                )


def chain_of(claim: Term) -> list[Term]:
    """The links of a claim that is written as a chain, or none."""
    links = list(claim.args) if claim.op == "and" else []
    chained = all(a.op in SIGNS for a in links) and all(a.args[1] is b.args[0] for a, b in zip(links, links[1:]))
    return links if chained else []


def ends_of(links: Sequence[Term]) -> Term | None:
    """What a chain says about its first and last terms, if its links compose."""
    ops, first, last = {link.op for link in links} - {"eq"}, links[0].args[0], links[-1].args[1]
    if links[-1].op == "about" and all(link.op == "eq" for link in links[:-1]):
        return make("about", first, *links[-1].args[1:], data=links[-1].data)
    for family in ((), ("le",), ("ge",), ("lt", "le"), ("gt", "ge"), ("asymp",)):
        if ops <= set(family):
            op = family[0] if family else "eq"
            return make(op, first, last, data=next(link.data for link in links if link.op == op))
    for rate, *weaker in (("lesssim", "lt", "le", "asymp"), ("gtrsim", "gt", "ge", "asymp")):
        if ops <= {rate, *weaker}:
            return builtin(rate, first, last)
    return None
