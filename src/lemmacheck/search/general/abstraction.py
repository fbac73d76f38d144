"""Handing a goal to the scalar prover, with each sum, expectation or other leaf standing as a variable."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Effort, Split, attempt
from lemmacheck.search.general.rules import leaves, unknowns
from lemmacheck.search.scalar.region import Region, literal_proofs
from lemmacheck.search.solver import entails
from lemmacheck.search.steps import cut, instantiate, smt
from lemmacheck.syntax.build import le, lt
from lemmacheck.syntax.sorts import BOOL
from lemmacheck.syntax.terms import Term, replace, substitute, subterms, var


def relevant(facts: Iterable[Proof], goal: Term, unknowns: Callable[[Term], frozenset[Term]] = unknowns) -> list[Proof]:
    """The facts linked to the goal by shared unknowns; all of them, if it has none."""
    pending, reached, chosen = [(f, unknowns(f.formula)) for f in facts], set(unknowns(goal)), set[Proof]()
    everything = [f for f, _ in pending]
    while linked := [(f, names) for f, names in pending if (not names or names & reached) and f not in chosen]:
        chosen.update(f for f, _ in linked)
        reached.update(*(names for _, names in linked))
    return [f for f in everything if f in chosen] if reached else everything


class Abstraction:
    """Some facts as a region. Terms that mention a variable in `keep` stay as they are."""

    def __init__(self, effort: Effort, facts: Sequence[Proof], *terms: Term, keep: Term | None = None) -> None:
        self.names: dict[Term, Term] = {}
        self._kept: dict[Term, Term] = {}
        self.facts = [part for f in facts if _is_numeric(f.formula) for part in literal_proofs(f)]
        formulas = [*terms, *(f.formula for f in self.facts)]
        for formula in formulas:
            for leaf in leaves(formula):
                if keep in leaf.free:
                    self._kept[leaf] = leaf
                else:
                    self._name(leaf)
        for term in subterms(*(replace(f, self.names) for f in formulas)):
            if term.op == "floor" and term.free and not term.loose and keep not in term.free:
                whole = self.concrete(term)
                self.facts += [smt(bound) for bound in (le(whole, whole.args[0]), lt(whole.args[0], whole + 1))]
                self._name(whole)
        self.region = Region.of(effort, (self.abstract(f.formula) for f in self.facts))

    def _name(self, leaf: Term) -> None:
        if leaf not in self.names:
            candidates = (var(f"leaf#{leaf.order[2] % 10**12 + k}n", leaf.sort) for k in count())
            self.names[leaf] = next(name for name in candidates if name not in self.names.values())

    def abstract(self, term: Term) -> Term:
        return replace(term, self.names | self._kept)

    def concrete(self, term: Term) -> Term:
        return substitute(term, {name: leaf for leaf, name in self.names.items()})

    def back(self, proof: Proof) -> Proof:
        """A proof in the region, as one about the leaves."""
        return cut(instantiate(proof, {name: leaf for leaf, name in self.names.items()}), self.facts)

    def run(self, tactic: Callable[[Region], Proof]) -> Proof:
        try:
            return self.back(tactic(self.region))
        except Split as request:
            raise Split(self.concrete(request.condition)) from None


def _is_numeric(formula: Term) -> bool:
    return all(u.sort is not BOOL for u in unknowns(formula))


def by_scalars(effort: Effort, facts: Sequence[Proof], goal: Term, depth: float) -> Proof:
    facts = relevant(facts, goal)
    if not _is_numeric(goal):
        return entails(effort, goal, facts, 300)
    logical = [f for f in facts if f.formula.op in ("or", "implies") or not _is_numeric(f.formula)]
    if logical and (proof := attempt(entails, effort, goal, facts, 100)):
        return proof
    choices = sorted((f for f in logical if f.note != ("congruence",)), key=lambda f: f.formula.order)[
        : 4 if depth else 0
    ]
    facts = [f for f in facts if f not in logical or f in choices]
    scalars = Abstraction(effort, facts, goal)
    return scalars.run(lambda region: region.prove(scalars.abstract(goal), depth))
