"""Goals that hold almost surely or eventually: proved at one point, from all that is known to hold in the same way."""

from collections.abc import Callable, Sequence

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import attempt
from lemmacheck.search.general.context import Context
from lemmacheck.search.steps import assume, closed_over, detach, lemma
from lemmacheck.syntax.build import conjuncts
from lemmacheck.syntax.terms import TRUE, Term, lam, make

SUPPORTS: list[Callable[[Context, Term], Sequence[Proof]]] = []
"""Each gives more facts that hold almost surely under a law."""


class Typical:
    """A point `x`, and a context in which each of `facts`, all `almost` or all `eventually`, holds at it."""

    def __init__(self, context: Context, name: str, frame: dict[str, Term], x: Term, facts: Sequence[Proof]) -> None:
        self.name, self.frame, self.x, self._outer = name, frame, x, context.assumptions
        self._facts = {fact.formula.args[-1](x): fact for fact in facts}
        self.context = context.having(*map(assume, self._facts))

    def closed(self, proof: Proof) -> Proof:
        """That what was proved at the point holds almost surely, or eventually."""
        needed = proof.assumptions - self._outer
        used = [c for c in self._facts if not needed.isdisjoint(conjuncts(c))]
        goal = lam(self.x, proof.formula)
        if not used:
            return detach(lemma(f"{self.name}.always", **self.frame, p=goal), closed_over([self.x], TRUE, proof))
        condition, fact = used[0], self._facts[used[0]]
        for other in used[1:]:
            rule = lemma(f"{self.name}.and", **self.frame, p=lam(self.x, condition), q=lam(self.x, other))
            condition, fact = make("and", condition, other), detach(rule, fact, self._facts[other])
        rule = lemma(f"{self.name}.weaken", **self.frame, p=lam(self.x, condition), q=goal)
        return detach(rule, fact, closed_over([self.x], condition, proof))


def almost_surely(context: Context, law: Term, *terms: Term, name: str = "") -> Typical:
    key = ("almost", law)
    if key not in context.memory:
        context.memory[key] = facts = [f for f in context.of_kind("almost") if f.formula.args[0] is law]
        facts += [f for find in SUPPORTS for f in attempt(find, context, law) or ()]
    x = context.fresh(name or "ω", law.sort.args[0], law, *terms)
    return Typical(context, "almost", {"mu": law}, x, context.memory[key])


def almost(context: Context, goal: Term) -> Proof:
    law, predicate = goal.args
    point = almost_surely(context, law, predicate, name=predicate.hint)
    return point.closed(point.context.prove(predicate(point.x)))
