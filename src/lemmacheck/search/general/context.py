"""What is known at one point of a proof."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Effort, attempt
from lemmacheck.search.general.rules import Rule, is_quantified, leaves, rules_of, unknowns
from lemmacheck.search.steps import (
    assume,
    certain_part,
    chosen,
    conditions,
    counterexample,
    detach,
    lemma,
    parts,
    rewrite,
    right,
    smt,
    unfolding,
)
from lemmacheck.syntax.build import conj, negation
from lemmacheck.syntax.sorts import BOOL, Sort
from lemmacheck.syntax.terms import Operand, Term, fresh

FULL, LIGHT, FACTS, BARE = 2, 1, 0, -3
"""How much a goal may be worked on: with every tactic, with the direct ones, or from facts about its leaves.

A check made on behalf of a goal with no more than `FACTS` gets one less, down to `BARE`: only what is stated.
"""


class Context:
    """Immutable. A proof "in" a context assumes only what the context's facts assume."""

    def __init__(self, effort: Effort) -> None:
        self.effort, self.fuel = effort, FULL
        self.facts: dict[Term, Proof] = {}
        self.rules: tuple[Rule, ...] = ()
        self.assumptions: frozenset[Term] = frozenset()
        self.variables: frozenset[Term] = frozenset()
        self.memory: dict[object, Any] = {}
        self.folded: frozenset[str] = frozenset()
        """The user's definitions that are not unfolded unasked."""
        self._outer: tuple[Context, Term] | None = None

    def having(self, *facts: Proof) -> Context:
        pending = [part for fact in facts for part in parts(fact) if part.formula not in self.facts]
        if not pending:
            return self
        key = ("having", self.fuel, *((fact.formula, fact.assumptions) for fact in pending))
        if key not in self.memory:
            child = self.memory[key] = copy(self)
            child.facts, child.memory = dict(self.facts), {}
            for fact in pending:
                if fact.formula not in child.facts:
                    pending += (part for more in child._take(fact) for part in parts(more))
        known: Context = self.memory[key]
        return known

    def _take(self, fact: Proof) -> list[Proof]:
        """Adds a fact, and returns those that it unpacks into."""
        formula = fact.formula
        self.facts[formula] = fact
        self.assumptions |= fact.assumptions
        self.variables = self.variables.union(formula.free, *(a.free for a in fact.assumptions))
        inner = formula.args[0] if formula.op == "not" else formula
        if self.unfolds(inner) or (formula.op == "not" and inner.op == "exists"):
            equation = unfolding(inner)
            return [rewrite(right(equation) if inner is formula else negation(right(equation)), fact, equation)]
        if formula.op == "almost" and (sure := attempt(certain_part, fact)):
            return [sure]
        if formula.op == "exists":
            return [found[1]] if (found := attempt(chosen, fact)) else []
        if formula.op == "not" and inner.op == "forall":
            return [denial] if (denial := attempt(counterexample, fact)) else []
        if formula.op == "not" and inner.op in ("not", "implies"):
            denied = inner.args[0] if inner.op == "not" else conj([inner.args[0], negation(inner.args[1])])
            return [smt(denied, fact)]
        if formula.op == "forall" or (formula.op in ("implies", "eq") and is_quantified(formula)):
            known = {rule.key for rule in self.rules}
            self.rules += tuple(r for r in rules_of(fact) if r.conclusion not in self.facts and r.key not in known)
        return []

    def unfolds(self, term: Term) -> bool:
        return term.op == "call" and term.data[0].name not in self.folded

    def keeping(self, names: Iterable[str]) -> Context:
        child = copy(self)
        child.folded, child.memory = self.folded.union(names), {}
        return child

    def assuming(self, formula: Term) -> Context:
        return self.having(assume(formula))

    def supposing(self, condition: Term, tactic: Callable[[Context], Proof]) -> Proof:
        """That `condition` implies what the tactic proves."""
        return Proof("discharge", [tactic(self.assuming(condition))], condition)

    def using(self, rules: Iterable[Rule]) -> Context:
        child = copy(self)
        child.rules, child.memory = (*self.rules, *rules), {}
        return child

    def under(self, outer: Context, x: Term) -> Context:
        """Marks this as `outer` seen from under a binder of `x`."""
        if self is not outer:
            self._outer = (outer, x)
        return self

    def home(self, *terms: Term) -> Context:
        """The outermost context in which the terms make sense. What is learnt of them there is learnt once."""
        if self._outer is None or any(self._outer[1] in t.free for t in terms):
            return self
        return self._outer[0].home(*terms).with_fuel(self.fuel)

    def knowing(self, variables: Iterable[Term]) -> Context:
        """The same context, in which these variables are taken."""
        child = copy(self)
        child.variables, child.memory = self.variables.union(variables), {}
        return child

    def with_fuel(self, fuel: int) -> Context:
        if fuel >= self.fuel:
            return self
        child = copy(self)
        child.fuel = fuel
        return child

    @property
    def light(self) -> Context:
        return self.with_fuel(LIGHT)

    def fresh(self, name: str, sort: Sort, *terms: Term) -> Term:
        return fresh(name or "x", sort, self.variables.union(*(t.free for t in terms)))

    def of_kind(self, op: str) -> list[Proof]:
        return [fact for formula, fact in self.facts.items() if formula.op == op]

    def recall(self, key: object) -> Proof | None:
        """A proof filed under `key`, in this context or any other, whose assumptions hold here."""
        if isinstance(key, Term) and key.sort is BOOL and key in self.facts:
            return self.facts[key]
        return next((p for p in self.effort.memory.get(("shown", key), ()) if p.assumptions <= self.assumptions), None)

    def remember(self, key: object, proof: Proof) -> Proof:
        self.effort.memory.setdefault(("shown", key), []).append(proof)
        return proof

    def prove(self, goal: Term) -> Proof:
        from lemmacheck.search.general.logic import prove

        return prove(self, goal)

    def check(self, goal: Term, work: int = 600, fuel: int = FACTS) -> Proof | None:
        """A proof, if one comes cheaply."""

        if not leaves(goal) and goal.free and fuel <= FACTS and not any(self._links(f, goal) for f in self.facts):
            fuel = BARE

        def limited() -> Proof:
            with self.effort.within(work * (1 + 2 * self.effort.level)), self.effort.at_level(0):
                return self.with_fuel(min(fuel, self.fuel - (self.fuel <= FACTS))).prove(goal)

        return self.recall(goal) or attempt(limited)

    def _links(self, fact: Term, goal: Term) -> bool:
        """Whether a fact ties a variable of the goal to some leaf."""
        return bool(leaves(fact)) and not goal.free.isdisjoint(unknowns(fact))

    def use(self, name: str, /, *facts: Proof, **values: Operand) -> Proof:
        """The conclusion of a library lemma, with its conditions taken from `facts` or else proved."""
        return self.apply(lemma(name, **values), *facts)

    def apply(self, rule: Proof, *facts: Proof) -> Proof:
        given = {part.formula: part for fact in facts for part in parts(fact)}
        return detach(rule, *(given.get(c) or self.light.prove(c) for c in conditions(rule)))
