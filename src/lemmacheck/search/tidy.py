"""Adjusting what z3 is told in a finished proof."""

import z3

from lemmacheck.kernel.proof import Proof
from lemmacheck.kernel.smt import Query
from lemmacheck.search.effort import Effort
from lemmacheck.search.solver import entails, run


def _needed(effort: Effort, step: Proof) -> list[Proof]:
    goal, opaque, mode = step.args

    def suffice(facts: list[Proof]) -> bool:
        return bool(run(effort, Query(goal, [f.formula for f in facts], opaque, mode), 150)[0] == z3.unsat)

    facts = sorted(step.premises, key=lambda f: (f.rule == "assume", -f.formula.order[0]))
    size = max(len(facts) // 2, 1)
    while size:
        for start in reversed(range(0, len(facts), size)):
            if suffice(fewer := facts[:start] + facts[start + size :]):
                facts = fewer
        size //= 2
    return facts if len(facts) < len(step.premises) else list(step.premises)


def tidied(effort: Effort, proof: Proof) -> Proof:
    """A proof of the same formula, with no more assumptions, without the facts that z3 did not need."""
    kept: dict[Proof, list[Proof]] = {}
    stack = [proof]
    while stack:
        if (step := stack.pop()) not in kept:
            kept[step] = _needed(effort, step) if step.rule == "smt" and len(step.premises) > 1 else list(step.premises)
            stack += kept[step]
    done: dict[Proof, Proof] = {}
    for step in proof.steps():
        if step in kept:
            done[step] = Proof(step.rule, [done[p] for p in kept[step]], *step.args)
            done[step].note = step.note
    return done[proof]


def revealed(effort: Effort, proof: Proof) -> Proof:
    """A proof in which no step hides a term that z3 needs to see.

    A tactic hides terms unchecked, and one of them may by chance also be a part of a fact, as `-y` is of `x - y`.
    """
    done: dict[Proof, Proof] = {}
    for step in proof.steps():
        premises = [done[p] for p in step.premises]
        query = Query(step.formula, [p.formula for p in premises], *step.args[1:]) if step.rule == "smt" else None
        fails = query and run(effort, query, 150)[0] == z3.sat
        done[step] = entails(effort, step.formula, premises, 300) if fails else Proof(step.rule, premises, *step.args)
        done[step].note = step.note
    return done[proof]
