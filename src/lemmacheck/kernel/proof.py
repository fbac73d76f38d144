"""Proofs as data, and the one function that turns a proof into a theorem."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from lemmacheck.errors import Rejected, SortError
from lemmacheck.kernel.algebra import check_ring
from lemmacheck.kernel.enclose import check_enclose
from lemmacheck.kernel.evaluate import check_evaluate
from lemmacheck.kernel.rules import RULES, Sequent
from lemmacheck.kernel.smt import check_smt
from lemmacheck.syntax.terms import Term

ENGINES = {"smt": "z3", "ring": "flint", "evaluate": "arb", "enclose": "arb"}


class Proof:
    """A rule, its premises and its arguments. What it concludes is only a claim until `verify` accepts it."""

    __slots__ = ("__weakref__", "args", "assumptions", "formula", "note", "premises", "rule")

    def __init__(self, rule: str, premises: Sequence[Proof], *args: Any) -> None:
        self.rule, self.premises, self.args = rule, tuple(premises), args
        self.assumptions, self.formula = RULES[rule](self.premises, *args)
        self.note: tuple[Any, ...] = ()
        """Words and terms that explain the step to a reader. They play no part in checking."""

    def steps(self) -> Iterator[Proof]:
        """Each step once, after its premises."""
        seen: set[Proof] = set()
        stack = [(self, False)]
        while stack:
            step, ready = stack.pop()
            if ready:
                yield step
            elif step not in seen:
                seen.add(step)
                stack += [(step, True), *((p, False) for p in reversed(step.premises))]


class Theorem(NamedTuple):
    """A formula that the kernel has accepted, with no assumptions, and all that it rests on."""

    formula: Term
    engines: frozenset[str]
    axioms: frozenset[str]
    lemmas: frozenset[str]


Lemmas = Callable[[str], Proof]
_accepted: WeakKeyDictionary[Proof, Theorem] = WeakKeyDictionary()


def verify(proof: Proof, lemmas: Lemmas, within: tuple[str, ...] = ()) -> Theorem:
    """Applies every rule afresh. A `lemma` step is accepted by verifying the proof that `lemmas` gives for its name."""
    if proof in _accepted:
        return _accepted[proof]
    done: dict[Proof, Sequent] = {}
    engines, axioms, used = set[str](), set[str](), set[str]()
    for step in proof.steps():
        rule, args, premises = step.rule, step.args, [done[p] for p in step.premises]
        try:
            goal = (done.setdefault(step, RULES[rule](premises, *args))).formula
        except SortError as error:
            raise Rejected(f"`{rule}`: {error}") from None
        facts = [p.formula for p in premises]
        if rule == "ring":
            check_ring(goal, facts)
        elif rule == "smt":
            check_smt(goal, facts, *args[1:])
        elif rule in ("evaluate", "enclose"):
            (check_evaluate if rule == "evaluate" else check_enclose)(goal)
        elif rule == "axiom":
            axioms.add(args[0])
        elif rule == "lemma":
            name = args[1]
            if name in within or (theorem := verify(lemmas(name), lemmas, (*within, name))).formula is not goal:
                raise Rejected(f"the lemma `{name}` is circular, or does not state {goal}")
            engines |= theorem.engines
            axioms |= theorem.axioms
            used |= {name, *theorem.lemmas}
        engines.update([ENGINES[rule]] if rule in ENGINES else [])
    assumptions, formula = done[proof]
    if assumptions:
        raise Rejected(f"the proof still assumes {sorted(map(repr, assumptions))[0]}")
    return _accepted.setdefault(proof, Theorem(formula, frozenset(engines), frozenset(axioms), frozenset(used)))
