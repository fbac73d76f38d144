"""What a statement says: the formula that each verdict requires a theorem of."""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from lemmacheck.errors import Rejected
from lemmacheck.kernel.definedness import defined, holds, plain, unfolded
from lemmacheck.syntax.build import between, builtin, conj, conjuncts, disj, exists, forall, implies, le, lt, negation
from lemmacheck.syntax.elaborate import AMBIENT
from lemmacheck.syntax.sorts import Sort
from lemmacheck.syntax.statement import RATES, Statement
from lemmacheck.syntax.terms import TRUE, Term, lam, opened, ordered, substitute, substitute_sorts, var

CONSTANT = var("C#0")
"""The constant that a rate claims to exist."""
TIME = var("t#0")
"""The parameter of a path that refutes a rate."""


class Witness(NamedTuple):
    """A space for each abstract sort, and a term for each variable."""

    values: Mapping[Term, Term]
    sorts: Mapping[Sort, Sort] = {}

    def into(self, term: Term) -> Term:
        values = {substitute_sorts(v, self.sorts): t for v, t in self.values.items()}
        if len(values) < len(self.values):
            raise Rejected("a witness gives one variable two values")
        return substitute(substitute_sorts(term, self.sorts), values)


def _bounds(link: Term) -> list[tuple[Term, Term]]:
    """The pairs `(a, b)` for which a rate says that `a` is at most a constant times `b`."""
    a, b = map(plain, link.args)
    return {"lesssim": [(a, b)], "gtrsim": [(b, a)], "asymp": [(a, b), (b, a)]}[link.op]


def _possible(link: Term) -> Term:
    """That a link which has a value holds at this point for some constant. Only then does the next need a value."""
    return conj(disj([lt(0, b), le(a, 0)]) for a, b in _bounds(link)) if link.op in RATES else plain(link)


def _finite(term: Term, random: frozenset[Term]) -> Term:
    """That each expectation in `term` which involves one of the variables `random` is finite."""
    if term.free.isdisjoint(random):
        return TRUE
    if term.op == "call":
        return _finite(unfolded(term), random)
    parts = []
    for arg in term.args:
        x, body = opened(arg, term.free | random) if arg.op == "lam" else (arg, arg)
        inner = _finite(body, random)
        if arg is body or x not in inner.free:
            parts.append(inner)
        elif term.op in ("sum", "prod", "maximum"):
            parts.append(forall(x, implies(between(term.args[1], x, term.args[2]), inner)))
        elif term.op in ("sup", "area"):
            parts.append(forall(x, implies(term.args[1](x), inner)))
        elif (term.op, body.op) in (("forall", "implies"), ("exists", "and")):
            parts += [forall(x, _finite(body.args[0], random)), forall(x, implies(body.args[0], inner))]
        elif term.op in ("forall", "exists"):
            parts.append(forall(x, inner))
        elif term.op in ("lim", "tends", "grows", "eventually"):
            parts.append(builtin("eventually", lam(x, inner)))
    if term.op in ("expect", "regression") and term.args[0] is AMBIENT and not term.args[1].free.isdisjoint(random):
        parts.append(builtin("integrable", *term.args[:2]))
    return conj(parts)


class Meaning:
    """The parts of a statement, with definedness, finiteness and hidden constants spelled out."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.hidden: list[Term] = []
        """The constants hidden in the hypotheses."""
        written = [*statement.given, statement.claim]
        self.assumed = conj(_finite(plain(formula), statement.random) for formula in written)
        """The expectations assumed finite."""
        self.premise = conj([*(self._hypothesis(c) for h in statement.given for c in conjuncts(h)), self.assumed])
        links = conjuncts(statement.claim)
        self.has_value = plain(defined(statement.claim))
        self.claim = plain(statement.claim)
        self.conclusion = holds(statement.claim)
        if statement.is_rate:
            self.has_value = TRUE
            for link in reversed(links):
                self.has_value = conj([plain(defined(link)), implies(_possible(link), self.has_value)])
            self.claim = conj(map(self._claimed, links))
            self.conclusion = conj([self.has_value, self.claim])

    def _hypothesis(self, link: Term) -> Term:
        if link.op not in RATES:
            return holds(link)
        parts = [plain(defined(link))]
        for a, b in _bounds(link):
            self.hidden.append(var(f"K{len(self.hidden) + 1}#0"))
            parts += [lt(0, self.hidden[-1]), le(a, self.hidden[-1] * b)]
        return conj(parts)

    def _claimed(self, link: Term) -> Term:
        return conj(le(a, CONSTANT * b) for a, b in _bounds(link)) if link.op in RATES else plain(link)

    @property
    def proved(self) -> Term:
        formula = implies(self.premise, self.conclusion)
        if not self.statement.is_rate:
            return formula
        varying = ordered(formula.free - {CONSTANT, *self.hidden, *self.statement.constants})
        return exists(CONSTANT, reduce(lambda body, x: forall(x, body), reversed(varying), formula))

    @property
    def vacuous(self) -> Term:
        return negation(self.premise)

    def at(self, witness: Witness, verdict: str) -> Term:
        """That the witness satisfies the hypotheses, and leaves the claim `refuted` or `undefined` if that is asked."""
        for table, kind in ((witness.values, Term), (witness.sorts, Sort)):
            if not all(isinstance(part, kind) for pair in table.items() for part in pair):
                raise Rejected("a witness has terms for variables, and sorts for sorts")
        outcome = {"refuted": conj([self.has_value, negation(self.claim)]), "undefined": negation(self.has_value)}
        formula = conj([self.premise, outcome.get(verdict, TRUE)])
        if not formula.free - {CONSTANT} <= witness.values.keys() or CONSTANT in witness.values:
            raise Rejected("a witness gives a value to each variable of the statement")
        along_path = self.statement.is_rate and verdict == "refuted"
        fixed = {*self.hidden, *self.statement.constants}
        if any(t.free - ({TIME} if along_path and v not in fixed else set()) for v, t in witness.values.items()):
            raise Rejected("the values of a witness are closed terms")
        exist = conj(plain(defined(t)) for t in witness.values.values())
        formula = conj([exist, plain(witness.into(formula))])
        return builtin("eventually", lam(TIME, formula)) if along_path else formula
